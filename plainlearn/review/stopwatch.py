"""Timing an answer."""

import time

_LONGEST_RESPONSE_MS = 600_000


class Stopwatch:
    def __init__(self) -> None:
        self._started = time.monotonic()

    def ms(self) -> int:
        return min(round((time.monotonic() - self._started) * 1000), _LONGEST_RESPONSE_MS)
