"""The finale: Knockout, with the lives that the night's points have bought."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from voicegame.games.knockout import match, rules
from voicegame.games.reader import referee
from voicegame.games.reader.match import Host
from voicegame.games.reader.rules import Move, Replied, Round
from voicegame.players import Player

POINTS_A_LIFE, _MOST_EXTRA = 3, 3
# The questions after which the most lives win, and after which a play-off is given up.
_QUESTIONS, _PLAY_OFF = 100, 30


def extra_lives(points: int) -> int:
    return min(points // POINTS_A_LIFE, _MOST_EXTRA)


@dataclass(frozen=True)
class Setup(rules.Setup):
    extra: tuple[tuple[str, int], ...] = ()
    # The openings of the cards that the night has had.
    asked: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rules(rules.Rules):
    setup: Setup

    def all_lives(self, player: Player) -> int:
        """One fewer than in Knockout, unless the table has said how many, and then those that were won."""
        lives = super().all_lives(player)
        if self.setup.tied:
            return lives
        chosen = self.setup.lives_each or any(person.lives for person in player.people)
        return lives - (not chosen) + dict(self.setup.extra).get(player.colour, 0)

    def replay(self, moves: Iterable[Move]) -> Self:
        after = super().replay(moves)
        return replace(after, openers=after.openers | {*self.setup.asked})

    def _reply(self, now: Round, reply: Replied) -> Self:
        after = super()._reply(now, reply)
        return replace(after, phase="over") if after.put >= (_PLAY_OFF if self.setup.tied else _QUESTIONS) else after


@dataclass(frozen=True)
class Match(match.Match):
    rules: Rules

    def welcome_back(self, host: Host) -> None:
        self.standings(host)
        self.introduce(host)

    def wind_up(self, host: Host) -> None:
        if len(self.rules.still_in) > 1:
            host.say("knockout.time", count=self.rules.put)
        for colour in self.rules.winners if len(self.rules.winners) == 1 else ():
            host.note("won", player=colour)
        referee.remember_catches(host)
