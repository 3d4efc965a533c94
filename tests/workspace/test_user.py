import os
import time

from plainlearn.workspace import user


def test_a_workspaces_places_are_its_own_and_private(tmp_path):
    (user.data_folder() / "pushes").mkdir(mode=0o755, parents=True)
    paths = [user.data_path(tmp_path / name, "pushes", ".json") for name in "ab"] + [
        user.cache_path(tmp_path, "drafts")
    ]
    assert len(set(paths)) == 3
    assert {path.parent.stat().st_mode & 0o777 for path in paths} == {0o700}


def test_pruning_keeps_the_newest_that_are_young_enough(tmp_path):
    (folder := tmp_path / "kept").mkdir()
    (folder / "oldest/inner").mkdir(parents=True)
    for hours, name in enumerate(("newest", "newer", "older", "oldest")):
        (folder / name).touch()
        os.utime(folder / name, (time.time() - hours * 3600,) * 2)
    user.prune(folder, 2.5 * 3600)
    assert sorted(os.listdir(folder)) == ["newer", "newest", "older"]
    user.prune(folder, 2.5 * 3600, most=1)
    user.prune(folder / "absent", 0)
    assert os.listdir(folder) == ["newest"]
