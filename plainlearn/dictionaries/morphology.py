"""From a word or phrase as it is written, inflected or misspelt, to the keys that dictionaries file it under."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from plainlearn.dictionaries import frequency, japanese
from plainlearn.dictionaries.german import German
from plainlearn.dictionaries.records import Definition, Form, Reading, Wins
from plainlearn.dictionaries.spelling import american_spellings, key_of, tidy, without_punctuation
from plainlearn.dictionaries.store import Store
from plainlearn.dictionaries.tagging import guess_lemma
from plainlearn.workspace.errors import MissingExtraError

_POSSESSIVES = frozenset(["my", "your", "his", "her", "its", "our", "their", "one's", "someone's", "sb's"])
_OBJECTS = frozenset(["it", "me", "you", "him", "her", "us", "them", "someone", "something", "sb", "sth"])
PARTICLES = frozenset(["up", "down", "out", "off", "away", "back", "over"])
# What a learner types round a German or Dutch word: "des Hauses", "hat sich gefreut", "am schnellsten".
_TRIMMINGS = {
    "de": re.compile(
        r"(?:de[rsmn]|die|das|ein(?:e[rsmn]?)?|am|zu|ich|du|er|sie|es|wir|ihr|[msd]ich|uns|euch|etw\.?|jd[nm]\.?|\.\.\.|…"
        r"|ha(?:t|be|st|ben|tte)|ist|bin|bist|sind)"
    ),
    "nl": re.compile(r"de|het|een|te|ik|jij|je|hij|zij|ze|wij|we|zich|me|\.\.\.|…|heeft|heb|hebben|is|ben|zijn"),
}
_REFLEXIVE = re.compile(r"(?:my|your|him|her|it|our|them)sel(?:f|ves)")
_CLITIC = re.compile(r"(?<=\w)'(?:s|d|ll|re|ve)$")
_LONGEST_PHRASE = 12
_FAR_COMMONER = 2.5

# One more slip outweighs a word being a hundred times as common.
_ZIPF_PER_EDIT = 2.5
_SAME_SOUNDS = (("ph", "f"), ("ck|q|c(?![eiyh])", "k"), ("sc|c(?!h)|z", "s"), (r"(.)\1+", r"\1"))


class Morphology:
    def __init__(self, language: str, stores: Sequence[Store]) -> None:
        self._language, self._stores = language, stores
        # The embedded dictionary has weighed its forms and phrases, which the others have not.
        self._trusted = [store for store in stores if store.about.format == "embedded"] or stores
        self._forms = lru_cache(maxsize=100_000)(self._read_forms)
        self._phrases_from = lru_cache(maxsize=100_000)(self._read_phrases)
        self._german = lru_cache(maxsize=100_000)(German(stores).readings)

    def readings(self, text: str, in_text: bool) -> list[str]:
        """The keys of every headword that `text` may be, likeliest first."""
        return list(dict.fromkeys(each.key for each in self._by_grammar(text))) or self._keys(text, in_text)

    def spelt_readings(self, text: str) -> list[Reading]:
        """The same for a word that is looked up, with what its form says of each one's capitals and part of speech."""
        written = without_punctuation(tidy(text))
        return self._by_grammar(text) or [Reading(key, written) for key in self._keys(text, False)]

    def _by_grammar(self, text: str) -> list[Reading]:
        words = without_punctuation(tidy(text)).split() if self._language in _TRIMMINGS else []
        if len(words) > 1:
            return self._trimmed(words)
        return self._german(words[0]) if words and self._language == "de" else []

    def _keys(self, text: str, in_text: bool) -> list[str]:
        key = key_of(text)
        if self._language == "ja" and japanese.SCRIPT.search(key):
            return self._japanese(without_punctuation(key))
        for variant in self._variants(key):
            if found := self._readings(variant, in_text):
                return found
        similar = (other for store in self._stores for other in store.keys_like(without_punctuation(key)))
        return next((self._readings(other, in_text) for other in similar), [])

    def phrase(self, words: Sequence[str]) -> str | None:
        """The key of the everyday phrase that these words are a form of."""
        if not 2 <= len(words) <= _LONGEST_PHRASE:
            return None
        keys = [key_of(word) for word in words]
        for first in self._with_lemmas(keys[0]):
            if known := self._phrases_from(first):
                for rest in self._endings(keys[1:]):
                    if (phrase := f"{first} {rest}") in known:
                        return phrase
        return None

    def is_common(self, key: str) -> bool:
        entries = (
            entry for each in self._readings(key, False) for store in self._stores for entry in store.entries(each)
        )
        return not all(entry.obscure for entry in entries)

    def _japanese(self, key: str) -> list[str]:
        own = self._readings(key, False)
        try:
            chunks = japanese.chunks_in(key, self.is_common)
        except MissingExtraError:
            # A list can be imported without it. A look-up that finds nothing goes on to name the extra.
            return own
        # お待ちください is a form of 待つ.
        chunks = chunks[1:] if len(chunks) > 1 and chunks[0].end == 1 and key[0] in "おご" else chunks
        lemmas = []
        if len(chunks) == 1 and chunks[0].end == len(key) and not (own and chunks[0].spellings == (key,)):
            lemmas = chunks[0].lemmas(lambda each: self._readings(key_of(each), False))
        lemmas = lemmas or [plain for plain in japanese.plain_forms(key) if self.is_common(plain)][:1]
        return list(dict.fromkeys([*own, *lemmas] if own[:1] == [key] and self._stands_alone(key) else [*lemmas, *own]))

    def _stands_alone(self, key: str) -> bool:
        """つまらない is a word of its own. 変わった has an entry only for its use before a noun."""
        entries = [entry for store in self._stores for entry in store.entries(key)]
        is_verb_form = key.endswith(("た", "だ", "ている")) and not entries[0].senses[0].pos
        return self.is_common(key) and not is_verb_form

    def _trimmed(self, words: list[str]) -> list[Reading]:
        """For German and Dutch: a word without what stands round it, or a separable verb in two parts."""
        key, trimming = key_of(" ".join(words)), _TRIMMINGS[self._language]
        if self._has(key) and self.is_common(key):
            return []
        core = [word for word in words[:-1] if not trimming.fullmatch(word.lower())] + words[-1:]
        if len(core) == 2 and core[1] not in ("ein", "zu") and trimming.fullmatch(core[1].lower()):
            core.pop()
        if len(core) == 2 and core[1].islower():
            verbs = (core[1] + lemma for lemma in self.readings(core[0].lower(), True))
            return [Reading(verb, verb) for verb in verbs if self._has(verb)][:1]
        return self.spelt_readings(core[0]) if len(core) == 1 else []

    def _variants(self, key: str) -> Iterator[str]:
        yield key
        if (bare := without_punctuation(key)) != key:
            yield bare
        if self._language == "en":
            yield _CLITIC.sub("", bare)
            yield re.sub(r"^(?:to|an?|the) | (?:sb|sth|someone|something)$", "", bare)
            yield from american_spellings(bare)

    def _readings(self, key: str, in_text: bool) -> list[str]:
        if " " in key:
            return self._phrase_readings(key)
        forms = self._forms(key)
        lemmas = [form.lemma for form in forms]
        if not self._has(key):
            return lemmas
        if forms and forms[0].wins >= (Wins.IN_TEXT if in_text else Wins.ALWAYS):
            return [*lemmas, key]
        return [key, *lemmas]

    def _phrase_readings(self, key: str) -> list[str]:
        first, *rest = key.split()
        if len(rest) >= _LONGEST_PHRASE:
            return [key] if self._has(key) else []
        phrases = [f"{start} {end}" for start in self._with_lemmas(first) for end in self._endings(rest)]
        found = [phrase for phrase in dict.fromkeys(phrases) if self._has(phrase)]
        found += [form.lemma for store in self._stores for form in store.forms(key)]
        everyday = self.phrase([first, *rest])
        return list(dict.fromkeys([everyday, *found] if everyday else found))

    def _endings(self, words: list[str]) -> Iterator[str]:
        """How a dictionary may write a phrase's words after the first: "up my mind" as "up one's mind"."""
        yield " ".join(words)
        if self._language != "en":
            return
        if words[-1].endswith("s"):
            for form in self._forms(words[-1]):
                yield " ".join([*words[:-1], form.lemma])
        if len(words) == 2 and words[0] in _OBJECTS and words[1] in PARTICLES:
            yield words[1]
        for place, word in enumerate(words):
            for general in _placeholders(word):
                yield " ".join([*words[:place], general, *words[place + 1 :]])

    def _with_lemmas(self, key: str) -> list[str]:
        forms = self._forms(key)
        lemmas = [form.lemma for form in forms]
        return [*lemmas, key] if forms and forms[0].wins == Wins.ALWAYS else [key, *lemmas]

    def _has(self, key: str) -> bool:
        return any(store.has(key) for store in self._stores)

    def _read_phrases(self, first: str) -> frozenset[str]:
        return frozenset(phrase for store in self._trusted for phrase in store.phrases_from(first))

    def _read_forms(self, key: str) -> list[Form]:
        for store in self._trusted:
            if forms := [form for form in store.forms(key) if self._has(form.lemma)]:
                return forms
        if self._trusted is not self._stores and any(store.has(key) for store in self._trusted):
            return []
        for store in self._stores:
            if forms := [form for form in store.forms(key) if self._has(form.lemma)]:
                return forms
        if self._language == "en" and self._trusted is not self._stores:
            return []
        lemma = key_of(guess_lemma(key, self._language))
        if lemma == key or not self._has(lemma):
            return []
        # Dutch "huizen" is also a verb, but "huis" is so much commoner that the plural is the likely reading.
        shares = frequency.shares(self._language) if self._has(key) else {}
        outweighs = shares.get(lemma, 0) > _FAR_COMMONER * shares.get(key, 0)
        return [Form(key, lemma, Wins.ALWAYS if outweighs else Wins.IN_TEXT)]


