"""What a microphone's own processing, or an excited player, does to speech."""

import numpy as np
import soxr

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.recognition.whisper_model import levelled
from voicegame.speech.voices.shaping import hurried

_STEP = RATE // 100


def hissing(audio: Audio) -> Audio:
    """At a usual level, with hiss 30 dB below it."""
    hiss = np.random.default_rng(0).normal(0, 0.0015, len(audio))
    return (levelled(audio) + hiss).astype(np.float32)[: len(audio) // _STEP * _STEP]


def gated(audio: Audio) -> Audio:
    """Silent, but from 60 ms after a sound starts until 150 ms after it ends."""
    steps = hissing(audio).reshape(-1, _STEP)
    held = np.convolve(steps.std(axis=1) > 0.008, np.ones(10))[: len(steps)] > 0
    return (steps * np.roll(held, 6)[:, None]).ravel()


def pumping(audio: Audio) -> Audio:
    """The gain drops at once for a loud sound, and otherwise climbs by 20 dB a second, up to 25 dB."""
    steps, gain = hissing(audio).reshape(-1, _STEP), 18.0
    for step in steps:
        gain = min(gain * 10 ** (0.2 / 20), 18, 0.1 / step.std())
        step *= gain
    return steps.ravel()


def squealed(audio: Audio) -> Audio:
    """Seven semitones higher, formants and all, at the same pace."""
    return hurried(soxr.resample(audio, RATE * 1.5, RATE), RATE, 1 / 1.5)
