"""Which German words a form may be, by its capital and by how often HanTa has seen it as each."""

import re
from collections.abc import Iterator, Sequence

from plainlearn.dictionaries.records import Reading
from plainlearn.dictionaries.spelling import key_of
from plainlearn.dictionaries.store import Store
from plainlearn.dictionaries.tagging import Tag, analyses, guess_lemma

# What a dictionary may call a word that the tagger calls so.
_PARTS_OF_SPEECH = {"n.": ("n.",), "v.": ("v.",), "adj.": ("adj.", "num."), "pron.": ("pron.", "det.", "adj.")}
# These stand only before a noun. Without an ending they are other words.
_NEVER_BARE = ("erst", "link", "nächst")
# The verbs of forms that the tagger mistakes.
_VERBS = {"kannte": "kennen", "kannten": "kennen", "gelangt": "gelangen", "gelegen": "liegen"}
_COMPARED = re.compile(r"(?:er|[sß]t)(?:e[mnrs]?)?$")
# What a missing capital takes from a noun's likelihood, as a logarithm: most where a headword is written just so.
_BESIDE_A_HEADWORD, _IF_INFLECTED = 3.0, 1.5


class German:
    def __init__(self, stores: Sequence[Store]) -> None:
        self._stores = stores

    def readings(self, word: str) -> list[Reading]:
        """Likeliest first. A capital marks a noun, but a noun is often typed without one."""
        key = key_of(word)
        stored = [form.lemma for store in self._stores for form in store.forms(key)]
        tagged = self._tagged(word)
        # A participle that serves as an adjective leads on to its verb.
        adjectives = (lemma for tag, lemma, _log in analyses(word, "de") if tag.pos == "adj.")
        verbs = (lemma for each in adjectives for tag, lemma, _log in analyses(each, "de") if tag.pos == "v.")
        listed = guess_lemma(word, "de")
        others = [word, listed, *(verb for verb in verbs if self._is(verb, ("v.",)))]
        others += [spelling for lemma in (*stored, key) for spelling in (lemma, lemma.capitalize())]
        found = [*tagged, *(Reading(key_of(each), each) for each in others if self._is(each))]
        if not word.islower():
            # The tagger must be borne out before "Zwecke" is a plural and not a tack.
            plurals = [each for each in tagged[:1] if each.key in (*stored, key_of(listed)) and each.pos == ("n.",)]
            found.sort(key=lambda each: (each not in plurals, each.spelling != word, each.spelling.islower()))
        return [each for place, each in enumerate(found) if each.spelling not in (e.spelling for e in found[:place])]

    def _tagged(self, word: str) -> list[Reading]:
        key = key_of(word)
        weighed = [
            (log, Reading(key_of(spelling), spelling, pos))
            for tag, lemma, log in analyses(word, "de")
            for pos in [_PARTS_OF_SPEECH.get(tag.pos, ())]
            for spelling in [next((each for each in self._spellings(key, tag, lemma) if self._is(each, pos)), "")]
            if spelling
        ]
        has_own = any(each.spelling == key for _log, each in weighed)

        def cost(log: float, reading: Reading) -> float:
            if reading.spelling.islower() or not word.islower():
                return -log
            return -log + (_BESIDE_A_HEADWORD if has_own else _IF_INFLECTED * (reading.key != key))

        return [reading for _log, reading in sorted(weighed, key=lambda pair: cost(*pair))]

    def _spellings(self, key: str, tag: Tag, lemma: str) -> Iterator[str]:
        """How a dictionary may write the tagger's lemma: "zweit" as "zweite"."""
        if tag.pos == "n.":
            # The tagger knows whether a noun is inflected, but the word list knows better of which.
            if key != key_of(lemma) and (listed := guess_lemma(key.capitalize(), "de")) != key.capitalize():
                yield listed
            yield from (
                lemma[:1].upper() + lemma[1:] + ending for ending in (("", "r") if tag.code == "NNA" else ("",))
            )
            return
        lemma = lemma.lower()
        if tag.pos != "adj.":
            yield _VERBS.get(key, lemma) if tag.pos == "v." else lemma
        # Only a comparison adds an umlaut, so "länge" is no form of "lang".
        elif set(key) & set("äöü") <= set(lemma) or _COMPARED.search(key):
            if key != lemma and (lemma in _NEVER_BARE or self._is(lemma + "e", ("num.",))):
                yield lemma + "e"
            yield from (lemma, lemma + "e", lemma + "er")

    def _is(self, headword: str, pos: Sequence[str] = ()) -> bool:
        """Whether it has an entry with these capitals, and as such a part of speech if the entry names any."""
        entries = (entry for store in self._stores for entry in store.entries(key_of(headword)))
        kinds = {gloss.pos for entry in entries if entry.headword == headword for gloss in entry.senses}
        # Ding calls "vierte" a noun, which it cannot be.
        is_unmarked = kinds == {""} or (kinds == {"n."} and headword.islower() and "num." in pos)
        return bool(kinds) and (not pos or is_unmarked or not kinds.isdisjoint(pos))
