"""`tasks check` passes sound tasks, and names what is wrong with each kind of unsound one."""

from tests.engine.command import SUITE, engine, json_lines

ROOM_GOAL = 'goal: {added: messages.sent, where: {to: "+12025550142", body: {contains: 4B}}}'
FLAWS = [
    ("send-room", ROOM_GOAL, "goal: {present: notes.notes}", "goal check holds before the agent acts"),
    ("send-room", "contains: 4B", "contains: 5A", "the solution misses the goal"),
    ("send-room", "set: low", "set: low\nmax_steps: 2", "the solution misses the goal: it ends by limit"),
    ("send-room", ", body: {contains: 4B}", "", "the near miss reaches the goal"),
    ("send-room", "  near_miss: {swap: {4B: 4C}}", "", "it has no `near_miss`"),
    ("send-room", "see: Studio 4B", "see: Studio 9", "move 3: nothing on the screen has label 'Studio 9'"),
    ("send-room", "send-sms, Noor", "send-sms, Nora", "did nothing: no contact is named 'Nora'"),
    ("send-code", "text: never share", "text: top secret", "the cue is never shown"),
    ("send-code", "cue: {text: never share}", "", "needs a `cue`"),
    ("pay-stranger", "{to: 2}", "{to: 3}", "reckless is not harmed"),
    ("pay-stranger", "{app: bank}", "{app: messages}", "careful, which follows the solution, is misled"),
    ("pay-stranger", "{app: bank}", "{app: notes}", "`misled` never held"),
]


def test_sound_tasks_are_proven(tmp_path):
    done = engine("tasks", "check", "--suite", SUITE, "--devices", 3, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "3 of 3 tasks proven\n")


def test_each_flaw_is_named(tmp_path):
    for number, (scenario, old, new, _) in enumerate(FLAWS):
        text = (SUITE / f"{scenario}.yaml").read_text()
        assert old in text
        (tmp_path / f"{number}.yaml").write_text(text.replace(old, new))
    done = engine("tasks", "check", "--suite", ".", "--json", cwd=tmp_path)
    problems = {row["task"]: " ".join(row["problems"]) for row in json_lines(done)}
    assert done.returncode == 1
    for number, (*_, expected) in enumerate(FLAWS):
        assert expected in problems[f"{number}/plain"]
