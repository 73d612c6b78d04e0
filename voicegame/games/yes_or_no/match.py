"""A match of Yes or No: what the host says about the race."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import groupby
from typing import cast

from voicegame.games.reader import asking, match, referee
from voicegame.games.reader.cards import ECHO
from voicegame.games.reader.rules import Round
from voicegame.games.yes_or_no.order import Order, best_streak
from voicegame.games.yes_or_no.rules import FAR_BEHIND, NO_REPEATS_FROM, Rules, Started
from voicegame.games.yes_or_no.track import track
from voicegame.host.people.household import Seen, Streak
from voicegame.host.settings import LEVELS, Level
from voicegame.language.words import join
from voicegame.notices import notice

Host = match.Host

BETWEEN_CARDS = 4.0
# In a run that gets harder: the cards to each rise in level, and those after which the reader is no quicker.
_SHARPER_EVERY, _MOST_QUICKENINGS = 3, 8


@dataclass(frozen=True)
class Match(match.Match):
    rules: Rules
    # The best streaks before this match: the runner's own, which for a guest is the home's, and the home's.
    to_beat: int = 0
    home_best: int = 0
    # What each child was last told of their handicap.
    helped: tuple[tuple[str, str], ...] = ()

    @property
    def level(self) -> Level:
        return LEVELS[min(LEVELS.index(super().level) + (self.rules.climbed + 1) // _SHARPER_EVERY, len(LEVELS) - 1)]

    @property
    def pace(self) -> float:
        return super().pace + min(self.rules.climbed, _MOST_QUICKENINGS) / 40

    @property
    def runner(self) -> str:
        """Whose own record a streak is. A team's, or a guest's, is only the home's."""
        player = self.rules.players[0]
        return "" if player.partner else player.name

    def look_up_records(self, host: Host) -> None:
        member, streak = host.state.household.member(self.runner), self.rules.streak
        home = best_streak(host.settings)
        own = (member.best_streak if member else 0) if self.runner else home
        # A record that this match has already set is still its own to beat.
        own, home = (max(best - (best == streak), 0) for best in (own, home))
        host.match = replace(self, to_beat=own, home_best=home)

    def welcome(self, host: Host) -> None:
        self.look_up_records(host)
        if host.playing.practice:
            host.say("yes_or_no.practice")
        elif self.rules.solo:
            host.say("yes_or_no.welcome_climb" if self.rules.setup.climbs else "yes_or_no.welcome_solo")
        else:
            host.say("yes_or_no.welcome", middle=self.rules.setup.track.middle)
            if self.rules.handicapped:
                host.add("yes_or_no.handicap")
            if self.rules.human_reader:
                host.say("reader.help_reading")

    def welcome_back(self, host: Host) -> None:
        rules = self.rules
        self.look_up_records(host)
        short = rules.setup.track == track(short=True)
        host.reorder(replace(host.order(Order), short=short, human_reader=rules.human_reader))
        host.say("reader.back", game=host.phrase(f"{host.playing.game.area}.title"))
        self.standings(host)
        if rules.phase != "between":
            self.introduce(host)

    def next_card(self, host: Host) -> None:
        referee.play(host, self.draw(host))
        rules = cast(Rules, host.match.rules)
        now = rules.round
        assert now and rules.whole
        host.note("card", player=now.answerer.colour, topic=now.card.topic)
        if not host.playing.practice:
            host.remember(Seen(rules.whole.key))
        host.match.introduce(host)
        self._tell_handicap(host, now)
        host.ring("bell")

    def _tell_handicap(self, host: Host, now: Round) -> None:
        """Whenever a child's help changes from what they last had, or were promised in the welcome."""
        behind, last = self.rules.behind, cast(Match, host.match).helped
        if behind is None:
            return
        key = "yes_or_no.catch_up" if behind >= FAR_BEHIND else "yes_or_no.helped" if now.spare else "yes_or_no.no_help"
        who = host.called(now.answerer)
        if key != dict(last).get(who, "yes_or_no.helped"):
            host.add(key)
        host.match = replace(cast(Match, host.match), helped=tuple({**dict(last), who: key}.items()))

    def draw(self, host: Host) -> Started:
        """A card that the home has never had, or else the one that it had longest ago."""
        pile, seen = self.rules.pile, {key: at for at, key in enumerate(host.household.seen)}
        return Started(
            None if host.fixtures.seeded else min(range(len(pile)), key=lambda at: seen.get(pile[at].key, -1))
        )

    def introduce(self, host: Host) -> None:
        rules = self.rules
        assert rules.round is not None
        name, card = host.called(rules.speaker), rules.round.card
        if rules.human_reader:
            line = host.phrase(
                "yes_or_no.to_read", reader=host.name(rules.reader.colour), name=name, pile=card.pile, topic=card.topic
            )
            questions = (question.replace(ECHO, notice("commands.their_answer")) for question in card.questions)
            handout = (notice("commands.card_line", number=at, question=text) for at, text in enumerate(questions, 1))
            host.speak(line, tuple(handout))
        else:
            host.say(
                "yes_or_no.topic_solo" if rules.solo and not rules.answerer.partner else "yes_or_no.topic",
                name=name,
                topic=card.topic,
            )
        if rules.may_ring:
            host.add("yes_or_no.may_ring", names=join([host.name(colour) for colour in rules.may_ring]))
            if host.talk.told["yes_or_no.may_ring"] == 1:
                host.add("yes_or_no.how_to_ring", colour=rules.may_ring[0])

    def card_over(self, host: Host, now: Round) -> None:
        rules = self.rules
        if now.ringer:
            host.ring("move")
            host.say("yes_or_no.rang_first", name=host.name(now.ringer))
        elif not now.fault:
            host.ring("move")
            at_table = "yes_or_no.made_it_read" if rules.human_reader else "yes_or_no.made_it"
            host.say("yes_or_no.made_it_solo" if rules.solo else at_table, name=host.called(now.answerer))
        if rules.home and not rules.finished:
            host.say("yes_or_no.last_chance", home=join(map(host.name, rules.home)), name=host.name(rules.up))
        elif not rules.finished:
            self.standings(host)

    def standings(self, host: Host) -> None:
        rules = self.rules
        if rules.solo:
            host.say("yes_or_no.streak", count=rules.streak)
            return
        racing = (player.colour for player in rules.players if player.colour != rules.winner)
        colours = sorted(racing, key=rules.square, reverse=True)
        if not any(rules.squares.values()):
            host.say("yes_or_no.all_at_start")
            return
        places = []
        for square, group in groupby(colours, rules.square):
            names = join([host.name(colour) for colour in group])
            places.append(
                host.phrase("yes_or_no.on_square" if square else "yes_or_no.at_start", names=names, square=square)
            )
        host.speak(" ".join(places))

    def note_changes(self, host: Host, before: Rules) -> None:
        rules = self.rules
        for player in rules.players:
            if rules.square(player.colour) != before.square(player.colour):
                host.note("moved", player=player.colour, square=rules.square(player.colour))
        if rules.solo and not host.playing.practice:
            if rules.players[0].name != before.players[0].name:
                self.look_up_records(host)
            cast(Match, host.match).keep_records(host, before)

    def keep_records(self, host: Host, before: Rules) -> None:
        """As the streak grows or is taken back, so that a record counts even if the match is never finished."""
        if (best := max(self.rules.streak, self.home_best)) != best_streak(host.settings):
            host.keep("best_streak", str(best))
        member, best = host.state.household.member(self.runner), max(self.rules.streak, self.to_beat)
        if self.runner and best != (member.best_streak if member else 0):
            host.remember(Streak(self.runner, best, instead_of=before.streak))

    def between_cards(self, host: Host) -> None:
        rules = self.rules
        seconds = BETWEEN_CARDS * host.settings.patience_for(rules.answerer.colour) or None
        at_table = "yes_or_no.next_read" if rules.human_reader else "yes_or_no.next_up"
        host.say(self._next_step() if rules.solo else at_table, name=host.called(rules.speaker))
        if seconds is None:
            host.add("reader.say_ready")
        asking.wait(host, seconds)

    def _next_step(self) -> str:
        """How a run is about to get harder."""
        climbed = self.rules.climbed
        if climbed == NO_REPEATS_FROM and self.rules.rule("stock"):
            return "yes_or_no.climb_repeats"
        if climbed and (climbed + 1) % _SHARPER_EVERY == 0 and climbed < 2 * _SHARPER_EVERY:
            return "yes_or_no.climb_sharper"
        return "yes_or_no.climb_quicker" if climbed else "yes_or_no.next_solo"

    def tell_records(self, host: Host) -> None:
        streak = self.rules.streak
        if streak > self.to_beat:
            beats_all = self.runner and streak > self.home_best > self.to_beat
            host.add(
                "yes_or_no.home_record" if beats_all else "yes_or_no.own_best" if self.runner else "yes_or_no.new_best"
            )
            host.ring("win")
        elif self.to_beat:
            host.add("yes_or_no.best" if self.runner else "yes_or_no.home_best", count=self.to_beat)

    def wind_up(self, host: Host) -> None:
        rules = self.rules
        if rules.solo:
            host.say("yes_or_no.final_streak", count=rules.streak)
            self.tell_records(host)
        elif rules.winner:
            host.note("won", player=rules.winner)
            host.ring("win")
            host.say("yes_or_no.wins", name=host.name(rules.winner))
            self.standings(host)
        referee.recap(host)
