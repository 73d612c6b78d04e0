"""Whisper's encoder and decoder, run on a window hardly longer than the speech.

Whisper was trained on 30 s windows, and without their long silent end its decoder does not know when to
stop. So a few frames that stand for that silence, the tail, are put after the encoder's output.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.recognition.mel import HOP, log_mel

# In the folder of a model that has the game's tuning.
TAIL = "tail.npz"

_STEP = RATE // 50
_MARGIN_STEPS = 10
_LEVEL = 0.05
SHORTEST_WINDOW, _PADDING, FULL_WINDOW = 100, 10, 3000
_TOKENS_A_SECOND, MOST_TOKENS, _LONGEST_PRIMER = 7, 224, 100
# No run of this many tokens may come twice: that is the decoder going round in a loop.
_LOOP = 6
_STOP = re.compile(r"""[.?!]["']?$""")


def _power(audio: Audio) -> Audio:
    power: Audio = audio[: len(audio) // _STEP * _STEP].reshape(-1, _STEP).var(axis=1)
    return power


def levelled(audio: Audio) -> Audio:
    """Brought to one loudness, leaving its pauses out of the count."""
    power = _power(audio)
    return audio * np.float32(_LEVEL / (np.sqrt(power[power >= power.max() / 100].mean()) + 1e-9))


def prepared(audio: Audio) -> Audio:
    """Cut to where there is any sound, and levelled. Empty if there is none."""
    power = _power(audio)
    if len(power) < 3 or power.max() < 1e-8:
        return audio[:0]
    sounding = np.flatnonzero(power > power.max() / 10_000)
    first, last = max(0, sounding[0] - _MARGIN_STEPS), sounding[-1] + 1 + _MARGIN_STEPS
    return levelled((audio - audio.mean())[first * _STEP : last * _STEP])


def is_clean(audio: Audio) -> bool:
    """Whether its first and last tenths of a second are 35 dB below its peak. A noise with gaps in it seldom is."""
    power = _power(audio)
    return bool(max(power[:5].mean(), power[-5:].mean()) < power.max() / 3000)


def window_for(samples: int, least: int = SHORTEST_WINDOW) -> int:
    """How much is encoded, in steps of 10 ms."""
    return min(FULL_WINDOW, max(least, samples // (2 * HOP) * 2 + _PADDING))


class WhisperModel:
    def __init__(self, folder: Path, threads: int, twin: Self | None = None) -> None:
        """A `twin` has the same tokens, and a second copy of them would take 25 MB."""
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer: Any = twin._tokenizer if twin else Tokenizer.from_file(str(folder / "tokenizer.json"))
        special = {token.content: number for number, token in self._tokenizer.get_added_tokens_decoder().items()}
        task = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self.start: list[int] = [special[name] for name in ("<|startoftranscript|>", *task, "<|notimestamps|>")]
        self._earlier: int = special["<|startofprev|>"]
        self.end: int = special["<|endoftext|>"]

    def tokens(self, text: str) -> list[int]:
        """Text that looks like one of Whisper's own markers is dropped."""
        return [token for token in self._tokenizer.encode(text, add_special_tokens=False).ids if token < self.end]

    def text(self, tokens: Iterable[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def encode(self, audio: Audio, window: int = SHORTEST_WINDOW) -> Audio:
        """A frame for each 20 ms. `window` is the least that is encoded, in steps of 10 ms."""
        mel = log_mel(audio, window_for(len(audio), window), self._model.n_mels)
        encoded = self._model.encode(ctranslate2.StorageView.from_array(mel[None]))
        frames: Audio = np.array(encoded, dtype=np.float32)[0]
        return frames

    def silent_tail(self, length: int = 64) -> Audio:
        """An untrained tail: frames picked evenly from the end of a full window that holds only a short hiss."""
        hiss = np.random.default_rng(0).normal(0, _LEVEL, RATE).astype(np.float32)
        frames = self.encode(hiss, FULL_WINDOW)
        return frames.take(np.linspace(400, len(frames) - 1, length).astype(int), axis=0)

    def decode(self, frames: Audio, most: int = MOST_TOKENS, primer: str = "") -> tuple[list[int], Audio]:
        """The likeliest token at each step, and for each step the log probability of every token.

        The frames end with the tail, here and below.
        """
        (result,) = self._generate(frames, most, primer, beam_size=1, return_logits_vocab=True)
        logits = np.stack([np.asarray(step).reshape(-1) for step in result.logits[0]])
        logits = np.maximum(logits - logits.max(axis=1, keepdims=True), -40)
        return list(result.sequences_ids[0]), logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))

    def search(self, frames: Audio, barred: Sequence[int], count: int) -> list[list[int]]:
        """The best few transcripts that have none of the barred tokens."""
        (result,) = self._generate(frames, MOST_TOKENS, beam_size=count, num_hypotheses=count, suppress_tokens=barred)
        return list(result.sequences_ids)

    def score(self, frames: Audio, transcripts: list[list[int]]) -> list[float]:
        """The log probability of each transcript, as a whole sentence."""
        # `align` leaves out the end token, so without a stop "No" would be as likely as all that starts with it.
        transcripts = [each if _STOP.search(self.text(each)) else each + self.tokens(".") for each in transcripts]
        copies = ctranslate2.StorageView.from_array(np.repeat(frames[None], len(transcripts), axis=0))
        # Its timings are of no use here, so it is given only a few frames to work them out on.
        aligned = self._model.align(copies, self.start[:-1], transcripts, 4, median_filter_width=1)
        return [float(np.log(np.maximum(each.text_token_probs, 1e-12)).sum()) for each in aligned]

    def _generate(self, frames: Audio, most: int, primer: str = "", **options: object) -> Any:
        earlier = [self._earlier, *self.tokens(f" {primer}")[-_LONGEST_PRIMER:]] if primer else []
        return self._model.generate(
            ctranslate2.StorageView.from_array(frames[None]),
            [earlier + self.start],
            # ctranslate2 stops at half of this.
            max_length=2 * min(MOST_TOKENS, len(earlier) + min(most, 2 + _TOKENS_A_SECOND * len(frames) // 50)),
            no_repeat_ngram_size=_LOOP,
            suppress_blank=False,
            **options,
        )
