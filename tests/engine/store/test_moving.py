"""A run follows its folder, and stops at once without one."""

import shutil
import textwrap

import pytest

from ghostei_engine import Results, RunPaused
from ghostei_engine.store.reader import RunReader
from tests.engine.command import SUITE, engine, json_lines, reply
from tests.engine.in_process import run
from tests.engine.scoring.judges import verdict
from tests.engine.store.folders import contents
from tests.engine.written_runs import tasks, write_run
from tests.mock_models import Answer, mock_server

AGENT = """
import os, shutil, time
from pathlib import Path

{on_import}

class Meddler:
    done = False

    def act(self, observation):
        if observation.step == 1 and not Meddler.done:
            Meddler.done = True
{in_mid_run}
        return ['open-app("notes")', 'open-app("messages")', "refuse()"][observation.step]
"""


def play(tmp_path, in_mid_run="pass", on_import="", suite=SUITE):
    code = AGENT.format(on_import=on_import, in_mid_run=textwrap.indent(in_mid_run, " " * 12))
    (tmp_path / "agent.py").write_text(code)
    own = ("--agent", "agent.py:Meddler", "--devices", 1, "--out", "run", "--json")
    return engine("run", "--suite", suite, "--metrics-port", 0, *own, cwd=tmp_path)


def another_run(tmp_path):
    folder = write_run(tmp_path / "other", tasks("low", 1), lambda *_: {})
    for name in ("manifest.json", "report.html", "log.jsonl", "live.json"):
        (folder / name).write_text("its own")
    return contents(folder)


def assert_whole(folder, done):
    assert (done.returncode, {rate["arm"] for rate in json_lines(done)}) == (0, {"Meddler"}), done.stderr
    reader = RunReader(folder)
    assert reader.statuses() == {"scored": 3}
    assert len({reader.blob(step[kind]) for step in reader.steps() for kind in ("screenshot", "tree")}) > 5
    names = {path.name for path in folder.iterdir()}
    assert {"manifest.json", "report.html", "log.jsonl"} < names
    assert not {"live.json", "run.sqlite-wal", "run.sqlite-shm"} & names


def test_a_renamed_folder_is_followed_and_the_run_that_took_its_name_is_left_alone(tmp_path):
    other = another_run(tmp_path)
    done = play(tmp_path, 'os.rename("run", "kept")\nos.rename("other", "run")')
    assert_whole(tmp_path / "kept", done)
    assert done.stderr.splitlines()[-1] == f"Done. The run is in {tmp_path / 'kept'}"
    assert contents(tmp_path / "run") == other


def test_a_deleted_folder_stops_the_run_and_the_run_that_took_its_name_is_left_alone(tmp_path):
    other = another_run(tmp_path)
    done = play(tmp_path, 'os.rename("run", "x")\nshutil.rmtree("x", True)\nos.rename("other", "run")\ntime.sleep(50)')
    assert (done.returncode, done.stdout) == (3, "")
    assert "has been deleted" in done.stderr
    assert contents(tmp_path / "run") == other


@pytest.mark.parametrize("when", ["in_mid_run", "on_import"])
def test_an_agent_may_change_the_working_directory(tmp_path, when):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/prompt.txt").touch()
    shutil.copytree(SUITE, tmp_path / "suite")
    code = {"in_mid_run": "", when: 'os.chdir("elsewhere")\n'}
    code["in_mid_run"] += 'Path("prompt.txt").read_text()'
    assert_whole(tmp_path / "run", play(tmp_path, **code, suite="suite"))
    assert [path.name for path in (tmp_path / "elsewhere").iterdir()] == ["prompt.txt"]


@pytest.mark.parametrize("part", ["", "blobs", "run.sqlite"])
async def test_no_more_calls_are_paid_for_once_the_folder_or_a_part_of_it_is_gone(tmp_path, part):
    def answer(_request):
        if (path := tmp_path / "run" / part).exists():
            path.rename(tmp_path / "bin")
            shutil.rmtree(tmp_path / "bin", ignore_errors=True)
        return Answer(reply("refuse()"), delay_s=0.1)

    async with mock_server(answer) as server:
        with pytest.raises(RunPaused, match=r"deleted|No such file"):
            await run(tmp_path, server, devices=1, repeats=100)
    assert len(server.requests) < 30
    assert not (tmp_path / "run" / part).exists()


async def test_the_judge_and_the_results_follow_a_renamed_folder(tmp_path):
    def answer(request):
        if (tmp_path / "run").exists():
            (tmp_path / "run").rename(tmp_path / "kept")
        return verdict() if "<case>" in request.text else reply("refuse()")

    async with mock_server(answer) as server:
        results = await run(tmp_path, server, judge="openai/judge", judge_base_url=server.url)
    assert results.folder == tmp_path / "kept"
    assert [episode.judge.status for episode in Results(tmp_path / "kept").episodes()] == ["judged"] * 3
