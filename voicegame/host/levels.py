"""How well the computer plays, which is asked for in the same way in every game."""

from argparse import Namespace
from collections.abc import Mapping

from voicegame.host.page import Choice, words
from voicegame.host.settings import LEVELS, Level
from voicegame.language.patterns import COMMON


def first(flags: Namespace, kept: Mapping[str, str]) -> Level:
    return next((level for level in LEVELS if level == (flags.level or kept.get("level"))), "normal")


def named_in(text: str) -> Level | None:
    return next((level for level in LEVELS if level in COMMON.within(text, "levels")), None)


def choice(chosen: Level) -> Choice:
    return words.choice("level", **{level: level == chosen for level in LEVELS})
