"""A page whose words can be picked, on the whole screen."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import create_output
from rich.cells import cell_len, set_cell_size
from rich.console import Console

from plainlearn.activity.base import Activity
from plainlearn.activity.blocks import as_lines
from plainlearn.activity.page import STATUS_NAMES, PageParagraph, PickedWord, Run, word_range
from plainlearn.activity.prompts import Answer, Browse
from plainlearn.cli.terminal.keyboard import forms_of
from plainlearn.cli.terminal.markdown import CardMarkdown
from plainlearn.cli.terminal.screen import Screen, uninterrupted
from plainlearn.sound.speaker import Speaker
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import printable

_WIDEST, _MOST_SENSES = 88, 6
# The marks differ without colour too.
_STYLES = {
    "em": "italic", "strong": "bold", "code": "ansimagenta", "heading": "bold",
    "new": "ansicyan underline", "learning": "ansiyellow bold", "known": "ansigreen", "phrase": "underline",
}  # fmt: skip
_DIM = "ansibrightblack"
_MOVES = {
    "right": "next-marked", "tab": "next-marked", "left": "previous-marked", "s-tab": "previous-marked",
    ".": "next-word", "。": "next-word", ",": "previous-word", "s-right": "widen-right", ">": "widen-right",
    "s-left": "widen-left", "<": "widen-left", "escape": "unpick", "c-c": "stop", "c-d": "stop", "enter": "save",
}  # fmt: skip
# A line may break after a space or a dash, and between Chinese characters, but not before a closing mark.
_BREAKS = re.compile(r"\n|[^\n ]*?(?: +|[—\u2e80-\u9fff\uff00-\uffef](?![，。、！？；：）」”]))|[^\n ]+")


class _Cell(NamedTuple):
    style: str
    text: str
    number: int | None = None


Line = list[_Cell]


def page_size(columns: int, rows: int) -> int:
    """How much of a text fits above the senses, in letters."""
    return min(max(int((rows - _panel_height(rows) - 3) * min(columns - 2, _WIDEST) * 0.88), 300), 2400)


def _panel_height(rows: int) -> int:
    return min(max(rows // 5, 3), _MOST_SENSES) + 3


def browse(screen: Screen, activity: Activity, speaker: Speaker) -> None:
    """It answers the activity's prompts for as long as they are pages."""
    _Browser(screen, activity, speaker).run()


