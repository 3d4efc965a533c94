"""`learn serve`, `learn mcp` and `learn lsp`, which start the other front ends."""

import json
import os
import sys
import threading
import webbrowser
from contextlib import closing
from importlib.util import find_spec
from urllib.parse import urljoin

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.workspace.errors import MissingExtraError
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import locate


@click.command()
@click.option("--host", metavar="ADDRESS", help="Listen here, and require a token. 0.0.0.0 lets a phone in.")
@click.option(
    "-p", "--port", type=click.IntRange(0, 65535), metavar="N", help="By default 8720, or any if that is taken."
)
@click.option("--open/--no-open", "opens", default=None, help="Open a browser. By default, from a desktop's terminal.")
@options.json_option
def serve(host: str | None, port: int | None, opens: bool | None, as_json: bool, page: str = "") -> None:
    """Study, look up and see your progress in a browser, until Ctrl-C. It prints the link to open.

    Only this machine can reach it, unless you give --host. The link then carries a token, which is new each time unless
    LEARN_SERVE_TOKEN sets it.

    \b
      learn serve
      learn serve --host 0.0.0.0
    """
    collection = options.collection(create=True)
    collection.close()
    try:
        from plainlearn.web import server
        from plainlearn.web.request import Site
        from plainlearn.web.server import make_app
    except ModuleNotFoundError:
        raise MissingExtraError("web") from None
    access, root = server.access_for(host), collection.workspace.root
    with server.listen(host, port) as listener, closing(Site(root, warn, "--debug" in sys.argv)) as site:
        address, port_taken = listener.getsockname()[:2]
        links = [urljoin(link, page) for link in server.links(address, port_taken, access)]
        with server.stopped_by_signals(server.make_server(make_app(site, access))) as running:
            if as_json:
                emit({"url": links[0], "urls": links, "port": port_taken, "token": access.token})
            else:
                _announce(links, access.token is not None)
            sys.stdout.flush()
            if _is_at_a_desktop() and host is None if opens is None else opens:
                threading.Thread(target=webbrowser.open, args=[links[-1]], daemon=True).start()
            running.run([listener])


def _announce(links: list[str], has_token: bool) -> None:
    say("\n".join(links))
    if has_token and sys.stdout.isatty():
        import segno

        segno.make_qr(links[0]).terminal(compact=True, border=2)
    if has_token:
        warn(_("Whoever has this link can read and change your cards. It is not encrypted: use a network you trust."))
    warn(_("Open the link in a browser. Ctrl-C stops the server."))


def _is_at_a_desktop() -> bool:
    """Elsewhere, a browser would be one that takes over the terminal."""
    has_screen = sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return has_screen and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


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


@click.command()
# Some editors add it to every server's command.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def lsp() -> int:
    """Serve a text editor, by the Language Server Protocol on standard input and output.

    The editor starts it. It then shows mistakes as you type, tells each card's due day, and helps to write cards.
    """
    if not find_spec("pygls"):
        raise MissingExtraError("lsp")
    from plainlearn.lsp.server import Server

    if sys.stdin.isatty():
        warn(_("This waits for a text editor; docs/editors.md says how to set one up."))
    return Server(locate(options.chosen_folder())).serve()
