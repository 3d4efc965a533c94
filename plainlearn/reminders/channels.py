"""The channels of this user on this machine. A URL holds secrets, so only a channel's name is ever shown."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, NamedTuple

from plainlearn.reminders.providers import as_apprise_url
from plainlearn.workspace import user
from plainlearn.workspace.background import NOTIFIER
from plainlearn.workspace.errors import LearnError, MissingExtraError, UsageError
from plainlearn.workspace.messages import _

STDOUT, INBOX, DESKTOP = "stdout", "inbox", "desktop"
BUILT_IN = (STDOUT, INBOX, DESKTOP)
CHANNELS_VARIABLE = "LEARN_PUSH"
_KEY = "channels"
_NAME = re.compile(r"\w[\w-]{0,39}")
_URL = re.compile(r"([a-zA-Z][a-zA-Z0-9]{0,30})://.*")
_APPLESCRIPT = "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run"
_LONGEST_NOTIFICATION = 500
_DESKTOP_SECONDS = 15
# The front end's way to print, which is the stdout channel.
Show = Callable[[str], None]


class Channel(NamedTuple):
    name: str
    # A built-in channel's name, or an Apprise URL.
    target: str

    def __repr__(self) -> str:
        return f"Channel({self.name!r})"

    @property
    def service(self) -> str:
        return as_apprise_url(self.target).partition("://")[0].lower()

    @property
    def is_seen(self) -> bool:
        """Whether it reaches somebody who is not looking."""
        return self.target not in (STDOUT, INBOX)


def active_channels() -> list[Channel]:
    """Those in the environment, or else the saved ones."""
    channels: list[Channel] = []
    for target in dict.fromkeys(os.environ.get(CHANNELS_VARIABLE, "").split()):
        if not _is_target(target):
            raise LearnError(_expected_target(), CHANNELS_VARIABLE)
        channels.append(Channel(_free_name(target, [channel.name for channel in channels]), target))
    return _local_first(channels) or saved_channels()


def saved_channels() -> list[Channel]:
    saved = user.read_config().get(_KEY, {STDOUT: STDOUT, INBOX: INBOX})
    if not isinstance(saved, dict) or not all(_is_entry(name, target) for name, target in saved.items()):
        message = _("'channels' must map names to stdout, inbox, desktop or URLs; fix or delete it")
        raise LearnError(message, str(user.config_path()))
    return _local_first(Channel(name, target) for name, target in saved.items())


def add_channel(target: str, name: str | None = None) -> Channel:
    """Save a channel. It replaces one that has the given name or the same URL."""
    if not _is_target(target):
        raise UsageError(_expected_target())
    if name and not _is_entry(name, target):
        raise UsageError(_("only a URL takes a name: letters, digits and hyphens, other than stdout, inbox or desktop"))
    target = named_after = as_apprise_url(target)
    if target not in BUILT_IN:
        service = load_service(target)
        # Only Apprise knows whose web address it is.
        named_after = service.url(privacy=True) if target.startswith("http") else target
    with user.changing_config() as config:
        saved = saved_channels()
        same = next((channel.name for channel in saved if as_apprise_url(channel.target) == target), None)
        added = Channel(name or same or _free_name(named_after, [channel.name for channel in saved]), target)
        config[_KEY] = dict([*(channel for channel in saved if channel.name not in (same, added.name)), added])
    return added


def remove_channel(name: str) -> Channel:
    with user.changing_config() as config:
        saved = saved_channels()
        removed = channel_named(name, saved)
        config[_KEY] = dict(channel for channel in saved if channel != removed)
    return removed


def channel_named(name: str, channels: Sequence[Channel]) -> Channel:
    for channel in channels:
        if name == channel.name or as_apprise_url(name) == as_apprise_url(channel.target):
            return channel
    # What was typed is not repeated, as it may be a URL.
    names = ", ".join(channel.name for channel in channels) or _("none")
    raise UsageError(_("there is no such channel; the channels are: {names}", names=names))


def chosen_channels(names: Iterable[str], channels: Sequence[Channel]) -> list[Channel]:
    """The channels with these names, or all of them if none fits. A built-in one need not have been added."""
    known = {name: Channel(name, name) for name in BUILT_IN} | {channel.name: channel for channel in channels}
    return [known[name] for name in dict.fromkeys(names) if name in known] or list(channels)


def no_channel() -> str:
    return _("there is no channel, so nothing is pushed; add one with `learn push add`")


def _local_first(channels: Iterable[Channel]) -> list[Channel]:
    return sorted(channels, key=lambda channel: (channel.is_seen, channel.name))


def _is_target(target: object) -> bool:
    return isinstance(target, str) and (target in BUILT_IN or bool(_URL.fullmatch(target)))


def _is_entry(name: str, target: object) -> bool:
    if name in BUILT_IN or target in BUILT_IN:
        return name == target
    return bool(_NAME.fullmatch(name)) and _is_target(target)


def _free_name(target: str, taken: Container[str]) -> str:
    if target in BUILT_IN:
        return target
    name = service = Channel("", target).service
    number = 1
    while name in taken or name in BUILT_IN:
        number += 1
        name = f"{service}-{number}"
    return name


def _expected_target() -> str:
    return _("a channel is stdout, inbox, desktop, or an Apprise URL such as ntfy://TOPIC")


def has_desktop() -> bool:
    return shutil.which(NOTIFIER) is not None


def notify_desktop(title: str, text: str) -> None:
    """By the system's own program, since Apprise's notifications need libraries that pip must compile."""
    if not has_desktop():
        raise LearnError(_("{program} is not installed; install it, or remove this channel", program=NOTIFIER))
    environment = dict(os.environ)
    # cron does not say where the session's bus is.
    if os.path.exists(bus := f"/run/user/{os.getuid()}/bus"):
        environment.setdefault("DBUS_SESSION_BUS_ADDRESS", f"unix:path={bus}")
    command = _notifier_command(title, text[:_LONGEST_NOTIFICATION])
    try:
        subprocess.run(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_DESKTOP_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        message = _("{program} reached no desktop; log in to one, or remove this channel", program=NOTIFIER)
        raise LearnError(message) from error


def _notifier_command(title: str, text: str) -> list[str]:
    if NOTIFIER == "osascript":
        return [NOTIFIER, "-e", _APPLESCRIPT, "--", title, text]
    # notify-send reads backslash escapes in the body, and desktops read markup.
    body = text.replace("\\", "\\\\").replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return [NOTIFIER, "--app-name=plainlearn", "--", title, body]


def load_service(url: str) -> Any:
    """Apprise's object for a URL."""
    try:
        from apprise import Apprise
    except ImportError:
        raise MissingExtraError("notify") from None
    try:
        service = Apprise.instantiate(as_apprise_url(url))
    except Exception:
        service = None
    if service is None:
        raise UsageError(_("Apprise cannot use this URL here; `apprise --details` shows the forms that it takes"))
    return service
