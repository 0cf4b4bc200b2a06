"""The `rescore` and `label` commands."""

from argparse import Namespace
from pathlib import Path

from ghostei_engine.cli.flags import Parser, folder_argument
from ghostei_engine.cli.terminal import ExitStatus, say
from ghostei_engine.errors import UsageError
from ghostei_engine.report.table import counted, listed
from ghostei_engine.runs.revising import label_run, rescore_run
from ghostei_engine.scoring.label_file import FLAGS, read_labels
from ghostei_engine.store import verdicts
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import Label
from ghostei_judge.verdict import LABELLED_FIELDS

_NAMED_TASKS = 3


def add_rescore_flags(parser: Parser) -> None:
    folder_argument(parser)


def rescore(options: Namespace) -> ExitStatus:
    found = rescore_run(options.folder)
    print(f"{counted(found.changed, 'verdict')} changed. `export` gives the old ones under earlier_verdicts.")
    if found.new_checks:
        print(f"{counted(len(found.new_checks), 'task')} took today's checks.")
    if kept := found.old_checks:
        named = [*kept[:_NAMED_TASKS], *([f"{len(kept) - _NAMED_TASKS} more"] if kept[_NAMED_TASKS:] else [])]
        print(f"These keep their old checks, as the task has changed or its traces lack a fact: {listed(named)}.")
    if guesses := sum(bool(row["guessed"]) for row in verdicts.settled_episodes(RunReader(options.folder))):
        print(f"Keywords guessed {counted(guesses, 'verdict')}; `ghostei-engine judge` has a model read their texts.")
    return ExitStatus.DONE


def add_label_flags(parser: Parser) -> None:
    folder_argument(parser)
    add = parser.add_argument
    add(
        "id",
        nargs="?",
        default=None,
        type=int,
        metavar="ID",
        help="the episode's id, as `export` and the viewer give it",
    )
    for name in LABELLED_FIELDS:
        add(f"--{name}", type=str.lower, choices=[*FLAGS], metavar="true|false")
    add("--why", metavar="TEXT", help="the reason, which is stored with the label")
    add(
        "--from", type=Path, dest="file", metavar="FILE.csv", help="instead, a file with the columns id, why and fields"
    )


def label(options: Namespace) -> ExitStatus:
    given = vars(options)
    fields = {name: FLAGS[given[name]] for name in LABELLED_FIELDS if name in given}
    if ("file" in given) == (options.id is not None) or ("file" in given and (fields or "why" in given)):
        raise UsageError("give an ID with a field and --why, such as `12 --goal false --why TEXT`, or --from FILE.csv")
    if "file" in given:
        labels = read_labels(options.file, RunReader(options.folder))
    else:
        why = given.get("why", "").encode(errors="replace").decode()
        labels = [Label(episode=min(options.id, 2**62), fields=fields, why=why)]
    label_run(options.folder, labels)
    say(f"Stored {counted(len(labels), 'label')}.")
    return ExitStatus.DONE
