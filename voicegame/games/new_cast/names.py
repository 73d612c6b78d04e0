"""Names and titles, as they stand in a sentence."""

import re

from voicegame.games.new_cast.match import PATTERNS
from voicegame.language.acts import Person
from voicegame.language.words import bare, located

# Where some words start and end.
Place = tuple[int, int]
# The words in a name, or in a title or a value that is said on its own.
FEW = 3


def name_of(person: Person) -> str:
    """Less any words that no name has, such as the "my husband" that the model may leave on it."""
    name = PATTERNS.regex(r"(?i)^(<no_name>(\W+|$))+").sub("", person.name or person.colour.title())
    return name if is_name(name) else ""


def is_name(words: str) -> bool:
    return len(words.split()) <= FEW and bool(re.fullmatch(r"[^\W\d_][\w'’. -]*", words))


def place(name: str, text: str) -> Place | None:
    """Of its last mention, with any "'s". "Rick's wife" doesn't mention Rick."""
    wanted, said, places = bare(name).split(), located(text), []
    for at in reversed(range(len(said) - len(wanted) + 1) if wanted else ()):
        here = [word for word, _ in said[at : at + len(wanted)]]
        start, end = said[at][1].start(), said[at + len(wanted) - 1][1].end()
        owns = here[-1].endswith("'s") and PATTERNS.regex("(?i) <owned>").match(text, end)
        if not owns and " ".join(wanted) in (bare(" ".join(here)), bare(" ".join(here).removesuffix("'s"))):
            places.append((start, end))
    # "Sandy has sandy hair".
    return next((at for at in places if text.startswith(name, at[0])), next(iter(places), None))


def trimmed(text: str, lead: str = "lead_in") -> str:
    """ "Oh, it's Wilf, dear" is "Wilf"."""
    return PATTERNS.regex(rf"(?i)^\W*(<{lead}>\W+)*|(\W+<sign_off>)*\W*$").sub("", text)


def as_title(words: str) -> str:
    """The host says "the Hendersons", so a title has no article. It is a file's name, so it has few marks."""
    return " ".join(re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", trimmed(words.replace("&", " and "), "article")))
