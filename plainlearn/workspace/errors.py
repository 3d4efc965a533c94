"""What can go wrong: errors that stop a command, and problems that it reports and passes over."""

import errno
from typing import Literal, NamedTuple

from plainlearn.workspace.causes import reported
from plainlearn.workspace.messages import _

# An error costs the learner a card, an event or a setting, so every command mentions it.
# Warnings and notes wait for `learn check`, and a note does not fail it.
Level = Literal["error", "warning", "note"]


class Problem(NamedTuple):
    file: str
    line: int
    level: Level
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class LearnError(Exception):
    """A failure told in one line: the place, the cause and the remedy."""

    exit_code = 1

    def __init__(self, message: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.message, self.file, self.line = message, file, line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message

    def as_problem(self, file: str) -> Problem:
        return Problem(self.file or file, self.line or 1, "error", self.message)


class UsageError(LearnError):
    """The command was called wrongly."""

    exit_code = 2


class MissingExtraError(LearnError):
    """An optional part of plainlearn is not installed."""

    def __init__(self, extra: str) -> None:
        from plainlearn.workspace.extras import install_command

        self.extra, command = extra, install_command(extra)
        super().__init__(_("this needs the '{extra}' extra; run: {command}", extra=extra, command=command))


def explain(error: OSError, file: str | None = None) -> LearnError:
    """Give an operating system's error a remedy."""
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        remedy = _("check its permissions, or work on a copy that you can write to")
    elif error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        remedy = _("free some space and try again")
    else:
        remedy = _("check the path and try again")
    place = file or (str(error.filename) if error.filename else None)
    return LearnError(_("{cause}; {remedy}", cause=reported(error), remedy=remedy), place)


def cause_of(error: Exception) -> str:
    """One line for a failure that is told and then passed over."""
    if isinstance(error, OSError):
        return str(explain(error))
    if isinstance(error, LearnError):
        return str(error)
    return _("unexpected {error}; please report it", error=repr(error))
