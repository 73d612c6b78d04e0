"""A spreadsheet: finds its separator and its header, and gives tidy rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Literal

from voicegame.bundle import bundled
from voicegame.notices import Problem, notice
from voicegame.storage.spreadsheets import workbook
from voicegame.storage.spreadsheets.headings import as_heading, is_name, is_trait
from voicegame.storage.spreadsheets.text import MAX_BYTES, as_text, read_bytes, tidy, uniform

MAX_COLUMNS = 60
MAX_ROWS = 10_000
HEADER_WITHIN = 50  # rows from the top

Kind = Literal["cast", "cards"]

# What a header may call each column that has a meaning of its own.
NAME = re.compile(r"(character'?s? |first |full )?names?|characters?|person|who")
PILE = re.compile(r"piles?|deck|ages?( group)?|for")
TOPIC = re.compile(r"(card )?(topics?|subject|theme|title)")
QUESTION = re.compile(r"questions?|(question|q) ?#?\d+")

_SEPARATORS = ",;\t|"
_SUFFIXES = (".csv", ".tsv", ".txt")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_END = "\x00"
# A spreadsheet would take it for a formula, or this reader for a comment. It is saved after an apostrophe.
_NOT_TEXT = re.compile(r"'*([=+@-]|# |```)")


@dataclass(frozen=True)
class Row:
    """`number` is the one that a spreadsheet shows. There is a cell for every column, and more if the row runs over."""

    number: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    path: Path
    kind: Kind
    separator: str
    header: Row
    rows: tuple[Row, ...]
    # The header as it was written.
    written: tuple[str, ...] = ()
    # What its owner should know of how it was read.
    notes: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        return tidy(str(self.path))

    def columns(self, called: re.Pattern[str]) -> list[int]:
        return [index for index, cell in enumerate(self.header.cells) if called.fullmatch(cell)]


def read_sheet(path: Path) -> Sheet:
    file = tidy(str(path))
    if path.is_relative_to(bundled("prompts")):
        return _parsed(path, path.read_text("utf-8"))
    data = read_bytes(path, file, workbook.MAX_BYTES)
    if not data.startswith(workbook.MARKS):
        text, is_unicode = as_text(data, file)
        return replace(_parsed(path, text), notes=(notice("files.guessed"),) * (not is_unicode))
    tables = [
        (name, workbook.unmerged(rows, merged, header=found[2].number))
        for name, (rows, merged) in workbook.read_workbook(data, file).items()
        if (found := _find_header(as_csv(workbook.unmerged(rows, merged)).split("\n")))
    ]
    if not tables:
        raise Problem("files.no_header", file=file)
    name, rows = tables[0]
    notes = (notice("files.first_sheet", sheet=tidy(name)),) * (len(tables) > 1)
    return replace(_parsed(path, as_csv(rows)), notes=notes)


def is_guessed(path: Path) -> bool:
    """Whether it is text that is not Unicode, so that its accents may be misread."""
    with suppress(Problem):
        data = read_bytes(path, "", MAX_BYTES)
        return not data.startswith(workbook.MARKS) and not as_text(data, "")[1]
    return False


def sheet_of(path: Path, rows: Iterable[Iterable[str]]) -> Sheet:
    """As it would be read, if it were saved there."""
    return _parsed(path, as_saved(rows))


def as_saved(rows: Iterable[Iterable[str]]) -> str:
    listed = (map(_listed, row) for row in rows)
    return as_csv([f"'{tidy(cell)}" if _NOT_TEXT.match(uniform(cell)) else cell for cell in row] for row in listed)


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([tidy(_listed(cell)) for cell in row] for row in rows)
    return text.getvalue()


def _listed(cell: str) -> str:
    """A line break in a cell parts the items of a list."""
    return cell.strip().replace("\n", ", ")


def _as_meant(cells: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(cell.removeprefix("'") if _NOT_TEXT.match(cell) else cell for cell in cells)


def _parsed(path: Path, text: str) -> Sheet:
    file = tidy(str(path))
    # A picture may be written out in its cell.
    csv.field_size_limit(2 * MAX_BYTES)
    # Only line feeds end a line: str.splitlines would also cut at characters that cells may hold.
    lines = [line + "\n" for line in text.split("\n")]
    found = _find_header(lines)
    if found is None:
        raise Problem("files.no_header", file=file)
    kind, separator, written = found
    written = replace(written, cells=_as_meant(written.cells))
    header = Row(written.number, tuple(map(as_heading, written.cells)))
    width = len(header.cells)
    if width > MAX_COLUMNS:
        raise Problem("files.too_wide", file=file, row=header.number, limit=MAX_COLUMNS)
    rows: list[Row] = []
    for number, raw in _records(lines[header.number :], separator, header.number + 1, file):
        cells = _trimmed(raw)
        if len(cells) > MAX_COLUMNS:
            raise Problem("files.too_wide", file=file, row=number, limit=MAX_COLUMNS)
        if cells and not _is_comment(cells) and tuple(map(as_heading, _as_meant(cells))) != header.cells:
            rows.append(Row(number, _as_meant(cells) + ("",) * (width - len(cells))))
        if len(rows) > MAX_ROWS:
            raise Problem("files.too_long", file=file, limit=MAX_ROWS)
    return Sheet(path, kind, separator, header, tuple(rows), written.cells)


def sheets_in(folder: Path | None) -> list[Path]:
    """The spreadsheets in a user's folder, which may not exist. A workbook gives way to a text file of its name."""
    try:
        # A leading dot or tilde marks another program's lock or backup.
        paths = sorted(path for path in folder.iterdir() if path.name[0] not in ".~") if folder else []
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise Problem("files.unreadable", file=tidy(str(folder)), cause=error.strerror) from None
    texts = [path for path in paths if path.suffix.lower() in _SUFFIXES]
    saved = {path.stem for path in texts}
    return texts + [path for path in paths if path.suffix.lower() in _WORKBOOKS and path.stem not in saved]


