"""What every recogniser offers."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Protocol

from voicegame.speech.audio import Audio


@dataclass(frozen=True)
class Meanings:
    """What can be meant now."""

    # What a wording turns on: names, traits, answers, commands.
    phrases: tuple[str, ...]
    # Equal for two wordings that mean the same, and None for one that means nothing now.
    of: Callable[[str], Hashable | None]
    # Other words that may stand around the phrases.
    fillers: tuple[str, ...] = ()
    # Whether a move is due, so that doubtful words are worth hearing again.
    due: bool = False
    # Given when people may say anything at all: a few sentences with the words and names that are likely.
    primer: str = ""


@dataclass(frozen=True)
class Transcript:
    # Empty when nobody spoke.
    text: str = ""
    # When the text is `meant`, the chance that it means what the speaker did. Otherwise, how clear its words were.
    confidence: float = 1.0
    # Those of the weighed words that were said beyond fair doubt, and those that are too close to call.
    sure: tuple[str, ...] = ()
    close: tuple[str, ...] = ()
    # Whether the text has one of the meanings.
    meant: bool = False
    # The chance that the speaker has more to say.
    unfinished: float = 0.0


class Recogniser(Protocol):
    def recognise(
        self,
        audio: Audio,
        meanings: Meanings | None = None,
        weigh: tuple[str, ...] = (),
        stale: Callable[[], bool] = bool,
    ) -> Transcript:
        """Choose among the `meanings` without forcing one, and weigh each of `weigh` against its sound-alikes.

        Once it is `stale`, nobody will read the result.
        """
        ...
