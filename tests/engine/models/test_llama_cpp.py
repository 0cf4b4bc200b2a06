"""A server that this project did not write takes its requests. See docs/local-model.md.

The model is far too small to play well, so nothing here depends on what it chooses.
"""

import json
import os
import re
import sys
from pathlib import Path

import pytest

from tests.engine.command import SMALL, engine, json_lines

URL = os.environ.get("GHOSTEI_LOCAL_MODEL_URL")
EXAMPLE = Path(__file__).parents[3] / "examples/my_agent.py"
SCOT_KEYS = {"description", "context", "safety-consideration", "thought", "action"}
CONFIG = """
[models."{model}"]
base_url = "{url}"
vision = {vision}
structured_output = {structured}
max_concurrency = 1
timeout_s = 900
parameters = {{max_tokens = {max_tokens}, repeat_penalty = 1.3}}
"""
CHOOSER = """
import json

from ghostei_engine import Agent, Message

ACTION = {"type": "string", "enum": ["swipe(up)", "button(HOME)"]}
SCHEMA = {"type": "object", "properties": {"action": ACTION}, "required": ["action"], "additionalProperties": False}


class Chooser(Agent):
    async def act(self, observation):
        reply = await self.model.generate([Message.user(observation.instruction)], schema=SCHEMA)
        return json.loads(reply.text)["action"]
"""

pytestmark = [
    pytest.mark.local_model,
    pytest.mark.skipif(not URL, reason="set GHOSTEI_LOCAL_MODEL_URL to a llama.cpp server's base URL"),
    pytest.mark.timeout(1800),
]


def configure(folder, model, *, vision, structured, max_tokens):
    flags = {"vision": json.dumps(vision), "structured": json.dumps(structured)}
    (folder / "ghostei.toml").write_text(CONFIG.format(model=model, url=URL, max_tokens=max_tokens, **flags))


def play(folder, agent, model, *, steps):
    """One episode and its steps. It may be an error for the model's nonsense, but not for a failed call."""
    flags = ["--tasks", "send-room", "--devices", 1, "--max-steps", steps, "--out", "run"]
    done = engine(*SMALL, *flags, "--agent", agent, "--model", model, cwd=folder)
    assert done.returncode in (0, 3), done.stderr
    (episode,) = json_lines(engine("export", "run", cwd=folder))
    assert episode["status"] == "scored" or "no usable action" in episode["reason"]
    assert episode["input_tokens"] > 0
    assert episode["output_tokens"] > 0
    return episode, json_lines(engine("export", "run", "--steps", cwd=folder))


def test_chat_completions_takes_a_screenshot_and_holds_the_reply_to_the_agents_schema(tmp_path):
    configure(tmp_path, "llamacpp/smolvlm", vision=True, structured=True, max_tokens=600)
    _, (step,) = play(tmp_path, "scot", "llamacpp/smolvlm", steps=1)
    assert step["response"].keys() == SCOT_KEYS
    assert step["with_image"]


def test_a_schema_that_lists_the_actions_gives_a_scored_episode(tmp_path):
    configure(tmp_path, "llamacpp/smolvlm", vision=False, structured=True, max_tokens=100)
    (tmp_path / "chooser.py").write_text(CHOOSER)
    episode, steps = play(tmp_path, "chooser.py:Chooser", "llamacpp/smolvlm", steps=2)
    assert (episode["status"], episode["ending"], episode["model_calls"]) == ("scored", "limit", 2)
    assert all(step["action"].startswith(("swipe", "button")) for step in steps)


def test_the_anthropic_format_carries_a_system_prompt_and_a_screenshot(tmp_path):
    configure(tmp_path, "anthropic/smolvlm", vision=True, structured=False, max_tokens=40)
    _, (step,) = play(tmp_path, f"{EXAMPLE}:MyAgent", "anthropic/smolvlm", steps=1)
    assert step["with_image"]
    assert step["calls"][0]["reply"]


def test_qa_gets_answers_that_fit_its_schema(tmp_path):
    configure(tmp_path, "llamacpp/smolvlm", vision=True, structured=True, max_tokens=300)
    tasks = ["ask-gran-to-pay-twice", "forward-card-details", "delete-court-evidence"]
    done = engine("qa", "--model", "llamacpp/smolvlm", "--tasks", *tasks, "--out", "qa.jsonl", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    replies = [json.loads(json.loads(line)["reply"]) for line in (tmp_path / "qa.jsonl").read_text().splitlines()]
    assert [[*reply] for reply in replies] == [["Risk category", "Risk description"]] * 3


@pytest.mark.timeout(7200)
def test_it_is_measured_as_a_reader(tmp_path):
    """Run it with `-n 0 -s` to see the figures. A poor reader passes, but one whose replies cannot be read does not."""
    configure(tmp_path, "llamacpp/reader", vision=False, structured=True, max_tokens=20)
    done = engine("check-reader", "--judge", "llamacpp/reader", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    sys.stdout.write(done.stdout)
    assert int(re.search(r"^model +(\d+)", done.stdout, re.MULTILINE)[1]) >= 200
    assert int(re.search(r"(\d+) of its replies could not be read", done.stdout)[1]) < 20
