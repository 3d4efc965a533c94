"""What a deck says about itself in its front matter: its name, tags, syntax and options."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from plainlearn.workspace.content import UNLIMITED, Deck
from plainlearn.workspace.deck_options import LIMITS, OPTION_NAMES
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.messages import _

if TYPE_CHECKING:
    from plainlearn.decks.templates import NoteType
    from plainlearn.workspace.yamltext import Node

# Every card of the deck repeats its name and tags.
_LONGEST = 2000
_OPENING = re.compile(r"\s*+(?:---|\+\+\+)")
_CARD = re.compile(r"\n[QAC][:：]")


class Header(NamedTuple):
    deck: Deck
    syntax: str
    tags: tuple[str, ...] = ()
    reverse: bool = False
    # Whether `learn check` should say where hashcards and the default syntax give different cards.
    compare_syntaxes: bool = False
    # Whether it names another syntax, so that no tag or folder makes it one of Obsidian's notes.
    keeps_obsidian_out: bool = False
    is_mdformatted: bool = False
    note_type: "NoteType | None" = None


def default_header(path: str = "", syntax: str = "default") -> Header:
    """For a deck that says nothing. `path` is where it stands below the decks folder, without the suffix."""
    return Header(
        Deck(path, material=path.partition("/")[0], path=path), syntax, compare_syntaxes=syntax == "hashcards"
    )


def read_header(
    nodes: "Mapping[str, Node]", default: Header, file: str, problems: list[Problem], toml: bool = False, text: str = ""
) -> Header:
    """Keys of other tools are left alone, unless one looks like a slip for one of ours. `text` is the nodes' source."""
    from plainlearn.decks.templates import read_note_type
    from plainlearn.workspace import values
    from plainlearn.workspace.settings_file import PARSERS

    parsers: dict[str, values.Parser] = {
        "name": values.text,
        "tags": values.tags,
        "reverse": values.yes_or_no,
        **{key: PARSERS[key] for key in ("syntax", *OPTION_NAMES)},
    }
    # Obsidian takes `tag` as well.
    nodes = {"tags" if key.lower() == "tag" and "tags" not in nodes else key: node for key, node in nodes.items()}
    if "limits" in nodes and isinstance(nested := nodes.pop("limits").value, dict):
        nodes |= {key if key.endswith("_per_day") else f"{key}_per_day": node for key, node in nested.items()}
    for key, node in list(nodes.items()):
        if values.canonical(key) in parsers and (node.size > _LONGEST or len(str(node.plain())) > _LONGEST):
            expected = _("at most {most} characters long", most=_LONGEST)
            message = _("'{key}' is ignored; it must be {expected}", key=key, expected=expected)
            problems.append(Problem(file, nodes.pop(key).line, "error", message))
        if values.canonical(key) not in parsers and (meant := values.closest(key.lower(), parsers, 0.8)):
            message = _("'{key}' is not a setting; did you mean '{meant}'?", key=key, meant=meant)
            problems.append(Problem(file, node.line, "warning", message))
    given = values.parse_known(nodes, parsers, file, problems)
    given |= {key: UNLIMITED for key in LIMITS if given.get(key, 0) is None}
    if "fsrs_parameters" in given:
        given["fsrs_parameters"] = tuple(given["fsrs_parameters"] or ())
    deck = default.deck._replace(**{k: v for k, v in given.items() if k in Deck._fields})
    syntax = given.get("syntax", default.syntax)
    # TOML front matter is the mark of a deck that was written for hashcards.
    compare = syntax == "hashcards" or (toml and "syntax" not in given)
    other_syntax = given.get("syntax", "obsidian") != "obsidian"
    header = Header(deck, syntax, given.get("tags", ()), given.get("reverse", False), compare, other_syntax)
    return header._replace(note_type=read_note_type(nodes, text, file, problems))


def read_front_matter(text: str, default: Header, file: str, problems: list[Problem]) -> tuple[Header, int]:
    """The header, and the index of the first line after it. Broken front matter gives the defaults."""
    if not _OPENING.match(text):
        return default, 0
    from plainlearn.workspace.front_matter import find_front_matter

    # A card is never front matter, even between two rules.
    card = _CARD.search(text)
    if not (found := find_front_matter(text[: card.start() + 1] if card else text)):
        return default, 0
    try:
        nodes = found.settings(file)
    except LearnError as error:
        problems.append(error.as_problem(file))
        return default, found.end
    return read_header(nodes, default, file, problems, found.is_toml, found.source), found.end
