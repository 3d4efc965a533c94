"""Practice as the learner meets it: the greeting, each exercise with its verdict, and the close."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from plainlearn.activity.base import Activity, Context, Step
from plainlearn.activity.blocks import Block, Difference, Feedback, Figure, Figures, Listen, Quote, Text, Title, Tone
from plainlearn.activity.lines import as_text
from plainlearn.activity.prompts import (
    NO,
    YES,
    Action,
    Answer,
    Choose,
    End,
    Heading,
    Option,
    Prompt,
    Rate,
    Read,
    Type,
    Write,
)
from plainlearn.activity.resuming import State
from plainlearn.activity.words import STOP_WORDS, folded
from plainlearn.collection.collection import Collection
from plainlearn.dictionaries.library import Library, library_of
from plainlearn.exams.attempt import Attempt
from plainlearn.exams.tasks import task_for_the_day
from plainlearn.lookup.knowledge import last_test
from plainlearn.lookup.showing import credit_name
from plainlearn.practice import ROUTES
from plainlearn.practice.exercises import Exercise, Notice, Part
from plainlearn.practice.marking import OpenFeedback, Verdict, chosen, difference, judge
from plainlearn.practice.profile import apart_lines, checked_pack, skill_name
from plainlearn.practice.sitting import Closing, PracticeSitting, save_transcript
from plainlearn.proofreading.correcting import Corrections
from plainlearn.proofreading.files import Writing
from plainlearn.review.queue import DayQueue
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, deferred, plural

# The other names of each of `ROUTES`.
_NAMES = (
    ("写作",),
    ("口语",),
    ("词汇", "vocab"),
    ("阅读",),
    ("复习", "spaced review"),
    ("混合", "surprise me", "surprise"),
)
_HINT = Action("hint", deferred("hint"), "?", ("?",))
_OVERRULE = Action("overrule", deferred("I was right"), "!", ("!",))
_FINISH = Action("finish", deferred("Finish"))
_LEVELS = {"easy": deferred("easy"), "medium": deferred("medium"), "hard": deferred("hard")}
_SEVERITIES = {"critical": deferred("critical"), "moderate": deferred("moderate"), "minor": deferred("minor")}
_TICKS: dict[bool | None, tuple[str, Tone]] = {True: ("✓", "right"), False: ("✗", "partly"), None: ("?", "plain")}
# What is left for words and mistakes on a day with an exam task.
_LEAST_MINUTES = 5
_RETYPES, _TIMES_TO_OFFER_TEST = 2, 3


def route_named(name: str) -> str | None:
    """By its number, or any of its names."""
    rows = enumerate(zip(ROUTES, _NAMES, strict=True), 1)
    return next((route for n, (route, others) in rows if folded(name) in (str(n), route, *others)), None)


def require_profile(collection: Collection) -> None:
    if not collection.settings.name:
        raise LearnError(_("there is no profile yet; make one with `learn setup`"))


@dataclass(slots=True)
class _Asked:
    exercise: Exercise
    heading: Heading
    body: list[Block]
    stage: Literal["closed", "compare", "retype", "open", "mark"]
    # How long an open one took.
    ms: int = 0
    written: str = ""
    # An answer that waits for the learner's own judgement.
    verdict: Verdict | None = None
    # After a critical mistake: the right form, and how often it was asked for.
    expected: str = ""
    retypes: int = 0


class Practice(Activity):
    kept = (
        "_sitting", "_exam", "_corrections", "_passage", "_asked", "_number", "_disputable", "_has_offered_overruling",
        "_origins", "_closing", "_exchange", "_last_written", "_transcript", "_transcript_sum",
    )  # fmt: skip

    def __init__(
        self, context: Context, route: str | None = None, minutes: int | None = None, library: Library | None = None
    ) -> None:
        """Without a route it is the day's practice."""
        super().__init__(context)
        self._pack = checked_pack(self.collection, context.warn)
        library = library or library_of(self.collection.settings, optional=True)
        minutes = minutes or self.collection.settings.daily_minutes
        task = task_for_the_day(self.collection, minutes) if route in (None, "mix") else None
        minutes = max(minutes - task.minutes, _LEAST_MINUTES) if task else minutes
        self._sitting = PracticeSitting(self.collection, self._pack, self.tutor, library, minutes)
        self._exam = task and Attempt(context, task, self._sitting.id, self._tell, self._turn_page)
        self._corrections: Corrections | None = None
        self._parts = self._sitting.parts(route or "mix", context.lack_of_sound)
        self._tell(Feedback(list(self._greet())))
        self._passage: list[Block] = []
        self._asked: _Asked | None = None
        self._number = 0
        # The last answer, while it is a wrong one that can still be overruled.
        self._disputable: tuple[Exercise, Verdict, int] | None = None
        self._has_offered_overruling = False
        self._origins: set[str] = set()
        self._closing: Closing | None = None
        self._exchange: list[str] = []
        self._last_written: Prompt | None = None
        self._transcript: str | None = None
        self._transcript_sum = 0

    def restore(self, state: State) -> None:
        self._exam = state["_exam"] and Attempt(self.context, state["_exam"]["task"], "", self._tell, self._turn_page)
        self._corrections = Corrections(self.context, None, self._tell, self._turn_page)
        super().restore(state)

    def prompt(self) -> Prompt:
        self._write_down(prompt := super().prompt())
        return prompt

    def answer(self, answer: Answer) -> Answer:
        meant = super().answer(answer)
        self._exchange.append(f"> {answer.line or meant.action or meant.value}")
        return meant

    def result(self) -> dict[str, Any] | None:
        if not (closing := self._closing):
            return None
        score = closing.score
        shares = {"score": score.share_right, "first_try_accuracy": score.accuracy}
        return {**closing._asdict(), **score._asdict(), **shares, "transcript": self._transcript}

    def _write_down(self, prompt: Prompt) -> None:
        before, self._last_written = self._last_written, prompt
        if not before or before.id != prompt.id:
            self._exchange.append(as_text(prompt, before))

    def _next(self) -> Step | None:
        if self._corrections:
            if step := self._corrections.step():
                return step
            self._tell(*self._corrections.closing())
            self._corrections = None
        if asked := self._asked or self._take_exercise(self._parts):
            steps = {
                "closed": self._closed_step,
                "compare": self._compare_step,
                "retype": self._retype_step,
                "open": self._open_step,
                "mark": self._mark_step,
            }
            return steps[asked.stage](asked)
        if not self._disputable:
            return self._exam.step() if self._exam else None
        prompt = Read(heading=Heading(), body=[Title(_("That was the last one."))], cue=_("Enter to finish: "))
        return Step(prompt, actions={_FINISH: self._leave_dispute, _OVERRULE: self._overrule})

    def _leave_dispute(self) -> None:
        self._disputable = None
        self._turn_page()

    def _greet(self) -> Iterator[Block]:
        proficiency, hour = self._sitting.proficiency, self.collection.now().hour
        greeting = self._pack.greetings.get(
            "morning" if 4 <= hour < 12 else "afternoon" if 12 <= hour < 18 else "evening"
        )
        streak = plural(proficiency.streak(), "Streak: {n} day", "Streak: {n} days")
        yield Title(", ".join(filter(None, (greeting or _("Hello"), self.collection.settings.name))) + "! 👋")
        yield Text("🔥 " + streak)
        yield Text("📚 " + _("Review items due: {n}", n=DayQueue(self.collection).counts().due))
        if focus := proficiency.focus():
            yield Text("🎯 " + _("Focus area: {name}", name=proficiency.name_of(focus[0])))
        yield Text("⭐ " + proficiency.level_line())

    def _take_exercise(self, parts: Iterator[Part]) -> _Asked | None:
        """The notices on the way to it make up the passage, which a heading starts anew."""
        notices: list[Block] = []
        for part in parts:
            if isinstance(part, Notice) and part.is_passing:
                self._tell(Text(part.text, "muted"))
                continue
            if isinstance(part, Notice):
                notices.append(Title(part.text) if part.is_heading else Text(part.text))
                continue
            self._passage, self._number = notices or self._passage, self._number + 1
            level = _(_LEVELS[part.difficulty]) if part.pattern and part.answers else ""
            heading = Heading(_("Exercise {n}", n=self._number), level)
            self._asked = _Asked(part, heading, list(self._posed(part)), "closed" if part.answers else "open")
            self._turn_page()
            return self._asked
        self._passage = notices or ([] if self._number else self._passage)
        return None

    def _posed(self, exercise: Exercise) -> Iterator[Block]:
        if exercise.origin and exercise.origin == self.tutor.model:
            yield Text(_("written by the model {name}", name=exercise.origin), "muted")
        elif exercise.origin and exercise.origin not in self._origins:
            self._origins.add(exercise.origin)
            yield Text(_("This pack is {origin}.", origin=credit_name(exercise.origin)), "muted")
        yield Text(exercise.instruction, "muted")
        if exercise.type == "dictation":
            yield Listen(exercise.answers[0], plays_at_once=True)
        else:
            yield Text(exercise.prompt, "strong" if exercise.answers else "plain")
        yield from map(Text, exercise.helps)
        if exercise.hint and self._sitting.difficulty == "easy" and not (exercise.sentence and exercise.helps):
            yield Text(_("Hint: {hint}", hint=exercise.hint), "muted")

    def _step(self, asked: _Asked, prompt: Prompt, take: Callable[[str], None]) -> Step:
        """With the hint and the overruling. Where there is none, their signs are still not taken for answers."""
        exercise = asked.exercise

        def understand(line: str) -> str | None:
            if asked.stage == "compare":
                return None
            if isinstance(prompt, Choose):
                return (choice := chosen(exercise, line)) and str(list(exercise.choices).index(choice) + 1)
            if isinstance(prompt, Rate):
                return mark if (mark := folded(line).removesuffix("/10")) in map(str, range(11)) else None
            return line if folded(line) in STOP_WORDS and exercise.answers and judge(exercise, line).is_right else None

        hint = _("Hint: {hint}", hint=exercise.hint) if exercise.hint else _("This one has no hint.")
        offered = {
            replace(_HINT, is_shown=bool(exercise.hint)): lambda: self._tell(Text(hint, "muted")),
            replace(_OVERRULE, is_shown=bool(self._disputable)): self._overrule,
        }
        prompt = replace(prompt, passage=self._passage, heading=asked.heading, body=tuple(asked.body))
        return Step(prompt, lambda answer: take(answer.value.strip()), offered, understand)

    def _closed_step(self, asked: _Asked) -> Step:
        exercise = asked.exercise

        def take(typed: str) -> None:
            if exercise.is_one_of_many and typed and not (unlisted := judge(exercise, typed)).is_right:
                asked.body.append(Feedback([Quote(typed), *_compared(exercise, unlisted)]))
                asked.stage, asked.verdict, asked.ms = "compare", unlisted, self._ms_on_page()
                self._disputable = None
                return
            verdict = self._sitting.mark(exercise, typed, ms := self._ms_on_page())
            self._disputable = (exercise, verdict, ms) if typed and not verdict.is_right else None
            said, tone = [*self._judged(exercise, verdict), *_whole_sentence(exercise)], _tone_of(verdict)
            said += self._after_a_miss(exercise) if not verdict.is_right else []
            if verdict.severity == "critical":
                asked.body.append(Feedback([Quote(verdict.given), *said], tone))
                asked.expected = verdict.expected
                self._ask_for_right_form(asked)
            else:
                self._tell(Feedback([Quote(f"{exercise.prompt}\n→ {verdict.given}".strip()), *said], tone))
                self._asked = None

        options = [Option(str(number), choice) for number, choice in enumerate(exercise.choices, 1)]
        return self._step(asked, Choose(options=options, is_optional=True) if options else Type(), take)

    def _compare_step(self, asked: _Asked) -> Step:
        def take(answer: str) -> None:
            if asked.verdict:
                self._sitting.mark_as_told(asked.exercise, asked.verdict, answer == YES, asked.ms)
            self._asked = None

        options = [Option(YES, _("It is right too"), keys=("y",)), Option(NO, _("It has a mistake"), keys=("n",))]
        return self._step(asked, Rate(question=_("What about yours?"), options=options), take)

    def _ask_for_right_form(self, asked: _Asked) -> None:
        asked.body.append(Text(_('Now type the right form yourself: "{text}"', text=asked.expected)))
        asked.stage, asked.retypes = "retype", asked.retypes + 1

    def _retype_step(self, asked: _Asked) -> Step:
        def take(typed: str) -> None:
            if typed and asked.retypes < _RETYPES and judge(asked.exercise, typed).score < 10:
                asked.body.append(Quote(typed))
                self._ask_for_right_form(asked)
            else:
                self._asked = None

        return self._step(asked, Type(), take)

    def _overrule(self) -> None:
        if not self._disputable:
            self._tell(Text(_("There is no wrong answer to count as right."), "muted"))
            return
        self._sitting.overrule(*self._disputable)
        self._tell(Text(_("Counted as right."), "right"))
        self._disputable = None
        if self._asked and self._asked.retypes:
            self._asked = None

    def _judged(self, exercise: Exercise, verdict: Verdict) -> Iterator[Block]:
        if verdict.severity is None:
            yield Text("✓ 10/10", "right")
            return
        label = _(_SEVERITIES[verdict.severity]) if verdict.given else _("no answer")
        yield Text(f"{'≈' if verdict.is_right else '✗'} {verdict.score}/10 · {label}", _tone_of(verdict))
        yield Text(_("Right: {text}", text=verdict.expected))
        if not exercise.choices and (parts := difference(verdict)):
            yield Difference(parts, " ")
        if verdict.is_off_point:
            yield Text(_("The part that this exercise tests is right; the difference lies elsewhere."))
        elif verdict.given.casefold() in map(str.casefold, exercise.other_forms):
            yield Text(_("That is the word; the sentence has it in another form."))
        elif why := _("Mind the spelling.") if verdict.severity == "minor" and verdict.is_right else exercise.why:
            yield Text(why if exercise.id.startswith("word/") else _("Why: {text}", text=why))

    def _after_a_miss(self, exercise: Exercise) -> Iterator[Text]:
        if exercise.word:
            yield Text(_("This word is now a card, and will come again."), "muted")
        if self._disputable and not self._has_offered_overruling:
            self._has_offered_overruling = True
            yield Text(_("If you were right, choose “I was right” next, or type ! as your answer."), "muted")

    def _open_step(self, asked: _Asked) -> Step:
        exercise, is_recall = asked.exercise, asked.exercise.type == "recall"

        def take(text: str) -> None:
            asked.ms, asked.written = self._ms_on_page(), "" if is_recall else text
            said: list[Block] = [Quote(text), *_reviewed(self._sitting.submit(exercise, text))] if text else []
            if exercise.model:
                said += [Text(_("The answer:") if is_recall else _("One good answer:"), "muted"), Text(exercise.model)]
            asked.body.append(Feedback(said))
            asked.stage, self._disputable = "mark", None
            if not (text or is_recall):
                self._asked = None

        length = _("At least {n} words.", n=exercise.length) if exercise.length else ""
        skipping = _("Leave it empty to see the answer.") if is_recall else _("Leave it empty to skip this.")
        return self._step(asked, Write(instruction=f"{length} {skipping}".strip()), take)

    def _mark_step(self, asked: _Asked) -> Step:
        def take(mark: str) -> None:
            self._sitting.self_rate(asked.exercise, int(mark), asked.ms)
            self._asked = None
            if asked.written and (self.collection.settings.target_language == "en" or self.tutor.model):
                self._corrections = Corrections(self.context, Writing(asked.written), self._tell, self._turn_page)
                self._tell(Feedback(list(self._corrections.opening())))
                self._turn_page()

        options = [Option(mark, mark, keys=(mark,)) for mark in map(str, range(11))]
        return self._step(asked, Rate(question=_("Your own mark, 0 to 10 (6 passes)"), options=options), take)

    def _finish(self) -> None:
        sitting = self._sitting
        self._closing = closing = sitting.finish()
        if closing or sitting.has_written:
            ending = as_text(replace(self._ending().prompt, feedback=self._told()), self._last_written)
            number = closing.number if closing else len(sitting.proficiency.sessions) + 1
            self._transcript = save_transcript(self.collection, number, "\n".join(filter(None, self._exchange)), ending)
            self._transcript_sum = self._sum_of(self._transcript)

    def _unfinish(self) -> None:
        """A transcript that somebody has changed stays."""
        self._sitting.unfinish()
        if self._transcript and self._sum_of(self._transcript) == self._transcript_sum:
            self.collection.workspace.path(self._transcript).unlink()
        self._closing = self._transcript = None

    def _sum_of(self, name: str) -> int:
        return zlib.crc32(read_stored(self.collection.workspace, name).text.encode(errors="replace"))

    def _ending(self) -> Step:
        body = [*(self._exam.ending() if self._exam else ()), *self._closed(self._closing)]
        if not (self._number or self.was_stopped):
            body.append(Text(_("There is nothing to ask here now. Look up some words, or add a pack to patterns/.")))
        if self._closing and not last_test(self.collection) and self._closing.number <= _TIMES_TO_OFFER_TEST:
            body.append(
                Text(
                    _(
                        "The placement test, among the activities, finds how many words you know,"
                        " so that sentences suit you."
                    )
                )
            )
        if self._transcript:
            body.append(Text(self._transcript, "muted"))
        notices = () if self._asked else self._passage
        return Step(End(passage=notices, heading=Heading(), body=body, is_idle=not self._number))

    def _closed(self, closing: Closing | None) -> Iterator[Block]:
        if not closing:
            yield Title(_("Nothing was marked this time."))
            return
        score = closing.score
        accuracy = "-" if score.accuracy is None else f"{score.accuracy:.0%}"
        figures = [
            Figure(_("Minutes"), str(score.minutes)),
            Figure(_("Exercises"), str(score.exercises)),
            Figure(_("Accuracy"), accuracy),
        ]
        lines = [
            "⏱️ " + _("Duration: {n} min", n=score.minutes),
            "✅ " + _("Exercises: {n}", n=score.exercises),
            "📊 " + _("Accuracy: {share} at the first try", share=accuracy),
        ]
        yield from (Title("🎉 " + _("Session complete!")), Figures(figures, lines))
        yield from (Text(line, "muted") for line in apart_lines(score))
        if closing.improvement is not None:
            yield Text("📈 " + _("Improvement: {points:+}% from the first half", points=closing.improvement))
        focus = closing.focus or [skill_name(self._sitting.proficiency.weakest_skill())]
        for heading, items in ((_("Breakthroughs") + " ✨", closing.breakthroughs), (_("Next time"), focus)):
            if items:
                yield from (Text(f"\n{heading}", "strong"), Text("\n".join(f"- {item}" for item in items)))
        streak = plural(closing.streak, "Streak: {n} day", "Streak: {n} days")
        yield Text(f"\n🔥 {streak} · {_('A little each day adds up.')}")
        yield Text(f"{self._pack.greetings.get('goodbye') or _('Goodbye')}! 👏")


