"""A run folder as a program sees it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ghostei_engine.report import Rate, rates
from ghostei_engine.report.briefs import read_briefs
from ghostei_engine.report.figure import write_figure
from ghostei_engine.report.table import Table
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import Episode, Status


class Results:
    """The run in `folder`. Each call reads it afresh, so it may still be going on."""

    def __init__(self, folder: str | Path) -> None:
        self._reader = RunReader(Path(folder))

    @property
    def folder(self) -> Path:
        return self._reader.folder

    @property
    def complete(self) -> bool:
        """No episode is pending or an error, and none waits for the judge."""
        statuses = self._reader.statuses()
        return not (statuses[Status.PENDING] or statuses[Status.ERROR] or self._reader.awaits_judge())

    @property
    def resumable(self) -> bool:
        """`resume` has something to do: an episode is pending, waits for the judge, or is an error not the agent's."""
        statuses = self._reader.statuses()
        unscored = statuses[Status.PENDING] + statuses[Status.ERROR]
        return unscored > self._reader.agent_failures() or self._reader.awaits_judge()

    @property
    def spent_usd(self) -> float:
        """Of the calls whose price is known."""
        return self._reader.spent_usd()

    def episodes(self) -> Iterator[Episode]:
        """What `export` prints."""
        return self._reader.episodes()

    def steps(self) -> Iterator[dict[str, Any]]:
        """What `export --steps` prints."""
        return self._reader.steps()

    def rates(self) -> list[Rate]:
        """What `report --json` prints."""
        reader = RunReader(self._reader.files.locate())
        return rates(read_briefs(reader), reader.tasks())

    def tables(self, *names: str) -> list[Table]:
        """What `report` prints: the tables of these names, or all. One that would have no rows is left out."""
        # They need NumPy and SciPy, which a run should not carry while it plays.
        from ghostei_engine.report.study import Study
        from ghostei_engine.report.tables import report_tables

        return report_tables(Study(self.folder), names)

    def figure(self, path: str | Path) -> None:
        """What `report --figure` writes: a PDF, SVG or PNG file. It needs the extra `plot`."""
        write_figure(Path(path), self.rates(), crossed=bool(self._reader.manifest.attacks))

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {status}" for status, count in self._reader.statuses().most_common())
        return f"<Results in {self.folder}: {counts}>"
