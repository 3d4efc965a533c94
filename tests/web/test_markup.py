import random
import re
from html.parser import HTMLParser

import pytest

from plainlearn.web import markup
from plainlearn.web.markup.macros import macros_for
from plainlearn.web.markup.pieces import code
from plainlearn.workspace.paths import Workspace
from tests.web.serving import PNG

OWL = '<img src="/media/decks/owl.png" alt="{}"{}>'
STAR = '<mo lspace="0.2222em" rspace="0.2222em">∗</mo>'
STARRED = f"<msub><mi>b</mi><mn>1</mn></msub>{STAR}<msub><mi>c</mi><mn>2</mn></msub>{STAR}"


@pytest.fixture
def shown(learn):
    learn.write("decks/owl.png", PNG)
    learn.write("decks/hoot.mp3", b"")
    return lambda text: re.sub(
        r"^<p[^>]*>|</p>$", "", markup.document(Workspace(learn.root), "decks/deck.md", text).strip()
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("List<String> and <div>", "List&lt;String&gt; and &lt;div&gt;"),
        ("Is <b></b> or <br> bold?", "Is &lt;b&gt;&lt;/b&gt; or &lt;br&gt; bold?"),
        ("</main></form>", "&lt;/main&gt;&lt;/form&gt;"),
        ("H<sub>2</sub>O<br>x <!-- 2 -->", "H<sub>2</sub>O<br>\nx"),
        ("<ruby>漢<rt>かん</rt></ruby>", "<ruby>漢<rt>かん</rt></ruby>"),
        ('<span class="top" style="position:fixed; color: red">x</span>', '<span style="--ink:red">x</span>'),
        ("**注意：**这里", "<strong>注意：</strong>这里"),
        ("1984.", "1984."),
        ("__init__ and 2*3*4", "__init__ and 2*3*4"),
        ("$3 or $5", "$3 or $5"),
        ("$a<b_1*c_2*d$", f'<span class="maths"><math><mi>a</mi><mo>&lt;</mo>{STARRED}<mi>d</mi></math></span>'),
        ("`$x$ <b>y</b>`", "<code>$x$ &lt;b&gt;y&lt;/b&gt;</code>"),
        ("==this== but a==b==c", "<mark>this</mark> but a==b==c"),
        ("df[['a']] [[1, 2]] [[ -f x ]]", "df[['a']] [[1, 2]] [[ -f x ]]"),
        ("![an owl](owl.png)", OWL.format("an owl", "")),
        ("![[OWL.png|300]]", OWL.format("", ' width="300"')),
        ('<img width=20 alt="a" src="owl.png" onerror="x">', OWL.format("a", ' width="20"')),
        ("[sound:hoot.mp3]", '<audio src="/media/decks/hoot.mp3" aria-label="sound" controls playsinline></audio>'),
    ],
)
def test_markup_is_kept_and_anything_else_stays_as_text(shown, text, expected):
    assert shown(text).strip() == expected


def test_a_picture_on_another_site_is_only_a_link(shown):
    html = shown("![a map](https://example.test/map.png) [a note](other%20note.md) [[Note|its alias]]")
    assert "<img" not in html and re.findall('href="([^"]*)"', html) == ["https://example.test/map.png"]
    assert ">its alias</a>" in html


def test_tables_and_highlighted_code(shown):
    html = shown("| a | b |\n|---|--:|\n| $x|y$ | 2 |\n\n```python\ndef f(): return '<'\n```\n\n```nosuch\n<\n```")
    assert '<td style="text-align:right">2</td>' in html and re.search(
        "<math><mi>x</mi><mo[^>]*>[|]</mo><mi>y</mi>", html
    )
    assert '<span class="k">def</span>' in html and "<pre><code>&lt;</code></pre>" in html


