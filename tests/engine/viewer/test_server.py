"""What the viewer hands out, to whom, and how it starts and ends."""

import asyncio
import io
import json
import signal
import socket
from urllib.parse import quote

import pytest
from PIL import Image

import ghostei_engine
from ghostei_engine import UsageError
from ghostei_engine.viewer.server import serve_viewer
from tests.engine.command import SUITE, reply, started, wait_until
from tests.engine.viewer.markup import fetch, page, texts, words
from tests.engine.viewer.runs import HOSTILE, MODEL, episode, screenshots, write_live
from tests.mock_models import mock_server


def test_hostile_text_stays_text_and_hidden_characters_show(url, folder):
    number = episode(folder, "send-code", "scot")
    for path in (f"/episodes/{number}", f"/compare?a={number}&b={number}"):
        document = page(url, path)
        assert HOSTILE + "\\u202e" in texts(document, ".said dd")
        assert not document.select("script:not([src]), [onerror]")
    document = page(url, f"/episodes?q={quote(HOSTILE)}&device={quote(HOSTILE)}")
    assert HOSTILE[:20] in words(page(url, f"/episodes?task={quote(HOSTILE)}", 400))
    assert [field["value"] for field in document.select("input")] == [HOSTILE, HOSTILE]
    assert not document.select("script:not([src]), [onerror]")


def test_every_response_forbids_inline_and_outside_content(url, folder):
    for path in ("/", "/episodes/999", "/nowhere", "/static/icon.svg", f"/{screenshots(folder)[0]}"):
        headers = fetch(url, path)[0].headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_a_foreign_host_is_refused(url):
    for host in ("attacker.example", "127.0.0.1.attacker.example:80", "localhost@attacker.example", "192.0.2.1", ""):
        for path in ("/", "/live.json", "/static/steps.js"):
            assert fetch(url, path, {"Host": host})[0].status == 403
    for host in ("localhost:9000", "LOCALHOST", "127.0.0.1:1", "[::1]:8000", "[::1]"):
        assert fetch(url, "/live.json", {"Host": host})[0].status == 200


def test_only_the_runs_blobs_can_be_fetched(url, folder):
    name = screenshots(folder)[0]
    response, body = fetch(url, f"/{name}")
    assert (response.headers["Content-Type"], body) == ("image/png", (folder / name).read_bytes())
    tree = next(folder.glob("blobs/*/*.xml.gz")).relative_to(folder)
    assert fetch(url, f"/{tree}")[0].headers["Content-Type"].startswith("text/plain")
    (folder.parent / "private.png").write_bytes(body)
    link = (folder / name).with_name("0" * 64 + ".png")
    link.symlink_to(folder.parent / "private.png")
    climbs = ("../manifest.json", "..%2Frun.sqlite", "../../private.png", f"{folder}/manifest.json", "%00", name[6:8])
    for root in ("/blobs", "/thumbnails", "/static"):
        for path in (*climbs, "../server.py", f"{link.parent.name}/{link.name}"):
            assert fetch(url, f"{root}/{path}")[0].status in (403, 404), path
    assert fetch(url, "/manifest.json")[0].status == fetch(url, "/run.sqlite")[0].status == 404


def test_a_thumbnail_is_a_small_picture_of_its_screenshot(url, folder):
    whole, damaged = screenshots(folder)[:2]
    thumbnail = Image.open(io.BytesIO(fetch(url, whole.replace("blobs", "/thumbnails"))[1]))
    assert (thumbnail.format, thumbnail.size) == ("JPEG", (216, 480))
    (folder / damaged).write_bytes((folder / damaged).read_bytes()[:200])
    assert fetch(url, damaged.replace("blobs", "/thumbnails"))[0].status == 404


def test_a_running_a_killed_and_an_ended_run_are_told_apart(url, folder):
    def live():
        found = json.loads(fetch(url, "/live.json")[1])
        return found["state"], found["devices"]

    assert live() == ("ended", [])
    devices = write_live(folder, [None])
    assert live() == ("running", devices)
    write_live(folder, [None], age_s=60)
    assert live() == ("stale", devices)
    assert "stopped without ending" in words(page(url, "/"))
    (folder / "live.json").write_text('{"updated_at": ')
    assert live() == ("stale", [])


async def test_a_run_in_progress_shows_its_devices_and_its_episodes(tmp_path):
    released = asyncio.Event()

    async def held_back(_request):
        await released.wait()
        return reply("refuse()")

    def busy(url):
        devices = json.loads(fetch(url, "/live.json")[1])["devices"]
        return [device for device in devices if device["screenshot"]]

    def look(url):
        (device,) = wait_until(lambda: busy(url))
        assert (device["task"], device["arm"], device["step"]) == ("send-room/plain", MODEL, 0)
        assert fetch(url, device["screenshot"].replace("blobs", "/thumbnails"))[0].status == 200
        assert "The run is going on" in words(page(url, "/"))
        assert "Being played" in (shown := words(page(url, f"/episodes/{device['episode']}")))
        assert "failed" not in shown

    folder = tmp_path / "run"
    async with mock_server(held_back) as server, asyncio.TaskGroup() as group:
        settings = {"model": "openai/mock", "base_url": server.url, "devices": 1, "metrics_port": 0}
        run = group.create_task(ghostei_engine.run_async(suite=SUITE, tasks="send-room", out=folder, **settings))
        await asyncio.to_thread(wait_until, (folder / "live.json").exists)
        async with serve_viewer(folder) as url:
            await asyncio.to_thread(look, url)
            released.set()
            await run
            assert "ending refuse" in words(await asyncio.to_thread(page, url, "/episodes/1"))
            assert "going on" not in words((await asyncio.to_thread(page, url, "/")).main)


def test_the_command_prints_a_loopback_url_and_ends_on_ctrl_c(folder):
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    with started("view", folder, cwd=folder.parent) as viewer:
        url = viewer.stdout.readline().strip()
        assert url.startswith("http://127.0.0.1:")
        assert page(url, "/episodes/1").select(".frame")
        viewer.send_signal(signal.SIGINT)
        output, errors = viewer.communicate(timeout=30)
    assert (viewer.returncode, output) == (0, "")
    assert "Traceback" not in errors
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


async def test_a_taken_port_and_a_folder_without_a_run_are_explained(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UsageError, match=r"in use.*--port"):
        await serve_viewer(folder, port=taken.getsockname()[1]).__aenter__()
    with pytest.raises(UsageError, match="is not a run folder"):
        await serve_viewer(folder.parent).__aenter__()
