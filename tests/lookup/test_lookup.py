import json

import pytest

from tests.dictionaries.samples import write_dictd, write_ecdict
from tests.driver import run, snapshot
from tests.terminal import Terminal

pytestmark = pytest.mark.usefixtures("dictionaries")


def keys(result):
    return [entry.get("word") or entry["phrase"] for entry in result["entries"]]


def test_a_word_is_saved_counted_and_shown(learn):
    learn("config", "language", "zh")
    first = learn("lookup", "Happy")
    for part in (
        "📖 **happy** /ˈhæpi/",
        "**词义:**",
        "**adj.**",
        "**反义词:** unhappy",
        "📊 查询次数: 1 | 掌握度: 0%",
    ):
        assert part in first.out
    assert first.err == "" and "learn dict install" in learn("lookup", "aardvark").err
    again = learn("lookup", "wombat", "--json")
    assert again.err == "" and learn.json("lookup", "happy")["entries"][0]["lookup_count"] == 2
    assert [query["query"] for query in learn.json("words", "history")] == ["Happy", "aardvark", "wombat", "happy"]


def test_an_easy_word_in_a_rare_sense_is_queued(learn):
    learn("config", "level", "B2")
    learn("lookup", "The spring was warm.")
    learn("lookup", "The judge gave him a long prison sentence.")
    queued = {key: json.loads(learn.read(f"words/{key[:2]}.json"))[key].get("queued") for key in ("spring", "sentence")}
    assert queued == {"spring": False, "sentence": None}


def test_an_entry_says_what_a_model_had_to_do_with_it(learn):
    learn("config", "language", "en")
    assert "Senses: model-labelled" in learn("lookup", "harbor").out
    assert "Senses: partly model-written" in learn("lookup", "backer").out
    assert "Senses: partly model-written" in learn("lookup", "give up").out
    assert "model" not in learn("lookup", "aardvark").out


@pytest.mark.parametrize(
    ("text", "type_", "key"),
    [
        ("went", "word", "go"),
        ("harbor.", "word", "harbor"),
        ("don’t", "word", "don't"),
        ("I", "word", "i"),
        ("gave up", "phrase", "give up"),
        ("Break the ice", "phrase", "break the ice"),
        ("harbor 是什么意思？", "word", "harbor"),
        ("Well, we sailed.", "sentence", "sail"),
    ],
)
def test_what_is_typed_finds_its_entry(learn, text, type_, key):
    result = learn.json("lookup", text)
    assert result["type"] == type_ and key in keys(result)
    assert sorted(keys(result)) == sorted(entry.get("word") or entry["phrase"] for entry in learn.json("words"))


def test_a_sentence_is_broken_down_and_kept_as_an_example(learn):
    sentence = "Tom gave up his lucrative job in the city."
    result = learn.json("lookup", sentence)
    assert keys(result) == ["give up", "lucrative", "job", "city"]
    assert all(entry["examples"][0] == sentence for entry in result["entries"])
    assert learn.counts() == (0, 2, 2)
    out = learn("lookup", sentence).out
    assert "word-by-word gloss" in out and "gave up[放弃]" in out and "句子分析" in out
    assert learn.json("lookup", "job")["entries"][0]["examples"] == [sentence]
    assert learn.counts() == (0, 3, 3)


def test_mixed_text_is_read_in_both_languages(learn):
    assert {"library", "serendipity"} <= set(keys(learn.json("lookup", "我在图书馆遇到了 serendipity。")))


@pytest.mark.parametrize(
    ("options", "stdin", "example"),
    [([], "1\n", False), ([], "2\n", True), (["--as", "list"], "", False), (["--yes"], "", False)],
)
def test_unclear_input_asks_which_was_meant(learn, options, stdin, example):
    result = learn.json("lookup", "apple, banana", *options, stdin=stdin)
    assert keys(result) == ["apple", "banana"]
    assert ("apple, banana" in result["entries"][0].get("examples", [])) == example


def test_unclear_input_without_an_answer_saves_nothing(learn):
    assert "--as list" in learn("lookup", "apple，banana", code=2).err
    assert snapshot(learn.root) == {}


@pytest.mark.parametrize(("text", "advice"), [("recieve", "receive"), ("brek the ice", "break"), ("C++", "words add")])
def test_a_misspelling_gets_suggestions_and_saves_nothing(learn, text, advice):
    assert advice in learn("lookup", text, code=1).err
    assert learn.cards() == [] and learn.events("query")[0]["text"] == text


def test_a_look_up_never_overwrites_what_the_learner_wrote(learn):
    learn.write("words/ha.json", '{"harbor": {"definition": "my own words", "note": "x"}}')
    before = learn.read("words/ha.json")
    assert "my own words" in learn("lookup", "harbors").out
    assert learn.read("words/ha.json") == before
    learn("lookup", "We left the harbor at dawn.")
    assert json.loads(learn.read("words/ha.json"))["harbor"].items() >= json.loads(before)["harbor"].items()


def test_an_entry_without_a_meaning_is_filled_in(learn):
    learn.write("words/ha.json", '{"harbor": {"phonetic": "/mine/"}}')
    assert learn.counts() == (0, 0, 0)
    (entry,) = learn.json("lookup", "harbor")["entries"]
    assert entry["phonetic"] == "/mine/" and entry["definitions"] and learn.counts() == (0, 1, 1)


