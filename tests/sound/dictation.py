"""An activity with sound in each type of prompt. As a program, this is `learn` with it."""

from plainlearn.activities import ACTIVITIES, ActivityType
from plainlearn.activity.base import Activity, Step
from plainlearn.activity.blocks import Listen, Text, Title
from plainlearn.activity.prompts import Action, Choose, End, Option, Read, Type
from plainlearn.cli import main

SENTENCE, PAGE = "Owls hunt at night.", "Larks rise early. They sing. Then they eat."


class Dictation(Activity):
    def __init__(self, context):
        super().__init__(context)
        self._answers = []

    def _next(self):
        options = [Option("owl", "An owl"), Option("lark", "A lark")]
        steps = [
            Step(Type(body=[Listen(SENTENCE, plays_at_once=True)], question="What do you hear?"), self._take),
            Step(Choose(body=[Listen("lark", plays_at_once=True)], question="Which?", options=options), self._take),
            Step(Read(body=[Text(PAGE), Listen(PAGE)], cue="Enter ends. "), actions={Action("end", "End"): self._take}),
        ]
        return steps[len(self._answers)] if len(self._answers) < len(steps) else None

    def _take(self, answer=None):
        self._answers.append(answer.value if answer else "")
        self._turn_page()

    def _ending(self):
        return Step(End(body=[Title(f"You gave: {' / '.join(self._answers)}")]))

    def result(self):
        return {"answers": self._answers, "lack": self.context.lack_of_sound()}


DICTATION = ActivityType("Dictation", "Listen.", Dictation, ())

if __name__ == "__main__":
    ACTIVITIES["hearing"] = DICTATION
    main()
