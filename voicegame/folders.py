"""Where the game keeps things on this system."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return _chosen("VOICEGAME_HOME") or user_data_path("voicegame", appauthor=False, roaming=True)


def models_folder() -> Path:
    # A data folder, not a cache: a cleaner must not leave an offline speaker deaf.
    return (_chosen("VOICEGAME_MODELS") or user_data_path("voicegame", appauthor=False) / "models").absolute()


def _chosen(variable: str) -> Path | None:
    return Path(chosen).expanduser() if (chosen := os.environ.get(variable)) else None
