"""A folder's options: the front matter of its `_options.md`, which every deck below it starts from.

It is Markdown so that the first release takes it for a deck without cards, and syncs it without complaint.
"""

import posixpath
from collections.abc import Callable, Iterable
from zlib import crc32

from plainlearn.decks.header import Header, default_header, read_front_matter, read_header
from plainlearn.workspace.content import Deck, FolderLimits
from plainlearn.workspace.deck_options import OPTION_NAMES, Options
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import FOLDER_OPTIONS, Workspace


class Folders:
    """Every command reads these files' bytes, but they are parsed only when a deck is."""

    def __init__(self, workspace: Workspace, files: Iterable[str]) -> None:
        self._stored: dict[str, bytes] = {}
        self._parsed: dict[str, Deck] = {}
        for file in sorted(files, key=len):
            try:
                self._stored[file] = read_limited(workspace.place(file), file)
            except LearnError:
                # It is reported when it is read as a deck.
                continue

    def __contains__(self, file: str) -> bool:
        return file in self._stored

    def signature(self) -> dict[str, int]:
        return {file: crc32(data) for file, data in sorted(self._stored.items())}

    def inherited(self, file: str, header_of: Callable[[str], Header]) -> Header:
        """What a deck starts from. `header_of` gives that for a file which no folder says anything about."""
        header = header_of(file)
        deck = header.deck
        for source in self._stored:
            if file.startswith(source.removesuffix(FOLDER_OPTIONS)):
                own = self._options(source)
                deck = deck._replace(**{k: v for k in Options._fields if (v := getattr(own, k)) is not None})
                if (own.new_per_day, own.reviews_per_day) != (None, None):
                    folder = posixpath.dirname(header_of(source).deck.path)
                    limits = FolderLimits(folder, own.new_per_day, own.reviews_per_day)
                    deck = deck._replace(folder_limits=(*deck.folder_limits, limits))
        return header._replace(deck=deck)

    def _options(self, file: str) -> Deck:
        from plainlearn.workspace.encoding import decode

        if file not in self._parsed:
            try:
                text = decode(self._stored[file], file).text
            except LearnError:
                text = ""
            self._parsed[file] = read_front_matter(text, default_header(), file, [])[0].deck
        return self._parsed[file]


def folder_problems(file: str, text: str) -> list[Problem]:
    """What a folder's file gets wrong, or says to no effect."""
    from plainlearn.workspace import values
    from plainlearn.workspace.front_matter import find_front_matter

    if not (found := find_front_matter(text)):
        message = _("no options are read here; put a line of --- above and below them")
        return [Problem(file, 1, "error", message)] if text.strip(" \n-") else []
    try:
        nodes = found.settings(file)
    except LearnError as error:
        return [error.as_problem(file)]
    problems = []
    for key in [key for key in nodes if values.canonical(key) not in (*OPTION_NAMES, "limits")]:
        if meant := values.closest(values.canonical(key), OPTION_NAMES):
            message = _("'{key}' is not a setting; did you mean '{meant}'?", key=key, meant=meant)
        else:
            message = _("'{key}' is not an option of a folder; remove it", key=key)
        problems.append(Problem(file, nodes.pop(key).line, "error", message))
    read_header(nodes, default_header(), file, problems)
    return problems
