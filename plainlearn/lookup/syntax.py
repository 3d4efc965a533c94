"""Just enough English syntax to find what a verb's subject and object are, from the tags of the words."""

import re
from collections.abc import Sequence

from plainlearn.dictionaries.nouns import IDEA, PERSON, TIME, kinds_of
from plainlearn.lookup.parsing import Word

Kinds = frozenset[str]
# "it" and "this" may be anything but a person, "they" anything at all, and a command has no subject.
IT, THEY, NOBODY = frozenset({"IT"}), frozenset({"THEY"}), frozenset({"NOBODY"})
UNKNOWN: Kinds = frozenset()
_EDGE = Word(".", 0, 0, is_word=False)
_PEOPLE = re.compile(r"(?:i|me|you|he|him|she|her|we|us|who|whom|(?:my|your|him|her|our|them)sel(?:f|ves))(?:'\w+)?")
_OBJECT_PRONOUNS = frozenset(("me", "you", "him", "her", "it", "us", "them"))
_MEASURES = frozenset(("bit", "little", "lot", "notch", "percent"))
_CLAUSE_OPENERS = frozenset(("that", "what", "how", "why", "whether", "who", "where", "which", "whatever"))
_LINKS = frozenset(
    ("be", "feel", "seem", "look", "sound", "become", "get", "stay", "remain", "keep", "leave", "land", "find", "prove")
)


