"""Guess Who: its commands, and its words for a page."""

from dataclasses import replace
from enum import StrEnum, auto

from voicegame.bundle import bundled
from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.questions.names import find_names
from voicegame.games.guess_who.questions.reading import read_trait
from voicegame.host.page import PageWords
from voicegame.language.patterns import Command, Patterns

PATTERNS, words = Patterns(bundled("prompts/guess_who")), PageWords(bundled("prompts/guess_who"))


class BoardCommand(StrEnum):
    CHECK_CARD = auto()
    MY_CARD = auto()
    NEW_CARD = auto()
    SEEN = auto()
    SECRET = auto()
    CAN_ASK = auto()
    HINT = auto()
    ASKED = auto()
    RIVAL_ASKED = auto()
    LEFT = auto()
    COUNT = auto()
    DESCRIBE = auto()
    WHO_HAS = auto()
    DESCRIBE_ALL = auto()
    MORE = auto()
    RULED_OUT = auto()
    GIVE_UP = auto()
    OWN_BOARD = auto()
    NO_BOARD = auto()


def read_board_command(text: str, cast: Cast) -> Command[BoardCommand] | None:
    """ "Describe their hair" and "who is it?" are none: they are open questions."""
    for found in PATTERNS.matches(text, "board"):
        if found.intent == "describe_known":
            found = replace(found, intent=BoardCommand.DESCRIBE if find_names(found.rest, cast) else "")
        elif found.intent == "who_is":
            found = replace(found, intent=BoardCommand.WHO_HAS if read_trait(found.rest, cast) else "")
        if found.intent:
            return Command(BoardCommand(found.intent), found.who, found.rest)
    return None
