"""Chooses a recogniser, finds its model and warms it up."""

import os
from collections.abc import Callable
from pathlib import Path

from voicegame.notices import Problem, notice
from voicegame.speech import manifest, model_store
from voicegame.speech.recogniser import Recogniser

# Each has a model of the same name in the manifest.
NAMES = ("whisper", "whisper-light", "vosk")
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
        return _load(name, model_store.ensure(name, announce))
    except _Unloadable as error:
        raise Problem("models.unloadable", title=manifest.find(name).title, reason=error) from None


def _from_folder(name: str | None, folder: Path) -> Recogniser:
    if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on a folder that is closed to us)
        raise Problem("hearing.no_folder", folder=folder)
    name = name or ("whisper" if os.path.exists(folder / "model.bin") else "vosk")  # noqa: PTH110
    kind, needed = ("Vosk", ["am/final.mdl"]) if name == "vosk" else ("Whisper", ["model.bin", "tokenizer.json"])
    for file in needed:
        # Older Vosk models keep their files at the top.
        if not any(map(os.path.isfile, (folder / file, folder / Path(file).name))):
            raise Problem("hearing.not_a_model", folder=folder, kind=kind, file=file)
    try:
        return _load(name, folder)
    except _Unloadable as error:
        raise Problem("hearing.unloadable", folder=folder, reason=error) from None


def _load(name: str, folder: Path) -> Recogniser:
    try:
        if name == "vosk":
            from voicegame.speech.vosk_recogniser import VoskRecogniser

            return VoskRecogniser(folder)
        from voicegame.speech.calibration import Calibration
        from voicegame.speech.whisper import WhisperRecogniser

        return WhisperRecogniser(folder, threads(), Calibration(name))
    except Problem:
        raise
    except ImportError as error:
        raise Problem("hearing.no_library", kind=name, reason=error) from None
    except Exception as error:  # Vosk and the tokenizer raise nothing narrower.
        raise _Unloadable(error) from None
