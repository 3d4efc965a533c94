"""Choosing the remote branch, fetching it and pushing to it."""

import re
from pathlib import Path
from typing import NamedTuple

from plainlearn.sync.git import NO_HOOKS, GitResult, Repository
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

# What git says when the branch moved before a push, or during it.
_OVERTAKEN = re.compile(r"\[rejected\]|failed to update ref|cannot lock ref|incorrect old value|already exists")

_TOO_LARGE = re.compile(r"(?im)^(?:remote:|error: RPC).*(?:\b(?:large|larger|big|size|413)\b|exceed)")


class UnreachableError(LearnError):
    """No network, no such address, or no right to use it. Git does not tell them apart."""

    def __init__(self, remote: str, result: GitResult) -> None:
        super().__init__(
            _(
                "{remote} could not be reached ({cause}); your work is committed here, so sync again later",
                remote=remote,
                cause=reported(result.cause),
            )
        )


class OvertakenError(LearnError):
    """The remote branch moved after it was fetched."""


class RefusedError(LearnError):
    """The remote would not take a push."""

    def __init__(self, message: str, for_size: bool) -> None:
        super().__init__(message)
        self.for_size = for_size


class Timeouts(NamedTuple):
    """Seconds to wait. None is for a person at a terminal, who may be asked for a password and can interrupt."""

    fetch: float | None
    push: float | None


def chosen_remote(repository: Repository, branch: str) -> str | None:
    """The one that the branch follows, else `origin`, else the only one."""
    names = [found[1] for key in repository.config if (found := re.fullmatch(r"remote\.(.+)\.url", key))]
    for name in (repository.config.get(f"branch.{branch}.remote"), "origin"):
        if name in names:
            return name
    if len(names) > 1:
        message = _(
            "there are several remotes; choose one with `{command}`",
            command=repository.command("push", "-u", "REMOTE", branch),
        )
        raise LearnError(message, str(repository.top))
    return names[0] if names else None


def last_fetched(repository: Repository, remote: str, branch: str) -> str | None:
    """The commit that the remote had for a local branch when it was last reached."""
    return repository.commit_of(f"refs/remotes/{remote}/{_upstream_branch(repository, remote, branch) or branch}")


def _upstream_branch(repository: Repository, remote: str, branch: str) -> str | None:
    if repository.config.get(f"branch.{branch}.remote") != remote:
        return None
    return repository.config.get(f"branch.{branch}.merge", "").removeprefix("refs/heads/") or None


def add_remote(repository: Repository, address: str) -> None:
    # A relative path is the user's, and git would read it from the top of the repository.
    address = str(Path(address).resolve()) if address and Path(address).exists() else address
    known = repository.git.ask("config", "remote.origin.url")
    if known is None:
        repository.git("remote", "add", "--", "origin", address)
    elif known != address:
        message = _(
            "the remote 'origin' has another address; change it with `{command}`",
            command=repository.command("remote", "set-url", "origin", "URL"),
        )
        raise LearnError(message, str(repository.top))


def remove_remote(repository: Repository) -> None:
    """The one that `add_remote` adds."""
    repository.git.attempt("remote", "remove", "origin")


def address_of(repository: Repository, remote: str) -> str:
    """Without any password or token."""
    return re.sub(r"(?<=://)[^/]+@|\?.*", "", repository.config.get(f"remote.{remote}.url", ""))


