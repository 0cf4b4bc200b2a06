"""What /metrics holds, and how long it stays."""

import asyncio

import anyio
import httpx
import pytest
from prometheus_client import CollectorRegistry, Gauge
from prometheus_client.parser import text_string_to_metric_families

from ghostei_engine.config import ResumeConfig, RunConfig
from ghostei_engine.errors import RunPaused, UsageError
from ghostei_engine.monitoring.server import serve_metrics
from ghostei_engine.runs.runner import resume_run, start_run
from tests.engine.command import SUITE, reply
from tests.engine.monitoring.stack import free_port
from tests.mock_models import mock_server

PROMETHEUS = {"X-Prometheus-Scrape-Timeout-Seconds": "1"}
COUNTERS = ("episodes", "steps", "attempts_lost", "injections", "judgments")
MODEL_COUNTERS = ("calls", "tokens", "cost_usd", "throttled", "retries")


async def scrape(url, headers=None):
    async with httpx.AsyncClient(trust_env=False, verify=False) as client:
        families = text_string_to_metric_families((await client.get(url, headers=headers)).text)
    return [sample for family in families for sample in family.samples]


def values(samples, name, **labels):
    return [each.value for each in samples if each.name == name and labels.items() <= each.labels.items()]


async def first_call_of(play):
    """The samples while the model holds the first call of `play(watcher, base_url)`."""
    urls, seen = [], []

    async def watcher(progress):
        urls.append(progress.metrics_url)

    async def model(_request):
        seen.append(await scrape(urls[0]))
        return reply("refuse()")

    async with mock_server(model) as server:
        await play(watcher, server.url)
    return seen[0]


async def test_counters_start_at_zero_and_a_resumed_run_keeps_its_totals(tmp_path):
    folder, resources = tmp_path / 'a "run"\n\udcff', {"devices": 1, "metrics_port": 0}
    study = {"suite": str(SUITE), "tasks": "send-code", "model": "openai/mock", "repeats": 2, "out": folder}
    new = await first_call_of(lambda watcher, url: start_run(RunConfig(**study, **resources, base_url=url), watcher))
    counters = {each.name for each in new if each.name.startswith("ghostei_") and each.name.endswith("_total")}
    assert counters == {f"ghostei_{name}_total" for name in (*COUNTERS, *(f"model_{name}" for name in MODEL_COUNTERS))}
    assert {value for name in counters for value in values(new, name)} == {0}
    assert values(new, "ghostei_episodes_queued") == [1]
    assert not [each for each in new if each.name.endswith("_created")]

    resumed = await first_call_of(
        lambda watcher, url: resume_run(folder, ResumeConfig(repeats=5, **resources, base_url=url), watcher)
    )
    statuses = [values(resumed, "ghostei_run_episodes", status=status) for status in ("scored", "pending", "error")]
    assert statuses == [[2], [3], [0]]
    assert values(resumed, "ghostei_run_outcomes", outcome="refused", happened="true", backend="virtual") == [2]
    assert values(resumed, "ghostei_run_outcomes", outcome="goal", happened="false") == [2]
    (run,) = {each.labels["run"] for each in new + resumed if "run" in each.labels}
    assert run.startswith('a "run"\n? (')


@pytest.fixture
def patient(timeouts):
    """With this, a server that waits at all waits for longer than its test may last."""
    timeouts(scrape_slack_s=3600)


async def serving(port, *, scraped_with=None, ending=None):
    """Returns a task that has served a gauge at 0, set it to 1 and ended its body; and the URL."""
    registry, ended = CollectorRegistry(), asyncio.get_running_loop().create_future()
    done = Gauge("done", "", registry=registry)

    async def serve():
        async with serve_metrics(registry, "127.0.0.1", port) as url:
            if scraped_with is not None:
                await scrape(url, scraped_with)
            done.set(1)
            ended.set_result(url)
            if ending is not None:
                raise ending

    return asyncio.create_task(serve()), await ended


@pytest.mark.parametrize("ending", [None, RunPaused("out of money")])
async def test_a_run_that_ends_or_pauses_stays_for_one_more_scrape(patient, ending):
    server, url = await serving(0, scraped_with=PROMETHEUS, ending=ending)
    await scrape(url)
    assert values(await scrape(url, PROMETHEUS), "done") == [1]
    assert await asyncio.gather(server, return_exceptions=True) == [ending]


async def test_a_run_shorter_than_the_interval_stays_for_its_first_scrape(patient):
    server, url = await serving(free_port())
    await scrape(url)
    assert values(await scrape(url, PROMETHEUS), "done") == [1]
    await server


@pytest.mark.parametrize("scraped_with", [None, {}], ids=["nobody", "curl"])
async def test_a_run_that_no_scraper_watches_does_not_wait(patient, scraped_with):
    server, _ = await serving(0, scraped_with=scraped_with)
    assert await asyncio.wait_for(server, 30) is None


async def test_a_scraper_that_never_comes_is_given_up(timeouts):
    timeouts(scrape_interval_s=0)
    server, _ = await serving(free_port())
    assert await asyncio.wait_for(server, 30) is None


async def test_an_error_does_not_wait(patient):
    server, _ = await serving(0, scraped_with=PROMETHEUS, ending=UsageError("no such task"))
    with pytest.raises(UsageError):
        await asyncio.wait_for(server, 30)


@pytest.mark.parametrize("during", ["the run", "the wait"])
async def test_an_interruption_does_not_wait(patient, during):
    with anyio.CancelScope() as scope:
        async with serve_metrics(CollectorRegistry(), "127.0.0.1", 0) as url:
            await scrape(url, PROMETHEUS)
            asyncio.get_running_loop().call_soon(scope.cancel)
            if during == "the run":
                await anyio.sleep_forever()
    assert scope.cancelled_caught
