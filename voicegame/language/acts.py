"""What people want of the host. docs/sentences.md has every kind, and each game declares its own beside these."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Self

from voicegame.players import Age


class Kinds(StrEnum):
    @staticmethod
    def _generate_next_value_(name: str, *_: Any) -> str:
        return name.lower().replace("_", "-")


class Kind(Kinds):
    # People are talking to each other.
    NONE = auto()
    # The words themselves are the game's move.
    MOVE = auto()
    CHAT = auto()
    CANNOT = auto()
    YES = auto()
    NO = auto()
    WAKE = auto()

    GAME = auto()
    LEVEL = auto()
    RIVAL = auto()
    START = auto()
    RESUME = auto()
    REMATCH = auto()
    PRACTISE = auto()
    FOR_REAL = auto()
    MENU = auto()
    PAUSE = auto()
    STOP = auto()
    QUIT = auto()
    UNDO = auto()
    CHALLENGE = auto()

    REPEAT = auto()
    HELP = auto()
    RULES = auto()
    GAMES = auto()
    SCORE = auto()
    RECORDS = auto()
    REVIEW = auto()
    PLAYERS = auto()
    PHONES = auto()
    MY_CARD = auto()
    NEW_CARD = auto()

    JOIN = auto()
    LEAVE = auto()
    SKIP = auto()
    AGAIN = auto()
    RENAME = auto()
    SAY_AS = auto()
    FORGET = auto()
    TEAM = auto()
    SAME = auto()
    ALONE = auto()
    CLEAR = auto()
    # Who is the youngest.
    FIRST = auto()

    LOUDER = auto()
    QUIETER = auto()
    FASTER = auto()
    SLOWER = auto()
    USUAL_SPEED = auto()
    VOICE = auto()
    MANNER = auto()
    CAPTIONS = auto()
    TYPING = auto()
    TIME = auto()


@dataclass(frozen=True)
class Person:
    """As much as was said of somebody."""

    name: str = ""
    age: Age | None = None
    colour: str = ""
    # Whoever is speaking.
    me: bool = False
    # Not the one of that name who is here already.
    another: bool = False


@dataclass(frozen=True)
class Act:
    kind: str
    value: str = ""
    # A rename has the old, and then the new.
    people: tuple[Person, ...] = ()
    # Only where words are the thing itself, as a question or a title is.
    words: tuple[str, ...] = ()
    chance: float = 1.0

    @classmethod
    def of(cls, label: str) -> Self:
        """From `level=easy`."""
        return cls(*label.partition("=")[::2])

    @property
    def label(self) -> str:
        return f"{self.kind}={self.value}" if self.value else self.kind


Acts = tuple[Act, ...]


def move(words: str, chance: float = 1.0) -> Act:
    return Act(Kind.MOVE, words=(words,), chance=chance)


def only(acts: Acts, *kinds: str) -> bool:
    """Also when there are none at all."""
    return all(act.kind in kinds for act in acts)


def find(acts: Acts, kind: str) -> Act | None:
    return next((act for act in acts if act.kind == kind), None)
