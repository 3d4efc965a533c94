"""The reader's shelf: the texts that are kept, and adding one from a file, an address or the clipboard."""

from contextlib import closing

from starlette.responses import Response

from plainlearn.dictionaries.library import library_of
from plainlearn.documents import sources
from plainlearn.lookup.reader import opening, shelf
from plainlearn.web import activities
from plainlearn.web.rendering import Rendered
from plainlearn.web.request import PageRequest, Pages, see_other, takes_files
from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


def show(request: PageRequest, status: int = 200) -> Rendered:
    return Rendered(
        "shelf.html", {"texts": shelf.kept_texts(request.collection), "unsent": request.form.get("text", "")}, status
    )


@takes_files(limits.BOOK_BYTES)
def add(request: PageRequest) -> Rendered | Response:
    """The page's script sends a file as the whole body, with its name in the address."""
    collection, text = request.collection, request.form.get("text", "").strip()
    try:
        if request.uploads:
            document = sources.read_bytes(request.uploads[0].path.read_bytes(), request.uploads[0].name)
        elif sources.is_address(text) and len(text.split()) == 1:
            document = sources.read_site(text, typed=False)
        elif text:
            document = sources.read_pasted(text)
        else:
            raise LearnError(_("choose a file, or paste a text or a web address"))
        with closing(library_of(collection.settings)) as library:
            kept = opening.shelved(collection, library, document, request.warn)
    except LearnError as error:
        request.warn(str(error))
        return show(request, 400)
    return activities.start(request, "reader", [("source", kept.name)])


def remove(request: PageRequest) -> Response:
    for text in shelf.kept_texts(request.collection):
        if text.name == request.form.get("name"):
            shelf.remove(request.collection, text)
    return see_other("/reader")


PAGES: Pages = (
    ("GET", "/reader", show),
    ("POST", "/reader", add),
    ("POST", "/reader/file", add),
    ("POST", "/reader/remove", remove),
)
