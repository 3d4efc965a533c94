"""Prints a random sample of the exercises that practice makes from sentences, for someone to judge.

    python -m benchmarks.exercises --seed 7 [--count 100] [--language nl --own en] [--only dictation]

It uses the dictionaries and sentences that are installed. The sample is drawn from the days of simulated learners,
so each kind has the share that it has in practice. An exercise passes if it is natural, and if no answer that is
right, given all that is shown, would be marked wrong.
"""

import argparse
import random

from benchmarks.practice import Learner, days_of
from plainlearn.practice.exercises import Exercise

_LEVELS = ("A2", "B1", "B2")


def printed(exercise: Exercise) -> str:
    heard = f"(heard: {exercise.answers[0]})" if exercise.type == "dictation" else exercise.prompt
    lines = [f"[{exercise.pattern or exercise.type}] {exercise.instruction}", heard, *exercise.helps]
    lines += ["choices: " + " | ".join(exercise.choices)] if exercise.choices else []
    marking = "accepted: " + " | ".join(dict.fromkeys(exercise.answers))
    marking += "; also any other form of the word" if exercise.other_forms else ""
    marking += "; any other is shown beside it, for the learner to judge" if exercise.is_one_of_many else ""
    return "\n   ".join([*lines, marking])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--language", default="en")
    parser.add_argument("--own", default="zh")
    parser.add_argument("--only", help="A type of exercise, or a pattern.")
    given = parser.parse_args()
    chance, made = random.Random(given.seed), list[Exercise]()
    for level in _LEVELS:
        learner = Learner(level, given.language, given.own, weak=given.only or "")
        for day in days_of(learner, max(given.count // 25, 2), chance.randrange(10**9)):
            made += [asked.exercise for asked in day if asked.exercise.sentence and not asked.is_repeat]
    made = [
        exercise
        for exercise in {each.id: each for each in made}.values()
        if given.only in (None, exercise.type, exercise.pattern)
    ]
    for number, exercise in enumerate(chance.sample(made, min(given.count, len(made))), 1):
        print(f"{number}. {printed(exercise)}")
    print("Typed answers pass whatever their case, punctuation, contractions, and British or American spelling.")


if __name__ == "__main__":
    main()
