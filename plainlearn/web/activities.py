"""Any activity, as pages. An answer is posted, and the page that follows is then asked for, so a reload is safe."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from markupsafe import Markup
from starlette.responses import Response

from plainlearn.activities import ACTIVITIES, ActivityType, context_for
from plainlearn.activity.base import StaleAnswerError
from plainlearn.activity.blocks import Back, Feedback, Front, Markdown
from plainlearn.activity.page import STATUS_NAMES
from plainlearn.activity.prompts import EDIT, Answer, Browse, End, Prompt, Read, Type, Variant, Write
from plainlearn.sync import auto_sync
from plainlearn.tutor import open_tutor
from plainlearn.web import markup
from plainlearn.web.open_activities import OpenActivity
from plainlearn.web.rendering import Notice, View, sides_of, warn_of_macros
from plainlearn.web.request import NotFoundError, PageRequest, Pages, see_other
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace

# These have an address of their own too, which starts them at once, since starting them writes nothing.
AT_THE_ROOT = ("study", "sprint", "quiz")
# The buttons that send what was typed or ticked.
_SENDING = ("show", "send")


def listing(request: PageRequest) -> View:
    request.set_language(request.collection.settings.language)
    return View("activities.html", {"activities": ACTIVITIES})


def offer(request: PageRequest, unsent: str = "", status: int = 200) -> View:
    """Any site can link here, so an activity that may write or fetch starts only from this page's form."""
    request.set_language(request.collection.settings.language)
    given = request.form if status != 200 else request.query
    values = {"type": _type(request), "action": _start_path(request), "given": given, "unsent": unsent}
    return View("activity_start.html", values, status)


def start_from_form(request: PageRequest) -> View | Response:
    _type(request)
    try:
        return start(request, _name(request), [(name, value) for name, value in request.form.items() if value])
    except LearnError as error:
        request.warn(str(error))
        return offer(request, status=400)


def start_at_once(request: PageRequest) -> Response:
    known = [parameter.name for parameter in _type(request).parameters]
    return start(
        request, _name(request), [(name, value) for name, value in request.query.multi_items() if name in known]
    )


def show(request: PageRequest) -> View | Response:
    with request.site.activities.using(request.http.url.path) as opened:
        if opened:
            opened.activity.collection.refresh()
            opened.activity.refresh()
            return _page(request, opened)
    return _start_again(request)


def answer(request: PageRequest) -> View | Response:
    here = f"{request.http.url.path}?{request.http.url.query}".removesuffix("?")
    with request.site.activities.using(request.http.url.path) as opened:
        if opened:
            request.set_language(opened.activity.collection.settings.language)
            prompt = opened.activity.prompt()
            if _take(opened, prompt, request.form) == EDIT.name and prompt.card:
                return see_other(f"/cards/{prompt.card.id}/edit?{urlencode({'back': here})}")
            # The page's script keeps its own address, and so can do without the second request.
            is_scripted = request.http.headers.get("prefer") == "return=representation"
            return _page(request, opened) if is_scripted else see_other(here)
    collection = request.collection
    if take_late := _type(request).take_late:
        request.notices.append(Notice(take_late(collection, request.form)))
        return _start_again(request)
    request.warn(_("That had ended, so your answer was not saved."))
    return _start_again(request, _text_in(request.form))


def start(request: PageRequest, activity_name: str, parameters: list[tuple[str, str]]) -> Response:
    """The parameters stay in the address, so that it can start the same again."""
    type_, collection, notices = ACTIVITIES[activity_name], request.open(), request.notices

    def warn(text: str) -> None:
        notices.append(Notice(text, "warning"))

    try:
        for line in auto_sync(collection):
            warn(line)
        given = {name: [value for each, value in parameters if each == name] for name, _value in parameters}
        # Nearly every browser has voices of its own, and one that has none says so when it is asked to speak.
        context = replace(context_for(collection, open_tutor(collection, warn), warn), lack_of_sound=lambda: "")
        activity = type_.start(context, given)
    except BaseException:
        collection.close()
        raise
    is_at_the_root = request.http.url.path.split("/")[1] in AT_THE_ROOT
    path = f"{'' if is_at_the_root else '/activities'}/{activity_name}/{secrets.token_hex(6)}"
    request.site.activities.add(path, OpenActivity(activity, notices))
    return see_other(f"{path}?{urlencode(parameters)}".removesuffix("?"))


