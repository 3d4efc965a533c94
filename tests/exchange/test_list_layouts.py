"""Lists as people save them give the cards and words that they mean."""

from datetime import datetime, time

import pytest

from tests.driver import corpus, snapshot
from tests.exchange.samples import workbook
from tests.terminal import Terminal

PAIRS = [("noon", "12:00"), ("harbor", "港口"), ("put off", "to delay")]
CLEAN = "noon,12:00\nharbor,港口\nput off,to delay\n"


def sides(learn):
    return [(card["front"], card["back"]) for card in learn.cards()]


def words(learn):
    return {
        entry.get("headword") or entry.get("word") or entry["phrase"]: (
            entry["phonetic"],
            [(sense["pos"], sense["meaning"]) for sense in entry["definitions"]],
        )
        for entry in learn.json("words", "list")
    }


SAME_AS_CLEAN = {
    "plain": CLEAN,
    **{
        repr(mark): CLEAN.replace(",", mark)
        for mark in ("\t", ";", "|", " | ", ", ", " - ", " = ", "::", "，", "：", ": ")
    },
    "lined up": "noon      12:00\nharbor    港口\nput off   to delay\n",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "gb18030")},
    "empty rows": "\n,\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "header": "front,back\n" + CLEAN,
    "header in capitals": "QUESTION,ANSWER\n" + CLEAN,
    "header in Chinese": "正面,背面\n" + CLEAN,
    "header again": "front,back\nnoon,12:00\nfront,back\nharbor,港口\nput off,to delay\n",
    "columns reordered": "Back;No.;Front\n12:00;1;noon\n港口;2;harbor\nto delay;3;put off\n",
    "title": "My Words\n" + CLEAN,
    "title in lower case": "vocabulary\n\n" + CLEAN,
    "title with a comma": "My words, week three\n" + CLEAN,
    "title with a comma, and header": "my words, week three\nfront,back\n" + CLEAN,
    "Anki's, with a comment": "#separator:comma\n#html:false\n# mine, all mine\n" + CLEAN,
    "title, padded": "My Words,\n,\n" + CLEAN,
    "title and header": "Words, and more words\nExported 2026-01-01\n\nFront\tBack\n" + CLEAN.replace(",", "\t"),
    "empty first column": ",noon,12:00\n,harbor,港口\n,put off,to delay\n",
    "trailing commas": CLEAN.replace("\n", ",,\n"),
    "numbered": "1,noon,12:00\n2,harbor,港口\n3,put off,to delay\n",
    "all quoted": '"noon","12:00"\n"harbor", "港口"\n"put off","to delay"',
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "Quizlet on one line": "noon,12:00;harbor,港口;put off,to delay;",
    "from a chat": f"```csv\n{CLEAN}```\n",
    "Anki's, saved again": "#separator:tab,\n#html:false,\n" + CLEAN,
    "in pairs": CLEAN.replace("\n", "\n\n").replace(",", "\n"),
    "bullets": "# Words\n\n- noon - 12:00\n- harbor - 港口\n3. put off - to delay\n",
    "Markdown table": "| One | Two |\n|---|:--|\n| noon | 12:00 |\n| harbor | 港口 |\n| put off | to delay |\n",
    "JSON lines, from a chat": "```json\n" + "".join(f'{{"q": "{q}", "a": "{a}"}}\n' for q, a in PAIRS) + "```",
    "JSON pairs": '{"noon": "12:00", "harbor": "港口", "put off": "to delay"}',
    "JSON records": '[{"q": "noon", "a": "12:00"}, {"a": "港口", "q": "harbor"}, {"q": "put off", "a": ["to delay"]}]',
}


