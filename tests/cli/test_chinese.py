"""On Chinese content, Chinese output holds no English but commands, names of files and quotations."""

import errno
import os
import re
import shlex
from pathlib import Path

import pytest

from plainlearn.workspace.causes import reported
from plainlearn.workspace.messages import catalogue, speaking

_QUOTED = re.compile(
    r"`[^`]*`|“[^”]*”|'[^']*'|\blearn [ -~]*|--?[a-z][-\w]*|[\w-]*[./_][\w./-]*|\w+:\d|\b[0-9a-f]{8,}\b", re.ASCII
)
# What is typed, and the names of formats, programs, channels and the parts of a lesson.
_NAMES = {
    "plainlearn",
    "id",
    "FSRS",
    "stop",
    "show",
    "all",
    "none",
    "inbox",
    "stdout",
    "JSON",
    "YAML",
    "Anki",
    "git",
    "UTC",
    "Ctrl",
    "II",
    "III",
    "IV",
}
_SENTENCES = "人们在港口观察{0}，发现水位每天都会按时涨落，因此渔民可以提前安排出海的时间。" * 30
_BOOK = "# 潮汐\n\n" + "".join(
    f"## {name}\n\n**{name}**是指海水的一种运动。{_SENTENCES.format(name)}\n\n" for name in ("大潮", "小潮", "潮差")
)
_CARD = "decks/地理.md:1"
_COMMANDS = f"""
    due --why; decks; more; next; grade {_CARD} again; flag red {_CARD}; show {_CARD}; suspend {_CARD}; due {_CARD}
    unsuspend {_CARD}; reschedule 3 {_CARD}; delete -s 乙 -y; undo; stats; forecast; optimize; postpone; relink
    searches save 难 甲; sprint --finish; schema; samples remove; progress; mistakes; practice; words; words stats
    plan new 潮汐 --source 书.md -y; plan status; plan syllabus; plan map; plan lesson; plan report; plan pace halve
    plan pause; plan resume; plan log --skipped; plan back; read 书.md -y; push test; tick; inbox; log --limit 0
    export json 出.json; import 出.json; plan abandon -y; plan today
    甲; due --甲; due --json=1; study --limit; study --limit 甲; forecast --retention 3; log --since 甲; generate .
    init 书.md; import 无; import .; import 坏.json; export csv 书.md/甲; replace --regex ( 甲 -s 甲; cards re:[甲
    plan time 潮汐 甲; show 甲; config 甲; config retention 甲; record
"""


def english_in(text):
    return [line for line in text.splitlines() if set(re.findall("[A-Za-z]{2,}", _QUOTED.sub(" ", line))) - _NAMES]


def test_commands_and_their_errors_are_all_chinese(learn):
    learn.write("learn.yaml", "language: zh\n")
    learn.deck("Q: 一\nA: 甲\n\nQ: 二\nA: 乙\n\nC: 水在[一百]度沸腾\n", "地理.md")
    Path("书.md").write_text(_BOOK)
    Path("坏.json").write_text('[{"甲":')
    results = [learn("study", stdin="甲\n3\n\n1\nstop\n"), learn("sprint", "15", stdin="\n\n3\nstop\n")]
    results += [learn(*shlex.split(command), code=None) for command in re.split("[;\n]", _COMMANDS)]
    learn.deck("cards:\n  - q: [甲\n", "坏.yaml")
    results.append(learn("check", code=1))
    journal = re.sub("<!--.*-->", "", learn.read("memory/conversations/2026-03-02.md"))
    shown = "\n".join([*(result.out + result.err for result in results), journal])
    assert "没记住：二" in journal and "推送 提醒 已发送" in shown
    assert not (found := english_in(re.sub(r"(?m)^(?:settings|deck|shard|pack|plan) ", "", shown))), "\n".join(found)


def test_english_would_be_found():
    assert english_in("已撤销：delete\n请运行 `learn undo`\n见 decks/a.md") == ["已撤销：delete"]


@pytest.mark.parametrize(
    ("cause", "chinese"),
    [
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), "磁盘空间不足"),
        ("Expected `str`, got `int` - at `$.date`", "`$.date` 处应为 `str`，而不是 `int`"),
        ("something {else}", "“something {else}”"),
    ],
)
def test_a_librarys_words_are_translated_or_quoted(cause, chinese):
    assert reported(cause) == getattr(cause, "strerror", cause)
    with speaking("zh"):
        assert reported(cause) == chinese


def test_each_thing_has_one_chinese_name():
    others = "牌组|同组卡片|关联卡片|调度器|排程|复习计划|稳定度|远端|词汇本|难点卡片"
    assert [text for name in ("zh", "zh/help") for text in catalogue(name).values() if re.search(others, text)] == []
