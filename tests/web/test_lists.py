import json
import re
from html import unescape
from urllib.parse import urlencode

import pytest

from tests.driver import questions, snapshot
from tests.web.serving import serving


def fronts(tab, query):
    tab.go(f"/cards?{urlencode(query)}")
    return [unescape(front) for front in re.findall(r'name="card" value="\w+" aria-label="([^"]*)"', tab.html)]


def link(tab, pattern):
    return unescape(re.search(rf'href="({pattern}[^"]*)"', tab.html)[1])


def states(learn):
    return [{key: value for key, value in card.items() if key != "line"} for card in learn.cards()]


@pytest.mark.parametrize("others", [3, 3001])
def test_exact_matches_come_first(learn, tab, others):
    learn.deck(questions(others, "report") + "Q: a port of call\nA: b\n\nQ: 港口\nA: Port\n\nQ: port\nA: 港\n")
    learn.write("words/po.json", json.dumps({"port": {"definition": "harbour", "phonetic": "/pɔːt/"}}))
    found = fronts(tab, {"q": "port"})
    assert {*found[:3]} == {"port", "port /pɔːt/", "港口"} and f"{others + 4:,} cards" in tab.text
    assert others > 3 or found[2:5] == ["港口", "a port of call", "report0"]
    assert fronts(tab, {"q": "port", "reverse": "1", "page": "99"})[-1] == found[0]
    assert fronts(tab, {"q": "port", "sort": "file"})[0] == "report0"


def test_phrases_and_tags_are_found_as_any_keyboard_types_them(learn, tab):
    learn.deck("Q: put it off\nA: a\n\nQ: put off\nA: b\n\nQ: #include\nA: c\n\nQ: HF radio\nA: d\n")
    learn.deck("---\ntags: [HF/verbs]\n---\nQ: go\nA: e\n", "often.md")
    assert fronts(tab, {"q": '"put off"'}) == fronts(tab, {"q": "“put off”"}) == ["put off"]
    assert fronts(tab, {"q": "put off"}) == ["put off", "put it off"]
    assert fronts(tab, {"q": "#HF"}) == fronts(tab, {"q": "＃hf"}) == [card["front"] for card in learn.cards("#HF")]
    assert fronts(tab, {"q": "#HF"}) == ["go"] and fronts(tab, {"q": "#include"}) == ["#include"]


def test_a_card_leads_back_to_its_place_in_the_list(learn, tab):
    learn.deck(questions(60))
    place = f"/cards?q=q&page=2#card-{learn.card('q50')['id']}"
    tab.go("/cards?q=q&page=2").go(link(tab, "/cards/[0-9a-f]{16}")).press("suspend")
    assert link(tab, r"/cards\?q") == place and link(tab, r"/cards/\w+/edit").endswith(urlencode({"back": place}))
    assert "Back to the list" not in tab.go(f"/cards/{learn.card('q1')['id']}?back=//example.org/cards?").text


CHANGES = [
    (["suspend"], {}),
    (["unsuspend"], {}),
    (["bury"], {}),
    (["unbury"], {}),
    (["reset"], {}),
    (["reschedule", "3-5"], {"when": "3-5"}),
    (["postpone", "--over", "2"], {"over": "2"}),
    (["flag", "red"], {"colour": "red"}),
    (["tag", "a b"], {"tags": "a b"}),
    (["untag", "old"], {"tags": "old"}),
    (["move", "other"], {"to": "other"}),
    (
        ["replace", "--regex", "--in", "front", "(q)", "$1$1"],
        {"old": "(q)", "new": "$1$1", "regex": "on", "in": "front"},
    ),
    (["delete"], {}),
]


