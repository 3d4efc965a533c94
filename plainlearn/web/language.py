"""The language in which a request is answered."""

import os
from functools import lru_cache
from pathlib import Path

from starlette.requests import Request

from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import settled_stamp
from plainlearn.workspace.messages import language, use_language
from plainlearn.workspace.paths import SETTINGS_FILE, Workspace
from plainlearn.workspace.settings_file import load_settings


def choose_language(workspace: Workspace, http: Request) -> None:
    """The workspace's; else Chinese for a browser that asks for it; else the locale's."""
    wants_chinese = http.headers.get("accept-language", "").lower().startswith("zh")
    use_language(_setting(workspace.root) or ("zh" if wants_chinese else None))
    # Or each of a page's texts would ask the environment for the locale.
    use_language(language())


def _setting(root: Path) -> str | None:
    """Every request asks, so the file is read only when it has changed."""
    try:
        stamp = settled_stamp(os.stat(f"{root}/{SETTINGS_FILE}"))
        return (_read if stamp else _read.__wrapped__)(root, stamp)
    except (LearnError, OSError):
        return None


@lru_cache(1)
def _read(root: Path, _stamp: str) -> str | None:
    return load_settings(Workspace(root))[0].language
