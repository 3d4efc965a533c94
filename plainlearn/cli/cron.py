"""`learn cron`."""

from collections.abc import Iterator
from datetime import datetime

import click

from plainlearn.cli import options
from plainlearn.cli.installing import provide_for
from plainlearn.cli.output import emit, say, warn
from plainlearn.collection.collection import Collection
from plainlearn.reminders.channels import DESKTOP, STDOUT, add_channel, has_desktop, saved_channels
from plainlearn.reminders.cron import daemon_is_missing, line_for, no_daemon, own_line, planned, put_line
from plainlearn.reminders.job_runners import JobRunner
from plainlearn.reminders.jobs import Job, all_jobs, sends_here, sent_elsewhere
from plainlearn.reminders.surroundings import surroundings
from plainlearn.review.wording import job_name
from plainlearn.workspace import secrets
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, use_language
from plainlearn.workspace.paths import locate
from plainlearn.workspace.runs import note_run

_Timetable = list[tuple[Job, datetime | None]]


@click.group()
def cron() -> None:
    """Have cron send this workspace's pushes. `learn config reminder 19:30` sets the reminder's time.

    \b
      learn cron install
      learn cron list
    """


@cron.command()
@options.json_option
def install(as_json: bool) -> None:
    """Put one line in your crontab, and send a test as cron would.

    It offers to store what this shell has and cron would lack, such as a model's key or a proxy; --yes agrees.

    If you have no channel but stdout and the inbox, the desktop is tried, and added if it works.

    \b
      learn cron install
    """
    collection = options.collection(create=True)
    root = collection.workspace.root
    line, runner = line_for(root), planned(root)
    warnings = provide_for("cron", runner.environment, may_ask=not as_json)
    seen = [channel.name for channel in saved_channels() if channel.is_seen]
    picks_desktop = not seen and has_desktop()
    # Trying stdout as well shows that `learn` starts at all.
    checks = runner.ask("push", "test", "--json", STDOUT, *([DESKTOP] if picks_desktop else seen))[1:]
    reached = [check["channel"] for check in checks if check["ok"]]
    failures = {check["channel"]: check["error"] for check in checks if not check["ok"]}
    failures |= _failed_trials(collection, runner)
    put_line(root, line)
    note_run(root, "install")
    if picks_desktop and reached:
        add_channel(DESKTOP)
    warnings += _warnings(collection, failures)
    timetable = _timetable(collection)
    if as_json:
        emit({**_cron_json(line, timetable), "reached": reached, "warnings": warnings})
    else:
        say(_("In the crontab: {line}", line=line))
        for name in reached:
            say(_("A test reached {channel} from cron's environment.", channel=name))
        _print_timetable(timetable)
    for warning in warnings:
        warn(warning)


def _failed_trials(collection: Collection, runner: JobRunner) -> dict[str, str]:
    has = surroundings(runner.environment).digests
    used = {
        "proxy": has.keys() & secrets.PROXIES,
        "model": "LEARN_MODEL_URL" in has,
        "sync": collection.settings.auto_sync,
    }
    if not (topics := [topic for topic, is_used in used.items() if is_used]):
        return {}
    from plainlearn.trials import try_under

    return {_(topic): each.detail for topic, each in try_under(runner, topics, False)[1].items() if not each.ok}


def _warnings(collection: Collection, failures: dict[str, str]) -> Iterator[str]:
    for name, cause in failures.items():
        yield _("under cron, {channel} failed: {cause}", channel=name, cause=cause)
    if not any(channel.is_seen for channel in saved_channels()):
        yield _("pushes go no further than stdout (cron's mail) and the inbox; to see them, run `learn push add URL`")
    if not sends_here(collection.settings):
        yield sent_elsewhere(collection.settings)
    if daemon_is_missing():
        yield no_daemon()


@cron.command("try", hidden=True)
@click.argument("topics", nargs=-1)
@click.option("--language", hidden=True)
@click.option("--offline", is_flag=True, hidden=True)
def try_parts(topics: tuple[str, ...], language: str | None, offline: bool) -> None:
    """What `doctor` and `install` run in a job's own environment."""
    from plainlearn.trials import try_here

    collection = options.collection(quiet=True)
    use_language(language)
    emit({"surroundings": surroundings(secrets.own_environment()), "findings": try_here(collection, topics, offline)})


@cron.command("remove")
@options.json_option
def cron_remove(as_json: bool) -> None:
    """Take this workspace's line out of your crontab. With -C, the folder need not exist any more.

    \b
      learn cron remove
    """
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
    """Show each job's next time, and the line in your crontab.

    \b
      learn cron list
    """
    collection = options.collection()
    timetable = _timetable(collection)
    try:
        line = own_line(collection.workspace.root)
        line = line and secrets.redacted(line)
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
        say(_("{job} ({cron}), next: {time}", job=job_name(job.name), cron=job.cron, time=time))
    if not timetable:
        say(_("There are no jobs; `learn config reminder 08:00` turns the reminder on."))
