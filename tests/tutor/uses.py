"""Every use of a model, for the stand-ins and for real servers."""

from plainlearn.tutor.drafting import Paragraph, Passage
from plainlearn.tutor.endpoint import configured_endpoint
from plainlearn.tutor.model import ModelTutor
from plainlearn.tutor.offline import OpenQuestion
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import Settings

SKY = OpenQuestion("explain", "Why is the sky blue?", "Air scatters blue light most.", ["air scatters light"])
BEES = "# The queen\n\nThe queen lays all the eggs of a colony. Workers feed her and keep the hive warm. "
USES = {
    "assess": (SKY, "It reflects the sea."),
    "proofread": (["He go home."], ["agreement"]),
    "draft_cards": (Passage("Cells", [Paragraph("An enzyme is a protein that speeds up a reaction.", 1)]),),
    "write_exercises": ("agreement", [{"wrong": "He go.", "right": "He goes."}], "easy"),
    "write_lesson": ({"topic": "Bees", "manner": "concise", "least_words": 50, "most_words": 80}, [BEES], "en"),
    "break_down": ("Bees", [BEES], "en"),
    "rate_simplification": (SKY, "Air throws blue light about."),
    "explain": ("2 + 2", "4"),
    "mnemonic": ("harbor", "港口"),
    "translate": ("We sailed.",),
    "enrich": ("break the ice", ["He broke the ice."]),
    "define": ("doomscroll",),
}


def tutor_in(folder):
    """The configured model's tutor, and the list that gets its warnings."""
    warnings = []
    return ModelTutor(configured_endpoint(), Workspace(folder), Settings(), warnings.append), warnings
