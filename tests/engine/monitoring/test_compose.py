"""The compose file, as Compose reads it, and the relay's two routes to the engine."""

import json
import re
from pathlib import Path

import httpx
import pytest
from prometheus_client import CollectorRegistry, Gauge

from ghostei_engine.config import DEFAULT_METRICS_PORT, Limits
from ghostei_engine.monitoring.server import serve_metrics
from tests.engine.monitoring.stack import DASHBOARD, DEPLOY, TOOLS, free_port, read_yaml, relays, tool

pytestmark = pytest.mark.packages


def compose_config(file):
    return tool("compose", "--file", file, "config", "--format", "json", env={})


@pytest.fixture(scope="module")
def services():
    done = compose_config(DEPLOY / "compose.yaml")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def mounted_at(service, path):
    """The file of ours that a container finds there."""
    (mount,) = (mount for mount in service["volumes"] if Path(path).is_relative_to(mount["target"]))
    return Path(mount["source"]) / Path(path).relative_to(mount["target"])


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [("network_mode:", "network_kind:", "network_kind is not allowed"), ("[relay]", "[ready]", "undefined service")],
)
def test_compose_refuses_a_mistake(right, wrong, complaint, tmp_path):
    (tmp_path / "compose.yaml").write_text((DEPLOY / "compose.yaml").read_text().replace(right, wrong))
    done = compose_config(tmp_path / "compose.yaml")
    assert (done.returncode != 0, complaint in done.stderr) == (True, True), done.stderr


def test_nothing_listens_beyond_loopback(services):
    assert {port.get("host_ip") for service in services.values() for port in service.get("ports", ())} == {"127.0.0.1"}
    (on_the_host,) = (service for service in services.values() if service.get("network_mode") == "host")
    settings = mounted_at(on_the_host, "/etc/nginx/nginx.conf").read_text()
    assert re.findall(r"^\s*listen (\w+)", settings, re.MULTILINE) == ["unix"]


def test_the_images_are_pinned_to_what_is_tested(services):
    tags = {name: service["image"].partition(":")[2] for name, service in services.items()}
    assert all(re.match(r"v?\d+\.\d+\.\d+", tag) for tag in tags.values())
    assert tags["grafana"] == json.loads((TOOLS / "node_modules/@grafana/schema/package.json").read_text())["version"]
    assert f"version {tags['prometheus'][1:].rpartition('.')[0]}." in tool("prometheus", "--version").stdout


def test_each_service_finds_its_files_and_the_next_service(services):
    grafana, prometheus = services["grafana"], services["prometheus"]
    assert mounted_at(grafana, grafana["environment"]["GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH"]) == DASHBOARD
    (provider,) = read_yaml(mounted_at(grafana, "/etc/grafana/provisioning/dashboards/ghostei.yaml"))["providers"]
    assert mounted_at(grafana, provider["options"]["path"]) == DASHBOARD.parent
    (source,) = read_yaml(mounted_at(grafana, "/etc/grafana/provisioning/datasources/prometheus.yaml"))["datasources"]
    assert source["url"] == f"http://prometheus:{prometheus['ports'][0]['target']}"
    (job,) = read_yaml(mounted_at(prometheus, prometheus["command"][0].removeprefix("--config.file=")))[
        "scrape_configs"
    ]
    name, port = job["static_configs"][0]["targets"][0].split(":")
    relay, host_relay = (
        mounted_at(services[each], "/etc/nginx/nginx.conf").read_text() for each in (name, "host-relay")
    )
    assert f"listen {port};" in relay
    assert f"host.docker.internal:{DEFAULT_METRICS_PORT}" in relay
    assert f"http://{Limits().metrics_host}:{DEFAULT_METRICS_PORT};" in host_relay
    assert mounted_at(services[name], "/run/ghostei") == mounted_at(services["host-relay"], "/run/ghostei")


@pytest.mark.parametrize("routes", [["by_socket"], ["by_name"], ["by_socket", "by_name"]], ids="+".join)
async def test_the_relay_finds_an_engine_as_soon_as_it_starts_by_whichever_route_is_open(routes):
    registry, port = CollectorRegistry(), free_port()
    Gauge("answer", "", registry=registry).set(42)
    with relays(**{route: port if route in routes else free_port() for route in ("by_socket", "by_name")}) as relay:
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{relay}", trust_env=False) as client:
            assert [(await client.get("/metrics")).status_code for _ in range(3)] == [502] * 3
            async with serve_metrics(registry, "127.0.0.1", port):
                assert "answer 42.0" in (await client.get("/metrics")).text
