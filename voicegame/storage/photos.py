"""Photos of a cast's people, made into small square portraits."""

import io
import warnings
from base64 import b64encode
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from voicegame.notices import Problem, notice

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_MEGABYTES = 50
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
SIDE = 384
_FORMATS = ("JPEG", "HEIF", "PNG", "WEBP", "GIF", "BMP")
# A plain JPEG is decoded at a fraction of its size. Any other kind is held whole.
_MOST_MEGAPIXELS = {"JPEG": 210, "MPO": 210, "progressive": 64, "HEIF": 50}
_MOST_FOR_OTHERS = 16
_ORIENTATION = 0x0112


def portrait(photo: bytes) -> bytes:
    """A JPEG, the right way up, of nothing but the pixels: no place, date or camera."""
    # Slow to load, and few casts have photos.
    from PIL import Image, ImageOps
    from pillow_heif import register_heif_opener

    register_heif_opener()
    # The limits are our own, and its remarks on odd files are of no use to a player.
    Image.MAX_IMAGE_PIXELS = None
    warnings.filterwarnings("ignore", module="PIL")
    try:
        with Image.open(io.BytesIO(photo), formats=_FORMATS) as image:
            kind = "progressive" if image.info.get("progressive") else str(image.format)
            if image.width * image.height > (limit := _MOST_MEGAPIXELS.get(kind, _MOST_FOR_OTHERS)) * 10**6:
                raise Problem("files.photo_too_wide", limit=limit)
            # Faces are more often above the middle than below it.
            square = ImageOps.fit(_upright(image), (SIDE, SIDE), centering=(0.5, 0.35))
    except Problem:
        raise
    except Exception as error:
        # A decoder meets a damaged file with any kind of error.
        raise Problem("files.not_a_photo") from error
    plain, file = Image.new("RGB", square.size, "white"), io.BytesIO()
    plain.paste(square, mask=square)
    plain.save(file, "JPEG", quality=85)
    return file.getvalue()


def _upright(image: "Image") -> "Image":
    """Small, and in eight-bit colour."""
    from PIL import Image, ImageOps

    image.draft("RGB", (SIDE, SIDE))
    image.load()
    # Only this tag is kept, since some cameras write others that Pillow can't write back.
    exif = Image.Exif()
    with suppress(Exception):
        exif[_ORIENTATION] = int(image.getexif()[_ORIENTATION]) % 9
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level / 256)
    image = image if image.mode == "RGB" and not image.has_transparency_data else image.convert("RGBA")
    small = image.reduce(max(1, min(image.size) // (2 * SIDE))).convert("RGBA")
    small.info = {"exif": exif.tobytes()}
    return ImageOps.exif_transpose(small)


def as_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def url_of(path: Path) -> str:
    """Empty when the file has gone or is no photo, and then the face is drawn instead."""
    return read(path)[0]


def read(path: Path) -> tuple[str, str]:
    """The portrait's URL, or else why there is none."""
    try:
        status = path.stat()
        if status.st_size > MOST_BYTES:
            return "", notice("files.photo_too_big", limit=MOST_MEGABYTES)
        return _read(path, status.st_mtime_ns) if path.is_file() else ("", notice("files.not_a_photo"))
    except OSError as error:
        return "", notice("files.unreadable", file=path.name, cause=error.strerror)


@lru_cache(maxsize=600)
def _read(path: Path, changed: int) -> tuple[str, str]:
    try:
        return as_url(portrait(path.read_bytes())), ""
    except Problem as problem:
        return "", str(problem)
