"""The house rules, set at the menu or in a game."""

from collections.abc import Sequence
from typing import Any

from voicegame.games.reader.rules import HOUSE_RULES, HouseRule
from voicegame.games.reader.wording import Own
from voicegame.host.host import Host
from voicegame.language.acts import Act

# When each is off, and when it is on.
LINES: dict[HouseRule, tuple[str, str]] = {
    "slang": ("reader.slang_off", "reader.slang_on"),
    "bling": ("reader.bling_off", "reader.bling_on"),
    "unsure": ("reader.unsure_off", "reader.unsure_on"),
    "gesture": ("reader.gestures_allowed", "reader.gesture_on"),
    "if": ("reader.if_off", "reader.if_on"),
    "repeat": ("reader.repeat_off", "reader.repeat_on"),
    "stock": ("reader.stock_off", "reader.stock_on"),
    "grunts": ("reader.grunts_off", "reader.grunts_on"),
    "handicap": ("reader.handicap_off", "reader.handicap_on"),
}
# These are no faults, and so are turned on and off, where the others are banned and allowed.
_SWITCHES = (Own.BLING, Own.HANDICAP)
CHANGES = (Own.ALLOW, Own.BAN, *_SWITCHES)


def change_by(act: Act) -> tuple[HouseRule, bool]:
    switch = act.kind in _SWITCHES
    rule = next(rule for rule in HOUSE_RULES if rule == (act.kind if switch else act.value))
    return rule, act.value == "on" if switch else act.kind == Own.BAN


def act_for(rule: HouseRule, on: bool) -> Act:
    return Act(rule, "on" if on else "off") if rule in _SWITCHES else Act(Own.BAN if on else Own.ALLOW, rule)


def read_out(host: Host[Any], on: Sequence[HouseRule]) -> None:
    host.told("rules")
    host.say("reader.house_rules", count=len(HOUSE_RULES))
    for rule in HOUSE_RULES:
        host.add(LINES[rule][rule in on])
    host.say("reader.house_rules_how")
