"""One column of a cast: is it yes and no, however those are written, or a choice of values?"""

from difflib import get_close_matches

from voicegame.games.guess_who.cast import NO, YES
from voicegame.notices import notice
from voicegame.storage.spreadsheets.findings import Findings
from voicegame.storage.spreadsheets.text import brief

_TICKS = frozenset("✓✔☑✅√")
_CROSSES = frozenset("x×✗✘✕✖❌☒")
# A spreadsheet writes TRUE and FALSE in its own language.
_YES_WORDS = frozenset({"yes", "true", "ja", "oui", "si", "sí", "wahr", "vrai", "verdadero", "vero", "waar"})
_NO_WORDS = frozenset({"no", "false", "nein", "nee", "non", "falsch", "faux", "falso", "onwaar"})
_NOTHING = _NO_WORDS | {"", "none", "n/a", "#n/a", "na", "null", "nan", "-", "--", "–", "—", "☐"}
_YES = _YES_WORDS | _TICKS | _CROSSES | {"y", "t", "1", "1.0", "1,0", "+", "*", "•"}
_NO = _NOTHING | {"n", "f", "0", "0.0", "0,0"}
# Values that would make no sense aloud, under the headers where their meaning is plain.
_GENDERS = {"m": "man", "f": "woman", "w": "woman"}
_SHORTHAND = {"gender": _GENDERS, "sex": _GENDERS, "hair": {"none": "bald"}}


def read_column(column: str, cells: dict[int, str], findings: Findings) -> list[str]:
    """`cells` are by row. The result holds only "yes" and "no", or else values and blanks."""
    shorthand = _SHORTHAND.get(column, {})
    # An emoji tick carries a variation selector.
    cells = {row: cell.lower().replace("\ufe0f", "").rstrip(".") for row, cell in cells.items()}
    cells = {row: shorthand.get(cell, cell) for row, cell in cells.items()}
    strays = {row: cell for row, cell in cells.items() if cell not in _YES and cell not in _NO}
    if strays and not _meant_as_flags([cell for cell in cells.values() if cell], list(strays.values())):
        for row in (row for row, cell in cells.items() if cell in (YES, "true")):
            findings.error(
                row, notice("files.yes_among_values", column=brief(column), value=brief(min(strays.values())))
            )
        return ["" if cell in _NOTHING else cell for cell in cells.values()]
    for row, cell in strays.items():
        findings.error(row, notice("files.not_yes_or_no", cell=brief(cell), column=brief(column)))
    used = set(cells.values())
    if used & (_NO - {""}):
        for row in (row for row, cell in cells.items() if not cell):
            findings.warn(row, notice("files.blank_is_no", column=brief(column)))
    # A cross marks a trait, unless it stands beside ticks.
    yes = _YES - _CROSSES if used & _TICKS else _YES
    return [YES if cell in yes else cell if row in strays else NO for row, cell in cells.items()]


def _meant_as_flags(filled: list[str], strays: list[str]) -> bool:
    """Whether the strays are slips in a column of yes and no. "0, 1, 2" and "no, red, blue" are values."""
    if all(cell.isdigit() or cell in _NOTHING for cell in filled):
        return False
    if len(strays) * 2 > len(filled):
        return False
    return any(cell in _YES for cell in filled) or all(map(_is_slip, strays))


def _is_slip(cell: str) -> bool:
    words = (YES, NO, "true", "false")
    return any(sorted(cell) == sorted(word) for word in words) or bool(get_close_matches(cell, words, cutoff=0.75))
