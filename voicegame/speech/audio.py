"""Sound, as every part passes it."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000

# Mono samples between -1 and 1, at RATE unless a rate goes with them.
Audio = NDArray[np.float32]
