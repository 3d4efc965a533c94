import json
import re
from html import unescape

from tests.driver import questions
from tests.web.serving import essence


def test_the_first_page_counts_each_deck_and_names_a_broken_file(learn, tab):
    learn.deck(questions(3, "a"), "a.md")
    learn.deck(questions(1, "b") + "Q: lost\n", "b.md")
    learn.grade("a0", "again")
    assert "decks/b.md:4: this question has no answer" in tab.go("/").text
    assert "4 cards for today" in tab.text and "a 2 1 0 3 b 1 0 0 1" in tab.text


def test_the_first_page_has_the_tree_of_decks_within_their_limits(learn, tab):
    learn.deck("---\nnew_per_day: 2\n---\n" + questions(5, "a"), "dutch/nouns.md")
    learn.deck(questions(1, "b"), "dutch/verbs.md")
    assert "dutch 3 0 0 6 nouns 2 0 0 5 verbs 1 0 0 1" in tab.go("/").text
    assert 'href="/study?deck=dutch"' in tab.html and "1/3" in tab.go("/study?deck=dutch").text


def test_pages_follow_the_setting_and_else_the_browser(learn, tab):
    learn.deck(questions(1))
    tab.client.headers["Accept-Language"] = "zh-CN,zh;q=0.9"
    assert "显示答案" in tab.go("/study").text and 'lang="zh-Hans"' in tab.html
    learn("config", "language", "en")
    assert "1 card for today" in tab.go("/").text


def test_the_list_is_searched_filtered_and_paged(learn, tab):
    learn.deck(questions(120))
    learn.deck("---\ntags: [exam]\n---\nQ: Straße\nA: street\n", "german.md")
    learn("suspend", learn.card("q7")["id"])

    def fronts(query):
        return re.findall(r'<span class="line">(\w+)</span><span class="line muted">', tab.go(f"/cards?{query}").html)

    assert fronts("q=STRASSE+street") == fronts("tag=exam") == fronts("deck=german&state=") == ["Straße"]
    assert fronts("state=suspended") == ["q7"] and fronts("q=%27+OR+1%3D1") == []
    assert fronts("deck=deck&page=2") == [f"q{n}" for n in range(50, 100)] and "deck=deck&amp;page=3" in tab.html
    assert fronts("page=99")[-1] == "Straße"
    assert fronts("q=is:suspended+or+tag:exam&sort=front&reverse=1") == ["Straße", "q7"]
    assert "Straße" in tab.go(unescape(re.search(r'href="(/study\?search=[^"]*)"', tab.html)[1])).text
    assert "did you mean 'due'" in tab.go("/cards?q=is:deu", 400).text and 'value="is:deu"' in tab.html
    learn("searches", "save", "last", "q11_", "--sort", "front", "--reverse")
    assert 'href="/study?deck=last"' in tab.go("/").html and "q119" in tab.go("/study?deck=last").text


def test_a_card_shows_its_history_and_can_be_suspended(learn, tab):
    learn.deck(questions(1))
    card = learn.grade("q0", "again", "easy")
    learn("undo")
    tab.go(f"/cards/{card['id']}").press("suspend")
    assert re.search(r"09:00 suspend laptop .* Easy \(undone\) laptop .* Again laptop", tab.text)
    tab.press("unsuspend")
    assert learn.card("q0")["state"] == "learning"


def test_a_wrong_address_gets_its_cause(learn, tab):
    learn.deck(questions(1))
    for path, status, cause in (
        ("/nowhere", 404, "no page"),
        ("/cards/ffffffff", 404, "no card 'ffffffff'"),
        ("/study?deck=nope", 400, "the decks are: deck"),
        ("/study?limit=-1", 400, "whole number"),
        ("/sprint?minutes=7", 400, "25 15 45"),
        ("/cards?state=x", 400, "new learning"),
    ):
        assert cause in tab.go(path, status).text


def test_editing_changes_only_the_cards_lines_and_keeps_its_history(learn, tab):
    text = "# 笔记和一些说明文字\r\n\r\nQ: 猫\r\nA: {}\r\n\r\nQ: 狗\r\nA: dog\r\n"
    deck = learn.deck(text.format("cta").encode("gb18030"))
    card = learn.grade("猫", "good")
    assert tab.go(f"/cards/{card['id']}/edit").form()[1]["text"] == "Q: 猫\nA: cta"
    assert "decks/deck.md:3: this question has no answer" in tab.press(text="Q: 猫", status=409).text
    tab.press(text="Q: 猫\r\nA: cat\r\n")
    assert deck.read_bytes() == text.format("cat").encode("gb18030")
    assert tab.url.endswith(card["id"]) and learn.card("猫")["reps"] == 1


