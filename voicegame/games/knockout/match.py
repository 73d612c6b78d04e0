"""A match of Knockout: what the host says about it."""

from dataclasses import dataclass

from voicegame.games.knockout.bursts import next_burst
from voicegame.games.knockout.rules import MOST_QUESTIONS, Rules
from voicegame.games.reader import asking, match, referee, topics
from voicegame.games.reader.order import Order
from voicegame.games.reader.rules import Round
from voicegame.host.people.household import Seen
from voicegame.language.words import join
from voicegame.players import everybody

Host = match.Host

# The reader speaks a twentieth faster after each so many questions.
_QUICKENING = 40


@dataclass(frozen=True)
class Match(match.Match):
    rules: Rules

    @property
    def pace(self) -> float:
        return super().pace + self.rules.put // _QUICKENING / 20

    def addressed(self, host: Host, question: str) -> str:
        now = self.rules.round
        assert now is not None
        if now.asked or now.warning:
            return question
        scene = topics.scene(now.card)
        plain = "knockout.to" if topics.speaks_for_itself(now.card) else "knockout.on_topic"
        key = "knockout.in_scene" if scene else plain
        return host.phrase(key, name=host.called(now.answerer), question=question, scene=scene, topic=now.card.topic)

    def welcome(self, host: Host) -> None:
        if tied := self.rules.setup.tied:
            host.say("knockout.tie_break", names=join(map(host.name, tied)))
        else:
            host.say("knockout.welcome")
        if self.rules.handicapped and any(each.age == "child" for each in everybody(self.rules.still_in)):
            host.add("knockout.handicap")

    def welcome_back(self, host: Host) -> None:
        host.say("reader.back", game=host.phrase("knockout.title"))
        self.standings(host)

    def next_card(self, host: Host) -> None:
        fired = next_burst(self.rules, host.order(Order).cards, host.household.seen, host.chance("burst"))
        referee.play(host, fired)
        host.note("card", player=fired.colour, topic=fired.card.topic)
        host.remember(Seen(fired.card.questions[0]))

    def introduce(self, host: Host) -> None:
        if (now := self.rules.round) and (now.asked or now.warning):
            host.say("knockout.still", name=host.called(now.answerer))
        host.ask_again()

    def card_over(self, host: Host, now: Round) -> None:
        lives, name = self.rules.lives(self.rules.answerer), host.name(now.answerer.colour)
        if now.fault and now.answerer.age == "child":
            host.add(
                ("knockout.child_out", "knockout.child_last_life", "knockout.child_lives")[min(lives, 2)], count=lives
            )
        elif now.fault:
            host.add(
                ("knockout.out", "knockout.last_life", "knockout.lives_left")[min(lives, 2)], name=name, count=lives
            )
        if now.fault and not lives and len(self.rules.still_in) == 2:
            host.say("knockout.final", names=join(host.name(player.colour) for player in self.rules.still_in))

    def standings(self, host: Host) -> None:
        rules = self.rules
        for count in sorted({*map(rules.lives, rules.still_in)}, reverse=True):
            names = join(host.name(player.colour) for player in rules.still_in if rules.lives(player) == count)
            host.add("knockout.with_lives" if count > 1 else "knockout.with_one", names=names, count=count)

    def note_changes(self, host: Host, before: Rules) -> None:
        full = {player.colour: before.all_lives(player) for player in before.players}
        changed = any(full.get(each.colour) not in (None, self.rules.all_lives(each)) for each in self.rules.players)
        if changed and any(self.rules.lost.values()):
            host.add("knockout.as_it_stands")
            self.standings(host)
        for player in before.still_in:
            if any(each.colour == player.colour and not self.rules.lives(each) for each in self.rules.players):
                host.note("out", player=player.colour)

    def between_cards(self, host: Host) -> None:
        if self.rules.round and self.rules.round.fault:
            asking.wait(host, asking.to_dispute(host))
        else:
            self.next_card(host)

    def wind_up(self, host: Host) -> None:
        rules = self.rules
        names = join(map(host.name, rules.winners))
        for colour in rules.winners:
            host.note("won", player=colour)
        host.ring("win")
        if len(rules.still_in) > 1:
            host.say("knockout.time", count=MOST_QUESTIONS)
            host.add("knockout.shared" if len(rules.winners) > 1 else "knockout.most_lives", names=names)
        else:
            host.say("knockout.wins" if names else "knockout.nobody", names=names)
        if len(rules.players) > 2 and not rules.setup.tied:
            out = sorted((each for each in rules.players if not rules.lives(each)), key=rules.waited)
            if out:
                host.add("knockout.runners_up", names=join(host.name(player.colour) for player in out))
        referee.recap(host)
