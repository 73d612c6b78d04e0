"""Yes or No: the choices that set it up."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from voicegame.games.yes_or_no import house_rules
from voicegame.games.yes_or_no.cards import Card
from voicegame.games.yes_or_no.rules import HOUSE_RULES, HouseRule
from voicegame.games.yes_or_no.wording import PATTERNS, words
from voicegame.host import game
from voicegame.host.host import Host
from voicegame.host.page import Button
from voicegame.host.settings import Settings
from voicegame.language.commands import Query, read_general
from voicegame.notices import Problem


@dataclass(frozen=True)
class Order(game.Order):
    cards: tuple[Card, ...]
    short: bool = False
    human_reader: bool = False
    rules_off: tuple[HouseRule, ...] = ()

    flags: ClassVar = {
        "--short": {"action": "store_true", "help": "Yes or No: the short track"},
        "--reader": {"choices": ("computer", "human"), "help": "Yes or No: who reads the cards"},
        "--house-rules-off": {"nargs": "+", "choices": HOUSE_RULES, "metavar": "RULE", "help": ", ".join(HOUSE_RULES)},
    }

    @classmethod
    def first(cls, shelf: game.Shelf, flags: Namespace, kept: Mapping[str, str]) -> Self:
        if flags.command == "play" and flags.reader == "human" and len(flags.players) < 2:
            raise Problem("commands.reader_needs_two")
        return cls(shelf.of(Card), flags.short, flags.reader == "human", tuple(flags.house_rules_off or ()))

    def choose(self, host: Host[Any], text: str) -> list[str]:
        options, order, said = PATTERNS.within(text, "options"), self, []
        if {"full", "short"} & {*options}:
            order = replace(order, short="full" not in options)
            said.append(host.phrase("yes_or_no.chose_short" if order.short else "yes_or_no.chose_full"))
        if {"computer_reader", "human_reader"} & {*options}:
            order = replace(order, human_reader="computer_reader" not in options)
            said.append(host.phrase("yes_or_no.chose_human" if order.human_reader else "yes_or_no.chose_computer"))
        if said:
            host.reorder(order)
        return said

    def obey(self, host: Host[Any], text: str) -> bool:
        query = found.intent if (found := read_general(text)) else None
        if change := house_rules.change_in(text):
            self.set_rule(host, *change)
        elif query == Query.HOUSE_RULES:
            house_rules.read_out(host, self.rules_off)
        elif (
            query == Query.SCORE
            and best_streak(host.settings)
            and not any(r.game for r in host.state.household.results)
        ):
            host.say("yes_or_no.best_streak", count=best_streak(host.settings))
        else:
            return False
        return True

    def set_rule(self, host: Host[Any], rule: HouseRule, on: bool) -> None:
        others = tuple(other for other in self.rules_off if other != rule)
        host.reorder(replace(self, rules_off=others if on else (*others, rule)))
        host.say(house_rules.LINES[rule][on])

    def summary(self, host: Host[Any], people: int) -> list[str]:
        if people < 2:
            return [host.phrase("yes_or_no.for_streak")]
        parts = {"yes_or_no.on_short": self.short, "yes_or_no.you_read": self.human_reader}
        return [host.phrase(key) for key, applies in parts.items() if applies]

    def explain(self, host: Host[Any]) -> None:
        host.say("yes_or_no.options")

    def buttons(self, people: int) -> list[Button]:
        keys = ("full" if self.short else "short", "computer_reader" if self.human_reader else "human_reader")
        return words.buttons(*keys) if people > 1 else []


def best_streak(settings: Settings) -> int:
    kept = dict(settings.kept).get("best_streak", "")
    return int(kept) if kept.isdecimal() and len(kept) < 10 else 0
