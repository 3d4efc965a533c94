"""The server: every public method of the tool classes is a tool."""

import functools
import inspect
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import ValidationError

from plainlearn import __version__
from plainlearn.collection.collection import Collection
from plainlearn.mcp.activities import ActivityTools
from plainlearn.mcp.cards import CardTools
from plainlearn.mcp.changes import ChangeTools
from plainlearn.mcp.connection import Connection
from plainlearn.mcp.lessons import LessonTools
from plainlearn.mcp.plans import PlanTools
from plainlearn.mcp.practice import PracticeTools
from plainlearn.mcp.sittings import SittingTools
from plainlearn.mcp.syllabus import SyllabusTools
from plainlearn.mcp.words import WordTools
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import printable

_READING = ("get_", "list_", "find_")
_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Server(MCPServer):
    def __init__(self, collection: Collection) -> None:
        instructions = Path(__file__).with_name("instructions.md").read_text(encoding="utf-8")
        super().__init__("plainlearn", instructions=instructions, version=__version__, log_level="WARNING")
        self._connection = connection = Connection(collection)
        for kind in (
            SittingTools,
            ActivityTools,
            CardTools,
            ChangeTools,
            WordTools,
            PracticeTools,
            PlanTools,
            SyllabusTools,
            LessonTools,
        ):
            tools = kind(connection)
            for name in (name for name in vars(kind) if not name.startswith("_")):
                method, hints = getattr(tools, name), ToolAnnotations(read_only_hint=name.startswith(_READING))
                description = " ".join(method.__doc__.split())
                self.add_tool(_as_tool(connection, method), description=description, annotations=hints)

    def serve(self) -> None:
        """On standard input and output. However the assistant leaves, an open activity is finished."""
        for number in _STOPS:
            signal.signal(number, self._stop)
        self.run("stdio")
        self._finish()

    def _stop(self, number: int, _frame: object) -> None:
        """An exception would not do: the SDK would wait for its thread that reads the input."""
        try:
            self._finish()
        finally:
            signal.raise_signal(number)

    def _finish(self) -> None:
        for number in _STOPS:
            signal.signal(number, signal.SIG_DFL)
        self._connection.call(self._connection.stop)

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None) -> Any:
        """The SDK passes over an unknown argument, so that `deck` for `decks` would quietly mean every deck."""
        for tool in await self.list_tools():
            known = tool.input_schema.get("properties", {})
            if tool.name == name and (unknown := [key for key in arguments if key not in known]):
                names = ", ".join(known) or _("none")
                raise ToolError(_("there is no argument {name!r}; there are: {names}", name=unknown[0], names=names))
        # Many models send null for whatever they leave out.
        given = {key: value for key, value in arguments.items() if value is not None}
        try:
            return await super().call_tool(name, given, context)
        except ToolError as error:
            if not isinstance(error.__cause__, ValidationError):
                raise
            causes = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.__cause__.errors())
            raise ToolError(printable("; ".join(causes))) from error


def _as_tool(connection: Connection, method: Callable[..., object]) -> Callable[..., Any]:
    @functools.wraps(method)
    def tool(**arguments: Any) -> Any:
        try:
            return connection.call(lambda: method(**arguments))
        except (LearnError, OSError) as error:
            raise ToolError(printable(cause_of(error))) from error

    tool.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    return tool
