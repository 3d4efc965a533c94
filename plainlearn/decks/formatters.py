"""Undoing what prettier and mdformat do to a deck, and naming what cannot be undone.

To them a marker is a word like any other. One that follows a list, quote or table becomes part of it, and with prose
wrap it is joined to the line above. Each rule here asks for a trace of the formatter, so that text which only looks
like a marker stays text.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.verbatim import Fences, code_mask, opener

# Below this width, prose wrap would have joined the next line to it.
WRAPPED_FROM = 70
_LONGEST_TEXT = 5000
_QUESTIONS, _CLOSING = ("Q", "Explain", "Argue"), ("Extra", "Tags", "Reverse")
_LABEL = re.compile(r"([QABC]|Explain|Argue|Extra|Tags|Reverse|Points)[:：](?!\\[\w$%]|/[A-Za-z]+/)")
_JOINED = re.compile(r"(?<=\S) ([QABC]|Explain|Argue|Extra|Tags|Reverse|Points)(?::(?=\s|$)|：)")
_HELD = re.compile(r"(?<=\S) (?= (?:[QABC]|Explain|Argue|Extra|Tags|Reverse|Points)[:：])")
_MOVED = re.compile(r" (?:[QAC]|Explain|Argue|Extra|Tags|Reverse)[:：]")
_LIST_ITEM = re.compile(r" *(?:[-*+]|\d{1,9}[.)]) +")
_QUOTE = re.compile(r" *(?:> ?)+")
_ONLY_CELL = re.compile(r"\| ((?:[^|\\]|\\.)++)(?:\| *+)++$")
# It starts a block, or with something that is never broken.
_UNWRAPPED = re.compile(r" *(?:[-*+] |\d{1,9}[.)] |[>|<#`$\[{!])")
_DELETION = re.compile(r"\[|\{\{[cC]\d")
_NUMBERED = re.compile(r"\{\{[cC]\d+::")
_NAME = re.compile(r"\b[A-Z][A-Za-z]*$")
_YES_OR_NO = re.compile(r"(?i)\s?(?:yes|no|true|false)$")

# The width at which prettier wraps prose, and most people have mdformat do so.
_WRAP = 80
_STARTS_BLOCK = re.compile(r"[ >]*(?:[-*+] |\d{1,9}[.)] |#+ |\||<!--|```)")
_LEAD = re.compile(r"[ >]*(?:[-*+] |\d{1,9}[.)] )?")
_UNBREAKABLE = re.compile(
    r"(?:\[[^\[\]]{0,300}\]|\{\{.{0,2000}?\}\}|\$[^$]{0,500}\$|`[^`]{0,300}`|<[^<>]{0,300}>|\S)++"
)
_WIDE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")

_MDFORMAT_RULE = "_" * 70
_DOUBLED_COMMAND = re.compile(
    r"\\\\(?<!\\\\\\)(?:frac|sqrt|sum|int|math|text|cdot|times|alpha|theta|lambda|sigma|left|partial|infty)"
)
_ESCAPED_PAIR = re.compile(r"\\\[(?<!\\\\\[)((?:(?!\\\[|\n\n).){1,2000}?)\\\]([:(]?)", re.DOTALL)
_ESCAPED_EMPHASIS = re.compile(r"\\\[([*_`])[^\[\]\n]{1,200}\1\\\]")
_NEEDLESS_ESCAPE = re.compile(r"\\\[[^\[\]*_`<\n]{1,200}\\\](?![:(])")
# Its closing fence then opens one, which has an empty line or the next card as its first line.
_ESCAPED_FENCE = re.compile(
    r"(?m)((?:^[QAC]| A)[:：] ?)\\`\\`\\`"
    r"(?=[\w+#-]*[ \n]\S.*(?:\n(?![QC][:：]|```).*){0,200}+(?<=\n)\n```\n(?:\n|[QAC][:：]|Extra:|Tags:|```\n?\Z))"
)
_ESCAPED_BRACES = re.compile(r"\{\\\{(?<!\\\{\\\{)(?=[A-Za-z0-9_+:-]{1,200}\}\})")
_FLATTENED = re.compile(
    rf"\A\s*+(?:{_MDFORMAT_RULE}\n\n(?:## )?(?![QAC][:：])(?:[a-z][\w-]*(?::\s| = )|(?:Name|Tags|Reverse):\s)"
    r"|\+\+\+ [\w-]+ = )"
)


class Line(NamedTuple):
    """A line as it was written, and the indexes of the first and last in which it stands."""

    text: str
    row: int
    last: int


def may_hold_moved_markers(lines: list[str]) -> bool:
    return _MOVED.search("\n".join(lines)) is not None


def unfolded(lines: list[str], has_closing_lines: bool) -> list[Line] | None:
    """What was read as one card, with each marker back at the start of a line. None if none had moved."""
    prose = list(_prose_rows(lines))
    freed = _freed(lines, prose, has_closing_lines)
    result = _split(freed, prose, has_closing_lines)
    if has_closing_lines:
        result = list(_with_tags_unwrapped(result, lines))
    return None if [line.text for line in result] == lines else result


def with_markers_held(text: str, has_closing_lines: bool) -> str:
    """A card whose words include `A:` or `Tags:`, with a second space before those if they would pass for wrapped."""
    if not may_hold_moved_markers([text]) or not unfolded(text.split("\n"), has_closing_lines):
        return text
    code = code_mask(text)
    return _JOINED.sub(lambda found: found[0] if code[found.start()] else f" {found[0]}", text)


def without_held_markers(text: str) -> str:
    code = code_mask(text)
    return _HELD.sub(lambda found: found[0] if code[found.start()] else "", text)


def _prose_rows(lines: list[str]) -> Iterator[int]:
    row, fences = 0, Fences(lines)
    while row < len(lines):
        if end := (run := opener(lines[row])) and fences.end(row, run):
            # A fence may open after a marker, which counts.
            yield from [row] * bool(_label(lines[row]))
            row = end
        else:
            yield row
        row += 1


def _label(text: str) -> str:
    return match[1] if (match := _LABEL.match(text)) else ""


def _swallowed(lines: list[str], prose: list[int]) -> Iterator[tuple[int, str, bool]]:
    """The lines that continue a list item, quote or table, each without the marks of that.

    The flag says that an empty line stands before the whole, as formatters leave one.
    """
    prefix, is_spaced, previous = "", False, -1
    for row in prose:
        line, above = lines[row], lines[row - 1] if row == previous + 1 else ""
        previous = row
        quote = match[0] if (match := _QUOTE.match(line)) else ""
        item = _LIST_ITEM.match(line, len(quote))
        is_open = bool(prefix and above.strip("> "))
        if not line.strip("> "):
            continue
        if is_open and prefix == "|" and line[0] == "|":
            if cell := _ONLY_CELL.match(line):
                yield row, cell[1].rstrip(), is_spaced
        elif is_open and not item and line.startswith(prefix):
            yield row, line[len(prefix) :], is_spaced
        elif item or quote or line[0] == "|":
            is_spaced = not above.strip() or (bool(prefix) and is_spaced)
            prefix = quote + " " * len(item[0]) if item else quote or "|"
        elif not line.startswith(" "):
            prefix = ""


def _freed(lines: list[str], prose: list[int], has_closing_lines: bool) -> list[str]:
    swallowed = {row: (text, is_spaced) for row, text, is_spaced in _swallowed(lines, prose)}
    labels = {row: _label(swallowed[row][0] if row in swallowed else lines[row]) for row in prose}
    answers = [row for row, label in labels.items() if label == "A"]
    last_real_answer = max((row for row in answers if row not in swallowed), default=-1)
    freed, is_free = list(lines), False
    needs_answer, seen = labels.get(0) != "C", set[str]()
    has_joined_answer = any(match[1] == "A" for row in prose for match in _JOINED.finditer(lines[row]))
    for row, label in labels.items():
        if row in swallowed:
            text, is_spaced = swallowed[row]
            is_free = is_free and row - 1 in swallowed
            if label == "A":
                is_free |= needs_answer and (row > last_real_answer or "Q" in seen)
            elif (needs_answer and not has_joined_answer) or not is_spaced:
                pass
            elif label in _QUESTIONS:
                is_free |= bool(answers) and row < answers[-1]
            elif label == "C":
                is_free |= "B" not in seen and _DELETION.search(text) is not None
            elif label in _CLOSING and has_closing_lines and label not in seen:
                # A label that stands under one item of several is a field of that item.
                is_free |= not _LIST_ITEM.match("".join(lines[row + 1 : row + 2]))
            if not is_free:
                seen |= {label} - {"Q"}
                continue
            freed[row] = text
        if row and label in (*_QUESTIONS, "C"):
            needs_answer, seen = label != "C", {"Q"}
        elif label and row:
            needs_answer = needs_answer and label != "A"
            seen.add(label)
    return freed


def _split(lines: list[str], prose: list[int], has_closing_lines: bool) -> list[Line]:
    """Break the lines before each marker that was joined to the line above."""
    offsets = [0]
    for line in lines:
        offsets.append(offsets[-1] + len(line) + 1)
    text = "\n".join(lines)
    code = code_mask(text)
    marks = []
    for row in prose:
        marks += [_Mark(label, offsets[row], row, False)] if (label := _label(lines[row])) else []
        found = (_Mark(m[1], offsets[row] + m.start(1), row, True) for m in _JOINED.finditer(lines[row]))
        marks += (mark for mark in found if not code[mark.offset] and not _is_bare(text, offsets[row], mark.offset))
    cuts: dict[int, list[int]] = {}
    for mark in _JoinedMarkers(text, marks, has_closing_lines, next(_short_rows(lines, prose), len(lines))).real():
        cuts.setdefault(mark.row, []).append(mark.offset - offsets[mark.row])
    return [
        Line(line[start : end and end - 1], row, row)
        for row, line in enumerate(lines)
        for start, end in zip([0, *cuts.get(row, ())], [*cuts.get(row, ()), None], strict=True)
    ]


def _with_tags_unwrapped(written: list[Line], lines: list[str]) -> Iterator[Line]:
    """`Tags:` and `Reverse:` have one line, which prose wrap may have broken."""
    current = written[0]
    for line in written[1:]:
        is_full = len(lines[current.last]) + len(line.text.strip().partition(" ")[0]) >= WRAPPED_FROM
        was_joined = not lines[current.row].startswith(current.text[:8])
        if (
            _label(current.text) in _CLOSING[1:]
            and was_joined
            and is_full
            and line.text.strip()
            and not _label(line.text)
        ):
            current = Line(f"{current.text} {line.text.strip()}", current.row, line.last)
        else:
            yield current
            current = line
    yield current


def _short_rows(lines: list[str], prose: list[int]) -> Iterator[int]:
    """The lines within a paragraph on which the next word would have had room, had it been wrapped."""
    # prettier leaves whatever stands in double braces as it is.
    open_braces = list(accumulate(line.count("{{") - line.count("}}") for line in lines))
    return (
        row
        for row, below in pairwise(prose)
        if below == row + 1
        and (word := lines[below].lstrip()[:WRAPPED_FROM].partition(" ")[0])
        and lines[row].strip("> ")
        and open_braces[row] <= 0
        and len(lines[row].encode()) + len(word) < WRAPPED_FROM
        and not (lines[row].endswith(("  ", "\\", "$$")) or _UNWRAPPED.match(lines[below]) or word == "$$")
        and not lines[row].startswith(("|", "<"))
    )


def _is_bare(text: str, start: int, offset: int) -> bool:
    """Whether only the mark of a list, quote or table stands before it on its line."""
    return offset - start < 20 and not text[start:offset].strip(" >|-*+")


class _Mark(NamedTuple):
    label: str
    offset: int
    row: int
    is_joined: bool


class _JoinedMarkers:
    def __init__(self, text: str, marks: list[_Mark], has_closing_lines: bool, first_short_row: int) -> None:
        self._first_short_row = first_short_row
        self._text, self._marks, self._has_closing_lines = text, marks, has_closing_lines
        self._last_answer = max((mark.offset for mark in marks if mark.label == "A"), default=-1)
        # What is known of the card at hand. It was wrapped for certain if its own markers were joined.
        self._start, self._kind, self._needs_answer = 0, "", False
        self._is_wrapped = False
        self._seen: set[str] = set()

    def real(self) -> Iterator[_Mark]:
        for number, mark in enumerate(self._marks):
            if mark.is_joined and not self._is_real(mark, self._marks[number + 1 : number + 12]):
                self._seen |= {mark.label} & {"B"}
                continue
            if mark.is_joined:
                yield mark
            self._seen.add(mark.label)
            if mark.label in _QUESTIONS or (mark.label == "C" and "B" not in self._seen):
                self._start, self._kind, self._needs_answer = mark.offset, mark.label, mark.label != "C"
                self._is_wrapped, self._seen = mark.is_joined, set()
            elif mark.label == "A" and self._needs_answer:
                self._needs_answer = False
                self._is_wrapped |= mark.is_joined

    def _is_real(self, mark: _Mark, later: list[_Mark]) -> bool:
        if self._needs_answer:
            return mark.label == "A" and self._is_the_answer(mark, later)
        rest = self._text[mark.offset + len(mark.label) + 1 : later[0].offset if later else None]
        if not (self._is_wrapped or mark.row < self._first_short_row) or mark.label in ("A", "B"):
            return False
        if not self._is_wrapped and not rest.strip():
            return False
        if self._kind == "C" and "Extra" not in self._seen and self._would_lose_deletions(mark, later):
            return False
        if mark.label in _QUESTIONS:
            return mark.offset < self._last_answer and (self._is_wrapped or self._kind == "C")
        if mark.label == "C":
            return "B" not in self._seen and self._follows_an_end(mark) and _DELETION.search(rest) is not None
        if mark.label == "Points":
            return self._kind in _QUESTIONS[1:]
        if not self._has_closing_lines or mark.label in self._seen:
            return False
        if mark.label == "Reverse":
            return _YES_OR_NO.match(rest.rstrip()) is not None
        if self._is_wrapped or mark.label == "Extra":
            return True
        # "HTML Tags:" is part of a sentence.
        return not _NAME.search(self._text[max(mark.offset - 30, 0) : mark.offset - 1])

    def _is_the_answer(self, mark: _Mark, later: list[_Mark]) -> bool:
        """Of several, it is the one that starts a line, follows the choices, or follows the end of a sentence."""
        if any(each.label == "A" and not each.is_joined and each.row > self._first_short_row for each in later):
            return False
        others = []
        for other in later:
            if other.label in _QUESTIONS:
                break
            others.append(other)
        labels = [other.label for other in others]
        answers = [other for other in others if other.label == "A"]
        if any(not other.is_joined for other in answers) or (labels[:2] == ["B", "C"] and answers):
            return False
        return self._follows_an_end(mark) or not any(map(self._follows_an_end, answers))

    def _follows_an_end(self, mark: _Mark) -> bool:
        is_after_tags = not self._seen.isdisjoint(_CLOSING)
        return is_after_tags or self._text[mark.offset - 2] in ".?!。？！]}" or (mark.label == "C" and self._is_wrapped)

    def _would_lose_deletions(self, mark: _Mark, later: list[_Mark]) -> bool:
        before = self._text[max(self._start, mark.offset - _LONGEST_TEXT) : mark.offset]
        if (
            not _DELETION.search(before)
            or before.count("{{") > before.count("}}")
            or before.rfind("[") > before.rfind("]")
        ):
            return True
        end = next((other.offset for other in (mark, *later) if other.label == "C"), mark.offset + _LONGEST_TEXT)
        return (_NUMBERED if _NUMBERED.search(before) else _DELETION).search(self._text, mark.offset, end) is not None


def is_wrapped(line: str, below: str) -> bool:
    """Whether the first word below is what prose wrap would have had no room for."""
    if not line.strip("> ") or _STARTS_BLOCK.match(below) or line.lstrip("> ").startswith(("#", "|", "<!--")):
        return False
    word = _UNBREAKABLE.match(below.lstrip(" >"))
    return word is not None and not _is_overlong(line) and _width(f"{line} {word[0]}") > _WRAP


def _is_overlong(line: str) -> bool:
    if _width(line) <= _WRAP or line.lstrip("> ").startswith(("#", "|", "<")):
        return False
    return not _UNBREAKABLE.fullmatch(_LEAD.sub("", line[:2000], count=1).rstrip())


def _width(text: str) -> int:
    return len(text) + len(_WIDE.findall(text))


def wrapped_lines(lines: list[str], start: int) -> Iterator[tuple[range, str]]:
    """Each run of lines that prose wrap may have made of one, and that one. A text with an overlong line has none."""
    prose = [row for row in _prose_rows(lines) if row >= start]
    if any(_is_overlong(lines[row]) for row in prose):
        return
    first = None
    for row, below in pairwise([*prose, -1]):
        if below == row + 1 and is_wrapped(lines[row], lines[below]):
            first = row if first is None else first
        elif first is not None:
            yield range(first, row + 1), " ".join([lines[first], *(x.lstrip("> ") for x in lines[first + 1 : row + 1])])
            first = None


def is_mdformatted(text: str) -> bool:
    """Whether it has mdformat's rule, its doubled backslashes, or its escapes around emphasis and no others."""
    if "_" in text and _MDFORMAT_RULE in text:
        return True
    if "\\" not in text:
        return False
    return bool(_DOUBLED_COMMAND.search(text)) or (
        len(_ESCAPED_EMPHASIS.findall(text)) > 1 and not _NEEDLESS_ESCAPE.search(text)
    )


