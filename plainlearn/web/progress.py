"""The progress page, and the same as one file."""

from bisect import bisect_right
from datetime import date, timedelta
from typing import Any, NamedTuple

from markupsafe import Markup

from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.collection.statistics import Statistics
from plainlearn.collection.vocabulary import Item, Vocabulary
from plainlearn.plans.plan import all_plans
from plainlearn.practice.pack import load_pack
from plainlearn.practice.profile import Proficiency
from plainlearn.practice.progress import PatternProgress, Progress, day_of
from plainlearn.review.stats import RETENTION_DAYS, Stats, gather_stats
from plainlearn.review.wording import state_name
from plainlearn.web import charts
from plainlearn.web.cards import as_parameters
from plainlearn.web.charts import Chart, Datum, day_name
from plainlearn.web.plans import map_of
from plainlearn.web.rendering import STATIC, Rendered, render
from plainlearn.web.request import PageRequest, Pages
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _, plural

_FORECAST_DAYS, _RETENTION_WEEKS, _GROWTH_POINTS, _MOST_LISTED = 30, 12, 61, 8
# A report says this of itself, so that it can be written over without asking.
SIGNATURE = '<meta name="generator" content="plainlearn">'


class Weakness(NamedTuple):
    name: str
    pattern: PatternProgress


class Share(NamedTuple):
    tone: str
    name: str
    cards: int
    # What lists them.
    query: dict[str, str]


def progress_of(collection: Collection, scope: Scope, problems: list[Problem]) -> dict[str, Any]:
    """A scope narrows what comes from cards. Words, patterns and plans belong to no deck, and are then left out."""
    stats, statistics, whole = gather_stats(collection, scope), Statistics(collection, scope), scope == EVERYTHING
    items = Vocabulary(collection).items() if whole else []
    overdue, overdue_days = statistics.overdue(stats.today)
    year = [tally for day, tally in stats.days.items() if 0 <= (stats.today - day).days < 365]
    return {
        "stats": stats,
        "scope": scope,
        "chosen": as_parameters(scope),
        "whole": whole,
        "retention_days": RETENTION_DAYS,
        "year": year,
        "calendar": charts.calendar({day: tally.ratings for day, tally in stats.days.items()}, stats.today),
        "forecast": _forecast(statistics, stats.today, overdue),
        "overdue": overdue,
        "overdue_days": overdue_days,
        "shares": _shares(stats, statistics),
        "retention": _retention(statistics, stats.today, stats.target_retention),
        "items": items,
        "growth": _growth(items, stats.today),
        "weaknesses": _weaknesses(collection) if whole else [],
        "leeches": stats.leeches[:_MOST_LISTED],
        "maps": [map_of(collection, plan) for plan in all_plans(collection, problems)] if whole else [],
    }


def report_of(collection: Collection, scope: Scope, problems: list[Problem]) -> bytes:
    """It holds no script, and asks for nothing else."""
    styles = "\n".join((STATIC / name).read_text(encoding="utf-8") for name in ("base.css", "charts.css"))
    own = {
        "collection": collection,
        "styles": Markup(styles),
        "signature": Markup(SIGNATURE),
        "name": collection.settings.name,
    }
    return render("report.html", progress_of(collection, scope, problems) | own)


def _shares(stats: Stats, statistics: Statistics) -> list[Share]:
    """The new cards are those that Today counts, and the rest of them are named apart."""
    unqueued, buried = statistics.new_cards_held(stats.today)
    new, *others = (Share(state, state_name(state), count, {"state": state}) for state, count in stats.states.items())
    apart = [
        Share("pending", _("not queued"), unqueued, {"q": "is:unqueued"}),
        Share("pending", _("new, buried today"), buried, {"q": "is:buried -is:unqueued", "state": "new"}),
    ]
    if apart := [share for share in apart if share.cards]:
        new = new._replace(cards=new.cards - unqueued - buried, query={"q": "-is:unqueued -is:buried", **new.query})
    return [new, *apart, *others]


def _forecast(statistics: Statistics, today: date, overdue: int) -> Chart:
    """A backlog in today's bar would flatten all the others."""
    data, counts = [], statistics.coming_due(today, _FORECAST_DAYS)
    for offset, count in enumerate([counts[0] - overdue, *counts[1:]]):
        day = today + timedelta(days=offset)
        label = "" if offset % 7 else day_name(day) if offset else _("Today")
        data.append(Datum(count, f"{day}: {plural(count, '{n} card', '{n} cards')}", label))
    return charts.counts_chart(data)


def _retention(statistics: Statistics, today: date, target: float) -> Chart | None:
    data, counts = [], statistics.daily_recalls(today - timedelta(weeks=_RETENTION_WEEKS), today)
    for weeks_ago in reversed(range(_RETENTION_WEEKS)):
        last = today - timedelta(weeks=weeks_ago)
        first = last - timedelta(days=6)
        passed, reviewed = (sum(n for day, n in count.items() if first <= day <= last) for count in counts)
        share = 100 * passed / reviewed if reviewed else None
        title = f"{first} – {last}: {share or 0:.0f}% ({passed}/{reviewed})"
        data.append(Datum(share, title, "" if weeks_ago % 3 else day_name(last)))
    return charts.shares_chart(data, 100 * target) if any(datum.value is not None for datum in data) else None


def _growth(items: list[Item], today: date) -> Chart | None:
    """A word that does not say when it was saved is counted from the start."""
    if not items:
        return None
    saved = sorted(min(day_of(item.entry.text("created_at")) or date.min, today) for item in items)
    first = next((day for day in saved if day != date.min), today)
    stride = (today - first).days // (_GROWTH_POINTS - 1) + 1
    data = []
    for back in reversed(range(_GROWTH_POINTS)):
        day = today - timedelta(days=back * stride)
        label = day_name(day) if stride <= 6 else f"{day:%Y-%m}"
        data.append(Datum(count := bisect_right(saved, day), f"{day}: {count:,}", "" if back % 20 else label))
    return charts.counts_chart(data)


def _weaknesses(collection: Collection) -> list[Weakness]:
    progress = Progress(collection)
    if not (weak := progress.weak_patterns()[:_MOST_LISTED]):
        return []
    proficiency = Proficiency(
        collection, progress, load_pack(collection.workspace, collection.settings.target_language, [])
    )
    return [Weakness(proficiency.name_of(pattern.id), pattern) for pattern in weak]


def show(request: PageRequest) -> Rendered:
    collection, problems = request.collection, list[Problem]()
    values = progress_of(collection, request.scope(), problems)
    for problem in problems:
        request.warn(str(problem))
    return Rendered("progress.html", {"collection": collection, **values})


PAGES: Pages = (("GET", "/progress", show),)
