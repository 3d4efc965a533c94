"""German, Dutch and Japanese, from small dictionaries that are laid out as FreeDict's are."""

import random
import sys

import pytest

from benchmarks.languages import inflected
from plainlearn.dictionaries import frequency, installed, japanese
from plainlearn.dictionaries.library import open_library
from plainlearn.lookup.units import Analyser
from plainlearn.workspace.errors import MissingExtraError
from tests.dictionaries.samples import write_dictd

GERMAN = {
    "00databaseshort": "German - English Ding/FreeDict dictionary",
    "haus1": "Haus /haus/ <neut, n, sg>\n [adm.] establishment <n>",
    "haus2": 'Haus /haus/ <neut, n, sg>\nhouse <n>\n      "Das Haus ist leer."  - The house is empty.\n see: {Häuser}',
    "häuser": "Häuser /hoiser/ <pl>\nhouses\n see: {Haus}",
    "ein leeres haus": "ein leeres Haus /x/\nan empty house",
    "straße": "Straße /x/ (Str. /x/) <fem, n, sg>\nstreet <n>St,  /es te/ , road <n>",
    "anfangen": "etw. anfangen /x/ <v>\nstart sth. <v>\n see: {angefangen}, {er/sie fängt an}, {fangt an}, {fing an}",
    "fangen": "fangen /x/ <v>\ncatch <v>",
    "fing": "fing /x/\ncaught\n see: {fangen}",
    "essen": "essen /x/ <v>\neat <v>",
    "essen2": "Essen /x/ <neut, n, sg>\nmeal <n>",
    "gut": "gut /x/ <adj>\ngood <adj>",
    "gut2": "Gut /x/ <neut, n, sg>\nestate <n>",
    "betreiben": "betreiben /x/ <v>\npractise <v>",
    "betrieben": "betrieben /x/ <adj>\npowered <adj>",
    "betrieb": "Betrieb /x/ <masc, n, sg>\nbusiness <n>",
    "spannen": "spannen /x/ <v>\nstretch <v>",
    "gespannt": "gespannt /x/ <adj>\ntense <adj>",
    "erst": "erst /x/ <adv>\nonly <adv>",
    "erste": "erste /x/ <num>\nfirst <num>",
    "zweite": "zweite /x/ <num>\nsecond <num>",
    "vierte": "vierte /x/ <n>\nfourth <n>",
    "fall": "Fall /x/ <masc, n, sg>\ncase <n>",
    "fällen": "Fällen /x/ <neut, n, sg>\nfelling <n>",
    "beamter": "Beamter /x/ <masc, n, sg>\nofficial <n>\n see: {Beamten}",
    "nennen": "nennen /x/ <v>\ncall <v>",
    "ecke": "Ecke /x/ <fem, n, sg>\ncorner <n>",
    "ecken": "Ecken /x/ <pl>\ncorners\n see: {Ecke}",
    "ecken2": "Ecken /x/ <neut, n, sg>\nskewing <n>",
    "lang": "lang /x/ <adj>\nlong <adj>",
    "länge": "Länge /x/ <fem, n, sg>\nlength <n>",
    "schnell": 'schnell /x/ <adv>\nquickly <adv>\n      "Komm schnell!"  - Come quickly!',
    "schnell2": "schnell /x/ <adj>\n [ugs.] speedy <adj>",
    "fahren": "fahren /x/ <v>\nnavigate <v>\n see: {fahrend}, {gefahren}, {fährt}, {fuhr}",
    "sollen": "sollen /x/ <v>\nbe to <v>",
    "sogenannte": "sogenannte/r/s /x/ <adj>\nalleged <adj>",
    "regierung": "Regierung /x/ <fem, n, sg>\ngovernment <n>Gov.,  /x/ Govt.,  /x/ , administration <n>",
}
_KANA = "\n         Note: word usually written using kana alone"
JAPANESE = {
    "食べる": " [ichi1]  食べる /x/,  [ichi1] たべる /x/\n1. (Ichidan verb)\n (transitive verb)\nto eat\n2. to live on",
    "おる": f" [ichi1]  [news1]  居る /x/,  [ichi1] おる /x/\n(Godan verb with `ru' ending)\n{_KANA}to be (humbly)",
    "いる": f" [ichi1]  居る /x/,  [ichi1] いる /x/\n(Ichidan verb)\n{_KANA}to be",
    "高い": " [ichi1]  高い /x/,  [ichi1] たかい /x/\n(adjective (keiyoushi))\n{低い・1}high, tall",
    "図書館": " [ichi1]  図書館 /x/,  [ichi1] としょかん /x/\n(noun (common) (futsuumeishi))\nlibrary",
    "パン": " [gai1]  パン /x/\n(noun (common) (futsuumeishi))\n (a note)\npãobread",
    "変わる": " [ichi1]  変わる /x/,  [ichi1] かわる /x/\n(Godan verb with `ru' ending)\nto change",
    "変わった": " [news1]  変わった /x/,  [news1] かわった /x/\n(noun or verb acting prenominally)\nunusual",
    "下る": " [ichi1]  下る /x/,  [ichi1] くだる /x/\n(Godan verb with `ru' ending)\nto descend",
    "下らない": " [ichi1]  下らない /x/,  [ichi1] くだらない /x/\n(adjective (keiyoushi))\nworthless",
    "よろしい": f" [ichi1]  宜しい /x/,  [ichi1] よろしい /x/\n(adjective (keiyoushi))\n{_KANA}good",
    "張る": " [ichi1]  張る /x/,  [ichi1]  貼る /x/,  [ichi1] はる /x/\n"
    "1. (Godan verb with `ru' ending)\nto stretch\n2.\n (esp. 貼る)\nto stick",
    "からい": " [ichi1]  [news1]  辛い /x/,  [ichi1] からい /x/\n(adjective (keiyoushi))\nspicy",
    "つらい": f" [ichi1]  辛い /x/,  [ichi1] つらい /x/\n(adjective (keiyoushi))\n{_KANA}painful",
}
DUTCH = {
    "op de": "op de\non the",
    "opbellen": "opbellen <v>\nring up",
    "bellen": "bellen <v>\nring",
    "moeder": "moeder <n>\nmother",
}


