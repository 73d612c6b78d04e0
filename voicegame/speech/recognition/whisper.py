"""The Whisper recogniser: a draft, the bell, and then the choice among meanings."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import tee
from pathlib import Path

import numpy as np
import soxr

from voicegame.speech import memory
from voicegame.speech.audio import RATE, Audio
from voicegame.speech.listening.vad import SpeechDetector
from voicegame.speech.models.manifest import STOCK
from voicegame.speech.recognition import bell
from voicegame.speech.recognition.calibration import Calibration
from voicegame.speech.recognition.choice import choose
from voicegame.speech.recognition.draft import Draft
from voicegame.speech.recognition.pieces import joined, pieces
from voicegame.speech.recognition.recogniser import Meanings, Transcript
from voicegame.speech.recognition.whisper_model import SHORTEST_WINDOW, TAIL, WhisperModel, is_clean, prepared

# A model without the game's tuning needs at least this window, in steps of 10 ms.
_UNTUNED_WINDOW = 600
# For a second opinion it is given a longer one, and no tail.
_STOCK_WINDOW = 1200
# It also makes words out of noise, but they come haltingly.
_HALTING = 0.45
# Below this chance, a meaning that the draft lacks is not offered in its place.
_FAR_FETCHED = 0.3
# Talk of this many words is heard again, unless its log probability shows it to be plain.
_SENTENCE, _PLAIN = 3, float(np.log(0.7))
# A word that was said survives a change of speed, and one made out of noise often doesn't.
_SPEEDS = (0.92, 1.08)


class WhisperRecogniser:
    def __init__(self, folder: Path, threads: int, calibration: Calibration) -> None:
        self._model, self._calibration = WhisperModel(folder, threads), calibration
        self._tuned = (folder / TAIL).is_file()
        self._tail: Audio = np.load(folder / TAIL)["tail"] if self._tuned else self._model.silent_tail()
        self._stock = WhisperModel(folder / STOCK, threads, self._model) if (folder / STOCK).is_dir() else None
        self._detector = SpeechDetector()
        # The first decoding is the slow one.
        self._model.decode(self._tail)
        memory.give_back()

    def recognise(
        self,
        audio: Audio,
        meanings: Meanings | None = None,
        weigh: tuple[str, ...] = (),
        stale: Callable[[], bool] = bool,
    ) -> Transcript:
        return joined(self._piece(prepared(piece), meanings, weigh, stale) for piece in pieces([audio]))

    def _piece(
        self, audio: Audio, meanings: Meanings | None, weigh: tuple[str, ...], stale: Callable[[], bool]
    ) -> Transcript:
        if not len(audio) or (not self._tuned and self._detector.scan(audio).max() < 0.5):
            return Transcript()
        frames = self._frames(audio)
        if stale():
            return Transcript()
        draft = Draft.of(self._model, frames)
        if not draft.lettered or (not self._tuned and draft.clarity < _HALTING):
            return Transcript()
        for_bell, for_meaning = tee(self._redrafts(audio, stale))
        second_look = partial(self._second_look, audio, draft, stale)
        judged = partial(bell.judge, draft, weigh, self._calibration, for_bell, second_look, is_clean(audio))
        sure, close = judged() if weigh else ((), ())
        heard = Transcript(draft.text, draft.clarity, sure, close, unfinished=draft.unfinished)
        if meanings and meanings.primer and (talk := self._as_talk(audio, draft, meanings, stale)):
            return replace(heard, text=talk.text, confidence=talk.clarity, meant=meanings.of(talk.text) is not None)
        if meanings and (chosen := choose(draft, meanings, self._calibration, stale, for_meaning)):
            text, chance = chosen
            if chance >= _FAR_FETCHED or meanings.of(draft.text) is not None:
                return replace(heard, text=text, confidence=chance, meant=True)
        return heard

    def _frames(self, audio: Audio) -> Audio:
        encoded = self._model.encode(audio, SHORTEST_WINDOW if self._tuned else _UNTUNED_WINDOW)
        return np.concatenate([encoded, self._tail])

    def _redrafts(self, audio: Audio, stale: Callable[[], bool]) -> Iterator[Draft]:
        for speed in _SPEEDS:
            if not stale():
                yield Draft.of(self._model, self._frames(soxr.resample(audio, RATE * speed, RATE)))

    def _as_talk(self, audio: Audio, first: Draft, meanings: Meanings, stale: Callable[[], bool]) -> Draft | None:
        """The tuning is for the games' own words. The stock model knows more names and idioms."""
        if len(first.starts) < _SENTENCE or first.own_chances[: first.end].sum() >= _PLAIN:
            return None
        talk = self._second_look(audio, first, stale, meanings.primer)
        # In noise it may give back the primer, or only a part of the sentence.
        whole = talk and talk.lettered and 2 * len(talk.starts) > len(first.starts) and talk.text not in meanings.primer
        return talk if talk and whole and talk.clarity >= _HALTING else None

    def _second_look(self, audio: Audio, first: Draft, stale: Callable[[], bool], primer: str = "") -> Draft | None:
        if self._stock is None or stale():
            return None
        # In noise it can go on and on, and what matters is no longer than the first draft.
        return Draft.of(self._stock, self._stock.encode(audio, _STOCK_WINDOW), 2 * len(first.starts) + 5, primer)
