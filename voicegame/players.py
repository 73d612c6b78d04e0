"""Who sits at the table."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

Age = Literal["child", "adult"]
Level = Literal["easy", "normal", "expert"]

YOU, COMPUTER = "you", "computer"
COLOURS = ("red", "blue", "green", "yellow", "purple", "orange")


class IllegalMove(ValueError):
    """The rules don't allow this move now."""


@dataclass(frozen=True)
class Player:
    """A colour, and the person or the team of two who play it."""

    # One of COLOURS, or YOU for somebody who plays alone.
    colour: str
    age: Age = "adult"
    name: str = ""
    # Their own, in place of the table's.
    level: Level | None = None
    lives: int | None = None
    partner: Player | None = None

    @property
    def people(self) -> tuple[Player, ...]:
        """Each as if they had the colour alone."""
        if self.partner is None:
            return (self,)
        return replace(self, partner=None), replace(self.partner, colour=self.colour, partner=None)

    def on_turn(self, taken: int) -> Player:
        """Whose turn it is, once the colour has had so many."""
        return self.people[taken % len(self.people)]


def team(*people: Player) -> Player:
    """One or two, on the colour of the first."""
    first, *others = people
    return replace(first, partner=replace(others[0], colour=first.colour, partner=None) if others else None)


def everybody(players: Iterable[Player]) -> tuple[Player, ...]:
    return tuple(person for player in players for person in player.people)


def with_person(players: Iterable[Player], old: Player, new: Player | None) -> tuple[Player, ...]:
    """The table with one person changed, or gone. A colour goes with its last person."""
    seats = []
    for player in players:
        people = list(player.people)
        if old in people:
            at = people.index(old)
            people[at : at + 1] = [new] if new else []
        seats += [team(*people)] if people else []
    return tuple(seats)
