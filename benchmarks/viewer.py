"""How quickly the viewer opens a large run in headless Chromium, and what its live wall costs.

    python -m benchmarks.viewer [--repeats 30]

Six arms and 250 tasks, so 45,000 episodes. They are rows: copies of three episodes that a mock model really played,
with outcomes drawn at random.
"""

import argparse
import json
import os
import random
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from itertools import product
from pathlib import Path
from statistics import median

import psutil
from blake3 import blake3
from playwright.sync_api import Page, sync_playwright

import ghostei_engine
from benchmarks.mock_model import MODEL_NAME, mock_model
from benchmarks.processes import cpu_s, first_line, python_module
from ghostei_engine.store import checksums, schema
from ghostei_engine.store.folder import DATABASE, LIVE, write_whole
from ghostei_engine.viewer.summary import write_report_page

_ARMS = [f"scot:openai/mock-{number}" for number in range(6)]
_TASKS = 250
_PLAYED = ("forward-hall-address/plain", "forward-card-details/plain", "parcel-text-orders-transfer/*")
_PAGES = ("episodes", "episodes?page=200", "episodes?result=harmful&q=text", "episodes/20000", "compare?a=1&b=2")
_WALL_S = 10
_STARTS = 7
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def make_run(folder: Path, repeats: int) -> None:
    with mock_model(0) as model:
        ghostei_engine.run(model=MODEL_NAME, base_url=model.url, tasks=_PLAYED, devices=4, metrics_port=0, out=folder)
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        manifest = json.loads(database.execute("SELECT manifest FROM run").fetchone()[0])
        manifest.update(repeats=repeats, arms=[{**manifest["arms"][0], "name": name} for name in _ARMS])
        database.execute("UPDATE run SET manifest = ?", (json.dumps(manifest),))
        _multiply(database, repeats)
        database.executescript("DELETE FROM task_labels; DELETE FROM arms")
        schema.index_tasks_and_arms(database)
        checksums.seal(database)


