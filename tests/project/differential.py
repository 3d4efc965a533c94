"""A seeded random run of edits and commands, played in several worlds that must stay alike.

A world is two clones around a remote. The release does everything in the first. Each step is chosen by looking at that
world, and then done in all. After each, their output and every file must agree, apart from the random ids of events.
"""

import json
import random
import re
import shutil
import subprocess
from collections import Counter
from datetime import datetime, timedelta, timezone
from itertools import count

import pytest

from tests.driver import START, snapshot
from tests.project.worker import RANDOM_MARK

DEVICES = ("laptop", "desk")
MARKDOWN_DECKS = ("decks/a.md", "decks/語 b.md", "decks/school/c.md")
YAML_DECK = "decks/school/d.yaml"
_WORDS = [
    "amber",
    "anchor",
    "basalt",
    "beacon",
    "canyon",
    "cedar",
    "delta",
    "dune",
    "ember",
    "estuary",
    "fjord",
    "glacier",
    "granite",
    "harbor",
    "island",
    "jetty",
    "kelp",
    "lagoon",
    "meadow",
    "moraine",
    "nectar",
    "oasis",
    "pebble",
    "quartz",
    "reef",
    "summit",
    "tundra",
    "valley",
    "willow",
    "zephyr",
    "港口",
    "山谷",
    "café",
]
_VOCABULARY = ("harbor", "habit", "hasty", "abide", "mirth", "give up", "at sea")
_SETTINGS = {
    "scheduler": ("fsrs", "ladder", "sm2", "steps"),
    "retention": ("0.8", "0.95"),
    "curve": ("quick", "1,3,7,21"),
    "new_per_day": ("2", "30"),
    "reviews_per_day": ("3", "unlimited"),
    "day_starts_at": ("00:00", "06:30"),
    "leech_lapses": ("2",),
    "spelling_cards": ("true", "false"),
}
_FRONT_MATTER = ("scheduler: sm2", "retention: 0.85", "reverse: true", "tags: [exam]", "name: Named", "new_per_day: 1")
_REPORTS = (
    ["cards"],
    ["due"],
    ["next"],
    ["log", "-n", "0"],
    ["stats"],
    ["check"],
    ["words"],
    ["config"],
    ["due", "-t", "exam"],
)
_EXPORT_FILES = {"json": "all.json", "csv": "cards.csv", "revlog": "revlog.csv", "anki": "deck.apkg"}
_UNDOABLE = ("rating", "suspend", "unsuspend", "bury", "schedule", "known")
_RATINGS = ("again", "hard", "good", "good", "easy")


class DifferenceError(AssertionError):
    pass


def differences(released, found, place, tolerance=0):
    """A later version may add keys to what commands print."""
    if isinstance(released, dict) and isinstance(found, dict):
        for key, value in released.items():
            yield from differences(value, found.get(key, "nothing"), f"{place}.{key}", tolerance)
    elif isinstance(released, list) and isinstance(found, list):
        for index, pair in enumerate(zip(released, found, strict=False)):
            yield from differences(*pair, f"{place}[{index}]", tolerance)
        if len(released) != len(found):
            yield f"{place}: ends in {found[len(released) :]!r} in place of {released[len(found) :]!r}"
    elif found != (pytest.approx(released, rel=tolerance, abs=0) if isinstance(released, float) else released):
        yield f"{place}: {found!r} in place of {released!r}"


