"""Sound for the pages: what to play for a text, and the files."""

from urllib.parse import urlencode

from starlette.responses import FileResponse, JSONResponse, Response

from plainlearn.sound import system
from plainlearn.sound.speech import LONGEST_PIECE, Speech, pieces_of
from plainlearn.web.request import NotFoundError, PageRequest, Pages
from plainlearn.workspace.messages import _


def list_pieces(request: PageRequest) -> Response:
    """Each sentence has the address of its sound, unless the browser's own voice is the best that there is."""
    speech, form = Speech(request.collection.settings.target_language), request.form
    pieces = pieces_of(form.get("text", ""))
    has_own = bool(pieces) and speech.has_own(form.get("text", "").strip(), bool(form.get("slowly")))
    if form.get("has_voice") and not has_own:
        return JSONResponse({"pieces": [{"text": piece} for piece in pieces]})
    if not (has_own or system.can_record()):
        lack = _("This browser has no voice for '{language}'; run: learn voice install", language=speech.language)
        return JSONResponse({"pieces": [], "lack": lack})
    addresses = (f"/sound?{urlencode({'text': piece, 'slowly': form.get('slowly', '')})}" for piece in pieces)
    return JSONResponse({"pieces": [{"address": address} for address in addresses]})


def send_piece(request: PageRequest) -> Response:
    speech, piece = Speech(request.collection.settings.target_language), request.query.get("text", "")
    if not 0 < len(piece) <= LONGEST_PIECE:
        raise NotFoundError(_("there is nothing to say"))
    return FileResponse(speech.for_browser(piece, bool(request.query.get("slowly"))))


PAGES: Pages = (
    ("POST", "/sound", list_pieces),
    ("GET", "/sound", send_piece),
)
