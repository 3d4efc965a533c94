"""Writing the files of a change to many cards, and making them what they were from its `edit` events."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from plainlearn.collection.collection import Collection
from plainlearn.decks.note_file import NoteFile
from plainlearn.decks.rows import markdown_tables
from plainlearn.decks.source import MARKDOWN, YAML, deck_reader, is_csv_deck
from plainlearn.history.events import Edited
from plainlearn.vocab.shards import read_shard
from plainlearn.workspace.content import require_no_new_problem
from plainlearn.workspace.encoding import Splice, all_spliced, decode, with_splices
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited, write_together
from plainlearn.workspace.messages import _


def checksum(text: str | None) -> int | None:
    return None if text is None else zlib.crc32(text.encode())


def is_shard(file: str) -> bool:
    return file.startswith(("words/", "phrases/")) and file.lower().endswith(".json")


def write_files(collection: Collection, files: Mapping[str, bytes | None]) -> None:
    workspace = collection.workspace
    write_together({workspace.path(file): data for file, data in files.items() if data is not None})
    for file in (file for file, data in files.items() if data is None):
        workspace.path(file).unlink()
    collection.refresh()


def restore(collection: Collection, edits: Sequence[Edited]) -> None:
    """All files or none. One that is as it was before is left, so a second call completes one that was cut off."""
    by_file: dict[str, list[Edited]] = {}
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.seq)):
        by_file.setdefault(edit.file, []).append(edit)
    # Those that get cards back go first, so that a card is never in no file.
    order = sorted(by_file, key=lambda file: not by_file[file][0].before)
    write_files(collection, dict(found for file in order for found in _former(collection, file, by_file[file])))


def _former(collection: Collection, file: str, edits: Sequence[Edited]) -> Iterator[tuple[str, bytes | None]]:
    workspace, (before, after) = collection.workspace, edits[0].sums
    # History may be a stranger's, and must reach nothing but cards.
    folders = workspace.path(file).relative_to(workspace.root).parts[:-1]
    holds_cards = is_shard(file) or file.lower().endswith(MARKDOWN + YAML) or is_csv_deck(workspace, file)
    if any(part.startswith(".") for part in folders) or not holds_cards:
        raise _refusal(file)
    data = read_limited(workspace.path(file), file) if workspace.status(file) else None
    text = None if data is None else decode(data, file).text
    if checksum(text) == before:
        return
    if checksum(text) == after and before is None:
        yield file, None
        return
    if checksum(text) == after:
        splices = [Splice(edit.start, edit.start + len(edit.after), edit.before) for edit in edits]
    else:
        splices = _found_again(collection, file, text or "", edits)
    yield file, all_spliced(data or b"", file, splices)


def _found_again(collection: Collection, file: str, text: str, edits: Sequence[Edited]) -> list[Splice]:
    """In a file that has changed since, each new text is looked for, and notes that were cut out go after the rest."""
    splices, position = [], 0
    for edit in (edit for edit in edits if edit.after):
        lead = "" if is_shard(file) or edit.after[0] == "\n" else "\n"
        if (start := _place(f"\n{text}\n", lead + edit.after, position, is_shard(file)) + len(lead) - 1) < 0:
            raise _refusal(file)
        splices.append(Splice(start, position := start + len(edit.after), edit.before))
    cut = [edit for edit in edits if not edit.after]
    try:
        if cut:
            splices += _entries_back(file, text, cut) if is_shard(file) else _notes_back(collection, file, text, cut)
        splices.sort(key=lambda splice: splice.start)
        if is_shard(file):
            read_shard(with_splices(text, splices).encode(), file)
        else:
            read = deck_reader(collection.workspace, collection.settings, file)
            require_no_new_problem(read(text), read(with_splices(text, splices)))
    except LearnError:
        raise _refusal(file) from None
    return splices


def _entries_back(file: str, text: str, cut: Sequence[Edited]) -> list[Splice]:
    entries = ",\n  ".join(edit.before.strip(", \t\n") for edit in cut)
    if not (members := read_shard(text.encode() or b"{}", file)):
        return [Splice(0, len(text), f"{{\n  {entries}\n}}\n")]
    end = members[-1].start + members[-1].size
    return [Splice(end, end, f",\n  {entries}")]


def _notes_back(collection: Collection, file: str, text: str, cut: Sequence[Edited]) -> list[Splice]:
    """An item goes to the end of its list, and a row to the end of the table in which it stood."""
    lines, is_markdown = text.split("\n"), file.lower().endswith(MARKDOWN)
    ends = [total - 1 for total in accumulate(len(line) + 1 for line in lines)]
    # Where each table starts, and where it ends.
    tables = [
        (ends[table.line - 1], ends[table.rows[-1].last - 1 if table.rows else table.line])
        for table in (markdown_tables(lines, 0)[0] if is_markdown else ())
    ]
    items = NoteFile(collection.workspace, collection.settings, file).notes if file.lower().endswith(YAML) else []
    splices, others = [], []
    for edit in cut:
        if (note := edit.before.strip("\n")).startswith("|") and tables:
            end = next((end for start, end in reversed(tables) if start <= edit.start), tables[0][1])
            splices.append(Splice(end, end, f"\n{note}"))
        elif items:
            end = items[-1].start + len(items[-1].text)
            splices.append(Splice(end, end, f"\n{note}"))
        else:
            others.append(note)
    gap = "\n\n" if is_markdown else "\n"
    lead = gap[len(text) - len(text.rstrip("\n")) :] if text else ""
    return splices + [Splice(len(text), len(text), lead + gap.join(others) + "\n")] * bool(others)


def _place(text: str, wanted: str, start: int, anywhere: bool) -> int:
    """Unless `anywhere`, the wanted text must end where a line does. It is less than -1 if there is none."""
    found = text.find(wanted if anywhere or wanted.endswith("\n") else f"{wanted}\n", start)
    return found if found >= 0 else -2


def _refusal(file: str) -> LearnError:
    message = _(
        "nothing was undone, because the same cards have been edited since; their former text is in"
        " `learn log --json`, and `learn undo --earlier` takes back what came before"
    )
    return LearnError(message, file)
