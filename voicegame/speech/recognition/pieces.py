"""Cuts long speech into pieces at its pauses, and joins what was heard in them."""

from collections.abc import Iterable, Iterator

import numpy as np

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.recognition.recogniser import Transcript

LONGEST = 14 * RATE
_STEP = RATE // 50
_PAUSE_STEPS = 10


def pieces(blocks: Iterable[Audio]) -> Iterator[Audio]:
    """The same samples in pieces of at most LONGEST, each ending at the quietest moment of its second half."""
    held = np.zeros(0, np.float32)
    for block in blocks:
        held = np.concatenate([held, block]) if len(held) else block
        while len(held) > LONGEST:
            power = np.square(held[LONGEST // 2 : LONGEST]).reshape(-1, _STEP).mean(axis=1)
            quietest = int(np.convolve(power, np.ones(_PAUSE_STEPS), "valid").argmin())
            cut = LONGEST // 2 + (quietest + _PAUSE_STEPS // 2) * _STEP
            yield held[:cut]
            held = held[cut:]
    if len(held):
        yield held


def joined(transcripts: Iterable[Transcript]) -> Transcript:
    spoken = [transcript for transcript in transcripts if transcript.text]
    if len(spoken) < 2:
        return spoken[0] if spoken else Transcript()
    return Transcript(
        " ".join(transcript.text for transcript in spoken),
        float(np.average([t.confidence for t in spoken], weights=[len(t.text) for t in spoken])),
        tuple(dict.fromkeys(word for transcript in spoken for word in transcript.sure)),
        tuple(dict.fromkeys(word for transcript in spoken for word in transcript.close)),
        unfinished=spoken[-1].unfinished,
    )
