"""Work that goes on beside its caller."""

from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from threading import Thread
from typing import TypeVar

Result = TypeVar("Result")


def in_thread(work: Callable[[], Result]) -> Future[Result]:
    """Unlike a pool's, the thread holds up neither Ctrl-C nor the end of the program. It has the caller's language."""
    future: Future[Result] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

    Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future