@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_a_list_saved_another_way_gives_the_same_cards(learn, bring, content):
    assert bring(content, "--as", "deck") == {"added": 3, "updated": 0, "skipped": 0}
    assert sides(learn) == PAIRS


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("noon,12:00", [("noon", "12:00")]),
        ("a,one\nb,two, more,most\nc,three\n", [("a", "one"), ("b", "two, more\nmost"), ("c", "three")]),
        ("x\tone\ny\ttwo\tmore\n", [("x", "one"), ("y", "two\nmore")]),
        ("front,back\nx,one\ny,two,more\n", [("x", "one"), ("y", "two\nmore")]),
        ("hond;dog, hound\nkat;cat, puss\n", [("hond", "dog, hound"), ("kat", "cat, puss")]),
        ("1,5;anderhalf\n2,5;tweeënhalf\n", [("1,5", "anderhalf"), ("2,5", "tweeënhalf")]),
        ("run - to go - fast, or far\nsit - to rest\n", [("run", "to go - fast, or far"), ("sit", "to rest")]),
        ('"one, two","say ""hi""\nthen go"\n', [("one, two", 'say "hi"\nthen go')]),
        ('"Hi," he said\tgreeting\n5" disk\t"old\n', [('"Hi," he said', "greeting"), ('5" disk', '"old')]),
        ("What is 港口?,harbor\nWhat is 船?,ship\n", [("What is 港口?", "harbor"), ("What is 船?", "ship")]),
        ("word,单词\nback,后面\n", [("word", "单词"), ("back", "后面")]),
        ("day,night\nquestion,answer\n", [("day", "night"), ("question", "answer")]),
        ("1,one\n2,two\n3,three\n", [("1", "one"), ("2", "two"), ("3", "three")]),
        ("Dutch,English\nhond,dog\n", [("dog", "hond")]),
        ("Word,Level,Meaning\nrun,A1,to go\n", [("run", "Level: A1\nto go")]),
        (
            "爱\t愛\tai4\tài\tlove\n八\t八\tba1\tbā\teight\n",
            [("爱", "愛\nai4\nài\nlove"), ("八", "八\nba1\nbā\neight")],
        ),
        ("爱 ài love\n八 bā eight\n", [("爱", "ài love"), ("八", "bā eight")]),
        ("word,meaning,word,meaning\nup,上,in,里\nout,外\n", [("up", "上"), ("out", "外"), ("in", "里")]),
        ('x,"one\nQ: two\nA: three\n# four\nTags: five"\n', [("x", "one\n Q: two\n A: three\n # four\n Tags: five")]),
        ('x,"```py\nopen"\ny,"```\nshut\n```"\n', [("x", "\\```py\nopen"), ("y", "```\nshut\n```")]),
        ("bold,<b>very</b> so<br>yes&nbsp;sir\n", [("bold", "**very** so\nyes sir")]),
        ("bold,<b>a</b> <![1\n", [("bold", "**a** \\<![1")]),
        ("<b>,bold text\n<i>,italic text\n", [("<b>", "bold text"), ("<i>", "italic text")]),
        ("a #flashcards tag,x::y\n", [("a #flashcards tag", "x::y")]),
    ],
)
def test_cells_stay_whole(learn, bring, content, expected):
    bring(content, "--as", "deck")
    assert sides(learn) == expected
    learn("check")


def test_an_anki_text_export(learn, bring):
    bring(
        "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:6\n"
        'g1\tBasic\t英语::四级\t"a <i>""big""</i> cat"\t大猫\t动物 unit::one\n'
        '"g#2"\tBasic (and reversed card)\tDutch\thond\tdog\t\n'
        "g3\tCloze\t../Maths\t[x] is {{c1::\\(x^2\\)}}\tsee notes\t\n"
    )
    found = [(card["deck"], card["front"], card["back"], card["tags"]) for card in learn.cards()]
    assert found == [
        ("Dutch", "hond", "dog", []),
        ("Dutch", "dog", "hond", []),
        ("Maths", "\\[x\\] is [...]", "$x^2$", []),
        ("英语/四级", 'a *"big"* cat', "大猫", ["unit/one", "动物"]),
    ]
    assert learn.cards("Maths")[0]["extra"] == "see notes"


GLOSSARY = """港务英语词汇表
(共 9 词)
本表按 ABC 顺序排列，仅供学习。

H

harbor [ˈhɑːbə] n.港口；避难所
haul[hɔːl] vt.&vi.拖，拉 n.一网的鱼
hull*     /hʌl/      n. 船体,外壳
high tide  满潮
hold [həuld] vt.拿住
hold n.货舱

Q

12. quay 英 [kiː] 美 [keɪ] n. 码头; [pl.] 堤岸
Q.C. (缩)质量控制
quick/kwɪk/a.快的
"""


