"""One request: what a page gets, and how its answer or failure becomes a response."""

import traceback
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from threading import Lock
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from plainlearn.app import open_collection
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import STATES, Scope
from plainlearn.web.open_activities import OpenActivities
from plainlearn.web.rendering import Notice, View, render
from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError, UsageError, explain
from plainlearn.workspace.messages import _, use_language
from plainlearn.workspace.paths import Workspace

# The one address whose body is a file, and no form.
UPLOAD = "/reader/file"
_LONGEST_FORM = 10 * limits.CARD_BYTES


class NotFoundError(LearnError):
    """The address names something that is not there."""


class Site:
    """What outlasts a request. None of it is needed for a right answer after a restart."""

    def __init__(self, root: Path, warn: Callable[[str], None], debug: bool = False) -> None:
        self.workspace, self.warn, self.debug = Workspace(root), warn, debug
        self.activities = OpenActivities(self.open, warn)
        # The latest look-ups, so that a reload shows one again without counting it.
        self.lookups: OrderedDict[str, dict[str, object]] = OrderedDict()
        self.looking_up = Lock()

    def open(self) -> Collection:
        return open_collection(self.workspace.root)

    def close(self) -> None:
        self.activities.close()


class PageRequest:
    def __init__(self, http: Request, form: Mapping[str, str], stack: ExitStack, upload: bytes = b"") -> None:
        self.upload = upload
        self.http, self.form, self.query, self.stack = http, form, http.query_params, stack
        self.site: Site = http.app.state.site
        self.notices: list[Notice] = []
        self.set_language(None)

    def set_language(self, setting: str | None) -> None:
        """The workspace's language; else Chinese for a browser that asks for it; else the locale's."""
        wants_chinese = self.http.headers.get("accept-language", "").lower().startswith("zh")
        use_language(setting or ("zh" if wants_chinese else None))

    def open(self) -> Collection:
        """A collection of the caller's own, which it must close."""
        collection = self.site.open()
        self.set_language(collection.settings.language)
        return collection

    @cached_property
    def collection(self) -> Collection:
        """It is opened for each request, which is how a saved deck shows up."""
        collection = self.open()
        self.stack.callback(collection.close)
        return collection

    def warn(self, text: str) -> None:
        self.notices.append(Notice(text, "warning"))

    def respond(self, view: View) -> Response:
        values = {"notices": self.notices, "query": self.query, "path": self.http.url.path, **view.values}
        return HTMLResponse(render(view.template, values), view.status, {"Cache-Control": "no-store"})

    def scope(self) -> Scope:
        decks, tags = (tuple(filter(None, self.query.getlist(name))) for name in ("deck", "tag"))
        return Scope(decks, tags).narrowed(self.query.get("search", ""))

    def search(self) -> Scope:
        state = self.choice("state", ("", *STATES))
        return self.scope().narrowed(self.query.get("q", ""))._replace(states=[state] if state else ())

    def choice(self, name: str, choices: tuple[str, ...]) -> str:
        """The first choice is the default."""
        if (value := self.query.get(name) or choices[0]) not in choices:
            raise UsageError(_("'{name}' must be one of: {choices}", name=name, choices=" ".join(choices).strip()))
        return value

    def number(self, name: str) -> int | None:
        if not (value := self.query.get(name)):
            return None
        if not (value.isascii() and value.isdigit() and len(value) < 7 and int(value)):
            raise UsageError(_("'{name}' must be a whole number from 1 up", name=name))
        return int(value)


Page = Callable[[PageRequest], View | Response]
# The method, the address and the page.
Pages = tuple[tuple[str, str, Page], ...]


def see_other(url: str) -> Response:
    return RedirectResponse(url, 303)


def endpoint(page: Page) -> Callable[[Request], Awaitable[Response]]:
    """A page runs in a thread, since it may wait for the lock, a dictionary or a model."""

    async def respond(http: Request) -> Response:
        body = bytearray()
        if http.url.path == UPLOAD:
            return await _with_upload(page, http)
        async for chunk in http.stream():
            body += chunk
            if len(body) > _LONGEST_FORM:
                return Response(_("this is larger than {size} KB; shorten it", size=limits.CARD_BYTES // 1000), 413)
        fields = parse_qsl(body.decode(errors="replace"), keep_blank_values=True)
        form = {name: value.replace("\r\n", "\n") for name, value in fields}
        return await run_in_threadpool(_answer, page, http, form)

    return respond


async def _with_upload(page: Page, http: Request) -> Response:
    body = bytearray()
    async for chunk in http.stream():
        body += chunk
        if len(body) > limits.BOOK_BYTES:
            return Response(
                _("it is larger than {size} MB; use a part of it", size=limits.BOOK_BYTES // 1_000_000), 413
            )
    return await run_in_threadpool(_answer, page, http, {}, bytes(body))


def _answer(page: Page, http: Request, form: Mapping[str, str], upload: bytes = b"") -> Response:
    with ExitStack() as stack:
        request = PageRequest(http, form, stack, upload)
        try:
            answer = page(request)
            return request.respond(answer) if isinstance(answer, View) else answer
        except Exception as error:
            return request.respond(_failure(request.site, error))


def _failure(site: Site, error: Exception) -> View:
    if isinstance(error, OSError):
        error = explain(error)
    if not isinstance(error, LearnError):
        if site.debug:
            traceback.print_exception(error)
        error = LearnError(_("unexpected {error}; run it again with --debug, and report that", error=repr(error)))
        site.warn(str(error))
    status = 404 if isinstance(error, NotFoundError) else 400 if isinstance(error, UsageError) else 500
    return View("failure.html", {"message": str(error)}, status)
