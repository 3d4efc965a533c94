"""Where the model is. This comes from the environment or the user's config, and never from a workspace."""

import contextlib
import json
import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from plainlearn.workspace import user
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_USUAL_TIMEOUT, _LONG_TIMEOUT = 60, 180
_LEAST_CONTEXT = 1024
_OUR_FIELDS = {"model", "messages", "stream"}


class Endpoint(NamedTuple):
    url: str
    model: str = ""
    key: str = ""
    timeout: float = _USUAL_TIMEOUT
    # For a lesson or a breakdown.
    long_timeout: float = _LONG_TIMEOUT
    # The user's additions to each request.
    fields: Mapping[str, Any] = {}
    context: int | None = None

    def __repr__(self) -> str:
        return f"Endpoint({self.host}, {self.model})"

    @property
    def host(self) -> str:
        """All of the address that may be shown, since the rest can hold a key."""
        return re.split("[/?#]", self.url.partition("://")[2])[0].rpartition("@")[2]

    @property
    def name(self) -> str:
        return self.model or self.host


def configured_endpoint() -> Endpoint | None:
    config = user.read_config()

    def setting(name: str) -> str:
        value = os.environ.get(f"LEARN_{name.upper()}") or config.get(name) or ""
        return json.dumps(value) if isinstance(value, dict) else str(value).strip()

    if not (url := setting("model_url")):
        return None
    # A stored key is for the stored address. It does not go to another that the environment names.
    if url != str(config.get("model_url") or url).strip():
        config = config | dict.fromkeys(("model_key", "model_fields", "model_context"))
    key, timeout = setting("model_key"), setting("model_timeout")
    if not re.fullmatch(r"[!-~]*", key):
        raise LearnError(_("the model's key holds a space or a character that is not ASCII; copy it again"))
    if timeout and not re.fullmatch(r"[0-9]{1,5}(\.[0-9]+)?", timeout):
        raise LearnError(_("'{key}' must be {expected}", key="LEARN_MODEL_TIMEOUT", expected=_("a whole number")))
    timeouts = float(timeout or _USUAL_TIMEOUT), float(timeout or _LONG_TIMEOUT)
    fields, context = checked_fields(setting("model_fields")), checked_context(setting("model_context"))
    return Endpoint(checked_url(url), setting("model"), key, *timeouts, fields, context)


def checked_url(url: str) -> str:
    with contextlib.suppress(ValueError):
        if re.fullmatch(r"https?://[^\s/?#]+\S*", url) and urlsplit(url).hostname and urlsplit(url).port != 0:
            return url
    raise LearnError(_("the model's address must be like http://localhost:11434/v1; correct it"))


def checked_fields(text: str) -> dict[str, Any]:
    try:
        fields = json.loads(text or "{}")
        json.dumps(fields, allow_nan=False)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or not isinstance(options := fields.get("options", {}), dict):
        message = _("the fields must be a JSON object such as {example}; correct them", example='{"temperature": 0.3}')
        raise LearnError(message, "LEARN_MODEL_FIELDS")
    if taken := sorted(_OUR_FIELDS & fields.keys()):
        raise LearnError(_("plainlearn sets '{name}' itself; leave it out", name=taken[0]), "LEARN_MODEL_FIELDS")
    for name in ("max_tokens", "max_completion_tokens", "num_predict"):
        if not isinstance((fields | options).get(name), int | None):
            message = _("'{key}' must be {expected}", key=name, expected=_("a whole number"))
            raise LearnError(message, "LEARN_MODEL_FIELDS")
    return fields


def checked_context(text: str) -> int | None:
    if text and not (re.fullmatch(r"[0-9]{1,9}", text) and int(text) >= _LEAST_CONTEXT):
        message = _("the context must be a number of tokens, at least {least}; correct it", least=_LEAST_CONTEXT)
        raise LearnError(message, "LEARN_MODEL_CONTEXT")
    return int(text) if text else None