def _start_again(request: PageRequest, unsent: str = "") -> View | Response:
    return offer(request, unsent) if "name" in request.http.path_params else start_at_once(request)


def _take(opened: OpenActivity, prompt: Prompt, form: Mapping[str, str]) -> str:
    """Returns the action that was taken, if it was one."""
    id_, action = form.get("step", ""), form.get("action", "")
    # A client of the first release rates a card with the step of its front.
    if form.get("rating") and opened.answered == (id_, prompt.page):
        id_ = prompt.id
    if action in _SENDING:
        given = Answer(id_, _text_in(form), tuple(value for name, value in form.items() if name.startswith("picked-")))
    elif action or id_ != prompt.id or not isinstance(prompt, Type | Write):
        given = Answer(
            id_, "" if action else form.get("rating") or form.get("recall") or form.get("value", ""), action=action
        )
    else:
        return ""
    opened.unsent = ""
    try:
        taken = opened.activity.answer(given).action
    except StaleAnswerError as error:
        opened.notices.append(Notice(str(error)))
    except LearnError as error:
        opened.notices.append(Notice(str(error), "warning"))
        opened.unsent = _text_in(form)
    else:
        opened.answered = (id_, prompt.page)
        # A hint leaves what was typed where it is.
        is_same_page = taken and taken != EDIT.name and opened.activity.prompt().page == prompt.page
        opened.unsent = _text_in(form) if is_same_page else ""
        return taken
    return ""


def _text_in(form: Mapping[str, str]) -> str:
    return form.get("guess") or form.get("text", "")


def _page(request: PageRequest, opened: OpenActivity) -> Response:
    """It is filled in here, while the activity is held."""
    collection, warn = opened.activity.collection, opened.activity.context.warn
    request.set_language(collection.settings.language)
    prompt = opened.activity.prompt()
    if isinstance(prompt, End) and not prompt.body:
        return see_other("/")
    side = next((block for block in reversed(prompt.body) if isinstance(block, Front | Back)), None)

    prose = {block: _prose(collection.workspace, block, warn) for block in _markdown_in(prompt)}

    def link_to(variant: Variant) -> str:
        others = [pair for pair in request.query.multi_items() if pair[0] != variant.parameter]
        return f"{_start_path(request)}?{urlencode([*others, (variant.parameter, variant.value)])}"

    values = {
        "collection": collection,
        "title": _(_type(request).title),
        "prompt": prompt,
        "side": side,
        "sides": side and sides_of(collection.workspace, side.card, isinstance(side, Back), warn),
        "prose": prose,
        "link_to": link_to,
        "unsent": opened.unsent,
        "notices": list(opened.notices),
    }
    opened.notices.clear()
    if isinstance(prompt, Browse):
        values |= {"as_html": partial(markup.document, collection.workspace, prompt.file), "status_names": STATUS_NAMES}
        return request.respond(View("browse.html", values))
    return request.respond(View("interlude.html" if isinstance(prompt, Read | End) else "prompt.html", values))


def _markdown_in(prompt: Prompt) -> Iterator[Markdown]:
    for block in (*prompt.feedback, *prompt.passage, *prompt.body):
        inner = block.blocks if isinstance(block, Feedback) else [block]
        yield from (each for each in inner if isinstance(each, Markdown))


def _prose(workspace: Workspace, block: Markdown, warn: Callable[[str], None]) -> Markup:
    html = markup.article(workspace, block.file, block.text)
    warn_of_macros(workspace, block.file, html, warn)
    return html


def _name(request: PageRequest) -> str:
    return str(request.http.path_params.get("name") or request.http.url.path.split("/")[1])


def _type(request: PageRequest) -> ActivityType:
    if _name(request) not in ACTIVITIES:
        raise NotFoundError(_("there is no page at this address"))
    return ACTIVITIES[_name(request)]


def _start_path(request: PageRequest) -> str:
    return f"/activities/{_name(request)}" if "name" in request.http.path_params else f"/{_name(request)}"


PAGES: Pages = (
    *(("GET", f"/{name}", start_at_once) for name in AT_THE_ROOT),
    *(("GET", f"/{name}/{{id}}", show) for name in AT_THE_ROOT),
    *(("POST", f"/{name}/{{id}}", answer) for name in AT_THE_ROOT),
    ("GET", "/activities", listing),
    ("GET", "/activities/{name}", offer),
    ("POST", "/activities/{name}", start_from_form),
    ("GET", "/activities/{name}/{id}", show),
    ("POST", "/activities/{name}/{id}", answer),
)
