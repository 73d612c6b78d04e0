"""The night: its programme and its points. Each round keeps its own rules, and its moves stand among the night's."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, Self

from voicegame.games.game_night import cards, finale
from voicegame.games.game_night.tally import Deed, RoundRules, tally
from voicegame.games.guess_who import rules as guessing
from voicegame.games.guess_who.cast import Cast
from voicegame.games.reader import rules as reading
from voicegame.host.records import seats_apart
from voicegame.host.settings import Level
from voicegame.players import IllegalMove, Player

Kind = Literal["guess-who", "yes-or-no", "catch-the-host", "knockout"]
_LAP: tuple[Kind, ...] = ("guess-who", "yes-or-no", "catch-the-host")
PROGRAMME: tuple[Kind, ...] = (*_LAP, *_LAP, "knockout")
FINALE = len(PROGRAMME) - 1


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    cast: Cast
    # How many faces a hunt has, or zero for all of them.
    size: int = 0
    level: Level = "normal"
    rules_off: tuple[reading.HouseRule, ...] = ()


@dataclass(frozen=True)
class Opened:
    """A round starts. The moves that follow are its own, until it is closed."""

    game: Kind
    setup: object


@dataclass(frozen=True)
class Closed:
    """The round is over, or the table has had enough of it. Its points count."""


@dataclass(frozen=True)
class Jumped:
    """The next round is the one at this place in the programme."""

    place: int


@dataclass(frozen=True)
class Seated:
    """Between rounds: everybody who plays from now on."""

    players: tuple[Player, ...]


Move = Closed | Jumped | Seated


@dataclass(frozen=True)
class Score:
    player: Player
    points: int = 0
    deeds: tuple[Deed, ...] = ()


@dataclass(frozen=True)
class Rules:
    setup: Setup
    # The moves up to the round in play, and how things stood before the last of them.
    settled: tuple[object, ...] = ()
    before: Self | None = None
    # The round in play, the kinds of all that have been opened, and the place in the programme of this or the next.
    round: RoundRules | None = None
    opened: tuple[Kind, ...] = ()
    place: int = 0
    # As of the last round or change of seats: those at the table, and those who have left.
    seated: tuple[Score, ...] = ()
    gone: tuple[Score, ...] = ()
    # Each turn's colour, the latest last, and the opening of each card.
    turns: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()
    # Those whom the finale left level, and whoever has won the night.
    tied: tuple[str, ...] = ()
    champions: tuple[str, ...] = ()

    @property
    def moves(self) -> tuple[object, ...]:
        if self.round is None:
            return self.settled
        return (*self.settled, Opened(self.opened[-1], self.round.setup), *self.round.moves)

    @property
    def finished(self) -> bool:
        return bool(self.champions)

    @property
    def kind(self) -> Kind:
        """Of the round in play, or else of the next."""
        return self.opened[-1] if self.round else PROGRAMME[self.place]

    @property
    def table(self) -> tuple[Player, ...]:
        if self.round:
            return self.round.table if isinstance(self.round, guessing.Rules) else self.round.players
        return tuple(score.player for score in self.seated) or self.setup.players

    @property
    def scores(self) -> tuple[Score, ...]:
        """Of those at the table, with what the round in play has given so far."""
        scores = self._carried(self.table)
        if self.round is None:
            return scores
        found = tally(self.round)
        return tuple(
            Score(
                each.player,
                each.points + found.points[each.player.colour],
                (*each.deeds, *(deed for colour, deed in found.deeds if colour == each.player.colour)),
            )
            for each in scores
        )

    @property
    def queue(self) -> tuple[str, ...]:
        """Whoever has waited longest comes first. At the start that is the youngest, and then round the table."""
        table, latest = self.table, {colour: at for at, colour in enumerate(self.turns)}
        first = min(range(len(table)), key=lambda at: table[at].age != "child")
        return tuple(
            sorted((each.colour for each in table[first:] + table[:first]), key=lambda each: latest.get(each, -1))
        )

    @property
    def last_round(self) -> Self | None:
        """The night as it was before its latest round was closed."""
        return self if self.round else self.before and self.before.last_round

    def open(self, kind: Kind, round: RoundRules) -> Self:
        if self.round or self.finished:
            raise IllegalMove(kind)
        return replace(self, round=round, opened=(*self.opened, kind))

    def play(self, move: Move) -> Self:
        return replace(self._follow(move), settled=(*self.moves, move), before=self)

    def _follow(self, move: Move) -> Self:
        match move:
            case _ if self.finished:
                pass
            case Closed() if self.round:
                return self._close(self.round)
            case Closed() if len(self.table) == 1:
                return replace(self, champions=(self.table[0].colour,))
            case Jumped(place) if not self.round and self.place < place <= FINALE:
                return replace(self, place=place)
            case Seated(players) if not self.round and seats_apart(players):
                tied = tuple(each.colour for each in players if each.colour in self.tied)
                after = self._with(self._carried(players))
                return replace(after, tied=tied, champions=tied if len(tied) == 1 else ())
        raise IllegalMove(move)

    def _close(self, round: RoundRules) -> Self:
        after = replace(self._with(self.scores), round=None, turns=(*self.turns, *tally(round).turns))
        if not isinstance(round, finale.Rules):
            asked = (now.card.questions[0] for now in round.played) if isinstance(round, cards.Rules) else ()
            return replace(after, place=min(self.place + 1, FINALE), asked=(*self.asked, *asked))
        level = round.winners or tuple(player.colour for player in round.players)
        if level[1:] and not round.setup.tied:
            return replace(after, tied=level, asked=tuple(sorted(round.openers)))
        # A play-off that nobody loses is settled by the night's points.
        points = {each.player.colour: each.points for each in after.seated if each.player.colour in level}
        return replace(after, champions=tuple(each for each in points if points[each] == max(points.values())))

    def _with(self, scores: tuple[Score, ...]) -> Self:
        present = {name for each in scores for name in _names(each.player)}
        gone = (
            each for each in (*self.seated, *self.gone) if _names(each.player) and not _names(each.player) & present
        )
        return replace(self, seated=scores, gone=tuple(gone))

    def _carried(self, table: tuple[Player, ...]) -> tuple[Score, ...]:
        """A player is known by name, or else by colour. A latecomer starts level with whoever is last."""
        seated = self.seated or tuple(map(Score, self.setup.players))
        present = {name for player in table for name in _names(player)}

        def earlier(player: Player) -> Score | None:
            named = (each for each in (*seated, *self.gone) if _names(each.player) & _names(player))
            renamed = (
                each for each in seated if each.player.colour == player.colour and not _names(each.player) & present
            )
            return next(named, None) or next(renamed, None)

        known = [earlier(player) for player in table]
        last = Score(table[0], min((each.points for each in known if each), default=0))
        return tuple(replace(each or last, player=player) for player, each in zip(table, known, strict=True))


def _names(player: Player) -> set[str]:
    return {person.name.casefold() for person in player.people if person.name}