def _whole_sentence(exercise: Exercise) -> Iterator[Block]:
    """With whatever of it the exercise did not show, and its author."""
    if not (sentence := exercise.sentence):
        return
    if sentence.text not in exercise.answers and exercise.type != "meaning":
        yield Text(sentence.text)
    if sentence.translation and sentence.translation not in (*exercise.helps, exercise.prompt):
        yield Text(sentence.translation)
    if sentence.credit:
        yield Text(credit_name(sentence.credit), "muted")


def _compared(exercise: Exercise, verdict: Verdict) -> Iterator[Block]:
    yield Text(_("One good answer:") + f" {verdict.expected}")
    if parts := difference(verdict):
        yield Difference(parts, " ")
    if exercise.why:
        yield Text(_("Why: {text}", text=exercise.why))
    yield from _whole_sentence(exercise)


def _tone_of(verdict: Verdict) -> Tone:
    return "right" if verdict.is_right else "wrong"


def _reviewed(feedback: OpenFeedback) -> Iterator[Text]:
    if feedback.checklist or feedback.model:
        by_model = feedback.model and _("The model {name} says:", name=feedback.model)
        yield Text(by_model or _("Checklist, going by words alone; ? is for you to judge:"), "muted")
    yield from (Text(f"{_TICKS[found][0]} {point}", _TICKS[found][1]) for point, found in feedback.checklist)
    if feedback.model:
        yield Text(f"{feedback.comment} ({feedback.suggested}/10)")
