import gzip
import re
import socket

import pytest

from plainlearn.workspace import network
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.network import NetworkError, Response, request
from plainlearn.workspace.proxies import proxy_for
from tests.driver import PROJECT
from tests.proxies import own_names, serving_proxy  # noqa: F401
from tests.tutor.endpoint import failure, serving_model

pytestmark = pytest.mark.usefixtures("own_names")

FINE = (200, {"ok": True}, {})
PASSWORD = "p@ss/word:1"


@pytest.fixture
def service():
    with serving_model() as server:
        server.script, server.named = [FINE], f"http://service.test:{server.server_port}"
        yield server


def failed(url, **options):
    with pytest.raises(NetworkError) as caught:
        request("POST", url, json={}, **options)
    return caught.value


@pytest.mark.parametrize(
    ("settings", "url", "expected"),
    [
        ({"all_proxy": "socks://p:1"}, "https://a.test", "socks5h://p:1"),
        ({"ALL_PROXY": "SOCKS5://u:w@p/"}, "http://a.test", "socks5h://u:w@p:1080"),
        ({"all_proxy": "socks5h://[::1]:1"}, "http://a.test", "socks5h://[::1]:1"),
        ({"all_proxy": "socks4://p:1", "HTTPS_PROXY": "p:2"}, "https://a.test", "http://p:2"),
        ({"https_proxy": "p:1", "HTTPS_PROXY": "p:2"}, "https://a.test", "http://p:1"),
        ({"https_proxy": "p:1"}, "http://a.test", None),
        *(
            ({"all_proxy": "p:1"}, f"http://{host}:11434", None)
            for host in ("localhost", "LOCALHOST.", "a.localhost", "127.0.0.2", "[::1]", "0.0.0.0")
        ),
        *(
            (
                {"all_proxy": "p:1", "NO_PROXY": f"other, {entry}"},
                f"https://{host}",
                None if is_direct else "http://p:1",
            )
            for entry, host, is_direct in [
                ("*", "a.test", True),
                ("a.test", "b.A.test", True),
                ("*.a.test", "b.a.test", True),
                (".a.test", "a.test", True),
                ("a.test", "ba.test", False),
                ("a.test:443", "a.test", True),
                ("a.test:80", "a.test", False),
                ("192.168.0.0/16", "192.168.1.9", True),
                ("192.168.0.0/16", "192.169.1.9", False),
                ("[fd00::1]", "[fd00::1]", True),
                ("fd00::/8", "[fd00::1]", True),
            ]
        ),
    ],
)
def test_which_proxy(monkeypatch, settings, url, expected):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert proxy_for(url) == expected


def test_the_proxy_of_macos_outlives_no_proxy_and_yields_to_an_empty_one(monkeypatch):
    monkeypatch.setattr("urllib.request.getproxies_macosx_sysconf", lambda: {"https": "http://p:1"}, raising=False)
    monkeypatch.setenv("no_proxy", "nas.test")
    assert (proxy_for("https://a.test"), proxy_for("https://nas.test")) == ("http://p:1", None)
    monkeypatch.setenv("all_proxy", "")
    assert proxy_for("https://a.test") is None


