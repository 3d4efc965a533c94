"""What the tools share: one workspace, one call and one activity at a time, and the kinds of argument that recur."""

import threading
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import Field

from plainlearn.activities import context_for
from plainlearn.activity.base import Activity, Context
from plainlearn.collection.collection import Collection
from plainlearn.history import require_writable
from plainlearn.review.wording import error_lines
from plainlearn.sync import auto_sync
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, use_language
from plainlearn.workspace.text import printable

Json = dict[str, Any]
CardId = Annotated[str, Field(description="A card's `id`.")]
Decks = Annotated[
    tuple[str, ...], Field(description="Only these decks, folders of decks or saved searches. `get_status` lists them.")
]
Tags = Annotated[tuple[str, ...], Field(description="Only cards with one of these tags.")]
Search = Annotated[
    str,
    Field(
        description='In Anki\'s syntax: words, "a phrase", or, -not, (…), wild*, re:, front:, deck:, tag:, flag:1,'
        " is:due (new, learn, review, suspended, buried, leech), prop:lapses>3, rated:7:1, added:7, introduced:7."
    ),
]
PlanName = Annotated[str | None, Field(description="Its topic or slug. Not needed while only one is under way.")]
Filled = Annotated[str, Field(min_length=1, max_length=2000)]
Limit = Annotated[int, Field(ge=1, le=500)]
Model = Annotated[
    str,
    Field(max_length=80, description="Your model's name, to mark the text as yours. Empty if the learner wrote it."),
]
ASSISTANT = "assistant"
A = TypeVar("A", bound=Activity)


class Connection:
    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self._one_at_a_time = threading.Lock()
        self._warnings: list[str] = []
        self.activity: Activity | None = None
        self.started_on = collection.today()

    def call(self, work: Callable[[], object]) -> object:
        """Do it on the files as they are now. Like a command, it names what could not be read, and goes on."""
        with self._one_at_a_time:
            self.collection.refresh()
            use_language(self.collection.settings.language)
            self._warnings = error_lines(self.collection)
            result = work()
            if self._warnings and isinstance(result, dict):
                result |= {"warnings": self._warnings}
            return _printable(result)

    def warn(self, text: str) -> None:
        self._warnings.append(text)

    def start(self, make: Callable[[Context], A]) -> A:
        """Open an activity in place of any other. The assistant is the model, so its tutor is the offline one."""
        require_writable(self.collection.workspace)
        if not self.stop():
            self.sync()
        self.activity = started = make(context_for(self.collection, Tutor(), self.warn))
        self.started_on = self.collection.today()
        return started

    def require_activity(self) -> Activity:
        if not self.activity:
            raise LearnError(_("no activity is open; `start_activity` starts one"))
        return self.activity

    def stop(self) -> Activity | None:
        """End the open activity, and return it."""
        ending, self.activity = self.activity, None
        if ending:
            ending.stop()
            self.sync()
        return ending

    def sync(self) -> None:
        self._warnings += auto_sync(self.collection)


def _printable(value: Any) -> Any:
    """An assistant may well be running in a terminal."""
    if isinstance(value, dict):
        return {_printable(key): _printable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_printable(item) for item in value]
    return printable(value) if isinstance(value, str) else value
