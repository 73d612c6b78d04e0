"""What training hears: real and synthetic speech at several pitches, each time in another room and another noise."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from numpy.random import Generator
from scipy.signal import butter, sosfilt

from scripts.hearing import made_up, voices
from scripts.hearing.recordings import excerpt, loudness, padded, read_sound, read_speech, spoilt, surroundings, words
from scripts.hearing.sentences import Sentences
from voicegame.language.forbidden import FORBIDDEN, forbidden_in
from voicegame.speech.audio import RATE, Audio
from voicegame.speech.recognition.mel import HOP
from voicegame.speech.recognition.whisper_model import window_for

SYNTHETIC = 3500
# How many of the utterances that are heard are of each kind.
SHARES = {
    "word": 0.2,
    "joined": 0.06,
    "sentence": 0.14,
    "synthetic": 0.47,
    "broken off": 0.065,
    "long": 0.005,
    "nobody": 0.06,
}
# Windows are rounded up to this many steps of 10 ms, so that takes can share a batch.
_ROUNDING = 20
_LONGEST = 14 * RATE
_PAUSE_STEPS = 12
# The real single words that are most often taken for forbidden ones.
_ALIKE = ("go", "nine", "wow", "down")


@dataclass
class Take:
    kind: str
    # For a take that is broken off, the whole sentence: the tuner works out how much of it was said.
    text: str
    # Clean, with silence around it.
    audio: Audio
    # How often it is heard, against the others.
    weight: float = 1.0
    # How far its text is believed. A reader's text is the prompt, and not always what they said.
    trust: float = 1.0

    @property
    def window(self) -> int:
        return -(-window_for(len(self.audio)) // _ROUNDING) * _ROUNDING


def _power(audio: Audio) -> Audio:
    return np.square(audio[: len(audio) // HOP * HOP]).reshape(-1, HOP).mean(axis=1)


def _bare(audio: Audio, margin: int = 4) -> Audio:
    power = np.convolve(_power(audio), np.ones(3) / 3, "same")
    loud = np.flatnonzero(power > power.max() / 500)
    return audio[max(0, loud[0] - margin) * HOP : (loud[-1] + 1 + margin) * HOP] / loudness(audio)


def _first_part(audio: Audio, least_steps: int, rng: Generator) -> Audio | None:
    """Up to one of its pauses, if it has any."""
    power = _power(audio)
    quiet = np.convolve(power < power.max() / 300, np.ones(least_steps), "valid") == least_steps
    starts = [step for step in np.flatnonzero(quiet[1:] & ~quiet[:-1]) if 25 < step < min(len(power) - 45, 220)]
    return audio[: (rng.choice(starts) + least_steps) * HOP] if starts else None


def _varied(audio: Audio, rng: Generator, slowest: float = 0.88, fastest: float = 1.22) -> Audio:
    if (draw := rng.random()) < 0.45:
        audio = made_up.another_speaker(audio, rng)
    elif draw < 0.8:
        audio = soxr.resample(audio.astype(np.float32), RATE * rng.uniform(slowest, fastest), RATE)
    longer = 2.5 if rng.random() < 0.08 else 1
    return padded(audio.astype(np.float32), rng.uniform(0.05, 0.35) * longer, rng.uniform(0.03, 0.3) * longer)


def _real_takes(data: Path, sentences: Sentences, rng: Generator) -> Iterator[Take]:
    singles, read = defaultdict(list), []
    for said in read_speech(data / "training", "training"):
        audio, guilty = _bare(said.audio), bool(forbidden_in(said.text))
        if said.group == "words":
            singles[said.speaker].append((said.text, audio))
            for _ in range(2 if guilty or said.text in _ALIKE else 1):
                yield Take("word", f"{said.text.capitalize()}.", _varied(audio, rng, fastest=1.3))
            continue
        text = sentences.written(said.text)
        read.append((text, audio))
        # Forbidden words inside sentences are scarce. They are heard more often, and so are the words most like them.
        scarce = guilty or bool({"now", "know"} & {*words(text)})
        for _ in range(3 if scarce else 1):
            yield Take("sentence", text, _varied(audio, rng, 0.85, 1.15), 1.5 if guilty else 1, 0.8 if scarce else 0.5)
        if (part := _first_part(audio, _PAUSE_STEPS, rng)) is not None:
            yield Take("broken off", text, _varied(part, rng, 0.9, 1.1), trust=0.5)
    yield from _joined(list(singles.values()), [each for each in read if len(each[1]) < 2 * RATE], rng)
    for _ in range(60):
        texts, parts = zip(*(read[index] for index in rng.choice(len(read), 3)), strict=True)
        yield Take("long", " ".join(texts), _varied(np.concatenate([padded(p, 0, 0.3) for p in parts]), rng), trust=0.5)


def _joined(speakers: list[list[tuple[str, Audio]]], read: list[tuple[str, Audio]], rng: Generator) -> Iterator[Take]:
    """A real "yes" or "no" is also heard among other words, and so are the words that sound like them."""
    for own in speakers:
        for word, audio in own:
            if word not in (*FORBIDDEN, *_ALIKE) and rng.random() > 0.15:
                continue
            if len(own) > 1 and rng.random() < 0.35:
                parts = [(word, audio), *(own[index] for index in rng.choice(len(own), rng.integers(1, 3)))]
                texts, sounds = zip(*(parts[index] for index in rng.permutation(len(parts))), strict=True)
                yield Take("joined", ", ".join(texts).capitalize() + ".", _varied(np.concatenate(sounds), rng))
                continue
            text, sentence = read[rng.integers(len(read))]
            parts = [(f"{word.capitalize()}.", audio * rng.uniform(0.6, 1.3)), (text, sentence)]
            texts, sounds = zip(*(parts if rng.random() < 0.6 else parts[::-1]), strict=True)
            yield Take("joined", " ".join(texts), _varied(np.concatenate(sounds), rng), trust=0.7)


def _synthetic_takes(sentences: Sentences, rng: Generator) -> Iterator[Take]:
    for text, voice in sentences.script("training", SYNTHETIC):
        audio = _bare(voices.spoken(text, voice))
        # Kokoro's voices are the most lifelike, and there are few lines in each.
        lifelike = voice.startswith("kokoro")
        yield from (Take("synthetic", text, _varied(audio, rng), 1 + lifelike / 4) for _ in range(1 + 2 * lifelike))
        if len(words(text)) > 3 and rng.random() < 0.25 and (part := _first_part(audio, 3, rng)) is not None:
            yield Take("broken off", text, _varied(part, rng), trust=0.5)


def takes(data: Path, sentences: Sentences, rng: Generator) -> list[Take]:
    nobody = (Take("nobody", "", np.zeros(int(RATE * rng.uniform(0.6, 3)), np.float32)) for _ in range(300))
    every = [*_real_takes(data, sentences, rng), *_synthetic_takes(sentences, rng), *nobody]
    chosen = [take for take in every if len(take.audio) <= _LONGEST]
    totals: Counter[str] = Counter()
    for take in chosen:
        totals[take.kind] += take.weight
    for take in chosen:
        take.weight *= SHARES[take.kind] / totals[take.kind]
    return chosen


class Kitchen:
    """The folder's rooms and noises, the same at other speeds, some made by code, and other people talking."""

    def __init__(self, data: Path, spoken: list[Take], rng: Generator) -> None:
        def stretched(sound: Audio) -> Audio:
            return made_up.coloured(soxr.resample(sound, RATE * rng.uniform(0.75, 1.3), RATE), rng, 6)

        speech = [take.audio for take in spoken]
        rooms, noises = surroundings(data, "training")
        household = [_bare(read_sound(path)) for path in sorted((data / "training/noise").glob("*.flac"))]
        household += [stretched(sound) for sound in household * 2]
        self._rooms = rooms * 5 + [stretched(room) for room in rooms * 5] + [made_up.room(rng) for _ in range(60)]
        made = [made_up.noise(rng) for _ in range(90)] + [made_up.water(rng) for _ in range(40)]
        crowds = [made_up.voices(speech, people, rng) for people in (1, 1, 2, 3, 5, 6, 8, 12, 20) * 20]
        self._noises = noises * 20 + [stretched(n) for n in noises * 12] + made + crowds + household[::2]
        self._sounds = household * 2 + self._noises
        self._televisions = [np.concatenate([speech[i] for i in rng.choice(len(speech), 5)]) for _ in range(60)]

    def hear(self, take: Take, rng: Generator) -> Audio:
        room, noise, sound, television = (
            sounds[rng.integers(len(sounds))] for sounds in (self._rooms, self._noises, self._sounds, self._televisions)
        )
        audio = take.audio
        if take.kind == "nobody":
            start = rng.integers(max(1, len(sound) - len(audio)))
            part = np.pad(sound[start : start + len(audio)], (rng.integers(RATE // 4), len(audio)))[: len(audio)]
            audio = part + rng.normal(0, 1e-4, len(part))
        draw = rng.random()
        if draw < 0.12:
            return audio.astype(np.float32)
        audio = made_up.coloured(audio, rng, 6) if rng.random() < 0.5 else audio
        if rng.random() < 0.25:
            noise = excerpt(noise, len(audio), rng) + excerpt(sound, len(audio), rng) * rng.uniform(0.2, 0.8)
        if rng.random() < 0.22:
            audio = sosfilt(butter(8, rng.uniform(3300, 6000), fs=RATE, output="sos"), audio)
        if take.text and rng.random() < 0.08:
            audio = audio + excerpt(television, len(audio), rng) * loudness(audio) * 10 ** rng.uniform(-1.1, -0.6)
        decibels = rng.uniform(18, 50) if draw < 0.25 else rng.uniform(5, 16)
        audio = spoilt(audio, room if rng.random() < (0.5 if draw < 0.25 else 0.92) else None, noise, decibels, rng)
        if rng.random() < 0.06:
            ceiling = np.abs(audio).max() * 10 ** rng.uniform(-1.3, -0.3)
            audio = audio.clip(-ceiling, ceiling)
        return audio
