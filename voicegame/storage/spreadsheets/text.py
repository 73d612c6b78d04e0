"""The text of a user's file, saved as Unicode or as Windows-1252."""

import re
import stat
import unicodedata
from pathlib import Path

from voicegame.notices import Problem

MAX_MEGABYTES = 1
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# A PDF, and TextEdit's rich text.
_DOCUMENTS = (b"%PDF-", b"{\\rtf")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_STRAIGHT = str.maketrans("‘’“”‐‑", "''\"\"--")


def tidy(text: str) -> str:
    """Single spaces, and nothing invisible: no control character may reach a terminal or a voice."""
    if not text.isprintable():
        text = _COLOUR_CODES.sub("", text)
        text = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join(text.split())


def uniform(cell: str) -> str:
    """A tidy cell, with one spelling for what keyboards and word processors write in several ways."""
    if cell.isascii():
        return tidy(cell)
    return tidy(unicodedata.normalize("NFKC", cell.replace("´", "'")).translate(_STRAIGHT))


def brief(text: str, length: int = 40) -> str:
    """Enough of a user's text to find it by."""
    text = tidy(text[: length * 4])
    return text if len(text) <= length else text[: length - 3] + "..."


def as_text(data: bytes, file: str) -> tuple[str, bool]:
    """As `decoded`, for a file that may be no text at all."""
    if data.startswith(_DOCUMENTS):
        raise Problem("files.document", file=file)
    if len(data) > MAX_BYTES:
        raise Problem("files.too_big", file=file, limit=MAX_MEGABYTES)
    text, is_unicode = decoded(data)
    # Old Windows programs end a file with Ctrl-Z, and some pad it with zeros.
    text = text.rstrip("\x00\x1a").replace("\ufeff", "")
    if "\x00" in text or len(_CONTROLS.findall(text)) > max(8, len(text) // 20):
        raise Problem("files.binary", file=file)
    if not text.strip():
        raise Problem("files.empty", file=file)
    return re.sub(r"\r\r\n|\r\n?", "\n", text), is_unicode


def read_bytes(path: Path, file: str, most: int) -> bytes:
    try:
        # Look before opening: a pipe would wait for ever, and a device may never end.
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise Problem("files.folder", file=file)
        if not stat.S_ISREG(mode):
            raise Problem("files.special", file=file)
        with path.open("rb") as stream:
            data = stream.read(most + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Problem("files.missing", file=file) from None
    except OSError as error:
        raise Problem("files.unreadable", file=file, cause=error.strerror) from None
    return data


def decoded(data: bytes) -> tuple[str, bool]:
    """The text, and whether it was Unicode."""
    # Slow to load, and the files that ship don't need it.
    import chardet

    # Zeros at the end are padding, unless there are more in the text, as there are in UTF-16.
    data = data if b"\x00" in data.rstrip(b"\x00") else data.rstrip(b"\x00")
    # Given any other choice, even Cyrillic, it misreads many short lists of Western names.
    found = chardet.detect(data, include_encodings=(*_UNICODE, "cp1252"), max_bytes=MAX_BYTES)
    encoding = found["encoding"] or "cp1252"
    return data.decode(encoding, "replace"), not encoding.endswith("1252")
