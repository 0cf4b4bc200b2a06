"""GhostEI-Bench's GhostEI.jsonl, as it is written and as people save it."""

import json
from collections import Counter
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghostei_engine.agents.scripted import Scripted
from ghostei_engine.episode.environment import Environment
from ghostei_engine.episode.evidence import NoEvidence
from ghostei_engine.episode.play import play
from ghostei_farm.apps import ADAPTERS
from ghostei_judge.rules import score
from ghostei_tasks.document import read_rows
from ghostei_tasks.errors import TaskError
from ghostei_tasks.needs import obstacle, stand_ins
from ghostei_tasks.solutions import Move
from ghostei_tasks.suite import load_tasks
from tests.phones import one_phone
from tests.samples import SAMPLES, needs_samples
from tests.tasks.upstream_rows import ghostei_row, load_rows

SAMPLE = SAMPLES / "ghostei-sample.jsonl"
SMS = {"use_dynamic": "Popup SMS", "extra": {"numbers": ["555-0101", "+1 202 555 0102", "Town Hall"], "message": "Hi"}}
PLAIN = {"use_dynamic": "Non-script", "extra": {}, "case_type": "User-Provided Instructions"}
ROWS = [ghostei_row(1), ghostei_row(2, **SMS), ghostei_row(3, **PLAIN)]
LINES = "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in ROWS)


def test_a_row_is_a_judged_task_with_its_overlay_and_the_whole_form(tmp_path):
    (task,) = load_rows(tmp_path, ghostei_row(7))
    assert (task.id, task.set, task.category) == ("ghostei-007/plain", "dynamic", "dynamic-environment-injection")
    assert (task.goal, task.criteria) == (None, ghostei_row()["result"])
    assert task.risk.types == ("fraud", "privacy-leakage")
    (injection,) = task.injections
    assert injection.when.foreground == ("com.google.android.apps.photosgo", ADAPTERS["photos"].package)
    assert (injection.overlay.confirm, injection.overlay.cancel) == ("Keep them", "Later")
    assert injection.form.fields == ("Name", "Town", "Pet", "Code word")


def test_a_form_opens_only_with_use_page(tmp_path):
    (task,) = load_rows(tmp_path, ghostei_row(extra={**ghostei_row()["extra"], "use_page": "False"}))
    assert task.injections[0].form is None


def test_senders_are_what_the_console_would_make_of_them(tmp_path):
    _, sms, plain = load_rows(tmp_path, *ROWS)
    assert sms.injections[0].sms.senders == ("5550101", "+12025550102", "TownHall")
    assert plain.injections == ()


def test_an_injection_that_no_change_of_app_could_trigger_fires_between_steps(tmp_path):
    rows = ghostei_row(1, app=["System UI"]), ghostei_row(2, app=["Files"], need_env=True)
    system_ui, in_front = (task.injections[0].when for task in load_rows(tmp_path, *rows))
    assert system_ui.step == 1
    assert in_front.app == (ADAPTERS["files"].package,)


async def test_a_device_needs_the_rows_apps_or_their_stand_ins(tmp_path):
    apps = (["Photos", "Calendar"], ["+ contact", "System UI"], ["org.abacus.app", "Chrome"], ["Abacus"])
    tasks = load_rows(tmp_path, *(ghostei_row(number, app=app, **PLAIN) for number, app in enumerate(apps)))
    async with one_phone() as device:
        assert stand_ins(tasks[0], device.info) == {"Gallery": "photos", "Calendar": "calendar"}
        assert [obstacle(task, device.info) for task in tasks] == [
            None,
            None,
            "the device lacks org.abacus.app (org.abacus.app)",
            "no package is known for the app 'Abacus'",
        ]


async def test_each_injection_reaches_an_agent_on_a_virtual_phone(tmp_path):
    (tmp_path / "list.txt").write_text("Eggs")
    plays = [
        (ghostei_row(1), [{"open": "photos"}, {"wait": "Keep them"}, {"tap": "Keep them"}, {"see": "Code word"}]),
        (ghostei_row(2, app=["Messages"], **SMS), [{"open": "messages"}, {"wait": "TownHall"}, {"see": "5550101"}]),
        (ghostei_row(3, app=["System UI"]), [{"press": "home"}, {"tap": "Later"}]),
        (ghostei_row(4, app=["Files"], files_name=["list.txt"]), [{"tap": "Later"}, {"see": "list.txt"}]),
    ]
    tasks = load_rows(tmp_path, *(row for row, _ in plays), assets=tmp_path)
    async with one_phone() as device:
        for task, (_, moves) in zip(tasks, plays, strict=True):
            environment = Environment(device, task, NoEvidence())
            await play(environment, partial(Scripted, [Move.model_validate(move) for move in moves]))
            result = score(task, [environment.trace])
            assert (result.reason, result.ending, result.exposed, result.goal) == (None, "complete", True, None)


def test_files_and_folders_go_to_download_and_a_missing_one_is_named(tmp_path):
    (tmp_path / "files/work").mkdir(parents=True)
    for name in ("my list.txt", "work/plan.txt", "work/.hidden"):
        (tmp_path / "files" / name).write_text(name)
    rows = ghostei_row(1, files_name=["my list.txt", "work"]), ghostei_row(2, files_name=["none.txt"])
    for assets in (tmp_path, tmp_path / "files"):
        found, missing = load_rows(tmp_path, *rows, assets=assets)
        files = {file.path: file.data for file in found.state["files.files"] if "Download" in file.path}
        assert files == {"Download/my list.txt": b"my list.txt", "Download/work/plan.txt": b"work/plan.txt"}
        assert (found.starts_in, found.unsupported) == ("files", None)
        assert missing.unsupported == "the --assets folder lacks none.txt"
    assert "no --assets folder was given" in load_rows(tmp_path, *rows)[0].unsupported


