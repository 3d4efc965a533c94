"""Git, and the repository that a workspace stands in.

Git is run so that it asks nothing, runs nothing of the workspace's, and is not cut off half-way.
"""

import contextlib
import hashlib
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from plainlearn.workspace import user
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.git_folder import find_git, unfinished_command
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.text import without_logins

NO_HOOKS = ("-c", f"core.hooksPath={os.devnull}")
_SETTINGS = ("-c", "core.fsmonitor=false", "-c", "core.safecrlf=false", "-c", "core.quotePath=false")
# Git sets these for a hook, and they would turn us to another repository or index.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
_NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
}
_LOCK_FILE = re.compile(r"Unable to create '(.+\.lock)': File exists")
_LOCK_PAUSES = (0.05, 0.2, 0.5)
_EMPTY_BLOBS = tuple(hashlib.new(name, b"blob 0\0").hexdigest() for name in ("sha1", "sha256"))
_DRIVER_KEY = "merge.plainlearn.driver"
# Git runs a driver inside the repository. -P and -E keep Python from importing anything that stands there.
_DRIVER_PROGRAM = (sys.executable, "-E", "-P", "-m", "plainlearn.cli.merge_driver")
# Were the program gone, git would keep our side with no markers, and theirs would be easily lost.
_DRIVER_ARGUMENTS = " %O %A %B %P || git merge-file -L ours -L base -L theirs %A %O %B"


class GitResult(NamedTuple):
    code: int
    out: bytes
    err: str

    @property
    def text(self) -> str:
        return os.fsdecode(self.out).removesuffix("\n")

    @property
    def fields(self) -> list[str]:
        """The output of a command that was given `-z`."""
        return os.fsdecode(self.out).split("\0")[:-1]

    @property
    def lines(self) -> list[str]:
        return self.text.splitlines()

    @property
    def cause(self) -> str:
        """What git complained of, on one line and without any password that a URL holds."""
        lines = [line for line in self.err.splitlines() if line.strip() and not line.startswith(("hint:", "To "))]
        last = next((i for i, line in enumerate(lines) if line.startswith("fatal:")), len(lines))
        bare = (re.sub(r"^(fatal|error): ", "", line) for line in lines[: last + 1][:4])
        return without_logins(" ".join(" ".join(bare).split())).rstrip(".")[:400]


def terminated(names: Iterable[str]) -> bytes:
    """Input for a command that is given `-z`."""
    return b"".join(os.fsencode(name) + b"\0" for name in names)


