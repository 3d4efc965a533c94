"""Certificates for HTTPS: the user's own, or those of an authority that can vouch only for a home network."""

import ssl
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from plainlearn.web.addresses import HOME_DOMAINS, HOME_NETWORKS, LOOPBACK, as_ip, is_at_home
from plainlearn.workspace import user
from plainlearn.workspace.errors import LearnError, UsageError, cause_of
from plainlearn.workspace.files import read_limited, stamp, write_atomically
from plainlearn.workspace.lock import Lock
from plainlearn.workspace.messages import _

# Apple refuses a server's certificate that lasts more than 825 days.
_AUTHORITY_LASTS, _SERVER_LASTS, _RENEWED_BEFORE = timedelta(3650), timedelta(90), timedelta(30)
_PEM = serialization.Encoding.PEM


class Authority:
    """One for each user of a machine, so that a phone trusts it once for all workspaces."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.folder = user.data_folder() / "certificates"
        self._names = {"localhost", LOOPBACK, *filter(is_at_home, names)}
        self._context: ssl.SSLContext | None = None
        self._renews = _now()
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        path = self.folder / "authority.pem"
        with Lock(self.folder):
            if not path.exists():
                write_atomically(path, _new_authority(), mode=0o600)
        try:
            self.certificate = x509.load_pem_x509_certificate(stored := path.read_bytes())
            key = serialization.load_pem_private_key(stored, None)
            if not isinstance(key, ec.EllipticCurvePrivateKey) or self.certificate.not_valid_after_utc < _now():
                raise ValueError(path)
        except (ValueError, TypeError):
            message = _("this authority is damaged or has expired; delete it, and have each phone trust the new one")
            raise LearnError(message, str(path)) from None
        self._key = key

    @property
    def name(self) -> str:
        return str(self.certificate.subject.get_attributes_for_oid(NameOID.COMMON_NAME)[0].value)

    @property
    def fingerprint(self) -> str:
        return self.certificate.fingerprint(hashes.SHA256()).hex(" ").upper()

    def for_download(self) -> bytes:
        return self.certificate.public_bytes(serialization.Encoding.DER)

    def context(self, reached_at: str) -> ssl.SSLContext:
        """A server's certificate is made anew at each start, for a new address, and well before it expires."""
        is_new = reached_at not in self._names and is_at_home(reached_at)
        if is_new or self._context is None or _now() >= self._renews:
            names = self._names | {reached_at} if is_new else self._names
            # The ssl module reads keys only from files.
            with Lock(self.folder):
                write_atomically(path := self.folder / "server.pem", self._issue(names), mode=0o600)
                self._context = _context(path, path)
            self._names, self._renews = names, _now() + _SERVER_LASTS - _RENEWED_BEFORE
        return self._context

    def _issue(self, names: Iterable[str]) -> bytes:
        key = ec.generate_private_key(ec.SECP256R1())
        listed = [x509.IPAddress(ip) if (ip := as_ip(name)) else x509.DNSName(name) for name in sorted(names)]
        certificate = (
            _begin(_subject("plainlearn server"), key, _SERVER_LASTS, is_authority=False)
            .issuer_name(self.certificate.subject)
            .add_extension(x509.SubjectAlternativeName(listed), critical=False)
            .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()), critical=False)
        )
        return _with_key(certificate.sign(self._key, hashes.SHA256()), key)


def _new_authority() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    # A phone lists authorities by name, and may have those of two computers.
    subject = _subject(f"plainlearn {user.device_name().encode()[:32].decode(errors='ignore')} {_now():%Y-%m-%d}")
    permitted = [*map(x509.DNSName, HOME_DOMAINS), *map(x509.IPAddress, HOME_NETWORKS)]
    certificate = (
        _begin(subject, key, _AUTHORITY_LASTS, is_authority=True)
        .issuer_name(subject)
        .add_extension(x509.NameConstraints(permitted, None), critical=True)
    )
    return _with_key(certificate.sign(key, hashes.SHA256()), key)


def _begin(
    subject: x509.Name, key: ec.EllipticCurvePrivateKey, lasts: timedelta, is_authority: bool
) -> x509.CertificateBuilder:
    usage = x509.KeyUsage(
        digital_signature=not is_authority, key_cert_sign=is_authority, crl_sign=is_authority, content_commitment=False,
        key_encipherment=False, data_encipherment=False, key_agreement=False, encipher_only=False, decipher_only=False,
    )  # fmt: skip
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        # A phone's clock may be behind.
        .not_valid_before(_now() - timedelta(1))
        .not_valid_after(_now() + lasts)
        .add_extension(x509.BasicConstraints(is_authority, 0 if is_authority else None), critical=True)
        .add_extension(usage, critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )


def _subject(name: str) -> x509.Name:
    parts = {NameOID.ORGANIZATION_NAME: "plainlearn", NameOID.COMMON_NAME: name}
    return x509.Name([x509.NameAttribute(kind, value) for kind, value in parts.items()])


def _with_key(certificate: x509.Certificate, key: ec.EllipticCurvePrivateKey) -> bytes:
    private = key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(_PEM) + private


def _now() -> datetime:
    """The real time, whatever LEARN_NOW says, since a phone checks certificates by its own."""
    return datetime.now(UTC)


class GivenCertificate:
    """The user's files. They are read again when they change, as they do when certbot or Tailscale renews them."""

    def __init__(self, certificate: Path, key: Path | None, warn: Callable[[str], None]) -> None:
        self._certificate, self._key, self._warn = certificate, key or certificate, warn
        self._stamps = self._look()
        self.names, self._context = self._load()

    def context(self, _reached_at: str) -> ssl.SSLContext:
        try:
            before, self._stamps = self._stamps, self._look()
            if self._stamps != before:
                self._context = self._load()[1]
        except (LearnError, OSError) as error:
            self._warn(_("{cause}. The certificate that was read before stays in use.", cause=cause_of(error)))
        return self._context

    def _look(self) -> list[str]:
        return [stamp(path.stat()) if path.exists() else "" for path in (self._certificate, self._key)]

    def _load(self) -> tuple[tuple[str, ...], ssl.SSLContext]:
        place = str(self._certificate)
        try:
            certificate = x509.load_pem_x509_certificate(read_limited(self._certificate, place))
            listed = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        except ValueError:
            raise UsageError(_("this is not a certificate in PEM form; give the .crt or .pem file"), place) from None
        except x509.ExtensionNotFound:
            message = _("browsers refuse a certificate that has no subjectAltName; get another, or use --https")
            raise UsageError(message, place) from None
        if (ends := certificate.not_valid_after_utc) < _now():
            raise UsageError(_("this certificate expired on {day}; renew it", day=ends.date()), place)
        read_limited(self._key, str(self._key))
        try:
            context = _context(self._certificate, self._key)
        except ssl.SSLError:
            message = _(
                "this does not hold the certificate's key, in PEM form and with no password; give that with --key"
            )
            raise UsageError(message, str(self._key)) from None
        names = (*listed.get_values_for_type(x509.DNSName), *listed.get_values_for_type(x509.IPAddress))
        return tuple(str(name).lower() for name in names), context


def _context(certificate: Path, key: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    # Without a password, OpenSSL would wait for one on the terminal.
    context.load_cert_chain(certificate, key, password="")
    return context
