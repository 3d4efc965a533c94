"""The server: every public method of the tool classes is a tool."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from plainlearn import __version__
from plainlearn.collection.collection import Collection
from plainlearn.mcp.cards import CardTools
from plainlearn.mcp.desk import Desk
from plainlearn.mcp.practice import PracticeTools
from plainlearn.mcp.sittings import SittingTools
from plainlearn.mcp.words import WordTools
from plainlearn.workspace.errors import LearnError, explain
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import printable

_READING = ("get_", "list_", "find_")


class _Server(MCPServer):
    async def call_tool(self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None) -> Any:
        """The SDK passes over an unknown argument, so that `deck` for `decks` would quietly mean every deck."""
        for tool in await self.list_tools():
            known = tool.input_schema.get("properties", {})
            if tool.name == name and (unknown := [key for key in arguments if key not in known]):
                names = ", ".join(known) or _("none")
                raise ToolError(_("there is no argument {name!r}; there are: {names}", name=unknown[0], names=names))
        return await super().call_tool(name, arguments, context)


@contextmanager
def open_server(collection: Collection) -> Iterator[MCPServer]:
    """A sitting that is open when the assistant leaves still gets its entry in the journal."""
    desk = Desk(collection)
    instructions = Path(__file__).with_name("instructions.md").read_text(encoding="utf-8")
    server = _Server("plainlearn", instructions=instructions, version=__version__, log_level="WARNING")
    sittings = SittingTools(desk)
    for tools in (sittings, CardTools(desk), WordTools(desk), PracticeTools(desk)):
        for name in vars(type(tools)):
            if not name.startswith("_"):
                method, hints = getattr(tools, name), ToolAnnotations(read_only_hint=name.startswith(_READING))
                description = " ".join(method.__doc__.split())
                server.add_tool(_at_desk(desk, method), description=description, annotations=hints)
    try:
        yield server
    finally:
        desk.call(sittings.finish_sitting)


def _at_desk(desk: Desk, method: Callable[..., object]) -> Callable[..., Any]:
    @functools.wraps(method)
    def tool(**arguments: Any) -> Any:
        try:
            return desk.call(lambda: method(**arguments))
        except (LearnError, OSError) as error:
            raise ToolError(printable(str(explain(error) if isinstance(error, OSError) else error))) from error

    tool.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    return tool