@pytest.mark.parametrize(("command", "fields"), CHANGES, ids=[command[0] for command, _fields in CHANGES])
def test_a_change_does_what_its_command_does_once_and_is_undone(learn, twin, tab, command, fields):
    for each in (learn, twin):
        each.deck(questions(4) + questions(1, "kept"))
        each("tag", "old", "--search", "q1", "--yes")
        for front in ("q0", "q1"):
            each.grade(front, "good")
    learn.wait(days=30)
    for each in (learn, twin):
        each("suspend", "--search", "q2")
        each("bury", "--search", "q3")
    before, files = states(learn), snapshot(learn.root)
    form = tab.go(f"/cards/change?{urlencode({'action': command[0], 'which': 'all', 'q': 'q*', **fields})}").form(
        "confirm"
    )
    assert "Cards found: 4" in tab.text and snapshot(learn.root) == files
    report = twin(*command, "--search", "q*", "--yes").out.splitlines()[-1]
    assert report in tab.send(form).text and states(learn) == states(twin)
    events = learn.events()
    assert report in tab.send(form).text and learn.events() == events
    undoing = tab.form(re.search(r'name="done" value="([^"]+)"', tab.html)[1])
    assert "Undone" in tab.send(undoing).text and states(learn) == before
    events = learn.events()
    assert "Undone" in tab.send(undoing).send(form).text and learn.events() == events


def test_a_change_to_many_counts_once_over_a_restart_and_its_undo_leaves_later_work(learn, new_tab):
    learn.deck(questions(210))
    with serving(learn) as site:
        form = (tab := new_tab(site.url)).go("/cards/change?action=bury&which=all").form("confirm")
        tab.send(form)
    learn("suspend", "--search", "q209")
    with serving(learn) as site:
        (tab := new_tab(site.url)).send(form)
        assert len(learn.events("bury")) == 210
        tab.press(re.search(r'name="done" value="([^"]+)"', tab.html)[1])
    assert (len(learn.cards("is:buried")), len(learn.cards("is:suspended"))) == (0, 1)


def test_only_the_ticked_cards_change_and_only_as_they_were_counted(learn, tab):
    learn.deck(questions(3))
    ticked = "&".join(f"card={learn.card(front)['id']}" for front in ("q0", "q2"))
    assert "No card is ticked" in tab.go("/cards/change?action=delete&which=ticked").text
    assert "is no due day" in tab.go(f"/cards/change?action=reschedule&when=soon&{ticked}", 400).text
    assert "To suspend: 2" in tab.go(f"/cards/change?action=suspend&which=ticked&page=1&{ticked}").text
    assert "page=1" in tab.press("confirm").url and [card["front"] for card in learn.cards("-is:suspended")] == ["q1"]
    form = tab.go("/cards/change?action=delete&which=all").form("confirm")
    learn.deck(questions(4))
    assert "changed meanwhile" in tab.send(form, 409).text and "To delete: 4" in tab.text and len(learn.cards()) == 4


def test_a_word_that_does_not_come_up_says_so_and_can_be_queued(learn, tab, dictionaries):
    words = {word: {"definition": "x", "queued": word == "haste"} for word in ("harbor", "haste", "hat")}
    learn.write("words/ha.json", json.dumps(words))
    learn.deck(questions(2))
    learn("bury", "--search", "q0")
    assert "new 2 not queued 2 new, buried today 1" in tab.go("/progress").text and learn.json("due")["new"] == 2
    assert "2 cards" in tab.go(link(tab, r"/cards\?q=-is")).text
    assert fronts(tab, {"q": "is:unqueued"}) == ["harbor", "hat"]
    form = tab.go(f"/cards/{learn.card('harbor')['id']}").form("queue")
    assert "saved but not queued" in tab.text and "not queued" not in tab.send(form).send(form).text
    assert learn.json("due")["new"] == 3 and len(learn.events("lookup")) == 1
    learn("suspend", "--search", "haste")
    assert "This card is suspended" in tab.go("/lookup").press(text="haste").text
    assert "suspended" not in tab.press("unsuspend").text and not learn.cards("is:suspended")


def test_a_chinese_page_names_events_and_the_vocabulary_in_chinese(learn, tab):
    learn("config", "language", "zh")
    learn.write("words/ha.json", json.dumps({"harbor": "港口"}))
    learn.deck("Q: 甲\nA: 乙\n")
    card = learn.grade("甲", "good")["id"]
    for command in (["flag", "red"], ["bury"], ["unbury"], ["reset"], ["replace", "乙", "丙", "--yes"]):
        learn(*command, card)
    history = tab.go(f"/cards/{card}").text.partition("历史")[2]
    assert "沿用" in history and set(re.findall("[a-z./]+", history)) == {"laptop", "decks/deck.md"}
    assert "vocabulary" not in tab.go(f"/cards/{learn.card('harbor')['id']}").text