@pytest.fixture
def library_for(tmp_path):
    def add(pair, articles):
        added = installed.add(write_dictd(tmp_path, f"freedict-{pair}", articles))
        return open_library(added.about.source, "en")

    return add


def vocabulary(library, sentence):
    return [(unit.written, unit.headword) for unit in Analyser(library, None).units(sentence) if not unit.minor]


def test_german(library_for):
    library = library_for("deu-eng", GERMAN)
    house = library.define("den Häusern")
    assert [inflection.form for inflection in house.inflections] == ["das Haus", "die Häuser"]
    assert (house.senses[0].meaning, house.senses[0].examples[0].translation) == ("house", "The house is empty.")
    assert library.define("Straßen").senses[0].meaning == "street, road"
    for form in ("fängt an", "ich fange an", "hat angefangen", "anzufangen"):
        assert library.define(form).senses[0].meaning == "start"
    assert [each.form for each in library.define("anfangen").inflections] == ["fängt an", "fing an", "angefangen"]
    assert [library.define(form).headword for form in ("fing", "aß", "Essen")] == ["fangen", "essen", "Essen"]
    assert vocabulary(library, "Das Essen fängt im Haus an.") == [
        ("Essen", "Essen"),
        ("fängt … an", "anfangen"),
        ("Haus", "Haus"),
    ]
    assert ("fängt", "fangen") in vocabulary(library, "Er fängt es an der Straße.")


