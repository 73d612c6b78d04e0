"""How well the computer plays, which is asked for in the same way in every game."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from voicegame.host.game import Order
from voicegame.host.host import Host
from voicegame.host.page import Choice, words
from voicegame.host.settings import LEVELS, Level
from voicegame.host.state import Wishes
from voicegame.language.acts import Act


@dataclass(frozen=True)
class Levelled(Order):
    level: Level = field(default="normal", kw_only=True)


def first(flags: Namespace, kept: Mapping[str, str]) -> Level:
    return next((level for level in LEVELS if level == (flags.level or kept.get("level"))), "normal")


def chosen(wishes: Wishes) -> Level:
    return next((each.level for each in (*wishes.own_orders, *wishes.orders) if isinstance(each, Levelled)), "normal")


def choose(host: Host[Any], act: Act) -> Level:
    level = next(level for level in LEVELS if level == act.value)
    for order in host.wishes.orders:
        if isinstance(order, Levelled):
            host.reorder(replace(order, level=level))
    return level


def choice(chosen: Level) -> Choice:
    return words.choice("level", **{level: level == chosen for level in LEVELS})
