"""The application, and listening for it."""

import asyncio
import errno
import signal
import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, ClassVar

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from plainlearn.web.access import Access
from plainlearn.web.addresses import LOOPBACK
from plainlearn.web.guard import Guard
from plainlearn.web.markup.maths import font_file
from plainlearn.web.rendering import STATIC
from plainlearn.web.request import endpoint
from plainlearn.web.routes import PAGES
from plainlearn.web.site import Site
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _

USUAL_PORT = 8720
_HANDSHAKE, _SILENT_SECONDS = b"\x16", 30


def _maths_font(_request: Request) -> Response:
    return FileResponse(font_file(), media_type="font/ttf", headers={"Cache-Control": "private, max-age=604800"})


def make_app(site: Site, access: Access) -> ASGIApp:
    routes = [Route(path, endpoint(page), methods=[method]) for method, path, page in PAGES]
    font = Route("/static/maths.ttf", _maths_font)
    app = Starlette(routes=[font, Mount("/static", StaticFiles(directory=STATIC)), *routes])
    app.state.site, app.state.access = site, access
    return Guard(app, site, access)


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


class _EitherScheme(asyncio.Protocol):
    """HTTPS and plain HTTP on one port, told apart by a connection's first byte.

    A phone fetches the authority before it can use HTTPS, this machine's browser needs no certificate, and an old
    bookmark gets a page that says what changed.
    """

    _greetings: ClassVar[set[asyncio.Task[None]]] = set()

    def __init__(self, context_for: Callable[[str], ssl.SSLContext], warn: Callable[[str], None], **given: Any) -> None:
        self._context_for, self._warn, self._http = context_for, warn, partial(H11Protocol, **given)

    def connection_made(self, transport: Any) -> None:
        connection = transport.get_extra_info("socket").dup()
        transport.abort()
        self._greetings.add(task := asyncio.create_task(self._greet(connection)))
        task.add_done_callback(self._greetings.discard)

    async def _greet(self, connection: socket.socket) -> None:
        loop, has_spoken = asyncio.get_running_loop(), asyncio.Event()
        with ExitStack() as stack, suppress(OSError):
            stack.enter_context(connection)
            loop.add_reader(connection, has_spoken.set)
            try:
                await asyncio.wait_for(has_spoken.wait(), _SILENT_SECONDS)
            finally:
                loop.remove_reader(connection)
            try:
                is_tls = connection.recv(1, socket.MSG_PEEK) == _HANDSHAKE
                context = self._context_for(connection.getsockname()[0]) if is_tls else None
            except LearnError as error:
                self._warn(str(error))
                return
            await loop.connect_accepted_socket(self._http, connection, ssl=context)
            stack.pop_all()


def make_server(site: Site, access: Access) -> uvicorn.Server:
    certificates = access.certificates
    protocol: Any = partial(_EitherScheme, certificates.context, site.warn) if certificates else "auto"
    config = uvicorn.Config(
        make_app(site, access),
        http=protocol,
        loop="asyncio",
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
