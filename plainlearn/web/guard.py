"""Keeping other sites, and other people on the network, out."""

import contextlib
import re
import secrets
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from plainlearn.web.access import Access
from plainlearn.web.entrance import Entrance
from plainlearn.web.pairing import Device, name_for
from plainlearn.web.request import Visitor, is_from_elsewhere
from plainlearn.web.site import Site
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.messages import deferred

_HEADERS = {
    # Script comes only from the package's own files, as no other address gives a script's type.
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; style-src 'self' 'unsafe-inline';"
        " object-src 'none'; frame-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    # A proxy that kept a picture would show it to anyone.
    "Cache-Control": "private, no-cache",
}
# A phone fetches these without its cookies when it installs the site.
_PUBLIC = re.compile(r"/manifest\.webmanifest|/static/icon[\w-]*\.(svg|png)")
_OF_A_PROXY = ("forwarded", "via", "x-forwarded-", "x-real-ip", "tailscale-", "cf-connecting-ip")


class Guard:
    def __init__(self, app: ASGIApp, site: Site, access: Access) -> None:
        self._app, self._site, self._access = app, site, access
        self._entrance = Entrance(site.workspace, access)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        cookies: list[str] = []

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                for cookie in cookies:
                    headers.append("Set-Cookie", cookie)
            await send(message)

        try:
            answer = await self._judge(scope, receive, cookies)
        except (LearnError, OSError) as error:
            self._site.warn(cause_of(error))
            message = deferred("The list of devices cannot be read or written. Run `learn devices` on the computer.")
            answer = self._entrance.refusal(Request(scope), message, 500)
        await (answer or self._app)(scope, receive, send_with_headers)

    async def _judge(self, scope: Scope, receive: Receive, cookies: list[str]) -> Response | None:
        """None lets the request through."""
        is_proxied = self._follow_proxy(scope)
        request = Request(scope, receive)
        if reason := self._why_foreign(request, is_proxied):
            return self._entrance.refusal(request, reason)
        is_here = not is_proxied and scope["client"][0] == scope["server"][0]
        scope["visitor"] = Visitor(None, is_here and not self._access.address.public)
        if self._access.is_open:
            return RedirectResponse("/devices", 303) if scope["path"] == "/pair" else None
        if scope["path"] in self._entrance.TRUST and self._access.authority and request.method == "GET":
            return self._entrance.trust(request, self._access.authority)
        if self._access.certificates and scope["scheme"] == "http" and not is_here:
            return self._entrance.to_https(request)
        if request.method in ("GET", "HEAD") and _PUBLIC.fullmatch(scope["path"]):
            return None
        secret = request.cookies.get(self._access.cookie_name(request), "")
        device = self._access.devices.holding(secret) if secret else None
        scope["visitor"] = Visitor(
            device, is_here and (not self._access.address.public or bool(device and device.is_computer))
        )
        if scope["path"] == "/pair":
            return await self._entrance.pair(request, device, cookies)
        return await self._admit(request, device, secret, cookies)

    def _follow_proxy(self, scope: Scope) -> bool:
        """Whether a proxy sent this. What its headers say is never believed: `--url` says where the browser is."""
        headers, public = MutableHeaders(scope=scope), self._access.address.public
        # nginx adds no header unless it is told to, but speaks HTTP/1.0, which no browser does.
        is_proxied = scope["http_version"] == "1.0" or any(name.startswith(_OF_A_PROXY) for name in headers)
        if not public or not self._access.knows(headers.get("host", "")):
            return is_proxied
        scheme, host = public.split("://")
        # With a certificate, `--url` may only be this server's own name, and plain HTTP must not pass for HTTPS.
        if self._access.certificates and scope["scheme"] == "http":
            return is_proxied
        if is_proxied or headers["host"].lower() == host or headers.get("origin") == public:
            scope["scheme"], headers["host"] = scheme, host
            return True
        return False

    def _why_foreign(self, request: Request, is_proxied: bool) -> str | None:
        headers, reads = request.headers, request.method in ("GET", "HEAD")
        is_of_https = headers.get("origin", "").startswith("https:")
        if is_proxied and not self._access.address.public and (self._access.is_open or is_of_https):
            return deferred("This came through a proxy. Start `learn serve` with `--url` and the proxy's address.")
        if not self._access.knows(host := headers.get("host", "")):
            return deferred(
                "This server does not go by that name. Open the link that `learn serve` printed, or give it this"
                " address with `--url`."
            )
        own = f"{request.scope['scheme']}://{host}"
        # A link from elsewhere may be followed, since the page that holds it sees nothing of the result.
        is_foreign = is_from_elsewhere(request) and not _is_link(request)
        if is_foreign or headers.get("origin", own if reads else "") != own:
            return deferred("This request does not come from plainlearn's own pages.")
        return None

    async def _admit(self, request: Request, device: Device | None, secret: str, cookies: list[str]) -> Response | None:
        access = self._access
        by_link = request.method == "GET" and _is_same(request.query_params.get("token", ""), access.token)
        # The first release kept the token itself in this cookie.
        old_cookie = f"plainlearn-{request.scope['server'][1]}"
        if device:
            # A full disk is no reason to shut anyone out.
            with contextlib.suppress(LearnError, OSError):
                if access.devices.is_due_a_note(device):
                    await run_in_threadpool(access.devices.note_visit, device)
                    cookies.append(access.cookie(request, secret))
        elif not access.token or not (by_link or _is_same(request.cookies.get(old_cookie, ""), access.token)):
            return self._entrance.ask_for_code(request, was_paired=bool(secret))
        elif access.devices.is_spent(access.token):
            return self._entrance.ask_for_code(request, was_paired=bool(secret), token_is_spent=True)
        elif by_link or (request.method == "GET" and "text/html" in request.headers.get("accept", "")):
            name = name_for(request.headers.get("user-agent", ""))
            secret = await run_in_threadpool(access.devices.admit, access.token, access.token_was_set, name)
            cookies += [access.cookie(request, secret), f"{old_cookie}=; Max-Age=0; Path=/"]
        if request.method == "GET" and "token" in request.query_params:
            if _is_same(request.query_params.get("computer", ""), access.computer_key):
                await run_in_threadpool(access.devices.note_computer, secret)
            rest = request.url.remove_query_params(["token", "computer"]).query
            return RedirectResponse(f"/{quote(request.scope['path'].lstrip('/'))}{'?' if rest else ''}{rest}", 303)
        return None


def _is_same(given: str, secret: str | None) -> bool:
    return secret is not None and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _is_link(request: Request) -> bool:
    """One that a service worker passes on has lost its destination."""
    kind = request.headers.get("sec-fetch-dest")
    is_passed_on = kind == "empty" and request.headers.get("sec-fetch-mode") == "navigate"
    return request.method in ("GET", "HEAD") and (kind == "document" or is_passed_on)
