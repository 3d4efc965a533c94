"""Which parts of an entry a dictionary wrote, and giving those a newer text while the learner's own stay.

`dictionary.parts` holds a checksum of each sense, translation and field as it was written. A part whose checksum is
not there is the learner's, and a checksum that no part has stands for something that they deleted or reworded.
"""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from plainlearn.vocab.entry import MOST_SHOWN, PHRASE, Meaning, WordEntry, meaning_of

_FACTS = (
    "phonetic", "headword", "synonyms", "antonyms", "inflections", "exams", "family", "roots", "confusables",
    "sentences", "literal",
)  # fmt: skip
# The first release kept one checksum, of these together.
RELEASED_TEXT = ("definition", "definitions", "phonetic", "synonyms", "antonyms", "headword")
_ITEM_KEYS = frozenset(("meaning", *Meaning._fields))
# Of a dictionary's senses, this many find room however many meanings the learner has given.
_FEWEST_SENSES = 2
_ENCODER = json.JSONEncoder(sort_keys=True)


def _checksum(value: object) -> str:
    return f"{zlib.crc32(_ENCODER.encode(value).encode()):08x}"


def _part(*values: object) -> str:
    return _checksum(values)[:6]


def _as_written(entry: WordEntry, item: Any) -> Meaning:
    """Without what studying adds to a sense: its place on the card, and the learner's sentences."""
    meaning, own = meaning_of(item), entry.own_examples
    return meaning._replace(examples=[text for text in meaning.examples if text not in own], learning=False)


def _part_of_item(entry: WordEntry, item: Any) -> str:
    added_keys = sorted(item.keys() - _ITEM_KEYS) if isinstance(item, dict) else []
    return _part(_as_written(entry, item).as_item(), *added_keys)


def _parts_in(entry: WordEntry) -> Iterator[str]:
    yield from (_part_of_item(entry, item) for item in entry.items)
    yield from (_part(name, entry.fields[name]) for name in _FACTS if entry.fields.get(name))
    yield from (_part(*pair) for pair in entry.translations.items())


def _written(entry: WordEntry) -> list[str]:
    return entry.mapping("dictionary").get("parts", "").split()


def _with_origin(entry: WordEntry, origin: object, parts: Iterable[str]) -> WordEntry:
    """To the first release this checksum says "edited", so that it never puts its own text in place of the senses."""
    listed = " ".join(dict.fromkeys(parts))
    given = origin if isinstance(origin, dict) else {}
    return entry.changed(dictionary=given | {"checksum": _checksum(listed), "parts": listed})


def from_dictionary(entry: WordEntry, sources: Sequence[str], senses: int) -> WordEntry:
    """An entry of which a dictionary wrote every part. That has so many `senses` in all."""
    origin = {"sources": list(sources), "senses": senses}
    return with_items(_with_origin(entry, origin, _parts_in(entry)), entry.items)


def sources_of(entry: WordEntry) -> list[str]:
    origin = entry.fields.get("dictionary")
    return entry._replace(fields=origin).listed("sources") if isinstance(origin, dict) else []


def is_commonest(entry: WordEntry, sense: Meaning) -> bool:
    return [_part_of_item(entry, sense.as_item())] == _written(entry)[:1]


def senses_left_out(entry: WordEntry) -> int:
    """How many more its dictionary has."""
    total = entry.mapping("dictionary").get("senses", "")
    held = sum(bool(meaning.language) for meaning in entry.meanings)
    return max(int(total) - held, 0) if total.isdecimal() and len(total) < 5 else 0


def with_items(entry: WordEntry, items: list[Any]) -> WordEntry:
    """With other `definitions`. A phrase also has one `definition`, which repeats the first unless it is their own."""
    changed = entry.changed(definitions=items)
    if entry.single or not items:
        return changed
    if entry.kind != PHRASE:
        return changed.without("definition")
    first = {"definition": meaning_of(items[0]).text}
    return changed.changed(**first, **({"dictionary": entry.fields["dictionary"] | first} if entry.has_senses else {}))


def with_sense_of(entry: WordEntry, source: WordEntry, sense: Meaning) -> WordEntry:
    """With one more of a dictionary's senses at its end. `source` has that sense's translations and credits."""
    item = _as_written(source, sense.as_item()).as_item()
    translations = {text: said for text, said in source.translations.items() if text in item["examples"]}
    parts = [*_written(entry), _part_of_item(entry, item), *(_part(*pair) for pair in translations.items())]
    origin = entry.fields.get("dictionary") or source.fields.get("dictionary")
    entry = with_items(_with_origin(entry, origin, parts), [*entry.items, item])
    return _with_notes_on_examples(entry, translations | entry.translations, source.credits | entry.credits)


