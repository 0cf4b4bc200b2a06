"""Android's own shell splits what the engine sends into the arguments that were meant."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.phones import AWKWARD_TEXT

pytestmark = pytest.mark.packages

# Every program is a function that notes its arguments, and PATH is empty: nothing of the host's is run.
PRELUDE = r"""
note() { print -rN -- "$@" "<end>" >&9; }
su() { note su "$@"; shift; "$@"; }
sh() { note sh "$@"; (eval "$2"); }
test() { note test "$@"; [[ $1 != '!' ]]; }
sqlite3() { note sqlite3 "$@"; print 7; }
stat() { note stat "$@"; print 10123:10123; }
cat() { note cat "$@"; while read -r _; do :; done; }
exec 9>&1 >/dev/null
"""
STOCKS_FOLDER = r"/data/data/com\.alifesoftware\.stocktrainer"
STOCKS = rf"{STOCKS_FOLDER}/databases/\*usercomstocktrainerapp\.db"
APP_FOLDER = r"/data/data/[\w.]+/(databases|shared_prefs)"
# The commands of the few scripts in which the shell is meant to expand something. `|` parts their arguments.
EXPANDED = re.compile(
    "|".join(
        f"(?:{form})"
        for form in (
            r"echo\|(end|status)-[0-9a-f]{16}\|0",
            rf"test\|(-f\|{STOCKS}|-e\|{STOCKS_FOLDER})",
            rf"sqlite3\|(-bail\|{STOCKS}|{STOCKS}\|(7|SELECT .* FROM .*))",
            rf"(test\|!\|-e|chown\|-R\|10123:10123|restorecon\|-R)\|{APP_FOLDER}",
            r"stat\|-c\|%u:%g\|/data/data/[\w.]+",
            r"sqlite3\|[\w/.]+/mmssms\.db\|SELECT (part\._id FROM [^|]+|_data FROM part WHERE _id = 7)",
            r"rm\|-f\|/data/local/tmp/ghostei-copy\*",
            r"echo\|#7|base64\|(7|-d)",
            r"sha256sum(\|/sdcard/[\w/*]+)*",
        )
    )
)


@pytest.fixture(scope="module")
def recording():
    line = [sys.executable, "-m", "tests.farm.android.recording"]
    return json.loads(subprocess.run(line, cwd=Path(__file__).parents[3], stdout=subprocess.PIPE, check=True).stdout)


def split_by_mksh(lines, programs):
    noting = "".join(f'{name}() {{ note {name} "$@"; }}\n' for name in programs if f"\n{name}()" not in PRELUDE)
    commands = []
    for sent in lines:
        line = re.sub(r">/data/local/tmp/ghostei-output-\d+", ">/dev/null", sent)
        done = subprocess.run(
            [shutil.which("mksh"), "-c", f'{noting}{PRELUDE}line=$1; shift; eval "$line"', "sh", line],
            env={"PATH": "/nonexistent"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        assert (done.returncode, done.stderr) == (0, b""), line
        commands += [noted.split("\0")[:-1] for noted in done.stdout.decode().split("<end>\0")[:-1]]
    return commands


def test_mksh_gives_each_program_the_arguments_that_were_meant(recording):
    services = (re.fullmatch(r"(?:shell[^:]*|exec):(.*)", service, re.DOTALL) for service in recording["sent"])
    meant = {tuple(words[start:]) for words in recording["meant"] for start in {0, 2 * (words[0] == "su")}}
    programs = {words[0] for words in meant if re.fullmatch(r"[a-z]\w+", words[0])}
    commands = split_by_mksh([each[1] for each in services if each], programs | {"base64", "chown", "restorecon"})

    assert [each for each in commands if tuple(each) not in meant and not EXPANDED.fullmatch("|".join(each))] == []
    # Only a leftover server leads to `ps`, and no function can replace `trap`.
    assert programs - {each[0] for each in commands} <= {"ps", "trap"}
    assert {tuple(each[:2]) for each in commands if AWKWARD_TEXT in each} == {("am", "start"), ("am", "broadcast")}
    awkward = {each[0] for each in commands if any("$10" in word for word in each[1:])}
    assert awkward >= {"am", "content", "input", "locksettings", "rm", "sha256sum"}


def test_the_witness_notices_lost_quoting():
    assert split_by_mksh(["input text it costs $10"], {"input"}) == [["input", "text", "it", "costs", "0"]]