def fitted(definition: Definition, reading: Reading, written: str) -> Definition:
    """With the senses first that an inflected form can have: "höheren" is no adverb, and "seiner" no verb."""
    first = next((sense for sense in definition.senses if sense.pos in reading.pos), None)
    if first is None or key_of(written) == reading.key or first is definition.senses[0]:
        return definition
    others = sorted(
        (sense for sense in definition.senses if sense is not first), key=lambda s: (s.rare, s.pos not in reading.pos)
    )
    inflections = () if definition.senses[0].pos == "v." else definition.inflections
    return definition._replace(senses=(first._replace(rare=False), *others), inflections=inflections)


def _placeholders(word: str) -> tuple[str, ...]:
    if word in _POSSESSIVES:
        return ("one's", "someone's", "someone") if word == "her" else ("one's", "someone's")
    if word in _OBJECTS:
        return ("someone", "something")
    return ("oneself",) if _REFLEXIVE.fullmatch(word) else ()


def corrections(key: str, stores: Sequence[Store], frequency: Callable[[str], float], limit: int) -> list[str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    reach = 1 if len(key) <= 3 else 2 if len(key) <= 7 else 3
    known = {word for store in stores for word in store.spellings(len(key) - reach, len(key) + reach, " " in key)}
    close = process.extract(key, sorted(known - {key}), scorer=OSA.distance, score_cutoff=reach, limit=300)
    costs = {word: _ZIPF_PER_EDIT * slips(key, word, edits) - frequency(word) for word, edits, _place in close}
    best = sorted(costs, key=costs.__getitem__)[:limit]
    return [word for word in best if costs[word] <= costs[best[0]] + 1.5 * _ZIPF_PER_EDIT]


def slips(typed: str, word: str, edits: float) -> float:
    """Edits, weighed by how people err: they keep the sound, the letters and above all the first letter."""
    typed_sound, sound = _sound(typed), _sound(word)
    if typed_sound == sound:
        return 0.2 * edits
    only_vowels = re.sub("[aeiouy]+", "a", typed_sound) == re.sub("[aeiouy]+", "a", sound)
    likely = only_vowels or sorted(typed) == sorted(word)
    return edits * (0.6 if likely else 1) + 0.5 * (typed_sound[0] != sound[0])


def _sound(word: str) -> str:
    for pattern, replacement in _SAME_SOUNDS:
        word = re.sub(pattern, replacement, word)
    return word