def with_escapes_undone(text: str) -> str:
    """mdformat escapes a fence that opens after a marker, and its MyST plugin the braces around one word."""
    if "\\" not in text:
        return text
    text = _ESCAPED_FENCE.sub(r"\1```", text) if "\\`\\`\\`" in text else text
    return _ESCAPED_BRACES.sub("{{", text)


def with_brackets_restored(text: str, is_mdformatted: bool) -> str:
    """mdformat escapes a pair of brackets that holds markup or stands before a colon or parenthesis.

    They hide their text again if the file shows that it passed through mdformat, or if nothing else is hidden.
    """
    if "\\[" not in text or _NUMBERED.search(text):
        return text
    if not is_mdformatted and "[" in _ESCAPED_PAIR.sub("", text):
        return text
    return _ESCAPED_PAIR.sub(lambda m: f"[{m[1]}]{m[2]}" if m[2] or re.search(r"[*_`<\[\n]", m[1]) else m[0], text)


def flattened_front_matter(file: str, text: str) -> list[Problem]:
    if not _FLATTENED.match(text):
        return []
    if text.lstrip()[0] == "+":
        message = _(
            "a formatter joined the lines of this front matter, so it is ignored; "
            "give each setting its own line, between two --- lines"
        )
    else:
        message = _(
            "mdformat turned this front matter into text, so it is ignored; "
            "restore it between two --- lines, and install mdformat-frontmatter"
        )
    return [Problem(file, 1, "error", message)]
