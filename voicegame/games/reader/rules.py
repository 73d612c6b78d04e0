"""How a card goes, whatever the game does about it afterwards."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Literal, Protocol, Self, cast, get_args

from voicegame.games.reader.cards import Card
from voicegame.host.records import seats_apart
from voicegame.host.settings import Level
from voicegame.players import YOU, Age, IllegalMove, Player, everybody

Fault = Literal["forbidden", "slow", "unsure", "gesture", "if", "repeat", "stock", "dodge"]
# `slang` and `grunts` forbid more words, `bling` is the race to ring, and `handicap` helps children. Others are faults.
HouseRule = Literal["slang", "bling", "unsure", "gesture", "if", "repeat", "stock", "grunts", "handicap"]
HOUSE_RULES: tuple[HouseRule, ...] = get_args(HouseRule)
# These are off unless a set-up has them on.
STRICT: tuple[HouseRule, ...] = ("stock", "grunts", "handicap")
# A `bluff` needs none of the answer's words.
Trap = Literal["echo", "mishearing", "conclusion", "follow_up", "nonsense", "callback", "habit", "ending", "bluff"]

SECONDS: Mapping[Age, float] = {"adult": 5.0, "child": 8.0}
FORGIVEN_ONCE = ("slow", "unsure", "repeat")
QUIET_CARDS = 2
# How many answers and wordings the reader keeps in mind.
_TOLD, _WORN = 24, 120
# How many who have left it keeps in mind.
_GONE = 12

Phase = Literal["between", "asking", "beat", "over"]


class Setup(Protocol):
    @property
    def players(self) -> tuple[Player, ...]: ...

    @property
    def rules_off(self) -> tuple[HouseRule, ...]: ...

    @property
    def rules_on(self) -> tuple[HouseRule, ...]: ...

    @property
    def level(self) -> Level: ...


@dataclass(frozen=True)
class Draw:
    """A card starts. Each game has its own way to say which."""


@dataclass(frozen=True)
class Trapped:
    """This takes the place of the card's next question."""

    trap: Trap
    question: str
    # As it was before it was filled in.
    wording: str = ""


@dataclass(frozen=True)
class Replied:
    words: str
    fault: Fault | None = None
    # The forbidden word, when that is the fault.
    word: str = ""
    # The words were heard well enough to be said back.
    clear: bool = False
    # Those of them that are names.
    names: tuple[str, ...] = ()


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
    # Whoever has been in the match before stands as they did. Early saves have them start afresh.
    keeps: bool = False


@dataclass(frozen=True)
class Skipped:
    """This player misses a turn. With no colour, the card in play is put back, and the same player gets another."""

    colour: str = ""


@dataclass(frozen=True)
class Recalled:
    """This player has the next card. Then play goes on with whoever was due."""

    colour: str
    # Which of a team.
    name: str = ""


@dataclass(frozen=True)
class Wanted:
    """This person's next card is one that was asked for."""

    colour: str
    name: str
    card: Card


CardMove = Trapped | Replied | Rang | Passed | MadeIt | Disowned | RuleSet | Seated | Skipped | Recalled | Wanted
Move = Draw | CardMove


@dataclass(frozen=True)
class Round:
    """One card, put to one player."""

    card: Card
    # Of a team, the one whose turn it is.
    answerer: Player
    asked: int = 0
    reply: Replied | None = None
    last_words: str = ""
    spoke: bool = False
    warned: bool = False
    # The latest reply would have been a fault, but drew a child's one warning, or was their free slip.
    warning: bool = False
    # The handicap's free slip is in hand; the latest reply used it.
    spare: bool = False
    forgiven: bool = False
    # The traps that have been answered fairly.
    dodged: int = 0
    disowned: bool = False
    barred: frozenset[str] = frozenset()
    ringer: str = ""
    # The trap that stands for this question, and for the one before.
    trapped: Trapped | None = None
    last_trapped: Trapped | None = None
    # The answers so far, and whether the latest drew a warning for being among them.
    used: tuple[str, ...] = ()
    stale: bool = False

    @property
    def fault(self) -> Fault | None:
        return self.reply.fault if self.reply and not self.warning else None


