"""A match of Guess Who for the table."""

from dataclasses import dataclass
from typing import Any

from voicegame.games.guess_who import match
from voicegame.games.guess_who_table.rules import Rules
from voicegame.host import host as hosting


@dataclass(frozen=True)
class Match(match.Match):
    rules: Rules

    def cheer(self, host: hosting.Host[Any]) -> None:
        """The winner, who is a person."""
        host.add("guess_who.wins", name=host.name(self.rules.winner))


# Guess Who's talk about the board takes it for one of its own.
Host = hosting.Host[Any]
