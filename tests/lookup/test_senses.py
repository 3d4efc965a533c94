"""Entries made of senses. A small dictionary of our own answers for its words, so no ranking decides a result."""

import json

import pytest

from plainlearn.app import open_collection
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.records import (
    Candidate,
    Confusables,
    Definition,
    Example,
    Inflection,
    Relative,
    Root,
    Sense,
    Translation,
)
from plainlearn.lookup.in_text import save_in_sense, word_at
from plainlearn.lookup.writing import entry_from
from plainlearn.sync.rules.chunks import ThreeWay
from plainlearn.sync.rules.entries import merge_shard
from plainlearn.vocab.entry import WordEntry
from plainlearn.vocab.origin import is_unedited, released_checksum
from plainlearn.vocab.senses import in_sense

pytestmark = pytest.mark.usefixtures("dictionaries")

MET = "They will moor the boat at dusk."
CREDIT = "tatoeba.org #12 (ann) & #34 (bo), CC BY 2.0 FR"


def sense(pos, meaning, explanation, *examples, **rest):
    return Sense(pos, meaning, explanation, tuple(examples), language="zh", **rest)


HEATH = sense("n.", "荒野，沼泽", "open wet land", Example("Fog lay on the moor.", "荒野上起了雾。", CREDIT))
TIE_UP = sense("v.", "停泊", "tie up a boat", Example("We moored by the bridge.", "我们在桥边停泊。", "a sailor"))
FASTEN = sense("v.", "系住", "fasten with a rope")
FILLERS = [sense("n.", f"别义{n}", f"further sense {n}") for n in range(4)]
MOOR = Definition(
    "moor",
    "/mʊr/",
    (HEATH, TIE_UP, FASTEN, *FILLERS, sense("n.", "猎场", "land kept for shooting", label="dated", rare=True)),
    sources=("Ours",),
    inflections=(Inflection("past", "moored"), Inflection("past participle", "moored")),
    exams=("cet6", "ielts"),
    family=(Relative("mooring", "n."),),
    roots=(Root("mor", "marsh", "Old English", ("moor", "morass")),),
    confusables=(
        Confusables("都有“打招呼”的意思", (("hail", "高声招呼"), ("moor", "别的意思"))),
        Confusables("都有“荒野”的意思", (("heath", "较干燥"), ("moor", "多指高地"))),
    ),
)
DOCK = Definition("dock", "/dɑːk/", (sense("n.", "码头", "a pier"), sense("v.", "停泊", "come into port")))


@pytest.fixture(autouse=True)
def ours(monkeypatch):
    """The definitions by headword, which a test may change."""
    definitions, define, translate = {"moor": MOOR, "dock": DOCK}, Library.define, Library.translate
    candidates = (Candidate("moor", TIE_UP, "用缆绳"), Candidate("dock", DOCK.senses[1], "进港"))

    def in_context(_library, definition, _words, _place, pos=""):
        return definition._replace(senses=tuple(sorted(definition.senses, key=lambda each: each.pos != pos)))

    def translated(library, text):
        return Translation(text, candidates, "tíng bó", (), ()) if text == "停泊" else translate(library, text)

    monkeypatch.setattr(Library, "define", lambda it, text, **how: definitions.get(text) or define(it, text, **how))
    monkeypatch.setattr(Library, "translate", translated)
    monkeypatch.setattr(Library, "in_context", in_context)
    monkeypatch.setattr(Library, "lines", lambda _library, _headword: ["荒野, 沼泽", "停泊", "系住"])
    return definitions


def stored(learn):
    return json.loads(learn.read("words/mo.json"))["moor"]


def store(learn, fields):
    learn.write("words/mo.json", json.dumps({"moor": fields}))


def card(learn):
    (found,) = learn.cards("words/mo.json")
    return found


def taught(learn):
    return [meaning.text for meaning in WordEntry("word", "moor", stored(learn)).studied]


def number_of(result, meaning):
    return next(choice["number"] for choice in result["choices"] if choice["meaning"] == meaning)


