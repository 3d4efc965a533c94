"""What an activity's first page asks, with the learner's own decks, plans and texts to choose from."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from plainlearn.activities import ACTIVITIES, Parameter
from plainlearn.collection.collection import Collection
from plainlearn.lookup.reader import shelf
from plainlearn.lookup.units import ASSUMED_LEVEL
from plainlearn.plans.plan import Plan, all_plans
from plainlearn.review.wording import deck_name
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import LEVELS

# These stand under "More options", unless they were given.
_RARE = ("tag", "search", "limit", "hardest", "focus", "file", "chapter", "day", "mark")


class Field(NamedTuple):
    name: str
    label: str
    value: str
    type: str = "text"
    # By value. With any, it is a list to choose from.
    options: Mapping[str, str] = {}
    is_required: bool = False

    @property
    def is_rare(self) -> bool:
        return self.name in _RARE and not self.value


class Prerequisite(NamedTuple):
    """What must be made first, and where."""

    text: str
    label: str
    address: str


def prerequisite_for(collection: Collection, name: str, given: Mapping[str, str]) -> Prerequisite | None:
    needs = ACTIVITIES[name].needs
    if needs == "plan" and not all_plans(collection, []):
        return Prerequisite(_("This goes with a plan, and you have none yet."), _("Make a plan"), "/plans/new")
    if needs == "text" and not (given.get("source") or shelf.kept_texts(collection)):
        return Prerequisite(_("You have no text to read yet."), _("Add a text"), "/reader")
    return None


def fields_for(collection: Collection, name: str, given: Mapping[str, str]) -> Iterator[Field]:
    level = given.get("level") or collection.settings.level or ASSUMED_LEVEL
    for parameter in ACTIVITIES[name].parameters:
        if parameter.is_setting and getattr(collection.settings, parameter.name):
            continue
        value = level if parameter.name == "level" else given.get(parameter.name, "")
        field = Field(parameter.name, _(parameter.label), value, parameter.type, is_required=parameter.is_required)
        if parameter.name == "source":
            yield from _source_fields(collection, field, is_kept=ACTIVITIES[name].needs == "text")
        else:
            yield _choosing(field, _options(collection, parameter))


def _choosing(field: Field, options: Mapping[str, str]) -> Field:
    """A link may name what the list lacks."""
    lacking = {field.value: field.value} if options and field.value and field.value not in options else {}
    return field._replace(options={**options, **lacking})


def _options(collection: Collection, parameter: Parameter) -> Mapping[str, str]:
    match parameter.name:
        case "deck":
            return {"": _("All decks")} | {name: deck_name(name) for name in collection.deck_names()}
        case "plan":
            return {plan.slug: plan.path.topic for plan in _plans(collection)}
        case "day" if len(plans := _plans(collection)) == 1:
            days = {str(day.number): f"{day.number}. {day.title}" for day in plans[0].path.days}
            return {"": _("choose for me")} | days
        case "level":
            return dict(zip(LEVELS, LEVELS, strict=True))
        case "list":
            return parameter.options | {"": _("none")}
    return parameter.options if parameter.choices else {}


def _plans(collection: Collection) -> list[Plan]:
    return sorted(all_plans(collection, []), key=lambda plan: not plan.is_under_way)


def _source_fields(collection: Collection, field: Field, is_kept: bool) -> Iterator[Field]:
    """Of two with one name, the later counts if it is filled in."""
    texts = {text.name if is_kept else text.file: text.title for text in shelf.kept_texts(collection)}
    is_listed = field.value in texts
    if texts:
        yield Field("source", _("One of your texts"), field.value * is_listed, options=texts)
    label = _("Or a web address, or a file in the workspace") if texts else field.label
    yield field._replace(label=label, value=field.value * (not is_listed), is_required=not texts)
