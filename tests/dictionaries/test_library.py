"""Which dictionary answers, for which languages."""

from pathlib import Path

import pytest

from plainlearn.dictionaries import installed
from plainlearn.dictionaries.library import open_library
from plainlearn.workspace.errors import LearnError, MissingExtraError
from tests.dictionaries.samples import write_dictd, write_ecdict

DEBIAN = Path("/usr/share/dictd")


@pytest.fixture
def system(tmp_path, monkeypatch):
    monkeypatch.setenv("LEARN_DICTIONARY_PATH", str(tmp_path))
    return write_dictd(tmp_path)


def test_ecdict_is_preferred_once_present(dictionaries, tmp_path):
    installed.add(write_ecdict(tmp_path))
    library = open_library()
    found = library.define("harbor")
    assert any("避难所" in sense.meaning for sense in found.senses) and not found.rough
    assert found.sources[:2] == ("ECDICT", "Embedded English")
    assert any(sense.examples for sense in found.senses)
    assert library.define("mitigates").headword == "mitigate"
    assert library.define("quokka").senses[0].meaning == "短尾矮袋鼠"
    assert library.define("aardvark").rough
    assert library.take_hint() is None
    assert not open_library("en", "de").define("harbor").senses[0].meaning


def test_dutch_words_never_get_english_meanings(system):
    library = open_library("nl", "zh")
    assert [(sense.meaning, sense.language) for sense in library.define("kind").senses] == [("child", "en")]
    assert library.define("house") is None


def test_dutch_forms_and_levels(system):
    library = open_library("nl", "en")
    found = library.define("huizen")
    assert (found.headword, found.other_readings[0].meaning) == ("huis", "dwell")
    assert library.lemma("kinderen") == "kind"
    assert library.words_at("A1") == ["huis", "kind"]
    assert library.is_function_word("het")
    assert library.suggest("hius")[0] == "huis"


def test_translation_uses_both_directions(system, tmp_path):
    write_dictd(tmp_path, "freedict-eng-nld", {"kid": "kid /kɪd/\nkoter, kind"})
    library = open_library("nl", "en")
    found = library.translate("kid")
    assert (found.headwords, found.pronunciation, found.meanings) == (("kind",), "/kɪd/", ("koter, kind",))
    assert library.translate("ice cream").headwords == ("ijs",)


@pytest.mark.skipif(not (DEBIAN / "freedict-nld-eng.index").exists(), reason="needs dict-freedict-nld-eng")
def test_debians_dutch(monkeypatch):
    monkeypatch.setenv("LEARN_DICTIONARY_PATH", str(DEBIAN))
    library = open_library("nl", "zh")
    assert library.define("huizen").headword == "huis"
    assert library.define("kind").senses[0].meaning.startswith("child")


def test_a_changed_system_dictionary_is_indexed_again(system, tmp_path, without_extra):
    labels = []
    for _ in range(2):
        open_library("nl", "en", lambda label, done: labels.append(label) if done == 1 else None)
    assert labels == ["Indexing FreeDict nld-eng"]
    write_dictd(tmp_path, articles={"kat": "kat\ncat"})
    assert open_library("nl", "en").define("kat").senses[0].meaning == "cat"


def test_one_damaged_dictionary_does_not_stop_the_others(system, tmp_path, without_extra):
    installed.add(system, name="mine").path.write_bytes(b"junk")
    library = open_library("nl", "en")
    assert library.define("huis")
    assert "learn dict remove mine" in str(library.warnings[0])


def test_with_nothing_the_error_names_the_command(without_extra):
    with pytest.raises(MissingExtraError, match=r"\[dictionary\]"):
        open_library("en", "zh")
    with pytest.raises(LearnError, match="learn dict install nld-eng"):
        open_library("nl", "zh")


def test_a_built_dictionary_outlives_the_extra(dictionaries, without_extra):
    assert open_library().define("went").headword == "go"
