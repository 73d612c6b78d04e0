"""A match of Yes or No: its moves so far, and what the referee has in hand."""

from dataclasses import dataclass
from typing import Literal

from voicegame.games.yes_or_no.rules import Rules
from voicegame.host import host as hosting
from voicegame.players import YOU, Player


@dataclass(frozen=True)
class Match:
    rules: Rules
    # The recording of the latest reply, for a challenge, and whether it may have held a forbidden word.
    clip: int | None = None
    close_call: bool = False
    # The table is deciding a challenge, or has a last moment to make one.
    appeal: Literal["challenge", "last_call"] | None = None
    # The best streak before this match, or since it was resumed.
    to_beat: int = 0

    @property
    def players(self) -> tuple[Player, ...]:
        return self.rules.players

    @property
    def table(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.colour != YOU)

    @property
    def held_up(self) -> bool:
        return self.appeal is not None


Host = hosting.Host[Match]
