"""Finds the marks of a microphone's own processing, which spoils short words."""

import numpy as np

from voicegame.speech.audio import RATE, Audio

# A gate is judged on steps of 4 ms, and must have been shut for a tenth of a second.
_STEP, _SHUT = RATE // 250, 25
# No voice rises this far in two steps, to within the second of its loudest.
_JUMP, _LOUD = 10 ** (45 / 10), 10 ** (-14 / 10)
# Hiss is judged on steps of 50 ms.
_SLOW_STEP = RATE // 20


def _power(audio: Audio, step: int) -> Audio:
    power: Audio = audio[: len(audio) // step * step].reshape(-1, step).var(axis=1) + 1e-12
    return power


def gate_openings(audio: Audio) -> list[int]:
    """The samples at which silence turns into a sound that is already under way."""
    power = _power(audio, _STEP)
    if len(power) < _SHUT + 2:
        return []
    before = np.lib.stride_tricks.sliding_window_view(power[:-2], _SHUT).max(axis=1)
    after = power[_SHUT + 1 :]
    opens = (after > _JUMP * before) & (after > _LOUD * power.max())
    return [int(step + _SHUT + 1) * _STEP for step in np.flatnonzero(opens & ~np.append(opens[1:], False))]


def swell(audio: Audio, start: int, end: int) -> float:
    """Decibels by which the hiss ends up above what it was in and just after the speech between these samples."""
    around, later = _power(audio[start : end + RATE // 2], _SLOW_STEP), _power(audio[end + RATE :], _SLOW_STEP)
    return float(10 * np.log10(np.median(later) / around.min())) if len(around) and len(later) else 0.0
