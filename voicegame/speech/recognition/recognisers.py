"""Chooses a recogniser, finds its model and warms it up. No audio library is imported until then."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from voicegame.notices import Problem, notice
from voicegame.speech.models import manifest, model_store
from voicegame.speech.systems import cure

if TYPE_CHECKING:
    from voicegame.speech.recognition.recogniser import Recogniser


def _whisper(name: str, folder: Path) -> Recogniser:
    from voicegame.speech.recognition.calibration import Calibration
    from voicegame.speech.recognition.whisper import WhisperRecogniser

    return WhisperRecogniser(folder, threads(), Calibration(name))


def _vosk(_: str, folder: Path) -> Recogniser:
    from voicegame.speech.recognition.vosk_recogniser import VoskRecogniser

    return VoskRecogniser(folder)


class _Kind(NamedTuple):
    title: str
    # The files that a model of this kind must have.
    files: tuple[str, ...]
    load: Callable[[str, Path], Recogniser]


_WHISPER = _Kind("Whisper", ("model.bin", "tokenizer.json"), _whisper)
# The one list of recognisers. Each has a model of the same name in the manifest.
_KINDS = {"whisper": _WHISPER, "whisper-light": _WHISPER, "vosk": _Kind("Vosk", ("am/final.mdl",), _vosk)}
NAMES = tuple(_KINDS)
DEFAULT, FALLBACK = "whisper", "vosk"
_MOST_THREADS = 4


def open_recogniser(name: str | None, model_dir: Path | None, announce: Callable[[str], None]) -> Recogniser:
    """With no name: whichever suits `model_dir`, or else the default, or else the fallback."""
    if name is not None and name not in NAMES:
        raise Problem("hearing.unknown_recogniser", name=name, names=", ".join(NAMES))
    if model_dir is not None:
        return _from_folder(name, model_dir)
    if name is not None:
        return _from_store(name, announce)
    try:
        return _from_store(DEFAULT, announce)
    except Problem as problem:
        # Damage has a cure of its own, which is better than downloading a second model.
        if problem.key in ("models.damaged", "models.unloadable") and not model_store.is_installed(FALLBACK):
            raise
        try:
            recogniser = _from_store(FALLBACK, announce)
        except Problem:
            raise problem from None
        announce(notice("hearing.fallback", cause=problem))
        return recogniser


def recogniser_for(folder: Path) -> str | None:
    return next((name for name, kind in _KINDS.items() if _holds(folder, kind.files[0])), None)


def _holds(folder: Path, file: str) -> bool:
    # Older Vosk models keep their files at the top.
    return any(map(os.path.isfile, (folder / file, folder / Path(file).name)))


def threads() -> int:
    """How many cores recognition may use."""
    chosen = os.environ.get("VOICEGAME_THREADS", "").strip()
    if not chosen:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return min(cores, _MOST_THREADS)
    if not (chosen.isdecimal() and len(chosen) < 3 and 1 <= int(chosen) <= 64):
        raise Problem("hearing.bad_threads", value=chosen)
    return int(chosen)


class _Unloadable(Exception):
    pass


def _from_store(name: str, announce: Callable[[str], None]) -> Recogniser:
    try:
        return _load(name, model_store.usable(name, announce))
    except _Unloadable as error:
        raise Problem("models.unloadable", title=manifest.find(name).title, reason=error) from None


def _from_folder(name: str | None, folder: Path) -> Recogniser:
    if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on a folder that is closed to us)
        raise Problem("hearing.no_folder", folder=folder)
    name = name or recogniser_for(folder) or FALLBACK
    if lacking := [file for file in _KINDS[name].files if not _holds(folder, file)]:
        raise Problem("hearing.not_a_model", folder=folder, kind=_KINDS[name].title, file=lacking[0])
    try:
        return _load(name, folder)
    except _Unloadable as error:
        raise Problem("hearing.unloadable", folder=folder, reason=error) from None


def _load(name: str, folder: Path) -> Recogniser:
    try:
        return _KINDS[name].load(name, folder)
    except Problem:
        raise
    except ImportError as error:
        raise Problem("hearing.no_library", cure=cure("runtime"), kind=name, reason=error) from None
    except Exception as error:  # Vosk and the tokenizer raise nothing narrower.
        raise _Unloadable(error) from None
