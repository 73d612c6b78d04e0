"""A match of Yes or No: what the host says about the race."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import groupby

from voicegame.games.reader import asking, match, referee
from voicegame.games.reader.cards import ECHO
from voicegame.games.reader.rules import Round
from voicegame.games.yes_or_no.order import Order, best_streak
from voicegame.games.yes_or_no.rules import Rules, Started
from voicegame.games.yes_or_no.track import track
from voicegame.host.people.household import Seen, Streak
from voicegame.language.words import join
from voicegame.notices import notice

Host = match.Host

BETWEEN_CARDS = 4.0


@dataclass(frozen=True)
class Match(match.Match):
    rules: Rules
    # The best streak before this match, or since it was resumed.
    to_beat: int = 0

    def welcome(self, host: Host) -> None:
        if host.playing.practice:
            host.say("yes_or_no.practice")
        elif self.rules.solo:
            host.say("yes_or_no.welcome_solo")
        else:
            host.say("yes_or_no.welcome", middle=self.rules.setup.track.middle)
            if self.rules.human_reader:
                host.say("reader.help_reading")

    def welcome_back(self, host: Host) -> None:
        rules, best = self.rules, best_streak(host.settings)
        # A record that this match has already set is still its own to beat.
        host.match = replace(self, to_beat=max(best - 1, 0) if best == rules.streak else best)
        short = rules.setup.track == track(short=True)
        host.reorder(replace(host.order(Order), short=short, human_reader=rules.human_reader))
        host.say("reader.back", game=host.phrase(f"{host.playing.game.area}.title"))
        self.standings(host)
        if rules.phase != "between":
            self.introduce(host)

    def next_card(self, host: Host) -> None:
        referee.play(host, self.draw(host))
        now = host.match.rules.round
        assert now is not None
        host.note("card", player=now.answerer.colour, topic=now.card.topic)
        if not host.playing.practice:
            host.remember(Seen(now.card.key))
        host.match.introduce(host)
        host.ring("bell")

    def draw(self, host: Host) -> Started:
        """A card that the home has never had, or else the one that it had longest ago."""
        pile, seen = self.rules.pile, {key: at for at, key in enumerate(host.household.seen)}
        return Started(
            None if host.fixtures.seeded else min(range(len(pile)), key=lambda at: seen.get(pile[at].key, -1))
        )

    def introduce(self, host: Host) -> None:
        rules = self.rules
        assert rules.round is not None
        name, card = host.name(rules.answerer.colour), rules.round.card
        if rules.human_reader:
            line = host.phrase(
                "yes_or_no.to_read", reader=host.name(rules.reader.colour), name=name, pile=card.pile, topic=card.topic
            )
            questions = (question.replace(ECHO, notice("commands.their_answer")) for question in card.questions)
            handout = (notice("commands.card_line", number=at, question=text) for at, text in enumerate(questions, 1))
            host.speak(line, tuple(handout))
        else:
            host.say("yes_or_no.topic_solo" if rules.solo else "yes_or_no.topic", name=name, topic=card.topic)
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
            host.say("yes_or_no.made_it_solo" if rules.solo else at_table, name=host.name(now.answerer.colour))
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
        # As it grows, so that a record counts even if the match is never finished.
        if rules.solo and not host.playing.practice:
            if (best := max(rules.streak, self.to_beat)) != best_streak(host.settings):
                host.keep("best_streak", str(best))
            name = rules.players[0].name
            if name and rules.streak > (member.best_streak if (member := host.state.household.member(name)) else 0):
                host.remember(Streak(name, rules.streak))

    def between_cards(self, host: Host) -> None:
        rules = self.rules
        seconds = BETWEEN_CARDS * host.settings.patience_for(rules.answerer.colour) or None
        at_table = "yes_or_no.next_read" if rules.human_reader else "yes_or_no.next_up"
        host.say("yes_or_no.next_solo" if rules.solo else at_table, name=host.name(rules.answerer.colour))
        if seconds is None:
            host.add("reader.say_ready")
        asking.wait(host, seconds)

    def wind_up(self, host: Host) -> None:
        rules = self.rules
        if rules.solo:
            host.say("yes_or_no.final_streak", count=rules.streak)
            if rules.streak > self.to_beat:
                host.add("yes_or_no.new_best")
                host.ring("win")
            elif self.to_beat:
                host.add("yes_or_no.best", count=self.to_beat)
        elif rules.winner:
            host.note("won", player=rules.winner)
            host.ring("win")
            host.say("yes_or_no.wins", name=host.name(rules.winner))
            self.standings(host)
        referee.recap(host)
