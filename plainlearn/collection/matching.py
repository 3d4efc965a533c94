"""Deciding which card in today's files is the edited form of one that has gone.

docs/reference/identity.md has the rules.

The passes go from the surest evidence to the least sure, and each sees only what the earlier ones left.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import product
from operator import attrgetter
from typing import NamedTuple, cast

from rapidfuzz import fuzz

from plainlearn.collection.likeness import (
    CLOSE,
    LEAST_SHARING,
    RELATED,
    Seen,
    Text,
    all_changes,
    closest,
    fit,
    has_other_subject,
    holders_of,
    is_close,
    is_nearly_same,
    is_reworded,
    same_numbers,
    shared_changes,
    sharing_words,
    similarity,
)
from plainlearn.collection.origin import Origin
from plainlearn.workspace.content import OCCLUSION

# Comparing every pair of two lists is left out past this many pairs.
MOST_PAIRS = 4_000_000
_MOST_RIVALS = 2500
# How many notes may have been put between a card's old neighbours.
_WIDEST_GAP = 10
_NUMBER = re.compile(r"\d+")


class Place(NamedTuple):
    file: str
    # The number of its note among those of the file.
    note: int


Pair = tuple[Text, Text]


class Matcher:
    def __init__(self, gone: Iterable[Text], refused: Container[tuple[str, str]], broken_files: Container[str]) -> None:
        self._refused, self._broken_files = refused, broken_files
        self._neighbours = _neighbours(gone)
        self.matches: list[Pair] = []
        # By a card that has gone, its heir.
        self._heirs: dict[str, str] = {}
        # The versions in the files whose events could change the outcome.
        self.considered: set[str] = set()
        self._doubts: dict[str, Pair] = {}
        self._taken: set[str] = set()

    @property
    def doubts(self) -> list[Pair]:
        """With each heir once."""
        open_ = [pair for pair in self._doubts.values() if self._free(pair[0]) and self._free(pair[1])]
        return list({pair[1].version: pair for pair in sorted(open_, key=lambda pair: similarity(*pair))}.values())

    def unmatched(self, texts: Iterable[Text]) -> list[Text]:
        return [text for text in texts if self._free(text)]

    def by_text(self, gone: list[Text], present: list[Text]) -> None:
        """It shows the same words, whatever has become of their markup and punctuation, or of the card's kind."""
        for key in (attrgetter("sort", "shown"), attrgetter("sort", "shown_words")):
            for olds, news in self._groups(gone, present, key):
                pairs = self._pairs(olds, news)
                for pair in _mutual_best(pairs, lambda a, b: 1 + (a.kind == b.kind) + 2 * (a.file == b.file), 1):
                    self._match(*pair)
                for pair in pairs:
                    self._doubt(*pair)

    def by_origin(self, gone: list[Text], present: list[Text]) -> None:
        """Its note is the same and its template changed, or one of a box's picture, name and place did."""
        holders: defaultdict[int, list[tuple[Text, Origin]]] = defaultdict(list)
        for new in self.unmatched(present):
            for value in new.origin.values if new.origin else ():
                holders[value].append((new, cast(Origin, new.origin)))
        scores: dict[Pair, float] = {}
        for old in self.unmatched(gone) if holders else ():
            if not (before := old.origin):
                continue
            # Its heir has the rarest of the values that it showed, or else the rarest of the others that are left.
            lists = ([holders[value] for value in own if value in holders] for own in (before.shown, before.unshown))
            near = [found for own in lists for found in sorted(own, key=len)[: 1 + (old.kind == OCCLUSION)]]
            for new, after in (pair for found in near if len(found) <= _MOST_RIVALS for pair in found):
                if _has_same_origin(old, before, new, after):
                    self.considered.add(new.version)
                    if self._possible(old, new):
                        shared, is_namesake = len(before.values & after.values), before.template == after.template
                        scores[old, new] = 1000 * shared + 300 * is_namesake + _side_similarity(old, new)
        for pair in _mutual_best(list(scores), lambda old, new: scores[old, new], 0):
            self._take(*pair)
        for pair in scores:
            self._doubt(*pair)

    def by_shared_change(self, gone: list[Text], present: list[Text], places: Mapping[str, Place]) -> None:
        """Whatever changed in it changed in several other cards too, as after a search and replace."""
        gone, heirs = self.unmatched(gone), self.unmatched(present)
        if len(gone) < LEAST_SHARING or not (shared := shared_changes(gone, heirs)):
            return
        changed = {word for change in shared for words in change for word in words}

        def unchanged(text: Text) -> object:
            return text.sort, *(tuple(word for word in side if word not in changed) for side in text.shown_words)

        known_files = {file: seen for seen, file in sorted(((t.seen, t.file) for t in present if t.seen), reverse=True)}
        found = []
        for olds, news in self._groups(gone, heirs, unchanged):
            pairs = [
                (old, new)
                for old, new in self._pairs(olds, news)
                if all_changes(old, new) <= shared
                and (old.file == new.file or not _was_there(old, known_files.get(new.file)))
            ]
            found += _mutual_best(pairs, lambda a, b: 1 + (a.kind == b.kind) + 1 / (1 + len(all_changes(a, b))), 1)
        moved = self._have_moved([(old, new) for old, new in found if old.answer == new.answer], places)
        for old, new in found:
            (self._doubt if moved and old.answer == new.answer else self._match)(old, new)

    def by_renumbering(self, gone: list[Text], present: list[Text]) -> None:
        """An item came into a numbered list, or left it, and the others have each other's questions."""
        numbered = [text for text in gone if _NUMBER.search(text.question)]
        before, now = ({text.question for text in self.unmatched(own)} for own in (numbered, present))
        for olds, news in self._groups(numbered, present, lambda t: (t.kind, _NUMBER.sub("#", t.question), t.answer)):
            for old, new in self._pairs(olds, news) if len(olds) == len(news) == 1 else ():
                if not (old.shared or new.shared) and (old.question in now or new.question in before):
                    self._match(old, new)

    def by_question(self, gone: list[Text], present: list[Text], size_of: Callable[[str], int]) -> None:
        """The question is the same, and the answer changed. `size_of` counts the cards in a file."""
        found: list[Pair] = []
        doubtful: list[Pair] = []
        for olds, news in self._groups(gone, present, lambda text: (text.kind, text.question)):
            doubtful += (pairs := self._pairs(olds, news))
            found += _mutual_best(pairs, _answer_similarity, RELATED)
        # Another deck may ask the same questions. Then it is another file, or most of the answers are unlike the old.
        unlike: defaultdict[tuple[str, str], list[Text]] = defaultdict(list)
        for old, new in found:
            if _answer_similarity(old, new) < CLOSE:
                unlike[old.file, new.file].append(old)
        replaced = {
            files
            for files, olds in unlike.items()
            if _notes(olds) >= LEAST_SHARING and (files[0] != files[1] or 2 * len(olds) > size_of(files[1]))
        }
        for old, new in found:
            if not (old.given_up or (old.file, new.file) in replaced) or _answer_similarity(old, new) >= CLOSE:
                self._match(old, new)
        for pair in doubtful:
            self._doubt(*pair)

    def by_answer(self, gone: list[Text], present: list[Text], rare: Container[str] | None) -> None:
        """The answer is the same and no other card's, and the question changed.

        Without the `rare` words of the cards around, it leaves alone what only they can settle.
        """
        for olds, news in self._groups(gone, present, lambda text: (text.kind, text.answer), with_taken=True):
            if _notes(olds) == _notes(news) == 1 and not any(text.shared for text in olds + news):
                pairs = [(old, new) for old, new in self._pairs(olds, news) if is_close(old.question, new.question)]
                pairs = [pair for pair in pairs if not has_other_subject(*pair, rare)]
                for old, new in _mutual_best(pairs, _question_similarity, RELATED):
                    self._match(old, new)
            for old, new in self._nearest(olds, news, CLOSE if len(news) > 1 else 0, limit=1):
                self._doubt(old, new)

    def by_sibling(self, gone: list[Text], present: list[Text]) -> None:
        """A cloze or a template's card whose sibling was recognised goes with it, however common its answer is."""
        became = {old.note: new.note for old, new in self.matches if old.note and new.note}
        followers = [text for text in gone if text.note in became]

        def key(text: Text) -> object:
            return text.kind, became.get(text.note or "", text.note), text.answer

        def template(text: Text) -> object:
            return text.kind, became.get(text.note or "", text.note), text.origin and text.origin.template

        templated = [text for text in followers if text.origin and text.kind == "basic"]
        for olds, news in [*self._groups(followers, present, key), *self._groups(templated, present, template)]:
            for old, new in _mutual_best(self._pairs(olds, news), _question_similarity, RELATED):
                self._match(old, new)

    def by_likeness(self, gone: list[Text], present: list[Text], owners: Callable[[Text], int]) -> None:
        """Both sides changed a little. `owners` counts the cards in the files with a text's answer."""
        near = [(old, new) for old, new in self._nearest(gone, present, CLOSE, limit=5) if old.answer != new.answer]
        likely = [(old, new) for old, new in near if is_nearly_same(old.answer, new.answer)]
        for old, new in _mutual_best(likely, lambda a, b: 0, 1):
            if same_numbers(old.question, new.question) and not old.shared and not owners(old) and owners(new) == 1:
                self._match(old, new)
        for old, new in likely + near:
            if _question_similarity(old, new) + _answer_similarity(old, new) >= 2 * CLOSE:
                self._doubt(old, new)

    def by_place(
        self, gone: list[Text], present: list[Text], places: Mapping[str, Place], rare: Container[str]
    ) -> None:
        """It stands between the card's old neighbours, and is still about the same thing.

        Each card that is recognised is a neighbour that may place the next.
        """
        if not (waiting := self.unmatched(gone)):
            return
        neighbours = self._neighbours
        at = _by_place(present, places)
        around: defaultdict[str, list[Text]] = defaultdict(list)
        for text in waiting:
            for card in neighbours[text.card]:
                around[card].append(text)
        # A question that became a cloze needs no neighbour to start from, since it cannot have been there before.
        for olds, news in self._groups(waiting, present, lambda text: (text.sort, text.file, text.shown_words[1])):
            pairs = [(a, b) for a, b in self._pairs(olds, news) if a.kind != b.kind and "cloze" in (a.kind, b.kind)]
            if len(olds) == len(news) == len(pairs) == 1 and is_reworded(*pairs[0], rare):
                self._match(*pairs[0])
        if len(waiting) >= LEAST_SHARING:
            self.considered.update(text.version for text in present)
            for pair in self._in_order(self.unmatched(waiting), present, places, rare):
                self._match(*pair)
        waiting.reverse()
        while waiting:
            old = waiting.pop()
            slot = self._slot(old, places) or ([] if neighbours[old.card] else [Place(old.file, 0)])
            self.considered.update(new.version for place in slot for new in at[place])
            pairs = [(old, new) for place in slot for new in at[place] if self._possible(old, new)]
            fitting = [pair for pair in pairs if is_reworded(*pair, rare)]
            for _old, new in _mutual_best(fitting, fit, RELATED):
                if self._match(old, new):
                    waiting += self.unmatched(around[old.card])
            if pairs and similarity(*(best := max(pairs, key=lambda pair: similarity(*pair)))) >= RELATED:
                self._doubt(*best)

    def guess(self, gone: list[Text], present: list[Text], places: Mapping[str, Place]) -> None:
        """For the learner to judge: the likeliest heir of each card that has none, if any is at all likely."""
        # A card that was another's neighbour was in the files by then, even if it has never been studied.
        seen = sorted(((text.seen, card) for text in gone + present if text.seen for card in text.beside), reverse=True)
        named = {card: when for when, card in seen}
        gone, heirs, doubted = self.unmatched(gone), self.unmatched(present), dict(self.doubts)
        at, holders, placed = _by_place(heirs, places), holders_of(heirs), dict(places)
        taken: set[Text] = set()
        self._doubts.clear()
        # Those that are alike go first, and then place the ones that are not.
        for least in (RELATED, 0):
            scored = []
            for old in (text for text in gone if text not in taken):
                in_slot = [new for place in self._slot(old, placed) for new in at[place]]
                alike = [*sharing_words(old, holders)[:5], *filter(None, [doubted.get(old)])] if least else []
                for new in dict.fromkeys([*in_slot, *alike]):
                    score = similarity(old, new)
                    has_other_ground = (
                        new in in_slot or new is doubted.get(old) or (new.file == old.file and new in alike[:1])
                    )
                    is_likely = score >= (least if has_other_ground else CLOSE)
                    if is_likely and self._possible(old, new) and not _was_there(old, named.get(new.card)):
                        scored.append((-score - 10 * (new in in_slot), old.version, new.version, old, new))
            for _score, _old, _new, old, new in sorted(scored):
                if taken.isdisjoint((old, new)):
                    taken |= {old, new}
                    self._doubts[old.version] = (old, new)
                    placed |= {old.card: places[new.card]} if new.card in places else {}

    def namesakes(self, gone: list[Text], unstudied: list[Text]) -> list[Pair]:
        """For the learner to judge, where nothing else is offered: a card with the same question in the same file.

        The two may have stood side by side, as both sides of a sync conflict do.
        """
        taken = {text for pair in self.doubts for text in pair}
        found = []
        for olds, news in self._groups(gone, unstudied, attrgetter("kind", "file", "question")):
            pairs = list(product(olds, news)) if len(olds) * len(news) <= _MOST_RIVALS else []
            for old, new in sorted(pairs, key=lambda pair: -_answer_similarity(*pair)):
                if taken.isdisjoint((old, new)) and (old.card, new.card) not in self._refused:
                    taken |= {old, new}
                    found.append((old, new))
        return found

    def _in_order(
        self, waiting: list[Text], present: list[Text], places: Mapping[str, Place], rare: Container[str]
    ) -> list[Pair]:
        """Where all the cards changed, none is a neighbour to start from. Likely pairs then vouch for each other."""
        holders, likely = holders_of(self.unmatched(present)), []
        for old in waiting:
            pairs = [(old, new) for new in sharing_words(old, holders)[:4] if self._possible(old, new)]
            likely += _mutual_best([pair for pair in pairs if is_reworded(*pair, rare)], fit, RELATED)
        if self._have_moved(likely, places):
            return []
        placed = {**places, **{old.card: places[new.card] for old, new in likely}}
        return _mutual_best([(a, b) for a, b in likely if places[b.card] in self._slot(a, placed)], fit, RELATED)

    def _have_moved(self, pairs: Iterable[Pair], places: Mapping[str, Place]) -> bool:
        """Whether the old neighbours that are left speak against them, as when one of two like runs is deleted."""
        verdicts = [places.get(new.card) in slot for old, new in pairs if (slot := self._slot(old, places))]
        return bool(verdicts) and verdicts.count(False) * 2 >= len(verdicts)

    def _slot(self, old: Text, places: Mapping[str, Place]) -> list[Place]:
        """Where it would be: between its old neighbours, or on either side of the only one that is known."""
        cards = (self._heirs.get(card, card) for card in self._neighbours[old.card])
        known = sorted({places[card] for card in cards if card in places})
        if not known or known[0].file != known[-1].file or known[-1].note - known[0].note > _WIDEST_GAP:
            return []
        reach = len(known) == 1
        return [Place(known[0].file, note) for note in range(known[0].note - reach, known[-1].note + reach + 1)]

    def _groups(
        self, gone: list[Text], present: list[Text], key: Callable[[Text], object], with_taken: bool = False
    ) -> list[tuple[list[Text], list[Text]]]:
        groups: defaultdict[object, tuple[list[Text], list[Text]]] = defaultdict(lambda: ([], []))
        for text in self.unmatched(gone):
            groups[key(text)][0].append(text)
        for text in (present if with_taken else self.unmatched(present)) if groups else ():
            if group := groups.get(key(text)):
                group[1].append(text)
                self.considered.add(text.version)
        return [group for group in groups.values() if group[1]]

    def _pairs(self, olds: list[Text], news: list[Text]) -> list[Pair]:
        if len(olds) * len(news) > _MOST_RIVALS:
            return []
        return [(old, new) for old in olds for new in news if self._possible(old, new)]

    def _nearest(self, olds: list[Text], news: list[Text], least: int, limit: int) -> list[Pair]:
        """For each old card, the new ones of its kind with the closest questions, of those first seen after it."""
        olds = self.unmatched(olds)
        if not olds or len(olds) * len(news) > MOST_PAIRS:
            return []
        questions = [new.question for new in news]
        pairs = []
        for old in olds:
            found = [news[index] for index in closest(old, questions, least)]
            self.considered.update(new.version for new in found)
            later = (new for new in found if not (new.seen and old.seen and new.seen.utc < old.seen.utc))
            pairs += [(old, new) for new in later if old.kind == new.kind and self._possible(old, new)][:limit]
        return pairs

    def _possible(self, old: Text, new: Text) -> bool:
        return (
            self._free(old)
            and self._free(new)
            and old.sort == new.sort
            and (old.card, new.card) not in self._refused
            and new.card not in old.beside
            and old.card not in new.beside
            and not _was_there(old, new.seen)
            and not _is_of_other_template(old, new)
            and (old.file == new.file or old.file not in self._broken_files)
        )

    def _free(self, text: Text) -> bool:
        return text.version not in self._taken

    def _match(self, old: Text, new: Text) -> bool:
        """By their words, which say little about two boxes."""
        if old.kind == OCCLUSION:
            self._doubt(old, new)
            return False
        return self._take(old, new)

    def _take(self, old: Text, new: Text) -> bool:
        # A card that has inherited once gets a second past only by the learner's word.
        if is_first := new.card == new.version:
            self.matches.append((old, new))
            self._heirs[old.card] = new.card
            self._taken.update((old.version, new.version))
        return is_first

    def _doubt(self, old: Text, new: Text) -> None:
        earlier = self._doubts.get(old.version)
        if self._free(old) and self._free(new) and not (earlier and self._free(earlier[1])):
            self._doubts[old.version] = (old, new)


