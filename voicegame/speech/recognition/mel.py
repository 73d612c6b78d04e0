"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np

from voicegame.speech.audio import RATE, Audio

HOP = 160
_WIDTH = 400
_HANN = np.hanning(_WIDTH + 1)[:-1].astype(np.float32)


@cache
def _filters(bands: int) -> Audio:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mels) and logarithmic above."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / log_step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * log_step))[:, None]
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(_WIDTH, 1 / RATE)
    triangles = np.maximum(0, np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle)))
    return np.asarray(triangles * 2 / (high - low), dtype=np.float32)


def log_mel(audio: Audio, frames: int, bands: int = 80) -> Audio:
    """Bands by `frames`: the audio, then silence."""
    padded = np.pad(audio, (_WIDTH // 2, _WIDTH))
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WIDTH)[::HOP][:frames]
    power = np.zeros((bands, frames), np.float32)
    power[:, : len(windows)] = _filters(bands) @ np.square(np.abs(np.fft.rfft(windows * _HANN))).T
    level = np.log10(np.maximum(power, 1e-10))
    return np.asarray((np.maximum(level, level.max() - 8) + 4) / 4, dtype=np.float32)
