"""Training sounds made by code: rooms, noises, crowds, microphones and other people's voices."""

import numpy as np
import soxr
from numpy.random import Generator
from scipy.signal import fftconvolve

from voicegame.speech.audio import RATE, Audio

_LOWEST_HERTZ = 55


def room(rng: Generator) -> Audio:
    time = np.arange(RATE // 2) / RATE
    echoes = rng.normal(size=len(time)) * 10 ** (-3 * time / rng.uniform(0.15, 0.8))
    echoes = np.convolve(echoes, np.ones(rng.integers(1, 4)), "same")
    echoes *= rng.uniform(0.3, 2) / np.linalg.norm(echoes)
    echoes[0] = 1
    return echoes


def coloured(audio: Audio, rng: Generator, decibels: float) -> Audio:
    """Through a random equaliser, as another microphone would hear it."""
    gains = np.interp(np.linspace(0, 1, 65) ** 0.5, np.linspace(0, 1, 7), rng.uniform(-decibels, decibels, 7))
    return fftconvolve(audio, np.roll(np.fft.irfft(10 ** (gains / 20)), 64) * np.hanning(128), "same")


def another_speaker(audio: Audio, rng: Generator) -> Audio:
    """The same words with a throat, a pitch, a liveliness and a pace that are each drawn apart from the others."""
    from parselmouth import Sound, praat

    sound = Sound(np.pad(audio, 400).astype(float), RATE)
    pitch = sound.to_pitch(time_step=0.02, pitch_floor=70, pitch_ceiling=600)
    voiced = (hertz := pitch.selected_array["frequency"])[hertz > 0]
    if len(voiced) < 5:
        return audio
    # A child's throat is shorter, and a player who is excited or acting ranges further.
    throat = rng.uniform(0.85, 1.28 if np.median(voiced) < 230 else 1.1)
    median = np.clip(np.median(voiced) * throat * 2 ** rng.uniform(-0.5, 0.6), 85, 400)
    liveliness, length = rng.uniform(0.7, 1.8), 2 ** rng.uniform(-0.4, 0.25)
    # A creak, made livelier, would fall to no pitch at all, and there Praat never returns.
    lowest = voiced.min() * median / np.median(voiced)
    liveliness = min(liveliness, (median - _LOWEST_HERTZ) / max(median - lowest, 1))
    changed = praat.call([sound, pitch], "Change gender", throat, median, liveliness, length)
    return changed.values[0].astype(np.float32)


def water(rng: Generator, seconds: int = 4) -> Audio:
    """Pouring or frying: a hiss, and many bubbles that each rise in pitch as they die."""
    sound = np.zeros(seconds * RATE)
    time = np.arange(RATE // 20) / RATE
    for _ in range(int(seconds * 10 ** rng.uniform(1.5, 3))):
        hertz, start = 2 ** rng.uniform(8.5, 12.5), rng.integers(len(sound) - len(time))
        bubble = np.sin(2 * np.pi * hertz * time * (1 + rng.uniform(0, 8) * time)) * np.exp(-hertz * time / 12)
        sound[start : start + len(time)] += bubble * rng.random() ** 3
    return coloured(sound / sound.std() + rng.normal(0, rng.uniform(0.1, 1.5), len(sound)), rng, 8)


def voices(speech: list[Audio], people: int, rng: Generator, seconds: int = 8) -> Audio:
    """A crowd. A few people are heard backwards and drawn out, like calls and song, since their words would count."""

    def mouth() -> Audio:
        said = np.concatenate([speech[index] for index in rng.choice(len(speech), 8)])
        if people < 4:
            said = soxr.resample(np.ascontiguousarray(said[::-1]), RATE * rng.uniform(0.6, 1.4), RATE)
        return np.resize(said / said.std(), seconds * RATE) * rng.uniform(0.4, 1)

    crowd = sum(mouth() for _ in range(people))
    return coloured(fftconvolve(crowd, room(rng))[: len(crowd)] if rng.random() < 0.7 else crowd, rng, 6)


def noise(rng: Generator, seconds: int = 4) -> Audio:
    """A fan, clatter, chimes, a tune, or bursts like coughs and scrapes."""
    time = np.arange(seconds * RATE) / RATE
    hiss = coloured(rng.normal(size=len(time)), rng, 20)
    sound = hiss / hiss.std() * 10 ** rng.uniform(-3.5, -1)
    kind = rng.choice(["fan", "clatter", "tune", "bursts"])
    if kind == "fan":
        return sound + sound.std() * rng.uniform(0, 2) * np.sin(2 * np.pi * rng.uniform(50, 400) * time)
    for _ in range(rng.integers(3, 20)):
        start = rng.integers(len(time) - RATE // 4)
        t = time[: min(RATE, len(time) - start)]
        if kind == "clatter":
            event = sum(np.sin(2 * np.pi * hertz * t) for hertz in rng.uniform(300, 7000, 5))
        elif kind == "tune":
            phase = 2 * np.pi * 110 * 2 ** (rng.integers(36) / 12) * (t + rng.uniform(0, 4e-4) * np.sin(35 * t))
            event = sum(np.sin(n * phase) * rng.random() / n for n in range(1, 9))
        else:
            event = coloured(rng.normal(size=len(t)), rng, 25)
        decay = rng.uniform(2, 8) if kind == "tune" else rng.uniform(6, 60)
        sound[start : start + len(t)] += event / event.std() * np.exp(-decay * t) * rng.uniform(0.2, 1)
    return sound
