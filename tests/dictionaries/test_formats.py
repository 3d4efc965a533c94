from pathlib import Path

import pytest

from plainlearn.dictionaries import formats, installed, store
from plainlearn.dictionaries.library import open_library
from plainlearn.workspace.errors import LearnError, UsageError
from tests.dictionaries.samples import ECDICT, write_dictd, write_ecdict, write_stardict

pytestmark = pytest.mark.usefixtures("without_extra")
CORPUS = Path(__file__).parents[3] / "shared/corpus/ecdict/ecdict.mini.csv"


def dutch(path, word):
    installed.add(path)
    return open_library("nl", "en").define(word)


def meanings(definition):
    return [(gloss.pos, gloss.meaning) for gloss in definition.senses if gloss.meaning]


def refusal(path):
    with pytest.raises(LearnError) as caught:
        installed.add(path)
    assert list(store.added_folder().glob("*")) == []
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (ECDICT, "utf-8"),
        (ECDICT.replace("\n", "\r\n"), "utf-8-sig"),
        ("My export\n\n" + ECDICT + "\n,,,\n", "gb18030"),
        (ECDICT.replace(",", ";").replace("海港;", "海港,").replace("word;", "Word;"), "utf-16"),
    ],
)
def test_ecdict(tmp_path, text, encoding):
    assert installed.add(write_ecdict(tmp_path, text, encoding)).entries == 6
    found = open_library().define("harbors")
    assert (found.headword, found.ipa, found.rough) == ("harbor", "/ˈhɑːbə/", False)
    assert meanings(found) == [("n.", "海港, 避难所"), ("v.", "庇护")]
    assert "a sheltered port" in [sense.explanation for sense in found.senses]


def test_ecdict_serves_alone(tmp_path):
    installed.add(write_ecdict(tmp_path))
    library = open_library()
    assert library.word_list("ielts") == ["harbor", "mitigate", "quokka"]
    assert library.define("mitigates").headword == "mitigate"
    assert library.translate("海港").headwords == ("harbor",)
    assert library.segment("抛弃海港") == ["抛弃", "海港"]
    assert library.suggest("abandn") == ["abandon"]
    assert library.words_at("B1") == ["abandon"]
    assert not library.is_phrase(["of", "the"])


@pytest.mark.skipif(not CORPUS.exists(), reason="../shared, with ECDICT's own sample, is absent")
def test_ecdicts_own_sample():
    assert installed.add(CORPUS).entries == 53
    library = open_library()
    assert library.define("inconsecutive").ipa.startswith("/ˌinkənˈ")
    assert len(library.define("niteflix").senses[0].examples) == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ECDICT[: ECDICT.index("避难所")], "ecdict.csv:2: this row is cut short"),
        (ECDICT[: ECDICT.index("vt. 抛弃")], "ecdict.csv:3: this row is cut short"),
        ("front,back\na,b\n", "ecdict.csv:1: this is not ECDICT's CSV"),
        (ECDICT.splitlines()[0], "ecdict.csv: this dictionary has no entries"),
    ],
)
def test_bad_ecdict(tmp_path, text, expected):
    assert expected in refusal(write_ecdict(tmp_path, text))


def test_a_table_that_is_no_dictionary_is_not_taken_for_a_broken_ecdict(tmp_path):
    (path := tmp_path / "cmn.txt").write_text("Hi.,嗨。\nRun.,跑。\n")
    assert "Tatoeba's tab-separated pairs" in refusal(path) and "`learn import`" in refusal(path)


def test_freedict(tmp_path):
    found = dutch(write_dictd(tmp_path), "huis")
    assert (found.ipa, meanings(found)) == ("/hœys/", [("n.", "house"), ("n.", "family")])
    ice = open_library("nl", "en").define("ijs")
    assert (ice.headword, ice.synonyms) == ("ijs", ("ijsje",))
    assert [(sense.meaning, sense.collocations) for sense in ice.senses] == [("ice, ice cream", ("ijs eten",))]


def test_wikdicts_explanations_are_not_taken_for_translations(tmp_path):
    articles = {"00databaseinfo": "From WikDict", "huis": "huis <n>\n1. house 2.\ngebouw\n 3.\nwoning\n2. home"}
    assert meanings(dutch(write_dictd(tmp_path, articles=articles), "huis")) == [("n.", "house"), ("n.", "home")]


def test_plain_dictd_articles_are_unwrapped(tmp_path):
    path = write_dictd(tmp_path, "dutch-english", {"huis": "huis\n  1. a building\n     to live in\n  2. a family"})
    assert meanings(dutch(path, "huis")) == [("", "a building to live in"), ("", "a family")]


@pytest.mark.parametrize(
    ("types", "article"),
    [
        ("m", "huis [hœys]\nn. house\nhome & hearth"),
        ("tm", "hœys\0n.\n1. house\n2. home & hearth"),
        ("h", "<style>b{}</style><p>/hœys/</p><i>noun</i><ol><li>house<li>home\n&amp; <b>hearth</b></ol>"),
        ("x", "<k>huis</k>\n<tr>hœys</tr> <abr>n.</abr> <dtrn>house</dtrn>\nhome &amp; hearth"),
        ("", b"W\0\0\0\2\0\1" + "thœys\0mn. house\nhome & \x1bhearth\0".encode()),
    ],
)
def test_stardict_article_types(tmp_path, types, article):
    found = dutch(write_stardict(tmp_path, {"huis": article}, types), "huis")
    assert (found.ipa, meanings(found)) == ("/hœys/", [("n.", "house"), ("n.", "home & hearth")])


def test_packed_stardict_with_synonyms_and_wide_offsets(tmp_path):
    write_stardict(tmp_path, {"huis": "house", "kind": "child"}, synonyms=[("kinderen", 1)], packed=True, width=8)
    assert meanings(dutch(tmp_path / "book.dict.dz", "kinderen")) == [("", "child")]


@pytest.mark.parametrize("part", ["book.idx", "book.dict", "book.syn"])
def test_truncated_stardict(tmp_path, part):
    path = write_stardict(tmp_path, {"huis": "house", "kind": "child"}, synonyms=[("kinderen", 1)])
    (tmp_path / part).write_bytes((tmp_path / part).read_bytes()[:-2])
    assert f"{part}: the file is cut short" in refusal(path)


def test_bad_dictd(tmp_path):
    path = write_dictd(tmp_path)
    index, data = path.read_bytes(), tmp_path / "freedict-nld-eng.dict.dz"
    path.write_bytes(index[:-4])
    assert ".index:4: the file is cut short" in refusal(path)
    path.write_bytes(index)
    data.write_bytes(data.read_bytes()[:-20])
    assert ".dict.dz: the file is cut short" in refusal(path)
    data.unlink()
    assert "freedict-nld-eng.dict.dz is missing" in refusal(path)


def test_a_part_that_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "LARGEST_PART", 100)
    assert ".dict.dz: this holds more than" in refusal(write_dictd(tmp_path))


def test_unknown_languages_are_asked_for(tmp_path):
    write_stardict(tmp_path, {"huis": "house"}, title="Woordenboek")
    with pytest.raises(UsageError, match="--from nl --to en"):
        installed.add(tmp_path)
    about = installed.add(tmp_path, "Dutch", "eng", name="../My book").about
    assert (about.name, about.source, about.target) == ("my-book", "nl", "en")
