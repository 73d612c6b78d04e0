"""The models that can be fetched, as `models/manifest.toml` lists them."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from voicegame.bundle import bundled_toml
from voicegame.notices import Problem

# Inside a model's folder, that of its copy without the tuning.
STOCK = "stock"


@dataclass(frozen=True)
class Source:
    name: str
    url: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    publisher: str
    licence: str
    kind: str
    files: tuple[Source, ...]
    # A file in `models/` with the game's own tuning of it.
    tuning: str = ""
    # Whether a copy without that tuning is kept too.
    stock: bool = False

    @property
    def size(self) -> int:
        return sum(source.size for source in self.files)

    @property
    def megabytes(self) -> int:
        return max(1, round(self.size / 1e6))


def catalogue() -> dict[str, Model]:
    return {
        name: Model(name=name, **{**entry, "files": tuple(Source(**source) for source in entry["files"])})
        for name, entry in bundled_toml("models/manifest.toml").items()
    }


def find(name: str) -> Model:
    models = catalogue()
    if name not in models:
        raise Problem("models.unknown", name=name, names=", ".join(models))
    return models[name]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
