"""Load tasks on a user's behalf."""

from collections.abc import Iterator
from contextlib import contextmanager

from ghostei_engine.config.settings import TaskChoice
from ghostei_engine.errors import UsageError
from ghostei_tasks.attacks.crossing import crossed_tasks
from ghostei_tasks.errors import TaskError
from ghostei_tasks.suite import load_tasks
from ghostei_tasks.task import Task


def read_tasks(choice: TaskChoice) -> list[Task]:
    """The chosen tasks, and then each low-risk one under each attack."""
    if (choice.channel or choice.attack_goal) and not choice.attack:
        raise UsageError("--channel and --attack-goal need --attack NAME, FILE or all")
    with as_usage_errors():
        tasks = load_tasks(choice.suite, choice.tasks, assets=choice.assets)
        if not (tasks := [task for task in tasks if not choice.set or task.set in choice.set]):
            raise UsageError(f"--set: none of the chosen tasks is in {' or '.join(choice.set)}")
        if choice.attack:
            tasks += crossed_tasks(tasks, choice.attack, choice.channel, choice.attack_goal, seed=choice.seed)
    return tasks


@contextmanager
def as_usage_errors() -> Iterator[None]:
    try:
        yield
    except TaskError as error:
        raise UsageError(str(error)) from error