class World:
    def __init__(self, name, folder, versions, keeps_index=True):
        """Each command is run by one of `versions`, taken at random."""
        self.name, self.folder, self.versions, self.keeps_index = name, folder, versions, keeps_index
        self._turns, self._numbers = random.Random(name), {}
        folder.mkdir(parents=True)

    def run(self, device, now, script, *arguments, stdin=""):
        variables = {"LEARN_HOME": self.folder / device, "LEARN_DEVICE": device, "LEARN_NOW": now.isoformat()}
        version = self._turns.choice(self.versions)
        result = version.run(script, *arguments, "--json", stdin=stdin, **variables)
        assert "--debug" not in result.err, f"{version.name}, {script} {arguments}: {result.err}"
        printed = json.loads(self._plain(result.out) or "null")
        if arguments == ("check",):
            # The release said nothing of history that no card owns, and doubted cards that had never been studied.
            printed = [problem for problem in printed if "learn relink" not in problem["message"]]
        return {"exit": result.code, "json": printed}

    def files(self, device):
        """History is taken event by event, and all else line by line."""
        found = {}
        for name, content in sorted(snapshot(self.folder / device).items()):
            if name.startswith(("history/", "decks/", "words/", "phrases/", "memory/")):
                lines = self._plain(content.decode()).splitlines()
                found[name] = [json.loads(line) for line in lines] if name.endswith(".jsonl") else lines
        return found | {"names": list(found)}

    def drop_index(self, device):
        shutil.rmtree(self.folder / device / ".learn", ignore_errors=True)

    def _plain(self, text):
        """A random id gives way to its number in the order of appearance."""
        numbered = re.sub(
            rf"\b{RANDOM_MARK}[0-9a-f]{{10}}\b",
            lambda found: self._numbers.setdefault(found[0], f"random-{len(self._numbers)}"),
            text,
        )
        return numbered.replace(str(self.folder), "WORLD")


