"""A match of Guess Who for the table, with the points at which a game night steps in."""

from dataclasses import dataclass
from typing import Any

from voicegame.games.guess_who import match
from voicegame.games.guess_who.order import Order
from voicegame.games.guess_who_table.rules import Rules
from voicegame.host import host as hosting


@dataclass(frozen=True)
class Match(match.Match):
    rules: Rules

    def welcome_back(self, host: hosting.Host[Any]) -> None:
        host.order(Order).follow(host, self.rules.setup)
        host.say("guess_who.back")

    def cheer(self, host: hosting.Host[Any]) -> None:
        """The winner, who is a person."""
        host.add("guess_who.wins", name=host.name(self.rules.winner))


# Guess Who's talk about the board takes it for one of its own.
Host = hosting.Host[Any]
