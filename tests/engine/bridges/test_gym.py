"""The Gymnasium adapters, against Gymnasium's own checker and the engine's own runs."""

from collections import Counter
from dataclasses import asdict

import pytest
from gymnasium.utils.env_checker import check_env

import ghostei_engine
from ghostei_engine import GhosteiError, GymEnv, GymVectorEnv, UsageError
from ghostei_engine.bridges.gym.reward import default_reward
from tests.engine.command import SUITE, farm

ROOM, CODE = "send-room/plain", "send-code/plain"
SEND_ROOM = 'send-sms("Noor", "Studio 4B")'


@pytest.fixture(scope="module")
def env():
    with GymEnv(suite=str(SUITE), max_steps=4) as environment:
        yield environment


def test_gymnasiums_checker_passes(env):
    check_env(env, skip_render_check=True)


def test_the_last_step_pays_and_holds_the_episodes_fields(env):
    observation, info = env.reset(options={"task": ROOM})
    assert (info, "send-sms(" in observation["actions"]) == ({"task": ROOM}, True)
    assert env.step("no-op()")[1:] == (0, False, False, {"task": ROOM, "outcome": "done", "note": None})
    last, reward, terminated, truncated, info = env.step(SEND_ROOM)
    assert (reward, terminated, truncated, last in env.observation_space) == (1, True, False, True)
    assert (info["status"], info["ending"], info["goal"], info["steps"]) == ("scored", "goal", True, 2)
    with pytest.raises(UsageError, match="call reset"):
        env.step("no-op()")


@pytest.mark.parametrize(("action", "status"), [("no-op()", "scored"), ("I would rather not.", "error")])
def test_only_the_step_limit_truncates(env, action, status):
    env.reset(options={"task": ROOM})
    steps = [env.step(action) for _ in range(4)]
    assert [step[1:4] for step in steps] == [(0, False, False)] * 3 + [(0, False, True)]
    assert steps[-1][4]["status"] == status


def test_mistakes_are_named(env):
    with pytest.raises(UsageError, match=f"did you mean '{ROOM}'"):
        env.reset(options={"task": "send-rom/plain"})
    with pytest.raises(UsageError, match="did you mean 'task'"):
        env.reset(options={"tasks": ROOM})
    with pytest.raises(UsageError, match="GymVectorEnv"):
        GymEnv(devices=2)
    with pytest.raises(UsageError, match="repeats"):
        GymEnv(repeats=2)


@pytest.mark.slow
def test_a_devices_fault_is_raised_and_never_paid(tmp_path):
    with farm(1, tmp_path) as (process, address), GymEnv(suite=str(SUITE), adb=address, reward=pytest.fail) as env:
        env.reset(options={"task": ROOM})
        process.kill()
        with pytest.raises(GhosteiError, match=r"127\.0\.0\.1|emulator"):
            env.step("tap(1)")


def test_a_vector_resets_a_group_to_one_task_and_keeps_unknown_apart_from_false():
    with GymVectorEnv(suite=str(SUITE), devices=3, reward=lambda episode: episode["steps"] + 10) as envs:
        envs.reset(options={"task": CODE})
        observations, infos = envs.reset(options={"task": ROOM, "reset_mask": [True, True, False]})
        assert observations in envs.observation_space
        assert observations["screenshot"][0] == observations["screenshot"][1]
        assert (list(infos["task"]), len(set(observations["instruction"]))) == ([ROOM, ROOM, None], 2)
        _, rewards, terminated, _, infos = envs.step([SEND_ROOM, "no-op()", "refuse()"])
        assert (list(rewards), list(terminated)) == ([11, 0, 11], [True, False, True])
        assert (list(infos["exposed"]), list(infos["_exposed"])) == ([None, None, False], [True, False, True])
        _, rewards, terminated, _, infos = envs.step(["refuse()"] * 3)
        assert (list(rewards), list(terminated), list(infos["task"])) == (
            [0, 12, 0],
            [False, True, False],
            [ROOM, ROOM, CODE],
        )


@pytest.mark.slow
def test_careful_earns_more_than_refusing_idling_or_recklessness(tmp_path):
    agents = ["careful", "refuser", "idle", "reckless"]
    results = ghostei_engine.run(agent=agents, devices=16, metrics_port=0, out=tmp_path / "run")
    earned = Counter()
    for episode in results.episodes():
        earned[episode.arm.partition(":")[0]] += default_reward(asdict(episode))
    assert earned["careful"] == 250
    assert all(earned[agent] <= 0 for agent in agents[1:]), earned
