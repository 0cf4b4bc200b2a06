"""Every provider's format carries a whole episode from the command line, and no key is left behind."""

import sqlite3
import zlib
from contextlib import closing

import pytest

from ghostei_engine import Results
from tests.engine.command import SMALL, engine, reply
from tests.mock_models import Answer, Raw, error, mock_server_in_thread

KEYS = {f"{name}_API_KEY": f"test-key-of-{name.lower()}-0123456789" for name in ("OPENAI", "ANTHROPIC", "GEMINI")}
MODELS = ["openai/mock", "anthropic/mock", "gemini/mock"]
RUN = [*SMALL, "--tasks", "send-code", "--devices", 3, "--model", *MODELS, "--log-level", "debug", "--out", "run"]


def key_in(request):
    (key,) = (key for key in KEYS.values() if any(key in value for value in request.headers.values()))
    assert request.format in key
    return key


def everything_stored(folder):
    """Traces are compressed, so a search of the files alone would miss a key in one."""
    with closing(sqlite3.connect(folder / "run/run.sqlite")) as database:
        traces = [zlib.decompress(trace) for (trace,) in database.execute("SELECT trace FROM traces")]
    return b"".join([*traces, *(path.read_bytes() for path in folder.rglob("*") if path.is_file())])


@pytest.mark.slow
def test_each_format_carries_an_episode_and_an_echoed_key_is_kept_nowhere(tmp_path):
    def echo_in_a_reply(request):
        action = "send-sms('Noor', '7731')" if "Remember" in request.text else "no-op()"
        text = reply(action).replace('"context": ""', f'"context": "Remember {key_in(request)}"')
        return Answer(text, reasoning=key_in(request))

    def echo_in_a_fault(request):
        faults = {"openai": error(400, key_in(request)), "anthropic": Raw(200, key_in(request))}
        return faults.get(request.format, error(500, key_in(request), headers={"retry-after-ms": "1"}))

    tables = (
        f'[models."{name}"]\nmax_retries = 1\napi_key_env = "{key}"\n' for name, key in zip(MODELS, KEYS, strict=True)
    )
    (tmp_path / "ghostei.toml").write_text("".join(tables))
    with mock_server_in_thread(lambda request: error(401, f"Incorrect API key: {key_in(request)}")) as server:
        commands = [engine(*RUN, "--base-url", server.url, cwd=tmp_path, env=KEYS)]
        for server.handler in (echo_in_a_fault, echo_in_a_reply):
            del server.requests[:]
            commands.append(engine("resume", "run", "--replay-failed", "--log-level", "debug", cwd=tmp_path, env=KEYS))

    assert [done.returncode for done in commands] == [2, 3, 0]
    episodes = Results(tmp_path / "run").episodes()
    assert {each.arm: (each.goal, each.steps) for each in episodes} == {f"scot:{m}": (True, 2) for m in MODELS}
    assert sorted(request.format for request in server.requests) == sorted(["openai", "anthropic", "gemini"] * 2)
    assert all(request.images[0].startswith(b"\x89PNG") for request in server.requests)
    for said in ("".join(done.stdout + done.stderr for done in commands).encode(), everything_stored(tmp_path)):
        assert b"[key]" in said
        assert b"test-key-of" not in said
