"""Real pushes, in English and in Chinese, and the check that one arrived whole."""

import re

from plainlearn.plans.layout import as_plain_text
from plainlearn.reminders import jobs
from plainlearn.reminders.jobs import Job, PushText
from tests.plans import material
from tests.plans.learners import new_plan

# Model-written.
_TEA = [
    "绿茶是不经过发酵的茶，鲜叶采下以后要尽快用高温杀青，这样叶子才能保持原来的绿色。",
    "杀青的锅温如果太低，叶子会变红；如果太高，叶缘又会烧焦，所以师傅总是先用手背试温。",
    "揉捻使茶汁附在叶子表面，冲泡的时候滋味才容易出来，但是嫩芽只能轻轻地揉。",
    "例如，龙井在锅里一边炒一边压，最后成为扁平光滑的形状，而碧螺春被搓成卷曲的螺形。",
    "干燥以后的茶叶含水很少，应当密封起来，放在阴凉而且没有异味的地方。",
]
_CHINESE = "# 绿茶\n\n" + "".join(
    f"## 第{chapter}章 茶园\n\n"
    + "".join(f"在第{chapter}章的第{n}座茶园里，{_TEA[n % 5]}{_TEA[(n + 2) % 5]}\n\n" for n in range(32))
    for chapter in range(1, 9)
)
_SECTIONS = {name: text for chapter in material.CHAPTERS.values() for name, text in chapter.items()}
# The whole of the usual material is one day's reading.
_ENGLISH = {
    f"Year {year}": {
        f"{name} in year {year}": [f"In year {year}: {each}" for each in text] for name, text in _SECTIONS.items()
    }
    for year in (1, 2, 3)
}


def long_lesson(learn, language):
    """Makes a plan, and gives its first lesson as a push's text."""
    learn("config", "language", language)
    chinese = language == "zh"
    plan = new_plan(
        learn, "绿茶" if chinese else "Bees", "--days", "3", text=_CHINESE if chinese else material.markdown(_ENGLISH)
    )
    lesson = learn("plan", "lesson", plan["slug"], "--day", 1).out
    return as_plain_text(lesson, "lessons").strip()


def push_daily(monkeypatch, text, title="Bees", alone=True, **fields):
    """`text` may be a function that gives it."""
    compose = text if callable(text) else lambda: text
    job = Job("long", "0 8 * * *", None, title, lambda _collection: PushText("lesson", compose()))._replace(**fields)
    monkeypatch.setattr(jobs, "JOB_SOURCES", [lambda _collection: [job], *([] if alone else jobs.JOB_SOURCES)])


def take_whole(messages, text):
    """Takes one push's parts from the front of `messages`, and gives them. Only the space at a cut may be lost."""
    total = int(number[1]) if (number := re.search(r" \(1/(\d+)\)$", messages[0][0])) else 1
    parts = [messages.pop(0) for _ in range(total)]
    assert total == 1 or all(title.endswith(f" ({n}/{total})") for n, (title, _body) in enumerate(parts, 1))
    left = text
    for _title, body in parts:
        body, left = body.replace("\u200b", "").strip(), left.lstrip()
        assert body and left[: len(body)] == body, _title
        left = left[len(body) :]
    assert not left.strip()
    return parts
