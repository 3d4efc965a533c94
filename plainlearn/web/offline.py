"""Review with no connection: the installed app, the week that a device keeps, and the acts that it brings back."""

import gzip
import json
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from hashlib import blake2b
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from starlette.responses import JSONResponse, Response

from plainlearn import __version__
from plainlearn.collection.collection import Collection
from plainlearn.review.held import take_held
from plainlearn.review.queue import learn_ahead
from plainlearn.review.week import DAYS, MOST_CARDS, Week, describe, week_of
from plainlearn.web.offline_cards import CardPacker, card_key
from plainlearn.web.rendering import STATIC, Rendered
from plainlearn.web.request import PageRequest, Pages
from plainlearn.workspace import clock
from plainlearn.workspace.deck_options import options_for
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _, language

FILE_BYTES, MEDIA_BYTES = 20_000_000, 300_000_000
_COLOUR, _PAGE_COLOUR = "#1f7a66", "#f6f4ef"
_WORKER_PARTS = ("offline-store.js", "offline-sync.js", "offline-worker.js")
_Acts = Annotated[list[dict[str, Any]], Meta(max_length=500)]
# Each card's version, and the ordinal of its first day.
_Wanted = Annotated[list[tuple[str, Annotated[int, Meta(gt=700_000, lt=2_000_000)]]], Meta(max_length=200)]


def overview(request: PageRequest) -> Rendered:
    limits = {"days": DAYS, "cards": MOST_CARDS, "file": FILE_BYTES // 10**6, "media": MEDIA_BYTES // 10**6}
    return Rendered("offline.html", {"limits": limits})


def review(request: PageRequest) -> Rendered:
    """The device keeps this page, and its script fills it."""
    return Rendered("offline_review.html", {})


def manifest(_request: PageRequest) -> Response:
    """Installers fetch it without being paired, so it tells nothing of the workspace."""
    icons = [
        {"src": f"/static/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {"id": "/", "name": "plainlearn", "start_url": "/", "display": "standalone", "icons": icons}
    colours = {"theme_color": _COLOUR, "background_color": _PAGE_COLOUR}
    return JSONResponse(app | colours, media_type="application/manifest+json")


def worker(_request: PageRequest) -> Response:
    """A browser installs it anew when its text changes, so that holds a checksum of every file that it keeps."""
    files = [f"/static/{path.name}" for path in sorted(STATIC.iterdir())] + ["/static/maths.ttf"]
    constants = {"RELEASE": _release(), "STATIC_FILES": files, "FILE_BYTES": FILE_BYTES, "MEDIA_BYTES": MEDIA_BYTES}
    lines = [f"const {name} = {json.dumps(value)};" for name, value in constants.items()]
    lines += [f'importScripts("/static/{name}");' for name in _WORKER_PARTS]
    return Response("\n".join(lines), media_type="text/javascript")


@cache
def _release() -> str:
    paths = sorted([*STATIC.iterdir(), *STATIC.with_name("templates").iterdir()])
    return _checksum(__version__, *(path.read_bytes() for path in paths))


def send_week(request: PageRequest) -> Response:
    """Without the cards' pages, and with only its head if the device's copy, `known`, still holds."""
    collection = request.collection
    basis = (_workspace_id(collection), _release(), language(), collection.today(), collection.settings)
    files = collection.file_fingerprints()
    if request.form.get("known") == _checksum(basis, sorted(files.items())):
        return _reply(collection)
    described = describe(collection, week := week_of(collection), files)
    state = "" if described is None else _checksum(basis, sorted(described.items()))
    return _reply(collection, week={"state": state, **_week_as_json(collection, week)})


def _week_as_json(collection: Collection, week: Week) -> dict[str, Any]:
    settings, today = collection.settings, week.days[0].day
    starts = (clock.start_of(today + timedelta(days=number), settings.day_starts_at) for number in range(DAYS + 1))
    return {
        "first": today.toordinal(),
        "starts": [start.timestamp() * 1000 for start in starts],
        "days": [
            {
                "versions": day.versions,
                "limits": [{"size": size, "new": sorted(new), "due": sorted(due)} for size, new, due in day.limits],
            }
            for day in week.days
        ],
        "cards": list(_cards_in(collection, week)),
        "isCut": week.is_cut,
        "sittingSize": settings.daily_target,
        "learnAhead": learn_ahead(settings) * 1000,
    }


def _cards_in(collection: Collection, week: Week) -> Iterator[dict[str, Any]]:
    for card, day in week.cards.values():
        yield {
            "version": card.version,
            "key": card_key(collection, card, day),
            "day": day.toordinal(),
            "deck": card.deck.name,
            "note": card.note and f"{card.note:x}",
            "buries": options_for(card.deck, collection.settings).bury_siblings,
            "isNew": card.state == "new",
            "isRetry": card.memory.retry == day,
            "stepEnds": card.memory.due_at and card.memory.due_at * 1000,
        }


def send_cards(request: PageRequest) -> Response:
    collection, wanted = request.collection, _field(request, "cards", _Wanted)
    found = ((collection.find(version), version, date.fromordinal(day)) for version, day in wanted)
    packer = CardPacker(collection)
    return _reply(
        collection, cards=[packer.packed(card, day) for card, version, day in found if card and card.version == version]
    )


def take_acts(request: PageRequest) -> Response:
    collection, acts = request.collection, _field(request, "acts", _Acts)
    if request.form.get("workspace") != _workspace_id(collection):
        return _reply(collection, taken=[], refused={}, notes=[])
    result = take_held(collection, acts, _field(request, "clock", int))
    if result.has_ended_sitting and collection.settings.auto_sync:
        request.site.sync_later()
    return _reply(collection, taken=result.taken, refused=result.refused, notes=result.notes)


def _field(request: PageRequest, name: str, type_: Any) -> Any:
    try:
        return msgspec.json.decode(request.form.get(name, ""), type=type_)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise UsageError(_("'{name}' cannot be read ({cause}); reload the page", name=name, cause=error)) from None


def _workspace_id(collection: Collection) -> str:
    return _checksum(str(collection.workspace.root.resolve()))


def _checksum(*parts: object) -> str:
    return blake2b(repr(parts).encode(errors="replace"), digest_size=8).hexdigest()


def _reply(collection: Collection, **fields: Any) -> Response:
    """Every reply says which server it is from, and what its clock says."""
    server = {"workspace": _workspace_id(collection), "name": collection.workspace.root.name, "release": _release()}
    text = json.dumps({**fields, **server, "now": int(collection.now().timestamp() * 1000)}, ensure_ascii=False)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "no-store"}
    return Response(gzip.compress(text.encode(errors="replace"), 1), headers=headers, media_type="application/json")


PAGES: Pages = (
    ("GET", "/offline", overview),
    ("GET", "/offline/review", review),
    ("POST", "/offline/week", send_week),
    ("POST", "/offline/cards", send_cards),
    ("POST", "/offline/acts", take_acts),
    ("GET", "/manifest.webmanifest", manifest),
    ("GET", "/worker.js", worker),
)
