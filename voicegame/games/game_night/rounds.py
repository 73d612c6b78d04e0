"""Each kind of round: the game that plays it, and how it is set up, stored and handed the host."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from voicegame.games.catch_the_host import match as catching
from voicegame.games.catch_the_host.game import CatchTheHost
from voicegame.games.catch_the_host.rules import Rules as CatchRules
from voicegame.games.game_night import cards, finale
from voicegame.games.game_night.rules import Kind, Rules
from voicegame.games.game_night.tally import FOUND, RoundRules
from voicegame.games.guess_who.rules import Dealt
from voicegame.games.guess_who_table import match as hunting
from voicegame.games.guess_who_table.game import GuessWhoTable
from voicegame.games.guess_who_table.rules import Rules as HuntRules
from voicegame.games.knockout import rules as knocking
from voicegame.games.knockout.game import Knockout
from voicegame.games.yes_or_no import rules as racing
from voicegame.games.yes_or_no.game import YesOrNo
from voicegame.host import host as hosting
from voicegame.host.game import Game
from voicegame.host.records import decode, require, seats_apart
from voicegame.host.state import Playing, with_scene
from voicegame.players import Player, everybody

# A bigger cast would make a long round.
_MOST_FACES = 24


@dataclass(frozen=True)
class Hunt(hunting.Match):
    def welcome_back(self, host: hosting.Host[Any]) -> None:
        """The night has said where things stand."""

    def cheer(self, host: hosting.Host[Any]) -> None:
        host.add("game_night.found", name=host.name(self.rules.winner), count=FOUND)


@dataclass(frozen=True)
class Catch(catching.Match):
    def welcome_back(self, host: hosting.Host[Any]) -> None:
        """The night has said where things stand."""

    def wind_up(self, host: hosting.Host[Any]) -> None:
        host.say("game_night.caught" if self.rules.catches else "game_night.uncaught")
        self.note_winners(host)


GAMES: Mapping[Kind, Game[Any]] = {
    "guess-who": GuessWhoTable(),
    "yes-or-no": YesOrNo(),
    "catch-the-host": CatchTheHost(),
    "knockout": Knockout(),
}
_MATCHES: Mapping[Kind, Callable[[Any], Any]] = {
    "guess-who": Hunt,
    "yes-or-no": cards.Match,
    "catch-the-host": Catch,
    "knockout": finale.Match,
}


@dataclass(frozen=True)
class Match:
    rules: Rules
    # The match of the round in play, or of the last one.
    inner: Any = None

    @classmethod
    def of(cls, rules: Rules) -> Match:
        last = rules.last_round
        return cls(rules, last and _MATCHES[last.kind](last.round))

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.rules.kind]

    @property
    def players(self) -> tuple[Player, ...]:
        return self.rules.table

    @property
    def table(self) -> tuple[Player, ...]:
        return self.rules.table

    @property
    def held_up(self) -> bool:
        return bool(self.rules.round and self.inner.held_up)


Host = hosting.Host[Match]


@contextmanager
def inside(host: Host) -> Iterator[Game[Any]]:
    """While it lasts, the round's own game is the one in play, and does with the host whatever it would alone."""
    night, match, waiting = host.playing, host.match, host.waiting
    host.waiting = entered = with_scene(waiting, Playing(match.game, match.inner))
    yield match.game
    inner: Any = host.playing.match
    if inner is not match.inner:
        rules = match.rules if inner.rules is match.inner.rules else replace(match.rules, round=inner.rules)
        night = replace(night, match=Match(rules, inner))
    host.waiting = waiting if host.waiting is entered else with_scene(host.waiting, night)


def set_up(host: Host) -> RoundRules:
    """The next round. Whoever has waited longest starts it."""
    night = host.match.rules
    if night.kind == "yes-or-no":
        return cards.deal(host, night.queue, night.opened.count(night.kind), night.asked)
    rules = host.match.game.start(host, host.players, False).rules
    if night.kind == "knockout":
        extra = tuple((each.player.colour, finale.extra_lives(each.points)) for each in night.scores)
        setup = finale.Setup(**vars(replace(rules.setup, tied=night.tied)), extra=extra, asked=night.asked)
        return finale.Rules(setup).replay(())
    if night.kind == "catch-the-host":
        return CatchRules(replace(rules.setup, first=night.queue[0]))
    cast, rng = rules.setup.cast, host.chance("deal")
    faces = rng.sample(cast.names, min(len(cast.names), _MOST_FACES))
    # Nobody is hunted twice in one night, if the cast is big enough.
    hunted = [move.held[1] for move in night.moves if isinstance(move, Dealt)]
    card = min(faces, key=hunted.count)
    return HuntRules(replace(rules.setup, cast=cast.of(faces))).play(Dealt((None, card), night.queue[0]))


def restore(kind: Kind, record: Mapping[str, Any]) -> RoundRules:
    if kind == "yes-or-no":
        setup: cards.Setup = decode(record["setup"], cards.Setup)
        require(seats_apart(setup.players) and all(card.questions for card in setup.cards))
        require({person.age for person in everybody(setup.players)} <= {card.pile for card in setup.cards})
        require(setup.track == racing.Track(1, ()))
        return cards.Rules(setup).replay(decode(record["moves"], tuple[racing.StoredMove, ...]))
    if kind == "knockout":
        start = finale.Rules(decode(record["setup"], finale.Setup))
        require(seats_apart(start.players) and len(start.still_in) > 1)
        return start.replay(decode(record["moves"], tuple[knocking.StoredMove, ...]))
    rules: RoundRules = GAMES[kind].restore(record).rules
    return rules
