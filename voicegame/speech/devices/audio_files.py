"""Reads WAV and FLAC files as the recognisers want them: mono, at RATE."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicegame.notices import Problem
from voicegame.speech.audio import RATE, Audio
from voicegame.speech.devices.channels import Mixer

_LOWEST_RATE, _HIGHEST_RATE = 1_000, 768_000
_BLOCK_SAMPLES = 1 << 18


def _open(path: Path) -> soundfile.SoundFile:
    try:
        with path.open("rb") as file:
            if not file.read(1):
                raise Problem("hearing.empty_file", file=path)
        sound = soundfile.SoundFile(path)
    except FileNotFoundError:
        raise Problem("hearing.missing_file", file=path) from None
    except OSError as error:
        raise Problem("hearing.unreadable_file", file=path, reason=error.strerror) from None
    except (soundfile.SoundFileError, TypeError, ValueError) as error:
        raise _undecodable(path, error) from None
    if not sound.frames or not _LOWEST_RATE <= sound.samplerate <= _HIGHEST_RATE:
        sound.close()
        if not sound.frames:
            raise Problem("hearing.empty_file", file=path)
        raise Problem("hearing.odd_rate", file=path, rate=sound.samplerate, lowest=_LOWEST_RATE, highest=_HIGHEST_RATE)
    return sound


def _undecodable(path: Path, error: Exception) -> Problem:
    return Problem("hearing.undecodable_file", file=path, reason=str(getattr(error, "error_string", error)).rstrip("."))


def check(path: Path) -> None:
    """Raises the Problem that opening this file would, without decoding it."""
    _open(path).close()


def blocks(path: Path) -> Iterator[Audio]:
    """The file a few seconds at a time, so that a long one takes no more memory than a short one."""
    with _open(path) as sound:
        resampler = soxr.ResampleStream(sound.samplerate, RATE, 1) if sound.samplerate != RATE else None
        mixer, last = Mixer(), False
        while not last:
            wanted = _BLOCK_SAMPLES // sound.channels
            try:
                block = sound.read(wanted, dtype="float32", always_2d=True)
            except soundfile.SoundFileError as error:
                raise _undecodable(path, error) from None
            last = len(block) < wanted
            mono = mixer.mono(np.clip(np.nan_to_num(block), -1, 1))
            yield resampler.resample_chunk(mono, last=last) if resampler else mono


def read(path: Path) -> Audio:
    return np.concatenate(list(blocks(path)))
