import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from plainlearn.web.pairing import Devices
from plainlearn.web.routes import PAGES
from tests.driver import questions, snapshot
from tests.web.serving import PNG, Tab, serving
from tests.web.test_importing import finished

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1"
HOST = "127.0.0.1"


@pytest.fixture
def phone():
    """Opens a tab that the server takes for another machine's."""
    with socket.socket() as trial:
        try:
            trial.bind(("127.0.0.2", 0))
        except OSError:
            pytest.skip("loopback has only one address here")
    with ExitStack() as stack:

        def opened(url, **headers):
            tab = Tab(url, source="127.0.0.2", headers={"User-Agent": IPHONE, **headers})
            stack.callback(tab.client.close)
            return tab

        yield opened


def test_a_scanned_code_pairs_once_and_the_pairing_outlasts_a_restart(learn, phone):
    learn.deck(questions(2))
    with serving(learn, HOST) as site:
        link = learn.json("devices", "pair")["url"]
        before = snapshot(learn.root)
        phone(site.url).go(link)
        tab = phone(site.url).go(link).press()
        assert "mistyped, used" in phone(site.url).go(link, 403).text
    assert snapshot(learn.root) == before
    (secret,) = tab.client.cookies.values()
    assert secret not in site.devices.path.read_text() and site.devices.path.stat().st_mode & 0o077 == 0
    assert site.devices.path.is_relative_to(Path.home())
    learn.wait(days=3)
    with serving(learn, HOST, site.port):
        assert "Max-Age" in tab.client.get("/").headers["Set-Cookie"]
        assert "Set-Cookie" not in tab.client.get("/").headers
    (device,) = learn.json("devices")
    assert (device["name"], device["by"]) == ("iPhone Safari", "code") and device["seen"] > device["paired"]


def test_a_code_can_be_typed_carelessly_but_not_late_and_not_for_another_workspace(learn, phone, tmp_path):
    with serving(learn, HOST) as site:
        tab, late = phone(site.url).go("/study", 403), site.devices.new_code().text
        learn.wait(minutes=10)
        for wrong in (late, Devices(tmp_path).new_code().text, "", "\0", "A" * 100_000):
            assert "mistyped, used" in tab.press(code=wrong, status=403).text
        code = site.devices.new_code().text.lower().replace("0", "o").replace("1", "l")
        wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
        tab.press(code=f" {wide} ", name="<b>小米\x1b[2J\n" + "x" * 99).go("/devices")
        assert "<b>" not in tab.html and learn.json("devices")[0]["name"] == "<b>小米 [2J " + "x" * 50


def test_a_second_tap_after_a_lost_reply_pairs_the_same_device_and_not_a_revoked_one(learn, phone):
    with serving(learn, HOST) as site:
        form = (tab := phone(site.url).go(site.pairing_link())).form()
        tab.send(form).client.cookies.clear()
        tab.send((form[0], {**form[1], "attempt": ""}), 403).send(form).go("/")
        assert len(learn.json("devices", "revoke", "--all")) == 1
        tab.send(form, 403)


def test_of_many_who_send_one_code_at_once_one_is_paired(learn):
    code = (devices := Devices(learn.root)).new_code().text
    with ThreadPoolExecutor(8) as pool:
        secrets = list(pool.map(lambda n: Devices(learn.root).pair(code, f"phone {n}"), range(8)))
    assert len(list(filter(None, secrets))) == len(devices.paired()) == 1


def test_a_browser_that_came_by_the_token_outlasts_a_restart_until_it_is_revoked(learn, phone):
    learn.deck(questions(2))
    with serving(learn, HOST) as site:
        tab = phone(site.url).go(site.link).go(site.link).go("/study").press("show")
    with serving(learn, HOST, site.port) as site:
        tab.press("good")
        assert len(learn.events("rating")) == 1
        other = phone(site.url).go(site.link)
        assert "several devices" in learn("devices", "revoke", "iphone safari", code=2).err
        assert "stops working" in learn("devices", "revoke", learn.json("devices")[1]["id"]).out
        assert "was revoked" in other.go("/", 403).text
        assert "link no longer works" in phone(site.url).go(site.link, 403).text
        tab.go("/")


