"""A spreadsheet saved as text: finds its separator and its header, and gives tidy rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from voicegame.notices import Problem
from voicegame.storage.spreadsheets.text import read_text, tidy, uniform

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

    @property
    def file(self) -> str:
        return tidy(str(self.path))

    def columns(self, called: re.Pattern[str]) -> list[int]:
        return [index for index, cell in enumerate(self.header.cells) if called.fullmatch(cell)]


def read_sheet(path: Path) -> Sheet:
    file, text = tidy(str(path)), read_text(path)
    # Only line feeds end a line: str.splitlines would also cut at characters that cells may hold.
    lines = [line + "\n" for line in text.split("\n")]
    found = _find_header(lines)
    if found is None:
        raise Problem("files.no_header", file=file)
    kind, separator, header = found
    width = len(header.cells)
    if width > MAX_COLUMNS:
        raise Problem("files.too_wide", file=file, row=header.number, limit=MAX_COLUMNS)
    rows: list[Row] = []
    for number, raw in _records(lines[header.number :], separator, header.number + 1, file):
        cells = _trimmed(raw)
        if len(cells) > MAX_COLUMNS:
            raise Problem("files.too_wide", file=file, row=number, limit=MAX_COLUMNS)
        if cells and not _is_comment(cells) and tuple(map(_heading, cells)) != header.cells:
            rows.append(Row(number, cells + ("",) * (width - len(cells))))
        if len(rows) > MAX_ROWS:
            raise Problem("files.too_long", file=file, limit=MAX_ROWS)
    return Sheet(path, kind, separator, header, tuple(rows))


def sheets_in(folder: Path | None) -> list[Path]:
    """The spreadsheets in a user's folder, which may not exist. Workbooks count, so that their owner hears why not."""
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
    widest = 0
    for number, line in islice(((n, line) for n, line in enumerate(lines, 1) if line.strip()), HEADER_WITHIN):
        for separator in _SEPARATORS:
            raw = next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True))
            cells = tuple(map(_heading, _trimmed(raw)))
            width = sum(map(bool, cells))
            if width > widest and (kind := _kind(cells)):
                best, widest = (kind, separator, Row(number, cells)), width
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
        raise Problem("files.endless_cell", file=file, row=number) from None
    raise Problem("files.open_quote", file=file, row=number)


def _trimmed(raw: list[str]) -> tuple[str, ...]:
    cells = [cell and uniform(cell) for cell in raw]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def _heading(cell: str) -> str:
    return tidy(cell.lower().replace("_", " ")).strip("?:.*# ")


def _is_comment(cells: tuple[str, ...]) -> bool:
    """A remark, the fence round a pasted table, or the rule under its header."""
    return cells[0].startswith(("# ", "```")) or not "".join(cells).strip("-=: ")
