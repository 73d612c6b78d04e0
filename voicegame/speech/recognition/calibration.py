"""Turns the decoder's evidence into chances that can be believed, by the weights in `models/calibration.toml`."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from voicegame.bundle import bundled_toml

Decision = Literal["bell", "second-look", "meaning"]


class Calibration:
    def __init__(self, model: str) -> None:
        self._weights = bundled_toml("models/calibration.toml")[model]

    def chance(self, decision: Decision, evidence: Mapping[str, float]) -> float:
        weights = self._weights[decision]
        log_odds = weights["bias"] + sum(weights[name] * value for name, value in evidence.items())
        return float(1 / (1 + np.exp(-log_odds)))
