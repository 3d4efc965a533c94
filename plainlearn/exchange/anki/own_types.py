"""The two note types of an export. Anki updates a note only if its type, fields and templates have the same ids."""

from typing import Any, NamedTuple

from plainlearn.exchange.anki import sources
from plainlearn.exchange.anki.library import AnkiCollection

_EXTRA = "{{#Extra}}<div class=extra>{{Extra}}</div>{{/Extra}}"
_ANSWER = "{{FrontSide}}\n\n<hr id=answer>\n\n"
_STYLE = """\
.card { font: 20px/1.5 system-ui, sans-serif; max-width: 40em; margin: 1em auto; padding: 0 1em; }
.cloze { font-weight: bold; color: blue; }
.nightMode .cloze { color: lightblue; }
.extra { margin-top: 1em; }
img { max-width: 100%; }
pre { white-space: pre-wrap; }
table { border-collapse: collapse; }
td, th { border: 1px solid gray; padding: 0.2em 0.5em; }
"""


class OwnType(NamedTuple):
    id: int
    name: str
    fields: tuple[str, ...]
    # Each one's name, front and back.
    templates: tuple[tuple[str, str, str], ...]


QUESTION = OwnType(
    1_767_225_600_000,
    "plainlearn",
    ("Front", "Back", "Extra", "Reverse", sources.FIELD),
    (
        ("Card", "{{Front}}", _ANSWER + "{{Back}}" + _EXTRA),
        ("Reversed card", "{{#Reverse}}{{Back}}{{/Reverse}}", _ANSWER + "{{Front}}" + _EXTRA),
    ),
)
CLOZE = OwnType(
    1_767_225_600_100,
    "plainlearn cloze",
    ("Text", "Extra", sources.FIELD),
    (("Cloze", "{{cloze:Text}}", "{{cloze:Text}}" + _EXTRA),),
)


def add_own_types(anki: AnkiCollection) -> None:
    for own in (QUESTION, CLOZE):
        models = anki.models
        stored: dict[str, Any] = models.new(own.name)
        stored |= {"id": own.id, "type": int(own is CLOZE), "css": _STYLE, "mod": own.id // 1000}
        stored["flds"] = [
            models.new_field(name) | {"id": own.id + n, "collapsed": name == sources.FIELD}
            for n, name in enumerate(own.fields, 1)
        ]
        stored["tmpls"] = [
            models.new_template(name) | {"id": own.id + n, "qfmt": front, "afmt": back}
            for n, (name, front, back) in enumerate(own.templates, 10)
        ]
        models.update(stored, preserve_usn=True)
