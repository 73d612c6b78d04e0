"""Reads a description: "Grandma: white hair and glasses", "Tom is a boy with a red cap"."""

import re
from functools import cache

from voicegame.bundle import bundled
from voicegame.games.guess_who.cast import NO, YES
from voicegame.games.new_cast.rules import Looks
from voicegame.language.lexicon import data, descriptive, entries, key, listed, spell
from voicegame.language.patterns import Patterns
from voicegame.language.players import LONGEST_NAME, as_name
from voicegame.language.words import bare

PATTERNS = Patterns(bundled("prompts/new_cast"))
_MOST_WORDS = 4


def read_description(text: str) -> tuple[str, Looks]:
    """The name is empty when the words are only looks. There are no looks if any part of them makes no sense."""
    written = PATTERNS.regex(r"(?i)^\W*(<opening>\W+)*").sub(
        "", re.sub(r"(?i)\b(\w+)['’]s (?=got|an? )", r"\1 is ", text)
    )
    tokens = re.findall(r"[^\W_]+(?:['’-][^\W_]+)*|[:,;.]", written)
    marked = ":" in tokens
    end = tokens.index(":") if marked else next((at for at, t in enumerate(tokens) if _ends_name(t, at)), len(tokens))
    name = " ".join(as_name(token) for token in tokens[:end] if token[0].isalnum())
    if len(name) > LONGEST_NAME:
        return "", ()
    looks = read_looks(" ".join(tokens[end:]))
    implied = [("gender", each) for each in ("man", "woman") if PATTERNS.regex(f"<{each}>( .*)?").fullmatch(bare(name))]
    return name, tuple(dict([*implied, *looks]).items()) if looks else ()


def read_looks(text: str) -> Looks:
    looks: list[tuple[str, str]] = []
    for part in PATTERNS.regex(r"[:,;.]|\b<joint>\b").split(text.lower()):
        said = " ".join(spell(part))
        looks += [("gender", sex) for word, sex in (("he", "man"), ("she", "woman")) if word in said.split()]
        said = PATTERNS.regex(r"^(<verb>( |$))*|( <trailer>)+$").sub("", said)
        lacks, said = said != (rest := PATTERNS.regex(r"^<lacks> (<verb> )*").sub("", said)), rest
        if len(said.split()) > _MOST_WORDS:
            return ()
        looks += _traits(said, lacks) if said else []
    return tuple(dict(looks).items())


def _ends_name(token: str, at: int) -> bool:
    word = " ".join(spell(token))
    kind = descriptive().get(key(token))
    # A name may be a word for a person, as Grandma is.
    return (
        not word
        or bool(PATTERNS.regex("(<verb>|<joint>|<lacks>)( .*)?").fullmatch(word))
        or (kind is not None and (kind != "people" or at > 0))
    )


@cache
def _usual() -> dict[str, str]:
    """The first of each list of words that mean the same, by the key of every one."""
    return {key(entry): entries(group)[0] for group in reversed(data("traits.same")) for entry in entries(group)}


def _traits(said: str, lacks: bool) -> list[tuple[str, str]]:
    said = _usual().get(key(said), said)
    *described, thing = said.split()
    colours = [
        word for word in described if key(word) in listed("traits.kinds.colours") | listed("traits.kinds.shades")
    ]
    if said == "bald" or (lacks and said == "hair"):
        return [] if lacks and said == "bald" else [("hair", "bald")]
    if lacks:
        return [(said, NO)]
    if (person := _usual().get(key(thing))) in ("man", "woman"):
        return [("gender", str(person)), *(trait for word in described for trait in _traits(word, False))]
    if thing in ("hair", "eyes") and described:
        colour = _usual().get(key(" ".join((*colours, thing))), " ".join((*colours, thing))).removesuffix(thing).strip()
        return [
            *[(thing, colour)] * bool(colours),
            *((f"{word} {thing}", YES) for word in described if word not in colours),
        ]
    if colours:
        # Whoever has a red hat has a hat.
        plain = " ".join(word for word in said.split() if word not in colours)
        return [(plain := _usual().get(key(plain), plain), YES), (" ".join((*colours, plain)), YES)]
    return [(said, YES)]
