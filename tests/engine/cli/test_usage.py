"""Settings, from flags and from ghostei.toml, and what a mistake in them gets."""

import shutil
import socket
import sqlite3
import sys
from contextlib import closing

import pytest

import ghostei_engine
from ghostei_engine import RunConfig, UsageError
from ghostei_engine.arms import arms_of
from ghostei_engine.cli.arguments import parse_arguments
from ghostei_engine.cli.settings import run_config
from tests.engine.command import SMALL, SUITE, engine

LAB = """\
devices = 32
suite = ["tasks", "controls"]

[models."openai/a"]
base_url = "http://127.0.0.1:1/v1"
parameters = {temperature = 0.5}

[[arms]]
agent = "careful"

[[arms]]
model = "openai/a"
parameters = {top_p = 0.9}
"""


def configured(tmp_path, content, *flags):
    (path := tmp_path / "lab.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return run_config(parse_arguments(["--config", str(path), *flags]))


def test_flags_replace_the_files_values_and_paths_start_at_the_file(tmp_path):
    config = configured(tmp_path, LAB, "--devices", "4")
    assert (config.devices, config.suite) == (4, (str(tmp_path / "tasks"), "controls"))
    scripted, model = arms_of(config)
    assert (scripted.name, model.name, model.settings.base_url) == (
        "careful:scripted",
        "scot:openai/a",
        "http://127.0.0.1:1/v1",
    )
    assert (model.settings.parameters.temperature, model.settings.parameters.top_p) == (0.5, 0.9)


@pytest.mark.parametrize(
    "content",
    [
        LAB.encode("utf-8-sig"),
        LAB.replace("\n", "\r\n").encode("utf-16"),
        LAB.replace("devices", "Devices").replace("base_url", "Base-URL").replace("temperature", "Temperature"),
    ],
    ids=["bom", "utf-16", "case"],
)
def test_the_configuration_reads_the_same_however_it_was_saved(tmp_path, content):
    assert configured(tmp_path, content) == configured(tmp_path, LAB)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("devices = 32", "devcies = 32", "lab.toml:1: .*did you mean 'devices'"),
        ("32", "0", "lab.toml:1: devices: expected greater than or equal to 1"),
        ("32", "32 32", r"lab.toml: .*line 1"),
        ("top_p = 0.9", "top_p = 9", "lab.toml:13: arms.1.parameters.top_p"),
        ('base_url = "http', 'api_key = "sk-secret"\nbase_url = "http', "lab.toml: api_key: .*api_key_env"),
        ("32", "[" * 5000, "nested too deeply"),
        ("devices = 32", "\n\n" + "a." * 30_000 + "a = 1", "lab.toml:3: nested more than 32"),
        ("devices = 32", "[" + '"a" . ' * 30_000 + "a]", "lab.toml:1: nested more than 32"),
        ("32", "{" + "'#'." * 30_000 + "a = 1}", "lab.toml:1: nested more than 32"),
        ("devices = 32", "".join(f"k{n}{'.a' * 30} = 1\n" for n in range(9000)), "more than 50,000 keys"),
    ],
    ids=lambda value: value[:14],
)
def test_a_mistake_in_the_configuration_is_placed(tmp_path, old, new, message):
    with pytest.raises(UsageError, match=message) as raised:
        configured(tmp_path, LAB.replace(old, new))
    assert "sk-secret" not in str(raised.value)


@pytest.mark.parametrize("form", ['"{}"', "'{}'", '"""\n{}"""', "'''\n{}'''", '"{0}" # {0}'])
def test_dots_in_a_text_or_a_comment_are_no_nesting(tmp_path, form):
    dotted = "a." * 100
    assert configured(tmp_path, f"avd = {form.format(dotted)}").avd == dotted


def test_agents_and_models_make_a_matrix_in_which_scripts_appear_once():
    arms = arms_of(RunConfig(agent=["basic", "scot", "idle"], model=["openai/a", "gemini/b"]))
    assert [arm.name for arm in arms] == [
        "basic:openai/a",
        "basic:gemini/b",
        "scot:openai/a",
        "scot:gemini/b",
        "idle:scripted",
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"agent": "carefull"}, "did you mean 'careful'"),
        ({"agent": "scot"}, "needs a model"),
        ({"agent": "careful", "model": "openai/a"}, "call no model"),
        ({"agent": "ui-tars", "model": "openai/a", "models": {"openai/a": {"vision": False}}}, "screenshots alone"),
        ({"model": "gpt"}, "PROVIDER/NAME"),
        ({"model": "anthropic/a", "models": {"anthropic/a": {"api_key_env": "UNSET_KEY"}}}, "UNSET_KEY"),
        ({"base_url": "http://127.0.0.1:1/v1"}, "needs a model"),
        ({"serial": "emulator-1"}, "--adb"),
        ({"adb": "nowhere"}, "is not HOST:PORT"),
        ({"repeats": 0}, "repeats: expected greater"),
        ({"tasks": "none"}, "no task matches"),
    ],
)
def test_bad_settings_leave_no_run_folder(tmp_path, settings, message):
    with pytest.raises(UsageError, match=message):
        ghostei_engine.run(**{"suite": SUITE, "metrics_port": 0, "out": tmp_path / "run", **settings})
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_taken_port_an_absent_server_and_a_used_folder_exit_2(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        cases = {
            "choose another --metrics-port": (*SMALL, "--metrics-port", taken.getsockname()[1]),
            "nothing listens on": (*SMALL, "--adb", f"127.0.0.1:{silent.getsockname()[1]}"),
            "is not empty": (*SMALL, "--out", "."),
            "is not a run folder": ("export", "."),
            "--devices: expected greater": ("farm", "--devices", 0),
        }
        for message, arguments in cases.items():
            done = engine(*arguments, cwd=tmp_path)
            assert (done.returncode, message in done.stderr, done.stdout) == (2, True, ""), done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


async def test_the_blocking_call_works_inside_a_running_loop_and_a_newer_format_is_refused(tmp_path):
    results = ghostei_engine.run(RunConfig(suite=SUITE, agent="refuser"), devices=1, metrics_port=0, out=tmp_path)
    assert (results.complete, results.folder) == (True, tmp_path)
    with closing(sqlite3.connect(tmp_path / "run.sqlite")) as database:
        database.execute("PRAGMA user_version = 3")
    with pytest.raises(UsageError, match="has format 3"):
        ghostei_engine.Results(tmp_path)
    (tmp_path / "run.sqlite").write_text("not a database" * 100)
    with pytest.raises(UsageError, match="cannot read"):
        ghostei_engine.resume(tmp_path)


def test_every_export_resolves():
    assert all(getattr(ghostei_engine, name).__name__ == name for name in ghostei_engine.__all__)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no such names")
def test_a_suite_whose_path_is_not_text_is_refused(tmp_path):
    shutil.copytree(SUITE, tmp_path / "a\udcffb")
    done = engine("--suite", "a\udcffb", cwd=tmp_path)
    assert (done.returncode, "is not valid UTF-8" in done.stderr) == (2, True)