def test_an_entry_has_six_senses_and_its_facts(learn):
    learn("config", "language", "en")
    out = learn("lookup", "moor").out
    for part in (
        "📖 **moor** /mʊr/ — CET-6 IELTS\n   moored\n",
        "1. **n.** 荒野，沼泽 ✓ — open wet land\n   - Fog lay on the moor.\n     荒野上起了雾。\n",
        "**Family:** mooring n.\n**Root:** mor: marsh (Old English) → morass\n",
        "- **moor** 多指高地\n- **heath** 较干燥\n",
        "Examples: tatoeba.org (CC BY 2.0 FR) #12 (ann) & #34 (bo); a sailor\n",
        "--all shows 2 more.",
    ):
        assert part in out
    assert "7. " not in out and "hail" not in out
    before = stored(learn)
    out = learn("lookup", "moor", "--all").out
    assert "8. **n.** [dated] 猎场" in out and "hail" in out and stored(learn) == before
    assert len(learn.json("lookup", "moor", "--all")["entries"][0]["definitions"]) == 8
    assert (
        before["definitions"][0].items()
        >= {"pos": "n.", "meaning": "荒野，沼泽", "explanation": "open wet land"}.items()
    )


def test_a_card_has_one_sense_and_the_entry_is_a_key_away(learn):
    learn("lookup", "moor")
    meaning, example = card(learn)["back"].split("\n\n")
    assert meaning == "n. 荒野，沼泽 — open wet land"
    assert example == "*Fog lay on the moor.*  \n荒野上起了雾。 (tatoeba.org #12)"
    for command, answers in (("study", "停泊\nf\nstop\n"), ("quiz", "1\nf\nstop\n")):
        back, _key, entry = learn(command, stdin=answers).out.partition("f full entry")
        assert "open wet land" in back and "tie up a boat" not in back and "tie up a boat" in entry


def test_a_rare_sense_can_be_picked(learn):
    learn("lookup", "moor")
    before = card(learn)["id"]
    assert "no number 8" in learn("lookup", "moor", "--pick", "8", code=2).err
    assert "1. **n.** [dated] 猎场 ✓" in learn("lookup", "moor", "--all", "--pick", "8").out
    assert (taught(learn), card(learn)["id"]) == (["猎场"], before)
    assert learn.json("words", "refresh")["updated"] == ["moor"] and taught(learn) == ["猎场"]
    assert len(stored(learn)["definitions"]) == 6


def test_a_sentence_makes_the_card_and_a_number_corrects_it(learn):
    result = learn.json("lookup", MET)
    assert card(learn)["back"] == f"v. 停泊 — tie up a boat\n\n*{MET}*" and card(learn)["context"] == MET
    learn("lookup", stdin=f"{MET}\n{number_of(result, '系住')}\n")
    learn("lookup", MET)
    assert card(learn)["back"] == f"v. 系住 — fasten with a rope\n\n*{MET}*"
    assert [item["meaning"] for item in stored(learn)["definitions"] if MET in item["examples"]] == ["系住"]


def test_a_studied_card_keeps_its_sense_beside_a_new_one(learn):
    learn("lookup", "moor")
    learn("grade", card(learn)["id"], "good")
    number = number_of(learn.json("lookup", MET), "系住")
    assert taught(learn) == ["荒野，沼泽", "停泊"]
    learn("lookup", MET, "--pick", number)
    assert taught(learn) == ["荒野，沼泽", "系住"]


def test_a_guess_leaves_the_learners_card_and_a_pick_adds_to_it(learn):
    learn("words", "add", "moor", "我的释义")
    number = number_of(learn.json("lookup", MET), "停泊")
    assert [item["meaning"] for item in stored(learn)["definitions"]] == ["我的释义"]
    learn("lookup", MET, "--pick", number)
    assert taught(learn) == ["我的释义", "停泊"]


