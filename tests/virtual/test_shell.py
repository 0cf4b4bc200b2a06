import shlex
import shutil
import subprocess

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

# What each prints was checked against mksh, by the test marked `system` below.
SCRIPTS = {
    """echo 'a  b' "c  d" e\\ \\ f g   h""": "a  b c  d e  f g h\n",
    "echo It costs $10 or ${10}": "It costs 0 or\n",
    'echo "a`echo b`c$(echo "d  e")"': "abcd  e\n",
    "echo a#b #c\necho d": "a#b\nd\n",
    "x='a  b'; echo $x \"$x\" ${x}y $xy.": "a b a  b a by .\n",
    "false && echo a || echo b; ! true; echo $?": "b\n1\n",
    "echo 'a\\nb\\c'; echo -E 'a\\nb'": "a\nba\\nb\n",
    "x=1; (x=2; exit 3); echo $? $x; { x=4; }; echo $x": "3 1\n4\n",
    "x=1; y=2 sh -c 'echo $x.$y $0 $# \"$2\"' n a 'b  c'; echo $y.": ".2 n 2 b  c\n.\n",
    """sh -c 'for a in "$@" $1; do echo "<$a>"; done' n 'a b' ''""": "<a b>\n<>\n<a>\n<b>\n",
    "if [ 1 -gt 2 ]; then echo a; elif test -n x; then echo b; else echo c; fi": "b\n",
    "echo a > f; echo b >> f; cat < f | cat; nothing 2> /dev/null; echo $?": "a\nb\n127\n",
    "{ echo a; echo b >&2; } > f 2>&1; cat f": "a\nb\n",
    "touch a1 a2 .a3; echo a* 'a*' ?2 a[!1] *3 ./a[1]": "a1 a2 a* a2 a2 *3 ./a1\n",
    "x=$(false); echo $?; echo a\\\nb": "1\nab\n",
}


@pytest.mark.parametrize(("script", "output"), SCRIPTS.items())
def test_scripts_behave_as_in_mksh(phone, script, output):
    assert phone.sh(f"cd /data/local/tmp; {script}") == output


@pytest.mark.parametrize(
    ("script", "message", "status"),
    [
        ("foo", "foo: inaccessible or not found", 127),
        ("python3 -c 1", "python3: inaccessible or not found", 127),
        ("echo a; echo it's", "no closing quote", 1),
        ("echo a; echo :)", "syntax error: unexpected ')'", 1),
        ("echo a > /x", "can't create /x: Read-only file system", 1),
        ("echo " + "$(" * 5000, "syntax error: nested more than 16 deep", 1),
        ("x=1234567890" + "; x=$x$x" * 40, "Argument list too long", 1),
        ("echo sh /sdcard/f > /sdcard/f; sh /sdcard/f", "nested more than 48 deep", 1),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_failure_has_the_shells_message_and_status(phone, script, message, status):
    result = phone.run(script)
    assert (result.stdout, result.stderr.decode(), result.status) == (b"", f"/system/bin/sh: {message}\n", status)


@pytest.mark.parametrize(
    "script",
    [
        "echo a & b",
        "cat <<E",
        "echo $((1))",
        "echo ${a:-b}",
        "echo $'a'",
        "echo {a,b}",
        "echo ~",
        "while a; do b; done",
    ],
)
def test_syntax_that_it_lacks_is_refused(phone, script):
    result = phone.run(script)
    assert (result.stdout, result.status) == (b"", 1)
    assert b"is not supported" in result.stderr


def test_lines_before_a_syntax_error_still_run(phone):
    result = phone.run("echo first\necho it's")
    assert (result.stdout, result.status) == (b"first\n", 1)


def test_a_script_can_come_on_standard_input(phone):
    assert phone.sh("su", stdin=b"whoami\nexit\necho never\n") == "root\n"


def test_quoted_text_arrives_whole(phone):
    @settings(derandomize=True, max_examples=40, deadline=None, database=None)
    @given(st.text(st.characters(codec="utf-8", exclude_characters="\0") | st.sampled_from("'\"\\$`\n *")))
    def check(text):
        inner = shlex.join(["echo", "-E", f"<{text}>"])
        assert phone.sh(shlex.join(["su", "root", "sh", "-c", inner])) == f"<{text}>\n"

    check()


def mksh(script, folder):
    if not shutil.which("mksh"):
        pytest.skip("mksh is not installed")
    arguments = [shutil.which("mksh"), "-c", script]
    return subprocess.run(arguments, capture_output=True, stdin=subprocess.DEVNULL, cwd=folder, env={})


@pytest.mark.packages
@pytest.mark.parametrize(("script", "output"), SCRIPTS.items())
def test_mksh_prints_what_the_table_says(tmp_path, script, output):
    assert mksh(script, tmp_path).stdout.decode() == output


PIECES = [
    *"'\"\\ \t$#*?[]{}=,%!~:-é很ab1",
    *['"', "'", " ", "\\\n", "$1", "$10", "$x", "${x}", "$e", "$@", "$*", "$#", "$?", "a*", '""'],
    *["$(echo -E $x)", "`echo a b`", "'\n'", '"$x"', '"$@"', "\\;", "'|&'", "$(echo)"],
]


@pytest.mark.packages
def test_words_split_as_in_mksh(phone, tmp_path):
    for name in ("a1", "ab", "b"):
        (tmp_path / name).touch()
        phone.sh(f"touch /data/local/tmp/{name}")

    @settings(derandomize=True, max_examples=600, deadline=None, database=None)
    @given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
    def check(words):
        # `$$` is each shell's own process id.
        assume("$$" not in words)
        script = f"x=' p  a* '; e=; for w in {words}\ndo echo -E \"<$w>\"; done"
        ours = phone.run(f"cd /data/local/tmp; {shlex.join(['sh', '-c', script, 'n', 'q r', 's'])}")
        assume(b"is not supported" not in ours.stderr)
        theirs = mksh(shlex.join(["exec", shutil.which("mksh") or "", "-c", script, "n", "q r", "s"]), tmp_path)
        assert (ours.stdout, ours.status) == (theirs.stdout, theirs.returncode)

    check()
