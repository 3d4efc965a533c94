"""Adding and editing in Chromium: what only the scripts do."""

import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.web.serving import PNG, serving, wav
from tests.web.test_editing import HEART, TEMPLATES

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
GIVE = """(target, [how, bytes]) => {
  const files = new DataTransfer();
  files.items.add(new File([new Uint8Array(bytes)], "given"));
  const init = { bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files };
  target.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
}"""
LOSE_A_REPLY = """() => {
  const real = fetch;
  window.fetch = async (url, options) => {
    const response = await real(url, options);
    if (!url.includes("/edit")) return response;
    window.fetch = real;
    throw new TypeError("lost");
  };
}"""


@pytest.fixture
def page(browser, request):
    context, faults = browser.new_context(**getattr(request, "param", {})), []
    context.on("weberror", lambda error: faults.append(error.error))
    yield context.new_page()
    context.close()
    assert faults == []


def visit(page, address):
    page.goto(address)
    expect(page.locator(".preview h2")).to_be_visible()


def added(page, count):
    page.click(".committing .primary")
    expect(page.locator(".added li")).to_have_count(count)


def photo(size):
    Image.new("RGB", size, "teal").save(data := io.BytesIO(), "JPEG")
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data.getvalue()}


def test_cards_are_added_one_after_another_by_keyboard(learn, site, page):
    learn.deck(TEMPLATES, "words.yaml")
    learn("add", "-d", "words", "-f", "Word=hond", "-f", "Meaning=dog")
    visit(page, f"{site.url}/add")
    page.select_option("[name=deck]", "")
    page.keyboard.type("sea")
    page.fill("[name=tags]", "x")
    page.fill("[name=front]", "Hond")
    page.fill("[name=back]", "$x$")
    expect(page.locator(".preview .twin")).to_contain_text("dog")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".added li")).to_have_count(1)
    page.keyboard.type("Tides rise twice")
    for key in ("Control+Shift+ArrowLeft", "Control+Shift+C"):
        page.keyboard.press(key)
    expect(page.locator(".preview mark").first).to_be_visible()
    added(page, 2)
    assert learn.read("decks/sea.md") == "Q: Hond\nA: $x$\nTags: x\n\nC: Tides rise {{c1::twice}}\nTags: x\n"
    page.select_option("[name=deck]", "words")
    page.fill("[name='field.Word']", "kat")
    page.reload()
    expect(page.locator(".chips[data-of-deck]")).to_be_attached()
    expect(page.locator("[value=fields]")).to_be_checked()
    page.fill("[name='field.Meaning']", "cat")
    added(page, 1)
    assert learn.card("kat")["deck"] == "words"


def test_a_save_without_a_server_keeps_the_text_over_a_reload_and_back(learn, page):
    deck = learn.deck("Q: a\nA: b\n")
    with serving(learn) as site:
        page.goto(f"{site.url}/cards")
        visit(page, address := f"{site.url}/cards/{learn.cards()[0]['id']}/edit?back=/cards%3Fq%3Dc%23here")
    page.fill("[name=back]", "c: d")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".committing .notice").first).to_contain_text("not saved yet")
    with serving(learn, port=site.port):
        for leave in (page.reload, lambda: (page.go_back(), page.goto(address))):
            leave()
            expect(page.locator("[name=back]")).to_have_value("c: d")
        page.evaluate(LOSE_A_REPLY)
        page.click("[value=save]")
        expect(page.locator(".committing .notice").first).to_contain_text("not saved yet")
        page.click("[value=save]")
        page.wait_for_url("**/cards?q=c#here")
        assert deck.read_text() == "Q: a\nA: c: d\n" and len(learn.events("link")) == 1
        visit(page, address)
        page.fill("[name=back]", "mine")
        deck.write_text("Q: a\nA: c: d\nExtra: theirs\n")
        page.click("[value=save]")
        expect(page.locator(".conflict")).to_contain_text("theirs")
        deck.write_text("")
        page.reload()
        expect(page.locator(".left")).to_contain_text("mine")


def test_deleting_is_undone_after_a_restart(learn, page):
    deck = learn.deck(text := "Q: a\nA: b\n")
    with serving(learn) as site:
        visit(page, f"{site.url}/cards/{learn.cards()[0]['id']}/edit")
        page.click("[value=delete]")
        page.wait_for_url("**/deleted*")
    assert not learn.cards()
    with serving(learn, port=site.port):
        page.click("[name=deletion]")
        page.wait_for_url("**restored*")
    assert deck.read_text() == text


