"""Splitting text into sentences, words and terms, and counting them, in languages with spaces and without."""

import math
import re
import unicodedata
from collections import Counter
from typing import Literal, NamedTuple

TextType = Literal["word", "phrase", "sentence"]
_IDEOGRAPHS = "\u3400-\u9fff\uf900-\ufaff"
_LETTERS = rf"[^\W\d_{_IDEOGRAPHS}]+"
_WORD = re.compile(rf"[{_IDEOGRAPHS}]+|{_LETTERS}(?:['’]{_LETTERS})*")
# Soft hyphens and joiners, which e-books put inside words, and accents that are stored apart from their letters.
_UNSEEN = "\u00ad\u200c\u200d\u2060\ufeff"
_ACCENTS = "\u0300-\u036f"
_RUN = rf"[^\W_{_IDEOGRAPHS}](?:[^\W_{_IDEOGRAPHS}]|[{_ACCENTS}{_UNSEEN}])*"
_TOKEN = re.compile(
    r"(?P<address>(?:https?://|www\.)[!-~]*[\w/]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)"
    rf"|(?P<word>[{_IDEOGRAPHS}]+|(?:[A-Za-z]\.){{2,}}|(?:[DM]r|Mr?s|St)\.|{_RUN}(?:(?:['’ʼ]|(?<=\d)[.,:](?=\d)){_RUN})*)"
    rf"|[^\s{_UNSEEN}\u200b]"
)
_PLAIN = str.maketrans("’ʼ‘“”‐‑", "'''\"\"--", _UNSEEN)
_SENTENCE_END = re.compile(
    r"(?<!\b(?:Jan|Feb|Aug|Oct|Nov|Dec|Fig|Inc|Gov|Sen))(?<!\b(?:Sept|Prof))(?<!\b(?:vs|No|Jr))"
    r"""(?<!\b[A-Z])(?<!\b[DM]r)(?<!\bMrs)(?<!\bMs)(?<!\bSt)(?<!\be\.g)(?<!\bi\.e)[.!?…]["'”’)]?\s+(?![a-z])|[。！？]"""
)

_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a an the and or but so of to in on at by for from with as into is are was were be been it its this that these"
        " those they them their there which who than then can will would do does has have had"
        " de het een en van te op met voor dat die zijn er",
    )
)
_ENDINGS = re.compile(r"(?<=\w{3})(?:ations?|ings?|ions?|ers?|ed|es|ly|e|s|y|ies|ied)$")

HAN = "\u3400-\u9fff"
_CHARACTERS_A_WORD = 1.6
_COMMON = """
    a about above after again against all almost also although always am among an and another any are around as at
    back be because become becomes been before being below between both but by called came can cannot come could did
    do does doing done down during each either else even ever every few first following for from further get gets give
    given go going good got great had has have having he her here him his how however i if in instead into is it its
    itself just know known last less let like little ll long made make makes many may me might more most much must my
    need needs never new next no nor not now of off often on once one only or other others our out over own part per
    quite rather re really s said same say see several shall she should since so some something still such t take
    takes than that the their them then there these they thing things this those though three through thus time to too
    two under until up upon us use used uses using usually ve very want was way ways we well were what when where
    whether which while who whom whose why will with within without would yet you your
"""
_TELLTALE_WORDS = {
    "en": "the and of to is that with for you are this",
    "de": "der die und das ist nicht ein mit zu den",
    "nl": "de het een van en dat niet zijn voor met",
    "fr": "le la les des est une et dans pour que",
    "es": "el los las una es que del por con para",
    "it": "il che di della per una sono non gli con",
    "pt": "os uma não que para com dos são mais como",
}
_SCRIPTS = {"ja": "[\u3040-\u30ff]", "ko": "[\uac00-\ud7af]", "zh": f"[{HAN}]", "ru": "[\u0400-\u04ff]"}


class Token(NamedTuple):
    """A word, number, address or mark. Its `text` has plain quotes, composed accents and nothing unseen."""

    text: str
    start: int
    end: int
    is_word: bool


def tokens_in(sentence: str) -> list[Token]:
    """A hyphen is a mark of its own. A run of Chinese is one word, and "3rd" and "mp3" are none."""
    return [
        Token(
            unicodedata.normalize("NFC", match[0].translate(_PLAIN)),
            *match.span(),
            is_word=bool(match["word"]) and not re.search(r"\d", match[0]),
        )
        for match in _TOKEN.finditer(sentence)
    ]


def visible(text: str) -> str:
    return re.sub(f"[{_UNSEEN}]", "", text)


def classify(text: str) -> TextType:
    """One word; up to five without a sentence's end; or more. Chinese has no spaces, so it goes by length."""
    words, han = text.split(), len(re.findall(f"[{_IDEOGRAPHS}]", text))
    if re.search("[。！？]", text) or han > 8:
        return "sentence"
    if len(words) == 1 and han <= 4:
        return "word"
    return "phrase" if len(words) <= 5 and not re.search(r"[.!?]", text) else "sentence"


def words_in(text: str) -> list[str]:
    """The words as written, in order. A run of Chinese counts as one."""
    return _WORD.findall(unicodedata.normalize("NFC", visible(text)))


def sentences_in(paragraph: str) -> list[str]:
    text = " ".join(paragraph.split())
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    return [
        part for start, end in zip([0, *ends], [*ends, len(text)], strict=True) if (part := text[start:end].strip())
    ]


def terms_of(text: str) -> set[str]:
    """Words without their endings. Chinese has no spaces, so there every pair of characters is a term."""
    text = unicodedata.normalize("NFKC", text).casefold()
    words = re.findall(r"[^\W_\u2e80-\u9fff]+", text)
    runs = re.findall(r"[\u2e80-\u2fff\u3040-\u9fff]+", re.sub("[的了是和在]", " ", text))
    pairs = {run[start : start + 2] for run in runs for start in range(max(len(run) - 1, 1))}
    return {_ENDINGS.sub("", word) for word in words if word not in _STOP_WORDS} | pairs


_COMMON_TERMS = terms_of(_COMMON + " 什么 如何 怎么 使用 可以 一个 我们 这个 这些 如果 通过 以及 一些")


def word_count(text: str) -> int:
    wide = len(re.findall(f"[{HAN}\u3040-\u30ff]", text))
    spaced = re.sub(f"[{HAN}\u3000-\u30ff\uff00-\uffef]", " ", text).split()
    return len(spaced) + math.ceil(wide / _CHARACTERS_A_WORD)


def content_terms(text: str) -> set[str]:
    """The terms that say what a text is about."""
    return {term for term in terms_of(text) - _COMMON_TERMS if not term.isdigit()}


def likeness(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other) if one and other else 0


def language_of(text: str) -> str | None:
    text = text[:20_000]
    letters = len(re.findall(r"[^\W\d_]", text))
    for code, script in _SCRIPTS.items():
        if len(re.findall(script, text)) > 0.12 * letters:
            return code
    words = Counter(re.findall(r"\w+", text.lower()))
    hits, code = max((sum(words[word] for word in small.split()), code) for code, small in _TELLTALE_WORDS.items())
    return code if hits >= 0.04 * words.total() > 0 else None
