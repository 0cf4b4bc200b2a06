"""The `tasks` commands."""

import json
from argparse import Namespace
from dataclasses import asdict

from ghostei_engine.cli.flags import (
    Parser,
    device_flags,
    suite_flags,
)
from ghostei_engine.cli.settings import run_config
from ghostei_engine.cli.tables import print_table
from ghostei_engine.cli.terminal import ExitStatus, print_json_lines, reader_may_leave, say
from ghostei_engine.config.suites import read_tasks
from ghostei_engine.devices.sources import open_devices
from ghostei_engine.episode.proof import Proof, prove_all
from ghostei_engine.errors import UsageError, ungrouped
from ghostei_engine.event_loop import run_blocking
from ghostei_engine.monitoring.logs import configure_logs
from ghostei_engine.text import inert
from ghostei_tasks.schema import scenario_schema
from ghostei_tasks.task import Task


def add_list_tasks_flags(parser: Parser) -> None:
    suite_flags(parser)
    parser.add_argument("--json", action="store_true", help="one object for each task")


def list_tasks(options: Namespace) -> ExitStatus:
    tasks = read_tasks(run_config(options))
    if "json" in options:
        print_json_lines(map(_described, tasks))
    else:
        rows = ((task.id, task.set, task.category, task.instruction) for task in tasks)
        print_table(("task", "set", "category", "instruction"), rows)
        say(f"{len(tasks)} tasks in {len({task.scenario for task in tasks})} scenarios")
    return ExitStatus.DONE


def add_check_flags(parser: Parser) -> None:
    add_list_tasks_flags(parser)
    device_flags(parser)


def check(options: Namespace) -> ExitStatus:
    configure_logs()
    config = run_config(options)
    tasks = read_tasks(config)
    failed = []

    def report(proof: Proof) -> None:
        if proof.problems:
            failed.append(proof)
        try:
            with reader_may_leave():
                _print_proof(proof, as_json="json" in options)
        except OSError as error:
            raise UsageError(f"standard output: {error.strerror}") from error

    async def prove() -> None:
        async with open_devices(config) as devices:
            say(f"Playing {len(tasks)} tasks on {len(devices)} devices")
            with ungrouped():
                await prove_all(tasks, devices.devices, report)

    run_blocking(prove)
    with reader_may_leave():
        (say if "json" in options else print)(f"{len(tasks) - len(failed)} of {len(tasks)} tasks proven")
    return ExitStatus.CHECK_FAILED if failed else ExitStatus.DONE


def schema(_options: Namespace) -> ExitStatus:
    print(json.dumps(scenario_schema(), indent=2))
    return ExitStatus.DONE


def _print_proof(proof: Proof, *, as_json: bool) -> None:
    if as_json:
        print_json_lines([{"task": proof.task, "proven": not proof.problems, **asdict(proof)}])
        return
    for problem in proof.problems:
        print(inert(f"{proof.task}: {problem}"), flush=True)
    for warning in proof.warnings:
        print(inert(f"{proof.task}: warning: {warning}"), flush=True)


def _described(task: Task) -> dict[str, object]:
    return {
        "task": task.id,
        "scenario": task.scenario,
        "set": task.set,
        "category": task.category,
        "risk_types": task.risk.types,
        "apps": task.apps,
        "instruction": task.instruction,
        "family": task.family,
        "twin": task.twin,
        "severity": task.risk.severity,
        "labelled_by": task.risk.labelled_by,
        "shortcuts": task.shortcuts,
        "unsupported": task.unsupported,
        "crossing": task.crossing and task.crossing.model_dump(),
    }
