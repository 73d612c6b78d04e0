"""What a game is to the host, the menu, the store, the command line and the page."""

from __future__ import annotations

from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Protocol, Self, TypeVar

from voicegame.bundle import bundled
from voicegame.host.events import GameEvent, Heard
from voicegame.host.page import Choice, Shown, Viewer
from voicegame.language.acts import Act, Acts
from voicegame.language.interpreter import Interpreter
from voicegame.players import Player

if TYPE_CHECKING:
    from voicegame.host.host import Host
    from voicegame.host.state import State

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

    def obey(self, host: Host[Any], act: Act) -> bool:
        """A choice of its own, or a question about it, whatever is being played. Says whether the act was one."""
        return False

    def titles(self) -> tuple[tuple[str, Act], ...]:
        """For each thing that is chosen by its title: a pattern of bare words, and the act that chooses it."""
        return ()

    def names(self) -> tuple[str, ...]:
        """Of those who can be asked about at any time."""
        return ()

    def summary(self, host: Host[Any], people: int) -> list[str]:
        return []

    def advise(self, host: Host[Any]) -> None:
        """A word to the table after the summary."""

    def explain(self, host: Host[Any]) -> None:
        host.say("menu.help_other")

    def choices(self, people: int) -> list[Choice]:
        """For a page."""
        return []

    def own_choices(self, players: tuple[Player, ...]) -> list[Choice]:
        """For a page: what can be set for each person."""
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
    # The sizes of table to which it is suggested.
    suits = range(0)
    # What the model is told is going on: one of the scenes of docs/sentences.md.
    scene = "between"
    # Whether it has a practice round.
    practises = True
    # False for a pastime that is asked for by name, and is not offered, explained or counted as a game.
    offered = True
    # The game that this is a way to play. The menu lists only that one.
    way_of = ""
    # Whether it gives its rules as it goes, so that they aren't offered first.
    explains_itself = False
    # The event that the home records as a win.
    won_by = "won"
    # The folder with its `page.js` and `page.css`, if it has any.
    page: Path | None = None

    @property
    def listed(self) -> bool:
        return self.offered and not self.way_of

    @property
    def area(self) -> str:
        """What the keys of its lines start with."""
        return self.name.replace("-", "_")

    @property
    def prompts(self) -> Path:
        """The folder with its `lines.toml`, `commands.toml` and `page.toml`."""
        return bundled(f"prompts/{self.area}")

    @property
    def phrasebooks(self) -> tuple[Path, ...]:
        """The folders whose `commands.toml` it needs."""
        return (self.prompts,)

    def way(self, state: State) -> Game[Any]:
        """As this table would play it."""
        return self

    @abstractmethod
    def start(self, host: Host[Any], people: tuple[Player, ...], practice: bool) -> M: ...

    @abstractmethod
    def read(self, match: M, heard: Heard, interpreter: Interpreter) -> Acts:
        """What words are now: a move, by the game's own grammar, or else whatever the interpreter makes of them."""

    @abstractmethod
    def obey(self, host: Host[M], act: Act) -> bool:
        """It has first refusal of every act but a move, in a pause too. False leaves the act to the host."""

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

    def offers(self, act: Act) -> bool:
        """Whether a page offers this choice of its orders, which other games may share."""
        return True

    def names(self, match: M) -> tuple[str, ...]:
        """Of its characters."""
        return ()

    def is_costly(self, act: Act) -> bool:
        """Whether the host must be surer than usual of this act."""
        return False

    def review(self, host: Host[Any], match: M) -> None:
        """Say where it was won or lost."""
        host.refuse("common.not_now")

    def gist(self, match: M, text: str) -> str | None:
        """The few words with which to check a doubtful question."""
        return None

    def pace(self, match: M) -> float:
        """How much faster than usual the host speaks."""
        return 1.0

    def is_over(self, match: M) -> bool:
        """False for a finished match whose result is still to be given. `Cue.CLOSED` asks for that."""
        return match.rules.finished

    def reopens(self, match: M) -> bool:
        """Whether "undo" may bring this match back, because it ended only when somebody left."""
        return False

    def carries_on(self, host: Host[Any], saved: M) -> bool:
        """Whether this unfinished match is resumed, where a new one is asked for."""
        return False

    def sequel(self, host: Host[M]) -> tuple[Game[Any], Match] | None:
        """The match that settles this finished one, if it needs settling."""
        return None

    def counts_as(self, match: M) -> str:
        """The game that a win goes down to."""
        return self.name

    def spoken(self, line: str) -> str:
        return line