def test_the_prompt_looks_up_quizzes_and_counts(learn):
    result = learn("lookup", stdin='学习\nharbor\nrecieve\n"review"\n统计\nquiz\n1\n1\nstop\nstop\nnever\n')
    for part in ("词库为空", "📖 **review**", "| Words 总词汇 | 2 |", "0% → 10%", "Looked up: 3. Newly saved: 2."):
        assert part in result.out
    assert "receive" in result.err and len(learn.cards()) == 2


def test_the_prompt_on_a_narrow_terminal(learn):
    with Terminal(learn, "lookup", columns=40) as terminal:
        terminal.expect("stop", "🔎").send("harbor\r").expect("0%", "🔎").send("\x04")
        assert terminal.finish() == 0
        assert "📖 harbor /ˈhɑːrbər/" in terminal.lines and "**" not in terminal.text


def test_look_up_follows_the_workspaces_languages(learn, tmp_path):
    learn("config", "target_language", "Dutch")
    assert "learn dict install nld-eng" in learn("lookup", "kind", code=1).err
    run("dict", "add", write_dictd(tmp_path))
    (entry,) = learn.json("lookup", "kind")["entries"]
    assert [definition["meaning"] for definition in entry["definitions"]] == ["child"]
    assert keys(learn.json("lookup", "huizen")) == ["huis"] == keys(learn.json("lookup", "house"))


def test_refresh_upgrades_only_what_nobody_edited(learn, tmp_path):
    learn("lookup", "They abandon the harbor.")
    learn("words", "add", "mitigate", "my own")
    shard = json.loads(learn.read("words/ab.json"))
    shard["abandon"]["definitions"][0]["meaning"] = "edited"
    learn.write("words/ab.json", json.dumps(shard))
    card = learn.json("grade", learn.cards("words/ha.json")[0]["id"], "good")
    run("dict", "add", write_ecdict(tmp_path))
    own = ["abandon", "mitigate"]
    assert learn.json("words", "refresh") == {"updated": ["harbor"], "kept": own, "extended": own}
    (harbor,) = learn.json("words", "search", "港湾")
    assert harbor["exams"] == ["ielts", "cet4"]
    assert (harbor["examples"], harbor["mastery"], harbor["lookup_count"]) == (["They abandon the harbor."], 10, 1)
    assert learn.json("show", card["id"])["due"] == card["due"]
    assert learn.json("words", "refresh")["updated"] == []


def test_saved_words_need_no_dictionary(learn, without_extra, monkeypatch):
    monkeypatch.delenv("LEARN_DICTIONARY_CACHE")
    learn("words", "add", "C++", "一种编程语言")
    assert "一种编程语言" in learn("lookup", "c++").out
    assert "needs the 'dictionary' extra" in learn("lookup", "harbor", code=1).err


@pytest.mark.parametrize(("first", "second"), [("March", "march"), ("turkey", "Turkey"), ("US", "us")])
def test_words_that_differ_in_capitals_both_get_their_meanings(learn, library, first, second):
    for word in (first, second, second, first):
        out = learn("lookup", word).out
        assert library.define(word).senses[0].text in out
    (card,) = learn.cards()
    assert card["back"].count(f"\\({second}\\) ") + card["back"].count(f"({second}) ") == 1


@pytest.mark.parametrize(
    ("arguments", "saved"),
    [
        (["goods"], ["goods"]),
        (["born"], ["born"]),
        (["saw", "--as-written"], ["saw"]),
        (["take sth for granted"], ["take for granted"]),
        (["be good at"], ["good at"]),
        (["affect vs effect", "--yes"], ["affect", "effect"]),
        (["She lives there."], ["live"]),
        (["The leaves are falling."], ["leaf", "fall"]),
        (["A knife is used to cut."], ["knife", "use", "cut"]),
    ],
)
def test_the_reading_that_a_learner_means(learn, arguments, saved):
    assert keys(learn.json("lookup", *arguments)) == saved


def test_a_sentence_saves_an_idiom_only_where_it_is_one(learn):
    assert keys(learn.json("lookup", "The book is on the table.")) == ["book", "table"]
    assert keys(learn.json("lookup", "The offer is on the table.")) == ["offer", "on the table"]


def test_a_list_read_both_ways_counts_each_item_once(learn):
    assert [entry["lookup_count"] for entry in learn.json("lookup", "apple, banana", "--as", "both")["entries"]] == [
        1,
        1,
    ]


def test_an_unknown_phrase_is_said_to_be_so(learn):
    assert "as a phrase" in learn("lookup", "green harbor").err


def test_unquoted_words_that_spell_a_phrase_mean_it(learn):
    assert [entry["phrase"] for entry in learn.json("words", "known", "give", "up")] == ["give up"]
    learn("words", "remove", "give", "up")
    assert learn.cards() == []


def test_one_key_saves_a_candidate(learn):
    second = learn.json("lookup", "港口")["choices"][1]["word"]
    with Terminal(learn, "lookup", "港口") as terminal:
        terminal.expect("Enter ends").send("2")
        assert terminal.finish() == 0
    assert [entry.get("word") or entry["phrase"] for entry in learn.json("words")] == [second]
