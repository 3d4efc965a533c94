import socket
import threading

import pytest

from plainlearn.documents.fetching import fetch_all, is_public, public_addresses
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.fetching import fetch
from plainlearn.workspace.messages import speaking
from tests.plans.site import serve
from tests.proxies import own_names, serving_proxy  # noqa: F401

site = pytest.fixture(serve, name="site")
pytestmark = pytest.mark.usefixtures("own_names")

PRIVATE = "127.0.0.1 10.0.0.1 192.168.1.1 169.254.0.9 100.64.0.1 0.0.0.0 ::1 fd00::1 fe80::1"
PRIVATE += " ::ffff:10.0.0.1 64:ff9b::a00:1 224.0.0.1"
FAKE = ["198.18.0.5", "198.19.255.1", "fdfe:dcba:9876::b4", "fc00::5", "2001:2::5"]


def test_which_addresses_are_public():
    assert [address for address in PRIVATE.split() if is_public(address, is_name=True)] == []
    assert is_public("93.184.216.34")
    assert [(is_public(address), is_public(address, is_name=True)) for address in FAKE] == [(False, True)] * len(FAKE)


def test_a_fake_address_stands_only_for_a_public_name(own_names, monkeypatch):  # noqa: F811
    """Only the guard is called, and nothing is connected to."""
    own_names |= dict.fromkeys(["a.test", "router", "nas.lan", "a.localhost"], FAKE)
    own_names |= {"mixed.test": [*FAKE, "10.0.0.1"], "own.test": ["172.29.0.4"]}
    assert public_addresses("https://a.test/") == FAKE
    literals = ["198.18.0.5", "198.18.0.0xa", "0xc6120005", "3323068421", "[fdfe:dcba:9876::b4]", "[::ffff:c612:a]"]
    for host in [*literals, "router", "nas.lan.", "a.localhost", "mixed.test", "own.test"]:
        with pytest.raises(LearnError, match="not a public address"):
            public_addresses(f"http://{host}/")
    monkeypatch.setenv("LEARN_FAKE_IP_RANGES", "172.29.0.1/16")
    assert public_addresses("http://own.test/") == ["172.29.0.4"]
    monkeypatch.setenv("LEARN_FAKE_IP_RANGES", "all")
    with pytest.raises(LearnError, match="LEARN_FAKE_IP_RANGES must list"):
        public_addresses("http://own.test/")


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_page_and_a_download_through_a_proxy_and_the_guard_behind_it(site, own_names, monkeypatch, tmp_path, scheme):  # noqa: F811
    own_names["inside.test"] = ["127.0.0.1"]
    hops = {
        f"/to-{host}": (302, {"Location": f"http://{host}:{site.server_port}/private"}, "")
        for host in ("127.0.0.1", "localhost", "inside.test")
    }
    site.pages, base = {"/page": "Bees.", "/private": "No.", **hops}, f"http://bees.test:{site.server_port}"
    with serving_proxy(scheme, ("ann", "a-password")) as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.url)
        page, *refused = fetch_all([base + path for path in ("/page", *hops)], typed=()).values()
        assert page.data == fetch(f"{base}/page", tmp_path / "file", lambda _share: None).read_bytes() == b"Bees."
        assert all("not a public address" in error.message for error in refused) and "/private" not in site.requests
        assert proxy.asked == [("bees.test", site.server_port)] * 5
    with pytest.raises(LearnError, match=f"the proxy {scheme}h?://{proxy.address} cannot be reached"):
        fetch(f"{base}/page", tmp_path / "other", lambda _share: None)
    with speaking("zh"):
        assert "连不上代理" in fetch_all([base], ())[base].message


def test_a_name_server_that_hangs_does_not_outlast_the_deadline(monkeypatch):
    def hang(*_arguments, **_options):
        released.wait()
        raise ValueError

    released = threading.Event()
    monkeypatch.setattr(socket, "getaddrinfo", hang)
    monkeypatch.setenv("LEARN_FETCH_TIMEOUT", "0.1")
    monkeypatch.setenv("all_proxy", "blameless.test:1")
    assert "did not arrive within 0.1 s" in fetch_all(["http://a.test"], ())["http://a.test"].message
    released.set()
