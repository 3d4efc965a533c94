"""What each term of a search means, as a condition on a row of `cards`."""

import operator
import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import Any

from plainlearn import history
from plainlearn.collection.card import deck_of, leech_lapses
from plainlearn.collection.database import AMONG, CARD, SCHEDULED, UNQUEUED, Condition, listed
from plainlearn.collection.index import Index
from plainlearn.collection.review_log import DAYS, RATINGS
from plainlearn.collection.search.patterns import Expression, Wildcard, without_accents
from plainlearn.collection.search.syntax import Term
from plainlearn.history.events import IMPORT, INITIAL
from plainlearn.workspace import clock
from plainlearn.workspace.content import OCCLUSION
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _, deferred

_ID_LENGTH, _ROWS_AT_ONCE = 16, 128
# As in Anki, a text is sought in the note, so that siblings are found together.
_EXTRA = "json_extract(details, '$.extra')"
_CLOZE = "coalesce(json_extract(details, '$.text'), front)"
_HINTS = "iif(instr(front, '[...]'), '', char(31) || front)"
_OWN_FIELDS = "json_each(details, '$.note')"
_IS_SIMPLE = "details IS NULL AND kind = 'basic'"
_NOTE = (
    f"iif({_IS_SIMPLE}, front || '\x1f' || back,"
    f" CASE kind WHEN 'cloze' THEN {_CLOZE} || {_HINTS} WHEN 'reverse' THEN back || char(31) || front"
    f" ELSE front || char(31) || back END || coalesce(char(31) || {_EXTRA}, '')"
    f" || coalesce((SELECT char(31) || group_concat(value, char(31)) FROM {_OWN_FIELDS}), ''))"
)
# Each is null for a card that has no such field.
_FIELDS = {
    "front": "CASE kind WHEN 'cloze' THEN NULL WHEN 'reverse' THEN back ELSE front END",
    "back": "CASE kind WHEN 'cloze' THEN NULL WHEN 'reverse' THEN front ELSE back END",
    "text": f"iif(kind = 'cloze', {_CLOZE}, NULL)",
    "extra": f"coalesce({_EXTRA}, iif(kind = 'cloze', '', NULL))",
}
_FIELDS["back extra"] = _FIELDS["extra"]
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le, ">=": operator.ge, "!=": operator.ne, "=": operator.eq, "<": operator.lt, ">": operator.gt,
}  # fmt: skip
_PROPERTY = re.compile(rf"(?s)([a-z]+)({'|'.join(_COMPARISONS)})(.*)")
_HAS_GRADUATED = "stage != 'new' AND learning_step <= 0 AND (retry IS NULL OR learning_step OR lapses)"
_BURIED = "state != 'suspended' AND buried_until > {today}"
_STATES = {
    "new": "stage = 'new'",
    "learn": "retry NOT NULL OR learning_step",
    "review": _HAS_GRADUATED,
    "due": f"queue = {SCHEDULED} AND ready <= {{today}}",
    "suspended": "state = 'suspended'",
    "buried": _BURIED,
    "buried-manually": _BURIED,
    "unqueued": UNQUEUED,
    "mastered": "stage = 'mastered'",
    "leech": "lapses >= ({leech_lapses}) AND state NOT IN ('suspended', 'mastered')",
}
_NO_NUMBERS = deferred("Anki's own numbers are not kept; use cid: with a card's id here, or deck:")
# Anki's terms that have no meaning here, by how they start.
_MEANINGLESS = {
    "note:": deferred("there are no note types here; use kind:basic, kind:reverse or kind:cloze"),
    "nid:": _NO_NUMBERS,
    "mid:": _NO_NUMBERS,
    "did:": _NO_NUMBERS,
    "preset:": deferred("options belong to decks and folders here; use deck:"),
    "edited:": deferred("cards have no time of editing here; `git log -p decks` shows the edits"),
    "dupe:": deferred("there is no search for duplicates here; `learn check` names them"),
    "has-cd:": deferred("cards have no custom data here"),
    "prop:cd": deferred("cards have no custom data here"),
    "prop:pos": deferred("new cards have no numbers here; they come in the order of their files"),
    "is:buried-sibling": deferred("siblings are held back without being buried here; `learn due --why` counts them"),
}


def among(rows: Iterable[int]) -> Condition:
    return Condition(f"+no IN {AMONG}", (listed(rows),))


def any_of(conditions: Iterable[Condition], joint: str = "OR") -> Condition:
    parts = list(conditions)
    sql = f" {joint} ".join(f"({part.sql})" for part in parts) or str(int(joint == "AND"))
    return Condition(sql, tuple(parameter for part in parts for parameter in part.parameters))


