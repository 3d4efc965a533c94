"""CEFR levels of English words, from cefrpy."""

from collections import defaultdict
from collections.abc import Mapping

from cefrpy import CEFRAnalyzer

from plainlearn.vocab.dictionaries.records import LEVELS

_TAGS = {"n.": "NN", "v.": "VB", "adj.": "JJ", "adv.": "RB"}


class Levels:
    def __init__(self) -> None:
        self._levels: dict[str, dict[str, float]] = defaultdict(dict)
        # Read whole, because cefrpy's own search fails on words past its last one.
        every = CEFRAnalyzer().yield_word_pos_level(pos_tag_as_string=True, word_level_as_float=True)
        for word, tag, level in every:
            self._levels[word][tag] = level

    def of(self, word: str, uses: Mapping[str, float]) -> str:
        """The level at which the word is first met, in any part of speech that it really has."""
        by_tag = self._levels.get(word, {})
        levels = [
            by_tag[tag] for pos, tag in _TAGS.items() if pos in uses and tag in by_tag
        ] or by_tag.values()
        return LEVELS[int(min(levels) + 0.5) - 1] if levels else ""
