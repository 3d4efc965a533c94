"""Exercise packs: what one holds, and reading the shipped ones and the workspace's `patterns/`.

docs/reference/packs.md describes the format.
"""

import contextlib
import re
import zlib
from functools import cache
from itertools import islice, product
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from plainlearn import __version__
from plainlearn.workspace import user, values
from plainlearn.workspace.causes import reported
from plainlearn.workspace.copies import without_copies
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.yamltext import Node, read_yaml

# One text, or one for each of the learner's languages.
Words = str | dict[str, str]
Id = Annotated[str, Meta(pattern=r"^[a-z0-9_-]{1,80}$")]
Filled = Annotated[str, Meta(min_length=1)]
Level = Literal["A1", "A2", "B1", "B2", "C1", "C2"]
Difficulty = Literal["easy", "medium", "hard"]
Severity = Literal["critical", "moderate", "minor"]

# The answer for a gap in which nothing belongs.
NOTHING = "-"
GAP = re.compile(r"_{3,}")
_CHOICE = re.compile(r"\(([^()|]*(?:\|[^()|]*)+)\)")
_MOST_SPELLINGS = 5000


def in_language(words: Words, language: str) -> str:
    if isinstance(words, str):
        return words
    return words.get(language) or words.get("en") or next(iter(words.values()), "")


def spelt_out(answer: str) -> list[str]:
    """Every answer that one with `(a|b)` in it stands for."""
    options = [part.split("|") if index % 2 else [part] for index, part in enumerate(_CHOICE.split(answer))]
    texts = (" ".join("".join(parts).split()) for parts in islice(product(*options), _MOST_SPELLINGS))
    return [re.sub(r" (?=[,.?!])", "", text) for text in texts]


def alternatives(answer: str) -> list[str]:
    """An answer such as "jiǔ / 九" or "shí (2nd tone)", and each thing in it that is an answer too."""
    parts = [re.sub(r"(?<!\s)\s*\([^()]*\)", "", part).strip() for part in answer.split(" / ")]
    return list(dict.fromkeys(filter(None, [answer, *parts])))


def _letters(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.casefold())


class _Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Drill(_Part, frozen=True):
    type: Literal["completion", "correction", "translation", "reordering"]
    prompt: Words
    answers: Annotated[list[Filled], Meta(min_length=1)]
    difficulty: Difficulty = "medium"
    mistake: str = ""
    hint: Words = ""

    def __post_init__(self) -> None:
        if self.type == "completion" and len(GAP.findall(in_language(self.prompt, "en"))) != 1:
            raise ValueError("a completion needs exactly one ___")
        if self.type == "reordering" and " / " not in in_language(self.prompt, "en"):
            raise ValueError("a reordering needs ' / ' between its pieces")
        answers = [text for answer in self.answers for text in spelt_out(answer)]
        if any("|" in answer for answer in answers):
            raise ValueError("alternatives are written (a|b), and do not nest")
        mistake = self.mistake or (in_language(self.prompt, "en") if self.type == "correction" else "")
        if mistake and _letters(mistake) in map(_letters, answers):
            raise ValueError("the mistake is one of the answers, but for case and punctuation")


class Application(_Part, frozen=True):
    prompt: Words
    model: str = ""


class Pattern(_Part, frozen=True):
    id: Id
    name: Words = ""
    level: Level = "A1"
    severity: Severity = "moderate"
    why: Words = ""
    use: Words = ""
    application: Application | None = None
    exercises: list[Drill] = []
    origin: str = ""


class Point(_Part, frozen=True):
    point: Words
    look_for: list[str] = []


class Task(_Part, frozen=True):
    id: Id
    type: Literal["email", "essay", "chart", "personal", "picture", "roleplay"]
    prompt: Words
    level: Level = "A1"
    scene: str = ""
    length: Annotated[int, Meta(ge=0)] = 0
    patterns: list[str] = []
    checklist: list[Point] = []
    model: str = ""
    origin: str = ""


class Question(_Part, frozen=True):
    prompt: Filled
    choices: Annotated[list[Filled], Meta(min_length=2, max_length=9)]
    answer: Filled
    why: Words = ""

    def __post_init__(self) -> None:
        if self.answer not in self.choices:
            raise ValueError("the answer must be one of the choices")


class Statement(_Part, frozen=True):
    statement: Filled
    answer: bool
    why: Words = ""


class Gist(_Part, frozen=True):
    checklist: list[Point] = []
    model: str = ""


class ReadingText(_Part, frozen=True):
    id: Id
    text: Filled
    level: Level = "A1"
    title: str = ""
    questions: list[Question] = []
    statements: list[Statement] = []
    cloze: str = ""
    summary: Gist | None = None
    origin: str = ""


class PackWord(_Part, frozen=True):
    word: Filled
    meaning: Words
    level: Level = "A1"
    phonetic: str = ""
    example: str = ""
    synonyms: list[str] = []
    associations: list[str] = []
    origin: str = ""


