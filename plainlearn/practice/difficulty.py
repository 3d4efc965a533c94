"""How hard the next exercise should be."""

from plainlearn.practice.exercise import DIFFICULTIES
from plainlearn.practice.pack_format import Difficulty

_WINDOW = 4
# For each mastery from 2 on: the recent accuracy to beat, and the difficulty with and without it.
_STARTS: dict[int, tuple[float, Difficulty, Difficulty]] = {
    2: (0.6, "medium", "easy"),
    3: (0.7, "medium", "medium"),
    4: (0.8, "hard", "medium"),
}


def starting_difficulty(mastery: int, recent_accuracy: float) -> Difficulty:
    if mastery <= 1:
        return "easy"
    least, above, otherwise = _STARTS[min(mastery, 4)]
    return above if recent_accuracy > least else otherwise


class Gauge:
    """After every four answers it goes down below 50% accuracy, and up above 70%."""

    def __init__(self) -> None:
        self._answers: list[tuple[bool, Difficulty]] = []

    def note(self, right: bool, start: Difficulty) -> None:
        self._answers.append((right, start))

    def overrule(self) -> None:
        self._answers[-1] = (True, self._answers[-1][1])

    def difficulty(self, start: Difficulty) -> Difficulty:
        shift, top = 0, len(DIFFICULTIES) - 1
        for end in range(_WINDOW, len(self._answers) + 1, _WINDOW):
            accuracy = sum(right for right, _start in self._answers[end - _WINDOW : end]) / _WINDOW
            # It goes no further than it can be felt, so one good stretch undoes one bad one.
            base = DIFFICULTIES.index(self._answers[end - 1][1])
            shift = min(max(shift + (accuracy > 0.7) - (accuracy < 0.5), -base), top - base)
        return DIFFICULTIES[min(max(DIFFICULTIES.index(start) + shift, 0), top)]
