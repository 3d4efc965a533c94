"""An activity: it gives prompts and takes answers, with no input or output of its own."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, ClassVar

from plainlearn.activity.blocks import Block
from plainlearn.activity.lines import usual_meaning, what_to_give
from plainlearn.activity.prompts import NO, STOP, YES, Action, Answer, Choose, Confirm, End, Prompt, Rate
from plainlearn.activity.resuming import Resumable, State, Stopwatch
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.history import require_writable
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _

LONGEST_RESPONSE_MS, _ANSWERS_KEPT = 600_000, 20
Actions = Mapping[Action, Callable[[], object]]


@dataclass(frozen=True)
class Context:
    """What an activity is given to work with. `plainlearn.activities.context_for` makes one."""

    collection: Collection
    tutor: Tutor
    # For what went wrong without stopping anything.
    warn: Callable[[str], None]
    # These two come from the packages above the activities that need them.
    as_shown: Callable[[Card], Card]
    next_reminder: Callable[[], datetime | None]
    # Why a `Listen` would not be heard in this front end, in a line that says what to install. Empty if it would.
    lack_of_sound: Callable[[], str] = lambda: _("sound is played only in a terminal or a browser")


@dataclass(frozen=True)
class Step:
    """A prompt, and what its activity does with each thing that the learner can do there."""

    prompt: Prompt
    # It gets only an answer that fits the prompt.
    take: Callable[[Answer], object] | None = None
    # Stopping is added, unless one of them has that name.
    actions: Actions = field(default_factory=dict)
    # The value or action that a typed line stands for, where that is not its usual meaning.
    understand: Callable[[str], str | Action | None] | None = None


class StaleAnswerError(LearnError):
    """The answer is not for the prompt that is waiting, and has changed nothing."""


class UnfitAnswerError(UsageError):
    """The prompt does not offer that, and is still waiting."""


class Activity(Resumable, ABC):
    """A front end shows `prompt()` and passes on the `answer()`, until the prompt is an `End`.

    A subclass keeps its own state, from which `_next` makes the step that is due, and which the step's functions
    change. Whatever an answer records is on disk when `answer` returns. Use one from a single thread at a time.
    """

    kept: ClassVar[tuple[str, ...]] = ("is_over", "was_stopped", "is_idle", "is_set_aside")

    def __init__(self, context: Context) -> None:
        self.context, self.collection, self.tutor = context, context.collection, context.tutor
        self.is_over = self.was_stopped = self.is_set_aside = False
        # Until it has asked something.
        self.is_idle = True
        # Two underscores keep these clear of whatever names a subclass gives to its own state.
        self.__token, self.__count = secrets.token_hex(6), 0
        self.__waiting: tuple[Prompt, Step] | None = None
        # The id, page and type of the prompt that was waiting in another process.
        self.__was_waiting: tuple[str, str, str] | None = None
        self.__is_outdated = False
        self.__answers: dict[str, Answer] = {}
        self.__feedback: list[Block] = []
        self._turn_page()

    @abstractmethod
    def _next(self) -> Step | None:
        """None when there is nothing more to ask. It may be called again before the step is answered."""

    @abstractmethod
    def _ending(self) -> Step:
        """The step with the `End`. It too may be called again."""

    @abstractmethod
    def result(self) -> dict[str, Any] | None:
        """How it went, as JSON."""

    @property
    def is_under_way(self) -> bool:
        return bool(self.__answers) and not self.is_over

    @property
    def settled(self) -> dict[str, str]:
        """Parameters that it has chosen for itself, and that must be the same when it is taken up again."""
        return {}

    def state(self) -> dict[str, Any]:
        answers = list(self.__answers.values())[-_ANSWERS_KEPT:]
        return super().state() | {"asking": (self.__known(), self.__page, self.__on_page, answers, self.__feedback)}

    def restore(self, state: State) -> None:
        """The next prompt keeps its id, if it is the one that was waiting."""
        super().restore(state)
        self.__was_waiting, self.__page, self.__on_page, answers, self.__feedback = state["asking"]
        self.__answers, self.__waiting = {answer.id: answer for answer in answers}, None

    def set_aside(self) -> None:
        """Record it as ended, since nobody may come back. The next answer takes that record back, and it goes on."""
        if not (self.is_over or self.is_idle or self.is_set_aside):
            self._finish()
            self.is_set_aside = True

    def has_taken(self, answer: Answer) -> bool:
        return self.__answers.get(answer.id) == answer

    def prompt(self) -> Prompt:
        """It stays the same until it is answered."""
        if self.__waiting and not self.__is_outdated:
            return self.__waiting[0]
        step = None if self.is_over else self._next()
        if step is None:
            self.__end()
            step = self._ending()
        elif self.is_idle:
            require_writable(self.collection.workspace)
            self.is_idle = False
        self.__waiting, self.__is_outdated, self.__was_waiting = (self.__completed(step), step), False, None
        return self.__waiting[0]

    def answer(self, answer: Answer) -> Answer:
        """Returns it as it was understood. One that fails leaves its prompt waiting, and can be given again."""
        if not self.__waiting or answer.id != self.__waiting[0].id:
            raise StaleAnswerError(self.__why_stale(answer))
        prompt, step = self.__waiting
        meant = answer if answer.line is None else _meaning(answer.line, prompt, step)
        work, self.__feedback = _work_for(meant, prompt, step, self.stop), []
        if self.is_set_aside and meant.action != STOP.name:
            self._unfinish()
            self.is_set_aside = False
        work()
        self.__answers[answer.id], self.__waiting = answer, None
        if isinstance(prompt, End):
            self.is_over = self.was_stopped = False
            self._turn_page()
        return meant

    def refresh(self) -> None:
        """Let the next `prompt` follow what the collection has taken in since. The same question keeps its id."""
        self.__is_outdated = True
        if self.is_idle and not self.was_stopped:
            self.is_over = False

    def stop(self) -> None:
        """End it where it stands. The next prompt is its `End`."""
        if not self.is_over:
            if self.__waiting:
                self.__feedback, self.__waiting = [], None
            self.was_stopped = True
            self.__end()

    def _finish(self) -> None:
        """Record the end, however it came about. An activity that has asked nothing is not finished."""

    def _unfinish(self) -> None:
        """Take back what `_finish` recorded."""

    def _tell(self, *blocks: Block) -> None:
        """Add to the next prompt's feedback."""
        self.__feedback += blocks

    def _told(self) -> tuple[Block, ...]:
        return tuple(self.__feedback)

    def _turn_page(self) -> None:
        """What is asked from here on is about something else."""
        self.__page, self.__on_page = self.__new_id(), Stopwatch()

    def _ms_on_page(self) -> int:
        return min(round(self.__on_page.seconds * 1000), LONGEST_RESPONSE_MS)

    def _withdraw(self) -> None:
        """The state has changed by other means than an answer, so the waiting prompt takes none."""
        self.__waiting = None

    def __end(self) -> None:
        if not self.is_over:
            self.is_over = True
            self._turn_page()
            was_finished, self.is_set_aside = self.is_set_aside, False
            if not (self.is_idle or was_finished):
                self._finish()

    def __new_id(self) -> str:
        self.__count += 1
        return f"{self.__token}-{self.__count}"

    def __known(self) -> tuple[str, str, str] | None:
        if not self.__waiting:
            return self.__was_waiting
        prompt = self.__waiting[0]
        return prompt.id, prompt.page, type(prompt).__name__

    def __completed(self, step: Step) -> Prompt:
        actions, before = tuple(step.actions), self.__known()
        if not (self.is_over or any(action.name == STOP.name for action in actions)):
            actions += (STOP,)
        id_ = before[0] if before and before[1:] == (self.__page, type(step.prompt).__name__) else self.__new_id()
        return replace(step.prompt, id=id_, page=self.__page, actions=actions, feedback=self._told())

    def __why_stale(self, answer: Answer) -> str:
        if answer.id not in self.__answers:
            return _("That is not being asked any more, so nothing was saved.")
        if self.has_taken(answer):
            return _("That was already answered, so it counts once.")
        return _("That was already answered in another way, and the first answer stands.")


