"""What belongs to this user on this machine, and so never goes into a workspace."""

import contextlib
import json
import os
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from plainlearn.workspace.errors import LearnError, explain
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.lock import Lock
from plainlearn.workspace.messages import _


def _folder(variable: str, default: str) -> Path:
    base = os.environ.get(variable, "")
    return (Path(base) if os.path.isabs(base) else Path.home() / default) / "plainlearn"


def config_folder() -> Path:
    return _folder("XDG_CONFIG_HOME", ".config")


def data_folder() -> Path:
    return _folder("XDG_DATA_HOME", ".local/share")


def cache_folder() -> Path:
    return _folder("XDG_CACHE_HOME", ".cache")


def workspace_key(root: Path) -> str:
    """A short name for a workspace on this machine, safe in a file name, a crontab or a label."""
    # Imported here, as `due`, `next` and `grade` load this module.
    from hashlib import blake2b

    return blake2b(os.fsencode(root), digest_size=6).hexdigest()


def data_path(root: Path, kind: str, suffix: str = "") -> Path:
    """The place of one workspace's file or folder of some kind."""
    return _private(data_folder() / kind) / f"{workspace_key(root)}{suffix}"


def cache_path(root: Path, kind: str) -> Path:
    """As `data_path`, for what may be lost."""
    return _private(cache_folder() / kind) / workspace_key(root)


def _private(folder: Path) -> Path:
    # A reader needs no folder, and a writer reports what is wrong.
    with contextlib.suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if folder.stat().st_mode & 0o077:
            folder.chmod(0o700)
    return folder


def prune(folder: Path, seconds: float, most: int | None = None) -> None:
    """Delete the files and folders in it that are older than that, or beyond the newest few."""
    import shutil

    changed = {}
    for entry in folder.glob("*"):
        with contextlib.suppress(OSError):
            changed[entry] = entry.lstat().st_mtime
    for place, entry in enumerate(sorted(changed, key=changed.__getitem__, reverse=True)):
        if time.time() - changed[entry] > seconds or (most is not None and place >= most):
            with contextlib.suppress(OSError):
                if entry.is_dir():
                    shutil.rmtree(entry)
                else:
                    entry.unlink()


def config_path() -> Path:
    return config_folder() / "config.json"


def read_config() -> dict[str, Any]:
    path = config_path()
    try:
        config = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise explain(error) from error
    except ValueError as error:
        line = getattr(error, "lineno", 1)
        raise LearnError(_("this is not a valid JSON object; fix or delete it"), str(path), line) from None
    if not isinstance(config, dict):
        raise LearnError(_("this is not a valid JSON object; fix or delete it"), str(path), 1)
    return config


@contextlib.contextmanager
def changing_config() -> Iterator[dict[str, Any]]:
    """Other writers wait until it is saved, so this must not be nested. A key that is set to None is removed."""
    config_folder().mkdir(parents=True, exist_ok=True)
    with Lock(config_folder()):
        config = read_config()
        yield config
        kept = {key: value for key, value in config.items() if value is not None}
        text = json.dumps(kept, ensure_ascii=False, indent=2, sort_keys=True) + "\n"
        # It may hold secrets.
        write_atomically(config_path().resolve(), text, mode=0o600)


def update_config(key: str, value: object) -> None:
    """For a value that does not depend on the old one."""
    with changing_config() as config:
        config[key] = value


def device_name() -> str:
    """The name in this machine's history files, made safe for a file name on any system."""
    name = os.environ.get("LEARN_DEVICE") or read_config().get("device") or os.uname().nodename.split(".")[0]
    return re.sub(r"[^\w-]+", "-", str(name)).strip("-")[:40] or "device"
