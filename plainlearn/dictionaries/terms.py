"""The words of the learner's language that may translate a headword, and how far each is to be trusted."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from plainlearn.dictionaries.embedded.cedict import ChineseStore
from plainlearn.dictionaries.embedded.english_store import EnglishStore
from plainlearn.dictionaries.records import Clues, Example, Gloss
from plainlearn.dictionaries.spelling import has_chinese
from plainlearn.dictionaries.store import Store

_LABEL = re.compile(r"[\[<【]([^\]>】]{1,8})[\]>】] ?")
_BRACKETED = r"\([^()]*\)|（[^（）]*）"
_TERM = re.compile(rf"(?:{_BRACKETED}|[^,;，；])+")
_FRAME = re.compile(rf"{_BRACKETED}|\[[^\]]*\]|<[^>]*>|^(?:使|令人|使人)(?=..)")
_GAP = re.compile(r"\.{2,}|…+")
# "go的过去式" tells a form, and is no meaning.
_FORM_NOTE = re.compile("[a-z]\\s*的(?:过去|现在|复数|第三|比较|最高|ing|名词|异体|变形)")
_LONGEST_TERM = 40
_NAME_LABELS = ("人名", "地名", "男子名", "女子名", "电影", "网络")

# What each kind of witness adds to a term's worth. About 1 is one dictionary's word for it.
_LISTED, _LABELLED, _IN_WORDNET, _REVERSED, _OF_RELATIVE, _OF_SYNONYM = 1.15, 0.45, 0.5, 1.15, 0.55, 0.35
_LATER_IN_LINE = 0.07
# How a word that CC-CEDICT gives as a verb, or not as one, suits each part of speech.
_SUITS = {
    "to": {"v.": 1, "n.": 0.45, "adj.": 0.1},
    "to be": {"adj.": 1, "v.": 0.7},
    "": {"n.": 1, "adj.": 1, "adv.": 1, "v.": 0.15},
}
_ENDINGS = {"adj.": "的", "adv.": "地"}


class Piece(NamedTuple):
    """One of the terms in a dictionary's line."""

    written: str
    core: str
    label: str


@dataclass
class Term:
    core: str  # without the frame that dictionaries put round it: 缓和 for 使缓和 and 缓和的
    trust: dict[str, float] = field(default_factory=dict)  # by part of speech, or under "" for any
    written: dict[str, str] = field(default_factory=dict)  # likewise, as a dictionary has it
    # The senses for which it was found, and how surely.
    synsets: dict[str, float] = field(default_factory=dict)
    is_listed: bool = False  # in the headword's own entry
    commonness: float = 0
    # The sentences in whose translations it stands, and how many of those chance does not explain.
    sentences: list[Example] = field(default_factory=list)
    votes: float = 0

    def trusted(self, pos: str, amount: float, written: str = "") -> None:
        self.trust[pos] = self.trust.get(pos, 0) + amount
        if written:
            self.written.setdefault(pos, written)

    def worth(self, pos: str) -> float:
        """As a translation in this part of speech, or 0 if nothing speaks for that."""
        trust = self.trust.get(pos, 0) + self.trust.get("", 0)
        is_foreign = pos not in self.written and "" not in self.written and self.is_listed
        return max(0.01, trust + self.commonness - 0.5 * is_foreign) if trust else 0

    def merit(self, pos: str) -> float:
        return self.worth(pos) + 0.75 * math.log1p(self.votes)

    def shown(self, pos: str) -> str:
        return self.written.get(pos) or self.written.get("") or self.core


def pieces_of(line: str) -> list[Piece]:
    """A label that opens a line holds for all of it."""
    label = match[1] if (match := _LABEL.match(line)) else ""
    found = []
    for part in _TERM.findall(line[match.end() :] if match else line):
        own = _LABEL.match(part := part.strip())
        written = part[own.end() :] if own else part
        if core := core_of(written):
            found.append(Piece(written, core, own[1] if own else label))
    return found


def core_of(written: str) -> str:
    bare = max(_GAP.split(_FRAME.sub("", written)), key=len).strip().lower()
    # 美丽的 is 美丽, but 目的 is a word.
    return bare[:-1] if len(bare) > 2 and bare[-1] in "的地" else bare


