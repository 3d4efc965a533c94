"""What a deck says about itself: its name, tags, syntax, scheduler and limits."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from plainlearn.decks.source import relative_name
from plainlearn.workspace.content import UNLIMITED, Deck
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import Settings

if TYPE_CHECKING:
    from plainlearn.workspace.yamltext import Node

_LIMITS = ("new_per_day", "reviews_per_day")
# Every card of the deck repeats its name and tags.
_LONGEST = 2000


class Header(NamedTuple):
    deck: Deck
    syntax: str
    tags: tuple[str, ...] = ()
    reverse: bool = False
    # Whether `learn check` should say where hashcards and the default syntax give different cards.
    compare_syntaxes: bool = False
    # Whether it names another syntax, so that no tag or folder makes it one of Obsidian's notes.
    keeps_obsidian_out: bool = False


def plain_header(file: str, settings: Settings) -> Header:
    name = relative_name(file, settings)
    deck = Deck(name, material=name.partition("/")[0], path=name)
    return Header(deck, settings.syntax, compare_syntaxes=settings.syntax == "hashcards")


def read_header(
    nodes: "Mapping[str, Node]", file: str, settings: Settings, problems: list[Problem], toml: bool = False
) -> Header:
    """Keys of other tools are left alone, unless one looks like a slip for one of ours."""
    from plainlearn.workspace import values
    from plainlearn.workspace.settings_file import PARSERS

    parsers: dict[str, values.Parser] = {
        "name": values.text,
        "tags": values.tags,
        "reverse": values.yes_or_no,
        **{key: PARSERS[key] for key in ("syntax", "scheduler", "curve", "retention", *_LIMITS)},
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
    given |= {key: UNLIMITED for key in _LIMITS if given.get(key, 0) is None}
    deck = plain_header(file, settings).deck._replace(**{k: v for k, v in given.items() if k in Deck._fields})
    syntax = given.get("syntax", settings.syntax)
    # TOML front matter is the mark of a deck that was written for hashcards.
    compare = syntax == "hashcards" or (toml and "syntax" not in given)
    other_syntax = given.get("syntax", "obsidian") != "obsidian"
    return Header(deck, syntax, given.get("tags", ()), given.get("reverse", False), compare, other_syntax)
