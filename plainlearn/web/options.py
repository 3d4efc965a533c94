"""The options of the workspace, a folder or a deck, as a form."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from urllib.parse import urlencode

from starlette.responses import Response

from plainlearn.collection.collection import Collection
from plainlearn.decks.option_edits import UNSET
from plainlearn.review.option_holders import WORKSPACE, Holder, Said, change_options, holders, inherited, stated
from plainlearn.review.queue import DayQueue
from plainlearn.web.rendering import Notice, Rendered
from plainlearn.web.request import NotFoundError, PageRequest, Pages, see_other
from plainlearn.workspace.deck_options import LIMITS, OPTION_NAMES
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.option_fields import OPTIONS, SETTINGS, Field, option_name, value_name, value_named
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


def _overriding(collection: Collection, holder: Holder, everyone: list[Holder]) -> dict[str, list[Said]]:
    """By option, what the folders and decks below say for themselves."""
    if holder != WORKSPACE and not holder.is_folder:
        return {}
    folder = posixpath.join(posixpath.dirname(holder.file), "")
    # The index knows which decks can say anything, and the others may be thousands.
    decks = {deck.name for deck in DayQueue(collection).agenda.decks_with_options.values()}
    found = defaultdict[str, list[Said]](list)
    for each in everyone:
        if each not in (WORKSPACE, holder) and each.file.startswith(folder) and (each.is_folder or each.name in decks):
            with suppress(LearnError):
                for key, said in stated(collection, each).items():
                    found[key] += [said] * (key in OPTION_NAMES and not said.expected)
    return {key: all_said for key, all_said in found.items() if all_said}


def _make_inherit(collection: Collection, holder: Holder, keys: Iterable[str]) -> None:
    overriding, unset = (
        _overriding(collection, holder, holders(collection)),
        defaultdict[Holder, dict[str, object]](dict),
    )
    for key in keys:
        for below in filter(None, (said.holder for said in overriding.get(key, ()))):
            unset[below][key] = UNSET
    for below, changes in unset.items():
        change_options(collection, below, changes)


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
    overriding = _overriding(collection, holder, everyone)
    values = {
        "overriding": overriding,
        "overridden": [key for key in request.query.get("changed", "").split() if key in overriding],
        "option_name": option_name,
        "value_name": value_name,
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
            changes[key] = PARSERS[key](value_named(key, text)) if text else UNSET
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
        with collection.lock:
            change_options(collection, holder, changes)
            if inheriting := [key for key in OPTION_NAMES if form.get(f"inherit-{key}")]:
                _make_inherit(collection, holder, inheriting)
    except (LearnError, OSError) as error:
        request.warn(cause_of(error))
        return show(request, status=409)
    return see_other(f"/options?{urlencode({'file': holder.file, 'saved': 1, 'changed': ' '.join(changes)})}")


PAGES: Pages = (("GET", "/options", show), ("POST", "/options", save))
