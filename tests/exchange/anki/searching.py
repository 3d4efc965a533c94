"""One package, searched by Anki's `find_cards` and here."""

import re
from collections import Counter
from contextlib import contextmanager

from plainlearn.collection.scope import Scope
from plainlearn.exchange.anki.notes import EMPTY_MARK
from plainlearn.exchange.anki.package import Package, scratch_folder
from plainlearn.exchange.receipts import NoteReceipts

STATES = [
    "is:new", "is:learn", "is:review", "is:due", "is:suspended", "is:buried", "deck:*", "tag:none", "tag:*", "tag:_*",
    "flag:0", "flag:1", "flag:4", "prop:ivl=0", "prop:ivl>=10", "prop:ivl<100", "prop:ivl!=1", "prop:due<0",
    "prop:due=0", "prop:due=1", "prop:due>=-400", "prop:due<=-2000", "prop:reps=0", "prop:reps>2", "prop:reps<=1",
    "prop:lapses=0", "prop:lapses>0", "prop:lapses>=2", "prop:ease>2.4", "prop:ease<2.45", "rated:0", "rated:1",
    "rated:1:1", "rated:1:3", "rated:30", "rated:500", "rated:1300", "rated:2500:2", "rated:9999:1", "rated:9999:4",
    "prop:rated=0", "prop:rated<-1300", "prop:rated>=-2600:1", "prop:rated!=0", "added:1", "added:420", "added:1300",
    "added:2600", "added:9999", "introduced:1", "introduced:500", "introduced:1300", "introduced:2600",
]  # fmt: skip
TEXTS = [
    '"the"', '"THE"', '"of the"', "th*ng", '"w_rd"', "w:the", "w:th*", "nc:espanol", "nc:cafe", r"re:\bthe\b",
    r'"re:(?-i)\bIn\b"', r'"re:\w{3}(ing|ed)\b"', "front:*the*", "front:what*", "back:*the*", "back:_*",
    "front:re:^a", "text:*the*", "fr*:*of*", '"100%"',
]  # fmt: skip


