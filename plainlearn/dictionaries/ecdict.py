"""ECDICT's CSV: English to Chinese, with inflections, frequency ranks and examination tags."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from plainlearn.dictionaries import frequency
from plainlearn.dictionaries.formats import as_ipa, clean, read_part, rows_of, split_pos
from plainlearn.dictionaries.records import (
    WORD_LISTS,
    Advance,
    DictionaryEntry,
    DictionaryInfo,
    Form,
    Gloss,
    Listed,
    Row,
    Wins,
    WordFacts,
)
from plainlearn.dictionaries.spelling import key_of
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_UNRANKED = 1_000_000
_RAREST_UNRANKED = 2.5
_LINES_BEFORE_HEADER = 10


class _Record(NamedTuple):
    word: str
    phonetic: str
    definition: str
    translation: str
    collins: str
    oxford: str
    tag: str
    bnc: str
    frq: str
    exchange: str


def read(path: Path, about: DictionaryInfo, advance: Advance) -> Iterator[Row]:
    for record in _records(path, advance):
        yield from _rows(record, about)


def _records(path: Path, advance: Advance) -> Iterator[_Record]:
    text = decode(read_part(path), str(path)).text
    lines, total = io.StringIO(text), text.count("\n") + 1
    header_line, delimiter, header = _find_header(lines, path)
    columns = [header.index(name) if name in header else None for name in _Record._fields]
    needed = max(column or 0 for column in columns) + 1
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    start = header_line + 1
    try:
        for cells in reader:
            if any(cells) and (len(cells) < needed or any(cells[len(header) :])):
                raise _broken_row(path, start)
            if any(cells):
                yield _Record._make("" if column is None else cells[column].strip() for column in columns)
            start = header_line + reader.line_num + 1
            if not start % 5000:
                advance(start / total)
    except csv.Error:
        raise _broken_row(path, start) from None


def _find_header(lines: Iterator[str], path: Path) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, _LINES_BEFORE_HEADER), 1):
        for delimiter in ",;\t|":
            names = [name.strip(' "\n\xa0').lower() for name in line.split(delimiter)]
            if "word" in names and "translation" in names:
                return number, delimiter, names
    message = _("this is not ECDICT's CSV; its first line must name the columns 'word' and 'translation'")
    if "ecdict" not in path.name.lower():
        message = _(
            "this is not in the layout of ECDICT's files, a wordnet's .tab or Tatoeba's tab-separated pairs; "
            "give the file as it was downloaded, or use `learn import` for a word list"
        )
    raise LearnError(message, str(path), 1)


def _broken_row(path: Path, line: int) -> LearnError:
    message = _("this row is cut short or does not fit the columns; fix it, or get a complete copy")
    return LearnError(message, str(path), line)


def _rows(record: _Record, about: DictionaryInfo) -> Iterator[Row]:
    word = clean(record.word)
    senses = (*_senses(record.translation, "zh"), *_senses(record.definition, "en"))
    if not word or not senses:
        return
    rank = _number(record.frq) or _number(record.bnc)
    tags = record.tag.lower().split()
    everyday = bool(rank or tags or _number(record.collins) or _number(record.oxford))
    entry = DictionaryEntry(word, _ipa(record.phonetic), senses, obscure=not everyday)
    # Some copies have no ranks, and must still be read backwards.
    zipf = frequency.zipf_of_rank(rank) if rank else frequency.zipf_of_share(frequency.shares("en").get(word, 0))
    entry = entry._replace(obscure=entry.obscure and not (zipf >= _RAREST_UNRANKED and word.isalpha()))
    yield from rows_of(entry, about, rank=-2 * zipf)
    key = key_of(word)
    changes = [change.partition(":")[::2] for change in record.exchange.split("/") if change]
    lemma = next((key_of(form) for kind, form in changes if kind == "0"), key)
    if lemma != key:
        # Only lemmas have a rank in the contemporary corpus, so a form with one is a word in its own right.
        yield Form(key, lemma, Wins.NEVER if _number(record.frq) else Wins.ALWAYS)
    for form in dict.fromkeys(key_of(form) for kind, form in changes if kind not in ("0", "1")):
        if form and form != key:
            yield Form(form, key)
    if rank:
        function_word = rank <= frequency.FUNCTION_WORD_RANKS
        worthwhile = word.isalpha() and word.islower() and len(word) > 2 and lemma == key and not function_word
        zipf, level = frequency.zipf_of_rank(rank), frequency.level_of_rank(rank)
        yield WordFacts(key, zipf, level, "", function_word, worthwhile)
    for tag in tags:
        if tag in WORD_LISTS:
            yield Listed(tag, rank or _UNRANKED, word)


def _senses(text: str, language: str) -> list[Gloss]:
    senses: list[Gloss] = []
    # The file writes a line break inside a field as a backslash and an n.
    for raw in text.replace("\\r", "").replace("\\n", "\n").splitlines():
        line = clean(raw)
        if line.startswith(">") and senses:
            senses[-1] = senses[-1]._replace(examples=(*senses[-1].examples, line[1:].strip()))
        elif line and not (line.startswith("[网络]") and senses):
            pos, meaning = split_pos(re.sub(r"^([nvsr]) ", r"\1. ", line) if language == "en" else line)
            if meaning:
                senses.append(Gloss(pos, meaning, language))
    return senses


def _ipa(phonetic: str) -> str:
    """A comma or a full stop is secondary stress. With a space after it, it parts two variants."""
    first = re.split(r"[.,] |;", clean(phonetic))[0]
    return as_ipa(first.replace(",", "ˌ").replace(".", "ˌ"))


def _number(text: str) -> int:
    """A rank, also as a spreadsheet writes it: "30,143", "30143.0" or "3.0143E+04"."""
    if text in ("", "0"):
        return 0
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0?\d", text):
        return round(float(text))
    digits = re.sub(r"[,.'’\s]", "", re.sub(r"[.,]0{1,2}$", "", text))
    return int(digits) if digits.isdecimal() and len(digits) < 10 else 0
