"""A word at its place in a sentence: the sense that it has there, and saving it in that sense."""

import math
from typing import NamedTuple

from plainlearn.collection.vocabulary import Item, Vocabulary, lookup_event
from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.records import Definition
from plainlearn.documents.tokens import words_in
from plainlearn.lookup.units import Analyser, TextUnit
from plainlearn.lookup.writing import as_meaning, entry_from, filled_in, is_twin, with_twin
from plainlearn.vocab.entry import Meaning, WordEntry, item_key
from plainlearn.vocab.origin import awaits_dictionary, is_unedited, with_dictionary
from plainlearn.vocab.senses import in_sense, with_example, with_only

# The Zipf frequency of a sense that any learner who knows the word has met.
_EVERYDAY_USE = 4.4


class Choice(NamedTuple):
    """A sense that the learner can put on a word's card."""

    # As it is saved if it is new.
    entry: WordEntry
    sense: Meaning
    # The same with all of its senses, and their examples' translations.
    whole: WordEntry
    # Where the word was met.
    sentence: str = ""
    # Whether it takes the place of all that the card has.
    alone: bool = False
    # How the word differs from the others that say the same.
    note: str = ""

    def made(self, saved: Item | None, is_guess: bool = False) -> WordEntry:
        """The entry with this choice. A guess leaves the card of an entry that the learner wrote as it is."""
        entry, sense = saved.entry if saved else self.entry, self.sense
        if not entry.meanings or (self.entry.has_senses and awaits_dictionary(entry)):
            entry = filled_in(entry, self.entry)
        elif self.entry.has_senses and not entry.has_senses and is_unedited(entry):
            entry = entry if is_twin(entry, self.entry.headword) else with_dictionary(entry, self.entry)
        if is_guess and not entry.has_senses:
            return with_example(entry, self.sentence) if self.sentence else entry
        if "dictionary" in entry.fields and entry.defined_as != self.entry.defined_as:
            entry = with_twin(entry, self.entry) if is_twin(entry, self.entry.headword) else entry
            sense = sense._replace(text=f"({self.entry.headword}) {sense.text}")
        if self.alone:
            return with_only(entry, self.whole, sense)
        return in_sense(entry, self.whole, sense, self.sentence, was_studied=bool(saved and saved.card.memory.reps))


def save_choice(vocabulary: Vocabulary, choice: Choice, counts: bool = False) -> Item:
    """The word joins the queue. If it `counts`, that is a look-up too."""
    with vocabulary.collection.lock:
        vocabulary.collection.refresh()
        saved = vocabulary.find(choice.entry.key)
        entry = choice.made(saved).without("queued")
        item = saved if saved and saved.entry == entry else vocabulary.save([entry])[0]
        if counts:
            vocabulary.collection.record(lookup_event(item))
        return vocabulary.item_of(item.card)


class WordInText(NamedTuple):
    unit: TextUnit
    sentence: str
    definition: Definition
    # The one in context first, then the other main ones, and with `whole` the rare ones too.
    senses: tuple[Meaning, ...]
    # Whether that is so seldom met that knowing the word does not mean knowing it: 严重的 for "grave".
    is_unusual: bool = False

    @property
    def entry(self) -> WordEntry:
        """With the translations and credits of all examples."""
        return entry_from(self.definition, whole=True)

    @property
    def choices(self) -> tuple[Choice, ...]:
        entry, whole = entry_from(self.definition), self.entry
        return tuple(Choice(entry, sense, whole, self.sentence) for sense in self.senses)


def word_of(library: Library, sentence: str, unit: TextUnit, whole: bool = False) -> WordInText | None:
    if not (definition := library.define(unit.headword, as_written=True) if unit.headword else None):
        return None
    placed = library.in_context(definition, words_in(sentence), unit.place_in(sentence), unit.pos)
    if unit.explanation:
        placed = placed._replace(senses=tuple(sorted(placed.senses, key=lambda s: s.explanation != unit.explanation)))
    senses = dict.fromkeys((*placed.main, *placed.senses)) if whole else placed.main
    use = library.frequency(definition.headword) + math.log10(placed.senses[0].share + 0.01)
    is_unusual = placed.senses[0] is not definition.senses[0] and use < _EVERYDAY_USE
    return WordInText(unit, " ".join(sentence.split()), definition, tuple(map(as_meaning, senses)), is_unusual)


def word_at(library: Library, sentence: str, offset: int) -> WordInText | None:
    """The word that has a character at that offset, or the phrase that it is a part of. Nothing is saved."""
    units = Analyser(library, None).units(sentence)
    unit = next((unit for unit in units if any(start <= offset < end for start, end in unit.spans)), None)
    return word_of(library, sentence, unit) if unit else None


def save_in_sense(vocabulary: Vocabulary, word: WordInText, sense: int = 0) -> Item:
    """Save it with its sentence, in one of its `senses`. A second call with another of them corrects the first."""
    saved = vocabulary.find(item_key(word.definition.headword))
    is_met = bool(saved and word.sentence in saved.entry.own_examples)
    return save_choice(vocabulary, word.choices[sense], counts=not is_met)


def with_sentences_filed(library: Library, entry: WordEntry, was_studied: bool = False) -> WordEntry:
    """For an entry that has sentences from before its senses, as an e-reader's words do.

    A card of the learner's own meanings, or of senses that they chose, takes no guesses.
    """
    if any(meaning.learning or not meaning.language for meaning in entry.studied):
        return entry
    for sentence in entry.unfiled_examples:
        units = Analyser(library, None).units(sentence)
        unit = next((unit for unit in units if item_key(unit.headword or "") == entry.key), None)
        if unit and (word := word_of(library, sentence, unit)) and word.definition.headword == entry.defined_as:
            entry = in_sense(entry, word.entry, word.senses[0], sentence, was_studied)
    return entry
