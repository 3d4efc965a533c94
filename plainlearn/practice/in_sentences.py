"""Exercises on a word in a real sentence, and on a whole one: meaning, cloze, translation and dictation."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from plainlearn.dictionaries.records import Definition, Example, Sense
from plainlearn.dictionaries.spelling import has_chinese, tidy, translations_in
from plainlearn.documents.tokens import word_count
from plainlearn.lookup.units import TextUnit
from plainlearn.practice.exercises import Exercise, Word
from plainlearn.practice.pack import Difficulty
from plainlearn.practice.rules import rules_for
from plainlearn.practice.sentences import SIGN, Sentences, key_of_sentence
from plainlearn.practice.suitable import is_fair_choice, is_odd
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import LEVELS

_OTHER_CHOICES, _GLOSSES_SHOWN, _MOST_GLOSSED, _LONGEST_GLOSS = 3, 2, 2, 3
_LONGEST_MEANING, _LONGEST_MET, _LONGEST_TO_TYPE = 80, 400, 12
# Sentences that are looked through for one exercise, so that a learner who knows every word is not kept waiting.
_MOST_TRIED, _MOST_TRIED_FOR_A_WORD = 1500, 80
# A commoner word than this is too plainly wrong to be a choice, and past A2 is not worth teaching.
_PLAIN_ZIPF = 5.0
_CONTENT = ("n.", "v.", "adj.", "adv.")
_UNSPACED = ("ja", "zh")


class Place(NamedTuple):
    """A word in a sentence. Its sense is None where nothing shows which it is."""

    example: Example
    unit: TextUnit
    definition: Definition
    sense: Sense | None

    def around(self, text: str) -> str:
        start, end = self.unit.spans[0]
        return self.example.text[:start] + text + self.example.text[end:]

    def id(self, type_: str, word: Word) -> str:
        return f"word/{word.text}/{type_}{SIGN}{key_of_sentence(self.example.text)}"


class InSentences:
    def __init__(self, sentences: Sentences, was_asked: Callable[[str], bool], exam: str | None) -> None:
        """`was_asked` says whether a headword is saved or has had an exercise."""
        self._sentences, self._was_asked, self._exam = sentences, was_asked, exam
        self._library, self._chance = sentences.library, sentences.chance
        # Each kind goes on through the sentences from where it last stopped.
        self._streams: dict[str, Iterator[Example]] = {}

    def first_meeting(self, word: Word) -> Exercise | None:
        """A saved word's meaning, in the sentence on its card."""
        known = {example.text: example.translation for example in self._library.sentences(word.text)}
        texts = (text for text in word.met_in[:1] if len(text) < _LONGEST_MET)
        examples = (Example(text, word.examples.get(text) or known.get(text, "")) for text in texts)
        places = (self._place_of(word.text, example) for example in examples)
        fitting = (place for place in places if place and _may_be_meant(place, word) and not _is_in_doubt(place, word))
        return next((self._meaning(word, place) for place in fitting), None)

    def review(self, word: Word, is_new: bool = False) -> Exercise | None:
        """A saved word, in the sense on its card, in a sentence that the learner has not met."""
        sentences, stem = self._sentences, word.text[:3].lower()
        others = self._library.sentences(word.text)
        self._chance.shuffle(others)
        examples = [*(own for own in sentences.own if stem in own.text.lower()), *others]
        met = set(map(tidy, word.met_in))
        fresh = [example for example in examples if sentences.is_fresh(example) and example.text not in met]
        fresh.sort(key=lambda example: not example.translation)
        places = (self._place_of(word.text, example) for example in fresh[:_MOST_TRIED_FOR_A_WORD])
        fitting = [place for place in places if place and _has_the_sense(place, word)]
        fitting = [place for place in fitting if len(self._others_unknown(place)) <= _MOST_GLOSSED]
        fitting.sort(key=lambda place: (len(self._others_unknown(place)), not place.sense))
        if not (place := next((place for place in fitting if not self._is_odd(place)), None)):
            return None
        return (self._meaning(word, place) if is_new and place.sense else None) or self._cloze(word, place)

    def new_word(self) -> Exercise | None:
        """The one word of a sentence that the learner does not know, at most a level above theirs."""
        library, top = self._library, LEVELS.index(self._sentences.level) + 1
        for example in self._stream("new"):
            if not (unit := self._only_new(example)) or not unit.headword or " " in unit.headword:
                continue
            if self._sentences.level > LEVELS[1] and library.frequency(unit.headword) > _PLAIN_ZIPF:
                continue
            is_near = LEVELS.index(library.level(unit.headword) or LEVELS[-1]) <= top
            place = self._teachable(example, unit) if is_near or unit.headword in self._exam_words else None
            if place and (exercise := self._meaning(_word_at(place), place)):
                return exercise
        return None

    def _only_new(self, example: Example) -> TextUnit | None:
        """A beginner has met none of a sentence's words, and starts with one of the first level."""
        sentences = self._sentences
        unmet = (u for u in sentences.units(example) if not u.minor and not sentences.knowledge.knows(u.headword or ""))
        unknown = sentences.unknown(example) or list(islice(unmet, 1))
        return unknown[0] if len(unknown) == 1 else None

    @cached_property
    def _exam_words(self) -> set[str]:
        """Only a downloaded dictionary has an exam's list."""
        with suppress(LearnError):
            return set(self._library.word_list(self._exam)) if self._exam else set()
        return set()

    def known_word(self) -> Exercise | None:
        """Recalling one of the harder words among those that the learner understands."""
        sentences, least = self._sentences, LEVELS.index(self._sentences.level) - 1
        for example in filter(sentences.is_plain, self._stream("known")):
            units = [unit for unit in sentences.units(example) if not unit.minor]
            unit = min(units, key=lambda unit: self._library.frequency(unit.headword or ""), default=None)
            if unit and LEVELS.index(self._library.level(unit.headword or "") or LEVELS[0]) >= least:
                place = self._teachable(example, unit)
                if place and (exercise := self._cloze(_word_at(place), place)):
                    return exercise
        return None

    def translation(self, difficulty: Difficulty) -> Exercise | None:
        short = (e for e in self._stream("translation") if e.translation and word_count(e.text) <= _LONGEST_TO_TYPE)
        if not (example := self._sentences.best(((e, e) for e in short if self._sentences.is_plain(e)), difficulty)):
            return None
        alike = [other.text for other in self._sentences.every if other.translation == example.translation]
        start = example.text[:3] if self._library.target in _UNSPACED else " ".join(example.text.split()[:2])
        return Exercise(
            f"translation/{SIGN}{key_of_sentence(example.text)}", "translation", example.translation,
            [example.text, *alike], hint=_("It starts: {words} …", words=start), sentence=example, is_one_of_many=True,
        )  # fmt: skip

    def dictation(self, difficulty: Difficulty) -> Exercise | None:
        made = ((example, example) for example in self._stream("dictation") if self._has_one_spelling(example))
        if not (example := self._sentences.best(made, difficulty)):
            return None
        return Exercise(
            f"dictation/{SIGN}{key_of_sentence(example.text)}", "dictation", "", [example.text],
            hint=example.translation, sentence=example, is_one_of_many=self._library.target in _UNSPACED,
        )  # fmt: skip

    def _has_one_spelling(self, example: Example) -> bool:
        unspoken = "|".join(filter(None, (r"\d", rules_for(self._library.target).unspoken)))
        if word_count(example.text) > _LONGEST_TO_TYPE or re.search(unspoken, example.text, re.IGNORECASE):
            return False
        names = [unit for unit in self._sentences.units(example) if unit.name and unit.written != "Tom"]
        return not names and self._sentences.is_plain(example)

    def _stream(self, kind: str) -> Iterator[Example]:
        return islice(self._streams.setdefault(kind, self._sentences.fresh()), _MOST_TRIED)

    def _teachable(self, example: Example, unit: TextUnit) -> Place | None:
        if not unit.headword or unit.pos not in (*_CONTENT, "") or self._was_asked(unit.headword):
            return None
        place = self._place_of(unit.headword, example)
        if not place or not (sense := place.sense) or sense.rare or sense.label:
            return None
        # A dictionary's example for another word may use this one in any odd way.
        is_sure = example.translation or example in sense.examples or example in self._sentences.own
        return place if is_sure and not self._was_asked(place.definition.headword) and not self._is_odd(place) else None

    def _is_odd(self, place: Place) -> bool:
        return is_odd(self._library, place.example, self._sentences.units(place.example), place.unit)

    def _place_of(self, headword: str, example: Example) -> Place | None:
        """None unless the word stands there once, and in one piece."""
        units = [unit for unit in self._sentences.units(example) if (unit.headword or "").lower() == headword.lower()]
        if len(units) != 1 or len(units[0].spans) != 1 or units[0].name:
            return None
        start, end = units[0].spans[0]
        if re.search(r"[-'’]", example.text[max(start - 1, 0) : start] + example.text[end : end + 1]):
            return None
        definition = self._library.define(headword, as_written=True)
        return definition and Place(example, units[0], definition, _sense_at(definition, example, units[0].pos))

    def _others_unknown(self, place: Place) -> list[TextUnit]:
        return [unit for unit in self._sentences.unknown(place.example) if unit != place.unit]

    def _glosses(self, place: Place) -> dict[str, str]:
        """By headword. A word that is being learnt gets none, since it may be asked next."""
        headwords = (unit.headword for unit in self._others_unknown(place)[:_MOST_GLOSSED] if unit.headword)
        found = {word: self._place_of(word, place.example) for word in headwords if not self._was_asked(word)}
        return {word: f"{at.unit.written}: {_short(at.sense)}" for word, at in found.items() if at and at.sense}

    def _base(self, type_: str, word: Word, place: Place) -> Exercise:
        return Exercise(
            place.id(type_, word), type_, place.around("___"), [place.unit.written], card=word.card,
            why=f"{word.text} {word.phonetic}".strip() + f": {word.meaning}", sentence=place.example,
            word=None if word.card else (word.text, word.meaning),
        )  # fmt: skip

    def _meaning(self, word: Word, place: Place) -> Exercise | None:
        right = _shortened(word.meaning)
        meanings = (_short(other.sense) for other in self._unlike(word, place))
        wrong = list(islice((text for text in meanings if has_chinese(text) == has_chinese(right)), _OTHER_CHOICES))
        if len(wrong) < _OTHER_CHOICES or word.text.casefold() in right.casefold():
            return None
        choices, glosses = self._chance.sample([right, *wrong], _OTHER_CHOICES + 1), self._glosses(place)
        return self._base("meaning", word, place)._replace(
            prompt=place.around(f"[{place.unit.written}]"),
            answers=[right],
            choices=choices,
            helps=list(glosses.values()),
            explained=list(glosses),
        )

    def _cloze(self, word: Word, place: Place) -> Exercise | None:
        written, translation = place.unit.written, place.example.translation
        explanation = place.sense.explanation.split(";")[0] if place.sense else ""
        is_telling = explanation.startswith(word.meaning.rstrip("…")) or word.text[:4].lower() in explanation.lower()
        meaning = word.meaning if is_telling else f"{word.meaning}  {explanation}".strip()
        glosses = {} if translation else self._glosses(place)
        helps = [translation or meaning, *glosses.values()]
        if written.casefold() in " ".join([*helps, place.around("")]).casefold():
            return None
        if self._library.target in _UNSPACED:
            # There a word has several spellings, and its first character would give it away.
            wrong = [other.unit.written for other in islice(self._unlike(word, place), _OTHER_CHOICES)]
            choices = self._chance.sample([written, *wrong], len(wrong) + 1)
            gap = self._base("gap", word, place)._replace(choices=choices, helps=helps, explained=list(glosses))
            return gap if wrong else None
        exercise = self._base("cloze", word, place)
        return exercise._replace(
            prompt=f"{exercise.prompt}  ({_outline(written, place.definition)})",
            other_forms=[word.text, *(inflection.form for inflection in place.definition.inflections)],
            helps=helps,
            explained=list(glosses),
            hint=word.meaning if translation else f"{written[: (len(written) + 1) // 2]}…",
        )

    def _unlike(self, word: Word, place: Place) -> Iterator[Place]:
        """Words of the same part of speech that share nothing with any of its senses, or with the translation."""
        said = (word.meaning, place.example.translation, *(sense.text for sense in place.definition.senses))
        taken, every = _terms(" ".join(said)), self._sentences.every
        for example in self._chance.sample(every, min(len(every), _MOST_TRIED_FOR_A_WORD)):
            for unit in self._sentences.units(example):
                if unit.minor or unit.pos != place.unit.pos or not (headword := unit.headword):
                    continue
                if (
                    headword in (word.text, *place.definition.synonyms)
                    or self._library.frequency(headword) > _PLAIN_ZIPF
                ):
                    continue
                definition = self._library.define(headword, as_written=True)
                sense = definition.senses[0] if definition else None
                terms = _terms(_short(sense))
                if not (definition and sense and sense.pos in (unit.pos, "") and terms and taken.isdisjoint(terms)):
                    continue
                if is_fair_choice(self._library, headword, sense, _short(sense)):
                    taken |= terms
                    yield Place(example, unit, definition, sense)