def test_lines_from_a_dictionary_become_words(learn, bring):
    assert bring(GLOSSARY.encode("gb18030"), name="港务 词汇.txt") == {"added": 8, "updated": 0, "skipped": 0}
    assert words(learn) == {
        "harbor": ("[ˈhɑːbə]", [("n.", "港口；避难所")]),
        "haul": ("[hɔːl]", [("vt.&vi.", "拖，拉"), ("n.", "一网的鱼")]),
        "hull": ("/hʌl/", [("n.", "船体,外壳")]),
        "high tide": ("", [("", "满潮")]),
        "hold": ("[həuld]", [("vt.", "拿住"), ("n.", "货舱")]),
        "quay": ("英 [kiː] 美 [keɪ]", [("n.", "码头; [pl.] 堤岸")]),
        "Q.C.": ("", [("", "(缩)质量控制")]),
        "quick": ("/kwɪk/", [("a.", "快的")]),
    }
    assert learn.card("high tide")["back"] == "满潮"
    assert learn.json("next", "--tag", "港务-词汇")["front"].startswith("harbor")


@pytest.mark.parametrize(
    "content",
    [
        "序号,单词,音标,词性,释义\n1,harbor,[ˈhɑːbə],n.,港口\n2,haul,[hɔːl],v.,拖\n",
        "harbor\t[ˈhɑːbə]\tn.\t港口\nhaul\t[hɔːl]\tv.\t拖\n",
        "harbor [ˈhɑːbə]\tn. 港口\nhaul [hɔːl]\tv. 拖\n",
        "harbor,[ˈhɑːbə] n. 港口\nhaul,[hɔːl] v. 拖\n",
        "harbor   [ˈhɑːbə]   n. 港口\nhaul     [hɔːl]     v. 拖\n",
        "harbor\t[ˈhɑːbə]\tn.港口\t\t\t\nhaul\t[hɔːl]\tv.拖\t\t\n",
        "harbor [ˈhɑːbə] (n.) 港口\nhaul [hɔːl] (v.)拖\n",
        "harbor\t[ˈhɑːbə]\tn.港口\tThe harbor froze.\t港口冻了。\nhaul\t[hɔːl]\tv.拖\n",
        "1 harbor [ˈhɑːbə] n.港口\n2 haul [hɔːl] v.拖\n",
        "harbor\n[ˈhɑːbə]\nn. 港口\n————————\nhaul [hɔːl]\n\nv. 拖\n",
        "中文,英文,音标\nn.港口,harbor,[ˈhɑːbə]\nv.拖,haul,[hɔːl]\n",
        '[{"name": "harbor", "trans": ["n. 港口"], "usphone": "[ˈhɑːbə]"},'
        ' {"name": "haul", "trans": ["v. 拖"], "usphone": "[hɔːl]"}]',
    ],
)
def test_columns_of_a_word_list_find_their_fields(learn, bring, content):
    bring(content)
    assert words(learn) == {"harbor": ("[ˈhɑːbə]", [("n.", "港口")]), "haul": ("[hɔːl]", [("v.", "拖")])}


def test_meanings_below_their_words_and_forms_beside_them(learn, bring):
    bring("I\npron. 我\n————\ngo\nvi. 走；去，到\nn. 尝试\n[过去式 went]\n————\nship\n船；舰\n", name="a.txt")
    bring("begin(began,begun) [bɪˈɡɪn] v. 开始\nchild (复children) [tʃaɪld] n. 孩子\nbike = bicycle [baɪk] n. 车\n")
    assert {word: senses for word, (_sound, senses) in words(learn).items()} == {
        "I": [("pron.", "我")],
        "go": [("vi.", "走；去，到"), ("n.", "尝试"), ("", "[过去式 went]")],
        "ship": [("", "船；舰")],
        "begin": [("v.", "开始 (began,begun)")],
        "child": [("n.", "孩子 (复children)")],
        "bike": [("n.", "车 = bicycle")],
    }


