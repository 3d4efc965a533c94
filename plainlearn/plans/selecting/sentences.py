"""A section's sentences with their setting, and whether one can be understood away from its page."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from plainlearn.documents.body import Passage, passages_of
from plainlearn.documents.tokens import sentences_in, word_count
from plainlearn.documents.writing import inline
from plainlearn.plans.selecting.wordings import Wordings, wordings_for

_VERBATIM = re.compile(r"(`[^`]+`|\$(?=\S)[^$`]+(?<=\S)\$(?!\d))")
_ENTRY = re.compile(r"(?P<term>`x+`(?:(?:, |、| or |或)`x+`)?|[^:：`.。,，]{2,40}?) ?(?:[:：]| [—–-] ) ?(?=\S)")
_LABEL = re.compile(r"\*\*([^*\n]{1,60})[:：]\*\*\s*\S")
_PAIRS = {"(": ")", "（": "）", "“": "”", "[": "]"}
_FEWEST_WORDS, _MOST_WORDS, _LONGEST_PARAGRAPH = 5, 60, 20_000

Setting = Literal["prose", "note", "quote", "item", "entry"]


class Sentence(NamedTuple):
    # Plain, but for the backticks of code and the dollars of formulas.
    text: str
    setting: Setting
    # What the author set in bold or italics in its paragraph.
    stressed: tuple[str, ...] = ()
    # Its place in its paragraph, and that paragraph's in the section.
    place: int = 0
    paragraph: int = 0
    # Of an entry in a list of definitions, what it defines.
    term: str = ""


class Standing(NamedTuple):
    """A sentence without the words that tie it to its page, and what those words said of it."""

    text: str
    sums_up: bool
    stresses: bool
    concludes: bool


def masked(text: str) -> str:
    """Of the same length, with nothing in code or formulas that could be taken for a word or a stop."""
    return _VERBATIM.sub(lambda span: span[0][0] + "x" * (len(span[0]) - 2) + span[0][0], text)


def as_markdown(text: str) -> str:
    parts = _VERBATIM.split(text)
    # `inline` takes the start of its text for the start of a line.
    return "".join(part if n % 2 else inline(f"x{part}")[1:] if n else inline(part) for n, part in enumerate(parts))


def split(paragraph: str) -> list[str]:
    paragraph = " ".join(paragraph[:_LONGEST_PARAGRAPH].split())
    mask, position, sentences = masked(paragraph), 0, []
    for sentence in sentences_in(mask):
        position = mask.index(sentence, position) + len(sentence)
        sentences.append(paragraph[position - len(sentence) : position])
    return sentences


@lru_cache(maxsize=4096)
def passages(body: str) -> tuple[Passage, ...]:
    return tuple(passages_of(body))


def sentences_of(body: str) -> Iterator[Sentence]:
    settings: dict[str, Setting] = {"paragraph": "prose", "admonition": "note", "quote": "quote", "list": "item"}
    for number, passage in enumerate(passages(body)):
        if passage.kind == "paragraph" and (label := _LABEL.match(passage.markdown)) and passage.stressed:
            passage = passage._replace(
                kind="definition", label=label[1], text=passage.text[len(passage.stressed[0]) :].strip()
            )
        if passage.kind == "definition" and not wordings_for(passage.label).has("note", passage.label):
            yield from (Sentence(text, "entry", (), 0, number, passage.label) for text in split(passage.text)[:1])
        elif passage.kind == "table":
            rows = (cells for line in passage.text.split("\n")[1:] if len(cells := line.split(" — ")) in (2, 3))
            yield from (Sentence(row[-1], "entry", (), 0, number, row[0]) for row in rows if "`" in row[0])
        elif setting := settings.get(passage.kind, "note" if passage.kind == "definition" else None):
            for line in passage.text.split("\n"):
                entry = _ENTRY.match(masked(line)) if setting == "item" else None
                term = line[: entry.end("term")] if entry else ""
                if entry and ("`" in term or term in passage.stressed):
                    yield Sentence(split(line[entry.end() :])[0], "entry", (), 0, number, term)
                # An item in lower case finishes the sentence before its list, such as "This goes wrong if you:".
                elif not (setting == "item" and re.match("[a-z]+ ", line)):
                    yield from (Sentence(t, setting, passage.stressed, n, number) for n, t in enumerate(split(line)))


def standing(text: str) -> Standing | None:
    """None unless it is a whole and sober statement that points to nothing outside itself."""
    words = wordings_for(text)
    concludes = bool(words.has("concludes", text))
    text, _is_tied = _without(words, "opener", text)
    text, sums_up = _without(words, "sums_up", text)
    text, stresses = _without(words, "stresses", text)
    text, _has_aside = _without(words, "aside", text)
    if text.endswith((":", "：")) and not words.has("announces", masked(text)):
        text = text[:-1] + words.texts["stop"]
    is_whole = re.search(r"[.。][\"”)）]?$", text) and words.has("finite", masked(text))
    if not (is_whole and _FEWEST_WORDS <= word_count(text) <= _MOST_WORDS and is_detached(text)):
        return None
    return Standing(
        text[0].upper() + text[1:] if re.match(r"[a-z]+\b[ ,]", text) else text, sums_up, stresses, concludes
    )


def is_detached(text: str) -> bool:
    words = wordings_for(text)
    mask = words.cues["hedge"].sub("x", masked(text))
    bare = _VERBATIM.sub("", text)
    is_paired = all(bare.count(one) == bare.count(other) for one, other in _PAIRS.items()) and bare.count('"') % 2 == 0
    if not is_paired or re.search(r"[`|{}\\]|\*\*|://|<[a-z-]+>", bare) or words.has("placeholder", text):
        return False
    return not any(words.has(cue, mask) for cue in ("leans", "narrates", "jokes", "dated"))


def _without(words: Wordings, cue: str, text: str) -> tuple[str, bool]:
    if not (found := words.has(cue, masked(text))):
        return text, False
    return (text[: found.start()] + text[found.end() :]).strip(), True
