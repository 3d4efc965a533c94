"""Reading the shipped packs and the workspace's `patterns/`."""

import contextlib
import re
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from plainlearn import __version__
from plainlearn.practice.pack_format import Pack, PackWord, Pattern, ReadingText, Task
from plainlearn.workspace import user, values
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.yamltext import Node, read_yaml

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
    for name, _status in sorted(workspace.walk(FOLDER, (".yaml", ".yml"), problems)):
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
        message = _("this part of the pack is skipped ({cause}); docs/packs.md has the format", cause=cause)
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
