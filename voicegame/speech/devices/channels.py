"""Makes one channel of several."""

import numpy as np

from voicegame.speech.audio import Audio


class Mixer:
    """A microphone can be wired with a channel upside down. A plain average would then cancel the sound."""

    def __init__(self) -> None:
        self._agreement: Audio | float = 0.0

    def mono(self, samples: Audio) -> Audio:
        """`samples` has a column for each channel."""
        self._agreement = 0.95 * self._agreement + samples.T @ samples[:, 0]
        # Microphones that stand apart disagree a little by chance, and must not be turned over for that.
        signs = np.where(self._agreement < -0.3 * self._agreement[0], -1, 1).astype(np.float32)
        mixed: Audio = samples @ signs / len(signs)
        return mixed
