import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.driver import questions
from tests.web.serving import serving
from tests.web.test_importing import finished


def test_a_first_sync_adds_the_remote_and_a_later_one_says_what_moved(learn, twin, tab, tmp_path):
    subprocess.run(["git", "init", "--quiet", "--bare", remote := tmp_path / "remote.git"], check=True)
    learn.deck(questions(1))
    assert "could not be reached" in finished(tab.go("/sync").press(address=f"{remote}x")).text
    assert tab.form()[1] == {"address": f"{remote}x"}
    assert "Up to date with origin" in finished(tab.press(address=str(remote))).text
    twin.deck(questions(2, "other"), "other.md")
    twin("sync", "--remote", remote)
    learn.grade("q0", "good")
    assert "Ratings not sent yet 1" in tab.go("/sync").text
    assert "2 more cards" in finished(tab.press()).text and "Sent: 1 review" in tab.text
    assert "Ratings not sent yet 0" in tab.text


def test_a_remote_that_wants_a_password_fails_at_once_with_the_remedy(learn, tab, monkeypatch, tmp_path):
    class Asking(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="git"')
            self.end_headers()

    (asker := tmp_path / "ask").write_text(f"#!/bin/sh\ntouch {tmp_path}/asked\n")
    asker.chmod(0o755)
    monkeypatch.setenv("GIT_ASKPASS", str(asker))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    learn.deck(questions(1))
    with HTTPServer(("127.0.0.1", 0), Asking) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            learn("sync", "--remote", f"http://secret@127.0.0.1:{server.server_port}/a.git", code=1)
            finished(tab.go("/sync").press())
        finally:
            server.shutdown()
    assert "prompts disabled" in tab.text and "credential helper" in tab.text and "secret" not in tab.html
    assert not (tmp_path / "asked").exists()


def test_a_link_on_another_site_starts_a_sitting_that_syncs_nothing(learn, new_tab, tmp_path):
    subprocess.run(["git", "init", "--quiet", "--bare", remote := tmp_path / "remote.git"], check=True)
    learn("config", "auto_sync", "true")
    learn("sync", "--remote", remote)
    learn.deck(questions(1))

    def pushed():
        return subprocess.check_output(["git", "-C", remote, "log", "--all", "--name-only"], text=True)

    with serving(learn) as site:
        link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
        assert "q0" in new_tab(site.url).client.get("/study", headers=link).text
    assert "deck.md" not in pushed()
    with serving(learn) as site:
        new_tab(site.url).go("/study")
        assert "deck.md" in pushed()


def test_an_automatic_sync_is_shown_and_those_asked_for_meanwhile_are_one(learn, new_tab, monkeypatch):
    began, may_end = threading.Event(), threading.Event()

    def slow(_collection):
        began.set(), may_end.wait()
        return ["3 cards arrived"]

    learn.deck(questions(1))
    monkeypatch.setattr("plainlearn.web.site.auto_sync", slow)
    with serving(learn) as site:
        site.sync_later(), began.wait(), site.sync_later(), site.sync_later()
        shown = (tab := new_tab(site.url)).go("/sync").text
        may_end.set()
        assert "Syncing" in shown and "3 cards arrived" in finished(tab).text
    assert site.warnings == ["3 cards arrived"] * 2
