"""A match of catch the host, with the points at which a game night steps in."""

from dataclasses import dataclass
from typing import Any

from voicegame.games.catch_the_host.rules import Rules
from voicegame.host import host as hosting
from voicegame.language.words import join
from voicegame.players import COMPUTER, YOU, Player


@dataclass(frozen=True)
class Match:
    rules: Rules
    # Somebody has rung, and the host has asked who.
    unnamed: bool = False

    @property
    def players(self) -> tuple[Player, ...]:
        return self.rules.players

    @property
    def table(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.colour != YOU)

    @property
    def held_up(self) -> bool:
        return False

    def welcome_back(self, host: hosting.Host[Any]) -> None:
        host.say("reader.back", game=host.phrase("catch_the_host.title"))

    def wind_up(self, host: hosting.Host[Any]) -> None:
        winners, count = self.rules.leaders, max(self.rules.catches.values(), default=0)
        times = self.times(host, count)
        if not winners:
            host.say("catch_the_host.i_win")
        elif len(self.players) == 1:
            host.ring("win")
            host.say("catch_the_host.you_win", times=times)
        else:
            host.ring("win")
            key = "catch_the_host.shared" if winners[1:] else "catch_the_host.wins"
            host.say(key, names=join(map(host.name, winners)), times=times)
        self.note_winners(host)

    def note_winners(self, host: hosting.Host[Any]) -> None:
        for winner in self.rules.leaders or (COMPUTER,):
            host.note("won", player=winner)

    def times(self, host: hosting.Host[Any], count: int) -> str:
        key = {1: "catch_the_host.once", 2: "catch_the_host.twice"}.get(count, "catch_the_host.times")
        return host.phrase(key, count=count)


Host = hosting.Host[Match]