def _word_at(place: Place) -> Word:
    """The gloss that the translation uses comes first."""
    definition, sense = place.definition, place.sense
    used = _translated_glosses(sense, place.example) if sense else []
    meaning = _shortened(", ".join(dict.fromkeys([*used, *translations_in(sense.meaning)]))) if sense and used else ""
    return Word(definition.headword, meaning or _short(sense), definition.ipa, {}, definition.synonyms, ())


def _sense_at(definition: Definition, example: Example, pos: str) -> Sense | None:
    """By the translation; or without one, by the dictionary's own filing or because there is no other sense."""
    filed = [sense for sense in definition.senses if example.text in (each.text for each in sense.examples)]
    possible = [sense for sense in definition.senses if not (pos and sense.pos) or sense.pos == pos]
    if example.translation:
        return next((sense for sense in (*filed, *possible) if _translated_glosses(sense, example)), None)
    return filed[0] if filed else possible[0] if len(possible) == 1 else None


def _translated_glosses(sense: Sense, example: Example) -> list[str]:
    """A single Chinese character is in too many words to show anything."""

    def is_there(gloss: str) -> bool:
        bare = re.sub("^to |(?<=..)[的地]$", "", gloss)
        if has_chinese(bare):
            return len(bare) > 1 and bare in example.translation
        return re.search(rf"(?i)\b{re.escape(bare)}(?:e?s|e?d|ing)?\b", example.translation) is not None

    return list(filter(is_there, translations_in(sense.meaning)))


