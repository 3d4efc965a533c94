"""The table of addresses."""

from starlette.applications import Starlette
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from plainlearn.web.guard import Access, Guard
from plainlearn.web.pages import cards, editing, home, lookup, media, plans, progress, sittings
from plainlearn.web.rendering import STATIC
from plainlearn.web.visit import Page, Site, endpoint

_PAGES: tuple[tuple[str, str, Page], ...] = (
    ("GET", "/", home.today),
    *(("GET", f"/{kind}", sittings.start) for kind in sittings.KINDS),
    *(("GET", f"/{kind}/{{run}}", sittings.show) for kind in sittings.KINDS),
    *(("POST", f"/{kind}/{{run}}", sittings.answer) for kind in sittings.KINDS),
    ("GET", "/cards", cards.search),
    ("GET", "/cards/{card}", cards.show),
    ("POST", "/cards/{card}", cards.change),
    ("GET", "/cards/{card}/edit", editing.show),
    ("POST", "/cards/{card}/edit", editing.save),
    ("GET", "/lookup", lookup.ask),
    ("POST", "/lookup", lookup.look_up),
    ("GET", "/lookup/{result}", lookup.show),
    ("GET", "/plans", plans.overview),
    ("GET", "/plans/{slug}", plans.show),
    ("GET", "/plans/{slug}/{file:path}", plans.read),
    ("GET", "/progress", progress.show),
    ("GET", "/media/{name:path}", media.send),
    ("GET", "/{anything:path}", home.nowhere),
)


def make_app(site: Site, access: Access) -> ASGIApp:
    routes = [Route(path, endpoint(page), methods=[method]) for method, path, page in _PAGES]
    app = Starlette(routes=[Mount("/static", StaticFiles(directory=STATIC)), *routes])
    app.state.site = site
    return Guard(app, access)
