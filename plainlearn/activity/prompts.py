"""The types of prompt, and the answer to one."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from plainlearn.activity.blocks import Block, Listen, Tone, to_listen_to
from plainlearn.activity.page import PageParagraph, PickedWord
from plainlearn.activity.words import STOP_WORDS
from plainlearn.collection.card import Card
from plainlearn.workspace.messages import deferred


@dataclass(frozen=True)
class Action:
    """Something that the learner may do in place of answering. Its label is translated when it is shown."""

    name: str
    label: str
    # No key starts "stop" or "later", so that those can always be typed.
    key: str = ""
    # What stands for it when typed, even where any other text is an answer.
    words: tuple[str, ...] = ()
    # One that is not shown is still understood.
    is_shown: bool = True


STOP = Action("stop", deferred("stop"), "q", STOP_WORDS)
UNDO = Action("undo", deferred("undo"), "u", ("undo", "撤销"))
# Goes from a prompt that `reveals` to the solution, with no answer.
SHOW = Action("show", deferred("Show answer"), words=("show", "显示"), is_shown=False)
# Once the activity has taken this, the front end opens the text of the prompt's card.
EDIT = Action("edit", deferred("edit"), "e", ("edit",))


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    note: str = ""
    tone: Tone = "plain"
    # The first is the one that is shown. Without any, it is the option's number.
    keys: tuple[str, ...] = ()
    # What else stands for it when typed, beside its value and its label.
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Heading:
    title: str = ""
    badge: str = ""
    # The state of a card, for the badge's colour.
    state: str = ""
    # This one's place among `total`, where that is known, and how many of those are done.
    number: int = 0
    total: int = 0
    done: int = 0


@dataclass(frozen=True)
class Countdown:
    # By `time.monotonic`.
    ends: float
    label_when_over: str
    cue_when_over: str = ""
    # Whether a front end without a running clock tells the time with every question.
    is_shown_each_time: bool = False

    @property
    def seconds_left(self) -> float:
        return max(self.ends - time.monotonic(), 0)


@dataclass(frozen=True)
class Variant:
    """The same activity with one of its parameters changed, for a front end that can link to it."""

    label: str
    parameter: str
    value: str
    is_current: bool = False


@dataclass(frozen=True, kw_only=True)
class _Prompt:
    """What all types share, in the order in which it is shown. `Activity` fills in the first four."""

    id: str = ""
    # Prompts with the same page are about the same thing, such as the two sides of a card.
    page: str = ""
    actions: Sequence[Action] = ()
    # What became of the last answer.
    feedback: Sequence[Block] = ()
    # What stays in view over several pages, such as the text that they ask about.
    passage: Sequence[Block] = ()
    heading: Heading | None = None
    countdown: Countdown | None = None
    # All that is in view. A conversation shows only what was added since the page's last prompt.
    body: Sequence[Block] = ()
    question: str = ""
    instruction: str = ""
    # What stands before the cursor where the answer is typed on a line.
    cue: str = "> "
    # The card that it is about, which the front end may offer to speak or to play.
    card: Card | None = None
    variants: Sequence[Variant] = ()
    # With these, a page that has lost its server can hand the card's rating to offline review.
    late_fields: Mapping[str, str] = field(default_factory=dict)

    @property
    def listen(self) -> Listen | None:
        return to_listen_to([*self.feedback, *self.passage, *self.body])


@dataclass(frozen=True, kw_only=True)
class _WithOptions(_Prompt):
    options: Sequence[Option]
    # What the answer is called in a form.
    name: Literal["value", "rating", "recall"] = "value"
    # Whether an empty answer is one.
    is_optional: bool = False

    @property
    def keyed(self) -> list[tuple[tuple[str, ...], Option]]:
        return [(option.keys or (str(number),), option) for number, option in enumerate(self.options, 1)]

    @property
    def is_numbers(self) -> bool:
        """Whether the options are bare numbers, which need no listing."""
        return all(keys[0] == option.label for keys, option in self.keyed)

    @property
    def has_single_keys(self) -> bool:
        """Where there is a 10, pressing 1 is not yet an answer."""
        return all(len(keys[0]) == 1 for keys, _option in self.keyed)


@dataclass(frozen=True, kw_only=True)
class Choose(_WithOptions):
    """One of the options, or any number of them."""

    several: bool = False


@dataclass(frozen=True, kw_only=True)
class Rate(_WithOptions):
    """The learner's own judgement, on the scale that the options make up."""

    # The value of the option that Space gives, where there is a keyboard.
    by_space: str | None = None


@dataclass(frozen=True, kw_only=True)
class _WithText(_Prompt):
    # Whether the answer is a try, which may be left out, before the solution is shown.
    reveals: bool = False


@dataclass(frozen=True, kw_only=True)
class Type(_WithText):
    """A word or a sentence."""

    # Whether most learners will leave it empty.
    is_optional: bool = False


@dataclass(frozen=True, kw_only=True)
class Write(_WithText):
    """A text in the learner's own words."""

    # What stands in the field at first, to be changed.
    draft: str = ""
    # In a long text Enter starts a new line, and the words are counted as they are typed.
    is_long: bool = False
    least_words: int = 0


class Confirm(_Prompt):
    """An offer. The answer is `YES` or `NO`."""


class Read(_Prompt):
    """Nothing is asked. Its first action goes on."""


@dataclass(frozen=True, kw_only=True)
class Browse(_Prompt):
    """A page of a text. The answer is a `word_range`, a word as it is written, or the number of one of its senses.

    Its first action turns the page.
    """

    paragraphs: Sequence[PageParagraph]
    # The file of the workspace that its pictures are named from.
    file: str = ""
    picked: PickedWord | None = None


@dataclass(frozen=True, kw_only=True)
class End(_Prompt):
    """The activity is over, unless an action takes it up again. A `question` is one that offers the first."""

    # Whether there was nothing to do.
    is_idle: bool = False


Prompt = Choose | Rate | Type | Write | Confirm | Read | Browse | End
YES, NO = "yes", "no"


@dataclass(frozen=True)
class Answer:
    """It counts only for the prompt whose id it carries, and only once."""

    id: str
    # A text, or an option's value.
    value: str = ""
    # The values of the options, where several can be chosen.
    picked: tuple[str, ...] = ()
    # An action's name, in place of either.
    action: str = ""
    # What the learner typed or said, for the activity to read as one of the above.
    line: str | None = None
