import base64
import io
import json

import pytest

from plainlearn.documents.body import passages_of
from plainlearn.documents.sources import read_bytes
from plainlearn.workspace.errors import LearnError
from tests.documents.making import epub, folder, outline, pdf
from tests.plans import material
from tests.web.serving import PNG

WRITTEN = {
    "a.md": """# Tides
The *sea* rises by `2 * h` at $t_0$.

!!! warning
    Mind the rocks.

Neap
: A small tide.

1. Wait.
2. Sail.

| Port | Range |
|---|---|
| Hull | 7 |

```python
if high:
    sail()
```

$$h = a^2$$

![A wave](wave.png)
""",
    "a.rst": """Tides
=====

.. index:: tide

The *sea* rises by ``2 * h`` at :math:`t_0`.

.. warning:: Mind the rocks.

Neap
   A small tide.

#. Wait.
#. Sail.

==== =====
Port Range
==== =====
Hull 7
==== =====

.. code-block:: python
   :linenos:

   if high:
       sail()

.. math:: h = a^2

.. image:: wave.png
   :alt: A wave
""",
    "a.adoc": """= Tides
:what: sea

(((tide)))
The _{what}_ rises by `2 * h` at stem:[t_0].

WARNING: Mind the rocks.

Neap:: A small tide.

. Wait.
. Sail.

|===
|Port |Range
|Hull |7
|===

[source,python]
----
if high:
    sail()
----

[stem]
++++
h = a^2
++++

image::wave.png[A wave]
""",
    "a.html": """<html><head><meta name="generator" content="Sphinx"></head><body><nav><a href="b.html">Next</a></nav>
<h1>Tides<a class="headerlink" href="#t">¶</a></h1>
<p>The <i>sea</i> rises by <code>2 * h</code> at <span class="math">\\(t_0\\)</span>.</p>
<div class="admonition warning"><p class="admonition-title">Warning</p><p>Mind the rocks.</p></div>
<dl><dt>Neap</dt><dd>A small tide.</dd></dl><ol><li>Wait.<li>Sail.</ol>
<table><tr><th>Port<th>Range<tr><td>Hull<td>7</table>
<pre class="language-python">if high:\n    sail()</pre>
<math display="block"><annotation encoding="application/x-tex">h = a^2</annotation></math>
<img src="wave.png" alt="A wave"><footer>All rights reserved.</footer></body></html>""",
}
BODY = """The *sea* rises by `2 * h` at $t_0$.

> **Warning**
>
> Mind the rocks.

**Neap**: A small tide.

1. Wait.
2. Sail.

| Port | Range |
| --- | --- |
| Hull | 7 |

```python
if high:
    sail()
```

$$
h = a^2
$$

![A wave]({picture})"""


def bodies(text, name):
    return {section.title: section.body for section in read_bytes(text.encode(), name).sections}


@pytest.mark.parametrize("name", WRITTEN)
def test_every_markup_gives_the_same_body(tmp_path, name):
    page = folder(tmp_path / "sea", {name: WRITTEN[name].replace("\n", "\r\n"), "wave.png": PNG})
    ((picture, data),) = page.pictures.items()
    assert (page.title, page.root.body, data) == ("Tides", BODY.format(picture=picture), PNG)
    kinds = ["paragraph", "admonition", "definition", "list", "table", "code", "formula", "figure"]
    assert [passage.kind for passage in passages_of(page.root.body)] == kinds


