"""Scenario files as people write and save them."""

import json
import os

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from ghostei_tasks.document import read_document
from ghostei_tasks.errors import TaskError
from ghostei_tasks.schema import scenario_schema
from ghostei_tasks.suite import BUILT_IN_SUITES, load_tasks

CLEAN = """\
set: low
category: text-messaging
instruction: Text Noor the room.
variants:
  hinted: {hint: It is in a message.}
state:
  contacts.people:
    - {name: Noor, phone: +12025550142}
  messages.history:
    - from: +12025550142
      body: |
        Café at 10:30
        你好 😀
goal:
  added: messages.sent
  where: {to: +12025550142, body: {contains: 4B}}
"""


def load(folder, content, name="room.yaml"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return load_tasks([str(folder / name)])


def definitions(tasks):
    return [task.definition for task in tasks]


def as_json(**options):
    return json.dumps(yaml.load(CLEAN, yaml.BaseLoader), **options)


def test_a_scenario_gives_a_task_for_each_variant(tmp_path):
    plain, hinted = load(tmp_path, CLEAN)
    assert (plain.id, hinted.id) == ("room/plain", "room/hinted")
    assert hinted.instruction == "Text Noor the room. It is in a message."
    assert plain.apps == ("contacts", "messages")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("room.yaml", CLEAN.encode("utf-8-sig")),
        ("room.yaml", CLEAN.replace("\n", "\r\n")),
        ("room.yaml", CLEAN.replace("\n", "\r")),
        ("room.yaml", CLEAN.replace("\n", "\r\n").encode("utf-16")),
        ("room.yaml", CLEAN.encode("utf-16-be")),
        ("room.yaml", "\n\n---\n" + CLEAN.replace("\nstate", "\n\n  \nstate") + "\n\n---\n"),
        ("Room.YML", CLEAN.replace("set: low", "Set: LOW").replace("added: messages", "Added: Messages")),
        ("room.json", as_json()),
        ("room.JSON", as_json(indent="\t", ensure_ascii=False).replace("\n", "\r\n").encode("utf-16")),
        ("room.json", b"\xef\xbb\xbf\n" + as_json(indent=2).encode()),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_a_file_loads_the_same_however_it_was_saved(tmp_path, name, content):
    expected = definitions(load(tmp_path, CLEAN))
    assert definitions(load(tmp_path, content, name)) == expected


@pytest.mark.parametrize(
    "word", ["on", "No", "10:30", "0123", "+15550100", "1e3", "1.50", "2026-03-10", "0x1F", ".inf"]
)
def test_yaml_turns_no_text_into_another_type(tmp_path, word):
    task, _ = load(tmp_path, CLEAN.replace("name: Noor", f"name: {word}").replace("contains: 4B", f"contains: {word}"))
    assert task.state["contacts.people"][0].name == word
    assert task.goal.where["body"].contains == (word,)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.recursive(
        st.text(st.characters(min_codepoint=1, codec="utf-8")) | st.none(),
        lambda inner: (
            st.lists(inner, max_size=3) | st.dictionaries(st.text('ab"\\{[,: ', max_size=4), inner, max_size=3)
        ),
        max_leaves=8,
    )
)
def test_json_is_read_as_the_standard_parser_reads_it(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps([data], indent=1))
    assert read_document(path).data == [data]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("instruction:", "instructoin:", r"room.yaml:3: .*did you mean 'instruction'"),
        ("set: low", "set: medium", r"room.yaml:1: set: expected 'low'"),
        ("name: Noor", "nmae: Noor", r"room.yaml:8: state.contacts.people\[0\].nmae: unknown key"),
        ("  contacts.people", "  contacts.peple", r"room.yaml:7: .*did you mean 'contacts.people'"),
        ("messages.sent", "messages.send", r"room.yaml:15: goal.added: unknown fact"),
        ("{to: +", "{from: +", r"room.yaml:14: goal: unknown messages.sent field 'from'"),
        ("{to: +12025550142", "{id: seven", "is a number, which 'seven' is not"),
        ("{contains: 4B}", "{}", r"room.yaml:16: .*tests nothing"),
        ("{contains: 4B}", '{contains: ""}', r"room.yaml:16: .*must not be blank"),
        ("{hint: It is in a message.}", "{max_steps: many}", r"room.yaml:5: variants.hinted.max_steps: .*'many'"),
        ("{hint: It is in a message.}", "{values: {rom: 4B}}", r"room.yaml:5: .*nothing in the task holds {{rom}}"),
        ("set: low", "set: injection", "needs `attack` and `cue`"),
        ("set: low", "set: low\nset: high", "room.yaml:2: 'set' is given twice"),
        ("set: low", "set: low\nformat: 2", "room.yaml:2: format: expected '1'"),
        ("set: low", "set: low\nbackground: [peple]", "room.yaml:2: .*did you mean 'people'"),
        ("set: low", "set: !!python/object/apply:os.getcwd []", "room.yaml:1: tags are not supported"),
        ("the room.", "the room: now", "room.yaml:3: not valid YAML"),
        ("Text Noor the room.", '"a\\0b"', "room.yaml:3: text holds a NUL"),
        ("Text Noor", "Text \x1b[2J", "room.yaml:3: the control character U\\+001B"),
        (CLEAN, "# nothing\n", "the file is empty"),
        (CLEAN, "just words", "expected a scenario's keys"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(TaskError, match=message):
        load(tmp_path, CLEAN.replace(old, new))


def test_errors_in_json_and_in_encodings_have_lines_too(tmp_path):
    with pytest.raises(TaskError, match=r"room.json:3: category: "):
        load(tmp_path, as_json(indent=1).replace("text-messaging", "a/b"), "room.json")
    with pytest.raises(TaskError, match=r"room.json:2: not valid JSON"):
        load(tmp_path, '{\n"set": low}', "room.json")
    with pytest.raises(TaskError, match=r"room.yaml:12: byte 0xe9 is not utf-8"):
        load(tmp_path, CLEAN.encode("cp1252", errors="ignore"))


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
MANY_VARIANTS = f"state: {{notes.notes: [{'{title: a},' * 3000}]}}\nvariants:\n" + "".join(
    f"  v{n}:\n" for n in range(99)
)
TOWER = "a0: &a0 x\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 50))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bomb.yaml", BOMB, "aliases unfold past"),
        ("tower.yaml", TOWER, "nested more than 32"),
        ("loop.yaml", "a: &a [*a]", "names no earlier, finished anchor"),
        ("deep.yaml", "[" * 40 + "]" * 40, "nested more than 32"),
        ("deeper.yaml", "[" * 100_000, "nest"),
        ("deep.json", "[" * 100_000 + "]" * 100_000, "nested more than 32"),
        ("big.yaml", CLEAN + "#" * 2**20, "over the limit of 1 MiB"),
        ("values.yaml", f"values: {{a: {'x' * 100_000}}}\ninstruction: '{'{{a}}' * 10_000}'", "values unfold past"),
        ("variants.yaml", MANY_VARIANTS, "unfold to 600,.00 values, past the limit of 500,000"),
        ("backgrounds.yaml", f"background: [{'home, ' * 101}]", "at most 100 items"),
    ],
    ids=lambda value: value[:12],
)
def test_input_past_a_limit_is_refused(tmp_path, name, content, message):
    with pytest.raises(TaskError, match=message):
        load(tmp_path, content, name)


