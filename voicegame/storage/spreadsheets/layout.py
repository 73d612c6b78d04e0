"""How a cast's table is laid out: which way round it is, where its names are, and what in it is no trait."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from voicegame.notices import notice
from voicegame.storage.spreadsheets.headings import as_heading, is_name, is_trait
from voicegame.storage.spreadsheets.sheet import NAME, Row, Sheet
from voicegame.storage.spreadsheets.text import brief

SAY_AS = re.compile(r"(say|said|spoken|pronounced?)( it)?[ -]?as|sounds? like|pronunciation|pronounced")
_TOTAL = re.compile(r"(grand |sub ?)?totals?( \w+)?|sum|count|tally|average|how many|percent(age)?|%")
# Columns that are for the file's keeper, and are nothing to ask about.
_ASIDE = re.compile(rf"id|no|number|index|row|notes?|comments?|remarks?|{_TOTAL.pattern}")
_PICTURE = re.compile(
    r"(image|img|photo(graph)?|pic(ture)?|portrait|avatar|thumbnail|url|link|file|src)s?"
    r"( ?(url|link|file|path|src|name))*"
)
_PICTURE_CELL = re.compile(r"(?i)(https?://|data:).*|.*\.(jpe?g|png|gif|svg|webp|bmp|heic)")


def upright(sheet: Sheet) -> Sheet:
    """With a row for each character, a column headed `name`, and no totals."""
    sheet = _named(sheet)
    at = name_column(sheet)
    across, down = [cell for cell in sheet.written[at + 1 :] if cell], [row.cells[at] for row in sheet.rows]
    if _on_its_side(across, down):
        sheet, at = _turned(sheet, at), 0
    totals = [row for row in sheet.rows if _is_total(row, at, last=row is sheet.rows[-1])]
    notes = (notice("files.row_aside", name=brief(" ".join(row.cells))) for row in totals)
    return replace(sheet, rows=tuple(row for row in sheet.rows if row not in totals), notes=(*sheet.notes, *notes))


def name_column(sheet: Sheet) -> int:
    return min(sheet.columns(NAME), key=lambda index: sheet.header.cells[index] != "name")


def picture_columns(sheet: Sheet) -> list[int]:
    """By their heading, or by what is in them."""
    filled = ([row.cells[at] for row in sheet.rows if row.cells[at]] for at in range(len(sheet.header.cells)))
    pictures = [at for at, cells in enumerate(filled) if _share(_PICTURE_CELL.fullmatch, cells) > 0.5]
    return sorted({*pictures, *sheet.columns(_PICTURE)} - {name_column(sheet)})


def aside_columns(sheet: Sheet) -> list[int]:
    return sorted({*sheet.columns(_ASIDE), *sheet.columns(SAY_AS), *picture_columns(sheet)})


def _share(holds: Callable[[str], object], cells: Sequence[str]) -> float:
    return sum(bool(holds(cell)) for cell in cells) / max(len(cells), 1)


def _named(sheet: Sheet) -> Sheet:
    """Names that have no heading are in the first column that holds words."""
    if sheet.columns(NAME):
        return sheet
    header, written, width = sheet.header.cells, sheet.written, len(sheet.header.cells)
    if is_trait(header[0]) and any(len(row.cells) > width for row in sheet.rows):
        # Some programs leave the corner's cell out altogether.
        header, written = ("", *header), ("", *written)
    rows = tuple(Row(row.number, row.cells + ("",) * (len(header) - len(row.cells))) for row in sheet.rows)
    at = next((at for at in range(width) if any(re.search(r"[^\W\d]", row.cells[at]) for row in rows)), 0)
    return replace(
        sheet, header=Row(sheet.header.number, (*header[:at], "name", *header[at + 1 :])), written=written, rows=rows
    )


def _on_its_side(across: Sequence[str], down: Sequence[str]) -> bool:
    if len(across) < 2 or _share(is_trait, across) >= 0.3:
        return False
    names = _share(is_name, across)
    return (names >= 0.25 and _share(is_trait, down) >= 0.6) or (names > 0.6 and _share(is_name, down) < 0.4)


def _turned(sheet: Sheet, at: int) -> Sheet:
    header = ("name", *(as_heading(row.cells[at]) for row in sheet.rows))
    width = max(len(row.cells) for row in (sheet.header, *sheet.rows))
    table = [cells + ("",) * (width - len(cells)) for cells in (sheet.written, *(row.cells for row in sheet.rows))]
    rows = (
        Row(number, cells) for number, cells in enumerate(zip(*table, strict=True), 1) if number > at + 1 and any(cells)
    )
    return replace(
        sheet, header=Row(at + 1, header), rows=tuple(rows), notes=(*sheet.notes, notice("files.on_its_side"))
    )


def _is_total(row: Row, at: int, last: bool) -> bool:
    """The Count, who has a cape, is a character."""
    figures = [cell for place, cell in enumerate(row.cells) if cell and place != at]
    labelled = _TOTAL.fullmatch(as_heading(row.cells[at])) or (last and not row.cells[at])
    return bool(labelled) and all(re.fullmatch(r"[\d.,% ]+|=.*|-|totals?:?", cell.lower()) for cell in figures)