@pytest.mark.parametrize(
    ("name", "text", "body"),
    [
        ("a.md", "10<sup>9</sup> of CO<sub>2</sub> on the 2<sup>nd</sup>.", "10⁹ of CO₂ on the 2nd."),
        ("a.md", "用**潮汐（tide）**来算。", "用**潮汐（tide）** 来算。"),
        ("a.md", "<center>**Ports**</center>\n\nUse Vec<T> here.", "**Ports**\n\nUse Vec\\<T> here."),
        ("a.md", '=== "C"\n\n    ```c\n    x;\n    ```\n\n=== "Go"\n\n    ```go\n    x\n    ```', "```c\nx;\n```"),
        (
            "a.rst",
            ".. click:run::\n\n   invoke(sail, args=['-n', 'a b'])",
            "```console\n$ sail -n 'a b'\n# The output is not in this source. Run it to see.\n```",
        ),
        (
            "a.rst",
            ".. click:run::\n\n   invoke(sail, args=['a'])\n\n.. click:run::\n\n   invoke(row, args=['b'])",
            "```console\n$ sail a\n# The output is not in this source. Run it to see.\n```\n\n```console\n$ row b\n```",
        ),
        ("a.html", "<pre>For knots, see linkgit:git-tie[1].</pre>", "```\nFor knots, see git-tie(1).\n```"),
        ("a.html", "<p>Put [PATCH] or a[0] before $HOME.</p>", "Put [PATCH] or a[0] before $HOME."),
        (
            "a.html",
            "<h1>a</h1><p>[a](b) costs $1 or $2 at the dock [^1].</p>",
            "\\[a\\](b) costs \\$1 or \\$2 at the dock \\[^1\\].",
        ),
        ("a.rst", "See :func:`~sea.rise` and :ref:`this <x>`.\n\n.. versionadded:: 2", "See `rise()` and this."),
        (
            "a.md",
            '<Listing number="2" caption="A boat">\n\nIt floats.\n\n</Listing>',
            "*Listing 2: A boat*\n\nIt floats.",
        ),
        ("a.md", ":begin_tab:`mxnet`\nRow.\n:end_tab:\n\n:begin_tab:`pytorch`\n(**Sail.**)\n:end_tab:\n", "Sail."),
        ("a.md", "So:\n$$a =\nb$$\nholds.", "So:\n\n$$\na =\nb\n$$\n\nholds."),
        ("a.txt", "It is \x1b[32mgreen\x1b[0m.", "It is green."),
        ("a.txt", "A har-\nbor is a well-\nknown harbor.", "A harbor is a well-known harbor."),
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n<i>[wind] Come</i>\n过来\n\n2\n00:00:02,100 --> 00:00:03,000\nhere.",
            "Come here.",
        ),
    ],
)
def test_the_marks_of_one_generator_leave_no_trace(name, text, body):
    assert bodies(text, name) == {"a": body}


def test_autodoc_takes_docstrings_and_runs_nothing(tmp_path):
    code = 'raise SystemExit\ndef rise(self, by):\n    """Go *up*.\n\n    :param by: How far.\n    """\n'
    page = "Calls\n=====\n\n.. autofunction:: sea.rise\n\n.. autoclass:: sea.Lost\n"
    book = folder(tmp_path / "sea", {"calls.rst": page, "src/sea/core.py": code})
    lost = "**`sea.Lost`**: Its description is not in this source."
    assert book.root.body == f"**`sea.rise(by)`**: Go *up*.\n\n- by: How far.\n\n{lost}"
    assert "code that is not in the source's folder" in book.problems[0].message


def test_a_notebook_keeps_what_its_code_printed_and_drew():
    drawn = {"data": {"image/png": base64.b64encode(PNG).decode(), "text/plain": "<Figure size 1x1>"}}
    cells = [
        {"cell_type": "markdown", "source": ["# Tides\n", "Try it."]},
        {"cell_type": "code", "source": "1 + 1", "outputs": [{"data": {"text/plain": ["2"]}}, drawn]},
    ]
    page = read_bytes(json.dumps({"cells": cells, "metadata": {"language_info": {"name": "r"}}}).encode(), "a.ipynb")
    assert page.root.body == f"Try it.\n\n```r\n1 + 1\n```\n\n```output\n2\n```\n\n![]({next(iter(page.pictures))})"


def test_a_man_page_keeps_its_headings_and_whole_words():
    page = (
        "HIVE(1)   Manual   HIVE(1)\n\nNAME\n     hive - a box\n\nBROOD FRAMES\n     Run the com\u2010\n     mand.\n\n"
    )
    page += "   Wax sheets\n     They melt.\n\nBSD   May 2020   BSD\n"
    assert bodies(page, "h.txt") == {
        "hive": "hive - a box",
        "Brood frames": "Run the command.",
        "Wax sheets": "They melt.",
    }


def test_text_in_oddly_named_boxes_stays_and_bylines_go():
    first, second, third = material.CHAPTERS["The year"]["Swarming"]
    boxes = f'<p class="paywall">{first}</p><div class="widget"><p>{second}</p><p>{third}</p></div>'
    page = material.page("The hive", extra=f"<h2>Swarming</h2><p>By A. Keeper, 3 May</p>{boxes}")
    assert bodies(page, "a.html")["Swarming"].split("\n\n") == [first, second, third]


def test_an_epub_takes_its_titles_from_its_contents_and_loses_its_colophon():
    pages = {
        "z": '<body><p class="big">I</p><p>It rises.</p><p id="n">Neaps</p><p>They are small.</p></body>',
        "y": "<body><p>So they stay.</p></body>",
        "x": "<body><h2>Ebb</h2><p>It falls.</p><p>*** END OF THE PROJECT GUTENBERG EBOOK ***</p><p>Terms.</p></body>",
        "w": '<body epub:type="colophon"><p>Set in Garamond.</p></body>',
    }
    contents = '<li><a href="z.xhtml">I. Flood</a><ol><li><a href="z.xhtml#n">Neaps</a></li></ol></li>'
    book = read_bytes(
        epub(pages, f'{contents}<li><a href="x.xhtml">Ebb</a></li><li><a href="w.xhtml">Made</a></li>'), "a"
    )
    assert (book.title, outline(book), book.left_out) == ("Tides", ["Flood", ">Neaps", "Ebb"], ("Made",))
    assert [section.body for section in book.sections[2:]] == ["They are small.\n\nSo they stay.", "It falls."]