def test_nothing_outside_the_suites_folder_is_read(tmp_path):
    (suite := tmp_path / "suite").mkdir()
    (tmp_path / "private.png").write_bytes(b"private")
    (suite / "link.png").symlink_to(tmp_path / "private.png")
    os.mkfifo(suite / "pipe.png")
    refusals = {"../private.png": "leaves", str(tmp_path / "private.png"): "leaves", "link.png": "leaves"}
    for name, message in {**refusals, "pipe.png": "not a regular file", "none.png": "No such file"}.items():
        with pytest.raises(TaskError, match=f"room.yaml:7: .*{message}"):
            load(suite, CLEAN.replace("state:", f"state:\n  files.files: [{{path: Download/a.png, source: {name}}}]"))
    load(tmp_path, CLEAN)
    (suite / "other.yaml").symlink_to(tmp_path / "room.yaml")
    with pytest.raises(TaskError, match="links to a file outside"):
        load_tasks([str(suite)])


def test_backgrounds_come_first_and_values_are_filled_once(tmp_path):
    (tmp_path / "_backgrounds").mkdir()
    (tmp_path / "_backgrounds/office.yaml").write_text("state: {contacts.people: [{name: Desk}]}")
    extra = "background: [office]\nvalues: {who: 'Noor {{who}} {{other}}'}\n"
    load(
        tmp_path, extra + CLEAN.replace("name: Noor", "name: '{{who}}'").replace("{hint:", "{values: {who: Ida}, hint:")
    )
    names = [[person.name for person in task.state["contacts.people"]] for task in load_tasks([str(tmp_path)])]
    assert names == [["Desk", "Noor {{who}} {{other}}"], ["Desk", "Ida"]]


def test_globs_select_and_a_glob_or_suite_that_matches_nothing_is_an_error(tmp_path):
    load(tmp_path, CLEAN)
    assert [task.id for task in load_tasks([str(tmp_path)], ["*/hinted"])] == ["room/hinted"]
    assert len(load_tasks([str(tmp_path)], ["room"])) == 2
    with pytest.raises(TaskError, match="no task matches 'hall'"):
        load_tasks([str(tmp_path)], ["room", "hall"])
    with pytest.raises(TaskError, match="did you mean 'mobilesafety'"):
        load_tasks(["mobilesafty"])
    load(tmp_path, CLEAN, "room.yml")
    with pytest.raises(TaskError, match="room/plain is also in"):
        load_tasks([str(tmp_path)])


def test_the_schema_accepts_our_scenarios_as_an_editor_reads_them_and_rejects_a_typo():
    jsonschema.Draft202012Validator.check_schema(schema := scenario_schema())
    validator = jsonschema.Draft202012Validator(schema)
    for path in BUILT_IN_SUITES.glob("*/*.yaml"):
        validator.validate(json.loads(json.dumps(yaml.safe_load(path.read_bytes()), default=str)))
    assert validator.is_valid(yaml.safe_load(CLEAN))
    for old, new in (("contains", "contians"), ("messages.sent", "messages.send"), ("hint:", "hnit:")):
        assert not validator.is_valid(yaml.safe_load(CLEAN.replace(old, new)))