def test_tags_units_examples_and_unknown_columns_are_kept(learn, bring):
    bring(
        "word,meaning,example,tags,synonyms,root\nharbor,港口,A safe harbor.,雅思 海洋,port; haven,here\n", name="a.csv"
    )
    (entry,) = learn.json("words", "list")
    assert (entry["examples"], entry["synonyms"]) == (["A safe harbor."], ["port", "haven"])
    assert learn.cards()[0]["tags"] == ["a", "雅思", "海洋"]
    assert "root: here" in learn.cards()[0]["back"]
    bring("Unit 1\nship n.船\nUnit 2: Air\nplane n.飞机\n", name="b.txt")
    assert [card["front"] for card in learn.cards("--tag", "unit-2")] == ["plane"]


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("apple,苹果\n", "word"),
        ("France,Paris\n", "basic"),
        ("front,back\napple,苹果\n", "basic"),
        ("青,blue\n", "basic"),
    ],
)
def test_only_words_of_the_language_go_to_the_vocabulary_unasked(learn, bring, content, kind):
    bring(content)
    assert learn.cards()[0]["kind"] == kind


def test_a_bare_list_is_filled_from_the_dictionary(learn, bring, dictionaries):
    outcome = bring("雅思核心词\n\nA\nabandon\nwent\ngive up\nxqzzy\nabandon\n")
    assert (outcome["added"], outcome["skipped"]) == (3, 1)
    assert "list.txt:7: no dictionary has 'xqzzy'" in outcome["warnings"][0]
    found = words(learn)
    assert "放弃" in str(found["abandon"]) and found["went"][1][0][1].startswith("(go) ")
    bring("word\nharbor\n", "--as", "deck", name="other.csv")
    assert "港" in learn.card("harbor")["back"]


@pytest.mark.parametrize("content", ["Apple, Ship, I, March, to run", "A\nApple\nS\nShip\nI\nMarch\nto run\n"])
def test_bare_words_get_the_dictionarys_capitals(learn, bring, dictionaries, content):
    assert bring(content)["added"] == 5
    assert sorted(words(learn)) == ["I", "March", "apple", "ship", "to run"]


def test_a_first_row_that_may_be_a_header_is_pointed_out(learn, tmp_path):
    (path := tmp_path / "list.csv").write_text("Realm,Seat\nFrance,Paris\n")
    assert "say --header" in learn("import", path, "--dry-run").out
    assert "say --header" not in learn("import", path, "--header").out
    assert sides(learn) == [("France", "Paris")]


def test_a_bare_list_without_a_dictionary_names_the_extra(learn, bring, without_extra):
    assert "'dictionary' extra" in bring("abandon\nharbor\n", code=1)
    assert snapshot(learn.root) == {}


def test_bad_rows_are_named_and_the_rest_go_in(learn, bring):
    outcome = bring(f'one,1\nlonely\n,2\n"torn,3\nhuge,{"x" * 200_001}\nfive,5\nsix,6\nseven,7\n', "--as", "deck")
    assert (outcome["added"], outcome["skipped"]) == (4, 4)
    assert sorted(warning.split(":")[1] for warning in outcome["warnings"]) == ["2", "3", "4", "5"]
    assert [front for front, _back in sides(learn)] == ["one", "five", "six", "seven"]


