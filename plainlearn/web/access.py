"""Who may use a server, as the options of `learn serve` decide."""

import os
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from starlette.requests import Request

from plainlearn.web.addresses import (
    Address,
    as_ip,
    is_at_home,
    machine_names,
    name_in,
    network_addresses,
    public_origin,
)
from plainlearn.web.pairing import Devices
from plainlearn.workspace import variables
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

if TYPE_CHECKING:
    from plainlearn.web.certificates import Authority, GivenCertificate

TOKEN_VARIABLE = "LEARN_SERVE_TOKEN"
# The longest that browsers keep a cookie. Use renews it.
_COOKIE_SECONDS = 400 * 24 * 3600


class ServeOptions(NamedTuple):
    """The options of `learn serve` that say how it is reached."""

    host: str | None = None
    https: bool = False
    cert: Path | None = None
    key: Path | None = None
    url: str | None = None
    no_token: bool = False

    @property
    def is_open(self) -> bool:
        """Only a server that was asked for nothing lets this machine's browsers in unpaired."""
        return self == ServeOptions()

    def checked(self) -> "ServeOptions":
        if self.key and not self.cert:
            raise UsageError(_("--key goes with --cert; give both"))
        if self.https and self.cert:
            raise UsageError(_("--https makes a certificate, and --cert takes yours; give one of them"))
        url = None if self.url is None else public_origin(self.url)
        if url and url.startswith("http:") and (self.https or self.cert):
            raise UsageError(_("with a certificate, --url must begin with https://"))
        return self._replace(url=url)


class Access:
    def __init__(self, root: Path, options: ServeOptions, bound: tuple[str, int], warn: Callable[[str], None]) -> None:
        self.devices, self.is_open, self._warn = Devices(root), options.is_open, warn
        has_token = not (self.is_open or options.no_token)
        self.token_was_set = has_token and bool(os.environ.get(TOKEN_VARIABLE))
        self.token = _token() if has_token else None
        # A proxy can make a phone's requests look like this machine's, so only a secret tells them apart.
        self.computer_key = secrets.token_urlsafe(16) if has_token and options.url else None
        public_name = name_in((options.url or "").partition("//")[2])
        self._names = {*machine_names(), (options.host or "").lower(), public_name}
        self.authority: Authority | None = None
        self.certificates: Authority | GivenCertificate | None = None
        certified: tuple[str, ...] = ()
        if options.https or options.cert:
            from plainlearn.web import certificates

            if options.cert:
                self.certificates = certificates.GivenCertificate(options.cert, options.key, warn)
                certified = self.certificates.names
            else:
                names = (*self._names, bound[0], *network_addresses(4), *network_addresses(6))
                self.certificates = self.authority = certificates.Authority(names)
        self._names = {*self._names, *certified} - {""}
        self.address = Address(*bound, bool(self.certificates), options.url or "", certified, bool(self.authority))
        # With all addresses, the network may simply not be up yet.
        named = public_name or bound[0]
        if self.authority and named not in ("0.0.0.0", "::") and not is_at_home(named):
            message = _("--https is for a home network, and {name} is not in one; use --cert or a proxy", name=named)
            raise UsageError(message)

    def note_start(self) -> None:
        """`learn devices pair` leads to the server that started last."""
        if not self.is_open:
            self.devices.note_start(self.address, self.token if self.token_was_set else None)
        if self.token and self.devices.is_spent(self.token):
            self._warn(
                _("A revoked device knows {name}, so its link lets nobody in. Set another.", name=TOKEN_VARIABLE)
            )

    def links(self) -> list[str]:
        *others, own = (f"{origin}/{f'?token={self.token}' if self.token else ''}" for origin in self.address.origins())
        return [*others, f"{own}&computer={self.computer_key}" if self.computer_key and others else own]

    def knows(self, host: str) -> bool:
        """A stranger's name that resolves to this machine is how a page would get round the browser's rules."""
        if ip := as_ip(name := name_in(host)):
            return ip.is_loopback or not self.is_open
        is_own = name in self._names or f"*.{name.partition('.')[2]}" in self._names
        return name == "localhost" or (is_own and not self.is_open)

    def cookie_name(self, request: Request) -> str:
        """Browsers share cookies among a host's ports. With the prefix, only this host can set it, and over HTTPS."""
        return f"{'__Host-' if request.scope['scheme'] == 'https' else ''}plainlearn-{self.devices.key}"

    def cookie(self, request: Request, secret: str) -> str:
        secure = "; Secure" if request.scope["scheme"] == "https" else ""
        return (
            f"{self.cookie_name(request)}={secret}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
        )


def _token() -> str:
    return variables.serve_token(os.environ.get(TOKEN_VARIABLE) or secrets.token_urlsafe(16))
