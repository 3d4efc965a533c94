"""Simulated learners, who use the flow directly."""

import random

from plainlearn.dictionaries.library import Library
from plainlearn.practice.exercises import Exercise
from plainlearn.practice.pack import load_pack
from plainlearn.practice.sitting import PracticeSitting
from plainlearn.tutor.offline import Tutor

SPANISH = """\
greetings: {morning: Buenos días, goodbye: Hasta mañana}
patterns:
  - id: estar
    name: Ser or estar
    why: Estar is for places.
    exercises:
      - {type: completion, difficulty: easy, prompt: Madrid ___ en España., answers: [está], mistake: es, hint: A place}
      - {type: correction, difficulty: hard, prompt: Yo soy en casa., answers: ["(Yo|) estoy en casa."]}
tasks:
  - {id: t, type: email, prompt: Write to Ana., length: 4, model: Hola Ana,
     checklist: [{point: Greets, look_for: [hola]}]}
"""


def set_up(learn, target="en", level="A2", minutes=20):
    learn("setup", "--name", "Lin", "--target", target, "--level", level, "--minutes", minutes, "--yes")


def sit(learn, route, knows=lambda exercise: True, seed=0, library=None):
    """The steps of one sitting, and its closing. Without a library there is only the pack."""
    with learn.collection() as collection:
        pack = load_pack(collection.workspace, collection.settings.target_language, [])
        library = library or Library(collection.settings.target_language, collection.settings.own_language, ())
        flow, steps = PracticeSitting(collection, pack, Tutor(), library, chance=random.Random(seed)), []
        for step in flow.parts(route, lambda: ""):
            steps.append(step)
            if isinstance(step, Exercise) and step.answers:
                flow.mark(step, step.answers[0] if knows(step) else step.mistake or "zzz", 20_000)
            elif isinstance(step, Exercise):
                flow.self_rate(step, 8, 60_000)
        return steps, flow.finish()


def exercises(steps):
    return [step for step in steps if isinstance(step, Exercise)]


def drills(steps):
    return [step for step in exercises(steps) if step.pattern and step.answers]