class Terms:
    """A condition may come out null, which is to be taken for false."""

    def __init__(self, index: Index, saved: Callable[[str], Condition | None]) -> None:
        """`saved` gives the cards of the saved search of a name."""
        self._index, self._saved = index, saved
        self._today = clock.study_day(clock.now(), index.settings.day_starts_at).toordinal()
        self._keys: dict[str, Callable[[str], Condition]] = {
            "deck": self._deck, "tag": self._tag, "is": self._state, "flag": self._flag, "prop": self._property,
            "rated": self._rated, "introduced": self._introduced, "added": self._added, "resched": self._rescheduled,
            "re": self._expression, "w": self._whole_word, "nc": self._unaccented, "sc": self._text,
            "cid": self._ids, "kind": self._kind, "file": self._file, "card": self._template,
        }  # fmt: skip

    def condition(self, term: Term) -> Condition:
        if term.key is None and not term.is_quoted:
            # A Chinese keyboard or a word processor has changed the punctuation.
            key, colon, _value = term.value.partition("\uff1a")
            if (colon and key.lower() in self._keys) or (term.value[0] == "“" and "”" not in term.value):
                raise UsageError(_('type a plain : or ", or put the term in quotation marks to find it as it is'))
        if term.key is None:
            return self._text(term.value) if term.is_quoted else self._word(term.value)
        for start, remedy in _MEANINGLESS.items():
            if f"{term.key}:{term.value}".lower().startswith(start):
                raise UsageError(_(remedy))
        key = term.key.lower()
        return self._keys[key](term.value) if key in self._keys else self._field(term.key, term.value)

    # Text.

    def _text(self, value: str) -> Condition:
        pattern = f"%{Wildcard(value).like()}%"
        if "*" in value or "_" in value:
            return _like(_NOTE, pattern)
        # Joining the sides takes longer than searching them.
        sides, note = any_of(_like(side, pattern) for side in ("front", "back")), _like(_NOTE, pattern)
        return Condition(f"iif({_IS_SIMPLE}, {sides.sql}, {note.sql})", sides.parameters + note.parameters)

    def _word(self, value: str) -> Condition:
        if value.startswith("#") and value.strip("#"):
            # A card may also have the sign in its text, as in #include.
            return any_of([self._tag(value), self._text(value)])
        if not (word := Wildcard(value)).is_plain and "*" in value:
            return self._text(value)
        tags, name = (_like(column, f"%{word.like()}%") for column in ("tags", "name"))
        query = f"SELECT name FROM (SELECT name FROM files UNION SELECT '{history.FOLDER}') WHERE {name.sql}"
        files = [file for (file,) in self._index.rows(query, *name.parameters)]
        others = [Condition(f"tags != '' AND ({tags.sql})", tags.parameters)]
        others += [Condition(f"+file IN {AMONG}", (listed(files),))] * bool(files)
        others += [Condition("id = ?", (value,))] * (len(value) == _ID_LENGTH)
        return any_of([self._text(value), *others])

    def _expression(self, value: str, column: str = _NOTE) -> Condition:
        expression = Expression(unicodedata.normalize("NFC", value.replace('\\"', '"')))
        return self._where(column, expression.is_in, expression.may_be_in)

    def _whole_word(self, value: str) -> Condition:
        Wildcard(value)
        wild = {"*": ".*", "_": "."}
        source = re.sub(r"(?s)\\.|.", lambda piece: wild.get(piece[0]) or re.escape(piece[0][-1]), value)
        return self._expression(rf"\b{source}\b")

    def _unaccented(self, value: str, column: str = _NOTE, around: str = "*") -> Condition:
        Wildcard(value)
        whole, part = (Wildcard(f"{ends}{without_accents(value)}{ends}").matcher() for ends in (around, "*"))
        return self._where(column, lambda text: whole(without_accents(text)), lambda text: part(without_accents(text)))

    def _field(self, name: str, value: str) -> Condition:
        is_named = Wildcard(name).matcher()
        query = f"SELECT DISTINCT key FROM cards, {_OWN_FIELDS} WHERE details LIKE '%\"note\": {{%'"
        own, fields = [key for (key,) in self._index.rows(query)], dict(_FIELDS)
        # A note's own field comes before a side of the same name.
        for key in own:
            quoted = key.replace("'", "''").replace("\0", "")
            cell = f"(SELECT value FROM {_OWN_FIELDS} WHERE key = '{quoted}')"
            fields[key.lower()] = f"coalesce({cell}, {fields.get(key.lower(), 'NULL')})"
        if not (columns := list(dict.fromkeys(sql for field, sql in fields.items() if is_named(field)))):
            message = _(
                "'{name}' is no keyword and no field{guess}. The fields are {names}; write \\: to find a colon",
                names=", ".join(["front", "back", "text", "extra", *own[:20]]),
                name=name,
                guess=_guess(name, [*self._keys, *_FIELDS, *own]),
            )
            raise UsageError(message)
        if value.startswith("re:"):
            return any_of(self._expression(value[3:], column) for column in columns)
        if value.startswith("nc:"):
            return any_of(self._unaccented(value[3:], column, "") for column in columns)
        return any_of(_like(column, Wildcard(value).like()) for column in columns)

    def _where(self, column: str, holds: Callable[[str], bool], may_hold: Callable[[str], bool]) -> Condition:
        """`may_hold` is first asked about many texts as one, with line ends between them."""
        index, found = self._index, list[int]()
        block = f"FROM (SELECT no, {column} AS text FROM cards WHERE live AND no > ? ORDER BY no LIMIT {_ROWS_AT_ONCE})"
        last: int | None = 0
        while last is not None:
            after = last
            ((last, texts),) = index.rows(f"SELECT max(no), group_concat(text, char(10)) {block}", after)
            if texts is not None and may_hold(texts):
                rows = index.rows(f"SELECT no, text {block}", after)
                found += (row for row, text in rows if text is not None and holds(text))
        return among(found)

    # Where a card stands.

    def _deck(self, value: str) -> Condition:
        if value == "*":
            return Condition("1", ())
        wanted = Wildcard(value.replace("::", "/"))
        matches, decks = wanted.matcher(), self._index.rows("SELECT no, spec FROM decks")
        labels = {number: {deck.name.replace("::", "/"), deck.path} for number, s in decks for deck in [deck_of(s)]}
        found = [number for number, own in labels.items() if any(map(matches, _with_parents(own)))]
        if found or "*" in value:
            return Condition(f"+deck IN {AMONG}", (listed(found),))
        if saved := self._saved(Wildcard(value).text):
            return saved
        if value.lower() in ("current", "filtered"):
            raise UsageError(_("no deck is current or filtered here; name a deck or a saved search"))
        names = {label for own in labels.values() for label in _with_parents(own)}
        message = _(
            "there is no deck '{name}'{guess}. A name with spaces needs quotation marks, as in deck:\"My deck\"",
            name=wanted.text,
            guess=_guess(wanted.text, names),
        )
        raise UsageError(message)

    def _tag(self, value: str) -> Condition:
        if value in ("none", "*"):
            return Condition("tags = ''" if value == "none" else "1", ())
        if value.startswith("re:"):
            is_in = Expression(value[3:]).is_in
            return self._tagged(lambda tag: is_in(tag) or ("/" in tag and is_in(tag.replace("/", "::"))))
        plain = without_accents if value.startswith("nc:") else str
        matches = Wildcard(plain(value.removeprefix("nc:").lstrip("#").replace("::", "/"))).matcher()
        return self._tagged(lambda tag: any(map(matches, _with_parents([plain(tag.replace("::", "/"))]))))

    def _tagged(self, is_wanted: Callable[[str], bool]) -> Condition:
        sets = [tags for (tags,) in self._index.rows("SELECT DISTINCT tags FROM cards WHERE tags != ''")]
        wanted = set(filter(is_wanted, {tag for tags in sets for tag in tags.split("\t")}))
        return Condition(f"tags IN {AMONG}", (listed(s for s in sets if not wanted.isdisjoint(s.split("\t"))),))

    def _file(self, value: str) -> Condition:
        matches = Wildcard(value.rstrip("/")).matcher()
        files = [file for (file,) in self._index.rows("SELECT DISTINCT file FROM cards")]
        found = [file for file in files if any(map(matches, _with_parents({file, file.removeprefix("decks/")})))]
        if not found and "*" not in value:
            raise UsageError(_("no file of this name holds cards{guess}", guess=_guess(value, files)))
        return Condition(f"+file IN {AMONG}", (listed(found),))

    def _kind(self, value: str) -> Condition:
        present = (kind for (kind,) in self._index.rows("SELECT DISTINCT kind FROM cards"))
        kinds = dict.fromkeys(("basic", "reverse", "cloze", "word", "phrase", OCCLUSION, *present))
        return Condition("kind = ?", (_one_of(value, kinds),))

    def _template(self, value: str) -> Condition:
        """By its name, or by its place among the deck's templates."""
        template = "json_extract(details, '$.template')"
        if value.isascii() and value.isdecimal() and int(value[:4]):
            return Condition(f"{template} = json_extract(details, '$.templates[{int(value[:4]) - 1}]')", ())
        names = [name for (name,) in self._index.rows(f"SELECT DISTINCT {template} FROM cards") if name is not None]
        if not (found := list(filter(Wildcard(value).matcher(), names))):
            message = _(
                "no card has a template '{name}'{guess}; see also kind:reverse", name=value, guess=_guess(value, names)
            )
            raise UsageError(message)
        return Condition(f"{template} IN {AMONG}", (listed(found),))

    def _ids(self, value: str) -> Condition:
        if not re.fullmatch(r"[0-9a-fA-F]{4,16}(,[0-9a-fA-F]{4,16})*", value):
            raise UsageError(_("give cards' ids, or at least four characters of each, with commas between"))
        query = (
            f"SELECT {CARD} FROM (SELECT version FROM cards WHERE version BETWEEN ?1 AND ?1 || '~'"
            " UNION SELECT version FROM absent WHERE version BETWEEN ?1 AND ?1 || '~') AS e"
        )
        found = {start: self._index.rows(query, start.lower()) for start in value.split(",")}
        if missing := next((start for start, rows in found.items() if not rows), None):
            raise UsageError(_("there is no card '{name}'; `learn cards WORD` shows the ids", name=missing))
        return _cards(card for rows in found.values() for (card,) in rows)

    # Its state.

    def _state(self, value: str) -> Condition:
        sql = _STATES[_one_of(value, _STATES)]
        return Condition(sql.format(today=self._today, leech_lapses=leech_lapses(self._index.settings)), ())

    def _flag(self, value: str) -> Condition:
        return Condition("flag = ?", (_number(value, 0, 7),))

    def _property(self, value: str) -> Condition:
        if not (parts := _PROPERTY.fullmatch(value.lower())):
            raise UsageError(_("give a property, a comparison and a number, as in prop:ivl>=10"))
        is_waiting = f"queue = {SCHEDULED} AND NOT ({_BURIED.format(today=self._today)})"
        whole = {
            "due": f"iif({is_waiting}, coalesce(retry, due) - {self._today}, NULL)",
            "ivl": f"iif({_HAS_GRADUATED}, interval, 0)",
            "reps": "reps",
            "lapses": "lapses",
        }
        # Anki's searches take difficulty from 0 to 1, where FSRS has 1 to 10.
        real = {"ease": f"iif({_HAS_GRADUATED}, ease / 100.0, 0)", "s": "stability", "d": "(difficulty - 1) / 9"}
        name, sign, number = _one_of(parts[1], [*whole, *real, "r", "rated", "resched"]), parts[2], parts[3]
        compare = _COMPARISONS[sign]
        if name in whole:
            return Condition(f"{whole[name]} {sign} ?", (_number(number, None if name == "due" else 0),))
        if name in real:
            return Condition(f"{real[name]} {sign} ?", (_fraction(number),))
        if name == "r":
            limit = _fraction(number)
            return among(row for row, recall in recalls(self._index, self._today) if compare(recall, limit))
        days, colon, rating = number.partition(":") if name == "rated" else (number, "", "")
        day = self._today + _number(days, None, 0)
        if name == "resched":
            return self._scheduled(f"{sign} {day}")
        first = day + (sign == ">") if sign in ("=", ">", ">=") else 0
        return self._with_rating(first, lambda other: compare(other, day), _number(rating, 1, 4) if colon else None)

    # Its history.

    def _first_of_last(self, days: str) -> int:
        return max(self._today + 1 - max(_number(days, 0), 1), 1)

    def _rated(self, value: str) -> Condition:
        days, colon, rating = value.partition(":")
        first = self._first_of_last(days)
        if not colon:
            return Condition(f"id IN (SELECT {CARD} FROM review_logs AS e WHERE last_day >= ?)", (first,))
        return self._with_rating(first, first.__le__, _number(rating, 1, 4))

    def _with_rating(self, first: int, is_wanted: Callable[[int], bool], rating: int | None) -> Condition:
        return _cards(
            card
            for card, log in self._index.rows(
                f"SELECT {CARD}, ratings FROM review_logs AS e WHERE last_day >= ?", first
            )
            if any(
                is_wanted(day) and rating in (None, given)
                for day, given in zip(array("I", log)[DAYS], log[RATINGS], strict=True)
            )
        )

    def _introduced(self, value: str) -> Condition:
        from plainlearn.collection.log import first_rated

        first = self._first_of_last(value)
        return _cards(card for card, day in first_rated(self._index).items() if day >= first)

    def _rescheduled(self, value: str) -> Condition:
        return self._scheduled(f">= {self._first_of_last(value)}")

    def _scheduled(self, when: str) -> Condition:
        """An import gives each card its due day, which is no rescheduling. The resets that it brings are."""
        by_hand = f"coalesce(flow, '') NOT IN ('{IMPORT}', '{INITIAL}') OR field(data, 'due') = 'None'"
        query = f"SELECT {CARD} FROM in_force AS e WHERE type = 'schedule' AND day {when} AND ({by_hand})"
        return _cards(card for (card,) in self._index.rows(query))

    def _added(self, value: str) -> Condition:
        from plainlearn.collection.search.added import added_since

        return among(added_since(self._index, date.fromordinal(self._first_of_last(value))))


