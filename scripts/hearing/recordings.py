"""The data folder's recordings, how they are parted, and what a kitchen does to them.

`speech/` and `training/` each hold `manifest.tsv` (path, set, speaker, text), and FLAC files in `noise/` and `rooms/`.
"""

import csv
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile
import soxr
from numpy.random import Generator
from scipy.signal import fftconvolve

from scripts.hearing import made_up
from voicegame.speech.audio import RATE, Audio

KITCHEN_DB = 10
_TRAINING_NOISES = ("dishes", "exercise_bike", "jazz_music")
_ONLY_FOR_FIGURES = ("dialogue", "sounds", "talk")

# Training hears the first part, the calibration is fitted on the second, and figures come from the third.
Part = Literal["training", "calibration", "figures"]


@dataclass(frozen=True, eq=False)
class Recording:
    group: str
    speaker: str
    text: str
    audio: Audio


def words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9']+", text.lower().replace("’", "'"))


def part_of(group: str, speaker: str) -> Part:
    """By the speaker's name alone, so that somebody who is in two folders is in the same part of both."""
    if group in _ONLY_FOR_FIGURES:
        return "figures"
    tenth = zlib.crc32(speaker.encode()) % 10
    return "figures" if tenth < 2 else "calibration" if tenth == 2 else "training"


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def read_speech(folder: Path, part: Part) -> list[Recording]:
    rows = [row for row in read_table(folder / "manifest.tsv") if part_of(row["set"], row["speaker"]) == part]
    return [Recording(row["set"], row["speaker"], row["text"], read_sound(folder / row["path"])) for row in rows]


def read_sound(path: Path) -> Audio:
    audio, rate = soundfile.read(path, dtype="float32")
    return soxr.resample(audio, rate, RATE)


def surroundings(data: Path, part: Part) -> tuple[list[Audio], list[Audio]]:
    """Rooms and noises. The figures get the rooms of `speech/` and those of its noises that nothing else hears."""
    rooms, noises = (sorted((data / "speech" / kind).glob("*.flac")) for kind in ("rooms", "noise"))
    noises = [noise for noise in noises if (noise.stem in _TRAINING_NOISES) != (part == "figures")]
    if part != "figures":
        set_aside = {room.name for room in rooms}
        rooms = [room for room in sorted((data / "training/rooms").glob("*.flac")) if room.name not in set_aside]
    beds = list(map(read_sound, noises))
    if part == "calibration":
        # Training has heard those noises. Without some that it hasn't, the chances would be too sure.
        speech, rng = [each.audio for each in read_speech(data / "training", part)], np.random.default_rng(0)
        beds += [made_up.voices(speech, people, rng, 20) for people in (1, 2, 6, 12)]
    return list(map(read_sound, rooms)), beds


def loudness(audio: Audio) -> float:
    """The RMS of the 20 ms steps that are not pauses."""
    power = np.square(audio[: len(audio) - len(audio) % 320]).reshape(-1, 320).mean(axis=1)
    return np.sqrt(power[power >= power.max() / 100].mean()) + 1e-9


def excerpt(noise: Audio, length: int, rng: Generator) -> Audio:
    """A random stretch of the noise, with an RMS of 1."""
    part = noise[(rng.integers(len(noise)) + np.arange(length)) % len(noise)]
    return part / (part.std() + 1e-9)


def spoilt(audio: Audio, room: Audio | None, noise: Audio, decibels: float, rng: Generator) -> Audio:
    """The speech as heard across the room, `decibels` above the noise."""
    if room is not None:
        audio = fftconvolve(audio, room)[: len(audio)]
    mixed = audio / loudness(audio) + excerpt(noise, len(audio), rng) * 10 ** (-decibels / 20)
    return (0.05 * mixed).astype(np.float32)


def padded(audio: Audio, before: float = 0.5, after: float = 0.5) -> Audio:
    return np.pad(audio, (int(before * RATE), int(after * RATE)))
