"""Any activity, as pages. An answer is posted, and the page that follows is then asked for, so a reload is safe."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from urllib.parse import urlencode

from markupsafe import Markup
from starlette.responses import Response

from plainlearn.activities import ACTIVITIES, ActivityType
from plainlearn.activity.base import StaleAnswerError
from plainlearn.activity.blocks import Back, Feedback, Front, Markdown
from plainlearn.activity.page import STATUS_NAMES
from plainlearn.activity.prompts import EDIT, Answer, Browse, End, Prompt, Read, Type, Variant, Write
from plainlearn.collection.collection import Collection
from plainlearn.plans.layout import in_own_language
from plainlearn.plans.wishes import MARK
from plainlearn.web import markup, starting
from plainlearn.web.open_activities import BusyError, OpenActivity
from plainlearn.web.rendering import Notice, Rendered, sides_of, warn_of_macros
from plainlearn.web.request import NotFoundError, PageRequest, Pages, is_from_elsewhere, see_other
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace

# These have an address of their own too, which starts them at once, since starting them writes nothing.
AT_THE_ROOT = ("study", "sprint", "quiz")
# The buttons that send what was typed or ticked.
_SENDING = ("show", "send")
_PATIENCE_SECONDS = 2


def listing(request: PageRequest) -> Rendered:
    return Rendered("activities.html", {"activities": ACTIVITIES})


def offer(request: PageRequest, status: int = 200) -> Rendered:
    """Any site can link here, so an activity that may write or fetch starts only from this page's form."""
    type_, given = _type(request), request.form if status != 200 else request.query
    fields = list(starting.fields_for(request.collection, _name(request), given))
    lack = starting.prerequisite_for(request.collection, _name(request), given)
    values = {"type": type_, "action": _start_path(request), "fields": fields, "lack": lack}
    return Rendered("activity_start.html", values, status)


def start_from_form(request: PageRequest) -> Rendered | Response:
    _type(request)
    given = [(name, value) for name, value in request.form.multi_items() if value]
    try:
        return start(request, _name(request), given)
    except LearnError as error:
        request.warn(str(error))
        return offer(request, status=400)


def start_at_once(request: PageRequest) -> Response:
    known = [parameter.name for parameter in _type(request).parameters]
    return start(
        request, _name(request), [(name, value) for name, value in request.query.multi_items() if name in known]
    )


def show(request: PageRequest) -> Rendered | Response:
    try:
        with request.site.activities.using(request.http.url.path, request.open, _PATIENCE_SECONDS) as opened:
            if opened:
                opened.collection.refresh()
                opened.activity.refresh()
                return _page(request, opened)
    except BusyError:
        return Rendered("working.html", {"title": _(_type(request).title)})
    return _start_again(request)


def answer(request: PageRequest) -> Rendered | Response:
    here = f"{request.http.url.path}?{request.http.url.query}".removesuffix("?")
    with request.site.activities.using(request.http.url.path, request.open) as opened:
        if opened:
            action = _take(opened, opened.prompt(), request.form)
            if (card := opened.prompt().card) and action == EDIT.name:
                return see_other(f"/cards/{card.id}/edit?{urlencode({'back': here})}")
            # The page's script keeps its own address, and so can do without the second request.
            is_scripted = request.http.headers.get("prefer") == "return=representation"
            return _page(request, opened) if is_scripted else see_other(here)
    request.warn(_("That can no longer be taken up, so this answer was not taken now. What was saved before stays."))
    if text := _text_in(request.form):
        request.notices.append(_not_handed_in(text))
    return _start_again(request)


def start(request: PageRequest, activity_name: str, parameters: list[tuple[str, str]]) -> Response:
    """The parameters stay in the address, so that it can start the same again."""
    given = {name: [value for each, value in parameters if each == name] for name, _value in parameters}
    is_at_the_root = request.http.url.path.split("/")[1] in AT_THE_ROOT
    path = f"{'' if is_at_the_root else '/activities'}/{activity_name}/{secrets.token_hex(6)}"
    request.site.activities.start(
        path, activity_name, given, request.open(), request.notices, syncs=not is_from_elsewhere(request.http)
    )
    return see_other(f"{path}?{urlencode(parameters)}".removesuffix("?"))


def _start_again(request: PageRequest) -> Rendered | Response:
    return offer(request) if "name" in request.http.path_params else start_at_once(request)


