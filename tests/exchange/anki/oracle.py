"""A package as Anki's own library schedules it, beside the workspace that it was imported into."""

import os
import random
import time
from collections import Counter
from contextlib import contextmanager
from datetime import datetime, timedelta
from unittest import mock

from anki.scheduler_pb2 import CardAnswer

from plainlearn.exchange.anki.package import Package, calendar_of, scratch_folder
from plainlearn.exchange.receipts import NoteReceipts
from plainlearn.review.actions import rate
from plainlearn.scheduling.memory import Rating
from tests.exchange.anki.packages import FILTERED, LEARNING, MANUAL, RELEARNING, REVIEW

DAY = 86400


def _use_zone(name):
    """Anki's library looks at the zone only once a second."""
    before = time.localtime().tm_gmtoff
    os.environ.pop("TZ", None) if name is None else os.environ.update(TZ=name)
    time.tzset()
    if time.localtime().tm_gmtoff != before:
        time.sleep(1.1)


def lives_here(anki):
    """Its package then needs no change of zone."""
    anki.col.set_config("localOffset", -time.localtime().tm_gmtoff // 60)


@contextmanager
def restored(path):
    """Anki reads the real clock, so ours is set to it, in the package's own time zone."""
    before = os.environ.get("TZ")
    with scratch_folder() as folder, Package(path, folder).opened() as col:
        zone = calendar_of(col, "04:00").zone
        west = -zone.utcoffset(None) // timedelta(minutes=1)
        _use_zone(f"ANKI{'-' if west < 0 else '+'}{abs(west) // 60}:{abs(west) % 60:02}")
        try:
            if col.sched_ver() == 1:
                col.upgrade_to_v2_scheduler()
            col.set_v3_scheduler(True)
            with mock.patch.dict(os.environ, LEARN_NOW=datetime.now(zone).isoformat()):
                yield col
        finally:
            _use_zone(before)


def paired(col, collection):
    """By Anki's id, our card."""
    receipts, cards = NoteReceipts(collection).notes, {}
    for id_, guid, ordinal in col.db.all("SELECT c.id, guid, ord FROM cards c JOIN notes n ON n.id = nid"):
        places = ((f"{guid}~empty{ordinal}", 0), (f"{guid}~{ordinal}", ordinal), (f"{guid}~{ordinal}", 0))
        versions = (receipts[key].versions.get(n) for key, n in (*places, (guid, ordinal)) if key in receipts)
        if version := next(filter(None, versions), None):
            cards[id_] = collection.find(version)
    return cards


def gap(ours, theirs):
    return abs(ours - theirs) / theirs if ours and theirs else float(bool(ours or theirs))


def memory_gaps(col, learn):
    """For each studied card with a memory on either side, the larger relative gap, of stability or difficulty."""
    gaps = {}
    with learn.collection() as collection:
        for id_, card in paired(col, collection).items():
            theirs, ours = col.compute_memory_state(id_), card.memory
            if ours.stability and not theirs.stability and _is_unusual(col, col.get_card(id_)):
                # Anki makes this guess when the card is next answered.
                continue
            if card.memory.stage != "new" and (theirs.stability or ours.stability):
                gaps[id_] = max(gap(ours.stability, theirs.stability), gap(ours.difficulty, theirs.difficulty))
    return gaps


def _is_unusual(col, card):
    return card.factor < 1300 or round(col.decks.config_dict_for_deck_id(card.did)["sm2Retention"], 3) != 0.9


def deck_counts(col):
    """New, learning and due, for each deck that has any."""
    counts, waiting = {}, [(node, node.name) for node in col.sched.deck_due_tree().children]
    for node, name in waiting:
        counts[name] = (node.new_count, node.learn_count, node.review_count)
        waiting += [(child, f"{name}/{child.name}") for child in node.children]
    return {name: own for name, own in counts.items() if any(own)}


def our_deck_counts(learn, col):
    """A slash in one of Anki's names makes a parent here that Anki does not have."""
    names = {deck.name.replace("::", "/") for deck in col.decks.all_names_and_ids()}
    counts = {deck["name"]: (deck["new"], deck["learning"], deck["due"]) for deck in learn.json("decks")}
    return {name: own for name, own in counts.items() if any(own) and name in names}


def odd_logs(anki, seed, count):
    """Cards whose logs mix every kind of row in any order, under presets that read them differently."""
    rng = random.Random(seed)
    lives_here(anki)
    anki.preset("Cut", ignoreRevlogsBeforeDate="2025-04-01", sm2Retention=0.85)
    fitted = [0.4, 1.2, 3.2, 15.7, 7.2, 0.5, 1.5, 0.01, 1.5, 0.1, 1, 1.9, 0.1, 0.3, 2.3, 0.2, 3, 0.5, 0.7]
    anki.preset("Fitted", fsrsParams5=fitted)
    for number in range(count):
        card = anki.add(f"q{number}", "a", deck=rng.choice(["Default", "Cut", "Fitted"])).card_ids()[0]
        moment, interval = datetime(2025, 1, 2) + timedelta(seconds=number), 0
        for _ in range(rng.randrange(9)):
            moment += timedelta(minutes=rng.choice([10, 600, 1440, 5000, 50_000]))
            kind = rng.choice([LEARNING, LEARNING, REVIEW, REVIEW, REVIEW, RELEARNING, FILTERED, MANUAL, MANUAL])
            factor = rng.choice([0, 2500] if kind in (MANUAL, FILTERED) else [0, 650, 1300, 2500, 2800])
            last, interval = interval, rng.choice([-600, 0, -2 * DAY, 1, 4, 33])
            rating = 0 if kind == MANUAL else rng.randint(1, 4)
            anki.log(card, moment.isoformat(), rating, kind, factor, interval, last)
        if rng.random() < 0.9:
            columns = {"ivl": rng.choice([0, 3, 90]), "factor": rng.choice([0, 1300, 2500]), "reps": rng.randrange(3)}
            anki.set(card, "2026-03-05", **columns)


def odd_tree(anki, seed):
    """A package of nested decks with tight limits, of which Anki has used a part today."""
    rng, col = random.Random(seed), anki.col
    lives_here(anki)
    col.set_config("applyAllParentLimits", bool(seed % 2))
    col.set_config("newCardsIgnoreReviewLimit", rng.random() < 0.3)
    for deck in ("A", "A::B", "A::B::C", "A::D?", "E", "F::G"):
        anki.preset(deck, rng.choice([0, 2, 4, 20]), rng.choice([3, 6, 9, 200]))
        for number in range(rng.choice([0, 8, 8])):
            card = anki.add(f"{deck} {number}", "a", deck=deck).card_ids()[0]
            if stage := rng.choice([0, 0, 0, 2, 2, 3]):
                anki.set(card, "2026-01-01", type=stage, queue=stage, left=1)
    with restored(anki.save("colpkg")) as col:
        for deck in rng.choices(["A", "A::B", "A::B::C", "A::D?", "E", "F"], k=8):
            col.decks.select(col.decks.id(deck))
            if card := col.sched.getCard():
                col.sched.answerCard(card, rng.choice([1, 3, 4]))
        col.export_collection_package(str(path := anki.folder / "tree.colpkg"), include_media=False, legacy=False)
    return path


class Lockstep:
    """The same answers in both. Anki's clock cannot be set, so all that its collection remembers is moved back."""

    def __init__(self, col, learn, seed, rounding=False):
        """Anki rounds the state that it stores. Without `rounding`, its own unrounded one is put back."""
        self._rounding = rounding
        self.col, self.learn, self._random = col, learn, random.Random(seed)
        self.tally, self.faults, self.cards, self.drifted = Counter(), [], set(), set()
        self.worst = 0.0
        col.set_config("fsrs", True)
        with learn.collection() as collection:
            self._ids = {id_: card.id for id_, card in paired(col, collection).items()}

    def live(self, days, most):
        """Each day Anki chooses up to `most` cards, and each is answered until its steps for that day are done."""
        for _ in range(days):
            with self.learn.collection() as collection:
                for id_ in self._chosen(most):
                    while self._answer(collection, id_, self._ids[id_]):
                        pass
            self._next_day()

    def _chosen(self, most):
        col, ids = self.col, []
        for node in col.sched.deck_due_tree().children:
            col.decks.select(node.deck_id)
            ids += [one.card.id for one in col.sched.get_queued_cards(fetch_limit=9999).cards]
        # With a queue built, Anki takes an answer only for its first card.
        col.close()
        col.reopen()
        return self._random.sample(sorted(ids), min(most, len(ids)))

    def _answer(self, collection, id_, own):
        """Returns whether the card comes again today."""
        col, rating = self.col, self._random.choices(list(Rating), (20, 15, 55, 10))[0]
        states = col._backend.get_scheduling_states(id_)
        state = getattr(states, rating.word)
        answer = CardAnswer(
            card_id=id_, current_state=states.current, new_state=state, rating=rating - 1,
            answered_at_millis=round(time.time() * 1000), milliseconds_taken=3000,
        )  # fmt: skip
        col.sched.answer_card(answer)
        if not self._rounding:
            kind = getattr(state.normal, state.normal.WhichOneof("kind"))
            exact = getattr(kind, "learning", kind).memory_state
            query = "UPDATE cards SET data = json_set(data, '$.s', ?, '$.d', ?) WHERE id = ?"
            col.db.execute(query, exact.stability, exact.difficulty, id_)
        event = rate(collection, collection.find(own), rating, "study")
        theirs, ours = col.get_card(id_), collection.find(own)
        step = {"learning": state.normal.learning, "relearning": state.normal.relearning.learning}
        step = step.get(state.normal.WhichOneof("kind"))
        preset = col.decks.config_dict_for_deck_id(theirs.did)
        steps = len(preset["new" if theirs.type == 1 else "lapse"]["delays"])
        number = step and (steps - step.remaining_steps + 1) * (1 if theirs.type == 1 else -1)
        days = ours.memory.due.toordinal() - event.day.toordinal()
        expected = (number or 0, step and (step.scheduled_secs if theirs.queue == 1 else theirs.due - col.sched.today))
        found = (ours.memory.learning_step, (event.wait or days) if ours.memory.learning_step else None)
        if theirs.queue == -1:
            expected, found = (expected[0], True), (found[0], ours.state == "suspended")
        apart = gap(ours.memory.stability, theirs.memory_state.stability)
        self.worst = max(self.worst, apart)
        self.drifted |= {id_} if apart > 1e-3 else set()
        self.cards.add(id_)
        self.tally.update(answers=1, steps=int(bool(step)), leeches=int(theirs.queue == -1))
        expected, found = (*expected, theirs.lapses), (*found, ours.memory.lapses)
        if expected != found or (days > preset["rev"]["maxIvl"] and not step):
            self.faults.append((ours.front[:30], rating.word, expected, found, apart))
        return theirs.queue == 1

    def _next_day(self):
        col, back = self.col, DAY * 1000
        col.db.execute("UPDATE revlog SET id = -id")
        col.db.execute("UPDATE revlog SET id = -id - ?", back)
        col.db.execute("UPDATE cards SET due = due - ? WHERE due > 1e9 AND type != 0", DAY)
        earlier = "json_set(data, '$.lrt', json_extract(data, '$.lrt') - ?)"
        col.db.execute(f"UPDATE cards SET data = {earlier} WHERE data LIKE '%lrt%'", DAY)
        col.crt -= DAY
        col.close()
        col.reopen()
        self.learn.wait(days=1)
