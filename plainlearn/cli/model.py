"""`learn model`: setting up and trying a language model."""

import time

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.workspace import secrets, user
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
    from plainlearn.tutor.endpoint import checked_context, checked_fields, checked_url

    checked = {"model": name, "model_fields": fields, "model_context": checked_context(context or "")}
    checked_fields(fields or "")
    had_key = "model_key" in user.read_config()
    secrets.store("LEARN_MODEL_URL", checked_url(url))
    for key, value in checked.items():
        user.update_config(key, value)
    if had_key and "model_key" not in user.read_config():
        warn(_("the old address's key was removed; store the new one with `learn secrets set LEARN_MODEL_KEY`"))
    say(_("Saved. `learn model test` tries it."))


@model.command()
def off() -> None:
    """Remove the endpoint from your config.

    \b
      learn model off
    """
    from plainlearn.tutor.endpoint import configured_endpoint

    for key in ("model_url", "model", "model_key", "model_fields", "model_context"):
        user.update_config(key, None)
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
