"""`learn doctor`. It sends no push, builds nothing and changes nothing."""

import sys
from datetime import datetime, timedelta
from functools import cache, partial
from pathlib import Path

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.collection.collection import Collection
from plainlearn.reminders import cron
from plainlearn.reminders.job_runners import JobRunner, own_pythons, under_manager
from plainlearn.reminders.jobs import sends_here, sent_elsewhere
from plainlearn.reminders.surroundings import Surroundings, differences
from plainlearn.review.wording import job_name
from plainlearn.sound import voices
from plainlearn.sound.speech import Speech
from plainlearn.sync.syncing import SyncSetup, sync_setup
from plainlearn.trials import Finding, history_line, looked_at, try_here, try_under
from plainlearn.workspace import extras, secrets, units
from plainlearn.workspace.background import is_claimed
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.messages import _, deferred, plural
from plainlearn.workspace.runs import last_run

# cron starts a tick every minute, and one that writes a lesson may take a few.
_LONGEST_SILENCE = timedelta(minutes=10)
_ENVIRONMENT = deferred("job environment")


@click.command()
@click.option("--offline", is_flag=True, help="Only look, and use no network.")
@options.json_option
def doctor(offline: bool, as_json: bool) -> None:
    """Say what is set up and works, when each job last ran and failed, and how to set up the rest.

    The channels, the proxy, the model, syncing and the dictionaries are tried in the environment of the installed
    cron line or service. No push is sent. All of them are optional, so the exit code is 0 either way.

    \b
      learn doctor
      learn doctor --offline
    """
    collection = options.collection(quiet=True)
    if sys.stderr.isatty() and not offline:
        warn(_("Trying each part…"))
    findings = _diagnose(collection, offline)
    if as_json:
        emit([{"name": topic, **finding._asdict()} for topic, finding in findings.items()])
        return
    for topic, finding in findings.items():
        say(f"[{'x' if finding.ok else ' '}] {_topic_name(topic)}: {finding.detail}")
        if finding.command:
            say(f"    {finding.command}")


def _topic_name(topic: str) -> str:
    kind, _colon, name = topic.partition(":")
    if kind == "job":
        return _("job:{name}", name=job_name(name))
    return _("extra:{name}", name=name) if kind == "extra" else _(topic)


def _diagnose(collection: Collection, offline: bool) -> dict[str, Finding]:
    setup = cache(lambda: sync_setup(collection.workspace))
    first = {
        deferred("workspace"): lambda: _workspace(collection),
        deferred("git"): lambda: _git(collection, setup()),
        deferred("merge driver"): lambda: _merge_driver(setup()),
        deferred("cron"): lambda: _cron(collection),
    }
    last = {
        deferred("sound"): partial(_sound, collection),
        **{f"extra:{name}": partial(_extra, name) for name in extras.EXTRAS},
    }
    return looked_at(first) | _trials(collection, offline) | looked_at(last)


def _trials(collection: Collection, offline: bool) -> dict[str, Finding]:
    """Where both cron and a service are installed, either may send, so a failure under either counts."""
    root, findings = collection.workspace.root, dict[str, Finding]()
    for name in ("cron", *units.MANAGERS):
        try:
            if not (runner := _installed(root, name)):
                continue
            job, tried = try_under(runner, (), offline)
            tried = {_ENVIRONMENT: _compared(runner, job), **tried}
        except (LearnError, OSError) as error:
            tried = {_ENVIRONMENT: Finding(False, cause_of(error))}
        findings |= {topic: each for topic, each in tried.items() if topic not in findings or findings[topic].ok}
    if not findings:
        findings = looked_at({_ENVIRONMENT: _not_installed})
    return findings if "channels" in findings else findings | try_here(collection, (), offline)


def _not_installed() -> Finding:
    # Other commands go on without what is stored if it cannot be read.
    secrets.stored()
    return Finding(True, _("none is installed, so the parts below were tried in this shell"))


def _installed(root: Path, name: str) -> JobRunner | None:
    if name == "cron":
        try:
            line = cron.own_line(root)
        except LearnError:
            # The line about cron tells of it.
            return None
        runner, is_ours = cron.installed(root), cron.runs_this_installation(line or "")
    else:
        call = units.installed(root, "watch", name)
        runner, is_ours = call and under_manager(name, call), bool(call and set(call.words) & set(own_pythons()))
    if runner and not is_ours:
        message = _(
            "{runner} runs another installation, so the parts below were tried in this shell; run: {command}",
            runner=name,
            command=runner.install_command,
        )
        raise LearnError(message)
    return runner


