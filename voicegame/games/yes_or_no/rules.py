"""Yes or No: a set-up, and the moves made since."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal

from voicegame.games.yes_or_no.cards import Card
from voicegame.players import Age, IllegalMove, Player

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
    """The reader takes the top card of the answerer's pile."""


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


Move = Started | Replied | Rang | Passed | MadeIt | Disowned | RuleSet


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

    @property
    def solo(self) -> bool:
        return len(self.setup.players) == 1

    @property
    def finished(self) -> bool:
        return self.phase == "over"

    @property
    def deserted(self) -> bool:
        return self.phase == "between" and self.quiet_cards >= QUIET_CARDS

    @property
    def answerer(self) -> Player:
        """Whose card it is, or between cards whose comes next."""
        played = sum(self.drawn.values()) - (self.phase != "between")
        return self.setup.players[played % len(self.setup.players)]

    @property
    def reader(self) -> Player:
        return self.setup.players[self.setup.players.index(self.answerer) - 1]

    @property
    def may_ring(self) -> tuple[str, ...]:
        if self.round is None or self.phase not in ("asking", "beat") or not self.rule("bling"):
            return ()
        others = (p.colour for p in self.setup.players if p != self.round.answerer)
        return tuple(c for c in others if self.square(c) in self.setup.track.bling and c not in self.round.barred)

    def square(self, colour: str) -> int:
        return self.squares.get(colour, 0)

    def rule(self, rule: HouseRule) -> bool:
        return self.rules_set.get(rule, rule not in self.setup.rules_off)

    def play(self, move: Move) -> Rules:
        return replace(self._follow(move), moves=(*self.moves, move))

    def replay(self, moves: Iterable[Move]) -> Rules:
        return reduce(Rules.play, moves, Rules(self.setup))

    def undo(self) -> Rules | None:
        """Go back to just before the latest reply or call. House rules set since then stay."""
        for index in reversed(range(len(self.moves))):
            if isinstance(self.moves[index], Replied | MadeIt):
                return self.replay([*self.moves[:index], *(m for m in self.moves[index:] if isinstance(m, RuleSet))])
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
            case "between", Started(), _:
                return self._start()
            case "asking", Replied(), Round() as now:
                return self._reply(now, move)
            case "asking", MadeIt(), Round() as now if self.setup.human_reader:
                return self._finish(replace(now, spoke=True), now.answerer.colour)
            case "asking", Disowned(), Round(disowned=False) as now:
                return replace(self, round=replace(now, disowned=True))
            case "asking" | "beat", Rang(colour), Round() as now if colour in self.may_ring:
                return self._ring(now, colour)
            case "beat", Passed(), Round() as now:
                return self._settle(now)
        raise IllegalMove(move)

    def _start(self) -> Rules:
        age = self.answerer.age
        pile = [card for card in self.setup.cards if card.pile == age]
        if not pile:
            raise IllegalMove(Started())
        drawn = self.drawn.get(age, 0)
        return replace(
            self,
            phase="asking",
            round=Round(pile[drawn % len(pile)], self.answerer),
            drawn={**self.drawn, age: drawn + 1},
            quiet_cards=0 if self.deserted else self.quiet_cards,
        )

    def _reply(self, now: Round, reply: Replied) -> Rules:
        warning = reply.fault in FORGIVEN_ONCE and now.answerer.age == "child" and not now.warned
        spoke = now.spoke or reply.fault != "slow" or self.setup.human_reader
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
            return replace(after, phase="over") if self.solo else after
        after = replace(after, squares={**self.squares, mover: self.square(mover) + 1})
        if not self.solo and after.square(mover) >= self.setup.track.middle:
            return replace(after, phase="over", winner=mover)
        return after
