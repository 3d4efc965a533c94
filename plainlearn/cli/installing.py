"""Giving a job that is being installed what the shell has."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import click

from plainlearn.cli import options
from plainlearn.cli.output import warn
from plainlearn.reminders.surroundings import Differences, Lack, differences, surroundings
from plainlearn.workspace import secrets, user
from plainlearn.workspace.background import invocation
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.services import given_by


def provide_for(scheduler: str, environment: Mapping[str, str], may_ask: bool) -> list[str]:
    """Store what the job lacks, if the user agrees. The result warns of what it still lacks."""
    warnings = []
    lacks = differences(surroundings(environment)).lacks
    if lacks and (options.assumes_yes() or (may_ask and _agrees(scheduler, lacks))):
        mended = []
        for lack in lacks:
            try:
                lack.mend()
                mended.append(lack.name)
            except LearnError as error:
                warnings.append(str(error))
        if mended:
            warn(_("Stored {name} in {path}.", name=", ".join(mended), path=user.config_path()))
        secrets.apply()
    return [*warnings, *_warnings(scheduler, differences(surroundings(environment)))]


def provide_for_service(root: Path, manager: str, may_ask: bool) -> None:
    for warning in provide_for(manager, {**given_by(manager), **invocation(root).environment}, may_ask):
        warn(warning)


def _agrees(scheduler: str, lacks: Sequence[Lack]) -> bool:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    warn(_("This shell has variables that {scheduler} will not have:", scheduler=scheduler))
    for lack in lacks:
        warn(f"  {lack.name:{max(len(each.name) for each in lacks)}}  {lack.shown}")
    question = _("Store them in {path}, which only you can read?", path=user.config_path())
    return click.confirm(question, default=True, err=True)


def _warnings(scheduler: str, found: Differences) -> Iterator[str]:
    for lack in found.lacks:
        yield _(
            "{scheduler} will not have this shell's {name}; run: {command}",
            scheduler=scheduler,
            name=lack.name if lack.value else _("proxy"),
            command=lack.command,
        )
    if found.overruled:
        yield _(
            "{scheduler} sets its own {names}, unlike this shell's; change that where it is set, as with `{editor}`",
            scheduler=scheduler,
            names=", ".join(found.overruled),
            editor={"cron": "crontab -e", "systemd": "systemctl --user unset-environment"}.get(scheduler, "launchctl"),
        )
