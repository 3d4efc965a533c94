"""The wordings by which a heading, a paragraph or a class shows what it is there for."""

import re
import tomllib
from functools import cache
from pathlib import Path


@cache
def wording(name: str, around: str = "{}") -> re.Pattern[str]:
    """Any of a list in `wordings.toml`, at the braces of a larger pattern."""
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return re.compile(around.replace("{}", f"(?:{'|'.join(lists[name])})"), re.IGNORECASE)
