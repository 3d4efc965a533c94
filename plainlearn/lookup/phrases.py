"""Finding the phrasal verbs, idioms and compounds of a sentence, and passing over literal uses of their words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from plainlearn.dictionaries.idioms import Choice, Idiom, idioms
from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.nouns import ANIMAL, IDEA, PERSON, PHYSICAL, PLACE, THING, TIME, is_bodily, kinds_of
from plainlearn.dictionaries.tagging import lemma_as
from plainlearn.lookup.parsing import Word
from plainlearn.lookup.syntax import IT, NOBODY, THEY, UNKNOWN, Kinds, Sentence

_LONGEST_PHRASE = 6
_LONGEST_OBJECT = 9
# How far from a phrase its context reaches, in words.
_REACH = 25
_FINITE = ("VV(FIN", "VV(IMP", "VA(FIN", "WW(pv")
_SLOTS = frozenset(("one's", "someone's", "someone", "something", "oneself", "one"))
_SHAPES = frozenset(("vi", "vt", "vp"))
_NEVER_PREPOSITIONS = frozenset(("away", "back", "together", "apart", "aside", "forward"))
_MOSTLY_PREPOSITIONS = frozenset(("in", "on", "by", "through", "over", "about"))
_PARTICLES = frozenset(("up", "down", "out", "off", "away"))
_DIRECTIONS = frozenset(("to", "onto", "into", "from", "of", "towards", "toward", "through"))
_WHEN = frozenset(("last", "this", "that", "every", "any", "next", "all", "yesterday", "today", "tomorrow", "tonight"))
_DEGREES = frozenset(
    ("no", "any", "much", "more", "some", "little", "enough", "few", "a", "such", "own", "very", "so", "too")
)
# With these verbs, a particle most often just says which way.
_MOVEMENTS = frozenset(
    re.findall(
        r"\w+",
        "back blow bounce bring carry climb come crawl cut drag draw drift drive drop fall float flow fly get go hang"
        " hold jump kick lay lean lie lift look march move pass pour pull push put reach ride rise roll run rush sail"
        " send set sink sit slide slip stand stay step stick swim take throw turn walk wander",
    )
)
_WHERE = _DIRECTIONS | {"on", "in", "over", "under", "across", "off", "with", "against", "down", "behind", "beside"}
# Their first sense is bodily, but most of their uses are not.
_LIGHT_VERBS = frozenset(
    re.findall(
        r"\w+",
        "apply arrive come cover follow get go have join leave lose meet move pass put raise reach relax return run set"
        " settle stop take travel turn use visit withdraw",
    )
)
# Idioms are used there as much as anywhere.
_MEETING_PLACES = frozenset(("building", "office", "classroom", "home", "house", "room", "shop", "region", "facility"))


class Phrase(NamedTuple):
    headword: str
    # Of its own words. An object in the middle is not among them.
    places: tuple[int, ...]
    pos: str = ""
    # That of the sense which fits, where the table of idioms tells.
    explanation: str = ""


class _Match(NamedTuple):
    places: tuple[int, ...]
    # The start and end of an object that stands inside.
    inner: tuple[int, int] | None = None


class PhraseFinder:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._lemmas = lru_cache(maxsize=50_000)(library.lemmas)
        self._is_translated = lru_cache(maxsize=50_000)(self._has_translation)

    def phrases(self, words: Sequence[Word]) -> list[Phrase]:
        """No two share a word. One of the table's beats one that only a dictionary has, and then the longer wins."""
        sentence = Sentence(words)
        starts = [place for place, word in enumerate(words) if word.is_word and not word.is_native]
        found: list[Phrase] = []
        for source in (self._of_the_table, self._separable, self._of_dictionaries):
            some = (phrase for start in starts for phrase in source(sentence, start))
            found += sorted(some, key=lambda phrase: (-len(phrase.places), phrase.places[-1] - phrase.places[0]))
        chosen: list[Phrase] = []
        taken: set[int] = set()
        for phrase in found:
            if taken.isdisjoint(phrase.places):
                chosen.append(phrase)
                taken.update(phrase.places)
        return chosen

    def _of_the_table(self, sentence: Sentence, start: int) -> Iterator[Phrase]:
        word = sentence[start]
        if self._library.target != "en" or (word.is_name and sentence[start - 1].is_word):
            return
        near = {part for each in sentence.words[start + 1 : start + _REACH] for part in self._forms(each)}
        for first in self._forms(word):
            for key, needed in _by_first_word().get(first, ()):
                senses = idioms()[key]
                is_verb = senses[0].pos == "v." or key == "have to"
                if not needed <= near or not (sentence.may_be_verb(start) if is_verb else first == word.key):
                    continue
                for match in self._matches(sentence, start, key.split()[1:], senses):
                    scores = [_fit(sense, sentence, match) for sense in senses]
                    if max(scores) and key in self._lemmas(key):
                        sense = senses[scores.index(max(scores))]
                        yield Phrase(key, match.places, sense.pos, sense.explanation)
                        break

    def _separable(self, sentence: Sentence, start: int) -> Iterator[Phrase]:
        """A German or Dutch verb whose prefix closes the clause, as in "Er fängt morgen an"."""
        if self._library.target not in ("de", "nl") or not sentence.is_a(start, *_FINITE):
            return
        for end in range(start + 1, start + _REACH):
            word = sentence[end]
            if (not word.is_word and not word.text[0].isalnum()) or sentence.is_a(end, *_FINITE):
                return
            is_last = sentence[end + 1].tag.pos in ("conj.", "prep.") or not sentence[end + 1].text[0].isalnum()
            if word.text.islower() and (is_last or sentence.is_a(end, "PTKVZ", "VZ(fin")) and word.tag.pos != "pron.":
                verbs = (
                    word.key + lemma for lemma in (sentence[start].lemma or "", *self._lemmas(sentence[start].key))
                )
                if verb := next((verb for verb in verbs if verb != word.key and verb in self._lemmas(verb)), None):
                    yield Phrase(verb, (start, end), "v.")
                    return

    def _forms(self, word: Word) -> list[str]:
        if not word.is_word:
            return []
        # No dictionary has the verb of "chickened out".
        lemmas = self._lemmas(word.text) or [lemma_as(word.key, word.tag, "en")]
        return list(dict.fromkeys([word.key, *lemmas]))

    def _matches(self, sentence: Sentence, start: int, rest: list[str], senses: list[Idiom]) -> Iterator[_Match]:
        for places in self._following(sentence, start + 1, rest, senses[0]):
            yield _Match((start, *places))
        if any("vt" in sense.marks for sense in senses):
            for end in range(start + 2, start + 2 + _LONGEST_OBJECT):
                for places in self._following(sentence, end, rest, senses[0]):
                    if sentence.is_noun_phrase(start + 1, end, loosely=len(rest) > 1) or (
                        end == start + 2
                        and sentence[start + 1].key in ("it", "them", "me", "him", "us", "this", "that")
                    ):
                        yield _Match((start, *places), (start + 1, end))

    def _following(self, sentence: Sentence, place: int, parts: list[str], idiom: Idiom) -> Iterator[tuple[int, ...]]:
        """Each way in which the words from here on are these parts of a headword."""
        if not parts:
            yield ()
            return
        part, word = parts[0], sentence[place]
        if part in ("someone", "something", "someone's"):
            for end in range(place + 1, place + 5):
                if _fills(sentence, place, end, part):
                    yield from self._following(sentence, end, parts[1:], idiom)
        elif self._is_part(word, part, idiom, is_last=len(parts) == 1):
            yield from ((place, *others) for others in self._following(sentence, place + 1, parts[1:], idiom))
        elif _may_come_between(sentence, place, part, idiom):
            yield from self._following(sentence, place + 1, parts, idiom)

    def _is_part(self, word: Word, part: str, idiom: Idiom, is_last: bool) -> bool:
        if word.key == part or not word.is_word:
            return word.key == part
        if part == "one's":
            return word.key in ("my", "your", "his", "her", "its", "our", "their")
        if part in ("oneself", "one"):
            return word.key.endswith(("self", "selves")) if part == "oneself" else word.tag.code == "PNP"
        if part in ("a", "an"):
            return word.key in ("a", "an") or (word.key in ("no", "any") and idiom.pos == "v.")
        if part in ("is", "can"):
            return word.key in ("was", "could")
        return (
            is_last
            and (idiom.pos in ("n.", "v.") or "one's" in idiom.headword)
            and word.key in (f"{part}s", f"{part}es")
        )

    def _of_dictionaries(self, sentence: Sentence, start: int) -> Iterator[Phrase]:
        if self._library.target == "ja":
            return
        run = list(takewhile(lambda word: word.is_word, sentence.words[start : start + _LONGEST_PHRASE]))
        for length in range(len(run), 1, -1):
            key = self._library.phrase([word.text for word in run[:length]])
            places = tuple(range(start, start + length))
            if key and self._library.target != "en":
                if not all(word.is_grammar for word in run[:length]):
                    yield Phrase(key, places)
            elif key and key not in _endings_of_idioms():
                pos = _plausible(sentence, places, key)
                if pos is not None and self._is_translated(key):
                    yield Phrase(key, places, pos)

    def _has_translation(self, key: str) -> bool:
        """To a learner who has each word's Chinese, "funny story" with only its English is a loss."""
        definition = self._library.define(key, as_written=True)
        return definition is not None and (self._library.native != "zh" or bool(definition.senses[0].meaning))


