"""Trying each part that a scheduled job uses. No message is sent, and nothing is built or changed."""

import socket
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from datetime import datetime
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from plainlearn.collection.collection import Collection
from plainlearn.dictionaries import download, embedded, library
from plainlearn.dictionaries.installed import available
from plainlearn.dictionaries.store import Store
from plainlearn.reminders.channels import active_channels
from plainlearn.reminders.job_runners import JobRunner
from plainlearn.reminders.jobs import all_jobs
from plainlearn.reminders.outbox import Outbox
from plainlearn.reminders.surroundings import Surroundings
from plainlearn.sync.syncing import try_remote
from plainlearn.tutor.endpoint import configured_endpoint
from plainlearn.workspace import extras, proxies, secrets
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.languages import pair_name
from plainlearn.workspace.messages import _, deferred, language
from plainlearn.workspace.runs import last_run

_PROXY_SECONDS = 5


class Finding(NamedTuple):
    ok: bool
    detail: str
    # None if the detail itself says what to do.
    command: str | None = None


def looked_at(topics: Mapping[str, Callable[[], Finding]]) -> dict[str, Finding]:
    """One that fails stops no other."""
    findings = {}
    for topic, look in topics.items():
        try:
            findings[topic] = look()
        except (LearnError, OSError) as error:
            findings[topic] = Finding(False, secrets.redacted(cause_of(error)))
    return findings


def try_here(collection: Collection, topics: Iterable[str], offline: bool) -> dict[str, Finding]:
    """With no topics it tries all, and tells of each job's runs."""
    findings = looked_at({topic: partial(_TRIALS[topic], collection, offline) for topic in topics or _TRIALS})
    return findings if topics else findings | _runs_if_known(collection)


def try_under(runner: JobRunner, topics: Iterable[str], offline: bool) -> tuple[Surroundings, dict[str, Finding]]:
    told = runner.ask("cron", "try", "--language", language(), *["--offline"] * offline, *topics)
    return Surroundings(*told["surroundings"]), {topic: Finding(*each) for topic, each in told["findings"].items()}


def _channels(collection: Collection, offline: bool) -> Finding:
    channels = active_channels()
    if not (seen := [channel for channel in channels if channel.is_seen]):
        return Finding(False, _("none that reaches your phone, mail or desktop"), "learn push add URL")
    if not offline:
        from plainlearn.reminders.sending import probe

        if failures := {channel.name: cause for channel in seen if (cause := probe(channel))}:
            detail = "; ".join(f"{name}: {cause}" for name, cause in failures.items())
            return Finding(False, detail, f"learn push test {' '.join(failures)}")
    for setback in Outbox(collection.workspace.root).setbacks(channels):
        if setback.channel:
            return Finding(False, str(setback), f"learn push test {setback.channel}")
    return Finding(True, ", ".join(channel.name for channel in channels))


def _model(_collection: Collection, offline: bool) -> Finding:
    try:
        endpoint = configured_endpoint()
    except LearnError as error:
        return Finding(False, error.message, "learn model use URL NAME")
    if not endpoint:
        return Finding(False, _("none; everything works without one"), "learn model use URL NAME")
    if offline:
        return Finding(True, _("{name}; `learn model test` tries it", name=endpoint.name))
    from plainlearn.tutor.model import try_endpoint

    try_endpoint(endpoint)
    return Finding(True, _("{name} at {host} answers", name=endpoint.name, host=endpoint.host))


def _proxy(_collection: Collection, offline: bool) -> Finding:
    """Whether it lets a request through shows in the other trials, which need no third party's server."""
    chosen = (proxies.proxy_for(f"{scheme}://any.invalid") for scheme in ("https", "http"))
    if not (used := list(dict.fromkeys(map(proxies.shown, filter(None, chosen))))):
        return Finding(True, _("none; connections are direct"))
    for proxy in () if offline else used:
        try:
            socket.create_connection((urlsplit(proxy).hostname, urlsplit(proxy).port or 0), _PROXY_SECONDS).close()
        except OSError as error:
            cause = reported(error)
            message = _(
                "the proxy {proxy} cannot be reached ({cause}); start it, or correct its address",
                proxy=proxy,
                cause=cause,
            )
            return Finding(False, message)
    return Finding(True, ", ".join(used) if offline else _("{proxy} takes connections", proxy=", ".join(used)))


def _sync(collection: Collection, offline: bool) -> Finding:
    if not collection.settings.auto_sync:
        return Finding(True, _("auto_sync is off, so jobs do not sync"))
    if offline:
        return Finding(True, _("auto_sync is on"))
    return Finding(True, _("{remote} can be read and written without a password", remote=try_remote(collection)))


def _dictionary(collection: Collection, _offline: bool) -> Finding:
    target, own, warnings = collection.settings.target_language, collection.settings.own_language, list[LearnError]()
    items = [item for item in available(warnings) if library.explains_target(item.about, target, own)]
    if warnings:
        raise warnings[0]
    for item in items:
        # The others are built anew if they are damaged.
        if item.origin == "added":
            with closing(Store(item.path)) as store:
                store.entries("a")
    names = ", ".join(item.about.name for item in items)
    if names and (wanted := download.missing(target, own)):
        lacking = _("missing: {names}", names=", ".join(one.name for one in wanted))
        return Finding(True, f"{names} ({lacking})", "learn dict install")
    if names:
        return Finding(True, names)
    command = f"learn dict install {pair_name(target, 'en')}"
    if any(about.source == target for about in embedded.DICTIONARIES):
        command = extras.install_command("dictionary")
    return Finding(False, _("none for '{language}'", language=target), command)


_TRIALS: dict[str, Callable[[Collection, bool], Finding]] = {
    deferred("channels"): _channels,
    deferred("proxy"): _proxy,
    deferred("model"): _model,
    deferred("sync"): _sync,
    deferred("dictionary"): _dictionary,
}


def _runs_if_known(collection: Collection) -> dict[str, Finding]:
    try:
        return dict(_runs(collection))
    except LearnError:
        # The line about channels tells of it.
        return {}


def _runs(collection: Collection) -> Iterator[tuple[str, Finding]]:
    root = collection.workspace.root
    outbox, (jobs, failures) = Outbox(root), all_jobs(collection)
    failing = {setback.job for setback in outbox.setbacks(active_channels())}
    for name in dict.fromkeys([*(job.name for job in jobs), *outbox.runs]):
        run = outbox.runs.get(name)
        ran, failed = (run.ran, run.failed) if run else (None, None)
        cause = ": ".join(filter(None, (failed.channel, failed.reason))) if failed else ""
        yield f"job:{name}", Finding(name not in failing, history_line(ran, failed.at if failed else None, cause))
    if failures:
        yield "job:unread", Finding(False, "; ".join(failures), "learn check")
    if collection.settings.auto_sync and (sync := last_run(root, "sync")):
        yield "job:sync", Finding(not sync.has_failed, history_line(sync.at, sync.failed_at, sync.cause))


def history_line(ran: datetime | None, failed: datetime | None, cause: str) -> str:
    line = _("last ran {time}", time=f"{ran:%Y-%m-%d %H:%M}") if ran else _("has not run on this machine yet")
    if not failed:
        return line
    failure = _("last failed {time}: {cause}", time=f"{failed:%Y-%m-%d %H:%M}", cause=cause)
    return _("{ran}; {failed}", ran=line, failed=failure) if ran else failure
