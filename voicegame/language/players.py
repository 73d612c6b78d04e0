"""Who is meant by a few words: "Sam", "green", "me", "two kids"."""

import re
from collections.abc import Sequence
from functools import cache

from voicegame.language.acts import Person
from voicegame.language.lexicon import data, entries
from voicegame.language.names import distance, sound_of
from voicegame.language.numbers import read_number
from voicegame.language.words import bare
from voicegame.players import COLOURS, Age

LONGEST_NAME = 20


def read_people(written: str, age: Age | None = None) -> tuple[list[Person], int]:
    """Those whom the words stand for, and how many they say that there are in all, as "four of us" does."""
    said = bare(written).split()
    nouns = {role for word in said for role in ("me", "child", "adult", "all", "one") if word in _listed(role)}
    numbers = [number for word in said if (number := read_number(word)) is not None]
    if not all(read_number(word) is not None or word in COLOURS or word in _listed("unnamed") for word in said):
        return [Person(as_name(written)[:LONGEST_NAME].strip(), age)], 0
    count = min(numbers[0], 99) if numbers and not (said[1:2] and said[1].startswith("year")) else 1
    if "all" in nouns and "one" not in nouns:
        return [], count
    age = age or ("child" if "child" in nouns else "adult" if "adult" in nouns else None)
    colour = next((word for word in said if word in COLOURS), "")
    return [Person("", age, colour, me=nouns == {"me"})] * (1 if colour else count), 0


def as_name(written: str) -> str:
    return re.sub(r"(?<=')S\b", "s", written.title()) if written.islower() or written.isupper() else written


def as_known(name: str, known: Sequence[str], spoken: bool) -> str | None:
    """The known name that this is. A recogniser may spell it otherwise, or get a sound of it wrong."""
    same = next((other for other in known if bare(other) == bare(name)), None)
    if same or not spoken or not name:
        return same
    sound = sound_of(name)
    near = {other for other in known if distance(sound, sound_of(other)) <= (1 if len(sound) > 3 else 0.5)}
    return near.pop() if len(near) == 1 else None


def says(word: str, role: str) -> bool:
    return bare(word) in _listed(role)


@cache
def _listed(role: str) -> frozenset[str]:
    roles = ("me", "child", "adult", "all", "one", "small") if role == "unnamed" else (role,)
    return frozenset(entry for each in roles for entry in entries(data(f"roll.{each}")))