def _mutual_best(pairs: Sequence[Pair], similarity: Callable[[Text, Text], float], least: int) -> list[Pair]:
    """The pairs that have no rival, or that score at least `least` and beat every rival."""
    if len(pairs) < 2:
        return list(pairs)
    scores = [similarity(*pair) for pair in pairs]
    rivals: defaultdict[str, list[int]] = defaultdict(list)
    for index, pair in enumerate(pairs):
        for text in pair:
            rivals[text.version].append(index)
    return [
        pair
        for index, pair in enumerate(pairs)
        if all(
            other == index or scores[other] < scores[index] >= least for text in pair for other in rivals[text.version]
        )
    ]


def _has_same_origin(old: Text, before: Origin, new: Text, after: Origin) -> bool:
    if old.kind != new.kind:
        return before.template == after.template != "" and before.is_note_of(after) and old.answer == new.answer
    if old.kind == OCCLUSION:
        return len(before.values & after.values) >= 2
    if before.wording == after.wording or not before.is_note_of(after):
        return False
    if old.kind == "cloze" and old.answer != new.answer:
        return False
    # A template that has another name too must still ask for some of the same.
    return before.template == after.template or (
        before.template not in after.templates and (old.answer in new.answer or new.answer in old.answer)
    )


def _is_of_other_template(old: Text, new: Text) -> bool:
    """Whether its template stood beside the old card's, and asks something else than that did."""
    if not old.origin or not new.origin or old.origin.template == new.origin.template or old.file != new.file:
        return False
    return new.origin.template in old.origin.templates and old.origin.wording != new.origin.wording


