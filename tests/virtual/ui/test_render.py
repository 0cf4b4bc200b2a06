import io
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from ghostei_virtual.render import bands, png
from ghostei_virtual.render.cache import ByteCache, cache_stats, clear_caches
from ghostei_virtual.render.canvas import Canvas
from ghostei_virtual.render.typeset import Font, wrap

FONT = Font(42)
WHITE = (255, 255, 255)


def blank(width=400, height=900):
    canvas = Canvas(width, height)
    canvas.rect(0, 0, width, height, 0xFFFFFF)
    return canvas


def decoded(canvas):
    return Image.open(io.BytesIO(canvas.png()))


def encoded(size, kind="PNG", mode="RGB", color="red"):
    out = io.BytesIO()
    Image.new(mode, size, color).save(out, kind)
    return out.getvalue()


def busy(shift=0):
    canvas = blank()
    canvas.gradient(0, 500, 400, 400, 0x102030, 0xF0E0D0)
    canvas.clip = (10, 40, 380, 860)
    for row in range(8):
        top = row * 130 - shift
        canvas.circle(50, top + 50, 40, 0x1A73E8)
        canvas.text(100, top + 10, f"Row {row} 你好 😀 and more", FONT, 0x202020)
        canvas.icon(100, top + 70, "star", 48, 0xFF8800)
    canvas.clip = (0, 0, 400, 900)
    canvas.polygon([(0, 300), (390, 420), (120, 880)], 0x00AA55)
    canvas.line([(-50, 20), (200, 700), (5000, 100)], 0x0000FF, 5)
    canvas.rect(0, 0, 400, 900, 0, opacity=0.3)
    canvas.shadow(60, 200, 250, 420, 30)
    canvas.rounded(60, 200, 250, 420, (30, 0, 12, 50), 0xEEEEFF)
    canvas.rounded(80, 230, 200, 90, 12, 0x333333, stroke=3)
    canvas.image(90, 400, 150, 150, encoded((30, 20)), crop=True, radius=75)
    return canvas


def painted_whole(canvas):
    image = Image.new("RGB", (canvas.width, canvas.height))
    bands.paint_group(image, 0, 0, canvas.finish())
    return image


def test_a_frame_joined_from_bands_is_the_frame_painted_whole_with_cold_or_warm_caches():
    clear_caches()
    for shift in (0, 0, 7, 130, 137, 7):
        canvas = busy(shift)
        assert decoded(canvas).tobytes() == painted_whole(canvas).tobytes()
    warm = decoded(busy(137)).tobytes()
    assert cache_stats()["bands"].hits > 0
    clear_caches()
    assert decoded(busy(137)).tobytes() == warm


def test_the_joined_stream_passes_zlibs_own_checksum():
    data, at, stream = busy().png(), 8, b""
    while at < len(data):
        length = int.from_bytes(data[at : at + 4])
        chunk = data[at + 4 : at + 8 + length]
        assert zlib.crc32(chunk) == int.from_bytes(data[at + 8 + length : at + 12 + length])
        stream += chunk[4:] if chunk[:4] == b"IDAT" else b""
        at += length + 12
    assert len(zlib.decompress(stream)) == 900 * (400 * 3 + 1)


def test_plain_zlib_gives_the_same_pixels(monkeypatch):
    expected = decoded(busy()).tobytes()
    monkeypatch.setattr(png, "compressor", zlib)
    clear_caches()
    assert decoded(busy()).tobytes() == expected
    clear_caches()


def test_a_row_at_another_height_is_not_drawn_again():
    def misses_for(top):
        canvas = blank()
        canvas.text(20, top, "A row that moves", FONT, 0)
        before = cache_stats()["bands"].misses
        canvas.png()
        return cache_stats()["bands"].misses - before

    assert misses_for(100) > 0
    assert misses_for(333) == 0


def test_a_cache_drops_its_least_recently_used_entry_to_stay_in_its_limit():
    cache = ByteCache("test", 25_000)
    for key in "ab":
        cache.put(key, key, 10_000)
    cache.get("a")
    cache.put("c", "c", 10_000)
    cache.put("huge", "huge", 30_000)
    assert [cache.get(key) for key in ("a", "b", "c", "huge")] == ["a", None, "c", None]


def test_nothing_is_drawn_outside_the_clip():
    canvas = blank()
    canvas.clip = (50, 60, 120, 90)
    canvas.circle(80, 80, 70, 0xFF0000)
    canvas.text(0, 50, "WWWWWWWW", FONT, 0)
    assert ImageChops.difference(decoded(canvas), decoded(blank())).getbbox() == (50, 60, 120, 90)


def test_chinese_and_emoji_have_glyphs_of_their_own():
    def drawn(char):
        canvas = blank(80, 80)
        canvas.text(5, 5, char, FONT, 0)
        return decoded(canvas)

    assert len({drawn(char).tobytes() for char in "你好😀👍Ж\U0010fffd"}) == 6
    assert any(red > 200 > 100 > blue for _, (red, _, blue) in drawn("😀").getcolors(6400))


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_an_image_is_cropped_to_fill_or_shown_whole(kind):
    canvas = blank()
    canvas.image(0, 0, 200, 200, encoded((40, 20), kind), crop=True, radius=100)
    canvas.image(0, 200, 200, 200, encoded((40, 20), kind), crop=False)
    image = decoded(canvas)
    assert [image.getpixel(point)[1] < 20 for point in ((100, 5), (3, 3), (3, 300), (100, 210))] == [1, 0, 1, 0]


@pytest.mark.parametrize(
    "data",
    [b"", b"not an image", encoded((300, 300))[:60], encoded((6000, 6000), mode="1", color=0)],
    ids=["empty", "text", "cut short", "huge"],
)
def test_a_bad_or_huge_image_draws_a_placeholder(data):
    canvas = blank()
    canvas.image(0, 0, 200, 200, data, crop=True)
    assert decoded(canvas).getpixel((5, 5)) == (0xE2, 0xE2, 0xE9)


def test_an_image_thinner_than_a_pixel_when_shrunk_does_not_stop_the_frame():
    canvas = blank()
    canvas.image(0, 0, 100, 100, encoded((3000, 1)), crop=False)
    assert decoded(canvas).getpixel((200, 200)) == WHITE


def test_an_unknown_icon_is_refused_by_name():
    with pytest.raises(ValueError, match="no_such_icon"):
        blank().icon(0, 0, "no_such_icon", 48, 0)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.sampled_from("iW -/\n你😀\u200d"), max_size=80), st.integers(60, 600))
def test_wrapping_keeps_every_character_and_stays_in_the_width(text, width):
    block = wrap(text, FONT, width)
    assert "".join(block.lines) == text.replace("\n", "")
    assert all(text.startswith(line, start) for line, start in zip(block.lines, block.starts, strict=True))
    assert block.width <= width + 1


def test_lines_break_between_words_and_a_cut_text_ends_in_an_ellipsis():
    assert wrap("one two three", FONT, 200).lines == ("one two ", "three")
    assert wrap("one two three", FONT, 200, max_lines=1).lines == ("one two…",)
