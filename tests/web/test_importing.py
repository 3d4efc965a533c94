import json
import threading

from plainlearn.web import importing
from plainlearn.workspace import user
from plainlearn.workspace.errors import LearnError
from tests.driver import questions, snapshot


def finished(tab):
    """The server holds each request until the work ends, or for a moment."""
    while "data-follows" in tab.html:
        tab.reload()
    return tab


def upload(tab, files, places=(), status=200):
    parts, headers = [("file", file) for file in files.items()], {"Origin": str(tab.client.base_url).rstrip("/")}
    response = tab.client.post("/import", files=parts, data={"places": "\n".join(places)}, headers=headers)
    return finished(tab._arrive(response, status))


def kept():
    return [path for path in (user.cache_folder() / "transfers").rglob("*") if path.is_file()]


def test_a_list_is_previewed_with_choices_imported_once_and_taken_back(learn, twin, tab, tmp_path):
    (path := tmp_path / "首都.csv").write_bytes("巴黎;法国的首都?\n<b>罗马;意大利的首都?\n".encode("gb18030"))
    learn.deck(questions(1)), twin.deck(questions(1))
    before = snapshot(learn.root)
    assert "To add 2" in upload(tab, {path.name: path.read_bytes()}).text and "<b>罗马" not in tab.html
    address = tab.url
    assert "takes one front" in finished(tab.go(f"{address}?columns=back")).text
    form = finished(tab.go(f"{address}?columns=back,front&deck=geo&html=no")).form("import")
    assert "法国的首都? 巴黎 geo" in tab.text and snapshot(learn.root) == before
    assert "Added 2" in finished(tab.send(form).send(form)).text and not kept()
    twin("import", path, "--columns", "back,front", "--deck", "geo", "--no-html")
    assert learn.cards() == twin.cards() and len(learn.events("import")) == len(twin.events("import"))
    form = tab.form("undo")
    assert "taken back" in tab.send(form).send(form).text and len(learn.cards()) == 1


def test_a_folder_comes_with_its_paths_and_goes_out_again(learn, tab):
    learn.deck(questions(1))
    shard = {"ha.json": json.dumps({"harbor": {"definition": "港口"}})}
    assert "To add 1" in upload(tab, shard, ["store/words/ha.json"]).text
    finished(tab.press("import"))
    assert "Exported 1 card" in finished(tab.go("/export?deck=vocabulary").press("csv")).text
    exported = tab.client.get(f"/export/{tab.url.rpartition('id=')[2]}")
    assert "港口" in exported.text and "q0" not in exported.text and ".csv" in exported.headers["content-disposition"]


def test_what_cannot_be_imported_is_refused_and_not_kept(learn, tab):
    learn.deck(questions(1))
    assert "old.xls: this is an old or locked" in upload(tab, {"old.xls": b"\xd0\xcf\x11\xe0"}, status=400).text
    for place in ("../a.csv", "/a.csv", "a/../../b.csv", "a\nb"):
        assert "one file, or one folder" in upload(tab, {"a.csv": b"a,b"}, [place], 400).text
    assert "transfers" not in tab.text and not kept()
    assert "no longer kept" in tab.go("/import/0123456789abcdef", 404).text


def test_pages_are_shown_while_an_import_holds_the_lock(learn, site, tab):
    learn.deck(questions(2))
    release = threading.Event()
    with learn.collection() as importer, importer.lock:
        site.slow_work.start("import", lambda _progress: release.wait(), holds_lock=True)
        assert (
            "2 cards" in tab.go("/").text and "q1" in tab.go("/cards").text and "Calendar" in tab.go("/progress").text
        )
    release.set()


def test_a_preview_is_worked_out_again_after_a_failure_and_after_a_change(learn, tab, tmp_path, monkeypatch):
    def cut_off(*_given, **_named):
        raise LearnError("it was cut off")

    (path := tmp_path / "two.csv").write_text("a,b\nc,d\n")
    learn.deck(questions(1))
    with monkeypatch.context() as patch:
        patch.setattr(importing, "import_apart", cut_off)
        assert "cut off" in upload(tab, {path.name: path.read_bytes()}).text
    assert "To add 2" in finished(tab.reload()).text
    learn("import", path)
    assert "To add 2" not in finished(tab.reload()).text
