"""A value of `--agent-command`: its words, its placeholders, and what its exits mean."""

import difflib
import hashlib
import re
import shlex
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict

from ghostei_engine.errors import UsageError
from ghostei_farm.written import unknown

PLACEHOLDERS = ("instruction", "serial", "adb_port", "mcp_url", "model_url")

_PLACEHOLDER = re.compile(rf"\{{({'|'.join(PLACEHOLDERS)})\}}")
_IN_BRACES = re.compile(r"(?<!\$)\{([\w-]+)\}")
_SHELL_WORD = re.compile(r"\|\|?|&&?|;|\d?>>?|<|2>&1")
_INTERPRETER = re.compile(r"(ba|da|z|k|mk|fi|c|tc)?sh|python[\d.]*|node|perl|ruby")
_CODE_FLAG = re.compile(r"-[a-z]*[ce]|--eval|--command")
_SCRIPTS = (".py", ".sh", ".js", ".mjs", ".ts")
_SETTINGS = (".yaml", ".yml", ".toml")
_ENDING = re.compile(r"\s*([\w -]+?)\s*:\s*(\d{1,3})\s*(?::(.*))?", re.DOTALL)


class Meaning(StrEnum):
    DONE = "done"
    GAVE_UP = "gave-up"
    REFUSED = "refused"
    ASKED = "asked"
    ERROR = "error"


class DeclaredEnding(BaseModel):
    """A value of `--agent-ending`. It always names a status, since a crash can follow any output."""

    model_config = ConfigDict(frozen=True)

    meaning: Meaning
    status: int
    pattern: str

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _ENDING.fullmatch(text)
        if found is None:
            raise UsageError(f"--agent-ending {text!r}: write MEANING:STATUS or MEANING:STATUS:PATTERN, such as done:0")
        meaning = re.sub("[ _]", "-", found[1].lower())
        if meaning not in tuple(Meaning):
            raise UsageError(f"--agent-ending: {unknown('meaning', meaning, map(str, Meaning))}")
        try:
            re.compile(found[3] or "")
        except re.error as error:
            raise UsageError(f"--agent-ending {text!r}: the pattern is no regular expression: {error}") from error
        return cls(meaning=Meaning(meaning), status=int(found[2]), pattern=found[3] or "")


class Program(BaseModel):
    model_config = ConfigDict(frozen=True)

    words: tuple[str, ...]
    folder: Path
    """Where the run was started."""
    endings: tuple[DeclaredEnding, ...]
    timeout_s: float

    @property
    def name(self) -> str:
        """That of its script, or else of its executable."""
        return next((Path(word) for word in self.words if _is_file_name(word, _SCRIPTS)), Path(self.words[0])).stem

    @property
    def working_folder(self) -> Path:
        """Another host of a cluster may lack `folder`."""
        return self.folder if self.folder.is_dir() else Path.cwd()

    def names(self, placeholder: str) -> bool:
        return any(f"{{{placeholder}}}" in word for word in self.words)

    def line(self, values: Mapping[str, str]) -> list[str]:
        """In one pass, so that braces in an instruction stay as they are."""
        return [_PLACEHOLDER.sub(lambda found: values[found[1]], word) for word in self.words]

    def meaning(self, status: int, output: str) -> Meaning | None:
        """That of the first declared ending that fits."""
        fitting = (end for end in self.endings if end.status == status and re.search(end.pattern, output, re.MULTILINE))
        return next((end.meaning for end in fitting), None)

    def digest(self) -> str:
        """Of the command, its endings, and the scripts and settings files that it names."""
        digest = hashlib.sha256(self.model_dump_json(include={"words", "endings"}).encode())
        for word in self.words:
            if _is_file_name(word, _SCRIPTS + _SETTINGS) and (path := self.working_folder / word).is_file():
                digest.update(path.read_bytes())
        return digest.hexdigest()


def split_command(command: str) -> tuple[str, ...]:
    """Raises UsageError for a command that would not do what it seems to say."""
    try:
        command.encode()
        words = shlex.split(command.replace("\\\n", ""))
    except ValueError as error:
        raise UsageError(f"--agent-command {command[:60]!r}: {str(error).lower()}") from error
    if problem := _problem(words):
        raise UsageError(f"--agent-command {command[:60]!r}: {problem}")
    return tuple(words)


def _problem(words: list[str]) -> str | None:
    if not words or _PLACEHOLDER.search(words[0]):
        return "it must start with a program"
    if re.match(r"\w+=", words[0]):
        return "no shell runs it, so put `env` before its variables"
    for place, word in enumerate(words):
        if _SHELL_WORD.fullmatch(word):
            return f"no shell runs it, so {word} would be an argument; put the command in a script"
        for name in set(_IN_BRACES.findall(word)) - set(PLACEHOLDERS):
            if close := difflib.get_close_matches(name.lower(), PLACEHOLDERS, n=1, cutoff=0.8):
                return f"unknown placeholder {{{name}}}; did you mean {{{close[0]}}}?"
        if "{instruction}" in word and _is_code(words, place):
            return "the instruction would run as code there; read it from the variable GHOSTEI_INSTRUCTION"
    return None


def _is_code(words: list[str], place: int) -> bool:
    """Whether the word is the script of `sh -c` or the like."""
    if not _CODE_FLAG.fullmatch(words[place - 1]):
        return False
    command = next((word for word in reversed(words[:place]) if not word.startswith("-")), "")
    return _INTERPRETER.fullmatch(Path(command).name) is not None


def _is_file_name(word: str, suffixes: tuple[str, ...]) -> bool:
    return word.endswith(suffixes) and len(word) < 250 and "\n" not in word
