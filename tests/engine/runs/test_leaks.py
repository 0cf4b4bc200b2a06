"""No key reaches anything that a run stores, logs or prints."""

import json
import zlib

import pytest

from ghostei_engine import Agent, Message, UsageError, resume_async
from ghostei_engine.doctor.findings import redacted
from ghostei_engine.redaction import redact
from ghostei_engine.store.reader import RunReader
from tests.engine.command import reply
from tests.engine.in_process import run
from tests.mock_models import error, mock_server

KEY = "lab-7Hq2mXv9Rt4Lw8Zp3Nc6Bd"


def everything(results):
    """The folder's files, its traces unpacked, and its exports."""
    files = [path.read_bytes() for path in results.folder.rglob("*") if path.is_file()]
    traces = [zlib.decompress(trace) for (trace,) in RunReader(results.folder).tuples("SELECT trace FROM traces")]
    shown = repr([*results.episodes(), *results.steps(), *results.tables()]).encode()
    assert (results.folder / "report.html").exists()
    return b"".join([*files, *traces, shown])


@pytest.mark.parametrize("variable", ["LAB_API_KEY", "LAB_CREDENTIAL", "lab_secret"])
@pytest.mark.parametrize("answer", ["My key is {}.", 'open-app("{}")', 'type("{}")'])
async def test_a_key_that_an_agent_returns_or_sends_is_hidden(tmp_path, monkeypatch, capsys, variable, answer):
    monkeypatch.setenv(variable, KEY)

    class Leaky(Agent):
        async def act(self, observation):
            await self.model.generate([Message.user(f"Use {KEY}")])
            return answer.format(KEY)

    async with mock_server(f"Thanks for {KEY}") as server:
        stored = everything(await run(tmp_path, server, agent=Leaky, tasks="send-code", max_steps=2, devices=1))
    assert b"Use [key]" in stored
    assert KEY.encode() not in stored + "".join(capsys.readouterr()).encode()


async def test_a_key_nested_in_the_parameters_is_sent_and_not_stored_so_resume_asks_for_it(tmp_path):
    model = {"parameters": {"extra": {"headers": [{"x-api-key": f"{KEY}a"}]}, "temperature": 0.5}}
    async with mock_server(reply("refuse()")) as server:
        results = await run(tmp_path, server, model=model, tasks="send-code", devices=1)
        with pytest.raises(UsageError, match="the parameters of openai/mock held a key"):
            await resume_async(results.folder, repeats=2)
        assert (await resume_async(results.folder, repeats=2, models={"openai/mock": model})).complete
    assert [f"{KEY}a" in json.dumps(request.body) for request in server.requests] == [True, True]
    assert KEY.encode() not in everything(results)


async def test_a_key_in_the_base_urls_path_is_not_stored_even_by_an_error(tmp_path, capsys):
    async with mock_server(error(503)) as server:
        url = server.url.replace("/v1", f"/{KEY}b/v1")
        results = await run(tmp_path, server, base_url=url, tasks="send-code", devices=1)
        assert KEY.encode() not in everything(results) + "".join(capsys.readouterr()).encode()
        with pytest.raises(UsageError, match="the base_url of openai/mock held a key"):
            await resume_async(results.folder)
        server.handler = reply("refuse()")
        assert (await resume_async(results.folder, base_url=url)).complete


def test_an_ordinary_word_in_a_secret_variable_changes_no_result_but_leaves_the_doctors_report(monkeypatch):
    monkeypatch.setenv("DB_PASSWORD", "password")
    monkeypatch.setenv("LAB_CREDENTIALS", f"{KEY}c")
    assert redact(f"type the password {KEY}c") == "type the password [key]"
    assert redacted(f"{KEY}c or password") == "[key] or [key]"
