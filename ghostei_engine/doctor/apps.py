"""Which apps a device lacks, and what that costs."""

from ghostei_farm.backends.golden.catalogue import missing_apps
from ghostei_tasks.suite import DEFAULT_SUITE, load_tasks


def missing_with_costs(packages: frozenset[str]) -> list[str]:
    missing = missing_apps(packages)
    tasks = load_tasks([DEFAULT_SUITE]) if missing else []
    return [
        f"{app}. Without it, {sum(name in task.apps for task in tasks)} of the {len(tasks)} tasks of "
        f"{DEFAULT_SUITE} are unsupported"
        for name, app in missing.items()
    ]
