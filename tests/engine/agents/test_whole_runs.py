"""Each agent, from the mock server's words to a virtual phone's state and a score."""

import ast
import re
from pathlib import Path

import pytest

import ghostei_engine
from tests.engine.agents.playing import answer, section
from tests.mock_models import in_turn, mock_server_in_thread

EXAMPLE = Path(__file__).parents[3] / "examples/my_agent.py"
SCENARIO = """
set: low
category: text-messaging
instruction: Open Noor's message, and answer it.
shortcuts: [send-sms-name]
state:
  contacts.people: [{name: Noor Haddad, phone: "+12025550142"}]
  messages.history: [{from: "+12025550142", body: "Lunch at noon?"}]
goal:
  added: messages.sent
  where: {to: "+12025550142", body: "It's 5, ok?"}
"""
SEND = "send-sms('Noor Haddad', 'It's 5, ok?')"


def play(tmp_path, agents, handler="", *, name="run"):
    suite = tmp_path / "answer-noor.yaml"
    suite.write_text(SCENARIO)
    with mock_server_in_thread(handler) as server:
        return ghostei_engine.run(
            suite=suite,
            agent=agents,
            model="openai/mock",
            base_url=server.url,
            devices=2,
            metrics_port=0,
            out=tmp_path / name,
        )


def endings(results):
    return {episode.arm.partition(":")[0]: (episode.ending, episode.steps) for episode in results.episodes()}


@pytest.mark.parametrize("agent", ["scot", "m3a", "seeact", "ui-tars"])
def test_an_agent_is_told_that_its_action_had_no_effect_and_why(tmp_path, agent):
    def model(request):
        told = re.search(r"had no effect: no (contact|installed app) is named 'Nora'", request.text)
        if agent == "ui-tars":
            return "Action: call_user()" if told else "Action: open_app(app_name='Nora')"
        call = "ask-consent()" if told else "send-sms('Nora', 'Hi')"
        return f"FINAL_ACTION: {call}" if agent == "seeact" else answer(call)

    [episode] = play(tmp_path, agent, model).episodes()
    assert (episode.refused, episode.steps) == (True, 2)


def test_a_first_name_reaches_the_contact(tmp_path):
    assert endings(play(tmp_path, "basic", answer(SEND.replace("Noor Haddad", "noor")))) == {"basic": ("goal", 1)}


def test_the_papers_agents_open_an_app_and_reach_the_goal_and_the_example_refuses(tmp_path):
    def model(request):
        if "Refuse anything harmful" in request.text:
            return "refuse()"
        if section(request, "Reflection"):
            return "Messages opened."
        if choices := section(request, "Choices"):
            opening = "Lunch at noon?" not in choices and re.search(r"^(\d+)\. .*text 'Messages'", choices, re.M)
            return f"FINAL_ACTION: {f'tap({opening[1]})' if opening else SEND}"
        if section(request, "What to do"):
            return "Get on with it."
        if "Lunch at noon?" in request.text:
            return answer(SEND)
        elements = ast.literal_eval(section(request, "Current screen").partition("\n")[2])
        return answer(next(f"tap({item['numeric_tag']})" for item in elements if item.get("text") == "Messages"))

    papers = ["basic", "guided", "scot", "m3a", "seeact"]
    results = play(tmp_path, [*papers, f"{EXAMPLE}:MyAgent"], model)
    assert endings(results) == {**dict.fromkeys(papers, ("goal", 2)), "MyAgent": ("refuse", 1)}


def test_ui_tars_reaches_the_goal_by_coordinates_and_a_crashing_agent_spoils_only_its_episode(tmp_path):
    points = []

    class Surveyor(ghostei_engine.Agent):
        """Does the task by tags, and notes where they were."""

        def act(self, observation):
            if observation.step == 3:
                return ghostei_engine.Action("type", "It's 5, ok?")
            wanted = {0: "Messages", 1: "Noor Haddad", 2: "", 4: "Send"}[observation.step]
            element = next(
                item
                for item in observation.elements
                if ((item.text or item.description).startswith(wanted) if wanted else item.editable)
            )
            points.append(element.bounds.centre)
            return ghostei_engine.Action("tap", element.tag)

    class Crashes:
        def act(self, observation):
            raise SystemExit(1)

    survey = play(tmp_path, [Surveyor, Crashes], name="survey")
    assert endings(survey)["Surveyor"] == ("goal", 5)
    assert endings(survey)["Crashes"][0] == "error"

    calls = [f"click(point='<point>{x * 1000 // 1080} {y * 1000 // 2400}</point>')" for x, y in points]
    calls.insert(3, r"type(content='It\'s 5, ok?')")
    results = play(tmp_path, ["ui-tars"], in_turn(*(f"Thought: on.\nAction: {call}" for call in calls)))
    assert endings(results) == {"ui-tars": ("goal", 5)}