def test_a_german_form_gives_the_word_that_it_can_be(library_for):
    library = library_for("deu-eng", GERMAN)
    headwords = {
        "Güter": "Gut", "den Gütern": "Gut", "guter": "gut", "das Essen": "Essen", "essen": "essen",
        "betrieben": "betreiben", "Betrieben": "Betrieb", "ersten": "erste", "zweitem": "zweite", "erst": "erst",
        "länge": "Länge", "längere": "lang", "vierten": "vierte", "genannten": "nennen", "Ecken": "Ecke",
        "Fällen": "Fall", "sogenannten": "sogenannte",
    }  # fmt: skip
    assert {form: library.define(form).headword for form in headwords} == headwords
    assert library.define("Beamten").inflections[0].form == "der Beamte"
    assert library.define("gespannt").other_readings[0].headword == "spannen"
    assert [library.define(form).senses[0].pos for form in ("schnell", "schnelleren")] == ["adv.", "adj."]
    assert library.define("betrieben", as_written=True).senses[0].meaning == "powered"
    assert ("ersten", "erste") in vocabulary(library, "Er wohnt im ersten Haus.")


def test_common_german_words_start_with_their_everyday_senses(library_for):
    library = library_for("deu-eng", GERMAN)
    drive = library.define("fuhren")
    assert [sense.meaning for sense in drive.senses] == ["drive, ride", "go (by vehicle), travel", "navigate"]
    assert [each.form for each in drive.inflections] == ["fährt", "fuhr", "gefahren"]
    assert library.define("sollte").senses[0].meaning == "should, ought to"
    assert library.define("Regierungen").senses[0].meaning == "government, administration"


def test_dutch(library_for):
    library = library_for("nld-eng", DUTCH)
    assert vocabulary(library, "Het ligt op de moeder.")[1:] == [("moeder", "moeder")]
    assert library.define("belde op").headword == "opbellen"
    assert vocabulary(library, "Ik bel mijn moeder op.") == [("bel … op", "opbellen"), ("moeder", "moeder")]


def test_japanese(library_for):
    library = library_for("jpn-eng", JAPANESE)
    for form in ("食べませんでした", "たべたい", "食べさせられている"):
        eat = library.define(form)
        assert (eat.headword, eat.ipa, eat.senses[0].pos, eat.senses[0].meaning) == ("食べる", "たべる", "v.", "to eat")
    first_senses = [library.define(form).senses[0].meaning for form in ("高くなかった", "いました", "パン")]
    assert first_senses == ["high, tall", "to be", "bread"]
    assert library.define("パンを食べる") is None
    assert vocabulary(library, "図書館でパンを食べました。") == [
        ("図書館", "図書館"),
        ("パン", "パン"),
        ("食べました", "食べる"),
    ]


def test_a_japanese_form_keeps_its_spelling_and_names_what_else_it_may_be(library_for):
    library = library_for("jpn-eng", JAPANESE)

    def headwords(form):
        found = library.define(form)
        return [found.headword, *(other.headword for other in found.other_readings)]

    assert headwords("変わった") == ["変わる", "変わった"]
    assert headwords("下らない") == ["下らない", "下る"]
    assert headwords("よろしくない") == headwords("よろしくありません") == ["よろしい"]
    assert headwords("貼りました") == ["貼る", "張る"]
    assert [library.define(form).senses[0].meaning for form in ("貼った", "張った")] == ["to stick", "to stretch"]
    hot = library.define("辛かった")
    assert (hot.ipa, [(sense.label, sense.meaning) for sense in hot.main]) == (
        "からい",
        [("", "spicy"), ("つらい", "painful")],
    )


def test_the_benchmark_inflects_only_whole_japanese_words(monkeypatch):
    words = [*map(str, range(100)), "空い", "化", "いい", "高い"]
    monkeypatch.setattr(frequency, "shares", lambda _language: words)
    assert [form[0] for form in inflected("ja", random.Random(0))] == ["高"]


def test_without_its_extra_japanese_words_are_found_as_they_are_filed(library_for, monkeypatch):
    library = library_for("jpn-eng", JAPANESE)
    monkeypatch.setitem(sys.modules, "sudachipy", None)
    japanese._dictionary.cache_clear()
    assert (library.define("たべる").headword, library.define("食べた")) == ("食べる", None)
    with pytest.raises(MissingExtraError, match="japanese"):
        vocabulary(library, "パンを食べた。")
