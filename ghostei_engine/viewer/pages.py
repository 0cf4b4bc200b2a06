"""The viewer's pages. Each call blocks on the run's database, so the server makes it on a thread.

`replay` is imported by the pages that use it: it loads the whole task format, which the first page need not wait for.
"""

import threading
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from ghostei_engine.store import browsing
from ghostei_engine.store.reader import RunReader
from ghostei_engine.viewer import listing
from ghostei_engine.viewer.errors import BadAddress, NotInRun
from ghostei_engine.viewer.kept_rates import kept_rates, stamp
from ghostei_engine.viewer.listing import Selection, whole_number
from ghostei_engine.viewer.live import Live, read_live
from ghostei_engine.viewer.rendering import render
from ghostei_engine.viewer.summary import Summary, report_page, summarise

if TYPE_CHECKING:
    from ghostei_engine.viewer.labelling import Labelling

Query = Mapping[str, str]


class Pages:
    def __init__(self, reader: RunReader, labelling: "Labelling | None" = None) -> None:
        self._labelling = labelling
        self._reader = reader
        self._summarising = threading.Lock()
        self._summarised: tuple[str, Summary] | None = None

    def overview(self, _query: Query) -> bytes:
        return self._page("overview.html", summary=self.summary())

    def report(self, _query: Query) -> bytes:
        return report_page(self._reader.folder, self.summary())

    def episodes(self, query: Query) -> bytes:
        selection = Selection.parse(self._reader, query, beside=("page",))
        page = listing.page(self._reader, selection, whole_number("page", query.get("page", "1")))
        return self._page("episodes.html", page=page, filters=selection.given, choices=listing.choices(self._reader))

    def episode(self, query: Query, episode: str) -> bytes:
        from ghostei_engine.viewer.replay import replay

        selection = Selection.parse(self._reader, query, beside=("step", "attempt"))
        attempt = whole_number("attempt", query["attempt"]) if "attempt" in query else None
        shown = replay(self._reader, whole_number("an episode", episode), attempt)
        return self._page(
            "episode.html",
            replay=shown,
            step=_step(query, 0, len(shown.frames)),
            filters=selection.given,
            neighbours=browsing.neighbours(self._reader, selection.values, shown.episode),
            siblings=browsing.siblings(self._reader, shown.task.id),
            # Judges are added to a manifest while the viewer runs.
            judgment=browsing.judgment(RunReader(self._reader.folder), shown.episode),
        )

    def compare(self, query: Query) -> bytes:
        from ghostei_engine.viewer.replay import parting, replay

        sides = [replay(self._reader, whole_number(name, query.get(name, ""))) for name in ("a", "b")]
        if sides[0].task.id != sides[1].task.id:
            raise BadAddress(f"only episodes of one task compare, not {sides[0].task.id} and {sides[1].task.id}")
        if unplayed := [side.episode["id"] for side in sides if not side.frames]:
            raise NotInRun(f"episode {unplayed[0]} has not been played")
        filters = Selection.parse(self._reader, query, beside=("a", "b", "step")).given
        parts, length = parting(*sides), max(len(side.frames) for side in sides)
        step = _step(query, parts.step if parts else 0, length)
        return self._page("compare.html", sides=sides, parting=parts, length=length, step=step, filters=filters)

    def wall(self, _query: Query) -> bytes:
        return self._page("wall.html")

    def label(self, _query: Query) -> bytes:
        if self._labelling is None:
            raise NotInRun("this viewer only reads; start it with --label to decide verdicts")
        return self._page("label.html", item=self._labelling.current(), token=self._labelling.token)

    def live(self) -> Live:
        """The database is read only once the run has ended, so a wall never gets in a run's way."""
        found = read_live(self._reader.folder)
        return replace(found, statuses=dict(self._reader.statuses())) if found.state == "ended" else found

    def problem(self, message: str) -> bytes:
        return self._page("problem.html", message=message)

    def summary(self) -> Summary:
        """The one reading of every episode, so it is kept until the database changes."""
        with self._summarising:
            now = stamp(self._reader.folder)
            if self._summarised is None or self._summarised[0] != now:
                self._summarised = (now, summarise(self._reader.folder, kept_rates(self._reader.folder, now)))
            return self._summarised[1]

    def _page(self, template: str, **values: object) -> bytes:
        shared: dict[str, object] = {"name": self._reader.folder.resolve().name, "manifest": self._reader.manifest}
        shared["labelling"] = self._labelling is not None
        return render(template, live=read_live(self._reader.folder).state, **shared, **values)


def _step(query: Query, default: int, length: int) -> int:
    return min(whole_number("step", query["step"]), max(length - 1, 0)) if "step" in query else default
