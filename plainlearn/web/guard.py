"""Keeping other sites, and other people on the network, out."""

import ipaddress
import re
import secrets
import socket
from typing import NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from plainlearn.workspace.messages import _

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::[0-9]{1,5})?")
_HEADERS = {
    # Script comes only from /static/, as no other address gives a script's type.
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; object-src 'none';"
        " frame-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_YEAR = 365 * 24 * 3600


class Access(NamedTuple):
    """With a token, the server may be reached by any address of this machine, and by `host`."""

    token: str | None = None
    host: str = ""

    def knows(self, host: str) -> bool:
        """A stranger's name that resolves to this machine is how a page would get round the browser's rules."""
        if not (parts := _HOST.fullmatch(host.lower())):
            return False
        name, machine = parts[1] or parts[2], socket.gethostname().lower()
        try:
            return ipaddress.ip_address(name).is_loopback or self.token is not None
        except ValueError:
            short = machine.partition(".")[0]
            own = (self.host.lower(), machine, short, f"{short}.local")
            return name == "localhost" or (self.token is not None and name in own)


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        answer = self._refuse_stranger(request) or self._ask_for_token(request) or self._app
        await answer(scope, receive, send_with_headers)

    def _refuse_stranger(self, request: Request) -> Response | None:
        headers, reads = request.headers, request.method in ("GET", "HEAD")
        if not self._access.knows(host := headers.get("host", "")):
            return _refusal(_("This server does not go by that name. Open the link that `learn serve` printed."))
        own = f"http://{host}"
        # A link from elsewhere may be followed, since the page that holds it sees nothing of the result.
        is_link = reads and headers.get("sec-fetch-dest") == "document"
        is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not is_link
        if is_foreign or headers.get("origin", own if reads else "") != own:
            return _refusal(_("This request does not come from plainlearn's own pages."))
        return None

    def _ask_for_token(self, request: Request) -> Response | None:
        if (token := self._access.token) is None:
            return None
        # Browsers share cookies among a host's ports.
        cookie = f"plainlearn-{request.scope['server'][1]}"
        if request.method == "GET" and _is_same(request.query_params.get("token", ""), token):
            rest = request.url.remove_query_params("token")
            response = RedirectResponse(rest, 303)
            response.set_cookie(cookie, token, max_age=_YEAR, httponly=True, samesite="lax")
            return response
        if _is_same(request.cookies.get(cookie, ""), token):
            return None
        return _refusal(_("This needs the token. Open the link that `learn serve` printed."))


def _is_same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


def _refusal(message: str) -> Response:
    return PlainTextResponse(message, 403)