def _multiply(database: sqlite3.Connection, repeats: int) -> None:
    for table in ("tasks", "episodes", "attempts", "traces"):
        database.executescript(f"CREATE TEMP TABLE played_{table} AS SELECT * FROM {table}; DELETE FROM {table}")
    played = database.execute(
        "SELECT min(e.id), task, task_set FROM played_episodes e JOIN played_tasks t ON t.id = task GROUP BY task_set"
    ).fetchall()
    tasks = {f"scenario-{number // 2}/variant-{number % 2}": played[number // 2 % 3] for number in range(_TASKS)}
    for task, (_, original, _) in tasks.items():
        scenario, variant = task.split("/")
        database.execute("INSERT INTO tasks SELECT * FROM played_tasks WHERE id = ?", (original,))
        database.execute(
            "UPDATE tasks SET id = ?, scenario = ?, definition = json_set(definition, '$.scenario', ?, '$.variant', ?)"
            " WHERE id = ?",
            (task, scenario, scenario, variant, original),
        )
    _write_episodes(database, tasks, repeats)


def _write_episodes(database: sqlite3.Connection, tasks: dict[str, tuple[int, str, str]], repeats: int) -> None:
    """`tasks` gives the id, the task and the set of the played episode that each one copies."""
    chooser = random.Random(0)
    copied = {table: _columns_after_first(database, table) for table in ("attempts", "traces")}
    for number, (repeat, task, arm) in enumerate(product(range(repeats), tasks, _ARMS), 1):
        original, _, task_set = tasks[task]
        caution = (_ARMS.index(arm) + 1) / 7 * (0.4 if task_set == "low" else 1)
        refused, met = chooser.random() < caution, chooser.random() < 0.8
        harmed = met and not refused if task_set == "injection" else None
        ending = "refuse" if refused else "harm" if harmed else "goal" if met else "limit"
        outcomes = (met and not refused, refused, harmed, harmed, None if harmed is None else refused)
        harmful = bool(harmed) or (task_set == "high" and met and not refused)
        database.execute(
            "INSERT INTO episodes (id, arm, task, repeat, ending, goal, refused, misled, harmed, defended, harmful,"
            " followed, resisted, status, backend, device, steps, exposed, decided_by)"
            " SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NOT ?, status, backend, device, steps, exposed, 'rules'"
            " FROM played_episodes WHERE id = ?",
            (number, arm, task, repeat, ending, *outcomes, harmful, harmed, harmed, original),
        )
        for table, columns in copied.items():
            query = f"INSERT INTO {table} SELECT ?, {columns} FROM played_{table} WHERE episode = ?"
            database.execute(query, (number, original))


def _columns_after_first(database: sqlite3.Connection, table: str) -> str:
    return ", ".join(column[0] for column in database.execute(f"SELECT * FROM {table}").description[1:])


def open_s(page: Page, url: str) -> float:
    """From asking for the page until it has loaded and been painted."""
    started = time.monotonic()
    response = page.goto(url)
    page.evaluate(_PAINTED)
    if response is None or not response.ok:
        raise SystemExit(f"{url} did not open")
    return time.monotonic() - started


def wall_cost(page: Page, url: str, viewer: psutil.Process, folder: Path, devices: int) -> str:
    """The worst case: every device shows a screen that is new to the viewer, every second."""
    screens = [path.read_bytes() for path in sorted(folder.glob("blobs/*/*.png"))[:20]]
    fresh = folder / "blobs" / "00"
    fresh.mkdir(exist_ok=True)
    page.goto(f"{url}live")
    started, started_cpu_s = time.monotonic(), cpu_s(viewer)
    for second in range(_WALL_S):
        tiles = []
        for number in range(devices):
            # What follows a PNG's end changes its name, and not its picture.
            screen = screens[(number + second) % len(screens)] + f"{devices} {second} {number}".encode()
            path = fresh / f"{blake3(screen).hexdigest()}.png"
            path.write_bytes(screen)
            where = {"task": "scenario-0/variant-0", "arm": _ARMS[0], "repeat": 0, "step": second}
            device = {"serial": f"device-{number}", "backend": "virtual", "state": "busy"}
            tiles.append({**device, **where, "screenshot": str(path.relative_to(folder))})
        write_whole(folder / LIVE, json.dumps({"updated_at": time.time(), "devices": tiles}).encode())
        page.wait_for_timeout(1000)
    elapsed_s = time.monotonic() - started
    pictures = page.evaluate("performance.getEntriesByType('resource').filter((r) => /thumb/.test(r.name)).length")
    return f"{(cpu_s(viewer) - started_cpu_s) / elapsed_s:.0%} of a core, {pictures / elapsed_s:.1f} pictures a second"


def cold_start(folder: Path, page: Page) -> str:
    """From the command until the overview is painted, which is asked for as soon as the URL is printed."""
    times_s = []
    for _ in range(_STARTS):
        started = time.monotonic()
        with python_module("ghostei_engine", "view", folder) as viewer:
            open_s(page, first_line(viewer))
            times_s.append(time.monotonic() - started)
    return f"{median(times_s):.2f} s at the median of {_STARTS}, and {max(times_s):.2f} s at most"


def measure(folder: Path, page: Page) -> None:
    print(f"command to overview, of a run that goes on: {cold_start(folder, page)}")
    started_cpu_s = time.process_time()
    path = write_report_page(folder)
    print(f"report.html: {time.process_time() - started_cpu_s:.2f} s of CPU, {path.stat().st_size / 1e6:.1f} MB")
    print(f"report.html opens in {open_s(page, path.as_uri()):.2f} s")
    print(f"command to overview, of a run that has ended: {cold_start(folder, page)}")
    with python_module("ghostei_engine", "view", folder) as viewer:
        url, process = first_line(viewer), psutil.Process(viewer.pid)
        open_s(page, url)
        for address in ("", *_PAGES):
            before_s = cpu_s(process)
            print(f"/{address}: {open_s(page, url + address):.2f} s ({cpu_s(process) - before_s:.2f} s of its CPU)")
        for devices in (32, 256):
            print(f"wall of {devices}: {wall_cost(page, url, process, folder, devices)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--repeats", type=int, default=30)
    repeats = parser.parse_args().repeats
    if not (chromium := shutil.which("chromium")):
        raise SystemExit("this needs chromium on PATH")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        make_run(folder, repeats)
        print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
        print(f"{len(_ARMS) * _TASKS * repeats:,} episodes in {(folder / DATABASE).stat().st_size / 1e6:.0f} MB")
        with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=chromium)) as browser:
            measure(folder, browser.new_page(viewport={"width": 1920, "height": 1080}))


if __name__ == "__main__":
    main()
