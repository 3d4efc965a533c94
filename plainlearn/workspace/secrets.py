"""Variables that are stored once for the user, so that a job which has no shell has them too.

They are in the user's config, which only the user can read. The names are a closed list, and nothing looks one up by a
name that a workspace gives.
"""

import contextlib
import difflib
import os
import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple
from urllib.parse import unquote

from plainlearn.workspace import proxies, user
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.lock import Lock
from plainlearn.workspace.messages import _

Kind = Literal["secret", "url", "proxy", "path", "plain"]
_EXPORTED = "environment"
PROXIES = ("https_proxy", "http_proxy", "all_proxy")
_LONGEST = 8192
# A local model's key is often a word such as "ollama", which is no secret where a message has it.
_SHORTEST_HIDDEN = 8
MASK = "****"


class Variable(NamedTuple):
    kind: Kind
    # The key of the config from which its reader takes it. Without one it is put in the environment, where libraries
    # and git look.
    key: str | None = None
    # Whether installing a job offers to store the shell's value.
    is_for_jobs: bool = True


VARIABLES = {
    "LEARN_MODEL_URL": Variable("url", "model_url"),
    "LEARN_MODEL": Variable("plain", "model"),
    "LEARN_MODEL_KEY": Variable("secret", "model_key"),
    "LEARN_MODEL_TIMEOUT": Variable("plain", "model_timeout"),
    "LEARN_MODEL_FIELDS": Variable("plain", "model_fields"),
    "LEARN_MODEL_CONTEXT": Variable("plain", "model_context"),
    **dict.fromkeys(PROXIES, Variable("proxy")),
    "no_proxy": Variable("plain"),
    **dict.fromkeys(
        ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "GIT_SSL_CAINFO"), Variable("path")
    ),
    "GIT_SSH_COMMAND": Variable("secret"),
    "LEARN_FETCH_TIMEOUT": Variable("plain"),
    "LEARN_TRUSTED_HOSTS": Variable("plain"),
    "LEARN_FAKE_IP_RANGES": Variable("plain"),
    # Most agents have another socket after each login, so only the user can say that theirs is worth storing.
    "SSH_AUTH_SOCK": Variable("path", is_for_jobs=False),
    "LEARN_SEARCH_URL": Variable("url", "search_url", is_for_jobs=False),
    "LEARN_MIRROR": Variable("url", "mirror", is_for_jobs=False),
    "HF_ENDPOINT": Variable("url", is_for_jobs=False),
    "LEARN_SERVE_TOKEN": Variable("secret", is_for_jobs=False),
}
# What this process has put in its own environment.
_applied: dict[str, str] = {}


def known_name(typed: str) -> str:
    names = {name.lower(): name for name in VARIABLES}
    if typed.lower() in names:
        return names[typed.lower()]
    # What was typed is not repeated, as it may be the secret itself.
    if meant := difflib.get_close_matches(typed.lower(), names, 1, 0.75):
        raise UsageError(_("that name cannot be stored; did you mean {name}?", name=names[meant[0]]))
    raise UsageError(_("that name cannot be stored; these can: {names}", names=", ".join(VARIABLES)))


def stored() -> dict[str, str]:
    config = user.read_config()
    exported = _exported(config)
    values = {name: config.get(each.key) if each.key else exported.get(name) for name, each in VARIABLES.items()}
    return {name: str(value) for name, value in values.items() if value}


def _exported(config: Mapping[str, object]) -> dict[str, str]:
    exported = config.get(_EXPORTED, {})
    if not isinstance(exported, dict) or not all(isinstance(v, str) and v.isprintable() for v in exported.values()):
        raise LearnError(_("'environment' must map names to lines of text; fix or delete it"), str(user.config_path()))
    return exported


def store(name: str, value: str | None) -> None:
    """None removes it."""
    value = None if value is None else checked(name, value)
    user.config_folder().mkdir(parents=True, exist_ok=True)
    with Lock(user.config_folder()):
        if key := VARIABLES[name].key:
            # A key is for the address that it was stored with.
            if name == "LEARN_MODEL_URL" and stored().get(name, value) != value:
                user.update_config("model_key", None)
            user.update_config(key, value)
        else:
            others = {other: text for other, text in _exported(user.read_config()).items() if other != name}
            user.update_config(_EXPORTED, (others | {name: value} if value else others) or None)


