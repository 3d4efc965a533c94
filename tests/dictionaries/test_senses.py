"""Senses made from several dictionaries, with their examples. The small files here are model-written."""

import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from plainlearn.dictionaries import installed
from plainlearn.dictionaries.companions import describe
from plainlearn.dictionaries.embedded.sentences import as_sentence
from plainlearn.dictionaries.library import open_library
from plainlearn.dictionaries.records import Example
from plainlearn.workspace.errors import LearnError
from tests.dictionaries.samples import write_ecdict, write_mdict

CORPUS = Path(__file__).parents[3] / "shared/corpus/dictionaries"
CREDIT = "CC-BY 2.0 (France) Attribution: tatoeba.org #{0} (a) & #{0}0 (b)"
ECDICT = """\
word,phonetic,translation,tag
spinnaker,,"n. 大三角帆\\n[医] 帆状物",
bellows,,"n. 风箱, 肺脏",
abrade,,"vt. 擦掉, 磨损",ielts gre
sofa,,"n. 长椅, 沙发",
scrounge,,"v. 乞讨, 搜寻",
zorbing,,"n. 太空球运动, 滚球, 球, 悠波球, 草地球\\nabbr. 某协会",
"""
PAIRS = [
    ("The cat is asleep on the sofa.", "貓在沙發上睡覺。"),
    ("We need a bigger sofa for this room.", "这个房间需要一张更大的沙发。"),
    ("Get off the damn sofa.", "从沙发上下来。"),
    ("a sofa and two chairs", "一张沙发和两把椅子"),
    ("They hoisted the spinnaker at noon.", ""),
    ("Could you give me your address?", "你能把地址给我吗?"),
    ("We must address this problem today.", "我们今天必须处理这个问题。"),
]
FILES = {
    "cmn.txt": "".join(f"{a}\t{b}\t{CREDIT.format(n)}\n" for n, (a, b) in enumerate(PAIRS, 1)),
    "wn-data-cmn.tab": "# A Wordnet\tcmn\t\twordnet\n02269894-v\tcmn:lemma\t搜寻\n02270165-v\tcmn:lemma\t乞讨\n",
    "resemble.txt": "% sofa, couch\n这组词都有“沙发”的意思，其区别是：\n- sofa: 较正式。\n- couch: 多用于美国。\n",
    "wordroot.txt": json.dumps({"ab-1": {"meaning": "away", "origin": "Latin", "example": ["abrade", "absent"]}}),
}


