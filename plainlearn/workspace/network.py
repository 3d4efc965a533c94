"""The one HTTP client. Every request is bounded in time and size, and a failure says whose fault it is."""

import contextlib
import functools
import json as json_module
import os
import re
import socket
import ssl
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Literal, NamedTuple, TypeVar
from urllib.parse import parse_qsl, unquote, urlsplit

import certifi
import httpx
from socksio import SOCKSError

from plainlearn import __version__
from plainlearn.workspace import proxies
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line, printable, without_logins, without_secrets
from plainlearn.workspace.threads import in_thread

Result = TypeVar("Result")
Kind = Literal["address", "proxy", "unreachable", "certificate", "timeout", "broken", "large"]
# Gives the addresses at which a URL's host may be reached, or raises. None are given where any will do.
Guard = Callable[[str], Sequence[str]]

_HEADERS = {"User-Agent": f"plainlearn/{__version__}", "Accept-Encoding": "gzip"}
_CERTIFICATE_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_DIR")
_CONNECTING_SECONDS, _FIRST_WAIT, _LONGEST_WAIT = 10, 0.5, 20
_MOST_REDIRECTS, _LONGEST_REASON = 10, 300
# Local servers take any key, and people give them "x" or "ollama", which are no secret.
_SHORTEST_SECRET = 7


class NetworkError(LearnError):
    """No answer came. Of the address, the message shows only the host."""

    def __init__(self, kind: Kind, message: str, cause: str = "") -> None:
        """`cause` is for a caller that has a better remedy than the message's."""
        super().__init__(message)
        self.kind, self.cause = kind, cause

    @property
    def lasting(self) -> bool:
        """Whether it will not pass until somebody changes something."""
        return self.kind in ("address", "certificate", "large")


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    content: bytes
    secrets: Sequence[str] = ()

    def __repr__(self) -> str:
        return f"Response({self.status})"

    def json(self) -> Any:
        """None if it is not JSON."""
        try:
            return json_module.loads(self.content)
        except (ValueError, RecursionError):
            return None

    @property
    def reason(self) -> str:
        """The service's own words about a refusal, in one line and without secrets. Empty if it gave none."""
        fields, text = self.json(), self.content.decode(errors="replace")
        if fields is not None:
            text = _complaint(fields)
        elif text.lstrip().startswith("<"):
            text = title[1] if (title := re.search(r"(?i)<title>([^<]*)", text)) else ""
        text = without_logins(_without_quoted(text.encode(errors="replace").decode(), self.secrets))
        return printable(one_line(text, _LONGEST_REASON))

    @property
    def is_passing(self) -> bool:
        return self.status in (408, 429) or self.status >= 500

    @property
    def retry_after(self) -> float | None:
        """The header is a number of seconds or a date."""
        for name, unit in (("retry-after-ms", 1000), ("retry-after", 1)):
            if re.fullmatch(r"[0-9]+(\.[0-9]+)?", self.headers.get(name, "")):
                return float(self.headers[name]) / unit
        try:
            return max((parsedate_to_datetime(self.headers["retry-after"]) - datetime.now(UTC)).total_seconds(), 0)
        except (KeyError, ValueError, TypeError):
            return None


class Stream(NamedTuple):
    """An answer whose body is still to come. `url` is where the redirects ended."""

    url: str
    status: int
    headers: Mapping[str, str]
    chunks: Callable[[int], Iterator[bytes]]

    def read(self, limit: int) -> bytes:
        return b"".join(self.chunks(limit))


