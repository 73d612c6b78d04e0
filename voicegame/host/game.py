"""What a game is to the host, the menu, the store, the command line and the page."""

from __future__ import annotations

from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Protocol, Self, TypeVar

from voicegame.bundle import bundled
from voicegame.host.events import GameEvent
from voicegame.host.page import Choice, Shown, Viewer
from voicegame.players import Player

if TYPE_CHECKING:
    from voicegame.host.host import Host

T = TypeVar("T")


@dataclass(frozen=True)
class Shelf:
    """What there is to play with, such as casts and cards. Each game takes the kinds that it knows."""

    things: tuple[object, ...] = ()

    def of(self, kind: type[T]) -> tuple[T, ...]:
        return tuple(thing for thing in self.things if isinstance(thing, kind))


class Order:
    """The set-up choices that the table has made so far, as a frozen dataclass. Games may share one kind."""

    # For argparse, by flag.
    flags: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    @classmethod
    def first(cls, shelf: Shelf, flags: Namespace, kept: Mapping[str, str]) -> Self:
        return cls()

    def choose(self, host: Host[Any], text: str) -> list[str]:
        """Make every choice that is in the words, and give how each is said back."""
        return []

    def obey(self, host: Host[Any], text: str) -> bool:
        """A command of its own at the menu. Says whether the words were one."""
        return False

    def tell(self, host: Host[Any], text: str) -> bool:
        """A question about it, asked at the menu or in another game. Says whether the words were one."""
        return False

    def summary(self, host: Host[Any], people: int) -> list[str]:
        return []

    def advise(self, host: Host[Any]) -> None:
        """A word to the table after the summary."""

    def explain(self, host: Host[Any]) -> None:
        host.say("menu.help_other")

    def choices(self, people: int) -> list[Choice]:
        """For a page."""
        return []

    def shelve(self, host: Host[Any], thing: object) -> None:
        """Take up something new to play with, if it is of a kind that this order knows."""

    def kept(self) -> Mapping[str, str]:
        """What the menu should start from next time."""
        return {}

    def phrases(self) -> tuple[str, ...]:
        return ()

    def sounds(self) -> Mapping[str, str]:
        """Its words that are not said as they are spelt."""
        return {}

    def pictures(self) -> dict[str, Any] | None:
        """To decorate the menu."""
        return None


class Rules(Protocol):
    """A set-up, and the moves made since. It is all that a save holds."""

    @property
    def setup(self) -> object: ...

    @property
    def moves(self) -> tuple[object, ...]: ...

    @property
    def finished(self) -> bool: ...


class Match(Protocol):
    """A game's own state while it is played. The host reads nothing else of it."""

    @property
    def rules(self) -> Rules: ...

    @property
    def players(self) -> tuple[Player, ...]: ...

    @property
    def table(self) -> tuple[Player, ...]:
        """Everybody who was seated as of its latest move, so that the seats are undone and resumed with it."""

    @property
    def held_up(self) -> bool:
        """Whether it waits on a matter of its own, such as a challenge."""


M = TypeVar("M", bound=Match)


class Game(ABC, Generic[M]):
    # As on the command line.
    name: str
    orders: tuple[type[Order], ...] = ()
    # Whether everyone at the table plays, or one or two people.
    seating: Literal["table", "pair"] = "table"
    # People who must be seated before it starts.
    fewest = 0
    # Whether it has a practice round.
    practises = True
    # False for a pastime that is asked for by name, and is not offered, explained or counted as a game.
    offered = True
    # The folder with its `page.js` and `page.css`, if it has any.
    page: Path | None = None

    @property
    def area(self) -> str:
        """What the keys of its lines start with."""
        return self.name.replace("-", "_")

    @property
    def prompts(self) -> Path:
        """The folder with its `lines.toml`, `commands.toml` and `page.toml`."""
        return bundled(f"prompts/{self.area}")

    @abstractmethod
    def start(self, host: Host[Any], people: tuple[Player, ...], practice: bool) -> M: ...

    @abstractmethod
    def step(self, host: Host[M], event: GameEvent) -> None:
        """Say only the news. If nothing is said or changed, the event is ignored."""

    @abstractmethod
    def prompt(self, host: Host[M]) -> None:
        """Play on a little. It is called until it listens or finishes."""

    @abstractmethod
    def view(self, match: M, viewer: Viewer) -> Shown: ...

    @abstractmethod
    def restore(self, record: Mapping[str, Any]) -> M:
        """From the `setup` and `moves` of a save."""

    def pictures(self, match: M) -> dict[str, Any] | None:
        """For its page script. The same object for as long as they are the same. A `Path` is a photo."""
        return None

    def gist(self, match: M, text: str) -> str | None:
        """The few words with which to check a doubtful question."""
        return None

    def pace(self, match: M) -> float:
        """How much faster than usual the host speaks."""
        return 1.0

    def sequel(self, host: Host[M]) -> tuple[Game[Any], Match] | None:
        """The match that settles this finished one, if it needs settling."""
        return None

    def counts_as(self, match: M) -> str:
        """The game that a win goes down to."""
        return self.name

    def spoken(self, line: str) -> str:
        return line
