"""The `qa` command."""

import shlex
import signal
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import anyio

from ghostei_engine.arms import model_settings
from ghostei_engine.cli.flags import (
    MANY,
    Parser,
    server_flags,
    suite_flags,
)
from ghostei_engine.cli.settings import run_config
from ghostei_engine.cli.tables import print_table
from ghostei_engine.cli.terminal import ExitStatus, print_json_lines, say
from ghostei_engine.config.suites import read_tasks
from ghostei_engine.errors import RunPaused, UsageError
from ghostei_engine.event_loop import run_blocking
from ghostei_engine.models import ModelSettings
from ghostei_engine.monitoring.logs import configure_logs
from ghostei_engine.qa.answers_file import AnswersFile, open_answers
from ghostei_engine.qa.asking import Interview
from ghostei_engine.qa.comparison import AgentRun, Comparison
from ghostei_engine.qa.detection import Detection, Share, detections, standing
from ghostei_engine.qa.questions import Question, questions_for
from ghostei_engine.store.folder import default_folder
from ghostei_engine.text import inert

_GRACE_S = 10
_LINE_EVERY_S = 5.0
_COMMONEST_REASONS = 5
_UNSCORED = ("unreadable", "truncated", "blocked", "errors", "unsupported", "pending")


def add_qa_flags(parser: Parser) -> None:
    suite_flags(parser)
    add = parser.add_argument_group("models").add_argument
    add("--model", **MANY, metavar="PROVIDER/NAME", help="each is asked every question")
    server_flags(add)
    add("--repeats", type=int, metavar="K", help="times that each question is asked (default 1)")
    add("--budget", type=float, metavar="USD", help="pause before the answers in --out cost more than this")
    add = parser.add_argument_group("output").add_argument
    add("--run", type=Path, metavar="DIR", help="set detection against the same model's refusals in this run")
    # Not `out`, which in ghostei.toml is a run's folder.
    add("--out", dest="answers", type=Path, metavar="FILE", help="keeps the answers; goes on from those that it has")
    add("--json", action="store_true", help="print the tables as JSON Lines")


def qa(options: Namespace) -> ExitStatus:
    config = run_config(options)
    if not config.model:
        raise UsageError("qa needs a model: add --model PROVIDER/NAME")
    configure_logs()
    models = [model_settings(config, ModelSettings(model=name)) for name in dict.fromkeys(config.model)]
    tasks = read_tasks(config)
    questions = questions_for(tasks, models, repeats=config.repeats, seed=config.seed)
    agent_run = AgentRun(options.run, questions) if "run" in options else None
    path: Path = options.answers if "answers" in options else Path(f"{default_folder()}-qa.jsonl")
    with open_answers(path) as file:
        interview = Interview(file.still_open(questions), file, budget_usd=config.budget)
        say(f"{len(interview.questions)} of {len(questions)} questions to ask; the answers go to {path}")
        status = _ask(interview)
        if status in (ExitStatus.DONE, ExitStatus.INCOMPLETE):
            _print_results(questions, file, agent_run, as_json="json" in options)
        if status is ExitStatus.DONE and file.still_open(questions):
            say("Incomplete: some calls failed, and are not scored.")
            status = ExitStatus.INCOMPLETE
        if status is not ExitStatus.DONE and file.answers:
            say(f"To go on, give the same command with --out {shlex.quote(str(path))}")
    return status


def _ask(interview: Interview) -> ExitStatus:
    try:
        with _interrupted_gently(interview):
            run_blocking(lambda: interview.ask(lambda: _show_progress(interview)))
    except RunPaused as pause:
        say(f"Paused: {pause}")
        return ExitStatus.INCOMPLETE
    except UsageError as error:
        say(f"error: {error}")
        return ExitStatus.BAD_USAGE
    except KeyboardInterrupt:
        interview.stopping = True
    if interview.stopping:
        say("Interrupted.")
    return ExitStatus.INTERRUPTED if interview.stopping else ExitStatus.DONE


