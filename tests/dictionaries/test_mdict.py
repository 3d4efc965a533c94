import contextlib
import io
import wave
from pathlib import Path

import lzokay
import pytest
from mdict_utils.base import writemdict
from ruamel.yaml import YAML

from plainlearn.dictionaries import installed, mdict
from plainlearn.dictionaries.articles import read_article
from plainlearn.dictionaries.drafts import Languages
from plainlearn.dictionaries.library import open_library
from plainlearn.workspace.errors import LearnError
from tests.dictionaries.samples import write_mdict

ARTICLES = YAML(typ="safe").load(Path(__file__).with_name("articles.yaml"))
OXFORD = ARTICLES[0]["html"]


def silence():
    with wave.open(buffer := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(80))
    return buffer.getvalue()


@pytest.mark.parametrize("case", ARTICLES, ids=lambda case: case["name"])
def test_markup_becomes_senses(case):
    def shown(gloss):
        examples = map(" ".join, zip(gloss.examples, gloss.translations, strict=True))
        return [f"{gloss.pos} | {gloss.label} | {gloss.meaning} | {gloss.explanation}", *examples]

    entries = read_article("harbor", case["html"], Languages("en", "zh")).entries
    assert {entry.headword: list(map(shown, entry.senses)) for entry in entries} == case["entries"]
    said = entries[0].ipa, list(entries[0].synonyms), list(entries[0].antonyms)
    assert said == (case.get("ipa", ""), case.get("synonyms", []), case.get("antonyms", []))


@pytest.mark.parametrize(
    ("word", "markup", "languages", "sense"),
    [
        ("港口", "<b>港口</b><br>n. harbor; port<br>• 港口很深。The port is deep.", "zh en", ("harbor; port", "en")),
        ("haven", "<i>n.</i> harbor, port", "nl en", ("harbor, port", "en")),
        ("tide", "<p>noun</p><ol><li>the rise of the sea</li></ol>", "en en", ("the rise of the sea", "en")),
    ],
)
def test_other_pairs_of_languages(word, markup, languages, sense):
    (gloss,) = read_article(word, markup, Languages(*languages.split())).entries[0].senses
    assert (gloss.pos, gloss.meaning, gloss.language) == ("n.", *sense)


def test_links_idioms_and_sound(learn, tmp_path, dictionaries, monkeypatch):
    articles = {
        "harbor": OXFORD,
        "harbr": "@@@LINK=harbour\r\n",
        "harbour": "@@@LINK=harbor",
        "harbur": '<b>harbur</b><br>→ see <a href="entry://harbor#n">harbor</a>',
        "harbor away": "@@@LINK=harbor",
        "safe and sound": "@@@LINK=harbor",
        "loop": "@@@LINK=loop",
        "@help": "n. 帮助",
        "tide": '<a href="sound://tide.mp3"></a>n. 潮汐',
    }
    write_mdict(tmp_path / "My Dict.mdx", articles, encrypt_index=True)
    sounds = {"\\UK\\harbor__gb_1.wav": silence(), "\\tide.mp3": b"#EXTM3U\n/etc/passwd", "\\..\\x.css": b"p{}"}
    write_mdict(tmp_path / "My Dict.1.mdd", sounds)
    out = learn("dict", "add", tmp_path / "My Dict.1.mdd").out
    assert "Added my-dict (en → zh) with 3 entries.\nIt has the sound of 1 word." in out
    with contextlib.closing(open_library("en", "zh")) as library:
        assert {library.define(form).headword for form in ("harbr", "harbur")} == {"harbor"}
        first = library.define("harbor").senses[0]
        assert (first.meaning, first.explanation) == ("港口；港湾", "calm water where ships lie")
        assert first.examples[0].text == "We rowed across the harbor."
        assert library.define("harbor away").senses[0].meaning == "藏起"
        assert library.lemmas("safe and sound") != ["harbor"]
    monkeypatch.setenv("LEARN_PLAYER", f"""sh -c 'cp "$0" {tmp_path}/heard'""")
    learn("say", "Harbor")
    assert (tmp_path / "heard").read_bytes() == silence()


@pytest.mark.parametrize(
    "options",
    [{"encoding": "gbk"}, {"encoding": "utf16"}, {"version": "1.2", "compression_type": 1}],
    ids=["GBK", "UTF-16", "old, with LZO"],
)
def test_kinds_of_file(tmp_path, monkeypatch, without_extra, options):
    packer = type("Lzo", (), {"compress": lambda data: bytes(5) + lzokay.compress(data)})
    monkeypatch.setattr(writemdict, "lzo", packer, raising=False)
    monkeypatch.setattr(writemdict, "HAVE_LZO", True)
    installed.add(write_mdict(tmp_path / "简明英汉.mdx", {"tide": "n. 潮汐"}, **options))
    assert open_library("en", "zh").define("tide").senses[0].meaning == "潮汐"


def test_numbered_styles():
    styles = {1: (b"<b>", b"</b><br>"), 2: (b"", b"")}
    assert mdict._styled("`1`tide`2`n. 潮汐`9`", styles) == "<b>tide</b><br>n. 潮汐"


def test_a_bad_file_gets_one_line_and_changes_nothing(tmp_path, monkeypatch, without_extra):
    def refusal():
        with pytest.raises(LearnError) as caught:
            installed.add(path)
        assert [item.path.read_bytes() for item in installed.available([])] == [before]
        return str(caught.value)

    path = write_mdict(tmp_path / "英汉.mdx", {"harbor": OXFORD})
    whole, before = path.read_bytes(), installed.add(path).path.read_bytes()
    for content in (whole[:100], whole[:-20], whole[:-40] + bytes(40)):
        path.write_bytes(content)
        assert refusal() == f"{path}: the file is cut short or damaged; get a complete copy"
    for content in (b"", b"# A page\n\nimport {Chart} from './chart'\n"):
        path.write_bytes(content)
        assert "not an MDict dictionary" in refusal()
    write_mdict(path, {"harbor": OXFORD}, encrypt_key=b"key", user_email="a@example.org", register_by="email")
    assert "encrypted for a registered user" in refusal()
    path.write_bytes(whole)
    (sounds := path.with_suffix(".mdd")).write_bytes(whole[:100])
    assert refusal().startswith(f"{sounds}: the file is cut short")
    sounds.unlink()
    monkeypatch.setattr(mdict, "LARGEST_UNPACKED", 1000)
    assert "holds more than" in refusal()
    with open(path, "ab") as file:
        file.truncate(2_000_000_000)
    assert "holds more than 1000 MB" in refusal()
    path.unlink()
