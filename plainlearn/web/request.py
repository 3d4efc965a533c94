"""One request: what a page gets, and how its answer or failure becomes a response."""

import asyncio
import traceback
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import cached_property, partial
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from plainlearn.activities import number_from
from plainlearn.app import SOURCES
from plainlearn.collection.as_indexed import as_indexed
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.web.bodies import Body, BodyError, read_body
from plainlearn.web.language import choose_language
from plainlearn.web.pairing import Device
from plainlearn.web.rendering import Notice, Rendered, render
from plainlearn.web.site import Site
from plainlearn.workspace.errors import LearnError, UsageError, explain
from plainlearn.workspace.messages import _, language, speaking
from plainlearn.workspace.threads import in_thread


class NotFoundError(LearnError):
    """The address names something that is not there."""


class Visitor(NamedTuple):
    """Who asks, for the pages that differ by that."""

    device: Device | None
    is_at_the_computer: bool


class PageRequest:
    def __init__(self, http: Request, body: Body, stack: ExitStack) -> None:
        # `form.getlist(name)` gives every value of a field that is repeated.
        self.form, self.uploads = body
        self.http, self.query, self.stack = http, http.query_params, stack
        self.site: Site = http.app.state.site
        self.notices: list[Notice] = []
        choose_language(self.site.workspace, http)

    def open(self) -> Collection:
        """A collection of the caller's own, which it must close."""
        # Opening one chooses a language too, which knows nothing of the browser.
        with speaking(language()):
            return self.site.open()

    @cached_property
    def collection(self) -> Collection:
        """It is opened for each request, which is how a saved deck shows up. Reading waits for no import."""
        is_hurried = self.http.method == "GET" and self.site.slow_work.holds_lock()
        collection = (is_hurried and as_indexed(self.site.workspace, SOURCES)) or self.open()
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
        return number_from(name, value) if (value := self.query.get(name)) else None


Page = Callable[[PageRequest], Rendered | Response]
# The method, the address and the page.
Pages = tuple[tuple[str, str, Page], ...]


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
                choose_language(http.app.state.site.workspace, http)
                return PlainTextResponse(error.explain(), error.status)
            return await asyncio.wrap_future(in_thread(partial(_answer, page, http, body)))

    return respond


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
