"""Bringing a hashcards collection's decks into a workspace that lacks them."""

import re
from collections.abc import Container
from pathlib import Path

from plainlearn.collection.collection import Collection
from plainlearn.decks.source import MARKDOWN
from plainlearn.decks.writer import new_deck_file
from plainlearn.exchange.deck_edits import safe_name
from plainlearn.exchange.hashcards.hashes import hashed_cards
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.media import MEDIA_TYPES
from plainlearn.workspace.paths import Workspace


def decks_to_copy(
    collection: Collection, source: Workspace, name: str, here: Container[str], problems: list[Problem]
) -> dict[str, str]:
    """By its name in the workspace, the text of each deck none of whose cards is `here`."""
    decks = {}
    for file, _status in source.walk("", MARKDOWN, problems):
        try:
            text = read_decoded(source.path(file), str(source.root / file)).text
        except LearnError as error:
            problems.append(error.as_problem(file))
            continue
        hashes = [card.hash for card in hashed_cards(text)]
        target = f"{_folder(collection, name)}/{file}"
        if hashes and not any(hash_ in here for hash_ in hashes) and not collection.workspace.status(target):
            decks[target] = _with_syntax(text)
    return decks


def media_to_copy(collection: Collection, source: Workspace, name: str) -> dict[Path, Path]:
    targets = {f"{_folder(collection, name)}/{file}": file for file, _status in source.walk("", tuple(MEDIA_TYPES), [])}
    own = collection.workspace
    return {own.path(target): source.path(file) for target, file in targets.items() if not own.status(target)}


def _folder(collection: Collection, name: str) -> str:
    inside = new_deck_file(collection.workspace, collection.settings, f"{safe_name(name)}/deck")
    return inside.rpartition("/")[0] or "."


def _with_syntax(text: str) -> str:
    """Its front matter, if it has any, is TOML."""
    if re.match(r"---[ \t]*\n(?:[\w-]+ *=.*\n|[ \t]*\n)*+---[ \t]*\n", text):
        opening, _end, rest = text.partition("\n")
        return text if re.search(r"(?m)^syntax *=", rest) else f'{opening}\nsyntax = "hashcards"\n{rest}'
    return f'---\nsyntax = "hashcards"\n---\n\n{text}'
