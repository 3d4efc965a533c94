"""What a model may reply. Each class is both the schema that is sent and the check on what comes back."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Short = Annotated[str, Meta(max_length=200)]
Filled = Annotated[str, Meta(min_length=1, max_length=300)]
Paragraph = Annotated[str, Meta(min_length=1, max_length=1200)]


class Assessed(Struct):
    points_made: Annotated[list[int], Meta(max_length=20)]
    comment: Paragraph
    rating: Literal["again", "hard", "good", "easy"]
    has_misconception: bool
    correction_question: Short
    correction_answer: Short


class Mistake(Struct):
    sentence: int
    wrong: Filled
    right: Short
    pattern: Short
    why: Short


class Proofread(Struct):
    mistakes: Annotated[list[Mistake], Meta(max_length=30)]


class Said(Struct):
    text: Paragraph


class Enriched(Struct):
    literal: Short
    translations: Annotated[list[Short], Meta(max_length=6)]


class Defined(Struct):
    is_real: bool
    pos: Annotated[str, Meta(max_length=12)]
    phonetic: Annotated[str, Meta(max_length=80)]
    gloss: Short
    meaning: Short
    example: Short


class WrittenExercise(Struct):
    type: Literal["completion", "correction"]
    prompt: Filled
    answers: Annotated[list[Filled], Meta(min_length=1, max_length=6)]
    mistake: Short
    why: Short


class Exercises(Struct):
    exercises: Annotated[list[WrittenExercise], Meta(max_length=4)]


class DraftedCard(Struct):
    question: Filled
    answer: Filled
    quote: Short


class Drafted(Struct):
    cards: Annotated[list[DraftedCard], Meta(max_length=5)]


class Claim(Struct):
    text: Filled
    quote: Short


class Arrow(Struct):
    start: Annotated[str, Meta(min_length=1, max_length=50)]
    label: Annotated[str, Meta(max_length=30)]
    end: Annotated[str, Meta(min_length=1, max_length=50)]


class Lesson(Struct):
    questions: Annotated[list[Filled], Meta(max_length=3)]
    paragraphs: Annotated[list[Paragraph], Meta(min_length=1, max_length=8)]
    points: Annotated[list[Claim], Meta(max_length=5)]
    relationships: Filled
    analogies: Annotated[list[Paragraph], Meta(min_length=1, max_length=2)]


class Breakdown(Struct):
    summary: Filled
    arguments: Annotated[list[Claim], Meta(max_length=5)]
    evidence: Annotated[list[Claim], Meta(max_length=4)]
    takeaways: Annotated[list[Filled], Meta(max_length=3)]
    links: Annotated[list[Arrow], Meta(max_length=7)]
    critique: Paragraph
    question: Filled


class Rated(Struct):
    comment: Paragraph
    stars: Literal[1, 2, 3, 4, 5]
