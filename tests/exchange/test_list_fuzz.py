"""Seeded fuzzing of what tests/stress/parsers.py cannot hold: whole round trips, binary files and look-ups."""

import csv
import io
import random
import zipfile

import pytest

from plainlearn.dictionaries import installed
from plainlearn.workspace.errors import LearnError
from tests.dictionaries import samples
from tests.driver import Learner, run
from tests.exchange.samples import hashcards, kindle, workbook
from tests.stress.growth import grows_in_step, no_hang
from tests.stress.size import SEED, sized
from tests.stress.test_parsers import PIECES, RUNS, mutated

CELL_PIECES = [piece for piece in PIECES if not {"\0", "\ufeff"} & set(piece) and "{{c" not in piece]
CELL_PIECES += ["\nTags: x", "\nExtra: y", "\n~~~", "\nC: [z]", "=", "+", ";", "-->", "$$", "\nB: b", "\nPoints:"]


def bare(text):
    return "".join(text.replace("\\", "").split())


@pytest.mark.parametrize("seed", range(SEED, SEED + sized(2, 40)))
def test_any_cell_becomes_a_card_and_survives_each_export(learn, bring, tmp_path, seed):
    chance, out = random.Random(seed), io.StringIO()
    cells = ["".join(chance.choices(CELL_PIECES, k=chance.randint(1, 6))) for _cell in range(200)]
    rows = [(f"{cells[n]}{n}", f"{cells[n + 100]}{n}{cells[n - 1]}") for n in range(100)]
    csv.writer(out).writerows([("front", "back"), *rows])
    assert bring(out.getvalue(), "--no-html") == {"added": 100, "updated": 0, "skipped": 0}
    cards = [(card["id"], card["front"], card["back"]) for card in learn.cards()]
    assert [(bare(front), bare(back)) for _id, front, back in cards] == [(bare(f), bare(b)) for f, b in rows]
    for format_ in ("csv", "json"):
        learn("export", format_, tmp_path / "export")
        other = Learner(tmp_path / format_)
        other("import", tmp_path / "export")
        assert [card["id"] for card in other.cards()] == [card[0] for card in cards]


def damaged(data, chance):
    data = bytearray(data)
    busy = [index for index, byte in enumerate(data) if byte]
    for index in chance.choices(busy, k=chance.choice((1, 2, 8))):
        data[index] = chance.choice((0, 255, chance.randrange(256)))
    return bytes(data[: chance.randrange(len(data))] if chance.random() < 0.1 else data)


def with_a_damaged_part(data, chance):
    with zipfile.ZipFile(io.BytesIO(data)) as whole, zipfile.ZipFile(out := io.BytesIO(), "w") as copy:
        chosen = chance.choice([name for name in whole.namelist() if "sheet" in name or "workbook" in name])
        for name in whole.namelist():
            copy.writestr(name, mutated(whole.read(name).decode(), chance) if name == chosen else whole.read(name))
    return out.getvalue()


@pytest.mark.parametrize("kind", ["kindle", "hashcards", "xlsx"])
def test_a_damaged_file_is_read_or_refused_in_a_line(learn, tmp_path, kind, without_extra):
    chance = random.Random(SEED)
    path = tmp_path / "list.xlsx" if kind == "xlsx" else {"kindle": kindle, "hashcards": hashcards}[kind](tmp_path)
    sound = workbook(one=[["front", "back"], ["a", 1.5]]) if kind == "xlsx" else path.read_bytes()
    for round_ in range(sized(8, 500)):
        path.write_bytes((with_a_damaged_part if kind == "xlsx" and round_ % 2 else damaged)(sound, chance))
        with no_hang():
            result = run("-C", Learner(tmp_path / str(round_)).root, "import", path)
        assert result.code == 0 or result.err.count("\n") == 1


@pytest.mark.parametrize("write", [samples.write_ecdict, samples.write_dictd, samples.write_stardict])
def test_a_damaged_dictionary_is_read_or_refused(tmp_path, write):
    chance = random.Random(SEED)
    main = write(tmp_path, samples.DUTCH, synonyms=[("a", 1)]) if write is samples.write_stardict else write(tmp_path)
    parts, outcomes = {path: path.read_bytes() for path in sorted(tmp_path.iterdir()) if path.is_file()}, set()
    for _round in range(sized(60, 3000)):
        path = chance.choice(list(parts))
        path.write_bytes(damaged(parts[path], chance))
        try:
            with no_hang():
                outcomes.add(bool(list(installed._rows(main, installed.describe(main), lambda _done: None))))
        except LearnError:
            outcomes.add(False)
        path.write_bytes(parts[path])
    assert outcomes == {True, False}


def test_any_query_is_answered_or_refused(learn, dictionaries):
    chance = random.Random(SEED)
    queries = ["harbor", "gave it up", "港口是什么意思", "apple, banana", "She said: don't break the ice. 我们走吧！"]
    for _round in range(sized(10, 600)):
        with no_hang():
            result = run("-C", learn.root, "lookup", "--json", "--", mutated(chance.choice(queries), chance))
        assert result.code in (0, 1, 2)
    assert not [problem for problem in learn.problems() if problem["level"] == "error"]


def test_mining_grows_in_step_with_its_text(learn, tmp_path, dictionaries):
    def mine(text):
        (tmp_path / "text").write_text(f"The ship left {text} the harbor.")
        learn("mine", tmp_path / "text", "--json")

    runs = sized(["give it "], ["give it ", "Harbor. ", "a-", "a'", "A. ", *RUNS])
    assert [run for run in runs if not grows_in_step(mine, lambda n, run=run: run * n, sized(800, 16_000))] == []
