"""Cutting a long push into numbered parts, each of which a service takes whole."""

import bisect
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from plainlearn.workspace.messages import _

# Each part rings a telephone, and some services charge for it.
MOST_PARTS = 40
_LONGEST_PART = 50_000
# The best place to cut comes first: a paragraph's end, a line's, a sentence's, a clause's, a word's.
_CUTS = [
    re.compile(pattern)
    for pattern in (r"\n\s*\n", r"\n", r"[。！？…]+[”’」』）]*|(?<!\d)[.!?]+[\"'”’)]*\s", r"[，；：、]|[,;:]\s", r"\s")
]
_JOINER = "\u200d"


class Part(NamedTuple):
    title: str
    body: str


Fits = Callable[[Part], bool]


def parts_of(title: str, text: str, fits: Fits) -> list[Part]:
    """A title that would take most of the room is shortened, and the text never is, short of `MOST_PARTS`."""
    if fits(whole := Part(title, text)):
        return [whole]
    widest = f" ({MOST_PARTS}/{MOST_PARTS})"
    while len(title) > 1 and not fits(Part(title + widest, title * 2)):
        title = title[: len(title) // 2 - 1] + "…"
    bodies: list[str] = []
    while text.strip() and len(bodies) < MOST_PARTS:
        is_last = len(bodies) == MOST_PARTS - 1 and not fits(Part(title + widest, text))
        ending = "\n" + _("… The rest is in: learn inbox") if is_last else ""
        end = _end(text, Part(title + widest, ending), fits)
        bodies.append(text[:end].rstrip() + ending)
        # A line keeps its indentation, which may be that of code.
        text = re.sub(r"\A\s*\n", "", text[end:]) if text[end - 1] == "\n" else text[end:].lstrip()
    if len(bodies) == 1:
        return [Part(title, bodies[0])]
    return [Part(f"{title} ({number}/{len(bodies)})".lstrip(), body) for number, body in enumerate(bodies, 1)]


def _end(text: str, frame: Part, fits: Fits) -> int:
    """Where to cut, for a part with the title and the ending that `frame` has."""

    def is_too_long(length: int) -> bool:
        return not fits(Part(frame.title, text[:length] + frame.body))

    lengths = range(1, min(len(text), _LONGEST_PART) + 1)
    most = max(bisect.bisect_left(lengths, True, key=is_too_long), 1)
    if most == len(text):
        return most
    for cut in _CUTS:
        ends = [match.end() for match in cut.finditer(text, most // 3, most)]
        # Escaping depends on what follows, so a shorter text can be the larger one.
        if end := next((end for end in reversed(ends) if text[:end].strip() and not is_too_long(end)), None):
            return end
    return next((end for end in range(most, most // 2, -1) if not _is_inside_a_sign(text, end)), most)


def _is_inside_a_sign(text: str, place: int) -> bool:
    """An accent, a skin tone or a joined emoji stays with what it belongs to."""
    return _JOINER in text[place - 1 : place + 1] or unicodedata.category(text[place]) in ("Mn", "Mc", "Me", "Sk")