def recalls(index: Index, today: int) -> Iterator[tuple[int, float]]:
    """For each row of `cards` that FSRS schedules, the chance of recalling it today."""
    from plainlearn.scheduling.fsrs import Fsrs
    from plainlearn.scheduling.memory import Memory
    from plainlearn.scheduling.schedulers import scheduler_for

    day = date.fromordinal
    query = "SELECT no, stability, difficulty, last_day FROM cards WHERE deck = ? AND stability AND last_day"
    for deck, spec in index.rows("SELECT no, spec FROM decks"):
        if isinstance(scheduler := scheduler_for(deck_of(spec), index.settings), Fsrs):
            for row, stability, difficulty, last in index.rows(query, deck):
                memory = Memory("review", last_day=day(last), stability=stability, difficulty=difficulty)
                if (recall := scheduler.recall(memory, day(today))) is not None:
                    yield row, recall


def _like(column: str, pattern: str) -> Condition:
    if re.search(r"[\[\]<$`]|\\_|\*", pattern) and "\\\\" not in pattern:
        # Markdown may have a backslash before these.
        column = f"replace({column}, '\\', '')"
    # LIKE ignores the case of ASCII only. Folding is slower, and also finds ß by ss, and a ligature by its letters.
    if any(not c.isascii() and c.upper() != c for c in pattern) or re.search("ss|f[fil]", pattern):
        is_ascii = f"length({column}) IS length(CAST({column} AS BLOB))"
        column = f"iif({is_ascii}, {column}, fold({column}))"
    forms = dict.fromkeys((pattern, unicodedata.normalize("NFC", pattern), unicodedata.normalize("NFD", pattern)))
    if re.fullmatch(r"%[^%_\\]+%", pattern) and pattern.upper() == pattern:
        # Digits and Chinese have no case, and instr finds them sooner.
        return any_of(Condition(f"instr({column}, ?) > 0", (form[1:-1],)) for form in forms)
    return any_of(Condition(f"{column} LIKE ? ESCAPE '\\'", (form,)) for form in forms)


