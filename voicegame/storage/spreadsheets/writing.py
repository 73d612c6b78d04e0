"""Writes a cast as an ordinary CSV file."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from voicegame.language.words import bare
from voicegame.notices import Problem
from voicegame.storage.disk import write_over
from voicegame.storage.spreadsheets.layout import aside_columns, name_column, upright
from voicegame.storage.spreadsheets.sheet import as_saved, read_sheet, sheets_in


def path_of(folder: Path, title: str) -> Path | None:
    return next((path for path in sheets_in(folder) if path.stem.casefold() == title.casefold()), None)


def write_cast(
    folder: Path, title: str, rows: Sequence[Sequence[str]], renamed: Mapping[str, str] | None = None
) -> Path:
    """The first row is the header. An earlier file's notes and pictures are carried over, and a `.bak` is kept."""
    earlier, path = path_of(folder, title), folder / f"{title}.csv"
    if earlier:
        path = earlier if earlier.suffix.lower() in (".csv", ".txt") else earlier.with_suffix(".csv")
        with suppress(Problem):
            rows = _with_asides(rows, earlier, renamed or {})
    # With the mark, Excel knows that it is UTF-8.
    write_over(path, as_saved(rows).encode("utf-8-sig"), earlier)
    if earlier and earlier.suffix.lower() == ".tsv":
        earlier.unlink()
    return path


def _with_asides(rows: Sequence[Sequence[str]], earlier: Path, renamed: Mapping[str, str]) -> Sequence[Sequence[str]]:
    sheet = upright(read_sheet(earlier))
    kept = [at for at in aside_columns(sheet) if sheet.header.cells[at] not in rows[0]]
    old = {bare(row.cells[name_column(sheet)]): row for row in sheet.rows}
    own = [sheet.header, *(old.get(bare(renamed.get(row[0], row[0]))) for row in rows[1:])]
    return [[*row, *(before.cells[at] if before else "" for at in kept)] for row, before in zip(rows, own, strict=True)]
