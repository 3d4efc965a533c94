"""Any activity, as tools for an assistant. One is open at a time."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from plainlearn.activities import ACTIVITIES, activity_named
from plainlearn.activity.blocks import Back, Word
from plainlearn.activity.lines import as_text
from plainlearn.activity.prompts import EDIT, Answer, Choose, End, Prompt, Rate
from plainlearn.mcp.connection import Connection, Json
from plainlearn.workspace.messages import _

Value = str | int | bool


class ActivityTools:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def list_activities(self) -> Json:
        """What `start_activity` can run, each with its `parameters`."""
        return {"activities": [{"name": name, **each.as_json()} for name, each in ACTIVITIES.items()]}

    def start_activity(self, name: str, parameters: dict[str, Value | list[str]] | None = None) -> Json:
        """Run an activity in which plainlearn asks and marks, and you pass things on. This ends one that is open, and
        gives the first prompt. Show the learner its `text` as it is, wait, and go on with `answer_prompt`. Its `type`
        is choose, rate, confirm, type (a line), write (a text), read (nothing is asked), browse (a page: give one of
        its words, or a sense's number to save it) or end, with the `result`."""
        type_, given = activity_named(name), {key: _texts(value) for key, value in (parameters or {}).items()}
        self._connection.start(lambda context: type_.start(context, given))
        return self._told()

    def answer_prompt(
        self,
        prompt_id: Annotated[str, Field(description="The prompt's `id`.")],
        answer: Annotated[
            str,
            Field(
                max_length=20_000,
                description='The learner\'s own words; an option\'s `key`; for `several`, keys as in "1 3", "all" or '
                '"none"; to confirm, "yes" or "no"; or nothing, to go on.',
            ),
        ] = "",
        action: Annotated[str, Field(description="In place of an answer, one of the prompt's `actions`.")] = "",
    ) -> Json:
        """Give the learner's answer, and get the next prompt, whose `text` starts with what became of it and leaves out
        what was shown before. An answer counts once, so a call that is repeated changes nothing."""
        activity = self._connection.require_activity()
        before = activity.prompt()
        activity.answer(Answer(prompt_id, action=action) if action else Answer(prompt_id, line=answer))
        return self._told(before)

    def repeat_prompt(self) -> Json:
        """The prompt that is waiting, with all of its `text`."""
        self._connection.require_activity().refresh()
        return self._told()

    def _told(self, before: Prompt | None = None) -> Json:
        activity = self._connection.require_activity()
        was_ended, prompt = activity.is_over and not before, activity.prompt()
        told = _as_json(prompt, before)
        if isinstance(prompt, End):
            told["result"] = activity.result()
            if not (was_ended or activity.is_idle):
                self._connection.sync()
        return told


def _texts(value: Value | list[str]) -> Sequence[str]:
    return value if isinstance(value, list) else [str(int(value) if isinstance(value, bool) else value)]


def _as_json(prompt: Prompt, before: Prompt | None) -> Json:
    actions = {action.name: _(action.label) for action in prompt.actions if action.is_shown and action != EDIT}
    told: Json = {
        "id": prompt.id,
        "type": type(prompt).__name__.lower(),
        "text": as_text(prompt, before),
        "actions": actions,
    }
    if isinstance(prompt, Choose | Rate):
        told["options"] = [{"key": keys[0], "label": option.label} for keys, option in prompt.keyed]
        told["several"] = isinstance(prompt, Choose) and prompt.several
    if prompt.countdown:
        told["seconds_left"] = round(prompt.countdown.seconds_left)
    if card := prompt.card:
        is_revealed = any(isinstance(b, Back) or (isinstance(b, Word) and b.is_revealed) for b in prompt.body)
        told["card"] = card.as_json() if is_revealed else card.without_back()
    return told
