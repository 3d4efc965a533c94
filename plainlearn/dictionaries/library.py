"""All the dictionaries for one learner, asked as one."""

import re
from collections.abc import Iterable, Sequence

from plainlearn.dictionaries import context, embedded, frequency, installed
from plainlearn.dictionaries.composing import Composer
from plainlearn.dictionaries.examples import is_sentence
from plainlearn.dictionaries.morphology import Morphology, corrections, fitted
from plainlearn.dictionaries.records import (
    WORD_LISTS,
    Definition,
    DictionaryInfo,
    Example,
    Homograph,
    ReportProgress,
    Translation,
    WordFacts,
)
from plainlearn.dictionaries.spelling import key_of, tidy, without_punctuation
from plainlearn.dictionaries.store import Store, added_folder
from plainlearn.dictionaries.translation import Translator
from plainlearn.workspace.errors import LearnError, MissingExtraError, UsageError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.languages import language_code, pair_name
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import LEVELS, Settings


class Library:
    """`stores` explain the target language, best first. `inward` ones go from the learner's language to it.

    `warnings` tells of dictionaries that could not be opened and were passed over.
    """

    def __init__(
        self,
        target: str,
        native: str,
        stores: Sequence[Store],
        inward: Sequence[Store] = (),
        warnings: Sequence[LearnError] = (),
        companions: Sequence[Store] = (),
    ) -> None:
        self.target, self.native, self.warnings = target, native, tuple(warnings)
        self._stores, self._inward, self._companions = stores, inward, companions
        self._embedded_first = sorted(stores, key=lambda store: store.about.format != "embedded")
        self._morphology = Morphology(target, stores)
        self._composer = Composer(target, native, stores, [*inward, *companions], self.lemmas)
        self._corpus = self._composer.corpus
        outward = [store for store in stores if store.about.target == native != target]
        self._translator = Translator(inward, outward, self._composer, self._definition_of_term, self.frequency)

    def close(self) -> None:
        for store in (*self._stores, *self._inward, *self._companions):
            store.close()

    def define(self, text: str, *, as_written: bool = False) -> Definition | None:
        """A word or phrase in any form. `as_written` picks the tool "saw" over the past of "see"."""
        written = without_punctuation(tidy(text))
        spelt = self._morphology.spelt_readings(text)
        found = [fitted(each, one, written) for one in spelt if (each := self._define(one.key, one.spelling))]
        if not found:
            return None
        if as_written:
            found.sort(key=lambda each: (key_of(each.headword) != key_of(written), each.headword != written))
        elif written.isupper():
            # "AIDS" is no plural.
            found.sort(key=lambda definition: definition.headword != written)
        first, *others = found
        readings = (*(_reading(other) for other in others), *first.other_readings)
        return first._replace(other_readings=tuple(dict.fromkeys(readings)))

    def in_context(self, definition: Definition, words: Sequence[str], place: int, pos: str = "") -> Definition:
        """With the sense first that it has at this place among a sentence's words, where it is a `pos`."""
        if len(definition.senses) == 1 or not 0 <= place < len(words):
            return definition
        keys = [key_of(word) for word in words]
        parts = context.likely_pos(keys, place, definition.headword) if self.target == "en" else ()
        if pos:
            # The tagger takes "a fine for" for an adjective, where only a noun can stand.
            parts = (pos, *parts) if (pos, parts) == ("adj.", ("n.",)) else (pos,)
        if english := self._composer.english:
            keys = [key if other == place else english.spelled_from(key) for other, key in enumerate(keys)]
        scores = context.fits(definition.senses, keys, place, parts, self._akin)
        best = definition.senses[scores.index(max(scores))]
        return definition._replace(senses=(best, *(sense for sense in definition.senses if sense is not best)))

    def lines(self, headword: str) -> list[str]:
        """What the dictionaries say of it, in their own words."""
        entries = (entry for store in self._stores for entry in store.entries(key_of(headword)))
        return [gloss.meaning for entry in entries for gloss in entry.senses]

    def line_showing(self, headword: str, sentence: str) -> str:
        """The one of those lines that has this sentence as its example, if any has."""
        bare, lines = sentence.lower().rstrip(".?!"), self._composer.lines(key_of(headword))
        return next((line.meaning for line in lines if bare in (e.lower().rstrip(".?!") for e in line.examples)), "")

    def sentences(self, headword: str) -> list[Example]:
        """Whole sentences that hold some form of a word or phrase, in any sense, the translated ones first."""
        found = filter(self._corpus.is_fit, filter(is_sentence, self._corpus.holding(headword)))
        return list({each.text: self._corpus.credited(each) for each in found}.values())

    def all_sentences(self, most: int = 100_000) -> list[Example]:
        return self._corpus.all(most)

    def translate(self, text: str) -> Translation | None:
        """One word of the learner's own language. `segment` splits a Chinese sentence into such words."""
        return self._translator.translate(text)

    def segment(self, text: str) -> list[str]:
        return self._translator.segment(text)

    def lemma(self, word: str) -> str:
        """The likeliest headword for a word in running text, in lower case. An unknown word is its own."""
        return next(iter(self.lemmas(word)), key_of(word))

    def lemmas(self, word: str) -> list[str]:
        """Every headword that it may be, likeliest first. An unknown word has none."""
        return self._morphology.readings(word, in_text=True)

    def phrase(self, words: Sequence[str]) -> str | None:
        """The phrase that these words of a text are a form of: "give up" for ["Gave", "up"]."""
        return self._morphology.phrase(words)

    def is_common(self, word: str) -> bool:
        """Whether it is a headword, or a form of one, that may be picked out of running text."""
        return self._morphology.is_common(key_of(word))

    def is_phrase(self, words: Sequence[str]) -> bool:
        return self.phrase(words) is not None

    def pronounce(self, text: str) -> str:
        """IPA between slashes for the words as they stand, or nothing if one of them is unknown."""
        key = key_of(text)
        if sound := self._sound(key):
            return f"/{sound}/"
        sounds = [self._sound(word) for word in re.findall(r"\w+(?:'\w+)*", key)]
        return f"/{' '.join(sounds)}/" if sounds and all(sounds) else ""

    def suggest(self, misspelling: str, limit: int = 5) -> list[str]:
        key = without_punctuation(key_of(misspelling))
        embedded = [store for store in self._stores if store.about.format == "embedded"]
        return corrections(key, embedded or self._stores, self.frequency, limit) if key else []

    def frequency(self, word: str) -> float:
        """Zipf frequency: 3 is once in a million words, 0 is unknown. A phrase has its rarest word's."""
        key = key_of(word)
        if facts := self._facts(key):
            return facts.zipf
        if len(parts := key.replace("-", " ").split()) > 1:
            return min(map(self.frequency, parts))
        return frequency.zipf_of_share(frequency.shares(self.target).get(key, 0)) if self._unranked else 0.0

    def level(self, word: str) -> str | None:
        keys = self._morphology.readings(word, in_text=False)
        if not keys:
            return None
        if self._unranked:
            rank = frequency.ranks(self.target).get(keys[0])
            return frequency.level_of_rank(rank) if rank else None
        facts = self._facts(keys[0])
        return facts.level or None if facts else None

    def is_function_word(self, word: str) -> bool:
        key = key_of(word)
        if self._unranked:
            return 0 < frequency.ranks(self.target).get(key, 0) <= frequency.FUNCTION_WORD_RANKS
        facts = self._facts(key)
        return bool(facts and facts.function_word)

    def words_at(self, level: str) -> list[str]:
        """Words worth learning at a CEFR level, commonest first."""
        return list(self.each_word_at(level))

    def each_word_at(self, level: str) -> Iterable[str]:
        """The same, for a caller who needs only the first few: outside English each one takes time to judge."""
        if (level := level.upper()) not in LEVELS:
            raise UsageError(_("there is no level '{level}'; choose from {all}", level=level, all=", ".join(LEVELS)))
        if not self._unranked:
            return self._embedded_first[0].worthwhile(level) or next(
                (words for store in self._stores if (words := store.worthwhile(level))), []
            )
        if not (ranks := frequency.ranks(self.target)):
            if not frequency.shares("en"):
                raise MissingExtraError("dictionary")
            raise LearnError(
                _(
                    "no word frequencies are known for '{language}'; look words up instead",
                    language=self.target,
                )
            )
        band = (word for word, rank in ranks.items() if frequency.level_of_rank(rank) == level)
        return (headword for word in band if (headword := self._worthwhile(word)))

    def word_list(self, name: str) -> list[str]:
        """The words of an English examination, commonest first."""
        if (name := name.lower()) not in WORD_LISTS:
            raise UsageError(_("there is no list '{name}'; choose from {all}", name=name, all=", ".join(WORD_LISTS)))
        if self.target != "en":
            raise LearnError(
                _("the list '{name}' is for learners of English; choose words by level instead", name=name)
            )
        for store in self._stores:
            if words := store.listed(name):
                return words
        raise LearnError(_("the list '{name}' comes with the full ECDICT; run: learn dict install ecdict", name=name))

    def take_hint(self) -> str | None:
        """Advice to show after a rough definition. Each user gets it once, and only without ECDICT."""
        marker = added_folder() / "ecdict-hint-shown"
        has_ecdict = any(store.about.format == "ecdict" for store in self._stores)
        if (self.target, self.native) != ("en", "zh") or has_ecdict or marker.exists():
            return None
        write_atomically(marker, "")
        return _(
            "The built-in Chinese for rare words is rough. For better, run: learn dict install, "
            "and then: learn words refresh"
        )

    @property
    def _unranked(self) -> bool:
        """Whether frequencies must come from wordfreq, since no dictionary has them."""
        return self.target != "en" or all(s.about.format not in ("embedded", "ecdict") for s in self._stores)

    def _facts(self, key: str) -> WordFacts | None:
        return next((facts for store in self._embedded_first if (facts := store.facts(key))), None)

    def _sound(self, key: str) -> str:
        if self._composer.english and (sound := self._composer.english.sound(key)):
            return sound
        entries = (entry for store in self._embedded_first for entry in store.entries(key))
        return next((entry.ipa.split("/")[1] for entry in entries if entry.ipa.startswith("/")), "")

    def _worthwhile(self, word: str) -> str | None:
        if not word.isalpha() or self.is_function_word(word):
            return None
        # Finding a lemma may take the tagger, so it is asked only about headwords.
        if not any(store.has(word) for store in self._stores) or self.lemma(word) != word:
            return None
        definition = self._define(word, word)
        if definition is None or (len(word) < 3 and word.isascii()):
            return None
        # German capitalises every noun. Elsewhere a capital marks a name.
        is_name = definition.headword.isupper() or (definition.headword[0].isupper() and self.target != "de")
        return None if is_name else definition.headword

    def _definition_of_term(self, term: str, asked: str) -> Definition | None:
        if self.target == "en":
            term = re.sub(r"^(?:to be|to|an?|the) | (?:sb|sth)$", "", term)
        keys = [key_of(term), *([] if " " in term else self._morphology.readings(term, in_text=False)[:1])]
        return next(filter(None, (self._define(key, term, asked) for key in keys)), None)

    def _define(self, key: str, written: str, asked: str = "") -> Definition | None:
        definition = self._composer.compose(key, written, asked)
        if definition is None or definition.ipa:
            return definition
        return definition._replace(ipa=self.pronounce(definition.headword))

    def _akin(self, word: str) -> frozenset[str]:
        """The stems that stand in the main explanations of another word of a sentence."""
        lemma = next(iter(self.lemmas(word)), "")
        lines = [line for line in self._composer.lines(lemma) if line.language == self.target] if lemma else []
        return context.stems_of(" ".join(line.meaning for line in lines[:5]))


