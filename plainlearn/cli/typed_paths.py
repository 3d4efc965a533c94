"""Paths at a prompt, where no shell has unquoted them."""

import contextlib
import os
import shlex
from pathlib import Path
from urllib.parse import unquote, urlsplit

from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_USUAL_FOLDERS = ("", "Downloads", "Desktop", "Documents", "下载", "桌面", "文档")


def path_in(typed: str) -> Path:
    """As it was typed, or else as a terminal writes a file that is dragged into it: quoted, escaped or as a URL."""
    readings = [typed, typed.strip("\"'“”‘’")]
    with contextlib.suppress(ValueError):
        readings.append(" ".join(shlex.split(typed)))
    readings += [unquote(urlsplit(text).path) for text in readings if text.startswith("file:///")]
    for text in (text for text in readings if text and "\0" not in text):
        path = os.path.expanduser("~" + text[1:] if text.startswith("～") else text)
        if os.path.exists(path):
            return Path(os.path.abspath(path))
    raise LearnError(_("there is no such file; check the path, or drag the file here"), typed)


def newest_file(*suffixes: str) -> Path | None:
    """Among those where a person saves things."""
    folders = [Path.cwd(), *(Path.home() / name for name in _USUAL_FOLDERS)]
    found = [path for folder in folders for suffix in suffixes for path in folder.glob(f"[!.]*{suffix}")]
    return max(filter(os.path.isfile, found), key=os.path.getmtime, default=None)


def shortened(path: Path) -> str:
    home = Path.home().resolve()
    return f"~/{path.relative_to(home)}" if home in path.parents else str(path)
