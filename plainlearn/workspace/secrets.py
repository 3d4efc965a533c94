"""Variables that are stored once for the user, so that a job which has no shell has them too.

They are in the user's config, which only the user can read. The names are a closed list, and nothing looks one up by a
name that a workspace gives.
"""

import contextlib
import difflib
import os
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple
from urllib.parse import unquote

from plainlearn.workspace import proxies, user, variables
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import without_logins, without_secrets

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
    # How its reader reads it, which raises if it is unsound.
    check: Callable[[str], object] | None = None


VARIABLES = {
    "LEARN_MODEL_URL": Variable("url", "model_url", check=variables.model_url),
    "LEARN_MODEL": Variable("plain", "model"),
    "LEARN_MODEL_KEY": Variable("secret", "model_key", check=variables.model_key),
    "LEARN_MODEL_TIMEOUT": Variable("plain", "model_timeout", check=variables.model_timeout),
    "LEARN_MODEL_FIELDS": Variable("plain", "model_fields", check=variables.model_fields),
    "LEARN_MODEL_CONTEXT": Variable("plain", "model_context", check=variables.model_context),
    **dict.fromkeys(PROXIES, Variable("proxy")),
    "no_proxy": Variable("plain"),
    **dict.fromkeys(
        ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "GIT_SSL_CAINFO"), Variable("path")
    ),
    "GIT_SSH_COMMAND": Variable("secret"),
    "LEARN_FETCH_TIMEOUT": Variable("plain", check=variables.fetch_timeout),
    "LEARN_TRUSTED_HOSTS": Variable("plain"),
    "LEARN_FAKE_IP_RANGES": Variable("plain", check=variables.fake_ip_ranges),
    # Most agents have another socket after each login, so only the user can say that theirs is worth storing.
    "SSH_AUTH_SOCK": Variable("path", is_for_jobs=False),
    "LEARN_SEARCH_URL": Variable("url", "search_url", is_for_jobs=False),
    "LEARN_MIRROR": Variable("url", "mirror", is_for_jobs=False),
    "HF_ENDPOINT": Variable("url", is_for_jobs=False),
    "LEARN_SERVE_TOKEN": Variable("secret", is_for_jobs=False, check=variables.serve_token),
}
# These are for the model's address that they were stored with, and go to no other. Each has its key of the config.
OF_THE_ADDRESS = {
    name: str(VARIABLES[name].key) for name in ("LEARN_MODEL_KEY", "LEARN_MODEL_FIELDS", "LEARN_MODEL_CONTEXT")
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


def store(values: Mapping[str, str | None]) -> list[str]:
    """All or none of them. None removes one. The result names those that went with the model's old address."""
    values = {name: None if value is None else checked(name, value) for name, value in values.items()}
    with user.changing_config() as config:
        old = config.get("model_url")
        is_moved = old and values.get("LEARN_MODEL_URL", old) != old
        dropped = [name for name, key in OF_THE_ADDRESS.items() if is_moved and config.get(key) and name not in values]
        exported = _exported(config)
        for name, value in {**dict.fromkeys(dropped), **values}.items():
            if key := VARIABLES[name].key:
                config[key] = value
            elif value:
                exported[name] = value
            else:
                exported.pop(name, None)
        config[_EXPORTED] = exported or None
    return dropped


def checked(name: str, value: str) -> str:
    value, kind = value.strip(), VARIABLES[name].kind
    if not value:
        raise UsageError(
            _(
                "the value is empty, so nothing was stored; `learn secrets remove {name}` removes a stored one",
                name=name,
            ),
            name,
        )
    if not value.isprintable() or "\ufffd" in value or len(value) > _LONGEST:
        raise UsageError(_("the value must be one line of at most {most} characters of UTF-8", most=_LONGEST), name)
    if check := VARIABLES[name].check:
        check(value)
    if kind == "url" and not variables.is_web_address(value):
        raise UsageError(_("the value must be an address that begins with http:// or https://"), name)
    if kind == "proxy":
        proxies.checked(value, name)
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
    return without_logins(without_secrets(text, hidden, _SHORTEST_HIDDEN, MASK), f"{MASK}@")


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