def test_a_card_with_both_sides_changed_is_the_same_card(learn, tab):
    learn.deck("Q: Volume of a spere?\nA: r^2\n")
    card = learn.grade("Volume of a spere?", "good")
    learn("suspend", card["id"])
    tab.go(f"/cards/{card['id']}/edit").press(text="Q: How much does a ball hold?\nA: 4/3 pi r^3")
    assert [(each["id"], each["state"], each["reps"]) for each in learn.cards()] == [(card["id"], "suspended", 1)]


def test_a_text_that_is_no_card_comes_back_in_its_box(learn, tab):
    deck = learn.deck(before := "Q: a\nA: b\n\nQ: c\nA: d\n")
    tab.go(f"/cards/{learn.card('c')['id']}/edit")
    assert "put a Q: line" in tab.press(text="c\nA: e", status=409).text and tab.form()[1]["text"] == "c\nA: e"
    assert "deletes nothing" in tab.press(text="", status=409).text and tab.form()[1]["text"] == "Q: c\nA: d"
    assert deck.read_text() == before


def test_the_box_holds_the_card_alone_and_a_new_section_survives_two_saves(learn, tab):
    deck = learn.deck("Q: a\nA: b\n\n# Notes\nprose\n")
    tab.go(f"/cards/{learn.grade('a', 'good')['id']}/edit")
    assert tab.form()[1]["text"] == "Q: a\nA: b"
    form, rest = tab.form(text="Q: c\nA: d"), "\n\n# New\nmore\n\n# Notes\nprose\n"
    deck.write_text("Q: a\nA: b" + rest)
    tab.send(form).send(form)
    assert deck.read_text() == "Q: c\nA: d" + rest


def test_a_note_in_a_vault_is_edited_by_its_plugins_settings(learn, tab):
    settings = {"settings": {"flashcardTags": ["#ask"], "singleLineCardSeparator": "=>"}}
    learn.write(".obsidian/plugins/obsidian-spaced-repetition/data.json", json.dumps(settings))
    learn.write("note.md", "#ask\n\nsun => star\nmoon => satellite\n")
    assert tab.go(f"/cards/{learn.card('sun')['id']}/edit").form()[1]["text"] == "sun => star"


def test_an_edit_does_not_silently_replace_one_made_elsewhere_or_break_a_shard(learn, tab):
    shard = learn.write("words/ha.json", '{\n"harbor": {"definition": "port"},\n"haste": {"definition": "hurry"}\n}')
    tab.go(f"/cards/{learn.card('harbor')['id']}/edit")
    shard.write_text(before := shard.read_text().replace("port", "haven"))
    mine = '"harbor": {"definition": "dock"},'
    assert "changed elsewhere" in tab.press(text=mine, status=409).text and mine in tab.text
    assert "words/ha.json" in tab.press(text=mine[:-1], status=409).text and shard.read_text() == before
    tab.press(text=mine)
    assert json.loads(shard.read_text()) == {"harbor": {"definition": "dock"}, "haste": {"definition": "hurry"}}


def test_a_look_up_leaves_the_terminals_events_and_counts_once(learn, twin, tab, dictionaries):
    form = tab.go("/lookup").form(text="serendipity")
    assert "Look-ups 1" in tab.send(form).send(form).reload().text
    assert "Did you mean receive" in tab.press(text="recieve").text
    assert "Which do you mean?" in tab.press(text="apple, banana").text
    tab.press("list")
    assert "a word-by-word gloss" in tab.press(text="She gave up smoking.").text
    assert "harbor" in tab.press(text="港口").text
    for arguments in (["serendipity"], ["recieve"], ["apple, banana", "--as=list"], ["She gave up smoking."], ["港口"]):
        twin("lookup", *arguments, code=int(arguments == ["recieve"]))
    assert essence(learn) == essence(twin) and learn.cards() == twin.cards()
    second = twin.json("lookup", "港口", "--pick", "2")["choices"][1]["word"]
    assert "Saved" in tab.press("2").text and [card["back"] for card in learn.cards()] == [
        card["back"] for card in twin.cards()
    ]
    assert "Look-ups 2" in tab.go("/lookup").press(text=second).text
    assert "Look-ups 1" in tab.press(text="run").press("all").text and "Show" not in tab.text
    tab.go("/lookup")
    assert "learn mine" in tab.press(text="word " * 300).text
