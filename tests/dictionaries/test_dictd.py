import pytest

from plainlearn.dictionaries import installed
from plainlearn.dictionaries.records import DictionaryEntry
from tests.dictionaries.samples import write_dictd

ARTICLES = {"gaan": "goonfoot", "boeten": "atone", "hoe": "1. the\n2. inwhatway, how"}


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("word", [["go on foot"], ["atone"], ["how, in what way", "the"]]),
        ("two words", [["goonfoot"], ["atone"], ["the", "inwhatway, how"]]),
    ],
)
def test_only_an_edition_that_lost_its_spaces_is_mended(tmp_path, other, expected):
    pytest.importorskip("wordfreq")
    articles = ARTICLES | {f"w{number}": other for number in range(100)}
    path = write_dictd(tmp_path, articles={word: f"{word}\n{text}" for word, text in articles.items()})
    rows = installed._rows(path, installed.describe(path), lambda _done: None)
    found = {row.headword: [sense.meaning for sense in row.senses] for row in rows if isinstance(row, DictionaryEntry)}
    assert [found[word] for word in ARTICLES] == expected
