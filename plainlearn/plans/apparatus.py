"""Which sections of a flat document teach nothing."""

from plainlearn.documents import cues
from plainlearn.documents.document import Document


def teaches(document: Document, index: int) -> bool:
    headings = (document.sections[i].heading for i in (index, *document.above(index)) if i)
    return not any(cues.APPARATUS.match(heading) or cues.OF_THE_SITE.match(heading) for heading in headings)
