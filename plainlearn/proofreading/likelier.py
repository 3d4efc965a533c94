"""Mistakes that no rule names: small changes that make a sentence far likelier to the downloaded language model.

Only what learners get wrong is tried: another form of a word, a word that is confused with it, and a missing article.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from plainlearn.dictionaries import frequency
from plainlearn.dictionaries.tagging import tags_of
from plainlearn.proofreading import download, lexicon
from plainlearn.proofreading.gaps import GapModel
from plainlearn.proofreading.remarks import Remark
from plainlearn.workspace.messages import _

_WORD = re.compile(r"\w+(?:['-]\w+)*|\S")
_CONFUSED = {
    "prepositions": ["in on at to for of with from about by into as than"],
    "agreement": ["is are", "was were", "has have", "does do"],
    "plurals": ["this these", "that those", "much many", "other another others"],
    "pronouns": ["they them their there", "it there", "we us our", "he him his"],
    "relative-clauses": ["who which", "what that"],
    "collocations": ["to too", "than then that", "of off", "no not"],
}
_LEFT_ALONE = ("be", "been", "being", "am", "can", "will", "may", "might", "had", "did")
# By pattern, as natural logarithms: how much likelier the change must be, and the least chance that it must have.
_NEEDED = {
    "articles": (2.5, -0.5),
    "prepositions": (7.0, -0.7),
    "agreement": (4.5, -6.0),
    "third-person-s": (4.5, -6.5),
    "plurals": (5.2, -6.0),
    "verb-forms": (5.2, -7.5),
    "word-form": (7.0, -3.3),
    "spelling": (8.0, -4.0),
}
_USUALLY_NEEDED = (5.0, -3.0)
# A word is looked at closely if a glance gives another this much of its score, and few others are more doubtful.
_DOUBTFUL, _WORDS_FOR_A_DOUBT = -9, 12
_MOST_PIECES, _COMMON_WORDS = 200, 10_000


def likelier_remarks(text: str) -> Iterator[Remark]:
    sentence = _Sentence(text)
    if len(sentence.pieces) <= _MOST_PIECES:
        # One mistake makes its neighbours look wrong too, so only the surest of those that are close is kept.
        taken: list[int] = []
        for _margin, place, suggestion, pattern in sorted(
            [*sentence.other_words(), *sentence.articles()], reverse=True
        ):
            if all(abs(place - other) > 2 for other in taken):
                taken.append(place)
                why = _("A language model finds this far likelier here. It goes by habit, and can be wrong.")
                yield Remark(*sentence.words[place].span(), suggestion, pattern, why)


# By how much it passed, the number of its word, its suggestion and its pattern.
_Change = tuple[float, int, str, str]


class _Sentence:
    def __init__(self, text: str) -> None:
        self.words = list(_WORD.finditer(text))
        self._tags = [tag.code for tag in tags_of([word[0] for word in self.words], "en")]
        split = [_model().pieces(" " * (text[word.start() - 1 : word.start()] == " ") + word[0]) for word in self.words]
        self.pieces = [piece for pieces in split for piece in pieces]
        # For each word that is one piece, which that is.
        starts = accumulate(map(len, split), initial=0)
        self._at = {
            place: start for place, (start, own) in enumerate(zip(starts, split, strict=False)) if len(own) == 1
        }

    def other_words(self) -> Iterator[_Change]:
        choices = {place: found for place in self._at if (found := self._choices(place))}
        glanced = _model().glance(self.pieces)

        def doubt(place: int) -> float:
            scores = glanced[self._at[place]]
            return float(scores[list(choices[place])].max() - scores[self.pieces[self._at[place]]])

        doubted = sorted((place for place in choices if doubt(place) > _DOUBTFUL), key=doubt, reverse=True)
        doubted = doubted[: 2 + len(self.words) // _WORDS_FOR_A_DOUBT]
        for place, chances in zip(doubted, _model().fill([self._gap(place) for place in doubted]), strict=True):
            for piece, (other, pattern) in choices[place].items():
                gain, chance = _NEEDED.get(pattern, _USUALLY_NEEDED)
                margin = chances[piece] - chances[self.pieces[self._at[place]]] - gain
                if margin >= 0 and chances[piece] >= chance:
                    yield float(margin), place, other if place else other.capitalize(), pattern

    def articles(self) -> Iterator[_Change]:
        """An article fits many a gap, so it must also make the word after it likelier."""
        shapes = "".join(map(_shape, self._tags, (word[0] for word in self.words)))
        bare = [found.start() for found in re.finditer("(?<=[vp])a*n+(?![nx])", shapes) if found.start() in self._at]
        gaps = [(self.pieces[: self._at[place]], self.pieces[self._at[place] :]) for place in bare]
        gain, chance = _NEEDED["articles"]
        for place, chances in zip(bare, _model().fill(gaps), strict=True):
            word, own = self.words[place][0], self.pieces[self._at[place]]
            pieces = {_model().pieces(f" {each}")[0]: each for each in (lexicon.indefinite_article(word), "the")}
            best = max(pieces, key=chances.__getitem__)
            if chances[best] >= chance:
                without, with_ = _model().fill([self._gap(place), self._gap(place, [best])])
                if (margin := with_[own] - without[own] - gain) >= 0:
                    yield float(margin), place, f"{pieces[best]} {word}", "articles"

    def _gap(self, place: int, before: Sequence[int] = ()) -> tuple[list[int], list[int]]:
        return [*self.pieces[: self._at[place]], *before], self.pieces[self._at[place] + 1 :]

    def _choices(self, place: int) -> dict[int, tuple[str, str]]:
        word = self.words[place][0]
        if not word.isalpha() or (place and not word.islower()) or self._tags[place] == "NP0":
            return {}
        follows_subject = place > 0 and self._tags[place - 1].startswith(("NN", "NP", "PN", "AV0"))
        found = {}
        for other, pattern in _others(word.lower(), follows_subject, self._tags[place] == "VVD").items():
            if len(pieces := _model().pieces(f" {other}" if place else other.capitalize())) == 1:
                found[pieces[0]] = other, pattern
        return found


def _shape(tag: str, word: str) -> str:
    """A verb, a preposition, an adjective, a singular noun, another noun or name, or anything else."""
    if tag in ("NN2", "NN0", "POS") or (word.isalpha() and not word.islower()):
        return "x"
    if tag == "NN1":
        return "x" if word.endswith("ing") else "n"
    return (
        "v" if tag[:1] == "V" else "p" if tag[:2] in ("PR", "CJ") and tag != "CJC" else "a" if tag[:2] == "AJ" else "."
    )


@cache
def _others(word: str, follows_subject: bool, is_past: bool) -> dict[str, str]:
    """What may have been meant, each with the pattern of that mistake. The tense is the writer's own affair."""
    groups = ((pattern, group.split()) for pattern, groups in _CONFUSED.items() for group in groups)
    found = {other: pattern for pattern, group in groups if word in group for other in group}
    if not found and word not in _LEFT_ALONE:
        near = _common().get(word[0], []) if len(word) > 3 else []
        slips = process.extract(word, near, scorer=OSA.distance, score_cutoff=1, limit=30)
        found = {other: "spelling" for other, _edits, _index in slips}
        stems = ((other, Prefix.similarity(other, word)) for other in near)
        found |= {other: "word-form" for other, stem in stems if stem >= max(min(len(other), len(word)) - 2, 4)}
        is_noun = "ONLYNOUN" in lexicon.features(word) or ("NOUN" in lexicon.features(word) and not follows_subject)
        for paradigm in sorted(lexicon.paradigms(word), key=lambda paradigm: (paradigm.kind == "noun") == is_noun):
            for name, forms in paradigm.forms.items():
                found |= dict.fromkeys(forms[:1], _pattern(paradigm.kind, name, follows_subject, is_past))
    return {other: pattern for other, pattern in found.items() if pattern and other != word}


def _pattern(kind: str, form: str, follows_subject: bool, is_past: bool) -> str:
    if kind != "verb":
        return "plurals" if kind == "noun" else ""
    if follows_subject and form != "ING":
        return "" if is_past else {"S3": "third-person-s", "BASE": "agreement"}.get(form, "")
    return "verb-forms"


@cache
def _common() -> dict[str, list[str]]:
    """By their first letter."""
    words = defaultdict[str, list[str]](list)
    for word, rank in frequency.ranks("en").items():
        words[word[0]] += [word] if rank < _COMMON_WORDS and len(word) > 3 else []
    return dict(words)


@cache
def _model() -> GapModel:
    return GapModel(download.folder())
