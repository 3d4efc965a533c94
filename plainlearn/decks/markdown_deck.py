"""Decks in Markdown: reading one whole, and reading only the stretch that an edit touched."""

import re
from bisect import bisect_right

from plainlearn.decks.blocks import LOOK_AHEAD, MARKER, Block, BlockReader, joined, take_closing_lines
from plainlearn.decks.formatters import (
    flattened_front_matter,
    is_mdformatted,
    may_hold_moved_markers,
    unfolded,
    with_brackets_restored,
    with_escapes_undone,
)
from plainlearn.decks.header import Header, read_front_matter
from plainlearn.decks.notes import NoteReader
from plainlearn.decks.vault import Vault
from plainlearn.workspace import limits
from plainlearn.workspace.content import Patch, Reading, Span
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import common_end, common_start
from plainlearn.workspace.verbatim import closes, opener

_MAY_HOLD_CARDS = re.compile(r"(?m)^[ \t*#-]{0,8}(?:[QqＱ问ACc]|Explain|Argue) ?\*{0,2}[:：]")
_POINTS = re.compile(r"(?mi)^(?:(?:key )?points|要点)[:：]")
_ITEM = re.compile(r"\n[ \t]*(?:[-*+]|\d+[.)]) ")
# It ends where a line starts a card, whatever card stands before it. A bare `C:` could be a lettered choice.
_BEFORE_A_CARD = re.compile(
    rf"(?m)\n(?:(?=[QE]|Ar)|\n(?:<!--[^>\n]*-->\n)?(?=C[^\n]*(?:\[|\{{\{{)))(?={MARKER.pattern})"
)
# A search for one character, and then for one word, is many times quicker than one search for them all.
_OPENERS = {
    "`": re.compile("```"),
    "~": re.compile("~~~"),
    "!": re.compile(r"<!--(?![^\n<]*-->)"),
    "<": re.compile("<<<<<<<"),
}
_LOGSEQ_TAGS = (
    ("#", re.compile(r"#[cC](?i:ard)\b")),
    ("[", re.compile(r"\[\[[cC](?i:ard)\]")),
    (":", re.compile(r"tags:: .{0,200}(?i:card)")),
)
_TEMPLATES = re.compile(r"""\n["'\[]?[Tt]emplates?["' ]*[:=.\]]""")
_NEARBY = 20_000
# How far into a file its front matter may have reached.
_TOP = 3000


def read_markdown_deck(file: str, text: str, default: Header, vault: Vault) -> Reading:
    has_markers = _MAY_HOLD_CARDS.search(text) is not None
    is_logseq = _may_be_logseq(text)
    has_templates = _may_have_templates(text)
    if not has_markers and not has_templates and not is_logseq and not _mentions_obsidian(file, text, default, vault):
        return Reading([], [])
    problems: list[Problem] = []
    header, start = _read_header(file, text, default, problems)
    lines, notes = with_escapes_undone(text).split("\n"), NoteReader(file, problems)
    if header.note_type:
        from plainlearn.decks.field_notes import read_tables

        notes.note_type = header.note_type
        read_tables(lines, start, header.note_type, header, notes)
    # Templates in front matter that cannot be read must not pass for a note without cards.
    has_markers |= bool(header.note_type) or (
        has_templates and "{{" in text and any(p.level == "error" for p in problems)
    )
    if is_logseq:
        from plainlearn.decks.logseq import LogseqPage

        blocks = BlockReader(lines, file, []).blocks(start) if has_markers else ()
        taken = {index for block in blocks for index in range(block.line - 1, block.last)}
        for index in LogseqPage(file, lines, start, header).read(notes, taken):
            lines[index] = "---"
    if _may_be_obsidian(file, text, header, vault):
        from plainlearn.decks.obsidian import ObsidianNote

        if (note := ObsidianNote(file, lines, start, header, vault)).holds_cards():
            # A note's properties are its owner's, however much they look like slips for our settings.
            problems[:] = (problem for problem in problems if problem.level == "error" or problem.line > start)
            for index in note.read(notes):
                lines[index] = "---"
            if has_markers:
                _read_blocks(lines, start, header, notes)
            notes.cards.sort(key=lambda card: card.line)
            return notes.reading()
    # Whatever is odd about a note without cards is none of our business, unless it keeps its deck tag from counting.
    if not has_markers and not notes.cards:
        if flattened := flattened_front_matter(file, text):
            return Reading([], flattened if vault.is_tag_in(text[:_TOP]) or "syntax: obsidian" in text[:_TOP] else [])
        is_meant = vault.is_tag_in("\n".join(lines[:start]))
        broken = [p._replace(level="warning") for p in problems if is_meant and p.level == "error"]
        return Reading([], broken + [p for p in problems if is_logseq and p.level == "note"])
    _read_blocks(lines, start, header, notes)
    if is_logseq or header.note_type:
        notes.cards.sort(key=lambda card: card.line)
    return notes.reading()


