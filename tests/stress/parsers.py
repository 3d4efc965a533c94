"""Everything of ours that takes text apart, each with a sound sample. `§` marks where a long run is tried."""

import contextlib
import io
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from rich.console import Console

from plainlearn.app import open_collection
from plainlearn.cli.terminal.markdown import CardMarkdown
from plainlearn.decks.source import read_deck
from plainlearn.dictionaries.formats import parse_article
from plainlearn.dictionaries.stardict import _text_of
from plainlearn.documents.kept import as_kept
from plainlearn.documents.sources import read_bytes
from plainlearn.documents.tokens import classify, sentences_in, tokens_in
from plainlearn.exchange.anki.markdown import to_markdown
from plainlearn.exchange.hashcards import hashed_cards
from plainlearn.lookup.reader.paging import Book
from plainlearn.plans.diagram import parts_of
from plainlearn.plans.layout import as_plain_text, for_terminal, key_points
from plainlearn.practice.exercises import Exercise, drills_of
from plainlearn.practice.marking import difference, judge
from plainlearn.practice.pack import read_pack
from plainlearn.practice.payload import record_payload
from plainlearn.reminders import cron
from plainlearn.sync.conflicts import UnmergeableError
from plainlearn.sync.rules import merge_deleted, merge_file
from plainlearn.sync.rules.cards import DeckFile
from plainlearn.tutor.comparing import compare
from plainlearn.tutor.drafting import draft_from, passages_of
from plainlearn.tutor.offline import OpenQuestion, Tutor
from plainlearn.web.markup import document
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import Settings
from tests.driver import run
from tests.stress import samples


class Parser(NamedTuple):
    """`read` may refuse its text with a LearnError. It works in the current folder."""

    read: Callable[[str], object]
    sample: str


def _merging(name, sample):
    base = sample.replace("§", "").encode()
    theirs = base.replace(b"yes", b"no").replace(b"5", b"6")

    def read(text):
        given = text.encode()
        for sides in (
            (base, given, theirs),
            (given, given.replace(b"o", b"0", 1) + b"\n", given.replace(b"yes", b"no")),
        ):
            with contextlib.suppress(UnmergeableError):
                merge_file(DeckFile(name), *sides)
        with contextlib.suppress(UnmergeableError):
            merge_deleted(DeckFile(name), base, given)

    return Parser(read, sample)


