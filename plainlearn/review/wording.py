"""How every front end words days, states, ratings and events."""

import re
from datetime import date, datetime

from plainlearn.collection.card import FLAGS, Card
from plainlearn.collection.collection import Collection
from plainlearn.history.events import (
    BY_HAND,
    RUN,
    Answered,
    Bookmarked,
    Edited,
    Event,
    Exercised,
    Extended,
    Flagged,
    Gone,
    Imported,
    Linked,
    Mistaken,
    PlanStep,
    Pushed,
    Queried,
    Rated,
    Scheduled,
    SittingEnded,
    Unlinked,
    Unsuspended,
)
from plainlearn.review.queue import Counts, DayQueue, Exam
from plainlearn.workspace.deck_options import options_for
from plainlearn.workspace.media import media_sign
from plainlearn.workspace.messages import _, deferred, plural
from plainlearn.workspace.text import one_line

_MEDIA = re.compile(r"!\[[^\[\]\n]{0,300}\]\((?P<file>[^()\n]{1,300})\)")
_MOST_ERRORS = 5
_STATES = {
    "new": deferred("new"),
    "learning": deferred("learning"),
    "review": deferred("review"),
    "mastered": deferred("mastered"),
    "suspended": deferred("suspended"),
}
_RATINGS = {"again": deferred("Again"), "hard": deferred("Hard"), "good": deferred("Good"), "easy": deferred("Easy")}
# The decks that the program names.
_DECKS = {
    "vocabulary": deferred("vocabulary"),
    "practice": deferred("practice"),
    "corrections": deferred("corrections"),
}
# The words of history's lines that are shown: types, flows, flags, changes to files, plans' steps and pushes.
_EVENT_WORDS = {
    deferred("answer"), deferred("suspend"), deferred("unsuspend"), deferred("bury"),
    deferred("unbury"), deferred("known"), deferred("flag"), deferred("undo"),
    deferred("keep"), deferred("lookup"), deferred("query"), deferred("exercise"), deferred("shown"),
    deferred("mistake"), deferred("sitting"), deferred("extend"), deferred("import"), deferred("export"),
    deferred("plan"), deferred("push"), deferred("bookmark"), deferred("baseline"), deferred("vocabulary"),
    deferred("study"), deferred("cram"), deferred("quiz"), deferred("sprint"), deferred("sprint-test"),
    deferred("practice"), deferred("plan-test"), deferred("record"), deferred("offline"),
    deferred("none"), deferred("red"), deferred("orange"), deferred("green"), deferred("blue"), deferred("pink"),
    deferred("turquoise"), deferred("purple"),
    deferred("tag"), deferred("untag"), deferred("move"), deferred("replace"), deferred("delete"), deferred("edit"),
    deferred("start"), deferred("pace"), deferred("complete"), deferred("status"), deferred("announce"),
    deferred("resize"), deferred("reopen"), deferred("ignore"), deferred("test"), deferred("active"),
    deferred("paused"), deferred("completed"), deferred("abandoned"), deferred("sent"), deferred("failed"),
    deferred("silent"), deferred("reminder"), deferred("lesson"), deferred("review"), deferred("map"),
    deferred("report"), deferred("completion"), deferred("broken"), deferred("unread"), deferred("sync"),
    deferred("word"), deferred("phrase"), deferred("sentence"), deferred("new"), deferred("reviews"),
}  # fmt: skip


def deck_name(name: str) -> str:
    """To be shown. Searches and links take the name itself."""
    if name.startswith("plans/"):
        return f"{_('plans')}{name.removeprefix('plans')}"
    return _(_DECKS[name]) if name in _DECKS else _("plans") if name == "plans" else name


def event_word(word: str | None) -> str:
    return _(word) if word in _EVENT_WORDS else str(word)


def job_name(name: str) -> str:
    """A plan's job is `plan/SLUG/KIND`, and the slug is the learner's."""
    parts = name.split("/")
    return "/".join(part if place == 1 else event_word(part) for place, part in enumerate(parts))


def when(day: date, today: date) -> str:
    days = (day - today).days
    if days in (0, 1):
        return _("tomorrow") if days else _("today")
    if days < 0:
        return plural(-days, "{day} ({n} day ago)", "{day} ({n} days ago)", day=day)
    return _("{day} (in {n} days)", day=day, n=days)


def state_name(state: str) -> str:
    return _(_STATES[state])


def rating_name(word: str) -> str:
    return _(_RATINGS[word]) if word in _RATINGS else word


def interval_name(days: int | None) -> str:
    if days is None:
        return _("mastered")
    if days < 365:
        return _("{n}d", n=days) if days else _("today")
    return _("{n:.1f}y", n=days / 365)


def wait_name(seconds: int) -> str:
    if seconds < 60:
        return _("{n}s", n=seconds)
    if seconds < 3600:
        return _("{n:g}m", n=round(seconds / 60, 1))
    return _("{n:g}h", n=round(seconds / 3600, 1))


def step_line(queue: DayQueue) -> str:
    """Empty unless a card waits for its step to end later today."""
    moment = queue.next_step()
    return _("The next card in learning returns at {time}.", time=f"{moment:%H:%M}") if moment else ""


