"""The workspace, its folders and its decks as places that hold options: what each says, inherits and may be given."""

import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.decks.option_edits import UNSET, cannot_change, stated_options, with_options
from plainlearn.decks.source import CSV, DECKS, MARKDOWN, YAML, deck_reader, deck_roots
from plainlearn.workspace.deck_options import LIMITS, as_written
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.paths import FOLDER_OPTIONS, SETTINGS_FILE
from plainlearn.workspace.settings import Settings
from plainlearn.workspace.settings_file import PARSERS, change_settings
from plainlearn.workspace.yamltext import Node


class Holder(NamedTuple):
    # It need not exist yet.
    file: str
    # Of the deck or folder. The workspace has none.
    name: str

    @property
    def is_folder(self) -> bool:
        return posixpath.basename(self.file) == FOLDER_OPTIONS


WORKSPACE = Holder(SETTINGS_FILE, "")


class Said(NamedTuple):
    """A value as a person would write it, and who gives it. Nobody gives a default."""

    text: str
    holder: Holder | None
    # What it must be instead, if it is wrong and so has no effect.
    expected: str = ""


def holders(collection: Collection) -> list[Holder]:
    """The workspace, and then each folder before its decks."""
    workspace, files = collection.workspace, set(collection.files_of_source(DECKS.name))
    roots, found = deck_roots(workspace, collection.settings), dict[str, str]()
    for file, name in collection.decks_by_file().items():
        if file not in files:
            continue
        if file.lower().endswith(CSV):
            companions = (posixpath.splitext(file)[0] + suffix for suffix in YAML + MARKDOWN)
            file = next((companion for companion in companions if companion in files), "")
        found |= {file: name} if file else {}
        for source in _folder_files(file):
            folder = posixpath.dirname(source)
            root = next((root for root in roots if not root or f"{folder}/".startswith(f"{root}/")), None)
            # The workspace's own options serve for the topmost folder, unless that has some.
            if root is not None and (folder != root or source in files):
                found[source] = folder.removeprefix(root).strip("/") or folder or "."
    order = sorted(found, key=lambda file: file.removesuffix(FOLDER_OPTIONS).casefold().split("/"))
    return [WORKSPACE, *(Holder(file, found[file]) for file in order)]


def _folder_files(file: str) -> Iterator[str]:
    """From the nearest out."""
    while file:
        file = posixpath.dirname(file)
        yield posixpath.join(file, FOLDER_OPTIONS)


def stated(collection: Collection, holder: Holder) -> dict[str, Said]:
    text = read_stored(collection.workspace, holder.file).text
    nodes = stated_options(holder.file, text)
    return {key: _said(key, node, holder) for key, node in nodes.items() if key in PARSERS and node.value != ""}


def _said(key: str, node: Node, holder: Holder) -> Said:
    try:
        return Said(written(key, PARSERS[key](node.plain())), holder)
    except ValueError as error:
        return Said(node.value if isinstance(node.value, str) else str(node.plain()), holder, error.args[0])


def written(key: str, value: object) -> str:
    return as_written(key, value) or ("[]" if key == "fsrs_parameters" else "")


def inherited(collection: Collection, holder: Holder, everyone: list[Holder]) -> dict[str, Said]:
    """What would hold if it said nothing. A daily limit is then shared with the others below whoever gives it."""
    values = {key: Said(written(key, value), None) for key, value in Settings()._asdict().items()}
    if holder == WORKSPACE:
        return values
    values |= {key: values[key]._replace(holder=WORKSPACE) for key in LIMITS}
    folders = set(_folder_files(holder.file)) - {holder.file}
    for parent in (each for each in everyone if each == WORKSPACE or each.file in folders):
        # A file that cannot be read gives nothing, and says why on its own page.
        with suppress(LearnError):
            values |= {key: said for key, said in stated(collection, parent).items() if not said.expected}
    return values


def change_options(collection: Collection, holder: Holder, changes: Mapping[str, object]) -> None:
    """Each value is parsed, or `UNSET`. Comments stay, and a file whose cards would change is refused."""
    workspace = collection.workspace
    with collection.lock:
        if holder == WORKSPACE:
            if given := {key: value for key, value in changes.items() if value is not UNSET}:
                change_settings(workspace, given)
            if unset := {key: None for key in changes if key not in given}:
                change_settings(workspace, unset, remove=True)
        else:
            stored = read_stored(workspace, holder.file)
            is_hashcards = collection.settings.syntax == "hashcards"
            text = with_options(holder.file, stored.text, changes, is_hashcards)
            _require_only_options(collection, holder, stored.text, text, changes)
            if holder.is_folder and not text.strip():
                workspace.path(holder.file).unlink(missing_ok=True)
            elif text != stored.text:
                write_atomically(workspace.path(holder.file), stored.encode(text))
        collection.refresh()


def _require_only_options(
    collection: Collection, holder: Holder, old: str, new: str, changes: Mapping[str, object]
) -> None:
    read = deck_reader(collection.workspace, collection.settings, holder.file)
    try:
        now = {key: node for key, node in stated_options(holder.file, new).items() if node.value != ""}
        before, after = ([(c.kind, c.front, c.back, c.tags, c.deck.name) for c in read(t).cards] for t in (old, new))
    except LearnError:
        raise cannot_change(holder.file) from None
    if before != after or any(
        (_said(key, now[key], holder).text if key in now else None) != (None if value is UNSET else written(key, value))
        for key, value in changes.items()
    ):
        raise cannot_change(holder.file)
