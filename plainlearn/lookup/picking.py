"""A look-up as it is shown: its words, each with numbered senses or candidates, and picking one of those."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from plainlearn.collection.vocabulary import Item, Vocabulary
from plainlearn.dictionaries.records import Definition
from plainlearn.lookup.in_text import Choice, save_choice
from plainlearn.lookup.interpret import Interpreter
from plainlearn.lookup.results import LookupResult, results_as_json
from plainlearn.lookup.writing import entry_from
from plainlearn.vocab.entry import WordEntry
from plainlearn.vocab.origin import is_unedited, with_dictionary, with_sense_of
from plainlearn.vocab.senses import is_on_card, place_of, sense_of
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _


class Numbered(NamedTuple):
    number: int
    choice: Choice
    # The word, if it is saved.
    item: Item | None

    @property
    def is_taken(self) -> bool:
        """Whether it is the sense of its sentence, or else whether the card teaches it."""
        if not self.item:
            return False
        entry, choice = self.item.entry, self.choice
        if not (filed := sense_of(entry, choice.sentence)):
            return is_on_card(entry, choice.sense)
        return place_of(entry, filed) == place_of(entry, choice.sense)


class Listing(NamedTuple):
    """One word of a look-up. A word of the learner's own language has no item, and its options are candidates."""

    written: str
    item: Item | None
    options: tuple[Numbered, ...]

    @property
    def current(self) -> Numbered:
        return next((option for option in self.options if option.is_taken), self.options[0])


class Shown(NamedTuple):
    result: LookupResult
    listings: tuple[Listing, ...]


class Lookup(NamedTuple):
    """All that one text came to. A list such as "apple, banana" has several parts."""

    text: str
    parts: tuple[Shown, ...]

    @property
    def options(self) -> list[Numbered]:
        """Those that can be picked. Of several entries each numbers its own senses, so those cannot."""
        parts = [part for part in self.parts if part.result.found.is_example or part.result.found.offers]
        listings = [listing for part in parts or self.parts for listing in part.listings]
        return [option for each in listings for option in each.options] if parts or len(listings) == 1 else []

    @property
    def has_choice(self) -> bool:
        return not all(option.is_taken for option in self.options)

    @property
    def offers_words(self) -> bool:
        return any(part.result.found.offers for part in self.parts)

    @property
    def waits_for_pick(self) -> bool:
        """A word's entry is an answer by itself. A sentence's senses are guesses, and candidates are a question."""
        return self.has_choice and (self.offers_words or any(part.result.found.is_example for part in self.parts))

    @property
    def to_hear(self) -> str:
        """What it has in the language being learnt: the sentence, or else the words."""
        if any(part.result.found.pronunciation for part in self.parts):
            return self.text
        listings = [listing for part in self.parts for listing in part.listings]
        saved = (listing.item.entry.headword for listing in listings if listing.item)
        offered = (option.choice.entry.headword for each in listings if not each.item for option in each.options)
        return ", ".join((*saved, *offered))

    def pick(self, vocabulary: Vocabulary, number: int, reordered: bool = False) -> "Lookup":
        """Save that sense or candidate. The numbers stay, unless an entry is to be shown `reordered` as it now is."""
        if not 1 <= number <= len(options := self.options):
            if not options:
                raise UsageError(_("there is nothing to pick here; look one word or sentence up by itself"))
            raise UsageError(_("there is no number {n}; pick one from 1 to {most}", n=number, most=len(options)))
        choice = options[number - 1].choice
        is_new = not vocabulary.find(choice.entry.key)
        item = save_choice(vocabulary, choice, counts=not (choice.alone or choice.sentence))
        parts = tuple(_with_item(part, item, is_new) for part in self.parts)
        if reordered:
            return lookup_of(vocabulary, self.text, [part.result for part in parts])
        return Lookup(self.text, parts)

    def with_first_candidates(self, vocabulary: Vocabulary) -> "Lookup":
        offers = (listing for part in self.parts for listing in part.listings if not listing.item)
        picked = self
        for option in (listing.options[0] for listing in offers if listing.options):
            picked = picked.pick(vocabulary, option.number)
        return picked

    def with_all_senses(self, vocabulary: Vocabulary, interpreter: Interpreter) -> "Lookup":
        """The same look-up, which is not counted again."""
        results = []
        for result, _listings in self.parts:
            saved = {item.entry.key: item for each in result.items if (item := vocabulary.find(each.entry.key))}
            found = interpreter.interpret(result.found.text, whole=True)
            finds = tuple(find for find in found.finds if find.entry.key in saved)
            items = [saved[find.entry.key] for find in finds]
            results.append(result._replace(found=found._replace(finds=finds), items=items))
        return lookup_of(vocabulary, self.text, results)

    def as_json(self) -> dict[str, Any]:
        listings = [listing for part in self.parts for listing in part.listings]
        entries = {item.entry.key: item.as_json() for part in self.parts for item in part.result.items}
        for listing in listings:
            if listing.item and listing.options and listing.current.choice.alone:
                whole = with_rest(listing.item.entry, listing.current.choice.whole)
                entries[whole.key] = listing.item._replace(entry=whole).as_json()
            for _number, choice, item in () if listing.item else listing.options:
                offered = item._replace(entry=choice.made(item)).as_json() if item else choice.made(None).complete()
                entries.setdefault(choice.entry.key, offered)
        usual = results_as_json(self.text, [part.result for part in self.parts])
        return usual | {"entries": list(entries.values()), "choices": list(map(_as_json, self.options))}


