"""Finds the data that ships with the game: `prompts/` and `models/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent


@cache
def bundled(name: str) -> Path:
    """The path of a file such as `prompts/lexicon.toml`, in a wheel or in a checkout."""
    in_wheel = _PACKAGE / "bundled"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent) / name


def bundled_toml(name: str) -> dict[str, Any]:
    return read_toml(bundled(""), name.removesuffix(".toml"))


@cache
def read_toml(folder: Path, name: str) -> dict[str, Any]:
    return tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))
