"""The first seven days of a Chinese speaker who prepares for IELTS, with no model and no network."""

WORDS = """雅思核心词汇
Word List 01
mitigate* /ˈmɪtɪɡeɪt/ vt. 减轻，缓和
sustainable /səˈsteɪnəbl/ a. 可持续的
fluctuate /ˈflʌktʃueɪt/ vi. 波动
account for 占（比例）；解释
Word List 02
deteriorate /dɪˈtɪəriəreɪt/ v. 恶化
plateau /ˈplætəʊ/ n. 高原 v. 趋于平稳
curriculum
"""
READING = "Coral reefs are deteriorating as oceans grow warmer. Prolonged heat expels the algae that nourish them."


def test_the_first_week(learn, tmp_path, monkeypatch, dictionaries):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    (tmp_path / "雅思.txt").write_bytes(WORDS.encode("gb18030"))
    (tmp_path / "reading.txt").write_text(READING)
    learn("init")
    assert "learn start" in learn().out
    profile = learn.json("setup", stdin="小林\n\n\n雅思 5.5\nIELTS 7\n30\n")
    assert [profile[key] for key in ("native_language", "level", "target_level")] == ["zh", "B2", "C1"]
    imported = learn("import", tmp_path / "雅思.txt").out
    assert "新增：7" in imported and "learn study --tag 雅思" in imported
    sitting = learn("背单词", "--tag", "word-list-01", stdin="缓和\n3\n\n1\n\n3\n\n3\n\n3\n").out
    assert "✓" in sitting and "已复习 4 张卡片" in sitting

    learn.wait(days=1)
    assert [entry["word"] for entry in learn.json("lookup", "可持续的")["entries"]] == ["sustainable"]
    learn("mine", tmp_path / "reading.txt", "--add", "1-2")
    assert len(learn.json("words", "list", "reefs")) + len(learn.json("words", "list", "expels")) >= 2
    assert "正确答案" in learn("practice", "writing", stdin="\nstop\n").out

    for _day in range(2, 8):
        learn("study", stdin="\n3\n" * 15)
        learn("学习", stdin="1\n1\nstop\n")
        assert learn.counts()[2] == 0
        learn.wait(days=1)

    learn.wait(days=-1)
    assert learn.json()["streak"] == 7
    assert learn.counts()[1] == 0 and learn.json("mistakes")
    assert learn.json("import", tmp_path / "雅思.txt") == {"added": 0, "updated": 0, "skipped": 7}
    assert learn.problems() == []
    before = learn.cards()
    learn.drop_index()
    assert learn.cards() == before
