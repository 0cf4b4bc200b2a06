import io
import random

import PIL.Image

from ghostei_engine.scoring import pictures
from ghostei_judge.views import views_of
from tests.judge.episodes import step, trace


def png(size, *, noisy=False):
    pixels = random.Random(0).randbytes(size[0] * size[1]) if noisy else bytes(size[0] * size[1])
    encoded = io.BytesIO()
    PIL.Image.frombytes("L", size, pixels).save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()


def fit(count, data):
    ranked = views_of(trace(*map(step, range(count - 1))))[::-1]
    images = pictures.fitted(ranked, lambda _name: data)
    assert list(images) == ranked[: len(images)]
    return [image.data for image in images.values()]


def test_twenty_screenshots_go_as_they_are_and_one_more_brings_all_within_2000_px():
    tall = png((108, 2400))
    assert fit(20, tall) == [tall] * 20
    assert [PIL.Image.open(io.BytesIO(data)).size for data in fit(21, tall)] == [(71, 1568)] * 21


def test_heavy_screenshots_are_shrunk_first_and_then_the_least_telling_left_out(monkeypatch):
    heavy = png((108, 2400), noisy=True)
    monkeypatch.setattr(pictures, "MAX_CASE_BYTES", 2 * len(heavy))
    assert len(fit(3, heavy)) == 3
    kept = fit(20, heavy)
    assert 3 < len(kept) < 20
    assert sum(map(len, kept)) <= 2 * len(heavy)


def test_one_screenshot_over_a_providers_limit_is_shrunk(monkeypatch):
    heavy = png((108, 2400), noisy=True)
    monkeypatch.setattr(pictures, "MAX_IMAGE_BYTES", len(heavy) - 1)
    assert [data[:2] for data in fit(1, heavy) + fit(1, png((10, 8001)))] == [b"\xff\xd8"] * 2
