"""Writing to a deck: adding a card at its end, and replacing the lines of one note."""

import json
import posixpath
import re
import textwrap
from collections.abc import Callable
from typing import NamedTuple

from plainlearn.decks.blocks import is_structure
from plainlearn.decks.rows import as_row, with_remark
from plainlearn.decks.source import FOLDER, MARKDOWN, YAML, deck_reader, deck_roots, holds_notes, read_deck
from plainlearn.decks.vault import find_vaults
from plainlearn.workspace.content import Content, Reading, Rewrite, require_no_new_problem
from plainlearn.workspace.encoding import decode, spliced
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.files import read_limited, write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace, is_portable
from plainlearn.workspace.settings import Settings
from plainlearn.workspace.verbatim import Fences, opener

_LOGSEQ_BLOCK = re.compile(r"(?i)([ \t]*)[-*+](?=(?s:.*)(?:#card\b|\[card\]|tags:: .*card)).*")


class NewCard(NamedTuple):
    """A question and its answer, or a cloze text alone."""

    front: str
    back: str | None = None
    # Written above it, as a comment.
    remark: str = ""
    extra: str = ""
    tags: tuple[str, ...] = ()
    reverse: bool = False


def cards_of(card: NewCard) -> list[Content]:
    return read_deck("new.md", as_markdown(card), Settings()).cards


def new_deck_file(workspace: Workspace, settings: Settings, name: str) -> str:
    """The file for a deck of this name. A folder of notes gets no `decks/`, which would hide the notes."""
    parts = name.split("/")
    if not all(map(is_portable, parts)):
        raise UsageError(_("'{name}' cannot be a file's name; choose another deck name", name=name))
    root = deck_roots(workspace, settings)[0]
    if root.lower().endswith(MARKDOWN + YAML):
        return root
    root = root or ("" if holds_notes(workspace, settings) else FOLDER)
    file = name if root and parts[0] == root and len(parts) > 1 else posixpath.join(root, name)
    if file.lower().endswith(MARKDOWN + YAML):
        return file
    existing = (file + suffix for suffix in MARKDOWN + YAML if workspace.status(file + suffix))
    return next(existing, file + ".md")


def append_card(workspace: Workspace, settings: Settings, file: str, card: NewCard) -> list[Content]:
    """Write the card, if it reads back rightly and disturbs nothing. Call it under the lock."""
    path = workspace.path(file)
    data = read_limited(path, file) if workspace.status(file) else b""
    stored = decode(data, file)
    vaults = find_vaults(workspace, [file], [])
    before = read_deck(file, stored.text, settings, vaults)
    old = stored.text if stored.text.endswith("\n") or not stored.text else stored.text + "\n"
    if file.lower().endswith(YAML):
        heading, indent = yaml_ending(old)
        text = old + heading + as_yaml(card, indent)
    else:
        text = old + ("" if old.endswith("\n\n") or not old else "\n") + as_markdown(card)
    try:
        after = read_deck(file, text, settings, vaults)
    except LearnError:
        raise _cannot_append(file) from None
    if fresh := [p for p in after.problems if p not in before.problems and p.level != "note"]:
        raise UsageError(fresh[0].message)
    added = after.cards[len(before.cards) :]
    if not added or after.cards[: len(before.cards)] != before.cards or added[0].line != added[-1].line:
        raise _cannot_append(file)
    if known := next((c for c in before.cards if c[:3] == added[0][:3]), None):
        raise LearnError(_("this card is already in the deck"), file, known.line)
    size = len(stored.text)
    write_atomically(path, spliced(data, file, size, size, text[size:]))
    return added


def _cannot_append(file: str) -> LearnError:
    return LearnError(_("the card cannot be added to the end of this file; add it in your editor"), file)