def test_a_set_token_works_as_released_and_setting_another_shuts_its_browsers_out(learn, phone, monkeypatch):
    monkeypatch.setenv("LEARN_SERVE_TOKEN", "t" * 16)
    with serving(learn, HOST) as site:
        by_code, old = phone(site.url).go(site.pairing_link()).press(), phone(site.url, Accept="text/html")
        old.client.cookies.set(f"plainlearn-{site.port}", "t" * 16, HOST)
        assert "t" * 16 not in old.go("/").client.cookies.values()
        assert phone(site.url).go(f"/cards?q=a&token={'t' * 16}").url == f"{site.url}/cards?q=a"
        assert (
            old.client.get(f"{site.url}//example.test?token=x", follow_redirects=False).headers["Location"]
            == "/example.test"
        )
    monkeypatch.setenv("LEARN_SERVE_TOKEN", "u" * 16)
    with serving(learn, HOST, site.port):
        by_code.go("/")
        old.go("/", 403)


def test_the_computer_pairs_and_revokes_and_a_phone_only_itself(learn, phone, new_tab):
    with serving(learn, HOST) as site:
        computer = new_tab(site.url).go(site.link).go("/devices").press()
        code = re.search(r'data-code="(.*?)"', computer.html)[1]
        assert "<svg" in computer.html and computer.send(("/devices/waiting", {"code": code}), 204)
        tab = phone(site.url).go("/pair").press(code=code).go("/devices")
        computer.send(("/devices/waiting", {"code": code}), 205)
        ours, its = (device.id for device in site.devices.paired())
        assert ours not in tab.html
        tab.send(("/devices", {}), 400).send(("/devices/revoke", {"device": ours}), 400)
        unused = site.pairing_link()
        assert "iPhone" not in computer.go("/devices").press(its).text
        tab.go("/", 403).go(unused, 403)
        assert (
            "revoked"
            in tab.go(site.pairing_link()).press().go("/devices").press(site.devices.paired()[1].id, status=403).text
        )


def test_refusals_are_in_the_learners_language_and_a_damaged_list_lets_nobody_in(learn, phone):
    with serving(learn, HOST) as site:
        assert "还没有配对" in phone(site.url, **{"Accept-Language": "zh-CN"}).go("/", 403).text
        tab = phone(site.url).go(site.pairing_link()).press()
        learn("config", "language", "zh")
        assert "不能用这个名字" in phone(site.url, Host="example.test").go("/", 403).text
        for damage in ("", "[]", '{"devices": [{"id": 1}]}'):
            site.devices.path.write_text(damage)
            assert "learn devices" in tab.go("/", 500).text and str(site.devices.path) not in tab.html
            assert str(site.devices.path) in learn("devices", code=1).err


def test_the_commands_say_what_is_missing(learn):
    assert "learn serve --host" in learn("devices", "pair", code=1).err
    assert "no device 'x'" in learn("devices", "revoke", "x", code=2).err
    assert "--all" in learn("devices", "revoke", code=2).err
    assert learn.json("devices", "revoke", "--all") == learn.json("devices", "list") == []


def every_request(learn):
    """One for each route, aimed at a real card and picture, with a form that would change something."""
    card = learn.cards()[0]["id"]
    values = {"card": card, "name": "study", "name:path": "a.png"}
    form = {"action": "suspend", "card": card, "text": "Q: a\nA: b", "rating": "good", "device": "x"}
    for method, path, _page in (*PAGES, ("GET", "/static/page.js", None), ("GET", "/static/maths.ttf", None)):
        if path != "/manifest.webmanifest":
            address = re.sub(r"\{(.*?)\}", lambda part: values.get(part[1], "x"), path)
            yield method, address, form if method == "POST" else None


@pytest.fixture
def private(learn):
    learn.deck("Q: confidential\nA: ![](../a.png)\n", "confidential.md")
    learn.write("a.png", PNG)
    return learn