def _meaning(line: str, prompt: Prompt, step: Step) -> Answer:
    match step.understand and step.understand(line):
        case Action(name):
            return Answer(prompt.id, action=name)
        case str(value):
            return Answer(prompt.id, value)
    if answer := usual_meaning(prompt, line):
        return answer
    raise UnfitAnswerError(what_to_give(prompt))


def _work_for(answer: Answer, prompt: Prompt, step: Step, stop: Callable[[], None]) -> Callable[[], object]:
    """What the answer asks for, once it is known to fit the prompt."""
    if answer.action or not (take := step.take):
        names = [action.name for action in prompt.actions]
        _require_among(answer.action, names)
        return step.actions.get(prompt.actions[names.index(answer.action)], stop)
    if isinstance(prompt, Confirm):
        _require_among(answer.value, [YES, NO])
    elif isinstance(prompt, Choose | Rate):
        several = isinstance(prompt, Choose) and prompt.several
        for value in answer.picked if several or (prompt.is_optional and not answer.value) else [answer.value]:
            _require_among(value, [option.value for option in prompt.options])
    return lambda: take(answer)


def _require_among(given: str, names: list[str]) -> None:
    if given not in names:
        raise UnfitAnswerError(_("'{text}' is not one of {names}", text=given, names=", ".join(names) or _("none")))
