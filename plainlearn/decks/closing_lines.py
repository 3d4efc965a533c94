"""The lines that may close a card in Markdown: `Extra:`, and after it `Tags:` and `Reverse:`."""

import re

from plainlearn.decks.fences import Fences, opener
from plainlearn.decks.header import Header

CLOSING_LINE = re.compile(r"(?m)^(Extra|Tags|Reverse)[:：]")


def take_closing_lines(side: list[str], header: Header) -> tuple[Header, list[str]]:
    """Remove them from a card's last side. Returns the card's own header, and the lines of its extra."""
    from plainlearn.workspace import values

    first = next((index for index, line in enumerate(side) if line.strip()), 0)
    tags = list(header.tags)
    while len(side) > first + 1:
        match = CLOSING_LINE.match(side[-1])
        if match and match[1] == "Tags":
            tags += values.tags(side[-1][match.end() :])
        elif match and match[1] == "Reverse":
            try:
                header = header._replace(reverse=values.yes_or_no(side[-1][match.end() :]))
            except ValueError:
                break
        elif side[-1].strip():
            break
        side.pop()
    header = header._replace(tags=tuple(dict.fromkeys(tags)))
    index, fences = first, Fences(side)
    while index < len(side):
        if index > first and (match := CLOSING_LINE.match(side[index])) and match[1] == "Extra":
            extra = [side[index][match.end() :], *side[index + 1 :]]
            del side[index:]
            return header, extra
        run = opener(side[index])
        index = ((run and fences.end(index, run)) or index) + 1
    return header, []
