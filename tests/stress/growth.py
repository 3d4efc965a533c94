"""Whether work grows in step with its input. Only the ratio of two CPU times counts, so any machine will do."""

import gc
import signal
import time
from contextlib import contextmanager

FACTOR = 8
# In step is 8 times the work, and quadratic 64 times.
_MOST = 3 * FACTOR
_TRIES = 4


class HangError(BaseException):
    pass


@contextmanager
def no_hang(cpu_seconds=30):
    def give_up(_signal, _frame):
        raise HangError

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def _cost(work, given):
    gc.disable()
    try:
        with no_hang():
            began = time.thread_time()
            work(given)
            return time.thread_time() - began
    finally:
        gc.enable()


def grows_in_step(work, make, size):
    """`make(n)` gives an input of size n. Noise only adds time, so the least of several tries counts."""
    inputs, least = (make(size // FACTOR), make(size)), (float("inf"),) * 2
    try:
        for _try in range(_TRIES):
            least = [min(so_far, _cost(work, given)) for so_far, given in zip(least, inputs, strict=True)]
            if least[1] <= _MOST * least[0]:
                return True
    except HangError:
        pass
    return False