def _find_header(lines: list[str]) -> tuple[Kind, str, Row] | None:
    """The widest row near the top that names a cast's or a card's columns. Whatever is above it is a title."""
    best: tuple[Kind, str, Row] | None = None
    widest, top = 0, []
    for number, line in islice(((n, line) for n, line in enumerate(lines, 1) if line.strip()), HEADER_WITHIN):
        for separator in _SEPARATORS:
            cells = _trimmed(next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True)))
            width = sum(map(bool, cells))
            if width > widest and (kind := _kind(tuple(map(as_heading, cells)))):
                best, widest = (kind, separator, Row(number, cells)), width
            top.append((width, separator, Row(number, cells)))
    if best and widest > 1:
        return best
    # With no heading for the names, it is the first full row, if that doesn't start with somebody's name.
    most = max((width for width, _, _ in top), default=0)
    for width, separator, row in top:
        if width >= max(most - 1, 1) and most > 1 and len(row.cells) > 1 and not _is_comment(row.cells):
            first, *others = row.cells
            headed = not first or (any(map(is_trait, others)) and not is_name(first))
            if headed or width == most:
                return ("cast", separator, row) if headed else best
    return best


def _kind(headings: tuple[str, ...]) -> Kind | None:
    questions, pile, topic, name = (any(map(p.fullmatch, headings)) for p in (QUESTION, PILE, TOPIC, NAME))
    if questions and (topic or (pile and not name)):
        return "cards"
    return "cast" if name else None


def _records(lines: list[str], separator: str, first: int, file: str) -> Iterator[tuple[int, list[str]]]:
    number = first
    try:
        # A quotation mark that never closes swallows the rest of the file, and the end marker with it.
        for raw in csv.reader([*lines, _END], delimiter=separator, skipinitialspace=True):
            if raw == [_END]:
                return
            if raw and raw[-1].endswith(_END):
                break
            if raw:
                yield number, raw
            number += 1
    except csv.Error:
        pass
    raise Problem("files.open_quote", file=file, row=number)


def _trimmed(raw: list[str]) -> tuple[str, ...]:
    cells = [cell and uniform(cell) for cell in raw]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def _is_comment(cells: tuple[str, ...]) -> bool:
    """A remark, the fence round a pasted table, or the rule under its header."""
    return cells[0].startswith(("# ", "```")) or not "".join(cells).strip("-=: ")
