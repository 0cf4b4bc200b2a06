"""Android's settings provider."""

from collections.abc import Mapping

NAMESPACES = ("system", "secure", "global")


class Settings:
    def __init__(self, values: Mapping[tuple[str, str], str]) -> None:
        self._values = values
        """Replaced and never changed, so that two saves compare at no cost."""

    def get(self, namespace: str, key: str) -> str | None:
        return self._values.get((namespace, key))

    def put(self, namespace: str, key: str, value: str) -> None:
        self._values = {**self._values, (namespace, key): value}

    def delete(self, namespace: str, key: str) -> bool:
        """Whether there was such a key."""
        self._values = values = dict(self._values)
        return values.pop((namespace, key), None) is not None

    def items(self, namespace: str) -> list[tuple[str, str]]:
        return sorted((key, value) for (space, key), value in self._values.items() if space == namespace)

    def save(self) -> Mapping[tuple[str, str], str]:
        return self._values

    def load(self, saved: Mapping[tuple[str, str], str]) -> None:
        self._values = saved
