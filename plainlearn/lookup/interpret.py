"""Working out what a learner wants looked up, and what the dictionaries make of it. Nothing is saved here."""

import re
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from plainlearn.collection.scope import Scope
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.records import Candidate, Definition, Homograph, Translation
from plainlearn.dictionaries.spelling import has_chinese, without_punctuation
from plainlearn.documents.tokens import classify, words_in
from plainlearn.lookup.entries import is_twin
from plainlearn.lookup.in_text import Choice, WordInText, word_of
from plainlearn.lookup.units import Analyser, TextUnit, is_proper_name
from plainlearn.lookup.writing import SYMBOLS, as_meaning, definition_for, entry_for, entry_from
from plainlearn.vocab.entry import PHRASE, WORD, WordEntry, item_key
from plainlearn.vocab.origin import awaits_dictionary
from plainlearn.workspace.errors import LearnError

_SEPARATORS = re.compile(r"[,;，；、\n]| / | vs\.? | versus ")
# How textbooks write a phrase: "be good at", "take sth for granted".
_PLACEHOLDERS = re.compile(r"^(?:to be|to|be) | (?:sth|sb|something|somebody|someone|doing sth)\b\.?")
_QUESTIONS = re.compile(
    r"(?i)(?:(?:请问|查一下|查询|翻译[:：])\s*)?(.+?)\s*(?:是什么意思|什么意思|是啥意思|的意思|用?英[语文]怎么说|怎么说)[?？]?"
    r"|what does (.+) mean\??|(?:查一下|翻译[:：])\s*(.+)"
)
_MOST_CANDIDATES, _MOST_IN_A_SENTENCE = 5, 3
_LONGEST_SAVED = 200


class FoundEntry(NamedTuple):
    """An entry to show: the saved one if there is one, and else a new one."""

    entry: WordEntry
    # Saved along with what was asked for, and not put in the queue.
    in_passing: bool = False
    rough: bool = False
    # In a sentence: how it stands there, and its senses, with the one in context first.
    written: str = ""
    choices: tuple[Choice, ...] = ()
    # The dictionary's entry, where all of its senses are asked for.
    definition: Definition | None = None


class Offer(NamedTuple):
    """Ways to say a word of the learner's own language. None is saved until it is picked."""

    written: str
    choices: tuple[Choice, ...]


class Interpretation(NamedTuple):
    text: str
    type: str
    finds: tuple[FoundEntry, ...] = ()
    other_readings: tuple[Homograph, ...] = ()
    # For a word of the learner's own language.
    translation: Translation | None = None
    # For a text of several words: each with its gloss, and their sound.
    gloss: tuple[tuple[str, str], ...] = ()
    pronunciation: str = ""
    # Whether the text is a sentence in which the finds occur, and so an example of them.
    is_example: bool = False
    # Each word that no dictionary has, with words that are spelt like it.
    unknown: tuple[tuple[str, tuple[str, ...]], ...] = ()
    offers: tuple[Offer, ...] = ()
    # Whether every sense is to be shown.
    is_whole: bool = False

    def without(self, keys: Container[str]) -> "Interpretation":
        """For a list that is read both ways, in which a word would be found twice."""
        return self._replace(finds=tuple(find for find in self.finds if find.entry.key not in keys))


