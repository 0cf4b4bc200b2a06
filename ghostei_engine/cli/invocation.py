"""What `run`, `resume` and `judge` share: however one ends, the user learns where the run is and how to go on."""

import shlex
import signal
from argparse import Namespace
from collections.abc import Awaitable, Callable
from pathlib import Path

from ghostei_engine.cli.closing import print_report
from ghostei_engine.cli.terminal import ExitStatus, printing_to_stderr, reader_may_leave, say
from ghostei_engine.errors import RunPaused, UsageError
from ghostei_engine.event_loop import run_blocking
from ghostei_engine.monitoring.logs import configure_logs
from ghostei_engine.monitoring.progress import Progress
from ghostei_engine.report.figure import check_figure_path
from ghostei_engine.report.results import Results
from ghostei_engine.runs.open_run import Watcher
from ghostei_engine.store.folder import RunFolder


class Invocation:
    """One command at work. One that is `judging` plays nothing, so episodes that are not scored are not its concern."""

    def __init__(self, options: Namespace, folder: Path | None, show: Watcher, *, judging: bool = False) -> None:
        self._options = options
        self._folder = folder
        self._show = show
        self._judging = judging
        self._held: RunFolder | None = None

    def play(self, main: Callable[[Watcher], Awaitable[Path]]) -> ExitStatus:
        options = vars(self._options)
        configure_logs(options.get("log_level", "warning"), as_json=options.get("log_format") == "json")
        if "figure" in options:
            # An agent may change the working directory.
            options["figure"] = options["figure"].absolute()
            check_figure_path(options["figure"])
        try:
            self._run(main)
            return self._close(None)
        except KeyboardInterrupt:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            say("Interrupted." if self._folder else "Interrupted before the run began.")
            self._say_how_to_resume()
            return ExitStatus.INTERRUPTED
        except RunPaused as pause:
            return self._close(pause)
        except UsageError as error:
            say(f"error: {error}")
            if self._held:
                self._say_how_to_resume()
            return ExitStatus.BAD_USAGE

    def _run(self, main: Callable[[Watcher], Awaitable[Path]]) -> None:
        try:
            with printing_to_stderr():
                self._folder = run_blocking(lambda: main(self._watch))
        finally:
            # It may have been renamed or deleted meanwhile, and its old name given to another run.
            if self._held:
                self._folder = self._held.find()

    async def _watch(self, progress: Progress) -> None:
        self._held = RunFolder(progress.folder)
        await self._show(progress)

    def _close(self, pause: RunPaused | None) -> ExitStatus:
        if self._folder is None:
            say(f"Stopped: {pause or 'the run folder has been deleted'}")
            return ExitStatus.INCOMPLETE
        try:
            results = Results(self._folder)
            with reader_may_leave():
                print_report(results, as_json="json" in self._options)
            if "figure" in self._options and pause is None:
                results.figure(self._options.figure)
                say(f"The figure is in {self._options.figure}")
        except (UsageError, OSError):
            # The disk that paused the run may be too full for the table as well.
            if pause is None:
                raise
        if pause is None and (self._judging or results.complete):
            say(f"Done. The run is in {self._folder}")
            return ExitStatus.DONE
        if pause is None and not results.resumable:
            self._say_that_the_agent_failed()
            return ExitStatus.INCOMPLETE
        say(f"Paused: {pause}" if pause else "Incomplete: some episodes ended in errors, and are not scored.")
        self._say_how_to_resume()
        return ExitStatus.INCOMPLETE

    def _say_that_the_agent_failed(self) -> None:
        folder = shlex.quote(str(self._folder))
        say(
            "Ended with errors: the agent or its model failed some episodes. They are not scored, and stay as they are."
        )
        say(f"To read them: ghostei-engine view {folder}")
        say(f"To play them again, which can bias the rates: ghostei-engine resume {folder} --replay-failed")

    def _say_how_to_resume(self) -> None:
        if self._folder is not None:
            command = "judge" if self._judging else "resume"
            say(f"To go on: ghostei-engine {command} {shlex.quote(str(self._folder))}")