def _side_similarity(old: Text, new: Text) -> float:
    return _question_similarity(old, new) + fuzz.ratio(old.answer, new.answer)


def _notes(texts: list[Text]) -> int:
    return len({text.note or text.version for text in texts})


def _by_place(texts: Iterable[Text], places: Mapping[str, Place]) -> defaultdict[Place | None, list[Text]]:
    at: defaultdict[Place | None, list[Text]] = defaultdict(list)
    for text in texts:
        at[places.get(text.card)].append(text)
    return at


def _answer_similarity(old: Text, new: Text) -> float:
    return fuzz.WRatio(old.answer, new.answer)


def _question_similarity(old: Text, new: Text) -> float:
    return fuzz.ratio(old.question, new.question)


def _was_there(old: Text, seen: Seen | None) -> bool:
    """Whether the card that has gone was still in the files when something else was seen.

    Every write first notes the cards that have gone, so it was, unless the writer did not know of it.
    """
    return seen is not None and seen.device in old.known_to and seen.seq < old.present_until


def _neighbours(gone: Iterable[Text]) -> dict[str, frozenset[str]]:
    """By card, those that stood beside any card of its note."""
    notes: defaultdict[str, list[Text]] = defaultdict(list)
    for text in gone:
        notes[text.note or text.version].append(text)
    neighbours: dict[str, frozenset[str]] = {}
    for siblings in notes.values():
        cards = [text.card for text in siblings]
        neighbours |= dict.fromkeys(cards, frozenset().union(*(text.beside for text in siblings)).difference(cards))
    return neighbours