class Interpreter:
    """The dictionaries are opened only if needed, so saved words are found without any."""

    def __init__(
        self, vocabulary: Vocabulary, open_library: Callable[[], Library], as_written: bool = False, whole: bool = False
    ) -> None:
        """With `as_written`, "saw" is the tool and not the past of "see". With `whole`, rare senses count too."""
        self._vocabulary, self._open_library = vocabulary, open_library
        self._as_written, self._is_whole = as_written, whole

    @cached_property
    def library(self) -> Library:
        return self._open_library()

    @cached_property
    def _analyser(self) -> Analyser:
        return Analyser(self.library, self._vocabulary.collection.settings.level)

    def parts(self, text: str) -> list[str]:
        """The items of a text that may be a list, such as "apple, banana". Anything else has none."""
        parts = [part.strip() for part in _SEPARATORS.split(text) if part.strip()]
        if len(parts) < 2 or re.search(r"[.!?。！？]$", text.strip()) or self._whole(text):
            return []
        return parts if all(classify(part) == "word" or self._whole(part) for part in parts) else []

    def interpret(self, text: str, whole: bool = False) -> Interpretation:
        if whole and not self._is_whole:
            return Interpreter(self._vocabulary, lambda: self.library, self._as_written, whole).interpret(text)
        text = " ".join(text.split())
        if not (found := self._whole(text)) and (asked := _QUESTIONS.fullmatch(text)):
            text = without_punctuation(asked[asked.lastindex or 0]) or text
            found = self._whole(text)
        if not found and " " in (bare := _PLACEHOLDERS.sub("", text)) and bare != text:
            found = (found := self._whole(bare)) and found._replace(text=text)
        if found:
            return self._with_all_senses(found) if self._is_whole else found
        is_japanese = self.library.target == "ja" and len(self._analyser.units(text)) > 1
        if len(words_in(text)) <= 1 and not has_chinese(text) and not is_japanese:
            return Interpretation(text, "word", unknown=((text, tuple(self.library.suggest(text))),))
        return self._broken_down(text)

    def _whole(self, text: str) -> Interpretation | None:
        if len(text) > _LONGEST_SAVED:
            return None
        for form in dict.fromkeys(filter(None, (text, without_punctuation(text)))):
            if (saved := self._vocabulary.find(form)) and saved.entry.meanings and not self._twin(saved.entry, form):
                return Interpretation(text, saved.entry.kind, (self._find_saved(saved.entry),))
        if SYMBOLS.search(text):
            return None
        if definition := self.library.define(text, as_written=self._as_written):
            find = self._find(definition)
            return Interpretation(text, find.entry.kind, (find,), definition.other_readings[:2])
        translation = self.library.translate(without_punctuation(text))
        if not (translation and translation.candidates) and (meant := self._meaning(without_punctuation(text))):
            return Interpretation(text, meant[0].entry.kind, meant)
        if translation:
            offer = self._offer(text, translation.candidates[: None if self._is_whole else _MOST_CANDIDATES])
            if offer.choices:
                return Interpretation(text, offer.choices[0].entry.kind, translation=translation, offers=(offer,))
            if classify(text) == "word":
                return Interpretation(text, "word", translation=translation)
        return None

    def _with_all_senses(self, found: Interpretation) -> Interpretation:
        finds = (find._replace(definition=definition_for(self.library, find.entry)) for find in found.finds)
        return found._replace(finds=tuple(finds), is_whole=True)

    def _offer(self, written: str, candidates: Iterable[Candidate]) -> Offer:
        choices = (
            Choice(entry_from(definition), as_meaning(each.sense), entry_from(definition, whole=True), note=each.note)
            for each in candidates
            if (definition := self._define(each.headword))
        )
        return Offer(written, tuple(choices))

    def _meaning(self, text: str) -> tuple[FoundEntry, ...]:
        """The saved items that have this very gloss, as an imported list may give where no dictionary does."""
        cards = self._vocabulary.collection.cards(Scope(kinds=(WORD, PHRASE), words=[text])) if text else []
        fitting = [card for card in cards if text.casefold() in map(str.casefold, card.answers)]
        return tuple(FoundEntry(self._vocabulary.item_of(card).entry) for card in fitting[:_MOST_CANDIDATES])

    def _twin(self, saved: WordEntry, written: str) -> bool:
        try:
            definition = self.library.define(written) if is_twin(saved, written) else None
        except LearnError:
            return False
        return bool(definition and item_key(definition.headword) == saved.key and is_twin(saved, definition.headword))

    def _broken_down(self, text: str) -> Interpretation:
        units, library = list(self._analyser.units(text)), self.library
        type_ = "sentence" if has_chinese(text) and len(units) > 3 else classify(text)
        strange = dict.fromkeys(
            unit.written for unit in units if not (unit.headword or unit.minor or self._saved(unit))
        )
        unknown = tuple((word, () if has_chinese(word) else tuple(library.suggest(word, 3))) for word in strange)
        if type_ != "sentence" and any(suggestions for _word, suggestions in unknown):
            return Interpretation(text, type_, unknown=unknown)
        words = [(unit, None if unit.native else word_of(library, text, unit, self._is_whole)) for unit in units]
        finds: dict[str, FoundEntry] = {}
        for unit, word in words:
            if word and not unit.minor and not is_proper_name(word.definition, library.target):
                finds.setdefault(item_key(word.definition.headword), self._find_in_text(word))
            elif not unit.headword and (saved := self._saved(unit)):
                finds.setdefault(saved.key, FoundEntry(saved, written=unit.written))
        native = dict.fromkeys(unit.written for unit in units if unit.native and unit.headword and not unit.minor)
        translations = filter(None, map(library.translate, native))
        sounds = [library.pronounce(word).strip("/").split("/")[0] or word for word in words_in(text)]
        # Only the English dictionary has the sounds of inflected forms, and half a line of them would mislead.
        if library.target != "en" and not library.pronounce(text):
            sounds = words_in(text)
        return Interpretation(
            text,
            "phrase" if type_ == "word" else type_,
            tuple(finds.values()),
            gloss=tuple((unit.written, self._gloss(unit, word)) for unit, word in words),
            pronunciation="" if has_chinese(text) or sounds == words_in(text) else f"/{' '.join(sounds)}/",
            is_example=True,
            unknown=unknown,
            offers=tuple(self._offer(each.text, each.candidates[:_MOST_IN_A_SENTENCE]) for each in translations),
            is_whole=self._is_whole,
        )

    def _find_in_text(self, word: WordInText) -> FoundEntry:
        headword, choices = word.definition.headword, word.choices
        in_passing = self._analyser.is_easy(headword) and not word.is_unusual
        choices = choices[:_MOST_IN_A_SENTENCE] if in_passing and not self._is_whole else choices
        return FoundEntry(choices[0].entry, in_passing, word.definition.rough, word.unit.written, choices)

    def _gloss(self, unit: TextUnit, word: WordInText | None) -> str:
        """Grammar words get none, since no one word of another language does their work."""
        if unit.native:
            return unit.headword or ""
        if not word or (unit.minor and not (unit.name and is_proper_name(word.definition, self.library.target))):
            return ""
        sense = word.senses[0]
        return "" if sense.text == sense.explanation else sense.gloss

    def _saved(self, unit: TextUnit) -> WordEntry | None:
        item = self._vocabulary.find(unit.written[:_LONGEST_SAVED])
        return item.entry if item else None

    def _define(self, headword: str) -> Definition | None:
        return self.library.define(headword, as_written=True)

    def _find_saved(self, saved: WordEntry) -> FoundEntry:
        with suppress(LearnError):
            if awaits_dictionary(saved) and (fresh := entry_for(self.library, saved)):
                return FoundEntry(fresh._replace(kind=saved.kind))
        return FoundEntry(saved)

    def _find(self, definition: Definition) -> FoundEntry:
        saved = self._vocabulary.find(item_key(definition.headword))
        if saved and saved.entry.meanings and not is_twin(saved.entry, definition.headword):
            return self._find_saved(saved.entry)
        entry = entry_from(definition)
        return FoundEntry(entry._replace(kind=saved.entry.kind) if saved else entry, rough=definition.rough)
