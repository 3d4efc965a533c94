"""Tatoeba's weekly export, joined into pairs of sentences that keep their credit."""

import bz2
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from plainlearn.dictionaries import frequency
from plainlearn.dictionaries.formats import LARGEST_PART, damaged
from plainlearn.dictionaries.records import Advance
from plainlearn.workspace.fetching import too_large
from plainlearn.workspace.languages import pair_name

# Tatoeba's codes, where they are not FreeDict's.
_CODES = {"zho": "cmn", "rom": "ron", "fas": "pes", "nor": "nob", "lav": "lvs", "kur": "kmr"}
_LONGEST_LINE = 100_000
_LICENCE = b"CC-BY 2.0 (France) Attribution: tatoeba.org"
_RANKS, _WORDS, _EXAMPLES_A_WORD = (500, 40_000), range(5, 19), 8
_NOBODY = b"\\N"


def export_names(target: str, own: str) -> list[str]:
    """The links, the sentences and their translations. The smallest is first, as it shows whether the pair exists."""
    first, second = (_CODES.get(code, code) for code in pair_name(target, own).split("-"))
    sentences = [f"{code}/{code}_sentences_detailed.tsv.bz2" for code in (first, second)]
    return [f"{first}/{first}-{second}_links.tsv.bz2", *sentences]


def write_pairs(files: Sequence[Path], language: str, pairs: Path, advance: Advance) -> None:
    """`files` are those of `export_names`.

    A sentence gets one translation: the oldest of those that somebody owns, since those have been checked most.
    """
    links, sentences, translations = files
    examples = _Examples(language)
    linked: dict[bytes, list[bytes]] = {}
    for number, other, *_rest in _rows(links, 2, lambda done: None):
        linked.setdefault(number, []).append(other)
    wanted = {other for others in linked.values() for other in others}
    by_number = {row[0]: row for row in _sentences(translations, lambda done: advance(done / 10)) if row[0] in wanted}
    with open(pairs, "wb") as file:
        for row in _sentences(sentences, lambda done: advance(0.1 + 0.9 * done)):
            if found := [by_number[other] for other in linked.get(row[0], ()) if other in by_number]:
                best = min(found, key=lambda other: (other[2] == _NOBODY, int(other[0])))
                file.write(b"%s\t%s\t%s %s & %s\n" % (row[1], best[1], _LICENCE, _credit(row), _credit(best)))
            elif row[2] != _NOBODY and examples.needs(row[1]):
                file.write(b"%s\t\t%s %s\n" % (row[1], _LICENCE, _credit(row)))
    advance(1)


class _Examples:
    """English has two million sentences. Of the untranslated, those are kept that show a word which has few yet."""

    def __init__(self, language: str) -> None:
        words = islice(frequency.shares(language), *_RANKS)
        self._wanted = {word.encode(): _EXAMPLES_A_WORD for word in words}

    def needs(self, text: bytes) -> bool:
        words = text.translate(None, b'.,?!;:"').split()
        if len(words) not in _WORDS or not (shown := self._wanted.keys() & words):
            return False
        for word in shown:
            self._wanted[word] -= 1
            if not self._wanted[word]:
                del self._wanted[word]
        return True


def _credit(row: tuple[bytes, bytes, bytes]) -> bytes:
    number, _text, owner = row
    return b"#%s" % number if owner == _NOBODY else b"#%s (%s)" % (number, owner)


def _sentences(path: Path, advance: Advance) -> Iterator[tuple[bytes, bytes, bytes]]:
    """Each with its number and its owner."""
    return ((row[0], row[2], row[3]) for row in _rows(path, 4, advance))


def _rows(path: Path, width: int, advance: Advance) -> Iterator[list[bytes]]:
    packed_size, size = path.stat().st_size, 0
    with open(path, "rb") as packed, bz2.open(packed) as file:
        try:
            for count, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b"")):
                if (size := size + len(line)) > LARGEST_PART:
                    raise too_large(str(path), LARGEST_PART)
                if not count % 20_000:
                    advance(0.99 * packed.tell() / packed_size)
                # A few old sentences hold a line break, and neither half is a row.
                if len(row := line.rstrip(b"\r\n").split(b"\t")) >= width and row[0].isdigit():
                    yield row
        except (OSError, EOFError):
            raise damaged(path) from None
