"""A model call, a download and a page fetch through real tinyproxy and microsocks: `make test-services`."""

import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager

import pytest

from plainlearn.documents.fetching import fetch_all
from plainlearn.workspace.fetching import fetch
from tests.driver import run
from tests.plans.site import serve
from tests.tutor.endpoint import completion

site = pytest.fixture(serve, name="site")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(name, folder):
    assert shutil.which(name), f"install {name}"
    port, settings = free_port(), folder / "tinyproxy.conf"
    settings.write_text(f"Listen 127.0.0.1\nPort {port}\nBasicAuth ann a-password\n")
    options = ["-d", "-c", settings] if name == "tinyproxy" else f"-i 127.0.0.1 -p {port} -u ann -P a-password".split()
    with subprocess.Popen([name, *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as proxy:
        try:
            while not _listens(port):
                assert proxy.poll() is None, f"{name} did not start"
                time.sleep(0.05)
            yield f"127.0.0.1:{port}"
        finally:
            proxy.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def secure(servers, folder):
    """Turns the servers to HTTPS, and gives their certificate."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split()  # noqa: SIM905
    subprocess.run(["openssl", *options, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    for server in servers:
        server.get_request = lambda plain=server.socket: (context.wrap_socket(plain.accept()[0], True), ("", 0))
        server.url = server.url.replace("http:", "https:")
    return certificate


@pytest.mark.parametrize("is_secure", [False, True], ids=["http", "https"])
@pytest.mark.parametrize(("name", "scheme"), [("tinyproxy", "http"), ("microsocks", "socks5")])
def test_through_a_real_proxy(site, model, monkeypatch, tmp_path, name, scheme, is_secure):
    # These proxies can reach the test's servers only as 127.0.0.1, which would otherwise never be sent to one.
    monkeypatch.setattr("plainlearn.workspace.proxies.is_loopback", lambda _host: False)
    site.pages, model.script = {"/page": "Bees."}, [completion({"text": "Hello."})]
    certificate = secure([site, model], tmp_path) if is_secure else None
    monkeypatch.setenv("LEARN_MODEL_URL", model.url)
    page = f"{site.url}/page"
    with running(name, tmp_path) as address:
        monkeypatch.setenv("all_proxy", f"{scheme}://ann:a-password@{address}")
        if certificate:
            assert "is not trusted" in run("model", "test").err
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert "Hello." in run("model", "test").out
        assert fetch(page, tmp_path / "file", lambda _share: None).read_bytes() == b"Bees."
        assert fetch_all([page], typed=[page])[page].data == b"Bees."
        assert "not a public address" in fetch_all([page], typed=())[page].message
        assert len(site.requests) == 2

        model.shutdown()
        model.server_close()
        assert f"{address} did not reach 127.0.0.1:{model.server_port}" in run("model", "test").err
        for login in ("ann:a-wrong-one@", ""):
            monkeypatch.setenv("all_proxy", f"{scheme}://{login}{address}")
            assert "refused the user and password" in fetch_all([page], typed=[page])[page].message
        monkeypatch.setenv("all_proxy", f"{'http' if scheme == 'socks5' else 'socks5'}://{address}")
        monkeypatch.setenv("LEARN_FETCH_TIMEOUT", "2")
        assert "proxy" in fetch_all([page], typed=[page])[page].message
    assert f"{address} cannot be reached" in run("model", "test").err