class Sentence:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words

    def __getitem__(self, place: int) -> Word:
        return self.words[place] if 0 <= place < len(self.words) else _EDGE

    def is_a(self, place: int, *codes: str) -> bool:
        return self[place].tag.code.startswith(codes)

    def may_be_verb(self, place: int) -> bool:
        """The tagger takes many a verb for a noun, as in "Hand it in", but the word before shows which it can be."""
        if self.is_a(place - 1, "AT0", "DPS") and self[place - 1].key not in ("her", "no"):
            return False
        if self.is_a(place, "V") or not self[place].tag.code or self[place].key.endswith("ed"):
            return True
        if self[place].key.endswith("ing") or self[place - 1].key == "to":
            return True
        return not (self.is_a(place - 1, "AJ", "PR", "CRD", "VV", "AT0", "ORD") or self._is_possessive(place - 1))

    def noun_phrase(self, start: int) -> int:
        """The place after the noun phrase that starts here, or `start` if there is none."""
        word = self[start]
        if word.key in _OBJECT_PRONOUNS and not (word.key == "her" and self.is_a(start + 1, "NN", "AJ", "CRD")):
            return start + 1 + (self[start + 1].key in ("all", "both"))
        if (self.is_a(start, "PNI") or word.key.endswith(("self", "selves"))) and not self._is_possessive(start):
            return start + 1
        place = start
        while self.is_a(place, "AT0", "DPS", "DT0", "CRD", "ORD") or self[place].key in ("$", "£", "her", "same"):
            place += 1
        end = place
        while self._modifies(place, place > start) or self.is_a(place, "N") or self[place].is_name:
            if self.is_a(place, "N") or self[place].is_name:
                if place > start and self.is_a(place - 1, "N") and self._is_day(place):
                    break
                end = place + 1
            elif end > start and self.is_a(end - 1, "N") and not (self._is_possessive(end - 1) or self._joins(end)):
                break
            place += 1
        # After "the", a word is a noun whatever the tagger says.
        if end > start and self.is_a(end - 1, "AT0", "DPS") and self[end].is_word and not self.is_a(end, "PR", "AVP"):
            return end + 1
        return end

    def is_noun_phrase(self, start: int, end: int, loosely: bool = False) -> bool:
        """`loosely` lets it have any preposition inside, and not only "of"."""
        while start < (place := self.noun_phrase(start)) < end:
            if not (self[place].key in ("of", "and", "or") or (loosely and self.is_a(place, "PR"))):
                return False
            start = place + 1
        return start < end <= place

    def kinds(self, start: int, end: int | None = None) -> Kinds:
        """What the noun phrase that starts here names, with its head's own headword."""
        head = min(self.noun_phrase(start), end or len(self.words)) - 1
        if self[start].key in _OBJECT_PRONOUNS and self[head].key in ("all", "both"):
            head = start
        if self[head + 1].key == "of" and self.is_a(head, "DT0", "CRD", "PNI") and end != head + 1:
            return self.kinds(head + 2, end) | {self[head].key}
        return self.kinds_at(head) if head >= start else UNKNOWN

    def kinds_at(self, place: int) -> Kinds:
        word = self[place]
        key = word.key.partition("'")[0]
        if _PEOPLE.fullmatch(word.key):
            return frozenset({PERSON})
        if key in ("they", "them", "these", "those"):
            return THEY
        if key in ("it", "this", "that", "what", "which"):
            return IT
        if key in ("something", "anything", "everything", "nothing"):
            return frozenset({IDEA, key})
        kinds = kinds_of(word.lemma or key)
        if word.is_name and not kinds & {TIME, "language", "city", "country", "river"}:
            return frozenset({PERSON}) if word.tag.is_name or not kinds else kinds
        return kinds | {word.lemma or key, key}

    def object_at(self, place: int) -> Kinds | None:
        """What follows a verb as its object. None if nothing does."""
        if self[place].key.endswith("ing") and self.is_a(place, "V", "AJ") and not self.is_a(place + 1, "NN"):
            return frozenset({IDEA, "ING"})
        if self.is_a(place, "VVG"):
            return frozenset({IDEA, "ING"})
        if self[place].key in _CLAUSE_OPENERS and not self.is_a(place + 1, "NN"):
            return IT
        return self.kinds(place) if self.noun_phrase(place) > place else None

    def has_object_at(self, place: int) -> bool:
        """ "last night" and "a bit" are none."""
        if self.noun_phrase(place) == place or self.is_a(place, "CJ") or self[place].key in ("first", "next", "more"):
            return False
        kinds = self.kinds(place)
        return not (TIME in kinds or kinds & _MEASURES or self[place].key == "each")

    def subject_of(self, verb: int) -> Kinds:
        place = self._subject_place(verb)
        return NOBODY if place is None else self.kinds_at(place)

    def is_passive(self, verb: int) -> bool:
        before = self._before_adverbs(verb)
        if self[verb].key.endswith("ing") or self.is_a(verb, "VVZ", "VVI"):
            return False
        return (
            self._is_be(before) or self[before].lemma in ("get", "feel") or self.is_a(verb, "VVN") > self._has(before)
        )

    def fronted_object(self, verb: int) -> Kinds | None:
        """The object in "the word that I looked up", "a word to look up" and "What did you look up?"."""
        if self[verb - 1].key == "to" and self.is_a(verb - 2, "NN", "PNI"):
            return self.kinds_at(verb - 2)
        if self[verb - 1].key == "to" and self[verb - 2].key in ("much", "lot", "more", "little"):
            return IT
        if self[verb - 1].key == "to" and self.is_a(verb - 2, "AJ") and self[verb - 2].key not in ("able", "ready"):
            return UNKNOWN if PERSON not in self.subject_of(verb) else None
        place = self._subject_place(verb)
        if place is None:
            return None
        place -= 1
        while self.is_a(place, "AT0", "DPS", "AJ", "VB", "VD", "VM", "VH"):
            place -= 1
        if self[place].key in ("that", "which") and self.is_a(place - 1, "NN", "PNI"):
            return self.kinds_at(place - 1)
        if self[place].key in ("what", "who", "whom", "which"):
            return self.kinds_at(place)
        return kinds if self.is_a(place, "NN", "PNI") and TIME not in (kinds := self.kinds_at(place)) else None

    def link_before(self, place: int) -> int | None:
        """The place of the verb that makes a predicate of what starts here: "is" in "It is not really a ..."."""
        place -= 1
        while self.is_a(place, "AV0", "XX0", "AT0", "DT0", "DPS", "AJ0", "PNP", "PNX") or self._is_possessive(place):
            if self._is_be(place) or self[place].lemma in _LINKS:
                break
            place -= 1
        if self[place - 1].key == "there" or self[place].key == "there's":
            return None
        return place if self._is_be(place) or self[place].lemma in _LINKS or self[place].key == "up" else None

    def _subject_place(self, verb: int) -> int | None:
        place = verb if "'" in self[verb].key and self.is_a(verb, "PN", "N", "DT") else verb - 1
        # In "He fell and passed out" and "She tried to give up", the subject is that of the first verb.
        while self[place].is_word and not self.is_a(place, "N", "PN", "DT0", "DTQ", "CRD"):
            if self[place].key in ("and", "but", "then") and place:
                verbs = [each for each in range(max(place - 15, 0), place) if self.is_a(each, "V")]
                return self._subject_place(verbs[0]) if verbs else None
            if self.is_a(place, "AT0", "DPS") and place + 1 < verb:
                return place + 1
            place -= 1
        if not self[place].is_word:
            return None
        if self[place].key in ("who", "that", "which", "all", "both") and self.is_a(place - 1, "N", "PN"):
            place -= 1
        start = place
        while self.is_a(start - 1, "AT0", "DPS", "AJ", "NN", "CRD", "DT0") and self.is_a(place, "N"):
            start -= 1
        # "the plan for the bridge"
        if self.is_a(start - 1, "PR") and self.is_a(start - 2, "NN") and self.is_a(place, "N"):
            return start - 2
        return place

    def _before_adverbs(self, place: int) -> int:
        place -= 1
        while self.is_a(place, "AV0", "XX0"):
            place -= 1
        return place

    def _is_be(self, place: int) -> bool:
        word = self[place]
        is_short = word.key.endswith(("'m", "'re")) or (word.key.endswith("'s") and not self.is_a(place, "N", "V"))
        return is_short or self.is_a(place, "VB")

    def _has(self, place: int) -> bool:
        """The tagger often takes a past tense for a participle, so a subject counts here too."""
        return self.is_a(place, "VH", "PN", "N", "CJ") or self[place].key.endswith(("'ve", "'d"))

    def _is_possessive(self, place: int) -> bool:
        return self[place].key.endswith("'s") and self.is_a(place, "N", "PNI")

    def _joins(self, place: int) -> bool:
        return self[place].key in ("-", "'")

    def _is_day(self, place: int) -> bool:
        return self[place].key.endswith("day") and len(self[place].key) > 3 and self[place].key != "holiday"

    def _modifies(self, place: int, is_inside: bool) -> bool:
        if self.is_a(place, "AJ", "CRD") or (is_inside and self._joins(place)):
            return True
        if self[place].key in ("much", "many", "more", "few"):
            return self.is_a(place + 1, "N", "AJ")
        if self.is_a(place, "AV0"):
            return (
                self[place].key in ("too", "so", "very")
                or self[place + 1].key == "too"
                or (is_inside and self.is_a(place + 1, "AJ"))
            )
        return is_inside and self.is_a(place, "VVG", "VVN", "DT0", "ORD") and self.is_a(place + 1, "N", "AJ")