@dataclass(frozen=True)
class Rules(ABC):
    setup: Setup
    moves: tuple[Move, ...] = ()
    phase: Phase = "between"
    rules_set: Mapping[HouseRule, bool] = field(default_factory=dict)
    # The card in play, or between cards the one just finished.
    round: Round | None = None
    # Fair answers, by anybody.
    streak: int = 0
    quiet_cards: int = 0
    # The players since the seats last changed, the colour whose turn it is, and those who will miss their next.
    seated: tuple[Player, ...] = ()
    up: str = ""
    missing: frozenset[str] = frozenset()
    # Whoever has been given the next card, and whose turn that has put off.
    recalled: str = ""
    put_off: str = ""
    # The latest clear answers, each with whose it was; the latest wordings of traps; and whom each trap has caught.
    told: tuple[tuple[str, str], ...] = ()
    worn: tuple[str, ...] = ()
    caught: tuple[tuple[str, Trap], ...] = ()
    # The words of those answers that are names.
    names: frozenset[str] = frozenset()
    # For each catch, the person.
    victims: tuple[Player, ...] = ()
    # The cards that each colour has finished, by which a team takes turns.
    turns: Mapping[str, int] = field(default_factory=dict)
    wanted: tuple[Wanted, ...] = ()
    # Those who have left, the latest first, each with their standing.
    gone: tuple[tuple[Player, int], ...] = ()

    @property
    def players(self) -> tuple[Player, ...]:
        return self.seated or self.setup.players

    @property
    def solo(self) -> bool:
        return False

    @property
    def human_reader(self) -> bool:
        return False

    @property
    def recalls(self) -> bool:
        """Whether the table may give somebody another go."""
        return True

    @property
    def may_ring(self) -> tuple[str, ...]:
        return ()

    @property
    def handicapped(self) -> bool:
        """The rule does nothing unless children play with adults."""
        ages = {person.age for person in everybody(self.players)}
        return self.rule("handicap") and len(self.players) > 1 and len(ages) > 1

    @property
    def seconds(self) -> float:
        """To start an answer."""
        return SECONDS[self.speaker.age]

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
    def speaker(self) -> Player:
        """The answerer, or of a team the one whose turn it is."""
        return self.speaker_for(self.answerer)

    def speaker_for(self, player: Player) -> Player:
        return player.on_turn(self.turns.get(player.colour, 0))

    def is_in(self, player: Player) -> bool:
        return True

    def wanted_by(self, person: Player) -> Card | None:
        return next(
            (each.card for each in self.wanted if (each.colour, each.name) == (person.colour, person.name)), None
        )

    @property
    def reader(self) -> Player:
        """When people read to each other."""
        return self.players[self.players.index(self.answerer) - 1]

    def rule(self, rule: HouseRule) -> bool:
        usual = rule in self.setup.rules_on if rule in STRICT else rule not in self.setup.rules_off
        return self.rules_set.get(rule, usual)

    def at_level(self, level: Level) -> Self:
        return replace(self, setup=replace(cast(Any, self.setup), level=level))

    def play(self, move: Move) -> Self:
        return replace(self._follow(move), moves=(*self.moves, move))

    def replay(self, moves: Iterable[Move]) -> Self:
        return reduce(type(self).play, moves, type(self)(self.setup))

    def undo(self, seats_too: bool = False) -> Self | None:
        """Go back to just before the latest reply or call, or change of seats. House rules set since then stay."""
        for index in reversed(range(len(self.moves))):
            if isinstance(self.moves[index], Replied | MadeIt) or (
                seats_too and isinstance(self.moves[index], Seated | Skipped | Recalled | Wanted)
            ):
                kept = (move for move in self.moves[index + 1 :] if isinstance(move, RuleSet | Seated | Wanted))
                earlier = self.replay([*self.moves[:index], *kept])
                # A reply can't be heard again once its player has gone.
                return earlier if seats_too or earlier.phase == "asking" else None
        return None

    @property
    def last_reply(self) -> Replied | None:
        """The reply that `undo` would take back."""
        last = next((m for m in reversed(self.moves) if isinstance(m, Replied | MadeIt)), None)
        return last if isinstance(last, Replied) else None

    def _follow(self, move: Move) -> Self:
        match self.phase, move, self.round:
            case "between" | "asking" | "beat", RuleSet(), _:
                return replace(self, rules_set={**self.rules_set, move.rule: move.on})
            case _, Seated(players, keeps), _ if seats_apart(players):
                return self._seat(players)._kept_from(self) if keeps else self._seat(players)
            case _, Wanted(), _ if move.card.questions:
                return replace(self, wanted=(move, *self._unwanted(move.colour, move.name)))
            case "between" | "asking" | "beat", Skipped(colour), _:
                return self._skip(colour)
            case "between" | "asking" | "beat", Recalled(colour), _ if colour in (p.colour for p in self.players):
                names = [person.name for person in everybody(self.players) if person.colour == colour]
                turns = {colour: names.index(move.name)} if names[1:] and move.name in filter(None, names) else {}
                return replace(self._recall(colour), turns={**self.turns, **turns})
            case "between", Draw(), _:
                quiet = 0 if self.deserted else self.quiet_cards
                after = self._draw(move)
                wanted = self._unwanted(after.speaker.colour, after.speaker.name)
                return replace(after, phase="asking", quiet_cards=quiet, recalled="", wanted=wanted)
            case "asking", Trapped(), Round() as now:
                return replace(self, round=replace(now, trapped=move), worn=(*self.worn, move.wording)[-_WORN:])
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

    @abstractmethod
    def _draw(self, move: Draw) -> Self:
        """With its new round."""

    @abstractmethod
    def _score(self, mover: str | None) -> Self:
        """The card is over. The `mover` got through it, or rang for its fault."""

    def _standing(self, player: Player) -> int:
        """What they have won or kept so far."""
        return 0

    def _stand(self, player: Player, was: Player, standing: int) -> Self:
        """With the standing that they had in another seat, or in this one before it changed."""
        return self

    def _unwanted(self, colour: str, name: str) -> tuple[Wanted, ...]:
        return tuple(each for each in self.wanted if (each.colour, each.name) != (colour, name))

    def _kept_from(self, before: Self) -> Self:
        """A player is known by name, or else by colour, so nobody gains or loses by getting up and sitting down."""
        known = [*((player, before._standing(player)) for player in before.players), *before.gone]
        present, after, found = _names(*self.players), self, []
        for player in self.players:
            named = sorted(
                (each for each in known if _names(each[0]) & _names(player)),
                key=lambda each: (each in before.gone, each[0].colour != player.colour),
            )
            unnamed = (
                (was, standing)
                for was, standing in known
                if was.colour == player.colour
                and not _names(was) & present
                and (was in before.players or (was.age == player.age and not (was.name and player.name)))
            )
            if earlier := next(iter(named), None) or next(unnamed, None):
                after = after._stand(player, *earlier)
                found.append(earlier)
        return replace(after, gone=tuple(each for each in known if each not in found)[:_GONE])

    def _seat(self, players: tuple[Player, ...]) -> Self:
        colours, before = [player.colour for player in players], [player.colour for player in self.players]
        after = replace(self, seated=players)
        if before == [YOU] and self.round:
            return replace(after, up=colours[0], round=replace(self.round, answerer=players[0].people[0]))
        if self.answerer.colour in colours or self.finished:
            return replace(after, up=self.answerer.colour)
        at = before.index(self.answerer.colour)
        following = next((colour for colour in before[at:] + before[:at] if colour in colours), colours[0])
        return replace(after, up=following, phase="between", round=self.round and replace(self.round, reply=None))

    def _skip(self, colour: str) -> Self:
        if colour and colour != self.answerer.colour:
            return replace(self, missing=self.missing | {colour})
        after = replace(self, phase="between", round=self.round and replace(self.round, reply=None))
        return after._next_up() if colour else after

    def _recall(self, colour: str) -> Self:
        due = self.answerer.colour
        put_off = self.put_off or ("" if due == colour else due)
        after = replace(self, phase="between", round=self.round and replace(self.round, reply=None))
        return replace(after, up=colour, recalled=colour, put_off=put_off, missing=self.missing - {colour})

    def _next_up(self) -> Self:
        following = self.players[(self.players.index(self.answerer) + 1) % len(self.players)].colour
        following = self.put_off if any(each.colour == self.put_off for each in self.players) else following
        after = replace(self, up=following, put_off="", missing=self.missing - {following})
        return after._next_up() if following in self.missing else after

    def _reply(self, now: Round, reply: Replied) -> Self:
        warning = reply.fault in FORGIVEN_ONCE and now.answerer.age == "child" and not now.warned
        spoke = now.spoke or reply.fault != "slow" or self.human_reader
        forgiven = bool(reply.fault) and now.spare and not warning
        now = replace(now, reply=reply, warning=warning or forgiven, warned=now.warned or warning, spoke=spoke)
        now = replace(now, spare=now.spare and not forgiven, forgiven=forgiven)
        stale = self.rule("stock") and not reply.fault and reply.words in now.used
        now = replace(now, stale=stale, used=(*now.used, reply.words) if reply.words else now.used)
        return replace(self, phase="beat", round=now) if self.may_ring else self._settle(now)

    def _ring(self, now: Round, colour: str) -> Self:
        now = replace(now, spoke=True)
        if self.phase == "asking":
            return replace(self, round=replace(now, barred=now.barred | {colour}))
        if now.fault:
            return self._finish(replace(now, ringer=colour), colour)
        # Whoever rings on a child's warning heard right, and is not barred for it.
        return self._settle(now if now.warning else replace(now, barred=now.barred | {colour}))

    def _settle(self, now: Round) -> Self:
        assert now.reply is not None
        if now.fault:
            return self._finish(now, None)
        # A stock answer never ends a card, or two of them would get through a short one.
        if now.warning or (now.stale and now.asked + 1 == len(now.card.questions)):
            return replace(self, phase="asking", round=now)
        told = (*self.told, (now.answerer.colour, now.reply.words))[-_TOLD:] if now.reply.clear else self.told
        names = frozenset(word for word in (*self.names, *now.reply.names) if any(word in said for _, said in told))
        now = replace(now, asked=now.asked + 1, last_words=now.reply.words, dodged=now.dodged + bool(now.trapped))
        now = replace(now, trapped=None, last_trapped=now.trapped)
        after = replace(self, phase="asking", round=now, streak=self.streak + 1, told=told, names=names)
        return after._finish(now, now.answerer.colour) if now.asked == len(now.card.questions) else after

    def _finish(self, now: Round, mover: str | None) -> Self:
        after = replace(self, phase="between", round=now, quiet_cards=0 if now.spoke else self.quiet_cards + 1)
        colour = now.answerer.colour
        after = replace(after, turns={**self.turns, colour: self.turns.get(colour, 0) + 1})
        if now.fault == "forbidden" and now.trapped:
            caught = (*self.caught, (colour, now.trapped.trap))
            after = replace(after, caught=caught, victims=(*self.victims, now.answerer))
        return after._score(mover)


def _names(*players: Player) -> set[str]:
    return {person.name.casefold() for person in everybody(players) if person.name}