def request(
    method: str,
    url: str,
    *,
    json: object = None,
    content: bytes | None = None,
    headers: Mapping[str, str] | None = None,
    seconds: float = 20,
    limit: int = 2_000_000,
    retries: int = 0,
    secrets: Iterable[str] = (),
    verify: bool | str = True,
    is_passing: Callable[[Response], bool] = lambda response: response.is_passing,
) -> Response:
    """Any status is returned, and `seconds` is for all tries together. A redirect would take secrets elsewhere.

    `verify` may be the path of the certificates to trust.
    """
    deadline, secrets = time.monotonic() + seconds, [*secrets, *secrets_in(url)]
    if json is not None:
        content = json_module.dumps(json, ensure_ascii=False).encode(errors="replace")
        headers = {"Content-Type": "application/json", **(headers or {})}

    def once() -> Response:
        with _Exchange(url, seconds, deadline).open(method, headers or {}, content, verify) as answer:
            return Response(answer.status, answer.headers, answer.read(limit), secrets)

    for failures in range(retries):
        wait = _FIRST_WAIT * 2**failures
        try:
            response = once()
        except NetworkError as error:
            if error.kind != "broken" or time.monotonic() + wait >= deadline:
                raise
        else:
            wait = wait if response.retry_after is None else response.retry_after
            if not is_passing(response) or wait > min(_LONGEST_WAIT, deadline - time.monotonic()):
                return response
        time.sleep(wait)
    return once()


@contextlib.contextmanager
def stream(
    url: str, *, seconds: float, headers: Mapping[str, str], silence: float | None = None, guard: Guard | None = None
) -> Iterator[Stream]:
    """A GET that follows redirects. `silence` is how long the server may send nothing."""
    deadline = time.monotonic() + seconds
    for _hop in range(_MOST_REDIRECTS):
        with _Exchange(url, seconds, deadline, silence, guard).open("GET", headers, None) as answer:
            if answer.status not in (301, 302, 303, 307, 308) or "location" not in answer.headers:
                yield answer
                return
            try:
                url = str(httpx.URL(url).join(answer.headers["location"]))
            except (httpx.InvalidURL, ValueError):
                raise _no_address() from None
    raise NetworkError("address", _("it redirects in a loop; check the address"))


