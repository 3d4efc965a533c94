"""What activities and previews say to someone who has only the browser."""

import ast
import re
from pathlib import Path

import plainlearn
from plainlearn.activities import ACTIVITIES, context_for
from plainlearn.activity.blocks import as_lines
from plainlearn.plans.layout import in_own_language
from plainlearn.tutor.offline import Tutor
from tests.driver import corpus
from tests.plans import material
from tests.practice.learners import set_up
from tests.web.test_importing import upload
from tests.web.test_planning import propose

# A `cue` is shown only in a terminal, and a push is read away from the site.
PLACES = ("practice/activity.py", "practice/routes.py", "proofreading", "plans/studying", "plans/layout.py", "lookup")
KEYS_AND_COMMANDS = r"\bEnter\b|Ctrl-|learn (?:study|practice|plan today|config level|(?:activity )?placement)"


def test_no_activity_names_a_key_or_a_command_for_what_the_site_does():
    said = []
    for place in (Path(plainlearn.__file__).parent / name for name in PLACES):
        for path in place.rglob("*.py") if place.is_dir() else [place]:
            nodes = list(ast.walk(ast.parse(path.read_text())))
            cues = [node.value for node in nodes if isinstance(node, ast.keyword) and node.arg == "cue"]
            calls = (node for node in nodes if isinstance(node, ast.Call) and node not in cues)
            said += [ast.unparse(call) for call in calls if getattr(call.func, "id", "") in ("_", "plural", "deferred")]
    assert len(said) > 100 and [text for text in said if re.search(KEYS_AND_COMMANDS, text)] == []


def test_a_lesson_that_was_written_earlier_names_no_command():
    shown = in_own_language("💡 预计 25 分钟。时间不够或想多学一点？在 `learn plan today` 里说一声。\n")
    assert shown.startswith("💡 About 25 min.") and "learn plan" not in shown


def test_marking_with_nothing_selected_keeps_the_lesson_and_can_be_cancelled(learn, site, tab):
    propose(tab, site, material.markdown(), topic="Bees", days="5").press("accept").press("bees")
    assert "Select words in the lesson" in tab.press("mark").text and "Core Concepts" in tab.text
    assert "No words are selected" in tab.press("mark").text
    assert "In your own words" in tab.press("cancel").text and "Core Concepts" in tab.text
    assert "“zebra crossing” is not in" in tab.press("mark").press("mark", passage="zebra crossing").text


def test_a_drafts_harmless_notes_are_no_warnings(learn, site, tab):
    learn("config", "language", "zh")
    assert "不作翻译" in propose(tab, site, material.markdown(), topic="蜜蜂").text
    assert "notice warning" not in tab.html and "这章我已会" in tab.text


def test_a_reminder_in_practice_is_said_once(learn, dictionaries):
    set_up(learn)
    with learn.collection() as collection:
        activity = ACTIVITIES["practice"].start(context_for(collection, Tutor(), print), {})
        prompt = activity.prompt()
        assert "learn dict install" in " ".join(as_lines(prompt.feedback))
        assert "learn dict install" not in " ".join(as_lines(prompt.passage))


def test_the_preview_of_an_import_says_in_words_which_limits_change(learn, tab):
    upload(tab, {"a.apkg": corpus("anki/simple-spanish-w-audio.colpkg.apkg").read_bytes()})
    assert "workspace's settings to Anki's: " in tab.text and "New cards a day 10 → 20" in tab.text
    assert "new_per_day" not in tab.text


def test_the_preview_of_an_import_shows_a_cloze_as_it_is_asked(learn, tab):
    upload(tab, {"a.txt": b"#separator:tab\n#notetype:Cloze\n{{c1::Paris}} is in {{c2::France}}.\t\n"})
    assert "[...] is in France. Paris" in tab.text and "{{" not in tab.text


def test_a_word_for_a_chinese_one_has_a_button_that_saves_it(learn, dictionaries, tab):
    tab.go("/lookup").send(("/lookup", {"text": "港口"}))
    word = re.search(r'name="pick" value="1"[^>]*>Save (.+?)<', tab.html)[1]
    assert f"Save {word}<" not in tab.press("1").html and len(learn.cards(word)) == 1


def test_practice_needs_no_name(learn, dictionaries):
    with learn.collection() as collection:
        prompt = ACTIVITIES["practice"].start(context_for(collection, Tutor(), print), {}).prompt()
    assert re.fullmatch(r"[\w ]+! 👋", next(as_lines(prompt.feedback))) and prompt.heading.title == "Exercise 1"