@cache
def _by_first_word() -> dict[str, list[tuple[str, frozenset[str]]]]:
    """The table's keys, each with the words that must follow its first."""
    found = defaultdict(list)
    for key in idioms():
        first, *rest = key.split()
        found[first].append((key, frozenset(rest) - _SLOTS - {"a", "an", "is", "can"}))
    return dict(found)


@cache
def _endings_of_idioms() -> frozenset[str]:
    """Where "in hot water" is literal, so is WordNet's "hot water"."""
    return frozenset(
        (*idioms(), *(key.partition(" ")[2] for key in idioms() if key.startswith(("the ", "in ", "on "))))
    )


def _fills(sentence: Sentence, start: int, end: int, slot: str) -> bool:
    last = sentence[end - 1]
    if slot != "someone's":
        is_whole = sentence.is_noun_phrase(start, end) or (end == start + 1 and last.key == "her")
        return is_whole and (slot == "something" or not sentence.kinds_at(end - 1) & PHYSICAL)
    if end == start + 1 and last.key in ("my", "your", "his", "her", "our", "their"):
        return True
    return last.key.endswith("'s") and sentence.is_noun_phrase(start, end) and not sentence.kinds_at(end - 1) & PHYSICAL


def _may_come_between(sentence: Sentence, place: int, part: str, idiom: Idiom) -> bool:
    """As in "pay close attention", "get on well with" and "so far, so good"."""
    word = sentence[place]
    if word.key in (",", "-"):
        return idiom.pos == "phr." or (word.key == "-" and idiom.pos != "v." and sentence[place - 1].end == word.start)
    if idiom.pos != "v." or not word.is_word or word.key in ("there", "here", "home", "back", "away"):
        return False
    if sentence.is_a(place, "AV0") and sentence[place + 1].key == part:
        return word.key in ("right", "well") or (word.key.endswith("ly") and "vp" in idiom.marks)
    if part in ("strings", "eyebrows", "light"):
        return word.key in (*_DEGREES, "new", "fresh")
    is_noun = bool(kinds_of(part) & {IDEA, TIME}) and len(part) > 2 and part not in _PARTICLES
    return is_noun and not idiom.marks & {"fig", *_SHAPES} and (sentence.is_a(place, "AJ") or word.key in _DEGREES)