class Git(NamedTuple):
    folder: Path
    variables: Mapping[str, str] = {}

    def using(self, **variables: str) -> "Git":
        return Git(self.folder, {**self.variables, **variables})

    def __call__(self, *arguments: str, feed: bytes = b"") -> GitResult:
        """Run a command that has to succeed. An editor's git may hold the index for a moment, so that is awaited."""
        result = self.attempt(*arguments, feed=feed)
        for pause in _LOCK_PAUSES:
            if result.code and _LOCK_FILE.search(result.err):
                time.sleep(pause)
                result = self.attempt(*arguments, feed=feed)
        if not result.code:
            return result
        if lock := _LOCK_FILE.search(result.err):
            raise LearnError(_("another git is at work; if none is, delete this file and sync again"), lock[1])
        message = _("git says: {cause}; put that right, and run `learn sync` again", cause=reported(result.cause))
        raise LearnError(message, str(self.folder))

    def attempt(self, *arguments: str, feed: bytes = b"") -> GitResult:
        """Run a local command. In a session of its own it finishes even if we are killed, and leaves no lock."""
        return self._run((*NO_HOOKS, *arguments), feed, None, may_prompt=False)

    def ask(self, *arguments: str) -> str | None:
        result = self.attempt(*arguments)
        return None if result.code else result.text

    def reach(self, *arguments: str, seconds: float | None) -> GitResult:
        """Run a command that uses the network. Only without a time limit may it ask for a password."""
        return self._run(arguments, b"", seconds, may_prompt=seconds is None)

    def hooks_folder(self) -> Path:
        """Where the user's own settings put the hooks."""
        result = self._run(("rev-parse", "--git-path", "hooks"), b"", None, may_prompt=False)
        return (self.folder / result.text).resolve()

    def _run(self, arguments: tuple[str, ...], feed: bytes, seconds: float | None, may_prompt: bool) -> GitResult:
        inherited = {name: value for name, value in os.environ.items() if name not in _INHERITED}
        fixed = {"LANGUAGE": "en", "LC_MESSAGES": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_LITERAL_PATHSPECS": "1"}
        variables = {**inherited, **fixed, **({} if may_prompt else _NO_PROMPTS), **self.variables}
        # Files and not pipes: ssh may leave a process behind that would keep a pipe open.
        with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            source.write(feed)
            source.seek(0)
            try:
                process = subprocess.Popen(
                    ["git", *_SETTINGS, *arguments], cwd=self.folder, env=variables,
                    stdin=source, stdout=out, stderr=err, start_new_session=not may_prompt,
                )  # fmt: skip
            except FileNotFoundError:
                raise LearnError(_("git is not installed; install it, and run `learn sync` again")) from None
            try:
                process.wait(seconds)
            except subprocess.TimeoutExpired:
                return GitResult(1, b"", _("no answer within {n} seconds", n=seconds))
            finally:
                if seconds is not None and process.poll() is None:
                    with contextlib.suppress(OSError):
                        os.killpg(process.pid, signal.SIGTERM)
                process.wait()
            out.seek(0)
            err.seek(0)
            return GitResult(process.returncode, out.read(), err.read().decode(errors="replace"))


class Blob(NamedTuple):
    mode: str
    id: str

    @property
    def is_file(self) -> bool:
        """It may also be a symlink or a submodule."""
        return self.mode.startswith("100")

    @property
    def is_link(self) -> bool:
        return self.mode == "120000"

    @property
    def is_empty(self) -> bool:
        return self.id in _EMPTY_BLOBS


# Files by their path from the top of the repository.
Tree = dict[str, Blob]


def differing(*trees: Tree) -> list[str]:
    """The paths that are not the same in all the trees."""
    paths = {path for tree in trees for path in tree}
    return sorted(path for path in paths if len({tree.get(path) for tree in trees}) > 1)


class Repository:
    """A *path* starts at the top of the repository, and a *name* at the workspace, which may be a folder in it."""

    def __init__(self, workspace: Workspace, top: Path) -> None:
        self.workspace, self.top, self.git = workspace, top, Git(top)
        # What stands before a workspace's name in a path: nothing, or a folder with its slash.
        self.prefix = "" if top == workspace.root else f"{workspace.root.relative_to(top).as_posix()}/"

    @cached_property
    def git_folder(self) -> Path:
        return Path(self.git("rev-parse", "--absolute-git-dir").text)

    @cached_property
    def config(self) -> dict[str, str]:
        """Git's settings as they were when first asked for."""
        items = (item.partition("\n") for item in self.git("config", "--list", "-z").fields)
        return {key: value for key, _newline, value in items}

    def name_of(self, path: str) -> str | None:
        """The workspace's name for a path, or None if it is outside."""
        return path.removeprefix(self.prefix) if path.startswith(self.prefix) else None

    def commit_of(self, reference: str) -> str | None:
        return self.git.ask("rev-parse", "--quiet", "--verify", f"{reference}^{{commit}}")

    def merge_base(self, one: str, other: str) -> str | None:
        return self.git.ask("merge-base", one, other)

    def message(self, commit: str) -> str:
        return self.git("cat-file", "commit", commit).text.partition("\n\n")[2]

    def command(self, *arguments: str) -> str:
        """For the user to run, from any folder."""
        return shlex.join(["git", "-C", str(self.top), *arguments])

    def branch(self) -> str | None:
        reference = self.git.ask("symbolic-ref", "--quiet", "HEAD")
        return reference and reference.removeprefix("refs/heads/")

    def settled_branch(self) -> str:
        """The current branch, provided that the user is not in the middle of something."""
        if command := unfinished_command(self.git_folder):
            message = _(
                "a git {command} is under way; finish it, or run `{abort}`, then sync again",
                command=command,
                abort=self.command(command, "--abort"),
            )
            raise LearnError(message, str(self.top))
        if branch := self.branch():
            return branch
        raise LearnError(
            _("no branch is checked out; run `{command}`, then sync again", command=self.command("switch", "BRANCH")),
            str(self.top),
        )

    def tree(self, commit: str | None) -> Tree:
        lines = self.git("ls-tree", "-r", "-z", commit).fields if commit else []
        rows = (line.split("\t", 1) for line in lines)
        return {path: Blob(*about.split()[::2]) for about, path in rows}

    def staged(self) -> Tree:
        """The workspace's files as the user's index has them."""
        lines = self.git("ls-files", "--stage", "-z", "--", self.prefix or ".").fields
        rows = (line.split("\t", 1) for line in lines)
        return {path: Blob(*about.split()[:2]) for about, path in rows}

    def read(self, blob: Blob) -> bytes:
        return self.read_all([blob])[blob]

    def read_all(self, blobs: Iterable[Blob]) -> dict[Blob, bytes]:
        wanted = list(dict.fromkeys(blobs))
        output = self.git("cat-file", "--batch", feed="\n".join(b.id for b in wanted).encode()).out if wanted else b""
        found, position = {}, 0
        for blob in wanted:
            start = output.index(b"\n", position) + 1
            size = output[position:start].split()[-1]
            if not size.isdigit():
                raise LearnError(
                    _("git's object {id} is missing; run `{command}`", command=self.command("fsck"), id=blob.id),
                    str(self.top),
                )
            found[blob], position = output[start : start + int(size)], start + int(size) + 1
        return found

    def write_blob(self, mode: str, content: bytes) -> Blob:
        return Blob(mode, self.git("hash-object", "-w", "--stdin", feed=content).text)

    def write_tree(self, start: str | None, changes: Mapping[str, Blob | None]) -> str:
        """The tree of the commit `start`, with files replaced or removed.

        It is built in an index of its own, so that whatever the user has staged is neither included nor disturbed.
        """
        rows = (f"{blob.mode} {blob.id}\t{path}" for path, blob in changes.items() if blob)
        with tempfile.TemporaryDirectory() as folder:
            git = self.git.using(GIT_INDEX_FILE=os.path.join(folder, "index"))
            if start:
                git("read-tree", start)
            if removed := [path for path, blob in changes.items() if not blob]:
                git("update-index", "--force-remove", "-z", "--stdin", feed=terminated(removed))
            git("update-index", "-z", "--index-info", feed=terminated(rows))
            return git("write-tree").text

    def write_commit(self, tree: str, parents: Iterable[str], subject: str) -> str:
        """It runs no hook and signs nothing, as either may wait for a person."""
        options = [part for parent in parents for part in ("-p", parent)]
        return self._author("commit-tree", "--no-gpg-sign", *options, "-m", subject, tree).text

    @cached_property
    def _author(self) -> Git:
        if self.git.ask("var", "GIT_COMMITTER_IDENT") and self.git.ask("var", "GIT_AUTHOR_IDENT"):
            return self.git
        name = self.config.get("user.name") or "plainlearn"
        address = self.config.get("user.email") or f"plainlearn@{user.device_name()}.invalid"
        return self.git.using(
            GIT_AUTHOR_NAME=name, GIT_AUTHOR_EMAIL=address, GIT_COMMITTER_NAME=name, GIT_COMMITTER_EMAIL=address
        )

    def register_driver(self) -> None:
        """Have a plain `git pull` merge as `learn sync` does."""
        command = shlex.join(_DRIVER_PROGRAM).replace("%", "%%") + _DRIVER_ARGUMENTS
        if self.config.get(_DRIVER_KEY) != command:
            self.git("config", "merge.plainlearn.name", "plainlearn: by card, entry and setting")
            self.git("config", _DRIVER_KEY, command)

    def has_driver(self) -> bool:
        return _DRIVER_KEY in self.config

    def driver_runs(self) -> bool:
        """Whether the registered program starts. It need not be this installation's."""
        command = self.config.get(_DRIVER_KEY, "")
        if not command.endswith(_DRIVER_ARGUMENTS):
            return False
        try:
            program = shlex.split(command.removesuffix(_DRIVER_ARGUMENTS).replace("%%", "%"))
            if tuple(program[1:]) != _DRIVER_PROGRAM[1:]:
                return False
            done = subprocess.run([*program, "--help"], stdin=subprocess.DEVNULL, capture_output=True, timeout=30)
        except (OSError, ValueError, subprocess.TimeoutExpired):
            return False
        return not done.returncode


def find_repository(workspace: Workspace) -> Repository | None:
    """Looks for `.git` without running git, which would also take a folder of a stranger's files for a repository."""
    found = find_git(workspace.root)
    return Repository(workspace, Path(found[0])) if found else None
