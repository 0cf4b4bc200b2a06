"""The tutorial's commands run, and print what it shows."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.engine.command import environment
from tests.engine.monitoring.stack import free_port

CHECKOUT = Path(__file__).parents[1]


def commands(page):
    """Each with the lines that the page shows below it."""
    for block in re.findall(r"```console\n(.*?)```", page, re.DOTALL):
        for entry in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, *shown = entry.splitlines()
            yield command, [line for line in shown if line != "..."]


@pytest.mark.slow
def test_the_tutorial(tmp_path):
    page = (CHECKOUT / "docs/tutorial.md").read_text(encoding="utf-8").replace("8123", str(free_port()))
    (tmp_path / "examples").symlink_to(CHECKOUT / "examples")
    (tmp_path / "ghostei.toml").write_text("metrics_port = 0")
    env = {**environment(), "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "COLUMNS": "80"}
    with ExitStack() as stack:
        for command, shown in commands(page):
            line = ["sh", "-c", f"exec {command.removesuffix('&')}"]
            process = stack.enter_context(
                subprocess.Popen(line, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True)
            )
            stack.callback(process.kill)
            if command.endswith("&"):
                printed = process.stdout.readline()
                assert "http://127.0.0.1:" in printed, command
            else:
                printed = process.communicate()[0]
                assert process.returncode == 0, command
            assert [line for line in shown if line not in printed.splitlines()] == [], printed
    assert "\\begin{table}" in (tmp_path / "study.tex").read_text(encoding="utf-8")
    assert (tmp_path / "study.pdf").read_bytes().startswith(b"%PDF")
    assert len((tmp_path / "study.csv").read_text(encoding="utf-8").splitlines()) == 1 + 300


def test_the_manuals_links_lead_somewhere():
    for page in (*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")):
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", own).lower().replace(" ", "-") for own in headings]
                assert anchor in anchors, (page.name, path, anchor)
