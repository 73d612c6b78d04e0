"""Yes or No: a set-up, and the moves made since."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal

from voicegame.games.yes_or_no.cards import Card
from voicegame.host.records import seats_apart
from voicegame.players import YOU, Age, IllegalMove, Player

Fault = Literal["forbidden", "slow", "unsure", "gesture", "if", "repeat"]
# `slang` makes yeah, yep, nope and nah count, and `bling` is the race to ring. The rest are faults.
HouseRule = Literal["slang", "bling", "unsure", "gesture", "if", "repeat"]
HOUSE_RULES: tuple[HouseRule, ...] = ("slang", "bling", "unsure", "gesture", "if", "repeat")

SECONDS: Mapping[Age, float] = {"adult": 5.0, "child": 8.0}
FORGIVEN_ONCE = ("slow", "unsure", "repeat")
QUIET_CARDS = 2

Phase = Literal["between", "asking", "beat", "over"]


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


@dataclass(frozen=True)
class Started:
    """The reader takes a card of the answerer's pile: the top one, or the one at this place in it."""

    place: int | None = None


@dataclass(frozen=True)
class Replied:
    words: str
    fault: Fault | None = None
    # The forbidden word, when that is the fault.
    word: str = ""


@dataclass(frozen=True)
class Rang:
    colour: str


@dataclass(frozen=True)
class Passed:
    """The beat went by, and nobody rang."""


@dataclass(frozen=True)
class MadeIt:
    """The table says that a human reader's card was got through."""


@dataclass(frozen=True)
class Disowned:
    """The answerer has used this card's "that wasn't me"."""


@dataclass(frozen=True)
class RuleSet:
    rule: HouseRule
    on: bool


@dataclass(frozen=True)
class Seated:
    """Everybody who plays from now on."""

    players: tuple[Player, ...]


@dataclass(frozen=True)
class Skipped:
    """This player misses a turn. With no colour, the card in play is put back, and the same player gets another."""

    colour: str = ""


Move = Started | Replied | Rang | Passed | MadeIt | Disowned | RuleSet | Seated | Skipped


@dataclass(frozen=True)
class Round:
    """One card, put to one player."""

    card: Card
    answerer: Player
    asked: int = 0
    reply: Replied | None = None
    last_words: str = ""
    spoke: bool = False
    warned: bool = False
    # The latest reply would have been a fault, but drew a child's one warning.
    warning: bool = False
    disowned: bool = False
    barred: frozenset[str] = frozenset()
    ringer: str = ""

    @property
    def fault(self) -> Fault | None:
        return self.reply.fault if self.reply and not self.warning else None


