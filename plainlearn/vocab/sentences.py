"""Telling words, phrases and sentences apart, and splitting text into them."""

import re
import unicodedata
from typing import Literal

from plainlearn.vocab.entry import item_key

TextType = Literal["word", "phrase", "sentence"]

_HAN = "\u3400-\u9fff\uf900-\ufaff"
_LETTERS = rf"[^\W\d_{_HAN}]+"
_WORD = re.compile(rf"[{_HAN}]+|{_LETTERS}(?:['’]{_LETTERS})*")
_SENTENCE_END = re.compile(
    r"(?<!\b(?:Jan|Feb|Aug|Oct|Nov|Dec|Fig|Inc|Gov|Sen))(?<!\b(?:Sept|Prof))(?<!\b(?:vs|No|Jr))"
    r"""(?<!\b[A-Z])(?<!\b[DM]r)(?<!\bMrs)(?<!\bMs)(?<!\bSt)(?<!\be\.g)(?<!\bi\.e)[.!?…]["'”’)]?\s+(?![a-z])|[。！？]"""
)


def classify(text: str) -> TextType:
    """One word; up to five without a sentence's end; or more. Chinese has no spaces, so it goes by length."""
    words, han = text.split(), len(re.findall(f"[{_HAN}]", text))
    if re.search("[。！？]", text) or han > 8:
        return "sentence"
    if len(words) == 1 and han <= 4:
        return "word"
    return "phrase" if len(words) <= 5 and not re.search(r"[.!?]", text) else "sentence"


def words_in(text: str) -> list[str]:
    """The words as written, in order. A run of Chinese counts as one."""
    return _WORD.findall(unicodedata.normalize("NFC", text))


def distinct_words(text: str) -> list[str]:
    """Each word once, in lower case, without the one-letter ones."""
    return list(dict.fromkeys(item_key(word) for word in words_in(text) if len(word) > 1 or not word.isascii()))


def clauses_in(sentence: str) -> list[list[str]]:
    """The words between marks of punctuation, across which no phrase reaches."""
    return [words for part in re.split(r"[,;:.!?()\"“”—，；：。！？、]", sentence) if (words := words_in(part))]


def sentences_in(paragraph: str) -> list[str]:
    text = " ".join(paragraph.split())
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    return [
        part for start, end in zip([0, *ends], [*ends, len(text)], strict=True) if (part := text[start:end].strip())
    ]