def _fit(idiom: Idiom, sentence: Sentence, match: _Match) -> int:
    """0 if the words are not used in this sense. It is more for each rule that a word bears out."""
    start, after = match.places[0], match.places[-1] + 1
    marks = idiom.marks
    link = sentence.link_before(start) if idiom.pos != "v." else None
    if "never" in marks or ("be" in marks and link is None) or not _ends_rightly(marks, sentence, after, link):
        return 0
    subject = sentence.subject_of(start if link is None else link)
    if subject == NOBODY and link is not None:
        subject = sentence.kinds(link + 1)
    objects = _object(idiom, sentence, match) if marks & _SHAPES else UNKNOWN
    if objects is None:
        if "vi" not in marks or not _stands_alone(sentence, match):
            return 0
        objects = UNKNOWN
    elif marks & _SHAPES and not match.inner and sentence.is_passive(start) and "vt" in marks:
        subject = UNKNOWN
    around = [word for place, word in _around(sentence, match.places)]
    context = frozenset(form for word in around for form in (word.key, word.lemma) if form)
    if ("fig" in marks and _is_physical(sentence, match.places, subject)) or context & idiom.context.barred:
        return 0
    if idiom.context.wanted and not context & idiom.context.wanted:
        return 0
    scores = [_suits(idiom.object, objects), _suits(idiom.subject, subject)]
    return min(scores) and sum(scores) + bool(idiom.context.wanted)


