"""The Tutor. By itself it compares words and claims no understanding; `ModelTutor` improves on it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.decks.writer import NewCard
from plainlearn.scheduling.memory import Rating
from plainlearn.tutor.comparing import GuessComparison, compare, is_mentioned, points_of
from plainlearn.tutor.drafting import Drafted, Passage, draft_from


class OpenQuestion(NamedTuple):
    # "explain", "argue", or "write" for a task in the language being learnt.
    kind: str
    question: str
    reference: str
    points: Sequence[str] = ()


class Assessment(NamedTuple):
    mentioned: list[str]
    missed: list[str]
    # The rest comes only from a model, which is named.
    model: str | None = None
    comment: str = ""
    suggested: Rating | None = None
    correction: NewCard | None = None


class Enrichment(NamedTuple):
    literal: str
    # By example.
    translations: dict[str, str]


class Explained(NamedTuple):
    """A word that no dictionary has."""

    pos: str
    phonetic: str
    gloss: str
    meaning: str
    example: str


class ModelExercise(NamedTuple):
    """A fresh exercise."""

    type: str
    prompt: str
    answers: list[str]
    mistake: str
    why: str


class Supported(NamedTuple):
    """A statement, and the words of the source that are said to support it."""

    text: str
    quote: str


class LessonText(NamedTuple):
    # To read it for.
    questions: list[str]
    paragraphs: list[str]
    points: list[Supported]
    relationships: str
    analogies: list[str]
    # How much of each passage fitted the model's context.
    share_seen: float = 1


class BreakdownText(NamedTuple):
    summary: str
    arguments: list[Supported]
    evidence: list[Supported]
    takeaways: list[str]
    # The arrows of a diagram: from, label, to.
    links: list[tuple[str, str, str]]
    critique: str
    question: str
    share_seen: float = 1


class Corrected(NamedTuple):
    """Words of a sentence, and what is to stand in their place."""

    sentence: int
    wrong: str
    right: str
    pattern: str
    why: str


class Stars(NamedTuple):
    stars: int
    comment: str


class Tutor:
    """Where only a model can help, the answer is None."""

    # The name of the model, if there is one.
    model: str | None = None

    def warn(self, message: str) -> None:
        """Tell the learner that what a model wrote could not be used."""

    def check_guess(self, card: Card, guess: str) -> GuessComparison:
        """A short answer. On an `exact` card, as in spelling, a typo is not forgiven."""
        return compare(guess, card.answers, bool(card.details.get("exact")))

    def assess(self, question: OpenQuestion, answer: str) -> Assessment:
        points = list(question.points) or points_of(question.reference)
        made = [point for point in points if is_mentioned(point, answer, question.question)]
        return Assessment(made, [point for point in points if point not in made])

    def proofread(self, sentences: Sequence[str], patterns: Sequence[str]) -> list[Corrected]:
        return []

    def draft_cards(self, passage: Passage) -> list[Drafted]:
        return draft_from(passage)

    def write_exercises(
        self, pattern: str, mistakes: Sequence[Mapping[str, str]], difficulty: str
    ) -> list[ModelExercise]:
        return []

    def write_lesson(self, task: Mapping[str, object], passages: Sequence[str], language: str) -> LessonText | None:
        return None

    def break_down(self, title: str, passages: Sequence[str], language: str) -> BreakdownText | None:
        return None

    def rate_simplification(self, question: OpenQuestion, answer: str) -> Stars | None:
        return None

    def explain(self, front: str, back: str) -> str | None:
        return None

    def mnemonic(self, front: str, back: str) -> str | None:
        return None

    def translate(self, text: str) -> str | None:
        """From either of the learner's two languages into the other."""
        return None

    def enrich(self, item: str, examples: Sequence[str]) -> Enrichment | None:
        return None

    def define(self, item: str) -> Explained | None:
        return None
