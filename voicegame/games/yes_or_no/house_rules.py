"""The house rules of Yes or No, set at the menu or in a game."""

from collections.abc import Sequence
from typing import Any

from voicegame.games.yes_or_no.rules import HOUSE_RULES, HouseRule
from voicegame.games.yes_or_no.wording import PATTERNS
from voicegame.host.host import Host

# When each is off, and when it is on.
LINES: dict[HouseRule, tuple[str, str]] = {
    "slang": ("yes_or_no.slang_off", "yes_or_no.slang_on"),
    "bling": ("yes_or_no.bling_off", "yes_or_no.bling_on"),
    "unsure": ("yes_or_no.unsure_off", "yes_or_no.unsure_on"),
    "gesture": ("yes_or_no.gestures_allowed", "yes_or_no.gesture_on"),
    "if": ("yes_or_no.if_off", "yes_or_no.if_on"),
    "repeat": ("yes_or_no.repeat_off", "yes_or_no.repeat_on"),
}


def change_in(text: str) -> tuple[HouseRule, bool] | None:
    name, _, way = next((found.intent for found in PATTERNS.matches(text, "house")), "").partition("_")
    return next(((rule, way == "on") for rule in HOUSE_RULES if rule == name), None)


def read_out(host: Host[Any], off: Sequence[HouseRule]) -> None:
    host.say("yes_or_no.house_rules", count=len(HOUSE_RULES))
    for rule in HOUSE_RULES:
        host.add(LINES[rule][rule not in off])
    host.say("yes_or_no.house_rules_how")