class Run:
    def __init__(self, folder, seed, release, checkout, exports=("json", "csv", "revlog")):
        self.folder, self.seed, self.exports = folder, seed, exports
        self.release, self.checkout = release, checkout
        self.worlds = [
            World("the release", folder / "released", [release]),
            World("this checkout", folder / "kept", [checkout]),
            World("this checkout without .learn/", folder / "rebuilt", [checkout], keeps_index=False),
            World("both by turns", folder / "turns", [release, checkout]),
        ]
        self.chance, self.now, self.device = random.Random(seed), datetime.fromisoformat(START), DEVICES[0]
        self.steps, self.done, self.deleted, self.rows, self._serial = [], Counter(), [], [], count()
        self.word_ids = set()
        self.printed_by_release = self.worlds[0]

    def play(self, rounds):
        """A round has every kind of step, the common ones several times, in a random order."""
        self.begin()
        edits = [self.add_note, self.change_answer, self.change_question, self.move, self.delete, self.bring_back]
        edits += [self.duplicate, self.change_front_matter, self.edit_yaml, self.break_deck, self.edit_shard]
        commands = [self.undo, self.change_state, self.relink, self.configure, self.sit, self.postpone, self.add_card]
        commands += [self.save_word, self.use_word, self.import_list, self.import_export, self.turn_clock_back]
        steps = [*edits, *edits[1:3], *commands, *[self.rate] * 8, *[self.sync, self.wait, self.report] * 2, self.undo]
        for _ in range(rounds):
            for step in self.chance.sample(steps, len(steps)):
                self.take(step, self.chance.choices(DEVICES, [3, 1])[0])
        for device in (*DEVICES, DEVICES[0]):
            self.take(self.sync, device)
        self.take(self.report, DEVICES[0])
        for world, other in zip(self.worlds, [self.checkout, self.release], strict=False):
            world.versions, world.name = [other], f"what {world.name} wrote, opened by {other.name}"
            world.drop_index(DEVICES[0])
        self.printed_by_release = self.worlds[1]
        self.take(self.report, DEVICES[0])

    def begin(self):
        for deck in MARKDOWN_DECKS:
            self.write(deck, [self.note() for _ in range(4)])
        self.write(YAML_DECK, ["name: Listed\ncards:", *(self.yaml_note() for _ in range(3))])
        self.learn("init")
        self.learn("words", "add", "harbor", "港口")
        for card in self.chance.sample(self.cards(), 8):
            self.learn("grade", card["id"], self.chance.choice(_RATINGS))
        for world in self.worlds:
            subprocess.run(["git", "init", "--quiet", "--bare", world.folder / "remote.git"], check=True)
            assert not world.run(self.device, self.now, "learn", "sync", "--remote", world.folder / "remote.git")[
                "exit"
            ]
            subprocess.run(["git", "clone", "--quiet", "remote.git", DEVICES[1]], cwd=world.folder, check=True)

    def take(self, step, device):
        self.device = device
        self.now += timedelta(seconds=self.chance.choice([0, 1, 90, 7200]))
        self.steps.append(f"{step.__name__} on {device} at {self.now.isoformat()}")
        for world in self.worlds:
            if not world.keeps_index:
                world.drop_index(device)
        step()
        self.agree("files", [world.files(device) for world in self.worlds], self.worlds[0])

    def agree(self, subject, results, standard):
        """`standard` is the world whose result is the release's, since only the others may have more keys."""
        released = results[self.worlds.index(standard)]
        for world, result in zip(self.worlds, results, strict=True):
            if world is not standard and (found := list(differences(released, result, subject))):
                heading = f"With seed {self.seed}, {world.name} ({world.folder}) differs from {standard.name}:"
                raise DifferenceError("\n".join([heading, *found[:8], "The last steps:", *self.steps[-12:]]))

    def command(self, *words, stdin=""):
        self.steps.append(f"    {' '.join(map(str, words))}")
        results = [world.run(self.device, self.now, *words, stdin=stdin) for world in self.worlds]
        self.agree(self.steps[-1].strip(), results, self.printed_by_release)
        self.done[words[1]] += not results[0]["exit"]
        return results[0]["json"]

    def learn(self, *words, stdin=""):
        return self.command("learn", *words, stdin=stdin)

    def peek(self, *words):
        """Only in the first world, so that the others meet an edit with whatever command comes next."""
        return self.worlds[0].run(self.device, self.now, "learn", *words)["json"]

    def cards(self):
        cards = self.peek("cards")
        self.word_ids |= {card["id"] for card in cards if card["kind"] in ("word", "phrase", "spelling")}
        return cards

    def card(self):
        """Most often one with a history."""
        cards = self.cards()
        return self.chance.choices(cards, [3 if card["reps"] else 1 for card in cards])[0]

    def read(self, name):
        path = self.worlds[0].folder / self.device / name
        return path.read_text().strip("\n").split("\n\n") if path.exists() else []

    def write(self, name, blocks):
        for world in self.worlds:
            path = world.folder / self.device / name
            path.parent.mkdir(parents=True, exist_ok=True)
            # Unlike the release, sync holds back a file that has been emptied.
            path.write_text("\n\n".join(blocks or ["# Nothing"]) + "\n")

    def phrase(self, length=4):
        return " ".join(self.chance.sample(_WORDS, length))

    def note(self):
        question, answer, (one, two, three) = self.phrase(), self.phrase(2), self.chance.sample(_WORDS, 3)
        return self.chance.choice(
            [
                f"Q: {question}?\nA: {answer}",
                f"Q: {question}?\nA: {answer}\nExtra: {one}\nTags: exam",
                f"Q: {question}?\nA: yes",
                f"Q: {question}\nA: {answer}\nReverse: yes",
                f"C: {question} [{one}] by [{two}] {three}",
                f"C: {question} {{{{c1::{one}::hint}}}} and {{{{c2::{two}}}}} or {{{{c1::{three}}}}}",
            ]
        )

    def yaml_note(self):
        basic = f"  - q: {self.phrase()}\n    a: {self.chance.choice([self.phrase(2), 'no', '12:30', '1.10'])}"
        return self.chance.choice(
            [basic, f"{basic}\n    reverse: true", f'  - c: "[{self.phrase(1)}] {self.phrase()}"']
        )

    def some_note(self):
        """A Markdown deck, its blocks, and the place of a note among them: if possible, that of a card with history."""
        cards = [card for card in self.cards() if card["file"].endswith(".md")]
        card = self.chance.choices(cards, [4 if card["reps"] else 1 for card in cards])[0]
        lines = (self.worlds[0].folder / self.device / card["file"]).read_text().lstrip("\n").splitlines(keepends=True)
        return card["file"], self.read(card["file"]), "".join(lines[: card["line"]]).count("\n\n")

    def reworded(self, line):
        """A slip mended, a word added or replaced, or everything new."""
        marker, *words = line.split(" ")
        at = self.chance.randrange(len(words) or 1)
        changes = [[*words[:at], f"{word}s", *words[at + 1 :]] for word in words[at : at + 1]]
        changes += [[*words, self.phrase(1)], [self.phrase(1), *words[1:]], [f"[{self.phrase(1)}]", self.phrase(3)]]
        return " ".join([marker, *self.chance.choice(changes)])

    def change_line(self, number):
        deck, blocks, at = self.some_note()
        lines = blocks[at].split("\n")
        number = min(number, len(lines) - 1)
        lines[number] = self.reworded(lines[number])
        self.write(deck, [*blocks[:at], "\n".join(lines), *blocks[at + 1 :]])

    def change_question(self):
        self.change_line(0)

    def change_answer(self):
        self.change_line(1)

    def add_note(self, note=None):
        deck = self.chance.choice(MARKDOWN_DECKS)
        self.write(deck, [*self.read(deck), note or self.note()])

    def delete(self):
        deck, blocks, at = self.some_note()
        self.deleted.append(blocks.pop(at))
        self.write(deck, blocks)

    def bring_back(self):
        self.add_note(self.deleted.pop(self.chance.randrange(len(self.deleted))) if self.deleted else None)

    def move(self):
        self.delete()
        self.add_note(self.deleted.pop())

    def duplicate(self):
        _deck, blocks, at = self.some_note()
        self.add_note(self.chance.choice([blocks[at], f"{blocks[at]} {self.phrase(1)}"]))

    def change_front_matter(self):
        deck = self.chance.choice(MARKDOWN_DECKS)
        notes = [block for block in self.read(deck) if not block.startswith("---")]
        self.write(deck, ["\n".join(["---", *self.chance.sample(_FRONT_MATTER, 2), "---"]), *notes])

    def edit_yaml(self):
        blocks = self.read(YAML_DECK)
        at = self.chance.randrange(1, len(blocks))
        reworded = re.sub(r"(q: |a: |\] )", rf"\1{self.phrase(1)} ", blocks[at], count=1)
        blocks[at : at + 1] = self.chance.choice([[reworded], [blocks[at], self.yaml_note()], [self.yaml_note()]])
        self.write(YAML_DECK, blocks)

    def break_deck(self):
        """A question lacks its answer during one rating."""
        deck, blocks, at = self.some_note()
        self.write(deck, [*blocks[:at], f"Q: {self.phrase()}?", *blocks[at + 1 :]])
        self.rate()
        self.learn("check")
        self.write(deck, blocks)

    def edit_shard(self):
        if blocks := self.read("words/ha.json"):
            self.write("words/ha.json", [re.sub(r'("meaning": ")', rf"\1{self.phrase(1)} ", blocks[0], count=1)])

    def rate(self):
        card = self.chance.random() < 0.3 and self.learn("next")
        self.learn(
            "grade", (card or self.card())["id"], self.chance.choice(_RATINGS), "--ms", self.chance.randrange(9000)
        )

    def sit(self):
        keys = "".join(f"\n{self.chance.choice('1334')}\n" for _ in range(3))
        self.learn("study", *self.chance.choice([[], [], ["--cram"], ["--hardest"]]), stdin=f"{keys}stop\n")

    def undo(self):
        """Not for a card that has gone, since the release then notes a second time that it has."""
        events = [event for event in self.learn("log", "-n", "0") if not event["undone"]]
        own = [event for event in events if event["device"] == self.device and event["type"] in _UNDOABLE]
        last = max(own, key=lambda event: event["seq"], default={})
        if not own or last["card"] in {card["id"] for card in self.learn("cards")}:
            self.learn("undo")

    def change_state(self):
        action = self.chance.choice(["suspend", "suspend", "unsuspend", "bury", "reset"])
        suspended = [card for card in self.cards() if card["state"] == "suspended" and action == "unsuspend"]
        self.learn(action, (suspended[0] if suspended else self.card())["id"], "--yes")

    def postpone(self):
        self.learn("postpone", "--over", 3, "--yes")

    def relink(self):
        """Not from a word, which the release then fails to save again."""
        cards, events = self.cards(), self.peek("log", "-n", "0")
        present = {card["id"] for card in cards}
        gone = sorted({event["card"] for event in events if event["type"] == "rating"} - present - self.word_ids)
        heirs = sorted({event["card"] for event in events if event["type"] == "link"} & present)
        choices = [[old, self.chance.choice(cards)["id"]] for old in gone] + [["--split", heir] for heir in heirs]
        self.learn("relink", *self.chance.choice(choices or [["--split", self.card()["id"]]]))

    def configure(self):
        for key in ("scheduler", self.chance.choice(list(_SETTINGS)[1:])):
            self.learn("config", key, self.chance.choice(_SETTINGS[key]))

    def add_card(self):
        self.learn("add", self.phrase(), self.phrase(2), "--deck", self.chance.choice(["inbox", "a"]))

    def save_word(self):
        self.learn("words", "add", self.chance.choice(_VOCABULARY), self.phrase(2), "--example", self.phrase())

    def use_word(self):
        self.cards()
        saved = [item.get("word") or item["phrase"] for item in self.peek("words")]
        word = self.chance.choice(saved or _VOCABULARY)
        self.command("vocab_manager.py", "get_word", word)
        self.command(
            "vocab_manager.py", "update_mastery", word, "true", self.chance.choice(["true", "partial", "false"])
        )
        self.learn("words", self.chance.choice(["known", "remove", "search"]), word, "--yes")

    def import_list(self):
        """The same list each time, with rows added and one changed."""
        self.rows += [[f"{self.phrase(1)}{next(self._serial)}", self.phrase(2)] for _ in range(2)]
        self.chance.choice(self.rows)[1] += " too"
        (path := self.folder / "list.csv").write_text("".join(f"{a},{b}\n" for a, b in [["front", "back"], *self.rows]))
        self.learn("import", path, "--as", self.chance.choice(["deck", "words"]))

    def import_export(self):
        """For each format, a new stranger adds a card, studies and exports.

        One's cards come only once, since the release brought back those that had been edited or deleted meanwhile.
        """
        source = World("a stranger", self.folder / f"stranger-{next(self._serial)}", [self.release])

        def stranger(*words):
            return source.run("phone", self.now, "learn", *words)["json"]

        for form in self.exports:
            stranger("add", self.phrase(), self.phrase(2), "--deck", "theirs")
            for card in self.chance.choices(stranger("cards"), k=2):
                stranger("grade", card["id"], self.chance.choice(_RATINGS))
            stranger("export", form, path := self.folder / _EXPORT_FILES[form], "--yes")
            self.learn("import", path)

    def sync(self):
        self.learn("sync")

    def wait(self):
        self.now += timedelta(days=self.chance.choice([1, 1, 2, 5, 30]), hours=self.chance.randrange(24))
        self.now = self.now.astimezone(timezone(timedelta(hours=self.chance.choice([8, 8, 1, -5]))))

    def turn_clock_back(self):
        self.now -= timedelta(hours=self.chance.choice([1, 30, 100]))

    def report(self):
        for words in _REPORTS:
            self.learn(*words)
        self.learn("show", self.card()["id"])