class Remote:
    def __init__(self, repository: Repository, name: str, branch: str, timeouts: Timeouts) -> None:
        self._repository, self._timeouts = repository, timeouts
        self.name, self.local = name, branch
        followed = _upstream_branch(repository, name, branch)
        if followed not in (None, branch) and repository.prefix:
            message = _(
                "a sync would push the branch {branch} to {other}; switch to {other}, or run `{command}`",
                command=repository.command("push", "-u", name, branch),
                branch=branch,
                other=followed,
            )
            raise LearnError(message, str(repository.top))
        self._followed = followed is not None
        self.branch = followed or branch
        if not repository.prefix and not repository.commit_of(f"refs/remotes/{name}/{self.branch}"):
            self._adopt()

    def fetch(self) -> str | None:
        """The remote branch's commit, or None if there is no such branch yet."""
        return self._fetch(self.branch)

    def push(self, commit: str, onto: str | None) -> None:
        """`onto` is the commit that was fetched."""
        settings = (*self._hooks(), *self._packing(commit, onto))
        options = ("--no-signed", "--no-follow-tags", "--recurse-submodules=no")
        target = f"{commit}:refs/heads/{self.branch}"
        result = self._repository.git.reach(
            *settings, "push", *options, "--", self.name, target, seconds=self._timeouts.push
        )
        if not result.code:
            self._repository.git.attempt("update-ref", f"refs/remotes/{self.name}/{self.branch}", commit)
            return
        overtaken = _OVERTAKEN.search(result.err)
        for_size = _TOO_LARGE.search(result.err) is not None
        if not overtaken and not for_size and "failed to push some refs" not in result.err:
            raise UnreachableError(self.name, result)
        message = _(
            "the push to {remote} was refused ({cause}); your work is committed here, so put that right and sync again",
            remote=self.name,
            cause=reported(result.cause),
        )
        raise OvertakenError(message) if overtaken else RefusedError(message, for_size)

    def follow(self) -> None:
        """Make a plain `git pull` and `git push` work too."""
        if self._followed:
            return
        git = self._repository.git
        git("config", f"branch.{self.local}.remote", self.name)
        git("config", f"branch.{self.local}.merge", f"refs/heads/{self.branch}")
        self._followed = True

    def _adopt(self) -> None:
        """Two machines that began apart may call their branches `main` and `master`. The remote's name wins."""
        result = self._repository.git.reach("ls-remote", "--symref", "--", self.name, seconds=self._timeouts.fetch)
        if result.code:
            raise UnreachableError(self.name, result)
        branches = re.findall(r"(?m)^\w+\trefs/heads/(.+)$", result.text)
        usual = re.findall(r"(?m)^ref: refs/heads/(.+)\tHEAD$", result.text) or branches
        if self.branch in branches or len(usual) != 1:
            return
        git = self._repository.git
        if (theirs := self._fetch(usual[0])) and not self._repository.merge_base("HEAD", theirs):
            self.branch, self._followed = usual[0], False
            self.follow()
            if not git.attempt("branch", "--move", "--", self.branch).code:
                self.local = self.branch

    def _fetch(self, branch: str) -> str | None:
        copy = f"refs/remotes/{self.name}/{branch}"
        options = ("--quiet", "--no-tags", "--no-recurse-submodules")
        result = self._repository.git.reach(
            *NO_HOOKS, "fetch", *options, "--", self.name, f"+refs/heads/{branch}:{copy}", seconds=self._timeouts.fetch
        )
        if result.code and "find remote ref" not in result.err:
            raise UnreachableError(self.name, result)
        return None if result.code else self._repository.commit_of(copy)

    def _hooks(self) -> tuple[str, ...]:
        """The user's pre-push hook runs, since Git LFS uploads from it, unless it is among the workspace's files."""
        folder = self._repository.git.hooks_folder()
        return NO_HOOKS if self._repository.workspace.holds(folder) and ".git" not in folder.parts else ()

    def _packing(self, commit: str, onto: str | None) -> tuple[str, ...]:
        """No search for deltas, if the push only adds files and so has no earlier version of any to compare with.

        Git would try each history file against ten others. That is nine tenths of a first push, and saves nothing.
        """
        commits = f"{onto}..{commit}" if onto else commit
        options = ("--max-count=1", "--format=%H", "--no-show-signature", "--no-renames", "--diff-filter=MD")
        return () if self._repository.git("log", *options, commits, "--").out else ("-c", "pack.window=0")
