"""`learn secrets`."""

import getpass
import os
import sys
from collections.abc import Mapping

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, read_input, say, warn
from plainlearn.reminders.channels import BUILT_IN, CHANNELS_VARIABLE, add_channel, remove_channel, saved_channels
from plainlearn.workspace import secrets, user
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

# click would quote a surplus argument or an unknown option, which may be the secret.
_ANY_WORDS = {"ignore_unknown_options": True}


@click.group("secrets")
def secrets_group() -> None:
    """Store a key, a proxy or a channel's address once, so that scheduled jobs have it.

    They are kept in your own config folder, where only you can read them. A variable in the environment wins.

    \b
      learn secrets set LEARN_MODEL_KEY
      learn secrets list
    """
    options.follow_workspace_language()


@secrets_group.command("set", context_settings=_ANY_WORDS)
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@click.option("--from-env", is_flag=True, help="Store the value that NAME has in this shell.")
@options.json_option
def set_secret(words: tuple[str, ...], from_env: bool, as_json: bool) -> None:
    """Store a variable. Its value is asked for without being shown, or read from a pipe.

    \b
      learn secrets set LEARN_MODEL_KEY
      pass show deepseek | learn secrets set LEARN_MODEL_KEY
      learn secrets set https_proxy --from-env
      learn secrets set LEARN_PUSH
    """
    if len(words) > 1 or "=" in words[0]:
        raise UsageError(_("give only the name; the value is asked for, so that it stays out of your shell's history"))
    name = CHANNELS_VARIABLE if words[0].upper() == CHANNELS_VARIABLE else secrets.known_name(words[0])
    value = _value(name, from_env)
    if name == CHANNELS_VARIABLE:
        names = [add_channel(target).name for target in value.split() or [""]]
    else:
        names = [name]
        store_and_tell({name: value})
    if as_json:
        emit({"stored": names})
    else:
        say(_("Stored {name} in {path}.", name=", ".join(names), path=user.config_path()))
    if not from_env and secrets.is_overridden(name, secrets.own_environment()):
        warn(_("this shell has its own value, which wins here; scheduled jobs use the stored one"))


def _value(name: str, from_env: bool) -> str:
    if from_env:
        if not (value := secrets.value_in(secrets.own_environment(), name)):
            raise UsageError(_("this shell does not export it; leave out --from-env to type it"), name)
        return value
    if not sys.stdin.isatty():
        # A password manager prints its notes on the lines after the first.
        return read_input().removeprefix("\ufeff")
    try:
        return getpass.getpass(_("{name} (not shown): ", name=name))
    except EOFError:
        return ""


def store_and_tell(values: Mapping[str, str | None]) -> None:
    for name in secrets.store(values):
        if name == "LEARN_MODEL_KEY":
            warn(_("the old address's key was removed; store the new one with `learn secrets set LEARN_MODEL_KEY`"))
        else:
            warn(_("Removed {name}.", name=name))


@secrets_group.command("list")
@options.json_option
def list_secrets(as_json: bool) -> None:
    """List what is stored, with keys and passwords masked.

    \b
      learn secrets list
    """
    shell = secrets.own_environment()
    rows = [(n, secrets.masked(n, value), secrets.is_overridden(n, shell)) for n, value in secrets.stored().items()]
    rows += [
        (channel.name, f"{channel.service}://{secrets.MASK}", bool(os.environ.get(CHANNELS_VARIABLE)))
        for channel in saved_channels()
        if channel.target not in BUILT_IN
    ]
    if as_json:
        emit([{"name": name, "value": value, "overridden": overridden} for name, value, overridden in rows])
        return
    width = max((len(row[0]) for row in rows), default=0)
    for name, value, overridden in rows:
        say(f"{name:{width}}  {value}  {_('(this shell has its own)') if overridden else ''}".rstrip())
    if not rows:
        say(_("Nothing is stored; `learn secrets set NAME` stores a variable."))


@secrets_group.command("remove", context_settings=_ANY_WORDS)
@click.argument("words", metavar="NAME...", nargs=-1, required=True)
@options.json_option
def remove_secret(words: tuple[str, ...], as_json: bool) -> None:
    """Remove stored variables or channels, by the names that `learn secrets list` shows.

    \b
      learn secrets remove LEARN_MODEL_KEY
    """
    channels = {channel.name for channel in saved_channels() if channel.target not in BUILT_IN}
    variables = {name.lower(): name for name in secrets.stored()}
    if not all(word in channels or word.lower() in variables for word in words):
        raise UsageError(_("nothing is stored under that name; `learn secrets list` shows the names"))
    names = list(dict.fromkeys(word if word in channels else variables[word.lower()] for word in words))
    for name in names:
        if name in channels:
            remove_channel(name)
        else:
            store_and_tell({name: None})
    if as_json:
        emit({"removed": names})
    else:
        say(_("Removed {name}.", name=", ".join(names)))
