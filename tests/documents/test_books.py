import re

import pytest

from plainlearn.documents.body import passages_of
from plainlearn.documents.kept import as_kept, from_kept
from plainlearn.documents.sources import read_source
from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError
from tests.documents.making import folder, outline
from tests.driver import corpus

# By name they would come in another order.
PAGES = {
    "tides.md": "# Tides\n\nThe sea rises.",
    "neaps.md": "# Neaps\n\nThey are small.",
    "ebb.md": "# Ebb\n\nThe sea falls.",
}


def under(name, pages=PAGES):
    return {f"{name}/{file}": text for file, text in pages.items()}


def linked(title, following="", above="index.html"):
    links = f'<link rel="next" href="{following}"><link rel="up" href="{above}">'
    return f'<html><head><meta name="generator" content="Sphinx">{links}</head><h1>{title}</h1><p>It is so.</p></html>'


BOOKS = {
    "mdBook": {
        "src/SUMMARY.md": "# Summary\n- [T](tides.md)\n  - [N](./neaps.md)\n- [Draft]()\n- [E](ebb.md)",
        **under("src"),
    },
    "the fuller of two summaries": {
        "old/SUMMARY.md": "- [A](a.html)\n- [B](b.html)",
        "src/SUMMARY.md": "- [T](tides.md)\n  - [N](neaps.md)\n- [E](ebb.md)",
        **under("src"),
    },
    "d2lbook": {
        **PAGES,
        "index.md": "# Sea\n\n```toc\n:maxdepth: 1\n\ntides\nebb\n```",
        "tides.md": "# Tides\n:label:`t`\n\nThey rise.\n\n```toc\nneaps\n```",
    },
    "docsify": {"_sidebar.md": "* [T](/tides)\n  * [N](neaps.md 'n')\n* [E](ebb)\n* [Out](https://e.org)", **PAGES},
    "MkDocs": {
        "mkdocs.yml": "site_name: Sea\nemoji: !!python/name:a.b\n"
        "nav:\n- Tides:\n  - index.md\n  - N: neaps.md\n- ebb.md",
        **under("docs", {name.replace("tides", "index"): text for name, text in PAGES.items()}),
    },
    "Jupyter Book": {"_toc.yml": "chapters:\n- file: tides\n  sections:\n  - file: neaps\n- file: ebb", **PAGES},
    "chapters.yml": {
        "chapters.yml": "- tides.md: T\n- ebb.md: E",
        "docs/ebb.md": PAGES["ebb.md"],
        "docs/tides.md": f"{PAGES['tides.md']}\n\n#{PAGES['neaps.md']}",
    },
    "Sphinx": {
        "docs/index.rst": "Sea\n===\n\nGuide\n-----\n\n.. toctree::\n   :maxdepth: 2\n\n   tides\n   E <ebb>\n",
        "docs/tides.rst": "Tides\n=====\n\nThe sea rises.\n\n.. toctree::\n   :glob:\n\n   more/*\n",
        "docs/more/neaps.md": PAGES["neaps.md"],
        "docs/ebb.rst": "Ebb\n===\n\nThe sea falls.",
    },
    "AsciiDoc": {
        "sea.adoc": "= Sea\nA. Writer\n\ninclude::t.adoc[]\n\ninclude::n.adoc[leveloffset=+2]\n\ninclude::e.adoc[]\n",
        "t.adoc": "== Tides\n\nThe sea rises.",
        "n.adoc": "= Neaps\n\nThey are small.",
        "e.adoc": "Ebb\n---\n\nThe sea falls.",
    },
    "numbers": {"2-a/README.md": PAGES["tides.md"], "2-a/1.md": PAGES["neaps.md"], "10-b.md": PAGES["ebb.md"]},
    "weights": {
        "t/_index.md": "---\nweight: 1\n---\n" + PAGES["tides.md"],
        "t/n.md": PAGES["neaps.md"],
        "e.md": "---\ntitle: Ebb\nweight: 2\n---\nThe sea falls.",
    },
    "links from page to page": {
        "index.html": linked("Sea", "t.html", ""),
        "t.html": linked("Tides", "n.html").replace("It is so", "It rises"),
        "n.html": linked("Neaps", "e.html", "t.html").replace("It is so", "They are small"),
        "e.html": linked("Ebb"),
    },
}


@pytest.mark.parametrize("kind", BOOKS)
def test_a_folder_is_read_in_its_authors_order(tmp_path, kind):
    book = folder(tmp_path / "sea", BOOKS[kind])
    assert (outline(book), book.is_ordered, book.problems) == (["Tides", ">Neaps", "Ebb"], True, ())
    assert from_kept(as_kept(book), book.name).root == book.root


def test_what_is_left_out_is_named(tmp_path):
    stamp = "*This page is a part of the Sea Book.*\n\n"
    pages = {
        f"{name}.md": f"{stamp}# {name}\n\nOn {name}." for name in ("Preface", "A", "B", "Glossary", "License", "Old")
    }
    summary = "".join(f"- [{name}]({name})\n" for name in [*list(pages)[:-1], "lost.md"])
    book = folder(tmp_path / "sea", {"SUMMARY.md": summary, **pages})
    assert [(each.role, each.body) for each in book.chapters] == [
        ("front", "On Preface."), ("text", "On A."), ("text", "On B."), ("reference", "On Glossary."),
    ]  # fmt: skip
    assert book.left_out == ("Old.md", "License")
    assert list(map(str, book.problems)) == [
        "SUMMARY.md:1: lost.md is not in the source's folder, so it is not included"
    ]


