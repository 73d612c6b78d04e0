"""What the table calls out, and the reader's words for a page."""

from dataclasses import dataclass
from enum import auto

from voicegame.bundle import bundled
from voicegame.host.page import PageWords
from voicegame.language.acts import Kinds
from voicegame.language.patterns import Patterns
from voicegame.language.words import LONGEST, bare

PATTERNS, words = Patterns(bundled("prompts/reader")), PageWords(bundled("prompts/reader"))


class Own(Kinds):
    SAID_IT = auto()
    NODDED = auto()
    DODGED = auto()
    NOT_ME = auto()
    RING = auto()
    RULING = auto()
    # The word alone, or with words that made no sense.
    REFEREE = auto()
    # The answerer asks what the question means.
    EXPLAIN = auto()
    ALLOW = auto()
    BAN = auto()
    BLING = auto()
    HANDICAP = auto()
    TOPIC = auto()
    # Only a human reader's table needs these.
    MADE_IT = auto()
    FAULT = auto()
    READ_CARD = auto()


@dataclass(frozen=True)
class Bling:
    # Empty when the caller gave none.
    colour: str
    # What was said ahead of the call, and after it.
    before: str
    after: str


def to_referee(text: str) -> str | None:
    """The words after "referee", or None when the utterance doesn't start so."""
    found = PATTERNS.regex(r"(?is)\W*((<filler>|hey|ok|okay)\W+)*<referee>(['’]s)?\b\W*(?P<rest>.*)").fullmatch(
        text[:LONGEST]
    )
    return found["rest"] if found else None


def read_bling(text: str, awaited: bool) -> Bling | None:
    """The first call of "bling". Words that only sound like it count with a colour, and when a call is `awaited`."""
    said = bare(text[:LONGEST]) + " "
    word = "<bling>" if awaited else "(bling|blink)"
    colour = "(?P<colour><colour>|read|blew)"
    ways = (rf"\b({word} )+((from|its|im|for) )?{colour} ", rf"\b{colour} {word} ", r"\b(bling )+")
    # A bare "bling" comes last, so it is chosen only if it starts before every call with a colour.
    found = min(filter(None, (PATTERNS.regex(way).search(said) for way in ways)), key=lambda f: f.start(), default=None)
    if found is None:
        return None
    heard = found.groupdict().get("colour", "")
    named = {"read": "red", "blew": "blue"}.get(heard, heard)
    return Bling(named, said[: found.start()].strip(), said[found.end() :].strip())