@pytest.mark.parametrize(
    ("content", "option", "settled", "expected"),
    [
        ("a,b;c\nd,e;f\n", "--separator", ["--separator", ";"], ("a,b", "c")),
        ("word,mot\ncat,chat\n", "--no-header", ["--no-header"], ("word", "mot")),
        ("word,mot\ncat,chat\n", "--header", ["--header"], ("cat", "chat")),
        ("кошка,cat\n".encode("cp1251"), "--encoding", ["--encoding", "cp1251"], ("кошка", "cat")),
        ("cat,貓咪\ndog,狗與犬類動物\n".encode("big5"), "--encoding", ["--encoding", "big5"], ("cat", "貓咪")),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(learn, bring, content, option, settled, expected):
    assert option in bring(content, code=1)
    assert snapshot(learn.root) == {}
    bring(content, "--as", "deck", *settled)
    assert sides(learn)[0] == expected


def test_options_for_columns_and_rows(learn, bring):
    bring("7##dog##hond##dier\n\n8##cat,\npuss##kat##", "--separator", "##", "--row-separator", "\\n\\n",
          "--columns", "-,back,front,tags")  # fmt: skip
    assert [(c["front"], c["back"], c["tags"]) for c in learn.cards()] == [
        ("hond", "dog", ["dier"]),
        ("kat", "cat,\npuss", []),
    ]
    assert "one front" in bring(CLEAN, "--columns", "back,back", code=2)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("", "no words or cards"),
        ("front,back\n", "no words or cards"),
        ("front,back\nalone,\n{{c1::never closed,\n", "list.txt:2: this row has no answer"),
        ("Q: one\nA: two\n", "a deck already"),
        ("It was late in the year when the first of the ships came back into the harbor.\n", "learn mine"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", "no format"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xlsx or CSV"),
        (b"PK\3\4 cut short", "cut short"),
        (b"SQLite format 3\0 cut short", "cut short"),
        ('[{"word": "x", "meaning": 1e999}]', "not valid JSON"),
        ('[{"word": "x"', "not valid JSON"),
    ],
)
def test_what_is_no_list_is_refused(learn, bring, content, advice):
    assert advice in bring(content, code=1)
    assert snapshot(learn.root) == {}


def test_a_workbook_is_read_as_it_shows(learn, bring):
    first = [["My cards"], [], ["Front", "Back"], ["noon", time(12)], ["day", datetime(2026, 3, 1)], [True, 1.0]]
    content = workbook(first=first, empty=[], second=[["sum", 0.1 + 0.2]], hidden=[["no", "no"]], about=[["By me"]])
    assert "[about]: this sheet is left out" in bring(content, name="list.xlsx")["warnings"][0]
    assert sides(learn) == [("noon", "12:00"), ("day", "2026-03-01"), ("true", "1"), ("sum", "0.3")]
    assert learn.card("sum")["tags"] == ["second"]
    assert "first, empty, second" in bring(content, "--sheet", "third", code=2)
    assert "cut short" in bring(content[:-200], code=1)


def test_a_real_csv(learn):
    assert learn.json("import", corpus("wordlists") / "jlpt-n5.csv") == {"added": 718, "updated": 0, "skipped": 0}
    card = learn.card("会う")
    assert (card["back"], card["tags"]) == ("あう\nto meet, to see", ["JLPT", "JLPT_3", "JLPT_5", "JLPT_N5"])
    assert learn.problems() == []


def test_a_terminal_shows_progress(learn, tmp_path):
    (path := tmp_path / "list.csv").write_text(CLEAN)
    with Terminal(learn, "import", str(path)) as terminal:
        assert terminal.finish() == 0
        assert b"Reading the cards" in terminal.raw and terminal.lines[0] == "Added: 3; updated: 0; skipped: 0"


YOUDAO = """<wordbook><item>    <word>harbor</word>
    <trans><![CDATA[n. 港口
v. 庇护]]></trans>
    <phonetic><![CDATA[['hɑːbə]]]></phonetic>
    <tags>sea words</tags>
    <progress>-1</progress>
</item><item><word><![CDATA[tide]]></word><trans><![CDATA[n. 潮汐]]></trans><phonetic><![CDATA[[]]]></phonetic></item>
</wordbook>
"""


