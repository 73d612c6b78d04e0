"""The sheets of an Excel or OpenDocument workbook.

One stray cell far from the rest makes the library ask for gigabytes, so it runs in a process that may die of that.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
from contextlib import suppress

from voicegame.notices import Problem

MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES = 10, 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
# A zip, and an old Excel file.
MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_SHEETS, _MOST_CELLS = 10, 200_000
_MEMORY, _SECONDS = 95 * 1024 * 1024, 20
_UNREADABLE = 3


def read_workbook(data: bytes, file: str) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, by its name."""
    if len(data) > MAX_BYTES:
        raise Problem("files.too_big", file=file, limit=MAX_MEGABYTES)
    too_big = Problem("files.workbook_too_big", file=file, limit=MAX_UNPACKED_MEGABYTES, cells=_MOST_CELLS)
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 1024 * 1024:
            raise too_big
    try:
        done = subprocess.run([sys.executable, "-P", "-m", __name__], input=data, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise too_big from None
    if done.returncode:
        raise Problem("files.bad_workbook", file=file) if done.returncode == _UNREADABLE else too_big
    sheets: dict[str, list[list[str]]] = json.loads(done.stdout)
    return sheets


def _as_typed(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _main() -> None:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    try:
        book, sheets, cells = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())), {}, 0
        for about in book.sheets_metadata[:_MOST_SHEETS]:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                rows, columns = sheet.end or (0, 0)
                if (cells := cells + (rows + 1) * (columns + 1)) > _MOST_CELLS:
                    sys.exit(1)
                sheets[about.name] = [list(map(_as_typed, row)) for row in sheet.to_python(skip_empty_area=False)]
    except CalamineError as error:
        sys.exit(1 if re.search("large|memory|alloc|limit", str(error)) else _UNREADABLE)
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    _main()
