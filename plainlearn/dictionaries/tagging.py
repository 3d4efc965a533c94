"""The part of speech of each word in a sentence, by HanTa's models of English, German and Dutch."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import resources
from typing import Any, NamedTuple

_MODELS = {"en": "morphmodel_en.pgz", "de": "morphmodel_ger.pgz", "nl": "morphmodel_dutch.pgz"}
# The tag sets are CLAWS5, STTS and CGN. The first pattern that fits the start of a tag counts.
_PARTS_OF_SPEECH = {
    "en": {
        "n.": "NN|NP",
        "v.": "V",
        "adj.": "AJ|ORD",
        "adv.": "AV|XX",
        "prep.": "PR|TO",
        "conj.": "CJ",
        "pron.": "PN",
        "art.": "AT",
        "det.": "D",
        "num.": "CRD",
        "int.": "ITJ",
    },
    "de": {
        "n.": "N",
        "v.": "V",
        "adj.": "ADJ",
        "adv.": "ADV|PROAV|PWAV|PTKNEG|PTKVZ",
        "prep.": "AP",
        "conj.": "KO",
        "pron.": "P[^T]",
        "art.": "ART",
        "num.": "CARD",
    },
    "nl": {
        "n.": r"N\(|SPEC\(deeleigen",
        "v.": "WW",
        "adj.": "ADJ",
        "adv.": "BW",
        "prep.": "VZ",
        "conj.": "VG",
        "pron.": "VNW",
        "art.": "LID",
        "num.": "TW",
    },
}
_NAME = re.compile(r"NP0|NE$|N\(eigen|SPEC\(deeleigen")
_CLITIC = re.compile(r"(?i)(?<=\w)(?:n't|'(?:s|d|ll|re|ve|m))$")
# The time that a word takes grows with the square of its length, and its end says most.
_LONGEST_WORD = 30
# The tagger's sums of logarithms run out of range in a text that never ends.
_LONGEST_RUN = 200


class Tag(NamedTuple):
    # In the tag set of the language, such as "VVD". Empty where there is no model.
    code: str = ""
    # As a dictionary writes it, such as "v.".
    pos: str = ""

    @property
    def is_name(self) -> bool:
        return _NAME.match(self.code) is not None


def tags_of(tokens: Sequence[str], language: str) -> list[Tag]:
    """One for each word or mark of a sentence. A contraction has that of its first part."""
    tagger = _tagger(language)
    if tagger is None:
        return [Tag()] * len(tokens)
    pieces: list[str] = []
    places = []
    for token in tokens:
        places.append(len(pieces))
        clitic = _CLITIC.search(token) if language == "en" else None
        pieces += [token[: clitic.start()], clitic[0]] if clitic else [token]
    pieces = [piece[0] + piece[1:][-_LONGEST_WORD:] for piece in pieces]
    runs = (pieces[start : start + _LONGEST_RUN] for start in range(0, len(pieces), _LONGEST_RUN))
    codes = [code for run in runs for code in tagger.tag_sent(run, taglevel=0)]
    return [_tag(codes[place], language) for place in places]


def tag_shares(word: str, language: str) -> dict[str, float]:
    """How often a word has each tag, whatever its sentence."""
    tagger = _tagger(language)
    logs = dict(tagger.tag_word(word[-_LONGEST_WORD:])) if tagger else {}
    weights = {code: math.exp(log - max(logs.values())) for code, log in logs.items()}
    return {code: weight / sum(weights.values()) for code, weight in weights.items()}


@lru_cache(maxsize=50_000)
def lemma_as(word: str, tag: Tag, language: str) -> str:
    """The tagger's guess at a word's dictionary form, given its tag."""
    tagger = _tagger(language)
    if tagger is None or not tag.code or len(word) > _LONGEST_WORD:
        return word
    return str(tagger.analyze(word, pos=tag.code)[0])


def analyses(word: str, language: str) -> list[tuple[Tag, str, float]]:
    """Each tag of a word that stands alone, whatever its capitals, with its lemma and its likelihood's logarithm."""
    tagger = _tagger(language)
    found = tagger.tag_word(word, casesensitive=False) if tagger and len(word) <= _LONGEST_WORD else []
    return [(_tag(code, language), lemma_as(word, _tag(code, language), language), log) for code, log in found]


def guess_lemma(word: str, language: str) -> str:
    """simplemma's answer, or the word itself where simplemma or its data for the language is missing."""
    try:
        import simplemma

        return simplemma.lemmatize(word, lang=language)
    except (ImportError, ValueError):
        return word


@cache
def _tag(code: str, language: str) -> Tag:
    return Tag(code, next((pos for pos, start in _PARTS_OF_SPEECH[language].items() if re.match(start, code)), ""))


@cache
def _tagger(language: str) -> Any:
    """None without the `dictionary` extra, which someone with dictionaries of their own may do without."""
    if language not in _MODELS:
        return None
    try:
        from HanTa.HanoverTagger import HanoverTagger
    except ImportError:
        return None
    # Given a bare name, HanTa would first unpickle a file of that name in the current folder.
    return HanoverTagger(str(resources.files("HanTa") / _MODELS[language]))