def _reading(definition: Definition) -> Homograph:
    sense = definition.senses[0]
    return Homograph(definition.headword, sense.pos, sense.text)


def open_library(target: str = "en", native: str = "zh", progress: ReportProgress | None = None) -> Library:
    """The dictionaries for a speaker of `native` who learns `target`. The first use builds what is needed."""
    target, native = language_code(target), language_code(native)
    stores: list[Store] = []
    inward: list[Store] = []
    companions: list[Store] = []
    warnings: list[LearnError] = []
    for item in installed.available(warnings):
        explains = explains_target(item.about, target, native)
        if item.about.is_companion:
            group = companions if _accompanies(item.about, target, native) else None
        else:
            group = stores if explains else inward if item.about[3:] == (native, target) else None
        if group is not None:
            try:
                group.append(installed.open_store(item, progress))
            except LearnError as error:
                warnings.append(error)
    if not stores:
        raise warnings[0] if warnings else _nothing_for(target, native)
    return Library(target, native, stores, inward, warnings, companions)


def explains_target(about: DictionaryInfo, target: str, native: str) -> bool:
    # The two English-Chinese dictionaries also hold English definitions and word lists, which suit anyone.
    for_anyone = about.format in ("embedded", "ecdict")
    return not about.is_companion and about.source == target and (for_anyone or about.target in (native, target, "en"))


def _accompanies(about: DictionaryInfo, target: str, native: str) -> bool:
    if about.format == "tatoeba":
        return target in (about.source, about.target)
    return about.source == target and about.target in (native, target)


def _nothing_for(target: str, native: str) -> LearnError:
    if any(about.source == target for about in embedded.DICTIONARIES):
        return MissingExtraError("dictionary")
    # FreeDict pairs nearly every language with English, and few with Chinese.
    pair = pair_name(target, "en" if native in ("zh", target) else native)
    return LearnError(
        _(
            "there is no dictionary for '{language}'; run: learn dict install {pair}",
            language=target,
            pair=pair,
        )
    )


def library_of(settings: Settings, optional: bool = False, progress: ReportProgress | None = None) -> Library:
    """They are `optional` where a model can stand in for them. Having none is then one of the `warnings`."""
    try:
        return open_library(settings.target_language, settings.own_language, progress)
    except LearnError as error:
        if not optional:
            raise
        return Library(settings.target_language, settings.own_language, (), warnings=[error])
