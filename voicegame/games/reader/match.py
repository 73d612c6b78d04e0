"""A match with a reader: its moves so far, what the referee has in hand, and the points at which a game steps in."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from voicegame.games.reader.rules import Fault, Round, Rules, Seated
from voicegame.host import host as hosting
from voicegame.host.settings import LEVELS, Level
from voicegame.players import YOU, Player

_PACES: dict[Level, float] = {"easy": 0.92, "normal": 1.0, "expert": 1.15}


@dataclass(frozen=True)
class Match(ABC):
    rules: Rules
    # The recording of the latest reply, for a challenge, and whether it may have held a forbidden word.
    clip: int | None = None
    close_call: bool = False
    # The table is deciding a challenge, or has a last moment to make one.
    appeal: Literal["challenge", "last_call"] | None = None
    # The moment to challenge its last call has gone by.
    closed: bool = False
    # What the table is ruling on, if the bell did not ring.
    charge: Fault = "forbidden"
    # Topics that have just been named, for the table to pick from.
    offered: tuple[str, ...] = ()
    # How many of its catches the home has been told of.
    recapped: int = 0

    @property
    def players(self) -> tuple[Player, ...]:
        return self.rules.players

    @property
    def table(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.colour != YOU)

    @property
    def held_up(self) -> bool:
        return self.appeal is not None

    @property
    def disownable(self) -> bool:
        """Whether there is a reply of which "that wasn't me" could be said."""
        reply, earlier = self.rules.last_reply, self.rules.undo()
        return bool(reply and earlier and earlier.round and (reply.fault or self.rules.phase == "beat"))

    @property
    def in_the_light(self) -> str:
        """Whose card it is or will be, or in a challenge whose answer is being ruled on."""
        return ((self.appeal == "challenge" and self.rules.undo()) or self.rules).answerer.colour

    def may_rule(self, seat: str | None) -> bool:
        """Nobody rules on their own answer, while there is anybody else to."""
        return seat != self.in_the_light or len(self.players) == 1

    @property
    def level(self) -> Level:
        """A child's reader is one level gentler than the table's."""
        speaker = self.rules.speaker
        return speaker.level or LEVELS[max(LEVELS.index(self.rules.setup.level) - (speaker.age == "child"), 0)]

    @property
    def ended_by_leaving(self) -> bool:
        return self.rules.finished and isinstance(self.rules.moves[-1], Seated)

    @property
    def pace(self) -> float:
        return _PACES[self.level]

    def chance(self, host: hosting.Host[Any], purpose: str) -> Random:
        """The same until the next fair answer, so that a question that is asked again doesn't change."""
        return Random(f"{host.fixtures.seed} {host.games_begun} {purpose} {self.rules.streak}")

    def addressed(self, host: hosting.Host[Any], question: str) -> str:
        return question

    @abstractmethod
    def welcome(self, host: hosting.Host[Any]) -> None: ...

    @abstractmethod
    def welcome_back(self, host: hosting.Host[Any]) -> None: ...

    @abstractmethod
    def next_card(self, host: hosting.Host[Any]) -> None: ...

    @abstractmethod
    def introduce(self, host: hosting.Host[Any]) -> None:
        """Whose card is in play, and what it is about."""

    @abstractmethod
    def card_over(self, host: hosting.Host[Any], now: Round) -> None:
        """What came of it, after any bell."""

    @abstractmethod
    def standings(self, host: hosting.Host[Any]) -> None: ...

    @abstractmethod
    def note_changes(self, host: hosting.Host[Any], before: Any) -> None:
        """Log and keep whatever differs from these earlier rules, backwards too."""

    @abstractmethod
    def between_cards(self, host: hosting.Host[Any]) -> None:
        """Listen, or start the next."""

    @abstractmethod
    def wind_up(self, host: hosting.Host[Any]) -> None:
        """Say how it ended."""


Host = hosting.Host[Match]
