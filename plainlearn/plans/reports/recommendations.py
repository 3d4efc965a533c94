"""What to learn after a plan: from its weak concepts, and from what its sources lead to."""

import shlex
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.plans.cards import knowledge_map
from plainlearn.plans.path_file import Lead
from plainlearn.plans.plan import Plan
from plainlearn.plans.progress import PASSED, SIMPLIFIED
from plainlearn.plans.questions import in_words
from plainlearn.workspace.messages import _


class Recommendation(NamedTuple):
    title: str
    why: str
    command: str


def weak_concepts(collection: Collection, plan: Plan) -> list[str]:
    """Weakest first: by misses in review and in the last test, and then by how their day went."""
    progress, weakness = plan.progress, Counter[str]()
    for concept in knowledge_map(collection, plan).concepts:
        studies, done = progress.studies_of(concept.day), progress.done.get(concept.day)
        weakness[concept.name] = (
            3 * (concept.lapses + (concept.name in progress.missed_in_test))
            + sum(max(4 - (study.stars or 4), 0) + (study.adjusted == SIMPLIFIED) for study in studies)
            + (done is None or done.outcome != PASSED)
        )
    return [name for name, weight in weakness.most_common() if weight]


def recommendations(collection: Collection, plan: Plan) -> list[Recommendation]:
    return list(islice(_all(collection, plan), 3))


def _all(collection: Collection, plan: Plan) -> Iterator[Recommendation]:
    topic = plan.path.topic
    if weak := weak_concepts(collection, plan)[:3]:
        title = _("Go over {names} again", names=in_words(weak))
        day = next(day.number for day in plan.path.days if weak[0] in (concept.name for concept in day.concepts))
        yield Recommendation(title, _("they gave you the most trouble"), f"learn plan today {plan.slug} --day {day}")
    inside = [lead for lead in plan.path.leads if lead.source]
    outside = [lead for lead in plan.path.leads if not lead.source]
    for lead in (*inside[:1], *outside[:1], *inside[1:], *outside[1:]):
        yield _from_lead(plan, lead)
    for title, why, command in (
        (_("{topic} in practice", topic=topic), _("using it shows what reading hides"), "--hands-on"),
        (_("{topic} in depth", topic=topic), _("the sources hold nothing further, so search for more"), "--systematic"),
    ):
        yield Recommendation(title, why, f"learn plan new {shlex.quote(title)} {command}")
    yield Recommendation(
        _("Test yourself in a month"), _("what survives a month stays"), f"learn plan test {plan.slug}"
    )


def _from_lead(plan: Plan, lead: Lead) -> Recommendation:
    if lead.source:
        command = f"learn read {shlex.quote(f'{plan.folder}/{lead.source}')} --section {shlex.quote(lead.title)}"
        return Recommendation(lead.title, _("your sources cover it, and this plan did not"), command)
    if lead.url:
        return Recommendation(lead.title, _("your sources lead to it"), f"learn read {shlex.quote(lead.url)}")
    command = f"learn plan new {shlex.quote(f'{plan.path.topic}: {lead.title}')}"
    return Recommendation(lead.title, _("your sources cover it, and this plan did not"), command)


def completion_text(collection: Collection, plan: Plan) -> str:
    minutes = round(sum(study.minutes for study in plan.progress.studies.values()))
    left = [day.number for day in plan.path.days if day.number not in plan.progress.done]
    lines = [
        f"🎉 {_('Plan Complete | {topic}', topic=plan.path.topic)}",
        _("Days finished: {done} of {total}", done=plan.total_days - len(left), total=plan.total_days),
        _("Study time: {n} min", n=minutes),
        _("Concepts: {counts}", counts=knowledge_map(collection, plan).line()),
        *([open_days_line(plan, left)] if left else []),
        "",
    ]
    ranks = (f"🥇 {_('Recommended')}", f"🥈 {_('Alternative')}", f"🥉 {_('Expand')}")
    for rank, each in zip(ranks, recommendations(collection, plan), strict=True):
        lines += [f"{rank}: {each.title} ({each.why})", f"   {each.command}"]
    return "\n".join(lines)


def open_days_line(plan: Plan, days: list[int]) -> str:
    names = ", ".join(_("Day {day}", day=day) for day in days)
    return _("Left open: {days}. Catch up with: learn plan today {plan}", days=names, plan=plan.slug)
