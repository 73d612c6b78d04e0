"""Fetches a model's files: resumes after a break, shows progress, and checks each sum."""

import hashlib
import http.client
import sys
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import urlsplit

from voicegame.notices import Problem, notice
from voicegame.speech.models.manifest import Model, Source

_BLOCK = 1 << 18
_PATIENCE_SECONDS = 30
_TRIES = 3


class _Broken(Exception):
    """The network failed, as opposed to the disk."""


class _Progress:
    """One line that is redrawn on a terminal; elsewhere, a line for each quarter."""

    def __init__(self, model: Model, announce: Callable[[str], None]) -> None:
        self._model = model
        self._announce = announce
        self._terminal = sys.stderr.isatty()
        self._shown: int | None = None
        self.finished_bytes = 0

    def show(self, in_this_file: int) -> None:
        model = self._model
        if self._shown is None:
            # Only now, so that a machine with no network hears one line and no false promise.
            self._announce(notice("models.downloading", title=model.title, megabytes=model.megabytes))
            self._shown = 0
        step = 1 if self._terminal else 25
        percent = 100 * (self.finished_bytes + in_this_file) // model.size // step * step
        if percent > self._shown:
            self._shown = percent
            line = notice("models.progress", title=model.title, percent=percent, megabytes=model.megabytes)
            print(f"\r{line}" if self._terminal else f"{line}\n", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._terminal and self._shown:
            print(file=sys.stderr)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def download(model: Model, folder: Path, announce: Callable[[str], None]) -> None:
    """Brings every file of the model into `folder`, carrying on from whatever is there."""
    progress = _Progress(model, announce)
    try:
        for source in model.files:
            _fetch_checked(model, source, folder / source.name, progress)
            progress.finished_bytes += source.size
    finally:
        progress.close()


def _fetch_checked(model: Model, source: Source, path: Path, progress: _Progress) -> None:
    # What an earlier run left may be wrong, which earns one clean start.
    for _ in range(2 if path.exists() else 1):
        _fetch(model, source, path, progress)
        if sha256(path) == source.sha256:
            return
        path.unlink()
    raise Problem("models.wrong_sum", title=model.title)


def _fetch(model: Model, source: Source, path: Path, progress: _Progress) -> None:
    host = urlsplit(source.url).hostname
    path.touch()
    tries = _TRIES
    while (had := path.stat().st_size) < source.size:
        try:
            with path.open("r+b") as file:
                for offset, block in _blocks(source, had):
                    file.seek(offset)
                    file.write(block)
                    progress.show(offset + len(block))
        except urllib.error.HTTPError as error:
            raise Problem("models.refused", title=model.title, host=host, status=error.code) from None
        except _Broken as error:
            tries -= 1
            if not tries or path.stat().st_size == had:
                raise Problem("models.no_network", title=model.title, host=host, reason=error) from None
        else:
            return


def _blocks(source: Source, offset: int) -> Iterator[tuple[int, bytes]]:
    """The file from `offset` on, or from its start if the server cannot resume. Never more than its listed size."""
    headers = {"User-Agent": "voicegame"} | ({"Range": f"bytes={offset}-"} if offset else {})
    try:
        request = urllib.request.Request(source.url, headers=headers)
        with urllib.request.urlopen(request, timeout=_PATIENCE_SECONDS) as response:
            if response.status != http.HTTPStatus.PARTIAL_CONTENT:
                offset = 0
            while offset < source.size and (block := response.read(min(_BLOCK, source.size - offset))):
                yield offset, block
                offset += len(block)
            if offset < source.size and response.length:
                raise ConnectionResetError(0, http.client.IncompleteRead.__name__)
    except urllib.error.HTTPError:
        raise
    except (OSError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise _Broken(getattr(cause, "strerror", None) or cause) from None
