"""Every address of the site. Each module lists its own, and the first that fits a request answers it."""

from plainlearn.web import (
    activities,
    adding,
    cards,
    devices,
    editing,
    home,
    importing,
    lookup,
    offline,
    options,
    planning,
    plans,
    progress,
    reader,
    sound,
    syllabus,
    syncing,
)
from plainlearn.web.request import Pages

PAGES: Pages = (
    *home.PAGES,
    *activities.PAGES,
    *cards.PAGES,
    *editing.PAGES,
    *adding.PAGES,
    *importing.PAGES,
    *options.PAGES,
    *syncing.PAGES,
    *lookup.PAGES,
    *reader.PAGES,
    *planning.PAGES,
    *syllabus.PAGES,
    *plans.PAGES,
    *progress.PAGES,
    *sound.PAGES,
    *devices.PAGES,
    *offline.PAGES,
    ("GET", "/{anything:path}", home.nowhere),
)