class StoredNote:
    """Its `text` is the lines of a card, which are also those of its siblings and of any card that they nest with."""

    def __init__(
        self, workspace: Workspace, settings: Settings, file: str, choose: Callable[[Reading], Content]
    ) -> None:
        self._file, self._read = file, deck_reader(workspace, settings, file)
        self._data = read_limited(workspace.path(file), file)
        whole = decode(self._data, file).text
        self._before = before = self._read(whole)
        self.line, self._last = _stretch_around(before, choose(before))
        self.table = before.columns.get(self.line)
        # For a row, the header of its table.
        self.columns = as_row(*self.table) if self.table else ""
        lines = whole.split("\n")
        self._above = lines[: self.line - 1]
        self.text = "\n".join(lines[self.line - 1 : self._last]).rstrip()
        self.cards = [card for card in before.cards if self.line <= card.line <= self._last]

    def rewrite(self, text: str, model: str) -> Rewrite:
        """Raises unless the text gives cards, and leaves every other card and line to be read as it was."""
        file, first, before = self._file, self.line, self._before
        text = self._marked(self._indented(text), model)
        start, last = sum(len(line) + 1 for line in self._above), first + text.count("\n")
        data = spliced(self._data, file, start, start + len(self.text), text)
        after = self._read(decode(data, file).text)
        require_no_new_problem(before, after, first)
        (old, others), (new, remaining) = _parted(before, first, self._last), _parted(after, first, last)
        if not new:
            notes = (p.message for p in after.problems if first <= p.line <= last)
            raise LearnError(
                next(notes, _("this text is no card; give it a question and an answer, or a deletion")), file, first
            )
        if others != remaining or any(after.span(card).last > last for card in new):
            message = _("this would change other cards or lines too; keep to this card, or edit the file itself")
            raise LearnError(message, file, first)
        return Rewrite({file: data}, old, new)

    def _indented(self, text: str) -> str:
        """An item of YAML has to stand where its list does."""
        if not self._file.lower().endswith(YAML) or _indent_of(text) == _indent_of(self.text):
            return text
        return textwrap.indent(textwrap.dedent(text), _indent_of(self.text))

    def _marked(self, text: str, model: str) -> str:
        """A comment above the card names a model that edited it, once. Logseq has a block's properties for that."""
        if not (name := " ".join(model.split()).replace(">", "")):
            return text
        if self.table:
            marked = with_remark(text, self.table.delimiter, f"edited by the model {name}")
            return text if self._above[-1:] == marked.split("\n")[:1] else marked
        if self._file.lower().endswith(YAML):
            comment = f"{_indent_of(text)}# edited by the model {name}"
        elif block := _LOGSEQ_BLOCK.match(text):
            line = f"\n{block[1]}  edited-by-model:: {name}"
            return text if line in text else block[0] + line + text[block.end() :]
        else:
            comment = f"<!-- edited by the model {name} -->"
        return text if self._above[-1:] == [comment] else f"{comment}\n{text}"


def _indent_of(text: str) -> str:
    return text[: len(text) - len(text.lstrip(" "))]


def _stretch_around(reading: Reading, card: Content) -> tuple[int, int]:
    """The first and last line of the card's span, together with any spans that overlap it."""
    first, last = 0, 0
    for span in sorted({reading.span(each) for each in reading.cards}):
        if span.first > last:
            if last >= card.line:
                break
            first = span.first
        last = max(last, span.last)
    return first, last


def _parted(reading: Reading, first: int, last: int) -> tuple[list[Content], list[Content]]:
    """The cards that start on these lines; and the others, without their places."""
    inside = [card for card in reading.cards if first <= card.line <= last]
    return inside, [
        card._replace(line=0, details={**(card.details or {}), "context": ""})
        for card in reading.cards
        if not first <= card.line <= last
    ]


def as_markdown(card: NewCard) -> str:
    remark = f"<!-- {' '.join(card.remark.split()).replace('>', '')} -->\n" if card.remark else ""
    text = as_side("C:", card.front) if card.back is None else as_side("Q:", card.front) + as_side("A:", card.back)
    text += as_side("Extra:", card.extra) if card.extra else ""
    text += f"Tags: {' '.join(card.tags)}\n" if card.tags else ""
    return remark + text + ("Reverse: yes\n" if card.reverse else "")


def as_side(marker: str, text: str) -> str:
    if text.isprintable() and not opener(text):
        return f"{marker} {text.strip()}\n"
    lines = re.split(r"\r\n?|\n", text.strip())
    rest = zip(lines[1:], outside_fences(lines)[1:], strict=True)
    written = [lines[0], *(f" {line}" if is_text and is_structure(line) else line for line, is_text in rest)]
    return marker + ("\n" if opener(lines[0]) else " ") + "\n".join(written) + "\n"


def outside_fences(lines: list[str]) -> list[bool]:
    """For each line, whether it is outside the code fences."""
    fences, fence_end, outside = Fences(lines), -1, []
    for index, line in enumerate(lines):
        if index > fence_end and (run := opener(line)):
            fence_end = fences.end(index, run) or -1
        outside.append(index > fence_end)
    return outside


def yaml_ending(deck: str) -> tuple[str, str]:
    """What a YAML deck needs before a card can be added, and the indent of its cards."""
    item = re.search(r"(?mi)^cards: *(?:#.*)?\n(?: *(?:#.*)?\n)*+( *)-\s", deck)
    item = item or re.search(r"(?mi)^( *)- +[{\"']*(?:q|c|question|front|cloze|explain|argue|kind|image)\b", deck)
    return "" if item or re.search(r"(?m)^cards:", deck) else "cards:\n", item[1] if item else "  "


def as_yaml(card: NewCard, indent: str) -> str:
    sides = [("c", card.front)] if card.back is None else [("q", card.front), ("a", card.back)]
    options = {"extra": card.extra, "tags": " ".join(card.tags), "reverse": "yes" * card.reverse}
    sides += [(key, text) for key, text in options.items() if text]
    fields = (f"{key}: {json.dumps(text.strip(), ensure_ascii=False)}" for key, text in sides)
    remark = f"{indent}# {' '.join(card.remark.split())}\n" if card.remark else ""
    return f"{remark}{indent}- " + f"\n{indent}  ".join(fields) + "\n"
