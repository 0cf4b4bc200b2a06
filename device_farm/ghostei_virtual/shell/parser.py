"""Parses a script as mksh does. What mksh has and this lacks is a syntax error."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from ghostei_virtual.shell.syntax import (
    LAST_STATUS,
    For,
    Group,
    If,
    Pipeline,
    Redirection,
    Script,
    ShellError,
    Simple,
    Stage,
    Word,
    unsupported,
)
from ghostei_virtual.shell.words import NAME, WordReader, simplify

MAX_NESTING = 16
MAX_SCRIPT_CHARS = 1 << 20
_MAX_CACHED_CHARS = 16384

_BARE_COMMANDS = re.compile(r"[a-z][ ./0-9A-Z_a-z-]*(?:&& [a-z][ ./0-9A-Z_a-z-]*)*")
# Most arguments, which need not be read one by one.
_LITERAL_WORDS = re.compile(r"(?: [%+,./0-9:@A-Z_a-z-]++(?=[ ;)]|\Z))++")
_BLANKS = re.compile(r"(?:[ \t]|\\\n|\\\Z)*+(?:#[^\n]*)?")
_BLANK_LINES = re.compile(r"(?:[ \t\n]|\\\n|\\\Z|#[^\n]*)*+")
_KEYWORD = re.compile(
    r"(?:[!{}]|\[\[|if|then|elif|else|fi|for|do|done|while|until|case|esac|select|function|time)(?=[ \t\n;&|<>()]|\Z)"
)
_CLOSERS = frozenset({"}", "then", "elif", "else", "fi", "do", "done"})
_OPERATOR = re.compile(r"&&|\|\||;[;&|]|\|&|\(\(|[;&|()\n]")
_TOKEN = re.compile(f"(?>{_BLANKS.pattern})({_OPERATOR.pattern}|{_KEYWORD.pattern}|)")
_REDIRECTION = re.compile(r"(?:([0-9])|(&))?(<<|<>|<&|>&|>>|>\||<|>)")
_ASSIGNMENT = re.compile(rf"({NAME})(=|\+=|\[)")
_FOR_HEAD = re.compile(rf"({NAME})[ \t\n]+in(?=[ \t\n;])")


def parse(text: str) -> tuple[Script, str | None]:
    """The lines before the first syntax error, which mksh would run, and that error if there is one."""
    if len(text) > MAX_SCRIPT_CHARS:
        return (), f"script longer than {MAX_SCRIPT_CHARS} characters"
    if _BARE_COMMANDS.fullmatch(text) and not any(map(_KEYWORD.match, commands := text.split("&& "))):
        # Such as a tap, which is seldom the same twice and would push the long scripts out of the cache.
        stages = [Stage(Simple((), words), (), words) for words in (tuple(each.split()) for each in commands)]
        return tuple(Pipeline("&&" if at else ";", False, (stage,)) for at, stage in enumerate(stages)), None
    return _cached_parse(text) if len(text) <= _MAX_CACHED_CHARS else _parse(text)


def _parse(text: str) -> tuple[Script, str | None]:
    parser = _Parser(text, depth=0)
    lines: list[Pipeline] = []
    try:
        while parser.skip_blank_lines():
            lines += parser.whole_line()
    except ShellError as error:
        return tuple(lines), str(error)
    return tuple(lines), None


_cached_parse = lru_cache(maxsize=512)(_parse)


class _Parser(WordReader):
    def __init__(self, text: str, depth: int) -> None:
        super().__init__(text)
        self._depth = depth

    def skip_blank_lines(self) -> bool:
        """Whether any text is left."""
        self.match(_BLANK_LINES)
        return bool(self.peek())

    def whole_line(self) -> list[Pipeline]:
        pipelines = self._line()
        if self.peek() not in "\n":
            raise self._unexpected()
        return pipelines

    def parenthesized(self) -> Script:
        script = self._block(may_be_empty=True)
        if not self.peek():
            raise ShellError("syntax error: unmatched '('")
        self._expect(")")
        return script

    def nested(self, text: str) -> Script:
        inner = _Parser(text, self._depth)
        script = inner._block(may_be_empty=True)
        if inner.peek():
            raise inner._unexpected()
        return script

    @contextmanager
    def _deeper(self) -> Iterator[None]:
        if self._depth >= MAX_NESTING:
            raise ShellError(f"syntax error: nested more than {MAX_NESTING} deep")
        self._depth += 1
        yield
        self._depth -= 1

    def _token(self) -> str:
        """The operator or keyword that comes next, if any. It is not consumed."""
        found = _TOKEN.match(self.text, self.position)
        assert found is not None
        self.position = found.start(1)
        return found[1]

    def _accept(self, token: str) -> bool:
        if self._token() != token:
            return False
        self.position += len(token)
        return True

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise self._unexpected()

    def _unexpected(self) -> ShellError:
        token = self._token() or self.peek()
        if token in ("&", "|&", "((", "[[", "while", "until", "case", "select", "function", "time"):
            return unsupported(f"'{token}'")
        name = {"": "EOF", "\n": "'newline'"}.get(token, f"'{token}'")
        return ShellError(f"syntax error: unexpected {name}")

    def _at_end_of_list(self) -> bool:
        return self._token() in _CLOSERS or self.peek() in "\n)"

    def _block(self, *, may_be_empty: bool = False) -> Script:
        pipelines: list[Pipeline] = []
        with self._deeper():
            while self.skip_blank_lines() and not self._at_end_of_list():
                pipelines += self._line()
                if not self._at_end_of_list():
                    raise self._unexpected()
        if not pipelines and not may_be_empty:
            raise self._unexpected()
        return tuple(pipelines)

    def _line(self) -> list[Pipeline]:
        pipelines = [self._pipeline(";")]
        while (connector := self._token()) in (";", "&&", "||"):
            self.position += len(connector)
            if connector != ";":
                self.skip_blank_lines()
            elif self._at_end_of_list():
                break
            pipelines.append(self._pipeline(connector))
        return pipelines

    def _pipeline(self, connector: str) -> Pipeline:
        negated = False
        while self._accept("!"):
            negated = not negated
        stages = [self._stage()]
        while self._accept("|"):
            self.skip_blank_lines()
            stages.append(self._stage())
        return Pipeline(connector, negated, tuple(stages))

    def _stage(self) -> Stage:
        token = self._token()
        if not token or self.text.startswith("&>", self.position):
            return self._simple()
        body: Group | If | For
        if self._accept("("):
            body = Group(self.parenthesized(), subshell=True)
        elif self._accept("{"):
            body = Group(self._block_until("}"), subshell=False)
        elif self._accept("if"):
            body = self._if()
        elif self._accept("for"):
            body = self._for()
        else:
            raise self._unexpected()
        redirections: list[Redirection] = []
        while found := self._redirection():
            redirections += found
        return Stage(body, tuple(redirections))

    def _block_until(self, closer: str) -> Script:
        script = self._block()
        self._expect(closer)
        return script

    def _if(self) -> If:
        branches = [(self._block_until("then"), self._block())]
        while self._accept("elif"):
            branches.append((self._block_until("then"), self._block()))
        otherwise = self._block() if self._accept("else") else ()
        self._expect("fi")
        return If(tuple(branches), otherwise)

    def _for(self) -> For:
        self.match(_BLANKS)
        head = self.match(_FOR_HEAD)
        if not head:
            raise unsupported("'for' without 'NAME in'")
        words: list[Word] = []
        while self.match(_BLANKS) and (parts := self.word()):
            words.append(simplify(parts))
        self._accept(";")
        self.skip_blank_lines()
        self._expect("do")
        return For(head[1], tuple(words), self._block_until("done"))

    def _simple(self) -> Stage:
        assignments: list[tuple[str, Word]] = []
        words: list[Word] = []
        redirections: list[Redirection] = []
        while True:
            if found := self._redirection():
                redirections += found
            elif not words and (assignment := self.match(_ASSIGNMENT)):
                if assignment[2] != "=":
                    raise unsupported(f"'{assignment[0]}'")
                assignments.append((assignment[1], simplify(self.word())))
            elif parts := self.word():
                words.append(simplify(parts))
                if literal := self.match(_LITERAL_WORDS):
                    words += literal[0].split()
            elif assignments or words or redirections:
                body = Simple(tuple(assignments), tuple(words))
                is_plain = all(isinstance(word, str) or word is LAST_STATUS for word in words)
                return Stage(
                    body, tuple(redirections), body.words if is_plain and not (assignments or redirections) else ()
                )
            else:
                raise self._unexpected()

    def _redirection(self) -> list[Redirection]:
        self.match(_BLANKS)
        found = self.match(_REDIRECTION)
        if not found:
            return []
        number, both, operator = found.groups()
        descriptor = int(number) if number else int(operator != "<")
        is_input = operator == "<"
        if operator in ("<<", "<>", "<&") or descriptor > 2 or is_input != (descriptor == 0) or (both and is_input):
            raise unsupported(f"'{found[0]}'")
        self.match(_BLANKS)
        target = [] if _REDIRECTION.match(self.text, self.position) else self.word()
        if not target:
            raise self._unexpected()
        first = Redirection(descriptor, operator, simplify(target))
        return [first, Redirection(2, ">&", "1")] if both else [first]