def leech_advice(card: Card) -> str:
    if card.state == "suspended":
        return _(
            "this card is a leech, with {lapses} lapses, and is suspended; reword it, and run `learn unsuspend {id}`",
            lapses=card.memory.lapses,
            id=card.id[:8],
        )
    return _("this card is a leech, with {lapses} lapses; reword, split or suspend it", lapses=card.memory.lapses)


def leech_notice(collection: Collection, card: Card) -> str:
    """For a card that was just failed. Empty if it is no leech."""
    is_leech = card.memory.lapses >= options_for(card.deck, collection.settings).leech_lapses
    return f"{card.place}: {leech_advice(card)}" if is_leech and card.state != "mastered" else ""


def outlook(collection: Collection, card: Card) -> str:
    """When a card comes back."""
    today = collection.today()
    if card.state == "suspended":
        return _("suspended")
    if card.memory.retry == today and card.memory.due_at:
        return _("due at {time}", time=f"{datetime.fromtimestamp(card.memory.due_at, collection.now().tzinfo):%H:%M}")
    if card.memory.retry == today:
        return _("due later today")
    if card.memory.due:
        return _("due {when}", when=when(card.memory.due, today))
    return _("new") if card.state == "new" else _("mastered")


def nothing_to_study(collection: Collection, counts: Counts) -> str:
    if counts.next_day:
        return _(
            "Nothing more to study today. Next review: {when}.",
            when=when(counts.next_day, collection.today()),
        )
    return _("Nothing to study.")


def exam_line(exam: Exam, today: date) -> str:
    decks = ", ".join(exam.decks[:3]) + ", …" * (len(exam.decks) > 3)
    if exam.day < today:
        return _(
            "The exam for {decks} was on {day}. Remove its exam_date, and the cards return to their usual days.",
            decks=decks,
            day=exam.day,
        )
    line = _("Exam for {decks}: {when}.", decks=decks, when=when(exam.day, today))
    if exam.new and exam.day > today:
        return f"{line} " + _("New cards left: {n}, at {pace} a day.", n=exam.new, pace=exam.pace)
    return line


def describe(event: Event, with_front: bool = True) -> str:
    what = event_word(event.type)
    match event:
        case Rated():
            what = rating_name(event.rating)
            what += "" if event.flow in (None, "study", "grade") else f" ({event_word(event.flow)})"
        case Scheduled():
            what = _("due day set to {day}", day=event.due) if event.due else _("reset to new")
        case Linked():
            what = _("kept its history through an edit")
        case Unlinked():
            what = _("parted from another card's history")
        case Gone():
            what = _("deleted on purpose") if event.by == BY_HAND else _("not found in any deck")
        case Flagged():
            what += f" {event_word(FLAGS[event.flag])}"
        case Edited():
            what = f"{event_word(event.action)} {event.file}"
        case Unsuspended(flow="unbury"):
            what = event_word("unbury")
        case Queried() | Answered():
            what += f"  {one_line(event.text, 60 if with_front else 400)}"
        case Exercised():
            what += f" {event.pattern or event.kind}" + ("" if event.score is None else f" {event.score}/10")
        case Imported() if event.as_ == RUN:
            what += f" {event.file}"
        case Extended():
            counts = (("new", event.new), ("reviews", event.reviews))
            added = (f"{event_word(name)} {count:+}" for name, count in counts if count)
            what = " ".join([what, *added, event.deck or ""]).rstrip()
        case Mistaken():
            what += f" {event.pattern}"
        case Bookmarked():
            what += f" {one_line(event.text, 60)} {event.share:.0%}"
        case Pushed():
            what += f" {job_name(event.job)} {event_word(event.status)} {event.channel or ''}".rstrip()
        case PlanStep():
            parts = (event.plan, event_word(event.action), event.plan_day, event.status and event_word(event.status))
            what += "".join(f" {part}" for part in parts if part)
        case SittingEnded():
            what += f" {event_word(event.flow)}: {event.cards}"
    return f"{what}  {short_front(event.front or '')}".rstrip() if with_front else what


def short_front(front: str) -> str:
    """Enough to know a card by. The path of a picture or a sound would fill the line, so a sign stands for it."""
    return one_line(_MEDIA.sub(lambda found: media_sign(found["file"].strip("<>")), front), 60)


def orphans_line(collection: Collection) -> str:
    """Empty if all history has its card."""
    from plainlearn.collection.links import orphan_count

    count = orphan_count(collection)
    line = plural(
        count,
        "{n} card that you studied is in no deck; run `learn relink` to find it or dismiss it.",
        "{n} cards that you studied are in no deck; run `learn relink` to find them or dismiss them.",
    )
    return line if count else ""


def error_lines(collection: Collection) -> list[str]:
    """The first few things that could not be read, which are named before anything else is done."""
    errors = collection.problems(errors_only=True)
    more = len(errors) - _MOST_ERRORS
    lines = [str(problem) for problem in errors[:_MOST_ERRORS]]
    return [*lines, _("and {n} more; `learn check` lists them", n=more)] if more > 0 else lines


def return_name(days: int | None, seconds: int | None) -> str:
    """What a rating's button says of when the card would return."""
    return wait_name(seconds) if seconds else interval_name(days)
