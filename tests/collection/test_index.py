import os
import random
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from unittest import mock

import pytest

from plainlearn.app import open_collection
from plainlearn.collection import content_index, links, recording
from plainlearn.collection.kept import keep
from plainlearn.collection.scope import Scope
from plainlearn.collection.statistics import Statistics
from plainlearn.review import actions, changes
from plainlearn.review.check import check
from plainlearn.review.postpone import postpone
from plainlearn.review.queue import DayQueue
from plainlearn.scheduling.memory import Rating
from plainlearn.workspace.errors import LearnError
from tests.driver import obey_permissions, questions, snapshot
from tests.stress.size import sized

WORDS = ["harbor", "harbour", "receive", "recieve", "bank", "the tall ship", "the tall ships", "港口", "yes"]
HEADERS = ["", "", "reverse: true", "scheduler: ladder", "new_per_day: 1", "reviews_per_day: 1", "name: [broken"]


class Wanderer:
    """Does whatever a person, their editor and git might do to a workspace."""

    def __init__(self, learn, seed):
        self.learn, self.chance = learn, random.Random(seed)
        self.decks = {name: [self.note() for _ in range(3)] for name in ("a.md", "b.md", "c/d.md")}
        self.withheld = []
        for name in self.decks:
            self.save(name)
        self.collection = open_collection(learn.root)

    def note(self):
        return [self.chance.choice("QQC"), *self.chance.choices(WORDS, k=2)]

    def save(self, name):
        forms = {"Q": "Q: {}\nA: {}\n", "C": "C: [{}] beside [{}]\n"}
        text = "\n".join(forms[kind].format(*sides) for kind, *sides in self.decks[name])
        self.learn.deck(f"---\n{self.chance.choice(HEADERS)}\n---\n{text}", name)

    def edit(self):
        name, other = self.chance.sample(sorted(self.decks), 2)
        notes, way = self.decks[name], self.chance.randrange(6)
        if way == 0 or not notes:
            notes.append(self.note())
        elif way == 1:
            notes.pop(self.chance.randrange(len(notes)))
        elif way == 2:
            self.decks[other].append(notes.pop())
            self.save(other)
        else:
            self.chance.choice(notes)[self.chance.choice([1, 2])] = self.chance.choice(WORDS)
        self.save(name)

    def act(self):
        self.collection.refresh()
        card = self.chance.choice(self.collection.cards())
        os.environ["LEARN_DEVICE"] = self.chance.choice(["laptop", "desk"])
        with suppress(LearnError):
            self.chance.choice(
                [
                    *[lambda: actions.rate(self.collection, card, self.chance.choice(list(Rating)), "study")] * 8,
                    *[lambda: actions.undo_last(self.collection)] * 2,
                    lambda: actions.set_suspended(self.collection, [card], card.state != "suspended"),
                    lambda: actions.bury(self.collection, [card]),
                    *[lambda: self.change(Scope(search=f"cid:{card.id} or flag:1 or is:buried"))] * 3,
                    lambda: self.collection.record(keep("pattern", self.chance.choice("xy"), "a", "b", "kept")),
                    lambda: postpone(self.collection, 3),
                    lambda: links.split(self.collection, card.id),
                    lambda: [
                        links.link(self.collection, d.old.id, d.card.id) for d in links.doubts(self.collection)[:1]
                    ],
                ]
            )()

    def change(self, scope):
        plans = [changes.suspending, changes.unsuspending, changes.burying, changes.unburying, changes.resetting]
        plan = self.chance.choice([*plans, changes.flagging("red"), changes.flagging("none")])
        with mock.patch.object(recording, "_MANY", 1):
            changes.carry_out(self.collection, plan(self.collection, scope))

    def shuffle_history(self):
        """Take a line away for now, or let one arrive late, anywhere in any file."""
        if not (paths := sorted(self.learn.root.glob("history/*"))):
            return
        path = self.chance.choice(paths)
        lines = path.read_bytes().splitlines(keepends=True)
        if self.withheld and self.chance.random() < 0.6:
            lines.insert(self.chance.choice([0, len(lines) // 2, len(lines)]), self.withheld.pop(0))
        elif lines:
            self.withheld.append(lines.pop(self.chance.randrange(len(lines))))
        path.write_bytes(b"".join(lines))

    def travel(self):
        self.learn.wait(hours=self.chance.choice([-30, 1, 24, 24, 100]))


def everything(collection):
    queue, statistics = DayQueue(collection), Statistics(collection)
    return (
        collection.cards(),
        check(collection),
        list(queue),
        queue.counts(),
        statistics.tallies(),
        list(collection.log()),
    )


@pytest.mark.parametrize("seed", range(sized(3, 8)))
def test_the_kept_index_equals_a_rebuilt_one(learn, tmp_path, seed):
    wanderer = Wanderer(learn, seed)
    moves = [*[wanderer.act] * 5, *[wanderer.edit] * 3, wanderer.shuffle_history, wanderer.travel]
    with closing(wanderer.collection) as kept:
        for step in range(120):
            wanderer.chance.choice(moves)()
            if step % 3 == 0:
                kept.refresh()
                copy = shutil.copytree(learn.root, tmp_path / str(step), ignore=shutil.ignore_patterns(".learn"))
                with closing(open_collection(copy)) as rebuilt:
                    assert everything(kept) == everything(rebuilt), f"step {step}"
                ids = list(DayQueue(kept))
                assert DayQueue(kept).counts().today == len(ids) == len(set(ids))
    assert len(learn.events("rating")) > 10 and learn.events("link")


def test_an_edit_of_the_same_size_and_time_is_seen(learn):
    path = learn.deck("Q: a\nA: b\n")
    before = path.stat()
    learn.cards()
    path.write_text("Q: a\nA: c\n")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert learn.cards()[0]["back"] == "c"


def damage(path, how):
    data = path.read_bytes()
    if how == "outdated":
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("UPDATE meta SET value = 'old' WHERE key = 'origin'")
            database.execute("UPDATE cards SET front = 'stale'")
    else:
        third = len(data) // 3 // 4096 * 4096
        ways = {"garbage": b"not a database" * 500, "truncated": data[:third], "empty": b""}
        path.write_bytes(ways.get(how, data[:third] + b"\xff" * (len(data) - third)))


@pytest.mark.parametrize("how", ["garbage", "truncated", "empty", "overwritten", "outdated"])
@pytest.mark.parametrize("command", [["cards"], ["due"], ["grade", "decks/deck.md:1", "good"], ["undo"]])
def test_a_damaged_index_rebuilds_itself(learn, how, command):
    learn.deck(questions(300))
    learn.grade("q0", "good", "good")
    damage(learn.root / ".learn/index.db", how)
    assert learn(*command).err == ""
    assert learn.card("q0")["reps"] == 2 + {"grade": 1, "undo": -1}.get(command[0], 0)


def test_the_index_may_be_deleted_during_a_sitting(learn):
    learn.deck(questions(2))
    with learn.collection() as collection:
        first, second = collection.cards()
        actions.rate(collection, first, Rating.GOOD, "study")
        learn.drop_index()
        learn.grade("q0", "good")
        actions.rate(collection, second, Rating.GOOD, "study")
    assert [card["reps"] for card in learn.cards()] == [2, 1]


def test_a_link_in_place_of_the_index_is_not_followed(learn, tmp_path):
    learn.deck(questions(1))
    (tmp_path / "out").mkdir()
    (learn.root / ".learn").symlink_to(tmp_path / "out")
    assert learn.grade("q0", "good")["reps"] == 1
    assert list((tmp_path / "out").iterdir()) == []


@pytest.mark.parametrize("indexed", [False, True])
def test_a_read_only_folder_is_read_and_a_write_gets_one_line(learn, indexed):
    learn.deck(questions(2))
    card = learn.grade("q0", "good")
    if not indexed:
        learn.drop_index()
    before = snapshot(learn.root)
    subprocess.run(["chmod", "-R", "a-w", learn.root], check=True)
    try:
        assert learn.process("due", preexec_fn=obey_permissions) == (0, "0 due, 1 new; 1 for today\n", "")
        for command in (["grade", card["id"], "good"], ["add", "a", "b"], ["study"], ["config", "daily_target", "3"]):
            result = learn.process(*command, stdin="\n3\n", preexec_fn=obey_permissions)
            assert result.code == 1 and result.err.count("\n") == 1 and "check its permissions" in result.err
            assert result.out == ""
    finally:
        subprocess.run(["chmod", "-R", "u+w", learn.root], check=True)
    assert snapshot(learn.root) == before


def test_reading_leaves_git_clean(learn):
    def git(*arguments):
        command = ["git", "-C", learn.root, "-c", "user.name=T", "-c", "user.email=t@example.org", *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    learn("init")
    learn.deck("Q: recieve\nA: 收到\n")
    card = learn.grade("recieve", "good")
    learn.deck("Q: receive\nA: 收到\n")
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    learn.drop_index()
    for command in ([], ["due"], ["cards"], ["check"], ["stats"], ["next"], ["log"], ["show", card["id"]], ["reindex"]):
        learn(*command)
    assert git("status", "--porcelain") == ""


@pytest.mark.parametrize("gap", [1, 1 << 30])
def test_edits_to_a_long_file_give_the_index_that_a_rebuild_does(learn, tmp_path, gap, monkeypatch):
    monkeypatch.setattr(content_index, "_LONG", 0)
    monkeypatch.setattr(content_index, "_GAP", gap)
    patches = []
    apply = content_index.ContentIndexer._apply
    monkeypatch.setattr(
        content_index.ContentIndexer, "_apply", lambda *given: patches.append(apply(*given)) or patches[-1]
    )
    chance, blocks = random.Random(gap), questions(80).split("\n\n")
    additions = ["Q: q7\nA: answer to q7", "C: one [two] and [three]", "Q: no answer", "# Heading", "Q: x\nA: y\nz"]
    path = learn.deck("\n\n".join(blocks))
    with learn.collection() as kept:
        for step in range(40):
            actions.rate(kept, chance.choice(kept.cards()), Rating.GOOD, "study")
            place = chance.randrange(len(blocks))
            changed = [[], [blocks[place] + " more"], [*chance.sample(additions, 2), blocks[place]]]
            blocks[place : place + 1] = chance.choice([*changed, [questions(9, f"new{step} ")]])
            path.write_text("\n\n".join(blocks))
            kept.refresh()
            copy = shutil.copytree(learn.root, tmp_path / str(step), ignore=shutil.ignore_patterns(".learn"))
            with closing(open_collection(copy)) as rebuilt:
                assert everything(kept) == everything(rebuilt), f"step {step}"
    assert patches.count(True) > 10 and (False in patches) == (gap == 1)


def test_ratings_that_wait_are_seen_by_others_and_outlive_their_process(learn):
    learn.deck(questions(3))
    learn.grade("q2", "good")
    with learn.collection() as collection:
        first, second, _third = collection.cards()
        actions.rate(collection, first, Rating.GOOD, "study")
        assert learn.grade("q0", "good")["reps"] == 2
        event = actions.rate(collection, second, Rating.AGAIN, "study")
        assert actions.as_rated(collection, second, [event]) == collection.find(second.id) != second
        actions.rate(collection, second, Rating.GOOD, "study")
        collection.index._waiting.clear()
    assert [card["reps"] for card in learn.cards()] == [2, 2, 1]
    sequence = [event["seq"] for event in learn.events()]
    assert sequence == sorted(set(sequence))


def test_a_rating_is_replayed_with_the_settings_that_another_process_took_in(learn):
    learn.deck(questions(1))
    with learn.collection() as collection:
        (card,) = collection.cards()
        learn("config", "retention", "0.7")
        actions.rate(collection, card, Rating.EASY, "study")
    kept = learn.cards()
    learn.drop_index()
    assert learn.cards() == kept


def test_another_process_is_noticed_although_a_later_month_has_a_file(learn):
    learn.deck(questions(2))
    learn.grade("q0", "good")
    learn.write("history/2027-01.laptop.jsonl", "")
    # Files that were written a moment ago are never trusted.
    time.sleep(0.05)
    with learn.collection() as collection:
        card = collection.cards()[1]
        assert collection.is_current(card)
        learn.grade("q1", "good")
        assert not collection.is_current(card)
