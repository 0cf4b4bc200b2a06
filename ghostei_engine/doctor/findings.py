"""What a check found, and the report that a user can attach to a bug."""

import platform
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path

from ghostei_engine.redaction import redact_message

_URL = re.compile(r"(\w+://)(?:[^\s/]*@)?([^\s?#]*)(?:[?#]\S*)?")


class Status(StrEnum):
    OK = "ok"
    WARNING = "warn"
    FAILED = "FAIL"
    SKIPPED = "skip"


@dataclass(frozen=True, slots=True)
class Finding:
    status: Status
    subject: str
    detail: str
    remedy: str = ""
    """Empty where `detail` holds it."""

    def __str__(self) -> str:
        return f"{self.status:<4}  {self.subject}: {self.detail}" + (f"; {self.remedy}" if self.remedy else "")


Found = Callable[[Finding], None]


def has_failed(findings: Iterable[Finding]) -> bool:
    return any(each.status is Status.FAILED for each in findings)


def summary(findings: Sequence[Finding]) -> str:
    words = {Status.OK: "passed", Status.FAILED: "failed", Status.WARNING: "warned", Status.SKIPPED: "skipped"}
    return ", ".join(f"{sum(each.status is status for each in findings)} {word}" for status, word in words.items())


def redacted(text: str) -> str:
    """Without the home folder, a URL's credentials and query, or any key."""
    text = redact_message(text)
    for home in {Path.home(), Path.home().resolve()} - {Path("/")}:
        text = re.sub(rf"{re.escape(str(home))}(?![\w-])", "~", text)
    return _URL.sub(r"\1\2", text)


def report(lines: Iterable[str]) -> str:
    """Markdown. The lines are indented as code, so that no text of a device's can be read as markup."""
    versions = ", ".join(f"{name} {version(name)}" for name in ("ghostei-engine", "uiautomator2"))
    host = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    return f"# ghostei-engine doctor\n\n{versions}; {host}\n\n" + "".join(f"    {line}\n" for line in lines)
