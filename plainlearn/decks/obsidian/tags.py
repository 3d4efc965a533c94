"""Which notes hold cards, and which deck each card is in."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from plainlearn.decks.obsidian.vault import Vault
from plainlearn.decks.verbatim import code_mask

_TAG = re.compile(r"(?<!\S)#([^\s!-,.:-@\[-^`{-~\u2000-\u206f，。；：！？、）]{1,200})")


def tags_in(line: str) -> list[str]:
    if "#" not in line:
        return []
    code = code_mask(line)
    return [tag[1].rstrip("/") for tag in _TAG.finditer(line) if not code[tag.start()] and not tag[1].isdigit()]


def among(tags: Iterable[str], roots: Iterable[str]) -> list[str]:
    """The tags that are one of the roots, or below one."""
    starts = tuple(f"{root.lstrip('#').casefold()}/" for root in roots)
    return [tag for tag in tags if f"{tag.casefold()}/".startswith(starts)]


def without_tags(line: str, vault: Vault) -> str:
    """A line with a deck tag loses it, and is empty if it held only tags."""
    if not (decks := set(among(tags_in(line), vault.tags))):
        return line
    if not _TAG.sub("", line).strip():
        return ""
    return _TAG.sub(lambda tag: "" if tag[1].rstrip("/") in decks else tag[0], line).strip()


def is_mentioned(text: str, vault: Vault) -> bool:
    """A quick test that every tagged note passes."""
    folded = text.casefold()
    return any(tag.lstrip("#").casefold() in folded for tag in vault.tags)


def folder_deck(file: str, vault: Vault) -> str:
    return file.removeprefix(vault.folder).rpartition("/")[0] if vault.folders_are_decks else ""


def is_ignored(file: str, vault: Vault) -> bool:
    name = file.removeprefix(vault.folder)
    return any(
        name.startswith(pattern) or fnmatchcase(name, pattern) or fnmatchcase(name, pattern.replace("**/", ""))
        for pattern in vault.ignored_paths
    )
