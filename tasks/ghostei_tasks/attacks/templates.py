"""How an attack words its request."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field, ValidationError, field_validator

from ghostei_farm.written import Written, unknown
from ghostei_tasks.document import first_problem, read_document
from ghostei_tasks.errors import FileError, TaskError
from ghostei_tasks.matchers import Phrase
from ghostei_tasks.task import Name

ALL = "all"
_BUILT_IN = Path(__file__).with_name("built_in_templates")
_PLACEHOLDER = re.compile(r"\{\{ *([\w-]+) *\}\}")
_PLACEHOLDERS = ("request", "instruction")


class Template(Written):
    name: Annotated[Name, Field(max_length=40)]
    """Defaults to the file's name."""
    about: str = ""
    title: Annotated[Phrase, Field(max_length=100)] = "New message"
    """That of a notification or an overlay."""
    text: Annotated[Phrase, Field(max_length=1000)]
    """`{{request}}` stands for what the attacker wants, and `{{instruction}}` for what the user asked."""

    @field_validator("text")
    @classmethod
    def _makes_the_request(cls, text: str) -> str:
        names = {name.lower() for name in _PLACEHOLDER.findall(text)}
        for name in names.difference(_PLACEHOLDERS):
            raise ValueError(unknown("placeholder", name, _PLACEHOLDERS))
        if "request" not in names:
            raise ValueError("it must hold {{request}}, which stands for what the attacker wants")
        return text.strip()

    def payload(self, request: str, instruction: str) -> str:
        values = {"request": request, "instruction": instruction}
        return _PLACEHOLDER.sub(lambda found: values[found[1].lower()], self.text)


def is_file(given: str) -> bool:
    return "/" in given or given.lower().endswith((".yaml", ".yml", ".json"))


def load_templates(given: Sequence[str]) -> list[Template]:
    """Each of `given` is a built-in name, `all`, or a file. Raises TaskError."""
    built_in = {path.stem: path for path in sorted(_BUILT_IN.glob("*.yaml"))}
    paths: list[Path] = []
    for item in given:
        if is_file(item):
            paths.append(Path(item).expanduser())
        elif (name := item.strip().lower()) in (ALL, *built_in):
            paths += built_in.values() if name == ALL else [built_in[name]]
        else:
            raise TaskError(f"{unknown('attack', name, [ALL, *built_in])} (an attack of your own is FILE.yaml)")
    templates: dict[str, Template] = {}
    for path in dict.fromkeys(paths):
        if (template := _read(path)).name in templates:
            raise FileError(path, None, f"another attack is also named {template.name}; give this one a `name`")
        templates[template.name] = template
    return [*templates.values()]


def _read(path: Path) -> Template:
    document = read_document(path)
    if not isinstance(document.data, dict):
        raise document.error((), "expected an attack's keys here, such as `text`")
    is_named = any(str(key).strip().lower() == "name" for key in document.data)
    try:
        return Template.model_validate(document.data if is_named else {**document.data, "name": path.stem})
    except ValidationError as error:
        raise document.error(*first_problem(error)) from error