def _read_header(file: str, text: str, default: Header, problems: list[Problem]) -> tuple[Header, int]:
    header, start = read_front_matter(text, default, file, problems)
    problems += flattened_front_matter(file, text)
    return header._replace(is_mdformatted=is_mdformatted(text)), start


def _may_have_templates(text: str) -> bool:
    return text[:_TOP].lstrip().startswith(("---", "+++")) and _TEMPLATES.search(text, 0, limits.CARD_BYTES) is not None


def _may_be_logseq(text: str) -> bool:
    return any(sign in text and pattern.search(text) for sign, pattern in _LOGSEQ_TAGS)


def _mentions_obsidian(file: str, text: str, default: Header, vault: Vault) -> bool:
    """Whether a file without markers is worth the reading of its front matter."""
    asked_for = default.syntax == "obsidian" or "obsidian" in text[: limits.CARD_BYTES].lower()
    return bool(asked_for or vault.folder_deck(file) or vault.is_tag_in(text)) and not vault.ignores(file)


def _may_be_obsidian(file: str, text: str, header: Header, vault: Vault) -> bool:
    if header.keeps_obsidian_out:
        return False
    tags = " ".join([*header.tags, *(re.findall(r"#\S+", text) if "#" in text else ())])
    chosen = header.syntax == "obsidian" or vault.folder_deck(file) or vault.is_tag_in(tags)
    return bool(chosen) and not vault.ignores(file)


def _read_blocks(lines: list[str], start: int, header: Header, notes: NoteReader) -> None:
    for found in BlockReader(lines, notes.file, notes.problems).runs(start):
        if not isinstance(found, Block):
            notes.questions(found, header)
        elif may_hold_moved_markers(own := lines[found.line - 1 : found.last]):
            for block in _unfolded_blocks(found, own, header, notes):
                _read_block(block, header, notes)
        else:
            _read_block(found, header, notes)


def _unfolded_blocks(block: Block, lines: list[str], header: Header, notes: NoteReader) -> list[Block]:
    """The cards that a formatter ran together into this one."""
    lines = [
        line.removeprefix("## ") if row in (0, block.answer_line - block.line) else line
        for row, line in enumerate(lines)
    ]
    if not (written := unfolded(lines, header.syntax != "hashcards")):
        return [block]
    blocks = list(BlockReader([line.text for line in written], "", []).blocks(0))
    for found in blocks:
        first, answer = written[found.line - 1].row, found.answer_line and written[found.answer_line - 1].row
        found.line, found.last = block.line + first, block.line + written[found.last - 1].last
        found.answer_line = block.line + answer if answer > first else 0
    # What was said of the markers while they seemed out of place does not hold.
    starts = {number for found in blocks for number in (found.line, found.answer_line)}
    recent = len(notes.problems)
    while recent and notes.problems[recent - 1].line >= block.line:
        recent -= 1
    notes.problems[recent:] = (problem for problem in notes.problems[recent:] if problem.line not in starts)
    return blocks


def _read_block(block: Block, header: Header, notes: NoteReader) -> None:
    header, extra = (header, []) if header.syntax == "hashcards" else take_closing_lines(block.open_side, header)
    known = len(notes.cards)
    notes.spans[block.line] = Span(block.line, block.last, block.answer_line)
    if block.marker == "C":
        notes.cloze(with_brackets_restored(joined(block.first), header.is_mdformatted), block.line, header)
    elif block.marker == "Q":
        notes.question(joined(block.first), joined(block.answer or [""]), block.line, header)
    elif block.answer is None:
        # Prose can start so too.
        notes.report(block.line, _("this question has no answer; add an A: line"), "warning")
    else:
        reference, points = split_points(joined(block.answer))
        notes.open_question(block.marker.lower(), joined(block.first), reference, points, block.line, header)
    if extra:
        notes.add_extra(known, joined(extra), block.line)


