import pytest

pytestmark = pytest.mark.usefixtures("dictionaries")

FIRST, SECOND = "The ship was in the harbor, and Mr. Brown was reluctant to go.", "A reluctant man is lucrative."
FILES = {
    "a.txt": f"{FIRST.replace(', ', ',' + chr(10))} {SECOND}\n",
    "a.md": f"---\ntitle: obfuscate\n---\n{FIRST.replace('ship', '[ship](http://e.org/ephemeral)')}\n\n"
    f"```\nubiquitous\n```\n- {SECOND.replace('man', '**man**')}\n",
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n<i>The ship was in the harbor,</i>\n船在港口\n\n"
    "2\n00:00:02,100 --> 00:00:04,000\nand Mr. Brown was reluctant to go.\n\n"
    f"3\n00:00:09,000 --> 00:00:10,000\n[thunder rumbles]\n- {SECOND}\n",
    "a.vtt": f"WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>{FIRST}\n\n00:03.000 --> 00:04.000\n{SECOND}\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_words(learn, tmp_path, name, encoding):
    (tmp_path / name).write_bytes(FILES[name].replace("\n", "\r\n").encode(encoding))
    learn("words", "add", "harbor", "港口")
    mined = learn.json("mine", tmp_path / name)
    assert [(item["word"], item["count"], item["sentence"]) for item in mined["unknown"]] == [
        ("reluctant", 2, FIRST),
        ("lucrative", 1, SECOND),
    ]
    # Sixteen words, leaving out the name: one saved, and three unknown.
    assert (mined["word_count"], mined["saved"], mined["known_ratio"]) == (16, 1, 13 / 16)
    assert len(learn.cards()) == 1


def test_picked_words_are_saved_with_their_sentence(learn, tmp_path):
    (tmp_path / "a.txt").write_text(SECOND)
    assert "You know 60% of these 5 words." in learn("mine", tmp_path / "a.txt", stdin="3\n2\n").out
    (card,) = learn.cards()
    assert card["front"].startswith("lucrative") and SECOND in card["back"]
    assert learn.json("mine", tmp_path / "a.txt", "--add", "all")["added"] == ["reluctant"]
    assert learn.json("mine", tmp_path / "a.txt")["known_ratio"] == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.pdf", b"%PDF\x00\x01\xff", "damaged"), ("a.txt", b"", "no words"), ("a.srt", b"just text", "subtitles")],
)
def test_a_file_that_cannot_be_mined_is_named(learn, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    error = learn("mine", tmp_path / name, code=1).err
    assert name in error and cause in error
