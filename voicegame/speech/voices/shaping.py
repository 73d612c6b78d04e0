"""Small changes to a finished sound."""

import numpy as np

from voicegame.speech.audio import Audio

_LOUDNESS = 0.17


def tidied(audio: Audio, rate: int) -> Audio:
    """Without the silence at either end, and as loud as every other sentence."""
    peak = float(np.abs(audio).max(initial=0))
    if peak < 1e-4:
        return np.zeros(0, np.float32)
    loud, edge = np.flatnonzero(np.abs(audio) > 0.012 * peak), rate // 200
    audio = audio[max(loud[0] - edge, 0) : loud[-1] + 4 * edge]
    ends = np.minimum(np.minimum(np.arange(len(audio)), np.arange(len(audio))[::-1]) / edge, 1)
    gain = min(_LOUDNESS / float(np.sqrt(np.square(audio).mean())), 0.95 / peak)
    tidy: Audio = (audio * ends * gain).astype(np.float32)
    return tidy


def hurried(audio: Audio, rate: int, speed: float) -> Audio:
    """Faster at the same pitch: overlapping slices, each taken where it best continues the last (WSOLA)."""
    hop, reach = rate // 80, rate // 140
    window = np.hanning(2 * hop + 1)[:-1]
    padded = np.pad(audio, (reach + hop, 6 * hop + 2 * reach))
    count = int(len(audio) / speed / hop) + 2
    faster, follows = np.zeros((count + 1) * hop, np.float32), reach
    for index in range(count):
        first = int(index * hop * speed)
        fit = np.correlate(padded[first : first + 2 * (reach + hop)], padded[follows : follows + 2 * hop])
        start = first + int(fit.argmax())
        faster[index * hop : (index + 2) * hop] += padded[start : start + 2 * hop] * window
        follows = start + hop
    return faster
