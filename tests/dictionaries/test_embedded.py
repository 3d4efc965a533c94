"""The embedded dictionaries, asked as a learner would ask them."""

import subprocess
import sys

import pytest

from plainlearn.dictionaries.library import open_library
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.settings import LEVELS


def test_run_opens_with_running(library):
    run = library.define("run")
    assert (run.ipa, run.senses[0].pos, run.senses[0].first_gloss) == ("/rʌn/", "v.", "跑")
    assert run.senses[0].explanation.startswith("move fast")
    assert "n." in {sense.pos for sense in run.senses}


def test_a_definition_has_all_its_parts(library):
    found = library.define("reluctant")
    assert (found.senses[0].pos, found.senses[0].language) == ("adj.", "zh")
    assert found.senses[0].explanation
    assert (found.rough, found.sources) == (False, ("Embedded English", "model-labelled"))
    assert library.define("aardvark").rough
    assert "large" in library.define("big").synonyms
    assert "cold" in library.define("hot").antonyms


@pytest.mark.parametrize(
    ("typed", "headword"),
    [
        ("went", "go"),
        ("children", "child"),
        ("was", "be"),
        ("bigger", "big"),
        ("playing", "play"),
        ("Americans", "American"),
        ("dog's", "dog"),
        ("news", "news"),
        ("his", "his"),
        ("colours", "colour"),
        ("don’t", "don't"),
        ("i", "I"),
        ("caf\u00e9", "cafe"),
        ("cafe\u0301", "cafe"),
        ("Hello!", "hello"),
        ("Apple", "apple"),
        ("Hope", "hope"),
        ("china", "China"),
        ("March", "March"),
        ("march", "march"),
        ("US", "US"),
        ("us", "us"),
        ("AIDS", "AIDS"),
        ("wales", "Wales"),
        ("because", "because"),
        ("gave up", "give up"),
        ("gave it up", "give up"),
        ("broke  the ice", "break the ice"),
        ("made up her mind", "make up one's mind"),
        ("hot dogs", "hot dog"),
        ("con man", "con man"),
    ],
)
def test_finds_the_headword(library, typed, headword):
    assert library.define(typed).headword == headword


@pytest.mark.parametrize("typed", ["", "...", "recieve", "goed", "../x", "C++", "你好", "a\0b", "\udcff", "go " * 999])
def test_finds_nothing_for_what_is_no_word(library, typed):
    assert library.define(typed) is None


@pytest.mark.parametrize(
    ("typed", "first", "other"),
    [
        ("saw", "see", "saw"),
        ("running", "run", "running"),
        ("left", "left", "leave"),
        ("better", "better", "good"),
        ("glasses", "glasses", "glass"),
        ("turkey", "turkey", "Turkey"),
    ],
)
def test_tells_the_other_reading(library, typed, first, other):
    found = library.define(typed)
    assert (found.headword, found.other_readings[0].headword) == (first, other)


def test_a_form_can_be_had_as_written(library):
    assert library.define("saw", as_written=True).headword == "saw"
    assert library.define("number").other_readings == ()


def test_lemmas_in_running_text(library):
    assert library.lemmas("Left") == ["leave", "left"]
    assert [library.lemma(word) for word in ("building", "mice", "Zzyzx")] == ["building", "mouse", "zzyzx"]


def test_both_spellings_share_senses_glosses_and_sound(library):
    british, american = library.define("harbour"), library.define("harbor")
    assert (british.senses[0][:3], british.ipa) == (american.senses[0][:3], american.ipa)
    assert "港口" in british.senses[0].meaning


def test_examples_contain_the_word(library):
    examples = [example for sense in library.define("purchase").senses for example in sense.examples]
    assert examples
    assert all("purchas" in example.text.lower() for example in examples)


def test_offensive_senses_come_last_and_say_so(library):
    assert library.define("spade").senses[-1].label == "offensive"
    assert "sexual" not in library.define("screw").senses[0].explanation
    assert "fuck" not in library.suggest("fuk")


