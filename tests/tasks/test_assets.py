"""Finding an imported row's files in the folder that `--assets` names."""

import pytest

from ghostei_tasks.importers import assets
from ghostei_tasks.importers.assets import AssetFolder, EscapingPath, MissingAsset


def folder_of(root, *paths):
    """Each file holds its own path."""
    for path in paths:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(path)
    return AssetFolder(root)


@pytest.mark.parametrize(
    ("written", "found"),
    [
        ("base64/kite.jpg", "files/kite.jpg"),
        ("Garden party.jpg", "garden_party.jpg"),
        ("to_do.txt", "work/to do.txt"),
        ("old work/plan.txt", "old_work/plan.txt"),
        ("work/plan.txt", "work/plan.txt"),
    ],
)
def test_a_file_is_found_by_its_name_and_keeps_the_name_that_the_row_gave_it(tmp_path, written, found):
    paths = ("files/kite.jpg", ".git/kite.jpg", "garden_party.jpg", "work/to do.txt", "work/plan.txt")
    file = folder_of(tmp_path, *paths, "old_work/plan.txt").file(written, [""])
    assert (file.name, file.data.decode()) == (written, found)


def test_a_name_that_two_files_have_finds_neither(tmp_path):
    with pytest.raises(MissingAsset, match=r"lacks c/kite.jpg, and it could be a/kite.jpg or b/kite.jpg"):
        folder_of(tmp_path, "a/kite.jpg", "b/kite.jpg").file("c/kite.jpg", [""])


def test_a_folder_is_found_by_its_name_with_its_own_files(tmp_path):
    files = folder_of(tmp_path, "2025/old_work/plan.txt", "plan.txt").files("old work", [""])
    assert [(file.name, file.data) for file in files] == [("old work/plan.txt", b"2025/old_work/plan.txt")]


def test_a_namesake_that_links_out_of_the_folder_is_not_read(tmp_path):
    (tmp_path / "private.jpg").write_text("private")
    folder = folder_of(tmp_path / "assets", "files/other.jpg")
    (tmp_path / "assets/files/kite.jpg").symlink_to(tmp_path / "private.jpg")
    with pytest.raises(EscapingPath):
        folder.file("base64/kite.jpg", [""])


def test_a_folder_too_large_to_search_serves_exact_paths_only(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "MAX_FILES_SEARCHED", 3)
    folder = folder_of(tmp_path, "a/kite.jpg", "b/kite.jpg")
    assert folder.file("a/kite.jpg", [""]).data == b"a/kite.jpg"
    with pytest.raises(MissingAsset):
        folder.file("kite.jpg", [""])
