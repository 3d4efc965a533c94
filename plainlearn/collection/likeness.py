"""A card's text as matching sees it, and the ways in which two can be alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, Indel, Levenshtein

from plainlearn.collection.origin import Origin

# Similarities out of 100.
RELATED, CLOSE, _NEARLY_SAME = 50, 65, 90
_NUMBERS = re.compile(
    r"\d+|\b[ivx]+\b|[一二三四五六七八九十百千万]+|\b(?:not?|never)\b|n't|[不没非无]|(?<=\d) ?[-+*/×÷^] ?(?=\d)"
)
# A Chinese or Japanese character, a run of other letters, or a sign that is more than punctuation.
_WORD = re.compile(
    r"[\u3040-\u9fff]|(?:[^\W_\u3040-\u9fff]|[\u0300-\u036f\u0900-\u0963\u0971-\u0eff])+"
    r"""|[^\w\s.,;:?!'"()\[\]{}$|…‘’“”–—\u3000-\u303f\uff01\uff08\uff09\uff0c\uff1a\uff1b\uff1f-]|(?<!\w)-(?=\d)"""
)
# A change is taken for an edit of the whole deck once this many notes share it.
LEAST_SHARING = 3
# How many of the cards that have gone are looked at to learn such changes.
_SAMPLE = 2000
# The kinds that one can be turned into another by rewriting its text.
_WRITTEN = ("basic", "reverse", "cloze")

Words = tuple[str, ...]
# Some words, and those that an edit put in their place. Either may be none.
Change = tuple[Words, Words]


class Seen(NamedTuple):
    """When and where history met a card."""

    utc: int
    seq: int
    device: str


@dataclass(frozen=True, eq=False)
class Text:
    """A card that has gone, as history last described it, or one that is in the files. Its sides are as read."""

    version: str
    card: str
    kind: str
    # A reversed card has those of its original.
    question: str
    answer: str
    file: str
    note: str | None = None
    # Cards that stood beside it in the files, and so are other cards.
    beside: frozenset[str] = frozenset()
    # Whether other cards had its answer.
    shared: bool = False
    # The last event of a card that has gone; the first of one in the files, if it has any.
    seen: Seen | None = None
    # Whether history has noted that it was gone, with no heir in the files.
    given_up: bool = False
    # The devices that have events of a card that has gone, and the sequence number up to which it was in their files.
    known_to: frozenset[str] = frozenset()
    present_until: float = 0
    origin: Origin | None = None

    @property
    def shown(self) -> tuple[str, str]:
        return (self.answer, self.question) if self.kind == "reverse" else (self.question, self.answer)

    @cached_property
    def words(self) -> tuple[Words, Words]:
        """Of the question and of the answer."""
        return words_of(self.question), words_of(self.answer)

    @property
    def shown_words(self) -> tuple[Words, Words]:
        return self.words[::-1] if self.kind == "reverse" else self.words

    @property
    def sort(self) -> str:
        """Cards of one sort can become each other."""
        return "written" if self.kind in _WRITTEN else self.kind


@lru_cache(10_000)
def words_of(text: str) -> Words:
    """A text that is all punctuation is one word."""
    return tuple(_WORD.findall(text)) or (text,)


def changes_between(old: Words, new: Words) -> set[Change]:
    changes, old_end, new_end = set(), 0, 0
    for block in Indel.opcodes(old, new).as_matching_blocks():
        if block.a > old_end or block.b > new_end:
            changes.add((old[old_end : block.a], new[new_end : block.b]))
        old_end, new_end = block.a + block.size, block.b + block.size
    return changes


def same_numbers(old: str, new: str) -> bool:
    """Another number, operator or negation makes another fact, however little else has changed."""
    return _NUMBERS.findall(old) == _NUMBERS.findall(new)


def keeps_numbers(change: Change) -> bool:
    return same_numbers(" ".join(change[0]), " ".join(change[1]))