def split_points(answer: str) -> tuple[str, list[str]]:
    reference, *listed = _POINTS.split(answer, maxsplit=1)
    text = "".join(listed)
    points = _ITEM.split(text) if _ITEM.search(text) else re.split(r"[;；\n]", text)
    return reference.rstrip(), [" ".join(point.split()) for point in points if point.strip()]


def reread_markdown_deck(file: str, old: str, new: str, default: Header, vault: Vault) -> Patch | None:
    """What turns the reading of `old` into that of `new`, or None if only a whole read can tell.

    A line that starts a card ends all that came before it, unless a fence, comment or conflict is open there.
    So the stretch between two such lines, one on each side of the edit, reads the same alone as in its place.
    """
    if not (shared := _shared_header(file, old, new, default, vault)):
        return None
    header, body_line = shared
    body = _lines_on(new, 0, body_line)
    same_start = common_start(old, new)
    if same_start < body:
        return None
    start = _last_card_start(new, body, _lines_back(new, same_start, LOOK_AHEAD))
    following = _BEFORE_A_CARD.search(new, len(new) - common_end(old, new, same_start))
    new_end = following.end() if following else len(new)
    old_end = new_end + len(old) - len(new)
    if not (_is_closed(new, body, start) and _is_closed(new, start, new_end) and _is_closed(old, start, old_end)):
        return None
    above = new.count("\n", 0, start)
    old_lines, new_lines = (
        text.count("\n", start, end) + (not following) for text, end in ((old, old_end), (new, new_end))
    )
    notes = NoteReader(file, [])
    _read_blocks(new[start : _lines_on(new, new_end, LOOK_AHEAD)].split("\n"), 0, header, notes)
    reading = Reading(
        [card._replace(line=card.line + above) for card in notes.cards if card.line <= new_lines],
        [problem._replace(line=problem.line + above) for problem in notes.problems if problem.line <= new_lines],
    )
    return Patch(above + 1, above + 1 + old_lines, new_lines - old_lines, reading)


def _shared_header(file: str, old: str, new: str, default: Header, vault: Vault) -> tuple[Header, int] | None:
    """The front matter of both texts, if it is the same and both are read by their markers alone."""
    old_problems: list[Problem] = []
    problems: list[Problem] = []
    header, start = _read_header(file, new, default, problems)
    if (header, start) != _read_header(file, old, default, old_problems) or problems != old_problems:
        return None
    if header.note_type or any(problem.line > start for problem in problems):
        return None
    if any(with_escapes_undone(t) != t for t in (old, new)):
        return None
    is_plain = all(
        _MAY_HOLD_CARDS.search(t) and not _may_be_logseq(t) and not _may_be_obsidian(file, t, header, vault)
        for t in (old, new)
    )
    return (header, start) if is_plain else None


def _lines_on(text: str, offset: int, count: int) -> int:
    for _line in range(count):
        offset = text.find("\n", offset) + 1 or len(text)
    return offset


def _lines_back(text: str, offset: int, count: int) -> int:
    for _line in range(count):
        offset = max(text.rfind("\n", 0, offset), 0)
    return offset


def _last_card_start(text: str, body: int, limit: int) -> int:
    for start in (max(limit - _NEARBY, body), body):
        if found := list(_BEFORE_A_CARD.finditer(text, start, limit)):
            return found[-1].end()
    return body


def _is_closed(text: str, start: int, end: int) -> bool:
    """Whether each fence and comment that opens between these offsets is sure to end between them too."""
    places = sorted(
        match.start()
        for character, pattern in _OPENERS.items()
        if text.find(character, start, end) >= 0
        for match in pattern.finditer(text, start, end)
    )
    index, fence = 0, None
    while index < len(places):
        begin, stop = text.rfind("\n", 0, places[index]) + 1, _lines_on(text, places[index], 1)
        line = text[begin:stop].removesuffix("\n")
        index = bisect_right(places, stop - 1)
        if fence:
            if closes(line, fence):
                fence = None
            elif opener(line) == fence:
                return False
        elif line.startswith("<<<<<<<"):
            return False
        elif line.startswith("<!--") and "-->" not in line:
            if (close := text.find("-->", begin, end)) < 0:
                return False
            after = bisect_right(places, _lines_on(text, close, 1) - 1)
            # Right under a card's text it may be no comment, and then what it holds would count.
            if (after > index or "\n\n" in text[begin:close]) and not text.endswith("\n\n", 0, begin):
                return False
            index = after
        else:
            fence = opener(line)
    return fence is None
