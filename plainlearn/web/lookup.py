"""Looking up a word, phrase or sentence. What is found is saved, so it is posted."""

from threading import Lock
from typing import cast
from urllib.parse import quote

from starlette.responses import Response

from plainlearn import history
from plainlearn.collection.identity import normalised_id
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library, library_of
from plainlearn.history.events import Queried
from plainlearn.lookup.interpret import Interpreter
from plainlearn.lookup.picking import Lookup, lookup_of
from plainlearn.lookup.results import (
    LookupResult,
    checked_query,
    enrich,
    has_content,
    save_lookup,
    with_model_definition,
)
from plainlearn.review.changes import change_state
from plainlearn.tutor import open_tutor
from plainlearn.tutor.offline import Tutor
from plainlearn.web.rendering import Notice, Rendered
from plainlearn.web.request import PageRequest, Pages, see_other
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_MOST_KEPT, _RECENT = 50, 12


def ask(request: PageRequest) -> Rendered:
    return _page(request, {"text": request.query.get("text", "")})


def look_up(request: PageRequest) -> Response:
    """The same form with the same text is the same look-up, however often it is sent, and also after a restart."""
    site, form = request.site, request.form
    text, reading = form.get("text", ""), form.get("as", "")
    key = normalised_id(repr((form.get("once") or history.new_id(), text, reading)))
    with site.looking_up:
        kept = site.lookups.setdefault(key, {"lock": Lock()})
        if len(site.lookups) > _MOST_KEPT:
            site.lookups.popitem(last=False)
    # Each has its own lock, so that one which waits for a model holds up no other.
    with cast(Lock, kept["lock"]):
        if "key" not in kept:
            try:
                values = _look_up(request, checked_query(text), reading, key)
            except LearnError as error:
                request.warn(str(error))
                values = {}
            kept |= {"key": key, "text": text, "notices": request.notices, **values}
    return see_other(f"/lookup/{key}")


def show(request: PageRequest) -> Rendered | Response:
    values = request.site.lookups.get(request.http.path_params["result"])
    return _page(request, values) if values and "key" in values else see_other("/lookup")


def change(request: PageRequest) -> Response:
    """Pick one of a look-up's senses or candidates, show all of its senses, or let one of its words come up."""
    form, key = request.form, request.http.path_params["result"]
    kept, number = request.site.lookups.get(key, {}), form.get("pick", "")
    if action := form.get("state"):
        change_state(request.collection, request.collection.card(form.get("card", "")), action)
        return see_other(f"/lookup/{key}" if kept else f"/cards/{quote(form.get('card', ''))}")
    if "lookup" not in kept:
        raise LearnError(_("that look-up is no longer kept, so nothing was saved; look it up again"))
    with cast(Lock, kept["lock"]):
        vocabulary, lookup = Vocabulary(request.collection), cast(Lookup, kept["lookup"])
        if number.isdecimal() and len(number) < 4:
            lookup = lookup.pick(vocabulary, int(number))
        else:
            tutor = open_tutor(request.collection, request.warn)
            interpreter = Interpreter(vocabulary, lambda: _library(request, tutor), kept.get("as_written") is True)
            lookup = lookup.with_all_senses(vocabulary, interpreter)
        kept |= {"lookup": lookup, "notices": request.notices}
    return see_other(f"/lookup/{key}")


def _page(request: PageRequest, values: dict[str, object]) -> Rendered:
    collection = request.collection
    asked = (event.text for event in reversed(collection.events(Queried)))
    recent = [] if "lookup" in values or "listed" in values else list(dict.fromkeys(filter(None, asked)))[:_RECENT]
    usual = {"lookup": Lookup("", ()), "listed": [], "recent": recent, "once": history.new_id()}
    return Rendered("lookup.html", {"collection": collection, "has_content": has_content, **usual, **values})


def _look_up(request: PageRequest, text: str, reading: str, key: str) -> dict[str, object]:
    vocabulary, tutor = Vocabulary(request.collection), open_tutor(request.collection, request.warn)
    insist = reading == "written"
    interpreter = Interpreter(vocabulary, lambda: _library(request, tutor), insist)
    parts = [] if reading in ("text", "written") else interpreter.parts(text)
    if parts and not reading:
        return {"listed": parts}
    answers: list[LookupResult] = []
    for number, part in enumerate([*parts, text] if reading == "both" else parts or [text]):
        shown = {item.entry.key for answer in answers for item in answer.items}
        found = interpreter.interpret(part).without(shown)
        defined = with_model_definition(found, tutor, vocabulary, insist)
        answer = save_lookup(vocabulary, defined, normalised_id(key, str(number)))
        answers.append(enrich(answer, tutor, vocabulary))
        if any(find.rough for find in found.finds) and (hint := interpreter.library.take_hint()):
            request.notices.append(Notice(hint))
    return {"lookup": lookup_of(vocabulary, text, answers), "as_written": insist}


def _library(request: PageRequest, tutor: Tutor) -> Library:
    library = library_of(request.collection.settings, optional=tutor.model is not None)
    request.stack.callback(library.close)
    for warning in library.warnings:
        request.warn(str(warning))
    return library


PAGES: Pages = (
    ("GET", "/lookup", ask),
    ("POST", "/lookup", look_up),
    ("GET", "/lookup/{result}", show),
    ("POST", "/lookup/{result}", change),
)
