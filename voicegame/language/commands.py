"""The commands that mean the same in every game."""

from enum import StrEnum, auto

from voicegame.language.patterns import COMMON
from voicegame.language.patterns import Command as Command
from voicegame.language.replies import read_answer
from voicegame.language.words import LONGEST, bare


class Query(StrEnum):
    """The menu and each game answer these in their own way."""

    HELP = auto()
    RULES = auto()
    HOUSE_RULES = auto()
    SCORE = auto()
    UNDO = auto()
    SKIP = auto()


class Request(StrEnum):
    REPEAT = auto()
    PAUSE = auto()
    QUIT = auto()
    STOP = auto()
    MENU = auto()
    INVITATION = auto()
    RECORDS = auto()
    PLAYERS = auto()
    ADD = auto()
    REMOVE = auto()
    RENAME = auto()
    FORGET = auto()


class Preference(StrEnum):
    FASTER = auto()
    SLOWER = auto()
    USUAL_SPEED = auto()
    LOUDER = auto()
    QUIETER = auto()
    BRIEF = auto()
    CHATTY = auto()
    VOICE = auto()
    CAPTIONS_ON = auto()
    CAPTIONS_OFF = auto()
    TIMED_TYPING = auto()
    UNTIMED_TYPING = auto()
    NO_TIMER = auto()
    USUAL_TIME = auto()
    TIMES = auto()
    MORE_TIME = auto()
    LESS_TIME = auto()


General = Query | Request | Preference
_GENERAL: dict[str, General] = {**Query.__members__, **Request.__members__, **Preference.__members__}


def read_general(text: str) -> Command[General] | None:
    if found := next(COMMON.matches(text, "anywhere"), None):
        return Command(_GENERAL[found.intent.upper()], found.who, found.rest)
    again = read_answer(text) == "repeat" and not COMMON.regex("<not_repeat>").search(bare(text[:LONGEST]))
    return Command(Request.REPEAT) if again else None


def read_confirmation(text: str) -> bool | None:
    """True for "final answer", and False for "wait"."""
    found = next(COMMON.matches(text, "confirm"), None)
    return found.intent == "final" if found else None


def says(text: str, *sections: str) -> bool:
    return any(COMMON.matches(text, *sections))


def is_wake(text: str) -> bool:
    return says(text, "standby")


def is_wordless(text: str) -> bool:
    """Nothing but ums and laughter."""
    return all(COMMON.regex("<filler>").fullmatch(word) for word in bare(text[:LONGEST]).split())
