"""Options, steps and balanced days on two clones of this checkout, and on one that has the first release."""

import random

from tests.driver import questions
from tests.sync.machines import Network, ReleasedMachine, meet

OPTIONS = "---\nlearning_steps: 1m 1d\nrelearning_steps: 10m\nload_balance: true\neasy_days: sun\nnew_per_day: 4\n---\n"


def test_clones_agree_on_every_due_day_and_the_release_loses_nothing(learn, release, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    network, chance = Network(tmp_path), random.Random(0)
    files = {"decks/a/_options.md": OPTIONS, "decks/a/b.md": "---\nmaximum_interval: 20\n---\n" + questions(8)}
    laptop, desk = network.pair(files)
    ids = [card["id"] for card in laptop.cards()]
    for _day in range(2):
        for machine in (laptop, desk):
            for id_ in chance.sample(ids, 6):
                machine("grade", id_, chance.choice(("again", "good", "easy", "easy")))
                learn.wait(minutes=1)
        learn.wait(days=5)
    laptop("more")
    meet(laptop, desk)
    assert any("due" in event and "learning_step" not in event for event in desk.events("rating"))
    desk.drop_index()
    assert laptop.cards() == desk.cards()
    assert laptop.json("decks") == desk.json("decks")

    old = ReleasedMachine(network.clone("old").root, "old", release)
    assert old("due").err == ""
    assert [(c["id"], c["reps"], c["stability"]) for c in old.cards()] == [
        (c["id"], c["reps"], c["stability"]) for c in laptop.cards()
    ]
    before = laptop.cards()
    old("grade", ids[0], "good")
    old.sync()
    laptop.sync()
    assert (laptop.cards()[1:], laptop.cards()[0]["reps"]) == (before[1:], before[0]["reps"] + 1)
    assert laptop.read("decks/a/_options.md") == OPTIONS
