"""Choosing cards from a text, and finishing those that the learner marks. None is added before it is seen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from plainlearn.activity.base import Actions, Activity, Context, Step
from plainlearn.activity.blocks import Block, Markdown, Text, Title
from plainlearn.activity.prompts import Action, Answer, Choose, End, Heading, Option, Type
from plainlearn.activity.resuming import Resumable, State
from plainlearn.collection.card import Card
from plainlearn.documents.writing import fenced
from plainlearn.plans.section_cards import SectionCards
from plainlearn.plans.selecting.offers import Offer, attached, detached, hiding, marked
from plainlearn.plans.selecting.sentences import as_markdown
from plainlearn.plans.selecting.statements import Page
from plainlearn.plans.wishes import MARK, wish_in
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.text import one_line

MARKING = Action(MARK, deferred("mark for a card"), "m")
_CANCEL = Action("cancel", deferred("Cancel"), "c", ("cancel", "取消"))
_MOST_PLACES = 8


class _Task(NamedTuple):
    kind: Literal["offers", "words", "places", "card", "finish"]
    offers: Sequence[Offer] = ()


class Carding(Resumable):
    """A part of an activity, which asks its `step` for as long as there is one."""

    kept = ("added",)

    def __init__(
        self,
        cards: SectionCards,
        pages: Callable[[], Sequence[Page]],
        all_pages: Callable[[], Sequence[Page]],
        tell: Callable[[Block], None],
        turn_page: Callable[[], None],
    ) -> None:
        self._cards, self._pages, self._all_pages = cards, pages, all_pages
        self._tell, self._turn_page = tell, turn_page
        self._waiting: list[_Task] = []
        self.added: list[Card] = []

    def state(self) -> dict[str, Any]:
        return super().state() | {"waiting": [(kind, list(map(detached, offers))) for kind, offers in self._waiting]}

    def restore(self, state: State) -> None:
        super().restore(state)
        pages = [*self._all_pages(), *self._pages()] if state["waiting"] else []
        self._waiting = [_Task(kind, [attached(each, pages) for each in offers]) for kind, offers in state["waiting"]]

    def step(self, text: Sequence[Block] = ()) -> Step | None:
        """`text` stays in view while it asks for words."""
        match self._waiting[:1]:
            case [("offers", offers)]:
                return self._offers_step(offers)
            case [("words", _none)]:
                return self._words_step(text)
            case [("places", places)]:
                return self._places_step(places)
            case [(kind, [offer])]:
                return self._card_step(offer) if kind == "card" and offer.is_whole else self._finish_step(offer)
        return None

    def offer(self, offers: Sequence[Offer]) -> None:
        if fresh := self._cards.fresh(offers):
            self._turn_page()
            self._waiting.append(_Task("offers", fresh))

    def places(self, words: str) -> list[Offer]:
        """In its own pages, or else anywhere in the book."""
        return marked(words, self._pages()) or marked(words, self._all_pages())

    def mark(self, words: str) -> None:
        """Without words, it asks for them."""
        if not words:
            self._waiting.append(_Task("words"))
            return
        if not (places := self.places(words)):
            missing = _("“{words}” is not in one paragraph of the author's text.", words=one_line(words, 60))
            self._tell(Text(missing, "warning"))
            return
        self._waiting.append(_Task("places" if len(places) > 1 else "card", places[:_MOST_PLACES]))
        self._turn_page()

    def add(self, offer: Offer) -> None:
        try:
            self.added += self._cards.add(offer)
        except LearnError as error:
            self._tell(Text(str(error), "warning"))

    def summary(self) -> list[Block]:
        return [Text(f"{_('Added: {n}', n=len(self.added))} ({self.added[0].file})")] if self.added else []

    def _asking(self, prompt: Choose | Type, then: Callable[[Answer], Sequence[_Task] | None]) -> Step:
        """`then` gives the steps that follow from the answer."""

        def take(answer: Answer) -> None:
            following = then(answer) or ()
            self._waiting[:1] = following
            self._turn_page()

        def cancel() -> None:
            del self._waiting[0]
            self._turn_page()

        can_cancel = isinstance(prompt, Type)
        return Step(replace(prompt, heading=Heading(_("Cards"))), take, {_CANCEL: cancel} if can_cancel else {})

    def _offers_step(self, offers: Sequence[Offer]) -> Step:
        def then(answer: Answer) -> list[_Task]:
            picked = [offers[int(number) - 1] for number in dict.fromkeys(answer.picked)]
            for offer in (each for each in picked if each.is_whole):
                self.add(offer)
            return [_Task("finish", [offer]) for offer in picked if not offer.is_whole]

        options = [
            Option(str(number), front or _("(You write the question.)"), back)
            for number, (front, back) in enumerate(map(Offer.shown, offers), 1)
        ]
        return self._asking(Choose(question=_("Which shall become cards?"), options=options, several=True), then)

    def _words_step(self, text: Sequence[Block]) -> Step:
        """It is on the lesson's page, so that a conversation does not show the text again."""

        def take(answer: Answer) -> None:
            wish = wish_in(answer.value)
            del self._waiting[0]
            if words := wish.detail if wish and wish.name == MARK else answer.value.strip():
                self.mark(words)

        question = _(
            "Select words in the lesson and mark them. Or paste a passage to be asked about, or type the words to hide."
        )
        nothing = Text(_("No words are selected yet."), "muted")
        actions: Actions = {MARKING: lambda: self._tell(nothing), _CANCEL: lambda: self._waiting.pop(0)}
        return Step(Type(body=tuple(text), question=question, is_optional=True), take, actions)

    def _places_step(self, places: Sequence[Offer]) -> Step:
        options = [Option(str(number), one_line(each.answer, 300)) for number, each in enumerate(places, 1)]
        return self._asking(
            Choose(question=_("Which sentence do you mean?"), options=options, is_optional=True),
            lambda answer: [_Task("card", [places[int(answer.value) - 1]])] if answer.value else None,
        )

    def _card_step(self, offer: Offer) -> Step:
        def then(answer: Answer) -> list[_Task]:
            if answer.value == "keep":
                before = len(self.added)
                self.add(offer)
                for card in self.added[before : before + 1]:
                    self._tell(Text(_("The card is in {file}.", file=card.file), "muted"))
            return [_Task("finish", [offer._replace(question="", hidden="")])] * (answer.value == "change")

        options = [
            Option("keep", _("Keep it")),
            Option("change", _("Ask it another way")),
            Option("drop", _("Drop it")),
        ]
        front, back = offer.shown()
        body = [Markdown(f"**{_('Front')}**: {as_markdown(front)}\n\n**{_('Back')}**: {_written(offer, back)}")]
        return self._asking(Choose(body=body, options=options), then)

    def _finish_step(self, offer: Offer) -> Step:
        def then(answer: Answer) -> list[_Task]:
            if not (typed := " ".join(answer.value.split())):
                return []
            is_question = typed.endswith(("?", "？"))
            return [_Task("card", [(not is_question and hiding(offer, typed)) or offer._replace(question=typed)])]

        question = _("Write the question that this answers, or the words of it to hide.")
        return self._asking(Type(body=[Markdown(_written(offer, offer.answer))], question=question), then)


def _written(offer: Offer, text: str) -> str:
    return f"\n\n{fenced(text)}" if offer.is_code else as_markdown(text)


class CardsFromText(Activity):
    """Outside a lesson: the cards that a day offers, or those that some marks in it give."""

    kept = ("_carding",)

    def __init__(
        self,
        context: Context,
        cards: SectionCards,
        pages: Sequence[Page],
        all_pages: Callable[[], Sequence[Page]],
        offers: Sequence[Offer],
        marks: Sequence[str],
    ) -> None:
        super().__init__(context)
        self._carding = Carding(cards, lambda: pages, all_pages, self._tell, self._turn_page)
        for words in marks:
            self._carding.mark(words)
        self._carding.offer(offers)

    def result(self) -> dict[str, Any]:
        return {"added": [card.without_back() for card in self._carding.added]}

    def _next(self) -> Step | None:
        return self._carding.step()

    def _ending(self) -> Step:
        return Step(End(heading=Heading(), body=self._carding.summary() or [Title(_("No card was added."))]))
