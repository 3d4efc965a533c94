"""The cards that practice keeps in history: patterns, and the review items of an assistant or an import.

A pattern's card comes due like any other, and shows another exercise each time.
"""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import ITEM, PATTERN, keep, kept_id
from plainlearn.collection.vocabulary import Vocabulary, checked_key
from plainlearn.history.events import Kept
from plainlearn.lookup.entries import kind_of
from plainlearn.practice.exercises import Exercise, drills_of
from plainlearn.practice.pack import GAP, Pack, alternatives, load_pack
from plainlearn.practice.progress import OWN_MISTAKE, PatternProgress, Progress
from plainlearn.vocab.entry import WordEntry
from plainlearn.workspace.text import escape_markdown

DECK = "practice"
_LONGEST_PHRASE = 3


def pattern_card(collection: Collection, pattern: str) -> Card | None:
    return collection.find(kept_id(PATTERN, pattern))


def kept_pattern(pattern: str, name: str, why: str) -> Kept:
    return keep(PATTERN, pattern, name, why or name, DECK)


def pack_drills(pack: Pack, pattern: str, language: str) -> list[Exercise]:
    return [drill for known in pack.patterns if known.id == pattern for drill in drills_of(known, language)]


def own_mistakes(progress: PatternProgress) -> list[Exercise]:
    """What the learner wrote wrongly, to be corrected. A whole sentence can be mended in several ways."""
    why = str(progress.details.get("notes") or progress.details.get("description") or "")
    own = {}
    for example in progress.own_mistakes:
        wrong, right, context = (str(example.get(key) or "") for key in ("incorrect", "correct", "context"))
        if wrong and right and wrong != right:
            id_ = f"{progress.id}/{OWN_MISTAKE}{zlib.crc32(wrong.encode()):08x}"
            has_gap = len(GAP.findall(context)) == 1
            prompt = context if has_gap else f"{wrong}  ({context})" if context and context != wrong else wrong
            type_ = "completion" if has_gap else "correction"
            own[id_] = Exercise(
                id_, type_, prompt, alternatives(right), mistake=wrong, why=str(example.get("why") or why),
                pattern=progress.id, is_one_of_many=not has_gap and len(wrong.split()) > _LONGEST_PHRASE,
            )  # fmt: skip
    return list(own.values())


def _missed(progress: PatternProgress) -> list[Exercise]:
    """For a pattern whose exercises are all made from sentences. The wrong answer and the right one are the choices."""
    gaps = (example for example in progress.examples if GAP.search(str(example.get("context"))))
    return [
        Exercise(
            progress.id,
            "grammar",
            f"{gap['context']}  ({' / '.join(sorted(str(gap.get(key) or '') for key in ('correct', 'incorrect')))})",
            [str(gap.get("correct"))],
        )
        for gap in gaps
        if gap.get("incorrect")
    ]


def dressed(collection: Collection, card: Card) -> Card:
    """A pattern's card with the exercise whose turn it is. Any other card stays as it is."""
    if card.kind != PATTERN:
        return card
    settings = collection.settings
    pack = load_pack(collection.workspace, settings.target_language, [])
    known = Progress(collection).pattern(card.details["key"])
    exercises = pack_drills(pack, known.id, settings.own_language) or own_mistakes(known) or _missed(known)
    if not exercises:
        return card
    exercise = exercises[card.memory.reps % len(exercises)]
    prompt = escape_markdown(GAP.sub("[...]", exercise.prompt))
    back = "\n\n".join(map(escape_markdown, filter(None, [exercise.answers[0], exercise.why])))
    details = {**card.details, "answers": exercise.answers, "exact": True}
    return card._replace(front=f"{exercise.instruction}\n\n{prompt}", back=back, details=details)


class NewItem(NamedTuple):
    id: str
    type: str
    content: str
    answer: str
    category: str = ""
    level: str = ""
    mastery: int = 0


def item_id(card: Card) -> str:
    """The id under which a card is known outside: the one that it came with, or else its own."""
    return str(card.details.get("key") or card.details.get("fields", {}).get("item_id") or card.id)


class Items:
    """Use it under the lock."""

    def __init__(self, collection: Collection) -> None:
        self._collection, self._vocabulary = collection, Vocabulary(collection)
        self._words = {
            item.entry.text("item_id"): item.card for item in self._vocabulary.items() if item.entry.text("item_id")
        }

    def find(self, id_: str, by_word: bool = True) -> Card | None:
        """By the id that it came with, by its own, or with `by_word` as a saved word."""
        collection = self._collection
        if (
            card := self._words.get(id_)
            or pattern_card(collection, id_)
            or collection.find(kept_id(ITEM, id_))
            or collection.find(id_)
        ):
            return card
        item = self._vocabulary.find(id_) if by_word and id_.strip() and id_.isprintable() and len(id_) < 200 else None
        return item.card if item else None

    def add(self, items: Iterable[NewItem]) -> list[Kept]:
        """Save the new words. The rest are kept in history, by the events that this returns."""
        entries: dict[str, WordEntry] = {}
        kept = []
        for item in items:
            if item.id in self._words or self._collection.find(kept_id(ITEM, item.id)):
                continue
            saved = self._vocabulary.find(item.content) if item.type == "vocabulary" else None
            # Two items with the same word, such as two of its meanings, need a card each.
            if (
                item.type != "vocabulary"
                or checked_key(item.content) in entries
                or (saved and saved.entry.text("item_id"))
            ):
                kept.append(keep(ITEM, item.id, item.content, item.answer, DECK))
                continue
            fresh = WordEntry(kind_of(item.content), checked_key(item.content), {"definition": item.answer})
            extras = {
                "headword": item.content if item.content != fresh.key else "",
                "category": item.category,
                "level": item.level,
                "mastery": item.mastery,
            }
            entry = (
                saved.entry
                if saved
                else fresh._replace(fields=fresh.complete() | {k: v for k, v in extras.items() if v})
            )
            entries[entry.key] = entry.changed(item_id=item.id)
        if entries:
            self._words |= {
                item.entry.text("item_id"): item.card for item in self._vocabulary.save(list(entries.values()), True)
            }
        return kept
