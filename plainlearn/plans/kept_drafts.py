"""Proposals that wait between one request and the next."""

from dataclasses import replace
from pathlib import Path

import msgspec

from plainlearn.plans import proposing
from plainlearn.plans.proposing import Proposal
from plainlearn.workspace import user
from plainlearn.workspace.files import write_atomically

_KEPT_SECONDS, _MOST_KEPT = 7 * 24 * 3600, 200


class _Stored(msgspec.Struct):
    """A proposal, in the user's cache until it is accepted."""

    fields: dict[str, object]
    files: dict[str, object]
    record: str
    notes: list[str]
    is_bound: bool
    problems: tuple[str, ...] = ()


def keep(root: Path, id_: str, proposal: Proposal) -> None:
    draft = proposal.draft
    fields, files = dict(draft.decided.fields), dict[str, object](proposal.files)
    stored = _Stored(fields, files, proposal.record, proposal.notes, draft.is_bound, tuple(proposal.problems))
    folder = user.cache_path(root, "drafts")
    write_atomically(folder / id_, msgspec.msgpack.encode(stored, enc_hook=str), mode=0o600)
    user.prune(folder, _KEPT_SECONDS, _MOST_KEPT)


def find(root: Path, id_: str) -> Proposal | None:
    file = user.cache_path(root, "drafts") / (id_ if id_.isalnum() else "")
    try:
        stored = msgspec.msgpack.decode(file.read_bytes(), type=_Stored)
    except (OSError, msgspec.DecodeError):
        return None
    files = {name: content if isinstance(content, bytes) else str(content) for name, content in stored.files.items()}
    draft = replace(proposing.draft_from(stored.fields, files), is_bound=stored.is_bound)
    return Proposal(draft, files, stored.record, stored.notes, stored.problems)
