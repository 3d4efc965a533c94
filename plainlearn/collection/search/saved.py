"""Saved searches, which `searches.yaml` holds by name."""

import io
import unicodedata
from typing import Any, NamedTuple

from plainlearn.collection.search.sorting import SORTS, Order
from plainlearn.workspace import values
from plainlearn.workspace.encoding import Decoded, read_decoded
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import SEARCHES_FILE, Workspace
from plainlearn.workspace.yamltext import Node, read_mapping

_PARSERS: dict[str, values.Parser] = {
    "search": lambda raw: values.text(raw) and raw.strip(),
    "sort": values.one_of(*SORTS),
    "reverse": values.yes_or_no,
    "limit": values.whole_number(1),
    "cram": values.yes_or_no,
}


class SavedSearch(NamedTuple):
    """All but `search` say how it is studied."""

    name: str
    search: str
    sort: str = "due"
    reverse: bool = False
    limit: int | None = None
    cram: bool = False
    line: int = 0

    @property
    def order(self) -> Order:
        return Order(self.sort, self.reverse)

    def choices(self) -> dict[str, object]:
        """Those that differ from the defaults."""
        defaults = self._field_defaults
        return {key: value for key in _PARSERS if key in defaults and (value := getattr(self, key)) != defaults[key]}


def saved_searches(workspace: Workspace, problems: list[Problem]) -> list[SavedSearch]:
    """One with a mistake is left out, since it would be studied otherwise than was meant."""
    try:
        nodes = read_mapping(_read(workspace).text, SEARCHES_FILE)
    except LearnError as error:
        problems.append(error.as_problem(SEARCHES_FILE))
        return []
    return [saved for name, node in nodes.items() if (saved := _saved(name, node, problems))]


def saved_search(workspace: Workspace, name: str) -> SavedSearch | None:
    nodes = read_mapping(_read(workspace).text, SEARCHES_FILE)
    problems: list[Problem] = []
    found = next((_saved(key, node, problems) for key, node in nodes.items() if _is_same(key, name)), None)
    if problems:
        raise LearnError(problems[0].message, SEARCHES_FILE, problems[0].line)
    return found


def store_search(workspace: Workspace, name: str, saved: SavedSearch | None) -> bool:
    """Save, or with None remove, keeping all other lines. Returns whether the name was there. Hold the lock."""
    from ruamel.yaml import YAML

    stored = _read(workspace)
    nodes = read_mapping(stored.text, SEARCHES_FILE)
    key = next((key for key in nodes if _is_same(key, name)), None)
    lines, output = stored.text.removesuffix("\n").split("\n") if stored.text else [], io.StringIO()
    if saved:
        yaml = YAML()
        yaml.width = 1 << 20
        yaml.dump({name: {"search": saved.search} | saved.choices() if saved.choices() else saved.search}, output)
    start = end = len(lines)
    if key is not None:
        start = nodes[key].line - 1
        end = min((node.line - 1 for node in nodes.values() if node.line - 1 > start), default=end)
        while end > start + 1 and lines[end - 1][:1] in "#":
            end -= 1
    lines[start:end] = output.getvalue().split("\n")[:-1]
    text = "".join(f"{line}\n" for line in lines)
    if _keys_in(text) != nodes.keys() - {key} | ({name} if saved else set()):
        raise LearnError(_("start each search on a line of its own, without indentation"), SEARCHES_FILE)
    if text != stored.text:
        # A sync takes a file without bytes for an accident.
        write_atomically(workspace.path(SEARCHES_FILE), stored.encode(text or "\n"))
    return key is not None


def _keys_in(text: str) -> set[str] | None:
    try:
        return set(read_mapping(text, SEARCHES_FILE))
    except LearnError:
        return None


def _is_same(one: str, other: str) -> bool:
    return unicodedata.normalize("NFC", one).casefold() == unicodedata.normalize("NFC", other).casefold()


def _saved(name: str, node: Node, problems: list[Problem]) -> SavedSearch | None:
    nodes, before = node.value if isinstance(node.value, dict) else {"search": node}, len(problems)
    for key, each in nodes.items():
        if values.canonical(key) not in _PARSERS:
            message = _("'{text}' is not one of {names}", text=key, names=", ".join(_PARSERS))
            problems.append(Problem(SEARCHES_FILE, each.line, "error", message))
    given: dict[str, Any] = {}
    for key, each in nodes.items():
        try:
            if each.value != "" and (parse := _PARSERS.get(values.canonical(key))):
                given[values.canonical(key)] = parse(each.plain())
        except ValueError as error:
            message = _("'{key}' must be {expected}", key=key, expected=error.args[0])
            problems.append(Problem(SEARCHES_FILE, each.line, "error", message))
    if len(problems) == before and "search" not in given:
        problems.append(Problem(SEARCHES_FILE, node.line, "error", _("'{name}' has no search; add one", name=name)))
    return SavedSearch(name, line=node.line, **given) if len(problems) == before else None


def _read(workspace: Workspace) -> Decoded:
    if workspace.status(SEARCHES_FILE) is None:
        return Decoded("")
    if not (path := workspace.path(SEARCHES_FILE)).is_file():
        raise LearnError(_("this is not a file; move it away"), SEARCHES_FILE)
    return read_decoded(path, SEARCHES_FILE)