def _ends_rightly(marks: frozenset[str], sentence: Sentence, after: int, link: int | None) -> bool:
    # In "face the music stand", the last word is part of another noun.
    if sentence.is_a(after - 1, "NN1") and sentence.is_a(after, "NN") and sentence.has_object_at(after):
        return False
    if "verb" in marks:
        return link is None and (sentence.is_a(after, "V", "AV0", "XX0") or not sentence[after].is_word)
    if "stop" in marks:
        return not sentence[after].is_word or TIME in sentence.kinds(after)
    return "end" not in marks or not (sentence.has_object_at(after) or sentence[after].key == "-")


def _object(idiom: Idiom, sentence: Sentence, match: _Match) -> Kinds | None:
    """None if it has none in a place where this sense can have one."""
    start, after = match.places[0], match.places[-1] + 1
    last = sentence[after - 1].key
    if match.inner:
        is_preposition = sentence.has_object_at(after) or (last in ("in", "on") and sentence.is_a(after, "VVG", "DTQ"))
        if "vt" not in idiom.marks or (last in ("out", "off") and _leads_somewhere(sentence, after)):
            return None
        if is_preposition and len(match.places) == 2 and not ("two" in idiom.marks or last in _NEVER_PREPOSITIONS):
            return None
        return sentence.kinds(*match.inner)
    if not idiom.marks & {"vt", "vp"} or (idiom.pos != "v." and sentence.is_a(after, "VVI", "VVB")):
        return None
    if "vt" in idiom.marks and sentence.is_passive(start) and not sentence.has_object_at(after):
        return sentence.subject_of(start) - NOBODY
    if sentence[start - 1].key in ("is", "are", "was", "were", "been", "be") and sentence.is_a(start, "VVN"):
        if "two" in idiom.marks or not sentence.has_object_at(after):
            return sentence.subject_of(start) - NOBODY
        if idiom.pos == "v.":
            return None
    # The tagger takes "force" for a verb in "resorted to force."
    is_noun = (
        last == "to" and sentence[after].is_word and not sentence[after + 1].is_word and kinds_of(sentence[after].key)
    )
    following = sentence.kinds_at(after) if is_noun and "vp" in idiom.marks else sentence.object_at(after)
    if following is not None and not ("vi" in idiom.marks and TIME in following):
        # "turned it down", but "turned down it" only of a street.
        is_pronoun = (
            sentence[after].key in ("it", "them", "me", "him", "us") and sentence.noun_phrase(after) == after + 1
        )
        return None if is_pronoun and not idiom.marks & {"vp", "two"} else following
    if sentence[after].key == '"' and sentence[after + 1].is_word:
        return UNKNOWN
    return None if "vi" in idiom.marks else sentence.fronted_object(start)


def _stands_alone(sentence: Sentence, match: _Match) -> bool:
    """Whether a verb and its particle have no object, and do not just say which way someone goes."""
    after = match.places[-1] + 1
    if match.inner or sentence[after].key in ("-", "how", "what", "why", "whether"):
        return False
    if len(match.places) > 2:
        return True
    if sentence[after - 1].key in _MOSTLY_PREPOSITIONS and sentence.noun_phrase(after) > after:
        return sentence[after].key in _WHEN
    moves = sentence[match.places[0]].lemma in _MOVEMENTS and sentence[after - 1].key not in ("away", "through")
    return not sentence.has_object_at(after) and not (moves and _leads_somewhere(sentence, after))


