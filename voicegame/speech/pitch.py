"""Tracks the pitch of a voice."""

import numpy as np

from voicegame.speech.audio import Audio

STEPS_A_SECOND = 200
_LOWEST, _HIGHEST = 65, 520
# A step is voiced if it differs from itself a period later by less than this, and is within 35 dB of the loudest.
_ROUGH, _FAINT = 0.35, 10**-3.5


def periods(audio: Audio, rate: int) -> Audio:
    """In samples, for each step; zero where it is unvoiced. This is YIN."""
    shortest, longest, hop = rate // _HIGHEST, rate // _LOWEST, rate / STEPS_A_SECOND
    width = longest
    starts = (np.arange(int(len(audio) / hop) + 1) * hop).astype(int)
    padded = np.pad(audio.astype(np.float64), (longest * 3 // 4, 2 * longest))
    frames = padded[starts[:, None] + np.arange(width + longest)]
    size = 1 << (width + longest).bit_length()
    alike = np.fft.irfft(np.fft.rfft(frames, size) * np.fft.rfft(frames[:, :width], size).conj())[:, 1:longest]
    energy = np.pad(np.square(frames).cumsum(axis=1), ((0, 0), (1, 0)))
    own, later = energy[:, width], energy[:, width + 1 : width + longest] - energy[:, 1:longest]
    difference = own[:, None] + later - 2 * alike
    roughness = (difference * np.arange(1, longest) / (difference.cumsum(axis=1) + 1e-12))[:, shortest - 1 :]
    # The first dip that is nearly as deep as any, since two periods fit as well as one.
    dips = (roughness[:, :-1] <= roughness[:, 1:]) & (roughness[:, :-1] < roughness.min(axis=1, keepdims=True) + 0.1)
    voiced = dips.any(axis=1) & (roughness.min(axis=1) < _ROUGH) & (own > _FAINT * own.max())
    return np.where(voiced, dips.argmax(axis=1) + shortest, 0).astype(np.float32)