def test_only_the_picked_candidate_is_saved_in_the_sense_asked_for(learn):
    out = learn("lookup", "停泊").out
    assert "2. **dock** /dɑːk/ v. 停泊 — come into port\n   进港\n" in out and learn.cards() == []
    assert [choice["word"] for choice in learn.json("lookup", "停泊用英语怎么说")["choices"]] == ["moor", "dock"]
    assert learn.json("lookup", "停泊", "--pick", "2")["added"] == ["dock"]
    assert [each["back"] for each in learn.cards()] == ["v. 停泊 — come into port"]
    assert learn.json("lookup", "停泊", "--yes")["added"] == ["moor"] and taught(learn) == ["停泊"]


def test_a_chinese_sentence_offers_words_and_saves_none(learn):
    result = learn.json("lookup", "我们想在这里停泊。")
    assert result["type"] == "sentence" and "dock" in [choice["word"] for choice in result["choices"]]
    assert learn.cards() == []


def test_plus_shows_the_rest_without_counting_again(learn):
    out = learn("lookup", stdin="moor\n+\n8\n").out
    assert "[dated] 猎场" in out and taught(learn) == ["猎场"] and learn.json("words")[0]["lookup_count"] == 1


def test_a_word_at_its_place_is_saved_once(learn, library):
    learn("words", "add", "oar", "桨")
    vocabulary = Vocabulary(open_collection(learn.root))
    word = word_at(library, MET, MET.index("oor"))
    assert word_at(library, MET, MET.index(" ")) is None and word.senses[0].text == "停泊"
    save_in_sense(vocabulary, word)
    item = save_in_sense(vocabulary, word, 1)
    assert (item.entry.definition, item.entry.card_examples, item.lookup_count) == ("v. 系住", [MET], 1)


@pytest.mark.parametrize("is_looked_up_first", [False, True])
def test_a_lists_meaning_stands_above_the_dictionarys_entry(learn, tmp_path, is_looked_up_first):
    def bring(name, meaning):
        (tmp_path / name).write_text(f"word,meaning\nmoor,{meaning}\n")
        return learn.json("import", tmp_path / name, "--as", "words")

    if is_looked_up_first:
        learn("lookup", "moor")
    bring("sea.csv", "vt. 停泊；抛锚")
    assert card(learn)["back"].startswith("vt. 停泊；抛锚\n\n*We moored by the bridge.*") and card(learn)["tags"] == [
        "sea"
    ]
    bring("land.csv", "n. 高沼")
    assert bring("sea.csv", "vt. 使停泊")["updated"] == 1
    assert sorted(taught(learn)) == ["使停泊", "高沼"] and "Fog lay on the moor." in learn("lookup", "moor").out


def test_a_lists_bare_word_is_learnt_in_the_sense_of_its_sentence(learn, tmp_path):
    (tmp_path / "read.csv").write_text(f"word,example\nmoor,{MET}\n")
    learn("import", tmp_path / "read.csv", "--as", "words")
    assert card(learn)["back"] == f"v. 停泊 — tie up a boat\n\n*{MET}*"


def as_released(*meanings, **edits):
    items = [
        {"pos": "n.", "meaning": text, "examples": [], "language": "zh"}
        for text in ("荒野, 沼泽", "停泊；系住", "停泊", "系住")
    ]
    fields = {"definitions": items, "phonetic": "/old/", "synonyms": [], "antonyms": []}
    fields["dictionary"] = {"sources": ["Old"], "checksum": released_checksum(WordEntry("word", "moor", fields))}
    items[: len(meanings)] = [item | {"meaning": text} for item, text in zip(items, meanings, strict=False)]
    return fields | edits


def test_refresh_gives_an_entry_of_the_first_release_its_senses(learn):
    store(learn, as_released(examples=[MET], mastery=40, mine="kept"))
    before = card(learn)
    assert "words refresh" in learn("lookup", "moor").out
    assert learn.json("words", "refresh", "--dry-run")["updated"] == ["moor"] and card(learn)["back"] == before["back"]
    learn("words", "refresh")
    assert (card(learn)["id"], taught(learn)) == (before["id"], ["停泊"])
    assert stored(learn).items() >= {"mastery": 40, "mine": "kept", "phonetic": "/mʊr/", "examples": [MET]}.items()
    assert learn.json("words", "refresh")["updated"] == []


