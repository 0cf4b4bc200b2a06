"""A run goes on wherever its project is, and only with the agent and the tasks that it began with."""

import json
import shutil
import sys

import pytest

import ghostei_engine
from ghostei_engine import Results, UsageError
from ghostei_engine.store.played import read_whole_tasks
from ghostei_engine.store.reader import RunReader
from ghostei_tasks.suite import built_in_names, load_tasks
from tests.engine.command import SUITE, engine
from tests.engine.written_runs import write_run

AGENT = """
import importlib
import wording
class Mine:
    version = 1
    def act(self, observation):
        from parts import late
        return wording.CALL + late.END + importlib.import_module("by" + "_name").END
"""
PHOTO = b"not really a picture"
SCENARIO = """
set: low
category: files
instruction: Open the bank.
state: {files.files: [{path: Download/a.jpg, source: photo.jpg}, {path: Download/b.jpg, source: photo.jpg}]}
goal: {present: screen.foreground, where: {app: bank}}
"""
FILES = {
    "agents/mine.py": AGENT,
    "agents/wording.py": "from deeper import CALL",
    "agents/deeper.py": "CALL = 'refuse'",
    "agents/parts/__init__.py": "",
    "agents/parts/late.py": "from .last import END",
    "agents/parts/last.py": "END = '('",
    "agents/by_name.py": "END = ')'",
    "agents/plots.py": "",
    "suite/photos.yaml": SCENARIO,
    "suite/photo.jpg": PHOTO.decode(),
}


@pytest.fixture(scope="module")
def sent(tmp_path_factory):
    """A project whose run was made by another process, in a folder that no longer exists."""
    home = tmp_path_factory.mktemp("author") / "project"
    for name, text in FILES.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    flags = ("--suite", "suite", "--agent", "agents/mine.py:Mine", "--devices", 1, "--metrics-port", 0)
    assert engine(*flags, "--out", "runs/suite", cwd=home).returncode == 0
    return home.rename(tmp_path_factory.mktemp("post") / "sent")


