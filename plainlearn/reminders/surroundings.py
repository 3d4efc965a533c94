"""What the user's shell has, and a scheduled job would lack."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from plainlearn.reminders.channels import CHANNELS_VARIABLE, Channel, add_channel, saved_channels
from plainlearn.reminders.providers import as_apprise_url
from plainlearn.workspace import secrets
from plainlearn.workspace.messages import _

# The line or the unit holds these, as they were when it was written.
_PLACES = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "LEARN_DEVICE", "TZ")
_COMPARED = [name for name, variable in secrets.VARIABLES.items() if variable.is_for_jobs]


class Surroundings(NamedTuple):
    """What a process gets from its environment and from what is stored. A job tells this, so it holds no secret."""

    digests: Mapping[str, str]
    channels: Sequence[str]
    places: Mapping[str, str]


def surroundings(environment: Mapping[str, str]) -> Surroundings:
    values = {name: value for name, value in secrets.stored().items() if not secrets.is_overridden(name, environment)}
    values |= _given(environment)
    targets = environment.get(CHANNELS_VARIABLE, "").split() or [channel.target for channel in saved_channels()]
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    places = {name: environment.get(name, "") for name in _PLACES}
    places["LANG"] = "zh" if locale.lower().startswith("zh") else "en"
    places["git"] = shutil.which("git", path=environment.get("PATH", "")) or ""
    places["git"] = places["git"] and os.path.realpath(places["git"])
    channels = [_digest(as_apprise_url(target)) for target in targets]
    return Surroundings({name: _digest(value) for name, value in values.items()}, channels, places)


def _given(environment: Mapping[str, str]) -> dict[str, str]:
    values = {name: (secrets.value_in(environment, name) or "").strip() for name in _COMPARED}
    return {name: value for name, value in values.items() if value}


def _digest(value: str) -> str:
    return hashlib.sha256(os.fsencode(value)).hexdigest()


class UnstoredVariable(NamedTuple):
    """A variable whose value in the shell has yet to be stored."""

    name: str
    # None for a stored proxy that would take the place of the shell's.
    value: str | None

    def __repr__(self) -> str:
        return f"UnstoredVariable({self.name})"

    @property
    def command(self) -> str:
        return f"learn secrets set {self.name} --from-env" if self.value else f"learn secrets remove {self.name}"

    @property
    def shown(self) -> str:
        if self.value is None:
            return _("(the stored one is removed)")
        if self.name == CHANNELS_VARIABLE:
            return " ".join(Channel("", target).service for target in self.value.split())
        return secrets.masked(self.name, self.value)

    def mend(self) -> None:
        if self.name == CHANNELS_VARIABLE:
            for target in (self.value or "").split():
                add_channel(target)
        else:
            secrets.store({self.name: self.value})


class Differences(NamedTuple):
    unstored: Sequence[UnstoredVariable]
    # Storing does not help with these: the job is given another value, which wins.
    overruled: Sequence[str]


def differences(job: Surroundings) -> Differences:
    shell, stored = secrets.own_environment(), secrets.stored()
    given, own = _given(shell), surroundings(shell)
    if not own.digests.keys() & secrets.PROXIES:
        given.pop("no_proxy", None)
    differing = [name for name in given if own.digests[name] != job.digests.get(name)]
    unstored = list(_unstored(given, stored, differing))
    if (pushes := shell.get(CHANNELS_VARIABLE, "").strip()) and not set(own.channels) <= set(job.channels):
        unstored.append(UnstoredVariable(CHANNELS_VARIABLE, pushes))
    moved = [name for name, place in own.places.items() if place != job.places.get(name) and (place or name != "git")]
    return Differences(unstored, [*(name for name in differing if name not in dict(unstored)), *moved])


def _unstored(
    given: Mapping[str, str], stored: Mapping[str, str], differing: Sequence[str]
) -> Iterator[UnstoredVariable]:
    changed = [name for name in differing if stored.get(name) != given[name]]
    for name, value in given.items():
        # Storing another address drops these.
        if name in changed or (name in secrets.OF_THE_ADDRESS and "LEARN_MODEL_URL" in changed):
            yield UnstoredVariable(name, value)
    if given.keys() & secrets.PROXIES:
        yield from (UnstoredVariable(name, None) for name in secrets.PROXIES if name in stored and name not in given)
