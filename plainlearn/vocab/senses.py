"""Choosing the senses that a card teaches, and filing the learner's sentences under them."""

from typing import Any

from plainlearn.vocab.entry import MOST_STUDIED, Meaning, WordEntry, meaning_of
from plainlearn.vocab.origin import with_items, with_sense_of

_MOST_SENTENCES = 10


def with_example(entry: WordEntry, sentence: str) -> WordEntry:
    stored = entry.fields.get("examples") or []
    examples = stored if isinstance(stored, list) else [stored]
    if sentence in entry.examples or len(examples) >= _MOST_SENTENCES:
        return entry
    return entry.changed(examples=[sentence, *examples])


def place_of(entry: WordEntry, sense: Meaning) -> int | None:
    """Where the entry's `definitions` have that sense, in the same words or in the learner's edit of them."""
    listed = [(place, meaning) for place, item in enumerate(entry.items) if (meaning := meaning_of(item)).text]
    exact = (place for place, m in listed if (m[:2], m.explanation) == (sense[:2], sense.explanation))
    edited = (place for place, m in listed if m.language and sense.explanation and m.explanation and m.is_same(sense))
    return next(exact, next(edited, None))


def sense_of(entry: WordEntry, sentence: str) -> Meaning | None:
    """The one under which the learner's sentence is filed."""
    filed = (meaning for meaning in entry.meanings if sentence in meaning.examples)
    return next(filed, None) if sentence in entry.own_examples else None


def is_on_card(entry: WordEntry, sense: Meaning) -> bool:
    place = place_of(entry, sense)
    return (sense if place is None else meaning_of(entry.items[place])) in entry.studied


def with_only(entry: WordEntry, source: WordEntry, sense: Meaning) -> WordEntry:
    """The entry with that sense alone on its card. `source` is where the sense is from."""
    entry, place = _holding(entry, source, sense)
    return _teaching(entry, entry.items, [place])


def in_sense(entry: WordEntry, source: WordEntry, sense: Meaning, sentence: str, was_studied: bool) -> WordEntry:
    """The entry with that sense on its card, and the sentence, if there is one, as its example.

    The card keeps its other senses, except one that only this sentence had put there, and one that it has merely
    for being the first, if it was never studied. A full card gains none, nor one whose own meaning says the same.
    """
    studied = entry.studied
    entry, place = _holding(entry, source, sense)
    items, own = entry.items, entry.own_examples

    def stays(meaning: Meaning) -> bool:
        met = [text for text in meaning.examples if text in own]
        is_first = was_studied and meaning == studied[0]
        return is_first or not meaning.language or (met != [sentence] if met else meaning.learning)

    kept = {index: m for index, m in enumerate(map(meaning_of, items)) if m in studied and (index == place or stays(m))}
    is_said = any(not meaning.language and meaning.is_same(sense) for meaning in kept.values())
    has_room = sum(bool(meaning.language) for meaning in kept.values()) < MOST_STUDIED
    if sentence and sentence in (entry := with_example(entry, sentence)).own_examples:
        items = [_filed(item, sentence, index == place) for index, item in enumerate(items)]
    return _teaching(entry, items, [*kept, *[place] * (has_room and not is_said)])


def _holding(entry: WordEntry, source: WordEntry, sense: Meaning) -> tuple[WordEntry, int]:
    """With the sense among its `definitions`, and its place there. A lone `definition` joins them."""
    if single := entry.single:
        entry = with_items(entry.without("definition", "pos"), [single.as_item(), *entry.items])
    if (place := place_of(entry, sense)) is None:
        return with_sense_of(entry, source, sense), len(entry.items)
    return entry, place


def _teaching(entry: WordEntry, items: list[Any], chosen: list[int]) -> WordEntry:
    """The card's senses go first, where a reader that knows nothing of choosing finds them too."""
    order = dict.fromkeys([*chosen, *range(len(items))])
    return with_items(entry, [_marked(items[index], index in chosen) for index in order])


def _filed(item: Any, sentence: str, belongs: bool) -> Any:
    examples = meaning_of(item).examples
    if not isinstance(item, dict) or belongs == (sentence in examples):
        return item
    return item | {"examples": [sentence, *examples] if belongs else [text for text in examples if text != sentence]}


def _marked(item: Any, is_chosen: bool) -> Any:
    if not isinstance(item, dict):
        return {"meaning": item, "learning": True} if is_chosen else item
    rest = {name: value for name, value in item.items() if name != "learning"}
    return rest | {"learning": True} if is_chosen else rest
