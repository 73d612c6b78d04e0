"""Photos of a cast's people, made into small square portraits."""

import io
from base64 import b64encode
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from voicegame.notices import Problem

MOST_MEGABYTES, MOST_MEGAPIXELS = 20, 64
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
SIDE = 384
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
# A JPEG is decoded at a fraction of its size. Any other kind takes four bytes for each of its pixels.
_MOST_DECODED = 16_000_000


def portrait(photo: bytes) -> bytes:
    """A JPEG, the right way up, of nothing but the pixels: no place, date or camera."""
    # Slow to load, and few casts have photos.
    from PIL import Image, ImageOps

    too_big = Problem("files.photo_too_wide", limit=MOST_MEGAPIXELS, others=_MOST_DECODED // 10**6)
    try:
        with Image.open(io.BytesIO(photo), formats=_FORMATS) as image:
            pixels = image.width * image.height
            image.draft("RGB", (SIDE, SIDE))
            if pixels > MOST_MEGAPIXELS * 10**6 or image.width * image.height > _MOST_DECODED:
                raise too_big
            ImageOps.exif_transpose(image, in_place=True)
            # Faces are more often above the middle than below it.
            square = ImageOps.fit(image.convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.35))
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, ValueError, SyntaxError):
        raise Problem("files.not_a_photo") from None
    plain, file = Image.new("RGB", square.size, "white"), io.BytesIO()
    plain.paste(square, mask=square)
    plain.save(file, "JPEG", quality=85)
    return file.getvalue()


def as_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def url_of(path: Path) -> str:
    """Empty when the file has gone or is no photo, and then the face is drawn instead."""
    with suppress(OSError, Problem):
        if path.is_file() and (status := path.stat()).st_size <= MOST_BYTES:
            return _url_of(path, status.st_mtime_ns)
    return ""


@lru_cache(maxsize=600)
def _url_of(path: Path, changed: int) -> str:
    return as_url(portrait(path.read_bytes()))
