"""Opening a file at a line in the learner's editor."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


def edit(path: Path, line: int) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or shutil.which("nano") or "vi"
    try:
        command = [editor] if os.path.isfile(editor) else shlex.split(editor)
        # A pipe's lines are answers, and are not for the editor to read.
        stdin = None if sys.stdin.isatty() else subprocess.DEVNULL
        subprocess.run([*command, *_place(Path(command[0]).name, path, line)], stdin=stdin, check=False)
    except (OSError, ValueError, IndexError):
        raise LearnError(_("the editor '{editor}' does not start; set EDITOR", editor=editor)) from None


def _place(program: str, path: Path, line: int) -> list[str]:
    if program in ("code", "code-insiders", "codium", "cursor"):
        return ["--wait", "--goto", f"{path}:{line}"]
    if program in ("subl", "zed"):
        return ["--wait", f"{path}:{line}"]
    if program in ("hx", "helix"):
        return [f"{path}:{line}"]
    if program in ("mate", "kate"):
        return ["-l", str(line), str(path)]
    return [f"+{line}", str(path)]
