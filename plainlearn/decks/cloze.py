"""Cloze texts, with deletions written as {{c1::text::hint}}, in [brackets], or by a pattern of Obsidian's."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from plainlearn.workspace import limits
from plainlearn.workspace.messages import _
from plainlearn.workspace.verbatim import code_mask, verbatim_spans

_NUMBERED_TOKEN = re.compile(r"\{\{[cC](\d{1,4})::|\\[{}]|[{}`]|::")
_BRACKET_TOKEN = re.compile(r"\\.|[\[\]()]", re.DOTALL)
# Footnotes, callouts and Anki's sounds.
_OTHER_MARKUP = re.compile(r"\^[\w-]{1,40}\]|![A-Za-z]{1,40}\]|sound:")
# Anki's way to write the reading of a kanji. Its decks have numbered deletions.
_FURIGANA = re.compile("[\u3005\u4e00-\u9fff]\\[[\u3041-\u30ff]+\\]")
_TASK_BOX = re.compile(r"(?m)^[ \t]*(?:[-*+]|\d+\.) (\[)[xX]\] ")
_LINK_TARGET = re.compile(r"""\(\s*+(?:<[^<>\n]*>|\S*)(?:\s+["'].*["'])?\s*\)|\(.*\.\w{2,4}\)""")
_LONGEST_LINK = 2000
_PATTERN_FIELD = re.compile(r"(\[(?:\\[\[\]]|[^\[\]])*\]|answer)")
_LONGEST_PATTERN = 200
# A text is read in the first of these forms that it uses: numbered, with a letter for each card, or plain.
_LABELS = (r"(?P<label>[0-9]{1,4})", r"(?P<label>[ash]{1,100})", "")


class Deletion(NamedTuple):
    start: int
    end: int
    hint: str = ""


class Cloze(NamedTuple):
    """A text with nothing hidden, and the groups of its parts that each card hides."""

    text: str
    groups: list[list[Deletion]]
    # Where a bracket opens that nothing closes.
    stray: int | None = None

    def front(self, group: list[Deletion], hints: bool = True) -> str:
        parts, position = [], 0
        for deletion in group:
            parts += [self.text[position : deletion.start], f"[{(hints and deletion.hint) or '...'}]"]
            position = deletion.end
        return "".join(parts) + self.text[position:]

    def back(self, group: list[Deletion]) -> str:
        return ", ".join(self.text[deletion.start : deletion.end].strip() for deletion in group)


def written_forms(siblings: Sequence[Mapping[str, Any]]) -> tuple[str, str]:
    """Given the details of a text's cards: that text with numbered deletions, and with brackets."""

    def marked(opening: str, closing: str) -> str:
        text, marks = str(siblings[0]["text"]), []
        for number, details in enumerate(siblings, 1):
            for start, end, hint in details["hidden"]:
                marks.append((start, 1, -end, number, opening.format(number)))
                marks.append((end, 0, -start, -number, f"::{hint}{closing}" if hint else closing))
        pieces, position = [], 0
        for offset, *_order, mark in sorted(marks):
            pieces += [text[position:offset], mark]
            position = offset
        return "".join(pieces) + text[position:]

    return marked("{{{{c{}::", "}}"), marked("[", "]")


class UnclosedDeletionError(Exception):
    def __init__(self, message: str, offset: int) -> None:
        self.message, self.offset = message, offset


class _Open:
    """A numbered deletion whose end is not reached yet."""

    def __init__(self, number: int, start: int, offset: int) -> None:
        self.number, self.start, self.offset = number, start, offset
        self.braces, self.in_code = 0, False
        # Where the hint began: the index of its first piece, and the length of the text before it.
        self.hint: tuple[int, int] | None = None


def numbered_deletions(source: str) -> Cloze:
    """Equal numbers hide together. Deletions may nest, and may hold balanced braces."""
    if "::" not in source:
        return Cloze(source, [])
    try:
        return _NumberedReader(source, balance=True).read()
    except UnclosedDeletionError:
        return _NumberedReader(source, balance=False).read()


class _NumberedReader:
    def __init__(self, source: str, balance: bool) -> None:
        self._source, self._balance = source, balance
        self._pieces: list[str] = []
        self._length = 0
        self._open: list[_Open] = []
        self._found: dict[int, list[Deletion]] = {}

    def read(self) -> Cloze:
        position = 0
        while token := _NUMBERED_TOKEN.search(self._source, position):
            self._emit(self._source[position : token.start()])
            position = self._take(token)
        if self._open:
            raise UnclosedDeletionError(_("a deletion is never closed; end it with }}"), self._open[0].offset)
        self._emit(self._source[position:])
        return Cloze("".join(self._pieces), [self._found[number] for number in sorted(self._found)])

    def _take(self, token: re.Match[str]) -> int:
        text = token[0]
        inner = self._open[-1] if self._open else None
        if token[1] and not (inner and inner.hint):
            self._open.append(_Open(int(token[1]), self._length, token.start()))
            if len(self._open) > limits.NESTING:
                message = _("this is nested more than {depth} deep; flatten it", depth=limits.NESTING)
                raise UnclosedDeletionError(message, token.start())
            return token.end()
        if inner:
            if not inner.braces and self._source.startswith("}}", token.start()):
                self._close()
                return token.start() + 2
            if text == "::" and not (inner.braces or inner.in_code or inner.hint):
                inner.hint = (len(self._pieces), self._length)
                return token.end()
            inner.in_code ^= text == "`"
            if self._balance:
                inner.braces = max(inner.braces + (text == "{") - (text == "}"), 0)
        self._emit(text)
        return token.end()

    def _close(self) -> None:
        deletion, hint = self._open.pop(), ""
        if deletion.hint:
            index, self._length = deletion.hint
            hint = "".join(self._pieces[index:]).strip()
            del self._pieces[index:]
        if self._length > deletion.start:
            group = self._found.setdefault(deletion.number, [])
            while group and group[-1].start >= deletion.start:
                group.pop()
            group.append(Deletion(deletion.start, self._length, hint))

    def _emit(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)


def default_deletions(source: str) -> Cloze:
    """Numbered deletions anywhere, and brackets wherever Markdown has no other use for them."""
    numbered = numbered_deletions(source)
    if "[" not in numbered.text:
        return numbered
    pairs, stray = _bracket_pairs(numbered)
    removed = [offset for pair in pairs for offset in pair]
    edges = [-1, *removed, len(numbered.text)]
    text = "".join(numbered.text[left + 1 : right] for left, right in pairwise(edges))

    def moved(offset: int) -> int:
        return offset - bisect_left(removed, offset)

    groups = [[Deletion(moved(d.start), moved(d.end), d.hint) for d in group] for group in numbered.groups]
    groups += [[Deletion(moved(opening), moved(closing))] for opening, closing in pairs]
    if pairs:
        groups.sort()
    return Cloze(text, groups, None if stray is None else moved(stray))


def _bracket_pairs(cloze: Cloze) -> tuple[list[tuple[int, int]], int | None]:
    text = cloze.text
    closers, stray = _closers(cloze)
    tasks = {match.start(1) for match in _TASK_BOX.finditer(text)}
    pairs, position = [], 0
    for opening in sorted(closers):
        closing = closers[opening]
        if opening < position or text[opening] != "[":
            continue
        position = closing
        target = closers.get(closing + 1, 0) if text.startswith("(", closing + 1) else 0
        if target and (target - closing > _LONGEST_LINK or _LINK_TARGET.fullmatch(text, closing + 1, target + 1)):
            position = target
        elif not (
            (closers.get(opening + 1) == closing - 1 and text[opening + 1] == "[")
            or opening in tasks
            or (cloze.groups and opening and _FURIGANA.match(text, opening - 1))
            or _OTHER_MARKUP.match(text, opening + 1)
            or not text[opening + 1 : closing].strip()
        ):
            pairs.append((opening, closing))
    return pairs, stray


def _closers(cloze: Cloze) -> tuple[dict[int, int], int | None]:
    """Where each bracket and parenthesis closes, outside code, maths and numbered deletions."""
    text = cloze.text
    taken = bytearray(len(text))
    for start, end, _kind in (*verbatim_spans(text), *(part for group in cloze.groups for part in group)):
        taken[start:end] = b"\1" * (end - start)
    closers: dict[int, int] = {}
    opened: dict[str, list[int]] = {"[": [], "(": []}
    for token in _BRACKET_TOKEN.finditer(text):
        if taken[token.start()] or token[0][0] == "\\":
            continue
        if token[0] in opened:
            opened[token[0]].append(token.start())
        elif waiting := opened["[" if token[0] == "]" else "("]:
            closers[waiting.pop()] = token.start()
    return closers, next(iter(opened["["]), None)


def hashcards_deletions(source: str) -> Cloze:
    """Every bracket counts, in code and maths too, unless it is escaped or belongs to an image.

    A second [ starts the deletion anew, and a bracket without a partner is dropped from the text.
    """
    pieces: list[str] = []
    groups: list[list[Deletion]] = []
    length, start, in_image = 0, None, False
    for piece in re.split(r"(\\[\[\]]|!\[|[\[\]])", source):
        if piece == "![":
            in_image = True
        elif piece in ("\\[", "\\]"):
            piece = piece[1]
            in_image = in_image and piece == "["
        elif piece == "]" and in_image:
            in_image = False
        elif piece == "[" and not in_image:
            start = length
            continue
        elif piece == "]":
            if start is not None and length > start:
                groups.append([Deletion(start, length)])
            start = None
            continue
        pieces.append(piece)
        length += len(piece)
    return Cloze("".join(pieces), groups)


class Mark(NamedTuple):
    """A deletion as a pattern finds it, and where its answer stands within it."""

    start: int
    end: int
    answer: tuple[int, int]
    hint: str
    label: str


@lru_cache(maxsize=64)
def compile_pattern(pattern: str) -> tuple[re.Pattern[str], ...]:
    """An expression for each form of a pattern such as `==[123;;]answer[;;hint]==`, or none if it is not valid."""
    opening, *parts = _PATTERN_FIELD.split(pattern[:_LONGEST_PATTERN])
    roles = ["answer" if p == "answer" else "hint" if "hint" in p else "label" for p in parts[::2]]
    parts[::2] = (re.sub(r"\\([\[\]])", r"\1", field[1:-1]) for field in parts[::2])
    if not opening or sorted(roles) != ["answer", "hint", "label"]:
        return ()
    before_hint, _hint, after_hint = map(re.escape, parts[2 * roles.index("hint")].partition("hint"))
    around_label = [re.escape(part) for part in re.split("[0-9]+", parts[2 * roles.index("label")])]
    if len(around_label) != 2 or not before_hint:
        return ()
    # No field runs past the next opening, which keeps the time in step with the text.
    opening = re.escape(opening)
    hint_follows = roles.index("hint") == roles.index("answer") + 1 and not parts[2 * roles.index("hint") - 1]
    fields = {
        "answer": f"(?P<answer>(?:(?!{opening}{'|' + before_hint if hint_follows else ''}).)+?)",
        "hint": f"(?:{before_hint}(?P<hint>(?:(?!{opening}).){{0,300}}?){after_hint})?",
    }
    forms = (fields | {"label": label and label.join(around_label)} for label in _LABELS)
    return tuple(
        re.compile(opening + "".join(form[r] + re.escape(text) for r, text in zip(roles, parts[1::2], strict=True)))
        for form in forms
    )


def marks_in(text: str, patterns: Sequence[str]) -> list[Mark]:
    """In the plugin's order. The label of a plain one is its number in that order."""
    for expressions in zip(*filter(None, map(compile_pattern, patterns)), strict=True):
        if matches := [match for expression in expressions for match in expression.finditer(text)]:
            code = code_mask(text)
            return [
                Mark(m.start(), m.end(), m.span("answer"), m["hint"] or "", m.groupdict().get("label", str(number)))
                for number, m in enumerate(matches, 1)
                # In code, `a == b and c == d` compares.
                if m["answer"].strip() and not (code[m.start()] and m["answer"][0].isspace())
            ]
    return []


def card_count(marks: Sequence[Mark]) -> int:
    return len({mark.label for mark in marks}) if marks[0].label.isdigit() else max(len(mark.label) for mark in marks)


def pattern_clozes(source: str, marks: Sequence[Mark]) -> Iterator[tuple[int, Cloze]]:
    """A text with one group for each card, and the card's place in the schedule comment."""
    text, deletions = _unmarked(source, marks)
    if marks[0].label.isdigit():
        groups: dict[int, list[Deletion]] = {}
        for deletion, label in deletions:
            groups.setdefault(int(label), []).append(deletion)
        yield from ((number - 1, Cloze(text, [_outermost(groups[number])])) for number in sorted(groups))
        return
    for place in range(card_count(marks)):
        letters = {deletion: label[place] for deletion, label in deletions if label[place : place + 1] in ("a", "h")}
        shown, position, asked = "", 0, []
        for deletion in _outermost(list(letters)):
            shown += text[position : deletion.start]
            part = text[deletion.start : deletion.end] if letters[deletion] == "a" else "…"
            if letters[deletion] == "a":
                asked.append(Deletion(len(shown), len(shown) + len(part), deletion.hint))
            shown, position = shown + part, deletion.end
        if asked:
            yield place, Cloze(shown + text[position:], [asked])


def _unmarked(source: str, marks: Sequence[Mark]) -> tuple[str, list[tuple[Deletion, str]]]:
    """Marks of two patterns may nest. One whose signs are also another's is left out."""
    taken, kept = bytearray(len(source)), []
    cuts: list[tuple[int, int]] = []
    for mark in marks:
        own = ((mark.start, mark.answer[0]), (mark.answer[1], mark.end))
        if not any(1 in taken[start:end] for start, end in own):
            kept.append(mark)
            cuts += own
            for start, end in own:
                taken[start:end] = b"\1" * (end - start)
    cuts.sort()
    starts, ends = [start for start, _end in cuts], [end for _start, end in cuts]
    removed = [0, *accumulate(end - start for start, end in cuts)]
    text = "".join(source[start:end] for start, end in zip([0, *ends], [*starts, len(source)], strict=True))
    moved = {offset: offset - removed[bisect_left(starts, offset)] for mark in kept for offset in mark.answer}
    deletions = ((Deletion(moved[m.answer[0]], moved[m.answer[1]], m.hint.strip()), m.label) for m in kept)
    return text, [(deletion, label) for deletion, label in deletions if text[deletion.start : deletion.end].strip()]


def _outermost(deletions: list[Deletion]) -> list[Deletion]:
    kept: list[Deletion] = []
    for deletion in sorted(deletions, key=lambda deletion: (deletion.start, -deletion.end)):
        if not kept or deletion.start >= kept[-1].end:
            kept.append(deletion)
    return kept
