"""`learn serve`, `learn mcp` and `learn lsp`, which start the other front ends."""

import json
import os
import sys
import threading
import webbrowser
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

import click

from plainlearn.cli import options
from plainlearn.cli.devices import invitation, show_invitation
from plainlearn.cli.output import emit, say, warn
from plainlearn.workspace import units
from plainlearn.workspace.errors import MissingExtraError
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import locate
from plainlearn.workspace.units import MANAGERS, NATIVE_MANAGER

if TYPE_CHECKING:
    from plainlearn.web.access import Access, ServeOptions

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--host", metavar="ADDRESS", help="Listen here, and require pairing. 0.0.0.0 lets a phone in.")
@click.option(
    "-p", "--port", type=click.IntRange(0, 65535), metavar="N", help="By default 8720, or any if that is taken."
)
@click.option("--https", is_flag=True, help="Use HTTPS, with a certificate of its own for a home network.")
@click.option("--cert", type=_FILE, metavar="FILE", help="Use HTTPS, with this certificate.")
@click.option("--key", type=_FILE, metavar="FILE", help="The certificate's key, if it has a file of its own.")
@click.option("--url", metavar="URL", help="The address at which a proxy offers this server. It requires pairing.")
@click.option("--no-token", is_flag=True, help="Let a device in only by a pairing code.")
@click.option("--service", type=click.Choice(("install", "remove", *MANAGERS)),
              is_flag=False, flag_value=NATIVE_MANAGER,
              help="Install or remove a service that runs it with these options, or print its file.")  # fmt: skip
@click.option("--open/--no-open", "opens", default=None, help="Open a browser. By default, from a desktop's terminal.")
@options.json_option
def serve(port: int | None, service: str | None, opens: bool | None, as_json: bool, page: str = "", **how: Any) -> None:
    """Study, look up and see your progress in a browser, until Ctrl-C. It prints the link to open.

    Only this machine can reach it, unless you give --host or --url. A phone is then paired once, by a QR code. The link
    carries a token that pairs a browser too, and is new each time unless LEARN_SERVE_TOKEN sets it.

    \b
      learn serve
      learn serve --host 0.0.0.0 --https
      learn serve --url https://desk.tail1234.ts.net --service install
    """
    collection = options.collection(create=service != "remove")
    collection.close()
    try:
        from plainlearn.web import server
        from plainlearn.web.access import Access, ServeOptions
        from plainlearn.web.site import Site
    except ModuleNotFoundError:
        raise MissingExtraError("web") from None
    wishes, root = ServeOptions(**how).checked(), collection.workspace.root
    # A proxy must find the server, and a phone keeps its cards and waiting ratings by address.
    if port is None and (service or wishes.url or wishes.https or wishes.cert):
        port = server.USUAL_PORT
    if service:
        _manage_service(root, wishes, port or server.USUAL_PORT, service, as_json)
        return
    with server.listen(wishes.host, port) as listener, closing(Site(root, warn, "--debug" in sys.argv)) as site:
        access = Access(root, wishes, listener.getsockname()[:2], warn)
        access.note_start()
        links = [urljoin(link, page) for link in access.links()]
        with server.stopped_by_signals(server.make_server(site, access)) as running:
            if as_json:
                pairing = None if access.is_open else invitation(access.devices, access.address)
                told = {"url": links[0], "urls": links, "port": access.address.port, "token": access.token}
                emit({**told, "pairing": pairing})
            else:
                _announce(links, access)
            sys.stdout.flush()
            if _is_at_a_desktop() and access.is_open if opens is None else opens:
                threading.Thread(target=webbrowser.open, args=[links[-1]], daemon=True).start()
            running.run([listener])


def _announce(links: list[str], access: "Access") -> None:
    say("\n".join(links))
    if not access.is_open and sys.stdout.isatty():
        say()
        has_phone = any(not each.token for each in access.devices.paired())
        show_invitation(access.devices, access.address, with_trust=not has_phone)
    if access.token:
        warn(_("Whoever has a link with the token can read and change your cards."))
    if not access.is_open:
        warn(_("`learn devices pair` shows a new code, and `learn devices` lists what is paired."))
        if not access.address.is_only_here and not links[0].startswith("https:"):
            warn(_("This is not encrypted, and review with no connection is off. For both, add --https."))
    warn(_("Open the link in a browser. Ctrl-C stops the server."))


def _manage_service(root: Path, wishes: "ServeOptions", port: int, action: str, as_json: bool) -> None:
    from plainlearn.cli.installing import print_unit, provide_for_service
    from plainlearn.web import server
    from plainlearn.web.access import Access

    if action == "remove":
        path, removed, warning = units.remove(root, "serve")
        if warning:
            warn(warning)
        if as_json:
            emit({"path": str(path), "removed": removed})
        else:
            say(_("Removed the service. Devices stay paired.") if removed else _("No service is installed here."))
        return
    unit = units.unit_for(root, "serve", *_unit_arguments(wishes, port), manager=action if action in MANAGERS else None)
    if action == "install":
        # What would stop the service is said now, and not in its log.
        with server.listen(wishes.host, 0) as trial:
            access = Access(root, wishes._replace(no_token=not wishes.is_open), (trial.getsockname()[0], port), warn)
        provide_for_service(root, NATIVE_MANAGER, may_ask=not as_json)
        units.install(root, "serve", unit)
        access.note_start()
    if as_json or action != "install":
        print_unit(unit, as_json)
    else:
        say(
            _(
                "Installed {path}. The server starts whenever you log in, at {url}",
                path=unit.path,
                url=access.links()[0],
            )
        )
        if not access.is_open:
            warn(_("`learn devices pair` shows a new code, and `learn devices` lists what is paired."))


def _unit_arguments(wishes: "ServeOptions", port: int) -> list[str]:
    """The port is fixed, as a phone keeps its cards by address. There is no token, as it would be in the log."""
    files = {name: path and path.absolute() for name, path in (("cert", wishes.cert), ("key", wishes.key))}
    valued = {"port": port, "host": wishes.host, "url": wishes.url, **files}
    flags = {"https": wishes.https, "no-token": not wishes.is_open, "no-open": True}
    arguments = [f"--{name}={value}" for name, value in valued.items() if value is not None]
    return arguments + [f"--{name}" for name, is_on in flags.items() if is_on]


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

    \b
      learn lsp
    """
    if not find_spec("pygls"):
        raise MissingExtraError("lsp")
    from plainlearn.lsp.server import Server

    if sys.stdin.isatty():
        warn(_("This waits for a text editor; docs/reference/editors.md says how to set one up."))
    return Server(locate(options.chosen_folder())).serve()
