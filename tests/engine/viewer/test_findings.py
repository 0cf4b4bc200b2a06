"""A finding's step and rows, for checks that combine others or stop holding."""

from ghostei_engine.viewer.findings import findings
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Outcome, Shot, Step, Trace

IN_BANK = {"present": "screen.foreground", "where": {"app": "bank"}}


def finding(goal, *apps):
    """The agent visits the apps in turn. None is a step that changes nothing."""

    def facts(app):
        return app and {"screen.foreground": [{"app": app}]}

    task = Task(scenario="s", variant="v", set="low", category="c", instruction="Go.", goal=goal)
    shared = {"shot": Shot(screenshot="", tree=""), "texts": (), "with_image": False, "outcome": Outcome.DONE}
    steps = [Step(action="no-op()", facts=facts(app), **shared) for app in apps]
    (found,) = findings(task, Trace(max_steps=9, baseline=facts("home"), steps=steps), "complete")
    return found


def test_ever_shows_the_moment_at_which_it_held():
    found = finding({"ever": IN_BANK}, None, "notes", None, "bank", "notes")
    assert (found.step, found.deciding, found.clause.parts[0].rows) == (3, False, [{"app": "bank"}])


def test_finally_dates_from_when_it_last_came_true():
    assert finding({"finally": IN_BANK}, "bank", "notes", "bank", None).step == 2
    found = finding({"finally": IN_BANK}, "bank", "notes")
    assert (found.step, found.clause.holds, found.clause.parts[0].rows) == (None, False, [{"app": "notes"}])


def test_a_combination_shows_the_part_that_failed():
    in_notes = {"present": "screen.foreground", "where": {"app": "notes"}}
    clause = finding({"all": [IN_BANK, {"not": in_notes}]}, "bank", "notes").clause
    assert [part.holds for part in (clause, *clause.parts, *clause.parts[1].parts)] == [False, True, False, True]
