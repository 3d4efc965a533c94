"""Conflicted copies: the second version of a file that Dropbox, Syncthing and their like leave beside it."""

import re
from collections.abc import Callable, Iterable, Iterator

from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Found, Workspace

_ADDITION = re.compile(r" \d|-| ?[(（]|\.sync-|_conflict")
# Dropbox, Nextcloud and others in their languages; Syncthing; ownCloud.
_SAID = (
    r"(?i) ?[(（][^()/]*(?:(?:confli|konfli|冲突|衝突|競合|충돌|конфликт)[^()/]*\d{4}-?\d\d-?\d\d|conflicted copy)"
    r"[^()/]*(?:\(\d+\))?[)）]|\.sync-conflict-\d{8}-\d{6}(?:-\w{7})?|_conflict-\d{8}-\d{6}| \(case conflict"
)
# iCloud and Google Drive add a number, and OneDrive the computer's name. So do people, for files of their own.
_HINTED = r" \d{1,2}| ?\(\d{1,2}\)|-[^/.]+"
_COMPUTER = r"-.*(?:[A-Z]{2}|(?i:mac|book|laptop|desktop|surface|\bpc\b))"
# Headings, rules, settings and answers are much the same in different decks.
_COMMONPLACE = rb"\s*(?:#|(?![QqCc]:)\w+:(?: |$)|[ -/:-@]*$)"
_SAMPLE_BYTES = 20_000

# Given a file with a hint in its name, the file that it may be a copy of, and the hint: whether it is.
CopyTest = Callable[[Workspace, str, str, str], bool]


def is_likely(hint: str) -> bool:
    """Whether it is a number, or looks like the name of a computer."""
    return not hint.startswith("-") or re.match(_COMPUTER, hint) is not None


def has_same_text(workspace: Workspace, copy: str, original: str, hint: str) -> bool:
    """Whether half the lines near the start of the shorter file are in the other."""
    if not is_likely(hint):
        return False
    one, other = (
        {line for line in start_of(workspace, name).splitlines() if not re.match(_COMMONPLACE, line)}
        for name in (copy, original)
    )
    return 2 * len(one & other) >= max(min(len(one), len(other)), 1)


def start_of(workspace: Workspace, name: str) -> bytes:
    try:
        with open(workspace.place(name), "rb") as file:
            return file.read(_SAMPLE_BYTES)
    except (OSError, LearnError):
        return b""


def find_copies(workspace: Workspace, names: Iterable[str], is_copy: CopyTest = has_same_text) -> dict[str, str]:
    """Each copy among the names, with its original. A copy whose original has gone is a file like any other."""
    known = set(names)
    copies = {}
    for name in filter(_ADDITION.search, known):
        for original, hint in _originals(name, known.__contains__):
            if not hint or is_copy(workspace, name, original, hint):
                copies[name] = original
                break
    return copies


def may_be_copy(workspace: Workspace, name: str) -> bool:
    return any(_originals(name, lambda original: workspace.status(original) is not None))


def _originals(name: str, exists: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """With the hint that the name adds to it, or none if the name says that it is a copy."""
    start = name.rfind("/") + 1
    end = dot if (dot := name.rfind(".")) > start else len(name)
    for cut in _ADDITION.finditer(name, start + 1, end):
        if exists(original := name[: cut.start()] + name[end:]):
            added = name[cut.start() : end]
            if re.match(_SAID, added):
                yield original, ""
            elif re.fullmatch(_HINTED, added):
                yield original, added


def without_copies(
    workspace: Workspace, found: Iterable[Found], problems: list[Problem], is_copy: CopyTest = has_same_text
) -> list[Found]:
    """A copy is named and not read, so that its stale text never takes the place of the file's own."""
    files = list(found)
    copies = find_copies(workspace, (name for name, _status in files), is_copy)
    problems += (copy_problem(*pair) for pair in copies.items())
    return [file for file in files if file[0] not in copies]


def copy_problem(copy: str, original: str) -> Problem:
    message = _(
        "this looks like a conflicted copy of {file}, so it is not used; move what you need there and delete it, "
        "or give it another name",
        file=original,
    )
    return Problem(copy, 1, "error", message)
