"""`learn tick`, `learn inbox` and `learn push`."""

import contextlib
import getpass
import os
import sys
import textwrap

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, read_input, say, warn
from plainlearn.collection.collection import Collection
from plainlearn.reminders.channels import (
    CHANNELS_VARIABLE,
    Channel,
    Show,
    active_channels,
    add_channel,
    no_channel,
    remove_channel,
)
from plainlearn.reminders.deliveries import read_inbox
from plainlearn.reminders.outbox import setback_lines
from plainlearn.reminders.tick import check_channels, send_due
from plainlearn.review.wording import event_word
from plainlearn.sync import auto_sync
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import locate
from plainlearn.workspace.runs import noted


@click.command()
@click.option("-q", "--quiet", is_flag=True, help="Tell of a failure only the first time, and nothing of syncing.")
@options.json_option
def tick(quiet: bool, as_json: bool) -> int:
    """Send the pushes that are due, each once. With nothing due, it prints nothing.

    `learn cron install` and `learn watch` run this every minute. The exit code is 1 while a push has not
    arrived. A failure that may pass is tried again, less and less often. A refusal waits for `learn push test`.

    \b
      learn tick
    """
    with noted(locate(options.chosen_folder()), "tick") if quiet else contextlib.nullcontext():
        collection = options.collection(quiet=True)
        report = send_due(collection, _stdout_channel(as_json), auto_sync)
    if as_json:
        emit([sent.as_json() for sent in report.sent])
    if not quiet:
        unread = collection.problems(errors_only=True) if report.sent else []
        for message in (*report.sync_messages, *unread):
            warn(str(message))
    failures = [failure for failure in report.failures if not (quiet and failure.is_repeat)]
    for failure in failures:
        warn(failure.message)
    return int(bool(failures))


def _stdout_channel(as_json: bool) -> Show:
    """With --json, the JSON itself carries the text."""

    def show(text: str) -> None:
        if not as_json:
            say(text)
            sys.stdout.flush()

    return show


@click.command()
@click.option("-n", "--limit", type=options.AtLeast(0), default=10, metavar="N", help="The last N pushes; 0 is all.")
@options.json_option
def inbox(limit: int, as_json: bool) -> None:
    """Print the last ten pushes that were sent to the inbox, on any device, with the newest last.

    \b
      learn inbox
      learn inbox --limit 3
    """
    collection = options.collection()
    pushes = read_inbox(collection)[-limit:]
    if as_json:
        emit([each.as_json() for each in pushes])
        return
    for each in pushes:
        say(f"{each.at:%Y-%m-%d %H:%M}  {event_word(each.text.kind)}  {each.plan or ''}".rstrip())
        say(textwrap.indent(each.text.body, "  "))
    if not pushes:
        say(_("The inbox is empty."))
    _warn_of_setbacks(collection)


def _warn_of_setbacks(collection: Collection) -> None:
    for line in setback_lines(collection.workspace.root, collection.now()):
        warn(line)


@click.group()
def push() -> None:
    """Add, list, remove and try the channels for pushes. They serve all of your workspaces on this machine.

    \b
      learn push add desktop
      learn push test
    """


@push.command()
@click.argument("words", metavar="[CHANNEL]", nargs=-1)
@click.option("--name", metavar="NAME", help="What to call a URL. By default, its service.")
@options.json_option
def add(words: tuple[str, ...], name: str | None, as_json: bool) -> None:
    """Add stdout, inbox, desktop or an Apprise URL.

    A URL is kept in your own config folder, and is never shown. Without CHANNEL it is asked for, which keeps it out
    of your shell's history.

    \b
      learn push add desktop
      learn push add ntfy://my-secret-topic --name phone
    """
    options.collection(quiet=True)
    target = _one(words)
    if target in (None, "-"):
        target = getpass.getpass(_("URL (not shown): ")) if sys.stdin.isatty() else read_input()
    channel = add_channel((target or "").strip(), name)
    _report_channel(channel, _("Added {name}. Try it with: learn push test {name}", name=channel.name), as_json)


@push.command("remove")
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@options.json_option
def push_remove(words: tuple[str, ...], as_json: bool) -> None:
    """Remove a channel.

    \b
      learn push remove phone
    """
    options.collection(quiet=True)
    channel = remove_channel(_one(words) or "")
    _report_channel(channel, _("Removed the channel {name}.", name=channel.name), as_json)
    if not active_channels():
        warn(no_channel())


@push.command("list")
@options.json_option
def list_channels(as_json: bool) -> None:
    """List the channels by name and service.

    \b
      learn push list
    """
    collection = options.collection(quiet=True)
    active = active_channels()
    if as_json:
        emit([_channel_json(channel) for channel in active])
        return
    for channel in active:
        say(channel.name if channel.name == channel.service else f"{channel.name} ({channel.service})")
    if not active:
        warn(no_channel())
    _warn_of_setbacks(collection)


@push.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@options.json_option
def test(names: tuple[str, ...], as_json: bool) -> int:
    """Send a test to the named channels, or to all. The exit code is 1 if one fails.

    A service that takes only short messages gets two parts. Pushes that were held for a channel that passes go out
    with the next tick.

    \b
      learn push test
      learn push test phone
    """
    checks = check_channels(options.collection(create=True), names, _stdout_channel(as_json))
    if as_json:
        emit([{"channel": check.channel, "ok": not check.error, "error": check.error} for check in checks])
    for check in checks:
        if check.error:
            warn(f"{check.channel}: {check.error}")
        elif not as_json:
            say(_("{channel}: sent", channel=check.channel))
    return int(any(check.error for check in checks))


def _one(words: tuple[str, ...]) -> str | None:
    # click would quote a surplus argument, which may be a URL.
    if len(words) > 1:
        raise UsageError(_("give one channel at a time, and put a URL in quotes"))
    return words[0] if words else None


def _channel_json(channel: Channel) -> dict[str, str]:
    return {"name": channel.name, "service": channel.service}


def _report_channel(channel: Channel, message: str, as_json: bool) -> None:
    if as_json:
        emit(_channel_json(channel))
    else:
        say(message)
    if os.environ.get(CHANNELS_VARIABLE):
        warn(_("LEARN_PUSH is set, and takes the place of the saved channels; unset it to use them"))
