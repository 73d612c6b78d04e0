"""Today's challenge, as the host sees it. The date decides the cards and the traps."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from voicegame.games.reader.cards import SHIPPED
from voicegame.games.reader.match import Host
from voicegame.games.reader.order import Order
from voicegame.games.reader.rules import STRICT
from voicegame.games.yes_or_no import match, rules
from voicegame.games.yes_or_no.game import YesOrNo
from voicegame.games.yes_or_no.order import best_streak
from voicegame.games.yes_or_no.rules import Started, StoredMove
from voicegame.games.yes_or_no.track import track
from voicegame.host import host as hosting
from voicegame.host.page import PageWords, Shown, Viewer
from voicegame.host.people.household import Run
from voicegame.host.records import decode, require, seats_apart
from voicegame.host.settings import Level
from voicegame.language.words import join
from voicegame.players import YOU, Player


@dataclass(frozen=True)
class Setup(rules.Setup):
    day: int = 0
    # Everybody who is seated. Only one of them plays.
    table: tuple[Player, ...] = ()


@dataclass(frozen=True)
class Rules(rules.Rules):
    setup: Setup
    watching: tuple[Player, ...] | None = None

    @property
    def recalls(self) -> bool:
        """Every home has one go."""
        return False

    def _seat(self, players: tuple[Player, ...]) -> Self:
        runner = tuple(player for player in players if player.colour == self.answerer.colour)
        return replace(self, watching=players, seated=runner or self.seated)


@dataclass(frozen=True)
class Match(match.Match):
    rules: Rules

    @property
    def table(self) -> tuple[Player, ...]:
        return self.rules.setup.table if self.rules.watching is None else self.rules.watching

    @property
    def level(self) -> Level:
        return "normal"

    def chance(self, host: hosting.Host[Any], purpose: str) -> Random:
        return Random(f"{self.rules.setup.day} {purpose} {self.rules.streak}")

    def draw(self, host: Host) -> Started:
        return Started()

    def welcome(self, host: Host) -> None:
        name = self.rules.answerer.name
        host.say("todays_challenge.welcome_named" if name else "todays_challenge.welcome", name=name)
        if host.state.household.run(self.rules.setup.day, name):
            host.add("todays_challenge.for_fun")

    def wind_up(self, host: Host) -> None:
        day, name = self.rules.setup.day, self.rules.answerer.name
        host.say("todays_challenge.score", count=self.rules.streak)
        host.remember(Run(day, name, self.rules.streak))
        household = host.state.household
        today = sorted((run for run in household.runs if run.day == day), key=lambda run: -run.score)
        if len(today) > 1:
            scores = (
                host.phrase("people.wins_of", name=run.name or host.phrase("todays_challenge.guest"), wins=run.score)
                for run in today
            )
            host.say("todays_challenge.scores", scores=join(scores))
        days = household.days_in_a_row(day)
        host.add("todays_challenge.days" if days > 1 else "todays_challenge.tomorrow", count=days)


class TodaysChallenge(YesOrNo):
    name = "todays-challenge"
    orders = ()
    suits = range(0)
    practises = False

    def start(self, host: hosting.Host[Any], people: tuple[Player, ...], practice: bool) -> Match:
        """For the first at the table who has not had today's run. Everybody gets the children's cards."""
        day, household = host.state.today, host.state.household
        runner = min(people, key=lambda player: bool(household.run(day, player.name)), default=Player(YOU))
        pile = [card for card in host.order(Order).cards if card.pile == "child"][:SHIPPED]
        cards = tuple(replace(card, pile=runner.age) for card in Random(f"{day} cards").sample(pile, len(pile)))
        setup = Setup((runner,), track(False), cards, rules_on=STRICT, day=day, table=people)
        return Match(Rules(setup), to_beat=best_streak(host.settings))

    def view(self, match: match.Match, viewer: Viewer) -> Shown:
        shown, setup = super().view(match, viewer), match.rules.setup
        if viewer.moment != "over" or not isinstance(setup, Setup):
            return shown
        words, colours = PageWords(self.prompts), {player.name: player.colour for player in match.table if player.name}
        runs = sorted((run for run in viewer.household.runs if run.day == setup.day), key=lambda run: -run.score)
        rows = [
            {"name": run.name or words("view.guest"), "colour": colours.get(run.name), "score": run.score}
            for run in runs
        ]
        return replace(shown, details={**shown.details, "scores": {"title": words("view.scores"), "rows": rows}})

    def restore(self, record: Mapping[str, Any]) -> Match:
        setup: Setup = decode(record["setup"], Setup)
        require(len(setup.players) == 1 and seats_apart(setup.players) and all(card.questions for card in setup.cards))
        return Match(Rules(setup).replay(decode(record["moves"], tuple[StoredMove, ...])))