class Pack(Struct):
    """All that there is for one language."""

    patterns: list[Pattern] = []
    tasks: list[Task] = []
    texts: list[ReadingText] = []
    words: list[PackWord] = []
    greetings: dict[str, str] = {}


FOLDER = "patterns"
SHIPPED = Path(__file__).with_name("packs")
_SECTIONS = {"patterns": Pattern, "tasks": Task, "texts": ReadingText, "words": PackWord}


def load_pack(workspace: Workspace, language: str, problems: list[Problem]) -> Pack:
    """Everything for a language. A broken part is reported and left out."""
    pack = _joined([_shipped(language), *own_packs(workspace, language, problems)])
    pack.tasks += [task for task in _shipped("any").tasks if all(task.type != own.type for own in pack.tasks)]
    return pack


def own_packs(workspace: Workspace, language: str, problems: list[Problem]) -> list[Pack]:
    packs = []
    for name, _status in sorted(
        without_copies(workspace, workspace.walk(FOLDER, (".yaml", ".yml"), problems), problems)
    ):
        try:
            text = read_decoded(workspace.path(name), name).text
            packs.append(read_pack(text, name, language, problems))
        except LearnError as error:
            problems.append(error.as_problem(name))
    return packs


def read_pack(text: str, file: str, language: str, problems: list[Problem]) -> Pack:
    """A file for another language is checked, and gives nothing."""
    pack = Pack()
    for document in (node for node in read_yaml(text, file) if node.value != ""):
        if not isinstance(document.value, dict):
            raise LearnError(_("a pack needs 'language:' and sections such as 'patterns:'"), file, document.line)
        sections = dict(document.value)
        stated = values.parse_known(sections, {"language": _language, "origin": values.text}, file, problems)
        own = Pack()
        for key, node in sections.items():
            if key in _SECTIONS and isinstance(node.value, list):
                items = (
                    _convert(item, _SECTIONS[key], stated.get("origin", ""), file, problems) for item in node.value
                )
                setattr(own, key, list(filter(None, items)))
            elif key == "greetings":
                own.greetings = _convert(node, dict[str, str], "", file, problems) or {}
            elif key not in ("language", "origin") and node.value != "":
                message = _("'{key}' is skipped; a pack has lists named {names}", key=key, names=", ".join(_SECTIONS))
                problems.append(Problem(file, node.line, "error", message))
        if stated.get("language", language) in (language, "any"):
            pack = _joined([pack, own])
    return pack


def _language(raw: Any) -> str:
    return "any" if raw == "any" else values.language_code(raw)


def _convert(node: Node, type_: Any, origin: str, file: str, problems: list[Problem]) -> Any:
    given = node.plain()
    try:
        return msgspec.convert(
            {"origin": origin, **given} if origin and isinstance(given, dict) else given, type_, strict=False
        )
    except msgspec.ValidationError as error:
        cause, _at, path = str(error).partition(" - at `$")
        for step in [*re.findall(r"\w+", path), *re.findall(r"unknown field `(.*)`", cause)]:
            children: Any = dict(enumerate(node.value)) if isinstance(node.value, list) else node.value
            node = children.get(int(step) if step.isdigit() else step, node) if isinstance(children, dict) else node
        message = _(
            "this part of the pack is skipped ({cause}); docs/reference/packs.md has the format", cause=reported(cause)
        )
        problems.append(Problem(file, node.line, "error", message))
        return None


def _joined(packs: list[Pack]) -> Pack:
    """A later pattern with an earlier one's id adds its exercises to it. Other later parts replace earlier ones."""
    patterns: dict[str, Pattern] = {}
    for pattern in (pattern for pack in packs for pattern in pack.patterns):
        first = patterns.get(pattern.id)
        patterns[pattern.id] = (
            msgspec.structs.replace(first, exercises=first.exercises + pattern.exercises) if first else pattern
        )
    return Pack(
        list(patterns.values()),
        list({task.id: task for pack in packs for task in pack.tasks}.values()),
        list({text.id: text for pack in packs for text in pack.texts}.values()),
        list({word.word: word for pack in packs for word in pack.words}.values()),
        {key: text for pack in packs for key, text in pack.greetings.items()},
    )


@cache
def _shipped(language: str) -> Pack:
    """Reading this much YAML takes seconds, so the result is kept for the user as JSON."""
    texts = {path.name: path.read_text(encoding="utf-8") for path in sorted((SHIPPED / language).glob("*.yaml"))}
    kept = user.data_folder() / "packs" / f"{language}-{zlib.crc32(repr([__version__, texts]).encode()):08x}.json"
    with contextlib.suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(kept.read_bytes(), type=Pack)
    pack = _joined([read_pack(text, name, language, []) for name, text in texts.items()])
    with contextlib.suppress(LearnError):
        write_atomically(kept, msgspec.json.encode(pack))
    return pack
