"""Which files of a workspace are decks, and which reader each one needs."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from plainlearn.decks.header import Header, default_header
from plainlearn.decks.vault import Vault, find_vaults, vault_of
from plainlearn.workspace.content import Patch, Reading, Source
from plainlearn.workspace.copies import without_copies
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import FOLDER_OPTIONS, OWN_FOLDERS, SETTINGS_FILE, Found, Workspace
from plainlearn.workspace.settings import Settings

if TYPE_CHECKING:
    from plainlearn.decks.companions import Companions
    from plainlearn.decks.folders import Folders

FOLDER = "decks"
MARKDOWN = (".md", ".markdown")
YAML = (".yaml", ".yml")
CSV = (".csv", ".tsv")
_NOT_NOTES = frozenset((*OWN_FOLDERS, FOLDER, "node_modules"))
_PROJECT_FILES = ("readme.md", "license.md", "skill.md")


def deck_roots(workspace: Workspace, settings: Settings) -> list[str]:
    """The folders or files that hold decks. The empty name is the whole workspace."""
    if settings.decks:
        return _configured(settings.decks)
    return [FOLDER] if (workspace.root / FOLDER).is_dir() else [""]


def holds_notes(workspace: Workspace, settings: Settings) -> bool:
    """Whether decks are read from outside `decks/`, so that making that folder would hide them."""
    if settings.decks or deck_roots(workspace, settings) == [FOLDER]:
        return FOLDER not in deck_roots(workspace, settings)
    return any(
        name.lower() not in _PROJECT_FILES or b"Q:" in (workspace.root / name).read_bytes()
        for name, _status in _find(workspace, settings, [])
    )


def _configured(names: Sequence[str]) -> list[str]:
    return ["" if name == "." else name for name in map(posixpath.normpath, names)]


def is_backup(file: str) -> bool:
    """Logseq keeps earlier versions of its pages in the graph."""
    return "logseq/" in file and any(f"/logseq/{name}/" in f"/{file}" for name in ("bak", "version-files"))


def _find(workspace: Workspace, settings: Settings, problems: list[Problem]) -> list[Found]:
    files = [found for found in _walk(workspace, settings, problems) if not is_backup(found[0])]
    if companions := _companions(workspace, (name for name, _status in files)):
        files = [found for found in files if found[0] in companions or not found[0].lower().endswith(CSV)]
    return without_copies(workspace, files, problems)


def _companions(workspace: Workspace, files: Iterable[str]) -> "Companions | None":
    if not (tables := [file for file in files if file.lower().endswith(CSV)]):
        return None
    from plainlearn.decks.companions import Companions

    return Companions(workspace, tables, YAML + MARKDOWN)


def is_csv_deck(workspace: Workspace, file: str) -> bool:
    return file in (_companions(workspace, [file]) or ())


def _walk(workspace: Workspace, settings: Settings, problems: list[Problem]) -> Iterator[Found]:
    for root in deck_roots(workspace, settings):
        if not root:
            yield from workspace.walk("", MARKDOWN + CSV, problems, skip=_NOT_NOTES)
        elif settings.decks and workspace.status(root) is None:
            message = _("'decks' names {name}, which does not exist; create it or correct it", name=root)
            problems.append(Problem(SETTINGS_FILE, 1, "error", message))
        yield from workspace.walk(root or FOLDER, MARKDOWN + YAML + CSV, problems)


def _default_header(file: str, settings: Settings) -> Header:
    """A deck is named after its path below its root: `dutch/verbs` for `decks/dutch/verbs.md`."""
    for root in [*_configured(settings.decks or ()), FOLDER]:
        if root and file.startswith(root + "/"):
            file = file[len(root) + 1 :]
            break
    return default_header(posixpath.splitext(file)[0], settings.syntax)


def _header(file: str, settings: Settings, folders: "Folders | None") -> Header:
    if folders is None:
        return _default_header(file, settings)
    return folders.inherited(file, lambda name: _default_header(name, settings))


def _read(
    file: str,
    data: bytes,
    settings: Settings,
    vaults: Sequence[Vault] = (),
    folders: "Folders | None" = None,
    companions: "Companions | None" = None,
) -> Reading:
    from plainlearn.workspace.encoding import decode

    text = decode(data, file).text
    reading = read_deck(file, text, settings, vaults, folders, companions)
    if folders and file in folders and not reading.cards:
        from plainlearn.decks.folders import folder_problems

        return Reading([], folder_problems(file, text))
    return reading


def _reread(
    file: str,
    old: bytes,
    new: bytes,
    settings: Settings,
    vaults: Sequence[Vault] = (),
    folders: "Folders | None" = None,
) -> Patch | None:
    from plainlearn.workspace.encoding import decode

    if file.lower().endswith(CSV):
        return None
    try:
        before, after = decode(old, file).text, decode(new, file).text
    except LearnError:
        return None
    if file.lower().endswith(YAML):
        from plainlearn.decks.yaml_deck import reread_yaml_deck

        return reread_yaml_deck(file, before, after, _header(file, settings, folders))
    from plainlearn.decks.markdown_deck import reread_markdown_deck

    return reread_markdown_deck(file, before, after, _header(file, settings, folders), vault_of(file, vaults))


def read_deck(
    file: str,
    text: str,
    settings: Settings,
    vaults: Sequence[Vault] = (),
    folders: "Folders | None" = None,
    companions: "Companions | None" = None,
) -> Reading:
    if file.lower().endswith(CSV):
        from plainlearn.decks.field_notes import read_csv_deck

        header = _header(file, settings, folders)
        return read_csv_deck(file, text, companions.header(file, header) if companions else header)
    if file.lower().endswith(YAML):
        from plainlearn.decks.yaml_deck import read_yaml_deck

        return read_yaml_deck(file, text, _header(file, settings, folders))
    from plainlearn.decks.markdown_deck import read_markdown_deck

    return read_markdown_deck(file, text, _header(file, settings, folders), vault_of(file, vaults))


def deck_reader(workspace: Workspace, settings: Settings, file: str) -> Callable[[str], Reading]:
    """Reads any text as this file's, with its vault's settings, or for a CSV file with its templates."""
    vaults, companions = find_vaults(workspace, [file], []), _companions(workspace, [file])
    return lambda text: read_deck(file, text, settings, vaults, None, companions)


def deck_header(workspace: Workspace, settings: Settings, file: str) -> Header:
    """What a deck says about itself, found without reading its cards. The file need not exist."""
    from plainlearn.decks.companions import header_in
    from plainlearn.workspace.encoding import read_stored

    default = _default_header(file, settings)
    if companions := _companions(workspace, [file]):
        return companions.header(file, default)
    return header_in(file, read_stored(workspace, file).text, default)


def _adapted(workspace: Workspace, files: Iterable[str], problems: list[Problem]) -> Source:
    files = list(files)
    vaults, folders = find_vaults(workspace, files, problems), None
    if options := [
        file for file in files if file.endswith(FOLDER_OPTIONS) and posixpath.basename(file) == FOLDER_OPTIONS
    ]:
        from plainlearn.decks.folders import Folders

        folders = Folders(workspace, options)
    companions = _companions(workspace, files)
    return DECKS._replace(
        read=lambda file, data, settings: _read(file, data, settings, vaults, folders, companions),
        reread=lambda file, old, new, settings: _reread(file, old, new, settings, vaults, folders),
        signature=lambda settings: [
            DECKS.signature(settings),
            vaults,
            folders and folders.signature(),
            companions and companions.signature(),
        ],
    )


DECKS: Source = Source("decks", _find, _read, lambda settings: [settings.decks, settings.syntax], _adapted, _reread)