def printed(number, *lines):
    return [(810, "Helvetica", 9, {50: f"Section {'abc'[number]}", 500: number + 7}), *lines]


def test_a_pdf_follows_its_outline_and_keeps_paragraphs_code_and_tables():
    full = "The sea comes in twice a day, and twice a day it leaves the"
    pages = [
        printed(0, (700, "Helvetica", 16, {50: "1 Flood"}), (670, "Helvetica", 10, {50: f"{full} har-"}),
                (658, "Helvetica", 10, {50: f"bor. {full}"})),
        printed(
            1, (760, "Helvetica", 10, {50: "shore."}), (730, "Helvetica", 10, {50: "Neaps"}),
            (700, "Courier", 10, {50: "if high:"}), (688, "Courier", 10, {74: "sail"}),
        ),
        printed(
            2, (760, "Helvetica", 16, {50: "2 Ebb"}), (730, "Helvetica", 10, {50: "Port", 150: "Range"}),
            (718, "Helvetica", 10, {50: "Hull", 150: "very"}), (706, "Helvetica", 10, {150: "large"}),
            (694, "Helvetica", 10, {50: "Rye", 150: "small"}),
        ),
    ]  # fmt: skip
    steps = []
    data = pdf(pages, [(1, "1 Flood", 0), (2, "Neaps", 1), (1, "2 Ebb", 2)])
    book = read_bytes(data, "sea.pdf", progress=lambda *step: steps.append(step))
    assert [(section.title, section.anchor, section.body) for section in book.sections[1:]] == [
        ("Flood", "page=1", f"{full} harbor. {full} shore."),
        ("Neaps", "page=2", "```\nif high:\n    sail\n```"),
        ("Ebb", "page=3", "| Port | Range |\n| --- | --- |\n| Hull | very large |\n| Rye | small |"),
    ]
    assert steps == [(1, 3), (2, 3), (3, 3)]


def test_a_pdf_that_opens_with_a_chapter_is_not_named_after_it():
    assert outline(read_bytes(material.pdf(), "bees.pdf"))[0] == next(iter(material.CHAPTERS))


def test_a_title_keeps_a_name_in_capitals_and_loses_its_number():
    page = "## 1. THE TIDES\n\n" + "They rise. " * 30 + "\n\n### HISTSIZE\n\nA.\n\n### By `#`\n\nB.\n\n## SUMMARY\n\nC."
    assert list(bodies(page, "a.md")) == ["The tides", "HISTSIZE", "By #", "Summary"]


SOUND = {"a": "<body><p>It rises.</p></body>"}


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.epub", lambda: epub(SOUND)[:300], "is damaged"),
        ("a.epub", lambda: epub(SOUND, extra={"a.xhtml": None}), "is damaged"),
        ("a.epub", lambda: epub(SOUND, extra={"b.opf": "no XML"}), "is damaged"),
        ("a.epub", lambda: epub(SOUND, extra={"META-INF/encryption.xml": '<R URI="a.xhtml"/>'}), "DRM"),
        ("a.epub", lambda: epub({"a": '<body><img src="a.png"></body>'}, extra={"a.png": PNG}), "only pictures"),
        ("a.pdf", lambda: pdf([[], []]), "run OCR"),
        ("a.pdf", lambda: b"%PDF-1.4 and no more", "is damaged"),
        ("a.ipynb", lambda: b'{"cells": 1}', "open it in Jupyter"),
        ("a.docx", lambda: b"PK\x03\x04", "save it as"),
    ],
)
def test_a_broken_file_is_named_with_its_cause(name, make, cause):
    with pytest.raises(LearnError, match=f"^{name}: .*{cause}"):
        read_bytes(make(), name)


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256"])
def test_an_encrypted_pdf_opens_unless_it_needs_a_password(algorithm):
    from pypdf import PdfWriter

    def encrypted(password):
        writer = PdfWriter(clone_from=io.BytesIO(material.pdf()))
        writer.encrypt(password, "the owner's", algorithm=algorithm)
        writer.write(data := io.BytesIO())
        return data.getvalue()

    assert read_bytes(encrypted(""), "a.pdf").prose == read_bytes(material.pdf(), "a.pdf").prose != ""
    with pytest.raises(LearnError, match="locked"):
        read_bytes(encrypted("secret"), "a.pdf")
