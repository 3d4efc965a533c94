"""A card's two sides as prompts, for a sitting and for the pages that a device keeps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict, Unpack

from plainlearn.activity.blocks import Back, Block, Front, Listen, Tone
from plainlearn.activity.prompts import Countdown, Heading, Option, Rate, Type, Write
from plainlearn.collection.card import Card
from plainlearn.history.events import CRAM
from plainlearn.review import actions
from plainlearn.review.sitting import Sitting
from plainlearn.review.wording import rating_name, return_name
from plainlearn.scheduling.memory import Rating
from plainlearn.vocab.entry import PHRASE, SPELLING, WORD
from plainlearn.workspace.content import OPEN_KINDS
from plainlearn.workspace.messages import _, deferred

TONES: dict[Rating, Tone] = {Rating.AGAIN: "again", Rating.HARD: "hard", Rating.GOOD: "good", Rating.EASY: "easy"}
_CHINESE_RATINGS = dict(zip(Rating, ("重来", "困难", "良好", "简单"), strict=True))
_INSTRUCTIONS = {
    SPELLING: deferred("Type the word."),
    "explain": deferred("Explain it in your own words."),
    "argue": deferred("Take a side, and give your reasons."),
}


class Surroundings(TypedDict, total=False):
    heading: Heading
    countdown: Countdown | None
    late_fields: Mapping[str, str]


def front_prompt(card: Card, front: Front, **around: Unpack[Surroundings]) -> Type | Write:
    instruction = _INSTRUCTIONS.get(card.kind)
    class_ = Write if card.kind in OPEN_KINDS else Type
    return class_(body=(front,), instruction=_(instruction) if instruction else "", card=card, reveals=True, **around)


def back_prompt(
    sitting: Sitting, card: Card, front: Front, remarks: Sequence[Block] = (), **around: Unpack[Surroundings]
) -> Rate:
    body, options = (front, Back(card), *sound_of(card), *remarks), list(_rating_options(sitting, card))
    return Rate(
        body=body, cue=_("Rating: "), card=card, options=options, name="rating", by_space=Rating.GOOD.word, **around
    )


def sound_of(card: Card) -> list[Listen]:
    return [Listen(card.details["speak"])] if card.kind in (WORD, PHRASE, SPELLING) else []


def _rating_options(sitting: Sitting, card: Card) -> Iterator[Option]:
    waits = {} if sitting.flow == CRAM else actions.waits(sitting.collection, card)
    for rating in sitting.ratings:
        alike = [rating, *(other for other in Rating if other != rating == sitting.offered(other))]
        yield Option(
            rating.word,
            rating_name(rating.word),
            return_name(*waits[rating]) if waits else "",
            TONES[rating],
            keys=tuple(str(each.value) for each in alike),
            words=tuple(word for each in alike for word in (each.word, _CHINESE_RATINGS[each])),
        )
