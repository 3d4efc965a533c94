"""What the operating system and libraries say, which is always English, in the language of messages."""

import re

from plainlearn.workspace.messages import Message, _, deferred

_LONGEST_KNOWN = 200
# Each is word for word what is said, so English is shown as it came.
_KNOWN = (
    # The operating system.
    deferred("No such file or directory"),
    deferred("Permission denied"),
    deferred("Operation not permitted"),
    deferred("Read-only file system"),
    deferred("No space left on device"),
    deferred("Disk quota exceeded"),
    deferred("File too large"),
    deferred("File exists"),
    deferred("Is a directory"),
    deferred("Not a directory"),
    deferred("File name too long"),
    deferred("Too many levels of symbolic links"),
    deferred("Too many open files"),
    deferred("Input/output error"),
    deferred("Bad file descriptor"),
    deferred("Connection refused"),
    deferred("Connection reset by peer"),
    deferred("Network is unreachable"),
    deferred("No route to host"),
    deferred("Address already in use"),
    deferred("Name or service not known"),
    deferred("Temporary failure in name resolution"),
    deferred("timed out"),
    # JSON, and what msgspec checks.
    deferred("Expecting value"),
    deferred("Expecting property name enclosed in double quotes"),
    deferred("Expecting '{mark}' delimiter"),
    deferred("Expecting '{mark}'"),
    deferred("Extra data"),
    deferred("Input data was truncated"),
    deferred("{cause} - at `{place}`"),
    deferred("Expected `{wanted}`, got `{given}`"),
    deferred("Object missing required field `{name}`"),
    deferred("Object contains unknown field `{name}`"),
    # The checks of packs and payloads, which msgspec passes on as text.
    deferred("a completion needs exactly one ___"),
    deferred("a reordering needs ' / ' between its pieces"),
    deferred("alternatives are written (a|b), and do not nest"),
    deferred("the mistake is one of the answers, but for case and punctuation"),
    deferred("the answer must be one of the choices"),
    deferred("more are correct than there are exercises"),
    # YAML.
    deferred("mapping values are not allowed here"),
    deferred("could not find expected ':'"),
    deferred("found unexpected end of stream"),
    deferred("found character {mark} that cannot start any token"),
    deferred("expected ',' or {mark}, but got '<stream end>'"),
    # Regular expressions.
    deferred("unterminated character set at position {n}"),
    deferred("missing ) at position {n}"),
    deferred("unbalanced parenthesis at position {n}"),
    deferred("nothing to repeat at position {n}"),
    # Harper.
    deferred("Incorrect indefinite article."),
    deferred("Did you mean `{word}`?"),
)


def reported(cause: object) -> Message:
    """What has no translation is marked as a quotation."""
    text = str((isinstance(cause, OSError) and cause.strerror) or cause)
    for template in _KNOWN if len(text) <= _LONGEST_KNOWN else ():
        if found := re.fullmatch(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+)", re.escape(template)), text):
            parts = {name: reported(part) if name == "cause" else part for name, part in found.groupdict().items()}
            return _(template, **parts)
    return _("{quotation}", quotation=text)
