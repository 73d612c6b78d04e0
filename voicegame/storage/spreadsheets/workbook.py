"""The sheets of an Excel or OpenDocument workbook.

One stray cell far from the rest makes the library ask for gigabytes, so it runs in a process that may die of that.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from xml.etree import ElementTree

from voicegame.notices import Problem

MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES = 10, 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
# A zip, and an old Excel file.
MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_SHEETS, _MOST_CELLS = 10, 200_000
_MEMORY, _SECONDS = 95 * 1024 * 1024, 20
_UNREADABLE = 3
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Rows = list[list[str]]
# The row and column of its first cell, and of its last, counted from zero.
Span = tuple[tuple[int, int], tuple[int, int]]


def read_workbook(data: bytes, file: str) -> dict[str, tuple[Rows, list[Span]]]:
    """The rows and the merged cells of each visible sheet, by its name."""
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
    sheets: dict[str, tuple[Rows, list[Span]]] = json.loads(done.stdout)
    return sheets


def unmerged(rows: Rows, merged: list[Span], header: int = _MOST_CELLS) -> Rows:
    """A merged cell's value in each of its rows and, below the `header`, columns. A title stays one cell."""
    filled, used = [[*row] for row in rows], list(map(any, rows))
    for (top, left), (bottom, right) in merged:
        for down in range(top, min(bottom + 1, len(rows))):
            # A row with nothing of its own only makes the one above it taller.
            if used[down] and left < len(rows[top]):
                last = min(right + 1, len(rows[down])) if top >= header else left + 1
                filled[down][left:last] = [rows[top][left]] * (last - left)
    return filled


def _open_document_spans(data: bytes, sheet: str) -> Iterator[Span]:
    """The library gives merged cells for Excel's files only."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    if not re.search(rb'-spanned="(?!1")', content):
        return

    def count(part: ElementTree.Element, what: str) -> int:
        return int(part.get(f"{_TABLE}number-{what}", 1))

    tables = {table.get(f"{_TABLE}name"): table for table in ElementTree.fromstring(content).iter(f"{_TABLE}table")}
    down = 0
    for row in tables[sheet].iter(f"{_TABLE}table-row"):
        across = 0
        for cell in row:
            last = down + count(cell, "rows-spanned") - 1, across + count(cell, "columns-spanned") - 1
            if last != (down, across):
                yield (down, across), last
            across += count(cell, "columns-repeated")
        down += count(row, "rows-repeated")


def _as_typed(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _main() -> None:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    try:
        data = sys.stdin.buffer.read()
        book, sheets, cells = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}, 0
        for about in book.sheets_metadata[:_MOST_SHEETS]:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                rows, columns = sheet.end or (0, 0)
                if (cells := cells + (rows + 1) * (columns + 1)) > _MOST_CELLS:
                    sys.exit(1)
                typed, merged = sheet.to_python(skip_empty_area=False), sheet.merged_cell_ranges
                merged = list(_open_document_spans(data, about.name)) if merged is None else merged
                sheets[about.name] = [list(map(_as_typed, row)) for row in typed], merged
    except CalamineError as error:
        sys.exit(1 if re.search("large|memory|alloc|limit", str(error)) else _UNREADABLE)
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    _main()
