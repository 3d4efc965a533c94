"""Which key points an answer mentions. It looks for their words, so it cannot tell a point made from one denied."""

import re
import unicodedata

from rapidfuzz.distance import OSA

from plainlearn.vocab.sentences import sentences_in

_MOST_POINTS = 8
_SHARE = 0.6
_SMALL_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a an the and or but so of to in on at by for from with as into is are was were be been it its this that these"
        " those they them their there which who than then can will would do does has have had"
        " de het een en van te op met voor dat die zijn er",
    )
)
_ENDINGS = re.compile(r"(?<=\w{3})(?:ations?|ings?|ions?|ers?|ed|es|ly|e|s|y|ies|ied)$")


def points_of(reference: str) -> list[str]:
    """For a card that lists no points: its answer's list items or sentences."""
    blocks = re.split(r"\n\s*(?:[-*+]|\d+[.)]) |\n\s*\n", "\n" + reference)
    return [sentence for block in blocks for sentence in sentences_in(block) if terms_of(sentence)][:_MOST_POINTS]


def is_mentioned(point: str, answer: str, question: str = "") -> bool:
    """Most of its words are there. `a | b` gives two ways to say it, and repeating the question earns nothing."""
    said, asked = terms_of(answer), terms_of(question)
    for wording in point.split(" | "):
        wanted = terms_of(wording) - asked or terms_of(wording)
        found = sum(term in said or any(_is_slip(term, other) for other in said) for term in wanted)
        if wanted and found >= _SHARE * len(wanted):
            return True
    return False


def _is_slip(term: str, other: str) -> bool:
    return len(term) > 5 and term.isalpha() and OSA.distance(term, other, score_cutoff=1) <= 1


def terms_of(text: str) -> set[str]:
    """Words without their endings. Chinese has no spaces, so there every pair of characters is a term."""
    text = unicodedata.normalize("NFKC", text).casefold()
    words = re.findall(r"[^\W_\u2e80-\u9fff]+", text)
    runs = re.findall(r"[\u2e80-\u2fff\u3040-\u9fff]+", re.sub("[的了是和在]", " ", text))
    pairs = {run[start : start + 2] for run in runs for start in range(max(len(run) - 1, 1))}
    return {_ENDINGS.sub("", word) for word in words if word not in _SMALL_WORDS} | pairs