def _compared(runner: JobRunner, job: Surroundings) -> Finding:
    unstored, overruled = differences(job)
    if not (unstored or overruled):
        return Finding(True, _("the parts below were tried as {runner} runs them", runner=runner.name))
    detail = _(
        "the parts below were tried as {runner} runs them; it differs from this shell in {names}",
        runner=runner.name,
        names=", ".join([*(variable.name for variable in unstored), *overruled]),
    )
    commands = [*(variable.command for variable in unstored), *[runner.install_command] * bool(overruled)]
    return Finding(False, detail, " && ".join(commands))


def _workspace(collection: Collection) -> Finding:
    root = collection.workspace.root
    if errors := len(collection.problems(errors_only=True)):
        return Finding(False, plural(errors, "{path} has {n} error", "{path} has {n} errors", path=root), "learn check")
    if not collection.has_cards():
        return Finding(False, _("{path} has no cards", path=root), "learn start")
    return Finding(True, str(root))


def _git(collection: Collection, setup: SyncSetup) -> Finding:
    if not setup.git_installed:
        install = "xcode-select --install" if sys.platform == "darwin" else "sudo apt install git"
        return Finding(False, _("git is not installed"), install)
    if setup.obstacle:
        return Finding(False, setup.obstacle)
    if not setup.repository:
        return Finding(False, _("the workspace is not in a repository"), "learn sync")
    if not setup.remote:
        return Finding(False, _("the repository has no remote"), "learn sync --remote URL")
    if collection.settings.auto_sync:
        return Finding(True, _("syncs with {remote} by itself", remote=setup.remote))
    return Finding(True, _("syncs with {remote} when you run `learn sync`", remote=setup.remote))


def _merge_driver(setup: SyncSetup) -> Finding:
    if not setup.driver_registered:
        return Finding(False, _("not registered, so a plain `git pull` may leave conflicts"), "learn sync")
    if not setup.driver_runnable:
        return Finding(False, _("registered, but its program is gone"), "learn sync")
    return Finding(True, _("registered"))


def _cron(collection: Collection) -> Finding:
    root = collection.workspace.root
    if not sends_here(collection.settings):
        return Finding(True, sent_elsewhere(collection.settings))
    if is_claimed(root, "watch"):
        return Finding(True, _("not needed while `learn watch` is running"))
    for manager in units.MANAGERS:
        if units.installed(root, "watch", manager) and not cron.was_installed(root):
            detail = _("the watcher's {manager} service is saved, but is not running", manager=manager)
            return Finding(False, detail, units.unit_for(root, "watch", manager=manager).start)
    if (line := cron.own_line(root)) is None:
        return Finding(False, _("nothing sends this workspace's pushes"), "learn cron install")
    if not cron.runs_this_installation(line):
        return Finding(False, _("the crontab runs another installation of plainlearn"), "learn cron install")
    if cron.daemon_is_missing():
        return Finding(False, cron.no_daemon())
    return _ticks(root)


def _ticks(root: Path) -> Finding:
    tick, install = last_run(root, "tick"), last_run(root, "install")
    told = history_line(tick.at, tick.failed_at, tick.cause) if tick else history_line(None, None, "")
    detail = _("in the crontab; {runs}", runs=told)
    latest = max((each.at for each in (tick, install) if each), default=None)
    if latest and datetime.now().astimezone() - latest > _LONGEST_SILENCE:
        late = _("cron should start it every minute, so unless the machine has just woken, see cron's log or mail")
        return Finding(False, _("{ran}; {failed}", ran=detail, failed=late))
    return Finding(not (tick and tick.has_failed), detail)


def _sound(collection: Collection) -> Finding:
    speech = Speech(collection.settings.target_language)
    if voice := voices.voice_for(speech.language):
        return Finding(not speech.hindrance(), speech.hindrance() or voice.name)
    detail = _("nothing here can speak") if speech.lack() else _("only the system's speech")
    return Finding(not speech.lack(), detail, "learn voice install")


def _extra(name: str) -> Finding:
    installed = extras.is_installed(name)
    return Finding(installed, _(extras.EXTRAS[name]), None if installed else extras.install_command(name))
