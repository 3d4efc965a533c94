"""The real sentences that exercises are made from, and which of them suit a learner."""

import random
import re
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice
from typing import TypeVar

from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.records import Example
from plainlearn.dictionaries.spelling import tidy
from plainlearn.documents.tokens import word_count
from plainlearn.lookup.knowledge import Knowledge
from plainlearn.lookup.units import Analyser, TextUnit
from plainlearn.practice.pack import Difficulty
from plainlearn.workspace.settings import LEVELS

Made = TypeVar("Made")
_SHORTEST, _LONGEST = 4, 22
# One sentence, with nothing in it that could be taken for a gap, a cue or a choice.
_WHOLE = re.compile(r"""[^\W\d_a-z][^.!?。！？_()\[\]{}<>«»/|*=:;"“”「」（）…]+[.!?。！？]""")
# The words that a sentence should have at A1. Each level adds one.
_LENGTHS: dict[Difficulty, int] = {"easy": 5, "medium": 7, "hard": 10}
_COMPARED = 4
# The learner's own sentences take this share of the first places.
_OWN_ONE_IN = 4
# At the end of an exercise's id, before its sentence's key.
SIGN = "~"


def key_of_sentence(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def is_usable(text: str) -> bool:
    return len(text) < 200 and _WHOLE.fullmatch(text) is not None and _SHORTEST <= word_count(text) <= _LONGEST


class Sentences:
    """They are in an order of chance. `seen` holds the keys of those already used."""

    def __init__(
        self,
        library: Library,
        knowledge: Knowledge,
        own: Callable[[], Iterable[Example]],
        seen: set[str],
        level: str,
        chance: random.Random,
    ) -> None:
        self.library, self.knowledge, self.seen, self.level, self.chance = library, knowledge, seen, level, chance
        self._read_own, self._analyser = own, Analyser(library, level)
        self._units: dict[str, list[TextUnit]] = {}

    @cached_property
    def own(self) -> list[Example]:
        tidied = (example._replace(text=tidy(example.text)) for example in self._read_own())
        usable = [example for example in tidied if is_usable(example.text)]
        return self.chance.sample(usable, len(usable))

    @cached_property
    def every(self) -> list[Example]:
        """A translation settles what a gap leaves open, so those that have one come before the others."""
        others = self.library.all_sentences()
        self.chance.shuffle(others)
        others.sort(key=lambda example: not example.translation)
        for number, example in enumerate(self.own):
            others.insert(number * _OWN_ONE_IN, example)
        return others

    @cached_property
    def has_translations(self) -> bool:
        return any(example.translation and example not in self.own for example in self.every[:_OWN_ONE_IN])

    def is_fresh(self, example: Example) -> bool:
        return is_usable(example.text) and key_of_sentence(example.text) not in self.seen

    def fresh(self) -> Iterator[Example]:
        return filter(self.is_fresh, self.every)

    def holding(self, spellings: Sequence[str]) -> Iterator[Example]:
        """Those that have one of these runs of lower-case letters."""
        text, ends = self._joined
        places = (found.start() for found in re.finditer("|".join(map(re.escape, spellings)), text))
        return (self.every[bisect_right(ends, place)] for place in places)

    def with_key(self, key: str) -> Example | None:
        return next((example for example in self.every if key_of_sentence(example.text) == key), None)

    def units(self, example: Example) -> list[TextUnit]:
        if example.text not in self._units:
            self._units[example.text] = self._analyser.units(example.text)
        return self._units[example.text]

    def unknown(self, example: Example) -> list[TextUnit]:
        return [unit for unit in self.units(example) if not (unit.minor or self._is_familiar(unit))]

    def is_plain(self, example: Example) -> bool:
        return not self.unknown(example)

    def best(self, made: Iterable[tuple[Example, Made]], difficulty: Difficulty) -> Made | None:
        """Of the first few, the one whose sentence is nearest to the length that suits the learner."""
        wanted = _LENGTHS[difficulty] + LEVELS.index(self.level)
        found = min(islice(made, _COMPARED), key=lambda pair: abs(word_count(pair[0].text) - wanted), default=None)
        return found and found[1]

    def _is_familiar(self, unit: TextUnit) -> bool:
        """A beginner knows nothing yet, so the first level's words have to do."""
        if not (headword := unit.headword):
            return False
        if self.knowledge.knows(headword):
            return True
        if " " in headword:
            return all(map(self.knowledge.is_assumed, headword.replace("one's", "").split()))
        return self.library.level(headword) == LEVELS[0]

    @cached_property
    def _joined(self) -> tuple[str, list[int]]:
        lines = [f"{example.text.lower()}\n" for example in self.every]
        return "".join(lines), list(accumulate(map(len, lines)))
