"""The data that a build reads: other packages' files, CEFR levels, and our own entries for what WordNet lacks."""

import struct
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from plainlearn.dictionaries.records import Gloss
from plainlearn.workspace.errors import MissingExtraError
from plainlearn.workspace.settings import LEVELS

_TAGS = {"n.": 8, "v.": 19, "adj.": 4, "adv.": 13}  # as cefrpy numbers them
# From this Zipf frequency up, a word is at most (or at least) at this level, where A1 is 1.
_HIGHEST_LEVELS = ((5.0, 3), (4.0, 4), (3.4, 5), (0.0, 6))
_LOWEST_LEVELS = ((3.3, 1), (3.0, 3), (2.5, 4), (0.0, 5))


def package_file(package: str, name: str) -> Path:
    """A package's data, found without running its code."""
    spec = find_spec(package)
    for folder in (spec and spec.submodule_search_locations) or ():
        if (path := Path(folder, name)).exists():
            return path
    raise MissingExtraError("dictionary")


def own_data(name: str) -> list[list[str]]:
    """The rows of one of our own tables, whose cells are parted by bars."""
    lines = (Path(__file__).with_name("data") / name).read_text(encoding="utf-8").splitlines()
    return [[cell.strip() for cell in line.split("|")] for line in lines if line and not line.startswith("#")]


def marks() -> dict[str, set[str]]:
    """Words by the labels that WordNet lacks."""
    marked: dict[str, set[str]] = defaultdict(set)
    for label, words in own_data("marks.txt"):
        marked[label].update(word.strip() for word in words.split(","))
    marked["coarse"] |= marked["vulgar"]
    return marked


class Chosen(NamedTuple):
    """A sense that a learner needs: some of WordNet's, or one that it lacks. An explanation is our own."""

    pos: str
    synsets: list[str]
    chinese: str
    explanation: str
    usage: str  # as it stands in the table


class Supplement(NamedTuple):
    senses: dict[str, list[Gloss]]  # each in Chinese and in English, by headword
    function_words: frozenset[str]
    idioms: frozenset[str]
    chosen: dict[str, list[str]]  # the cells of senses.txt, by word


def load_supplement() -> Supplement:
    grammar, idioms = own_data("grammar.txt"), own_data("idioms.txt")
    senses: dict[str, list[Gloss]] = defaultdict(list)
    for headword, pos, english, chinese, example, *_rules in (
        *grammar,
        *idioms,
        *own_data("words.txt"),
    ):
        senses[headword].append(Gloss(pos, chinese, "zh", (example,) if example else (), english))
    return Supplement(
        dict(senses),
        frozenset(row[0].lower() for row in grammar),
        frozenset(row[0] for row in idioms),
        {word: cells for word, *cells in own_data("senses.txt")},
    )


class Levels:
    def __init__(self) -> None:
        """cefrpy's own reader takes a fifth of the build. Its file has a run of records for each length of word."""
        data = package_file("cefrpy", "data.bin").read_bytes()
        starts, records = struct.unpack_from(f"<{data[0]}I", data, 1), data[1 + 4 * data[0] :]
        self._levels: dict[bytes, dict[int, float]] = defaultdict(dict)
        for length, (start, end) in enumerate(pairwise(starts), 1):
            for word, tag, level in struct.iter_unpack(f"{length}sBB", records[start:end]):
                self._levels[word][tag] = level / 50 + 1

    def of(self, spellings: Sequence[str], uses: Mapping[str, float], zipf: float) -> str:
        """The level at which a word is first met, in any part of speech that it really has."""
        levels: list[float] = []
        for spelling in spellings:
            by_tag = self._levels.get(spelling.encode(), {})
            levels += [by_tag[tag] for pos, tag in _TAGS.items() if pos in uses and tag in by_tag] or by_tag.values()
        if not levels:
            return ""
        # cefrpy puts nearly all that its graded list lacks at C2, "goodbye" included.
        highest = next(level for least, level in _HIGHEST_LEVELS if zipf >= least)
        # It also gives a rare word its stem's level, so that "unfriendliness" is A1.
        lowest = next(level for least, level in _LOWEST_LEVELS if zipf >= least)
        return LEVELS[max(lowest, min(int(min(levels) + 0.5), highest)) - 1]
