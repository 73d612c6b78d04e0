"""A cast in the making: what the table has said so far."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from voicegame.games.guess_who.cast import NO, YES, Cast

# Columns and their values.
Looks = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Setup:
    pass


@dataclass(frozen=True)
class Titled:
    title: str
    # The cast of that name so far, if there is one.
    cast: Cast | None = None


@dataclass(frozen=True)
class Described:
    name: str
    looks: Looks


@dataclass(frozen=True)
class Removed:
    name: str


@dataclass(frozen=True)
class Closed:
    """The table has named everybody, so the host may ask about what is missing."""


@dataclass(frozen=True)
class Written:
    pass


Move = Titled | Described | Removed | Closed | Written


@dataclass(frozen=True)
class Rules:
    setup: Setup
    moves: tuple[Move, ...] = ()
    title: str = ""
    faces: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # The cast that is being added to.
    earlier: Cast | None = None
    closed: bool = False
    finished: bool = False

    @property
    def cast(self) -> Cast:
        """A trait that nobody mentioned for somebody is one that they lack."""
        columns = tuple(dict.fromkeys(column for looks in self.faces.values() for column in looks))
        valued = {column for looks in self.faces.values() for column, value in looks.items() if value not in (YES, NO)}
        rows = (tuple(looks.get(c, "" if c in valued else NO) for c in columns) for looks in self.faces.values())
        earlier = self.earlier or Cast(self.title, (), (), ())
        return replace(earlier, names=tuple(self.faces), columns=columns, rows=tuple(rows))

    @property
    def gap(self) -> tuple[str, str] | None:
        """Somebody, and a column such as hair that has a value for others and none for them."""
        cast = self.cast
        valued = [column for column in cast.columns if column not in cast.flags]
        return next(((name, c) for name, looks in self.faces.items() for c in valued if c not in looks), None)

    @property
    def twins(self) -> tuple[str, str] | None:
        cast = self.cast
        firsts = dict(zip(reversed(cast.rows), reversed(cast.names), strict=True))
        pairs = ((name, firsts[row]) for name, row in zip(cast.names, cast.rows, strict=True))
        return next((pair for pair in pairs if pair[0] != pair[1]), None)

    def play(self, move: Move) -> Rules:
        after = replace(self, moves=(*self.moves, move))
        match move:
            case Titled(title, cast):
                faces = {name: cast.looks(name) for name in cast.names} if cast else {}
                return replace(after, title=title, faces=faces, earlier=cast)
            case Described(name, looks):
                return replace(after, faces={**self.faces, name: {**self.faces.get(name, {}), **dict(looks)}})
            case Removed(name):
                faces = {other: dict(looks) for other, looks in self.faces.items() if other != name}
                return replace(after, faces=faces, closed=False)
            case Closed():
                return replace(after, closed=True)
            case Written():
                return replace(after, finished=True)
