"""`learn cron`."""

from datetime import datetime

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.collection.collection import Collection
from plainlearn.reminders.cron import install_line, own_line, put_line
from plainlearn.reminders.jobs import Job, all_jobs, sends_here, sent_elsewhere
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import locate

_Timetable = list[tuple[Job, datetime | None]]


@click.group()
def cron() -> None:
    """Have cron send this workspace's pushes. `learn config reminder 19:30` sets the reminder's time."""


@cron.command()
@options.json_option
def install(as_json: bool) -> None:
    """Put one line in your crontab, and send a test as cron would.

    If you have no channel but stdout and the inbox, the desktop is tried, and added if it works.
    """
    collection = options.collection(create=True)
    installed, timetable = install_line(collection), _timetable(collection)
    reached = [check.channel for check in installed.checks if not check.error]
    if as_json:
        emit({**_cron_json(installed.line, timetable), "reached": reached, "warnings": list(installed.warnings)})
    else:
        say(_("In the crontab: {line}", line=installed.line))
        for name in reached:
            say(_("A test reached {channel} from cron's environment.", channel=name))
        _print_timetable(timetable)
    for warning in installed.warnings:
        warn(warning)


@cron.command("remove")
@options.json_option
def cron_remove(as_json: bool) -> None:
    """Take this workspace's line out of your crontab. With -C, the folder need not exist any more."""
    folder = options.chosen_folder()
    if locate(folder).is_dir():
        options.collection(quiet=True)
    removed = put_line(locate(folder), None)
    if as_json:
        emit({"removed": removed})
    else:
        say(_("Removed from the crontab.") if removed else _("The crontab has no line for this workspace."))


@cron.command("list")
@options.json_option
def list_jobs(as_json: bool) -> None:
    """Show each job's next time, and the line in your crontab."""
    collection = options.collection()
    timetable = _timetable(collection)
    try:
        line = own_line(collection.workspace.root)
    except LearnError as error:
        line = None
        warn(str(error))
    if as_json:
        emit(_cron_json(line, timetable))
    else:
        _print_timetable(timetable)
        say(_("In the crontab: {line}", line=line) if line else _("Not in the crontab; `learn cron install` adds it."))
    if not sends_here(collection.settings):
        warn(sent_elsewhere(collection.settings))


def _timetable(collection: Collection) -> _Timetable:
    jobs, failures = all_jobs(collection)
    for failure in failures:
        warn(failure)
    return [(job, job.next_time(collection.now())) for job in jobs]


def _cron_json(line: str | None, timetable: _Timetable) -> dict[str, object]:
    jobs = [
        {"job": job.name, "plan": job.plan, "cron": job.cron, "timezone": job.zone, "next": at and at.isoformat()}
        for job, at in timetable
    ]
    return {"installed": line is not None, "line": line, "jobs": jobs}


def _print_timetable(timetable: _Timetable) -> None:
    for job, at in timetable:
        time = f"{at:%Y-%m-%d %H:%M} {job.zone or at.tzname()}" if at else _("never")
        say(_("{job} ({cron}), next: {time}", job=job.name, cron=job.cron, time=time))
    if not timetable:
        say(_("There are no jobs; `learn config reminder 08:00` turns the reminder on."))
