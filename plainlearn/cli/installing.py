"""Giving a job that is being installed what the shell has."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.reminders.surroundings import Differences, UnstoredVariable, differences, surroundings
from plainlearn.workspace import secrets, user
from plainlearn.workspace.background import invocation
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.units import Unit, given_by


def provide_for(runner: str, environment: Mapping[str, str], may_ask: bool) -> list[str]:
    """Store what the job lacks, if the user agrees. The result warns of what it still lacks."""
    warnings = []
    unstored = differences(surroundings(environment)).unstored
    if unstored and (options.assumes_yes() or (may_ask and _agrees(runner, unstored))):
        mended = []
        for variable in unstored:
            try:
                variable.mend()
                mended.append(variable.name)
            except LearnError as error:
                warnings.append(str(error))
        if mended:
            warn(_("Stored {name} in {path}.", name=", ".join(mended), path=user.config_path()))
        secrets.apply()
    return [*warnings, *_warnings(runner, differences(surroundings(environment)))]


def provide_for_service(root: Path, manager: str, may_ask: bool) -> None:
    for warning in provide_for(manager, {**given_by(manager), **invocation(root).environment}, may_ask):
        warn(warning)


def print_unit(unit: Unit, as_json: bool) -> None:
    if as_json:
        emit(unit._asdict())
    else:
        say(unit.text.rstrip("\n"))
        warn(_("Save this as {path}, then run: {command}", path=unit.path, command=unit.start))


def _agrees(runner: str, unstored: Sequence[UnstoredVariable]) -> bool:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    warn(_("This shell has variables that {runner} will not have:", runner=runner))
    for variable in unstored:
        warn(f"  {variable.name:{max(len(each.name) for each in unstored)}}  {variable.shown}")
    question = _("Store them in {path}, which only you can read?", path=user.config_path())
    return click.confirm(question, default=True, err=True)


def _warnings(runner: str, found: Differences) -> Iterator[str]:
    for variable in found.unstored:
        yield _(
            "{runner} will not have this shell's {name}; run: {command}",
            runner=runner,
            name=variable.name if variable.value else _("proxy"),
            command=variable.command,
        )
    if found.overruled:
        yield _(
            "{runner} sets its own {names}, unlike this shell's; change that where it is set, as with `{editor}`",
            runner=runner,
            names=", ".join(found.overruled),
            editor={"cron": "crontab -e", "systemd": "systemctl --user unset-environment"}.get(runner, "launchctl"),
        )
