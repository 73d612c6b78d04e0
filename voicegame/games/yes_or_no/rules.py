"""Yes or No: the race to the middle square."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from voicegame.games.reader import rules
from voicegame.games.reader.cards import Card
from voicegame.games.reader.rules import CardMove, Draw, HouseRule, Round
from voicegame.host.settings import Level
from voicegame.players import Age, IllegalMove, Player, everybody

# The handicap, which scripts/benchmark_fairness.py measures: the questions on a child's card, and on that of a child who
# is so many squares behind the leading adult. Saves are replayed through these.
HELPED, CATCHING_UP, FAR_BEHIND = 5, 3, 2
# A climb: the share of the time to answer that is left after each card, the least that it comes to, and the card from
# which stock answers are counted over the whole run.
_TIGHTENING, _TIGHTEST, NO_REPEATS_FROM = 0.88, 0.2, 4


@dataclass(frozen=True)
class Track:
    # The first square is 0.
    middle: int
    bling: tuple[int, ...]


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    track: Track
    # Both piles, shuffled.
    cards: tuple[Card, ...]
    human_reader: bool = False
    rules_off: tuple[HouseRule, ...] = ()
    rules_on: tuple[HouseRule, ...] = ()
    level: Level = "normal"
    # Everybody gets as many cards as the first to reach the middle.
    finish_round: bool = False
    # A run for a streak gets harder with each card.
    climbs: bool = False


@dataclass(frozen=True)
class Started(Draw):
    """The reader takes a card of the answerer's pile: the top one, or the one at this place in it."""

    place: int | None = None


StoredMove = Started | CardMove


@dataclass(frozen=True)
class Rules(rules.Rules):
    setup: Setup
    squares: Mapping[str, int] = field(default_factory=dict)
    drawn: Mapping[Age, int] = field(default_factory=dict)
    # The squares that each colour has won by ringing.
    rung: Mapping[str, int] = field(default_factory=dict)
    # The card in play, before any handicap cut it short.
    whole: Card | None = None

    @property
    def solo(self) -> bool:
        """For a streak. The last one left in a race still races."""
        return len(self.setup.players) == len(self.players) == 1

    @property
    def human_reader(self) -> bool:
        return self.setup.human_reader and len(self.players) > 1

    @property
    def pile(self) -> list[Card]:
        return [card for card in self.setup.cards if card.pile == self.speaker.age]

    @property
    def climbed(self) -> int:
        """The cards that a run which gets harder has got through."""
        return sum(self.turns.values()) if self.solo and self.setup.climbs else 0

    @property
    def seconds(self) -> float:
        return round(super().seconds * max(_TIGHTENING**self.climbed, _TIGHTEST), 1)

    @property
    def behind(self) -> int | None:
        """How far a child who has a handicap trails the leading adult. A square won by ringing counts twice."""
        colour = self.answerer.colour
        if not (self.handicapped and self.speaker.age == "child"):
            return None
        rivals = (each.colour for each in everybody(self.players) if each.age == "adult" and each.colour != colour)
        lead = max(map(self.square, rivals), default=None)
        return 0 if lead is None else lead - self.square(colour) - self.rung.get(colour, 0)

    @property
    def may_ring(self) -> tuple[str, ...]:
        if self.round is None or self.phase not in ("asking", "beat") or not self.rule("bling"):
            return ()
        shielded = self.handicapped and self.speaker.age == "child"
        adults = {each.colour for each in everybody(self.players) if shielded and each.age == "adult"}
        others = (p.colour for p in self.players if p != self.answerer and p.colour not in adults)
        return tuple(c for c in others if self.square(c) in self.setup.track.bling and c not in self.round.barred)

    def square(self, colour: str) -> int:
        return self.squares.get(colour, 0)

    @property
    def home(self) -> tuple[str, ...]:
        """Those who are on the middle square."""
        racers = () if self.solo else self.players
        return tuple(player.colour for player in racers if self.square(player.colour) >= self.setup.track.middle)

    @property
    def winner(self) -> str:
        return self.home[0] if self.finished and len(self.home) == 1 else ""

    def _draw(self, move: Draw) -> Self:
        age, pile, behind = self.speaker.age, self.pile, self.behind
        if not (pile and isinstance(move, Started)):
            raise IllegalMove(move)
        drawn = self.drawn.get(age, 0)
        wanted = self.wanted_by(self.speaker)
        card = wanted or pile[(drawn if move.place is None else move.place) % len(pile)]
        now = Round(card, self.speaker)
        if behind is not None and behind >= 0:
            questions = card.questions[: CATCHING_UP if behind >= FAR_BEHIND else HELPED]
            now = replace(now, card=replace(card, questions=questions), spare=True)
        if self.round and self.climbed >= NO_REPEATS_FROM:
            now = replace(now, used=self.round.used)
        return replace(self, round=now, whole=card, drawn={**self.drawn, age: drawn + (not wanted)})

    def _score(self, mover: str | None) -> Self:
        if mover is None:
            return replace(self, phase="over") if self.solo else self._next_up()
        square = self.square(mover) + 1 if mover not in self.home else self.square(mover)
        rung = {**self.rung, mover: self.rung.get(mover, 0) + (mover != self.answerer.colour)}
        return replace(self, squares={**self.squares, mover: square}, rung=rung)._next_up()

    def _standing(self, player: Player) -> int:
        return 0 if self.solo else self.square(player.colour)

    def _stand(self, player: Player, was: Player, standing: int) -> Self:
        return self if self.solo else replace(self, squares={**self.squares, player.colour: standing})

    def _next_up(self) -> Self:
        after = super()._next_up()
        if not self.home:
            return after
        # Only those who could still draw level play on.
        later = self.players[self.players.index(self.answerer) + 1 :] if self.setup.finish_round else ()
        close = (each.colour for each in later if self.square(each.colour) == self.setup.track.middle - 1)
        following = next((colour for colour in close if colour not in self.missing), "")
        return replace(self, up=following) if following else replace(self, phase="over")

    def _seat(self, players: tuple[Player, ...]) -> Self:
        """A latecomer starts on the last player's square."""
        colours, before = [player.colour for player in players], [player.colour for player in self.players]
        last = min((self.square(colour) for colour in before if colour in colours), default=0)
        last = min(last, self.setup.track.middle - 1)
        squares = {colour: self.square(colour) if colour in before else last for colour in colours}
        return replace(super()._seat(players), squares={} if self.solo else squares)