def test_a_heap_of_files_says_that_it_has_no_order(tmp_path):
    assert not folder(tmp_path / "sea", PAGES).is_ordered
    with pytest.raises(LearnError, match="holds no Markdown"):
        folder(tmp_path / "none", {"a.png": ""})


INCLUDES = {
    "a.md": "```\n{{{{#include {0}}}}}\n```\n\n{{* {0} hl[1] *}}\n\n"
    "--8<-- \"{0}\"\n\n[x]({0} ':include')\n\n```{{include}} {0}\n```\n",
    "a.rst": ".. include:: {0}\n\n.. literalinclude:: {0}\n\n"
    ".. raw:: html\n   :file: {0}\n\n.. csv-table::\n   :file: {0}\n",
    "a.adoc": "include::{0}[]\n",
}


@pytest.mark.parametrize("name", INCLUDES)
@pytest.mark.parametrize("target", ["inner.py", "../outer.py", "ABSOLUTE", "link.py", ".hidden/outer.py"])
def test_an_include_reads_only_inside_the_source(tmp_path, name, target):
    (outer := tmp_path / "outer.py").write_text("taken")
    (root := tmp_path / "sea").mkdir()
    (root / "link.py").symlink_to(outer)
    text = "Before.\n\n" + INCLUDES[name].format(target.replace("ABSOLUTE", str(outer)))
    book = folder(root, {name: text, "inner.py": "taken", ".hidden/outer.py": "taken"})
    assert ("taken" in as_kept(book), not book.problems) == (target == "inner.py",) * 2


def test_an_include_takes_the_lines_that_it_names(tmp_path):
    code = "zero\n// ANCHOR: all\none\n// ANCHOR: a\ntwo\n// ANCHOR_END: a\nthree\n"
    page = "".join(f"```\n{{{{#include a.rs:{part}}}}}\n```\n\n" for part in ("a", "all", "1:1"))
    passages = passages_of(folder(tmp_path / "sea", {"a.md": page, "a.rs": code}).root.body)
    assert [passage.text for passage in passages] == ["two", "one\ntwo\nthree", "zero"]


def test_pictures_past_the_limit_are_left_out_with_one_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1500)
    pictures = {f"{name}.png": name * 1000 for name in "abc"}
    book = folder(tmp_path / "sea", {"a.md": "See.\n\n![](a.png)\n\n![](b.png)\n\n![](c.png)", **pictures})
    assert (list(book.pictures.values()), len(book.problems), book.root.body.count("![")) == ([b"a" * 1000], 1, 1)


def test_loops_are_named_and_each_page_is_read_once(tmp_path):
    book = folder(
        tmp_path / "sea",
        {
            "index.rst": "Sea\n===\n\n.. toctree::\n\n   a\n   c\n",
            "a.rst": "A\n==\n\nOne.\n\n.. toctree::\n\n   b\n",
            "b.rst": "B\n==\n\nTwo.\n\n.. toctree::\n\n   a\n",
            "c.rst": "C\n==\n\nThree.\n\n.. include:: c.rst\n",
        },
    )
    assert outline(book) == ["A", ">B", "C"]
    assert list(map(str, book.problems)) == [
        "b.rst:1: its contents lead in a circle (a.rst → b.rst → a.rst), so each page is read once",
        "c.rst:1: c.rst includes itself, so it is included once",
    ]


def test_a_broken_list_of_chapters_is_named_with_its_line(tmp_path):
    with pytest.raises(LearnError, match=r"^mkdocs\.yml:2: this list of chapters is not valid YAML"):
        folder(tmp_path / "sea", {"mkdocs.yml": "nav:\n- a: b: c\n", **under("docs")})


@pytest.mark.parametrize(
    ("name", "count", "first", "last"),
    [
        ("nomicon", 13, "Introduction", "Beneath std"),
        ("click", 19, "Why Click?", "Upgrading To Newer Releases"),
        ("bash", 21, "Bash 简介", "命令提示符"),
        ("whirlwind", 14, "Introduction", "Modules and Packages"),
        ("origin-of-species.epub", 16, "Introduction", "Recapitulation and Conclusion"),
    ],
)
def test_real_books_have_their_chapters_and_no_markup(name, count, first, last):
    book = read_source(corpus(f"books/{name}"))
    titles = [chapter.title for chapter in book.chapters if chapter.role == "text"]
    assert (len(titles), titles[0], titles[-1]) == (count, first, last)
    texts = (each.text for section in book.sections for each in passages_of(section.body) if each.kind != "code")
    markup = re.compile(r"^\.\. |:\w+:`|\{\{#|\*\*|\]\(|</?(?:div|span|p|a|img)\b")
    assert [text for text in texts if markup.search(re.sub("`[^`]*`", "", text))] == []
