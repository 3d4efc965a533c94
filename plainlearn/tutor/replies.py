"""What a model may reply. Each class is both the schema that is sent and the check on what comes back."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

# Hosted models cannot be held to a length and do not count well, so this many times what is asked for is accepted.
LEEWAY = 3


def _length(most: int, least: int | None = None) -> Meta:
    return Meta(min_length=least, max_length=LEEWAY * most)


Short = Annotated[str, _length(200)]
Filled = Annotated[str, _length(300, 1)]
Paragraph = Annotated[str, _length(1200, 1)]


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
    pos: Annotated[str, _length(12)]
    phonetic: Annotated[str, _length(80)]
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
    start: Annotated[str, _length(50, 1)]
    label: Annotated[str, _length(30)]
    end: Annotated[str, _length(50, 1)]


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
    stars: Annotated[int, Meta(ge=1, le=5)]


def schema_of(reply: type, bounds_strings: bool = True) -> dict[str, Any]:
    """In what OpenAI's strict mode and Gemini both take: no references, a type everywhere, no other properties."""
    (top,), definitions = msgspec.json.schema_components([reply], ref_template="{name}")
    unwanted = {"title"} if bounds_strings else {"title", "minLength", "maxLength"}

    def inlined(node: dict[str, Any]) -> dict[str, Any]:
        node = {key: value for key, value in definitions.get(node.get("$ref", ""), node).items() if key not in unwanted}
        if "properties" in node:
            properties = {name: inlined(child) for name, child in node["properties"].items()}
            return node | {"properties": properties, "additionalProperties": False}
        if "maxLength" in node:
            return node | {"maxLength": node["maxLength"] // LEEWAY}
        if "items" in node:
            return node | {"items": inlined(node["items"])}
        return node | {"type": "string"} if "enum" in node and isinstance(node["enum"][0], str) else node

    return inlined(top)


def trimmed(value: Any, schema: dict[str, Any]) -> Any:
    """A model that no schema holds may give six points where five were asked for. The first five will do."""
    if isinstance(value, list) and "items" in schema:
        return [trimmed(item, schema["items"]) for item in value[: schema.get("maxItems")]]
    if isinstance(value, dict):
        return {name: trimmed(item, schema.get("properties", {}).get(name, {})) for name, item in value.items()}
    return value
