"""The event log: a JSON object on each line, flushed at once."""

import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from voicegame.notices import Problem, notice


class EventLog:
    def __init__(self, path: Path | None = None) -> None:
        self._file: TextIO | None = None
        try:
            self._file = path.open("w", encoding="utf-8") if path else None
        except OSError as error:
            raise Problem("commands.log_unwritable", path=path, cause=error.strerror) from error

    def write(self, type: str, **fields: object) -> None:
        if self._file is None:
            return
        try:
            self._file.write(json.dumps({"type": type, "t": time.time(), **fields}) + "\n")
            self._file.flush()
        except OSError as error:
            # The game matters more than its log.
            print(notice("commands.log_stopped", cause=error.strerror), file=sys.stderr)
            self.close()

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError):
                file.close()
