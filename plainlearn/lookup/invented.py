"""Words that sound like a language's own and are in no dictionary. Whoever claims to know one is guessing."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from plainlearn.dictionaries import frequency
from plainlearn.dictionaries.library import Library

_START, _END = "^", "$"
_TRIES = 20_000
# Of a real word inside an invented one.
_TELLING_LENGTH = 4


def invented_words(library: Library, real: Sequence[str], chance: random.Random) -> Iterator[str]:
    """Each run of letters in one also stands in one of the `real` words, which keeps it pronounceable."""
    lengths = sorted(map(len, real))
    # Where a character is a syllable, words are too short for more than one to lead to the next.
    is_spelt = lengths[len(lengths) // 2] > 4
    memory, shortest, longest = (3, 6, 9) if is_spelt else (1, 2, 4)
    follows: dict[str, list[str]] = defaultdict(list)
    for word in real:
        padded = _START * memory + word + _END
        for place in range(memory, len(padded)):
            follows[padded[place - memory : place]].append(padded[place])
    # What only one word has, as "pneumonia" has its start, is no habit of the language.
    for before, letters in follows.items():
        follows[before] = [letter for letter, n in Counter(letters).items() if n > is_spelt for _n in range(n)]
    known, given = {*map(str.lower, real), *frequency.ranks(library.target)}, set()
    for _try in range(_TRIES):
        text = _START * memory
        while not text.endswith(_END) and len(text) <= memory + longest:
            text += chance.choice(follows[text[-memory:]] or [_START])
        word = text[memory:-1]
        if not text.endswith(_END) or _START in word or len(word) < shortest or word in given:
            continue
        if not (_exists(library, word.lower()) or (is_spelt and _recalls_a_word(word.lower(), known))):
            given.add(word)
            yield word


def _exists(library: Library, word: str) -> bool:
    """The frequency list has names, slang and common misspellings too."""
    return word in frequency.shares(library.target) or bool(library.lemmas(word))


def _recalls_a_word(word: str, known: set[str]) -> bool:
    """A derivative, a compound or a slip of a real word could be claimed in good faith."""
    cuts = range(_TELLING_LENGTH, len(word))
    if any(word[:cut] in known or word[-cut:] in known for cut in cuts):
        return True
    return process.extractOne(word, known, scorer=OSA.distance, score_cutoff=1) is not None