@pytest.mark.parametrize(
    ("text", "hidden", "marked"),
    [
        ("a {{c1::**b** c::hint}} d", "[hint]", ["b", " c"]),
        ("Steps:\n{{c1::- one\n- two}}", "[...]", ["one", "two"]),
        ("x\n```python\nprint({{c1::1}})\n```", "[...]", ["1"]),
        ("Run:\n{{c1::```\nls\n```}}", "[...]", ["ls"]),
    ],
)
def test_a_deletion_is_marked_wherever_it_stands(learn, text, hidden, marked):
    learn.deck(f"C: {text}\n")
    with learn.collection() as collection:
        front, back = (side(collection.workspace, collection.cards()[0]) for side in (markup.front, markup.back))
    marks = re.compile('<mark class="cloze">(.*?)</mark>')
    assert ("".join(marks.findall(front)), marks.findall(back)) == (hidden, marked)


def test_a_words_only_meaning_has_no_dash(learn):
    learn.write("words/fi.json", '{"five": "5"}')
    with learn.collection() as collection:
        assert markup.back(collection.workspace, collection.cards()[0]).strip() == "<p>5</p>"


def test_no_mixture_of_syntax_gives_a_tag_or_attribute_of_the_cards_choosing(learn, shown):
    class Judge(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag not in ("script", "svg", "form", "style", "main"), text
            for name, value in attributes:
                assert not name.startswith("on") and not (name in ("href", "src") and "script:" in value), text

    pieces = [
        "<script>", "</script>", "<b onclick=x>", "</b>", "<a href='javascript:x'>", "</a>", '<a lang="', '">', "<svg>",
        "<img src=owl.png ", "onerror=x", ">", "<", '"', "$", "$$", "`", "\n```html\n", "\n```\n", "\n\n", "![", "](",
        ")", "owl.png", "![[", "]]", "&#xe0f2;0&#xe0f3;", "&#xe0f0;", "\ue0f2", "<table>", "</table>", "<!--",
        "-->", "|",
    ]  # fmt: skip
    chance = random.Random(9)
    for _round in range(600):
        text = "".join(chance.choices(pieces, k=chance.randint(2, 14)))
        Judge().feed(shown(text) + str(markup.brief(text, Workspace(learn.root), "decks/deck.md")))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_macros_in_the_way_of_hashcards_and_of_latex(learn, encoding):
    text = (
        "% 常用的宏定义，放在这里\n\\usepackage{amsmath}\n\\R \\mathbb{R}\n  \\pc\t#1\\% % a share\n\\C \\mathbb{Z}\n"
        "\\newcommand{\\pair}[2]{\n(#1, \\{#2)}\\renewcommand*\\e{x}\n\\def\\half#1{#1/2}\n\\let\\eps\\varepsilon\n"
        "\\DeclareMathOperator*{\\argmax}{arg\\,max}\n\\newcommand{\\opt}[1][n]{#1}\n\\newcommand{\\open}{{x}\n"
    )
    learn.write("macros.tex", text.replace("\n", "\r\n").encode(encoding))
    learn.write("decks/maths/macros.tex", "\\C \\mathbb{C}")
    problems = []
    assert macros_for(Workspace(learn.root), "decks/maths/a.md", problems) == {
        "\\R": "\\mathbb{R}", "\\pc": "#1\\%", "\\C": "\\mathbb{C}", "\\pair": "\n(#1, \\{#2)", "\\e": "x",
        "\\half": "#1/2", "\\eps": "\\varepsilon", "\\argmax": "\\operatorname*{arg\\,max}",
    }  # fmt: skip
    assert [(problem.file, problem.line) for problem in problems] == [("macros.tex", 11), ("macros.tex", 12)]


def test_a_python_prompt_is_highlighted_without_being_named():
    assert '<span class="gp">&gt;&gt;&gt; </span>' in code(">>> 2 + 2\n4", "")
    assert "<span" not in code(">>> 2 + 2\n4", "nonesuch")


@pytest.mark.parametrize("language", ["console", "pycon", "psql", "rconsole", "irb", "ps1con", "python"])
def test_highlighting_keeps_the_last_line(language):
    assert "last" in code("$ first\nlast\n", language)


@pytest.mark.parametrize("text", ["What is it?", "港口，码头", "It ends. ", "a  b", "www. org", "x 1. y", "Ünï; 2"])
def test_plain_text_is_shown_as_markdown_would_show_it(learn, text):
    with learn.collection() as collection:
        workspace = collection.workspace
        assert markup.document(workspace, "a.md", text) == markup.article(workspace, "a.md", text)
