"""The templates, what all of them may call, and a card as a page shows it."""

import base64
import math
from collections.abc import Callable, Hashable, MutableMapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import jinja2
from markupsafe import Markup

from plainlearn.activity.blocks import Text
from plainlearn.collection.card import Card
from plainlearn.lookup import showing
from plainlearn.review import wording
from plainlearn.web import markup
from plainlearn.web.markup.macros import macros_for
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _, language, plural
from plainlearn.workspace.paths import Workspace

STATIC = Path(__file__).with_name("static")


class Rendered(NamedTuple):
    template: str
    values: dict[str, Any]
    status: int = 200


class Notice(NamedTuple):
    text: str
    tone: Literal["plain", "warning"] = "plain"


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which is slow to copy for each template that a page imports."""
        return self.globals | dict(d or {})


@cache
def _environment() -> jinja2.Environment:
    environment = _Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # `translate` is for a label that comes from the code.
    environment.globals.update(_=_, plural=plural, language=language, wording=wording, showing=showing, translate=_)
    environment.globals["unchanging"] = lambda template, **values: _unchanging(template, language(), **values)
    environment.filters.update(brief=markup.brief, number="{:,}".format, percent=_percent)
    environment.filters["veiled"] = lambda text: base64.b64encode(text.encode(errors="replace")).decode()
    environment.filters.update(sin=math.sin, cos=math.cos)
    environment.filters["kind"] = lambda record: type(record).__name__
    environment.tests["line"] = lambda block: isinstance(block, Text)
    return environment


def render(template: str, values: dict[str, Any]) -> bytes:
    """A file or history may hold half of a surrogate pair, which UTF-8 cannot."""
    return _environment().get_template(template).render(values).encode(errors="replace")


@lru_cache(64)
def _unchanging(template: str, _language: str, **values: Hashable) -> Markup:
    """A part of many pages that depends on nothing else, and so is rendered once."""
    return Markup(_environment().get_template(template).render(values))


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0f}%"


class Sides(NamedTuple):
    front: Markup
    # None until it is asked for: the page does not hold it.
    back: Markup | None
    extra: Markup | None


def sides_of(workspace: Workspace, card: Card, revealed: bool, warn: Callable[[str], None]) -> Sides:
    front, back = markup.front(workspace, card), markup.back(workspace, card) if revealed else None
    extra = markup.document(workspace, card.file, card.details["extra"]) if back and "extra" in card.details else None
    warn_of_macros(workspace, card.file, f"{front}{back}{extra}", warn)
    return Sides(front, back, extra)


def warn_of_macros(workspace: Workspace, file: str, html: str, warn: Callable[[str], None]) -> None:
    """Those that are skipped matter only to a text that has a formula."""
    problems: list[Problem] = []
    if 'class="maths' in html:
        macros_for(workspace, file, problems)
    for problem in problems[:3]:
        warn(str(problem))
