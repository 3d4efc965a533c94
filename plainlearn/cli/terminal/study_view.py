"""A card in a review: its front, a guess, its back and a rating."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from plainlearn.cli.output import rating_name, state_name
from plainlearn.cli.terminal.card_view import show_back, show_comparison, show_front
from plainlearn.cli.terminal.prompts import Key, folded
from plainlearn.cli.terminal.turns import ACTION_WORDS, COLOURS, Stopwatch, TurnView
from plainlearn.collection.card import Card
from plainlearn.collection.events import CRAM
from plainlearn.review.actions import intervals
from plainlearn.review.guess import compare, is_same
from plainlearn.scheduling.memory import RATINGS, Rating
from plainlearn.vocab.source import SPELLING
from plainlearn.workspace.messages import _

_FRONT_WORDS = {**ACTION_WORDS, "show": "show", "显示": "show"}
_CHINESE_RATINGS = dict(zip(Rating, ("重来", "困难", "良好", "简单"), strict=True))


class StudyView(TurnView):
    ratings: Sequence[Rating] = tuple(Rating)

    def turn(self, card: Card) -> None:
        self.screen.rule(self._heading(card))
        show_front(self.screen.console, card)
        stopwatch = Stopwatch()
        guess = self._ask_front(card)
        if isinstance(guess, Key) and guess != "show":
            self.act(guess, card)
            return
        ms, guess = stopwatch.ms(), "" if isinstance(guess, Key) else guess
        show_back(self.screen.console, card)
        if guess:
            show_comparison(self.screen.console, compare(guess, card.answers))
        choice = self._ask_rating(card)
        if choice in RATINGS:
            self.rate(card, RATINGS[choice], ms, guess)
        else:
            self.act(choice, card)

    def _heading(self, card: Card) -> str:
        number, total = self.sitting.progress(card)
        standing = _("cram") if self.sitting.flow == CRAM else state_name(card.state)
        if any(turn.card.id == card.id for turn in self.sitting.turns):
            standing = _("once more")
        return f"{number}/{total} · {card.deck.name} · {standing}"

    def _ask_front(self, card: Card) -> str:
        """A guess, or a Key. A word such as "stop" is a guess when it is the answer."""
        prompter = self.screen.prompter
        self.screen.say()
        if card.kind == SPELLING:
            self.screen.say(_("Type the word."), "dim")
        elif not self.sitting.turns:
            hint = _("Type a guess, or Enter to show. Tab: more.")
            self.screen.say(hint if prompter.has_keys else _("Type a guess, show or stop."), "dim")
        while (typed := prompter.ask("> ", {" ": "show", "tab": "more", "c-z": "undo"}, erase=True)) is not None:
            if isinstance(typed, Key) and typed == "more":
                if (action := self.ask(card, "? ", {"\t": "back", "": "back"}, "")) != "back":
                    return Key(action)
            elif not isinstance(typed, Key) and folded(typed) in _FRONT_WORDS and not is_same(typed, card.answers):
                return Key(_FRONT_WORDS[folded(typed)])
            else:
                return typed
        return Key("stop")

    def _ask_rating(self, card: Card) -> str:
        waits = {} if self.sitting.flow == CRAM else intervals(self.collection, card)
        self.screen.say()
        self.screen.flow(_rating_label(rating, waits) for rating in self.ratings)
        choices = {name: r.word for r in self.ratings for name in (str(r.value), _CHINESE_RATINGS[r])}
        hint = _("Give {numbers} or stop.", numbers=", ".join(str(rating.value) for rating in self.ratings))
        return self.ask(card, _("Rating: "), choices, hint)


def _rating_label(rating: Rating, waits: Mapping[Rating, int | None]) -> Text:
    label = Text.assemble((f"{rating.value} {rating_name(rating.word)}", f"bold {COLOURS[rating]}"))
    return label.append(f" ({_interval(waits[rating])})") if rating in waits else label


def _interval(days: int | None) -> str:
    if days is None:
        return _("mastered")
    if days < 365:
        return _("{n}d", n=days) if days else _("today")
    return _("{n:.1f}y", n=days / 365)
