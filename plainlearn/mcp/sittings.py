"""Tools that go through a sitting card by card: study, a quiz, a sprint and its test.

They speak of cards by their ids, and pass each call on to the open activity as an answer to its prompt.
"""

from typing import Annotated, Literal

from pydantic import Field

from plainlearn.activity.prompts import Answer, Prompt, Read
from plainlearn.app import as_shown
from plainlearn.collection.card import Card
from plainlearn.collection.scope import Scope
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.mcp.connection import CardId, Connection, Decks, Json, Limit, Search, Tags
from plainlearn.review import actions, quiz
from plainlearn.review.queue import DayQueue
from plainlearn.review.reviewer import Checked, Reviewer, check
from plainlearn.review.sprint import BREAK_SECONDS, Sprint
from plainlearn.review.study import Study
from plainlearn.review.wording import leech_notice
from plainlearn.scheduling.memory import RATINGS, Rating
from plainlearn.tutor.offline import Tutor
from plainlearn.vocab.entry import PHRASE, WORD
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

Guess = Annotated[str, Field(max_length=20_000, description="What the learner answered, in their own words.")]


class SittingTools:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._collection = connection, connection.collection
        # The prompt that the assistant was last given for a card.
        self._given: Prompt | None = None

    def start_study(
        self,
        decks: Decks = (),
        tags: Tags = (),
        limit: Limit | None = None,
        cram: bool = False,
        hardest: bool = False,
        search: Search = "",
    ) -> Json:
        """Open a sitting of due cards and then new ones, as many as the daily target or `limit`. `cram` takes cards
        due or not, and changes no schedule; `hardest` takes those most often forgotten. Go on with `next_card`."""
        scope = Scope(decks, tags).narrowed(search)
        return _outline(self._connection.start(lambda context: Study(context, scope, limit, cram, hardest)))

    def start_quiz(
        self,
        limit: Limit = 5,
        type: Literal["all", "word", "phrase"] = "all",
        focus: Literal["low_mastery", "high_lookup", "new", "random"] = "low_mastery",
    ) -> Json:
        """Open a quiz on saved words and phrases, due or not. For each, ask whether the learner knows it (`recall`),
        show it, and ask how well: good is +10 mastery, hard +5 and again -5. Go on with `next_card`."""
        return _outline(self._connection.start(lambda context: quiz.Quiz(context, limit, type, focus)))

    def start_sprint(
        self, minutes: Literal[15, 25, 45] = 25, decks: Decks = (), tags: Tags = (), search: Search = ""
    ) -> Json:
        """Plan a timed review with the materials mixed. Tell the learner the plan: the clock starts with the first
        `next_card`. When the cards or the time run out there is a break, and then `start_sprint_test`."""
        sprint = self._connection.start(lambda context: Sprint(context, minutes, Scope(decks, tags).narrowed(search)))
        return _outline(sprint) | {"materials": sprint.materials}

    def start_sprint_test(self) -> Json:
        """After a sprint's break: five of its cards come back. Go on with `next_card`, which ends with the gain."""
        if not (isinstance(sprint := self._open, Sprint) and sprint.awaits_test()):
            raise LearnError(_("no sprint is waiting for its test; `start_sprint` starts one"))
        sprint.begin_test()
        return _outline(sprint)

    def next_card(self) -> Json:
        """The card to ask now, without its back. With no sitting open, this opens one for today's cards. It gives the
        same card until that is rated. When `card` is null, either `summary` tells how the sitting went, or a sprint has
        reached its `break`, after which comes `start_sprint_test`. Show a card's `context`, if any, with its front."""
        if not (reviewer := self._open) or self._is_stale(reviewer):
            reviewer = self._connection.start(Study)
        if isinstance(reviewer, Sprint) and reviewer.cards and not reviewer.has_begun:
            reviewer.answer(Answer(reviewer.prompt().id, line=""))
        reviewer.refresh()
        self._given = prompt = reviewer.prompt()
        if isinstance(prompt, Read):
            summary = reviewer.sitting.summary()
            return {
                "card": None,
                "break": {"seconds": BREAK_SECONDS, "cards": summary.cards, "retention": summary.passed},
            }
        if not (prompt.card and prompt.heading):
            return {"card": None} | self._summary(reviewer)
        pace = reviewer.pace() if isinstance(reviewer, Sprint) else None
        return {
            "card": prompt.card.without_back(),
            "flow": reviewer.sitting.flow,
            "number": prompt.heading.number,
            "cards": prompt.heading.total,
            "ratings": [rating.word for rating in sorted(reviewer.sitting.ratings)],
        } | ({"pace": pace._asdict()} if pace else {})

    def show_answer(self, card_id: CardId, guess: Guess = "") -> Json:
        """The back of any card. Call it only after the learner has answered, or has asked to see it. `comparison` and
        `points` match letters and know nothing of meaning: judge the answer yourself, and let the learner rate.
        `intervals` are the days until it returns after each rating; 0 is later today."""
        card = as_shown(self._collection, self._collection.card(card_id))
        waits = actions.waits(self._collection, card)
        shown = {"card": card.as_json(), "intervals": {rating.word: wait.days for rating, wait in waits.items()}}
        if steps := {rating.word: wait.seconds for rating, wait in waits.items() if wait.seconds}:
            shown["step_seconds"] = steps
        comparison, assessment = self._reveal(card, guess) or check(self._collection, Tutor(), card, guess)
        if assessment:
            shown["points"] = {"mentioned": assessment.mentioned, "missed": assessment.missed}
        if comparison:
            shown["comparison"] = {"same": comparison.same, "nearly": comparison.nearly}
        return shown | self._entry(card)

    def rate_card(
        self,
        card_id: CardId,
        rating: Literal["again", "hard", "good", "easy"],
        recall: Literal["known", "vague", "unknown"] | None = None,
    ) -> Json:
        """Save the learner's rating of the card that `next_card` gave, or of any card while no sitting is open.
        `recall` is the answer to a quiz's first question."""
        card, chosen = self._collection.card(card_id), RATINGS[rating]
        if reviewer := self._open:
            self._reveal(card, "")
            if not (given := self._prompt_for(card)):
                raise LearnError(_("this card is rated already, or is not the one being asked; call `next_card`"))
            chosen = reviewer.sitting.offered(chosen)
            if reviewer.asked:
                reviewer.asked.recall = recall
            reviewer.answer(Answer(given.id, chosen.word))
        else:
            actions.rate(self._collection, card, chosen, "grade", recall=recall)
        card = self._collection.card(card.version)
        if chosen is Rating.AGAIN and (notice := leech_notice(self._collection, card)):
            self._connection.warn(notice)
        mastery = {"mastery": word["entry"]["mastery"]} if (word := self._entry(card)) else {}
        return {"card": card.without_back(), "rating": chosen.word, **mastery}

    def set_aside(self, card_id: CardId, action: Literal["bury", "suspend", "unsuspend"]) -> Json:
        """Bury a card until tomorrow, suspend it until further notice, or bring a suspended one back."""
        card = self._collection.card(card_id)
        if (reviewer := self._open) and reviewer.asked and (given := self._prompt_for(card)) and action != "unsuspend":
            reviewer.answer(Answer(given.id, action=action))
        elif action == "bury":
            actions.bury(self._collection, [card])
        else:
            actions.set_suspended(self._collection, [card], action == "suspend")
        return {"card": self._collection.card(card.version).without_back()}

    def undo(self) -> Json:
        """Take back what was last done in the open sitting; that card comes next. With none open, take back the last
        rating, recorded practice or change to cards on this device."""
        if not self._open:
            events = actions.undo_last(self._collection)
        elif undone := self._open.undo():
            events, self._given = undone.events, None
        else:
            raise LearnError(_("There is nothing to undo in this sitting."))
        return {"undone": [{"type": event.type, "card_id": event.card} for event in events]}

    def finish_sitting(self) -> Json:
        """End the open sitting early, as when the learner says stop. Its ratings are saved already; this writes the
        journal and gives the `summary`, with what is left for today."""
        return self._summary(self._open) if self._open else {"summary": None}

    @property
    def _open(self) -> Reviewer | None:
        activity = self._connection.activity
        return activity if isinstance(activity, Reviewer) and not activity.is_over else None

    def _is_stale(self, reviewer: Reviewer) -> bool:
        """A server may run for days, and yesterday's sitting has no room for today's cards."""
        is_running_sprint = isinstance(reviewer, Sprint) and reviewer.elapsed() < 2 * 60 * reviewer.minutes
        return self._collection.today() != self._connection.started_on and not is_running_sprint

    def _summary(self, reviewer: Reviewer) -> Json:
        self._connection.stop()
        report = reviewer.report if isinstance(reviewer, Sprint) else None
        counts = DayQueue(self._collection, reviewer.scope).counts()
        return {"summary": (report or reviewer.sitting.summary()).as_json(), **counts._asdict()}

    def _prompt_for(self, card: Card) -> Prompt | None:
        """It stays after it is answered, so that a call that is repeated comes to the activity as a repeated answer."""
        if (reviewer := self._open) and reviewer.asked:
            self._given = reviewer.prompt()
        return self._given if self._given and self._given.card and self._given.card.id == card.id else None

    def _reveal(self, card: Card, guess: str) -> Checked | None:
        """None unless it is the card whose front is being asked."""
        asked = (reviewer := self._open) and reviewer.asked
        if not (reviewer and asked and asked.card.id == card.id and asked.ms is None):
            return None
        reviewer.reveal(asked, guess)
        return asked.checked

    def _entry(self, card: Card) -> Json:
        return {"entry": Vocabulary(self._collection).item_of(card).as_json()} if card.kind in (WORD, PHRASE) else {}


def _outline(reviewer: Reviewer) -> Json:
    card = reviewer.sitting.next_card()
    return {"flow": reviewer.sitting.flow, "cards": reviewer.sitting.progress(card).total if card else 0}
