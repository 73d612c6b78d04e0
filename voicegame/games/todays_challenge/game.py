"""Today's challenge, as the host sees it. The date decides the cards and the traps."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from voicegame.games.reader.cards import SHIPPED, Card
from voicegame.games.reader.match import Host
from voicegame.games.reader.order import Order
from voicegame.games.reader.rules import STRICT
from voicegame.games.yes_or_no import match, rules
from voicegame.games.yes_or_no.game import YesOrNo
from voicegame.games.yes_or_no.rules import Started, StoredMove
from voicegame.games.yes_or_no.track import track
from voicegame.host import host as hosting
from voicegame.host.page import PageWords, Shown, Viewer
from voicegame.host.people import standings
from voicegame.host.people.household import Run
from voicegame.host.records import decode, require, seats_apart
from voicegame.host.settings import Level
from voicegame.players import YOU, Player, everybody


@dataclass(frozen=True)
class Setup(rules.Setup):
    day: int = 0
    # Everybody who is seated. Only one of them plays.
    table: tuple[Player, ...] = ()
    # Which of the day's goes it is. One that is only for fun has no number.
    go: int = 0


@dataclass(frozen=True)
class Rules(rules.Rules):
    setup: Setup
    watching: tuple[Player, ...] | None = None

    @property
    def recalls(self) -> bool:
        """Every home has one go."""
        return False

    @property
    def pile(self) -> list[Card]:
        return list(self.setup.cards)

    def _seat(self, players: tuple[Player, ...]) -> Self:
        """The runner is known by name, or else by a seat that nobody else has taken."""
        now, people, before = self.answerer, everybody(players), {each.name for each in everybody(self.table)}
        same = [each for each in people if now.name and each.name == now.name]
        same += [each for each in people if each.colour == now.colour and (not now.name or each.name not in before)]
        return replace(self, watching=players, seated=tuple(same[:1]) or self.seated)

    @property
    def table(self) -> tuple[Player, ...]:
        return self.setup.table if self.watching is None else self.watching


@dataclass(frozen=True)
class Match(match.Match):
    rules: Rules

    @property
    def table(self) -> tuple[Player, ...]:
        return self.rules.table

    @property
    def level(self) -> Level:
        return "normal"

    def chance(self, host: hosting.Host[Any], purpose: str) -> Random:
        return Random(f"{self.rules.setup.day} {purpose} {self.rules.streak}")

    def draw(self, host: Host) -> Started:
        return Started()

    def welcome(self, host: Host) -> None:
        self.look_up_records(host)
        runner, setup = self.rules.answerer, self.rules.setup
        named = runner.name or len(self.table) > 1
        host.say("todays_challenge.welcome_named" if named else "todays_challenge.welcome", name=host.called(runner))
        if first := host.state.household.run(setup.day, runner.name, runner.colour):
            host.add("todays_challenge.for_fun" if runner.name else "todays_challenge.guest_again", count=first.score)
        elif best := max((run.score for run in host.state.household.runs if run.day == setup.day), default=0):
            host.add("todays_challenge.to_beat", count=best)
        self._keep_score(host)

    def keep_records(self, host: Host, before: Any) -> None:
        super().keep_records(host, before)
        self._keep_score(host)

    def _keep_score(self, host: Host) -> None:
        """From the first question on, so that a go which is broken off is neither lost nor had again."""
        runner, setup = self.rules.answerer, self.rules.setup
        run = Run(setup.day, runner.name, self.rules.streak, "" if runner.colour == YOU else runner.colour, setup.go)
        if (setup.go or self.rules.finished) and run not in host.state.household.runs:
            host.remember(run)

    def standings(self, host: Host) -> None:
        super().standings(host)
        if host.noted("told") and sum(run.day == host.state.today for run in host.state.household.runs) > 1:
            standings.tell_runs(host, host.state.today)

    def wind_up(self, host: Host) -> None:
        day = self.rules.setup.day
        host.say("todays_challenge.score", count=self.rules.streak)
        self._keep_score(host)
        if self.runner and self.rules.streak > self.to_beat > 0:
            self.tell_records(host)
        if day == host.state.today and sum(run.day == day for run in host.state.household.runs) > 1:
            standings.tell_runs(host, day)
        if waiting := standings.yet_to_run(host):
            asks = not host.wishes.one_game
            host.say("todays_challenge.next_now" if asks else "todays_challenge.next", name=host.called(waiting[0]))
            host.invited = asks
        else:
            days = host.state.household.days_in_a_row(day)
            host.add("todays_challenge.days" if days > 1 else "todays_challenge.tomorrow", count=days)


def _runner(host: hosting.Host[Any]) -> Player:
    """The first who has not had today's go. After that they take turns, for fun."""
    people = everybody(host.players) or (Player(YOU),)
    return next(iter(standings.yet_to_run(host)), people[host.games_begun % len(people) - 1])


class TodaysChallenge(YesOrNo):
    name = "todays-challenge"
    orders = ()
    suits = range(0)
    practises = False

    def start(self, host: hosting.Host[Any], people: tuple[Player, ...], practice: bool) -> Match:
        """For the first at the table who has not had today's run. Everybody gets the children's cards."""
        day, household = host.state.today, host.state.household
        runner = _runner(host)
        go = 1 + max((run.go for run in household.runs if run.day == day), default=0)
        go = 0 if household.run(day, runner.name, runner.colour) else go
        pile = [card for card in host.order(Order).cards if card.pile == "child"][:SHIPPED]
        cards = tuple(replace(card, pile=runner.age) for card in Random(f"{day} cards").sample(pile, len(pile)))
        setup = Setup((runner,), track(False), cards, rules_on=STRICT, day=day, table=people, go=go)
        return Match(Rules(setup))

    def carries_on(self, host: hosting.Host[Any], saved: match.Match) -> bool:
        """A first go that was broken off is finished before this table has another."""
        assert isinstance(saved, Match)
        then, now = ([(each.colour, each.name) for each in everybody(table)] for table in (saved.table, host.players))
        return bool(saved.rules.setup.go) and saved.rules.setup.day == host.state.today and then == now

    def view(self, match: match.Match, viewer: Viewer) -> Shown:
        shown, setup = super().view(match, viewer), match.rules.setup
        if viewer.moment != "over" or not isinstance(setup, Setup):
            return shown
        words, colours = (
            PageWords(self.prompts),
            {each.name: each.colour for each in everybody(match.table) if each.name},
        )
        runs = sorted((run for run in viewer.household.runs if run.day == setup.day), key=lambda run: -run.score)
        rows = [
            {
                "name": run.name or run.colour.title() or words("view.guest"),
                "colour": colours.get(run.name) if run.name else run.colour,
                "score": run.score,
            }
            for run in runs
        ]
        return replace(shown, details={**shown.details, "scores": {"title": words("view.scores"), "rows": rows}})

    def restore(self, record: Mapping[str, Any]) -> Match:
        setup: Setup = decode(record["setup"], Setup)
        require(len(setup.players) == 1 and seats_apart(setup.players) and all(card.questions for card in setup.cards))
        return Match(Rules(setup).replay(decode(record["moves"], tuple[StoredMove, ...])))