class _Browser:
    def __init__(self, screen: Screen, activity: Activity, speaker: Speaker) -> None:
        self._activity, self._speaker, self._notice, self._top = activity, speaker, "", 0
        self._pressed: int | None = None
        self._shows_keys = False
        output = create_output(screen.console.file)  # type: ignore[arg-type]
        output.enable_cpr = False  # type: ignore[attr-defined]
        layout = Layout(Window(FormattedTextControl(self._draw, show_cursor=False)))
        self._app = Application[None](
            layout, key_bindings=self._keys(), full_screen=True, mouse_support=True, output=output
        )
        self._app.ttimeoutlen = self._app.timeoutlen = 0.05

    def run(self) -> None:
        if isinstance(prompt := self._activity.prompt(), Browse):
            self._prompt, self._notice = prompt, " ".join(as_lines(prompt.feedback))
            self._app.run()

    def _keys(self) -> KeyBindings:
        bindings = KeyBindings()
        works: dict[str, Callable[[], object]] = {key: partial(self._act, name) for key, name in _MOVES.items()}
        works |= {key: partial(self._by_key, key) for key in "abcksuq"}
        works |= {key: partial(self._answer, key) for key in "123456789"}
        works |= {" ": partial(self._scroll, 1), "pagedown": partial(self._scroll, 1), "b": partial(self._scroll, -1)}
        works |= {"pageup": works["b"], "down": partial(self._to_line, 1), "up": partial(self._to_line, -1)}
        works |= {"p": partial(self._say, False), "w": partial(self._say, True), "v": self._say_word}
        works |= {"x": self._narrow, "?": self._toggle_keys}
        for key, work in works.items():

            def press(event: KeyPressEvent, work: Callable[[], object] = work) -> None:
                if event.app.is_done:
                    # It was typed ahead, for the prompt that follows.
                    event.app.key_processor.feed_multiple(event.key_sequence, first=True)
                else:
                    self._do(work)

            for form in forms_of(key):
                bindings.add(form)(press)
        return bindings

    def _do(self, work: Callable[[], object]) -> None:
        self._notice, self._shows_keys = "", self._shows_keys and work == self._toggle_keys
        try:
            work()
        except (LearnError, OSError) as error:
            self._notice = str(error)

    def _toggle_keys(self) -> None:
        self._shows_keys = not self._shows_keys

    def _by_key(self, key: str) -> None:
        self._act(next((action.name for action in self._prompt.actions if action.key == key), ""))

    def _act(self, name: str) -> None:
        if any(action.name == name for action in self._prompt.actions):
            self._answer(action=name)

    def _answer(self, value: str = "", action: str = "") -> None:
        if value.isdigit() and not self._prompt.picked:
            return
        with uninterrupted():
            self._activity.answer(Answer(self._prompt.id, value, action=action))
            prompt = self._activity.prompt()
        if not isinstance(prompt, Browse):
            self._app.exit()
            return
        before, self._prompt, self._notice = self._prompt, prompt, " ".join(as_lines(prompt.feedback))
        if before.page != prompt.page:
            self._top = 0
            self._speaker.stop()
        elif (row := self._picked_row(self._lines())) is not None:
            self._top = min(max(self._top, row - self._height + 1), row)

    def _say(self, slowly: bool) -> None:
        if self._prompt.listen:
            self._speaker.say(self._prompt.listen.text, slowly)

    def _say_word(self) -> None:
        if self._prompt.picked:
            self._speaker.say(self._prompt.picked.written)

    def _narrow(self) -> None:
        if picked := self._picked():
            self._answer(word_range(picked[0], picked[0]))

    def _picked(self) -> list[int]:
        runs = (run for paragraph in self._prompt.paragraphs for run in paragraph.runs)
        return [run.number for run in runs if run.is_picked and run.number is not None]

    def _picked_row(self, lines: Sequence[Line]) -> int | None:
        picked = self._picked()[:1]
        return next((row for row, line in enumerate(lines) if any(cell.number in picked for cell in line)), None)

    def _scroll(self, way: int) -> None:
        """Through a page that is taller than the screen, and then to the next."""
        if (self._top > 0) if way < 0 else (self._top + self._height < len(self._lines())):
            self._top = max(self._top + way * (self._height - 1), 0)
        else:
            self._act("next" if way > 0 else "back")

    def _to_line(self, way: int) -> None:
        """To the word that stands nearest in the line above or below."""
        lines, picked = self._lines(), self._picked()
        row = self._picked_row(lines)
        places = [dict(_columns(line)) for line in lines]
        column = 0 if row is None else places[row][picked[0]]
        for line in places[self._top :] if row is None else places[row + 1 :] if way > 0 else reversed(places[:row]):
            if others := [number for number in line if number not in picked]:
                self._answer(word_range(min(others, key=lambda number: abs(line[number] - column))))
                return

    def _click(self, number: int | None, event: MouseEvent) -> None:
        if event.event_type == MouseEventType.MOUSE_DOWN:
            self._pressed = number
        elif event.event_type == MouseEventType.MOUSE_UP and number is not None:
            dragged = self._pressed if self._pressed != number else None
            self._do(partial(self._answer, word_range(number, dragged)))

    @property
    def _width(self) -> int:
        return max(min(self._app.output.get_size().columns - 2, _WIDEST), 10)

    @property
    def _height(self) -> int:
        rows = self._app.output.get_size().rows
        return max(rows - _panel_height(rows) - 3, 2)

    def _lines(self) -> list[Line]:
        lines: list[Line] = []
        for paragraph in self._prompt.paragraphs:
            lines += [[]] * bool(lines) + list(_laid_out(paragraph, self._width))
        return lines

    def _draw(self) -> StyleAndTextTuples:
        prompt, width, height, size = self._prompt, self._width, self._height, self._app.output.get_size()
        text = list(_key_lines(width)) if self._shows_keys else self._lines()[self._top :]
        place = f"{prompt.heading.number}/{prompt.heading.total} · {prompt.heading.badge}" if prompt.heading else ""
        title = _cut(prompt.heading.title if prompt.heading else "", width - len(place) - 2)
        more = _(" Space for more ") if len(text) > height else ""
        panel = list(_panel(prompt.picked, width, _panel_height(size.rows) - 2))
        lines = [
            [_Cell(_DIM, title + " " * (width - cell_len(title) - len(place)) + place)],
            [],
            *(text + [[]] * height)[:height],
            [_Cell(_DIM, "─" * (width - cell_len(more) - 2) + more + "──")],
            *(panel + [[]] * size.rows)[: _panel_height(size.rows) - 2],
            *(
                [*_wrapped([_Cell("ansigreen", printable(self._notice))], width)][:2]
                if self._notice
                else [[], self._legend(width)]
            ),
        ]
        margin, drawn = " " * max((size.columns - width) // 2, 0), StyleAndTextTuples()
        for line in lines:
            drawn += [("", margin), *((c.style, c.text, partial(self._click, c.number)) for c in line), ("", "\n")]
        return drawn[:-1]

    def _legend(self, width: int) -> Line:
        picked = self._prompt.picked
        keys = {"s": _("save"), "k": _("known")} if picked else {"←→": _("marked words")}
        keys |= {f"1-{len(picked.senses)}": _("sense")} if picked and len(picked.senses) > 1 else {}
        keys |= {_("Space"): _("next page"), "?": _("keys"), "q": _("stop"), "p": _("speak"), "b": _("back")}
        line: Line = []
        for key, label in keys.items():
            if sum(cell_len(cell.text) for cell in line) + cell_len(key + label) < width:
                line += [_Cell("bold", key), _Cell(_DIM, f" {label}  ")]
        return line


def _key_lines(width: int) -> Iterator[Line]:
    keys = {
        "← →": _("the marked words, one by one"),
        "↑ ↓ , .": _("any word; a click picks one too"),
        "< >": _("make a phrase longer; x takes one word of it"),
        "s 1-6": _("save it with its sentence, in the first sense or another"),
        "k a": _("mark it as known, or all new words of the page"),
        "u": _("undo"),
        f"{_('Space')} b c": _("next page, back, contents"),
        "p w v": _("hear the page, hear it slowly, hear the word"),
        "q": _("stop"),
    }
    for key, label in keys.items():
        yield [_Cell("bold", set_cell_size(key, 12)), _Cell("", _cut(label, width - 12))]


def _panel(word: PickedWord | None, width: int, height: int) -> Iterator[Line]:
    if not word:
        marks = (status for status in STATUS_NAMES if status != "known")
        yield [cell for mark in marks for cell in (_Cell(_STYLES[mark], _(STATUS_NAMES[mark])), _Cell("", "  "))]
        return
    status = _Cell(_STYLES[word.status], _(STATUS_NAMES[word.status])) if word.status else _Cell("", "")
    yield [
        _Cell("bold", printable(word.headword)),
        _Cell(_DIM, f"  {printable(word.phonetic)}  "),
        status,
        _Cell(_DIM, f"  {word.note * bool(word.senses)}"),
    ]
    senses = [
        [
            _Cell("ansigreen" if sense.is_saved else _DIM, f"{'✓' if sense.is_saved else number} "),
            _Cell(_DIM, printable(sense.pos and f"{sense.pos} ")),
            _Cell("bold" if number == 1 else "", printable(" ".join(sense.meaning.split()))),
            _Cell(
                "" if number == 1 else _DIM, printable(sense.explanation and f"  {' '.join(sense.explanation.split())}")
            ),
        ]
        for number, sense in enumerate(word.senses, 1)
    ]
    if not senses:
        yield from _wrapped([_Cell("", printable(word.note))], width)
        return
    first = list(_wrapped(senses[0], width, "  "))[:2]
    # Where there is no line for each, the others share the last one, without their explanations.
    room = height - 1 - len(first)
    alone = senses[1:] if len(senses) - 1 <= room else senses[1 : max(room, 1)]
    shared = [cell for sense in senses[1 + len(alone) :] for cell in (*sense[:3], _Cell("", "   "))]
    yield from (*first, *(_cut_line(line, width) for line in (*alone, shared)))


def _cut(text: str, width: int) -> str:
    return printable(text) if cell_len(text) <= width else set_cell_size(printable(text), max(width - 1, 0)) + "…"


def _cut_line(line: Line, width: int) -> Line:
    cut: Line = []
    for cell in line:
        if width > 0:
            cut.append(cell._replace(text=_cut(cell.text, width)))
        width -= cell_len(cell.text)
    return cut


def _columns(line: Line) -> Iterator[tuple[int, int]]:
    column = 0
    for cell in line:
        yield from [(cell.number, column)] if cell.number is not None else []
        column += cell_len(cell.text)


def _laid_out(paragraph: PageParagraph, width: int) -> Iterator[Line]:
    if paragraph.kind == "markdown":
        console = Console(width=width, force_terminal=True, color_system="standard")
        with console.capture() as captured:
            console.print(CardMarkdown(paragraph.text))
        for line in captured.get().splitlines():
            yield [_Cell(style, text) for style, text, *_handler in to_formatted_text(ANSI(line))]
        return
    margin = "│ " * (paragraph.kind == "quote") + "  " * min(paragraph.depth, 4)
    lead = f"{margin[:-2]}{paragraph.bullet} " if paragraph.bullet else margin
    yield from _wrapped([_Cell(_DIM, lead), *(_cell(run, paragraph.kind) for run in paragraph.runs)], width, margin)


def _cell(run: Run, kind: str) -> _Cell:
    styles = [_STYLES.get(name or "", "") for name in (kind, run.style, run.status)]
    return _Cell(" ".join([*styles, "reverse" * run.is_picked]), run.text, run.number)


def _wrapped(cells: Sequence[_Cell], width: int, margin: str = "") -> Iterator[Line]:
    """Cells with no place to break between them, such as a word and its comma, move to the next line together."""
    groups: list[Line] = [[]]
    for cell in cells:
        for piece in _BREAKS.findall(cell.text):
            if piece[0] in "，。、！？；：）」" and len(groups) > 1 and not groups[-1]:
                groups.pop()
            groups[-1].append(cell._replace(text=piece))
            groups += [[]] if piece[-1] in " \n—" or cell_len(piece[-1]) > 1 else []
    line, used = Line(), 0
    for group in filter(None, groups):
        text = "".join(cell.text for cell in group)
        if used + cell_len(text.rstrip()) > width and used > len(margin):
            yield line
            line, used = [_Cell(_DIM, margin)], len(margin)
        line += [cell for cell in group if cell.text != "\n"]
        used += cell_len(text) if text[-1] != "\n" else width + 1
    yield line
