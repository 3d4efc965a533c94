"""Input past each limit is refused, within little memory and at about the cost of reading a small deck."""

import functools
import gzip
import json
import os
import sys
import zipfile

import pytest

from tests.driver import Learner, questions
from tests.stress.pages import serving_page
from tests.stress.processes import Forked
from tests.stress.size import sized

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")

MB = 1_000_000
_HEADROOM, _MOST_COST = 40 * MB, 10
ALIASES = "a0: &a0 [xxxxxxxxxx]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(30))
# By limit: the file, its text or its size, the command that reads it, and what that must say.
CASES = {
    "deck": ("decks/big.md", 50 * MB + 1, "check", "50 MB"),
    "yaml deck": ("decks/big.yaml", 5000 * MB, "check", "50 MB"),
    "shard": ("words/bi.json", 50 * MB + 1, "check", "50 MB"),
    "pack": ("patterns/big.yaml", 50 * MB + 1, "check", "50 MB"),
    "settings": ("learn.yaml", 50 * MB + 1, "check", "50 MB"),
    "card": ("decks/big.md", "Q: q\nA: " + "[$`" * 70_000, "check", "200 KB"),
    "cloze": ("decks/big.md", "C: " + "{{c1::a}} " * 21_000, "check", "200 KB"),
    "entry": ("words/bi.json", json.dumps({"big": {"definition": "x" * 200_001}}), "check", "200 KB"),
    "nested deck": ("decks/deep.yaml", "[" * 100_000, "check", "50 deep"),
    "nested front matter": (
        "decks/deep.md",
        "---\ntags: " + "[" * 51 + "]" * 51 + "\n---\nC: [a]\n",
        "check",
        "50 deep",
    ),
    "nested shard": ("words/de.json", '{"deep": {"x": ' + "[" * 51 + "]" * 51 + "}}", "check", "50 deep"),
    "endlessly nested shard": ("words/de.json", '{"deep": ' + "[" * 100_000, "check", "50 deep"),
    "aliases in a deck": ("decks/bomb.yaml", ALIASES, "check", "aliases"),
    "aliases in front matter": ("decks/bomb.md", f"---\n{ALIASES}---\nC: [a]\n", "check", "aliases"),
    "aliases in a pack": ("patterns/bomb.yaml", ALIASES, "check", "aliases"),
    "aliases in settings": ("learn.yaml", ALIASES, "check", "aliases"),
    "list": ("big.csv", 5000 * MB, "import big.csv", " MB"),
    "nested list": ("deep.json", '[{"word": ' + "[" * 100_000, "import deep.json", "50 deep"),
    "plan": ("learning-data/big/path.json", 50 * MB + 1, "plan status big", "50 MB"),
    "book": ("big.epub", 200 * MB + 1, "read big.epub", "200 MB"),
    "book for a plan": ("big.pdf", 200 * MB + 1, "plan new Tides --yes --source big.pdf", "200 MB"),
    "text to mine": ("big.txt", 5000 * MB, "mine big.txt", " MB"),
    "notes to draft from": ("big.md", 5000 * MB, "generate big.md", " MB"),
}


@functools.cache
def yardstick():
    """The CPU time of checking 2,000 cards."""
    Learner("yardstick").deck(questions(2000))
    return Forked("-C", os.path.abspath("yardstick"), "check").wait().cpu_seconds


def refusal(learn, *arguments, headroom=_HEADROOM, **options):
    ending = Forked("-C", learn.root, *arguments, headroom=headroom, **options).wait()
    assert ending.code in (1, 2) and len(ending.out + ending.err) < 2000, ending
    assert ending.cpu_seconds < _MOST_COST * yardstick()
    return ending.out + ending.err


@pytest.mark.parametrize("case", sized(["deck", "shard", "card", "nested shard", "aliases in a deck", "book"], CASES))
def test_a_file_past_a_limit(learn, case):
    name, content, command, cause = CASES[case]
    learn.deck(questions(1))
    path = learn.write(name, content if isinstance(content, str) else "")
    if isinstance(content, int):
        os.truncate(path, content)
    said = refusal(learn, *(path if word == name else word for word in command.split()))
    assert cause in said and path.name in said


@pytest.mark.parametrize(
    ("text", "cause"), [(" " * 3 * MB, "KB"), ('{"a":' + "[" * 100_000, "nothing was recorded")], ids=["long", "deep"]
)
def test_a_payload_past_a_limit(learn, text, cause):
    learn.deck(questions(1))
    assert cause in refusal(learn, "record", stdin=text)


@pytest.mark.parametrize("how", ["declared", "compressed"])
def test_a_package_that_unpacks_past_the_limit(learn, tmp_path, how):
    # A Zstandard frame of blocks that each repeat one byte 128 KiB times.
    block = ((128 << 10) << 3 | 1 << 1).to_bytes(3, "little") + b"x"
    frame = b"\x28\xb5\x2f\xfd\x00\x58" + block * 31_000 + b"\x01\x00\x00"
    with zipfile.ZipFile(tmp_path / "bomb.apkg", "w") as package:
        package.writestr("meta", b"\x08\x03")
        package.writestr("collection.anki21b", frame if how == "compressed" else b"")
        if how == "declared":
            package.getinfo("collection.anki21b").file_size = 4000 * MB + 1
    assert "4 GB" in refusal(learn, "import", tmp_path / "bomb.apkg")


@pytest.mark.parametrize("how", sized(["endless"], ["endless", "compressed"]))
def test_a_page_past_the_limit(learn, how):
    packed = gzip.compress(bytes(500 * MB)) if how == "compressed" else None
    with serving_page(packed, {"Content-Encoding": "gzip"} if packed else {}) as address:
        assert "10 MB" in refusal(learn, "read", address, headroom=8 * _HEADROOM)
