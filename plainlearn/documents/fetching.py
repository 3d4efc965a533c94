"""Fetching from the web, bounded in time and size.

A workspace or a web page must not send this machine into its own network, so only public addresses are fetched, and
those that the learner typed.
"""

import ipaddress
import os
import socket
import threading
import time
import urllib.request
import zlib
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import httpx

from plainlearn import __version__
from plainlearn.documents.files import too_large
from plainlearn.workspace import limits, user
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _

_SECONDS, _MOST_REDIRECTS, AT_ONCE = 20, 8, 10
_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible; plainlearn/{__version__})", "Accept-Encoding": "gzip"}

_TRUSTED_HOSTS = "LEARN_TRUSTED_HOSTS"
_TYPED_KEY = "typed_addresses"
# Proxies that take over a machine's DNS, as Clash and Surge do, answer every name from this range.
_STAND_INS = ipaddress.ip_network("198.18.0.0/15")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class Page(NamedTuple):
    url: str
    media_type: str
    data: bytes


def fetch_all(urls: Sequence[str], typed: Collection[str]) -> dict[str, Page | LearnError]:
    """Each gets a thread, so that neither a name server nor a trickle of headers can outlast the deadline."""
    seconds, unique = seconds_allowed(), list(dict.fromkeys(urls))
    found: dict[str, Page | LearnError] = {}

    def work(url: str, deadline: float) -> None:
        try:
            found[url] = _fetch(httpx.URL(url), url in typed, deadline)
        except LearnError as error:
            found[url] = LearnError(error.message, url)
        except (httpx.TimeoutException, TimeoutError):
            pass
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, ImportError, zlib.error) as error:
            found[url] = LearnError(_("it cannot be fetched ({cause}); check the address", cause=error), url)

    for start in range(0, len(unique), AT_ONCE):
        deadline = time.monotonic() + seconds
        batch = unique[start : start + AT_ONCE]
        threads = [threading.Thread(target=work, args=(url, deadline), daemon=True) for url in batch]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(max(deadline - time.monotonic(), 0))
    late = _("it did not arrive within {seconds} s; try later, or save it as a file", seconds=f"{seconds:g}")
    return {url: found.get(url) or LearnError(late, url) for url in unique}


def seconds_allowed() -> float:
    text = os.environ.get("LEARN_FETCH_TIMEOUT") or str(_SECONDS)
    try:
        if 0 < float(text) <= 3600:
            return float(text)
    except ValueError:
        pass
    raise UsageError(_("give a number of seconds up to 3600"), "LEARN_FETCH_TIMEOUT")


def _fetch(url: httpx.URL, is_typed: bool, deadline: float) -> Page:
    home = url.netloc if is_typed else None
    for _hop in range(_MOST_REDIRECTS):
        if url.scheme not in ("http", "https") or not url.host:
            raise LearnError(_("this is not a web address; give one that starts with https://"))
        # A transport of its own keeps httpx from looking for a proxy by the IP address.
        transport = None if _is_proxied(url) else httpx.HTTPTransport()
        seconds = max(deadline - time.monotonic(), 0.01)
        with httpx.Client(headers=_HEADERS, timeout=seconds, transport=transport) as client:
            response = _open(client, url, url.netloc == home or _is_trusted_host(url))
            if not response.has_redirect_location:
                media_type = response.headers.get("Content-Type", "").lower()
                return Page(str(url.copy_with(fragment=None)), media_type, _body(response, media_type, deadline))
            url = url.join(response.headers["Location"])
    raise LearnError(_("it redirects in a loop; check the address"))


def _is_proxied(url: httpx.URL) -> bool:
    return bool({url.scheme, "all"} & urllib.request.getproxies().keys()) and not urllib.request.proxy_bypass(url.host)


def _open(client: httpx.Client, url: httpx.URL, is_trusted: bool) -> httpx.Response:
    is_proxied = _is_proxied(url)
    try:
        addresses = [] if is_trusted else public_addresses(url)
    except OSError:
        # Behind a proxy, only the proxy may know the name.
        if not is_proxied:
            raise
    if is_trusted or is_proxied:
        return client.send(client.build_request("GET", url), stream=True)
    # The connection goes to an address that was checked, since a second look-up might give another.
    headers, extensions = {"Host": url.netloc.decode()}, {"sni_hostname": url.raw_host.decode()}
    *others, last = (
        client.build_request("GET", url.copy_with(host=address), headers=headers, extensions=extensions)
        for address in addresses
    )
    for request in others:
        try:
            return client.send(request, stream=True)
        except httpx.ConnectError:
            continue
    return client.send(last, stream=True)


def _body(response: httpx.Response, media_type: str, deadline: float) -> bytes:
    if not response.is_success:
        raise LearnError(_("the server answered HTTP {status}; check the address", status=response.status_code))
    is_book = "pdf" in media_type or "epub" in media_type
    limit = limits.BOOK_BYTES if is_book else limits.PAGE_BYTES
    if int(response.headers.get("Content-Length") or 0) > limit:
        raise too_large("", limit)
    unpacker = zlib.decompressobj(47) if "gzip" in response.headers.get("Content-Encoding", "") else None
    data = bytearray()
    for chunk in response.iter_raw():
        data += unpacker.decompress(chunk, limit + 1 - len(data)) if unpacker else chunk
        if len(data) > limit:
            raise too_large("", limit)
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(data)


def typed_addresses() -> list[str]:
    typed = user.read_config().get(_TYPED_KEY)
    return typed if isinstance(typed, list) else []


def remember_typed(addresses: Iterable[str]) -> None:
    known = typed_addresses()
    if fresh := [address for address in addresses if address not in known]:
        user.update_config(_TYPED_KEY, known + fresh)


def _is_trusted_host(url: httpx.URL) -> bool:
    hosts = os.environ.get(_TRUSTED_HOSTS, "").lower().replace(",", " ").split()
    return url.host in hosts or url.netloc.decode() in hosts


def public_addresses(url: httpx.URL) -> list[str]:
    """The host's IP addresses, if all of them are public. Raises OSError if it has none."""
    found = socket.getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    is_name = any(character.isalpha() for character in url.host.rpartition(".")[2])
    if not all(is_public(address, is_name) for address in addresses):
        message = _(
            "it is not a public address, and was not typed on this device; if you trust it, set {variable}={host}",
            variable=_TRUSTED_HOSTS,
            host=url.netloc.decode(),
        )
        raise LearnError(message)
    return addresses


def is_public(text: str, is_name: bool = False) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[12:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return (address.is_global and not address.is_multicast) or (is_name and address in _STAND_INS)