def lookup_of(vocabulary: Vocabulary, text: str, results: Sequence[LookupResult]) -> Lookup:
    numbers = count(1)
    return Lookup(text, tuple(Shown(result, tuple(_listings(vocabulary, result, numbers))) for result in results))


def _listings(vocabulary: Vocabulary, result: LookupResult, numbers: Iterator[int]) -> Iterator[Listing]:
    """A sentence's words that are worth studying come first, and so get the numbers that are one key."""
    found = result.found
    for find, item in sorted(zip(found.finds, result.items, strict=True), key=lambda pair: pair[0].in_passing):
        if found.is_example:
            yield Listing(find.written, item, tuple(Numbered(next(numbers), each, item) for each in find.choices))
        else:
            choices = _senses(item.entry, find.definition)
            yield Listing(found.text, item, tuple(Numbered(n, each, item) for n, each in enumerate(choices, 1)))
    for written, offered in found.offers:
        options = (Numbered(next(numbers), choice, vocabulary.find(choice.entry.key)) for choice in offered)
        yield Listing(written, None, tuple(options))


def _senses(entry: WordEntry, definition: Definition | None) -> list[Choice]:
    if definition and not entry.has_senses and is_unedited(entry):
        entry = with_dictionary(entry, entry_from(definition))
    whole = with_rest(entry, entry_from(definition, whole=True)) if definition else entry
    return [Choice(entry, sense, whole, alone=True) for sense in whole.meanings]


def with_rest(entry: WordEntry, whole: WordEntry) -> WordEntry:
    """For showing: with the senses and notes that it lacks."""
    for sense in whole.meanings:
        entry = with_sense_of(entry, whole, sense) if place_of(entry, sense) is None else entry
    longer = {name: whole.listed(name) for name in ("confusables", "sentences") if whole.listed(name)}
    if not longer:
        return entry
    notes = {"translations": whole.translations | entry.translations, "credits": whole.credits | entry.credits}
    return entry.changed(**longer, **{name: value for name, value in notes.items() if value})


def _with_item(part: Shown, item: Item, is_new: bool) -> Shown:
    def now(before: Item | None, key: str) -> Item | None:
        return item if key == item.entry.key else before

    listings = tuple(
        Listing(
            written,
            before and now(before, before.entry.key),
            tuple(option._replace(item=now(option.item, option.choice.entry.key)) for option in options),
        )
        for written, before, options in part.listings
    )
    result = part.result
    items = [item if other.entry.key == item.entry.key else other for other in result.items]
    added = [*result.added, *[item.entry.key] * (is_new and listings != part.listings)]
    return Shown(result._replace(items=items, added=added), listings)


def _as_json(option: Numbered) -> dict[str, Any]:
    choice, sense = option.choice, option.choice.sense
    return {
        "number": option.number,
        "word": choice.entry.headword,
        "pos": sense.pos,
        "meaning": sense.text,
        "explanation": sense.explanation,
        "note": choice.note,
        "chosen": option.is_taken,
    }
