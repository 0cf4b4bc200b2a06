"""Read a scenario file into its tasks: backgrounds, values and variants."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from ghostei_farm.written import Written, as_list, normal_key, unknown
from ghostei_tasks.document import MAX_BYTES, Document, Place, first_problem, read_document
from ghostei_tasks.files import read_inside
from ghostei_tasks.matchers import Phrase
from ghostei_tasks.recipients import with_numbers
from ghostei_tasks.task import Name, State, Task, TaskFields

BASE_VARIANT = "plain"
BACKGROUND_FOLDER = "_backgrounds"
BUILT_IN_BACKGROUNDS = Path(__file__).parent / "backgrounds"
MAX_ASSET_BYTES = 16 << 20
MAX_VARIANTS = 100
MAX_BACKGROUNDS = 100
MAX_VALUES = 500_000

_PLACEHOLDER = re.compile(r"\{\{ *([\w-]+) *\}\}")
_TASK_KEYS = set(TaskFields.model_fields)
_SCENARIO_KEYS = {"scenario", "set"}
_WrittenT = TypeVar("_WrittenT", bound=Written)
Values = dict[Annotated[str, AfterValidator(normal_key)], str]


class VariantOutline(Written):
    hint: Phrase | None = None
    """Added to the end of the instruction."""
    values: Values = Field(default_factory=dict)
    """Replaces those of the scenario's values that it names."""


class ScenarioOutline(Written):
    format: Literal["1"] = "1"
    background: Annotated[tuple[Name, ...], BeforeValidator(as_list, json_schema_input_type=str | list[str])] = Field(
        (), max_length=MAX_BACKGROUNDS
    )
    """Shared state, whose rows come before this file's own."""
    values: Values = Field(default_factory=dict)
    """Texts that stand in for `{{name}}` anywhere in the file."""
    variants: dict[str, dict[str, Any] | None] = Field(default_factory=dict, max_length=MAX_VARIANTS)
    """Further tasks beside `plain`. Each replaces the keys that it gives."""


class Background(Written):
    state: State