def test_pronounces_the_form_itself(library):
    assert library.pronounce("went") == "/went/"
    assert library.pronounce("Photography!") == "/fəˈtɑːɡrəfi/"
    assert library.pronounce("extreme") == "/ekˈstriːm/"
    assert library.pronounce("gave zzyzx") == ""
    assert library.define("break the ice").ipa == "/breɪk ðə aɪs/"
    assert library.define("record").ipa == "/ˈrekərd/ (n.), /rɪˈkɔːrd/ (v.)"


def test_spots_phrases_but_not_chance_pairs(library):
    assert library.phrase(["Gave", "up"]) == "give up"
    assert library.phrase(["pulling", "my", "leg"]) == "pull someone's leg"
    for words in ("of the", "went to", "is on", "New York", "give"):
        assert not library.is_phrase(words.split())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("recieve", "receive"), ("teh", "the"), ("fone", "phone"), ("dont", "don't"), ("giv up", "give up")],
)
def test_suggests(library, typed, meant):
    assert library.suggest(typed)[0] == meant


@pytest.mark.parametrize(
    ("chinese", "english", "pinyin"),
    [("港口", "harbor", "gǎng kǒu"), ("電腦", "computer", "diàn nǎo"), ("绿色", "green", "lǜ sè")],
)
def test_translates_chinese(library, chinese, english, pinyin):
    found = library.translate(chinese)
    assert english in found.headwords[:2]
    assert english in found.meanings
    assert found.pronunciation == pinyin


def test_segments_chinese(library):
    assert library.segment("我们去港口看船，OK？") == ["我们", "去", "港口", "看", "船", "OK"]
    assert library.segment("我喜歡電腦") == ["我", "喜歡", "電腦"]
    assert library.translate("船港电") is None


def test_frequency_level_and_function_words(library):
    assert library.frequency("the") > library.frequency("harbor") > library.frequency("zzyzxq") == 0
    assert [library.level(word) for word in ("apples", "serendipity", "zzyzx")] == ["A1", "C2", None]
    assert [library.is_function_word(word) for word in ("The", "was", "don’t", "dog")] == [True] * 3 + [False]


def test_words_at_a_level_are_worth_learning(library):
    words = library.words_at("b2")
    frequencies = [library.frequency(word) for word in words]
    assert len(words) > 1000
    assert frequencies == sorted(frequencies, reverse=True)
    every = {word for level in LEVELS for word in library.words_at(level)}
    assert not every & {"the", "went", "john", "china", "cpu", "shit", "bitch", "running", "colour", "trump"}
    with pytest.raises(UsageError, match="A1, A2"):
        library.words_at("D1")


def test_examination_lists_need_ecdict(library):
    with pytest.raises(LearnError, match="learn dict install ecdict"):
        library.word_list("ielts")


def test_the_hint_about_ecdict_comes_once(library):
    assert "learn dict install," in library.take_hint()
    assert open_library().take_hint() is None


@pytest.mark.parametrize("native", ["de", "en"])
def test_other_speakers_get_no_chinese(dictionaries, native):
    library = open_library("en", native)
    for word in ("harbor", "the"):
        found = library.define(word)
        assert ({sense.meaning for sense in found.senses}, found.rough) == ({""}, False)
        assert {sense.language for sense in found.senses} == {"en"}
    assert library.translate("港口") is None
    assert library.take_hint() is None


def test_chinese_can_be_the_target(dictionaries):
    library = open_library("zh", "en")
    found = library.define("電腦")
    assert (found.headword, found.ipa, found.senses[0].meaning) == ("电脑", "diàn nǎo", "computer")
    assert library.translate("computer").headwords[0] in ("电脑", "计算机")


def test_a_warm_look_up_imports_nothing_heavy(dictionaries):
    code = (
        "import sys; from plainlearn.dictionaries.library import open_library; library = open_library();"
        "library.define('went'); library.define('zzyzx'); library.level('go'); library.frequency('zzyzx');"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout
    assert not {"wordfreq", "lemminflect", "simplemma", "numpy", "msgspec", "rapidfuzz"} & set(loaded.split())
