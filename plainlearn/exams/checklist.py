"""What can be counted in a written answer, and what a chart's own figures say. None of it is a mark."""

import re
from collections.abc import Iterator

from plainlearn.activity.blocks import Chart, Text, Tone
from plainlearn.documents.tokens import terms_of
from plainlearn.workspace.messages import _

_TICKS: dict[bool | None, tuple[str, Tone]] = {True: ("✓", "right"), False: ("✗", "partly"), None: ("?", "plain")}
_OVERVIEW = r"overall|in general|generally|in summary|to sum|it is (?:clear|evident|noticeable)|in conclusion"
_CONCLUSION = r"in conclusion|to conclude|to sum|in summary|overall|on balance|all in all|in short"
_EXAMPLE = r"for example|for instance|such as|an example|in my (?:own )?experience"
# An examiner does not count words that are copied from the question.
_COPIED_WORDS = 7


def on_chart(answer: str, asked: str, least: int, chart: Chart) -> Iterator[Text]:
    yield from _on_any(answer, asked, least, 3)
    yield _point(_has(_OVERVIEW, answer) or None, _("An overview of the main trends or differences"))
    missing = [name for name, _values in chart.series if not terms_of(name) & terms_of(answer)]
    if missing:
        yield _point(None, _("Not found by name: {names}", names=", ".join(missing)))
    figures = {str(value) for _name, values in chart.series for value in values} & set(re.findall(r"\d+", answer))
    yield _point(len(figures) >= 3, _("Figures quoted from the chart: {n}", n=len(figures)))
    yield _point(None, _("Comparisons, and no opinions or causes of your own"))


def on_essay(answer: str, asked: str, least: int) -> Iterator[Text]:
    yield from _on_any(answer, asked, least, 4)
    yield _point(_has(_EXAMPLE, answer) or None, _("Reasons that are supported by examples"))
    yield _point(_has(_CONCLUSION, answer) or None, _("A conclusion"))
    yield _point(None, _("Every part of the question is answered, and your position is clear throughout"))


def main_features(chart: Chart) -> Iterator[str]:
    first, last = chart.labels[0], chart.labels[-1]
    for index in (0, -1) if first.isdigit() else range(len(chart.labels)):
        values = {name: values[index] for name, values in chart.series}
        most, least = (
            f"{', '.join(name for name in values if values[name] == value)} ({value})"
            for value in (max(values.values()), min(values.values()))
        )
        yield _("{label}: highest {most}, lowest {least}", label=chart.labels[index], most=most, least=least)
    for name, row in chart.series if first.isdigit() else ():
        turns = (
            f"{value} ({chart.labels[row.index(value)]}) → "
            for value in (max(row), min(row))
            if value not in (row[0], row[-1])
        )
        yield f"{name}: {row[0]} ({first}) → {''.join(turns)}{row[-1]} ({last})"


def _on_any(answer: str, asked: str, least: int, paragraphs: int) -> Iterator[Text]:
    count, parts = len(answer.split()), len([line for line in answer.splitlines() if line.strip()])
    yield _point(count >= least, _("At least {least} words: you wrote {n}", least=least, n=count))
    yield _point(parts >= paragraphs, _("At least {least} paragraphs: you wrote {n}", least=paragraphs, n=parts))
    own, given = (re.findall(r"\w+", text.lower()) for text in (answer, asked))
    runs = (" ".join(given[start : start + _COPIED_WORDS]) for start in range(len(given) - _COPIED_WORDS + 1))
    if copied := next((run for run in runs if run in " ".join(own)), None):
        yield _point(False, _("Copied from the question: “{words} …”. Say it in your own words", words=copied))


def _has(words: str, answer: str) -> bool:
    return re.search(rf"(?i)\b(?:{words})", answer) is not None


def _point(is_met: bool | None, text: str) -> Text:
    return Text(f"{_TICKS[is_met][0]} {text}", _TICKS[is_met][1])