def add(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return installed.add(folder / name)


@pytest.fixture
def full(dictionaries, tmp_path):
    installed.add(write_ecdict(tmp_path, ECDICT))
    for name, text in FILES.items():
        add(tmp_path, name, text)
    return open_library()


def test_a_sense_has_both_languages_and_a_translated_sentence(full):
    (sense,) = full.define("sofas").main
    assert (sense.pos, sense.first_gloss) == ("n.", "沙发")
    assert "seat" in sense.explanation
    assert set(sense.examples) == {
        Example(PAIRS[0][0], "猫在沙发上睡觉。", "tatoeba.org #1 (a) & #10 (b), CC BY 2.0 FR"),
        Example(*PAIRS[1], "tatoeba.org #2 (a) & #20 (b), CC BY 2.0 FR"),
    }
    assert not [each for each in full.all_sentences() if "damn" in each.text or each.text[0].islower()]


def test_each_sentence_goes_to_the_sense_that_it_shows(full):
    senses = {sense.first_gloss: sense for sense in full.define("address").main}
    assert senses["地址"].examples[0][:2] == (PAIRS[5][0], "你能把地址给我吗？")
    assert senses["处理"].examples[0].text == PAIRS[6][0]
    assert full.define("spinnaker").senses[0].examples[0].text == PAIRS[4][0]


def test_terms_are_paired_by_evidence_and_not_by_their_order(full):
    paired = {sense.first_gloss: sense.explanation for sense in full.define("scrounge").senses}
    assert paired["乞讨"].startswith("obtain or seek to obtain by cadging")
    assert paired["搜寻"].startswith("collect or look around for")


def test_what_cannot_be_paired_is_kept_apart_and_rare(full):
    found = full.define("bellows", as_written=True)
    assert [sense.meaning for sense in found.main] == ["风箱"]
    assert [(sense.meaning, sense.explanation) for sense in found.senses if sense.rare] == [("肺脏", "")]
    assert [(sense.label, sense.rare) for sense in full.define("spinnaker").senses] == [("", False), ("医", True)]


def test_a_word_that_wordnet_lacks_is_short_and_loses_nothing(full):
    found = full.define("zorbing")
    assert [sense.meaning.count("，") for sense in found.main] == [3]
    assert sum(sense.meaning.count("，") + 1 for sense in found.senses) == 6


def test_a_dictionary_that_the_learner_owns_is_seen_before_ecdict(full, tmp_path):
    article = "<b>sofa</b><br>n. 沙发<br>She fell asleep on our old sofa. 她在旧沙发上睡着了。<br>n. 论坛里的第一个回帖"
    installed.add(write_mdict(tmp_path / "英汉.mdx", {"sofa": article}), source="en", target="zh")
    first, second = open_library().define("sofa").main
    assert first.explanation and "她在旧沙发上睡着了。" in [example.translation for example in first.examples]
    assert (second.meaning, second.explanation) == ("论坛里的第一个回帖", "")


def test_only_picked_sentences_are_shown_for_a_word_of_the_table(library):
    assert any("captiously" in each.text for each in library.sentences("pedantic"))
    found = library.define("pedantic")
    assert not [each for sense in found.main for each in (*sense.examples, *found.examples) if "captious" in each.text]
    assert library.define("coincide").senses[0].examples[0].text == "The two events coincided."


def test_the_rest_of_an_entry(full):
    found = full.define("abrade")
    assert found.exams == ("ielts", "gre")
    assert found.roots == (("ab-", "away", "Latin", ("absent",)),)
    assert ("past", "abraded") in found.inflections
    assert ("abrasion", "n.") in found.family
    assert full.define("sofa").confusables == (("沙发", (("sofa", "较正式。"), ("couch", "多用于美国。"))),)
    assert full.define("information").inflections == ()
    assert full.define("child").inflections == (("plural", "children"),)


def test_candidates_come_in_the_sense_that_was_asked_for(full):
    notes = {candidate.headword: candidate.note for candidate in full.translate("沙发").candidates}
    assert notes.items() >= {"sofa": "较正式。", "couch": "多用于美国。"}.items()
    found = full.translate("缓解")
    assert {"alleviate", "relieve", "ease"} <= set(found.headwords)
    assert all("缓解" in candidate.sense.meaning for candidate in found.candidates)
    assert full.translate("电脑").headwords == ("computer",)


@pytest.mark.parametrize(
    ("sentence", "word", "pos", "meant"),
    [
        ("The bank raised its interest rate", "raised", "v.", "提高"),
        ("How much interest do you pay on the loan", "interest", "n.", "利息"),
        ("She raised three children alone", "raised", "", "养"),
        ("We sat on the bank of the river", "bank", "n.", "岸"),
        ("They will address it soon", "address", "", "处理"),
        ("He plays the piano", "plays", "v.", "奏"),
        ("He had to pay a fine for parking there", "fine", "adj.", "罚款"),
        ("I forgot to charge my phone", "charge", "v.", "充电"),
        ("They charge ten dollars for it", "charge", "v.", "费"),
        ("The band played all night", "played", "v.", "奏"),
    ],
)
def test_the_sense_in_context(library, sentence, word, pos, meant):
    words = sentence.split()
    definition = library.define(library.lemma(word), as_written=True)
    placed = library.in_context(definition, words, words.index(word), pos)
    assert meant in placed.senses[0].meaning
    assert sorted(placed.senses) == sorted(definition.senses)


@pytest.mark.parametrize(
    ("example", "pos", "sentence"),
    [
        ("she held the rail firmly", "r", "She held the rail firmly."),
        ("the road was icy", "a", "The road was icy."),
        ("the news shocked the town", "n", "The news shocked the town."),
        ("a face flushed with anger", "a", ""),
        ("a man who is never late", "a", ""),
        ("was afraid of the dark", "a", ""),
        ("an abrupt change of plan", "a", ""),
    ],
)
def test_tells_a_sentence_from_a_fragment(example, pos, sentence):
    assert as_sentence(example, pos, lambda word: "past" * word.endswith("ed")) == sentence


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("pairs.tsv", FILES["cmn.txt"].replace("\n", "\r\n"), "utf-16"),
        ("CMN.TXT", "My sentences\n\n" + FILES["cmn.txt"], "gb18030"),
        ("Sentence pairs.tsv", "".join(f"{n}\t{a}\t{n}0\t{b}\n" for n, (a, b) in enumerate(PAIRS)), "utf-8-sig"),
        ("reversed.txt", "".join(f"{b}\t{a}\n" for a, b in PAIRS if b), "utf-8"),
    ],
)
def test_pairs_as_people_save_them(dictionaries, tmp_path, name, text, encoding):
    assert set(add(tmp_path, name, text, encoding).about[2:]) == {"tatoeba", "en", "zh"}
    assert PAIRS[1] in [each[:2] for each in open_library().sentences("sofa")]


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("wn-data-cmn.tab", FILES["wn-data-cmn.tab"] + "0227", "wn-data-cmn.tab:4: the file is cut short"),
        ("wordroot.txt", FILES["wordroot.txt"][:-9], "wordroot.txt:1: the file is cut short"),
        ("wordroot.txt", '{"ab-": {"example": []}}', "each root needs its 'meaning'"),
        ("mine.txt", "It rains.\tHet regent.\n", "--from nl --to en"),
    ],
)
def test_a_broken_file_changes_nothing(tmp_path, without_extra, name, text, problem):
    with pytest.raises(LearnError, match=problem):
        add(tmp_path, name, text)
    assert not [item for item in installed.available([]) if item.origin == "added"]


def test_a_dictionary_that_the_first_release_added_still_answers(dictionaries, tmp_path):
    path = installed.add(write_ecdict(tmp_path, ECDICT)).path
    with sqlite3.connect(path) as db:
        db.executescript("DROP TABLE notes; DROP TABLE sentences; DROP TABLE sentence_words; DROP TABLE recordings")
        body = json.dumps(["zorbing", "", [["n.", "滚球", "zh", []]], [], [], False, True])
        db.execute("UPDATE entries SET body = ? WHERE key = 'zorbing'", [body])
    assert [sense.meaning for sense in open_library().define("zorbing").senses] == ["滚球"]


@pytest.mark.skipif(not CORPUS.exists(), reason="needs ../shared/corpus")
def test_the_real_files_are_known_by_their_content(tmp_path, without_extra):

    kinds = {"cmn.txt": "tatoeba", "wn-data-cmn.tab": "wordnet", "resemble.txt": "confusables", "wordroot.txt": "roots"}
    for name, kind in kinds.items():
        assert describe(shutil.copy(CORPUS / name, tmp_path / "download.txt")).format == kind
    assert describe(CORPUS / "ecdict.csv") is None