def _studied(place: Place, word: Word) -> list[Sense]:
    """The dictionary's senses that the word's card teaches."""
    glosses = set(translations_in(word.meaning))
    return [
        sense
        for sense in place.definition.senses
        if word.meaning in sense.text or not glosses.isdisjoint(translations_in(sense.text))
    ]


def _may_be_meant(place: Place, word: Word) -> bool:
    """Whether nothing speaks against the card's sense."""
    if not (studied := _studied(place, word)):
        return True
    if place.sense:
        return place.sense in studied
    return any(not (sense.pos and place.unit.pos) or sense.pos == place.unit.pos for sense in studied)


def _is_in_doubt(place: Place, word: Word) -> bool:
    """Whether the word has other senses, and the translation has nothing of the card's."""
    translation = place.example.translation
    if place.sense or not translation or not (studied := _studied(place, word)):
        return False
    has_rivals = any(sense.pos == place.unit.pos and sense not in studied for sense in place.definition.main)
    return has_rivals and _terms(word.meaning).isdisjoint(_terms(translation))


def _has_the_sense(place: Place, word: Word) -> bool:
    """Where the sense is not sure, a translation still says what is meant, but the card's meaning may mislead."""
    studied = _studied(place, word)
    rivals = [sense for sense in place.definition.main if sense.pos == place.unit.pos and sense not in studied]
    return _may_be_meant(place, word) and bool(place.sense in studied or place.example.translation or not rivals)