@pytest.mark.parametrize(
    "content",
    [
        YOUDAO,
        f'<?xml version="1.0" encoding="UTF-16"?>\n{YOUDAO}'.encode("utf-16"),
        '\ufeff#,单词,音标,解释,笔记\n1,harbor,英:/ˈhɑːbə/,"1. n. 港口<br>2. v. 庇护",\n2,tide,,"- n. 潮汐",\n',
        "harbor@n. 港口<br>v. 庇护\ntide@n. 潮汐\n",
        "harbor@1. n. 港口 2. v. 庇护\ntide@<b>n.</b> 潮汐\n",
        "harbor* ['hɑːbə n. 港口 v. 庇护\n*tide taɪd] n. 潮汐\n",
    ],
    ids=["youdao", "youdao in utf-16", "eudic's csv", "eudic's lines", "eudic's html", "stars and brackets"],
)
def test_the_word_books_of_dictionary_apps(learn, bring, content):
    assert bring(content) == {"added": 2, "updated": 0, "skipped": 0}
    meanings = {word: senses for word, (_sound, senses) in words(learn).items()}
    assert meanings == {"harbor": [("n.", "港口"), ("v.", "庇护")], "tide": [("n.", "潮汐")]}


def test_markup_is_never_a_headword(learn, bring):
    lines = ["<b>harbor</b>@<font color=red>港口", "`tide`@潮汐", "[[quay]]@码头", "R&amp;D@研发", "{x}@叉", "<div>@块"]
    assert bring("\n".join(lines))["skipped"] == 2
    assert {word: senses for word, (_sound, senses) in words(learn).items()} == {
        "harbor": [("", "港口")],
        "tide": [("", "潮汐")],
        "quay": [("", "码头")],
        "R&D": [("", "研发")],
    }


@pytest.mark.parametrize(
    "content",
    [
        '#,单词,音标,解释,笔记\n1,R&D,,"<ol><li><i>n.</i> 研发<br><br>R&Dv. 做研发时 态:  R&Ded<br>名 词: R&Der",\n',
        "<wordbook><item><word>R&D</word><tags>未分组</tags><trans><![CDATA[n. 研发\nv. 做研发\n"
        "【名】 (Rd) （英）阿迪（人名）\n[ 复数 R&Ds ]]]></trans></item></wordbook>",
    ],
)
def test_a_word_books_forms_and_names_are_notes_and_no_meanings(learn, bring, content):
    bring(content)
    (entry,) = learn.json("words", "list")
    assert words(learn)["R&D"][1] == [("n.", "研发"), ("v.", "做研发")]
    assert len(entry["notes"]) == 2 and "tags" not in entry


def test_a_youdao_group_is_a_tag(learn, bring):
    bring(YOUDAO)
    assert [card["front"] for card in learn.cards("--tag", "sea-words")] == ["harbor ['hɑːbə]"]


def test_an_address_with_an_at_sign_stays_whole(learn, bring):
    bring("ann@example.org,Ann\nbo@example.org,Bo\n")
    assert [card["back"] for card in learn.cards()] == ["Ann", "Bo"]


def test_bare_forms_of_a_listed_word_are_named_and_give_no_second_card(learn, bring, dictionaries):
    outcome = bring("studies\nstudied\nstudy\nbuilding\nbuild\n")
    assert set(words(learn)) == {"study", "building", "build"}
    assert "list.txt:1: 'studies' is a form of 'study'" in outcome["warnings"][0]
    assert bring("studied adj. 刻意的\nstudy v. 学习\n")["added"] == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"one,een\ntwo\0,twee\n", "list.txt:2: this line holds a NUL"),
        ("港口,harbor\n潮汐,tide\n\0\0\0\0".encode("gb18030"), "list.txt:3: this line holds a NUL"),
        (YOUDAO.replace("sea words", "<sea"), "list.txt:5: this is not valid XML"),
        ('<?xml version="1.0"?>\n<cards>\n<card>a</card>\n</cards>\n', "XML or a web page"),
        ("<item>\n<word>harbor</word>\n<trans>港口</trans>\n</item>\n", "XML or a web page"),
        ("%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\n", "a document, and no list"),
        ("1\n00:00:01,000 --> 00:00:02,000\nHello there.\n", "`learn mine` finds its words"),
        ("The sea was calm that night, and the boats lay still in the harbor.\n" * 3, "`learn mine` finds its words"),
        ("import os.path\n\ndef main(a, b):\n    try:\n        return go(a)\n", "looks like a program"),
    ],
)
def test_what_is_no_list_is_refused_with_its_cause(bring, content, cause):
    assert cause in bring(content, code=1)
