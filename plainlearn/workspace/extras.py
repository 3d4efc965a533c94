"""The optional parts of plainlearn, and the command that adds one to this very installation.

The command never asks a package index for plainlearn, which is on none.
"""

import re
import shlex
import sys
import tomllib
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from plainlearn.workspace.messages import deferred

EXTRAS = {
    "anki": deferred("importing and exporting Anki packages"),
    "dictionary": deferred("the built-in English and Chinese dictionaries"),
    "grammar": deferred("checking English offline"),
    "hashcards": deferred("progress in a hashcards.db"),
    "japanese": deferred("splitting Japanese into words"),
    "lsp": deferred("`learn lsp`, for a text editor"),
    "mcp": deferred("`learn mcp`, for an assistant"),
    "notify": deferred("pushes to a phone, a chat or mail"),
    "sources": deferred("web pages, PDF files and searches for plans"),
    "voice": deferred("natural voices that work offline"),
    "web": deferred("`learn serve` and `learn report`"),
    "xlsx": deferred("Excel files"),
}
_CHECKOUT = Path(__file__).parents[2]


def requirements(extra: str) -> list[str]:
    if project := _checkout_project():
        return list(project["optional-dependencies"][extra])
    pairs = (line.partition(";") for line in metadata.requires("plainlearn") or ())
    return [needed.strip() for needed, _mark, marker in pairs if re.search(rf"extra == ['\"]{extra}['\"]", marker)]


def is_installed(extra: str) -> bool:
    names = (re.split(r"[^\w.-]", needed, maxsplit=1)[0] for needed in requirements(extra))
    return all(list(metadata.distributions(name=name)) for name in names)


def install_command(extra: str) -> str:
    """Outside a checkout it names the extra's own packages, as the wheel or clone that was installed may be gone."""
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        installer = ["pipx", "inject", environment.name]
    elif find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    else:
        installer = ["uv", "pip", "install", "--python", sys.executable]
    in_checkout = _checkout_project() and installer[0] != "pipx"
    return shlex.join([*installer, *(["-e", f"{_CHECKOUT}[{extra}]"] if in_checkout else requirements(extra))])


def _checkout_project() -> dict[str, dict[str, list[str]]] | None:
    try:
        project = tomllib.loads((_CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    except (OSError, ValueError, KeyError):
        return None
    return dict(project) if project.get("name") == "plainlearn" else None
