"""Apprise writes each service's requests, and the product's own client carries them.

So a push obeys the same proxies, deadlines and size limits as all else, and we see each reply, which Apprise keeps to
itself. Apprise has no place to plug a client in, so this takes the place of the transport of `requests` while it sends.
"""

import contextlib
import hashlib
import io
import json
import smtplib
import socket
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, cast
from unittest.mock import patch
from urllib.parse import unquote, urlsplit

import requests
from requests.adapters import BaseAdapter

from plainlearn.reminders.parts import Part
from plainlearn.reminders.providers import Rules
from plainlearn.workspace import network, proxies
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError, MissingExtraError
from plainlearn.workspace.messages import _

_LARGEST_REPLY = 1_000_000
_OWN_HEADERS = ("accept-encoding", "connection", "content-length", "proxy-authorization")
_direct_socket, _read_reply = smtplib.SMTP._get_socket, smtplib.SMTP.getreply  # type: ignore[attr-defined]


class MailReply(NamedTuple):
    code: int
    words: str


Outcome = network.Response | MailReply | LearnError


class Relay(BaseAdapter):
    """Carries the requests of one part. `arrived` holds a digest of each that need not be made again."""

    def __init__(
        self, url: str, rules: Rules, part: Part, secrets: list[str], arrived: list[str], seconds: float
    ) -> None:
        self._url, self._rules, self._part, self._secrets, self._arrived = url, rules, part, secrets, arrived
        self._deadline = time.monotonic() + seconds
        self.outcomes: list[Outcome] = []

    def send(self, request: requests.PreparedRequest, *_others: Any, **options: Any) -> requests.Response:
        url, content = self._amended(request)
        digest = hashlib.sha256(url.encode() + content).hexdigest()[:16]
        if digest in self._arrived:
            return _as_requests(request, network.Response(200, {}, b"{}"))
        headers = {name: value for name, value in request.headers.items() if name.lower() not in _OWN_HEADERS}
        try:
            reply = network.request(
                request.method or "POST",
                url,
                content=content or None,
                headers={name: value if isinstance(value, str) else value.decode() for name, value in headers.items()},
                seconds=max(round(self._deadline - time.monotonic()), 1),
                limit=_LARGEST_REPLY,
                secrets=self._secrets,
                verify=options.get("verify", True),
            )
        except network.NetworkError as error:
            self.outcomes.append(error)
            raise requests.ConnectionError from None
        self.outcomes.append(reply)
        if reply.status == 429:
            # Apprise would sleep for as long as the service asks, which may be hours.
            raise requests.ConnectionError
        if self._rules.is_one_request_each and reply.status == 200 and content and reply.json():
            self._arrived.append(digest)
        return _as_requests(request, reply)

    def close(self) -> None:
        """No connection outlives its request."""

    def _amended(self, request: requests.PreparedRequest) -> tuple[str, bytes]:
        url, rules = str(request.url), self._rules
        # Only an attachment would be a file, and a push has none.
        body = cast(str | bytes, request.body or b"")
        content = body.encode() if isinstance(body, str) else body
        if rules.readdress:
            url = rules.readdress(url)
        if rules.amend and content:
            content = json.dumps(rules.amend(json.loads(content), self._part, self._url), ensure_ascii=False).encode()
        return url, content

    def mail_socket(self, client: smtplib.SMTP, host: str, port: int, seconds: float) -> socket.socket:
        try:
            return mail_socket(host, port, seconds, lambda: _direct_socket(client, host, port, seconds))
        except LearnError as error:
            self.outcomes.append(error)
            raise OSError from None

    def mail_reply(self, client: smtplib.SMTP) -> tuple[int, bytes]:
        code, words = _read_reply(client)
        try:
            text = words.decode()
        except UnicodeDecodeError:
            # QQ Mail answers in GBK.
            text = words.decode("gb18030", errors="replace")
        self.outcomes.append(MailReply(code, text))
        return code, words

    @contextlib.contextmanager
    def in_place(self) -> Iterator[None]:
        with (
            patch.object(requests.Session, "get_adapter", lambda _session, url: self),
            patch.object(smtplib.SMTP, "_get_socket", lambda *arguments: self.mail_socket(*arguments)),
            patch.object(smtplib.SMTP, "getreply", lambda client: self.mail_reply(client)),
        ):
            yield


def _as_requests(request: requests.PreparedRequest, reply: network.Response) -> requests.Response:
    response = requests.Response()
    response.request, response.url = request, str(request.url)
    response.status_code, response.raw = reply.status, io.BytesIO(reply.content)
    response.headers.update({name: value for name, value in reply.headers.items() if "ratelimit" not in name.lower()})
    return response


def mail_socket(host: str, port: int, seconds: float, direct: Callable[[], socket.socket]) -> socket.socket:
    """Mail is not HTTP, so only a SOCKS proxy in `all_proxy` concerns it."""
    proxy = proxies.proxy_for(f"smtp://{host}:{port}")
    proxy = proxy if proxy and proxy.startswith("socks") else None
    try:
        return _through(proxy, host, port, seconds) if proxy else direct()
    except OSError as error:
        cause = reported(error)
        if proxy:
            message = _(
                "the proxy {proxy} did not reach {host} ({cause}); check it, or add the host to no_proxy",
                proxy=proxies.shown(proxy),
                host=host,
                cause=cause,
            )
        else:
            message = _("the mail server {host} cannot be reached ({cause}); check the network", host=host, cause=cause)
        raise LearnError(message) from None


def _through(proxy: str, host: str, port: int, seconds: float) -> socket.socket:
    try:
        import socks
    except ImportError:
        raise MissingExtraError("notify") from None
    parts = urlsplit(proxy)
    connection: socket.socket = socks.create_connection(
        (host, port),
        seconds,
        proxy_type=socks.SOCKS5,
        proxy_addr=parts.hostname,
        proxy_port=parts.port,
        proxy_username=parts.username and unquote(parts.username),
        proxy_password=parts.password and unquote(parts.password),
    )
    return connection
