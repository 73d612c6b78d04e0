"""Photos as cameras and scanners write them."""

import io
import random
import struct

import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from tests.program import run
from voicegame.notices import Problem
from voicegame.storage import photos

register_heif_opener()


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def halves(mode="RGB", left="red", right="blue", size=(120, 80)):
    image = Image.new(mode, size, right)
    image.paste(Image.new(mode, (size[0] // 2, size[1]), left))
    return image


def shown(photo):
    return Image.open(io.BytesIO(photos.portrait(photo)))


def on_its_side(*tags):
    entries = [struct.pack(">HHIHH", 0x0112, 3, 1, 6, 0), *tags]
    return b"Exif\0\0MM\0*" + struct.pack(">IH", 8, len(entries)) + b"".join(entries) + bytes(4)


RESOLUTION_AS_TEXT = struct.pack(">HHI4s", 0x011A, 2, 3, b"72")
BEYOND_THE_END = struct.pack(">HHII", 0x0132, 2, 20, 60_000)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("tag", [RESOLUTION_AS_TEXT, BEYOND_THE_END], ids=["mistyped", "cut short"])
def test_a_photo_with_an_odd_tag_is_shown_upright(format, tag):
    portrait = shown(saved(halves(), format, exif=on_its_side(tag)))
    assert portrait.getpixel((370, 10))[0] > 200 < portrait.getpixel((10, 370))[2]


def test_an_iphones_photo_is_shown_upright():
    portrait = shown(saved(halves(), "HEIF", exif=on_its_side()))
    assert portrait.getpixel((370, 10))[0] > 200 < portrait.getpixel((10, 370))[2]


@pytest.mark.parametrize(
    ("mode", "format", "dark", "light"),
    [
        ("I;16", "PNG", 64 * 256, 192 * 256),
        ("L", "JPEG", 64, 192),
        ("LA", "PNG", (64, 255), (0, 63)),
        ("CMYK", "JPEG", (0, 0, 0, 191), (0, 0, 0, 63)),
    ],
)
def test_greys_stay_as_they_are(mode, format, dark, light):
    portrait = shown(saved(halves(mode, dark, light), format)).convert("L")
    assert [portrait.getpixel((across, 190)) for across in (10, 370)] == pytest.approx([64, 192], abs=3)


def test_a_108_megapixel_photo_is_printed_with_no_warning(tmp_path):
    (tmp_path / "ann.jpg").write_bytes(saved(Image.new("L", (12_000, 9_000)), "JPEG"))
    (tmp_path / "ours.csv").write_text("name,hair,photo\nAnn,red,ann.jpg\nBo,black,\nCy,white,\n")
    done = run("print", "--cast", tmp_path / "ours.csv")
    assert (done.stderr, "data:image/jpeg" in done.stdout) == ("", True)


@pytest.mark.parametrize("format", ["JPEG", "HEIF", "PNG", "WEBP", "GIF", "BMP"])
def test_a_damaged_photo_gives_a_portrait_or_a_problem(format):
    whole, rng, refused = saved(halves(), format, exif=on_its_side()), random.Random(0), 0
    for _ in range(40):
        damaged = bytearray(whole)
        for _ in range(4):
            damaged[rng.randrange(min(len(whole), 200))] = rng.randrange(256)
        try:
            assert shown(bytes(damaged)).size == (photos.SIDE, photos.SIDE)
        except Problem:
            refused += 1
    assert refused


def test_check_names_each_photo_that_will_not_show_and_the_cast_plays_on(tmp_path):
    (tmp_path / "ann.jpg").write_text("not a photo")
    (tmp_path / "cy.png").write_bytes(saved(halves(), "PNG"))
    (tmp_path / "ours.csv").write_text("name,hair,photo\nAnn,red,ann.jpg\nBo,black,gone.jpg\nCy,white,cy.png\n")
    done = run("check", tmp_path / "ours.csv")
    warnings = [line for line in done.stdout.splitlines() if "photo is not shown" in line]
    assert [line.split(":")[0] for line in warnings] == ["Warning, row 2", "Warning, row 3"]
    assert done.returncode == run("print", "--cast", tmp_path / "ours.csv").returncode == 0
