"""Casts: the shipped ones, and users' own."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from voicegame.bundle import bundled
from voicegame.games.guess_who.cast import FEWEST, MOST, SHIPPED, Cast, Reread
from voicegame.games.guess_who.files.columns import read_columns
from voicegame.language.words import words
from voicegame.notices import Problem, notice
from voicegame.storage.spreadsheets.findings import Findings
from voicegame.storage.spreadsheets.layout import SAY_AS, aside_columns, name_column, picture_columns, upright
from voicegame.storage.spreadsheets.sheet import Row, Sheet, read_sheet, sheets_in
from voicegame.storage.spreadsheets.text import brief, tidy

# Letters in a cell or in an item of a list, and in a whole list; and columns, once lists are spread out.
MAX_CELL, MAX_LIST, MAX_TRAITS = 60, 600, 200


@dataclass(frozen=True)
class CheckedCast:
    """What could be read. The cast is fit to play only if there are no errors."""

    cast: Cast
    header_row: int
    row_of: dict[str, int]
    findings: Findings


def load_cast(name_or_file: str, folder: Path | None = None) -> Cast:
    """A shipped cast's name, the name of a cast in the user's folder, or a path."""
    wanted = name_or_file.casefold()
    for path in _shipped():
        if wanted == path.stem:
            return _load(path)
    given = Path(name_or_file)
    if given.name != name_or_file:
        return _load(given)
    here = _is_file(given)
    own = [] if here else sheets_in(folder)
    for path in own:
        if wanted in (path.stem.casefold(), path.name.casefold()):
            return _load(path)
    if here or given.suffix:
        return _load(given)
    titles = ", ".join(tidy(path.stem) for path in _shipped() + own)
    raise Problem("files.unknown_cast", name=brief(name_or_file), casts=titles)


def all_casts(folder: Path | None) -> tuple[list[Cast], list[Problem]]:
    """The shipped casts, the default first, then the user's; and why any of the user's were left out."""
    casts = [_load(path) for path in _shipped()]
    problems: list[Problem] = []
    try:
        paths = sheets_in(folder)
    except Problem as problem:
        return casts, [problem]
    for path in paths:
        try:
            cast = _load(path)
            if any(cast.title.casefold() == other.title.casefold() for other in casts):
                raise Problem("files.title_taken", file=tidy(str(path)), title=cast.title)
            casts.append(cast)
        except Problem as problem:
            problems.append(problem)
    return casts, problems


class Watch:
    """Notices what another copy of the game, or a spreadsheet program, does to the user's casts."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen = self._stamps()

    def changed(self) -> list[Reread]:
        """Those that can be played."""
        before, self._seen, casts = self._seen, self._stamps(), []
        for path in (path for path, stamp in self._seen.items() if before.get(path) != stamp):
            with suppress(Problem):
                casts += [Reread(_load(path))] * (path.stem.casefold() not in SHIPPED)
        return casts

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        with suppress(Problem, OSError):
            return {path: ((status := path.stat()).st_mtime_ns, status.st_size) for path in sheets_in(self._folder)}
        return {}


def read_cast(sheet: Sheet) -> CheckedCast:
    too_many = Problem("files.too_many_characters", file=sheet.file, count=len(sheet.rows), limit=MOST)
    # Before anything slow, with room for some rows of totals.
    if len(sheet.rows) > 2 * MOST or len((sheet := upright(sheet)).rows) > MOST:
        raise too_many
    findings, name_at, aside = Findings(), name_column(sheet), aside_columns(sheet)
    for note in sheet.notes:
        findings.warn(sheet.header.number, note)
    columns = _trait_columns(sheet, name_at, aside, findings)
    people = _people(sheet, name_at, findings)
    for row in (sheet.header, *sheet.rows):
        parts = (part for at in columns.values() for part in re.split("[,;|]", row.cells[at]))
        if whole := next((row.cells[at] for at in columns.values() if len(row.cells[at]) > MAX_LIST), None):
            findings.error(row.number, notice("files.long_cell", cell=brief(whole), limit=MAX_LIST))
        elif long := next((part for part in (row.cells[name_at], *parts) if len(part) > MAX_CELL), None):
            findings.error(row.number, notice("files.long_cell", cell=brief(long), limit=MAX_CELL))
    cells = {
        column: {row.number: row.cells[at][:MAX_LIST] for row in people.values()} for column, at in columns.items()
    }
    looks = read_columns(cells, findings)
    if len(looks) > MAX_TRAITS:
        raise Problem("files.too_many_traits", file=sheet.file, limit=MAX_TRAITS)
    rows = tuple(tuple(cells[place][:MAX_CELL] for cells in looks.values()) for place in range(len(people)))
    sounds = tuple(
        (name, _as_name(row.cells[at][:MAX_CELL]))
        for name, row in people.items()
        for at in sheet.columns(SAY_AS)[:1]
        if words(row.cells[at])
    )
    cast = Cast(tidy(sheet.path.stem), tuple(people), tuple(looks), rows, sounds, _photos(sheet, people, findings))
    checked = CheckedCast(cast, sheet.header.number, {name: row.number for name, row in people.items()}, findings)
    if len(sheet.rows) < FEWEST:
        findings.error(sheet.header.number, notice("files.too_few", count=len(sheet.rows), limit=FEWEST))
    if columns:
        _find_bare_names(people, columns, cast, findings)
        _find_twins(checked)
    else:
        findings.error(sheet.header.number, notice("files.no_traits"))
    return checked


