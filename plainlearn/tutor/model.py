"""The Tutor with a language model. Whatever goes wrong, the offline tutor's answer stands in."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

from plainlearn.decks.writer import NewCard
from plainlearn.scheduling.memory import RATINGS
from plainlearn.tutor import replies
from plainlearn.tutor.chat import Chat, Reply
from plainlearn.tutor.comparing import points_of
from plainlearn.tutor.drafting import Drafted, Passage
from plainlearn.tutor.endpoint import Endpoint
from plainlearn.tutor.offline import (
    Assessment,
    BreakdownText,
    Corrected,
    Enrichment,
    Explained,
    LessonText,
    ModelExercise,
    OpenQuestion,
    Stars,
    Supported,
    Tutor,
)
from plainlearn.tutor.refusals import ModelError
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.languages import language_name
from plainlearn.workspace.messages import _, language
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import Settings
from plainlearn.workspace.text import printable

_PROMPTS = Path(__file__).with_name("prompts")
_NOTES = {"memory/SOUL.md": "manner", "memory/USER.md": "learner"}
_LONGEST_NOTE = 4000
# After a lasting failure, the learner is not made to wait for the model again for this long.
_REST_SECONDS = 300


class ModelTutor(Tutor):
    def __init__(
        self,
        endpoint: Endpoint,
        workspace: Workspace,
        settings: Settings,
        warn: Callable[[str], None],
        waiting: Callable[[str], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        self.model = endpoint.name
        self._chat, self._warn, self._waiting = Chat(endpoint), warn, partial(waiting, endpoint.name)
        self._resting_until = 0.0
        self._context = _prompt("tutor").format(
            target=language_name(settings.target_language),
            own=language_name(settings.own_language),
            feedback=language_name(language()),
            level=settings.level or "unknown",
        )
        for name, prompt in _NOTES.items():
            if note := self._note(workspace, name):
                self._context += "\n\n" + _prompt(prompt).format(note=note)

    def warn(self, message: str) -> None:
        self._warn(message)

    def assess(self, question: OpenQuestion, answer: str) -> Assessment:
        points = dict(enumerate(question.points or points_of(question.reference), 1))
        data = {**question._asdict(), "points": points, "learner_answer": answer}
        if not (reply := self._ask("assess", data, replies.Assessed)):
            return super().assess(question, answer)
        card = NewCard(_tidy(reply.correction_question), _tidy(reply.correction_answer))
        return Assessment(
            mentioned=[point for number, point in points.items() if number in reply.points_made],
            missed=[point for number, point in points.items() if number not in reply.points_made],
            model=self.model,
            comment=_tidy(reply.comment),
            suggested=RATINGS[reply.rating],
            correction=card if reply.has_misconception and card.front and card.back else None,
        )

    def proofread(self, sentences: Sequence[str], patterns: Sequence[str]) -> list[Corrected]:
        data = {"sentences": dict(enumerate(sentences, 1)), "patterns": patterns}
        reply = self._ask("proofread", data, replies.Proofread)
        return [
            Corrected(each.sentence - 1, _tidy(each.wrong), _tidy(each.right), each.pattern, _tidy(each.why))
            for each in (reply.mistakes if reply else ())
            if 1 <= each.sentence <= len(sentences)
        ]

    def draft_cards(self, passage: Passage) -> list[Drafted]:
        if not (reply := self._ask("draft", {"heading": passage.heading, "notes": passage.text}, replies.Drafted)):
            return super().draft_cards(passage)
        return [
            Drafted(NewCard(_tidy(card.question), _tidy(card.answer)), passage.line_of(card.quote), self.model)
            for card in reply.cards
        ]

    def write_exercises(
        self, pattern: str, mistakes: Sequence[Mapping[str, str]], difficulty: str
    ) -> list[ModelExercise]:
        reply = self._ask(
            "exercises", {"pattern": pattern, "mistakes": mistakes, "difficulty": difficulty}, replies.Exercises
        )
        written = (
            ModelExercise(
                e.type, _tidy(e.prompt), [*filter(None, map(_tidy, e.answers))], _tidy(e.mistake), _tidy(e.why)
            )
            for e in (reply.exercises if reply else ())
        )
        # One that cannot be answered, or accepts its own mistake, is dropped.
        return [
            e
            for e in written
            if e.answers
            and (e.type == "correction") != ("___" in e.prompt)
            and not {e.mistake, e.prompt} & {*e.answers}
        ]

    def write_lesson(self, task: Mapping[str, object], passages: Sequence[str], language: str) -> LessonText | None:
        data = {**task, "write_in": language_name(language)}
        reply, share = self._ask_about("lesson", data, replies.Lesson, passages)
        if not reply:
            return None
        asked, told, likened = ([*map(_tidy, texts)] for texts in (reply.questions, reply.paragraphs, reply.analogies))
        return LessonText(asked, told, _claims(reply.points), _tidy(reply.relationships), likened, share)

    def break_down(self, title: str, passages: Sequence[str], language: str) -> BreakdownText | None:
        data = {"title": title, "write_in": language_name(language)}
        reply, share = self._ask_about("breakdown", data, replies.Breakdown, passages)
        if not reply:
            return None
        return BreakdownText(
            _tidy(reply.summary), _claims(reply.arguments), _claims(reply.evidence), [*map(_tidy, reply.takeaways)],
            _links(reply.links), _tidy(reply.critique), _tidy(reply.question), share,
        )  # fmt: skip

    def rate_simplification(self, question: OpenQuestion, answer: str) -> Stars | None:
        data = {"question": question.question, "points": question.points, "learner_answer": answer}
        reply = self._ask("simplified", data, replies.Rated)
        return Stars(reply.stars, _tidy(reply.comment)) if reply else None

    def explain(self, front: str, back: str) -> str | None:
        return self._say("explain", {"question": front, "answer": back})

    def mnemonic(self, front: str, back: str) -> str | None:
        return self._say("mnemonic", {"question": front, "answer": back})

    def translate(self, text: str) -> str | None:
        return self._say("translate", {"text": text})

    def enrich(self, item: str, examples: Sequence[str]) -> Enrichment | None:
        if not (reply := self._ask("enrich", {"item": item, "examples": examples}, replies.Enriched)):
            return None
        # With one left out, there is no telling which translation belongs to which example.
        pairs = (
            zip(examples, map(_tidy, reply.translations), strict=True)
            if len(examples) == len(reply.translations)
            else ()
        )
        return Enrichment(_tidy(reply.literal), {example: text for example, text in pairs if text})

    def define(self, item: str) -> Explained | None:
        reply = self._ask("define", {"item": item}, replies.Defined)
        if not reply or not reply.is_real or not _tidy(reply.gloss + reply.meaning):
            return None
        return Explained(*map(_tidy, (reply.pos, reply.phonetic, reply.gloss, reply.meaning, reply.example)))

    def _say(self, task: str, data: Mapping[str, object]) -> str | None:
        reply = self._ask(task, data, replies.Said)
        return _tidy(reply.text) or None if reply else None

    def _ask(self, task: str, data: Mapping[str, object], reply: type[Reply]) -> Reply | None:
        return self._ask_about(task, data, reply, ())[0]

    def _ask_about(
        self, task: str, data: Mapping[str, object], reply: type[Reply], passages: Sequence[str]
    ) -> tuple[Reply | None, float]:
        if time.monotonic() < self._resting_until:
            return None, 0
        try:
            with self._waiting():
                return self._chat.ask(f"{self._context}\n\n{_prompt(task)}", data, reply, passages)
        except ModelError as error:
            self._resting_until = time.monotonic() + _REST_SECONDS * error.lasting
            self._warn(_("The model failed ({cause}), so the offline tutor stands in.", cause=error))
            return None, 0

    def _note(self, workspace: Workspace, name: str) -> str:
        try:
            path = workspace.path(name)
            return read_decoded(path, name).text.strip()[:_LONGEST_NOTE] if path.is_file() else ""
        except LearnError as error:
            self._warn(str(error))
            return ""


def try_endpoint(endpoint: Endpoint) -> tuple[str, str]:
    """A model's greeting, and the way in which its reply was held to the schema. A failure is raised."""
    chat = Chat(endpoint)
    return _tidy(chat.ask(_prompt("greet"), {"name": "learner"}, replies.Said)[0].text), chat.reply_format


def _claims(claims: Sequence[replies.Claim]) -> list[Supported]:
    return [Supported(_tidy(claim.text), claim.quote) for claim in claims]


def _links(links: Sequence[replies.Arrow]) -> list[tuple[str, str, str]]:
    return [(_tidy(link.start), _tidy(link.label), _tidy(link.end)) for link in links]


def _prompt(name: str) -> str:
    return (_PROMPTS / f"{name}.md").read_text(encoding="utf-8").strip()


def _tidy(text: str) -> str:
    return printable(" ".join(text.split()))