class Pair:
    def __init__(self, anki, collection):
        self.anki, self.collection = anki, collection
        receipts, self.cards = NoteReceipts(collection).notes, {}
        for id_, guid, ordinal in anki.db.all("SELECT c.id, guid, ord FROM cards c JOIN notes n ON n.id = nid"):
            places = ((f"{guid}~empty{ordinal}", 0), (f"{guid}~{ordinal}", ordinal), (f"{guid}~{ordinal}", 0))
            versions = (receipts[key].versions.get(n) for key, n in (*places, (guid, ordinal)) if key in receipts)
            if version := next(filter(None, versions), None):
                self.cards[id_] = collection.find(version)
        self._ids = {card.id: id_ for id_, card in self.cards.items()}
        assert len(self._ids) == len(collection.cards())

    def theirs(self, search):
        return set(self.anki.find_cards(search)) & self.cards.keys()

    def ours(self, search):
        return {self._ids[card.id] for card in self.collection.cards(Scope(search=search))}

    def differing(self, search):
        return self.theirs(search) ^ self.ours(search)

    def excuse(self, term, id_):
        """Why a card may differ for a term: one of the differences that docs/reference/searching.md lists, or None."""
        card, theirs = self.cards[id_], self.anki.get_card(id_)
        if term.startswith("prop:reps"):
            was_reset = self.anki.db.scalar("SELECT 1 FROM revlog WHERE cid = ? AND type = 4 AND NOT factor", id_)
            return "counted through a reset" if was_reset and theirs.reps < card.memory.reps else None
        if re.match('"?(is|prop|deck|tag|flag|rated|added|introduced):', term):
            return None
        if card.front.startswith(EMPTY_MARK):
            return "a stand-in"
        note = theirs.note()
        if re.match(r"(front|back|fr\*):", term) and "Front" not in note:
            return "its own fields"
        # Anki itself judges the text that is here, as if its note held that.
        sides = [card.back, card.front] if card.kind == "reverse" else [card.front, card.back]
        sides = [card.details["text"]] if card.kind == "cloze" else sides
        fields = "\x1f".join([*sides, card.details.get("extra", "")])
        stored = self.anki.db.first("SELECT flds, sfld FROM notes WHERE id = ?", note.id)
        self.anki.db.execute("UPDATE notes SET flds = ?, sfld = '' WHERE id = ?", fields, note.id)
        is_found = bool(self.anki.find_cards(f"cid:{id_} {term}"))
        self.anki.db.execute("UPDATE notes SET flds = ?, sfld = ? WHERE id = ?", *stored, note.id)
        return "HTML became Markdown" if is_found == (id_ in self.ours(f"cid:{card.id} {term}")) else None

    def compare(self, terms, chance, searches):
        """Each term, and then random searches of them. Returns how many came out equal, and the excuses."""
        differing = {term: self.differing(term) for term in terms}
        excuses = {(term, id_): self.excuse(term, id_) for term, ids in differing.items() for id_ in ids}
        unexcused = {term: self.cards[id_].front[:30] for (term, id_), excuse in excuses.items() if not excuse}
        assert not unexcused, unexcused
        tally = Counter(terms=len(differing), equal_terms=sum(not ids for ids in differing.values()))
        for _search in range(searches):
            search, used = random_search(chance, list(differing))
            found = self.differing(search)
            assert found <= set().union(*(differing[term] for term in used)), search
            tally.update(searches=1, equal_searches=int(not found))
        return tally + Counter(excuse for _term, excuse in {(term, e) for (term, _id), e in excuses.items()})

    def places(self):
        """A term for each deck and tag, and some with wildcards."""
        decks = sorted({self.anki.decks.name(self.anki.get_card(id_).current_deck_id()) for id_ in self.cards})
        decks += sorted({name.rpartition("::")[0] for name in decks} - {""})
        names = [*(("deck", name) for name in decks), *(("tag", tag) for tag in self.anki.tags.all())]
        whole = ['"{}:{}"'.format(key, re.sub(r'["*_\\]', r"\\\g<0>", name)) for key, name in names]
        return whole + [f"{key}:{name[:3].upper()}*" for key, name in names if name[:3].isalnum() and name.isascii()]

    def words(self, chance, count):
        """Terms made of the notes' own words."""
        fields = " ".join(self.anki.db.list("SELECT flds FROM notes ORDER BY id"))
        words = sorted(Counter(re.findall(r"[^\W\d_]{4,}", re.sub("<[^>]*>|strip_html(fields)\\w+;", " ", fields))))
        forms = ('"{}"', '"{}"', "w:{}", "nc:{}", "re:{}", "{}*")
        return [chance.choice(forms).format(chance.choice(words)) for _term in range(count)]


def random_search(chance, terms, depth=0):
    """A search, and the terms in it."""
    text, used = "", []
    for place in range(chance.randint(1, 3 if depth else 4)):
        text += chance.choice((" ", " ", " and ", " or ", " OR ")) if place else ""
        text += "-" * (chance.random() < 0.3)
        if depth < 5 and chance.random() < 0.3:
            inner, more = random_search(chance, terms, depth + 1)
            text, used = f"{text}({inner})", used + more
        else:
            used.append(chance.choice(terms))
            text += used[-1]
    return text, used


@contextmanager
def opened(path):
    with scratch_folder() as folder, Package(path, folder).opened() as anki:
        # As Anki does before it shows an old collection. It renumbers the buttons of learning cards.
        if anki.sched_ver() == 1:
            anki.upgrade_to_v2_scheduler()
        yield anki


def use(anki, chance):
    """A day's work in Anki, so that every state and flag has cards."""
    ids = anki.db.list("SELECT id FROM cards ORDER BY id")
    anki.set_v3_scheduler(True)

    def some():
        return chance.sample(ids, len(ids) // 12 + 1)

    for id_ in (*some(), *some(), *some()):
        card = anki.get_card(id_)
        card.start_timer()
        anki.sched.answerCard(card, chance.randint(1, 4))
    anki.sched.bury_cards(some())
    anki.sched.suspend_cards(some())
    for flag in (1, 4):
        anki.set_user_flag_for_cards(flag, some())
    for tag in ("exam", "Exam::oral", "examine", "a_b"):
        anki.tags.bulk_add(sorted({anki.get_card(id_).nid for id_ in some()}), tag)
