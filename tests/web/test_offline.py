"""The server's side of offline review, and one trip in a browser. long_offline.py has the rest."""

import json
import struct

import pytest

from plainlearn.web.rendering import STATIC
from tests.driver import questions
from tests.review.test_held import BEGIN, act
from tests.web.phone import SCREEN, Phone
from tests.web.serving import PNG, serving, wav

DECK = "Q: Which bird? ![it](<media/an owl.png>)\nA: <script>x</script> ![](media/hoot.wav) $x^2$\n\n"


@pytest.fixture
def post(learn, site, tab):
    learn.deck(DECK + questions(2))
    learn.write("decks/media/an owl.png", PNG)
    learn.write("decks/media/hoot.wav", wav())

    def send(name, status=200, **fields):
        data = {key: value if isinstance(value, str) else json.dumps(value) for key, value in fields.items()}
        response = tab.client.post(f"/offline/{name}", data=data, headers={"Origin": site.url})
        assert response.status_code == status, response.text
        return response.json() if status == 200 else response.text

    return send


def test_the_app_has_icons_of_the_sizes_that_it_names_and_every_file_that_its_worker_keeps(tab):
    for icon in tab.client.get("/manifest.webmanifest").json()["icons"]:
        assert "{}x{}".format(*struct.unpack(">II", tab.client.get(icon["src"]).content[16:24])) == icon["sizes"]
    files = json.loads(tab.client.get("/worker.js").text.split("STATIC_FILES = ")[1].partition(";")[0])
    assert len(files) == len(list(STATIC.iterdir())) + 1
    assert {tab.client.head(file).status_code for file in files} == {200}


def test_a_week_is_sent_again_only_after_a_change_and_describes_its_cards_once(learn, post):
    week = post("week")["week"]
    assert week["starts"][:2] == [BEGIN - 5 * 3_600_000, BEGIN + 19 * 3_600_000]
    assert post("week")["week"]["cards"] == week["cards"]
    assert [event["type"] for event in learn.events()] == ["card"] * 3
    learn.grade("q0", "easy")
    later = post("week", known=week["state"])["week"]
    assert len(later["days"][0]["versions"]) == 2
    assert "week" not in post("week", known=post("week")["week"]["state"])


def test_a_card_comes_as_a_sitting_shows_it_with_its_media(post, tab):
    planned = post("week")["week"]["cards"][0]
    (card,) = post("cards", cards=[[planned["version"], planned["day"]], ["0" * 16, planned["day"]]])["cards"]
    assert card["key"] == planned["key"]
    online = [tab.go("/study").html, tab.press("show").html]
    for side, page in zip(("front", "back"), online, strict=True):
        assert card[side].split("<article")[1].split("</article>")[0] in page
    assert "<script" not in card["back"]
    assert [len(tab.client.get(file["address"]).content) for file in card["media"]] == [len(PNG), len(wav())]
    assert [file["size"] for file in card["media"]] == [len(PNG), len(wav())]


def test_acts_go_only_to_their_own_workspace_and_a_sitting_that_ends_is_synced(learn, site, post, monkeypatch):
    synced = []
    monkeypatch.setattr(site, "sync_later", lambda: synced.append(len(learn.events("sitting"))))
    learn("config", "auto_sync", "true")
    rating, workspace = act(learn.card("q0"), after=0), post("week")["workspace"]
    acts = [rating, act(learn.card("q0"), after=0, kind="end", ratings={rating["id"]: rating["version"]})]
    assert post("acts", workspace="another", clock=BEGIN, acts=acts)["taken"] == learn.events("rating") == []
    for _time in range(2):
        assert len(post("acts", workspace=workspace, clock=BEGIN, acts=acts)["taken"]) == 2
    assert (len(learn.events("rating")), synced) == (1, [1])
    for name, fields in (("acts", {"acts": "["}), ("acts", {"acts": [{}] * 501}), ("cards", {"cards": [["a", 0]]})):
        assert "cannot be read" in post(name, 400, workspace=workspace, clock=BEGIN, **fields)


def test_a_trip_with_no_server(learn, browser):
    learn.deck(DECK + questions(2))
    learn.write("decks/media/an owl.png", PNG)
    with browser.new_context(**SCREEN) as context:
        with serving(learn) as site:
            phone = Phone(context, site.url).turn_on()
        phone.go("/cards").page.wait_for_function("() => document.querySelector('.card img')?.naturalWidth === 2")
        assert phone.rate("again", "easy") == ["Which bird?", "q0"]
        assert phone.press("undo").go().rate("good", "good", "good") == ["q0", "q1", "Which bird?"]
        phone.says("4 ratings are waiting")
        learn.wait(days=1)
        phone.set_clock()
        with serving(learn, port=site.port):
            phone.has_week().says("No ratings are waiting")
        assert phone.faults == []
    assert [card["reps"] for card in learn.cards()] == [2, 1, 1]
    assert {event["day"] for event in learn.events("rating")} == {"2026-03-02"}
    assert "Cards: 3 | Again: 1 | Good: 3" in learn.read("memory/conversations/2026-03-02.md")


@pytest.mark.parametrize("first", ["sitting", "device"])
@pytest.mark.parametrize("address", ["/study", "/study?cram=1"])
def test_a_press_that_the_device_took_over_counts_once_whichever_arrives_first(learn, post, tab, first, address):
    workspace, form = post("week")["workspace"], tab.go(address).press("show").form("again")
    held = act({"id": form[1]["card"], "front": ""}, "again", after=0, id=form[1].get("once", "0" * 16))
    ways = [lambda: tab.send(form), lambda: post("acts", workspace=workspace, clock=BEGIN, acts=[held])]
    for send in ways if first == "sitting" else reversed(ways):
        send()
    assert [event["id"] for event in learn.events("rating")] == [held["id"]]
    tab.press("undo")
    assert [event["target"] for event in learn.events("undo")] == [held["id"]]
    tab.press("show", "good")
    assert [event["rating"] for event in learn.events("rating")] == ["again", "good"]


def test_a_press_that_the_device_took_over_and_undid_is_asked_again(learn, post, tab):
    workspace, form = post("week")["workspace"], tab.go("/study").press("show").form("good")
    held = act(card := {"id": form[1]["card"], "front": ""}, after=0, id=form[1].get("once", "0" * 16))
    post("acts", workspace=workspace, clock=BEGIN, acts=[held, act(card, after=0, kind="undo", target=held["id"])])
    assert "Which bird?" in tab.send(form).text and len(learn.events("rating")) == 1
    tab.press("show", "easy")
    assert learn.cards()[0]["reps"] == 1


def test_a_card_that_is_suspended_on_the_phone_leaves_its_week(learn, site, browser):
    learn.deck(questions(2))
    with browser.new_context(**SCREEN) as context:
        phone = Phone(context, site.url).turn_on().go(f"/cards/{learn.card('q0')['id']}").says("2")
        phone.page.click("main button[value=suspend]")
        phone.says("1 card")
        assert phone.go("/offline/review").finish_day() == ["q1"]
