"""A sitting in the terminal."""

import time
from collections.abc import Mapping

from rich.text import Text

from plainlearn.cli.output import rating_name, state_name, warn, when
from plainlearn.cli.quick import outlook
from plainlearn.cli.terminal.card_view import show_back, show_comparison, show_front
from plainlearn.cli.terminal.editor import edit
from plainlearn.cli.terminal.prompts import Key, folded
from plainlearn.cli.terminal.screen import STOP_WORDS, Screen, uninterrupted
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.events import CRAM
from plainlearn.collection.recording import one_line
from plainlearn.review.actions import intervals, is_leech
from plainlearn.review.check import leech_advice
from plainlearn.review.guess import compare, is_same
from plainlearn.review.queue import Counts
from plainlearn.review.sitting import Sitting, Summary
from plainlearn.scheduling.memory import RATINGS, Rating
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, plural

# No key is the first letter of "stop" or "later", so that those can be typed at every prompt.
_ACTION_KEYS = {"u": "undo", "b": "bury", "!": "suspend", "e": "edit", "q": "stop"}
_ACTION_WORDS = {
    **{word: word for word in ("show", "undo", "bury", "suspend", "edit")},
    **dict.fromkeys(STOP_WORDS, "stop"),
    **{"显示": "show", "撤销": "undo"},
}
_RATING_WORDS = {"重来": "again", "困难": "hard", "良好": "good", "简单": "easy"}
_COLOURS = {Rating.AGAIN: "red", Rating.HARD: "yellow", Rating.GOOD: "green", Rating.EASY: "cyan"}
_LONGEST_RESPONSE_MS = 600_000


