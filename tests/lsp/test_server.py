import fcntl
import os
import time

import pytest
from lsprotocol import types
from pygls.workspace import PositionCodec

from plainlearn.lsp.buffer import Buffer
from tests.driver import snapshot

CAPITALS = "Q: What is the capital of Norway?\nA: Oslo\n\nQ: Who wrote Hamlet?\nA: Shakespeare\n\nQ: 2 + 2\nA: 4\n"


def told(editor, path):
    return [(each.range.start.line + 1, each.code, each.message[:27]) for each in editor.diagnostics(path)]


def test_a_diagnostic_comes_and_goes_and_nothing_is_written(learn, editor):
    path = editor.open(learn.deck(CAPITALS))
    before = snapshot(learn.root)
    assert told(editor, path) == []
    editor.replace(path, "A: Shakespeare\n", "")
    assert told(editor, path) == [(4, None, "this question has no answer")]
    editor.replace(path, "Hamlet?\n", "Hamlet?\nA: Will\n")
    assert told(editor, path) == []
    assert "Will" in editor.hover(path, "Q: Who")
    assert snapshot(learn.root) == before
    assert not (learn.root / ".learn").exists()


def test_it_answers_while_another_program_has_the_lock(learn, editor):
    path = learn.deck(CAPITALS)
    learn.grade("2 + 2", "good")
    descriptor = os.open(learn.root, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    editor.replace(editor.open(path), "A: Oslo", "")
    assert len(told(editor, path)) == 1
    assert "due 2026-03-" in editor.hover(path, "2 + 2")
    os.close(descriptor)
    editor.do(path, "2 + 2", "Suspend")
    descriptor = os.open(learn.root, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    os.close(descriptor)
    assert learn.card("2 + 2")["state"] == "suspended"
    editor.do(path, "2 + 2", "Unsuspend")
    assert learn.card("2 + 2")["state"] != "suspended"


def test_it_is_silent_outside_a_workspace(learn, editor, tmp_path):
    path = editor.open(tmp_path / "readme.md", "Q: no answer\n\nTags: \nSome prose.\n")
    assert told(editor, editor.open(learn.deck(CAPITALS))) == []
    asked = editor.hover(path, "answer"), editor.actions(path, "prose"), editor.completions(path, "Tags: ")
    assert (*asked, editor.hints(path), editor.symbols(path)) == (None, [], {}, [], [])
    assert path.as_uri() not in editor.published


@pytest.mark.parametrize(
    ("name", "text", "line", "start"),
    [
        ("learn.yaml", "level: B1\nretension: 0.9\n", 2, "'retension' is not a settin"),
        ("learn.yaml", "format: 9\n", 1, "this workspace has format 9"),
        ("decks/new/a.yaml", "cards:\n  - q: one\n", 2, "a card needs 'q' and 'a'"),
        ("decks/_options.md", "---\nretension: 0.9\n---\n", 2, "'retension' is not a settin"),
        ("words/ho.json", '{\n"hond": 3\n}\n', 2, "this entry is skipped; writ"),
        ("searches.yaml", "hard: 'prop:x'\n", 1, ""),
        ("patterns/own.yaml", "- 1\n", 1, "a pack needs 'language:' an"),
    ],
)
def test_files_of_every_kind_are_checked_before_they_exist(learn, editor, name, text, line, start):
    learn.deck(CAPITALS)
    ((found_line, _code, message),) = told(editor, editor.open(learn.root / name, text))
    assert (found_line, message[: len(start)]) == (line, start)


def test_a_duplicate_is_told_in_the_file_that_is_being_typed(learn, editor):
    other, path = learn.deck(CAPITALS, "z.md"), editor.open(learn.deck("Q: a\nA: b\n", "a.md"))
    editor.replace(path, "A: b\n", "A: b\n\nQ: 2 + 2\nA: 4\n")
    assert [each.message for each in editor.diagnostics(path)] == ["this repeats the card at decks/z.md:7; delete one"]
    editor.until(lambda: other.as_uri() in editor.published)
    assert editor.published[other.as_uri()].diagnostics[0].range.start.line == 6


def test_notes_with_fields_follow_an_unsaved_template_in_another_file(learn, editor):
    table = editor.open(learn.deck("Word,Meaning\nhond,dog\nkat,cat\n", "nl.csv"))
    deck = editor.open(learn.deck('templates:\n  read: {q: "{{Word}}", a: "{{Meaning}}"}\n', "nl.yaml"))
    learn.grade("kat", "good")
    editor.replace(deck, "{{Word}}", "What is {{Word}}?")
    assert "**What is kat?** → cat  \ndue 2026-03-" in editor.hover(table, "kat")
    editor.replace(table, "kat,cat", "kat,cat,puss")
    assert 3 in [line for line, _code, _message in told(editor, table)]


def test_a_picture_with_boxes_is_explained_and_missed(learn, editor):
    path = editor.open(learn.deck("- image: heart.png\n  boxes:\n    aorta: 1 2 3 4\n    vein: 5 6 7 8\n", "a.yaml"))
    assert [editor.text_in(path, each.range) for each in editor.diagnostics(path)] == ["heart.png"]
    assert [hint.label for hint in editor.hints(path)] == ["2 cards: new"]


def test_missing_media_is_underlined(learn, editor):
    learn.write("media/a b.png", b"")
    text = "Q: ![](../media/a%20b.png) `![](code.png)` ![](https://example.org/x.png)\r\nA: 😀你 ![](gone.png)\r\n"
    path = editor.open(learn.deck(text + "Extra: [sound:lost.mp3]\r\n"))
    assert [editor.text_in(path, each.range) for each in editor.diagnostics(path)] == ["gone.png", "lost.mp3"]


def rewritten(learn, editor):
    path = learn.deck(CAPITALS)
    learn.grade("Who wrote Hamlet?", "good")
    editor.replace(editor.open(path), "Who wrote Hamlet?\nA: Shakespeare", "Danish prince's author\nA: the Bard")
    editor.splice(path, 0, 0, "# Quiz\n\n")
    assert (6, "history", "once saved, no card has the") in told(editor, path)
    return path


@pytest.mark.parametrize("is_saved_first", [False, True])
def test_history_is_kept_for_a_rewritten_card(learn, editor, is_saved_first):
    path = rewritten(learn, editor)
    if is_saved_first:
        editor.save(path)
        assert [code for _line, code, _message in told(editor, path)] == [None]
    editor.do(path, "Danish", "Keep the history")
    assert told(editor, path) == []
    if not is_saved_first:
        editor.save(path)
    learn.drop_index()
    assert (learn.card("Danish prince's author")["reps"], learn.problems()) == (1, [])
    editor.replace(path, "Q: Danish prince's author\nA: the Bard\n\n", "")
    assert "history" in [code for _line, code, _message in told(editor, path)]


@pytest.mark.parametrize("title", ["Keep the history", "Part with"])
def test_a_decision_about_an_edit_that_is_never_saved_does_no_harm(learn, editor, title):
    path = rewritten(learn, editor)
    editor.do(path, "Danish", title)
    assert told(editor, path) == []
    assert (learn.card("Who wrote Hamlet?")["reps"], learn.problems()) == (1, [])


def test_an_edit_that_matching_follows_has_no_warning_and_can_be_parted(learn, editor):
    path = learn.deck(CAPITALS)
    learn.grade("Who wrote Hamlet?", "good")
    editor.replace(editor.open(path), "Hamlet", "Macbeth")
    assert (told(editor, path), "0 lapses" in editor.hover(path, "Macbeth")) == ([], True)
    editor.do(path, "Macbeth", 'Part "Who wrote Macbeth?"')
    editor.save(path)
    assert (learn.card("Who wrote Macbeth?")["reps"], learn.problems()) == (0, [])


def test_hover_hints_and_symbols_follow_the_buffer_and_new_ratings(learn, editor):
    path = editor.open(learn.deck("C: 😀[奥斯陆] is in [Norway].\r\n\r\nQ: one\r\nA: 1\r\n"))
    assert [hint.label for hint in editor.hints(path)] == ["2 cards: new", "new"]
    learn.wait(days=-20)
    learn.grade("one", "easy")
    learn.wait(days=15)
    due = learn.grade("one", "again", "good")["due"]
    editor.splice(path, 0, 0, "# 标题\r\n")
    assert all(part in editor.hover(path, "A: 1") for part in ("**one** → 1", f"due {due}", "1 lapse", "recall "))
    assert editor.hover(path, "标题") is None
    assert editor.hints(path)[0].position == types.Position(1, len("C: ..[奥斯陆] is in [Norway]."))
    assert [editor.text_in(path, each.range) for each in editor.symbols(path)][2] == "Q: one\r\nA: 1"
    for query in ("奥斯陆 norway", "奥斯陆 -is:suspended"):
        found = editor.ask(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams(query))
        assert [(each.location.uri, each.location.range.start.line) for each in found] == [(path.as_uri(), 1)] * 2


def test_a_word_is_explained_and_saved(learn, editor, monkeypatch):
    monkeypatch.setenv("HOME", str(editor.home))
    learn("dict", "add", editor.home / "freedict-nld-eng.index")
    path = editor.open(learn.deck("C: 😀 Dag. De **hond** ziet een [kat].\n"))
    while "being prepared" in editor.hover(path, "ond"):
        time.sleep(0.1)
    assert "**hond**" in (shown := editor.hover(path, "ond")) and "dog" in shown
    editor.do(path, "hond", "Save the word 'hond'")
    assert "De hond ziet een kat." in learn.read("words/ho.json")
    shard = editor.open(learn.root / "words/ho.json")
    assert "new" in editor.hover(shard, "De hond")


@pytest.mark.parametrize(
    ("name", "before", "selected", "title", "after"),
    [
        ("a.md", "C: 😀𠮷 [a] 北京\r\n", "北京", "Make the sel", "C: 😀𠮷 [a] [北京]\r\n"),
        ("a.md", "C: Oslo is big\n", " is ", "Make the sel", "C: Oslo [is] big\n"),
        ("a.md", "C: {{c2::a}} b\n", "b", "Make the sel", "C: {{c2::a}} {{c3::b}}\n"),
        ("a.md", "C: [a] `x = y`\n", "y", "Make the sel", "C: [a] `x = {{c1::y}}`\n"),
        ("a.md", "Oslo is\r\nbig.\r\n\r\nMore.", "big", "Make the sel", "C: Oslo is\r\n[big].\r\n\r\n---\r\n\r\nMore."),
        ("a.yaml", "- c: Oslo is [big]\n", "Oslo", "Make the sel", '- c: "[Oslo] is [big]"\n'),
        ("a.md", "Q: a\r\nA: b😀\r\n\r\n# c", "b", "Add the rev", "Q: a\r\nA: b😀\r\nReverse: yes\r\n\r\n# c"),
        ("a.md", "Q: a\nA: b\nReverse: no\n", "b", "Add the rev", "Q: a\nA: b\nReverse: yes\n"),
        ("a.md", "#flashcards\n\nhond::dog\n", "dog", "Add the rev", "#flashcards\n\nhond:::dog\n"),
        (
            "a.yaml",
            "- q: x\n  a: b\n\n- q: y\n  a: z\n",
            "x",
            "Add the rev",
            "- q: x\n  a: b\n  reverse: true\n\n- q: y\n  a: z\n",
        ),
        ("a.yaml", "- {q: x, a: b}\n", "x", "Add the rev", "- {q: x, a: b, reverse: true}\n"),
        (
            "a.md",
            "# Tides\nThey turn.\n",
            "They turn.",
            "Make a card",
            "# Tides\nThey turn.\n\nQ: Tides\nA: They turn.\n",
        ),
    ],
)
def test_an_edit_writes_what_the_reader_reads(learn, editor, name, before, selected, title, after):
    path = editor.open(learn.deck(before, name))
    editor.do(path, selected, title)
    assert (editor.texts[path], told(editor, path), path.read_bytes().decode()) == (after, [], before)


def test_an_edit_that_would_not_work_is_not_offered(learn, editor):
    path = editor.open(learn.deck("---\nname: Quiz\n---\n\nQ: one two\nA: three\nReverse: yes\n"))
    assert [each.title for each in editor.actions(path, "two")] == ["Suspend these 2 cards"]
    assert editor.actions(path, "Quiz") == []


def test_a_passage_outside_the_decks_gives_a_card_in_a_deck(learn, editor):
    learn.deck(CAPITALS)
    path = editor.open(learn.write("notes/sea.md", "A **neap** tide is the weakest one of the month.\n"))
    editor.do(path, "A **neap** tide is the weakest one of the month.", "Make a card")
    assert "<!-- from notes/sea.md:1 -->" in learn.read("decks/sea.md")


@pytest.mark.parametrize(
    ("name", "text", "label", "replaced", "written"),
    [
        ("decks/a.md", "Q: a\nA: b\nTags: 😀 an", "animals", "an", "animals"),
        ("decks/a.md", "---\ntags:\n  - ", "动物", "", "动物"),
        ("decks/a.md", "---\nret", "retention", "ret", "retention: "),
        ("decks/a.md", "+++\nret", "retention", "ret", "retention = "),
        ("decks/a.md", "Q: a\nA: b\nEx", "Extra", "Ex", "Extra: "),
        ("decks/a.md", "Q: 😀 ![](../m", "../media/a%20b.png", "../m", "../media/a%20b.png"),
        ("decks/a.md", "Q: [sound:", "a b.png", "", "a b.png"),
        ("decks/a.yaml", "cards:\n  - q: a\n    ex", "extra", "ex", "extra: "),
        ("decks/a.md", '---\ntemplates:\n  t:\n    q: "{{单', "单词", "单", "单词}}"),
        ("decks/a.yaml", "templates:\n  t: {q: '{{Word}}', a: '{{Sense}}'}\nnotes:\n  - Wo", "Word", "Wo", "Word: "),
        ("learn.yaml", "scheduler: s", "sm2", "s", "sm2"),
        ("learn.yaml", "day", "day_starts_at", "day", "day_starts_at: "),
        ("words/ho.json", '{"hond": {"pho', "phonetic", "pho", "phonetic"),
    ],
)
def test_completion(learn, editor, name, text, label, replaced, written):
    learn.deck("Q: x\nA: y\nTags: animals 动物\n")
    learn.write("media/a b.png", b"")
    learn.deck("单词,Meaning\n", "a.csv")
    path = editor.open(learn.root / name, text)
    edit = editor.completions(path, text)[label]
    assert (editor.text_in(path, edit.range), edit.new_text) == (replaced, written)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 10), ("utf-16", 4), ("utf-32", 3)])
def test_positions_in_each_encoding(encoding, column):
    buffer = Buffer("", "", "a\x0c\r\n😀你\u2028x\r\n", 0, PositionCodec(encoding))
    assert buffer.position(buffer.text.index("x")) == types.Position(1, column)
    assert buffer.text[buffer.offset(types.Position(1, column))] == "x"
    assert buffer.offsets(types.Range(types.Position(1, 0), types.Position(1, 1))) == (3, 4)
    assert buffer.offset(types.Position(1, 99)) == len(buffer.text) - 1
