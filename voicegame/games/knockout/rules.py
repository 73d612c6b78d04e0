"""Knockout: a few questions at a time, until one player has any lives left."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from voicegame.games.reader import rules
from voicegame.games.reader.cards import Card
from voicegame.games.reader.rules import SECONDS, CardMove, Draw, HouseRule, Replied, Round
from voicegame.host.settings import Level
from voicegame.players import Age, IllegalMove, Player

LIVES: Mapping[Age, int] = {"adult": 2, "child": 3}
MOST_LIVES, MOST_QUESTIONS = 9, 150
# By this many questions the timer has lost this share, and it shrinks no further.
_SHRUNK_BY, _SHRINKAGE = 100, 0.45
# The answers of a player that count as one card's, for the `stock` rule.
_CARD = 8


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    rules_off: tuple[HouseRule, ...] = ()
    rules_on: tuple[HouseRule, ...] = ()
    level: Level = "normal"
    # For a tie-break: the game that it settles, and the colours that play, with one life each.
    settles: str = ""
    tied: tuple[str, ...] = ()
    # For all who have no number of their own. With none, it goes by age.
    lives_each: int | None = None


def lives_of(player: Player, each: int | None = None) -> int:
    """A team has as many as the one of them who has more."""
    own = [person.lives for person in player.people if person.lives]
    return max(own or [each or LIVES[person.age] for person in player.people])


@dataclass(frozen=True)
class Fired(Draw):
    """A burst: a card of one to three questions."""

    colour: str
    card: Card


StoredMove = Fired | CardMove


@dataclass(frozen=True)
class Rules(rules.Rules):
    setup: Setup
    # Lives lost, by colour.
    lost: Mapping[str, int] = field(default_factory=dict)
    # The questions that have been put: in all, to each player, and in all as of each player's latest.
    put: int = 0
    put_to: Mapping[str, int] = field(default_factory=dict)
    last_put: Mapping[str, int] = field(default_factory=dict)
    # Each player's latest burst, for their recent answers and a child's one warning in each life.
    last_round: Mapping[str, Round] = field(default_factory=dict)
    # The colours that have used the handicap's one free slip of this life.
    let_off: frozenset[str] = frozenset()
    # The first question of each burst.
    openers: frozenset[str] = frozenset()

    @property
    def seconds(self) -> float:
        return round(SECONDS[self.speaker.age] * (1 - _SHRINKAGE * min(self.put / _SHRUNK_BY, 1)), 1)

    @property
    def still_in(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if self.lives(player))

    @property
    def winners(self) -> tuple[str, ...]:
        most = max(map(self.lives, self.players))
        return tuple(player.colour for player in self.still_in if self.finished and self.lives(player) == most)

    def all_lives(self, player: Player) -> int:
        return int(player.colour in self.setup.tied) if self.setup.tied else lives_of(player, self.setup.lives_each)

    def lives(self, player: Player) -> int:
        return max(self.all_lives(player) - self.lost.get(player.colour, 0), 0)

    def is_in(self, player: Player) -> bool:
        return self.lives(player) > 0

    def waited(self, player: Player) -> int:
        return self.put - self.last_put.get(player.colour, 0)

    def _draw(self, move: Draw) -> Self:
        player = next((each for each in self.still_in if isinstance(move, Fired) and each.colour == move.colour), None)
        if not (isinstance(move, Fired) and player and move.card.questions):
            raise IllegalMove(move)
        speaker = self.speaker_for(player)
        now = Round(
            move.card, speaker, spare=self.handicapped and speaker.age == "child" and move.colour not in self.let_off
        )
        if last := self.last_round.get(player.colour):
            now = replace(now, used=last.used[-_CARD:], warned=last.warned and not last.fault)
        # Whoever was skipped has now missed a turn.
        return replace(
            self, round=now, up=player.colour, missing=frozenset(), openers=self.openers | {*move.card.questions[:1]}
        )

    def _reply(self, now: Round, reply: Replied) -> Self:
        colour, put = now.answerer.colour, self.put + 1
        counted = replace(self, put=put, put_to={**self.put_to, colour: self.put_to.get(colour, 0) + 1})
        after = rules.Rules._reply(replace(counted, last_put={**self.last_put, colour: put}), now, reply)
        if after.round and after.round.forgiven:
            after = replace(after, let_off=self.let_off | {colour})
        return replace(after, phase="over") if put >= MOST_QUESTIONS else after

    def _score(self, mover: str | None) -> Self:
        assert self.round is not None
        colour = self.round.answerer.colour
        lost = {**self.lost, colour: self.lost.get(colour, 0) + (mover is None)}
        let_off = self.let_off - {colour} if mover is None else self.let_off
        return replace(
            self, lost=lost, let_off=let_off, last_round={**self.last_round, colour: self.round}
        )._if_decided()

    def _standing(self, player: Player) -> int:
        return self.lives(player)

    def _stand(self, player: Player, was: Player, standing: int) -> Self:
        """A change of lives never puts anybody out, and only more lives of their own bring anybody back."""
        more = self.all_lives(player) - self.all_lives(was)
        own, had = ({each.lives for each in seat.people} - {None} for seat in (player, was))
        left = max(standing + more, 1) if standing or (more > 0 and own != had) else 0
        return replace(self, lost={**self.lost, player.colour: max(self.all_lives(player) - left, 0)})

    def _kept_from(self, before: Self) -> Self:
        """Whether it is decided turns on the lives as they are now."""
        after = super()._kept_from(before)
        playing_on = before.phase if after.answerer.colour == before.answerer.colour else "between"
        return replace(after, phase="over" if before.finished else playing_on)._if_decided()

    def _skip(self, colour: str) -> Self:
        after = replace(self, missing=self.missing | {colour})
        return after if colour and colour != self.up else rules.Rules._skip(after, "")

    def _recall(self, colour: str) -> Self:
        """A life that was lost on their latest burst comes back, so even somebody who is out can have another go."""
        after = super()._recall(colour)
        if not ((last := self.last_round.get(colour)) and last.fault):
            return after
        lost, rounds = (
            {**self.lost, colour: self.lost[colour] - 1},
            {**self.last_round, colour: replace(last, reply=None)},
        )
        return replace(after, lost=lost, last_round=rounds)

    def _seat(self, players: tuple[Player, ...]) -> Self:
        """A latecomer has as many lives as whoever has fewest, and is owed no questions."""
        come = [each for each in players if each.colour not in (other.colour for other in self.players)]
        fewest = min(map(self.lives, self.still_in), default=1)
        after = replace(
            super()._seat(players),
            lost={**self.lost, **{each.colour: max(self.all_lives(each) - fewest, 0) for each in come}},
            put_to={**self.put_to, **{each.colour: max(self.put_to.values(), default=0) for each in come}},
            last_put={**self.last_put, **{each.colour: self.put for each in come}},
        )
        return after._if_decided()

    def _if_decided(self) -> Self:
        return replace(self, phase="over") if len(self.still_in) < 2 else self
