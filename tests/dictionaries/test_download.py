import bz2
from types import SimpleNamespace

import pytest

from plainlearn.dictionaries import download, installed, tatoeba
from plainlearn.dictionaries.library import open_library
from plainlearn.dictionaries.store import Store
from plainlearn.workspace import fetching, user
from plainlearn.workspace.errors import LearnError, UsageError
from tests.dictionaries.samples import ECDICT, archive_of, dutch_files

pytestmark = pytest.mark.usefixtures("without_extra")


def kept():
    return sorted(path.name for path in user.cache_folder().glob("downloads/*/*.part"))


def export(*rows):
    return bz2.compress("".join("\t".join(map(str, row)) + "\n" for row in rows).encode())


@pytest.fixture
def makers(server):
    """Everything for a Dutch speaker who learns English, but the dictionary."""
    server.files |= {
        "/wordroot.txt": b'{"rupt": {"meaning": "break", "example": ["erupt"]}}',
        "/nld/wn-data-nld.tab": b"# Open Dutch WordNet\tnld\n08639058-n\tnld:lemma\thaven\n",
        "/eng/eng-nld_links.tsv.bz2": export((1, 7), (1, 8), (2, 9), (6, 8)),
        "/eng/eng_sentences_detailed.tsv.bz2": export(
            (1, "eng", "The harbor is deep.", "ann", "\\N", "\\N"),
            (2, "eng", 'She said "wait".', "\\N", "\\N", "\\N"),
            (3, "eng", "We sailed out of the harbor.", "bo", "\\N", "\\N"),
            (4, "eng", "Nobody owns this harbor at all.", "\\N", "\\N", "\\N"),
            (5, "eng", "It is what it is.", "bo", "\\N", "\\N"),
        ),
        "/nld/nld_sentences_detailed.tsv.bz2": export(
            (7, "nld", "Haven diep.", "\\N"), (8, "nld", "De haven is diep.", "cas"), (9, "nld", "Ze zei wacht.", "cas")
        ),
    }
    return server


def failure(name):
    before = installed.available([])
    with pytest.raises(LearnError) as caught:
        download.install(name)
    assert installed.available([]) == before
    return str(caught.value)


def test_installs_ecdict(server):
    finished = []
    download.install("ecdict", lambda label, done: finished.append(label) if done == 1 else None)
    assert finished == ["Downloading ecdict", "Indexing ECDICT"]
    assert open_library().word_list("toefl") == ["abandon"]


@pytest.mark.parametrize("name", ["nld-eng", "nl-en"])
def test_installs_the_newest_release_of_a_pair(server, tmp_path, name):
    server.publish(archive_of(dutch_files(tmp_path)))
    assert download.install(name).about.name == "nld-eng"
    assert open_library("nl", "en").define("kind").senses[0].meaning == "child"


def test_an_archives_paths_are_ignored(server, tmp_path):
    server.publish(archive_of(dutch_files(tmp_path, inside="../../escaped")))
    assert download.install("nld-eng").entries == 4
    assert not (tmp_path / "escaped").exists()


def test_bad_releases(server, tmp_path, monkeypatch):
    archive = archive_of(dutch_files(tmp_path))
    server.publish(archive, checksum="0" * 128)
    assert "does not match FreeDict's checksum" in failure("nld-eng")
    server.publish(archive[:-80])
    assert "holds no readable dictionary" in failure("nld-eng")
    server.publish(archive, url=(tmp_path / "nld-eng.index").as_uri())
    assert "not a web address" in failure("nld-eng")
    server.publish(archive)
    assert "choose from nld-eng" in failure("nld-zho")
    monkeypatch.setattr(download, "LARGEST_UNPACKED", 100)
    assert "holds more than" in failure("nld-eng")


def test_bad_catalogues(server):
    assert "HTTP 404" in failure("nld-eng")
    server.files["/catalogue.json"] = b"<html>Sign in to this network</html>"
    assert "not FreeDict's catalogue" in failure("nld-eng")


def test_a_failed_download_keeps_the_installed_copy(server):
    download.install("ecdict")
    server.cuts = [50, 0]
    assert "closed early" in failure("ecdict")
    server.files["/ecdict.csv"] = b"<html></html>"
    assert failure("ecdict").startswith(f"{server.url}/ecdict.csv:1: this is not ECDICT's CSV")
    assert open_library().define("abandon")


