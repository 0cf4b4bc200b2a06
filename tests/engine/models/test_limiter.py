import asyncio
import math

import pytest

from benchmarks.quotas import Bucket, Lottery, Periods, Slots
from ghostei_engine.models import open_models
from ghostei_engine.models.limiter import Limiter
from tests.engine.models.calls import HELLO, served
from tests.engine.models.simulation import offer_load, run_on_jumping_clock, simulate
from tests.mock_models import Answer, error, mock_server


@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.parametrize("spread", [0.0, 0.5])
@pytest.mark.parametrize(
    "quota",
    [lambda: Slots(16), lambda: Bucket(16, burst=16), lambda: Bucket(16, burst=4), lambda: Periods(16, period_s=1)],
    ids=["slots", "bucket", "small bucket", "periods"],
)
def test_half_the_offered_load_is_nearly_all_used_with_few_rejections(quota, spread, hints):
    tally = simulate(quota(), callers=32, seconds=90, hints=hints, spread=spread)
    assert tally.admitted >= 0.9 * 16 * 90
    assert tally.rejected_share < 0.05


def test_a_rate_below_one_call_in_flight_is_found():
    tally = simulate(Bucket(0.2, burst=2), callers=4, seconds=2000, hints=False)
    assert tally.admitted >= 0.9 * 0.2 * 2000
    assert tally.rejected_share < 0.1


def test_a_quota_for_each_minute_is_waited_out_by_all_callers_together():
    tally = simulate(Periods(16, period_s=60), callers=32, seconds=180, hints=True)
    assert tally.admitted >= 0.95 * 16 * 180
    assert tally.rejected_share < 0.03


def test_rejections_that_load_does_not_cause_leave_the_window_open():
    assert simulate(Lottery(0.1), callers=32, seconds=120, hints=False, spread=0.3).admitted >= 0.75 * 32 * 120


def test_the_limit_goes_away_when_the_server_stops_pushing_back():
    async def scenario():
        limits, quota = [], Slots(4)
        asyncio.get_running_loop().call_later(30, setattr, quota, "slots", 1000)
        await offer_load(Limiter(limits.append), quota, callers=32, seconds=80, hints=False)
        return limits

    limits = run_on_jumping_clock(scenario())
    assert min(limits) <= 4
    assert limits[-1] == math.inf


async def test_a_waiter_cancelled_just_as_its_turn_comes_hands_the_slot_on():
    limiter = Limiter(lambda _: None)
    limiter.cap(1)
    await limiter.acquire()
    unlucky, next_in_line = asyncio.create_task(limiter.acquire()), asyncio.create_task(limiter.acquire())
    await asyncio.sleep(0)
    limiter.release()
    unlucky.cancel()
    assert (await next_in_line).in_flight == 1


async def test_no_caller_waits_until_the_server_pushes_back():
    everyone = asyncio.Barrier(200)

    async def handler(_):
        await everyone.wait()
        return "ok"

    async with served(handler) as (model, server):
        await asyncio.gather(*(model.generate(HELLO) for _ in range(200)))
    assert server.peak_in_flight == 200


async def test_arms_on_one_endpoint_share_its_limit():
    async with mock_server(Answer(delay_s=0.005)) as server, open_models() as pool:
        capped = pool.model(server.settings(max_concurrency=3))
        other = pool.model(server.settings(parameters={"temperature": 1}))
        await asyncio.gather(*(model.generate(HELLO) for model in [capped, other] * 10))
    assert server.peak_in_flight <= 3


@pytest.mark.usefixtures("short_waits")
async def test_a_server_with_few_slots_loses_no_call():
    def handler(_):
        return error(429) if server.in_flight > 4 else Answer("ok", delay_s=0.005)

    async with served(handler, max_retries=0) as (model, server):
        replies = await asyncio.gather(*(model.generate(HELLO) for _ in range(40)))
    assert [reply.text for reply in replies] == ["ok"] * 40
    assert len(server.requests) == 40 + sum(reply.retries for reply in replies)


async def test_replicas_share_the_load_evenly():
    async with mock_server() as first, mock_server() as second, open_models() as pool:
        model = pool.model(first.settings(base_url=[first.url, second.url]))
        await asyncio.gather(*(model.generate(HELLO) for _ in range(20)))
        for _ in range(4):
            await model.generate(HELLO)
    assert (len(first.requests), len(second.requests)) == (12, 12)
