# ruff: noqa: E501
"""Model-written texts on keeping bees, in each format that a plan reads."""

import io
import textwrap
import zipfile

CHAPTERS = {
    "The colony": {
        "The queen": [
            "The queen is the only bee in a colony that lays fertilised eggs. In early summer she lays about 1,500 eggs a day, which is more than her own weight.",
            "A queen gives off a scent that the workers pass from mouth to mouth. As long as the scent reaches every comb, the workers know that she is well and raise no rival.",
            "Most keepers replace a queen after two years, because an old queen lays less and her colony is quicker to swarm. You should mark her back with a dot of paint so that she is easy to find.",
            "Think of the queen as the heart of the colony and not as its ruler. She gives no orders, and she eats only what she is fed.",
        ],
        "Worker bees": [
            "Worker bees are the unmated females that do all the labour of the hive. A strong colony holds about 50,000 workers at midsummer.",
            "A worker changes jobs as she ages. She cleans cells first, then feeds larvae, then builds comb and guards the door, and only in her last weeks flies out to forage.",
            "Summer workers wear out their wings and die within six weeks. Workers that hatch in autumn carry more fat and live until spring, so a keeper must protect that late brood.",
            "For example, a forager that finds a lime tree in flower dances on the comb, and the angle of her dance tells her sisters which way to fly.",
        ],
        "Drones": [
            "Drones are the males of the colony, and their one task is to mate with a young queen. They hatch from unfertilised eggs and have no sting.",
            "On warm afternoons drones from many hives gather high above the same fields, year after year. A virgin queen flies through the crowd and mates with a dozen of them.",
            "When the flowers end, the workers push the drones out to starve. A hive that still feeds drones in November has probably lost its queen.",
        ],
    },
    "The hive": {
        "Frames and comb": [
            "A frame is a wooden rectangle that holds one sheet of comb, so that the keeper can lift it out without tearing the nest. Ten frames hang side by side in each box.",
            "Frames must hang about 8 millimetres apart. Bees glue a narrower gap shut with resin and fill a wider gap with wild comb, and either one fixes the frame in place.",
            "Comb darkens as each larva leaves its cocoon behind. You should melt down the oldest third of the comb every spring, because old wax collects spores.",
        ],
        "The smoker": [
            "The smoker is a tin with bellows in which the keeper burns dry leaves or sacking. Cool smoke hides the alarm scent of the guards, so a disturbance does not spread.",
            "Give two puffs at the entrance and wait a minute before you lift the roof. Too much smoke drives the bees off the comb and taints the honey.",
            "Always test the smoke on your wrist first. Smoke that feels hot to you will singe their wings, and a handful of green grass on top cools it.",
        ],
        "Inspections": [
            "An inspection is a weekly look through the brood frames from April to July. It answers whether the queen is laying, whether there is room, and whether the brood is healthy.",
            "Choose a still, sunny noon, when the foragers are away and the open brood will not chill. Light the smoker first, and keep each frame above the box in case the queen falls.",
            "Eggs stand upright for one day only. Finding upright eggs therefore proves that the queen was there yesterday, and saves you the hunt for her.",
        ],
    },
    "The year": {
        "Swarming": [
            "Swarming is the way a colony reproduces: the old queen leaves with half the workers, and the rest raise a new queen. It happens mostly in May, when the hive is crowded.",
            "The first sign of swarming is a row of long cells hanging from the bottom of a frame. The swarm leaves about 8 days after eggs are laid in them, which is why inspections are weekly.",
            "To prevent it, move the old queen to a new box on the same stand. The flying bees return to her and behave as if they had already swarmed.",
        ],
        "Harvesting honey": [
            "Honey is nectar that the bees have dried until it holds less than 18 percent water. They cap a cell with wax only when the honey in it is ripe.",
            "Take only frames that are at least three quarters capped, because wet honey ferments in the jar. Slice off the caps and spin the frames in an extractor.",
            "Never take all the honey. A colony needs about 20 kilograms to reach spring, and syrup is a poorer food than what it gathered itself.",
        ],
        "Varroa mites": [
            "The varroa mite is a parasite that breeds inside sealed brood cells and feeds on the growing bee. It also carries viruses, which do more harm than its bite.",
            "Count the mites that drop onto a board under the hive for a week. More than 10 a day in July means that the colony must be treated at once.",
            "Treat straight after the harvest, so that the winter bees grow up healthy. Change the remedy from year to year, because mites soon resist a single one.",
        ],
    },
}
CONCEPTS = [name for chapter in CHAPTERS.values() for name in chapter]
CLUTTER = ("Basket", "cookies", "newsletter", "veils", "Trending", "Dave", "rights reserved", "Facebook", "Next lesson")


def markdown(chapters=CHAPTERS, title="Keeping bees"):
    parts = [f"# {title}"]
    for chapter, sections in chapters.items():
        parts.append(f"## {chapter}")
        for name, paragraphs in sections.items():
            parts += [f"### {name}", *paragraphs]
    return "\n\n".join(parts) + "\n"


