"""One try at an exam task: its clock, its questions, and what is recorded. No band is ever given."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from string import ascii_uppercase
from typing import Any

from plainlearn import history
from plainlearn.activity.base import Activity, Context, Step
from plainlearn.activity.blocks import Block, Chart, Feedback, Quote, Text, Title
from plainlearn.activity.prompts import Action, Answer, Choose, Countdown, End, Heading, Option, Rate, Read, Type, Write
from plainlearn.activity.resuming import Resumable, State, Stopwatch
from plainlearn.activity.words import folded
from plainlearn.exams import PAPERS, checklist
from plainlearn.exams.tasks import CueCard, Essay, Passage, Question, Task, Theme, next_task
from plainlearn.history.events import Answered, Exercised, Shown
from plainlearn.proofreading.correcting import Corrections
from plainlearn.proofreading.files import Writing
from plainlearn.tutor.offline import OpenQuestion
from plainlearn.workspace import user
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.text import one_line

# The exam's questions and instructions are in English, whatever the learner's language.
_CHARTS = {
    "line": "graph below shows",
    "bar": "chart below shows",
    "pie": "charts below show",
    "table": "table below shows",
}
_DESCRIBE = "Summarise the main features of the figures, and compare them where it helps."
_ARGUE = "Give reasons, and support them with examples that you know of."
_ESSAYS = {
    "opinion": "To what extent do you agree or disagree?",
    "discussion": "Discuss both views and give your own opinion.",
    "advantages": "Do the advantages outweigh the disadvantages?",
    "problem": "What are the causes of this, and what can be done about it?",
    "development": "Why is this happening? Is it a positive or a negative development?",
}
_INSTRUCTIONS = {
    "true_false": "Does this agree with the information in the passage?",
    "yes_no": "Does this agree with the views of the writer?",
    "heading": "Choose the right heading.",
    "paragraph": "Which paragraph contains this information?",
    "choice": "Choose the right answer.",
    "completion": "Complete the sentence with NO MORE THAN TWO WORDS from the passage.",
}
_VERDICTS = {"true_false": ["TRUE", "FALSE", "NOT GIVEN"], "yes_no": ["YES", "NO", "NOT GIVEN"]}
_OWN_MARKS = {"4": deferred("I struggled"), "6": deferred("I managed"), "9": deferred("It went well")}
_START, _GO_ON = Action("start", deferred("Start")), Action("next", deferred("Go on"))
_PREPARING, _SPEAKING, _DISCUSSING = 60, 120, 60


class Attempt(Resumable):
    """A part of an activity, which passes on each `step` until there is none."""

    kept = ("task", "_session", "_done", "_whole", "_on_step", "_spent", "_text", "result", "_closing", "_corrections")

    def __init__(
        self, context: Context, task: Task, session: str, tell: Callable[..., None], turn_page: Callable[[], None]
    ) -> None:
        self._context, self._collection, self.task, self._session = context, context.collection, task, session
        self._tell, self._turn_page = tell, turn_page
        self._corrections: Corrections | None = None
        self.result: dict[str, Any] = {"task": task.id}
        self._closing: list[Block] = []
        # How many of its steps were answered.
        self._done = 0
        self._whole, self._on_step = Stopwatch(), Stopwatch()
        # What the learner wrote, and in how many seconds.
        self._text, self._spent = "", 0.0

    def restore(self, state: State) -> None:
        self._corrections = Corrections(self._context, None, self._tell, self._turn_page)
        super().restore(state)

    def step(self) -> Step | None:
        step = next(islice(self._script(), self._done, None), None)
        return step or (self._corrections.step() if self._corrections else None)

    def ending(self) -> Iterator[Block]:
        yield from self._corrections.closing() if self._corrections else ()
        yield from self._closing

    def _asking(self, prompt: Choose | Rate | Type | Write, record: Callable[[str], None]) -> Step:
        def take(answer: Answer) -> None:
            record(answer.value.strip())
            self._go_on()

        return Step(prompt, take)

    def _go_on(self) -> None:
        self._done, self._on_step = self._done + 1, Stopwatch()
        self._turn_page()

    def _start(self) -> None:
        self._collection.record(Shown(exercise=self.task.id))
        self._whole = Stopwatch()
        if isinstance(self.task.content, Passage):
            self.result |= {"right": 0, "questions": len(self.task.content.questions)}
        self._go_on()

    def _script(self) -> Iterator[Step]:
        """It is read from the start for each step, so only the steps' own functions change anything."""
        task = self.task
        body: list[Block] = [
            Title(task.title),
            Text(_("This takes about {n} minutes. The clock starts when you do.", n=task.minutes)),
        ]
        body.append(Text(_("The task is model-written, and is no official one. No band score is given."), "muted"))
        if task.round and not isinstance(task.content, Theme):
            body.append(Text(_("You have had every task of this kind, so this one comes again."), "muted"))
        prompt = Read(heading=Heading(), body=body, cue=_("Enter to start: "))
        yield Step(prompt, actions={_START: self._start})
        match task.content:
            case CueCard() as card:
                yield from self._speaking(card)
            case Passage() as passage:
                yield from self._reading(passage)
            case Theme() | Essay() as content:
                yield from self._writing(content)

    def _writing(self, content: Theme | Essay) -> Iterator[Step]:
        chart = content.chart(self.task.round) if isinstance(content, Theme) else None
        if isinstance(content, Theme):
            asked, least = [f"The {_CHARTS[content.kind]} {content.shows}.", _DESCRIBE], 150
        else:
            asked, least = [content.statement, f"{_ESSAYS[content.kind]} {_ARGUE}"], 250
        body: list[Block] = [Text(asked[0], "strong"), Text(asked[1])]
        body += [chart, Text(_("The figures are invented."), "muted")] if chart else []
        prompt = Write(
            heading=Heading(self.task.title),
            countdown=_clock(self._whole, 60 * self.task.minutes),
            body=body,
            instruction=_("At least {n} words.", n=least),
            is_long=True,
            least_words=least,
        )
        yield self._asking(prompt, partial(self._hand_in, asked, least, chart))
        if self._text:
            yield self._own_mark("chart" if chart else "essay", "writing", self._spent, self._correct)

    def _hand_in(self, asked: list[str], least: int, chart: Chart | None, text: str) -> None:
        self._keep(text, asked[0])
        if not text:
            return
        self._spent = self._whole.seconds
        points = (
            checklist.on_chart(text, asked[0], least, chart) if chart else checklist.on_essay(text, asked[0], least)
        )
        said: list[Block] = [
            self._time_taken(),
            Text(_("Checklist, going by words alone; ? is for you to judge:"), "muted"),
            *points,
        ]
        features = list(checklist.main_features(chart)) if chart else []
        if features:
            said += [Text(_("What the figures say:"), "muted"), Text("\n".join(features))]
        question = OpenQuestion("write", " ".join(asked), "\n".join(features), features or [asked[1]])
        if (assessment := self._context.tutor.assess(question, text)).model:
            said += [Text(_("The model {name} says:", name=assessment.model), "muted"), Text(assessment.comment)]
        self._tell(Feedback([Quote(text)]), Feedback(said))

    def _speaking(self, card: CueCard) -> Iterator[Step]:
        points = "\n".join(
            ["You should say:", *(f"  • {point}" for point in card.points), f"and explain {card.explain}."]
        )
        cue: list[Block] = [Text(f"Describe {card.topic}.", "strong"), Text(points)]
        stages: list[tuple[str, int, list[Block]]] = [
            (_("Prepare, and make notes on paper."), _PREPARING, cue),
            (_("Now speak aloud until the time is up. Record yourself if you can."), _SPEAKING, cue),
            (_("Part 3: answer aloud, with reasons and an example."), _DISCUSSING, [Text(card.further, "strong")]),
        ]

        def end_speaking() -> None:
            self._spent = self._whole.seconds
            self._tell(
                Text(_("Nothing here can hear you. Did you cover each point, and keep going for two minutes?"), "muted")
            )
            self._go_on()

        def take(text: str) -> None:
            self._keep(text, f"Describe {card.topic}.")
            self._correct()

        for number, (told, seconds, passage) in enumerate(stages, 1):
            clock = _clock(self._on_step, seconds)
            prompt = Read(passage=passage, body=[Title(told)], countdown=clock, cue=_("Enter to go on: "))
            yield Step(prompt, actions={_GO_ON: end_speaking if number == len(stages) else self._go_on})
        yield self._own_mark("personal", "speaking", self._spent)
        told = _("Type some of what you said, to have it proofread. Leave it empty to skip this.")
        yield self._asking(Write(instruction=told), take)

    def _reading(self, passage: Passage) -> Iterator[Step]:
        """As in the exam, nothing is marked until the end."""
        lettered = zip(ascii_uppercase, passage.paragraphs, strict=False)
        text: list[Block] = [Title(passage.title), *(Text(f"[{letter}] {words}") for letter, words in lettered)]
        clock, total = _clock(self._whole, 60 * self.task.minutes), len(passage.questions)
        for number, question in enumerate(passage.questions, 1):
            choices = _choices(passage, question)
            options = [Option(choice, choice, keys=(choice.lower(),) * (len(choice) == 1)) for choice in choices]
            prompt = replace(
                Choose(options=options, is_optional=True) if options else Type(),
                passage=text,
                heading=Heading(self.task.title, number=number, total=total, done=number - 1),
                countdown=clock,
                body=[Text(_INSTRUCTIONS[question.kind], "muted"), Text(question.ask, "strong")],
            )
            yield self._asking(prompt, partial(self._mark, number, question))

    def _mark(self, number: int, question: Question, given: str) -> None:
        is_right = " ".join(folded(given).strip(".。").split()) in map(folded, question.answers)
        event = self._exercised("comprehension", "reading", 10 * is_right, self._on_step.seconds)
        self._collection.record(
            event.replace(
                exercise=f"{self.task.id}/{number}",
                prompt=one_line(question.ask),
                given=given[:2000],
                expected=question.answers[0],
            )
        )
        self.result["right"] += is_right
        said: list[Block] = [
            Text(
                f"{'✓' if is_right else '✗'} {number}. {question.ask} → {given or '—'}",
                "right" if is_right else "wrong",
            )
        ]
        if not is_right:
            said.append(Text(_("Right: {text}", text=question.answers[0])))
            said.append(Text(" ".join(filter(None, [question.quote and f"“{question.quote}”", question.why])), "muted"))
        self._closing.append(Feedback(said, "right" if is_right else "wrong"))
        if number == self.result["questions"]:
            score = Text(_("Right answers: {n} of {total}", n=self.result["right"], total=number), "strong")
            self._closing[:0] = [score, self._time_taken()]

    def _own_mark(self, kind: str, skill: str, seconds: float, then: Callable[[], None] = lambda: None) -> Step:
        def record(mark: str) -> None:
            self._collection.record(self._exercised(kind, skill, int(mark), seconds))
            then()

        options = [Option(mark, _(label)) for mark, label in _OWN_MARKS.items()]
        return self._asking(Rate(question=_("How did it go, in your own view?"), options=options), record)

    def _correct(self) -> None:
        if not self._text:
            return
        corrections = Corrections(self._context, Writing(self._text), self._tell, self._turn_page)
        self._tell(Feedback(list(corrections.opening())))
        self.result["remarks"] = corrections.proof.as_json()
        self._corrections = corrections

    def _keep(self, text: str, asked: str) -> None:
        """In history, and in a file that the learner can revise or show to a teacher."""
        if not text:
            return
        collection = self._collection
        with collection.lock:
            collection.record(Answered(exercise=self.task.id, text=text))
            name = f"results/ielts-{collection.now():%Y-%m-%d-%H%M%S}-{self.task.content.id}.{user.device_name()}.txt"
            write_atomically(collection.workspace.path(name), f"{asked}\n\n{text}\n")
        self._text = text
        self.result |= {"words": len(text.split()), "file": name}
        self._closing.append(Text(_("Your text is in {file}", file=name), "muted"))

    def _exercised(self, kind: str, skill: str, score: int, seconds: float) -> Exercised:
        # A page may have been left open for a day.
        ms = round(1000 * min(seconds, 120 * self.task.minutes))
        return Exercised(session=self._session, exercise=self.task.id, kind=kind, skill=skill, score=score, ms=ms)

    def _time_taken(self) -> Text:
        seconds = self.result["seconds"] = round(self._whole.seconds)
        taken = _("Time: {taken} of {n} minutes", taken=f"{seconds // 60}:{seconds % 60:02}", n=self.task.minutes)
        return Text(taken, "plain" if seconds <= 60 * self.task.minutes else "partly")


