"""HTTPS with real parts: Caddy in front, Chromium checking certificates, and zbar reading the QR codes."""

import socket
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from plainlearn.web.certificates import Authority
from tests.driver import questions
from tests.reminders.standins import until
from tests.web.serving import Tab, serving
from tests.web.test_https import own_files
from tests.web.trusting import launched_trusting

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@contextmanager
def caddy(address, port, site, extra=""):
    """On loopback, with no admin socket, and asking nobody for a certificate."""
    Path("Caddyfile").write_text(
        "{\nadmin off\nauto_https off\nocsp_stapling off\n}\n"
        f"{address}:{port} {{\nbind 127.0.0.1\n{extra}\n}}\n".replace("UPSTREAM", f"127.0.0.1:{site.port}")
    )

    def is_listening():
        assert running.poll() is None, Path("caddy.log").read_text()
        with socket.socket() as trial:
            return trial.connect_ex(("127.0.0.1", port)) == 0

    with open("caddy.log", "w") as log, subprocess.Popen(["caddy", "run"], stderr=log) as running:
        try:
            until(is_listening)
            yield
        finally:
            running.terminate()


def pair_and_rate(learn, page, link):
    page.goto(link)
    page.get_by_role("button", name="Pair").tap()
    page.wait_for_url(origin := link.partition("pair?")[0])
    assert page.evaluate("isSecureContext && 'serviceWorker' in navigator")
    page.goto(f"{origin}study")
    page.locator("button[value=show]").tap()
    page.locator("button[value=good]").tap()
    until(lambda: learn.events("rating"))


def scanned(element):
    element.screenshot(path="code.png")
    return subprocess.run(["zbarimg", "-q", "--raw", "code.png"], capture_output=True, text=True).stdout.strip()


@pytest.mark.parametrize("rewriting", ["", "header_up Host {upstream_hostport}"], ids=["usual", "host rewritten"])
def test_behind_caddy_a_phone_pairs_studies_and_is_revoked(learn, rewriting):
    learn.deck(questions(2))
    port, (certificate, key) = free_port(), own_files(Path.cwd(), "desk.local")
    with (
        serving(learn, url=f"https://desk.local:{port}") as site,
        caddy("https://desk.local", port, site, f"tls {certificate} {key}\nreverse_proxy UPSTREAM {{\n{rewriting}\n}}"),
        launched_trusting(Authority().folder / "authority.pem") as browser,
    ):
        page = browser.new_page(**PHONE)
        assert page.goto(site.url).status == 403
        pair_and_rate(learn, page, site.pairing_link())
        learn("devices", "revoke", "--all")
        page.goto(f"{site.url}/cards")
        expect(page.get_by_role("alert")).to_contain_text("This device was revoked")


@pytest.mark.parametrize("rewriting", ["", "header_up Host {upstream_hostport}"], ids=["usual", "host rewritten"])
def test_caddy_in_front_of_the_loopback_server_lets_nobody_in(learn, site, rewriting):
    port = free_port()
    with (
        caddy("http://", port, site, f"reverse_proxy UPSTREAM {{\n{rewriting}\n}}"),
        closing(Tab(f"http://127.0.0.1:{port}").client) as client,
    ):
        for host in ("localhost", f"127.0.0.1:{site.port}", "desk.local"):
            got = client.get("/", headers={"Host": host, "Connection": "X-Forwarded-For, X-Forwarded-Host"})
            assert got.status_code == 403 and "came through a proxy" in got.text


def test_from_the_computers_page_to_a_secure_context_on_a_phone_that_trusts_only_the_download(learn):
    learn.deck(questions(2))
    with serving(learn, "127.0.0.1", https=True, url=f"https://desk.local:{(port := free_port())}", port=port) as site:
        with launched_trusting(None) as browser:
            computer, page = browser.new_page(color_scheme="dark"), browser.new_page(**PHONE)
            computer.goto(site.access.links()[-1].replace("/?", "/devices?"))
            computer.get_by_role("button", name="Pair a phone").click()
            expect(computer.locator(".qr")).to_have_count(2)
            trust, pair = map(scanned, computer.locator(".qr").all())
            page.goto(trust)
            assert not page.evaluate("isSecureContext")
            with page.expect_download() as download:
                page.get_by_role("link", name="Download for Android").tap()
            download.value.save_as(saved := Path(download.value.suggested_filename).absolute())
            with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
                page.goto(pair)
        with launched_trusting(saved) as browser:
            pair_and_rate(learn, browser.new_page(**PHONE), pair)
            assert browser.new_page().goto(f"https://127.0.0.1:{port}/pair").ok


def test_the_page_that_shows_a_code_lists_the_phone_once_it_is_in(learn):
    with serving(learn, "127.0.0.1") as site, launched_trusting(None) as browser:
        (computer := browser.new_page()).goto(site.link.replace("/?", "/devices?"))
        computer.get_by_role("button", name="Pair a phone").click()
        site.devices.pair(computer.locator(".code").inner_text(), "Pocket")
        expect(computer.locator(".device").last).to_contain_text("Pocket")
        expect(computer.locator(".qr")).to_have_count(0)


def test_chromium_refuses_the_authoritys_signature_on_any_other_name(learn):
    certificate, key = own_files(Path.cwd(), "bank.test")
    with (
        serving(learn, "127.0.0.1", cert=certificate, key=key) as site,
        launched_trusting(Authority().folder / "authority.pem") as browser,
    ):
        with pytest.raises(Error, match=r"ERR_CERT_(INVALID|NAME_CONSTRAINT)"):
            browser.new_page().goto(site.url)
        own_files(Path.cwd(), "desk.local")
        assert browser.new_page().goto(f"https://desk.local:{site.port}").status == 403
