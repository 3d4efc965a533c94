"""Files that are too large for the remote, and taking them out of commits that could not be pushed."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from plainlearn.sync.git import Blob, Repository, terminated
from plainlearn.sync.own import OwnFiles, is_history
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _

LIMIT_KEY = "plainlearn.maxFileSize"
# GitHub warns above this size, and refuses twice as much.
_USUAL_LIMIT = 50_000_000
# No host refuses a smaller file for its size.
_SMALL = 100_000
_MOST_TRIES = 4


def size_limit(repository: Repository) -> int:
    """In bytes."""
    if LIMIT_KEY.lower() not in repository.config:
        return _USUAL_LIMIT
    return int(repository.git("config", "--type=int", LIMIT_KEY).text)


def too_large(repository: Repository, size: int) -> str:
    return _(
        "at {size} MB this file is too large for the remote, so it is left out; make it smaller, put it in Git LFS, "
        "or allow it with `{command}`",
        size=f"{size / 1e6:.1f}",
        command=repository.command("config", LIMIT_KEY, f"{(size >> 20) + 1}m"),
    )


class LargeFile(NamedTuple):
    size: int
    path: str
    blob_id: str


def suspects(repository: Repository, own: OwnFiles, head: str, for_size: bool) -> Iterator[list[LargeFile]]:
    """Ever longer lists of files, in the commits that no remote has, without which a refused push might pass.

    If the remote did not say that size was the reason, only those are suspected that have been deleted since.
    """
    objects = repository.git("rev-list", "--objects", head, "--not", "--remotes").out
    rows = repository.git("cat-file", "--batch-check=%(objecttype) %(objectsize) %(objectname) %(rest)", feed=objects)
    files = [
        LargeFile(int(size), path, id_)
        for size, id_, path in re.findall(r"(?m)^blob (\d+) (\w+) (.+)$", rows.text)
        if int(size) > _SMALL and (name := repository.name_of(path)) and name in own
        if not is_history(repository.workspace, name)
    ]
    if not for_size:
        tree = repository.tree(head)
        yield from filter(None, [[file for file in files if file.path not in tree]])
        return
    sizes = [file.size for file in files]
    for _try in range(_MOST_TRIES):
        if sizes:
            least = max(sizes)
            yield [file for file in files if file.size >= least]
            sizes = [size for size in sizes if size < least * 0.9]


def without(repository: Repository, head: str, files: list[LargeFile]) -> str:
    """A twin of the commit, made among git's objects, from whose unpublished history these files are absent."""
    ids = {file.blob_id for file in files}
    twins: dict[str, str] = {}
    for row in repository.git("rev-list", "--reverse", "--topo-order", "--parents", head, "--not", "--remotes").lines:
        commit, *parents = row.split()
        twins[commit] = _twin(repository, commit, [twins.get(parent, parent) for parent in parents], ids)
    return twins[head]


def _twin(repository: Repository, commit: str, parents: list[str], ids: Container[str]) -> str:
    """A large file gives way to the version before it. The message, the author and the dates stay."""
    paths = [path for path, blob in repository.tree(commit).items() if blob.id in ids]
    earlier = repository.tree(parents[0]) if paths and parents else {}
    changes: dict[str, Blob | None] = {path: earlier.get(path) for path in paths}
    header, _gap, message = repository.git("cat-file", "commit", commit).out.partition(b"\n\n")
    start = "".join([f"tree {repository.write_tree(commit, changes)}\n", *(f"parent {id_}\n" for id_ in parents)])
    if header.startswith(start.encode()):
        return commit
    people = [line for line in header.split(b"\n") if line.startswith((b"author ", b"committer ", b"encoding "))]
    text = start.encode() + b"\n".join([*people, b"", message])
    return repository.git("hash-object", "-w", "-t", "commit", "--stdin", feed=text).text


def adopt(repository: Repository, head: str, twin: str, files: list[LargeFile], for_size: bool) -> list[Problem]:
    """Move the branch to the twin that the remote took. The files stay on disk. Call it under the lock."""
    tree = repository.tree(head)
    repository.git("update-ref", "-m", "learn sync: leave out large files", "HEAD", twin, head)
    paths = terminated({file.path for file in files})
    repository.git("reset", "-q", twin, "--pathspec-from-file=-", "--pathspec-file-nul", feed=paths)
    if for_size and (limit := min(file.size for file in files) - 1) < size_limit(repository):
        repository.git("config", LIMIT_KEY, str(limit))
    dropped = _("a large version of this file kept the push from passing, and was taken out of the unsent commits")
    return [
        Problem(
            repository.name_of(file.path) or file.path, 1, "warning",
            too_large(repository, file.size) if file.path in tree and tree[file.path].id == file.blob_id else dropped,
        )
        for file in files
    ]  # fmt: skip
