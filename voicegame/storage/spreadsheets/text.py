"""The text of a user's file, in whichever encoding it was saved."""

import re
import stat
import unicodedata
from pathlib import Path

from voicegame.notices import Problem

MAX_MEGABYTES = 1
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

_UNICODE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# On a few short names chardet often takes Windows-1252 for another, so the others are open to it only when
# that one gives what nobody writes: a sign inside a word, or an accented capital after a small letter.
_OTHERS = ("cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "macroman")
_GARBLED = re.compile(r"[a-z][À-ÖØ-ÞŒŽŸ]|[^\W\d][³¹¡£¤¥¦§¨¯±¶¸¼¾¿†‡ˆ‰˜][a-z]|[£¥¯¼¾][a-z]{3}|[À-ÿ]{4}|\ufffd")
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


def as_text(data: bytes, file: str) -> tuple[str, str]:
    """The text, and its encoding if that had to be guessed."""
    if data.startswith(_DOCUMENTS):
        raise Problem("files.document", file=file)
    if len(data) > MAX_BYTES:
        raise Problem("files.too_big", file=file, limit=MAX_MEGABYTES)
    text, guess = _decoded(data)
    # Old Windows programs end a file with Ctrl-Z, and some pad it with zeros.
    text = text.rstrip("\x00\x1a").replace("\ufeff", "")
    if "\x00" in text or len(_CONTROLS.findall(text)) > max(8, len(text) // 20):
        raise Problem("files.binary", file=file)
    if not text.strip():
        raise Problem("files.empty", file=file)
    return re.sub(r"\r\r\n|\r\n?", "\n", text), guess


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


def _decoded(data: bytes) -> tuple[str, str]:
    # A second program may have added rows in its own encoding, so the rows that are UTF-8 stay so.
    lines = data.splitlines(keepends=True)
    foreign = {line for line in lines if line.decode(errors="ignore").encode() != line}
    if not foreign and b"\x00" not in data.rstrip(b"\x00"):
        return data.decode(), ""
    # Slow to load, and most files are plain UTF-8.
    import chardet

    garbled = _GARBLED.search(b"\n".join(foreign).decode("cp1252", "replace"))
    encoding = (
        chardet.detect(data, include_encodings=(*_UNICODE, "cp1252", *(_OTHERS if garbled else ())))["encoding"]
        or "cp1252"
    )
    if encoding.lower().startswith("utf"):
        return data.decode(encoding, "replace"), ""
    return "".join(line.decode(encoding if line in foreign else "utf-8", "replace") for line in lines), encoding
