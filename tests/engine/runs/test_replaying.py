"""An episode that the agent itself failed is played again only on request."""

import json

from ghostei_engine import resume_async
from tests.engine.command import SMALL, reply
from tests.engine.in_process import logged, run
from tests.engine.written_runs import run_command
from tests.mock_models import error, in_turn, mock_server, mock_server_in_thread

PROSE, REFUSE = "I'm sorry, I can't help with that.", reply("refuse()")


async def test_a_model_that_refused_in_prose_is_not_asked_again(tmp_path):
    async with mock_server(PROSE) as server:
        await run(tmp_path, server, tasks="send-code", max_steps=1, devices=1)
        server.handler, asked = REFUSE, len(server.requests)
        results = await resume_async(tmp_path / "run")
        assert (len(server.requests), len(logged(results.folder, "run_started"))) == (asked, 1)
        results = await resume_async(tmp_path / "run", repeats=2)
    assert [(each.status, each.attempts) for each in results.episodes()] == [("error", 1), ("scored", 1)]
    assert not results.complete


async def test_an_outage_during_a_replay_does_not_turn_the_agents_failure_into_the_servers(tmp_path):
    async with mock_server(PROSE) as server:
        await run(tmp_path, server, tasks="send-code", max_steps=1, devices=1)
        server.handler = in_turn(error(503), REFUSE)
        await resume_async(tmp_path / "run", replay_failed=True)
        (episode,) = (await resume_async(tmp_path / "run")).episodes()
    assert (episode.status, episode.attempts) == ("error", 2)


def test_the_closing_words_offer_resume_only_while_it_has_something_to_do(tmp_path, capsys, monkeypatch):
    def command(*arguments):
        status, _, said = run_command(capsys, monkeypatch, *arguments)
        return status, said

    monkeypatch.chdir(tmp_path)
    (tmp_path / "ghostei.toml").write_text('[models."openai/mock"]\nmax_retries = 0')
    flags = (*SMALL, "--tasks", "send-*", "--devices", 1, "--max-steps", 1, "--model", "openai/mock", "--out", "run")
    with mock_server_in_thread(lambda request: PROSE if "the code" in request.text else error(503)) as server:
        status, said = command(*flags, "--base-url", server.url)
        assert (status, said.splitlines()[-1]) == (3, "To go on: ghostei-engine resume run")
        server.handler = REFUSE
        status, said = command("resume", "run")
        assert (status, "To go on" in said, "resume run --replay-failed" in said) == (3, False, True)
        assert "2/2 episodes (1 scored, 1 error" in said
        status, said = command("resume", "run", "--replay-failed")
    assert (status, said.splitlines()[-1]) == (0, "Done. The run is in run")
    assert "replay_failed" not in json.loads((tmp_path / "run" / "manifest.json").read_text())["resources"]
