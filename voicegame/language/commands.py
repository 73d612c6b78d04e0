"""The few things that are listened for by themselves, before any reading."""

from voicegame.language.patterns import COMMON
from voicegame.language.words import LONGEST, bare


def read_confirmation(text: str) -> bool | None:
    """True for "final answer", and False for "wait"."""
    return {"yes": True, "no": False}.get(COMMON.label(text, "confirm"))


def is_wake(text: str) -> bool:
    return bool(COMMON.label(text, "standby"))


def is_wordless(text: str) -> bool:
    """Nothing but ums and laughter."""
    return all(COMMON.regex("<filler>").fullmatch(word) for word in bare(text[:LONGEST]).split())