def _with_notes_on_examples(entry: WordEntry, translations: dict[str, str], credits: dict[str, str]) -> WordEntry:
    examples = set(entry.examples)
    notes = {"translations": translations, "credits": {text: by for text, by in credits.items() if text in examples}}
    return entry.without(*notes).changed(**{name: value for name, value in notes.items() if value})


def without_dictionary(entry: WordEntry) -> WordEntry:
    """For an entry whose senses are being replaced: without what a dictionary said of their examples."""
    written = _written(entry)
    own = {text: said for text, said in entry.translations.items() if _part(text, said) not in written}
    return _with_notes_on_examples(entry.without("dictionary"), own, {}) if written else entry.without("dictionary")


def released_checksum(entry: WordEntry) -> str:
    return _checksum([entry.fields.get(name) for name in RELEASED_TEXT])


def is_unedited(entry: WordEntry) -> bool:
    """Whether its text is a dictionary's alone. Choosing a sense, or meeting it in a sentence, is no edit."""
    if not entry.has_senses:
        return entry.mapping("dictionary").get("checksum") == released_checksum(entry)
    own_translations = {_part(text, entry.translations.get(text)) for text in entry.own_examples}
    return not entry.single and set(_parts_in(entry)) - own_translations == set(_written(entry)) - own_translations


def awaits_dictionary(entry: WordEntry) -> bool:
    """Whether it has only what a word list gave it."""
    return "list" in entry.fields and "dictionary" not in entry.fields and "model" not in entry.fields


def own_meanings(entry: WordEntry) -> list[Meaning]:
    """Those that the learner, or a list of theirs, gave."""
    return [meaning for meaning in entry.meanings if not (meaning.language and "dictionary" in entry.fields)]


def with_own_meanings(entry: WordEntry, items: Sequence[Any]) -> WordEntry:
    """With a list's meanings before all others, unless it has them."""
    held = {meaning[:2] for meaning in own_meanings(entry)}
    return with_items(entry, [*(item for item in items if meaning_of(item)[:2] not in held), *entry.items])


def without_lines(entry: WordEntry, is_dictionarys: Callable[[Meaning], bool]) -> WordEntry:
    """An edited entry of the first release, without the items that are still a dictionary's word for word."""
    kept = [item for item in entry.items if not ((meaning := meaning_of(item)).language and is_dictionarys(meaning))]
    is_bare = entry.single and is_dictionarys(entry.single)
    return (entry.without("definition") if is_bare else entry).changed(definitions=kept)


def dictionary_text(entry: WordEntry) -> WordEntry:
    """What is left of the dictionary's entry in one that was saved sense by sense."""
    written = set(_written(entry))
    fields = {name: value for name, value in entry.fields.items() if name in _FACTS and _part(name, value) in written}
    items = [_as_written(entry, item).as_item() for item in entry.items if _part_of_item(entry, item) in written]
    translations = {text: said for text, said in entry.translations.items() if _part(text, said) in written}
    origin = {"dictionary": entry.fields["dictionary"], "credits": entry.credits}
    return entry._replace(fields=fields | origin | {"definitions": items, "translations": translations})


