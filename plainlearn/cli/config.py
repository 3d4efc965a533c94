"""`learn config`."""

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.collection.collection import Collection
from plainlearn.workspace import user
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings_file import PARSERS, change_settings, known_key, parse_setting


@click.command()
@click.argument("key", required=False, shell_complete=lambda _c, _p, typed: [k for k in PARSERS if k.startswith(typed)])
@click.argument("value", required=False)
@click.option("--unset", is_flag=True, help="Return KEY to its default.")
@options.json_option
def config(key: str | None, value: str | None, unset: bool, as_json: bool) -> None:
    """Show all settings, show one, or change one. Comments in learn.yaml are kept.

    `device`, this machine's name in history, is kept in your own config folder.

    \b
      learn config new_per_day 20
      learn config curve 1,3,7,21
      learn config language zh
    """
    if unset and (key is None or value is not None):
        raise UsageError(_("--unset takes a key and no value"))
    changing = unset or value is not None
    collection = options.collection(create=changing)
    if key == "device" and changing:
        user.update_config(key, value)
    elif key and key != "device":
        key = known_key(key)
        if changing:
            with collection.lock:
                change_settings(
                    collection.workspace,
                    {key: None if value is None else parse_setting(key, value)},
                    remove=unset,
                )
                collection.refresh()
    settings = _all_settings(collection)
    if as_json:
        emit({key: settings[key]} if key else settings)
    elif key and not changing:
        say(_shown(key, settings[key]))
    else:
        for name in [key] if key else settings:
            say(f"{name}: {_shown(name, settings[name])}".rstrip())


def _all_settings(collection: Collection) -> dict[str, object]:
    return {**collection.settings._asdict(), "device": user.device_name()}


def _shown(key: str, value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(str, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if value is not None else "unlimited" if key.endswith("_per_day") else ""
