"""dictd databases, FreeDict's among them: an index of places in one text file."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from plainlearn.dictionaries import ding, frequency, jmdict
from plainlearn.dictionaries.formats import clean, damaged, find_part, parse_article, part_of_speech, read_part, rows_of
from plainlearn.dictionaries.records import Advance, DictionaryEntry, DictionaryInfo, Form, Gloss, Row
from plainlearn.dictionaries.spelling import key_of

_DIGITS = {
    digit: value for value, digit in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
}
_SAMPLE = 2000
_NUMBERED = re.compile(r"\d+\.(?: |$)")
_REFERENCE = re.compile(r"(see(?: also)?|synonyms?|antonyms?|note):", re.IGNORECASE)

_WORD = re.compile(r"(?<![\w'-])[a-z]{4,40}(?![\w'-])")
# The least share of all text that a part must have, by its length. Short ones fit almost anywhere.
_LEAST_SHARES = (1, 1e-2, 5e-4, 5e-6, 3e-7, 5e-8)
_HEAD_START = 0.2


def read(path: Path, about: DictionaryInfo, advance: Advance) -> Iterator[Row]:
    data_path = find_part(path, ".dict.dz", ".dict")
    data = read_part(data_path)
    words_at: dict[tuple[int, int], list[str]] = {}
    notes = ""
    for word, start, end in _index(path):
        if end > len(data):
            raise damaged(data_path)
        if word.startswith(("00database", "00-database")):
            notes += _text(data[start:end])
        else:
            words_at.setdefault((start, end), []).append(word)
    freedict = "freedict" in (notes + about.title).lower()
    wikdict = "wikdict" in notes.lower()

    def entry_at(place: tuple[int, int]) -> DictionaryEntry:
        text = _text(data[slice(*place)]).strip("\n")
        return _freedict(text, about.target, wikdict) if freedict else _plain(words_at[place][0], text, about.target)

    def texts() -> Iterator[str]:
        for done, place in enumerate(places):
            yield _text(data[slice(*place)]).strip("\n")
            if not done % 2000:
                advance(0.6 * done / len(places))

    places = sorted(words_at)
    if freedict and about.target == "en" and not wikdict and (about.source == "ja" or "Ding/" in notes):
        yield from (jmdict if about.source == "ja" else ding).rows(texts(), about)
        return
    sample = places[:: len(places) // _SAMPLE + 1]
    is_cramped = freedict and about.target == "en" and _lacks_spaces(map(entry_at, sample))
    for done, place in enumerate(places):
        entry, words = _mended(entry_at(place), about.source) if is_cramped else entry_at(place), words_at[place]
        key = key_of(entry.headword)
        if key.startswith("-") or key.endswith("-"):
            # The index files the prefix "huis-" under "huis", which is another word.
            yield from rows_of(entry._replace(obscure=True), about)
        elif key:
            yield from rows_of(entry, about)
            yield from (Form(alias, key) for word in words if (alias := key_of(word)) not in ("", key))
        if not done % 2000:
            advance(done / len(words_at))


def _index(path: Path) -> Iterator[tuple[str, int, int]]:
    for number, line in enumerate(_text(read_part(path)).split("\n"), 1):
        if line.strip():
            try:
                word, start, size = line.rstrip("\r").split("\t")[:3]
                yield word, _number(start), _number(start) + _number(size)
            except (ValueError, KeyError):
                raise damaged(path, number) from None


def _number(digits: str) -> int:
    value = _DIGITS[digits[:1]]
    for digit in digits[1:]:
        value = value * 64 + _DIGITS[digit]
    return value


def _text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")


def _plain(word: str, text: str, language: str) -> DictionaryEntry:
    first = clean(text.partition("\n")[0])
    # The index drops capitals and punctuation, which the article's first line keeps.
    headword = first if re.sub(r"[^\w ]", "", first.lower()) == word and not first.isupper() else clean(word)
    head, newline, body = text.partition("\n")
    # These articles are wrapped, so a sense ends only at a blank line or before a number.
    unwrapped = re.sub(r"(?<=\S)[ \t]*\n(?![ \t]*(?:\n|(?:\w+ )?\d+[.:)] ))", " ", body)
    return parse_article(headword, head + newline + unwrapped, language)


def _freedict(text: str, language: str, wikdict: bool) -> DictionaryEntry:
    """The first line is `word /sound/ <grammar>`. Translations, examples and references follow."""
    head, *lines = text.split("\n")
    headword = clean(re.split(r" /(?=\S[^/]*/)| <", head)[0])
    sound = re.search(r" (/\S[^/]*/)", head)
    pos = _pos_in(head)
    senses: list[Gloss] = []
    related: dict[str, list[str]] = {"syn": [], "ant": []}
    for raw in lines:
        line = clean(raw)
        if reference := _REFERENCE.match(line):
            related.get(reference[1][:3].lower(), []).extend(re.findall(r"\{([^{}]+)\}", line))
        elif example := re.match(r'"([^"]+)"', line) if senses else None:
            senses[-1] = senses[-1]._replace(examples=(*senses[-1].examples, example[1]))
        # Under each translation, WikDict explains the word again in its own language.
        elif not (wikdict and senses and not _NUMBERED.match(raw)):
            meaning = (
                re.sub(r"^\d+\.(?: |$)| \d+\.$| ?<[^<>]*>|[{}]|(?<=\w\w)#\w[^,]*", "", line).replace(" ,", ",").strip()
            )
            if meaning:
                senses.append(Gloss(pos or _pos_in(line), meaning, language))
    ipa = clean(sound[1]) if sound else ""
    return DictionaryEntry(headword, ipa, tuple(senses), tuple(related["syn"]), tuple(related["ant"]))


def _pos_in(line: str) -> str:
    labels = [label.strip() for group in re.findall(r"<([^<>]+)>", line) for label in group.split(",")]
    gendered = any(label in ("masc", "fem", "neut") for label in labels)
    return next(filter(None, map(part_of_speech, labels)), "n." if gendered else "")


def _lacks_spaces(entries: Iterable[DictionaryEntry]) -> bool:
    """Any sound dictionary translates many words with several."""
    meanings = [sense.meaning for entry in entries for sense in entry.senses]
    spaced = sum(bool(re.search(r"[a-z] [a-z]", meaning)) for meaning in meanings)
    return len(meanings) > 100 and spaced < 0.1 * len(meanings) and bool(frequency.shares("en"))


def _mended(entry: DictionaryEntry, language: str) -> DictionaryEntry:
    """A word and its main translation are about equally common, so "hoe" is "how" before it is "the"."""
    meanings = [_WORD.sub(lambda word: _parted(word[0]), sense.meaning) for sense in entry.senses]
    own = frequency.shares(language).get(entry.headword.lower())
    if own:
        terms = (meaning.split(", ") if "(" not in meaning else [meaning] for meaning in meanings)
        meanings = [", ".join(_likeliest_first(group, own)) for group in terms]
    senses = [sense._replace(meaning=meaning) for sense, meaning in zip(entry.senses, meanings, strict=True)]
    if own:
        senses.sort(key=lambda sense: _distance(own, sense.meaning.split(", ")[0]))
    return entry._replace(senses=tuple(senses))


def _likeliest_first(terms: list[str], share: float) -> list[str]:
    """The dictionary's own first gives way only to one that is clearly nearer."""
    return sorted(terms, key=lambda term: _distance(share, term) - _HEAD_START * (term == terms[0]))


def _distance(share: float, term: str) -> float:
    """A term of several words is far rarer than any of them."""
    words = term.lower().split() or [""]
    rarest = min(frequency.shares("en").get(word, 1e-9) for word in words) / 300 ** min(len(words) - 1, 3)
    # Of two that are as far off, the commoner is likelier.
    return abs(math.log10(rarest / share) - 0.3)


@cache
def _parted(word: str) -> str:
    """The likeliest run of words that spells it, unless it is a word itself."""
    import simplemma

    shares = frequency.shares("en")
    if shares.get(word, 0) > 5e-6 or simplemma.is_known(word, "en"):
        return word
    best: list[tuple[float, str]] = [(1, "")]
    for end in range(1, len(word) + 1):
        parts = ((best[start], word[start:end], shares.get(word[start:end], 0)) for start in range(end))
        runs = (
            (likelihood * share, f"{before} {part}")
            for (likelihood, before), part, share in parts
            if share >= _LEAST_SHARES[min(len(part), len(_LEAST_SHARES) - 1)]
        )
        best.append(max(runs, default=(0, "")))
    return best[-1][1].strip() if best[-1][0] > shares.get(word, 0) / 100 else word
