"""Converts, once, the casts and cards that an earlier release read in a way that this one would not."""

import re
from contextlib import suppress
from pathlib import Path

from voicegame.notices import Problem, notice
from voicegame.storage.disk import as_problem, write_over, write_whole
from voicegame.storage.spreadsheets import workbook
from voicegame.storage.spreadsheets.sheet import sheets_in
from voicegame.storage.spreadsheets.text import MAX_BYTES, decoded, read_bytes, tidy

_DONE = ".text-converted"
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_OTHERS = ("cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "macroman")
_GARBLED = re.compile(r"[a-z][À-ÖØ-ÞŒŽŸ]|[^\W\d][³¹¡£¤¥¦§¨¯±¶¸¼¾¿†‡ˆ‰˜][a-z]|[£¥¯¼¾][a-z]{3}|[À-ÿ]{4}|\ufffd")


def convert_once(home: Path) -> list[str]:
    """What was done, to be told. If a file can't be converted, the next start tries again."""
    news: list[str] = []
    with suppress(OSError, Problem):
        if (home / _DONE).exists():
            return news
        failed = False
        for path in (*sheets_in(home / "casts"), *sheets_in(home / "cards")):
            try:
                news += [notice("store.converted", file=tidy(path.name))] * _convert(path)
            except Problem as problem:
                news.append(str(problem))
                failed = True
        if not failed:
            write_whole(home / _DONE, b"")
    return news


def _convert(path: Path) -> bool:
    data = read_bytes(path, tidy(str(path)), MAX_BYTES) if path.is_file() else b""
    if len(data) > MAX_BYTES or data.startswith(workbook.MARKS):
        return False
    before, now = (text.replace("\ufeff", "").rstrip("\x00") for text in (_as_read_before(data), decoded(data)[0]))
    if before == now:
        return False
    with as_problem(path):
        write_over(path, before.encode("utf-8-sig"), earlier=path)
    return True


def _as_read_before(data: bytes) -> str:
    """Never to be improved: this is how those releases read a file, right or wrong."""
    import chardet

    lines = data.splitlines(keepends=True)
    foreign = {line for line in lines if line.decode(errors="ignore").encode() != line}
    if not foreign and b"\x00" not in data.rstrip(b"\x00"):
        return data.decode()
    garbled = _GARBLED.search(b"\n".join(foreign).decode("cp1252", "replace"))
    allowed = (*_WIDE, "cp1252", *(_OTHERS if garbled else ()))
    encoding = chardet.detect(data, include_encodings=allowed)["encoding"] or "cp1252"
    if encoding.lower().startswith("utf"):
        return data.decode(encoding, "replace")
    return "".join(line.decode(encoding if line in foreign else "utf-8", "replace") for line in lines)
