"""Making two sides of a plan agree on what follows from its syllabus, so that only people's choices are merged.

Days cannot be merged section by section. One side's are taken, and marked as out of date: the next command lays them
out again from the merged chapters and both histories.
"""

import json
from typing import Any

from plainlearn.plans.path_file import LAYOUT_FIELDS, SETTINGS
from plainlearn.sync.rules.chunks import ThreeWay

JsonObject = dict[str, Any]


def with_one_syllabus(sides: ThreeWay[Any]) -> ThreeWay[Any]:
    base, ours, theirs = sides
    if not (all(map(_has_days, sides)) and (_has_syllabus(ours) or _has_syllabus(theirs))):
        return sides
    if ours.get("plan_id") != theirs.get("plan_id"):
        return _with_one_restart(base, ours, theirs)
    if not (_has_syllabus(ours) and _has_syllabus(theirs)):
        return sides
    if _files(ours) == _files(base):
        places = {file: place for place, file in enumerate(_files(theirs))}
        ours = ours | {
            "chapters": sorted(ours["chapters"], key=lambda each: places.get(str(each.get("file")), len(places)))
        }
    if _layout(ours) == _layout(theirs):
        return ThreeWay(
            base, *(_stale(side, ours) if ours["pacing"] != theirs["pacing"] else side for side in (ours, theirs))
        )
    lead, other = (theirs, ours) if _layout(ours) == _layout(base) else (ours, theirs)
    count = max([len(lead["days"]), *(n for n, day in enumerate(other["days"], 1) if day.get("completed"))])
    # The first release does not say in history what a day held, so only the side that completed it knows.
    taken = [
        next((day for day in rivals if day.get("completed")), rivals[0])
        for rivals in ([*lead["days"][n : n + 1], *other["days"][n : n + 1]] for n in range(count))
    ]
    ours, theirs = (side | {"days": _laid_as(side["days"], taken)} for side in (ours, theirs))
    lead = lead | {"days": taken}
    return ThreeWay(base | {"days": _laid_as(base["days"], taken)}, _stale(ours, lead), _stale(theirs, lead))


def _has_days(side: Any) -> bool:
    return isinstance(side, dict) and _are_objects(side.get("days"))


def _has_syllabus(side: JsonObject) -> bool:
    return isinstance(side.get("pacing"), dict) and _are_objects(side.get("chapters"))


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _files(side: JsonObject) -> list[str]:
    return [str(each.get("file")) for each in side["chapters"]] if _has_syllabus(side) else []


def _layout(side: JsonObject) -> str:
    return json.dumps([[day.get("kind"), day.get("sections"), day.get("minutes")] for day in side["days"]])


def _laid_as(days: list[JsonObject], taken: list[JsonObject]) -> list[JsonObject]:
    """With their own progress and notes."""
    return [
        new | {key: value for key, value in (days[n] if n < len(days) else {}).items() if key not in LAYOUT_FIELDS}
        for n, new in enumerate(taken)
    ]


def _stale(side: JsonObject, lead: JsonObject) -> JsonObject:
    # A count that differs from the one laid out is how the first release shows a change of pace.
    is_paced = lead["pacing"].get("laid_days") != lead.get("total_days")
    laid = lead["pacing"].get("laid_days") if is_paced else len(lead["days"])
    pacing = side["pacing"] | {"digest": "", "laid_days": laid}
    return side | {"pacing": pacing, "total_days": len(lead["days"]), "coverage": lead.get("coverage")}


def _with_one_restart(base: JsonObject, ours: JsonObject, theirs: JsonObject) -> ThreeWay[Any]:
    """What the other side did belongs to the run that was put aside, and stays in history."""
    lead = theirs if ours.get("plan_id") == base.get("plan_id") else ours
    return ThreeWay(
        *(
            lead | {key: value for key, value in side.items() if key in SETTINGS or key not in lead}
            for side in (base, ours, theirs)
        )
    )
