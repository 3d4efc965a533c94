"""From the text of a search to a tree of terms. What each term means is in `terms`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line

_LONGEST, _MOST_TERMS, _DEEPEST = 10_000, 500, 50
_QUOTED = r'"(?:\\.|[^"\\])*+"'
_TOKEN = re.compile(
    rf"""(?xs)
    (?P<close>\))
    | (?P<minus>-(?=[^\s)]))?
      (?: (?P<open>\() | (?P<quoted>{_QUOTED}) | (?P<keyed>(?:\\.|[^\s"():\\])++:{_QUOTED})
        | (?P<bare>(?:\\.?|[^\s"()\\])++) | (?P<unclosed>") )
    """
)
_KEY = re.compile(r"(?s)((?:\\.|[^:\\])*+):(.*)")


class SearchError(UsageError):
    def __init__(self, place: str, message: str) -> None:
        super().__init__(_("in the search, at '{place}': {message}", place=one_line(place, 40), message=message))


class Term(NamedTuple):
    """`key:value`, or a value alone. Both still have their backslashes."""

    key: str | None
    value: str
    is_quoted: bool
    # As it was typed.
    text: str


class Not(NamedTuple):
    part: "Node"


class Group(NamedTuple):
    operator: str
    parts: "list[Node]"


Node = Term | Not | Group


def parse(search: str) -> Node:
    """As in Anki, `and` binds more tightly than `or`, and is understood between two terms."""
    if len(search) > _LONGEST:
        raise SearchError(search, _("this has more than {most} characters; shorten it", most=_LONGEST))
    if re.search("[\0\ud800-\udfff]", search):
        raise SearchError(ascii(search)[1:-1], _("this is not readable text; type it again"))
    tokens = list(_TOKEN.finditer(search))
    node = _group(iter(tokens), None, 0) if tokens else Group("AND", [])
    if sum(1 for _term in terms_of(node)) > _MOST_TERMS:
        raise SearchError(search, _("this has more than {most} terms; shorten it", most=_MOST_TERMS))
    return node


def terms_of(node: Node) -> Iterator[Term]:
    if isinstance(node, Term):
        yield node
    else:
        for part in node.parts if isinstance(node, Group) else [node.part]:
            yield from terms_of(part)


def _group(tokens: Iterator[re.Match[str]], opening: re.Match[str] | None, depth: int) -> Node:
    if opening and depth > _DEEPEST:
        raise _at(opening, _("brackets are nested more than {most} deep; use fewer", most=_DEEPEST))
    choices: list[list[Node]] = [[]]
    # The `and` or `or` that still needs its right side.
    joint = None
    for token in tokens:
        word = "" if token["minus"] else (token["bare"] or "").lower()
        if token["close"]:
            if not opening:
                raise _at(token, _('this bracket was never opened; remove it, or write \\) or ")" to find one'))
            break
        if word in ("and", "or"):
            if joint or not choices[-1]:
                raise _misplaced(token)
            joint = token
            choices += [[]] if word == "or" else []
        else:
            node = _group(tokens, token, depth + 1) if token["open"] else _term(token)
            choices[-1].append(Not(node) if token["minus"] else node)
            joint = None
    else:
        if opening:
            raise _at(opening, _('this bracket is never closed; close it, or write \\( or "(" to find one'))
    if joint:
        raise _misplaced(joint)
    if opening and not choices[-1]:
        raise _at(opening, _('these brackets are empty; remove them, or write "()" to find them'))
    return _joined("OR", [_joined("AND", parts) for parts in choices])


def _joined(operator: str, parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Group(operator, parts)


def _term(token: re.Match[str]) -> Term:
    if token["unclosed"]:
        raise _at(token, _('this quotation mark is never closed; close it, or write \\" to find one'))
    if token["quoted"] == '""' or (token["keyed"] or "").endswith(':""'):
        raise _at(token, _("these quotation marks are empty; remove them"))
    text = token["bare"] or token["keyed"] or token["quoted"][1:-1]
    if not (keyed := _KEY.fullmatch(text)):
        return Term(None, text, not token["bare"], token[0])
    if not keyed[1]:
        raise _at(token, _("nothing stands before the colon; write \\: to find one"))
    return Term(keyed[1], keyed[2][1:-1] if token["keyed"] else keyed[2], not token["bare"], token[0])


def _misplaced(token: re.Match[str]) -> SearchError:
    return _at(token, _('{word} must stand between two terms; write "{word}" to find the word', word=token[0]))


def _at(token: re.Match[str], message: str) -> SearchError:
    return SearchError(token.string[token.start() :], message)
