"""Where the model is. This comes from the environment or the user's config, and never from a workspace."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from plainlearn.workspace import secrets, user, variables

_USUAL_TIMEOUT, _LONG_TIMEOUT = 60, 180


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
    if url != str(config.get("model_url") or url).strip():
        config = config | dict.fromkeys(secrets.OF_THE_ADDRESS.values())
    key, timeout = variables.model_key(setting("model_key")), variables.model_timeout(setting("model_timeout"))
    timeouts = timeout or _USUAL_TIMEOUT, timeout or _LONG_TIMEOUT
    fields = variables.model_fields(setting("model_fields"))
    context = variables.model_context(setting("model_context"))
    return Endpoint(variables.model_url(url), setting("model"), key, *timeouts, fields, context)
