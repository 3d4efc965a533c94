"""Deletions written in [brackets]: by the default rules, and by those of hashcards."""

import re
from bisect import bisect_left
from itertools import pairwise

from plainlearn.decks.cloze import Cloze, Deletion, numbered_deletions
from plainlearn.decks.verbatim import verbatim_spans

_TOKEN = re.compile(r"\\.|[\[\]()]", re.DOTALL)
# Footnotes, callouts and Anki's sounds.
_OTHER_MARKUP = re.compile(r"\^[\w-]{1,40}\]|![A-Za-z]{1,40}\]|sound:")
_TASK_BOX = re.compile(r"(?m)^[ \t]*(?:[-*+]|\d+\.) (\[)[xX]\] ")
_LINK_TARGET = re.compile(r"""\(\s*+(?:<[^<>\n]*>|\S*)(?:\s+["'].*["'])?\s*\)|\(.*\.\w{2,4}\)""")
_LONGEST_LINK = 2000


def default_deletions(source: str) -> Cloze:
    """Numbered deletions anywhere, and brackets wherever Markdown has no other use for them."""
    numbered = numbered_deletions(source)
    if "[" not in numbered.text:
        return numbered
    pairs, stray = _bracket_pairs(numbered)
    removed = [offset for pair in pairs for offset in pair]
    edges = [-1, *removed, len(numbered.text)]
    text = "".join(numbered.text[left + 1 : right] for left, right in pairwise(edges))

    def moved(offset: int) -> int:
        return offset - bisect_left(removed, offset)

    groups = [[Deletion(moved(d.start), moved(d.end), d.hint) for d in group] for group in numbered.groups]
    groups += [[Deletion(moved(opening), moved(closing))] for opening, closing in pairs]
    if pairs:
        groups.sort()
    return Cloze(text, groups, None if stray is None else moved(stray))


def _bracket_pairs(cloze: Cloze) -> tuple[list[tuple[int, int]], int | None]:
    text = cloze.text
    closers, stray = _closers(cloze)
    tasks = {match.start(1) for match in _TASK_BOX.finditer(text)}
    pairs, position = [], 0
    for opening in sorted(closers):
        closing = closers[opening]
        if opening < position or text[opening] != "[":
            continue
        position = closing
        target = closers.get(closing + 1, 0) if text.startswith("(", closing + 1) else 0
        if target and (target - closing > _LONGEST_LINK or _LINK_TARGET.fullmatch(text, closing + 1, target + 1)):
            position = target
        elif not (
            (closers.get(opening + 1) == closing - 1 and text[opening + 1] == "[")
            or opening in tasks
            or _OTHER_MARKUP.match(text, opening + 1)
            or not text[opening + 1 : closing].strip()
        ):
            pairs.append((opening, closing))
    return pairs, stray


def _closers(cloze: Cloze) -> tuple[dict[int, int], int | None]:
    """Where each bracket and parenthesis closes, outside code, maths and numbered deletions."""
    text = cloze.text
    taken = bytearray(len(text))
    for start, end, _kind in (*verbatim_spans(text), *(part for group in cloze.groups for part in group)):
        taken[start:end] = b"\1" * (end - start)
    closers: dict[int, int] = {}
    opened: dict[str, list[int]] = {"[": [], "(": []}
    for token in _TOKEN.finditer(text):
        if taken[token.start()] or token[0][0] == "\\":
            continue
        if token[0] in opened:
            opened[token[0]].append(token.start())
        elif waiting := opened["[" if token[0] == "]" else "("]:
            closers[waiting.pop()] = token.start()
    return closers, next(iter(opened["["]), None)


def hashcards_deletions(source: str) -> Cloze:
    """Every bracket counts, in code and maths too, unless it is escaped or belongs to an image.

    A second [ starts the deletion anew, and a bracket without a partner is dropped from the text.
    """
    pieces: list[str] = []
    groups: list[list[Deletion]] = []
    length, start, in_image = 0, None, False
    for piece in re.split(r"(\\[\[\]]|!\[|[\[\]])", source):
        if piece == "![":
            in_image = True
        elif piece in ("\\[", "\\]"):
            piece = piece[1]
            in_image = in_image and piece == "["
        elif piece == "]" and in_image:
            in_image = False
        elif piece == "[" and not in_image:
            start = length
            continue
        elif piece == "]":
            if start is not None and length > start:
                groups.append([Deletion(start, length)])
            start = None
            continue
        pieces.append(piece)
        length += len(piece)
    return Cloze("".join(pieces), groups)
