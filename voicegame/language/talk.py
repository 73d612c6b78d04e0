"""Table talk, read by its meaning when no pattern fits."""

import re
from dataclasses import dataclass

from voicegame.language.lexicon import data
from voicegame.language.words import LONGEST, words

# Taking these wrongly would cost something.
_COSTLY = ("quit", "undo", "join", "leave", "skip", "rename", "challenge")
# The lead over the next kind: below the first a kind is only a guess, and a costly one needs the second.
_LIKELY, _SURE = 0.04, 0.11
_TERSE = 0.4


@dataclass(frozen=True)
class Remark:
    # A kind of `prompts/examples.toml`. It is `move` when nothing stands out.
    kind: str
    # Whether the host may act without checking.
    sure: bool


def read_remark(text: str) -> Remark:
    # This takes numpy, which typed play does without for as long as it can.
    from voicegame.language.vectors import is_namelike, nearest_kind

    said = words(text[:LONGEST])
    kind, score, lead = nearest_kind(text[:LONGEST])
    # Names and nonsense alone mean nothing, and one or two words must be very like an example.
    if all(is_namelike(word.partition("'")[0]) for word in said) or (len(said) < 3 and score < _TERSE):
        return Remark("move", False)
    if re.fullmatch(data("examples.opposites.jeer"), " ".join(said)):
        return Remark("none", True)
    if turned := _direction(kind, " ".join(said)):
        return Remark(turned, True)
    if lead < _LIKELY:
        return Remark(kind if kind in _COSTLY else "move", False)
    return Remark(kind, lead >= _SURE or kind not in (*_COSTLY, "none"))


def _direction(kind: str, said: str) -> str | None:
    """Opposites have nearly the same vectors, so the words decide: "so slow" is faster, and "go slow" is slower."""
    for opposites in data("examples.opposites.pairs"):
        found = [(match.start(), each) for each, words in opposites.items() if (match := re.search(words, said))]
        if kind in opposites and found:
            at, named = min(found)
            complaint = re.search(data("examples.opposites.complaint"), said[:at])
            return next(str(each) for each in opposites if (each == named) != bool(complaint))
    return None