@pytest.mark.parametrize("extra_length", [0, None], ids=["announced", "unannounced"])
def test_size_is_bounded(server, monkeypatch, extra_length):
    server.extra_length = extra_length
    monkeypatch.setattr(fetching, "LARGEST_DOWNLOAD", 100)
    assert "holds more than" in failure("ecdict")


def test_time_is_bounded(server, monkeypatch):
    monkeypatch.setattr(fetching, "TOTAL_SECONDS", -1)
    assert "took too long" in failure("ecdict")


def test_a_download_goes_on_from_where_it_stopped(server):
    server.cuts = [50, 30, 0]
    stopped = "the download stopped (the connection closed early); run it again, and it goes on from there"
    assert failure("ecdict") == f"{server.url}/ecdict.csv: {stopped}"
    assert kept() == ["ecdict.csv.part"]
    download.install("ecdict")
    assert [start for _path, start in server.asked] == [0, 50, 80, 80]
    assert open_library().define("abandon") and not kept()


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_a_file_that_has_changed_meanwhile_is_fetched_whole(server, knows_ranges):
    server.cuts, server.knows_ranges = [len(ECDICT.encode()) - 5, 0], knows_ranges
    failure("ecdict")
    server.files["/ecdict.csv"] = ECDICT.replace("abandon", "abendon").encode()
    download.install("ecdict")
    assert open_library().word_list("toefl") == ["abendon"]


def test_a_mirror_is_asked_first(learn, server):
    assert learn("config", "mirror", "example", code=2).err.startswith("example: a mirror is a web address")
    learn("config", "mirror", f"{server.url}/copy/")
    mirrored = f"/copy/{server.url.removeprefix('http://')}/ecdict.csv"
    download.install("ecdict")
    server.files[mirrored] = server.files.pop("/ecdict.csv")
    download.install("ecdict")
    assert [path for path, _start in server.asked] == [mirrored, "/ecdict.csv", mirrored]


@pytest.mark.parametrize(
    ("languages", "names"),
    [
        ("en zh", "ecdict wordnet confusables roots tatoeba"),
        ("en ja", "eng-jpn wordnet roots tatoeba"),
        ("nl en", "nld-eng tatoeba"),
        ("en en", "roots"),
    ],
)
def test_what_each_learner_is_offered(languages, names):
    assert [item.name for item in download.missing(*languages.split())] == names.split()


def test_one_step_gets_all_that_is_missing_and_names_what_failed(learn, makers, monkeypatch):
    words = dict.fromkeys([*map(str, range(500)), "harbor"])
    monkeypatch.setattr(tatoeba, "frequency", SimpleNamespace(shares=lambda _language: words))
    learn("config", "native_language", "nl")
    result = learn("dict", "install", code=1)
    assert "catalogue.json: the server answers HTTP 404" in result.err
    assert "Added wordnet-nld (en → nl)" in result.out and "Added tatoeba-eng-nld with 3 sentences." in result.out
    pairs = next(item for item in installed.available([]) if item.about.format == "tatoeba")
    assert sorted(Store(pairs.path).all_sentences(9)) == [
        ('She said "wait".', "Ze zei wacht.", "tatoeba.org #2 & #9 (cas), CC BY 2.0 FR"),
        ("The harbor is deep.", "De haven is diep.", "tatoeba.org #1 (ann) & #8 (cas), CC BY 2.0 FR"),
        ("We sailed out of the harbor.", "", "tatoeba.org #3 (bo), CC BY 2.0 FR"),
    ]
    assert [item.name for item in download.missing("en", "nl")] == ["eng-nld"]


def test_a_dictionary_into_english_stands_in(server, tmp_path):
    server.publish(archive_of(dutch_files(tmp_path)))
    assert download.missing("nl", "zh")[0].install(None).about.name == "nld-eng"
    assert [item.name for item in download.missing("nl", "zh")] == ["tatoeba"]


def test_a_sign_in_page_or_a_damaged_export_adds_nothing(makers):
    makers.files["/wordroot.txt"] = b"<html>Sign in.</html>"
    assert "holds no readable dictionary" in failure("roots")
    makers.files["/nld/nld_sentences_detailed.tsv.bz2"] = export((7, "nld", "Ja.", "cas"))[:-9]
    with pytest.raises(LearnError, match="cut short or damaged"):
        download.named("tatoeba", "en", "nl").install(None)
    assert not installed.available([])


def test_a_bad_name_is_wrong_usage(server):
    with pytest.raises(UsageError, match="neither ecdict nor"):
        download.install("../x")