def is_aside(gloss: Gloss) -> bool:
    """Whether a line tells a form, a name or what some abbreviation of these letters stands for."""
    label = _LABEL.match(gloss.meaning)
    return gloss.pos == "abbr." or bool(label and label[1] in _NAME_LABELS) or bool(_FORM_NOTE.search(gloss.meaning))


class Gatherer:
    """`bilingual` are the English dictionaries in the learner's language, and `wordnets` that language's wordnets."""

    def __init__(
        self,
        language: str,
        bilingual: Sequence[Store],
        wordnets: Sequence[Store],
        english: EnglishStore | None,
        chinese: ChineseStore | None,
    ) -> None:
        self.language, self._bilingual, self._wordnets = language, bilingual, wordnets
        self.english, self.chinese = english, chinese
        self.translations = lru_cache(maxsize=30_000)(self._read_translations)
        self.lemmas = lru_cache(maxsize=30_000)(self._read_lemmas)

    def gather(self, headword: str, lines: Sequence[Gloss], senses: Sequence[Gloss]) -> dict[str, Term]:
        """`lines` are a dictionary's in the learner's language, and `senses` WordNet's."""
        terms: dict[str, Term] = {}

        def term(core: str) -> Term:
            return terms.setdefault(core, Term(core))

        for line in lines:
            for place, piece in enumerate(() if is_aside(line) else pieces_of(line.meaning)):
                found = term(piece.core)
                if len(piece.written) <= _LONGEST_TERM and line.pos not in found.written:
                    trust = _LABELLED if piece.label else _LISTED
                    found.trusted(line.pos, trust - min(place, 6) * _LATER_IN_LINE, piece.written)
                    found.is_listed = True
        clued = [(sense.pos, sense.clues) for sense in senses if sense.clues and not sense.rare]
        is_chosen = self.language == "zh" and any(clues.rank for _pos, clues in clued)
        for pos, clues in clued if is_chosen else ():
            for piece in pieces_of(clues.chinese):
                term(piece.core).trusted(pos, _LISTED)
                term(piece.core).written[pos] = piece.written
        for pos, clues in clued:
            for core, written in self.lemmas(clues.synset).items():
                if not any(synset[-1] == clues.synset[-1] for synset in term(core).synsets):
                    term(core).trusted(pos, _IN_WORDNET, _with_ending(written, pos))
                term(core).synsets[clues.synset] = 2
        # With the senses chosen and a dictionary's lines beside them, there is nothing for CC-CEDICT to add.
        if self.chinese:
            for core, pos, trust, synset in (
                () if is_chosen and lines else self._reversed(self.chinese, headword, clued, bool(lines) or is_chosen)
            ):
                ending = _ENDINGS.get(pos, "") if len(core) > 1 and (synset or pos == "adj.") else ""
                term(core).trusted(pos, trust, core + ending if not term(core).is_listed else "")
                if synset:
                    term(core).synsets.setdefault(synset, 1)
            zipf = self.english.zipf(headword.lower()) if self.english else 0
            for found in terms.values():
                found.commonness = _commonness(found.core, self.chinese.zipf(found.core), zipf or 3.5)
        return {core: found for core, found in terms.items() if found.trust}

    def count_votes(self, terms: dict[str, Term], sentences: Sequence[Example]) -> None:
        """People's translations show which terms are in use. 看见 in one of them is no vote for 看."""
        translated = [each for each in sentences if each.translation]
        for sentence in translated:
            text = sentence.translation.lower()
            found = [core for core in terms if core in text]
            for core in found:
                if not any(core in other for other in found if other != core):
                    terms[core].sentences.append(sentence)
        for term in terms.values():
            zipf = self.chinese.zipf(term.core) or 0 if self.chinese else 0
            chance = 10 ** (zipf - 9) * (25 if len(term.core) == 1 else 8) + 0.01 * (len(term.core) == 1)
            term.votes = max(0.0, len(term.sentences) - chance * len(translated))
            if term.votes < len(term.sentences) / 2:
                term.sentences, term.votes = [], 0

    def _reversed(
        self, chinese: ChineseStore, headword: str, senses: Sequence[tuple[str, Clues]], has_lines: bool
    ) -> Iterator[tuple[str, str, float, str]]:
        """What CC-CEDICT gives for the word, or else for its relatives: core, part of speech, trust and synset."""
        key, is_name = headword.lower(), headword[0].isupper()
        parts = dict.fromkeys(pos for pos, _clues in senses)
        spellings = (key, *(clues.spelling.lower() for _pos, clues in senses[:1]), key.replace("-", " "))
        best = dict.fromkeys(parts, 0.0)
        direct = {each.chinese: each for term in dict.fromkeys(spellings) for each in chinese.chinese(term)}
        if not direct and "n." in parts and self.english and not self.english.has(key + "s"):
            direct = {each.chinese: each._replace(cost=each.cost + 0.5) for each in chinese.chinese(key + "s")}
        for each in direct.values():
            for pos, suits in _SUITS[each.lead].items() if each.is_name == is_name else ():
                if pos in parts and (trust := suits * (_REVERSED - 0.42 * each.cost)) > 0.05:
                    best[pos] = max(best[pos], trust + 0.3 * ((chinese.zipf(each.chinese) or 0) - 3.5))
                    yield core_of(each.chinese), pos, trust, ""
        seen = set()
        for pos, clues in senses[:4] if self.english and not has_lines else ():
            for word, lead, trust in self._routes(headword, pos, clues) if best[pos] < 0.9 else ():
                for each in chinese.chinese(word.lower()):
                    worth = trust * (1 - 0.4 * each.cost) * (1 if (each.lead == "to") == (lead == "v.") else 0.5)
                    if worth > 0.1 and each.is_name == word[0].isupper() and (word, each.chinese, pos) not in seen:
                        seen.add((word, each.chinese, pos))
                        yield core_of(each.chinese), pos, worth, clues.synset

    def _routes(self, headword: str, pos: str, clues: Clues) -> Iterator[tuple[str, str, float]]:
        """Other words whose translations may serve for a sense, with their parts of speech."""
        assert self.english
        for (word, other_pos), synset, is_other_kind in clues.derived:
            # What a person does is no gloss for the person, nor the other way round.
            if not is_other_kind and not headword.endswith(("er", "or")) and not word.endswith(("er", "or")):
                yield word, other_pos, _OF_RELATIVE * (0.5 + self.english.usual_share(word, synset))
        if pos == "adj." and headword.endswith(("ed", "ing")) and clues.number == 1:
            yield from ((form.lemma, "v.", _OF_RELATIVE * 0.7) for form in self.english.forms(headword)[:1])
        for word in clues.synonyms[:6]:
            if (share := self.english.usual_share(word, clues.synset)) > 0.5:
                yield word, pos, _OF_SYNONYM * (0.6 + share)

    def _read_translations(self, word: str) -> frozenset[str]:
        """The cores of all that the learner's first dictionary gives for an English word."""
        entries = next(filter(None, (store.entries(word.lower()) for store in self._bilingual)), [])
        lines = (line for entry in entries for line in entry.senses if line.language == self.language)
        return frozenset(piece.core for line in lines for piece in pieces_of(line.meaning))

    def _read_lemmas(self, synset: str) -> dict[str, str]:
        return {core_of(word): word for store in self._wordnets for word in store.notes("lemma", synset)}


def _with_ending(word: str, pos: str) -> str:
    is_bare = len(word) > 1 and has_chinese(word) and word[-1] not in "的地上"
    return word + _ENDINGS.get(pos, "") * is_bare


def _commonness(chinese: str, zipf: float | None, english_zipf: float) -> float:
    """A common Chinese word is better, unless it is far commoner than the English one."""
    if zipf is None:
        return -0.45 - 0.05 * max(0, len(chinese) - 4)
    zipf = max(zipf, 2.0)
    if len(chinese) == 1:
        # Most single characters are parts of words, and stand alone only for everyday things.
        zipf -= 0.8 if english_zipf >= 4.5 else 1.9
    excess = max(0.0, zipf - max(english_zipf, 3.0) - 0.8)
    return 0.33 * (zipf - 1.3 * excess - 3.3)
