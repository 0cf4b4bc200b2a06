"""The programs that .ci/tools.sh fetches, started on the shipped files with only their addresses changed."""

import json
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import yaml

from tests.engine.command import wait_until

ROOT = Path(__file__).parents[3]
DEPLOY = ROOT / "deploy"
TOOLS = ROOT / ".ci/tools/monitoring"
ALERTS = DEPLOY / "prometheus/alerts.yml"
DASHBOARD = DEPLOY / "grafana/dashboards/run.json"
_PROGRAMS = {
    "prometheus": "usr/bin/prometheus",
    "promtool": "usr/bin/promtool",
    "nginx": "usr/sbin/nginx",
    "compose": "usr/libexec/docker/cli-plugins/docker-compose",
    "tsc": "node_modules/.bin/tsc",
}


def read_yaml(path):
    return yaml.safe_load(path.read_text())


def panels():
    return [panel for panel in json.loads(DASHBOARD.read_text())["panels"] if panel["type"] != "row"]


def tool(name, *arguments, **options):
    return subprocess.run(_line(name, arguments), capture_output=True, encoding="utf-8", check=False, **options)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def relays(*, by_socket, by_name):
    """Yields the relay's port. The two ports are where the route for Linux and that for Docker Desktop lead."""
    port = free_port()
    # Not under tmp_path: a socket's path must be short, and nginx's workers give up root.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        with (
            _nginx(folder, "host-relay.conf", {"127.0.0.1:9464": f"127.0.0.1:{by_socket}"}),
            _nginx(
                folder,
                "relay.conf",
                {"host.docker.internal:9464": f"127.0.0.1:{by_name}", "listen 9464": f"listen 127.0.0.1:{port}"},
            ),
        ):
            yield port


@contextmanager
def prometheus(folder, target_port):
    """Yields a function that calls its query API, once it has begun to scrape."""
    shipped = (DEPLOY / "prometheus/prometheus.yml").read_text()
    (folder / "prometheus.yml").write_text(_readdressed(shipped, {"relay:9464": f"127.0.0.1:{target_port}"}))
    (folder / ALERTS.name).write_text(ALERTS.read_text())
    address = f"127.0.0.1:{free_port()}"
    flags = ("--config.file=prometheus.yml", "--storage.tsdb.path=data", f"--web.listen-address={address}")
    with _running("prometheus", flags, folder), httpx.Client(base_url=f"http://{address}", trust_env=False) as client:

        def ask(query, **span):
            answer = client.post("/api/v1/query_range" if span else "/api/v1/query", data={"query": query, **span})
            assert answer.is_success, f"{query}: {answer.text}"
            return answer.json()["data"]["result"]

        def is_scraping():
            try:
                return client.get("/-/ready").is_success and ask("up")
            except httpx.ConnectError:
                return False

        wait_until(is_scraping)
        yield ask


@contextmanager
def _nginx(folder, name, addresses):
    # Debian builds in folders for temporary files that only its installed package has.
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    places = {**addresses, "/run/ghostei": str(folder), "http {": "http {" + scratch}
    (folder / name).write_text(_readdressed((DEPLOY / "relay" / name).read_text(), places))
    pid_file = folder / f"{name}.pid"
    with _running(
        "nginx", ("-e", "stderr", "-c", folder / name, "-g", f"daemon off; pid {pid_file};"), folder
    ) as process:
        wait_until(lambda: pid_file.exists() or process.poll() is not None)
        assert process.poll() is None
        yield


def _readdressed(text, places):
    for shipped, ours in places.items():
        assert shipped in text
        text = text.replace(shipped, ours)
    return text


@contextmanager
def _running(name, arguments, folder):
    with subprocess.Popen(_line(name, arguments), cwd=folder) as process:
        try:
            yield process
        finally:
            process.terminate()


def _line(name, arguments):
    program = TOOLS / _PROGRAMS[name]
    assert program.exists(), f"{program} is missing: run .ci/tools.sh"
    return [program, *map(str, arguments)]
