"""Our own entries, for the grammar words, idioms and newer words that WordNet lacks."""

from collections import defaultdict
from typing import NamedTuple

from plainlearn.vocab.dictionaries.embedded import own_data
from plainlearn.vocab.dictionaries.records import Sense


class Supplement(NamedTuple):
    senses: dict[str, list[Sense]]  # in English and in Chinese, by headword
    function_words: frozenset[str]


def load() -> Supplement:
    grammar = own_data("grammar.txt")
    senses: dict[str, list[Sense]] = defaultdict(list)
    for headword, pos, english, chinese, example in (
        *grammar,
        *own_data("idioms.txt"),
        *own_data("words.txt"),
    ):
        senses[headword] += [Sense(pos, english, "en", (example,)), Sense(pos, chinese, "zh")]
    return Supplement(dict(senses), frozenset(row[0].lower() for row in grammar))
