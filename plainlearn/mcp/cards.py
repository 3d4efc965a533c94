"""Tools for the collection as a whole."""

from base64 import b64encode
from typing import Annotated

from mcp.types import AudioContent, ImageContent
from pydantic import Field

from plainlearn.collection.agenda import Agenda
from plainlearn.collection.links import orphan_count
from plainlearn.collection.scope import Scope
from plainlearn.collection.search.saved import saved_searches
from plainlearn.collection.search.sorting import SORTS, Order
from plainlearn.collection.statistics import Statistics
from plainlearn.decks.writer import NewCard
from plainlearn.mcp.connection import ASSISTANT, CardId, Connection, Decks, Json, Limit, Model, Search, Tags
from plainlearn.reminders import next_reminder
from plainlearn.review.authoring import add_card
from plainlearn.review.editing import ChangedElsewhereError, edit_card, excerpt_of
from plainlearn.review.queue import DayQueue
from plainlearn.review.reviewer import Reviewer
from plainlearn.review.stats import gather_stats, streak
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.media import locate_media
from plainlearn.workspace.messages import _

_LARGEST_MEDIA = 5_000_000
_PROFILE = ("name", "target_language", "level", "target_level", "daily_minutes", "daily_target")


class CardTools:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._collection = connection, connection.collection

    def get_status(self) -> Json:
        """Today at a glance: the cards `due` and `new`, how many the limits leave for `today`, the streak, the decks,
        and the learner's profile. Speak to the learner in their `native_language` unless they use another."""
        collection, settings = self._collection, self._collection.settings
        return {
            "workspace": str(collection.workspace.root),
            "day": collection.today(),
            **DayQueue(collection).counts()._asdict(),
            "studied_today": len(Agenda(collection).rated_today()),
            "unowned": orphan_count(collection),
            "streak": streak(Statistics(collection).studied_on, collection.today()),
            "next_reminder": next_reminder(collection),
            "decks": collection.deck_names(),
            "saved_searches": {saved.name: saved.search for saved in saved_searches(collection.workspace, [])},
            "profile": {key: getattr(settings, key) for key in _PROFILE} | {"native_language": settings.own_language},
        }

    def get_stats(self, decks: Decks = (), tags: Tags = (), search: Search = "") -> Json:
        """Cards by state, retention, streaks, the coming two weeks, and the cards that keep being forgotten."""
        stats = gather_stats(self._collection, Scope(decks, tags).narrowed(search))
        figures = {name: value for name, value in stats.as_json().items() if name != "calendar"}
        return figures | {"leeches": [card.without_back() for card in stats.leeches[:20]]}

    def find_cards(
        self,
        query: Search = "",
        decks: Decks = (),
        tags: Tags = (),
        limit: Limit = 20,
        sort: Annotated[str, Field(description=f"One of {', '.join(SORTS)}; least first.")] = "file",
        reverse: bool = False,
    ) -> Json:
        """The cards that a search finds, without their backs."""
        if sort not in SORTS:
            raise LearnError(_("'{text}' is not one of {names}", text=sort, names=", ".join(SORTS)))
        scope = Scope(decks, tags).narrowed(query)
        cards = [card.without_back() for card in self._collection.cards(scope, limit, Order(sort, reverse))]
        return {"cards": cards, "total": Statistics(self._collection, scope).card_count()}

    def get_media(self, card_id: CardId, link: str) -> ImageContent | AudioContent:
        """A picture or sound that a card names. `link` is its target as the card's text has it."""
        workspace = self._collection.workspace
        if not (media := locate_media(workspace, self._collection.card(card_id).file, link)):
            raise LearnError(_("no picture or sound of this name is in the workspace"), link)
        path = workspace.path(media.name)
        if media.kind == "video" or path.stat().st_size > _LARGEST_MEDIA:
            raise LearnError(_("this is too large to send; ask the learner to open it"), str(path))
        content = ImageContent if media.kind == "image" else AudioContent
        return content(data=b64encode(path.read_bytes()).decode(), mime_type=media.type)

    def add_card(
        self,
        front: Annotated[str, Field(description="A question; or, with no back, a text with [deletions] in brackets.")],
        back: str = "",
        deck: str = "inbox",
        model: Model = ASSISTANT,
    ) -> Json:
        """Add a card to a deck, which is made if need be. Ask the learner first."""
        card = NewCard(front, back or None, f"written by the model {model}" if model else "")
        return {"cards": [added.as_json() for added in add_card(self._collection, deck, card)]}

    def edit_card(
        self,
        card_id: CardId,
        text: Annotated[
            str | None, Field(description="The card's lines as they should be, in the same syntax.")
        ] = None,
        mark: Annotated[str, Field(description="As it came with the lines that you changed.")] = "",
        model: Model = ASSISTANT,
    ) -> Json:
        """Change a card or a saved word, which keeps its history. Call it without `text` for the card's lines and
        their `mark`, and then with both. Ask the learner first."""
        card = self._collection.card(card_id)
        if text is not None and not mark:
            raise LearnError(_("`mark` is missing; call this without `text` first, which gives it"))
        if text is None:
            excerpt, activity = excerpt_of(self._collection, card), self._connection.activity
            asked = activity.asked if isinstance(activity, Reviewer) else None
            if asked and asked.ms is None and asked.card.place == card.place:
                raise LearnError(
                    _("this card is being asked, and its lines hold the answer; let the learner answer first")
                )
            return {key: value for key, value in excerpt._asdict().items() if value} | {"mark": excerpt.mark}
        try:
            return {"cards": [each.as_json() for each in edit_card(self._collection, card, text, mark, model)]}
        except ChangedElsewhereError:
            message = _("this card was changed elsewhere meanwhile; call this without `text` for its lines")
            raise LearnError(message, card.file, card.line) from None
