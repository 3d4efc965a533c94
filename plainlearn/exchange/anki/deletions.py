"""Deletions as Anki reads them: it ends one at the first `}}`, whereas a deck's reader counts braces."""

import re
from dataclasses import dataclass, field

from plainlearn.workspace import limits

OPENING = re.compile(r"\{\{c(\d{1,4}(?:,\d{1,4})*)::")
_TOKEN = re.compile(OPENING.pattern + r"|\\[{}](?!\}|\{c\d)|\{|\}+")


@dataclass(slots=True)
class _Open:
    numbers: list[int]
    # Indexes of pieces: its opening, and its braces that nothing has closed.
    start: int
    braces: list[int] = field(default_factory=list)


def numbers_in(text: str) -> list[int]:
    return sorted({int(number) for numbers in OPENING.findall(text) for number in numbers.split(",")})


def is_self_contained(text: str) -> bool:
    """Whether markup can go round this text without cutting a deletion or its hint in two."""
    if "::" not in text and "}}" not in text:
        return True
    depth = 0
    for token in re.findall(r"\{\{c[\d,]+::|\}\}|::", text):
        if not depth and token[0] != "{":
            return False
        depth += (token[0] == "{") - (token == "}}")
    return not depth


def for_a_deck(text: str) -> str:
    """Anki's cloze text, written so that a deck hides the same parts."""
    text = re.sub(r"\{(?=\{C\d+::)", r"{\\", text)
    pieces: list[str] = []
    stack: list[_Open] = []
    position = 0
    for token in _TOKEN.finditer(text):
        pieces.append(text[position : token.start()])
        position = token.end()
        if token[1]:
            if len(stack) < limits.NESTING:
                stack.append(_Open([int(number) for number in token[1].split(",") if int(number)], len(pieces)))
            # It stays mere text unless something closes it.
            pieces.append("{\\" + token[0][1:])
        elif token[0][0] == "}":
            _close(len(token[0]), stack, pieces)
        else:
            if stack and token[0] == "{":
                stack[-1].braces.append(len(pieces))
            pieces.append(token[0])
    return "".join(pieces) + text[position:]


def _close(run: int, stack: list[_Open], pieces: list[str]) -> None:
    while stack and run >= 2:
        deletion = stack.pop()
        if run - len(deletion.braces) >= 2:
            run -= len(deletion.braces)
            pieces.append("}" * len(deletion.braces))
        else:
            for index in deletion.braces:
                pieces[index] = r"\{"
        run -= 2
        inside = "".join(pieces[deletion.start + 1 :])
        del pieces[deletion.start :]
        # A backslash would escape the opening, so an invisible joiner parts them.
        pieces.append("\u2060" * pieces[-1].endswith("\\") + _written(deletion.numbers, inside))
    if stack and run and stack[-1].braces:
        stack[-1].braces.pop()
    pieces.append("}" * run)


def _written(numbers: list[int], inside: str) -> str:
    core = inside.strip()
    if not core.partition("::")[0].strip():
        return ""
    start = len(inside) - len(inside.lstrip())
    written = core + " " * core.endswith("\\")
    for number in reversed(numbers):
        written = f"{{{{c{number}::{written}}}}}"
    # A space that only kept a brace from the end of the deletion has done its work.
    after = inside[start + len(core) :]
    return inside[:start] + written + ("" if after == " " and core.endswith("}") else after)
