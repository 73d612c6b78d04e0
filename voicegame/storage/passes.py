"""Which phone had which seat, for when the program restarts. It holds no name, and no pass that could be used."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from voicegame.host import records
from voicegame.storage.disk import write_whole
from voicegame.storage.migrations import FORMAT


@dataclass(frozen=True)
class Kept:
    # Unix time.
    at: float = 0.0
    seats: tuple[tuple[str, str], ...] = ()
    shown: tuple[tuple[str, str, str], ...] = ()


class Passes:
    """Without this file the phones only have to pick their seats again, so it never stops a game."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "phones.json"

    def load(self) -> Kept:
        with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            kept: Kept = records.decode(json.loads(self._path.read_bytes()), Kept)
            return kept
        return Kept()

    def save(self, kept: Kept) -> None:
        with suppress(OSError):
            write_whole(self._path, json.dumps({"format": FORMAT, **records.encode(kept)}).encode())
