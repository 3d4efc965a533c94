"""Messages in English and Chinese.

The English text stands in the code, where it is used. `locale/<language>/*.json` maps it to other languages.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

_LOCALE_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")
_chosen: ContextVar[str | None] = ContextVar("language", default=None)


class Message(str):
    """Translated text that remembers its template, so that a stored one can be shown in another language."""

    template: str
    values: dict[str, object]


def use_language(code: str | None) -> None:
    """Choose the language of messages. None follows the locale."""
    _chosen.set(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language for a while."""
    token = _chosen.set(code)
    try:
        yield
    finally:
        _chosen.reset(token)


def is_language_chosen() -> bool:
    return bool(_chosen.get())


def language() -> str:
    if chosen := _chosen.get():
        return chosen
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return "zh" if value.lower().startswith("zh") else "en"
    return "en"


@cache
def catalogue(code: str) -> dict[str, str]:
    folder = os.path.join(_LOCALE_FOLDER, code)
    texts: dict[str, str] = {}
    for name in sorted(os.listdir(folder)) if code != "en" else ():
        if name.endswith(".json"):
            with open(os.path.join(folder, name), encoding="utf-8") as file:
                texts.update(json.load(file))
    return texts


def _(template: str, /, **values: object) -> Message:
    """Translate a template and fill in its `{names}`. A template without values is taken literally."""
    text = catalogue(language()).get(template, template)
    message = Message(text.format(**values) if values else text)
    message.template, message.values = template, values
    return message


def plural(n: int, one: str, many: str, /, **values: object) -> Message:
    """Like `_`, with the count as `{n}`. Chinese has no plural, so only `many` is translated."""
    return _(one if n == 1 and language() == "en" else many, n=n, **values)


def deferred(template: str) -> str:
    """Mark a template in a table as one that `_` translates when it is shown."""
    return template


def freeze(text: object) -> Any:
    """A message as plain data, for `thaw`."""
    if isinstance(text, Message):
        return [text.template, {name: freeze(value) for name, value in text.values.items()}]
    return text if isinstance(text, int | float) else str(text)


def thaw(data: Any) -> Any:
    if isinstance(data, list):
        return _(data[0], **{name: thaw(value) for name, value in data[1].items()})
    return data