def is_slip(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether these are the same words, but for a letter each."""
    return len(old) == len(new) and all(
        len(one) > 3 and OSA.distance(one, other) <= 1 for one, other in zip(old, new, strict=True)
    )


def is_close(old: str, new: str) -> bool:
    """Much the same letters, or much the same words in another order or with some added."""
    return fuzz.ratio(old, new) >= CLOSE or fuzz.token_set_ratio(" ".join(words_of(old)), " ".join(words_of(new))) >= 85


def is_nearly_same(old: str, new: str) -> bool:
    if re.sub(r"[\s,;，；、]", "", old) == re.sub(r"[\s,;，；、]", "", new):
        return True
    if fuzz.ratio(old, new) < _NEARLY_SAME or not same_numbers(old, new):
        return False
    # Words may come and go, or have a slip mended. One put for another ("higher", "lower") makes another answer.
    before, after = words_of(old), words_of(new)
    swaps = (step for step in Levenshtein.opcodes(before, after) if step.tag == "replace")
    return all(is_slip(before[s.src_start : s.src_end], after[s.dest_start : s.dest_end]) for s in swaps)


def closest(old: Text, questions: Sequence[str], least: int = CLOSE) -> list[int]:
    found = process.extract(old.question, questions, scorer=fuzz.ratio, score_cutoff=least, limit=20)
    return [index for _question, _score, index in found]


def similarity(old: Text, new: Text) -> float:
    return sum(map(fuzz.token_sort_ratio, old.shown, new.shown)) / 2


def fit(old: Text, new: Text) -> float:
    """For choosing among rewordings: one that holds the old question whole goes before one that is merely like it."""
    return similarity(old, new) + RELATED * (old.question in new.question)


def all_changes(old: Text, new: Text) -> set[Change]:
    return {change for sides in zip(old.shown_words, new.shown_words, strict=True) for change in _fine_changes(*sides)}


def _fine_changes(old: Words, new: Words) -> set[Change]:
    """Words that were replaced one for one count each for itself, as the characters of a converted script do."""
    return {
        part
        for before, after in changes_between(old, new)
        for part in (zip(zip(before), zip(after), strict=True) if len(before) == len(after) else [(before, after)])
    }


def holders_of(texts: Iterable[Text]) -> dict[str, list[Text]]:
    """The cards that hold each word, for the words that few do."""
    holders: defaultdict[str, list[Text]] = defaultdict(list)
    for text in texts:
        for word in {*text.words[0], *text.words[1]}:
            holders[word].append(text)
    return {word: own for word, own in holders.items() if len(own) <= 50}


def sharing_words(old: Text, holders: Mapping[str, list[Text]]) -> list[Text]:
    """Those that have most of its rarer words first."""
    scores: defaultdict[Text, float] = defaultdict(float)
    for word in dict.fromkeys((*old.words[0], *old.words[1])):
        for text in (own := holders.get(word, ())):
            scores[text] += 1 / len(own)
    return sorted(scores, key=scores.__getitem__, reverse=True)


def shared_changes(gone: list[Text], heirs: list[Text]) -> set[Change]:
    """Learnt from the cards that have an evident counterpart."""
    holders = holders_of(heirs)
    notes: tuple[defaultdict[Change, set[str]], ...] = (defaultdict(set), defaultdict(set))
    for old in gone[:: len(gone) // _SAMPLE + 1]:
        if candidates := sharing_words(old, holders)[:4]:
            new = max(candidates, key=lambda new: similarity(old, new))
            # A reversed card's front is its note's answer.
            for own, before, after in zip(
                notes[:: -1 if old.kind == "reverse" else 1], old.shown_words, new.shown_words, strict=True
            ):
                for change in _fine_changes(before, after):
                    own[change].add(old.note or old.version)
    in_questions, in_answers = notes
    return {
        change
        for change in in_questions.keys() | in_answers.keys()
        if len(in_questions[change] | in_answers[change]) >= LEAST_SHARING
        and keeps_numbers(change)
        # Another word in the answers alone makes other facts, as when one verb's table is put for another's.
        and (in_questions[change] or not all(change))
    }


def rare_words(texts: Sequence[Text]) -> set[str]:
    """The words that tell a card from those around it. An edited card counts twice, before and after."""
    notes = {(text.note or text.version, word) for text in texts for word in (*text.words[0], *text.words[1])}
    most = max(4, len(texts) // 25)
    counts = Counter(word for _note, word in notes)
    return {
        word
        for word, count in counts.items()
        if count <= most and (len(word) > 2 or not word.isascii() or word.isdigit())
    }


def has_other_subject(old: Text, new: Text, rare: Container[str] | None) -> bool:
    """Whether a short answer now follows the same pattern of question, asked of something else."""
    if len(old.words[1]) > 2:
        return False
    question, new_question = old.words[0], new.words[0]
    changes = [change for change in changes_between(question, new_question) if not is_slip(*change)]
    replaced = [before for before, after in changes if before and after]
    if changes and _NUMBERS.search(old.question) and not same_numbers(old.question, new.question):
        return True
    if not replaced or rare is None:
        return bool(replaced)
    subject = {word for word in question if word in rare}
    is_lost = subject.isdisjoint(new_question) and 0 < len(subject) < len(question)
    return is_lost or sum(any(len(word) > 3 for word in before) for before in replaced) > 1


def is_reworded(old: Text, new: Text, rare: Container[str]) -> bool:
    """Whether a card in another's place says the same in other words, or is another card of the same pattern."""
    same_kind = old.kind == new.kind
    (question, answer), (new_question, new_answer) = (
        (old.words, new.words) if same_kind else (old.shown_words, new.shown_words)
    )
    if not all(
        same_numbers(" ".join(one), " ".join(other)) for one, other in ((question, new_question), (answer, new_answer))
    ):
        return False
    asked, answered = changes_between(question, new_question), changes_between(answer, new_answer)
    subject = {word for word in question if word in rare}
    kept = subject.intersection(new_question)

    # A question of one word has nothing by which to know a slip.
    replaced = [
        before for before, after in asked if before and after and not (len(question) > 1 and is_slip(before, after))
    ]
    if not answered:
        if not (old.shared or new.shared):
            return bool(kept) and not (same_kind and has_other_subject(old, new, rare))
        return len(kept) * 2 > len(subject) and not (len(asked) == len(replaced) == 1)
    if len(asked) == len(replaced) == 1 and asked == answered:
        # One word was put for another on both sides.
        return bool(kept) or any(word in rare for word in set(answer) & set(new_answer))
    return (
        bool(kept)
        and not any(word in rare for before in replaced for word in before)
        and all(not (before and after) or is_slip(before, after) for before, after in answered)
        and len(set(answer) & set(new_answer)) * 2 >= min(len(set(answer)), len(set(new_answer)))
    )
