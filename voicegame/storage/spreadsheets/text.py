"""The text of a user's file, in whichever encoding it was saved."""

import codecs
import re
import stat
import unicodedata
from pathlib import Path

from voicegame.notices import Problem

MAX_MEGABYTES = 1
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

# UTF-32 comes first, since its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A zip (Excel, LibreOffice, Numbers), an old Excel file, a PDF, and TextEdit's rich text.
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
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


def read_text(path: Path) -> str:
    file = tidy(str(path))
    data = _read_bytes(path, file)
    if data.startswith(_DOCUMENTS):
        raise Problem("files.document", file=file)
    # Old Windows programs end a file with Ctrl-Z, and some pad it with zeros.
    text = _decode(data).rstrip("\x00\x1a").replace("\ufeff", "")
    if "\x00" in text or len(_CONTROLS.findall(text)) > max(8, len(text) // 20):
        raise Problem("files.binary", file=file)
    if not text.strip():
        raise Problem("files.empty", file=file)
    return re.sub(r"\r\r\n|\r\n?", "\n", text)


def _read_bytes(path: Path, file: str) -> bytes:
    try:
        # Look before opening: a pipe would wait for ever, and a device may never end.
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise Problem("files.folder", file=file)
        if not stat.S_ISREG(mode):
            raise Problem("files.special", file=file)
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Problem("files.missing", file=file) from None
    except OSError as error:
        raise Problem("files.unreadable", file=file, cause=error.strerror) from None
    if len(data) > MAX_BYTES and not data.startswith(_DOCUMENTS):
        raise Problem("files.too_big", file=file, limit=MAX_MEGABYTES)
    return data


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # Without a mark, UTF-16 shows itself by a zero in every other byte.
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if abs(even - odd) > len(data[:2000]) // 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Line by line, because a second program may have added rows in its own encoding.
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
