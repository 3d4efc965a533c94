"""`learn model`: setting up and trying a language model."""

import json
import time

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.cli.secrets import store_and_tell
from plainlearn.workspace import secrets, variables
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


@click.group()
def model() -> None:
    """Set up and try a language model as your tutor. Everything works without one.

    \b
      learn model use http://localhost:11434/v1 qwen3:8b
      learn model test
    """
    options.follow_workspace_language()


@model.command()
@click.argument("url")
@click.argument("name", required=False)
@click.option("--fields", metavar="JSON", help="Add these fields to each request; null removes one.")
@click.option("--context", metavar="TOKENS", help="The size of the model's context, to which long texts are fitted.")
def use(url: str, name: str | None, fields: str | None, context: str | None) -> None:
    """Save a model's address and name in your own config. Store its key with `learn secrets set LEARN_MODEL_KEY`.

    \b
      learn model use http://localhost:11434/v1 qwen3:8b
      learn model use https://api.deepseek.com deepseek-flash
    """
    # The fields may be typed on several lines.
    added = json.dumps(variables.model_fields(fields), ensure_ascii=False) if fields else None
    chosen = {"LEARN_MODEL": name or None, "LEARN_MODEL_FIELDS": added, "LEARN_MODEL_CONTEXT": context or None}
    store_and_tell({"LEARN_MODEL_URL": url, **chosen})
    say(_("Saved. `learn model test` tries it."))


@model.command()
def off() -> None:
    """Remove the endpoint from your config.

    \b
      learn model off
    """
    from plainlearn.tutor.endpoint import configured_endpoint

    secrets.store(dict.fromkeys(("LEARN_MODEL_URL", "LEARN_MODEL", *secrets.OF_THE_ADDRESS)))
    say(_("LEARN_MODEL_URL still names a model; unset it.") if configured_endpoint() else _("No model is used."))


@model.command("test")
@options.json_option
def try_model(as_json: bool) -> None:
    """Ask the model for one reply, and check it against a schema.

    \b
      learn model test
    """
    from plainlearn.tutor.endpoint import configured_endpoint
    from plainlearn.tutor.model import try_endpoint

    if not (endpoint := configured_endpoint()):
        raise LearnError(_("no model is set; run `learn model use URL NAME`, or set LEARN_MODEL_URL and LEARN_MODEL"))
    started = time.monotonic()
    greeting, reply_format = try_endpoint(endpoint)
    seconds = round(time.monotonic() - started, 1)
    if as_json:
        emit({"ok": True, "model": endpoint.name, "host": endpoint.host, "format": reply_format, "seconds": seconds})
    else:
        say(
            _(
                "{name} at {host} works ({seconds} s, by {how}): {text}",
                name=endpoint.name,
                host=endpoint.host,
                seconds=seconds,
                how=reply_format,
                text=greeting,
            )
        )
