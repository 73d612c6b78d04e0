"""Makes a sentence sound like a question, by redrawing its pitch one period at a time (PSOLA)."""

import re

import numpy as np

from voicegame.speech.audio import Audio
from voicegame.speech.pitch import STEPS_A_SECOND, periods

# In semitones from the sentence's usual pitch: where the rise starts and ends, and the most that is left before it.
_FROM, _TO, _BEFORE = -1.0, 7.0, 1.0
# The rise takes this share of the voiced sound, and at most this many seconds of it.
_SHARE, _LONGEST = 0.45, 0.55
# A shorter run of voiced steps is a chance likeness in a hiss.
_LEAST_RUN = 5
# The samples that Piper makes at a time.
FRAME = 256
# In hertz.
_RUMBLE = 400
# A question that yes or no can't answer falls, unless it is only a word or two.
_FALLS = re.compile(r"(?i)(?:\w+[,:] )?(?:wh(?:at|ere|en|o|om|ose|ich|y)|how)\b\S*(?: \S+){3}")


def should_rise(sentence: str) -> bool:
    return sentence.rstrip('"”!').endswith("?") and not _FALLS.match(sentence)


def voiced_periods(audio: Audio, rate: int) -> Audio:
    """Without the buzz under Piper's hisses, which would take the rise away from the vowel of "Fish?"."""
    period = periods(audio, rate)
    return np.where(np.abs(period - FRAME) > 2, period, 0)


def risen(audio: Audio, rate: int) -> Audio:
    period = voiced_periods(audio, rate)
    steps = np.flatnonzero(period)
    runs = [run for run in np.split(steps, np.flatnonzero(np.diff(steps) > 3) + 1) if len(run) >= _LEAST_RUN]
    if not runs:
        return audio
    steps, hop = np.concatenate(runs), rate / STEPS_A_SECOND
    own = np.median(np.lib.stride_tricks.sliding_window_view(np.pad(period[steps], 2, "edge"), 5), axis=1)
    usual, rising = float(np.median(own)), max(round(min(_SHARE * len(steps), _LONGEST * STEPS_A_SECOND)), 1)
    # Half of the sentence's own tune is kept before the rise, so that its stress is still heard.
    tune = np.clip(6 * np.log2(usual / own) + _FROM, -3, _BEFORE)
    along = np.linspace(0, 1, rising)
    tune[-rising:] = _TO * along**0.8 + tune[-rising] * (1 - along**0.8)
    wanted = usual / 2 ** (tune / 12)

    margin = 2 * int(own.max())
    source = np.pad(audio, 2 * margin)
    result, places = source.copy(), steps * hop + 2 * margin
    for run in runs:
        first, last = int(run[0] * hop) + 2 * margin, int(run[-1] * hop) + 2 * margin
        marks, redrawn = _marks(source, first, last, places, own), np.zeros_like(source)
        at = float(marks[0])
        while at <= marks[-1]:
            mark, spacing = marks[np.abs(marks - at).argmin()], float(np.interp(at, places, wanted))
            half = int(min(np.interp(mark, places, own), 1.25 * spacing))
            redrawn[round(at) - half : round(at) + half] += source[mark - half : mark + half] * np.hanning(2 * half)
            at, end = at + spacing, round(at)
        edge = int(np.interp(first, places, own)) // 2
        share = np.interp(np.arange(len(source)), [marks[0] - edge, marks[0], end, end + edge], [0, 1, 1, 0])
        result += share * (redrawn - result)
    # A closing hiss can have a rumble under it, which sounds like a fall after all.
    smoothing = np.hanning(rate // _RUMBLE)
    rumble = np.convolve(result, smoothing / smoothing.sum(), "same")
    result -= rumble * np.interp(np.arange(len(result)), [end, end + margin], [0, 1])
    return result[2 * margin : -2 * margin]


def _marks(audio: Audio, first: int, last: int, places: np.ndarray, period: np.ndarray) -> np.ndarray:
    """One for each period: the strongest pulse, and outwards from it, wherever the wave is most like the last."""
    strongest = first + int(np.abs(audio[first : last + 1]).argmax())
    marks = [strongest]
    for way in (-1, 1):
        mark = strongest
        while first <= (guess := mark + way * (length := int(np.interp(mark, places, period)))) <= last:
            half, reach = length // 2, length // 5
            fit = np.correlate(audio[guess - reach - half : guess + reach + half], audio[mark - half : mark + half])
            marks.append(mark := guess - reach + int(fit.argmax()))
    return np.sort(marks)
