"""A round of Yes or No: one short card each."""

from dataclasses import dataclass, replace
from typing import Any, Self

from voicegame.games.reader import asking, referee
from voicegame.games.reader.match import Host
from voicegame.games.reader.order import Order
from voicegame.games.reader.rules import Round
from voicegame.games.yes_or_no import match, rules
from voicegame.host import host as hosting
from voicegame.players import Age, Player

# The questions on a card, by the number of colours, so that nobody waits long for the others to have theirs.
_QUESTIONS = {2: 7, 3: 5, 4: 3, 5: 3, 6: 3}
# Of each pile: enough for a full table, and for another go or two.
_SPARE = 9
_AGES: tuple[Age, ...] = ("child", "adult")


@dataclass(frozen=True)
class Setup(rules.Setup):
    # The colours, in the order that they get their cards.
    order: tuple[str, ...] = ()
    # Such rounds before this one. A team takes them in turn.
    lap: int = 0


@dataclass(frozen=True)
class Rules(rules.Rules):
    setup: Setup
    had: frozenset[str] = frozenset()
    # Each card that is over, as it ended.
    played: tuple[Round, ...] = ()

    @property
    def answerer(self) -> Player:
        seats = {player.colour: player for player in self.players}
        return next(seats[colour] for colour in (self.up, *self.setup.order, *seats) if colour in seats)

    @property
    def home(self) -> tuple[str, ...]:
        """Reaching the middle ends nothing."""
        return ()

    def speaker_for(self, player: Player) -> Player:
        return player.on_turn(self.setup.lap + self.turns.get(player.colour, 0))

    def _score(self, mover: str | None) -> Self:
        assert self.round is not None
        squares = {**self.squares, mover: 1} if mover else self.squares
        return replace(self, squares=squares, played=(*self.played, self.round))._next_up()

    def _next_up(self) -> Self:
        had, colours = self.had | {self.answerer.colour}, [player.colour for player in self.players]
        due = [each for each in (*self.setup.order, *colours) if each in colours and each not in had | self.missing]
        return replace(self, had=had, up=due[0], put_off="") if due else replace(self, had=had, phase="over")

    def _seat(self, players: tuple[Player, ...]) -> Self:
        after = super()._seat(players)
        return after._next_up() if after.up != self.answerer.colour and after.up in self.had else after


@dataclass(frozen=True)
class Match(match.Match):
    rules: Rules
    # The wait between rounds leaves room for a challenge.
    closed: bool = True

    def card_over(self, host: Host, now: Round) -> None:
        if not now.fault:
            host.ring("move")
            host.say("game_night.through", name=host.called(now.answerer))

    def welcome_back(self, host: Host) -> None:
        if self.rules.phase in ("asking", "beat"):
            self.introduce(host)

    def standings(self, host: Host) -> None:
        """The night's points are all that matter."""

    def between_cards(self, host: Host) -> None:
        if self.rules.round and self.rules.round.fault:
            asking.wait(host, asking.to_dispute(host))
        else:
            self.next_card(host)

    def wind_up(self, host: Host) -> None:
        referee.remember_catches(host)


def deal(host: hosting.Host[Any], order: tuple[str, ...], lap: int, asked: tuple[str, ...]) -> Rules:
    """From the cards that the home had longest ago, and none that this night has `asked`."""
    reader, seen = host.order(Order), {key: at for at, key in enumerate(host.household.seen)}
    whole = host.chance("shuffle").sample(reader.cards, len(reader.cards))
    short = {card: replace(card, questions=card.questions[: _QUESTIONS[len(order)]]) for card in whole}
    whole.sort(
        key=lambda card: (card.questions[0] in asked, max(seen.get(card.key, -1), seen.get(short[card].key, -1)))
    )
    cards = tuple(card for age in _AGES for card in [short[each] for each in whole if each.pile == age][:_SPARE])
    house = reader.rules_off, reader.rules_on
    return Rules(Setup(host.players, rules.Track(1, ()), cards, False, *house, reader.level, order=order, lap=lap))
