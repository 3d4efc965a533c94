"""Holding a typed guess against the answer. It compares letters, and knows nothing of meaning."""

import re
import unicodedata
from typing import Literal, NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

Mark = Literal["same", "extra", "missing"]
_LONGEST_COMPARED = 200


class Comparison(NamedTuple):
    guess: str
    # The same, but for case, spacing, emphasis and closing punctuation.
    same: bool
    # The two woven together, or nothing where they differ too much for that to help.
    difference: list[tuple[Mark, str]]


def _plain(text: str) -> str:
    text = re.sub(r"`|\*\*", "", unicodedata.normalize("NFKC", text).replace("’", "'"))
    text = " ".join(text.split())
    return text.rstrip(".!?。") or text


def is_same(guess: str, answer: str) -> bool:
    return _plain(guess).casefold() == _plain(answer).casefold()


def compare(guess: str, answer: str) -> Comparison:
    typed, right = _plain(guess), _plain(answer)
    if (same := is_same(guess, answer)) or max(len(typed), len(right)) > _LONGEST_COMPARED:
        return Comparison(guess, same, [])
    folded = [[letter.casefold() for letter in text] for text in (typed, right)]
    difference: list[tuple[Mark, str]] = []
    for step in Indel.opcodes(*folded) if fuzz.ratio(*folded) >= 60 else ():
        if step.tag == "delete":
            difference.append(("extra", typed[step.src_start : step.src_end]))
        else:
            difference.append(("same" if step.tag == "equal" else "missing", right[step.dest_start : step.dest_end]))
    return Comparison(guess, False, difference)
