"""The game's ears on made-up sound, faster than real time."""

from math import inf

import numpy as np
import soxr
from numpy.random import Generator

from scripts.room.virtual import PLAYER_RATE, spoken
from voicegame.speech.audio import RATE, Audio
from voicegame.speech.devices.messages import Captured
from voicegame.speech.listening.endpointing import Endpointer, Expectation, Finished, Started
from voicegame.speech.listening.listener import Listener
from voicegame.speech.listening.room_filter import BLOCK
from voicegame.speech.listening.timing import Timing
from voicegame.speech.recognition.recogniser import Recogniser
from voicegame.speech.voices.sounds import sound

HOST_LINES = (
    "Yes.",
    "No.",
    "No, no glasses.",
    "Yes, she has a hat.",
    "You said yes!",
    "Is that a no?",
    "Do you like pizza, yes or no?",
    "Never say yes, and never say no.",
    "Does your person have brown hair?",
)
# From the sound card to the microphone, in samples.
DELAY = 1900
# A player's RMS at the microphone.
PLAYER = 0.03


def voiced(text: str, model: str = "piper-john") -> Audio:
    return soxr.resample(spoken(text, model), PLAYER_RATE, RATE)


def silence(seconds: float) -> Audio:
    return np.zeros(int(seconds * RATE), np.float32)


def host_turns(count: int, rng: Generator) -> tuple[Audio, list[int]]:
    """What the host plays: two lines and sometimes the bell, then a wait. And the sample at which each turn ends."""
    bell = soxr.resample(sound("bell").audio, sound("bell").rate, RATE)
    parts, ends = [silence(0.1)], []
    for turn in range(count):
        for line in rng.choice(HOST_LINES, 3 if turn == 0 else 2):
            parts += [silence(0.25), 2 * voiced(str(line), "piper-ljspeech")]
        parts += [silence(0.1), bell] * (turn % 3 == 2)
        ends.append(sum(map(len, parts)))
        parts.append(silence(2.0))
    return np.concatenate(parts), ends


def in_room(audio: Audio, room: Audio, level: float) -> Audio:
    """As the microphone hears it, with this RMS while it sounds."""
    size = 1 << (len(audio) + len(room)).bit_length()
    heard = np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(room, size))[: len(audio)]
    power = np.square(heard[: len(heard) // BLOCK * BLOCK]).reshape(-1, BLOCK).mean(axis=1)
    return (heard * level / np.sqrt(power[power > power.max() / 100].mean())).astype(np.float32)


def echo_of(
    played: Audio,
    room: Audio,
    louder_db: float,
    rng: Generator,
    drive: float = 1.0,
    drift: float = 50e-6,
    delay: int = DELAY,
) -> Audio:
    """Through a loudspeaker that distorts and keeps its own clock, with the microphone's hiss."""
    sounded = soxr.resample(np.tanh(drive * played), RATE, RATE * (1 + drift))
    sounded = np.pad(sounded, (delay, RATE))[: len(played)]
    hiss = rng.normal(0, 0.0005, len(played)).astype(np.float32)
    return in_room(sounded, room, PLAYER * 10 ** (louder_db / 20)) + hiss


def overhear(
    heard: Audio, played: Audio, recogniser: Recogniser, expectation: Expectation, late_from: float = inf
) -> list[tuple[float, Finished]]:
    """Each utterance's start in seconds, and its `Finished`. From sample `late_from` on, the sound comes late."""
    news, jobs = [], []
    endpointer = Endpointer(Timing(), news.append, jobs.append)
    listener = Listener(endpointer, news.append)
    endpointer.expect(expectation)
    for start in range(0, len(heard), BLOCK):
        block = slice(start, start + BLOCK)
        listener.hear(Captured(heard[block], played[block], block.stop / RATE + 0.2 * (start >= late_from)))
        if block.stop >= len(heard):
            endpointer.flush()
        while jobs:
            if not (job := jobs.pop(0)).stale:
                endpointer.recognised(job, job.done_by(recogniser))
    starts = {item.utterance: item.at for item in news if isinstance(item, Started)}
    return [(starts[item.utterance], item) for item in news if isinstance(item, Finished) and len(item.audio)]
