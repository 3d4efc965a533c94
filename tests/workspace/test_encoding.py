import pytest

from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError

CHINESE = "Q：猫\nA：cat，一种动物\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((CHINESE, name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030")),
        ("Q: 狗\nA: dog\n", "gbk"),
        ("Q: 学习\nA: study\n\nQ: 一个\nA: one\n", "gbk"),
        ("Q: 學習語言是一件有趣的事情\nA: yes\n", "gbk"),
        ("Q: café\nA: Müller’s Straße\n", "cp1252"),
        ("Q: Größe\nA: size\n", "cp1252"),
    ],
)
def test_text_is_read_in_the_encoding_it_was_saved_in(text, encoding):
    stored = decode(text.encode(encoding), "f")
    assert stored.text == text
    assert stored.encode(text) == text.encode(encoding)


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("Q: 猫和狗都是动物\nA: ".encode() + b"\xff\n", 2),
        ("Q: Как дела у тебя\n".encode("cp1251"), 1),
        ("Q: собака\n".encode("cp1251"), 1),
        ("Q: こんにちは\n".encode("shift_jis"), 1),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", 1),
        (bytes(100), 1),
    ],
)
def test_what_would_be_garbled_is_refused(data, line):
    with pytest.raises(LearnError, match="UTF-8") as refusal:
        decode(data, "f")
    assert refusal.value.line == line


def test_gb18030_may_hold_more_phonetic_letters_than_chinese():
    text = "mitigate /ˈmɪtɪɡeɪt/ 减轻\ndeteriorate /dɪˈtɪəriəreɪt/ 恶化\n"
    assert decode(text.encode("gb18030"), "list.txt").text == text