@dataclass(frozen=True)
class Rules:
    setup: Setup
    moves: tuple[Move, ...] = ()
    phase: Phase = "between"
    squares: Mapping[str, int] = field(default_factory=dict)
    drawn: Mapping[Age, int] = field(default_factory=dict)
    rules_set: Mapping[HouseRule, bool] = field(default_factory=dict)
    # The card in play, or between cards the one just finished.
    round: Round | None = None
    streak: int = 0
    quiet_cards: int = 0
    winner: str = ""
    # The players since the seats last changed, the colour whose turn it is, and those who will miss their next.
    seated: tuple[Player, ...] = ()
    up: str = ""
    missing: frozenset[str] = frozenset()

    @property
    def players(self) -> tuple[Player, ...]:
        return self.seated or self.setup.players

    @property
    def solo(self) -> bool:
        """For a streak. The last one left in a race still races."""
        return len(self.setup.players) == len(self.players) == 1

    @property
    def human_reader(self) -> bool:
        return self.setup.human_reader and len(self.players) > 1

    @property
    def finished(self) -> bool:
        return self.phase == "over"

    @property
    def deserted(self) -> bool:
        return self.phase == "between" and self.quiet_cards >= QUIET_CARDS

    @property
    def answerer(self) -> Player:
        """Whose card it is, or between cards whose comes next."""
        return next((player for player in self.players if player.colour == self.up), self.players[0])

    @property
    def pile(self) -> list[Card]:
        return [card for card in self.setup.cards if card.pile == self.answerer.age]

    @property
    def reader(self) -> Player:
        return self.players[self.players.index(self.answerer) - 1]

    @property
    def may_ring(self) -> tuple[str, ...]:
        if self.round is None or self.phase not in ("asking", "beat") or not self.rule("bling"):
            return ()
        others = (p.colour for p in self.players if p != self.answerer)
        return tuple(c for c in others if self.square(c) in self.setup.track.bling and c not in self.round.barred)

    def square(self, colour: str) -> int:
        return self.squares.get(colour, 0)

    def rule(self, rule: HouseRule) -> bool:
        return self.rules_set.get(rule, rule not in self.setup.rules_off)

    def play(self, move: Move) -> Rules:
        return replace(self._follow(move), moves=(*self.moves, move))

    def replay(self, moves: Iterable[Move]) -> Rules:
        return reduce(Rules.play, moves, Rules(self.setup))

    def undo(self, seats_too: bool = False) -> Rules | None:
        """Go back to just before the latest reply or call, or change of seats. House rules set since then stay."""
        for index in reversed(range(len(self.moves))):
            if isinstance(self.moves[index], Replied | MadeIt) or (
                seats_too and isinstance(self.moves[index], Seated | Skipped)
            ):
                kept = (move for move in self.moves[index + 1 :] if isinstance(move, RuleSet | Seated))
                earlier = self.replay([*self.moves[:index], *kept])
                # A reply can't be heard again once its player has gone.
                return earlier if seats_too or earlier.phase == "asking" else None
        return None

    @property
    def last_reply(self) -> Replied | None:
        """The reply that `undo` would take back."""
        last = next((m for m in reversed(self.moves) if isinstance(m, Replied | MadeIt)), None)
        return last if isinstance(last, Replied) else None

    def _follow(self, move: Move) -> Rules:
        match self.phase, move, self.round:
            case "between" | "asking" | "beat", RuleSet(), _:
                return replace(self, rules_set={**self.rules_set, move.rule: move.on})
            case _, Seated(players), _ if seats_apart(players):
                return self._seat(players)
            case "between" | "asking" | "beat", Skipped(colour), _:
                return self._skip(colour)
            case "between", Started(place), _:
                return self._start(place)
            case "asking", Replied(), Round() as now:
                return self._reply(now, move)
            case "asking", MadeIt(), Round() as now if self.human_reader:
                return self._finish(replace(now, spoke=True), now.answerer.colour)
            case "asking", Disowned(), Round(disowned=False) as now:
                return replace(self, round=replace(now, disowned=True))
            case "asking" | "beat", Rang(colour), Round() as now if colour in self.may_ring:
                return self._ring(now, colour)
            case "beat", Passed(), Round() as now:
                return self._settle(now)
        raise IllegalMove(move)

    def _seat(self, players: tuple[Player, ...]) -> Rules:
        """A latecomer starts on the last player's square."""
        colours, before = [player.colour for player in players], [player.colour for player in self.players]
        alone = before == [YOU]
        last = min((self.square(colour) for colour in before if colour in colours), default=0)
        squares = {colour: self.square(colour) if colour in before else last for colour in colours}
        after = replace(self, seated=players, squares=squares if len(before) > 1 or not self.solo else {})
        if alone and self.round:
            return replace(after, up=colours[0], round=replace(self.round, answerer=players[0]))
        if self.answerer.colour in colours or self.finished:
            return replace(after, up=self.answerer.colour)
        at = before.index(self.answerer.colour)
        following = next((colour for colour in before[at:] + before[:at] if colour in colours), colours[0])
        return replace(after, up=following, phase="between", round=self.round and replace(self.round, reply=None))

    def _skip(self, colour: str) -> Rules:
        if colour and colour != self.answerer.colour:
            return replace(self, missing=self.missing | {colour})
        after = replace(self, phase="between", round=self.round and replace(self.round, reply=None))
        return after._next_up() if colour else after

    def _next_up(self) -> Rules:
        following = self.players[(self.players.index(self.answerer) + 1) % len(self.players)].colour
        after = replace(self, up=following, missing=self.missing - {following})
        return after._next_up() if following in self.missing else after

    def _start(self, place: int | None) -> Rules:
        age, pile = self.answerer.age, self.pile
        if not pile:
            raise IllegalMove(Started())
        drawn = self.drawn.get(age, 0)
        return replace(
            self,
            phase="asking",
            round=Round(pile[(drawn if place is None else place) % len(pile)], self.answerer),
            drawn={**self.drawn, age: drawn + 1},
            quiet_cards=0 if self.deserted else self.quiet_cards,
        )

    def _reply(self, now: Round, reply: Replied) -> Rules:
        warning = reply.fault in FORGIVEN_ONCE and now.answerer.age == "child" and not now.warned
        spoke = now.spoke or reply.fault != "slow" or self.human_reader
        now = replace(now, reply=reply, warning=warning, warned=now.warned or warning, spoke=spoke)
        return replace(self, phase="beat", round=now) if self.may_ring else self._settle(now)

    def _ring(self, now: Round, colour: str) -> Rules:
        now = replace(now, spoke=True)
        if self.phase == "asking":
            return replace(self, round=replace(now, barred=now.barred | {colour}))
        if now.fault:
            return self._finish(replace(now, ringer=colour), colour)
        # Whoever rings on a child's warning heard right, and is not barred for it.
        return self._settle(now if now.warning else replace(now, barred=now.barred | {colour}))

    def _settle(self, now: Round) -> Rules:
        assert now.reply is not None
        if now.fault:
            return self._finish(now, None)
        if now.warning:
            return replace(self, phase="asking", round=now)
        now = replace(now, asked=now.asked + 1, last_words=now.reply.words)
        after = replace(self, phase="asking", round=now, streak=self.streak + 1)
        return after._finish(now, now.answerer.colour) if now.asked == len(now.card.questions) else after

    def _finish(self, now: Round, mover: str | None) -> Rules:
        after = replace(self, phase="between", round=now, quiet_cards=0 if now.spoke else self.quiet_cards + 1)
        if mover is None:
            return replace(after, phase="over") if self.solo else after._next_up()
        after = replace(after, squares={**self.squares, mover: self.square(mover) + 1})
        if not self.solo and after.square(mover) >= self.setup.track.middle:
            return replace(after, phase="over", winner=mover)
        return after._next_up()
