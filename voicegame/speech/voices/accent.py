"""For an American voice that learnt from British sounds, in which "caught" and "court" are the same word."""

import re
from collections.abc import Callable

# As eSpeak writes the British vowel of both words, the American one of "caught", and an "r".
_OR, _AW, _R = "\u0254\u02d0", "\u0252\u0252", "\u0279"
_SPELT_WITH_R = re.compile("[ao][aou]?r")


def americanised(sentence: str, sounds_of: Callable[[str], str]) -> str:
    """The sentence's sounds, with the "r" put in or left out where the voice would guess wrongly."""
    sounds = sounds_of(sentence)
    for word in re.findall("[a-z']+", sentence.lower()) if _OR in sounds else ():
        if not _SPELT_WITH_R.search(word):
            own = sounds_of(word)
            sounds = re.sub(rf"\b{re.escape(own)}\b", own.replace(_OR, _AW), sounds) if _OR in own else sounds
    # Unstressed, "your" comes out as "you".
    return sounds.replace(f"j{_OR} ", f"j{_OR}{_R} ")
