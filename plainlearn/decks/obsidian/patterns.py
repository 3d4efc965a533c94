"""Deletions by the plugin's patterns, such as `==[123;;]answer[;;hint]==`."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from plainlearn.decks.cloze import Cloze, Deletion
from plainlearn.decks.verbatim import code_mask

_FIELD = re.compile(r"(\[(?:\\[\[\]]|[^\[\]])*\]|answer)")
_LONGEST_PATTERN = 200
# A text is read in the first of these forms that it uses: numbered, with a letter for each card, or plain.
_LABELS = (r"(?P<label>[0-9]{1,4})", r"(?P<label>[ash]{1,100})", "")


class Mark(NamedTuple):
    """A deletion as it is written, and where its answer stands within it."""

    start: int
    end: int
    answer: tuple[int, int]
    hint: str
    label: str


@lru_cache(maxsize=64)
def compiled(pattern: str) -> tuple[re.Pattern[str], ...]:
    """An expression for each form, or none if the pattern is not valid."""
    opening, *parts = _FIELD.split(pattern[:_LONGEST_PATTERN])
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
    for expressions in zip(*filter(None, map(compiled, patterns)), strict=True):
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


def clozes(source: str, marks: Sequence[Mark]) -> Iterator[tuple[int, Cloze]]:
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
