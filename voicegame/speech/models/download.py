"""Fetches a model's files: resumes after a break, shows progress, and checks each sum."""

import io
import logging
import os
import ssl
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from voicegame.notices import Problem, notice
from voicegame.speech.models.manifest import Model, Source, sha256
from voicegame.speech.systems import cure

_HUB = "https://huggingface.co"
_BLOCK = 1 << 16


class _TooLong(Exception):
    """More came than the manifest lists."""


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


class _Arriving(io.BufferedWriter):
    def __init__(self, path: Path, size: int, progress: _Progress) -> None:
        super().__init__(io.FileIO(path, "a"))
        self._size, self._progress = size, progress

    def write(self, block: Any, /) -> int:
        if self.tell() + len(block) > self._size:
            raise _TooLong
        written = super().write(block)
        self._progress.show(self.tell())
        return written


def _fetch(model: Model, source: Source, path: Path, progress: _Progress) -> None:
    """The hub's own client retries for as long as anything arrives, and knows proxies and the system's certificates."""
    import httpx2
    from huggingface_hub import constants, file_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    # It would otherwise lose up to ten megabytes at each break, and print in its own words.
    constants.DOWNLOAD_CHUNK_SIZE = _BLOCK
    disable_progress_bars()
    logging.getLogger("huggingface_hub").setLevel(
        logging.DEBUG if os.environ.get("VOICEGAME_DEBUG") else logging.CRITICAL
    )
    url = source.url.replace(_HUB, os.environ.get("HF_ENDPOINT", _HUB).rstrip("/"))
    with _Arriving(path, source.size, progress) as file:
        try:
            if file.tell() < source.size:
                file_download.http_get(url, file, resume_size=file.tell(), headers={"User-Agent": "voicegame"})
        except _TooLong:
            file.truncate(0)
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError, ImportError) as error:
            if isinstance(error, OSError) and error.errno:
                raise
            # Its complaint about the size is left to the checksum.
            if type(error) is not OSError:
                raise _problem(model, url, error) from None


def _problem(model: Model, url: str, error: BaseException) -> Problem:
    from urllib.request import getproxies, proxy_bypass

    host = urlsplit(url).hostname or url
    values = {"title": model.title, "host": host, "reason": str(error).partition("\n")[0] or type(error).__name__}
    if (response := getattr(error, "response", None)) is not None:
        return Problem("models.refused", status=response.status_code, **values)
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in _causes(error)):
        return Problem("models.certificate", cure=cure("certificate"), **values)
    if {"all", urlsplit(url).scheme} & getproxies().keys() and not proxy_bypass(host):
        return Problem("models.proxy", **values)
    return Problem("models.no_network", **values)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
