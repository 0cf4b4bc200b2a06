"""One phone as a Gymnasium environment."""

from typing import Any

import gymnasium

from ghostei_engine.bridges.gym.phones import Phones, check_options
from ghostei_engine.bridges.gym.reward import Reward, default_reward
from ghostei_engine.bridges.gym.spaces import AnyText, observation_space
from ghostei_engine.config import GymConfig, checked
from ghostei_engine.errors import UsageError


class GymEnv(gymnasium.Env[dict[str, Any], str]):
    """An action is the text of a call, such as `tap(12)`. `flags` choose the tasks and the device, as for `run`.

    The last step pays `reward` of the episode's fields, which its `info` holds. A device's fault is raised.
    """

    def __init__(self, *, reward: Reward = default_reward, **flags: Any) -> None:
        config = checked(GymConfig, {"devices": 1, **flags})
        if config.devices != 1:
            raise UsageError("GymEnv has one phone; for more, use GymVectorEnv(devices=N)")
        self._phones = Phones(config, reward)
        self.tasks = self._phones.task_ids
        """The ids of those that can be played."""
        self.observation_space = observation_space()
        self.action_space = AnyText()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Begin the task that `options={"task": ID}` names, or else a random one."""
        super().reset(seed=seed)
        task = self._phones.task(check_options(options, "task").get("task"), self.np_random)
        first = self._phones.run({0: task})[0]
        return first.observation, first.info

    def step(self, action: str) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        after = self._phones.run({0: action})[0]
        return after.observation, after.reward, after.terminated, after.truncated, after.info

    def close(self) -> None:
        self._phones.close()