def checked(name: str, value: str) -> str:
    value, kind = value.strip(), VARIABLES[name].kind
    if not value:
        raise UsageError(_("the value is empty, so nothing was stored; `learn secrets remove` removes one"), name)
    if not value.isprintable() or "\ufffd" in value or len(value) > _LONGEST:
        raise UsageError(_("the value must be one line of at most {most} characters of UTF-8", most=_LONGEST), name)
    if kind == "url" and not re.fullmatch(r"https?://[^\s/?#]+\S*", value):
        raise UsageError(_("the value must be an address that begins with http:// or https://"), name)
    if kind == "proxy":
        proxies.checked(value, name)
    if name == "LEARN_MODEL_KEY" and not re.fullmatch(r"[!-~]+", value):
        raise UsageError(_("the model's key holds a space or a character that is not ASCII; copy it again"), name)
    if name.endswith("_TIMEOUT") and not re.fullmatch(r"[1-9][0-9]{0,4}(\.[0-9]+)?", value):
        raise UsageError(_("the value must be a number of seconds"), name)
    if kind == "path":
        # A job starts in another folder.
        paths = [os.path.abspath(os.path.expanduser(part)) for part in value.split(os.pathsep)]
        if not any(map(os.path.exists, paths)):
            raise UsageError(_("the value must be the path of a file or folder that exists"), name)
        return os.pathsep.join(paths)
    return value


def masked(name: str, value: str) -> str:
    """Enough to tell one value from another."""
    kind = VARIABLES[name].kind
    if kind == "secret":
        return MASK + (value[-4:] if len(value) >= 24 else "")
    if kind in ("url", "proxy"):
        scheme, mark, rest = value.partition("://") if "://" in value else ("", "", value)
        login, _at, place = rest.rpartition("@")
        if re.search("[/?#]", login):
            return f"{scheme}{mark}{MASK}"
        host, path = re.split(r"(?=[/?#])|$", place, maxsplit=1)
        return f"{scheme}{mark}{MASK + '@' if login else ''}{host}{'/' + MASK if path.strip('/') else ''}"
    return value


def redacted(text: str) -> str:
    """Without any key or password that is stored or in the environment."""
    pairs = [(name, value) for name in VARIABLES if (value := value_in(os.environ, name))]
    with contextlib.suppress(LearnError):
        pairs += stored().items()
    hidden = {value for name, value in pairs if VARIABLES[name].kind == "secret"}
    for _name, value in pairs:
        if login := re.fullmatch(r"(?:\w+://)?[^:]*:(.+)@[^@]*", value):
            hidden |= {login[1], unquote(login[1])}
    for secret in sorted((each for each in hidden if len(each) >= _SHORTEST_HIDDEN), key=len, reverse=True):
        text = text.replace(secret, MASK)
    return re.sub(r"(?<=://)[^/\s]+@", f"{MASK}@", text)


def value_in(environment: Mapping[str, str], name: str) -> str | None:
    """A proxy's variable may be in capitals."""
    return environment.get(name, environment.get(name.upper()))


def is_overridden(name: str, environment: Mapping[str, str]) -> bool:
    """The proxies go together, or a stored https_proxy would beat the shell's all_proxy. An empty one means none."""
    if name in PROXIES:
        return any(value_in(environment, each) is not None for each in PROXIES)
    return bool(value_in(environment, name))


def own_environment() -> dict[str, str]:
    """As the process was given it."""
    return {name: value for name, value in os.environ.items() if _applied.get(name) != value}


def apply() -> None:
    """Bring the environment up to date with what is stored. What the process was given wins."""
    given = own_environment()
    # A broken config must not stop `--help` or `doctor`. Whatever needs the config reports it.
    with contextlib.suppress(LearnError):
        _set({n: value for n, value in stored().items() if not VARIABLES[n].key and not is_overridden(n, given)})


def _set(wanted: Mapping[str, str]) -> None:
    for name in _applied.keys() - wanted.keys():
        os.environ.pop(name, None)
    os.environ.update({name: value for name, value in wanted.items() if os.environ.get(name) != value})
    _applied.clear()
    _applied.update(wanted)


@contextlib.contextmanager
def applied() -> Iterator[None]:
    apply()
    try:
        yield
    finally:
        _set({})
