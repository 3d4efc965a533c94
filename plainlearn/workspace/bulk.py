"""For work on very many records at once."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Where millions of tuples are made and no cycles, the garbage collector only costs time."""
    # Only the thread that found it on turns it off, or another's late call could leave it off for good.
    if was_collecting := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
