"""Words and patterns with their schedules, as an assistant reads them."""

from datetime import timedelta
from typing import Any

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import ITEM, PATTERN
from plainlearn.collection.scope import Scope
from plainlearn.practice.items import item_id
from plainlearn.practice.progress import MOST_MASTERY, mapping, number
from plainlearn.practice.standing import Standing
from plainlearn.vocab.entry import Entry
from plainlearn.vocab.source import PHRASE, WORD
from plainlearn.workspace.clock import StudyDay

Json = dict[str, Any]
_TYPES = {WORD: "vocabulary", PHRASE: "vocabulary", PATTERN: "error_pattern", ITEM: "item"}


def iso(day: StudyDay | None) -> str | None:
    return day.isoformat() if day else None


def review_items(collection: Collection, standing: Standing) -> Json:
    """The `review_queue` and `items` of the spaced-repetition database."""
    today, imported = standing.today, mapping(standing.progress.imported.get("spaced_repetition", {}).get("items"))
    cards = [c for c in collection.cards(Scope(kinds=list(_TYPES))) if c.memory.due or item_id(c) != c.id]
    queue: dict[str, list[str]] = {"today": [], "tomorrow": [], "this_week": [], "later": []}
    for card in cards:
        if (due := card.memory.retry or card.memory.due) and card.state != "suspended":
            wait = (due - today) / timedelta(days=1)
            queue["today" if wait <= 0 else "tomorrow" if wait == 1 else "this_week" if wait <= 7 else "later"].append(
                item_id(card)
            )
    ratings: dict[str | None, list[Json]] = {}
    for event in collection.events_of(cards, ["rating"]):
        ratings.setdefault(event.card, []).append({"day": event.day, **event.fields})
    items = {
        item_id(card): _item(standing, card, mapping(imported.get(item_id(card))), ratings.get(card.id, []))
        for card in cards
    }
    return {"review_queue": queue, "items": items}


def _item(standing: Standing, card: Card, imported: Json, ratings: list[Json]) -> Json:
    memory, entry = card.memory, Entry(card.kind, card.details.get("name", ""), card.details.get("fields", {}))
    verdicts = "".join("x" if rating.get("rating") == "again" else "v" for rating in ratings)
    right, wrong = (len(verdicts) - len(verdicts.rstrip(mark)) for mark in "vx")
    qualities = [{"again": 1, "hard": 3, "good": 4}.get(str(rating.get("rating")), 5) for rating in ratings]
    known = standing.progress.pattern(item_id(card))
    about = {
        "id": item_id(card),
        "type": _TYPES[card.kind],
        "content": entry.headword or card.front,
        "answer": entry.definition or card.back,
        "category": entry.text("category"),
        "difficulty": entry.text("level"),
        "created_date": entry.text("created_at")[:10] or iso(ratings[0]["day"] if ratings else None),
        "priority": "high" if wrong or card.kind == PATTERN else "medium",
    }
    recent = {
        "repetitions": right + (0 if "x" in verdicts else int(number(imported.get("repetitions")))),
        "consecutive_correct": right,
        "consecutive_incorrect": wrong,
        "last_reviewed": iso(memory.last_day),
        "last_quality": qualities[-1] if qualities else None,
        "mastery_level": known.mastery if card.kind == PATTERN else min(right, MOST_MASTERY),
    }
    schedule = {
        "due_date": iso(memory.due),
        "interval_days": memory.interval,
        "easiness_factor": memory.ease / 100,
        "total_reviews": memory.reps,
    }
    return about | recent | imported | (recent if ratings else {}) | schedule
