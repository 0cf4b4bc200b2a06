"""How a run's devices are split among hosts, and the settings that cannot go with a cluster. Ray is not needed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghostei_engine.cluster.nodes import Node, shares
from tests.engine.command import engine


def nodes(*capacities):
    return [Node(str(at), str(at), capacity) for at, capacity in enumerate(capacities)]


@pytest.mark.parametrize(
    ("capacities", "wanted", "expected"),
    [
        ((8, 24), 16, [4, 12]),
        ((8, 24), None, [8, 24]),
        ((None, None), 5, [3, 2]),
        ((None,), None, [None]),
        ((4,), 0, [0]),
    ],
)
def test_hosts_are_filled_alike(capacities, wanted, expected):
    assert shares(nodes(*capacities), wanted) == expected


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.integers(1, 40), max_size=6), st.integers(0, 200))
def test_no_host_gets_more_than_it_declares_and_none_is_left_unused(capacities, wanted):
    counts = shares(nodes(*capacities), wanted)
    assert sum(counts) == min(wanted, sum(capacities))
    assert all(count <= capacity for count, capacity in zip(counts, capacities, strict=True))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--ray", "ray://head.example:10001"), "run this command on a node"),
        (("--ray", "head.example"), "is not HOST:PORT"),
        (("--ray", "127.0.0.1:1", "--adb", "127.0.0.1:1", "--serial", "S"), "cannot go with --ray"),
    ],
)
def test_a_setting_that_cannot_work_on_a_cluster_is_refused(tmp_path, flags, message):
    done = engine(*flags, "--metrics-port", 0, cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True)
