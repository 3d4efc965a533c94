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