class SittingView:
    def __init__(self, screen: Screen, sitting: Sitting) -> None:
        self._screen, self._sitting, self._collection = screen, sitting, sitting.collection
        self.stopped = False

    def run(self) -> None:
        try:
            while not self.stopped and (card := self._sitting.next_card()):
                self._turn(card)
        except KeyboardInterrupt:
            self.stopped = True

    def _turn(self, card: Card) -> None:
        screen = self._screen
        number, total = self._sitting.progress(card)
        standing = _("cram") if self._sitting.flow == CRAM else state_name(card.state)
        if any(turn.card.id == card.id for turn in self._sitting.turns):
            standing = _("once more")
        screen.rule(f"{number}/{total} · {card.deck.name} · {standing}")
        show_front(screen.console, card)
        started = time.monotonic()
        guess = self._ask_front(card)
        if isinstance(guess, Key) and guess != "show":
            self._act(guess, card)
            return
        ms = min(round((time.monotonic() - started) * 1000), _LONGEST_RESPONSE_MS)
        guess = "" if isinstance(guess, Key) else guess
        show_back(screen.console, card)
        if guess:
            show_comparison(screen.console, compare(guess, card.back))
        choice = self._ask_rating(card)
        if choice in RATINGS:
            self._rate(card, RATINGS[choice], ms, guess)
        else:
            self._act(choice, card)

    def _ask_front(self, card: Card) -> str:
        """A guess, or a Key. A word such as "stop" is a guess when it is the answer."""
        prompter = self._screen.prompter
        self._screen.say()
        if not self._sitting.turns:
            hint = _("Type a guess, or Enter to show. Tab: more.")
            self._screen.say(hint if prompter.has_keys else _("Type a guess, show or stop."), "dim")
        while True:
            typed = prompter.ask("> ", {" ": "show", "tab": "more", "c-z": "undo"}, erase=True)
            if typed == "more" and isinstance(typed, Key):
                self._screen.legend(self._action_labels())
                typed = prompter.ask("? ", {**_ACTION_KEYS, "tab": ""}, erase=True)
                if typed is not None and typed not in _ACTION_WORDS:
                    continue
                return Key(_ACTION_WORDS[typed or "stop"])
            if typed is None:
                return Key("stop")
            if not isinstance(typed, Key) and folded(typed) in _ACTION_WORDS and not is_same(typed, card.back):
                return Key(_ACTION_WORDS[folded(typed)])
            return typed

    def _ask_rating(self, card: Card) -> str:
        """A rating's word, or an action."""
        waits = {} if self._sitting.flow == CRAM else intervals(self._collection, card)
        self._screen.say()
        self._screen.flow(_rating_label(rating, waits) for rating in Rating)
        self._screen.legend(self._action_labels())
        keys = {**{str(rating.value): rating.word for rating in Rating}, **_ACTION_KEYS}
        meanings = {**keys, **_ACTION_WORDS, **_RATING_WORDS, **{word: word for word in RATINGS}}
        while (typed := self._screen.prompter.ask(_("Rating: "), keys, erase=True)) is not None:
            if meanings.get(folded(typed), "show") != "show":
                return meanings[folded(typed)]
            if typed:
                self._screen.say(_("Give 1, 2, 3 or 4, or stop."), "dim")
        return "stop"

    @staticmethod
    def _action_labels() -> Mapping[str, str]:
        return dict(zip(_ACTION_KEYS, (_("undo"), _("bury"), _("suspend"), _("edit"), _("stop")), strict=True))

    def _rate(self, card: Card, rating: Rating, ms: int, guess: str) -> None:
        with uninterrupted():
            card = self._sitting.rate(card, rating, ms, guess)
        name = rating_name(rating.word)
        self._screen.say(
            name if self._sitting.flow == CRAM else f"{name}: {outlook(self._collection, card)}",
            _COLOURS[rating],
        )
        if rating is Rating.AGAIN and is_leech(self._collection, card):
            self._screen.say(f"{card.place}: {leech_advice(card)}", "yellow")

    def _act(self, action: str, card: Card) -> None:
        if action == "edit":
            self._edit(card)
            return
        with uninterrupted():
            if action == "stop":
                self.stopped = True
            elif action == "undo":
                turn = self._sitting.undo()
                undone = turn and _("Undone: {what}", what=one_line(turn.card.front, 60))
                self._screen.say(undone or _("There is nothing to undo in this sitting."), "dim")
            elif action == "bury":
                self._sitting.bury(card)
                self._screen.say(_("Buried until tomorrow."), "dim")
            elif action == "suspend":
                self._sitting.suspend(card)
                self._screen.say(_("Suspended. `learn unsuspend {id}` brings it back.", id=card.id[:8]), "dim")

    def _edit(self, card: Card) -> None:
        self._collection.refresh()
        card = self._collection.find(card.version) or card
        known = self._collection.problems(errors_only=True)
        try:
            edit(self._collection.workspace.path(card.file), card.line)
        except LearnError as error:
            warn(str(error))
        self._collection.refresh()
        for problem in self._collection.problems(errors_only=True):
            if problem not in known:
                warn(str(problem))
        self._sitting.return_to(card)


def _rating_label(rating: Rating, waits: Mapping[Rating, int | None]) -> Text:
    label = Text.assemble((f"{rating.value} {rating_name(rating.word)}", f"bold {_COLOURS[rating]}"))
    return label.append(f" ({_interval(waits[rating])})") if rating in waits else label


def _interval(days: int | None) -> str:
    if days is None:
        return _("mastered")
    if days < 365:
        return _("{n}d", n=days) if days else _("today")
    return _("{n:.1f}y", n=days / 365)


def show_summary(screen: Screen, collection: Collection, summary: Summary, counts: Counts) -> None:
    screen.rule()
    screen.say(plural(summary.cards, "Reviewed {n} card.", "Reviewed {n} cards."), "bold")
    if summary.cards:
        tally = (
            (f"{rating_name(rating.word)} {summary.ratings.get(rating, 0)}", _COLOURS[rating]) for rating in Rating
        )
        screen.flow(Text(*item) for item in tally)
    screen.say(_("Still waiting today: {n}.", n=counts.today))
    if counts.next_day:
        screen.say(_("Next review: {when}.", when=when(counts.next_day, collection.today())))
    if summary.journal_error:
        warn(str(summary.journal_error))
