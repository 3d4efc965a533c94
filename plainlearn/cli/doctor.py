"""`learn doctor`. Looking changes nothing, builds nothing and uses no network."""

import sys
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.collection.collection import Collection
from plainlearn.dictionaries import download, embedded, library
from plainlearn.dictionaries.installed import available
from plainlearn.reminders import cron
from plainlearn.reminders.channels import active_channels
from plainlearn.reminders.deliveries import read_deliveries
from plainlearn.reminders.jobs import sends_here, sent_elsewhere
from plainlearn.sound import voices
from plainlearn.sound.speech import Speech
from plainlearn.sync.syncing import SyncSetup, sync_setup
from plainlearn.tutor.endpoint import configured_endpoint
from plainlearn.workspace import extras
from plainlearn.workspace.background import is_claimed
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.languages import pair_name
from plainlearn.workspace.messages import _, deferred, plural


class Finding(NamedTuple):
    ok: bool
    detail: str
    # None if the detail itself says what to do.
    command: str | None = None


@click.command()
@options.json_option
def doctor(as_json: bool) -> None:
    """Say what is set up (git, cron, channels, a dictionary, sound, a model, the extras), and how to set up the rest.

    All of them are optional, so the exit code is 0 either way.
    """
    findings = _diagnose(options.collection(quiet=True))
    if as_json:
        emit([{"name": topic, **finding._asdict()} for topic, finding in findings.items()])
        return
    for topic, finding in findings.items():
        say(f"[{'x' if finding.ok else ' '}] {_(topic)}: {finding.detail}")
        if finding.command:
            say(f"    {finding.command}")


def _diagnose(collection: Collection) -> dict[str, Finding]:
    setup = cache(lambda: sync_setup(collection.workspace))
    topics: dict[str, Callable[[], Finding]] = {
        deferred("workspace"): lambda: _workspace(collection),
        deferred("git"): lambda: _git(collection, setup()),
        deferred("merge driver"): lambda: _merge_driver(setup()),
        deferred("cron"): lambda: _cron(collection),
        deferred("channels"): lambda: _channels(collection),
        deferred("dictionary"): lambda: _dictionary(collection),
        deferred("sound"): lambda: _sound(collection),
        deferred("model"): _model,
        **{f"extra:{name}": partial(_extra, name) for name in extras.EXTRAS},
    }
    findings = {}
    for topic, look in topics.items():
        try:
            findings[topic] = look()
        except (LearnError, OSError) as error:
            findings[topic] = Finding(False, cause_of(error))
    return findings


def _workspace(collection: Collection) -> Finding:
    root = collection.workspace.root
    if errors := len(collection.problems(errors_only=True)):
        return Finding(False, plural(errors, "{path} has {n} error", "{path} has {n} errors", path=root), "learn check")
    if not collection.has_cards():
        return Finding(False, _("{path} has no cards", path=root), "learn init --starter")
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
    if (line := cron.own_line(root)) is None:
        return Finding(False, _("nothing sends this workspace's pushes"), "learn cron install")
    if not cron.runs_this_installation(line):
        return Finding(False, _("the crontab runs another installation of plainlearn"), "learn cron install")
    if cron.daemon_is_missing():
        return Finding(False, cron.no_daemon())
    return Finding(True, _("in the crontab"))


def _channels(collection: Collection) -> Finding:
    channels = active_channels()
    latest = {delivery.channel: delivery for delivery in read_deliveries(collection)}
    for channel in channels:
        if (last := latest.get(channel.name)) and last.status == "failed":
            detail = _("the push of {day} did not reach {channel}", day=last.slot.date(), channel=channel.name)
            return Finding(False, detail, f"learn push test {channel.name}")
    if not any(channel.is_seen for channel in channels):
        return Finding(False, _("none that reaches your phone, mail or desktop"), "learn push add URL")
    return Finding(True, ", ".join(channel.name for channel in channels))


def _dictionary(collection: Collection) -> Finding:
    target, warnings = collection.settings.target_language, list[LearnError]()
    abouts = [item.about for item in available(warnings)]
    names = [about.name for about in abouts if library.explains_target(about, target, collection.settings.own_language)]
    if warnings:
        raise warnings[0]
    if names and (wanted := download.missing(target, collection.settings.own_language)):
        lacking = _("missing: {names}", names=", ".join(one.name for one in wanted))
        return Finding(True, f"{', '.join(names)} ({lacking})", "learn dict install")
    if names:
        return Finding(True, ", ".join(names))
    command = f"learn dict install {pair_name(target, 'en')}"
    if any(about.source == target for about in embedded.DICTIONARIES):
        command = extras.install_command("dictionary")
    return Finding(False, _("none for '{language}'", language=target), command)


def _sound(collection: Collection) -> Finding:
    speech = Speech(collection.settings.target_language)
    if voice := voices.voice_for(speech.language):
        return Finding(not speech.hindrance(), speech.hindrance() or voice.name)
    detail = _("nothing here can speak") if speech.lack() else _("only the system's speech")
    return Finding(not speech.lack(), detail, "learn voice install")


def _model() -> Finding:
    try:
        endpoint = configured_endpoint()
    except LearnError as error:
        return Finding(False, error.message, "learn model use URL NAME")
    if endpoint:
        return Finding(True, _("{name}; `learn model test` tries it", name=endpoint.name))
    return Finding(False, _("none; everything works without one"), "learn model use URL NAME")


def _extra(name: str) -> Finding:
    installed = extras.is_installed(name)
    return Finding(installed, _(extras.EXTRAS[name]), None if installed else extras.install_command(name))
