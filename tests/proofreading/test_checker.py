import io
import re
import zipfile
from pathlib import Path

import pytest

from plainlearn.proofreading import download, rules
from plainlearn.proofreading.checker import proofread
from plainlearn.proofreading.files import Writing
from plainlearn.proofreading.remarks import PATTERNS
from plainlearn.tutor.offline import Tutor
from tests.driver import run
from tests.tutor.endpoint import completion

MARKED = re.compile(r"\{(.*?)>(.*?):([\w-]+)\}")
NOTES = """\
---
title: he go
---
# my diary

我今天很忙，he go 是错的。

- 😀 Yesterday I **go** to the `he go` [park](http://a.b/he-go), and it was more *easy* than $x y$.

```python
print("he go")
```

    he go = 1

> 我的句子：见下。She like 饺子 and it depends
> of the weather. I am
> agree with you.

| Word | Example |
|---|---|
| go | He go home. |

<!-- he go -->
"""


def remarks(text, is_markdown=False):
    return proofread(Writing(text, is_markdown), "en", Tutor()).as_json()


def test_each_kind_of_mistake_is_found_and_its_right_neighbour_is_not():
    lines = Path(__file__).with_name("sentences.txt").read_text().splitlines()[1:]
    found = remarks("\n\n".join(MARKED.sub(r"\1", line) for line in lines))
    told = [(lines[each["line"] // 2], each["text"], each["suggestion"], each["pattern"]) for each in found]
    wanted = [(line, *marked) for line in lines for marked in MARKED.findall(line)]
    assert (set(told) - set(wanted), set(wanted) - set(told)) == (set(), set())


def test_every_rule_has_a_known_pattern_a_chinese_reason_and_lists_that_exist():
    grammar = rules._grammar()
    assert all(rule.pattern in PATTERNS and rule.why["zh"] for rule in grammar.rules)
    assert all("the" in rule.fix for rule in grammar.rules if rule.why["en"] == 'This needs "the".')
    named = set(re.findall(r"\$[a-z]+", (rules._DATA / "rules.yaml").read_text())) - {"$list"}
    assert named - set().union(*grammar.lists.values()) == set()


def test_only_prose_is_remarked_on_and_offsets_are_those_of_the_file():
    found, lines = remarks(NOTES, is_markdown=True), NOTES.split("\n")
    assert [(each["line"], each["text"], each["suggestion"], each.get("rest")) for each in found] == [
        (8, "go", "went", None),
        (8, "more *easy", "*easier", None),
        (16, "like", "likes", None),
        (17, "of", "on", None),
        (17, "am", "agree", "> agree"),
        (22, "go", "goes", None),
    ]
    assert all(lines[each["line"] - 1][each["start"] : each["end"]] == each["text"] for each in found)


@pytest.mark.parametrize("is_markdown", [False, True])
def test_a_title_and_indented_paragraphs_are_read_as_people_mean_them(is_markdown):
    text = "My Home Town\n\n    My town is small. He go there often.\n\nDear Sir,\nIt depends of you.\n"
    assert [each["text"] for each in remarks(text, is_markdown)] == ["go", "of"]


def test_json_needs_no_workspace_and_any_encoding_gives_the_same(tmp_path):
    text, results = "我的作文\r\n\r\n他说：好。He like tea.\r\n", []
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "gb18030"):
        (tmp_path / "essay.txt").write_bytes(text.encode(encoding))
        results.append(run("proofread", str(tmp_path / "essay.txt"), "--json"))
    assert len({result.out for result in results}) == 1
    assert '"line": 3' in results[0].out and '"start": 8' in results[0].out
    assert "no remarks does not mean no errors" in results[0].err


def test_a_word_file_is_read_by_paragraphs_and_other_kinds_are_refused(learn):
    runs = "<w:p><w:r><w:t>Hello.</w:t></w:r></w:p><w:p><w:r><w:t>He li</w:t></w:r><w:r><w:t>ke tea.</w:t></w:r></w:p>"
    with zipfile.ZipFile(data := io.BytesIO(), "w") as package:
        space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        package.writestr("word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{runs}</w:body></w:document>')
    Path("a.docx").write_bytes(data.getvalue())
    assert "a.docx:2:4: like → likes" in learn("proofread", "a.docx").out
    for content, cause in [
        (b"%PDF-1.7", "save it as"),
        (data.getvalue()[:60], "save it as"),
        (b"a " * 60_000, "a part"),
    ]:
        Path("bad").write_bytes(content)
        assert cause in learn("proofread", "bad", code=1).err


def test_another_language_is_not_checked_as_english(learn):
    learn("config", "target_language", "nl")
    Path("brief.txt").write_text("Ik woon in een huis met een tuin, en dat is niet groot.")
    assert "only English is checked without a model" in learn("proofread", "brief.txt", code=1).err


def test_a_model_adds_remarks_only_on_words_that_are_there(learn, model):
    def mistake(sentence, wrong, right):
        return {"sentence": sentence, "wrong": wrong, "right": right, "pattern": "odd", "why": "Say it so."}

    said = [mistake(2, "strong", "heavy"), mistake(1, "like", "love"), mistake(2, "snow", "x"), mistake(9, "He", "x")]
    model.script = [completion({"mistakes": said})]
    learn("init")
    Path("a.txt").write_text("He like tea. The rain was strong.")
    found = [(each["suggestion"], each["pattern"], each.get("model")) for each in learn.json("proofread", "a.txt")]
    assert found == [("likes", "third-person-s", None), ("heavy", "grammar", "tiny")]


def test_a_failed_download_leaves_no_checker(learn, model, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", model.url)
    assert "HTTP 501" in learn("proofread", "--download", code=1).err
    assert not download.is_installed()