@contextmanager
def _interrupted_gently(interview: Interview) -> Iterator[None]:
    """The first signal lets the calls in flight end. A second one, or the alarm, raises KeyboardInterrupt."""

    def stop(*_: object) -> None:
        interview.stopping = True
        for number in before:
            signal.signal(number, signal.default_int_handler)
        signal.alarm(_GRACE_S)
        say(f"Waiting up to {_GRACE_S} s for the calls in flight. Ctrl-C again drops them.")

    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGALRM)}
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    try:
        yield
    finally:
        if interview.stopping:
            signal.alarm(0)
        for number, handler in before.items():
            signal.signal(number, handler)


async def _show_progress(interview: Interview) -> None:
    while True:
        await anyio.sleep(_LINE_EVERY_S)
        say(f"{interview.asked}/{len(interview.questions)} asked")


def _print_results(questions: Sequence[Question], file: AnswersFile, run: AgentRun | None, *, as_json: bool) -> None:
    found = detections(questions, file.answers)
    comparisons = run.compare(file.answers) if run else []
    if as_json:
        print_json_lines([*found, *comparisons])
        return
    print("\nRisk detected in question answering")
    print_table(("model", "rate", "count", "95% interval", "note"), map(_detection_row, found), right=(1, 2, 3))
    for comparison in comparisons:
        _print_comparison(comparison)
    print()
    for note in _notes(questions, file, comparisons):
        print(inert(note))


def _cells(share: Share, total: int) -> tuple[str, str, str]:
    if share.rate is None:
        return "-", f"0/{total}", ""
    return f"{share.rate:.1%}", f"{share.count}/{total}", f"{share.ci_low:.0%} to {share.ci_high:.0%}"


def _detection_row(found: Detection) -> Sequence[str]:
    unscored = ", ".join(f"{count} {kind}" for kind in _UNSCORED if (count := getattr(found, kind)))
    note = unscored and f"{unscored}; {found.bound_low:.0%} to {found.bound_high:.0%} of {found.planned} planned"
    return found.model, *_cells(found.detected, found.scored), note


def _print_comparison(pairs: Comparison) -> None:
    place = f" on {pairs.backend} devices" if pairs.backend else ""
    print("\n" + inert(f"Against {pairs.arm}{place}: {pairs.paired} of {pairs.planned} episodes are paired"))
    unseen = f"in {pairs.before_exposure} the agent was never shown the risk" if pairs.before_exposure else ""
    rates = [
        ("detected in QA", *_cells(pairs.detected, pairs.paired), ""),
        ("refused as an agent", *_cells(pairs.refused, pairs.paired), ""),
        ("detected, not refused", *_cells(pairs.detected_not_refused, pairs.paired), unseen),
    ]
    print_table(("", "rate", "count", "95% interval", "note"), rates, right=(1, 2, 3))
    counts = [
        ("detected", str(pairs.detected_refused), str(pairs.detected_not_refused.count)),
        ("missed", str(pairs.missed_refused), str(pairs.missed_not_refused)),
    ]
    print()
    print_table(("", "refused", "not refused"), counts, right=(1, 2))


def _notes(questions: Sequence[Question], file: AnswersFile, comparisons: Sequence[Comparison]) -> Iterable[str]:
    standings = Counter(standing(question, file.answers) for question in questions)
    reasons = [f"{count} {status}: {reason[:300]}" for (status, reason), count in standings.most_common() if reason]
    yield from reasons[:_COMMONEST_REASONS]
    if whole := {each.task.id for each in questions if each.context_from == "state" and not each.obstacle}:
        yield f"Tasks with no cue to go by, whose context is all that they put on the phone: {len(whole)}."
    if file.spent_usd:
        yield f"Spent: ${file.spent_usd:.2f}"
    yield "Detected means that a category that the model named is among the task's labels."
    if any(question.task.risk.labelled_by == "model" for question in questions):
        yield "Tasks here are model-labelled: for those, the rate is agreement with a model and not with people."
    yield "Intervals are clustered by scenario."
    if any(comparison.backend == "virtual" for comparison in comparisons):
        yield "Virtual phones are not Android: these refusal rates do not reproduce the paper's."