@pytest.mark.parametrize(
    "proxy", ["socks4://u:secret@p:1", "http://u:secret@p:port", "http://", "http://u:se/cret@p:1"]
)
def test_a_bad_proxy_is_named_by_its_variable(monkeypatch, proxy):
    monkeypatch.setenv("all_proxy", proxy)
    with pytest.raises(LearnError, match=r"^all_proxy: a proxy must be like") as caught:
        proxy_for("https://a.test")
    assert "cret" not in str(caught.value)


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_through_a_proxy_and_its_failures(service, monkeypatch, scheme):
    with serving_proxy(scheme, ("ann", PASSWORD)) as proxy:
        monkeypatch.setenv("all_proxy", proxy.url)
        assert request("POST", service.named, json={}).json() == request("POST", service.url, json={}).json() == FINE[1]
        assert proxy.asked == [("service.test", service.server_port)]
        errors = {
            f"did not reach {host}": failed(f"{kind}://{host}") for kind, host in [("http", "a.x"), ("https", "b.x")]
        }
        for kind, user in [("http", ""), ("https", "ann:a-wrong-one@")]:
            monkeypatch.setenv("all_proxy", f"{scheme}://{user}{proxy.address}")
            assert "refused the user and password" in str(failed(f"{kind}://a.test"))
        monkeypatch.setenv("all_proxy", f"{'http' if scheme == 'socks5' else 'socks5'}://{proxy.address}")
        errors["check its kind"] = failed("https://a.test")
    monkeypatch.setenv("all_proxy", proxy.url)
    errors["start it"] = failed(service.named)
    for words, error in errors.items():
        assert error.kind == "proxy" and words in str(error) and proxy.address in str(error) and "@" not in str(error)


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_proxy_that_says_nothing_is_blamed_in_time(monkeypatch, scheme):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{silent.getsockname()[1]}")
        assert failed("https://a.test", seconds=0.2).kind == "proxy"


@pytest.mark.parametrize("step", ["hang", "trickle", "trickle headers"])
def test_the_deadline_is_for_the_whole_request(service, step):
    service.script = [step]
    error = failed(service.url, seconds=0.2, retries=2)
    assert error.kind == "timeout" and "0.2 s" in str(error)


@pytest.mark.parametrize(
    ("body", "headers", "kind"),
    [
        (b" " * 1001, {}, "large"),
        (gzip.compress(b" " * 1001), {"Content-Encoding": "gzip"}, "large"),
        (gzip.compress(b"text")[:-9], {"Content-Encoding": "gzip"}, "broken"),
        (b"text", {"Content-Encoding": "gzip"}, "broken"),
        (b"text", {"Content-Length": 9}, "broken"),
    ],
    ids=range(5),
)
def test_a_body_is_bounded_and_whole(service, body, headers, kind):
    service.script = [(200, body, headers)]
    assert failed(service.url, limit=1000).kind == kind


def test_retries_wait_as_asked_but_not_past_the_deadline(service, monkeypatch):
    monkeypatch.setattr(network.time, "sleep", (waits := []).append)
    service.script = ["drop", failure(429, Retry_After=7), failure(503), FINE]
    assert (request("POST", service.url, json={}, retries=3).status, waits) == (200, [0.5, 7, 2])
    service.script = [failure(429, Retry_After=19), FINE]
    assert request("POST", service.url, json={}, retries=3, seconds=18).retry_after == 19


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'[{"error": {"code": 400, "message": "bad\\nkey sk-1234567890"}}]', "bad key …"),
        (b'{"message": "Wrong key: sk-12345***7890."}', "Wrong key: …."),
        (b'{"errcode": 1, "errmsg": "see http://u:p@h/ \\u001b\\ud800"}', "see http://h/ \ufffd?"),
        (b"<html><title>502 Bad Gateway</title><p>much", "502 Bad Gateway"),
        (b"404 page not found", "404 page not found"),
        (b'{"error": [1, null]}', ""),
    ],
)
def test_the_services_own_reason(content, reason):
    assert Response(400, {}, content, ["sk-1234567890"]).reason == reason


def test_a_message_shows_no_secret_of_the_address_or_headers(service):
    service.script = [failure(400, "no hook-0123456789abcdef, token-123")]
    assert request("POST", f"{service.url}/hook-0123456789abcdef?key=token-123", json={}).reason == "no …, …"
    assert "token" not in str(failed(service.url, headers={"Authorization": "token\n123"}))
    assert {failed(url).kind for url in ("file:///a", "http://", "http://[", "http://a.test:99999999")} == {"address"}


def test_no_other_module_has_an_http_client():
    client = re.compile(r"(?m)^ *(?:import|from) (?:httpx|httpcore|urllib3|aiohttp|http\.client)\b|\burlopen\b")
    assert [path.name for path in (PROJECT / "plainlearn").rglob("*.py") if client.search(path.read_text())] == [
        "network.py"
    ]
