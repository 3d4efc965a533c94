"""Reading the text of a variable. Its user and `learn secrets set` call the same function, so they refuse the same."""

import contextlib
import ipaddress
import json
import os
import re
from typing import Any
from urllib.parse import urlsplit

from plainlearn.workspace import user
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _

_LEAST_CONTEXT = 1024
_OUR_FIELDS = {"model", "messages", "stream"}


def is_web_address(text: str) -> bool:
    with contextlib.suppress(ValueError):
        parts = urlsplit(text)
        return bool(re.fullmatch(r"https?://\S+", text) and parts.hostname and parts.port != 0)
    return False


def mirror() -> str:
    """The address of a server that has downloads under their own hosts' names. Empty if there is none."""
    return checked_mirror(os.environ.get("LEARN_MIRROR") or str(user.read_config().get("mirror") or ""))


def checked_mirror(text: str) -> str:
    if text and not is_web_address(text):
        raise UsageError(_("a mirror is a web address; run: learn config mirror https://HOST"), text)
    return text


def model_url(text: str) -> str:
    if not is_web_address(text):
        raise LearnError(_("the model's address must be like http://localhost:11434/v1; correct it"))
    return text


def model_key(text: str) -> str:
    if not re.fullmatch(r"[!-~]*", text):
        message = _("the model's key holds a space or a character that is not ASCII; copy it again")
        raise LearnError(message, "LEARN_MODEL_KEY")
    return text


def model_timeout(text: str) -> float | None:
    if text and not (re.fullmatch(r"[0-9]{1,5}(\.[0-9]+)?", text) and float(text)):
        raise LearnError(_("the value must be a number of seconds"), "LEARN_MODEL_TIMEOUT")
    return float(text) if text else None


def model_fields(text: str) -> dict[str, Any]:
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


def model_context(text: str) -> int | None:
    if text and not (re.fullmatch(r"[0-9]{1,9}", text) and int(text) >= _LEAST_CONTEXT):
        message = _("the context must be a number of tokens, at least {least}; correct it", least=_LEAST_CONTEXT)
        raise LearnError(message, "LEARN_MODEL_CONTEXT")
    return int(text) if text else None


def fetch_timeout(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) <= 3600:
            return float(text)
    raise UsageError(_("give a number of seconds up to 3600"), "LEARN_FETCH_TIMEOUT")


def fake_ip_ranges(text: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    try:
        return [ipaddress.ip_network(each, strict=False) for each in text.replace(",", " ").split()]
    except ValueError:
        message = _("{variable} must list ranges such as 172.29.0.0/16; correct it", variable="LEARN_FAKE_IP_RANGES")
        raise UsageError(message) from None


def serve_token(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{16,200}", text):
        message = _("{name} must be at least 16 letters, digits, - or _; mend or unset it", name="LEARN_SERVE_TOKEN")
        raise UsageError(message)
    return text
