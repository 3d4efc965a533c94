"""Which of its senses a word has in a sentence, going by its part of speech and its neighbours."""

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from plainlearn.dictionaries.records import Sense
from plainlearn.dictionaries.spelling import set_of

_STEM = 6
_EMPTY = set_of(
    """a an the of to or and in on for with by as at from into that which who whom whose is are was were be been
    being am it its this these those he she they we you i him her them us me his their our your my one one's not
    no something someone somebody sb sth oneself etc usually especially often used having has have had make made
    cause do does did other such some any very more most than so if when what how will would can could may must
    should there but about tom mary don't can't i'm it's didn't e g"""
)
_DETERMINERS = set_of("a an the my your his its our their every no another any some each")
_PREPOSITIONS = set_of("of in on for with by at from into about without under")
_BEFORE_VERBS = set_of(
    """i you he she we they who will would can could may might must should shall don't doesn't didn't won't can't
    cannot couldn't shouldn't wouldn't please let's i'll we'll you'll he'll she'll they'll i'd never"""
)
_LINKS = set_of("""is are was were am be been seem seems seemed look looks looked feel felt i'm you're we're""")
_DEGREES = set_of("very so too quite really rather extremely pretty how")
_OBJECTS = _DETERMINERS | set_of("me him us them it up")
# A neighbour that a sense's own words or examples hold makes it this much likelier, in natural logarithms.
_NEXT_TO, _NEAR, _AKIN, _WRONG_POS = 2.2, 1.5, 0.5, 6.0
_CUE_NEXT_TO, _CUE_NEAR, _CUE_GRAMMAR = 4.5, 3.2, 2.0
_WINDOW = 12
# The commonest sense of a part of speech is the right one six times in seven, so it takes some evidence to pass it.
_USUAL = 1.3


@lru_cache(maxsize=50_000)
def stems_of(text: str) -> frozenset[str]:
    """The telling words of an English text, cut so that a word's forms mostly fall together."""
    words = (word for word in re.findall(r"[^\W\d]+(?:'[a-z]+)?", text.lower()) if word not in _EMPTY)
    return frozenset(re.sub(r"(?<=...)(?:'s|ing|ie[sd]|e[sd]|ly|(?<!s)s|[ey])$", "", word)[:_STEM] for word in words)


def likely_pos(words: Sequence[str], place: int, headword: str) -> tuple[str, ...]:
    """What an English word may be, by its ending and the words beside it, or nothing if they do not tell.

    A tagger does better, but this is run on hundreds of sentences for one entry.
    """
    word, before = words[place], words[place - 1] if place else ""
    after = words[place + 1] if place + 1 < len(words) else ""
    if word != headword.lower() and " " not in headword:
        if word.endswith(("er", "est")):
            return ("adj.", "adv.")
        if not word.endswith("s"):
            return ("v.",) if word.endswith(("ed", "ing")) else ("v.", "n.")
    if before in _BEFORE_VERBS or (before == "to" and after in _OBJECTS) or (not place and after in _OBJECTS):
        return ("v.", "adv.")
    if before in _DETERMINERS or before in _PREPOSITIONS:
        ends = not after or after in _PREPOSITIONS or after in _LINKS or after in ("to", "that") or word != headword
        return ("n.",) if ends else ("n.", "adj.")
    if before in _DEGREES or before in _LINKS:
        return ("adj.", "adv.") if before in _DEGREES else ("adj.", "adv.", "n.")
    if after in _DETERMINERS:
        return ("v.", "prep.")
    return () if word == headword.lower() else ("n.", "v.")


def _cued(cues: Sequence[str], words: Sequence[str], place: int, near: list[tuple[str, frozenset[str], int]]) -> float:
    """A grammar word is a cue only right beside the word."""
    stems, beside = stems_of(" ".join(cues)), words[max(place - 1, 0) : place + 2]
    found = [_CUE_NEXT_TO if distance <= 3 else _CUE_NEAR for _word, own, distance in near if own & stems]
    found += [_CUE_GRAMMAR for word in beside if word in cues and word in _EMPTY]
    return sum(weight / (rank + 1) for rank, weight in enumerate(sorted(found, reverse=True)))


def fits(
    senses: Sequence[Sense],
    words: Sequence[str],
    place: int,
    parts: Sequence[str],
    akin: Callable[[str], frozenset[str]],
) -> list[float]:
    """How likely each sense is at that place, as a logarithm. `akin` gives the stems that go with another word."""
    own = stems_of(words[place])
    near = [
        (word, stems, abs(other - place))
        for other, word in enumerate(words)
        if abs(other - place) <= _WINDOW and (stems := stems_of(word) - own)
    ]
    scores = [_USUAL * math.log(sense.share + 0.01) - 1.5 * sense.rare for sense in senses]
    for index, sense in enumerate(senses):
        scores[index] += _cued(sense.usage.cues, words, place, near) if sense.usage.cues else 0
    allowed = [sense.pos in parts or not sense.pos or not parts for sense in senses]
    rivals = [sense for sense, is_allowed in zip(senses, allowed, strict=True) if is_allowed]
    # A definition's words are a poor guide beside the cues, where there are any.
    trust = 0.65 if any(sense.usage.cues for sense in rivals) else 1
    for word, stems, distance in near if len(rivals) > 1 else ():
        related = akin(word) - own
        holders = sum(not stems.isdisjoint(sense.neighbours) for sense in rivals)
        for index, sense in enumerate(senses):
            if not stems.isdisjoint(sense.neighbours):
                scores[index] += trust * (_NEXT_TO if distance <= 3 else _NEAR) / max(holders, 1) ** 0.5
            elif shared := len(related & sense.neighbours):
                likeness = shared / math.sqrt((len(sense.neighbours) + 10) * (len(related) + 10))
                scores[index] += trust * _AKIN * min(1.0, 12 * likeness)
    return [score - _WRONG_POS * (not is_allowed) for score, is_allowed in zip(scores, allowed, strict=True)]
