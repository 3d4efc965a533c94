"""Short listings whose result the author shows, so that a learner can predict it. Nothing is run."""

import ast
import builtins
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from plainlearn.plans.selecting.sentences import passages
from plainlearn.plans.selecting.statements import Page

_MOST_LINES, _LONGEST_RESULT = 7, 60
_PROMPTED = re.compile(r"(?m)((?:^(?:>>>|\.\.\.|\$) .*\n)+)((?!>>>|\$ |\.\.\.).+)$(?!\n(?!>>>|\$ |#).)")
# What such a name or result gives differs from one run or machine to the next.
_UNSTEADY = re.compile(r"\b(?:id|hash|open|input|help|dir|set|import)\b|0x|Error|Traceback|^<(?!class)|\.\.\.|\ntype\(")
_SETTING = re.compile(r"\b(?:shopt|set [-+]|alias|IFS=|LC_\w+=|LANG=|import \*)")
# The shell waits for more after such a line, so what follows it is no output.
_UNFINISHED = re.compile(r"(?m)(?:\\|&&?|[;({]) *$")
_ASSIGNED = re.compile(r"(?m)^(?:declare (?:-\w+ )*|let )?(\w+)(?:\[\w+\])?=")
_STEADY_SHELL = re.compile(r"(?:echo|printf|expr|declare|let) .*|\w+(?:\[\w+\])?=.*")


class Prediction(NamedTuple):
    page: Page
    code: str
    language: str
    result: str


def to_predict(pages: Sequence[Page], most: int = 2) -> list[Prediction]:
    """In the order of the text, and at most one from each of the longest sections."""
    found = [max(own, key=_interest) for page in pages if (own := list(filter(_is_fair, _shown_in(page))))]
    chosen = sorted(found, key=lambda each: -each.page.passage.words)[:most]
    return [each for each in found if each in chosen]


def _interest(prediction: Prediction) -> int:
    return -abs(prediction.code.count("\n") - 2)


def _shown_in(page: Page) -> Iterator[Prediction]:
    blocks = passages(page.section.body)
    for code, result in pairwise(
        takewhile(lambda each: not (each.kind == "code" and _SETTING.search(each.text)), blocks)
    ):
        if code.kind == result.kind == "code" and result.label == "output":
            lines = (re.sub(r"(?:^| +)# .*", "", line) for line in code.text.split("\n"))
            yield Prediction(page, "\n".join(filter(str.strip, lines)), code.label, result.text)
    for block in (each for each in blocks if each.kind == "code"):
        for found in _PROMPTED.finditer(block.text):
            typed, shown = found.groups()
            if _is_affected(typed, block.text[: found.start()]) or shown.startswith((">", "#")):
                continue
            language = "bash" if typed.startswith("$") else "python"
            yield Prediction(page, re.sub(r"(?m)^\S+ | +# .*", "", typed).rstrip(), language, shown)


def _is_affected(typed: str, earlier: str) -> bool:
    """Whether the session has changed a setting before, or declared a name that the lines use."""
    declared = re.findall(r"\b(?:declare|typeset|readonly|import) (?:-\w+ )*(\w+)", earlier)
    return bool(_SETTING.search(earlier) or set(declared) & set(re.findall(r"\w+", typed)))


def _is_fair(prediction: Prediction) -> bool:
    """Whether all that the result depends on is in the listing, and the result is not."""
    _page, code, language, result = prediction
    if code.count("\n") >= _MOST_LINES or "\n" in result.strip() or not 0 < len(result) <= _LONGEST_RESULT:
        return False
    if "\n" not in code and set(re.findall(r"\w+", result)) <= set(re.findall(r"\w+", code)):
        return False
    if "`" in result or result.strip("'\" ") in code or _UNSTEADY.search(f"{result}\n{code}"):
        return False
    return _is_whole_shell(code) if language == "bash" else language == "python" and _is_whole_python(code)


def _is_whole_shell(code: str) -> bool:
    used = set(re.findall(r"\$\{?[#!]?(\w+|[?$@*-])", code))
    bare = re.sub(r"\$\{[^{}]*\}|\$?\(\(.*\)\)|'[^']*'|\"[^\"$`]*\"|^\w+\[\w+\]", "", code, flags=re.MULTILINE)
    is_steady = all(map(_STEADY_SHELL.fullmatch, code.split("\n"))) and not re.search(r"[*?\[~`!|<>]|\$\(", bare)
    is_paired = all(line.count('"') % 2 == 0 and line.count("(") == line.count(")") for line in code.split("\n"))
    is_closed = is_paired and "'" not in bare and "${!" not in code and not _UNFINISHED.search(code)
    is_shown = is_closed and code.rpartition("\n")[2].startswith(("echo", "printf", "expr"))
    return (
        is_steady
        and is_shown
        and used <= set(_ASSIGNED.findall(code))
        and not re.search(r"\(\([^)]*[A-Za-z]", code * (not used))
    )


def _is_whole_python(code: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return False
    given = {node.name for node in nodes if isinstance(node, ast.FunctionDef)} | set(dir(builtins))
    given |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    loops = (node.target for node in nodes if isinstance(node, ast.For | ast.comprehension))
    given |= {node.id for target in loops for node in ast.walk(target) if isinstance(node, ast.Name)}
    targets = (target for node in nodes if isinstance(node, ast.Assign) for target in node.targets)
    stored = [
        node
        for each in targets
        for node in ast.walk(each)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]
    return all(
        node.id in given or node in stored or any(each.id == node.id and each.lineno < node.lineno for each in stored)
        for node in nodes
        if isinstance(node, ast.Name)
    )
