import json
import signal
import socket
import subprocess
import sys

import ifaddr
import pytest

from plainlearn.web.addresses import Address
from tests.driver import COMMAND, questions
from tests.terminal import Terminal


def test_it_listens_on_loopback_and_ends_its_sittings_when_stopped(learn, new_tab):
    learn.deck(questions(2))
    command = [*COMMAND, "-C", learn.root, "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            told = json.loads(server.stdout.readline())
            assert (told["urls"], told["token"]) == ([f"http://127.0.0.1:{told['port']}/"], None)
            new_tab(told["url"].rstrip("/")).go("/study").press("show", "good")
        finally:
            server.send_signal(signal.SIGHUP)
        assert (server.stderr.read(), server.wait()) == (b"", 0)
    assert [event["cards"] for event in learn.events("sitting")] == [1]


def test_a_host_gets_a_link_with_its_token_and_a_code_to_scan(learn):
    with Terminal(learn, "serve", "--host", "127.0.0.1", "--port", "0", LEARN_SERVE_TOKEN="t" * 16) as terminal:
        terminal.expect("Ctrl-C stops")
        assert terminal.lines[0].endswith(f"/?token={'t' * 16}") and "█" in terminal.text
        assert terminal.send("\x03").finish() == 0


def test_a_taken_port_and_a_short_token_are_refused_in_a_line(learn, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "give another with --port" in learn("serve", "--port", taken.getsockname()[1], code=1).err
    monkeypatch.setenv("LEARN_SERVE_TOKEN", "1234")
    assert "at least 16" in learn("serve", "--host", "127.0.0.1", "--port", "0", code=2).err


@pytest.mark.parametrize("arguments", [["serve"], ["report", "--html", "report.html"]])
def test_without_the_extra_it_says_how_to_get_it(learn, arguments):
    script = "import sys; sys.modules['jinja2'] = sys.modules['uvicorn'] = None; import plainlearn.__main__"
    done = subprocess.run([sys.executable, "-c", script, "-C", learn.root, *arguments], capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "'web' extra" in done.stderr


def test_for_all_addresses_the_home_networks_link_comes_first(monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.7", ("2001:db8::7", 0, 0), ("fe80::1", 0, 2)]
    adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(ip, 24, "eth0") for ip in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    hosts = ("192.168.1.7", "172.17.0.1", "127.0.0.1", "[2001:db8::7]", "[::1]")
    origins = [*Address("0.0.0.0", 80).origins(), *Address("::", 80).origins()]
    assert origins == [f"http://{host}:80" for host in hosts]
    # The product's authority cannot vouch for a public address, and this machine's browser needs no certificate.
    assert Address("::", 80, True, has_authority=True).origins() == ["http://[::1]:80"]
    named = Address("0.0.0.0", 80, True, names=("*.example.test", "desk.example.test"))
    assert named.origins() == ["https://desk.example.test:80", "http://127.0.0.1:80"]
