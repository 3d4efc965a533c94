"""Fetching the pages that a learner names."""

from collections.abc import Sequence

from plainlearn.documents.document import Document
from plainlearn.documents.fetching import fetch_documents, remember_typed, typed_addresses
from plainlearn.workspace.errors import LearnError


def fetch_given(addresses: Sequence[str], typed: bool) -> dict[str, Document | LearnError]:
    pages = fetch_documents(addresses, addresses if typed else typed_addresses())
    remember_typed(address for address, page in pages.items() if typed and isinstance(page, Document))
    return pages