def _take(opened: OpenActivity, prompt: Prompt, form: Mapping[str, str]) -> str:
    """Returns the action that was taken, now or before, if it was one."""
    if not (given := _answer_in(form, prompt, opened.answered)):
        return ""
    text, purpose = _text_in(form), _purpose(prompt)
    try:
        opened.answer(given)
    except StaleAnswerError as error:
        opened.notices.append(Notice(str(error)))
        is_handed_in = opened.activity.has_taken(given) and given.value == text
        if text.strip() and not (is_handed_in or text in opened.unsent.values()):
            opened.notices.append(_not_handed_in(text))
        return given.action if opened.activity.has_taken(given) else ""
    except (LearnError, OSError) as error:
        opened.warn(cause_of(error))
        opened.unsent[purpose] = text
        return ""
    opened.answered = (given.id, prompt.page)
    if given.value != text and text.strip() and text != getattr(prompt, "draft", ""):
        opened.unsent[purpose] = text
    elif isinstance(prompt, Type | Write):
        opened.unsent.pop(purpose, None)
    return given.action


def _answer_in(form: Mapping[str, str], prompt: Prompt, answered: tuple[str, str] | None) -> Answer | None:
    id_, action = form.get("step", ""), form.get("action", "")
    # A client of the first release rates a card with the step of its front.
    if form.get("rating") and answered == (id_, prompt.page):
        id_ = prompt.id
    if action == MARK and (passage := form.get("passage", "").strip()):
        return Answer(id_, f"{MARK}: {passage}")
    if action in _SENDING:
        return Answer(id_, _text_in(form), tuple(value for name, value in form.items() if name.startswith("picked-")))
    if action or id_ != prompt.id or not isinstance(prompt, Type | Write):
        value = form.get("rating") or form.get("recall") or form.get("value", "")
        return Answer(id_, "" if action else value, action=action)
    return None


def _text_in(form: Mapping[str, str]) -> str:
    return form.get("guess") or form.get("text", "")


def _purpose(prompt: Prompt) -> str:
    """What a text is typed for. It stays the same when a hint, a marked passage or an undo comes between."""
    return f"{type(prompt).__name__} {prompt.card.id if prompt.card else prompt.question or prompt.page}"


def _not_handed_in(text: str) -> Notice:
    return Notice(_("This was not handed in: {text}", text=text))


def _page(request: PageRequest, opened: OpenActivity) -> Response:
    """It is filled in here, while the activity is held."""
    prompt = opened.prompt()
    if isinstance(prompt, End):
        written = (text for purpose, text in opened.unsent.items() if text and purpose.startswith(Write.__name__))
        opened.notices += map(_not_handed_in, written)
        if not (prompt.body or opened.notices):
            return see_other("/")

    def link_to(variant: Variant) -> str:
        others = [pair for pair in request.query.multi_items() if pair[0] != variant.parameter]
        return f"{_start_path(request)}?{urlencode([*others, (variant.parameter, variant.value)])}"

    rendered = rendered_prompt(opened.collection, prompt, _(_type(request).title), opened.warn)
    rendered.values.update(
        link_to=link_to, unsent=opened.unsent.get(_purpose(prompt), ""), notices=list(opened.notices)
    )
    opened.notices.clear()
    return request.respond(rendered)


def rendered_prompt(collection: Collection, prompt: Prompt, title: str, warn: Callable[[str], None]) -> Rendered:
    workspace = collection.workspace
    side = next((block for block in reversed(prompt.body) if isinstance(block, Front | Back)), None)
    values = {
        "collection": collection,
        "title": title,
        "prompt": prompt,
        "side": side,
        "sides": side and sides_of(workspace, side.card, isinstance(side, Back), warn),
        "prose": {block: _prose(workspace, block, warn) for block in _markdown_in(prompt)},
        "unsent": "",
    }
    if isinstance(prompt, Browse):
        values |= {"as_html": partial(markup.document, workspace, prompt.file), "status_names": STATUS_NAMES}
        return Rendered("browse.html", values)
    return Rendered("interlude.html" if isinstance(prompt, Read | End) else "prompt.html", values)


def _markdown_in(prompt: Prompt) -> Iterator[Markdown]:
    for block in (*prompt.feedback, *prompt.passage, *prompt.body):
        inner = block.blocks if isinstance(block, Feedback) else [block]
        yield from (each for each in inner if isinstance(each, Markdown))


def _prose(workspace: Workspace, block: Markdown, warn: Callable[[str], None]) -> Markup:
    html = markup.article(workspace, block.file, in_own_language(block.text))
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
