"""The options of the workspace, a folder or a deck, as a form."""

from collections.abc import Mapping
from urllib.parse import urlencode

from starlette.responses import Response

from plainlearn.decks.option_edits import UNSET
from plainlearn.review.option_holders import WORKSPACE, Holder, change_options, holders, inherited, stated
from plainlearn.web.option_fields import OPTIONS, SETTINGS, Field
from plainlearn.web.rendering import Notice, Rendered
from plainlearn.web.request import NotFoundError, PageRequest, Pages, see_other
from plainlearn.workspace.deck_options import LIMITS
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.settings_file import PARSERS

_LONGEST = 2000


def _chosen(request: PageRequest, everyone: list[Holder]) -> Holder:
    """By its file, or by the name of a deck or folder. A deck that has no file has the workspace's options."""
    if name := request.query.get("deck"):
        return next((each for each in everyone if each.name.casefold() == name.casefold()), WORKSPACE)
    file = request.query.get("file", WORKSPACE.file)
    if not (holder := next((each for each in everyone if each.file == file), None)):
        raise NotFoundError(_("no file of this name holds cards{guess}", guess=""), file)
    return holder


def _groups(holder: Holder) -> dict[str, dict[str, Field]]:
    return OPTIONS | SETTINGS if holder == WORKSPACE else OPTIONS


def show(request: PageRequest, faults: Mapping[str, str] = {}, status: int = 200) -> Rendered:
    """After a refusal, the fields hold what was typed."""
    collection = request.collection
    holder = _chosen(request, everyone := holders(collection))
    try:
        own = stated(collection, holder)
    except LearnError as error:
        request.warn(str(error))
        own = None
    if "saved" in request.query and status == 200:
        request.notices.append(Notice(_("Saved in {file}.", file=holder.file)))
    values = {
        "collection": collection,
        "holders": everyone,
        "holder": holder,
        "groups": _groups(holder),
        "own": own,
        "inherited": inherited(collection, holder, everyone),
        "limits": LIMITS,
        "typed": request.form,
        "faults": faults,
    }
    return Rendered("options.html", values, status)


def save(request: PageRequest) -> Rendered | Response:
    """Only what differs from the form as it was given is written, so what was changed elsewhere meanwhile stays."""
    collection, form = request.collection, request.form
    holder = _chosen(request, holders(collection))
    changes: dict[str, object] = {}
    faults: dict[str, str] = {}
    for key in (key for fields in _groups(holder).values() for key in fields if key in form):
        if (text := form[key].strip()) == form.get(f"was-{key}", "").strip():
            continue
        try:
            if len(text) > _LONGEST:
                raise ValueError(_("at most {most} characters long", most=_LONGEST))
            changes[key] = PARSERS[key](text) if text else UNSET
        except ValueError as error:
            faults[key] = error.args[0]
    if faults:
        request.warn(
            plural(
                len(faults),
                "Nothing was saved. Correct the marked field.",
                "Nothing was saved. Correct the {n} marked fields.",
            )
        )
        return show(request, faults, 400)
    try:
        change_options(collection, holder, changes)
    except (LearnError, OSError) as error:
        request.warn(cause_of(error))
        return show(request, status=409)
    return see_other(f"/options?{urlencode({'file': holder.file, 'saved': 1})}")


PAGES: Pages = (("GET", "/options", show), ("POST", "/options", save))
