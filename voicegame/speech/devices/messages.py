"""What passes between the game and the sound device's process, besides `playback`'s items."""

from collections.abc import Mapping
from dataclasses import dataclass

from voicegame.speech.audio import Audio
from voicegame.speech.devices.choice import Fault, Kind


@dataclass(frozen=True)
class Open:
    wanted: Mapping[Kind, str | None]
    stall: float


@dataclass(frozen=True)
class Opened:
    names: dict[Kind, str]
    faults: dict[Kind, Fault]
    choices: dict[Kind, str]


@dataclass(frozen=True)
class Status:
    """Sent on every change, and every so often as a sign of life."""

    flowing: frozenset[Kind]


@dataclass(frozen=True)
class Moved:
    """The system has another default device than the one that was opened."""


@dataclass(frozen=True)
class Cut:
    pass


@dataclass(frozen=True)
class Duck:
    ducked: bool


@dataclass(frozen=True)
class Captured:
    heard: Audio
    # What left for the loudspeaker meanwhile.
    played: Audio
    # The end of `heard`, on the monotonic clock.
    at: float
