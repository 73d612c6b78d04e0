"""What the words at the edge of a table are: headings for traits, or people's names."""

import re

from voicegame.language.lexicon import descriptive, key, listed, plain_words
from voicegame.language.words import words
from voicegame.storage.spreadsheets.text import tidy

_COLUMNS = ("gender", "age", "is_a", "is", "holders", "parts", "favourite")


def as_heading(cell: str) -> str:
    """ "hasGlasses", "has_glasses" and "Has glasses?" are all the same."""
    heading = tidy(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", cell).lower().replace("_", " ")).strip("?:.*# ")
    glued = re.fullmatch(r"(has|is|wears)(\w{3,})", heading)
    return f"{glued[1]} {glued[2]}" if glued and key(glued[2]) in descriptive() else heading


def is_trait(cell: str) -> bool:
    """A word for a person, such as Grandma, is as likely to be a name."""
    said = key(as_heading(cell)).split()
    known = any(descriptive().get(word) in ("things", "adjectives") for word in said)
    named = any(word in listed(f"traits.columns.{column}") for column in _COLUMNS for word in said)
    return known or named or (len(said) > 1 and said[0] in listed("traits.kinds.verbs") | {"has", "is", "can"})


def is_name(cell: str) -> bool:
    named = (word not in plain_words() or descriptive().get(key(word)) == "people" for word in words(cell))
    return any(named) and not is_trait(cell)
