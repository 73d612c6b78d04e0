"""What a cast's columns hold: yes and no, however those are written, or a choice of values, or lists."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from voicegame.games.guess_who.cast import NO, YES
from voicegame.language.lexicon import descriptive, key, listed
from voicegame.notices import notice
from voicegame.storage.spreadsheets.findings import Findings
from voicegame.storage.spreadsheets.text import brief

# By row.
Cells = Mapping[int, str]

# In the Wingdings font, ü and þ are ticks, and û and ý are crosses.
_TICKS = frozenset("✓✔☑✅√🗸🗹👍üþ")
_CROSSES = frozenset("x×✗✘✕✖❌☒❎ûý")
# A spreadsheet writes TRUE and FALSE in its own language.
_YES_WORDS = frozenset({"yes", "true", "ja", "oui", "si", "sí", "wahr", "vrai", "verdadero", "vero", "waar"})
_NO_WORDS = frozenset({"no", "false", "nein", "nee", "non", "falsch", "faux", "falso", "onwaar"})
_NOTHING = _NO_WORDS | {"", "none", "n/a", "#n/a", "na", "null", "nan", "-", "--", "–", "—", "☐"}
_YES = _YES_WORDS | _TICKS | {"y", "t", "1", "1.0", "1,0", "+", "*", "•", "●"}
_NO = _NOTHING | {"n", "f", "0", "0.0", "0,0", "👎"}
_MARKS = _YES | _NO | _CROSSES
# Values that would make no sense aloud, under the headers where their meaning is plain.
_GENDERS = {"m": "man", "f": "woman", "w": "woman"}
_SHORTHAND = {"gender": _GENDERS, "sex": _GENDERS, "hair": {"none": "bald"}}
_LISTS = re.compile(
    r"(traits?|features?|looks?|description|appearance|attributes|details|other|extras?|tags|has|wears|wearing)"
)


def read_columns(written: Mapping[str, Cells], findings: Findings) -> dict[str, list[str]]:
    """Each holds only "yes" and "no", or else values and blanks. A column of lists becomes one for each item."""
    columns = {column: _plain(column, cells) for column, cells in written.items()}
    marks = [set(cells.values()) for cells in columns.values() if set(cells.values()) <= _MARKS]
    read: dict[str, list[str]] = {}
    itemised: dict[str, list[str]] = {}
    for column, cells in columns.items():
        if items := _items(column, cells):
            for item in dict.fromkeys(item for own in items for item in own):
                itemised[_as_trait(column, item)] = [YES if item in own else NO for own in items]
        else:
            read[column] = _read_column(column, cells, marks, findings)
    for column, flags in itemised.items():
        read[column] = [
            YES if flag == YES else other for flag, other in zip(flags, read.get(column, flags), strict=True)
        ]
    return read


def _plain(column: str, cells: Cells) -> Cells:
    shorthand = _SHORTHAND.get(column, {})
    # An emoji tick carries a variation selector.
    plain = {row: cell.lower().replace("\ufe0f", "").rstrip(".") for row, cell in cells.items()}
    return {row: shorthand.get(cell, cell) for row, cell in plain.items()}


def _items(column: str, cells: Cells) -> list[list[str]] | None:
    """None unless some cell is a list. "Black and white" is one colour, and "hat and glasses" are two things."""

    def parted(cell: str) -> list[str]:
        if cell in _MARKS or re.fullmatch(r"[\d\W]*", cell):
            return [cell] * (cell not in _NOTHING)
        parts = [re.sub(r"^(and|&) ", "", part.strip()) for part in re.split(r"[,;|]", cell)]
        return [item for part in parts for item in joined(part) if item not in _NOTHING]

    def joined(part: str) -> list[str]:
        items = [re.sub(r"^an? ", "", item.strip()) for item in re.split(r" and |[&+/]", part)]
        things = all(descriptive().get(key(item).rpartition(" ")[2]) == "things" for item in items)
        alone = all(item in cells.values() and descriptive().get(key(item)) != "colours" for item in items)
        return items if things or alone or _holds_things(column) else [part]

    if not any(re.search(r"[,;|&+/]| and ", cell) for cell in cells.values()):
        return None
    items = [parted(cell) for cell in cells.values()]
    return items if any(len(own) > 1 for own in items) and not set(cells.values()) & (_YES - {"1"}) else None


def _holds_things(column: str) -> bool:
    return key(column) in listed("traits.columns.holders") or bool(_LISTS.fullmatch(column))


def _as_trait(column: str, item: str) -> str:
    first, noun = key(column).partition(" ")[0], re.sub(r" (colou?r|style|type)s?$", "", column)
    if _holds_things(column) or item == "bald" or key(item).endswith(key(noun)):
        return item
    if first in listed("traits.kinds.verbs") or first == "can":
        return f"{column} {item}"
    if first in listed("traits.columns.favourite") or first in ("hobby", "interest", "sport"):
        return f"likes {item}"
    return item if descriptive().get(key(item)) in ("things", "people") else f"{item} {noun}"


def _read_column(column: str, cells: Cells, marks: list[set[str]], findings: Findings) -> list[str]:
    used = set(cells.values())
    strays = {row: cell for row, cell in cells.items() if cell not in _MARKS}
    if strays and not _meant_as_flags([cell for cell in cells.values() if cell], list(strays.values())):
        for row in (row for row, cell in cells.items() if cell in (YES, "true")):
            findings.error(
                row, notice("files.yes_among_values", column=brief(column), value=brief(min(strays.values())))
            )
        return ["" if cell in _NOTHING else cell for cell in cells.values()]
    for row, cell in strays.items():
        findings.error(row, notice("files.not_yes_or_no", cell=brief(cell), column=brief(column)))
    if used & (_NO - {""}):
        for row in (row for row, cell in cells.items() if not cell):
            findings.warn(row, notice("files.blank_is_no", column=brief(column)))
    cross = _cross_means(used, marks)
    if cross is None:
        row = next(row for row, cell in cells.items() if cell in _CROSSES)
        findings.error(row, notice("files.unclear_cross", cell=cells[row], column=brief(column)))
    return [
        YES if cell in _YES else cross or cell if cell in _CROSSES else strays.get(row, NO)
        for row, cell in cells.items()
    ]


def _cross_means(used: set[str], marks: Iterable[set[str]]) -> str | None:
    """The opposite of whatever it stands beside, here or else in the sheet's other columns. None if that is unclear."""

    def beside(used: set[str]) -> set[str]:
        return {meant for meant, others in ((NO, _YES), (YES, _NO - {""})) if used & others and used & _CROSSES}

    if not used & _CROSSES or used & _TICKS:
        return NO
    if own := beside(used):
        # Among "yes" and blanks, an x may be either.
        return own.pop() if len(own) == 1 and not (own == {NO} and "" in used) else None
    elsewhere = {meant for other in marks for meant in beside(other)}
    elsewhere |= {NO for other in marks if other & _TICKS and used & _CROSSES != {"x"}}
    if "" in used:
        return None if NO in elsewhere else YES
    if not elsewhere and any(other & _CROSSES and "" in other for other in marks):
        return YES
    return YES if elsewhere == {YES} else NO


def _meant_as_flags(filled: list[str], strays: list[str]) -> bool:
    """Whether the strays are slips or unknown marks among yes and no. "0, 1, 2" and "no, red, blue" are values."""
    if all(cell.isdigit() or cell in _NOTHING for cell in filled):
        return False
    lone_letter = len({*strays}) == 1 and len(strays[0]) == 1 and len({*filled}) < 3
    if lone_letter or not any(letter.isalnum() for cell in strays for letter in cell):
        return True
    if len(strays) * 2 > len(filled):
        return False
    return any(cell in _YES | _CROSSES for cell in filled) or all(map(_is_slip, strays))


def _is_slip(cell: str) -> bool:
    words = (YES, NO, "true", "false")
    return any(sorted(cell) == sorted(word) for word in words) or bool(get_close_matches(cell, words, cutoff=0.75))
