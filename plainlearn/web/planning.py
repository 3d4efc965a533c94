"""Making a plan: what it is about, its draft with the buttons that change it, and accepting it."""

import secrets
from datetime import timedelta
from urllib.parse import quote

from starlette.responses import Response

from plainlearn.documents.sources import is_address
from plainlearn.plans import contents, kept_drafts, making, proposing
from plainlearn.plans.draft import Draft
from plainlearn.plans.outline import FEWEST_DAYS, MOST_BOOK_DAYS, PlanRequest, topic_and_language
from plainlearn.plans.path_file import AUTO, FEWEST_MINUTES, LOCAL_ZONE, MOST_MINUTES, USUAL_MINUTES
from plainlearn.plans.plan import all_plans
from plainlearn.plans.proposing import Proposal
from plainlearn.tutor import open_tutor
from plainlearn.web.rendering import Rendered
from plainlearn.web.request import NotFoundError, PageRequest, Pages, see_other, takes_files
from plainlearn.web.syllabus import chapter_rows, with_chapter_changed
from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _, language, speaking

_LIMITS = {"days": (FEWEST_DAYS, MOST_BOOK_DAYS), "minutes": (FEWEST_MINUTES, MOST_MINUTES)}


def ask(request: PageRequest, status: int = 200) -> Rendered:
    given = request.form if status != 200 else request.query
    return Rendered("plan_new.html", {"given": given, "usual_minutes": USUAL_MINUTES, "limits": _LIMITS}, status)


@takes_files(limits.BOOK_BYTES)
def propose(request: PageRequest) -> Rendered | Response:
    collection = request.collection
    try:
        topic, asked_in = topic_and_language(request.form.get("topic", ""))
        making.free_slug(collection, topic)
        addresses = request.form.get("address", "").split()
        if wrong := [address for address in addresses if not is_address(address)]:
            raise UsageError(_("a web address starts with https://; for a file, choose the file"), wrong[0])
        settings = {
            "daily_time_min": _number(request, "minutes") or USUAL_MINUTES,
            "timezone": collection.settings.timezone or LOCAL_ZONE,
            "style": AUTO,
        }
        sources = [*(str(upload.path) for upload in request.uploads), *addresses]
        wanted = PlanRequest(topic, sources, days=_number(request, "days"), settings=settings, typed=False)
        has_model = open_tutor(collection, request.warn).model is not None
        with speaking(asked_in):
            proposal = proposing.propose(wanted, collection.now().date(), has_model, lambda _task, _done: None)
    except LearnError as error:
        request.warn(str(error))
        return ask(request, 400)
    return _keep(request, secrets.token_hex(6), proposal)


def show(request: PageRequest) -> Rendered | Response:
    proposal = _proposal(request)
    if made := _made_already(request, proposal):
        return made
    draft = proposal.draft
    # The days' titles are in the plan's language, and are worked out once.
    with speaking(draft.decided.language or language()):
        path = draft.path
    last = request.collection.now().date() + timedelta(days=len(path.days) - 1)
    for problem in proposal.problems:
        request.warn(problem)
    remedies = contents.remedies(draft)
    values = {
        "plan": path,
        "notes": [note for note in proposing.notes_on(proposal) if note not in proposal.problems],
        "headline": contents.extent(path, last),
        "further": contents.further_line(path),
        "chapters": chapter_rows(path),
        "days": path.pacing.days if draft.is_bound else "",
        "remedies": remedies,
        "shortage": remedies and contents.shortage_text(draft),
        "limits": _LIMITS,
    }
    return Rendered("plan_draft.html", values)


def change(request: PageRequest) -> Response:
    proposal, form = _proposal(request), request.form
    if made := _made_already(request, proposal):
        return made
    draft, minutes, days = proposal.draft, _number(request, "minutes"), _number(request, "days")
    with speaking(draft.decided.language or language()):
        if changed := with_chapter_changed(draft.with_days(), form):
            draft = changed[0]
        elif remedy := contents.remedies(draft).get(form.get("remedy", "")):
            draft = remedy.draft
        elif (minutes, days) != (draft.decided.daily_time_min, draft.decided.pacing.days if draft.is_bound else None):
            draft = _fitted(draft, minutes, days)
        # What was changed is seen before it is accepted.
        elif "accept" in form and not draft.shortage:
            today = {"created_at": request.collection.now().date().isoformat()}
            plan = making.create_plan(request.collection, proposal._replace(draft=draft.with_fields(today)))
            return see_other(f"/plans/{quote(plan.slug)}")
    return _keep(request, request.http.path_params["draft"], proposal._replace(draft=draft))


def _fitted(draft: Draft, minutes: int | None, days: int | None) -> Draft:
    draft = draft.with_fields({"daily_time_min": minutes or USUAL_MINUTES})
    return draft.bound_to(days or 0) if days or draft.is_bound else draft


def _number(request: PageRequest, name: str) -> int | None:
    text, (least, most) = request.form.get(name, "").strip(), _LIMITS[name]
    if text and not (text.isdecimal() and len(text) < 7 and least <= int(text) <= most):
        expected = _("a number from {least} to {most}", least=least, most=most)
        raise UsageError(_("'{key}' cannot be used; give {expected}", key=text, expected=expected))
    return int(text) if text else None


def _made_already(request: PageRequest, proposal: Proposal) -> Response | None:
    """So that accepting twice makes one plan."""
    topic = proposal.draft.decided.topic.casefold()
    plan = next((plan for plan in all_plans(request.collection, []) if plan.path.topic.casefold() == topic), None)
    return see_other(f"/plans/{quote(plan.slug)}") if plan else None


def _keep(request: PageRequest, id_: str, proposal: Proposal) -> Response:
    kept_drafts.keep(request.site.workspace.root, id_, proposal)
    return see_other(f"/drafts/{id_}")


def _proposal(request: PageRequest) -> Proposal:
    if not (proposal := kept_drafts.find(request.site.workspace.root, request.http.path_params["draft"])):
        raise NotFoundError(_("that draft is no longer kept; make the plan again"))
    return proposal


PAGES: Pages = (
    ("GET", "/plans/new", ask),
    ("POST", "/plans/new", propose),
    ("GET", "/drafts/{draft}", show),
    ("POST", "/drafts/{draft}", change),
)
