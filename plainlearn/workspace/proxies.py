"""Which proxy, if any, a request goes through. The settings are the user's, and never a workspace's."""

import contextlib
import ipaddress
import os
import re
from urllib.parse import urlsplit

from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

VARIABLES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")
# The proxy always looks names up, since the answers of a filtered network's own name server are of no use.
_SCHEMES = {"http": "http", "https": "https", "socks": "socks5h", "socks5": "socks5h", "socks5h": "socks5h"}
_PORTS = {"http": 80, "https": 443, "socks5h": 1080}


def proxy_for(url: str) -> str | None:
    """Its scheme is http, https or socks5h, and it has a port. None: the request goes directly."""
    parts, settings = urlsplit(url), _settings()
    host = (parts.hostname or "").rstrip(".")
    name = next((name for name in (f"{parts.scheme}_proxy", "all_proxy") if name in settings), None)
    if not name or is_loopback(host) or _is_exempt(host, parts.port or _PORTS.get(parts.scheme), settings):
        return None
    return checked(settings[name], name)


def _settings() -> dict[str, str]:
    from urllib import request

    found = request.getproxies_environment()
    # `getproxies` would drop macOS's own settings for a mere no_proxy, and keep them for a proxy that is set empty.
    if not any(name in os.environ or name.upper() in os.environ for name in VARIABLES if name != "no_proxy"):
        found |= getattr(request, "getproxies_macosx_sysconf", dict)()
    given = {f"{scheme}_proxy": value for scheme, value in found.items()}
    given |= {name: os.environ[name] for name in VARIABLES if name in os.environ}
    return {name: value.strip() for name, value in given.items() if value.strip()}


def checked(proxy: str, name: str) -> str:
    with contextlib.suppress(ValueError, KeyError):
        parts = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
        scheme = _SCHEMES[parts.scheme]
        if parts.hostname and re.fullmatch(r"[\w.:-]+", parts.hostname) and parts.path in ("", "/"):
            return f"{scheme}://{parts.netloc.rstrip(':')}" + ("" if parts.port else f":{_PORTS[scheme]}")
    # The value is not repeated, as it may hold a password.
    raise LearnError(_("a proxy must be like http://127.0.0.1:7890 or socks5://127.0.0.1:1080; correct it"), name)


def shown(proxy: str) -> str:
    """Without its user and password."""
    return re.sub(r"(?<=://).*@", "", proxy)


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    # Servers print 0.0.0.0 as their address, and people copy it.
    return address.is_loopback or address.is_unspecified


def _is_exempt(host: str, port: int | None, settings: dict[str, str]) -> bool:
    for entry in settings.get("no_proxy", "").lower().replace(",", " ").split():
        name = entry.removesuffix(f":{port}") if entry.count(":") == 1 or "]" in entry else entry
        name = name.strip("[]").lstrip("*").strip(".")
        if entry == "*" or host == name or host.endswith(f".{name}"):
            return True
        with contextlib.suppress(ValueError):
            if ipaddress.ip_address(host) in ipaddress.ip_network(name, strict=False):
                return True
    return False