def test_files_are_pasted_dropped_and_photographed(learn, site, page):
    visit(page, f"{site.url}/add")
    page.locator("[name=front]").evaluate(GIVE, ["paste", list(PNG)])
    page.wait_for_function("() => document.forms[0].front.value")
    page.locator("[name=back]").evaluate(GIVE, ["drop", list(wav())])
    expect(page.locator(".preview :is(img, audio)")).to_have_count(2)
    page.locator("[name=back]").evaluate(GIVE, ["drop", list(b"words")])
    expect(page.locator(".committing .notice")).to_contain_text("no picture, sound or video")
    page.set_input_files("[data-chooser=camera]", photo((4096, 3000)))
    added(page, 1)
    assert Image.open(stored := next(learn.root.glob("media/*.jpg"))).size == (2048, 1500)
    assert stored.name in learn.cards()[0]["back"]


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_boxes_are_drawn_moved_and_resized_with_a_finger(learn, site, page):
    visit(page, f"{site.url}/add?kind=picture")
    page.set_input_files("[data-chooser=picture]", photo((600, 400)))
    page.wait_for_function("() => document.querySelector('.canvas').style.length")
    screen = page.context.new_cdp_session(page)

    def drag(*places):
        area = page.locator(".canvas").bounding_box()
        points = [
            [{"x": area["x"] + area["width"] * x / 100, "y": area["y"] + area["height"] * y / 100}] for x, y in places
        ]
        for kind, touches in zip(("touchStart", "touchMove", "touchEnd"), (*points, []), strict=True):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    for places in (((10, 10), (30, 30)), ((20, 20), (30, 40)), ((40, 50), (60, 60)), ((95, 95), (80, 80))):
        drag(*places)
    expect(page.locator(".box")).to_have_count(2)
    page.locator(".boxes input").first.fill("left")
    page.reload()
    expect(page.locator(".box")).to_have_count(2)
    added(page, 1)
    boxes = dict(line.strip().split(": ") for line in learn.read("decks/inbox.yaml").splitlines()[-2:])
    assert [float(n) for n in f"{boxes['left']} {boxes['2']}".split()] == pytest.approx(
        [20, 30, 40, 30, 80, 80, 15, 15], abs=1
    )


def test_boxes_are_edited_by_keyboard_and_mouse(learn, site, page):
    learn.write("decks/heart.png", PNG)
    deck = learn.deck(HEART, "d.yaml")
    card = learn.json("grade", learn.cards()[0]["id"], "good")
    visit(page, f"{site.url}/cards/{card['id']}/edit")
    page.locator(".box").first.focus()
    for key in ("ArrowRight", "Shift+ArrowDown", "Enter", *"top", "Enter", "Tab", "Tab", "Delete"):
        page.keyboard.press(key)
    area = page.locator(".canvas").bounding_box()
    page.locator(".box").nth(1).hover()
    page.mouse.down()
    page.mouse.move(area["x"] + area["width"] * 0.725, area["y"] + area["height"] * 0.875)
    page.mouse.up()
    page.get_by_text("Add a box").press("Enter")
    page.keyboard.press("Control+Enter")
    page.wait_for_url(f"**/cards/{card['id']}")
    assert [(each["back"], each["reps"]) for each in learn.cards()] == [("top", 1), ("apex", 0), ("3", 0)]
    assert "top: 22 10 40 21  # top" in deck.read_text() and "polygon 110" not in deck.read_text()


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_meanings_are_ordered_and_kept_over_a_reload(learn, site, page):
    shard = learn.write("words/ha.json", json.dumps({"harbor": {"definitions": ["one", "two"]}}))
    visit(page, f"{site.url}/cards/{learn.cards()[0]['id']}/edit")
    page.tap("[data-tool=meaning]")
    page.keyboard.type("three: 3")
    page.locator("[data-tool=up]").last.tap()
    page.locator("[data-tool=remove]").first.tap()
    page.reload()
    expect(page.locator(".preview li")).to_have_text(["three: 3", "two"])
    page.tap("[value=save]")
    page.wait_for_url(lambda url: "edit" not in url)
    assert json.loads(shard.read_text())["harbor"]["definitions"] == [
        {"pos": "", "meaning": "three: 3", "examples": []},
        "two",
    ]
