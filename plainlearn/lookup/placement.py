"""The yes/no test that estimates the size of a learner's vocabulary, and so their level."""

import math
import random
from collections.abc import Sequence
from itertools import accumulate, islice, pairwise
from typing import Any, NamedTuple

from plainlearn.activity.base import Activity, Context, Step
from plainlearn.activity.blocks import Block, Text, Title
from plainlearn.activity.prompts import Answer, Choose, End, Heading, Option
from plainlearn.dictionaries.library import Library
from plainlearn.history.events import VocabularyTested
from plainlearn.lookup.invented import invented_words
from plainlearn.lookup.knowledge import ease
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import LEVELS
from plainlearn.workspace.settings_file import change_settings

_ROUNDS, _REAL, _INVENTED = 3, 22, 8
# Each later round draws from this many times below the estimate to as many times above.
_REACH = 2.5
_FIRST_RANK = 50
# The odds of knowing a word fall with this power of its rank.
_STEEPNESS = 3.5
_OVERLOOKED = 0.02
_GUESSING = (0.01, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8)
_GRID = 80


class Estimate(NamedTuple):
    size: int
    # The size lies between these, nine times in ten.
    least: int
    most: int
    # The rank at which half of the words are known.
    edge: int


def estimate(answers: Sequence[tuple[int | None, bool]], words: int) -> Estimate:
    """From each word's rank, which an invented one lacks, and whether it was claimed.

    A learner claims the words that they know, and a share of all others. Both unknowns are weighed together.
    """
    edges = _spread(_FIRST_RANK / 2, 2 * words, _GRID)
    weights = [sum(_likelihood(answers, edge, guessing) for guessing in _GUESSING) for edge in edges]
    below = list(accumulate(weights))
    least, edge, most = (
        next(edge for edge, weight in zip(edges, below, strict=True) if weight >= share * below[-1])
        for share in (0.05, 0.5, 0.95)
    )
    return Estimate(_size(edge, words), _size(least, words), _size(most, words), min(round(edge), words - 1))


def _spread(low: float, high: float, count: int) -> list[float]:
    return [low * (high / low) ** (step / (count - 1)) for step in range(count)]


def _chance_known(rank: float, edge: float) -> float:
    return 1 / (1 + math.pow(rank / edge, _STEEPNESS))


def _likelihood(answers: Sequence[tuple[int | None, bool]], edge: float, guessing: float) -> float:
    likelihood = 1.0
    for rank, is_claimed in answers:
        known = 0 if rank is None else _chance_known(rank, edge) * (1 - _OVERLOOKED)
        claims = known + (1 - known) * guessing
        likelihood *= claims if is_claimed else 1 - claims
    return likelihood


def _size(edge: float, words: int) -> int:
    size = sum(_chance_known(words * (step + 0.5) / 1000, edge) for step in range(1000)) * words / 1000
    return int(float(f"{size:.2g}"))


class PlacementTest(Activity):
    """Rounds of "which of these words do you know?", each nearer to the learner's limit. It saves the level."""

    kept = ("_invented", "_answers", "_round", "_shown", "_estimate")

    def __init__(self, context: Context, library: Library, chance: random.Random | None = None) -> None:
        """It is done with the library when this returns."""
        super().__init__(context)
        self._chance = chance or random.Random()
        levels = {level: library.words_at(level) for level in LEVELS}
        self._ease = {word: ease(library, word, level) for level, words in levels.items() for word in words}
        if len(self._ease) < 4 * _FIRST_RANK:
            raise LearnError(_("your level is not known; give the setting level a value, such as B1"))
        self._ranked = sorted(self._ease, key=lambda word: -self._ease[word])
        self._up_to_level = list(accumulate(map(len, levels.values())))
        self._invented = list(islice(invented_words(library, self._ranked, self._chance), _ROUNDS * _INVENTED))
        self._answers: list[tuple[int | None, bool]] = []
        self._round = 1
        self._shown = self._draw(_FIRST_RANK, len(self._ranked))
        self._estimate: Estimate | None = None

    @property
    def level(self) -> str | None:
        """The level whose words the learner should learn next, once the test is over and can be trusted."""
        if not self._estimate or 2 * self._guessed > len(self._invented):
            return None
        # A learner is at a level from halfway through the words of the one before.
        starts = [self._up_to_level[0] / 2, *(math.sqrt(low * high) for low, high in pairwise(self._up_to_level[:-1]))]
        return LEVELS[sum(self._estimate.size >= start for start in starts)]

    @property
    def _guessed(self) -> int:
        return sum(is_claimed for rank, is_claimed in self._answers if rank is None)

    def result(self) -> dict[str, Any]:
        found = self._estimate if self.level else None
        return {"level": self.level, "words": found and found.size, "guessed": self._guessed}

    def _draw(self, low: float, high: float) -> dict[str, int | None]:
        """One word from each of equal steps on a scale of ratios, and the invented ones among them."""
        shown: dict[str, int | None] = dict.fromkeys(self._invented[self._round - 1 :: _ROUNDS])
        asked = {rank for rank, _is_claimed in self._answers}
        for start, end in pairwise(_spread(low, min(high, len(self._ranked)), _REAL + 1)):
            if ranks := [rank for rank in range(int(start), int(end)) if rank not in asked]:
                rank = self._chance.choice(ranks)
                shown[self._ranked[rank]] = rank
        return dict(self._chance.sample(list(shown.items()), len(shown)))

    def _next(self) -> Step | None:
        if self._estimate:
            return None
        about = _("Pick each word whose meaning you could give. Some of them are invented, so do not guess.")
        prompt = Choose(
            passage=[Text(_("Three short rounds will find your level.")), Text(about)],
            heading=Heading(_("Round {n}", n=self._round)),
            question=_("Which of these do you know?"),
            options=[Option(word, word) for word in self._shown],
            several=True,
        )
        return Step(prompt, self._take)

    def _take(self, answer: Answer) -> None:
        self._answers += [(rank, word in answer.picked) for word, rank in self._shown.items()]
        found = estimate(self._answers, len(self._ranked))
        if self._round == _ROUNDS:
            self._estimate = found
            return
        self._round, middle = self._round + 1, max(found.edge, 2 * _FIRST_RANK)
        self._shown = self._draw(middle / _REACH, middle * _REACH)
        self._turn_page()

    def _finish(self) -> None:
        if not (self._estimate and self.level):
            return
        tested = VocabularyTested(
            language=self.collection.settings.target_language,
            level=self.level,
            words=self._estimate.size,
            ease=round(self._ease[self._ranked[self._estimate.edge]], 2),
        )
        with self.collection.lock:
            change_settings(self.collection.workspace, {"level": self.level})
            self.collection.refresh()
            self.collection.record(tested)

    def _ending(self) -> Step:
        if not (found := self._estimate):
            return Step(End())
        guessed = _("You picked {n} of the {all} invented words.", n=self._guessed, all=len(self._invented))
        body: list[Block]
        if self.level:
            size = _(
                "You know about {size:,} words, and probably between {least:,} and {most:,}.",
                size=found.size,
                least=found.least,
                most=found.most,
            )
            body = [Title(_("Your level is {level}.", level=self.level)), Text(size)]
            body += [Text(f"{guessed} {_('The estimate allows for that.')}")] if self._guessed else []
            body.append(Text(_("This goes by vocabulary alone. You can change the level in your settings."), "muted"))
        else:
            body = [Text(f"{guessed} {_('That is too many for an estimate, so nothing was saved.')}", "warning")]
        return Step(End(heading=Heading(), body=body))
