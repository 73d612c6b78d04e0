"""The choices that set the reader up: its cards, its level and the house rules."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from voicegame.games.reader import house_rules, topics
from voicegame.games.reader.cards import Card
from voicegame.games.reader.rules import HOUSE_RULES, STRICT, HouseRule, Rules
from voicegame.games.reader.wording import Own, words
from voicegame.host import game, levels
from voicegame.host.host import Host
from voicegame.host.page import Button, Choice
from voicegame.language.acts import Act
from voicegame.players import COLOURS, Player


@dataclass(frozen=True)
class Order(levels.Levelled):
    cards: tuple[Card, ...]
    rules_off: tuple[HouseRule, ...] = STRICT
    # Requests for cards, which the next match takes up.
    wanted: tuple[Act, ...] = ()

    flags: ClassVar = {
        "--house-rules-off": {"nargs": "+", "choices": HOUSE_RULES, "metavar": "RULE", "help": ", ".join(HOUSE_RULES)},
        "--house-rules-on": {"nargs": "+", "choices": HOUSE_RULES, "metavar": "RULE", "help": ", ".join(STRICT)},
    }

    @classmethod
    def first(cls, shelf: game.Shelf, flags: Namespace, kept: Mapping[str, str]) -> Self:
        lenient = (rule for rule in STRICT if flags.command == "play" and rule not in (flags.house_rules_on or ()))
        return cls(shelf.of(Card), (*lenient, *(flags.house_rules_off or ())), level=levels.first(flags, kept))

    @property
    def rules_on(self) -> tuple[HouseRule, ...]:
        return tuple(rule for rule in HOUSE_RULES if rule not in self.rules_off)

    def obey(self, host: Host[Any], act: Act) -> bool:
        if act.kind in house_rules.CHANGES:
            self.set_rule(host, *house_rules.change_by(act))
        elif act.kind == Own.TOPIC:
            if topics.promise(host, act, self.cards):
                host.reorder(replace(self, wanted=(*self.wanted, act)[-len(COLOURS) :]))
        elif act.label == "rules=house":
            house_rules.read_out(host, self.rules_on)
        else:
            return False
        return True

    def set_rule(self, host: Host[Any], rule: HouseRule, on: bool) -> None:
        others = tuple(other for other in self.rules_off if other != rule)
        host.reorder(replace(self, rules_off=others if on else (*others, rule)))
        host.say(house_rules.LINES[rule][on])

    def follow(self, host: Host[Any], rules: Rules) -> None:
        """After a match is resumed, "play again" means the same again."""
        off = tuple(rule for rule in HOUSE_RULES if not rules.rule(rule))
        host.reorder(replace(self, level=rules.setup.level, rules_off=off))

    def summary(self, host: Host[Any], people: int) -> list[str]:
        return levels.summary(host, self.level)

    def explain(self, host: Host[Any]) -> None:
        host.say("reader.options")

    def choices(self, people: int) -> list[Choice]:
        rules = []
        for rule in HOUSE_RULES:
            on = rule in self.rules_on
            says = words("says.rule_off" if on else "says.rule_on", rule=rule)
            rules.append(Button(words(f"rules.{rule}"), says, house_rules.act_for(rule, not on), chosen=on))
        return [levels.choice(self.level), Choice(words("choices.rules"), rules, folded=True)]

    def own_choices(self, players: tuple[Player, ...]) -> list[Choice]:
        return levels.own_choice(players)

    def kept(self) -> Mapping[str, str]:
        return {"level": self.level}
