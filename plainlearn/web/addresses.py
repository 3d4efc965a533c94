"""Where the server is reached: this machine's addresses and names, and the one that a proxy gives it."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import ifaddr
import msgspec

from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

LOOPBACK = "127.0.0.1"
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::[0-9]{1,5})?")

# No public site has one of these, so even with the key of an authority for them nobody can pose as a bank.
HOME_DOMAINS = ("localhost", "local", "home.arpa")
HOME_NETWORKS = tuple(
    map(
        ipaddress.ip_network,
        ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "127.0.0.0/8", "fc00::/7", "::1/128"),
    )
)


class Address(msgspec.Struct, frozen=True):
    """How a server was started. Its links are worked out when they are needed, since a laptop changes networks."""

    bound: str
    port: int
    is_encrypted: bool = False
    # The origin that `--url` states.
    public: str = ""
    # What the user's own certificate is for.
    names: tuple[str, ...] = ()
    has_authority: bool = False

    @property
    def is_only_here(self) -> bool:
        ip = as_ip(urlsplit(self.origins()[0]).hostname or "")
        return not self.public and (ip or ipaddress.ip_address(self.bound)).is_loopback

    def origins(self) -> list[str]:
        """The likeliest to work from a phone comes first, and the best for this machine last."""
        bound = ipaddress.ip_address(self.bound)
        hosts = network_addresses(bound.version) if bound.is_unspecified else [self.bound]
        if self.names:
            hosts = [name for name in self.names if "*" not in name] or hosts
        elif self.has_authority:
            hosts = list(filter(is_at_home, hosts))
        scheme = "https" if self.is_encrypted else "http"
        here = (LOOPBACK if bound.version == 4 else "::1") if bound.is_unspecified else self.bound
        found = [self.public, *(self._origin(scheme, host) for host in hosts), self._origin("http", here)]
        return list(dict.fromkeys(filter(None, found)))

    def pairing_link(self, code: str) -> str:
        return f"{self.origins()[0]}/pair?code={code}"

    def trust_link(self) -> str | None:
        """It is plain HTTP, since the phone cannot yet tell this server from another."""
        return (
            self._origin("http", urlsplit(self.origins()[0]).hostname or "") + "/trust" if self.has_authority else None
        )

    def _origin(self, scheme: str, host: str) -> str:
        return f"{scheme}://{f'[{host}]' if ':' in host else host}:{self.port}"


def network_addresses(version: int) -> list[str]:
    """Home networks use 192.168, and the bridges of containers 172."""
    texts = (ip.ip if isinstance(ip.ip, str) else ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = (ip for ip in map(ipaddress.ip_address, texts) if ip.version == version)
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda text: (not text.startswith("192.168."), text.startswith("172.")))


def machine_names() -> tuple[str, ...]:
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    return machine, short, f"{short}.local"


def is_at_home(name: str) -> bool:
    if ip := as_ip(name):
        return any(ip in network for network in HOME_NETWORKS)
    return bool(re.fullmatch(rf"([a-z0-9-]+\.)*({'|'.join(map(re.escape, HOME_DOMAINS))})", name))


def name_in(host_header: str) -> str:
    """Without its port or brackets. Empty if it is no host."""
    parts = _HOST.fullmatch(host_header.lower())
    return parts[1] or parts[2] if parts else ""


def as_ip(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def public_origin(url: str) -> str:
    """As a browser writes it in `Origin`."""
    try:
        parts = urlsplit(url.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
        host = f"[{name}]" if ":" in name else name
        if parts.scheme not in ("http", "https") or not name_in(host) or "@" in parts.netloc:
            raise ValueError(url)
    except ValueError:
        raise UsageError(_("--url takes the address that the phone opens, such as https://learn.example.org")) from None
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise UsageError(_("--url cannot have a path; give the site a name or a port of its own"))
    is_usual = port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}" + ("" if is_usual else f":{port}")
