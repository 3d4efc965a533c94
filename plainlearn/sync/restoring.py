"""History only grows. Before each commit, events that have gone from it are put back, whatever took them out."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from plainlearn import history
from plainlearn.history import spare
from plainlearn.sync.conflicts import conflicted_copies
from plainlearn.sync.git import Blob, Repository, Tree, differing
from plainlearn.sync.own import is_history, real_name, usual_name
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace

# How far the first sync of a clone looks back for a commit that took events out.
_FIRST_LOOK = 200
_REMOVES_LINES = re.compile(r"(?m)^(?:\d+\t[1-9]|-\t)")
_NOT_MEANT = re.compile(r"(?im)\A(?:Revert|Sync) |^This reverts commit")


def merge_copies(workspace: Workspace) -> Iterator[Problem]:
    """Each conflicted copy of a history file gives its events to that file, and goes."""
    for copy, original in sorted(conflicted_copies(workspace, _history_files(workspace)).items()):
        path = workspace.path(copy)
        if lines := spare.absent_lines(path.read_bytes().splitlines(), [workspace.path(original).read_bytes()]):
            spare.add_lines(workspace, original, lines)
        (workspace.root / copy).unlink()
        message = _("this conflicted copy was merged into {file}; new events: {n}", file=original, n=len(lines))
        yield Problem(copy, 1, "note", message)


def restore_events(repository: Repository, head: str | None, tree: Tree, changed: Iterable[str]) -> list[Problem]:
    """`tree` is the head's, and `changed` names the files that differ from it."""
    workspace = repository.workspace
    if not workspace.holds(workspace.root / history.FOLDER):
        return []
    gone = defaultdict(list, spare.missing_lines(workspace))
    deleted: dict[str, list[bytes]] = {}
    earlier = _history_in(repository, tree, (repository.prefix + name for name in changed))
    if head and (last := _last_synced(repository)) != head:
        if last:
            old = repository.tree(last)
            earlier += _history_in(repository, old, differing(old, tree))
        for commit in _removing_commits(repository, last, head):
            before, after = repository.tree(f"{commit}^"), repository.tree(commit)
            blobs = _history_in(repository, before, paths := differing(before, after))
            only_history = all(is_history(workspace, repository.name_of(path) or "") for path in paths)
            if only_history and not _NOT_MEANT.search(repository.message(commit)):
                left = [repository.read(blob) for _name, blob in _history_in(repository, after, paths)]
                lines = [line for name, blob in blobs for line in _lacking(repository, name, blob)]
                deleted[commit] = spare.absent_lines(spare.absent_lines(lines, left), _contents(workspace))
            else:
                earlier += blobs
    for name, blob in dict.fromkeys(earlier):
        gone[name] += _lacking(repository, name, blob)
    return [*_put_back(workspace, gone, deleted), *_let_go(workspace, deleted)]


def note_synced(repository: Repository, commit: str) -> None:
    """All the history that there is stands in this commit, and the next sync holds the files to it."""
    record = _record(repository)
    if not record.exists() or record.read_text() != commit:
        write_atomically(record, commit)
    spare.prune(repository.workspace)


def _record(repository: Repository) -> Path:
    return Path(spare.spare_folder(repository.workspace) or repository.git_folder, "synced")


def _last_synced(repository: Repository) -> str | None:
    record = _record(repository)
    return repository.commit_of(record.read_text()) if record.exists() else None


def _removing_commits(repository: Repository, last: str | None, head: str) -> list[str]:
    folders = {repository.prefix + name for name in (history.FOLDER, real_name(repository.workspace, history.FOLDER))}
    commits = (f"{last}..{head}",) if last else (f"--max-count={_FIRST_LOOK}", head)
    options = ("--no-merges", "--full-history", "--no-renames", "--no-show-signature", "--no-textconv", "--numstat")
    listed = repository.git("log", *options, "--format=%x00%H", *commits, "--", *folders).text.split("\0")
    return [entry.split()[0] for entry in listed if _REMOVES_LINES.search(entry)]


def _history_in(repository: Repository, tree: Tree, paths: Iterable[str]) -> list[tuple[str, Blob]]:
    workspace = repository.workspace
    files = ((repository.name_of(path) or "", tree[path]) for path in paths if path in tree and tree[path].is_file)
    return [(usual_name(workspace, name), blob) for name, blob in files if is_history(workspace, name)]


def _lacking(repository: Repository, name: str, blob: Blob) -> list[bytes]:
    """The lines of an earlier state of a file that it does not have today."""
    path, earlier = repository.workspace.root / name, repository.read(blob)
    if not repository.workspace.holds(path):
        return []
    content = path.read_bytes() if path.is_file() else b""
    if content.startswith(earlier):
        return []
    present = set(content.splitlines())
    return [line for line in earlier.splitlines() if line not in present]


def _put_back(workspace: Workspace, gone: dict[str, list[bytes]], deleted: dict[str, list[bytes]]) -> Iterator[Problem]:
    meant = {line for lines in deleted.values() for line in lines}
    for name, lines in sorted(gone.items()):
        if lost := spare.absent_lines((line for line in lines if line not in meant), _contents(workspace)):
            spare.add_lines(workspace, name, lost)
            message = _(
                "missing events were put back: {n}; to delete events, commit that alone with git, and then sync",
                n=len(lost),
            )
            yield Problem(name, 1, "warning", message)


def _let_go(workspace: Workspace, deleted: dict[str, list[bytes]]) -> Iterator[Problem]:
    for commit, lines in deleted.items():
        if lines:
            spare.forget(workspace, lines)
            message = _(
                "a commit has deleted events: {n}; if that was not meant, run `{command}`",
                n=len(lines),
                command=shlex.join(["git", "-C", str(workspace.root), "revert", commit[:10]]),
            )
            yield Problem(history.FOLDER, 1, "warning", message)


def _history_files(workspace: Workspace) -> list[str]:
    return [name for name, _status in workspace.walk(history.FOLDER, (".jsonl",), [])]


def _contents(workspace: Workspace) -> Iterator[bytes]:
    for name in _history_files(workspace):
        yield workspace.path(name).read_bytes()
