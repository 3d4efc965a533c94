"""Reading and changing `learn.yaml`."""

import io
import re
from collections.abc import Mapping

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from plainlearn.workspace import values
from plainlearn.workspace.encoding import Decoded, read_decoded
from plainlearn.workspace.errors import LearnError, Problem, UsageError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import SETTINGS_FILE, Workspace
from plainlearn.workspace.settings import (
    FORMAT,
    LEECH_ACTIONS,
    NEW_ORDERS,
    NEW_POSITIONS,
    REVIEW_ORDERS,
    SCHEDULERS,
    SYNTAXES,
    Settings,
)
from plainlearn.workspace.yamltext import read_mapping

PARSERS: dict[str, values.Parser] = {
    "format": values.whole_number(1),
    "language": values.language,
    "decks": values.folders,
    "syntax": values.one_of(*SYNTAXES),
    "daily_target": values.whole_number(1),
    "new_per_day": values.daily_limit,
    "reviews_per_day": values.daily_limit,
    "day_starts_at": values.time_of_day,
    "leech_lapses": values.whole_number(1),
    "scheduler": values.one_of(*SCHEDULERS),
    "retention": values.retention,
    "fsrs_parameters": values.fsrs_parameters,
    "curve": values.curve,
    "target_language": values.language_code,
    "native_language": values.language_code,
    "level": values.level,
    "name": values.text,
    "target_level": values.level,
    "exam": values.one_of("ielts"),
    "daily_minutes": values.whole_number(1),
    "spelling_cards": values.yes_or_no,
    "auto_sync": values.yes_or_no,
    "reminder": values.push_schedule,
    "timezone": values.time_zone,
    "push_device": values.text,
    "learning_steps": values.steps,
    "relearning_steps": values.steps,
    "maximum_interval": values.days,
    "bury_siblings": values.sibling_kinds,
    "easy_days": values.easy_days,
    "load_balance": values.yes_or_no,
    "new_order": values.one_of(*NEW_ORDERS),
    "review_order": values.one_of(*REVIEW_ORDERS),
    "new_position": values.one_of(*NEW_POSITIONS),
    "new_ignore_review_limit": values.yes_or_no,
    "leech_action": values.one_of(*LEECH_ACTIONS),
    "exam_date": values.calendar_day,
    "learn_ahead": values.duration,
    "limits_from_top": values.yes_or_no,
}


class NewerFormatError(LearnError):
    """The workspace was written by a later plainlearn, so nothing in it may be read or changed."""


def load_settings(workspace: Workspace) -> tuple[Settings, list[Problem]]:
    """The settings, with the default in place of whatever is missing or wrong."""
    try:
        nodes = read_mapping(_read(workspace).text, SETTINGS_FILE)
    except NewerFormatError:
        raise
    except LearnError as error:
        return Settings(), [error.as_problem(SETTINGS_FILE)]
    problems = [
        Problem(SETTINGS_FILE, node.line, "error", _unknown(key))
        for key, node in nodes.items()
        if values.canonical(key) not in PARSERS
    ]
    given = values.parse_known(nodes, PARSERS, SETTINGS_FILE, problems)
    if "reminder" in given and values.never_comes(given["reminder"]):
        line = next(node.line for key, node in nodes.items() if values.canonical(key) == "reminder")
        message = _("'reminder' names a day that never comes; correct it, or set it to off")
        problems.append(Problem(SETTINGS_FILE, line, "warning", message))
    # The first release reads a goal that is a band, but would complain of `exam` at every command.
    goal = next((node.value for key, node in nodes.items() if values.canonical(key) == "target_level"), "")
    if values.band_in(str(goal)):
        given.setdefault("exam", "ielts")
    return Settings(**given), problems


def require_known_format(text: str) -> None:
    """Raise `NewerFormatError` if this text of a settings file states a later format."""
    # Looked for in the bare text, since a later format need not be YAML that this version can read.
    stated = re.search(r"""(?m)(?:^|^\{(?:[^{}\n]{0,2000},)? *)["']?format["']? *: *["']?([0-9]{1,9})""", text)
    if stated and int(stated[1]) > FORMAT:
        message = _(
            "this workspace has format {found}, and this plainlearn reads format {known}; upgrade plainlearn",
            found=stated[1],
            known=FORMAT,
        )
        raise NewerFormatError(message, SETTINGS_FILE, text.count("\n", 0, stated.start()) + 1)


def known_key(key: str) -> str:
    if values.canonical(key) not in PARSERS:
        raise UsageError(_unknown(key))
    return values.canonical(key)


def parse_setting(key: str, raw: str) -> object:
    try:
        value = PARSERS[known_key(key)](raw)
    except ValueError as error:
        raise UsageError(_("'{key}' must be {expected}", key=key, expected=error.args[0])) from None
    if known_key(key) == "format" and value != FORMAT:
        raise UsageError(_("'{key}' must be {expected}", key=key, expected=FORMAT))
    return value


def change_settings(workspace: Workspace, changes: Mapping[str, object], remove: bool = False) -> None:
    """Set or remove keys, keeping comments and everything else. Call it under the lock."""
    stored = _read(workspace)
    spelling = {values.canonical(key): key for key in read_mapping(stored.text, SETTINGS_FILE)}
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    document = yaml.load(stored.text) if spelling else {}
    for key, value in changes.items():
        if remove:
            if key in spelling:
                # An empty value means "not set", and keeps the comments that hang on the key.
                document[spelling[key]] = None
        else:
            document[spelling.get(key, key)] = _as_yaml(key, value)
    output = io.StringIO()
    if document:
        yaml.dump(document, output)
    comments = "" if spelling or not stored.text.strip() else stored.text.rstrip("\n") + "\n"
    write_atomically(workspace.path(SETTINGS_FILE), stored.encode(comments + output.getvalue()))


def _as_yaml(key: str, value: object) -> object:
    if isinstance(value, list):
        inline = CommentedSeq(value)
        inline.fa.set_flow_style()
        return inline
    return "unlimited" if value is None and PARSERS[key] is values.daily_limit else value


def _read(workspace: Workspace) -> Decoded:
    if workspace.status(SETTINGS_FILE) is None:
        return Decoded("")
    path = workspace.path(SETTINGS_FILE)
    if not path.is_file():
        raise LearnError(_("this is not a file; move it away"), SETTINGS_FILE)
    stored = read_decoded(path, SETTINGS_FILE)
    require_known_format(stored.text)
    return stored


def _unknown(key: str) -> str:
    if meant := values.closest(values.canonical(key), PARSERS):
        return _("'{key}' is not a setting; did you mean '{meant}'?", key=key, meant=meant)
    return _("'{key}' is not a setting; `learn config` lists them", key=key)