def _outline(written: str, definition: Definition) -> str:
    """Enough of its start to rule out the synonyms of its length."""
    if " " in written:
        return " ".join(f"{part[0]}…" for part in written.split())
    rivals = {*definition.synonyms, *(other for sense in definition.senses for other in sense.synonyms)} - {written}
    near = [rival for rival in rivals if 0 <= len(written) - len(rival) <= 3]
    size = next(n for n in range(1, len(written) + 2) if n > 2 or not any(r.startswith(written[:n]) for r in near))
    return _("{start}…, {n} letters", start=written[: max(size, len(written) // 4)], n=len(written))


def _short(sense: Sense | None) -> str:
    return _shortened(sense.text) if sense else ""


def _shortened(meaning: str) -> str:
    if has_chinese(meaning):
        return "；".join(translations_in(meaning)[:_GLOSSES_SHOWN]) or meaning
    glosses = translations_in(meaning)
    if glosses and all(len(gloss.split()) <= _LONGEST_GLOSS for gloss in glosses):
        return ", ".join(glosses[:_GLOSSES_SHOWN])
    first = meaning.split(";")[0]
    return first if len(first) <= _LONGEST_MEANING else first[:_LONGEST_MEANING].rpartition(" ")[0] + "…"


def _terms(text: str) -> set[str]:
    """Chinese characters, and the starts of other words."""
    return set(re.findall(r"[\u3400-\u9fff]|\b(?!the\b|and\b|for\b)[^\W\d\u3400-\u9fff]{3,4}", text.lower())) - set(
        "的地"
    )
