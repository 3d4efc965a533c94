"""What is wrong in a workspace's files: all that `learn check` would say once they are saved, and a little more."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from urllib.parse import unquote

from lsprotocol import types
from markdown_it import MarkdownIt

from plainlearn.checking import Searched, all_problems, search_files
from plainlearn.collection.statistics import Statistics
from plainlearn.decks.unread import all_files
from plainlearn.lsp.buffer import Buffer, start_of_line
from plainlearn.lsp.open_workspace import OpenWorkspace
from plainlearn.lsp.parting import parted_by
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.files import stamp
from plainlearn.workspace.media import MediaFinder, media_type
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}
# How many decks are searched before the editor's messages get their turn.
_AT_ONCE = 20
_ELSEWHERE = re.compile(r"(?i)[a-z][a-z0-9+.-]+:|//")


def diagnostic(problem: Problem, buffer: Buffer | None = None, code: str | None = None) -> types.Diagnostic:
    """Only those that `learn check` does not give have a code."""
    range_ = buffer.range_of_lines(problem.line) if buffer else start_of_line(problem.line)
    return types.Diagnostic(range_, str(problem.message), _SEVERITIES[problem.level], code, source="plainlearn")


class Diagnoser:
    def __init__(self, opened: OpenWorkspace) -> None:
        self._opened = opened
        # For each file that is not open, what it was searched under and what was found.
        self._searched: dict[str, tuple[object, Searched]] = {}
        self._media: dict[tuple[str, str], bool] = {}
        self.closed_files: dict[str, list[types.Diagnostic]] = {}

    def of_buffers(self, buffers: list[Buffer]) -> Iterator[tuple[Buffer, list[types.Diagnostic]]]:
        problems = all_problems(self._opened.preview, {buffer.name for buffer in buffers})
        for buffer in buffers:
            checked = [diagnostic(problem, buffer) for problem in problems if problem.file == buffer.name]
            yield buffer, [*checked, *self._parting(buffer), *self._repeats(buffer), *self._missing_media(buffer)]

    def has_new_media(self) -> bool:
        """Whether a file has come that was missing."""
        finder = MediaFinder(self._opened.files.saved)
        return any(finder.locate(*link) for link, is_there in self._media.items() if not is_there)

    def forget_media(self) -> None:
        self._media.clear()

    def sweep(self, anew: bool) -> Iterator[None]:
        """Bring `closed_files` up to date, a short step at a time. `anew` also looks for files that changed."""
        if anew:
            yield from self._search_changed()
        found = [searched for _key, searched in self._searched.values()]
        together = Searched([p for each in found for p in each.unread], [p for each in found for p in each.conflicts])
        self.closed_files = {}
        for problem in all_problems(self._opened.preview, searched=together):
            self.closed_files.setdefault(problem.file, []).append(diagnostic(problem))

    def _search_changed(self) -> Iterator[None]:
        preview, files = self._opened.preview, self._opened.files
        decks = set(preview.files_of_source("decks"))
        names = {name for name in all_files(files.saved) if not media_type(name)} | decks
        keys = {name: (stamp(status), preview.settings) for name in names if (status := files.status(name))}
        stale = {name for name in {*keys, *self._searched} if self._searched.get(name, (None,))[0] != keys.get(name)}
        self._searched = {name: known for name, known in self._searched.items() if name in keys}
        # One note speaks for all the files of a folder that are no decks.
        folders = {posixpath.dirname(name) for name in stale - decks}
        others, own = [n for n in keys if n not in decks and posixpath.dirname(n) in folders], sorted(stale & decks)
        for batch in (others, *(own[start : start + _AT_ONCE] for start in range(0, len(own), _AT_ONCE))):
            yield
            results = {name: Searched([], []) for name in batch if name in keys}
            for part, problems in enumerate(search_files(preview, results)):
                for problem in (problem for problem in problems if problem.file in results):
                    results[problem.file][part].append(problem)
            self._searched |= {name: (keys[name], searched) for name, searched in results.items()}
        yield

    def _parting(self, buffer: Buffer) -> Iterator[types.Diagnostic]:
        for orphan, line in parted_by(self._opened, buffer):
            message = _(
                'once saved, no card has the history of "{front}"; undo the edit, or keep or part it by a code action',
                front=one_line(orphan.front, 60),
            )
            yield diagnostic(Problem(buffer.name, line, "warning", message), buffer, "history")

    def _repeats(self, buffer: Buffer) -> Iterator[types.Diagnostic]:
        """`learn check` blames the later file, where nobody who is typing in the earlier one would see it."""
        if buffer.name not in self._opened.unsaved:
            return
        copies = {
            int(line): f"{file}:{number}"
            for file, number, first in Statistics(self._opened.preview).duplicates()
            for name, _colon, line in [first.rpartition(":")]
            if name == buffer.name != file
        }
        saved = {card.version for card in self._opened.saved[buffer.name].cards} if copies else set()
        placed = self._opened.preview.placed(buffer.name) if copies else []
        for line in sorted({card.line for card in placed if card.line in copies and card.version not in saved}):
            message = _("this repeats the card at {place}; delete one", place=copies[line])
            yield diagnostic(Problem(buffer.name, line, "warning", message), buffer, "duplicate")

    def _missing_media(self, buffer: Buffer) -> Iterator[types.Diagnostic]:
        finder = MediaFinder(self._opened.files.saved)
        texts = self._opened.preview.texts_with(buffer.name, ("![", "[sound:", "src"))
        for line, link in dict.fromkeys((line, link) for line, text in texts for link in _links_in(text)):
            if (key := (buffer.name, link)) not in self._media:
                self._media[key] = finder.locate(*key) is not None
            if not self._media[key]:
                name = unquote(link)
                message = _("there is no file {name} in the workspace; add it, or correct the link", name=name)
                found = diagnostic(Problem(buffer.name, line, "warning", message), buffer, "media")
                for spelling in (link, name):
                    if (start := buffer.text.find(spelling, buffer.line_start(line))) >= 0:
                        found.range = buffer.range(start, start + len(spelling))
                yield found


@cache
def _parser() -> MarkdownIt:
    from plainlearn.decks.dialect import make_parser

    return make_parser()


@lru_cache(maxsize=20_000)
def _links_in(text: str) -> list[str]:
    """The pictures and sounds that a card shows, without those on the web."""
    from plainlearn.decks.dialect import inline_tokens, parse

    images = inline_tokens(parse(_parser(), text, lambda _formula, _is_displayed: ""), "image")
    links = (str(image.attrs.get("src")).partition("#xywh=")[0] for image in images)
    return [link for link in links if link and not _ELSEWHERE.match(link)]