def _cards(ids: Iterable[str]) -> Condition:
    return Condition(f"id IN {AMONG}", (listed(ids),))


def _with_parents(names: Iterable[str]) -> Iterator[str]:
    for name in names:
        while name:
            yield name
            name = name.rpartition("/")[0]


def _one_of(value: str, choices: Iterable[str]) -> str:
    if value.lower() not in (choices := list(choices)):
        message = _("'{text}' is not one of {names}", text=value, names=", ".join(choices))
        raise UsageError(message + _guess(value, choices))
    return value.lower()


def _guess(typed: str, choices: Iterable[str]) -> str:
    from difflib import get_close_matches

    by_lower = {choice.lower(): choice for choice in sorted(choices)}
    typed = typed.lower()[:100]
    meant = get_close_matches(typed, by_lower, 1) or [choice for choice in by_lower if typed[2:] and typed in choice]
    return _(" (did you mean '{meant}'?)", meant=by_lower[meant[0]]) if meant else ""


def _number(text: str, least: int | None, most: int | None = None) -> int:
    number = int(text) if re.fullmatch(r"[-+]?[0-9]{1,10}", text) else None
    if number is not None and (least is None or number >= least) and (most is None or number <= most):
        return number
    if least is None:
        expected = _("a whole number") if most is None else _("a whole number of {most} or less", most=most)
    elif most is None:
        expected = _("a whole number of {least} or more", least=least)
    else:
        expected = _("a whole number from {least} to {most}", least=least, most=most)
    raise UsageError(_("'{key}' cannot be used; give {expected}", key=text, expected=expected))


def _fraction(text: str) -> float:
    if not re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?", text):
        raise UsageError(_("'{key}' cannot be used; give {expected}", key=text, expected=_("a number such as 0.9")))
    return float(text)