def _leads_somewhere(sentence: Sentence, place: int) -> bool:
    return sentence[place].key in _DIRECTIONS and bool(sentence.kinds(place + 1) & PHYSICAL)


def _suits(choice: Choice, kinds: Kinds) -> int:
    """0 for no, 1 for perhaps, 2 for a kind that is asked for and 3 for the very word."""
    if kinds & choice.barred:
        return 0
    if not choice.wanted:
        return 1
    if shared := kinds & choice.wanted:
        return 3 if any(map(str.islower, shared)) else 2
    if kinds == IT:
        return int(not choice.wanted <= {PERSON, "ING", *NOBODY})
    return int(PERSON in choice.wanted) if kinds == THEY else int(kinds == UNKNOWN)


def _around(sentence: Sentence, places: Sequence[int]) -> Iterator[tuple[int, Word]]:
    near = range(max(places[0] - _REACH, 0), min(places[-1] + _REACH, len(sentence.words)))
    return ((place, sentence[place]) for place in near if place not in places)


def _is_physical(sentence: Sentence, places: Sequence[int], subject: Kinds) -> bool:
    """Whether the scene is one of things that can be touched, as when beans are spilled "on the floor"."""
    if ANIMAL in subject:
        return True
    weight = 0.0
    for place, word in _around(sentence, places):
        if sentence.is_a(place, "NN") and not sentence.is_a(place + 1, "NN") and not word.is_name:
            kinds = sentence.kinds_at(place)
            is_thing = bool(kinds & {THING, ANIMAL}) or (PLACE in kinds and not kinds & _MEETING_PLACES)
            weight += 1 if is_thing else -0.5 * (IDEA in kinds)
        elif sentence.is_a(place, "VV") and word.lemma not in _LIGHT_VERBS:
            weight += is_bodily(word.lemma or "")
    after = places[-1] + 1 + (sentence[places[-1] + 1].key == "all")
    if sentence[after].key in _WHERE and sentence.has_object_at(after + 1) and not sentence.is_a(after, "TO0"):
        kinds = sentence.kinds(after + 1)
        is_way = sentence[after].key in ("to", "onto", "into", "from", "through", "off", "across")
        weight += is_way or bool(kinds & PHYSICAL and not kinds & _MEETING_PLACES)
    return weight >= 1


def _plausible(sentence: Sentence, places: Sequence[int], key: str) -> str | None:
    """The part of speech of a phrase that only a dictionary has. None if these words are hardly that phrase."""
    first, last = places[0], places[-1]
    if not sentence[first].tag.code or any(sentence[place].is_name for place in places[1:]):
        return None
    if sentence[first].key in ("very", "too", "just", "so"):
        return None
    names_a_thing = sentence.is_a(last, "NN") and bool(sentence.kinds_at(last) & PHYSICAL)
    if sentence.is_a(first, "PR", "AVP", "AV0", "TO0", "AT0", "DT0", "CJ"):
        is_cut_short = sentence.is_a(last + 1, "NN") and not sentence.is_a(last, "PR", "AV")
        is_bare = sentence.is_a(last, "AT0", "DPS", "V") or sentence.is_a(first, "AT0")
        return None if names_a_thing or is_cut_short or is_bare or sentence[last + 1].key == "of" else ""
    if sentence.is_a(last, "NN") and (kinds := kinds_of(key)) and not sentence.is_a(first, "VVB", "VVD", "VVI", "VVZ"):
        if sentence.is_a(first, "VV") and not sentence.is_a(first - 1, "AT0", "DPS", "AJ", "DT0"):
            return None
        # "hot water" and "big fish" are mostly just that.
        is_figurative = names_a_thing and sentence.is_a(first, "AJ") and not kinds & PHYSICAL
        return None if is_figurative else "n."
    if not sentence.is_a(first, "VV"):
        return None
    if len(places) == 2 and sentence[last].key in _PARTICLES:
        is_way = sentence[first].lemma in _MOVEMENTS or PLACE in sentence.kinds(last + 1)
        return None if is_way or sentence[last + 1].key == "of" else "v."
    if sentence.is_a(last, "NN") and not sentence.is_a(last + 1, "NN"):
        return None if names_a_thing and _is_physical(sentence, places, sentence.subject_of(first)) else "v."
    return None