def with_dictionary(entry: WordEntry, fresh: WordEntry, whole: WordEntry | None = None) -> WordEntry:
    """The entry with `fresh` in place of whatever a dictionary wrote in it. All that is the learner's stays.

    That is their own meanings, edits, deletions, sentences and chosen senses. `whole` has the rare senses too, among
    which a chosen one may be.
    """
    whole = whole or fresh
    if "dictionary" in entry.fields and not entry.has_senses:
        entry = _without_released_text(entry, whole)
    written = _written(entry)
    removed = set(written) - set(_parts_in(entry))
    held, parts = _held_items(entry, whole, written)
    taken = [meaning for item in held.values() if (meaning := meaning_of(item)).language]
    items = [
        item
        for item in fresh.items
        if _part_of_item(fresh, item) not in removed and not any(map(meaning_of(item).is_same, taken))
    ]
    items = items[: max(MOST_SHOWN - len(held), _FEWEST_SENSES - len(taken), 0)]
    for place, item in held.items():
        items.insert(place, item)
    dropped = [name for name in _FACTS if _part(name, entry.fields.get(name)) in written]
    fields = {name: value for name, value in entry.without(*dropped).fields.items() if value or name not in _FACTS}
    fields |= {
        name: value
        for name, value in fresh.fields.items()
        if name in _FACTS and name not in fields and _part(name, value) not in removed
    }
    result = entry._replace(fields=fields)
    result = result.changed(definition=entry.text("definition")) if entry.single else result.without("definition")
    examples = set(result.changed(definitions=items).examples)
    theirs = {text: said for text, said in whole.translations.items() if text in examples}
    earlier = {text: said for text, said in entry.translations.items() if text in examples}
    own = {text: said for text, said in entry.translations.items() if _part(text, said) not in written}
    translations = earlier | {text: said for text, said in theirs.items() if _part(text, said) not in removed} | own
    parts += [_part(*pair) for pair in translations.items() if pair[0] not in own]
    origin = fresh.fields["dictionary"] | ({"headword": fresh.headword} if fresh.headword != result.headword else {})
    result = with_items(_with_origin(result, origin, [*_written(fresh), *parts]), items)
    result = _with_notes_on_examples(result, translations, entry.credits | whole.credits)
    return result._replace(fields=result.complete())


def _without_released_text(entry: WordEntry, whole: WordEntry) -> WordEntry:
    """The first release put a phrase's examples among the learner's own, and some were not yet made sentences."""
    entry = entry.without(*RELEASED_TEXT) if is_unedited(entry) else entry
    if entry.kind != PHRASE:
        return entry
    theirs = [*whole.examples, *(text for meaning in whole.meanings for text in meaning.collocations)]
    bare = {text.casefold().rstrip(".!?") for text in theirs}
    return entry.changed(examples=[text for text in entry.own_examples if text.casefold().rstrip(".!?") not in bare])


def _held_items(entry: WordEntry, whole: WordEntry, written: list[str]) -> tuple[dict[int, Any], list[str]]:
    """The items that keep their places, and the checksums of those among them that are a dictionary's."""
    held: dict[int, Any] = {}
    parts: list[str] = []
    senses, own = whole.meanings, entry.own_examples
    for place, item in enumerate(entry.items):
        meaning, part = meaning_of(item), _part_of_item(entry, item)
        met = [text for text in meaning.examples if text in own]
        # Moving a sense to the top is a way to choose it.
        is_chosen = meaning.learning or (place == 0 and [part] != written[:1] and meaning in entry.studied)
        if part not in written:
            # Until now the card had all meanings, and it keeps those that are the learner's.
            is_edit = meaning.language and not entry.has_short_card
            held[place] = item | {"learning": True} if is_edit else item
        elif is_chosen or met:
            alike = sorted(filter(meaning.is_same, senses), key=lambda sense: sense.text != meaning.text)
            sense = alike[0] if alike else _as_written(entry, item)
            senses = [other for other in senses if other != sense]
            examples = list(dict.fromkeys([*met, *sense.examples]))
            held[place] = sense._replace(examples=examples, learning=is_chosen).as_item()
            parts.append(_part_of_item(entry, held[place]))
    return held, parts


def renewed(saved: WordEntry, fresh: WordEntry) -> WordEntry:
    """An unedited entry with a dictionary's newer text. Its counters, examples and other fields stay."""
    if fresh.has_senses:
        return with_dictionary(saved, fresh)
    written = {name: value for name, value in fresh.fields.items() if name in (*RELEASED_TEXT, "dictionary")}
    return saved.without(*RELEASED_TEXT).changed(**written)


def with_one_text(first: WordEntry, second: WordEntry) -> tuple[WordEntry, WordEntry]:
    """Two copies of an entry, given the same dictionary's text: the first one's, unless the second has the better.

    Senses are better than the first release's lines, and of two sets of those an edited one is.
    """
    if second.has_senses and not first.has_senses:
        second, first = with_one_text(second, first)
    elif first.has_senses:
        second = with_dictionary(second, dictionary_text(first))
        first = _with_origin(first, first.fields["dictionary"], [*_written(first), *_written(second)])
        if first.kind == PHRASE and not (first.single or second.single):
            second = second.changed(definition=first.text("definition"))
        elif first.kind == PHRASE:
            own = (first if first.single else second).text("definition")
            first, second = (side if side.single else side.changed(definition=own) for side in (first, second))
    elif is_unedited(second):
        second = renewed(second, first)
    elif is_unedited(first):
        first = renewed(first, second)
    return first, second.changed(dictionary=first.fields["dictionary"])
