"""German, Dutch and Japanese, from small dictionaries that are laid out as FreeDict's are."""

import sys

import pytest

from plainlearn.dictionaries import installed, japanese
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
    "anfangen": "etw. anfangen /x/ <v>\nstart sth. <v>\n see: {anfangend}, {angefangen}, {er/sie fängt an}, {fing an}",
    "fangen": "fangen /x/ <v>\ncatch <v>",
    "fing": "fing /x/\ncaught\n see: {fangen}",
    "essen": "essen /x/ <v>\neat <v>",
    "essen2": "Essen /x/ <neut, n, sg>\nmeal <n>",
}
_KANA = "\n         Note: word usually written using kana alone"
JAPANESE = {
    "食べる": " [ichi1]  食べる /x/,  [ichi1] たべる /x/\n1. (Ichidan verb)\n (transitive verb)\nto eat\n2. to live on",
    "おる": f" [ichi1]  [news1]  居る /x/,  [ichi1] おる /x/\n(Godan verb with `ru' ending)\n{_KANA}to be (humbly)",
    "いる": f" [ichi1]  居る /x/,  [ichi1] いる /x/\n(Ichidan verb)\n{_KANA}to be",
    "高い": " [ichi1]  高い /x/,  [ichi1] たかい /x/\n(adjective (keiyoushi))\n{低い・1}high, tall",
    "図書館": " [ichi1]  図書館 /x/,  [ichi1] としょかん /x/\n(noun (common) (futsuumeishi))\nlibrary",
    "パン": " [gai1]  パン /x/\n(noun (common) (futsuumeishi))\n (a note)\npãobread",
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


def test_without_its_extra_japanese_words_are_found_as_they_are_filed(library_for, monkeypatch):
    library = library_for("jpn-eng", JAPANESE)
    monkeypatch.setitem(sys.modules, "sudachipy", None)
    japanese._dictionary.cache_clear()
    assert (library.define("たべる").headword, library.define("食べた")) == ("食べる", None)
    with pytest.raises(MissingExtraError, match="japanese"):
        vocabulary(library, "パンを食べた。")
