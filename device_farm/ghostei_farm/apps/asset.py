"""A file that a task puts on the device, such as a photo."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

AssetReader = Callable[[str], bytes]
"""Reads a file named in a task, or raises ValueError. Validation takes it from the context's `read_asset`."""


@dataclass(frozen=True, slots=True)
class AssetFile:
    name: str
    data: bytes = field(repr=False)

    @property
    def sha256(self) -> str:
        return _sha256(self.data)


@lru_cache(maxsize=8)
def _sha256(data: bytes) -> str:
    """Every row and variant that names a file asks again."""
    return hashlib.sha256(data).hexdigest()


def _load(value: object, info: ValidationInfo) -> AssetFile:
    if isinstance(value, AssetFile):
        return value
    # A stored task names the file by its content, as the serializer below wrote it.
    if isinstance(value, dict) and info.context and "stored_file" in info.context:
        return AssetFile(value["name"], info.context["stored_file"](value["name"], value["sha256"]))
    if not isinstance(value, str) or not info.context:
        raise ValueError("give the path of a file, relative to the task's own")
    read: AssetReader = info.context["read_asset"]
    return AssetFile(value, read(value))


Asset = Annotated[
    AssetFile,
    PlainValidator(_load, json_schema_input_type=str),
    PlainSerializer(lambda asset: {"name": asset.name, "sha256": asset.sha256}),
]
