"""The journal, memory/conversations/<date>.md: a view of history's `sitting` events.

Each entry starts with a comment that holds its event's id. An entry is added when its id is not in the file,
and is taken out only if its sitting goes on after all and nobody has changed it. So whatever a person writes stays.
"""

import re
from typing import cast

from plainlearn.collection.collection import Collection
from plainlearn.history.events import SPRINT, Event, SittingEnded, Undone
from plainlearn.review.wording import event_word, rating_name
from plainlearn.scheduling.memory import Rating
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import as_markdown_text, one_line

FOLDER = "memory/conversations"


def record_sitting(collection: Collection, ended: SittingEnded) -> SittingEnded:
    with collection.lock:
        event = cast(SittingEnded, collection.record(ended)[0])
        update_journal(collection, event.day)
    return event


def withdraw_sitting(collection: Collection, ended: SittingEnded) -> None:
    name = f"{FOLDER}/{ended.day}.md"
    with collection.lock:
        collection.record(Undone(target=ended.id))
        stored = read_stored(collection.workspace, name)
        text = re.sub(rf"\n\n{re.escape(_entry(ended))}(?=\n\n|\n?\Z)", "", stored.text)
        if text.strip() == f"# {ended.day}":
            collection.workspace.path(name).unlink()
        elif text != stored.text:
            write_atomically(collection.workspace.path(name), stored.encode(text))


def update_journal(collection: Collection, day: StudyDay) -> None:
    name = f"{FOLDER}/{day}.md"
    with collection.lock:
        stored = read_stored(collection.workspace, name)
        missing = [event for event in collection.events(SittingEnded, day=day) if _mark(event) not in stored.text]
        if missing:
            parts = [stored.text.rstrip("\n") or f"# {day}", *map(_entry, missing)]
            write_atomically(collection.workspace.path(name), stored.encode("\n\n".join(parts) + "\n"))


def _mark(event: Event) -> str:
    return f"<!-- sitting {re.sub(r'[^0-9A-Za-z]', '', event.id)} -->"


def _entry(event: SittingEnded) -> str:
    ratings, cards = event.ratings or {}, _("Cards: {n}", n=event.cards)
    if event.flow == SPRINT:
        title: str = _("sprint {n}min", n=event.minutes)
        figures = [
            _("Sprint retention: {share}", share=_percent(event.retention)),
            _("Post-sprint: {share}", share=_percent(event.test_retention)),
            _("Gain: {share}", share=_percent(event.gain, "+")),
        ]
    else:
        title = event_word(event.flow or "study")
        figures = [
            _("{rating}: {n}", rating=rating_name(rating.word), n=ratings[rating.word])
            for rating in Rating
            if ratings.get(rating.word)
        ]
    lines = [f"[{event.at:%H:%M}] {title}", " | ".join([cards, *figures])]
    misses = ["- " + _("Missed: {front}", front=as_markdown_text(one_line(front, 100))) for front in event.missed]
    return "\n".join([_mark(event), *map(one_line, lines), *misses])


def _percent(share: int | None, sign: str = "") -> str:
    return f"{share:{sign}}%" if share is not None else _("n/a")
