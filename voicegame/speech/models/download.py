"""Fetches a model's files: resumes after a break, shows progress, and checks each sum."""

import os
import ssl
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import urlsplit

import httpx2

from voicegame.notices import Problem, notice
from voicegame.speech.models.manifest import Model, Source, sha256
from voicegame.speech.systems import cure

_HUB = "https://huggingface.co"
# Seconds of silence that make a stall, and the longest that a busy server is waited for.
_STALL, _LONGEST_WAIT = 10.0, 30
# Tries in a row that bring nothing.
_TRIES = 3
_BUSY = (408, 429, 502, 503, 504)


class _Progress:
    """One line that is redrawn on a terminal; elsewhere, a line for each quarter."""

    def __init__(self, model: Model, announce: Callable[[str], None]) -> None:
        self._model = model
        self._announce = announce
        self._terminal = sys.stderr.isatty()
        self._shown: int | None = None
        self._told: set[str] = set()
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

    def tell(self, line: str) -> None:
        """Once for each model, since it is spoken."""
        if line not in self._told:
            self._told.add(line)
            self.close()
            self._announce(line)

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


def _fetch(model: Model, source: Source, path: Path, progress: _Progress) -> None:
    """Tries again for as long as anything arrives."""
    url = source.url.replace(_HUB, os.environ.get("HF_ENDPOINT", _HUB).rstrip("/"))
    path.touch()
    fruitless = 0
    while (had := path.stat().st_size) < source.size:
        try:
            _append(model, source, url, path, progress)
            return
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            fruitless = 0 if path.stat().st_size > had else fruitless + 1
            if fruitless == _TRIES or (wait := _wait_after(error)) is None:
                raise _problem(model, url, error) from None
            if isinstance(error, httpx2.TimeoutException):
                progress.tell(notice("models.stalled", title=model.title))
            elif isinstance(error, httpx2.HTTPStatusError):
                progress.tell(notice("models.busy", title=model.title, seconds=wait))
            time.sleep(wait)


def _append(model: Model, source: Source, url: str, path: Path, progress: _Progress) -> None:
    """Only ever adds to the file, so no reply can undo what has arrived."""
    had = path.stat().st_size
    headers = {"User-Agent": "voicegame", "Accept-Encoding": "identity"} | ({"Range": f"bytes={had}-"} if had else {})
    with _client(model, url) as client, client.stream("GET", url, headers=headers) as reply, path.open("ab") as file:
        reply.raise_for_status()
        at = had if reply.status_code == 206 else 0
        length = reply.headers.get("Content-Length") if "Content-Encoding" not in reply.headers else None
        if "html" in reply.headers.get("Content-Type", "") or length not in (None, str(source.size - at)):
            raise Problem("models.blocked", title=model.title, host=urlsplit(url).hostname)
        for block in reply.iter_bytes():
            # A server that can't resume sends it all again.
            file.write(block[max(had - at, 0) : source.size - at])
            at += len(block)
            progress.show(file.tell())
            if at >= source.size:
                return
    raise httpx2.ReadError(notice("models.cut_short"))


def _client(model: Model, url: str) -> httpx2.Client:
    """It knows the proxies and the system's certificates, and reads their settings as it is made."""
    try:
        return httpx2.Client(follow_redirects=True, timeout=_STALL)
    except OSError as error:
        raise Problem("models.certificate_file", title=model.title, reason=error.strerror or error) from None
    except (ValueError, ImportError, httpx2.InvalidURL) as error:
        raise _problem(model, url, error) from None


def _wait_after(error: Exception) -> int | None:
    """In seconds. None if another try is of no use."""
    if isinstance(error, httpx2.HTTPStatusError):
        asked = error.response.headers.get("Retry-After", "")
        wait = max(int(asked), 2) if asked.isdecimal() else 5
        return wait if error.response.status_code in _BUSY and wait <= _LONGEST_WAIT else None
    return 1 if isinstance(error, httpx2.TimeoutException | httpx2.NetworkError | httpx2.RemoteProtocolError) else None


def _problem(model: Model, url: str, error: BaseException) -> Problem:
    from urllib.request import getproxies, proxy_bypass

    host = urlsplit(url).hostname or url
    values = {"title": model.title, "host": host, "reason": str(error).partition("\n")[0] or type(error).__name__}
    if isinstance(error, httpx2.HTTPStatusError):
        return Problem("models.refused", status=error.response.status_code, **values)
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in _causes(error)):
        return Problem("models.certificate", cure=cure("certificate"), **values)
    if {"all", urlsplit(url).scheme} & getproxies().keys() and not proxy_bypass(host):
        return Problem("models.proxy", **values)
    return Problem("models.no_network", **values)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
