"""The tool that changes all the cards that a search finds."""

from typing import Annotated, Literal

from pydantic import Field

from plainlearn.collection.scope import EVERYTHING
from plainlearn.mcp.connection import Connection, Json, Search
from plainlearn.review import changes, rewriting
from plainlearn.review.changes import Planner
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_MOST_LISTED = 20
_Action = Literal[
    "suspend", "unsuspend", "bury", "unbury", "reset", "reschedule", "flag", "tag", "untag", "move", "replace", "delete"
]
_VALUE = (
    "For reschedule, days from today (0, 3-7) or a date; for flag, a colour or none; for tag and untag, the tags;"
    " for move, the deck; for replace, the text to find."
)


class ChangeTools:
    def __init__(self, connection: Connection) -> None:
        self._collection = connection.collection

    def change_cards(
        self,
        action: _Action,
        search: Search,
        value: Annotated[str, Field(description=_VALUE)] = "",
        replacement: Annotated[str | None, Field(description="For replace. With `regex`, $1 is a group.")] = None,
        regex: bool = False,
        ignore_case: bool = False,
        fields: Annotated[tuple[str, ...], Field(description="front, back, extra, or a note's own fields.")] = (),
        count: Annotated[int | None, Field(description="The `count` that the learner has agreed to.")] = None,
    ) -> Json:
        """Change all the cards that a search finds. Without `count` nothing changes: tell the learner the `count` that
        comes back, and if they agree, call again with it. One `undo` takes the whole change back."""
        collection = self._collection
        if not search.strip():
            raise LearnError(_("`search` is empty; deck:* finds every card"))
        if action != "replace":
            plan = _plan(action, value)
        elif replacement is None:
            raise LearnError(_("`replacement` is missing; an empty one takes the text out"))
        else:
            plan = rewriting.replacing(value, replacement, regex, ignore_case, fields)
        with collection.lock:
            collection.refresh()
            change = plan(collection, EVERYTHING.narrowed(search))
            if count not in (None, len(change.cards)):
                raise LearnError(_("the count is {n} now, so nothing was done; ask again", n=len(change.cards)))
            if count is not None:
                changes.carry_out(collection, change)
        result = change.as_json(is_done=count is not None)
        return {key: item[:_MOST_LISTED] if isinstance(item, list) else item for key, item in result.items()}


def _plan(action: str, value: str) -> Planner:
    match action:
        case "reschedule":
            return changes.rescheduling(value)
        case "flag":
            return changes.flagging(value)
        case "tag" | "untag":
            return rewriting.tagging(value, remove=action == "untag")
        case "move":
            return rewriting.moving(value)
    plans: dict[str, Planner] = {
        "suspend": changes.suspending,
        "unsuspend": changes.unsuspending,
        "bury": changes.burying,
        "unbury": changes.unburying,
        "reset": changes.resetting,
        "delete": rewriting.deleting,
    }
    return plans[action]
