"""Books of any size, whose every paragraph says where it stands."""

import random
from pathlib import Path

_WORDS = ("tide", "moon", "shore", "current", "harbour", "sand", "wave", "reef", "channel", "depth", "wind", "buoy")


def paragraph(label, words=80):
    chance = random.Random(label)
    sentences = (f"The {' '.join(chance.choices(_WORDS, k=8))} turns." for _sentence in range(words // 10 - 1))
    return f"Here begins the paragraph that is known as {label} alone. {' '.join(sentences)}"


def chapter(name, sections=4, paragraphs=8):
    """With the defaults, a section takes four minutes."""
    parts = [f"# {name}", paragraph(f"{name}-opening")]
    for section in range(1, sections + 1):
        parts += [f"## {name} part {section}", *(paragraph(f"{name}-{section}-{n}") for n in range(paragraphs))]
    return "\n\n".join(parts) + "\n"


NAMES = ["Tides", "Charts", "Knots", "Weather", "Anchors", "Lights", "Radio"]


def write_book(folder="sailing", chapters=None):
    """An mdBook. With the defaults, each chapter is a day."""
    chapters = chapters or {name: chapter(name) for name in NAMES}
    folder = Path(folder).resolve()
    folder.mkdir(exist_ok=True)
    for file in folder.glob("*.md"):
        file.unlink()
    for name, text in chapters.items():
        (folder / f"{name.lower()}.md").write_text(text)
    (folder / "SUMMARY.md").write_text(
        "# Summary\n\n" + "".join(f"- [{name}]({name.lower()}.md)\n" for name in chapters)
    )
    return folder


def sailing(learn, *options, chapters=None):
    return learn.json("plan", "new", "Sailing", "--source", write_book(chapters=chapters), "--yes", *options)


def titles(plan):
    return [day["title"] for day in plan["days"]]


def places(plan):
    """All that its days hold, in order."""
    sections = (section for day in plan["days"] for section in day["sections"])
    return [":".join(filter(None, (each["section"], each.get("paragraphs")))) for each in sections]


def finish(learn, *options):
    return learn.json("plan", "log", "--skipped", *options)
