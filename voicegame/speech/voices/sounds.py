"""The game's four sounds, made from sine waves. They differ in shape as well as pitch, and are over quickly."""

from functools import cache

import numpy as np

from voicegame.speech.devices.playback import Play

_RATE = 24_000
# Each timbre lists its partials: a multiple of the pitch, and a strength.
_SOFT = ((1.0, 1.0), (2.0, 0.15))
_BRASS_BELL = ((1.0, 1.0), (1.004, 0.5), (2.41, 0.5), (3.93, 0.25))
_WOOD = ((1.0, 1.0), (3.9, 0.3))
_HORN = ((1.0, 1.0), (2.0, 0.5), (3.0, 0.3), (4.0, 0.12))
# Each sound has a timbre, a loudness, and notes: a start, a pitch in hertz and a length.
_SOUNDS = {
    "turn": (_SOFT, 0.3, ((0.0, 660, 0.09), (0.07, 880, 0.11))),
    "bell": (_BRASS_BELL, 0.75, ((0.0, 1760, 0.55),)),
    "move": (_WOOD, 0.6, ((0.0, 392, 0.1), (0.12, 330, 0.1), (0.24, 494, 0.14))),
    "win": (
        _HORN,
        0.7,
        ((0.0, 523, 0.15), (0.08, 659, 0.15), (0.16, 784, 0.15), (0.25, 1047, 0.4), (0.25, 659, 0.4)),
    ),
}


@cache
def sound(name: str) -> Play:
    timbre, loudness, notes = _SOUNDS[name]
    audio = np.zeros(int(_RATE * max(start + length for start, _, length in notes)) + 2)
    for start, pitch, length in notes:
        time = np.arange(int(_RATE * length)) / _RATE
        tone = sum(strength * np.sin(2 * np.pi * pitch * ratio * time) for ratio, strength in timbre)
        shape = np.minimum(time / 0.003, 1) * np.exp(-2.5 * time / length) * (1 - time / length)
        audio[int(_RATE * start) :][: len(time)] += tone * shape
    return Play((audio * loudness / np.abs(audio).max()).astype(np.float32), _RATE)
