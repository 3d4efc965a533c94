import http.client
from contextlib import closing

import pytest

from plainlearn.web.access import Access, ServeOptions
from tests.driver import questions
from tests.web.serving import PNG, serving, wav


def status_of(site, path, method="GET", body=None, **headers):
    """The path goes out as it is written, dots and all."""
    with closing(http.client.HTTPConnection("127.0.0.1", site.port)) as connection:
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        return connection.getresponse().status


def test_only_the_servers_own_names_are_answered(site):
    own = ("localhost", f"localhost:{site.port}", "127.0.0.1:9999", "[::1]:80", "LOCALHOST.")
    foreign = ("example.test", "localhost.example.test", "127.0.0.1.example.test", "localhost@example.test", "")
    for path in ("/", "/static/base.css"):
        assert [status_of(site, path, Host=host) for host in own + foreign] == [200] * 5 + [403] * 5


def test_with_a_token_any_address_is_known_but_no_strangers_name(learn):
    names = ("192.0.2.7:8720", "[2001:db8::1]", "desk.example.test:8720", "other.example.test")
    guarded, open_ = (
        Access(learn.root, ServeOptions(host), ("127.0.0.1", 80), print) for host in ("desk.example.test", None)
    )
    assert [guarded.knows(name) for name in names] == [True, True, True, False]
    assert not any(map(open_.knows, names))


def test_a_post_must_come_from_the_servers_own_origin(learn, site):
    learn.deck(questions(1))
    request = (site, f"/cards/{learn.cards()[0]['id']}", "POST", "action=suspend")
    for origin in ("http://example.test", "null", "http://127.0.0.1:1", site.url + ".example.test"):
        assert status_of(*request, Origin=origin) == 403
    assert status_of(*request) == status_of(*request, Origin=site.url, Sec_Fetch_Site="cross-site") == 403
    assert learn.events() == []
    assert status_of(*request, Origin=site.url) == 303 and learn.cards()[0]["state"] == "suspended"


def test_another_site_may_link_here_and_nothing_else(site):
    kinds = ("document", "iframe", "image", "script", "empty")
    statuses = [status_of(site, "/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest=kind) for kind in kinds]
    assert statuses == [200, 403, 403, 403, 403]


def test_a_host_requires_the_token_for_everything(learn, new_tab):
    learn.deck(questions(1))
    learn.write("a.png", PNG)
    with serving(learn, host="127.0.0.1") as site:
        for path in ("/", "/?token=", "/?token=%E9%94%99", "/media/a.png", "/static/base.css"):
            assert status_of(site, path) == status_of(site, path, Cookie=f"plainlearn-{site.port}=wrong") == 403
        assert status_of(site, "/lookup", "POST", "text=a", Origin=site.url) == 403
        tab = new_tab(site.url).go(site.link)
        assert "token" in site.link and "token" not in tab.url
        assert "Reviewed 1 card." in tab.go("/study").press("show", "good").text


def test_only_media_inside_the_workspace_is_served(learn, site, tab, tmp_path):
    (outside := tmp_path / "outside.png").write_bytes(PNG)
    learn.deck("Q: ![](../../outside.png) ![](link.png) ![](up/outside.png) ![](猫 #1.png)\nA: b\n")
    learn.write("decks/猫 #1.png", PNG)
    learn.write("decks/page.html", "<script></script>")
    for name, target in {"link.png": outside, "up": tmp_path, "deck.png": "deck.md", "loop.png": "loop.png"}.items():
        (learn.root / "decks" / name).symlink_to(target)
    refused = (
        "../outside.png", "%2e%2e/outside.png", "decks/..%2f..%2foutside.png", f"/{outside}", "decks/link.png",
        "decks/up/outside.png", "decks/deck.png", "decks/loop.png", "decks/deck.md", "decks/page.html", "a%00.png",
        "x" * 5000 + ".png",
    )  # fmt: skip
    assert [status_of(site, f"/media/{name}") for name in refused] == [404] * len(refused)
    assert status_of(site, "/static/../guard.py") == 404
    assert tab.go("/study").text.count("is not in the workspace") == 3
    assert f'src="{(url := "/media/decks/%E7%8C%AB%20%231.png")}"' in tab.html and tab.client.get(url).content == PNG


def test_a_sound_can_be_fetched_in_parts_as_phones_do(learn, tab):
    learn.write("a.wav", wav())
    part = tab.client.get("/media/a.wav", headers={"Range": "bytes=0-3"})
    assert (part.status_code, part.content, part.headers["Content-Type"]) == (206, b"RIFF", "audio/wav")


@pytest.mark.parametrize("back", ["//example.test", "http://example.test", "/\\example.test", "javascript:1"])
def test_the_way_back_from_editing_stays_on_this_site(learn, tab, back):
    learn.deck(questions(1))
    assert back not in tab.client.get(f"/cards/{learn.cards()[0]['id']}/edit", params={"back": back}).text