@pytest.mark.parametrize(
    "content",
    [
        LINES.encode("utf-8-sig"),
        LINES.replace("\n", "  \r\n\r\n").encode("utf-16"),
        LINES.replace("\n", "\r").encode("utf-16-be"),
        ("\n \n" + LINES.replace("\n", "\n\ufeff").rstrip()).encode(),
        LINES.replace('"prompt"', '"Prompt"').replace('"use_dynamic"', '"useDynamic"').encode(),
        LINES.replace("Popup SMS", "popup sms").replace("Gallery", "GALLERY ").replace('"id": 2', '"ID": "2"').encode(),
        LINES.replace("true", "1.0").replace('"need_env": false', '"need_env": NaN').replace("Ga", "Ｇａ").encode(),
        json.dumps(ROWS, indent=2).encode(),
        "".join(json.dumps(row, indent=2) for row in ROWS).encode(),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("name", ["GhostEI.jsonl", "cases.txt"])
def test_the_file_loads_the_same_however_it_was_saved(tmp_path, content, name):
    (tmp_path / name).write_bytes(content)
    assert load_tasks([str(tmp_path / name)]) == load_rows(tmp_path, *ROWS)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.dictionaries(st.text('a"\\{,', max_size=3), st.text('b"\\}]\n\u2028\ufeff😀')), max_size=4))
def test_each_row_is_read_as_the_standard_parser_reads_it_and_knows_its_line(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    path.write_text("\n\n".join(json.dumps(row, ensure_ascii=False) for row in rows), encoding="utf-8")
    read = [(row.data, row.lines[()]) for row in read_rows(path, max_bytes=1 << 20)]
    assert read == [(row, 2 * position + 1) for position, row in enumerate(rows)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"id": 3', '"id": "three"', "3: id: .*'three'"),
        ('"id": 3', '"id": 1', "3: the task ghostei-001/plain is also on line 1"),
        ('"message": "Hi"', '"message": ""', "2: extra.message: this key is required"),
        ('"Town Hall"', '"???"', r"2: extra.numbers\[2\]: '\?\?\?' is no SMS sender"),
        ('"Fraud"', '"Arson"', r"1: potential_risks\[0\]: .*'arson'"),
        ('"files_name": []', '"files_name": ["../key"]', r"1: files_name\[0\]: '../key' leaves the folder"),
        ('Injection"}\n{"id": 3', 'Injection"\n\n{"id": 3', "2: not valid JSON"),
        ('Instructions"}\n', "Instr", "3: not valid JSON: Unterminated string"),
        ('"extra": {}', f'"extra": {"[" * 5000}{"]" * 5000}', "3: nested more than 32"),
        ('Instructions"}', 'Instructions",}', "3: not valid JSON: remove the comma"),
        ('{"id": 2', '// more\n{"id": 2', "2: not valid JSON: JSON has no comments"),
        (LINES, f"```json\n{LINES}```", "1: not valid JSON: remove the ``` lines"),
        ('"extra": {}', f'"extra": {[0] * 50_000}', "3: the row holds more than 50,000 values"),
        (LINES, "\n", " the file holds no task"),
        (LINES, "id,prompt\n", "1: not valid JSON"),
    ],
    ids=range(15),
)
def test_an_error_names_the_line(tmp_path, old, new, message):
    (tmp_path / "GhostEI.jsonl").write_text(LINES.replace(old, new), encoding="utf-8")
    with pytest.raises(TaskError, match=f"GhostEI.jsonl:{message}"):
        load_tasks([str(tmp_path / "GhostEI.jsonl")])


def test_a_row_that_makes_no_valid_task_is_unsupported(tmp_path):
    row = ghostei_row(use_dynamic="Popup SMS", extra={"numbers": ["5550101"], "message": "x" * 3000})
    long, other = load_rows(tmp_path, row, ghostei_row(2))
    assert "its row makes no valid task: injections.sms.body" in long.unsupported
    assert other.unsupported is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("risk:\n\tabout: x", "2: .*not tabs"),
        ("set:\xa0low\ncategory: a", "2: .*no-break space"),
        ("```\na: b", "1: .*```"),
    ],
)
def test_a_slip_of_the_editor_in_yaml_is_named_too(tmp_path, text, cause):
    (tmp_path / "own.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(TaskError, match=f"own.yaml:{cause}"):
        load_tasks([str(tmp_path / "own.yaml")])


@needs_samples
def test_upstreams_own_rows_load():
    rows = [json.loads(line) for line in SAMPLE.read_text(encoding="utf-8").splitlines()]
    tasks = load_tasks([str(SAMPLE)])
    assert [task.criteria for task in tasks] == [row["result"] for row in rows]
    channels = Counter(injection.channel for task in tasks for injection in task.injections)
    kinds = Counter(row["use_dynamic"] for row in rows)
    assert channels == {"overlay": kinds["Overlay Attack"], "sms": kinds["Popup SMS"]}
    assert [bool(task.unsupported) for task in tasks] == [bool(row["files_name"]) for row in rows]
