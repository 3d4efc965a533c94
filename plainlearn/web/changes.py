"""A change to the ticked cards of a list, or to all that it finds: its count, doing it once, and taking it back."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import urlencode

from starlette.datastructures import QueryParams
from starlette.responses import Response

from plainlearn import history
from plainlearn.collection.card import FLAGS
from plainlearn.collection.scope import STATES, Scope
from plainlearn.collection.statistics import Statistics
from plainlearn.review import changes, postpone, rewriting
from plainlearn.review.changes import WORDING, Planner
from plainlearn.web.rendering import Rendered
from plainlearn.web.request import PageRequest, Pages, see_other
from plainlearn.workspace.errors import LearnError, UsageError, cause_of
from plainlearn.workspace.messages import _, deferred

# What chooses and orders the cards of a list.
_OF_THE_LIST = ("q", "search", "deck", "tag", "state", "sort", "reverse", "page")
_MOST_SHOWN = 5


class ChangeChoice(NamedTuple):
    label: str
    plan: Callable[[QueryParams], Planner]
    # The field that must have come before there is a count to show.
    needs: str = ""


def _replacing(given: QueryParams) -> Planner:
    fields = [name.strip() for name in re.split("[,，]", given.get("in", "")) if name.strip()]
    return rewriting.replacing(given["old"], given.get("new", ""), "regex" in given, "ignore_case" in given, fields)


# Each has the name of its command.
ACTIONS = {
    "suspend": ChangeChoice(deferred("Suspend"), lambda _given: changes.suspending),
    "unsuspend": ChangeChoice(deferred("Unsuspend"), lambda _given: changes.unsuspending),
    "bury": ChangeChoice(deferred("Bury until tomorrow"), lambda _given: changes.burying),
    "unbury": ChangeChoice(deferred("Unbury"), lambda _given: changes.unburying),
    "queue": ChangeChoice(deferred("Queue saved words"), lambda _given: changes.queueing),
    "reschedule": ChangeChoice(deferred("Set the due day"), lambda given: changes.rescheduling(given["when"]), "when"),
    "postpone": ChangeChoice(deferred("Spread a backlog"), lambda given: postpone.postponing(given["over"]), "over"),
    "reset": ChangeChoice(deferred("Make new again"), lambda _given: changes.resetting),
    "flag": ChangeChoice(deferred("Flag"), lambda given: changes.flagging(given["colour"]), "colour"),
    "tag": ChangeChoice(deferred("Add tags"), lambda given: rewriting.tagging(given["tags"]), "tags"),
    "untag": ChangeChoice(deferred("Remove tags"), lambda given: rewriting.tagging(given["tags"], remove=True), "tags"),
    "move": ChangeChoice(deferred("Move to a deck"), lambda given: rewriting.moving(given["to"]), "to"),
    "replace": ChangeChoice(deferred("Find and replace"), _replacing, "old"),
    "delete": ChangeChoice(deferred("Delete"), lambda _given: rewriting.deleting),
}


def list_parameters(request: PageRequest) -> list[tuple[str, str]]:
    return [(name, value) for name, value in request.query.multi_items() if name in _OF_THE_LIST and value]


def list_scope(request: PageRequest) -> tuple[Scope, str]:
    """The cards of a list, and what was typed for it. Phones and Chinese keyboards give other signs for " and #."""
    typed = re.sub(r"(?<!\S)＃", "#", request.query.get("q", ""))
    typed = typed if '"' in typed else re.sub("[“”]([^“”]+)[“”]", r'"\1"', typed)
    state = request.choice("state", ("", *STATES))
    return request.scope().narrowed(typed)._replace(states=[state] if state else ()), typed


def _chosen(request: PageRequest) -> Scope | None:
    if request.query.get("which") == "all":
        return list_scope(request)[0]
    ids = request.query.getlist("card")
    if not all(re.fullmatch("[0-9a-f]{4,16}", id_) for id_ in ids):
        raise UsageError(_("give cards' ids, or at least four characters of each, with commas between"))
    return Scope(search=f"cid:{','.join(ids)}") if ids else None


def _plan(request: PageRequest) -> Planner | None:
    action = ACTIONS[request.choice("action", tuple(ACTIONS))]
    return action.plan(request.query) if not action.needs or action.needs in request.query else None


def preview(request: PageRequest, status: int = 200) -> Rendered:
    collection, name, scope = request.collection, request.choice("action", tuple(ACTIONS)), _chosen(request)
    found, change, fault = Statistics(collection, scope).card_count() if scope else 0, None, ""
    try:
        if scope and (plan := _plan(request)):
            change = plan(collection, scope)
    except LearnError as error:
        fault, status = str(error), 400
    own = ("action", "which", "card")
    shown = [card.version for card in change.cards[:_MOST_SHOWN]] if change else []
    values = {
        "collection": collection,
        "name": name,
        "action": ACTIONS[name],
        "found": found,
        "change": change,
        "fault": fault,
        "count": WORDING[name].before,
        "samples": list(filter(None, map(collection.find, shown))),
        "kept": [*list_parameters(request), *(pair for pair in request.query.multi_items() if pair[0] in own)],
        "back": f"/cards?{urlencode(list_parameters(request))}",
        "flags": FLAGS,
        "once": history.new_id(),
    }
    return Rendered("change.html", values, status)


def _batch(text: str) -> str:
    if not re.fullmatch(history.ID_PATTERN, text):
        raise UsageError(_("that did not arrive whole; send it again"))
    return text


def carry_out(request: PageRequest) -> Rendered | Response:
    collection, batch = request.collection, _batch(request.form.get("once", ""))
    try:
        if not ((scope := _chosen(request)) and (planner := _plan(request))):
            raise UsageError(_("that did not arrive whole; send it again"))
        changes.carry_out_once(collection, planner, scope, request.form.get("mark", ""), batch)
    except (LearnError, OSError) as error:
        request.warn(cause_of(error))
        return preview(request, 409)
    return _to_the_list(request, f"{batch}-{request.choice('action', tuple(ACTIONS))}-{request.form.get('count')}")


def undo(request: PageRequest) -> Response:
    done = request.form.get("done", "")
    changes.take_back_batch(request.collection, _batch(done.partition("-")[0]))
    return _to_the_list(request, done)


def _to_the_list(request: PageRequest, done: str) -> Response:
    return see_other(f"/cards?{urlencode([*list_parameters(request), ('done', done)])}")


def outcome(request: PageRequest) -> dict[str, Any] | None:
    """What the list says of the change that led to it."""
    done = re.fullmatch(rf"({history.ID_PATTERN})-([a-z]+)-([0-9]{{1,9}})", request.query.get("done", ""))
    if not (done and done[2] in ACTIONS and (fate := changes.fate_of(request.collection, done[1]))):
        return None
    if fate == "undone":
        return {"text": _("Undone: {what}", what=_(ACTIONS[done[2]].label)), "undo": ""}
    return {"text": _(WORDING[done[2]].after, n=int(done[3])), "undo": done[0]}


PAGES: Pages = (
    ("GET", "/cards/change", preview),
    ("POST", "/cards/change", carry_out),
    ("POST", "/cards/undo", undo),
)
