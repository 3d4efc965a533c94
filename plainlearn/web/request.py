"""One request: what a page gets, and how its answer or failure becomes a response."""

import asyncio
import traceback
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from threading import Lock, Thread
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from plainlearn.app import SOURCES, open_collection
from plainlearn.collection.as_indexed import as_indexed
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.web.bodies import Body, BodyError, read_body
from plainlearn.web.open_activities import OpenActivities
from plainlearn.web.pairing import Device
from plainlearn.web.rendering import Notice, Rendered, render
from plainlearn.web.slow_work import SlowWorkList
from plainlearn.workspace import lock
from plainlearn.workspace.errors import LearnError, UsageError, explain
from plainlearn.workspace.messages import _, language, use_language
from plainlearn.workspace.paths import Workspace


class NotFoundError(LearnError):
    """The address names something that is not there."""


class Visitor(NamedTuple):
    """Who asks, for the pages that differ by that."""

    device: Device | None
    is_at_the_computer: bool


class Site:
    """What outlasts a request. None of it is needed for a right answer after a restart."""

    def __init__(self, root: Path, warn: Callable[[str], None], debug: bool = False) -> None:
        self.workspace, self.warn, self.debug = Workspace(root), warn, debug
        self.activities = OpenActivities(root, self.open, warn)
        # The latest look-ups, so that a reload shows one again without counting it.
        self.lookups: OrderedDict[str, dict[str, object]] = OrderedDict()
        self.looking_up = Lock()
        self.slow_work = SlowWorkList()

    def open(self) -> Collection:
        return open_collection(self.workspace.root)

    def close(self) -> None:
        # A request that is writing ends first.
        with lock.Lock(self.workspace.root):
            pass
        self.activities.close()


class PageRequest:
    def __init__(self, http: Request, body: Body, stack: ExitStack) -> None:
        # `form.getlist(name)` gives every value of a field that is repeated.
        self.form, self.uploads = body
        self.http, self.query, self.stack = http, http.query_params, stack
        self.site: Site = http.app.state.site
        self.notices: list[Notice] = []
        self.set_language(None)

    def set_language(self, setting: str | None) -> None:
        """The workspace's language; else Chinese for a browser that asks for it; else the locale's."""
        use_language(setting or ("zh" if _wants_chinese(self.http) else None))
        # Or each of a page's texts would ask the environment for the locale.
        use_language(language())

    def open(self) -> Collection:
        """A collection of the caller's own, which it must close."""
        collection = self.site.open()
        self.set_language(collection.settings.language)
        return collection

    @cached_property
    def collection(self) -> Collection:
        """It is opened for each request, which is how a saved deck shows up. Reading waits for no import."""
        is_hurried = self.http.method == "GET" and self.site.slow_work.holds_lock()
        collection = (is_hurried and as_indexed(self.site.workspace, SOURCES)) or self.open()
        self.set_language(collection.settings.language)
        self.stack.callback(collection.close)
        return collection

    @property
    def visitor(self) -> Visitor:
        visitor: Visitor = self.http.scope["visitor"]
        return visitor

    def warn(self, text: str) -> None:
        self.notices.append(Notice(text, "warning"))

    def respond(self, rendered: Rendered) -> Response:
        values = {"notices": self.notices, "query": self.query, "path": self.http.url.path, **rendered.values}
        return HTMLResponse(render(rendered.template, values), rendered.status, {"Cache-Control": "no-store"})

    def scope(self) -> Scope:
        decks, tags = (tuple(filter(None, self.query.getlist(name))) for name in ("deck", "tag"))
        return Scope(decks, tags).narrowed(self.query.get("search", ""))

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


Page = Callable[[PageRequest], Rendered | Response]
# The method, the address and the page.
Pages = tuple[tuple[str, str, Page], ...]


def _wants_chinese(http: Request) -> bool:
    return http.headers.get("accept-language", "").lower().startswith("zh")


def is_from_elsewhere(http: Request) -> bool:
    """Whether another site's page led to it."""
    return http.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")


def see_other(url: str) -> Response:
    return RedirectResponse(url, 303)


def takes_files(most_bytes: int) -> Callable[[Page], Page]:
    """They are in `request.uploads`. They come in a multipart form, or one as the whole body, with `?name=`."""

    def mark(page: Page) -> Page:
        vars(page)["most_bytes"] = most_bytes
        return page

    return mark


def endpoint(page: Page) -> Callable[[Request], Awaitable[Response]]:
    """Each request has a thread of its own, so that one which waits for a model holds up neither others nor Ctrl-C."""
    most_bytes = getattr(page, "most_bytes", None)

    async def respond(http: Request) -> Response:
        with ExitStack() as stack:
            try:
                body = await read_body(http, most_bytes, stack)
            except BodyError as error:
                use_language("zh" if _wants_chinese(http) else None)
                return PlainTextResponse(error.explain(), error.status)
            answer: Future[Response] = Future()
            Thread(target=_settle, args=(answer, partial(_answer, page, http, body)), daemon=True).start()
            return await asyncio.wrap_future(answer)

    return respond


def _settle(answer: Future[Response], work: Callable[[], Response]) -> None:
    if answer.set_running_or_notify_cancel():
        try:
            answer.set_result(work())
        except BaseException as error:
            answer.set_exception(error)


def _answer(page: Page, http: Request, body: Body) -> Response:
    with ExitStack() as stack:
        request = PageRequest(http, body, stack)
        try:
            answer = page(request)
            return request.respond(answer) if isinstance(answer, Rendered) else answer
        except Exception as error:
            return request.respond(_failure(request.site, error))


def _failure(site: Site, error: Exception) -> Rendered:
    if isinstance(error, OSError):
        error = explain(error)
    if not isinstance(error, LearnError):
        if site.debug:
            traceback.print_exception(error)
        error = LearnError(_("unexpected {error}; run it again with --debug, and report that", error=repr(error)))
        site.warn(str(error))
    status = 404 if isinstance(error, NotFoundError) else 400 if isinstance(error, UsageError) else 500
    return Rendered("failure.html", {"message": str(error)}, status)
