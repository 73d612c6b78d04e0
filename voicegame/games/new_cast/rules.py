"""A cast in the making: what the table has said so far."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

from voicegame.games.guess_who.cast import FEWEST, NO, YES, Cast
from voicegame.games.new_cast.columns import Face, covering, is_pet, is_standard, topic

# Values that will do, but are worth one question.
VAGUE = ("child", "dark")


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
    # Only the cells that change, each after its column.
    looks: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Renamed:
    name: str
    new: str


@dataclass(frozen=True)
class Removed:
    name: str


@dataclass(frozen=True)
class Closed:
    """The table has named everybody, so the host may ask about what is missing."""


@dataclass(frozen=True)
class Passed:
    """The host is not to ask about this gap. With no name it is the whole column, and with neither, every gap."""

    name: str = ""
    column: str = ""


@dataclass(frozen=True)
class Written:
    pass


Move = Titled | Described | Renamed | Removed | Closed | Passed | Written


@dataclass(frozen=True)
class Rules:
    setup: Setup
    moves: tuple[Move, ...] = ()
    title: str = ""
    faces: Mapping[str, Face] = field(default_factory=dict)
    # The cast that is being changed.
    earlier: Cast | None = None
    # Each new name, with the one that it had at the start.
    renamed: Mapping[str, str] = field(default_factory=dict)
    closed: bool = False
    passed: frozenset[Passed] = frozenset()
    finished: bool = False

    @cached_property
    def cast(self) -> Cast:
        """A trait that nobody mentioned for somebody is one that they lack."""
        earlier = self.earlier or Cast(self.title, (), (), ())
        had = [(c, value) for face in self.faces.values() for c, value in face.items() if value not in ("", NO)]
        # A column goes with the last person who had anything in it.
        used, once = dict(had), {trait.column for trait, names in earlier.traits.items() if names}
        new = sorted(used, key=lambda column: (topic(column) != "gender", not is_standard(column)))
        columns = (*(column for column in earlier.columns if column in used or column not in once), *new)
        valued = {column for column, value in had if value != YES}
        blanks = {column: "" if column in valued else NO for column in columns}
        rows = tuple(tuple(face.get(c) or blank for c, blank in blanks.items()) for face in self.faces.values())
        now = {self.renamed.get(name, name): name for name in self.faces}
        sounds, photos = (
            tuple((now[n], each) for n, each in kept if n in now) for kept in (earlier.sounds, earlier.photos)
        )
        return Cast(earlier.title, tuple(self.faces), tuple(blanks), rows, sounds, photos)

    @cached_property
    def gap(self) -> tuple[str, str] | None:
        """Somebody, and a column such as hair that has a value for others of their kind and none for them."""
        open_gaps = (
            (name, column)
            for name, column in self._gaps()
            if not self.passed & {Passed(name, column), Passed("", column), Passed()}
        )
        return next(open_gaps, None)

    def _gaps(self) -> Iterator[tuple[str, str]]:
        valued = [column for column in self.cast.columns if column not in self.cast.flags and column != "species"]
        of_people = {c for face in self.faces.values() if not is_pet(face) for c in valued if face.get(c)}
        for name, face in self.faces.items():
            wanted = [column for column in valued if column in of_people]
            if is_pet(face):
                furry = covering(face.get("species", "")) == "fur"
                wanted = [c for c in valued if topic(c) == "gender" or (topic(c) == "fur" and furry)]
                wanted.insert(0, "species")
            yield from ((name, column) for column in wanted if face.get(column, VAGUE[0]) in VAGUE)

    @property
    def twins(self) -> tuple[str, str] | None:
        cast = self.cast
        firsts = dict(zip(reversed(cast.rows), reversed(cast.names), strict=True))
        pairs = ((name, firsts[row]) for name, row in zip(cast.names, cast.rows, strict=True))
        return next((pair for pair in pairs if pair[0] != pair[1]), None)

    def replayed(self, moves: Iterable[Move]) -> Rules:
        """With these moves in place of its own."""
        return reduce(Rules.play, moves, Rules(self.setup))

    def play(self, move: Move) -> Rules:
        after = replace(self, moves=(*self.moves, move))
        match move:
            case Titled(title, cast):
                # Whatever was said before the title was given applies to that cast.
                faces: dict[str, Face] = {name: cast.looks(name) for name in cast.names} if cast else {}
                said = (each for each in self.moves if not isinstance(each, Titled))
                return replace(reduce(Rules.play, said, Rules(self.setup, (), title, faces, cast)), moves=after.moves)
            case Described(name, looks):
                answered = {Passed(name, column) for column, _ in looks if self.closed}
                faces = {**self.faces, name: {**self.faces.get(name, {}), **dict(looks)}}
                return replace(after, faces=faces, passed=self.passed | answered)
            case Renamed(name, new):
                faces = {new if each == name else each: face for each, face in self.faces.items()}
                return replace(after, faces=faces, renamed={**self.renamed, new: self.renamed.get(name, name)})
            case Removed(name):
                faces = {other: face for other, face in self.faces.items() if other != name}
                return replace(after, faces=faces, closed=self.closed and len(faces) >= FEWEST)
            case Closed():
                return replace(after, closed=len(self.faces) >= FEWEST)
            case Passed():
                return replace(after, passed=self.passed | {move})
            case Written():
                return replace(after, finished=True)
