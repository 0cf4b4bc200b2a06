import pytest

from ghostei_engine.models.retry_hints import hinted_wait_s

DATE = {"date": "Fri, 25 Dec 2026 10:00:00 GMT"}
OPENAI_RESETS = {
    "x-ratelimit-remaining-requests": "59",
    "x-ratelimit-reset-requests": "1h",
    "x-ratelimit-remaining-tokens": "0",
    "x-ratelimit-reset-tokens": "6m0.5s",
}
ANTHROPIC_RESETS = {
    "anthropic-ratelimit-input-tokens-remaining": "0",
    "anthropic-ratelimit-input-tokens-reset": "2026-12-25T10:00:42Z",
}


@pytest.mark.parametrize(
    ("headers", "error", "wait_s"),
    [
        ({"retry-after": "3"}, {}, 3),
        ({"retry-after": "0.25"}, {}, 0.25),
        ({"retry-after": "3", "retry-after-ms": "2500"}, {}, 2.5),
        ({"retry-after": "Fri, 25 Dec 2026 10:00:07 GMT", **DATE}, {}, 7),
        ({"retry-after": "Fri, 25 Dec 2020 10:00:07 GMT"}, {}, 0),
        ({}, {"details": [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "30s"}]}, 30),
        (OPENAI_RESETS, {}, 360.5),
        (OPENAI_RESETS, {"message": "Please try again in 120ms. Visit the help page."}, 0.12),
        (ANTHROPIC_RESETS | DATE, {}, 42),
        ({"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1798192809000", **DATE}, {}, 9),
        ({}, {"message": "Please retry after 6 seconds."}, 6),
        ({}, {"message": "Please retry in 1m2.5s"}, 62.5),
        ({"retry-after-ms": "nan", "retry-after": "2"}, {}, 2),
        ({"retry-after": "-5"}, {}, 0),
        ({"retry-after": "inf"}, {}, None),
        ({"retry-after": "soon"}, {"message": "Try again in a moment"}, None),
    ],
)
def test_every_form_of_hint_is_read(headers, error, wait_s):
    assert hinted_wait_s(headers, error) == pytest.approx(wait_s)
