"""Fetching from the web, bounded in time and size.

A workspace or a web page must not send this machine into its own network, so only public addresses are fetched, and
those that the learner typed.
"""

import ipaddress
import os
import re
import socket
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from plainlearn import __version__
from plainlearn.documents.files import too_large
from plainlearn.workspace import limits, network, proxies, user, variables
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import without_logins
from plainlearn.workspace.threads import in_thread

_SECONDS, AT_ONCE = 20, 10
_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible; plainlearn/{__version__})"}

_TRUSTED_HOSTS, _OWN_FAKE_RANGES = "LEARN_TRUSTED_HOSTS", "LEARN_FAKE_IP_RANGES"
_TYPED_KEY = "typed_addresses"
# Proxies that take over a machine's DNS answer every name from these. The first is Clash's, mihomo's, sing-box's and
# Surge's; then come mihomo's for IPv6, sing-box's, and that of Clash Verge and of newer sing-box.
_FAKE_RANGES = ("198.18.0.0/15", "fdfe:dcba:9876::/64", "fc00::/18", "2001:2::/48")
_LOCAL_ENDINGS = (".local", ".lan", ".internal", ".localdomain", ".home.arpa")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class Page(NamedTuple):
    url: str
    media_type: str
    data: bytes


def fetch_all(urls: Sequence[str], typed: Collection[str]) -> dict[str, Page | LearnError]:
    seconds, unique = seconds_allowed(), list(dict.fromkeys(urls))

    def outcome(url: str) -> Page | LearnError:
        try:
            return _fetch(url, url in typed, seconds)
        except LearnError as error:
            return LearnError(error.message, without_logins(url))

    found: dict[str, Page | LearnError] = {}
    for start in range(0, len(unique), AT_ONCE):
        running = {url: in_thread(partial(outcome, url)) for url in unique[start : start + AT_ONCE]}
        found |= {url: future.result() for url, future in running.items()}
    return found


def seconds_allowed() -> float:
    return variables.fetch_timeout(os.environ.get("LEARN_FETCH_TIMEOUT") or str(_SECONDS))


def _fetch(url: str, is_typed: bool, seconds: float) -> Page:
    asked: list[str] = []

    def guard(hop: str) -> list[str]:
        asked.append(_place(hop))
        is_trusted = (is_typed and asked[-1] == asked[0]) or _is_trusted_host(hop)
        return [] if is_trusted else public_addresses(hop)

    limit = limits.PAGE_BYTES
    try:
        with network.stream(url, seconds=seconds, headers=_HEADERS, guard=guard) as answer:
            if not 200 <= answer.status < 300:
                raise LearnError(_("the server answered HTTP {status}; check the address", status=answer.status))
            media_type = answer.headers.get("Content-Type", "").lower()
            if "pdf" in media_type or "epub" in media_type:
                limit = limits.BOOK_BYTES
            return Page(answer.url, media_type, answer.read(limit))
    except network.NetworkError as error:
        if error.kind == "large":
            raise too_large("", limit) from None
        if error.kind == "timeout":
            late = _("it did not arrive within {seconds} s; try later, or save it as a file", seconds=f"{seconds:g}")
            raise LearnError(late) from None
        raise


def typed_addresses() -> list[str]:
    typed = user.read_config().get(_TYPED_KEY)
    return typed if isinstance(typed, list) else []


def remember_typed(addresses: Iterable[str]) -> None:
    if fresh := [address for address in addresses if address not in typed_addresses()]:
        with user.changing_config() as config:
            config[_TYPED_KEY] = list(dict.fromkeys([*typed_addresses(), *fresh]))


def _place(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def _listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").lower().replace(",", " ").split()


def _is_trusted_host(url: str) -> bool:
    return bool({urlsplit(url).hostname, _place(url)} & {*_listed(_TRUSTED_HOSTS)})


def public_addresses(url: str) -> list[str]:
    """The host's IP addresses, if all of them are public. Raises OSError if it has none."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    message = _(
        "it is not a public address, and was not typed on this device; if you trust it, set {variable}={host}",
        variable=_TRUSTED_HOSTS,
        host=_place(url),
    )
    # These are refused unseen, since a proxy may know them where this machine does not, or gives a fake address.
    is_name = ":" not in host and not re.fullmatch(r"[0-9]+|0x[0-9a-f]*", host.rpartition(".")[2])
    if proxies.is_loopback(host) or (is_name and ("." not in host or host.endswith(_LOCAL_ENDINGS))):
        raise LearnError(message)
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not all(is_public(address, is_name) for address in addresses):
        raise LearnError(message)
    return addresses


def is_public(text: str, is_name: bool = False) -> bool:
    """A fake address stands for a name. Written out in a URL, it could be anything on the proxy's own network."""
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[12:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if address.is_global and not address.is_multicast:
        return True
    ranges = variables.fake_ip_ranges(" ".join((*_FAKE_RANGES, *_listed(_OWN_FAKE_RANGES))))
    return is_name and any(address in each for each in ranges)
