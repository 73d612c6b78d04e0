"""The players ask in turn, and race to ring when the host slips."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal, Self

from voicegame.host.records import seats_apart
from voicegame.host.settings import Level
from voicegame.players import YOU, IllegalMove, Player

QUESTIONS = 10


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    level: Level = "normal"
    first: str = ""


@dataclass(frozen=True)
class Asked:
    """A question, and the host's answer."""

    question: str
    answer: str
    # The forbidden word in the answer, and the kind of trick that the question was.
    slip: str = ""
    trick: str = ""


@dataclass(frozen=True)
class Rang:
    colour: str


@dataclass(frozen=True)
class Passed:
    """The beat went by, and nobody rang."""


@dataclass(frozen=True)
class Skipped:
    colour: str


@dataclass(frozen=True)
class Seated:
    players: tuple[Player, ...]


Move = Asked | Rang | Passed | Skipped | Seated


@dataclass(frozen=True)
class Rules:
    setup: Setup
    moves: tuple[Move, ...] = ()
    phase: Literal["question", "beat", "over"] = "question"
    seated: tuple[Player, ...] = ()
    up: str = ""
    missing: frozenset[str] = frozenset()
    # Each question with whose it was, and the questions that are gone: asked, or lost by ringing alone.
    asked: tuple[tuple[str, Asked], ...] = ()
    spent: int = 0
    catches: Mapping[str, int] = field(default_factory=dict)

    @property
    def players(self) -> tuple[Player, ...]:
        return self.seated or self.setup.players

    @property
    def colours(self) -> list[str]:
        return [player.colour for player in self.players]

    @property
    def asker(self) -> str:
        """Whose question comes next."""
        return next((each for each in (self.up, self.setup.first) if each in self.colours), self.colours[0])

    @property
    def speaker(self) -> Player:
        """The asker, or of a team the one whose turn it is."""
        return self.players[self.colours.index(self.asker)].on_turn(sum(who == self.asker for who, _ in self.asked))

    @property
    def last(self) -> Asked | None:
        return self.asked[-1][1] if self.asked else None

    @property
    def finished(self) -> bool:
        return self.phase == "over"

    @property
    def leaders(self) -> tuple[str, ...]:
        return tuple(colour for colour in self.catches if self.catches[colour] == max(self.catches.values()))

    def play(self, move: Move) -> Self:
        return replace(self._follow(move), moves=(*self.moves, move))

    def replay(self, moves: Iterable[Move]) -> Self:
        return reduce(type(self).play, moves, type(self)(self.setup))

    def undo(self) -> Self | None:
        """Takes back the last thing that a person did. A beat that nobody rang in goes with its question."""
        done = [at for at, move in enumerate(self.moves) if not isinstance(move, Passed)]
        return self.replay(self.moves[: done[-1]]) if done else None

    def _follow(self, move: Move) -> Self:
        match self.phase, move:
            case _, Seated(players) if seats_apart(players):
                return self._seat(players)
            case "question", Asked():
                asked = (*self.asked, (self.asker, move))
                return replace(self, phase="beat", asked=asked, spent=self.spent + 1, up=self._after(self.asker))
            case "question" | "beat", Skipped(colour) if colour in self.colours:
                after = replace(self, missing=self.missing | {colour})
                return after._go_on() if self.phase == "question" else after
            case "beat", Rang(colour) if colour in self.colours and self.last and self.last.slip:
                return replace(self, catches={**self.catches, colour: self.catches.get(colour, 0) + 1})._go_on()
            case "beat", Rang(colour) if colour in self.colours:
                # Alone, a missed turn would cost nothing, so it takes a question with it.
                return replace(
                    self, missing=self.missing | {colour}, spent=self.spent + (self.colours == [colour])
                )._go_on()
            case "beat", Passed():
                return self._go_on()
        raise IllegalMove(move)

    def _after(self, colour: str) -> str:
        return self.colours[(self.colours.index(colour) + 1) % len(self.colours)]

    def _go_on(self) -> Self:
        if self.asker in self.missing:
            return replace(self, up=self._after(self.asker), missing=self.missing - {self.asker})._go_on()
        return replace(self, phase="over" if self.spent >= QUESTIONS else "question")

    def _seat(self, players: tuple[Player, ...]) -> Self:
        now, at = [player.colour for player in players], self.colours.index(self.asker)
        # Somebody who played alone, with no colour, is whoever sits down first.
        catches = {now[0] if colour == YOU else colour: count for colour, count in self.catches.items()}
        up = next(each for each in (*self.colours[at:], *self.colours[:at], *now) if each in now)
        catches = {colour: count for colour, count in catches.items() if colour in now}
        return replace(self, seated=players, up=up, catches=catches, missing=self.missing & {*now})
