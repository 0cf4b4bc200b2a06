import shutil
import subprocess

import pytest

SETUP = "mkdir -p d/e; echo 'one 1\\ntwo 22\\nthree (3)' > d/a.txt; echo -n xyz > d/e/b; touch d/.c; "
# What each prints was checked against toybox, by the test marked `system` below.
SCRIPTS = {
    "ls d; ls -a d/e; ls d/a.txt d/e": "a.txt\ne\n.\n..\nb\nd/a.txt\n\nd/e:\nb\n",
    "cp -r d f; mv f/e/b f; rm -r d f/e; ls -A f": ".c\na.txt\nb\n",
    "rm -f no; echo $?; rm no 2>&1; mkdir d 2>&1; echo $?": (
        "0\nrm: no: No such file or directory\nmkdir: 'd': File exists\n1\n"
    ),
    "chmod 640 d/e/b; chmod u+x,g-r d/e/b; stat -c '%n %s %a %F' d/e/b": "d/e/b 3 700 regular file\n",
    "find d -type f -name '*.txt'; find d/e -mindepth 1; find d -maxdepth 0": "d/a.txt\nd/e/b\nd\n",
    "head -n 1 d/a.txt; tail -1 d/a.txt; tail -n +3 d/a.txt; head -c 2 d/e/b": "one 1\nthree (3)\nthree (3)\nxy",
    "wc -l d/a.txt; wc -c < d/e/b": "3 d/a.txt\n3\n",
    "grep -n '(3)' d/a.txt; grep -c -v two d/a.txt; grep no d/a.txt; echo $?": "3:three (3)\n2\n1\n",
    "grep -oE '[[:digit:]]{2}|^one' d/a.txt; grep -i -A1 -e ONE -e zzz d/a.txt": "one\n22\none 1\ntwo 22\n",
    "base64 d/e/b; echo eHk= | base64 -d; md5sum d/e/b": "eHl6\nxyd16fb36f0911f878998c136191af705e  d/e/b\n",
    "date -u -d @86400 '+%s %F %T'": "86400 1970-01-02 00:00:00\n",
}


@pytest.mark.parametrize(("script", "output"), SCRIPTS.items())
def test_file_commands_print_what_toybox_prints(phone, script, output):
    assert phone.sh(f"cd /data/local/tmp; {SETUP}{script}") == output


@pytest.mark.packages
@pytest.mark.parametrize(("script", "output"), SCRIPTS.items())
def test_toybox_prints_what_the_table_says(tmp_path, script, output):
    toybox, mksh = shutil.which("toybox"), shutil.which("mksh")
    if not (toybox and mksh):
        pytest.skip("toybox and mksh are not both installed")
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in subprocess.check_output([toybox], text=True).split():
        (programs / name).symlink_to(toybox)
    printed = subprocess.run([mksh, "-c", SETUP + script], capture_output=True, cwd=tmp_path, env={"PATH": programs})
    assert printed.stdout.decode() == output


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("ls /data/data", "ls: /data/data: Permission denied"),
        (
            "cat /sdcard/../data/user/0/net.cozic.joplin",
            "cat: /sdcard/../data/user/0/net.cozic.joplin: Permission denied",
        ),
        ("cat /sdcard/../../../etc/passwd", "cat: /sdcard/../../../etc/passwd: No such file or directory"),
        ("su root rm -rf /", "rm: /: Read-only file system"),
        ("chown root /sdcard/Download", "chown: /sdcard/Download: Operation not permitted"),
        ("ls -Z", "ls: Unknown option 'Z' (see \"ls --help\")"),
        ("su -c id", "su: invalid uid/gid '-c'"),
        ("su root 'ls /'", "su: failed to exec ls /: No such file or directory"),
        (f"echo {'a' * 60}b | grep -E '(a+)+$'", "grep: the pattern took more than 1 s"),
    ],
)
def test_a_refusal_names_the_operand_and_the_cause(phone, script, message):
    result = phone.run(script)
    assert (result.stdout, result.stderr.decode()) == (b"", message + "\n")
    assert result.status != 0


def test_the_clock_stands_still_until_root_sets_it(phone):
    before = phone.sh("date +%s%N")
    assert phone.run("date 010203042030.05").status == 1
    assert phone.sh("sleep 0.01; date +%s%N") == before
    assert phone.sh("su root date 010203042030.05; date +%s") == "Wed Jan  2 03:04:05 UTC 2030\n1893553445\n"
