"""Many phones as a Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ghostei_engine.bridges.gym.phones import Phones, Transition, check_options
from ghostei_engine.bridges.gym.reward import Reward, default_reward
from ghostei_engine.bridges.gym.spaces import AnyText, observation_space
from ghostei_engine.config import GymConfig, checked
from ghostei_engine.errors import UsageError

Batch = dict[str, tuple[Any, ...]]


class GymVectorEnv(VectorEnv[Batch, Sequence[str], NDArray[Any]]):
    """`GymEnv` for all the devices that `flags` choose, stepped at once.

    A phone whose episode has ended ignores its next action and begins again: the same task if `reset` named one.
    """

    def __init__(self, *, reward: Reward = default_reward, **flags: Any) -> None:
        self._phones = Phones(checked(GymConfig, flags), reward)
        self.tasks = self._phones.task_ids
        """The ids of those that can be played."""
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = len(self._phones.all)
        self.single_observation_space = observation_space()
        self.single_action_space = AnyText()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._named: dict[int, str | None] = {}
        self._latest: dict[int, Transition] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Batch, dict[str, Any]]:
        """`options` may name a `task`, and with `reset_mask` the group of phones that begins it."""
        super().reset(seed=seed)
        given = check_options(options, "task", "reset_mask")
        mask = given.get("reset_mask", [True] * self.num_envs)
        if len(mask) != self.num_envs or not (self._latest or all(mask)):
            raise UsageError(
                f"reset_mask takes one truth value for each of {self.num_envs} phones, after a whole reset"
            )
        group = [number for number, chosen in enumerate(mask) if chosen]
        infos = self._run({number: self._phones.task(given.get("task"), self.np_random) for number in group})
        self._named.update(dict.fromkeys(group, given.get("task")))
        return self._observations(), infos

    def step(self, actions: Sequence[str]) -> tuple[Batch, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        if not self._latest:
            raise UsageError("no episode is open: call reset() first, and after an error")
        if isinstance(actions, str) or len(actions) != self.num_envs:
            raise UsageError(f"step takes one action for each of {self.num_envs} phones")
        calls = {
            number: self._phones.task(self._named[number], self.np_random)
            if before.terminated or before.truncated
            else actions[number]
            for number, before in self._latest.items()
        }
        infos = self._run(calls)
        rewards, terminated, truncated = zip(
            *((after.reward, after.terminated, after.truncated) for after in self._latest.values()), strict=True
        )
        return self._observations(), np.array(rewards), np.array(terminated), np.array(truncated), infos

    def close_extras(self, **_: Any) -> None:
        self._phones.close()

    def _run(self, calls: dict[int, Any]) -> dict[str, Any]:
        """After a failure, nothing is left of any episode."""
        before, self._latest = self._latest, {}
        after = self._phones.run(calls)
        self._latest = dict(sorted({**before, **after}.items()))
        # Gymnasium's own batching takes each array's type from its first value, and would turn None into False.
        infos: dict[str, Any] = {}
        for number, transition in after.items():
            for name, value in transition.info.items():
                if name not in infos:
                    infos[name], infos[f"_{name}"] = np.full(self.num_envs, None), np.zeros(self.num_envs, bool)
                infos[name][number], infos[f"_{name}"][number] = value, True
        return infos

    def _observations(self) -> Batch:
        samples = [transition.observation for transition in self._latest.values()]
        return {name: tuple(sample[name] for sample in samples) for name in samples[0]}
