"""Knockout: how many lives there are, for the table or for one person."""

from dataclasses import dataclass, replace
from typing import Any

from voicegame.games.knockout.rules import MOST_LIVES, lives_of
from voicegame.games.knockout.view import words
from voicegame.host import choices, game
from voicegame.host.host import Host
from voicegame.host.page import Button, Choice
from voicegame.host.people import seating
from voicegame.host.people.household import OwnLives
from voicegame.host.state import Playing
from voicegame.language.acts import Act, Person
from voicegame.language.numbers import in_words, read_number
from voicegame.language.words import join
from voicegame.players import Player, everybody, with_person

LIVES = "lives"


@dataclass(frozen=True)
class Order(game.Order):
    # For all who have no number of their own. With none, it goes by age.
    lives_each: int | None = None

    def obey(self, host: Host[Any], act: Act) -> bool:
        if act.kind != LIVES:
            return False
        in_play = isinstance(host.scene, Playing)
        if in_play and host.heard.seat:
            host.refuse("people.not_from_phone")
        elif act.people:
            self._give(host, seating.people(host, act.people, absent_too=True), act, remembered=True)
        elif in_play or act.value in ("more", "fewer"):
            self._give(host, [*everybody(host.players)], act, remembered=False)
        elif (count := self._count(host, Player(""), act)) != 0:
            host.reorder(changed := replace(self, lives_each=count))
            choices.noted(host, self._each(host, count))
            if count is None and (own := [each for each in everybody(host.players) if each.lives]):
                changed._give(host, own, act, remembered=True)
        return True

    def _count(self, host: Host[Any], person: Player, act: Act) -> int | None:
        """None is the usual. It is zero if the host has had to refuse."""
        if act.value == "usual":
            return None
        step = {"more": 1, "fewer": -1}.get(act.value)
        count = lives_of(person, self.lives_each) + step if step else read_number(act.value or act.words[0]) or 0
        if not 0 < count <= MOST_LIVES:
            host.refuse("knockout.lives_limit", most=MOST_LIVES)
            return 0
        return count

    def _give(self, host: Host[Any], people: list[Player], act: Act, remembered: bool) -> None:
        if not (people or act.people):
            host.refuse("knockout.lives_for_whom")
        counts: dict[Player, int | None] = {}
        for person in people:
            if (count := self._count(host, person, act)) == 0:
                return
            counts[person] = count
        table = host.players
        for person, count in counts.items():
            table = with_person(table, person, replace(person, lives=count))
            if remembered and person.name:
                host.remember(OwnLives(person.name, count))
        for part in self._own(host, [replace(person, lives=count) for person, count in counts.items()]):
            host.add("knockout.lives_set", lives=part)
        if counts:
            host.read_back = True
            seating.change(host, table)

    def _own(self, host: Host[Any], people: list[Player]) -> list[str]:
        names: dict[int, list[str]] = {}
        for person in people:
            names.setdefault(lives_of(person, self.lives_each), []).append(host.called(person))
        return [
            host.phrase("knockout.lives_for" if count > 1 else "knockout.life_for", count=count, names=join(each))
            for count, each in names.items()
        ]

    @staticmethod
    def _each(host: Host[Any], count: int | None) -> str:
        key = {None: "knockout.usual_lives", 1: "knockout.life_each"}.get(count, "knockout.lives_each")
        return host.phrase(key, count=count)

    def summary(self, host: Host[Any], people: int) -> list[str]:
        each = [self._each(host, self.lives_each)] if self.lives_each else []
        return each + self._own(host, [person for person in everybody(host.players) if person.lives])

    def explain(self, host: Host[Any]) -> None:
        host.say("knockout.options")

    def own_choices(self, players: tuple[Player, ...]) -> list[Choice]:
        """A button for each person, which gives them one more, and after the most just one."""
        options = []
        for person in everybody(players):
            name, now = person.name or person.colour.title(), lives_of(person, self.lives_each)
            more, who = in_words(now % MOST_LIVES + 1), Person(person.name, colour="" if person.name else person.colour)
            says = words("own.says_lives", name=name, count=more)
            options.append(Button(words("own.lives", name=name, count=now), says, Act(LIVES, more, (who,))))
        return [Choice(words("choices.lives"), options)] * bool(options)
