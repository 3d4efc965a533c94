"""Building once, and building again when it is needed."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from plainlearn.dictionaries.records import DictionaryEntry, DictionaryInfo, Gloss
from plainlearn.dictionaries.store import open_built, write_store

ABOUT = DictionaryInfo("test", "Test", "embedded", "en", "en")
ROWS = [DictionaryEntry(f"word{n}", "", (Gloss("", f"meaning {n}", "en"),)) for n in range(2000)]


class Recipe:
    def __init__(self, folder):
        self.path, self.builds = folder / "test.sqlite", 0

    def open(self, version="1", rows=ROWS):
        def build():
            self.builds += 1
            write_store(self.path, ABOUT, rows, "test", version)

        return open_built(self.path, version, build)


@pytest.fixture
def recipe(tmp_path):
    return Recipe(tmp_path)


def test_parallel_first_runs_build_once(recipe):
    with ThreadPoolExecutor(8) as pool:
        stores = list(pool.map(lambda _: recipe.open(), range(8)))
    assert recipe.builds == 1
    assert all(store.has("word1999") for store in stores)


def test_another_recipe_rebuilds(recipe):
    recipe.open("1")
    assert recipe.open("2", ROWS[:1]).size == 1


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:20_000], lambda data: data[:30_000].ljust(len(data), b"\xff")],
    ids=["emptied", "cut", "overwritten inside"],
)
def test_damage_rebuilds(recipe, damage):
    recipe.open().close()
    recipe.path.write_bytes(damage(recipe.path.read_bytes()))
    assert recipe.open().entries("word1999") == [ROWS[1999]]
    assert recipe.builds == 2


def test_an_interrupted_build_keeps_the_old_file_and_leaves_nothing(recipe, tmp_path):
    def interrupted():
        yield from ROWS
        raise KeyboardInterrupt

    recipe.open("1")
    with pytest.raises(KeyboardInterrupt):
        recipe.open("2", interrupted())
    assert list(tmp_path.iterdir()) == [recipe.path]
    assert (recipe.open("1").size, recipe.builds) == (2000, 2)
