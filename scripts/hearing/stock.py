"""Whisper as its publisher made it, without the game's tuning. It is kept beside the game's own models."""

import shutil
import sys
from pathlib import Path

from voicegame.folders import models_folder
from voicegame.speech.models import manifest
from voicegame.speech.models.download import download
from voicegame.speech.models.whisper_convert import convert


def stock(name: str) -> tuple[Path, Path]:
    """The folders of the checkpoint and of its conversion."""
    home = models_folder() / f".{name}.stock"
    checkpoint, converted, draft = home / "checkpoint", home / "converted", home / "draft"
    if not converted.is_dir():
        checkpoint.mkdir(parents=True, exist_ok=True)
        download(manifest.find(name), checkpoint, lambda line: print(line, file=sys.stderr))
        shutil.rmtree(draft, ignore_errors=True)
        convert(checkpoint, draft)
        draft.rename(converted)
    return checkpoint, converted
