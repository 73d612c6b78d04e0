"""The forbidden words. Only whole words count, and they are never matched loosely."""

import re

YES_AND_NO = ("yes", "no")
FORBIDDEN = (*YES_AND_NO, "yeah", "yep", "nope", "nah")

# Ways of writing the same sounds: "yesss", "nooo", "yup".
_SPELLINGS = {
    "yes": "ye+s+(?:ir|iree|irree)?",
    "no": "no+(?:sir|ssir|siree)?",
    "yeah": "ye+a+h+|yeh",
    "yep": "y[eu]+p+",
    "nope": "no+pe",
    "nah": "na+h+",
}
_OTHERS = {"yup": "yep", "yessir": "yes", "nosir": "no"}
_ANY = re.compile(r"(?<![^\W_])(?:" + "|".join(f"(?P<{w}>{s})" for w, s in _SPELLINGS.items()) + r")(?![^\W_])", re.I)


def spellings(in_force: tuple[str, ...]) -> tuple[str, ...]:
    """The usual ways to write these words."""
    return (*in_force, *(other for other, word in _OTHERS.items() if word in in_force))


def forbidden_in(text: str, in_force: tuple[str, ...] = FORBIDDEN) -> tuple[str, ...]:
    return tuple(found.lastgroup for found in _ANY.finditer(text) if found.lastgroup and found.lastgroup in in_force)


def spelled_out(text: str) -> str:
    """The text with each forbidden word given by its letters, for when the host must not say one."""
    return _ANY.sub(lambda found: " ".join(found[0].upper()), text)
