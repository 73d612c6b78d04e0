"""A cast of characters, and the yes/no questions that can be asked about them."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from voicegame.language.words import bare

YES, NO = "yes", "no"

# Characters in a cast. With two, your own card gives the other away.
FEWEST, MOST = 3, 500
# The casts that come with the game, the default first.
SHIPPED = ("neighbours", "monsters")

Board = frozenset[str]


@dataclass(frozen=True)
class Has:
    """One trait: `Has("hair", "red")`, or `Has("glasses")` for a column of yes and no."""

    column: str
    value: str = YES


@dataclass(frozen=True)
class Not:
    part: Question


@dataclass(frozen=True)
class AllOf:
    parts: tuple[Question, ...]


@dataclass(frozen=True)
class AnyOf:
    parts: tuple[Question, ...]


@dataclass(frozen=True)
class Among:
    """Whether the character is one of these: "is it either Maria or Hugo?"."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Initial:
    """Whether the name starts with one of these letters, which are in lower case and in order."""

    letters: str


@dataclass(frozen=True)
class Alphabetical:
    """Whether the name comes after this one in the alphabet, or before it. The name itself does neither."""

    name: str
    after: bool


Question = Has | Not | AllOf | AnyOf | Among | Initial | Alphabetical


@dataclass(frozen=True)
class Withdrawn:
    """The cast of this title has been deleted, or has another title now."""

    title: str


@dataclass(frozen=True)
class Cast:
    """Names are as the user wrote them. Columns and cells are in lower case; a blank cell has no value."""

    title: str
    names: tuple[str, ...]
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    # Names that are not said as they are spelt, each with a spelling of its sound.
    sounds: tuple[tuple[str, str], ...] = ()
    # Names that have a photo, each with the path of its file.
    photos: tuple[tuple[str, str], ...] = ()

    def __hash__(self) -> int:
        # Casts key many caches, and hashing every cell each time would be slow.
        return hash((self.title, self.names))

    @cached_property
    def everyone(self) -> Board:
        return frozenset(self.names)

    @cached_property
    def flags(self) -> frozenset[str]:
        """The columns of yes and no."""
        return frozenset(c for i, c in enumerate(self.columns) if all(row[i] in (YES, NO) for row in self.rows))

    @cached_property
    def traits(self) -> dict[Has, Board]:
        """Every trait, in the order of the columns, with the characters who have it."""
        found: dict[Has, set[str]] = {}
        for index, column in enumerate(self.columns):
            if column in self.flags:
                found[Has(column)] = set()
            for name, row in zip(self.names, self.rows, strict=True):
                if row[index] and not (column in self.flags and row[index] == NO):
                    found.setdefault(Has(column, row[index]), set()).add(name)
        return {trait: frozenset(names) for trait, names in found.items()}

    def of(self, names: Collection[str]) -> Cast:
        """The same cast, with only these characters."""
        rows = tuple(row for name, row in zip(self.names, self.rows, strict=True) if name in names)
        return replace(self, names=tuple(self.in_order(frozenset(names))), rows=rows)

    def sheet(self) -> tuple[tuple[str, ...], ...]:
        """As the rows of a spreadsheet, the header first."""
        return (("name", *self.columns), *((name, *row) for name, row in zip(self.names, self.rows, strict=True)))

    def looks(self, name: str) -> dict[str, str]:
        return dict(zip(self.columns, self.rows[self.names.index(name)], strict=True))

    def fitting(self, question: Question) -> Board:
        """The characters for whom the answer is yes. A value that nobody has fits nobody."""
        match question:
            case Has():
                return self.traits.get(question, frozenset())
            case Not(part):
                return self.everyone - self.fitting(part)
            case AllOf(parts):
                return self.everyone.intersection(*map(self.fitting, parts))
            case AnyOf(parts):
                return frozenset().union(*map(self.fitting, parts))
            case Among(names):
                return self.everyone.intersection(names)
            case Initial(letters):
                return frozenset(name for name in self.names if bare(name).startswith(tuple(letters)))
            case Alphabetical(other, after):
                rest = (name for name in self.names if bare(name) != bare(other))
                return frozenset(name for name in rest if (bare(name) > bare(other)) == after)

    def in_order(self, board: Board) -> list[str]:
        return [name for name in self.names if name in board]


@dataclass(frozen=True)
class Reread:
    """A cast whose file has changed since the program started."""

    cast: Cast
