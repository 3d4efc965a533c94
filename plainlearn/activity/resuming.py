"""What lets an activity go on in another process."""

import time
from collections.abc import Mapping
from typing import Any, ClassVar

State = Mapping[str, Any]


class Resumable:
    """It is taken up again by making it as it was first made, and giving it the `state` that it had.

    Each class names the attributes that change as it runs. They hold plain values, records, events, stopwatches and
    other resumables, and never a function. What can be read from the workspace again is left out.
    """

    kept: ClassVar[tuple[str, ...]] = ()

    def state(self) -> dict[str, Any]:
        values = ((name, getattr(self, name)) for name in self._kept_names())
        return {name: value.state() if isinstance(value, Resumable) else value for name, value in values}

    def restore(self, state: State) -> None:
        """A part that is made only later must be made before this is called."""
        for name in self._kept_names():
            if isinstance(part := getattr(self, name), Resumable) and state[name] is not None:
                part.restore(state[name])
            else:
                setattr(self, name, state[name])

    def _kept_names(self) -> list[str]:
        return [name for class_ in type(self).__mro__ for name in vars(class_).get("kept", ())]


class Stopwatch:
    """Setting the system's clock does not move it."""

    def __init__(self, seconds: float = 0) -> None:
        self.began = time.monotonic() - seconds

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.began
