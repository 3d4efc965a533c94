"""`learn mcp`."""

import json
import sys
from importlib.util import find_spec

import click

from plainlearn.cli import options
from plainlearn.cli.output import say, warn
from plainlearn.workspace.errors import MissingExtraError
from plainlearn.workspace.messages import _


@click.command()
@click.option("--config", "show_config", is_flag=True, help="Print the JSON that tells an assistant how to start it.")
def mcp(show_config: bool) -> None:
    """Serve this workspace to an AI assistant, by the Model Context Protocol on standard input and output.

    The assistant starts it, and can then review, look up words, sprint, practise and follow plans with you.

    \b
      learn mcp --config
    """
    if not find_spec("mcp"):
        raise MissingExtraError("mcp")
    collection = options.collection(create=not show_config, quiet=True)
    if show_config:
        # Without -P, Python would import from the folder that the assistant starts it in.
        arguments = ["-P", "-m", "plainlearn", "-C", str(collection.workspace.root), "mcp"]
        start = {"command": sys.executable, "args": arguments}
        say(json.dumps({"mcpServers": {"plainlearn": start}}, ensure_ascii=False, indent=2))
        return
    from plainlearn.mcp.server import Server

    if sys.stdin.isatty():
        warn(_("This waits for an assistant; `learn mcp --config` says how to connect one."))
    Server(collection).serve()
