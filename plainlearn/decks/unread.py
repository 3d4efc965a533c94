"""Cards that are not read: in files of other kinds, in places that are passed over, or in a form that is not ours."""

import os
import re
import shlex
from collections.abc import Collection, Iterator

from plainlearn.decks.lookalikes import lookalikes
from plainlearn.decks.source import CSV, DECKS, MARKDOWN, YAML, deck_roots, is_backup, read_deck
from plainlearn.decks.vault import find_vaults, vault_of
from plainlearn.workspace.content import Reading
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import OWN_FOLDERS, PRIVATE_FOLDER, SETTINGS_FILE, Workspace
from plainlearn.workspace.settings import Settings

_TEXT = (".txt", ".text", ".org", ".rst", ".adoc", ".mdx", ".mdown", ".mkd", ".mdwn", ".qmd", ".rmd", ".cards", ".deck")
_IMPORTED = (".csv", ".tsv", ".xlsx", ".apkg", ".colpkg")
_OTHER_DATA = (".json", ".jsonl", ".toml", ".xml", ".html")
_NEVER_SEARCHED = frozenset(
    (".git", ".hg", ".jj", PRIVATE_FOLDER, ".trash", ".recycle", ".stversions", ".history", "node_modules")
)
# A folder that holds one of these is another workspace, or a program's.
_SEPARATE = frozenset((SETTINGS_FILE, "pyvenv.cfg", "CACHEDIR.TAG"))
_YAML_CARD = re.compile(r"""(?mi)^[ -]*[{"']*(?:q|c|question|front|cloze|explain|argue)["']?:""")
_DATA_CARD = re.compile(r"""(?i)["<\n](?:q|question|front)(?:" *:|>| *=)""")
_TABLE_HEAD = re.compile(r"""(?i)"?(?:q|question|front)"?[,;\t]""")


def unread_cards(
    workspace: Workspace,
    settings: Settings,
    among: Collection[str] | None = None,
    indexed: Collection[str] | None = None,
) -> list[Problem]:
    """This opens every text file in the workspace, so everyday commands do without it.

    `among` narrows it to those decks. If the names of all decks are given as `indexed`, they are not listed anew,
    and any other file among them brings in its folder.
    """
    decks = {name for name, _status in DECKS.find(workspace, settings, [])} if indexed is None else set(indexed)
    folders = {os.path.dirname(name) for name in among or () if indexed is not None and name not in decks}
    others = sorted(set(all_files(workspace)) - decks) if among is None or folders else []
    search = _Search(workspace, settings, [*decks, *others])
    problems = [p for name in sorted(decks) if among is None or name in among for p in search.in_deck(name)]
    # A linked file has been read under the name of its link.
    read = {os.path.realpath(workspace.root / name) for name in decks} if others else set()
    alike: dict[tuple[str, str], list[Problem]] = {}
    for name in (name for name in others if among is None or os.path.dirname(name) in folders):
        for problem in search.in_other(name) if str(workspace.root / name) not in read else ():
            alike.setdefault((os.path.dirname(name), problem.message), []).append(problem)
    return problems + [first._replace(message=_with_files(first.message, len(more))) for first, *more in alike.values()]


def _with_files(message: str, more: int) -> str:
    return _("{message} (also in {n} more of this folder's files)", message=message, n=more) if more else message


def all_files(workspace: Workspace) -> Iterator[str]:
    for folder, folders, files in os.walk(workspace.root):
        prefix = os.path.join(folder, "")[len(os.path.join(workspace.root, "")) :]
        if is_backup(prefix) or (prefix and not _SEPARATE.isdisjoint(files)):
            folders.clear()
            continue
        folders[:] = (name for name in folders if name not in _NEVER_SEARCHED)
        for name in files:
            path = os.path.join(folder, name)
            if (prefix + name).isprintable() and os.path.isfile(path) and not os.path.islink(path):
                yield prefix + name


class _Search:
    def __init__(self, workspace: Workspace, settings: Settings, files: list[str]) -> None:
        self._workspace, self._settings = workspace, settings
        self._roots, self._vaults = deck_roots(workspace, settings), find_vaults(workspace, files, [])

    def in_deck(self, name: str) -> list[Problem]:
        if name.lower().endswith(YAML + CSV) or vault_of(name, self._vaults).ignores(name):
            return []
        text = self._text(name)
        return lookalikes(name, text, self._read(name, text))

    def in_other(self, name: str) -> list[Problem]:
        suffix = os.path.splitext(name)[1].lower()
        is_among_decks = any(root and name.startswith(f"{root}/") for root in self._roots)
        if suffix in _IMPORTED and ".sync-conflict-" not in name:
            is_meant = is_among_decks or (
                self._is_searched(name) and suffix != ".xlsx" and _TABLE_HEAD.match(self._text(name))
            )
            message = _(
                "this is not read in place; run `learn import {file}`, and then move it out",
                file=shlex.quote(str(self._workspace.root / name)),
            )
            return [Problem(name, 1, "note", message)] if is_meant else []
        if is_among_decks and (suffix == ".mochi" or (suffix in _OTHER_DATA and _DATA_CARD.search(self._text(name)))):
            message = _("cards are not read from a {suffix} file; save them as CSV and import that", suffix=suffix)
            return [Problem(name, 1, "note", message)]
        if suffix not in (*MARKDOWN, *YAML, *_TEXT) and (suffix or not is_among_decks):
            return []
        text = self._text(name)
        if suffix in YAML and not _YAML_CARD.search(text):
            return []
        reading = self._read(name if suffix in YAML else f"{name}.md", text)
        if reading.cards:
            return [Problem(name, reading.cards[0].line, "note", self._why_unread(name, suffix))]
        if suffix in YAML or not self._is_searched(name):
            return []
        return lookalikes(name, text, Reading([], []), only_marks=suffix not in ("", ".txt"))

    def _is_searched(self, name: str) -> bool:
        """Whether a Markdown file would be read in its place."""
        if any(root and name.startswith(f"{root}/") for root in self._roots):
            return "/." not in name
        return "" in self._roots and "/." not in f"/{name}" and name.partition("/")[0] not in OWN_FOLDERS

    def _why_unread(self, name: str, suffix: str) -> str:
        top = name.partition("/")[0]
        if "/." in f"/{name}":
            return _(
                "these cards are not read, since the file or a folder above it is hidden; take the dot out of its name"
            )
        if suffix not in (*MARKDOWN, *YAML):
            return _("these cards are not read, since the file's name does not end in .md; rename it")
        roots = [root or "." for root in self._roots]
        added = name if suffix in YAML and self._is_searched(name) else top
        command = shlex.join(["learn", "config", "decks", ",".join([*roots, added])])
        if top in OWN_FOLDERS:
            return _(
                "these cards are not read, since plainlearn keeps its own files in {folder}/; move them to {decks}",
                folder=top,
                decks=f"{self._roots[0] or 'notes'}/",
            )
        if "," in added:
            return _(
                "these cards are not read, since they stand outside the decks; move them to {decks}",
                decks=f"{roots[0]}/",
            )
        return _("these cards are not read, since they stand outside the decks; run `{command}`", command=command)

    def _text(self, name: str) -> str:
        try:
            return decode(read_limited(self._workspace.place(name), name), name).text
        except LearnError:
            return ""

    def _read(self, name: str, text: str) -> Reading:
        try:
            return read_deck(name, text, self._settings, self._vaults)
        except LearnError:
            return Reading([], [])
