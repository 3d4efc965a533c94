"""Laying out a workspace. Nothing that is there already is overwritten."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited, write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import PRIVATE_FOLDER, SETTINGS_FILE, Workspace

_TEMPLATES = Path(__file__).with_name("templates")
_PACKAGE = Path(__file__).parent.parent
_STARTER_FOLDERS = ("decks", "words", "learning-data")
_EMPTY_FOLDERS = ("words", "phrases", "patterns", "history", "memory")
SKILL_FILE = "SKILL.md"
# Where assistants look for a folder's skills by themselves.
SKILL_POINTERS = tuple(f"{folder}/skills/plainlearn/{SKILL_FILE}" for folder in (".agents", ".claude"))
_NOTES_SETTING = "\n# Cards are read from all the Markdown in this folder.\ndecks: .\n"


def scaffold(workspace: Workspace, starter: bool, has_notes: bool, skill: bool = False) -> list[str]:
    """Write what is missing, and return the names of those files. Call it under the lock.

    `has_notes` says that cards stand outside `decks/`. They must still be read afterwards.
    """
    settings = _template(SETTINGS_FILE) + (_NOTES_SETTING.encode() if has_notes else b"")
    files = {SETTINGS_FILE: settings, "Makefile": _template("everyday.mk")}
    files |= starter_files() if starter else {}
    files |= _skill_files() if skill else {}
    written = [name for name in files if workspace.status(name) is None]
    for name in written:
        write_atomically(workspace.path(name), files[name])
    for name in _EMPTY_FOLDERS if has_notes else ("decks", *_EMPTY_FOLDERS):
        workspace.path(name).mkdir(exist_ok=True)
    return written + ([".gitattributes"] if ensure_attributes(workspace) else [])


def is_missing(root: Path) -> bool:
    """Whether there is no workspace here yet: no folder, or one that holds nothing of the learner's."""
    return all(path.name == PRIVATE_FOLDER for path in root.iterdir()) if root.is_dir() else not root.exists()


@contextlib.contextmanager
def staged(root: Path) -> Iterator[Path]:
    """A folder whose content becomes the missing workspace at `root` if the block ends well, and otherwise goes.

    It lies in the private folder, so even after a kill the workspace still counts as missing.
    """
    import tempfile

    private = root / PRIVATE_FOLDER
    made = [folder for folder in (private, *private.parents) if not folder.exists()]
    private.mkdir(parents=True, exist_ok=True)
    stage = Path(tempfile.mkdtemp(prefix="new-", dir=private))
    try:
        yield stage
        if not is_missing(root):
            raise LearnError(_("a workspace was made here meanwhile; run `learn start` again"), str(root))
        for path in sorted(stage.iterdir()):
            if path.name != PRIVATE_FOLDER:
                path.rename(root / path.name)
    finally:
        shutil.rmtree(stage)
        for folder in made:
            with contextlib.suppress(OSError):
                folder.rmdir()


def ensure_attributes(workspace: Workspace) -> bool:
    """Add the lines that .gitattributes lacks, and say whether there were any."""
    path = workspace.path(".gitattributes")
    old = read_limited(path, ".gitattributes") if path.exists() else b""
    missing = [line for line in _template("gitattributes").splitlines() if line not in old.splitlines()]
    if missing:
        write_atomically(path, b"\n".join([*old.splitlines(), *missing, b""]))
    return bool(missing)


def _template(name: str) -> bytes:
    return (_TEMPLATES / name).read_bytes()


def _starter_folder() -> Path:
    """A wheel carries the starter content inside the package; a checkout has it at the top."""
    return _PACKAGE / "starter" if (_PACKAGE / "starter").is_dir() else _PACKAGE.parent


def _skill_files() -> dict[str, bytes]:
    """The pointers share the skill's front matter, so that there is one text to edit."""
    skill = (_starter_folder() / SKILL_FILE).read_bytes()
    front_matter, rule, _text = skill.partition(b"\n---\n")
    pointer = (
        front_matter + rule + b"\nRead [SKILL.md](../../../SKILL.md), at the top of the workspace, and follow it.\n"
    )
    return {SKILL_FILE: skill, **dict.fromkeys(SKILL_POINTERS, pointer)}


def starter_files() -> dict[str, bytes]:
    top = _starter_folder()
    paths = (path for folder in _STARTER_FOLDERS for path in sorted((top / folder).rglob("[!.]*")))
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in paths if path.is_file()}