def test_refresh_keeps_the_line_that_was_edited_and_no_other(learn):
    store(learn, as_released("我改过的"))
    assert learn.json("words", "refresh") == {"updated": [], "kept": ["moor"], "extended": ["moor"]}
    texts = [item["meaning"] for item in stored(learn)["definitions"]]
    assert taught(learn) == ["我改过的"] and texts[:3] == ["我改过的", "荒野，沼泽", "停泊"]


def test_refresh_keeps_the_lines_that_an_entry_was_cut_down_to(learn):
    store(learn, as_released(definitions=as_released()["definitions"][3:]))
    learn("words", "refresh")
    assert taught(learn) == ["系住"]


def test_refresh_keeps_edits_and_deletions_of_senses(learn, ours):
    learn("lookup", "moor")
    fields = stored(learn)
    fields["definitions"][0]["meaning"] = "我的荒野"
    del fields["definitions"][2], fields["family"]
    fields["translations"]["We moored by the bridge."] = "我的译文"
    store(learn, fields)
    ours["moor"] = MOOR._replace(ipa="/mɔː/", senses=(HEATH, TIE_UP._replace(meaning="系泊"), FASTEN))
    learn("words", "refresh")
    fields = stored(learn)
    assert [item["meaning"] for item in fields["definitions"]] == ["我的荒野", "系泊"] and "family" not in fields
    assert (fields["phonetic"], fields["translations"]["We moored by the bridge."]) == ("/mɔː/", "我的译文")
    assert learn.json("words", "refresh")["extended"] == []


@pytest.mark.parametrize("value", [None, 7, "text", [None, 3], {"a": [1]}, [{"meaning": 1, "learning": "yes"}]])
def test_fields_of_any_type_break_nothing(learn, value):
    fields = dict(entry_from(MOOR).fields)
    for names in (["definitions"], ["dictionary"], list(fields.keys() - {"definitions", "dictionary"})):
        store(learn, fields | dict.fromkeys(names, value) | {"examples": value})
        for arguments in (["words", "refresh"], ["lookup", "moor", "--all", "--pick", "2"]):
            learn(*arguments)
        assert len(taught(learn)) == 1


def merged(base, ours, theirs):
    shards = (json.dumps({entry.key: entry.fields} if entry else {}) for entry in (base, ours, theirs))
    result = ours._replace(fields=json.loads(merge_shard(ThreeWay(*shards)))[ours.key])
    assert "sync_conflict" not in json.dumps(result.fields)
    return result


@pytest.mark.parametrize("headword", ["moor", "moor up"])
@pytest.mark.parametrize("has_base", [False, True])
def test_senses_chosen_on_two_machines_both_stay(headword, has_base):
    base = entry_from(MOOR._replace(headword=headword))
    ours, theirs = (in_sense(base, base, base.meanings[n], f"Sentence {n}.", False) for n in (1, 2))
    result = merged(has_base and base, ours, theirs)
    assert (result.definition, result.card_examples) == ("v. 停泊; v. 系住", ["Sentence 1.", "Sentence 2."])
    assert is_unedited(result)


@pytest.mark.parametrize("is_swapped", [False, True])
def test_a_refresh_on_one_machine_merges_with_work_on_the_other(is_swapped):
    newer = entry_from(MOOR._replace(ipa="/mɔː/", senses=(HEATH._replace(meaning="旷野"), TIE_UP)))
    for base in (entry_from(MOOR), WordEntry("word", "moor", as_released())):
        sides = (newer, base.changed(examples=[MET], tags=["mine"]))
        result = merged(base, *sides[:: -1 if is_swapped else 1])
        assert [meaning.text for meaning in result.meanings] == ["旷野", "停泊"] and is_unedited(result)
        assert (result.text("phonetic"), result.own_examples, result.listed("tags")) == ("/mɔː/", [MET], ["mine"])


@pytest.mark.parametrize(
    ("phrase", "helps"), [("break the ice", True), ("give up", False), ("make up your mind", False)]
)
def test_a_literal_meaning_is_shown_only_where_it_paints_a_picture(learn, phrase, helps):
    assert ("Literally" in learn("lookup", phrase).out) == helps
