"""The first page: what is waiting today."""

from plainlearn.collection.scope import Scope
from plainlearn.collection.statistics import Statistics
from plainlearn.practice.next_step import next_step
from plainlearn.review.deck_tree import deck_tree
from plainlearn.review.filtered import counted_searches
from plainlearn.review.queue import DayQueue
from plainlearn.review.stats import streak
from plainlearn.review.study import why_nothing_is_due
from plainlearn.review.wording import error_lines, orphans_line
from plainlearn.vocab.entry import PHRASE, WORD
from plainlearn.web.rendering import View
from plainlearn.web.request import NotFoundError, PageRequest, Pages
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _


def today(request: PageRequest) -> View:
    collection = request.collection
    problems: list[Problem] = []
    searches = list(counted_searches(collection, problems))
    for line in filter(None, [*error_lines(collection), *map(str, problems), orphans_line(collection)]):
        request.warn(line)
    counts = DayQueue(collection).counts()
    values = {
        "collection": collection,
        "counts": counts,
        "why_nothing": [] if counts.today else list(why_nothing_is_due(collection, counts)),
        "decks": deck_tree(collection),
        "searches": searches,
        "streak": streak(Statistics(collection).studied_on, collection.today()),
        "next_step": next_step(collection),
        "has_words": collection.has_cards(Scope(kinds=(WORD, PHRASE))),
        "under_way": request.site.activities.under_way()[:1],
    }
    return View("home.html", values)


def nowhere(request: PageRequest) -> View:
    raise NotFoundError(_("there is no page at this address"))


PAGES: Pages = (("GET", "/", today),)
