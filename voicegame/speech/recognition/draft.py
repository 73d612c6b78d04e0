"""The decoder's first transcript, with what else it considered at each step."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from voicegame.speech.audio import Audio
from voicegame.speech.recognition.whisper_model import MOST_TOKENS, WhisperModel

_LETTERS = re.compile(r"[^\W_]")


@dataclass(frozen=True)
class Draft:
    model: WhisperModel
    tokens: list[int]
    # A row for each token, and usually one for the end: the log probability of every token in that place.
    chances: Audio
    # The sound that it was made from, as the decoder saw it.
    frames: Audio

    @classmethod
    def of(cls, model: WhisperModel, frames: Audio, most: int = MOST_TOKENS, primer: str = "") -> Self:
        return cls(model, *model.decode(frames, most, primer), frames)

    @cached_property
    def pieces(self) -> list[str]:
        return [self.model.text([token]) for token in self.tokens]

    @cached_property
    def lettered(self) -> list[int]:
        """The places of the tokens that are not punctuation."""
        return [place for place, piece in enumerate(self.pieces) if _LETTERS.search(piece)]

    @cached_property
    def starts(self) -> list[int]:
        """The place of each word's first token: after a space, or after a dash or dots, as in "I do...no"."""
        return [place for place in self.lettered if self.pieces[place][0] == " " or place - 1 not in self.lettered]

    @cached_property
    def own_chances(self) -> Audio:
        return self.chances[np.arange(len(self.tokens)), self.tokens]

    @property
    def text(self) -> str:
        return self.model.text(self.tokens).strip()

    @property
    def end(self) -> int:
        """The place after the last word."""
        return self.lettered[-1] + 1

    @property
    def clarity(self) -> float:
        """The geometric mean of its tokens' probabilities, leaving out punctuation."""
        return float(np.exp(self.own_chances[self.lettered].mean()))

    @property
    def unfinished(self) -> float:
        """The chance that the speaker has broken off, for which the tuned decoder writes three dots."""
        if self.end >= len(self.chances):
            return 1.0
        dots, *stops = np.exp(self.chances[self.end, [self.model.tokens(mark)[0] for mark in ("...", ".", "?", "!")]])
        return float(dots / (dots + sum(stops) + 1e-6))

    def word_at(self, start: int) -> str:
        end = next((place for place in self.starts if place > start), self.end)
        return "".join(re.findall(r"[\w']", self.model.text(self.tokens[start:end]))).lower()
