"""What particular programs, books and habits put into a list."""

import io

import pytest

from tests.exchange.test_list_layouts import sides, words


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Country,Capital\nPeru,Lima\n", [("Peru", "Lima")]),
        ("国家,首都\n秘鲁,利马\n", [("秘鲁", "利马")]),
        ("Command,What it does\nls,lists files\n", [("ls", "lists files")]),
        ("country,国家\nship,船\n", [("country", "国家"), ("ship", "船")]),
        ("time,Zeit\nto go,gehen\n", [("time", "Zeit"), ("to go", "gehen")]),
        ("name,name\nship,schip\n", [("name", "name"), ("ship", "schip")]),
        ("Question,A,B,Answer\n2+2?,3,4,B\n", [("2+2?\n\n(A) 3\n\n(B) 4", "B")]),
        ("题号,题干,选项A,选项B,答案\n1,首都？,A.北京,B.上海,A\n", [("首都？\n\nA.北京\n\nB.上海", "A")]),
        ("Q,A,B\n2+2?,4,even\n", [("2+2?", "4\n B: even")]),
        ("Lima, Peru,a capital\ndog,perro\ncat, gato\nox,buey\n",
         [("Lima, Peru", "a capital"), ("dog", "perro"), ("cat", "gato"), ("ox", "buey")]),
        ("tide\tit has:\nebb\n- flood\nbay\tinlet\n", [("tide", "it has:\nebb\n- flood"), ("bay", "inlet")]),
    ],
)  # fmt: skip
def test_cells_go_to_the_right_side(learn, bring, content, expected):
    assert bring(content, "--as", "deck")["skipped"] == 0
    assert sides(learn) == expected


@pytest.mark.parametrize(
    "content",
    [
        "English,Chinese (Simplified),harbor,港口\nChinese (Simplified),English,码头,quay\n",
        "英语,中文（简体）,harbor,港口\n英语,中文（简体）,quay,码头\n",
    ],
)
def test_google_translates_saved_words(learn, bring, content):
    bring(content)
    assert words(learn) == {"harbor": ("", [("", "港口")]), "quay": ("", [("", "码头")])}


@pytest.mark.parametrize(
    "meaning", ["**n. 港口**", "**n.** 港口", "n. ==港口==", "n.\xa0港口", "n.\u3000港口", "\x1b[32mn. 港口\x1b[0m"]
)
def test_a_meaning_loses_emphasis_and_odd_spaces(learn, bring, meaning):
    bring(f"单词,解释\nharbor,{meaning}\nquay,码头\n")
    assert words(learn)["harbor"] == ("", [("n.", "港口")])


def test_a_word_ends_before_its_forms_and_a_part_of_speech_without_a_dot(learn, bring):
    bring(
        "*inn n旅馆\ntow v./n拖\nreel (1)n.卷轴\nreel (2) v.摇晃\nlouse (pl. lice) n. 虱子\nnth adj. 第 n 个\n"
        "7, cove  [kəʊv]\nn. 小湾\n"
    )
    assert words(learn) == {
        "inn": ("", [("n.", "旅馆")]),
        "tow": ("", [("v./n.", "拖")]),
        "reel": ("", [("n.", "卷轴"), ("v.", "摇晃")]),
        "louse": ("", [("n.", "虱子 (pl. lice)")]),
        "nth": ("", [("adj.", "第 n 个")]),
        "cove": ("[kəʊv]", [("n.", "小湾")]),
    }


def test_a_level_or_a_part_of_speech_is_no_meaning(learn, bring, dictionaries):
    assert bring("ship n. A2\napple n.\n")["added"] == 2
    entries = {entry["word"]: entry for entry in learn.json("words", "list")}
    assert "A2" in entries["ship"]["tags"]
    meanings = {sense["meaning"] for entry in entries.values() for sense in entry["definitions"]}
    assert meanings and not meanings & {"A2", "n."}


def test_ankis_tags_and_optional_reverse_in_a_text_export(learn, bring):
    kind = "Basic (optional reversed card)"
    bring(f"#notetype column:1\n#tags column:5\n{kind}\tkat\tcat\ty\ta,b c\n{kind}\tvis\tfish\t\t\n")
    assert sides(learn) == [("kat", "cat"), ("cat", "kat"), ("vis", "fish")]
    assert learn.cards()[0]["tags"] == ["a_b", "c"]


def test_merged_cells_hold_for_each_row_and_numbers_keep_their_units(learn, bring):
    book = pytest.importorskip("openpyxl").Workbook()
    numbers = [
        (1234.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "$1,234.50"),
        (-5, "#,##0\\ [$€-407]", "-5 €"),
        (1.5, "# ?/?", "1 1/2"),
        (0.07, "0%", "7%"),
        (7, "000", "007"),
        (0.25, "0.00E+00", "0.25"),
    ]
    book.active.append(["Topic", "Question", "Answer"])
    for line, (value, form, _shown) in enumerate(numbers, 2):
        book.active.append(["money" if line == 2 else None, f"line {line}?", value])
        book.active.cell(line, 3).number_format = form
    book.active.merge_cells("A2:A3")
    book.save(content := io.BytesIO())
    bring(content.getvalue(), name="list.xlsx")
    assert [card["back"] for card in learn.cards()] == [shown for _value, _form, shown in numbers]
    assert [card["tags"] for card in learn.cards()[:3]] == [["money"], ["money"], []]
