"""The JSON Lines file that takes each answer as it arrives, and from which a later command goes on."""

import fcntl
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

from pydantic import ValidationError

from ghostei_engine.errors import RunPaused, UsageError
from ghostei_engine.qa.answers import Answer
from ghostei_engine.qa.questions import Key, Question
from ghostei_engine.redaction import redact_json

MAX_LINE_BYTES = 64 * 2**20
_LINE_START = b'{"model":"'
_LINE_END_TO_SOME_READERS = re.compile("[\x85\u2028\u2029]")


class AnswersFile:
    def __init__(self, path: Path, file: FileIO) -> None:
        self.path = path
        self.answers: dict[Key, Answer] = {}
        """The last line for each question."""
        self.spent_usd = 0.0
        self._file = file
        self._read()

    def still_open(self, questions: Sequence[Question]) -> list[Question]:
        """Those with no answer, or whose call failed. A bad answer is an outcome, and is not asked for again."""
        found = []
        for question in questions:
            answer = self.answers.get(question.key)
            if answer is None or answer.status == "error":
                found += [] if question.obstacle else [question]
            elif answer.question_sha256 != question.digest:
                raise UsageError(
                    f"{self.path}: {answer.model} answered {answer.task} with another prompt, label, seed or "
                    "parameter; put it back, or choose another --out"
                )
        return found

    def add(self, answer: Answer) -> None:
        text = redact_json(answer.model_dump_json().encode()).decode()
        line = _LINE_END_TO_SOME_READERS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
        data, size = memoryview(f"{line}\n".encode()), self._file.seek(0, 2)
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            self._file.truncate(size)
            raise RunPaused(f"cannot write {self.path}: {error.strerror}") from error
        self._note(answer)

    def _note(self, answer: Answer) -> None:
        self.answers[answer.key] = answer
        self.spent_usd += answer.cost_usd or 0.0

    def _read(self) -> None:
        with self.path.open("rb") as reader:
            for number, line in enumerate(iter(lambda: reader.readline(MAX_LINE_BYTES), b""), 1):
                try:
                    self._note(Answer.model_validate_json(line))
                except ValidationError:
                    # Only a kill leaves half of a line, and only at the end.
                    torn = not line.endswith(b"\n") and not reader.read(1)
                    if not (torn and line.startswith(_LINE_START) and self.answers):
                        raise UsageError(
                            f"{self.path}:{number}: this is not an answer that qa wrote; choose another --out"
                        ) from None
                    self._file.truncate(reader.tell() - len(line))
                else:
                    if not line.endswith(b"\n"):
                        self._file.write(b"\n")


@contextmanager
def open_answers(path: Path) -> Iterator[AnswersFile]:
    """Be the file's only writer. A new file that gets no answer is removed again."""
    is_new = not path.exists()
    if not (is_new or path.is_file()):
        raise UsageError(f"{path} is not a file; --out names the file for the answers")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = FileIO(path, "a")
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise UsageError(f"{path} is in use by another ghostei-engine process") from error
        try:
            yield AnswersFile(path, file)
        finally:
            if is_new and not file.seek(0, 2):
                path.unlink(missing_ok=True)