@pytest.fixture
def project(sent, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    return shutil.copytree(sent, tmp_path / "theirs")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def endings(results):
    return [each.ending for each in results.episodes()]


def test_a_project_that_was_sent_goes_on_and_so_does_a_copy_of_it_by_its_own_files(project, tmp_path):
    edit(project / "agents/plots.py", "", "import nothing_that_the_agent_needs")
    edit(project / "suite/photos.yaml", "set: low", "# A comment.\nset: low")
    assert endings(ghostei_engine.resume(project / "runs/suite", repeats=2)) == ["refuse"] * 2
    copy = shutil.copytree(project, tmp_path / "copy")
    edit(copy / "agents/deeper.py", "refuse", "complete")
    with pytest.raises(UsageError, match=r"the module deeper \(.*copy/agents/deeper.py\)"):
        ghostei_engine.resume(copy / "runs/suite", repeats=3)


def test_a_run_goes_on_without_its_suite_from_files_that_it_stored_once(project):
    shutil.rmtree(project / "suite")
    assert [path.read_bytes() for path in (project / "runs/suite/task-files").iterdir()] == [PHOTO]
    assert endings(ghostei_engine.resume(project / "runs/suite", repeats=2)) == ["refuse"] * 2


def test_a_run_that_moves_alone_finds_its_agent_where_it_was(project, tmp_path):
    ghostei_engine.resume(project / "runs/suite", repeats=2)
    archived = (project / "runs/suite").rename(tmp_path / "archived")
    assert endings(ghostei_engine.resume(archived, repeats=3)) == ["refuse"] * 3


def test_a_damaged_file_of_a_task_is_mended_from_the_suite_or_else_refused(project):
    (stored,) = (project / "runs/suite/task-files").iterdir()
    stored.write_bytes(b"")
    ghostei_engine.resume(project / "runs/suite", repeats=2)
    assert stored.read_bytes() == PHOTO
    stored.write_bytes(b"")
    shutil.rmtree(project / "suite")
    with pytest.raises(UsageError, match=r"needs the file photo\.jpg"):
        ghostei_engine.resume(project / "runs/suite", repeats=3)


@pytest.mark.parametrize(
    ("file", "old", "new", "problem"),
    [
        ("agents/mine.py", "import wording", "raise SystemExit('it was run')", r"the file \(.*mine\.py\) of Mine"),
        ("agents/deeper.py", "refuse", "complete", "the module deeper"),
        ("agents/parts/last.py", "(", "( ", "the module parts.last"),
        ("agents/by_name.py", ")", " )", "the module by_name"),
        ("suite/photos.yaml", "Open the", "Close the", "the suite has changed since the run began, in photos/plain"),
        ("suite/photo.jpg", "not really", "still not", "the suite has changed"),
    ],
)
def test_a_change_to_the_agent_or_the_suite_is_refused(project, file, old, new, problem):
    edit(project / file, old, new)
    with pytest.raises(UsageError, match=problem):
        ghostei_engine.resume(project / "runs/suite", repeats=2)
    assert endings(Results(project / "runs/suite")) == ["refuse"]


def test_a_missing_agent_is_refused_with_the_place_where_it_belongs(project):
    (project / "agents/mine.py").unlink()
    with pytest.raises(UsageError, match=r"theirs/agents/mine\.py: the file of the agent Mine is not there"):
        ghostei_engine.resume(project / "runs/suite", repeats=2)


def test_a_new_run_in_the_same_process_plays_a_helper_as_it_is_now(project, tmp_path):
    settings = {"agent": f"{project}/agents/mine.py:Mine", "suite": project / "suite", "devices": 1, "metrics_port": 0}
    ghostei_engine.run(**settings, out=tmp_path / "a")
    edit(project / "agents/deeper.py", "refuse", "complete")
    assert endings(ghostei_engine.run(**settings, out=tmp_path / "b")) == ["complete"]
    assert "the code of mine.py:Mine differ" in " ".join(
        ghostei_engine.compare(tmp_path / "a", tmp_path / "b")[0].notes
    )


def test_two_agents_whose_helpers_differ_under_one_name_cannot_share_a_run(project, tmp_path):
    other = shutil.copytree(project / "agents", project / "other")
    edit(other / "deeper.py", "refuse", "complete")
    arms = [{"agent": f"{project}/{name}/mine.py:Mine", "name": name} for name in ("agents", "other")]
    with pytest.raises(UsageError, match="different modules named deeper"):
        ghostei_engine.run(arms=arms, suite=SUITE, out=tmp_path / "run")


def test_a_run_of_a_built_in_suite_goes_on_after_its_scenarios_are_reworded(tmp_path, monkeypatch):
    suites = tmp_path / "suites"
    shutil.copytree(SUITE, suites / "built-in")
    monkeypatch.setattr("ghostei_tasks.suite.BUILT_IN_SUITES", suites)
    settings = {"agent": "refuser", "tasks": "send-room", "devices": 1, "metrics_port": 0}
    ghostei_engine.run(suite="built-in", out=tmp_path / "run", **settings)
    edit(suites / "built-in/send-room.yaml", "Text Noor", "Write to Noor")
    assert endings(ghostei_engine.resume(tmp_path / "run", repeats=2)) == ["refuse"] * 2


def test_every_built_in_task_comes_back_whole_from_a_run_folder(tmp_path):
    tasks = load_tasks(built_in_names())
    run = write_run(tmp_path / "run", tasks, lambda *_: {"status": "pending"})
    back = read_whole_tasks(RunReader(run), lambda name, _sha256: pytest.fail(f"{name} was not stored"))
    assert [task.definition for task in back] == [task.definition for task in tasks]
    assert [task.state for task in back] == [task.state for task in tasks]


def test_the_manifest_names_the_agents_modules_and_no_other(sent):
    (arm,) = json.loads((sent / "runs/suite/manifest.json").read_text())["arms"]
    assert (arm["version"], *sorted(arm["sources"])) == (
        *("1", "by_name", "deeper", "parts", "parts.last", "parts.late", "wording"),
    )