def plain():
    parts = ["Keeping bees\n============"]
    for chapter, sections in CHAPTERS.items():
        parts.append(f"{chapter}\n{'-' * len(chapter)}")
        for name, paragraphs in sections.items():
            parts += [f"{name}\n{'~' * len(name)}", *(textwrap.fill(paragraph, 72) for paragraph in paragraphs)]
    return "\n\n".join(parts) + "\n"


def _body(chapter, advert=""):
    return f"<h1>{chapter}</h1>" + "".join(
        f'<h2 id="s{number}">{name}</h2>' + advert.join(f"<p>{text}</p>" for text in paragraphs)
        for number, (name, paragraphs) in enumerate(CHAPTERS[chapter].items())
    )


def page(chapter, author="Bee Club", date="2025-11-02", extra=""):
    """With the menus and banners of a real site, some of them unmarked."""
    advert = '<div class="inline-ad"><p>Our hand-sewn veils keep every keeper safe and smart all through the season.</p></div>'
    return f"""<!DOCTYPE html><html><head><title>{chapter} | Hive Notes</title>
{f'<meta name="author" content="{author}">' if author else ""}<meta property="article:published_time" content="{date}">
<script>document.write("<p>Basket</p>")</script></head><body class="has-sidebar">
<div id="x1">We use cookies to give you the best experience of our site. By going on you agree to that.</div>
<div><a href="/">Home</a> | <a href="/shop">Shop</a> | <a href="/basket">Basket</a></div>
<div class="layout with-sidebar"><div class="col">{_body(chapter, advert)}{extra}
<p>Enjoyed this? Join our newsletter and get a new lesson in your inbox every single week.</p>
<p><a href="/next">Next lesson: everything else that you need to know</a></p>
<h2>3 Comments</h2><p>Dave wrote: what a lovely article this is, I have kept bees for years and years and never knew any of it.</p>
<div class="shareBar"><p>Tell your friends on Facebook about this page and help us to grow.</p></div></div>
<div class="sidebar"><h2>Trending</h2><p>Ten hives that will amaze you, and many other stories that our readers love.</p></div></div>
<div>© 2026 Hive Notes. All rights reserved.</div></body></html>"""


def epub():
    data, names = io.BytesIO(), [f"c{number}" for number in range(len(CHAPTERS))]
    with zipfile.ZipFile(data, "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr(
            "META-INF/container.xml", '<container><rootfiles><rootfile full-path="O/b.opf"/></rootfiles></container>'
        )
        items = "".join(
            f'<item id="{n}" href="t%20x/{n}.xhtml" media-type="application/xhtml+xml"/>' for n in names[::-1]
        )
        spine = "".join(f'<itemref idref="{name}"/>' for name in names)
        head = '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Keeping bees</dc:title></metadata>'
        book.writestr(
            "O/b.opf", f'<package xmlns="urn:x">{head}<manifest>{items}</manifest><spine>{spine}</spine></package>'
        )
        for name, chapter in zip(names, CHAPTERS, strict=True):
            book.writestr(
                f"O/t x/{name}.xhtml",
                f'<?xml version="1.0"?><html><head><title/></head><body>{_body(chapter)}</body></html>',
            )
    return data.getvalue()


def pdf(has_text=True):
    """A page for each chapter, with a running head and a page number."""
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def names(**entries):
        return DictionaryObject(
            {NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v for k, v in entries.items()}
        )

    writer = PdfWriter()
    for number, (chapter, sections) in enumerate(CHAPTERS.items(), 1):
        lines = [(9, "Hive Notes, spring edition"), (18, chapter)]
        for name, paragraphs in sections.items():
            lines += [(14, name), *((10, line) for text in paragraphs for line in textwrap.wrap(text, 110))]
        shown = (
            f"BT /F1 {size} Tf 40 {800 - 18 * row} Td ({text}) Tj ET"
            for row, (size, text) in enumerate([*lines, (9, "Printed on 3 May"), (9, number)])
        )
        content = DecodedStreamObject()
        content.set_data("\n".join(shown).encode() if has_text else b"0 0 100 100 re f")
        sheet = writer.add_blank_page(595, 842)
        sheet[NameObject("/Resources")] = names(
            Font=names(F1=names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica"))
        )
        sheet.replace_contents(content)
    data = io.BytesIO()
    writer.write(data)
    return data.getvalue()


CHINESE = """<html><head><meta charset="gb2312"><title>绿茶入门_茶网</title></head><body>
<div class="nav"><a href="/">首页</a></div><h1>绿茶入门</h1>
<h2>一、杀青</h2><p>杀青是指用高温破坏鲜叶中酶的活性，使茶叶保持绿色。锅温通常在两百度以上，动作必须快，否则叶子会焦。杀青不足的茶带有青草气，汤色也容易变红。</p>
<h2>二、揉捻</h2><p>揉捻是把杀青后的叶子揉成条形的工序。它挤破叶片细胞，让茶汁附在表面，冲泡时更容易溶出。嫩叶应该轻揉，老叶则要趁热重揉，这样条索才紧。</p>
<h2>三、干燥</h2><p>干燥用于蒸发多余的水分，并让香气定型。成品茶的含水量应该低于百分之七，才能存放一年而不变质。炒干的茶香气高，烘干的茶外形更完整。</p>
<p>版权所有 茶网 京ICP备00000000号</p></body></html>"""
