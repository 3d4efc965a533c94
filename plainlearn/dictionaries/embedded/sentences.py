"""Telling WordNet's whole sentences from its fragments. It writes both in lower case, without a full stop."""

import re
from collections.abc import Callable

from plainlearn.dictionaries.spelling import set_of

_SUBJECTS = set_of("i you he she it we they there nobody everyone everybody someone nothing everything")
_OPENERS = set_of("""the a an this that these those his her my your our their its some all most many no such""")
_AUXILIARIES = set_of(
    """is are was were am has have had will would can cannot could must should may might does do did"""
)
_QUESTIONS = set_of("what who why how where when which")
_SUBORDINATORS = set_of("who whom whose which that where when to as if because than while until")
_OBJECTS = _OPENERS | set_of("me him us them it you up down out off away back")
_CONTRACTED = re.compile(r"(?:n't|'re|'ve|'ll|'m|^(?:it|he|she|that|there|let|what)'s|'d)$")
_PLAIN = re.compile(r"""[A-Za-z][A-Za-z0-9 ,'$%-]+[a-z0-9%][.?!]?""")
_COLLOCATION = re.compile(r"[a-z'-]+(?: [A-Za-z'-]+){1,6}")
_FEWEST_WORDS, _MOST_WORDS = 3, 20


def as_sentence(example: str, pos: str, verb_form: Callable[[str], str]) -> str:
    """With its capital and full stop, or nothing if it is a fragment or in doubt.

    `pos` is the part of speech that it illustrates. `verb_form` gives "past" or "present" for a word that is mostly
    that form of a verb, and "maybe" for one that can be.
    """
    words = example.lower().replace(",", "").rstrip(".?!").split()
    if not (_FEWEST_WORDS <= len(words) <= _MOST_WORDS and _PLAIN.fullmatch(example)) or "--" in example:
        return ""
    if not _is_whole(example, words, pos, verb_form):
        return ""
    return example[0].upper() + example[1:] + ("" if example[-1] in ".?!" else ".")


def is_collocation(example: str) -> bool:
    """A few words that go together, such as "an abrupt departure", rather than a sentence that lacks its start."""
    return _COLLOCATION.fullmatch(example) is not None and example.partition(" ")[0] not in _AUXILIARIES | _SUBJECTS


def _is_whole(example: str, words: list[str], pos: str, verb_form: Callable[[str], str]) -> bool:
    first = words[0]
    if example[-1] in "?!" or first in _SUBJECTS or _CONTRACTED.search(first):
        return True
    if first in _AUXILIARIES or first in _QUESTIONS or first == "to" or verb_form(first) == "past":
        return False
    if pos == "v." and first in _OPENERS and any(map(verb_form, words[2:])):
        return True
    if pos == "v." and example[0].isupper() and len(words) > 3:
        return True
    for place, word in enumerate(words[1:], 1):
        before, after = words[place - 1], words[place + 1] if place + 1 < len(words) else ""
        if word in _SUBORDINATORS or (word in _SUBJECTS and "," not in example and first in _OPENERS):
            return False
        if before in _OPENERS:
            continue
        if word in _AUXILIARIES or _CONTRACTED.search(word):
            return True
        # "a face flushed with anger" is a fragment, but "the news shocked the town" is not.
        form = verb_form(word)
        is_definite = first != "a" and first != "an" and first in _OPENERS and after not in ("by", "with", "in", "of")
        if (form in ("past", "present") and after in _OBJECTS) or (form == "past" and is_definite and place < 4):
            return True
    return False