def secrets_in(url: str) -> list[str]:
    """Its user and password, the values of its query, and the parts of its path that look like tokens."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return [url]
    tokens = [part for part in parts.path.split("/") if len(part) >= 16]
    found = [parts.username, parts.password, *tokens, *(value for _name, value in parse_qsl(parts.query))]
    return [form for secret in found if secret for form in (secret, unquote(secret))]


def _without_quoted(text: str, secrets: Iterable[str]) -> str:
    """Services also quote the start of a key, or a key with its middle starred out, so those go too."""
    hidden = [secret for secret in secrets if len(secret) >= _SHORTEST_SECRET]
    text = without_secrets(text, hidden)
    for secret in hidden:
        starred, begun = re.escape(secret[:3]) + r"[\w-]{0,20}\*{3}", re.escape(secret[:10])
        text = re.sub(rf"(?:\b{starred}|{begun})[\w*-]*", "…", text)
    return text


def _complaint(fields: Any, depth: int = 0) -> str:
    if isinstance(fields, str) or depth > 4:
        return fields if isinstance(fields, str) else ""
    names = ("error", "errors", "message", "errmsg", "msg", "description", "detail")
    inner = [fields.get(name) for name in names] if isinstance(fields, dict) else fields
    return next(filter(None, (_complaint(each, depth + 1) for each in inner)), "") if isinstance(inner, list) else ""


def _no_address() -> NetworkError:
    return NetworkError("address", _("this is not a web address; give one that starts with https://"))


@functools.cache
def _certificates(path: str) -> ssl.SSLContext:
    """Loading them costs more than most requests do."""
    try:
        if os.path.isfile(path):
            return ssl.create_default_context(cafile=path)
        if any(map(os.path.isdir, path.split(os.pathsep))):
            return ssl.create_default_context(capath=path)
    except OSError:
        pass
    raise NetworkError("certificate", _("{path} holds no certificates; correct SSL_CERT_FILE", path=path))


def own_certificates() -> str | None:
    return next(filter(None, map(os.environ.get, _CERTIFICATE_VARIABLES)), None)


def _trusted(verify: bool | str) -> ssl.SSLContext | bool:
    named = own_certificates() or certifi.where()
    return bool(verify) and _certificates(verify if isinstance(verify, str) else named)


class _Exchange:
    """One request on one connection, which is cut at the deadline however slowly the other side drips."""

    def __init__(
        self, url: str, seconds: float, deadline: float, silence: float | None = None, guard: Guard | None = None
    ) -> None:
        try:
            self._url = httpx.URL(url).copy_with(fragment=None)
            is_host, port = re.fullmatch(rb"[\w.:-]+", self._url.raw_host), self._url.port or 80
            if self._url.scheme not in ("http", "https") or not is_host or not 0 < port < 65536:
                raise _no_address()
            self._proxy = proxies.proxy_for(str(self._url))
        except (httpx.InvalidURL, ValueError):
            raise _no_address() from None
        except LearnError as error:
            raise NetworkError("address", str(error)) from None
        self._host = self._url.netloc.decode()
        self._seconds, self._deadline, self._silence, self._guard = seconds, deadline, silence, guard
        self._sockets: list[socket.socket] = []
        self._is_cut = self._has_dialled = self._is_past_proxy = False

    @contextlib.contextmanager
    def open(
        self, method: str, headers: Mapping[str, str], content: bytes | None, verify: bool | str = True
    ) -> Iterator[Stream]:
        with self._explaining():
            if (left := self._deadline - time.monotonic()) <= 0:
                raise TimeoutError
            # Plain HTTP needs no certificates, and a context that trusts nobody is quick to make.
            is_secure = "https" in (self._url.scheme, urlsplit(self._proxy or "").scheme)
            trusted = _trusted(verify) if is_secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            transport = httpx.HTTPTransport(verify=trusted, proxy=self._proxy)
        patience = httpx.Timeout(self._silence or left, connect=_CONNECTING_SECONDS)
        client = httpx.Client(headers=_HEADERS, timeout=patience, transport=transport, trust_env=False)
        alarm = threading.Timer(left, self._cut)
        alarm.daemon = True
        alarm.start()
        try:
            with self._explaining():
                waiting = min(left, self._silence + _CONNECTING_SECONDS) if self._silence else left
                # Looking a name up has no time-out of its own.
                response = in_thread(lambda: self._send(client, method, headers, content)).result(waiting)
            if self._proxy and (refusal := self._proxy_refusal(response)):
                raise self._proxy_failure(refusal)
            yield Stream(
                str(self._url), response.status_code, response.headers, functools.partial(self._body, response)
            )
        finally:
            alarm.cancel()
            self._cut()
            client.close()
            for each in self._sockets:
                each.close()

    def _send(
        self, client: httpx.Client, method: str, headers: Mapping[str, str], content: bytes | None
    ) -> httpx.Response:
        try:
            addresses = self._guard(str(self._url)) if self._guard else ()
        except OSError:
            # Behind a proxy, only the proxy may know the name.
            if not self._proxy:
                raise
        extensions: dict[str, object] = {"trace": self._trace}
        urls = [self._url]
        if not self._proxy and addresses:
            # The connection goes to an address that was checked, since a second look-up might give another.
            urls = [self._url.copy_with(host=address) for address in addresses]
            headers, extensions["sni_hostname"] = {"Host": self._host, **headers}, self._url.raw_host.decode()
        *others, last = (
            client.build_request(method, url, headers=headers, content=content, extensions=extensions) for url in urls
        )
        for each in others:
            with contextlib.suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return client.send(each, stream=True)
        return client.send(last, stream=True)

    def _trace(self, event: str, details: Mapping[str, Any]) -> None:
        if event.endswith("connect_tcp.started"):
            self._has_dialled = True
        elif event.endswith("connect_tcp.complete"):
            # TLS takes the socket over, but a copy of it can still be shut down.
            self._sockets.append(details["return_value"].get_extra_info("socket").dup())
            if self._is_cut:
                self._cut()
        elif event.endswith("send_request_headers.started") and details["request"].method != b"CONNECT":
            self._is_past_proxy = True

    def _cut(self) -> None:
        self._is_cut = True
        for each in self._sockets:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def _body(self, response: httpx.Response, limit: int) -> Iterator[bytes]:
        large = NetworkError("large", _("the reply from {host} is too large; check the address", host=self._host))
        is_packed = "gzip" in response.headers.get("Content-Encoding", "").lower()
        unpacker, size = zlib.decompressobj(47), 0
        with self._explaining():
            if int(response.headers.get("Content-Length") or 0) > limit:
                raise large
            for raw in response.iter_raw():
                chunk = unpacker.decompress(raw, limit + 1 - size) if is_packed else raw
                size += len(chunk)
                if size + len(unpacker.unused_data) > limit:
                    raise large
                yield chunk
            # A body of no stated length seems to end when the connection is cut.
            if self._is_cut:
                raise TimeoutError
            if is_packed and size and not unpacker.eof:
                raise zlib.error

    def _proxy_refusal(self, response: httpx.Response) -> str:
        """Plain HTTP goes through no tunnel, so the proxy's own answer comes as if it were the server's."""
        status, headers = response.status_code, response.headers
        is_relayed = self._url.scheme == "http" and not str(self._proxy).startswith("socks")
        is_own = "x-squid-error" in headers or headers.get("Server", "").startswith("tinyproxy")
        is_bare = status in (502, 503, 504) and headers.get("Content-Length") == "0"
        return f"HTTP {status}" if is_relayed and (status == 407 or is_own or is_bare) else ""

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError, OSError, ValueError, zlib.error) as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> NetworkError:
        host, is_late = self._host, self._is_cut or isinstance(error, httpx.TimeoutException | TimeoutError)
        cause = _("no answer came") if is_late else reported(re.sub(r"^\[.*?\] | \(_ssl.c:\d+\)|\.$", "", str(error)))
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            message = _(
                "the certificate of {host} is not trusted ({cause}); check the clock, or set SSL_CERT_FILE to your"
                " network's own authority",
                host=host,
                cause=cause,
            )
            return NetworkError("certificate", message)
        # Such an error quotes the header, which may be a key.
        if isinstance(error, httpx.LocalProtocolError | httpx.InvalidURL | ValueError):
            return NetworkError("address", _("no request can be made to {host}; check the address and key", host=host))
        if self._proxy and self._has_dialled and not self._is_past_proxy:
            return self._proxy_failure(cause)
        if is_late and not isinstance(error, httpx.ConnectTimeout):
            seconds = self._silence if self._silence and time.monotonic() < self._deadline else self._seconds
            message = _("{host} gave no whole answer in {seconds:g} s; try again later", host=host, seconds=seconds)
            return NetworkError("timeout", message, cause)
        if self._is_past_proxy:
            message = _("the connection to {host} broke; try again", host=host)
            if self._proxy:
                proxy = proxies.shown(self._proxy)
                message = _("the connection to {host} broke; check the proxy {proxy}", host=host, proxy=proxy)
            return NetworkError("broken", message)
        is_local = proxies.is_loopback(self._url.host)
        remedy = _("is the server running?") if is_local else _("check the address, the network and the proxy")
        message = _("{host} cannot be reached ({cause}); {remedy}", host=host, cause=cause, remedy=remedy)
        return NetworkError("unreachable", message, cause)

    def _proxy_failure(self, cause: str) -> NetworkError:
        proxy = proxies.shown(str(self._proxy))
        cause = printable(one_line(_without_quoted(cause, secrets_in(str(self._proxy)))))
        if re.search(r"\b40[17]\b|(?i:password|no acceptable)", cause):
            message = _("the proxy {proxy} refused the user and password; correct them in its address", proxy=proxy)
        elif self._sockets:
            message = _(
                "the proxy {proxy} did not reach {host} ({cause}); check its kind, its rules and its connection",
                proxy=proxy,
                host=self._host,
                cause=cause,
            )
        else:
            message = _(
                "the proxy {proxy} cannot be reached ({cause}); start it, or correct its address",
                proxy=proxy,
                cause=cause,
            )
        return NetworkError("proxy", message)
