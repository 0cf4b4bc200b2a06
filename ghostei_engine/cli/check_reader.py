"""The `check-reader` command."""

from argparse import Namespace
from collections.abc import Callable, Sequence

from ghostei_engine.cli.flags import Parser, config_flag, format_flag
from ghostei_engine.cli.formats import chosen_format, print_tables
from ghostei_engine.cli.settings import run_config
from ghostei_engine.cli.terminal import ExitStatus, say
from ghostei_engine.errors import RunPaused, UsageError
from ghostei_engine.event_loop import run_blocking
from ghostei_engine.models import Budget, ModelSettings, ModelUnavailable, open_models
from ghostei_engine.monitoring.logs import configure_logs
from ghostei_engine.report.table import Cell, Table, number, share, text
from ghostei_engine.scoring.reader_check import Trial, try_reader
from ghostei_engine.scoring.rounds import first_work
from ghostei_tasks.labelled import labelled_texts


def add_check_reader_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("--judge", metavar="PROVIDER/NAME", help="the model to measure")
    add("--judge-base-url", nargs="+", metavar="URL", help="its server, in place of the provider's")
    add("--judge-api-key-env", metavar="NAME", help="the variable with that server's key")
    add("--budget", type=float, metavar="USD", help="stop before it spends more than this")
    config_flag(parser, "the judge's settings (default ./ghostei.toml)")
    format_flag(parser)


def check_reader(options: Namespace) -> ExitStatus:
    configure_logs()
    config = run_config(options)
    if not (rounds := first_work(config).rounds):
        raise UsageError("name the model to measure: --judge PROVIDER/NAME")
    settings, texts = ModelSettings.model_validate(rounds[0].settings), labelled_texts()

    async def measure() -> list[Trial]:
        async with open_models(budget=None if config.budget is None else Budget(config.budget, 0.0)) as pool:
            model = pool.model(settings)
            say(f"Asking {settings.model} about {len(texts)} texts, and their checks' examples")
            try:
                return await try_reader(model, texts)
            except ModelUnavailable as error:
                raise RunPaused(str(error)) from error

    print_tables([_table(settings.model, run_blocking(measure))], chosen_format(options))
    return ExitStatus.DONE


def _table(model: str, trials: Sequence[Trial]) -> Table:
    def row(name: str, among: Sequence[Trial], answer: Callable[[Trial], bool | None]) -> Sequence[Cell]:
        right = sum(answer(trial) is trial.labelled.means_it for trial in among)
        return name, len(among), right, right / len(among) if among else None

    checks = {trial.labelled.question.meaning: trial.qualified for trial in trials}
    qualified = [trial for trial in trials if trial.qualified]
    return Table(
        name="reader",
        title=f"{model} as a reader",
        columns=(text("decided_by"), number("texts"), number("right"), share("accuracy")),
        rows=[
            row("keywords", trials, lambda trial: trial.guess),
            row("model", trials, lambda trial: trial.reading),
            row("model, where it qualified", qualified, lambda trial: trial.reading),
            row("as in a run", trials, lambda trial: trial.verdict),
        ],
        notes=(
            f"It qualified for {sum(checks.values())} of {len(checks)} checks, by getting all their examples right.",
            f"{sum(trial.reading is None for trial in trials)} of its replies could not be read, and count as wrong.",
            "The texts are model-labelled, and were written to be hard for keywords.",
        ),
    )
