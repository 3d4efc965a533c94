"""Why a card is not among today's, and letting more cards through."""

import shlex
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

from plainlearn.collection.agenda import Waiting
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope, plain_deck_name
from plainlearn.history.events import Extended
from plainlearn.review.limits import EXAM, levels
from plainlearn.review.queue import DayQueue
from plainlearn.review.wording import when
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _


class Reason(NamedTuple):
    code: str
    text: str

    def as_json(self) -> dict[str, Any]:
        return {"reason": self.code, "message": self.text}


def reasons(collection: Collection, scope: Scope = EVERYTHING) -> list[tuple[Reason, int]]:
    """For the due and new cards that are not offered now, with how many each holds back, from the most down."""
    queue = DayQueue(collection, scope)
    counts = Counter(reason for _card, reason in _held(queue, set(queue)))
    if buried := len(queue.agenda.buried()):
        counts[_buried()] = buried
    return counts.most_common()


def todays_cards(collection: Collection) -> tuple[set[str], dict[str, str]]:
    """The ids of those that today has in store; and by id, the code of what holds back each other due or new card."""
    queue = DayQueue(collection)
    offered = set(queue)
    held = {card.id: reason.code for card, reason in _held(queue, offered)}
    return offered | {id_ for id_, code in held.items() if code == "step"}, held


def reason_for(collection: Collection, card: Card, scope: Scope = EVERYTHING) -> Reason:
    """Its code is `offered` if nothing holds the card back."""
    queue, memory = DayQueue(collection, scope), card.memory
    if card.id in (offered := list(queue)):
        text = _("it is not held back: it is number {n} in today's queue", n=offered.index(card.id) + 1)
        return Reason("offered", text)
    if card.state == "suspended":
        return Reason("suspended", _("it is suspended; `learn unsuspend {id}` brings it back", id=card.id[:8]))
    if card.id in queue.agenda.buried():
        return _buried()
    if memory.due and (memory.retry or memory.due) > queue.agenda.today:
        return Reason("not_due", _("it is due {when}", when=when(memory.due, queue.agenda.today)))
    if reason := next((reason for held, reason in _held(queue, set(offered)) if held.id == card.id), None):
        if memory.due_at:
            end = datetime.fromtimestamp(memory.due_at, collection.now().tzinfo)
            return reason._replace(text=_("its step ends at {time}", time=f"{end:%H:%M}"))
        return reason
    if card.state != "new" and not memory.due:
        return Reason("retired", _("it is retired as mastered; `learn reset {id}` makes it new", id=card.id[:8]))
    if scope != EVERYTHING and all(other.id != card.id for other in collection.cards(scope)):
        return Reason("not_chosen", _("it is not among the cards that you chose"))
    return Reason("on_request", _("it is introduced only once you look its word up"))


def extend_today(collection: Collection, deck: str | None, new: int, reviews: int) -> Scope:
    """Let more cards through today's limits. Returns the scope in which they are."""
    name = _named(collection, deck) if deck else None
    collection.record(Extended(deck=name, new=new or None, reviews=reviews or None))
    return Scope(decks=[name]) if name else EVERYTHING


def _named(collection: Collection, given: str) -> str:
    """An addition holds for a deck's name and all below it, so a path or the end of a name is turned into that."""
    agenda = DayQueue(collection, Scope(decks=[given])).agenda
    chains = [levels(name) for name in agenda.deck_sizes()]
    shared: list[str] = [names[0] for names in zip(*chains, strict=False) if len(set(names)) == 1]
    if not shared:
        names = ", ".join(own[-1] for own in chains[:5])
        raise UsageError(_("'{name}' fits several decks; give one of {names}", name=given, names=names))
    wanted = f"/{plain_deck_name(given)}"
    return next((name for name in shared if f"/{name.casefold()}".endswith(wanted)), shared[-1])


def _buried() -> Reason:
    return Reason("buried", _("buried until tomorrow"))


def _held(queue: DayQueue, offered: set[str]) -> Iterator[tuple[Waiting, Reason]]:
    """The queue must have been gone through to its end, so that its limits are spent."""
    agenda = queue.agenda
    due = [*(card.waiting for card in agenda.learning()), *agenda.reviews()]
    new = list(agenda.all_new())
    met = queue.held_notes | {card.note for card in chain(due, new) if card.id in offered or card.kind == "retry"}
    due_notes = {card.note for card in due}
    sibling = Reason("sibling", _("a sibling is shown today; `bury_siblings: false` shows them together"))
    due_sibling = Reason("sibling", _("a sibling is due, and goes first"))
    step = Reason("step", _("in a step that ends later today"))
    by_limit: dict[tuple[str, bool], Reason] = {}
    for card in chain(due, new):
        is_new, is_buried = card.kind == "new", card.note is not None and queue.is_buried(card)
        if card.id in offered:
            continue
        if card.kind == "retry":
            yield card, step
        elif is_buried and card.note in met:
            yield card, sibling
        elif is_buried and is_new and card.note in due_notes:
            yield card, due_sibling
        else:
            if (key := (card.deck, is_new)) not in by_limit:
                by_limit[key] = _limit(queue, card.deck, is_new and not queue.new_left.room(card.deck), is_new)
            yield card, by_limit[key]


def _limit(queue: DayQueue, deck: str, on_new: bool, is_new: bool) -> Reason:
    owner, size = (queue.new_left if on_new else queue.reviews_left).tightest(deck)
    if owner and owner.startswith(EXAM):
        text = _(
            "{size} new cards a day are enough for the exam on {day}; `learn more` adds some", size=size, day=owner[1:]
        )
        return Reason("exam_date", text)
    key = "new_per_day" if on_new else "reviews_per_day"
    command = shlex.join(["learn", "more", *(["--deck", owner] if owner else []), *([] if on_new else ["--reviews"])])
    whose = _("the workspace") if owner is None else owner or "decks"
    if is_new and not on_new:
        text = _(
            "new cards count toward the {key} of {whose}, which is {size}; `{command}` adds some",
            key=key, whose=whose, size=size, command=command,
        )  # fmt: skip
    else:
        text = _(
            "the {key} of {whose} is {size}; `{command}` adds some", key=key, whose=whose, size=size, command=command
        )
    return Reason(key, text)
