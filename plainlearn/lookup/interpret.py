"""Working out what a learner wants looked up, and what the dictionaries make of it. Nothing is saved here."""

import re
from collections.abc import Callable, Container
from functools import cached_property
from typing import NamedTuple

from plainlearn.collection.scope import Scope
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.records import Definition, Homograph, Translation
from plainlearn.dictionaries.spelling import has_chinese, without_punctuation
from plainlearn.documents.tokens import classify, words_in
from plainlearn.lookup.entries import SYMBOLS, entry_from, is_twin, kind_of
from plainlearn.lookup.units import Analyser, TextUnit, is_proper_name
from plainlearn.vocab.entry import PHRASE, WORD, WordEntry, item_key
from plainlearn.workspace.errors import LearnError

_SEPARATORS = re.compile(r"[,;，；、\n]| / | vs\.? | versus ")
# How textbooks write a phrase: "be good at", "take sth for granted".
_PLACEHOLDERS = re.compile(r"^(?:to be|to|be) | (?:sth|sb|something|somebody|someone|doing sth)\b\.?")
_QUESTIONS = re.compile(
    r"(?i)(?:(?:请问|查一下|查询|翻译[:：])\s*)?(.+?)\s*(?:是什么意思|什么意思|是啥意思|的意思|用?英[语文]怎么说|怎么说)[?？]?"
    r"|what does (.+) mean\??|(?:查一下|翻译[:：])\s*(.+)"
)
_MOST_TRANSLATIONS = 3
_LONGEST_SAVED = 200


class FoundEntry(NamedTuple):
    """An entry to show: the saved one if there is one, and else a new one."""

    entry: WordEntry
    # Saved along with what was asked for, and not put in the queue.
    in_passing: bool = False
    rough: bool = False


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

    def without(self, keys: Container[str]) -> "Interpretation":
        """For a list that is read both ways, in which a word would be found twice."""
        return self._replace(finds=tuple(find for find in self.finds if find.entry.key not in keys))


class Interpreter:
    """The dictionaries are opened only if needed, so saved words are found without any."""

    def __init__(self, vocabulary: Vocabulary, open_library: Callable[[], Library], as_written: bool = False) -> None:
        """With `as_written`, "saw" is the tool and not the past of "see"."""
        self._vocabulary, self._open_library, self._as_written = vocabulary, open_library, as_written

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

    def interpret(self, text: str) -> Interpretation:
        text = " ".join(text.split())
        if not (found := self._whole(text)) and (asked := _QUESTIONS.fullmatch(text)):
            text = without_punctuation(asked[asked.lastindex or 0]) or text
            found = self._whole(text)
        if not found and " " in (bare := _PLACEHOLDERS.sub("", text)) and bare != text:
            found = (found := self._whole(bare)) and found._replace(text=text)
        if found:
            return found
        if len(words_in(text)) <= 1 and not has_chinese(text):
            return Interpretation(text, "word", unknown=((text, tuple(self.library.suggest(text))),))
        return self._broken_down(text)

    def _whole(self, text: str) -> Interpretation | None:
        if len(text) > _LONGEST_SAVED:
            return None
        for form in dict.fromkeys(filter(None, (text, without_punctuation(text)))):
            if (saved := self._vocabulary.find(form)) and saved.entry.meanings and not self._twin(saved.entry, form):
                return Interpretation(text, saved.entry.kind, (FoundEntry(saved.entry),))
        if SYMBOLS.search(text):
            return None
        if definition := self.library.define(text, as_written=self._as_written):
            find = self._find(definition)
            literal = self._gloss(self._words_of(definition.headword)) if " " in definition.headword else ()
            return Interpretation(text, find.entry.kind, (find,), definition.other_readings[:2], gloss=literal)
        translation = self.library.translate(without_punctuation(text))
        if not (translation and translation.headwords) and (meant := self._meaning(without_punctuation(text))):
            return Interpretation(text, meant[0].entry.kind, meant)
        if translation:
            definitions = filter(None, map(self._define, translation.headwords[:_MOST_TRANSLATIONS]))
            finds = tuple(self._find(found, in_passing=rank > 0) for rank, found in enumerate(definitions))
            if finds or classify(text) == "word":
                return Interpretation(text, finds[0].entry.kind if finds else "word", finds, translation=translation)
        return None

    def _meaning(self, text: str) -> tuple[FoundEntry, ...]:
        """The saved items that have this very gloss, as an imported list may give where no dictionary does."""
        cards = self._vocabulary.collection.cards(Scope(kinds=(WORD, PHRASE), words=[text])) if text else []
        fitting = [card for card in cards if text.casefold() in map(str.casefold, card.answers)]
        return tuple(FoundEntry(self._vocabulary.item_of(card).entry) for card in fitting[:_MOST_TRANSLATIONS])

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
        finds: dict[str, FoundEntry] = {}
        for unit in units:
            definition = self._define(unit.headword) if unit.headword and not unit.minor else None
            if definition and not is_proper_name(definition, library.target):
                in_passing = self._analyser.is_easy(definition.headword) or self._analyser.may_be_literal(
                    definition.headword
                )
                finds.setdefault(item_key(definition.headword), self._find(definition, in_passing))
            elif not unit.headword and (saved := self._saved(unit)):
                finds.setdefault(saved.key, FoundEntry(saved))
        sounds = [library.pronounce(word).strip("/").split("/")[0] or word for word in words_in(text)]
        return Interpretation(
            text,
            "phrase" if type_ == "word" else type_,
            tuple(finds.values()),
            gloss=self._gloss(units),
            pronunciation="" if has_chinese(text) or sounds == words_in(text) else f"/{' '.join(sounds)}/",
            is_example=True,
            unknown=unknown,
        )

    def _words_of(self, phrase: str) -> list[TextUnit]:
        return [unit for word in words_in(phrase) for unit in self._analyser.units(word)]

    def _gloss(self, units: list[TextUnit]) -> tuple[tuple[str, str], ...]:
        return tuple(
            (unit.written, (unit.headword or "") if unit.native else self._first_gloss(unit)) for unit in units
        )

    def _first_gloss(self, unit: TextUnit) -> str:
        definition = self._define(unit.headword) if unit.headword else None
        is_name = unit.minor and not self.library.is_function_word(unit.written) and len(unit.written) > 1
        if (
            not definition
            or not definition.senses[0].meaning
            or (is_name and not is_proper_name(definition, self.library.target))
        ):
            return ""
        return definition.senses[0].first_gloss

    def _saved(self, unit: TextUnit) -> WordEntry | None:
        item = self._vocabulary.find(unit.written[:_LONGEST_SAVED])
        return item.entry if item else None

    def _define(self, headword: str) -> Definition | None:
        return self.library.define(headword, as_written=True)

    def _find(self, definition: Definition, in_passing: bool = False) -> FoundEntry:
        saved = self._vocabulary.find(item_key(definition.headword))
        if saved and saved.entry.meanings and not is_twin(saved.entry, definition.headword):
            return FoundEntry(saved.entry, in_passing)
        entry = entry_from(definition)
        return FoundEntry(
            entry._replace(kind=saved.entry.kind if saved else kind_of(entry.key)), in_passing, definition.rough
        )
