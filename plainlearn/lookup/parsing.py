"""The single words of a sentence, each with its part of speech and its headword."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from plainlearn.dictionaries import japanese
from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.spelling import has_chinese, key_of
from plainlearn.dictionaries.tagging import Tag, lemma_as, tags_of
from plainlearn.documents.tokens import Token, tokens_in

# At the start of a sentence, a capital says nothing, and a dictionary has all of these as words.
_GIVEN_NAMES = frozenset(("Bill", "Bob", "Frank", "Grace", "Jack", "Mark", "Mike", "Pat", "Rose", "Sue", "Will"))
_OPENERS = frozenset(".!?:\"'([—–-…*•>«„")
_PREFIXES = frozenset(("anti", "co", "de", "ex", "inter", "mid", "multi", "neo", "non", "pre", "re", "semi", "un"))
_CLITICS = re.compile(r"(?:n't|'(?:s|d|ll|re|ve|m))+$")
_INFLECTED = re.compile("V.[DGNZ]|NN2|AJ[CS]")
_UNINFLECTED = re.compile("VV[BI]|NN[01]|AJ0|AV0")
# They mostly mean something other than several of their singular.
_OWN_PLURALS = frozenset(
    re.findall(
        r"\w+",
        "belongings clothes contents customs data earnings economics ethics glasses goods headquarters jeans manners"
        " means media morals odds outskirts pants physics politics premises remains savings shorts stairs statistics"
        " surroundings thanks troops",
    )
)
_GRAMMAR = ("art.", "pron.", "prep.", "conj.")
_LONGEST_COMPOUND = 4


class Word(NamedTuple):
    """A token with what is known of it. Marks and numbers are here too, since no phrase reaches across them."""

    text: str
    start: int
    end: int
    is_word: bool
    tag: Tag = Tag()
    # Its headword in lower case, but for a German noun. None if no dictionary has it.
    lemma: str | None = None
    is_name: bool = False
    is_grammar: bool = False
    # Whether it is written in the learner's own language.
    is_native: bool = False

    @property
    def key(self) -> str:
        return self.text.lower()


class Parser:
    def __init__(self, library: Library) -> None:
        self._library, self._language = library, library.target
        self._lemmas = lru_cache(maxsize=50_000)(library.lemmas)
        self._identify = lru_cache(maxsize=50_000)(self._identified)

    def words(self, sentence: str) -> list[Word]:
        if self._language == "ja":
            return [self._japanese(sentence, chunk) for chunk in japanese.chunks_in(sentence, self._library.is_common)]
        tokens = list(self._segmented(self._joined(tokens_in(sentence))))
        is_heading = self._is_heading(tokens)
        texts = [token.text.lower() if is_heading else token.text for token in tokens]
        words = []
        for place, (token, tag) in enumerate(zip(tokens, tags_of(texts, self._language), strict=True)):
            if not token.is_word:
                words.append(Word(*token, tag))
            elif has_chinese(token.text) and self._language != "zh":
                words.append(Word(*token, is_native=True))
            else:
                lemma, is_grammar = self._identify(token.text, tag)
                is_grammar |= token.text.lower() in _PREFIXES and sentence[token.end : token.end + 1] == "-"
                if tag.code == "AJ0" and token.text.endswith(("ed", "ing")) and lemma not in (None, token.text.lower()):
                    tag = tag._replace(pos="v.")
                word = Word(*token, tag, lemma, is_grammar=is_grammar)
                opens = is_heading or not place or _opens(tokens[place - 1], token)
                words.append(word._replace(is_name=self._is_name(word, opens)))
        return words

    def _japanese(self, sentence: str, chunk: japanese.Chunk) -> Word:
        lemma = next(iter(chunk.lemmas(self._lemmas)), None)
        text = sentence[chunk.start : chunk.end]
        is_name = chunk.is_name or (lemma is None and text.isascii())
        return Word(text, chunk.start, chunk.end, True, Tag("", chunk.pos), lemma, is_name, chunk.is_grammar)

    def _joined(self, tokens: Sequence[Token]) -> Iterator[Token]:
        """Hyphenated words stay whole where a dictionary has them, as it has "well-known" but not "tea-stained"."""
        place = 0
        while place < len(tokens):
            token, length = tokens[place], 1
            for end in range(place + 2, min(place + 2 * _LONGEST_COMPOUND, len(tokens)), 2):
                before, hyphen, part = tokens[end - 2 : end + 1]
                if not (hyphen.text == "-" and before.end + 1 == part.start and before.is_word and part.is_word):
                    break
                text = "".join(each.text for each in tokens[place : end + 1])
                if self._lemmas(text):
                    token, length = Token(text, token.start, part.end, is_word=True), end + 1 - place
                elif self._lemmas(whole := text.replace("-", "")) and not all(map(self._lemmas, text.split("-"))):
                    # It was broken at the end of a printed line.
                    token, length = Token(whole, token.start, part.end, is_word=True), end + 1 - place
            yield token
            place += length

    def _segmented(self, tokens: Iterator[Token]) -> Iterator[Token]:
        for token in tokens:
            start = token.start
            if not (token.is_word and has_chinese(token.text)):
                yield token
                continue
            for part in self._library.segment(token.text):
                yield Token(part, start, start + len(part), is_word=True)
                start += len(part)

    def _is_heading(self, tokens: Sequence[Token]) -> bool:
        """Whether its capitals say nothing about names."""
        words = [token.text for token in tokens if token.is_word]
        if self._language == "de" or len(words) < 2:
            return False
        if all(word.isupper() or word.istitle() for word in words) and len(words) > 2:
            return True
        return tokens[-1].is_word and all(word[0].isupper() or len(word) < 4 for word in words) and len(words) > 3

    def _identified(self, text: str, tag: Tag) -> tuple[str | None, bool]:
        """A word's headword, and whether it is grammar."""
        key = key_of(text)
        lemma = self._lemma(text, tag)
        bare = _CLITICS.sub("", key) if self._language == "en" else key
        if lemma is None and bare != key:
            lemma = self._lemma(bare, tag)
        is_letter = len(key) == 1 and key.isascii()
        if self._language != "en" and tag.code:
            is_noun = self._language == "de" and tag.pos == "n." and text[0].isupper()
            is_grammar = is_letter or tag.pos in _GRAMMAR or self._library.is_function_word(lemma or key)
            return lemma.capitalize() if lemma and is_noun else lemma, is_grammar
        return lemma, is_letter or any(map(self._library.is_function_word, (key, lemma or bare)))

    def _lemma(self, text: str, tag: Tag) -> str | None:
        lemmas, key = self._lemmas(text), key_of(text)
        if self._language != "en" and tag.pos in ("n.", "v.", "adj."):
            guess = key_of(lemma_as(key, tag, self._language))
            if self._language == "de" and tag.pos == "adj." and lemmas[:1] == [guess + "e"]:
                return lemmas[0]  # "ersten" is not the adverb "erst"
            return guess if guess in (*lemmas, *self._lemmas(guess)) else next(iter(lemmas), None)
        if len(lemmas) < 2 or self._language != "en" or not tag.code:
            return next(iter(lemmas), None)
        guess = key_of(lemma_as(key, tag, self._language))
        if _UNINFLECTED.match(tag.code) and key in lemmas:
            return key
        others = [lemma for lemma in lemmas if lemma != key]
        if tag.code == "NN2" and key in _OWN_PLURALS:
            return key if key in lemmas else lemmas[0]
        if tag.code == "NN2" and key.endswith("ves"):
            return next((lemma for lemma in others if lemma.endswith(("f", "fe"))), others[0])
        # "better" and "latest" are words of their own.
        if _INFLECTED.match(tag.code) and (tag.pos != "adj." or lemmas[0] != key):
            return guess if guess in others else others[0]
        return lemmas[0]

    def _is_name(self, word: Word, opens: bool) -> bool:
        if not word.text[0].isupper() or (word.is_grammar and (opens or word.text.partition("'")[0] == "I")):
            return False
        if self._language == "de":
            return word.tag.is_name and word.lemma is None
        if not opens:
            return True
        if word.text in _GIVEN_NAMES and word.tag.pos == "n.":
            return True
        return word.tag.is_name or (word.lemma is None and word.tag.pos == "n.")


def _opens(before: Token, token: Token) -> bool:
    """Whether a word may owe its capital to its place."""
    return before.text in _OPENERS and not (before.text == "-" and before.end == token.start)
