import ipaddress
import socket
import ssl
from contextlib import closing
from datetime import UTC, datetime, timedelta
from hashlib import sha256

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.x509 import verification

from plainlearn.web import certificates
from plainlearn.web.addresses import public_origin
from plainlearn.web.certificates import Authority
from tests.driver import questions
from tests.web.serving import Tab, serving
from tests.web.test_guard import status_of
from tests.web.test_pairing import HOST, phone  # noqa: F401

PUBLIC = "https://learn.example.test"


def served(site):
    return x509.load_pem_x509_certificate(ssl.get_server_certificate((HOST, site.port)).encode())


def verify(authority, certificate, name):
    """By the web's rules for certificates, as the library's own verifier has them."""
    policy = verification.PolicyBuilder().store(verification.Store([authority.certificate]))
    policy.build_server_verifier(name).verify(certificate, [])


def test_a_phone_fetches_the_authority_in_the_clear_and_then_uses_only_https(learn, phone, new_tab):  # noqa: F811
    learn.deck(questions(1))
    with serving(learn, HOST, https=True) as site:
        given, plain = learn.json("devices", "pair"), f"http://{HOST}:{site.port}"
        stranger = phone(plain).go(f"/cards?token={site.access.token}")
        assert (
            stranger.url == given["trust_url"] and given["fingerprint"] in stranger.text and not stranger.client.cookies
        )
        stranger.send(("/pair", {"code": given["code"]}), 403)
        for name in ("plainlearn.cer", "plainlearn.crt"):
            downloaded = stranger.client.get(f"/trust/{name}").content
            assert sha256(downloaded).hexdigest() == given["fingerprint"].replace(" ", "").lower()
        trusted = learn.root.with_name("trusted.pem")
        trusted.write_text(ssl.DER_cert_to_PEM_cert(downloaded))
        with closing((tab := Tab(site.url, trusted, "127.0.0.2")).client):
            assert "Reviewed 1 card." in tab.go(given["url"]).press().go("/study").press("show", "good").text
            (cookie,) = tab.client.cookies.jar
            assert cookie.secure and cookie.name.startswith("__Host-")
        assert "Devices" in new_tab(plain).go(site.access.links()[-1]).go("/devices").text
        for garbage in (b"", b"\x16\x03\x01\0\x02no", b"\xff" * 99):
            with socket.create_connection((HOST, site.port)) as connection:
                connection.sendall(garbage)
        leaf = served(site)
    folder = site.access.authority.folder
    assert [path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())] == [0, 0, 0]
    assert Authority().fingerprint == given["fingerprint"] and site.warnings == []
    verify(Authority(), leaf, x509.IPAddress(ipaddress.ip_address(HOST)))
    # What Apple asks for beyond that.
    assert (leaf.not_valid_after_utc - leaf.not_valid_before_utc).days <= 825
    assert x509.OID_SERVER_AUTH in leaf.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value


def test_the_authority_cannot_vouch_for_a_public_name_or_address():
    authority = Authority()
    verify(authority, x509.load_pem_x509_certificate(authority._issue(["desk.local"])), x509.DNSName("desk.local"))
    for name in (x509.DNSName("bank.example.test"), x509.IPAddress(ipaddress.ip_address("203.0.113.7"))):
        with pytest.raises(verification.VerificationError, match="constraint"):
            verify(authority, x509.load_pem_x509_certificate(authority._issue([str(name.value)])), name)


def test_the_servers_certificate_is_renewed_for_a_new_address_and_before_it_expires(monkeypatch):
    def latest():
        return x509.load_pem_x509_certificate((authority.folder / "server.pem").read_bytes())

    authority = Authority(["192.168.1.7", "203.0.113.7", "desk", "小明.local"])
    first = authority.context("192.168.1.7")
    assert authority.context("192.168.1.7") is authority.context("203.0.113.7") is first
    second = authority.context("10.0.0.9")
    for address in ("192.168.1.7", "10.0.0.9"):
        verify(authority, latest(), x509.IPAddress(ipaddress.ip_address(address)))
    later = datetime.now(UTC) + timedelta(61)
    monkeypatch.setattr(certificates, "_now", lambda: later)
    assert authority.context("10.0.0.9") is not second and latest().not_valid_after_utc > later + timedelta(89)