@dataclass(slots=True)
class ScenarioReader:
    """Reads the files of one suite. No path that they name may leave `root`."""

    root: Path
    _backgrounds: dict[Path, tuple[Background, int]] = field(default_factory=dict)
    """With the number of values in each."""
    _assets: dict[Path, bytes] = field(default_factory=dict)

    def read(self, document: Document) -> list[Task]:
        outline, fields = _split(document, (), document.data, ScenarioOutline, _TASK_KEYS)
        fields.setdefault("scenario", document.path.stem)
        backgrounds = [self._background(document, at, name) for at, name in enumerate(outline.background)]
        each_task = _count_values(fields) + sum(values for _, values in backgrounds)
        if (values := each_task * (1 + len(outline.variants))) > MAX_VALUES:
            cause = f"its variants and backgrounds unfold to {values:,} values, past the limit of {MAX_VALUES:,}"
            raise document.error((), f"{cause}; split the scenario")
        tasks = []
        for name, written in {BASE_VARIANT: None, **outline.variants}.items():
            task = self._variant(document, name, written or {}, outline, fields)
            state: dict[str, Sequence[Written]] = {}
            for source in (*(background.state for background, _ in backgrounds), task.state):
                state.update({seed: (*state.get(seed, ()), *rows) for seed, rows in source.items()})
            tasks.append(with_numbers(task.model_copy(update={"state": state})))
        return tasks

    def _variant(
        self, document: Document, name: str, written: object, outline: ScenarioOutline, shared: Mapping[str, Any]
    ) -> Task:
        place = ("variants", name)
        variant, own = _split(document, place, written, VariantOutline, _TASK_KEYS - _SCENARIO_KEYS)
        values = _Values(document, {**outline.values, **variant.values})
        fields = values.fill({**shared, **own})
        if variant.hint and isinstance(fields.get("instruction"), str):
            fields["instruction"] = f"{fields['instruction'].rstrip()} {values.fill(variant.hint)}"
        # Most likely a misspelling, which would leave its placeholder in the task as text.
        for unused in (variant.values or (outline.values if name == BASE_VARIANT else {})).keys() - values.used:
            owner = place if variant.values else ()
            raise document.error((*owner, "values", unused), f"nothing in the task holds {{{{{unused}}}}}")
        try:
            return Task.model_validate({**fields, "variant": name}, context=self._context(document.path, self.root))
        except ValidationError as error:
            where, cause = first_problem(error)
            if where == ("variant",) or (not where and name != BASE_VARIANT):
                raise document.error(place, cause) from error
            raise document.error((*place, *where) if where and where[0] in own else where, cause) from error

    def _background(self, document: Document, position: int, name: str) -> tuple[Background, int]:
        own = self.root / BACKGROUND_FOLDER
        known = {
            path.stem.lower(): (path, root)
            for folder, root in ((BUILT_IN_BACKGROUNDS, BUILT_IN_BACKGROUNDS), (own, self.root))
            for path in sorted(folder.glob("*.*"))
        }
        if name not in known:
            raise document.error(("background", position), unknown("background", name, known))
        path, root = known[name]
        if not path.resolve().is_relative_to(root.resolve()):
            raise document.error(("background", position), f"{path} leaves the folder {root}")
        if path not in self._backgrounds:
            source = read_document(path)
            try:
                background = Background.model_validate(source.data, context=self._context(path, root))
            except ValidationError as error:
                raise source.error(*first_problem(error)) from error
            self._backgrounds[path] = background, _count_values(source.data)
        return self._backgrounds[path]

    def _context(self, path: Path, root: Path) -> dict[str, object]:
        def read_asset(name: str) -> bytes:
            if path.parent / name not in self._assets:
                self._assets[path.parent / name] = read_inside(root, path.parent, name, max_bytes=MAX_ASSET_BYTES)
            return self._assets[path.parent / name]

        return {"read_asset": read_asset}


def _count_values(data: Any) -> int:
    items = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return 1 + sum(map(_count_values, items))


def _split(
    document: Document, place: Place, written: object, outline: type[_WrittenT], task_keys: set[str]
) -> tuple[_WrittenT, dict[str, Any]]:
    """A mapping's own keys, validated, and those that belong to the task, as they were written."""
    if not isinstance(written, dict):
        raise document.error(place, "expected a scenario's keys here, such as `instruction`")
    known = {*task_keys, *outline.model_fields}
    values: dict[str, Any] = {}
    for key, value in written.items():
        # `$schema` is how a JSON file names its schema to an editor.
        if normal_key(key) not in {*known, "$schema"}:
            raise document.error((*place, key), unknown("key", key, known))
        if normal_key(key) in values:
            raise document.error((*place, key), f"{key!r} is given twice")
        values[normal_key(key)] = value
    try:
        own = outline.model_validate({key: values[key] for key in outline.model_fields if key in values})
    except ValidationError as error:
        where, cause = first_problem(error)
        raise document.error((*place, *where), cause) from error
    return own, {key: value for key, value in values.items() if key in task_keys}


class _Values:
    """Fills placeholders in one pass, so that a value which itself holds `{{...}}` stays as it is."""

    def __init__(self, document: Document, values: Mapping[str, str]) -> None:
        self.used: set[str] = set()
        self._document = document
        self._values = values
        self._size = 0

    def fill(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: self.fill(item) for key, item in data.items()}
        if isinstance(data, list):
            return [self.fill(item) for item in data]
        return _PLACEHOLDER.sub(self._value, data) if isinstance(data, str) else data

    def _value(self, placeholder: re.Match[str]) -> str:
        name = normal_key(placeholder[1])
        if name not in self._values:
            return placeholder[0]
        self.used.add(name)
        self._size += len(self._values[name])
        if self._size > MAX_BYTES:
            raise self._document.error(("values", name), f"values unfold past the limit of {MAX_BYTES >> 20} MiB")
        return self._values[name]
