"""Our handlers for python-frontmatter. That takes 40 ms to import, so they wait for a text that has front matter."""

import re
import tomllib

from frontmatter.default_handlers import BaseHandler

from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.yamltext import Node, read_mapping


class Handler(BaseHandler):
    """Its values know their lines. `line` is that of the opening fence."""

    def __init__(self, fence: str, file: str = "", line: int = 1) -> None:
        super().__init__(re.compile(rf"(?m)^(?:{re.escape(fence)}|\.\.\.)[^\S\n]*$"), fence, fence)
        self.file, self.line = file, line


class YamlHandler(Handler):
    """Reads with ruamel, since python-frontmatter's own handler takes `no` for false and `12:30` for 750."""

    def load(self, fm: str) -> dict[str, Node]:
        return read_mapping(fm, self.file, self.line)


class TomlHandler(Handler):
    def load(self, fm: str) -> dict[str, Node]:
        lines = {text.partition("=")[0].strip(): line for line, text in enumerate(fm.split("\n"), self.line)}

        def table(keys: dict[str, object]) -> dict[str, Node]:
            return {key: node(value, lines.get(key, self.line + 1)) for key, value in keys.items()}

        def node(value: object, line: int) -> Node:
            if isinstance(value, dict):
                return Node(table(value), line)
            return Node([node(item, line) for item in value] if isinstance(value, list) else str(value), line)

        try:
            return table(tomllib.loads(fm))
        except (ValueError, RecursionError) as error:
            place = re.search(r" \(at (?:line (\d+))?.*\)$", str(error))
            cause = str(error)[: place.start()] if place else str(error)
            line = self.line + (int(place[1]) - 1 if place and place[1] else fm.count("\n"))
            message = _('this is not valid TOML ({cause}); write each setting as key = "value"', cause=reported(cause))
            raise LearnError(message, self.file, line) from None