def _shipped() -> list[Path]:
    return [bundled(f"prompts/casts/{title}.csv") for title in SHIPPED]


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _load(path: Path) -> Cast:
    sheet = read_sheet(path)
    if sheet.kind != "cast":
        raise Problem("files.not_a_cast", file=sheet.file)
    checked = read_cast(sheet)
    checked.findings.insist(sheet.file)
    return checked.cast


def _photos(sheet: Sheet, people: dict[str, Row], findings: Findings) -> tuple[tuple[str, str], ...]:
    """Only files beside the cast, or below it: a cast from somebody else must not put other pictures on show."""
    folder, found = sheet.path.resolve().parent, {}
    for at in picture_columns(sheet):
        for name, row in people.items():
            path = folder / row.cells[at].replace("\\", "/")
            if path.is_relative_to(folder) and _is_file(path) and path.resolve().is_relative_to(folder):
                found[name] = str(path)
            elif row.cells[at]:
                cause = notice("files.photo_lacking", file=brief(row.cells[at]))
                findings.warn(row.number, notice("files.bad_photo", name=name, cause=cause))
    return tuple(found.items())


def _trait_columns(sheet: Sheet, name_at: int, aside: list[int], findings: Findings) -> dict[str, int]:
    """Each trait's header, with its place in a row."""
    header = sheet.header
    columns: dict[str, int] = {}
    for index, column in enumerate(header.cells):
        if index == name_at or not column or SAY_AS.fullmatch(column):
            continue
        if index in aside:
            findings.warn(header.number, notice("files.column_aside", column=brief(column)))
        elif column in columns or column == header.cells[name_at]:
            findings.error(header.number, notice("files.repeated_column", column=brief(column)))
        else:
            columns[column[:MAX_CELL]] = index
    for row in sheet.rows:
        for index, cell in enumerate(row.cells):
            headed = index < len(header.cells) and (header.cells[index] or index in aside)
            # People number their rows down the left, with no header.
            if cell and not headed and not (index < name_at and cell.rstrip(".").isdigit()):
                findings.error(row.number, notice("files.no_heading", cell=brief(cell), column=index + 1))
                break
    return columns


def _people(sheet: Sheet, name_at: int, findings: Findings) -> dict[str, Row]:
    people: dict[str, Row] = {}
    seen: dict[str, int] = {}
    for row in sheet.rows:
        name = _as_name(row.cells[name_at][:MAX_CELL])
        # Aloud, Zoë is Zoe and Mary-Jane is Mary Jane.
        spoken = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if c.isalnum())
        if not spoken:
            findings.error(row.number, notice("files.no_name"))
        elif spoken in seen:
            findings.error(row.number, notice("files.repeated_name", name=name, other=seen[spoken]))
        else:
            seen[spoken] = row.number
            people[name] = row
    return people


def _as_name(cell: str) -> str:
    if not (cell.isupper() or cell.islower()):
        return cell
    # str.title alone would give "Tom'S Dad".
    return re.sub(r"(?<=')S\b", "s", cell.title())


def _find_bare_names(people: dict[str, Row], columns: dict[str, int], cast: Cast, findings: Findings) -> None:
    """A line of text under the table must not become a character. Where blank means no, a bare name is fair."""
    described = [row for row in people.values() if any(row.cells[index] for index in columns.values())]
    written = ({row.cells[index] for row in described} for column, index in columns.items() if column in cast.columns)
    if any(len(cells) > 1 and "" not in cells for cells in written):
        for name, row in people.items():
            if not any(row.cells[index] for index in columns.values()):
                findings.error(row.number, notice("files.bare_name", name=name))


def _find_twins(checked: CheckedCast) -> None:
    first: dict[tuple[str, ...], str] = {}
    for name, looks in zip(checked.cast.names, checked.cast.rows, strict=True):
        twin = first.setdefault(looks, name)
        if twin != name:
            cause = notice("files.twins", name=name, twin=twin, other=checked.row_of[twin])
            checked.findings.error(checked.row_of[name], cause)
