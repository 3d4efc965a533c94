"""The first page, with today's one next step, and the page that leads to everything else."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from starlette.responses import Response

from plainlearn.activities import ACTIVITIES
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.collection.statistics import Statistics
from plainlearn.plans.path_file import ACTIVE
from plainlearn.plans.plan import all_plans
from plainlearn.practice.next_step import practice_for_today
from plainlearn.reminders.outbox import setback_lines
from plainlearn.review import samples
from plainlearn.review.deck_tree import deck_tree
from plainlearn.review.filtered import counted_searches
from plainlearn.review.queue import DayQueue, Shares
from plainlearn.review.stats import streak
from plainlearn.review.wording import error_lines, orphans_line, when
from plainlearn.vocab.entry import PHRASE, WORD
from plainlearn.web.rendering import Rendered
from plainlearn.web.request import NotFoundError, PageRequest, Pages, see_other
from plainlearn.workspace.clock import study_day
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _, plural


class Suggestion(NamedTuple):
    """Something that is left to do today."""

    title: str
    detail: str
    button: str
    url: str
    # With these, even if there are none, it starts from a form, since starting may write.
    fields: Mapping[str, object] | None = None


def today(request: PageRequest) -> Rendered:
    collection = request.collection
    problems: list[Problem] = []
    searches = list(counted_searches(collection, problems))
    queue = DayQueue(collection)
    counts = queue.counts()
    suggestions = [
        *_under_way(request),
        *_practice(collection),
        *_cards(queue.shares()),
        *_lessons(collection, problems),
    ]
    setbacks = setback_lines(collection.workspace.root, collection.now())
    for line in [*error_lines(collection), *map(str, problems), *setbacks]:
        request.warn(line)
    values = {
        "collection": collection,
        "counts": counts,
        "samples": samples.unasked(collection),
        "orphans": orphans_line(collection),
        "suggestions": suggestions,
        "next_review": counts.next_day and when(counts.next_day, collection.today()),
        "decks": deck_tree(collection),
        "searches": searches,
        "streak": streak(Statistics(collection).studied_on, collection.today()),
        "has_words": collection.has_cards(Scope(kinds=(WORD, PHRASE))),
    }
    return Rendered("home.html", values)


def _under_way(request: PageRequest) -> Iterator[Suggestion]:
    for path in request.site.activities.under_way()[:1]:
        title = _(ACTIVITIES[path.split("/")[-2]].title)
        yield Suggestion(title, _("You began this and have not finished it."), _("Go on"), path)


def _practice(collection: Collection) -> Iterator[Suggestion]:
    """It comes before the cards, since it takes in the words that are due."""
    if contents := practice_for_today(collection):
        yield Suggestion(_("Today's practice"), contents, _("Practice"), "/activities/practice", {})


def _cards(shares: Shares) -> Iterator[Suggestion]:
    if count := sum(shares):
        detail = _("{due} to review and {new} new", due=shares.due + shares.learning, new=shares.new)
        yield Suggestion(plural(count, "{n} card for today", "{n} cards for today"), detail, _("Study"), "/study")


def _lessons(collection: Collection, problems: list[Problem]) -> Iterator[Suggestion]:
    """One day of each plan is enough for today."""
    for plan in all_plans(collection, problems):
        days = (study_day(done.at, collection.settings.day_starts_at) for done in plan.progress.done.values())
        if plan.status == ACTIVE and (day := plan.next_day) and collection.today() not in days:
            minutes = _("{n} min", n=day.minutes or plan.path.daily_time_min)
            detail = " · ".join([plan.path.topic, _("Day {day}", day=day.number), minutes])
            yield Suggestion(day.title, detail, _("Start the lesson"), "/activities/lesson", {"plan": plan.slug})


def settle_samples(request: PageRequest) -> Response:
    (samples.remove if request.form.get("action") == "remove" else samples.keep)(request.collection)
    return see_other("/")


def more(request: PageRequest) -> Rendered:
    return Rendered("more.html", {})


def nowhere(request: PageRequest) -> Rendered:
    raise NotFoundError(_("there is no page at this address"))


PAGES: Pages = (("GET", "/", today), ("POST", "/samples", settle_samples), ("GET", "/more", more))