def _file(name, sample, *commands):
    def read(text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
        results = [run("-C", ".", *command) for command in commands]
        if results[0].code:
            raise LearnError(results[0].err)

    return Parser(read, sample)


def _list(sample, *options):
    """What is imported must be fit to read, and to import again."""
    importing = ["import", "list.txt", *options]
    return _file("list.txt", sample, importing, ["cards"], importing)


def _document(name, sample):
    def read(text):
        pages = (page for chapter in Book(read_bytes(text.encode(), name)).chapters for page in chapter.pages)
        return [(classify(each.text), tokens_in(each.text), sentences_in(each.text)) for page in pages for each in page]

    return Parser(read, sample)


def _crontab(text):
    """Putting a line in and taking it out must leave every other line as it was."""
    table = [text.encode()]

    def program(argument, given):
        table[0] = given if argument == "-" else table[0]
        return subprocess.CompletedProcess([], 0, table[0], b"")

    with mock.patch.object(cron, "_crontab", program):
        root = Path("/" + text[:200].replace("\n", "").replace("\0", "").replace("\r", ""))
        cron.put_line(root, cron.line_for(root))
        assert cron.own_line(root) and cron.put_line(root, None)
    assert table[0].removesuffix(b"\n") == text.encode().removesuffix(b"\n")


def _pack(text):
    problems = []
    for pattern in read_pack(text, "p.yaml", "en", problems).patterns:
        for drill in drills_of(pattern, "en"):
            judge(drill, "He works here")
    if problems:
        raise LearnError(problems[0].message)


def _payload(text):
    with contextlib.closing(open_collection(".")) as collection:
        record_payload(collection, text, print)


def _terminal(text):
    out = io.StringIO()
    Console(file=out, width=60, color_system=None).print(CardMarkdown(text))
    assert "\x1b" not in out.getvalue()


def _answer(text):
    for answers in (["He doesn't work here."], [text or "x"]):
        compare(text + "s", answers)
        Tutor().assess(OpenQuestion("explain", "Why?", answers[0]), text)
    difference(judge(Exercise("e", "correction", "He don't work here.", ["He doesn't work here."]), text))


def _lesson(text):
    return list(parts_of(text)), key_points(text), as_plain_text(text, "lessons"), for_terminal(text, "lessons")


def _drafting(text):
    return [draft_from(passage) for passage in passages_of(text)]


PARSERS = {
    "deck": Parser(lambda text: read_deck("d.md", text, Settings()), samples.DECK),
    "yaml deck": Parser(lambda text: read_deck("d.yaml", text, Settings()), samples.YAML_DECK),
    "shard": _file("words/ha.json", samples.SHARD, ["words"], ["cards"]),
    "history": _file("history/2026-03.x.jsonl", samples.HISTORY, ["log"], ["stats"], ["context"], ["inbox"], ["next"]),
    "settings": _file(
        "learn.yaml", 'name: §A\nreminder: "0 8 * * 1-5§"\ncurve: [1, §3]\nretention: 0§.9\n', ["config"], ["tick"]
    ),
    "review log": _file(
        "log.csv", "card_id,review_time,review_rating§\n1,1772413200000,3§\n", ["import", "log.csv"], ["stats"]
    ),
    "web page": Parser(lambda text: document(Workspace(Path.cwd()), "d.md", text), samples.PROSE),
    "markdown source": Parser(lambda text: as_kept(read_bytes(text.encode(), "x.md")), samples.PROSE),
    "text source": Parser(lambda text: as_kept(read_bytes(text.encode(), "x.txt")), samples.PROSE),
    "html source": Parser(lambda text: as_kept(read_bytes(text.encode(), "x.html")), samples.PAGE),
    "reST source": Parser(
        lambda text: as_kept(read_bytes(text.encode(), "x.rst")),
        "Tides\n=====\n\nA :term:`tide` §rises.\n\n.. note:: §Mind.\n",
    ),
    "AsciiDoc source": Parser(
        lambda text: as_kept(read_bytes(text.encode(), "x.adoc")),
        "= Tides\n\nA _tide_ §rises.\n\n* One\n§\n|===\n|a §|b\n|===\n",
    ),
    "breakdown": _file(
        "tides.md",
        samples.PROSE + "\nThe range is large, because a bay narrows. §" + samples.ARTICLE,
        ["read", "tides.md", "--json"],
    ),
    "plan": _file(
        "learning-data/t/path.json", samples.PATH, ["plan", "status"], ["plan", "log", "--skipped"], ["tick"]
    ),
    "lesson": Parser(_lesson, samples.LESSON),
    "merging plans": _merging("learning-data/t/path.json", samples.PATH),
    "merging decks": _merging("d.md", samples.DECK),
    "merging yaml": _merging("d.yaml", samples.YAML_DECK),
    "merging shards": _merging("words/ha.json", samples.SHARD),
    "merging settings": _merging("learn.yaml", "name§: yes §\n# note\ncurve: [1, 5]\n"),
    "merging text": _merging("Makefile", "one §\nyes\n§\nthree\n"),
    "crontab": Parser(_crontab, "MAILTO=a§\n# note\n5 * * * * job %% '§' # plainlearn:0\n"),
    "pack": Parser(_pack, samples.PACK),
    "payload": Parser(_payload, samples.PAYLOAD),
    "terminal markdown": Parser(_terminal, samples.PROSE),
    "typed answers": Parser(_answer, "He §does not work here.§"),
    "csv": _list('Title§\nfront,back,tags§\n§one§,"two §",a§\n{{c1::three§}},<b>four</b>\n', "--as", "deck"),
    "typed list": _list("§one - two§\n- three - four\n§"),
    "word table": _list("§word\tipa\tmeaning\nharbor§\t[§ə]\tn.§港口\nship\t\t船§\n", "--as", "words"),
    "word list": _list("词表§\nUnit 1§\n§harbor§ [ˈhɑː§bə] §n.港口§\nship n.船\nquay 码头\n"),
    "anki text": _list("#separator:tab§\n#html:true\n#deck column:1§\nd::e§\t<b>§a</b>\tb§\n"),
    "json list": _list('[{"word": "harbor§", "trans": ["n. 港口", §1]}, §["a", "b"]]'),
    "csv export": _list(samples.CSV_EXPORT),
    "json export": _list(samples.JSON_EXPORT),
    "anki html": Parser(
        lambda text: to_markdown(text, cloze=True),
        "§<div>a §<b>{{c1::b§::c}}</b><ul><li>\\(x§\\)</ul><pre>§</pre>[sound:a.mp3]§</div>",
    ),
    "hashcards": Parser(lambda text: list(hashed_cards(text)), samples.DECK),
    "query log": _file(
        "history/2026-03-01.json",
        '{"queries": [{"query": "a§", "type": "word", "timestamp": "2026-03-01T08:00:00§"}§]}',
        ["words", "history"],
        ["export", "english-learner", "out"],
        ["import", "out"],
    ),
    "running text": _document("a.txt", "One §harbor. Two, see www.x.org§ and a@b.c!\n\n§港口。"),
    "markdown text": _document("a.md", samples.PROSE),
    "subtitles": _document("a.srt", "1§\n00:00:01,000 --> 00:00:02,000§\n<i>One</i> §[door]\n港口\n\n"),
    "drafting": Parser(_drafting, samples.PROSE),
    "dictionary article": Parser(
        lambda text: parse_article("huis", _text_of(text), "en"), "huis /§hœys/ <i>n.</i>\n1. house §\n2. <b>§home</b>"
    ),
}
