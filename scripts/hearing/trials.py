"""What the calibration and the figures listen to: one part of the speakers, voices, wordings, rooms and noises."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import soxr
from numpy.random import Generator

from scripts.hearing import voices
from scripts.hearing.recordings import KITCHEN_DB, Part, padded, read_speech, read_table, spoilt, surroundings, words
from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.files.casts import load_cast
from voicegame.games.reader.files import shipped_cards
from voicegame.host.game import Shelf
from voicegame.language.forbidden import FORBIDDEN, forbidden_in
from voicegame.speech.audio import RATE, Audio

# As much silence as the live path leaves around an utterance.
LIVE_MARGIN = 0.25
_GUESSES = ("Is it {}?", "I think it's {}.", "Are you {}?", "Is your person {}?")
_NO_MOVE = ("unsure", "repeat", "other")
_ALIKE = {"now", "know", "not", "go", "oh", "so", "nine", "wow", "down", "left", "six", "zero", "yesterday", "year"}


@dataclass(frozen=True)
class Trial:
    group: str
    # The prompt that it is said at.
    expect: str
    text: str
    audio: Audio
    condition: str = "clean"


def shelf(data: Path) -> Shelf:
    return Shelf((load_cast(str(data / "cast.csv")), *shipped_cards()))


def some(items: list, limit: int, rng: Generator) -> list:
    return [items[index] for index in rng.permutation(len(items))[:limit]]


def _lines(file: str) -> list[str]:
    return [line for line in Path(__file__).with_name(file).read_text("utf-8").splitlines() if line[0] != "#"]


def guess_who(data: Path, part: Part, limit: int, rng: Generator) -> Iterator[Trial]:
    """Only "yes", "no" and the other talk are real people's. Half of the wordings are for each part."""

    def wordings(pattern: str, fits: bool) -> list[str]:
        rows = [row for file in sorted(data.glob(f"text/{pattern}.tsv")) for row in read_table(file)]
        moves = [row for row in rows if (not row["meaning"].isupper() and row["meaning"] not in _NO_MOVE) == fits]
        return [row["text"] for row in moves if zlib.crc32(row["text"].encode()) % 2 == (part == "figures")]

    def said(group: str, expect: str, text: str) -> Trial:
        audio = voices.spoken(text, str(rng.choice(voices.VOICES[part])))
        return Trial(group, expect, text, soxr.resample(audio, RATE * rng.choice([0.95, 1, 1.1]), RATE))

    yield from (said("questions", "question", f"{text}?") for text in some(wordings("questions*", True), limit, rng))
    guesses = [frame.format(name) for frame in _GUESSES for name in shelf(data).of(Cast)[0].names]
    yield from (said("guesses", "question", text) for text in some(guesses, limit, rng))
    yield from (said("replies", "answer", f"{text}.") for text in some(wordings("replies", True), limit, rng))
    real = read_speech(data / "speech", part)
    answers = [each for each in real if each.text in ("yes", "no")]
    yield from (Trial("real yes and no", "answer", each.text, each.audio) for each in some(answers, limit, rng))
    yield from (said("no move", "question", f"{t}?") for t in some(wordings("questions*", False), limit // 3, rng))
    talk = [each for each in real if each.group in ("words", "children") and each not in answers]
    for each in some(talk, limit // 3, rng):
        yield Trial("no move", str(rng.choice(["question", "answer"])), each.text, each.audio)


def new_wordings(limit: int, rng: Generator) -> Iterator[Trial]:
    """For the figures alone. Kokoro's voices are slow to render, and are left out."""
    for text in some(_lines("questions.txt"), limit, rng):
        audio = voices.spoken(text, str(rng.choice([v for v in voices.VOICES["figures"] if "kokoro" not in v])))
        yield Trial("new wordings", "question", text, soxr.resample(audio, RATE * rng.choice([0.95, 1, 1.1]), RATE))


def is_forbidden(text: str) -> bool:
    return bool(forbidden_in(text))


def for_the_bell(data: Path, rng: Generator) -> Iterator[Trial]:
    """To fit it on. Forbidden words and those that sound like them are scarce, so they are heard in more kitchens."""
    real = read_speech(data / "training", "calibration") + read_speech(data / "speech", "calibration")
    # The figures hear none of these adults, and nor did the training.
    real += [each for each in read_speech(data / "training", "figures") if each.group == "adults"]
    said = [Trial("word" if each.group == "words" else "sentence", "reply", each.text, each.audio) for each in real]
    lines = _lines("replies.txt")
    script = [(line, "piper-bryce") for line in lines]
    script += [(line, str(rng.choice(["kokoro-af_sarah", "kokoro-bm_george"]))) for line in some(lines, 70, rng)]
    for text, voice in script:
        audio = soxr.resample(voices.spoken(text, voice), RATE * rng.uniform(0.9, 1.2), RATE)
        said.append(Trial("synthetic", "reply", text, audio))
    scarce = [each for each in said if each.group == "synthetic" or {*words(each.text)} & {*FORBIDDEN, *_ALIKE}]
    scarcest = [each for each in said if each.group == "sentence" and is_forbidden(each.text)]
    yield from clean_and_in_kitchens(scarce + scarcest, data, "calibration", 2, rng, LIVE_MARGIN)
    plain = [each for each in said if not any(each is other for other in scarce)]
    heard = clean_and_in_kitchens(plain, data, "calibration", 1, rng, LIVE_MARGIN)
    yield from (trial for trial in heard if trial.condition == "kitchen")


def clean_and_in_kitchens(
    trials: list[Trial], data: Path, part: Part, draws: int, rng: Generator, margin: float = 0.5
) -> Iterator[Trial]:
    rooms, noises = surroundings(data, part)
    for trial in trials:
        clean = padded(trial.audio, margin, margin)
        yield replace(trial, audio=clean)
        for _ in range(draws):
            room, noise = rooms[rng.integers(len(rooms))], noises[rng.integers(len(noises))]
            yield replace(trial, audio=spoilt(clean, room, noise, KITCHEN_DB, rng), condition="kitchen")
