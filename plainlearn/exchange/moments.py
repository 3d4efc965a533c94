"""Times as other programs store them."""

from datetime import datetime

from plainlearn.workspace import clock


def local_moment(text: object) -> datetime | None:
    """An ISO time on the learner's wall clock. One without an offset is on that clock already."""
    now = clock.now()
    # None is the system's zone, which knows its summer time.
    zone = None if now.utcoffset() == now.astimezone().utcoffset() else now.tzinfo
    try:
        moment = datetime.fromisoformat(str(text))
        moment = moment.replace(tzinfo=zone) if zone and not moment.tzinfo else moment.astimezone(zone)
    except (ValueError, OverflowError, OSError):
        return None
    return moment if 1970 < moment.year < 3000 else None
