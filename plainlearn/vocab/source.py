"""Which files of a workspace hold words and phrases."""

from collections.abc import Iterator

from plainlearn.workspace.content import Reading, Source
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.paths import Found, Workspace
from plainlearn.workspace.settings import Settings

WORD, PHRASE, SPELLING = "word", "phrase", "spelling"
FOLDERS = {WORD: "words", PHRASE: "phrases"}


def _find(workspace: Workspace, _settings: Settings, problems: list[Problem]) -> Iterator[Found]:
    for folder in FOLDERS.values():
        yield from workspace.walk(folder, (".json",), problems)


def _read(file: str, data: bytes, settings: Settings) -> Reading:
    from plainlearn.vocab.cards import read_cards

    return read_cards(file, data, settings)


VOCABULARY = Source("vocabulary", _find, _read, lambda settings: [settings.spelling_cards, settings.target_language])
