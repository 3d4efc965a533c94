"""An item in a quiz: do you know it, its entry, and how well."""

from collections.abc import Sequence

from plainlearn.cli.terminal.console import plain
from plainlearn.cli.terminal.layouts import Layouts, Line, show
from plainlearn.cli.terminal.screen import Screen
from plainlearn.cli.terminal.turns import TurnView
from plainlearn.collection.card import Card
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.review.quiz import MASTERY_ANSWERS, RECALLS
from plainlearn.review.sitting import Sitting
from plainlearn.review.stopwatch import Stopwatch
from plainlearn.scheduling.memory import RATINGS
from plainlearn.workspace.messages import Message, _, catalogue


class QuizView(TurnView):
    def __init__(self, screen: Screen, sitting: Sitting, layouts: Layouts) -> None:
        super().__init__(screen, sitting)
        self._layouts, self._vocabulary = layouts, Vocabulary(sitting.collection)

    def turn(self, card: Card) -> None:
        item, label = self._vocabulary.item_of(card), self._layouts.label
        self.screen.rule("{}/{}".format(*self.sitting.progress(card)))
        show(self.screen.console, [Line("📖 ", item.entry.headword, label(_("What does it mean?")))])
        stopwatch = Stopwatch()
        recall = self._choose(card, RECALLS, [_("I know it"), _("Vaguely"), _("No idea")], ["", "", ""])
        if recall not in RECALLS:
            self.act(recall, card)
            return
        ms = stopwatch.ms()
        show(self.screen.console, [Line(), *self._layouts.item(item), Line(), Line("", label(_("How well?")))])
        words = [rating.word for rating in MASTERY_ANSWERS]
        choice = self._choose(card, words, [_("Fully"), _("Mostly"), _("Needs work")], [" (+10)", " (+5)", " (-5)"])
        if choice not in words:
            self.act(choice, card)
            return
        self.rate(card, RATINGS[choice], ms, recall=recall)
        self.screen.say(f"{label(_('Mastery'))}: {item.mastery}% → {self._vocabulary.item_of(card).mastery}%")

    def _choose(self, card: Card, meanings: Sequence[str], names: Sequence[Message], notes: Sequence[str]) -> str:
        rows = list(enumerate(zip(meanings, names, notes, strict=True), 1))
        self.screen.flow(plain(f"{n} {self._layouts.label(name)}{note}") for n, (_meaning, name, note) in rows)
        choices = {
            word: meaning
            for n, (meaning, name, _note) in rows
            for word in (str(n), name.template.lower(), catalogue("zh")[name.template])
        }
        return self.ask(card, "> ", choices, _("Give {numbers} or stop.", numbers="1, 2, 3"))
