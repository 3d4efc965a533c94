"""Where the model is. This comes from the environment or the user's config, and never from a workspace."""

import os
import re
from typing import NamedTuple

from plainlearn.workspace import user
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_USUAL_TIMEOUT = 60


class Endpoint(NamedTuple):
    url: str
    model: str = ""
    key: str = ""
    timeout: float = _USUAL_TIMEOUT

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
        return str(os.environ.get(f"LEARN_{name.upper()}") or config.get(name) or "").strip()

    if not (url := setting("model_url")):
        return None
    # A stored key is for the stored address. It does not go to another that the environment names.
    if url != str(config.get("model_url") or url).strip():
        config = config | {"model_key": ""}
    key, timeout = setting("model_key"), setting("model_timeout") or str(_USUAL_TIMEOUT)
    if not re.fullmatch(r"[!-~]*", key):
        raise LearnError(_("the model's key holds a space or a character that is not ASCII; copy it again"))
    if not re.fullmatch(r"[0-9]{1,5}(\.[0-9]+)?", timeout):
        raise LearnError(_("'{key}' must be {expected}", key="LEARN_MODEL_TIMEOUT", expected=_("a whole number")))
    return Endpoint(checked_url(url), setting("model"), key, float(timeout))


def checked_url(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+\S*", url):
        raise LearnError(_("the model's address must be like http://localhost:11434/v1; correct it"))
    return url
