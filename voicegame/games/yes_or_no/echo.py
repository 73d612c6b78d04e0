"""The heart of a reply, for a card that throws it back: "I like pizza" gives "pizza"."""

from voicegame.games.yes_or_no.wording import PATTERNS
from voicegame.language.forbidden import forbidden_in
from voicegame.language.words import bare

MOST_WORDS = 4
MOST_LETTERS = 40


def echo(reply: str) -> str:
    """Empty when the reply has no short phrase that would sound right in the reader's mouth."""
    phrase = PATTERNS.regex("^(<echo_lead> )+|( <echo_tail>)+$").sub("", reply)
    said = phrase.split()
    if len(said) > MOST_WORDS or len(phrase) > MOST_LETTERS or forbidden_in(phrase):
        return ""
    if any(PATTERNS.regex("<echo_never>").fullmatch(bare(word)) for word in said):
        return ""
    return " ".join("your" if word in ("my", "our") else word for word in said)
