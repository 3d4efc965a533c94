"""`learn model`."""

import time

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.tutor.endpoint import checked_url, configured_endpoint
from plainlearn.workspace import user
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


@click.group()
def model() -> None:
    """Set up and try a language model as your tutor. Everything works without one."""
    options.follow_workspace_language()


@model.command()
@click.argument("url")
@click.argument("name", required=False)
def use(url: str, name: str | None) -> None:
    """Save an OpenAI-compatible endpoint in your own config. Put its key, if any, in LEARN_MODEL_KEY.

    \b
      learn model use http://localhost:11434/v1 qwen3:8b
    """
    if checked_url(url) != user.read_config().get("model_url"):
        user.update_config("model_key", None)
    user.update_config("model_url", url)
    user.update_config("model", name)
    say(_("Saved. `learn model test` tries it."))


@model.command()
def off() -> None:
    """Remove the endpoint from your config."""
    for key in ("model_url", "model", "model_key"):
        user.update_config(key, None)
    say(_("LEARN_MODEL_URL still names a model; unset it.") if configured_endpoint() else _("No model is used."))


@model.command("test")
@options.json_option
def try_model(as_json: bool) -> None:
    """Ask the model for one reply, and check it against a schema."""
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