def _clock(watch: Stopwatch, seconds: int) -> Countdown:
    over = _("Time is up")
    return Countdown(watch.began + seconds, over, f"{over} · {_('Enter to go on: ')}", is_shown_each_time=True)


def _choices(passage: Passage, question: Question) -> Sequence[str]:
    if question.kind == "paragraph":
        return ascii_uppercase[: len(passage.paragraphs)]
    if question.kind == "choice":
        return random.Random(question.ask).sample([*question.answers, *question.wrong], 1 + len(question.wrong))
    return sorted(passage.headings) if question.kind == "heading" else _VERDICTS.get(question.kind, [])


class Exam(Activity):
    kept = ("_attempt",)

    def __init__(self, context: Context, paper: str | None = None) -> None:
        super().__init__(context)
        self._attempt = Attempt(
            context,
            next_task(self.collection, [paper] if paper else PAPERS),
            history.new_id(),
            self._tell,
            self._turn_page,
        )

    def result(self) -> dict[str, Any]:
        return self._attempt.result

    def _next(self) -> Step | None:
        return self._attempt.step()

    def _ending(self) -> Step:
        closing = list(self._attempt.ending()) or [Text(_("Nothing was marked this time."))]
        return Step(End(heading=Heading(), body=[Text(self._attempt.task.title, "strong"), *closing]))
