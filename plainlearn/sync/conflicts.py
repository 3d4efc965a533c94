"""The markers that a merge leaves where it kept both sides, and finding them and conflicted copies.

Markers travel with the files, and are always in English, so that every machine finds them.
"""

import contextlib
import re
from collections import abc
from collections.abc import Iterable, Iterator

from plainlearn import history
from plainlearn.collection.collection import Collection
from plainlearn.decks.source import CSV, MARKDOWN, YAML
from plainlearn.sync.own import COPY_TAG, OwnFiles, real_name, usual_name
from plainlearn.vocab.source import is_shard_copy
from plainlearn.workspace.copies import copy_problem, find_copies, has_same_text, is_likely, may_be_copy, start_of
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import SETTINGS_FILE, Workspace

BOTH_CHANGED = "sync conflict: both sides changed this. Keep what is right, and delete this line."
ONE_DELETED = "sync conflict: one side deleted this and the other changed it. Decide, and delete this line."
# In JSON, the field that holds the values which lost their place.
CONFLICT_FIELD = "sync_conflict"
_MARKED = (*MARKDOWN, *YAML, *CSV, ".json", ".txt")
_MARKER = re.compile(rf'\s*(?:(?:<!--|"?#) sync conflict: |"{CONFLICT_FIELD}":)')


class UnmergeableError(Exception):
    """The two sides cannot stand in one file."""

    def __init__(self, ours_is_broken: bool = False) -> None:
        self.ours_is_broken = ours_is_broken


def html_comment(marker: str) -> str:
    return f"<!-- {marker} -->"


def hash_comment(marker: str) -> str:
    return f"# {marker}"


def open_conflicts(collection: Collection, only: abc.Collection[str] | None = None) -> list[Problem]:
    """It reads the files, and runs no git."""
    workspace = collection.workspace
    if only is not None and not (only := {name for name in only if _may_be_in_conflict(workspace, name)}):
        return []
    own = OwnFiles(workspace, collection.settings)
    own.follow({name: real for name in collection.file_fingerprints() if (real := real_name(workspace, name)) != name})
    names = [name for name, _status in workspace.walk("", ("",), [], skip=("node_modules",))]
    copies = conflicted_copies(workspace, names)
    problems = []
    for name in (name for name in names if only is None or name in only):
        if copies.get(name, name) not in own:
            continue
        if name.endswith(".jsonl"):
            if name in copies:
                message = _("the events in this conflicted copy count; `learn sync` merges it into its original")
                problems.append(Problem(name, 1, "note", message))
        elif name in copies:
            problems.append(copy_problem(name, copies[name]))
        elif COPY_TAG in name:
            message = _("this is one side's version of a file that could not be merged; keep one of the two")
            problems.append(Problem(name, 1, "warning", message))
        elif name.lower().endswith(_MARKED):
            with contextlib.suppress(LearnError):
                problems += conflicts_in(name, read_limited(workspace.path(name), name))
    return sorted(problems)


def _may_be_in_conflict(workspace: Workspace, name: str) -> bool:
    """It spares listing the whole workspace for the sake of one file."""
    try:
        if COPY_TAG in name or may_be_copy(workspace, name):
            return True
        return name.lower().endswith(_MARKED) and any(conflicts_in(name, read_limited(workspace.path(name), name)))
    except (OSError, LearnError):
        return True


def conflicted_copies(workspace: Workspace, names: Iterable[str]) -> dict[str, str]:
    """Each copy among files of any kind, with its original."""
    return find_copies(workspace, names, _is_copy)


def _is_copy(workspace: Workspace, copy: str, original: str, hint: str) -> bool:
    known = usual_name(workspace, original)
    if known.startswith(f"{history.FOLDER}/") and known.endswith(".jsonl"):
        # A device's name may have a hyphen, but no two devices start with the same event.
        first, other = (start_of(workspace, name).partition(b"\n")[0] for name in (copy, original))
        return not hint.startswith("-") or first == other != b""
    if known.startswith(("words/", "phrases/")) and known.endswith(".json"):
        return is_shard_copy(workspace, copy, original, hint)
    if known == SETTINGS_FILE:
        return is_likely(hint)
    return known.lower().endswith((*MARKDOWN, *YAML, ".json")) and has_same_text(workspace, copy, original, hint)


def conflicts_in(name: str, content: bytes) -> Iterator[Problem]:
    # Without its zero bytes, ASCII reads the same in every encoding of a deck, so most files need no decoding.
    bare = content.replace(b"\0", b"")
    if b"sync conflict" in bare or CONFLICT_FIELD.encode() in bare:
        message = _("both sides changed this, and nothing was dropped; keep what is right, and delete the mark")
        for number, line in enumerate(decode(content, name).text.split("\n"), 1):
            if _MARKER.match(line):
                yield Problem(name, number, "warning", message)