def own_files(folder, *names):
    pem = Authority()._issue(names).decode()
    certificate, key = folder / "site.crt", folder / "site.key"
    certificate.write_text(pem[: pem.index("-----BEGIN PRIVATE")])
    key.write_text(pem[pem.index("-----BEGIN PRIVATE") :])
    return certificate, key


def test_the_users_certificate_names_the_link_and_is_read_again_when_it_is_renewed(learn, tmp_path):
    certificate, key = own_files(tmp_path, "desk.home.arpa")
    with serving(learn, HOST, cert=certificate, key=key) as site:
        assert site.url == f"https://desk.home.arpa:{site.port}" and site.access.knows("desk.home.arpa")
        first = served(site)
        key.write_text("half written")
        assert served(site) == served(site) == first and len(site.warnings) == 1
        own_files(tmp_path, "desk.home.arpa")
        assert served(site) == x509.load_pem_x509_certificate(certificate.read_bytes()) != first


def test_files_and_options_that_cannot_work_are_refused_with_a_remedy(learn, tmp_path, monkeypatch):
    def refusal(*options):
        return learn("serve", "--port", "0", *options, code=None).err

    other = own_files(tmp_path, "a.local")[1].rename(tmp_path / "other.key")
    certificate, key = own_files(tmp_path, "a.local")
    locked = serialization.load_pem_private_key(key.read_bytes(), None).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(b"word")
    )
    key.write_bytes(locked)
    for wrong in (other, key, certificate):
        assert f"{wrong}: this does not hold the certificate's key" in refusal("--cert", certificate, "--key", wrong)
    assert "not a certificate" in refusal("--cert", key) and "none.key" in refusal(
        "--cert", certificate, "--key", "none.key"
    )
    assert "give both" in refusal("--key", key) and "one of them" in refusal("--https", "--cert", certificate)
    for url in ("example.test", "", "ftp://a.test", "https://a.test:x", "https://u:p@a.test", "https://a.test/learn"):
        assert "--url" in refusal("--url", url)
    assert "is not in one" in refusal("--https", "--url", PUBLIC)
    assert "must begin with https" in refusal("--https", "--url", "http://desk.local")
    monkeypatch.setattr(certificates, "_now", lambda: datetime.now(UTC) + timedelta(4000))
    assert "expired on" in refusal("--cert", certificate) and "authority.pem" in refusal("--https")


def test_a_public_url_is_written_as_browsers_write_an_origin():
    given = ("HTTPS://Learn.Example.test:443/", "https://[FD00::1]:8443", "https://学习.test")
    assert list(map(public_origin, given)) == [PUBLIC, "https://[fd00::1]:8443", "https://xn--vjq503a.test"]


def test_a_proxy_never_opens_the_loopback_server(site):
    for header in ("X_Forwarded_For", "X_Forwarded_Host", "Forwarded", "Via", "X_Real_IP", "Tailscale_User_Login"):
        assert status_of(site, "/", Host="localhost", **{header: "127.0.0.1"}) == 403
    with socket.create_connection((HOST, site.port)) as as_nginx_asks:
        as_nginx_asks.sendall(b"GET / HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        answer = as_nginx_asks.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 403") and b"--url" in answer


@pytest.mark.parametrize("host", ["learn.example.test", HOST], ids=["kept", "rewritten"])
def test_behind_a_proxy_everyone_pairs_and_no_forwarded_header_is_believed(learn, host):
    with serving(learn, url=PUBLIC) as site, closing(Tab(f"http://{HOST}:{site.port}").client) as client:
        assert site.link.startswith(f"{PUBLIC}/?token=") and status_of(site, "/") == 403
        client.follow_redirects = False
        client.headers = {"Host": host, "X-Forwarded-For": HOST, "X-Forwarded-Host": "other.test"}
        form = {"code": site.devices.new_code().text}
        for origin in ("https://other.test", "http://learn.example.test", f"http://{HOST}"):
            assert client.post("/pair", data=form, headers={"Origin": origin}).status_code == 403
        paired = client.post("/pair", data=form, headers={"Origin": PUBLIC})
        assert paired.headers["Location"] == "/" and "Secure" in paired.headers["Set-Cookie"]
        client.headers["Cookie"] = paired.headers["Set-Cookie"].partition(";")[0]
        assert client.get("/devices").status_code == 200
        assert client.post("/devices", headers={"Origin": PUBLIC}).status_code == 400
        assert client.get("/", headers={"Host": "other.test"}).status_code == 403
