"""The Vosk recogniser: small, and quick on a slow machine."""

import json
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.listening.vad import SpeechDetector
from voicegame.speech.recognition.pieces import joined, pieces
from voicegame.speech.recognition.recogniser import Meanings, Transcript

# Vosk's confidence in a word is its share of the likelihood against every rival in the lattice.
_SURE = 0.8
_DOUBTFUL = 0.7
_SPEECH = 0.3
_MOST_HINTS = 300
_UNKNOWN = "[unk]"

Words = list[tuple[str, float]]


class VoskRecogniser:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-3)
        # Always by path: given a name or a language, the library goes to the network.
        if str(folder).isascii():
            self._model = vosk.Model(model_path=str(folder))
        else:
            # On Windows it can't open a path with accents, such as that of a user called Zoë.
            with chdir(folder):
                self._model = vosk.Model(model_path=".")
        self._free = self._decoder()
        self._hinted: tuple[tuple[str, ...], Any] = ((), None)
        self._detector = SpeechDetector()
        _decode(self._free, np.zeros(RATE // 2, np.float32))

    def recognise(
        self,
        audio: Audio,
        meanings: Meanings | None = None,
        weigh: tuple[str, ...] = (),
        stale: Callable[[], bool] = bool,
    ) -> Transcript:
        return joined(self._piece(piece, meanings, weigh) for piece in pieces([audio]) if not stale())

    def _piece(self, audio: Audio, meanings: Meanings | None, weigh: tuple[str, ...]) -> Transcript:
        if self._detector.scan(audio).max() < _SPEECH:
            return Transcript()
        words = _decode(self._free, audio)
        if not words:
            return Transcript()
        # A grammar forces matches, so it never rings the bell, and only settles what was in doubt.
        sure = tuple(dict.fromkeys(word for word, share in words if word in weigh and share >= _SURE))
        close = () if sure else tuple(dict.fromkeys(word for word, _ in words if word in weigh))
        doubtful = min(share for _, share in words) < _DOUBTFUL
        if meanings and doubtful and (decoder := self._grammar((*meanings.phrases, *meanings.fillers))):
            words = settled(words, _decode(decoder, audio))
        text = " ".join(word for word, _ in words)
        meant = meanings is not None and meanings.of(text) is not None
        return Transcript(text, float(np.mean([share for _, share in words])), sure, close, meant)

    def _decoder(self, *grammar: str) -> Any:
        decoder = vosk.KaldiRecognizer(self._model, RATE, *grammar)
        decoder.SetWords(True)
        return decoder

    def _grammar(self, hints: tuple[str, ...]) -> Any:
        if hints != self._hinted[0]:
            phrases = [hint.lower() for hint in hints[:_MOST_HINTS]]
            known = [
                p for p in phrases if p.split() and all(self._model.vosk_model_find_word(w) >= 0 for w in p.split())
            ]
            self._hinted = (hints, self._decoder(json.dumps([*known, _UNKNOWN], ensure_ascii=False)) if known else None)
        return self._hinted[1]


def settled(free: Words, hinted: Words) -> Words:
    """Each doubtful word gives way to the hint that the grammar is sure of in its place."""
    if len(free) != len(hinted):
        return free
    return [
        hint if word[1] < _DOUBTFUL and hint[0] != _UNKNOWN and hint[1] >= _SURE else word
        for word, hint in zip(free, hinted, strict=True)
    ]


def _decode(decoder: Any, audio: Audio) -> Words:
    decoder.AcceptWaveform((np.clip(audio, -1, 1) * 32767).astype("<i2").tobytes())
    return [(word["word"], word["conf"]) for word in json.loads(decoder.FinalResult()).get("result", [])]
