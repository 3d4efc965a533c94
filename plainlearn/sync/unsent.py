"""Changes that sync names and does not commit, because they would take cards from the other clones or stop the push."""

import json
import os
import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from plainlearn.decks.source import MARKDOWN, YAML
from plainlearn.sync.git import Repository, Tree
from plainlearn.sync.oversized import size_limit, too_large
from plainlearn.sync.own import OwnFiles, copy_name, is_hidden, is_history, real_name, usual_name
from plainlearn.vocab.shards import read_shard
from plainlearn.workspace import limits
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError, Problem, explain
from plainlearn.workspace.messages import _
from plainlearn.workspace.yamltext import read_yaml


class Unsent(NamedTuple):
    problem: Problem
    # Whether the file is empty or cannot be read, so that the remote's version may take its place.
    is_damaged: bool = False

    def covers(self, name: str) -> bool:
        """A symlink that takes the place of a folder has deleted the files in it."""
        return f"{name}/".startswith(f"{self.problem.file}/")


def unsent_changes(
    repository: Repository, own: OwnFiles, tree: Tree, names: Iterable[str], with_errors: Container[str]
) -> Iterator[Unsent]:
    """Among the named changes since `tree`. `with_errors` has the files in which reading the cards found an error."""
    workspace = repository.workspace
    for name in names:
        path, blob = workspace.root / name, tree.get(repository.prefix + name)
        message, is_damaged = None, False
        if path.is_symlink():
            message = _link_fault(repository, own, name)
        elif not path.is_file():
            if os.path.exists(path.with_name(f".{path.name}.icloud")):
                message = _("iCloud has taken this file off the disk, which is no deletion; download it")
        elif not os.access(path, os.R_OK):
            message = explain(PermissionError(13, os.strerror(13))).message
        elif is_history(workspace, name):
            continue
        elif (size := path.stat().st_size) > size_limit(repository) and not _is_in_lfs(repository, name):
            message = too_large(repository, size)
        elif blob and blob.is_file and size <= limits.FILE_BYTES and not name.endswith(".gitignore"):
            known = usual_name(workspace, name)
            # YAML is slow to read, and the collection has read the decks already.
            parse = not name.lower().endswith(YAML) or name in with_errors or known.startswith("patterns/")
            if not _is_sound(known, path.read_bytes(), parse) and _is_sound(known, repository.read(blob), parse):
                is_damaged = True
                message = _(
                    "this file is empty or cannot be read, so it is not sent; repair it, delete it, "
                    "or bring back the last version with `{command}`",
                    command=repository.command("checkout", "HEAD", "--", repository.prefix + name),
                )
        if message:
            yield Unsent(Problem(name, 1, "warning", message), is_damaged)


def is_blank(content: bytes) -> bool:
    """As a full disk or a power cut leaves a file."""
    return not content.strip(b"\0")


def _is_sound(name: str, content: bytes, parse: bool) -> bool:
    if is_blank(content):
        return False
    try:
        if re.fullmatch(r"(words|phrases)/.*\.json", name):
            read_shard(content, name)
        elif name.lower().endswith((*MARKDOWN, *YAML, ".json")) and parse:
            text = decode(content, name).text
            if name.lower().endswith(YAML):
                read_yaml(text, name)
            elif name.lower().endswith(".json"):
                json.loads(text)
    except (LearnError, ValueError, RecursionError):
        return False
    return True


def _link_fault(repository: Repository, own: OwnFiles, name: str) -> str | None:
    workspace = repository.workspace
    path, target = workspace.root / name, real_name(workspace, name)
    is_own = workspace.holds(path) and (not is_hidden(target) if path.is_dir() else path.exists() and target in own)
    pattern = repository.git.using(GIT_LITERAL_PATHSPECS="0")
    if is_own and not pattern.ask("check-ignore", f"./{repository.prefix}{target}"):
        return None
    return _(
        "this link is not sent, since what it leads to is missing, hidden, ignored or outside the workspace; "
        "put the file itself here, or name the link in .gitignore"
    )


def _is_in_lfs(repository: Repository, name: str) -> bool:
    return repository.git("check-attr", "-z", "filter", "--", repository.prefix + name).fields[-1] == "lfs"


def make_way(repository: Repository, damaged: Iterable[str]) -> Iterator[Problem]:
    """Bring back the committed version of files that a merge is about to change. What text they had is kept."""
    for name in damaged:
        path = repository.workspace.root / name
        if is_blank(content := path.read_bytes()):
            yield Problem(name, 1, "warning", _("this file was empty, and the remote's version has taken its place"))
        else:
            path.rename(repository.workspace.root / copy_name(name, repository.write_blob("100644", content).id))
        repository.git("checkout", "--quiet", "HEAD", "--", repository.prefix + name)
