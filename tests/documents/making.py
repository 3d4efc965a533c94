"""Small books of our own, in each format."""

import io
import zipfile

from plainlearn.documents.sources import read_source


def folder(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_source(root)


def outline(document):
    return [">" * (depth - 1) + section.title for depth, section in document.root.outline() if depth]


def epub(pages, contents="", extra=None):
    """`pages` are the bodies of the spine's files by name, and `contents` the items of its navigation."""
    items = "".join(f'<item id="{name}" href="{name}.xhtml" media-type="application/xhtml+xml"/>' for name in pages)
    items += '<item id="nav" href="nav.xhtml" properties="nav" media-type="application/xhtml+xml"/>'
    spine = "".join(f'<itemref idref="{name}"/>' for name in pages)
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="b.opf"/></container>',
        "b.opf": f"<package><metadata><title>Tides</title></metadata>{items}<spine>{spine}</spine></package>",
        "nav.xhtml": f'<html><body><nav epub:type="toc"><ol>{contents}</ol></nav></body></html>',
        **{f"{name}.xhtml": f"<html>{body}</html>" for name, body in pages.items()},
        **(extra or {}),
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w") as book:
        for name, text in files.items():
            if text is not None:
                book.writestr(name, text)
    return data.getvalue()


def pdf(pages, bookmarks=()):
    """A page is a list of lines, each a height, a font's name, a size and its texts by their distance from the left."""
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def names(entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, parents = PdfWriter(), {0: None}
    fonts = {
        font: names({"Type": NameObject("/Font"), "Subtype": NameObject("/Type1"), "BaseFont": NameObject(f"/{font}")})
        for font in ("Helvetica", "Courier")
    }
    for lines in pages:
        shown = (
            f"BT /{font} {size} Tf {left} {height} Td ({text}) Tj ET"
            for height, font, size, texts in lines
            for left, text in texts.items()
        )
        (content := DecodedStreamObject()).set_data("\n".join(shown).encode())
        sheet = writer.add_blank_page(595, 842)
        sheet[NameObject("/Resources")] = names({"Font": names(fonts)})
        sheet.replace_contents(content)
    for level, title, page in bookmarks:
        parents[level] = writer.add_outline_item(title=title, page_number=page, parent=parents[level - 1])
    writer.write(data := io.BytesIO())
    return data.getvalue()
