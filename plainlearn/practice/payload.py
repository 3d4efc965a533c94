"""Recording a sitting that an assistant ran, from its end-of-session payload."""

import json
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_id
from plainlearn.collection.kept import ITEM, PATTERN, kept_id
from plainlearn.collection.recording import About
from plainlearn.history import require_writable
from plainlearn.history.events import Event, Mistaken, Rated, Scheduled, SittingEnded
from plainlearn.practice.cards import Items, NewItem, kept_pattern, pattern_card
from plainlearn.practice.pack import Filled, Severity
from plainlearn.practice.progress import FLOW, RECORDED, day_of
from plainlearn.review.journal import update_journal
from plainlearn.scheduling.memory import Rating
from plainlearn.workspace import limits
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line

LONGEST = 10 * limits.CARD_BYTES
Count = Annotated[int, Meta(ge=0, le=100_000)]
Minutes = Annotated[float, Meta(ge=0, le=100_000)]
_RATINGS = (Rating.AGAIN, Rating.AGAIN, Rating.AGAIN, Rating.HARD, Rating.GOOD, Rating.EASY)
_APART = ("errors", "new_vocabulary", "review_results")
_COUNTED = ("session_id", "date", "skill_scores", *_APART)


class _SkillScore(Struct):
    exercises: Count = 0
    correct: Count = 0
    time_minutes: Minutes = 0

    def __post_init__(self) -> None:
        if self.correct > self.exercises:
            raise ValueError("more are correct than there are exercises")


class _Error(Struct):
    pattern_id: Filled
    your_answer: str = ""
    correct_answer: str = ""
    context: str = ""
    severity: Severity = "moderate"


class _NewWord(Struct):
    content: Filled
    answer: Filled
    item_id: str = ""
    item_type: str = "vocabulary"
    category: str = ""
    difficulty: str = ""


class _Result(Struct):
    item_id: Filled
    quality: Annotated[int, Meta(ge=0, le=5)]


class _Payload(Struct):
    session_id: str = ""
    date: str = ""
    duration_minutes: Minutes = 0
    skills_practiced: list[str] = []
    skill_scores: dict[str, _SkillScore] = {}
    errors: list[_Error] = []
    new_vocabulary: list[_NewWord] = []
    review_results: list[_Result] = []
    breakthroughs: list[str] = []
    focus_next_session: list[str] = []


def record_payload(collection: Collection, text: str, warn: Callable[[str], None]) -> bool:
    """Record it all or nothing. Returns False if it had been recorded before."""
    given, payload = _read(text)
    today, now = collection.today(), collection.now()
    day = day_of(payload.date) if payload.date else today
    if day is None or day > now.date():
        raise UsageError(_("'date' must be a day that has come, written like {day}", day=today))
    # A sitting with an id is the same one if only its notes differ. With neither id nor date, each day's is another.
    counted = {key: given.get(key) for key in _COUNTED} if payload.session_id else given
    when = "" if payload.date or payload.session_id else str(day)
    id_ = version_id("record", json.dumps(counted, sort_keys=True), when)
    with collection.lock:
        collection.refresh()
        if any(event.session == id_ for event in collection.events(SittingEnded)):
            return False
        require_writable(collection.workspace)
        notes = {key: value for key, value in given.items() if key not in _APART}
        ended = SittingEnded(
            payload=notes,
            cards=sum(score.exercises for score in payload.skill_scores.values()),
            missed=[one_line(error.your_answer or error.pattern_id) for error in payload.errors],
            flow=FLOW,
            session=id_,
        )
        events = [*_events(collection, payload, given, day), ended]
        at = None if day >= today else datetime.combine(day, time(12), now.tzinfo)
        batch = version_id(id_, *((each.event if isinstance(each, About) else each).type for each in events))
        # The ids of a recording that was undone are spent, and history leaves out whatever repeats them.
        while not collection.record(*(_in_batch(each, batch, n, at) for n, each in enumerate(events))):
            batch = version_id(batch, "again")
        try:
            update_journal(collection, min(day, today))
        except LearnError as error:
            warn(str(error))
    return True


def _in_batch(given: Event | About, batch: str, position: int, at: datetime | None) -> Event | About:
    event = given.event if isinstance(given, About) else given
    event = event.replace(batch=batch, id=version_id(batch, str(position)), at=at)
    return About(given.card, event) if isinstance(given, About) else event


def _read(text: str) -> tuple[dict[str, Any], _Payload]:
    if len(text) > LONGEST:
        raise UsageError(_("this is larger than {size} KB; shorten it", size=LONGEST // 1000))
    try:
        given = msgspec.json.decode(text.lstrip("\ufeff").encode(), type=dict[str, Any])
        payload = msgspec.convert(_tidied(given), _Payload, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UsageError(
            _("nothing was recorded ({cause}); docs/reference/practice.md describes the payload", cause=reported(error))
        ) from None
    if not any(
        (payload.skill_scores, payload.skills_practiced, payload.errors, payload.new_vocabulary, payload.review_results)
    ):
        raise UsageError(
            _(
                "nothing was recorded ({cause}); docs/reference/practice.md describes the payload",
                cause=_("{name} is missing", name="skill_scores"),
            )
        )
    return given, payload


def _tidied(value: Any, key: str = "") -> Any:
    """A model writes null for what it leaves out, and a severity as it pleases."""
    if isinstance(value, dict):
        return {name: _tidied(item, name) for name, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    return value.strip(" .").lower() if key == "severity" and isinstance(value, str) else value


def _events(collection: Collection, payload: _Payload, given: dict[str, Any], day: date) -> list[Event | About]:
    items, failed = Items(collection), {error.pattern_id: error for error in payload.errors}
    new = [
        NewItem(w.item_id or w.content, w.item_type, w.content, w.answer, w.category, w.difficulty)
        for w in payload.new_vocabulary
    ]
    for result in payload.review_results:
        if not (
            items.find(result.item_id) or result.item_id in failed or any(item.id == result.item_id for item in new)
        ):
            raise UsageError(
                _("nothing was recorded: there is no item '{id}'; `learn context` lists them", id=result.item_id)
            )
    events: list[Event | About] = [*items.add(new)]

    def about(id_: str, kind: str, event: Event) -> Event | About:
        card = items.find(id_) if kind == ITEM else pattern_card(collection, id_)
        return About(card, event) if card else event.replace(front=id_, version=kept_id(kind, id_))

    for error, fields in zip(payload.errors, given.get("errors") or [], strict=True):
        events.append(
            Mistaken(
                pattern=error.pattern_id,
                given=error.your_answer,
                expected=error.correct_answer,
                prompt=error.context,
                severity=error.severity,
                **{key: fields.get(key) for key in ("category", "subcategory", "difficulty_score", "notes")},
            )
        )
    for id_, error in failed.items():
        if not pattern_card(collection, id_):
            events.append(kept_pattern(id_, id_.replace("_", " "), error.correct_answer))
        events.append(about(id_, PATTERN, Rated(rating="again", flow=FLOW)))
    for item in new:
        if not (card := items.find(item.id)) or card.state == "new":
            events.append(about(item.id, ITEM, Scheduled(due=(day + timedelta(days=1)).isoformat())))
    for result in payload.review_results:
        rating, is_among_errors = _RATINGS[result.quality], result.item_id in failed
        # A failed review that is among the errors too is one mistake.
        if not (is_among_errors and rating is Rating.AGAIN):
            rated = Rated(rating=rating.word, flow=RECORDED, score=2 * result.quality)
            events.append(about(result.item_id, PATTERN if is_among_errors else ITEM, rated))
    return events