def test_a_revoked_device_and_a_stranger_get_nothing_at_any_address(private, phone):
    with serving(private, HOST) as site:
        revoked = phone(site.url).go(site.pairing_link()).press()
        assert revoked.client.get("/media/a.png").content == PNG
        private("devices", "revoke", "--all")
        before = snapshot(private.root), site.devices.path.read_bytes()
        for state, tab in {"revoked": revoked, "unpaired": phone(site.url)}.items():
            for method, address, form in every_request(private):
                got = tab.client.request(method, address, data=form, headers={"Origin": site.url})
                assert (got.status_code, got.headers["Plainlearn-Access"]) == (403, state), address
                assert "confidential" not in got.text and "<script" not in got.text
        assert (snapshot(private.root), site.devices.path.read_bytes()) == before
        assert revoked.client.get("/static/icon.svg").status_code == 200


@pytest.mark.parametrize("host", [None, HOST])
def test_another_sites_page_gets_nothing_at_any_address_even_in_a_paired_browser(private, new_tab, host):
    by_script = {"Origin": "http://example.test", "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "empty"}
    by_tag_on_another_port = {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"}
    by_its_own_name = {"Host": "example.test", "Origin": "http://example.test", "Sec-Fetch-Site": "same-origin"}
    with serving(private, host) as site:
        tab, before = new_tab(site.url).go(site.link), snapshot(private.root)
        for method, address, form in (*every_request(private), ("POST", "/pair", {"code": "x"})):
            for headers in (by_script, by_tag_on_another_port, by_its_own_name):
                got = tab.client.request(method, address, data=form, headers=headers)
                assert got.status_code == 403 and "confidential" not in got.text, (address, headers)
        assert snapshot(private.root) == before


def test_following_a_link_from_another_site_changes_nothing_at_any_address(private, new_tab):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document", "Sec-Fetch-Mode": "navigate"}
    before = snapshot(private.root)
    with serving(private) as site:
        tab = new_tab(site.url)
        for method, address, _form in every_request(private):
            if method == "GET":
                got = tab.client.get(address, params={"action": "suspend", "text": "owl"}, headers=link)
                assert got.status_code not in (403, 500), address
                assert (
                    "frame-ancestors 'none'" in (policy := got.headers["Content-Security-Policy"])
                    or "sandbox" in policy
                )
    assert snapshot(private.root) == before


def test_a_phone_cannot_name_a_repository_to_sync_with(learn, phone, tmp_path):
    subprocess.run(["git", "init", "--quiet", "--bare", remote := tmp_path / "other.git"], check=True)
    learn.deck(questions(1))
    with serving(learn, HOST) as site:
        tab = phone(site.url).go(site.pairing_link()).press()
        assert "learn sync --remote" in tab.send(("/sync", {"address": str(remote)}), 400).text
        assert not (learn.root / ".git").exists()
        learn("sync", "--remote", remote)
        assert "Up to date" in finished(tab.send(("/sync", {}))).text


def test_behind_a_proxy_only_the_computers_own_link_makes_a_browser_the_computer(learn, new_tab):
    """A proxy that adds no header, or a tunnel, makes a phone's requests look just like these."""
    with serving(learn, url="https://learn.example.test") as site:
        here, own_link = f"http://{HOST}:{site.port}", site.access.links()[-1]
        by_code = new_tab(here).go("/pair").press(code=site.devices.new_code().text, name="Tablet")
        by_token = new_tab(here).go(f"/?{site.link.partition('?')[2]}&computer=guessed")
        computer = new_tab(here).go(own_link)
        assert computer.url == f"{here}/" and "Tablet" not in by_token.go("/devices").text
        for tab in (by_code, by_token):
            tab.send(("/devices", {}), 400).send(("/devices/revoke", {"device": site.devices.paired()[2].id}), 400)
        by_code.go(own_link).send(("/devices", {}))
    with serving(learn, port=site.port, url="https://learn.example.test"):
        assert "Tablet" in computer.send(("/devices", {})).text
