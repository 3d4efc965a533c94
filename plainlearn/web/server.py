"""The application, listening, and the links that lead here."""

import errno
import ipaddress
import os
import re
import secrets
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import ifaddr
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from plainlearn.web.guard import Access, Guard
from plainlearn.web.markup.maths import font_file
from plainlearn.web.rendering import STATIC
from plainlearn.web.request import Site, endpoint
from plainlearn.web.routes import PAGES
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _


def _maths_font(_request: Request) -> Response:
    return FileResponse(font_file(), media_type="font/ttf", headers={"Cache-Control": "max-age=604800"})


def make_app(site: Site, access: Access) -> ASGIApp:
    routes = [Route(path, endpoint(page), methods=[method]) for method, path, page in PAGES]
    font = Route("/static/maths.ttf", _maths_font)
    app = Starlette(routes=[font, Mount("/static", StaticFiles(directory=STATIC)), *routes])
    app.state.site = site
    return Guard(app, access)


LOOPBACK, USUAL_PORT = "127.0.0.1", 8720
TOKEN_VARIABLE = "LEARN_SERVE_TOKEN"


def access_for(host: str | None) -> Access:
    if host is None:
        return Access()
    token = os.environ.get(TOKEN_VARIABLE) or secrets.token_urlsafe(16)
    if not re.fullmatch(r"[A-Za-z0-9_-]{16,200}", token):
        raise UsageError(_("{name} must be at least 16 letters, digits, - or _; mend or unset it", name=TOKEN_VARIABLE))
    return Access(token, host)


def listen(host: str | None, port: int | None) -> socket.socket:
    """Without a port: the usual one, or any that is free if that is taken."""
    name = LOOPBACK if host is None else host.strip("[]")
    try:
        # asyncio turns Nagle's delay off only for a socket that names its protocol.
        found = socket.getaddrinfo(name, USUAL_PORT if port is None else port, proto=socket.IPPROTO_TCP)
        family, type_, protocol, _name, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        listener = socket.socket(family, type_, protocol)
    except (OSError, UnicodeError):
        raise _no_address(name) from None
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRNOTAVAIL:
            raise _no_address(name) from None
        if port is None:
            return listen(host, 0)
        message = _("port {port} cannot be used ({cause}); give another with --port", port=port, cause=error.strerror)
        raise LearnError(message) from None
    return listener


def _no_address(name: str) -> UsageError:
    return UsageError(_("'{name}' is not an address of this machine; --host 0.0.0.0 stands for all", name=name))


def links(address: str, port: int, access: Access) -> list[str]:
    """The likeliest to work from a phone comes first."""
    bound, hosts = ipaddress.ip_address(address), [address]
    if bound.is_unspecified:
        hosts = [*_network_addresses(bound.version), LOOPBACK if bound.version == 4 else "::1"]
    query = f"?token={access.token}" if access.token else ""
    return [f"http://{f'[{host}]' if ':' in host else host}:{port}/{query}" for host in hosts]


def _network_addresses(version: int) -> list[str]:
    """Home networks use 192.168, and the bridges of containers 172."""
    texts = (ip.ip if isinstance(ip.ip, str) else ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = (ip for ip in map(ipaddress.ip_address, texts) if ip.version == version)
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda text: (not text.startswith("192.168."), text.startswith("172.")))


def make_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="critical",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


@contextmanager
def stopped_by_signals(server: uvicorn.Server) -> Iterator[uvicorn.Server]:
    """Ctrl-C, a polite kill and a closed window all let the requests under way end first."""

    def stop(*_signal: object) -> None:
        server.should_exit = True

    before = {ending: signal.signal(ending, stop) for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
    try:
        yield server
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)
