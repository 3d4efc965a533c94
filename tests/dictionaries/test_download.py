import tempfile

import pytest

from plainlearn.dictionaries import download, installed
from plainlearn.dictionaries.library import open_library
from plainlearn.workspace.errors import LearnError, UsageError
from tests.dictionaries.samples import archive_of, dutch_files

pytestmark = pytest.mark.usefixtures("without_extra")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield folder
    assert list(folder.iterdir()) == []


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
    server.extra_length = 10
    assert "closed early" in failure("ecdict")
    server.extra_length, server.files["/ecdict.csv"] = 0, b"<html></html>"
    assert failure("ecdict").startswith(f"{server.url}/ecdict.csv:1: this is not ECDICT's CSV")
    assert open_library().define("abandon")


@pytest.mark.parametrize("extra_length", [0, None], ids=["announced", "unannounced"])
def test_size_is_bounded(server, monkeypatch, extra_length):
    server.extra_length = extra_length
    monkeypatch.setattr(download, "LARGEST_DOWNLOAD", 100)
    assert "holds more than" in failure("ecdict")


def test_time_is_bounded(server, monkeypatch):
    monkeypatch.setattr(download, "TOTAL_SECONDS", -1)
    assert "took too long" in failure("ecdict")


def test_a_bad_name_is_wrong_usage(server):
    with pytest.raises(UsageError, match="neither ecdict nor"):
        download.install("../x")
