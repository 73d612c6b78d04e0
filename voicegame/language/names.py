"""How names sound: which are alike, and which are not said as they are spelt."""

import re
from functools import lru_cache

from voicegame.language.lexicon import data
from voicegame.language.words import words

# English spelling to rough sound, in order. Capitals are sounds that take two letters.
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        (r"^sean", "shon"),
        (r"au|aw(?![aeiou])", "o"),
        (r"ph", "f"),
        (r"^kn", "n"),
        (r"^wr", "r"),
        (r"chr", "kr"),
        (r"chl", "kl"),
        (r"t?ch|sh", "S"),
        (r"^th(?=om|er)", "t"),
        (r"th", "T"),
        (r"c(?=[eiy])|z", "s"),
        (r"qu", "kw"),
        (r"ck|c|q", "k"),
        (r"x", "ks"),
        (r"^geo", "jo"),
        (r"gh|h", ""),
        (r"(.)\1", lambda match: {"e": "i", "o": "u"}.get(match[1], match[1])),
        (r"(?<=..)(ey|ie)$|y|(?<=^.o)e$", "i"),
        (r"(?<=[aeiou][^aeiou])e$", ""),
        (r"(?<=...)(er|ar|ur)$", "a"),
        (r"ew|ou", "u"),
        (r"ow$", "o"),
        (r"ai|ei", "a"),
    ]
]
_ONSET = re.compile(r"^[^aeiou]?")
# Sounds that a noisy room blurs together.
_BLURRED = str.maketrans("bdgvmeiouT", "ptkfnaaaat")


@lru_cache(maxsize=4096)
def sound_of(name: str) -> str:
    sound = "".join(words(name)).replace("'", "")
    for pattern, replacement in _SOUNDS:
        sound = pattern.sub(replacement, sound)  # type: ignore[call-overload]
    return sound or name


def distance(a: str, b: str) -> float:
    """How far apart two sounds are: a blurred sound counts a half, and any other change one."""
    from rapidfuzz.distance import OSA

    return (OSA.distance(a, b) + OSA.distance(a.translate(_BLURRED), b.translate(_BLURRED))) / 2


def sound_alike(a: str, b: str) -> bool:
    """Whether a listener might take one name for the other."""
    first, second = sound_of(a), sound_of(b)
    if first == second:
        return True
    if abs(len(first) - len(second)) > 1 or re.findall(r"\d+", a) != re.findall(r"\d+", b):
        return False
    shorter = min(len(first), len(second))
    rhyme = _ONSET.sub("", first) == _ONSET.sub("", second) and len(_ONSET.sub("", first)) > 1
    # Eric and Erica.
    if rhyme or (shorter >= 4 and first.rstrip("aeiou") == second.rstrip("aeiou")):
        return True
    return distance(first, second) <= (1 if shorter >= 5 else 0.5)


def respelt(name: str) -> str:
    plain = sound = "".join(words(name))
    for pattern, replacement in data("names.respellings").items():
        sound = re.sub(pattern, replacement, sound)
    return name if sound == plain else sound.title()
