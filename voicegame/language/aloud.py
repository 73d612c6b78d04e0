"""Rewrites a line as a person would read it out: symbols in words, and names by their sound."""

import re
import unicodedata
from collections.abc import Mapping

from voicegame.language.lexicon import data, entries
from voicegame.language.words import words

_UNSPOKEN = re.compile(r"""[^\w\s.,;:!?…'"‘’“”()\-–—\u0300-\u036f]|_""")


def aloud(line: str, sounds: Mapping[str, str]) -> str:
    if sounds:
        names = "|".join(map(re.escape, sorted(sounds, key=len, reverse=True)))
        line = re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: sounds[name[0]], line)
    return re.sub(r" (?=[.,?!])", "", " ".join(_UNSPOKEN.sub(" ", _in_words(line)).split()))


def unspoken(line: str) -> str:
    """The symbols that have no words."""
    return "".join(symbol for symbol in dict.fromkeys(_UNSPOKEN.findall(_in_words(line))) if symbol.isprintable())


def sayable(text: str) -> str:
    """A name or a topic of nothing but symbols would leave a hole in its line, so they are named: "black star"."""
    if not text or words(text):
        return text
    symbols = [symbol for symbol in dict.fromkeys(text) if unicodedata.category(symbol)[0] in "PS"]
    return ", ".join(filter(None, (unicodedata.name(each, "").lower() for each in symbols[:3]))) or data("aloud.blank")


def _in_words(line: str) -> str:
    for pattern, said in data("aloud.symbols").items():
        line = re.sub(pattern, said, line)
    return re.sub(r"\b([A-Z][a-z]+) ([IVX]+)\b", _ruler, line)


def _ruler(found: re.Match[str]) -> str:
    numeral = data("aloud.numerals").get(found[2])
    if numeral is None or found[1] not in entries(data("aloud.rulers")):
        return found[0]
    return str(data("aloud.ruler").format(name=found[1], numeral=numeral))
