"""Keeps the speech models on disk.

A model's folder appears in one rename, with a receipt that lists its files. Until then the work
stays in `.NAME.partial`, so an interrupted fetch leaves nothing half installed and carries on later.
"""

import errno
import json
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from voicegame.bundle import bundled
from voicegame.folders import models_folder
from voicegame.notices import Problem, notice
from voicegame.speech.models import manifest
from voicegame.speech.models.manifest import STOCK, Model, sha256

_RECEIPT = "receipt.json"
# Room for the download and what is made from it, as a multiple of the download.
_ROOM = {"plain": 1.0, "whisper": 1.6, "zip": 3.0}


def is_installed(name: str) -> bool:
    model = manifest.find(name)
    return _is_present(model) and damage(name) is None


def ensure(name: str, announce: Callable[[str], None]) -> Path:
    """The model's folder, fetched first if it is lacking."""
    model = manifest.find(name)
    if not _is_present(model):
        _install(model, announce)
    elif file := damage(name):
        raise Problem("models.damaged", title=model.title, file=models_folder() / name / file)
    return models_folder() / name


def usable(name: str, announce: Callable[[str], None]) -> Path:
    """As `ensure`, but a speaker that can't fetch a newer version plays on with the one that it has."""
    try:
        return ensure(name, announce)
    except Problem as problem:
        if not os.path.isdir(models_folder() / name) or damage(name):  # noqa: PTH112
            raise
        announce(notice("models.older", cause=problem))
        return models_folder() / name


def repair(name: str, announce: Callable[[str], None]) -> None:
    """Fetches the model afresh, unless it is whole."""
    _install(manifest.find(name), announce)


def damage(name: str, thorough: bool = False) -> str | None:
    """The first file of an installed model that is not as it was. Unless `thorough`, untouched files are not read."""
    folder = models_folder() / name
    if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on a folder that is closed to us)
        return None
    file: str = _RECEIPT
    try:
        receipt = json.loads((folder / _RECEIPT).read_bytes())
        touched = False
        for file, (size, modified, checksum) in receipt["files"].items():
            stat = (folder / file).stat()
            moved = stat.st_mtime_ns != modified
            if stat.st_size != size or ((thorough or moved) and sha256(folder / file) != checksum):
                return str(file)
            touched |= moved
            receipt["files"][file] = [size, stat.st_mtime_ns, checksum]
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return file
    if touched:
        # A copied folder is read through once, not at every start. It may be read-only.
        with suppress(OSError):
            _write_receipt(folder, receipt)
    return None


def _is_present(model: Model) -> bool:
    """Whether there is a folder, whole or damaged, that is not from another version of the manifest."""
    folder = models_folder() / model.name
    try:
        receipt = json.loads((folder / _RECEIPT).read_bytes())
        return receipt["sources"] == _sources(model) and (not model.stock or f"{STOCK}/model.bin" in receipt["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return os.path.isdir(folder)  # noqa: PTH112


def _sources(model: Model) -> list[str]:
    return [*(source.sha256 for source in model.files), *map(sha256, _tunings(model))]


def _tunings(model: Model) -> list[Path]:
    return [bundled(f"models/{model.tuning}")] if model.tuning else []


def _write_receipt(folder: Path, receipt: object) -> None:
    draft = folder / f".{_RECEIPT}.{os.getpid()}"
    with draft.open("w", encoding="utf-8") as file:
        json.dump(receipt, file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / _RECEIPT)


def _install(model: Model, announce: Callable[[str], None]) -> None:
    import filelock

    root = models_folder()
    room = int(model.size * _ROOM[model.kind])
    try:
        root.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(root / f".{model.name}.lock")
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout:
            announce(notice("models.waiting", title=model.title))
            lock.acquire()
        try:
            if not _is_present(model) or damage(model.name, thorough=True):
                _build(model, root, room, announce)
        finally:
            lock.release()
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise Problem("models.disk_full", title=model.title, folder=root, megabytes=room // 10**6 + 1) from None
        raise Problem("models.cannot_write", title=model.title, folder=root, reason=error.strerror or error) from None


def _build(model: Model, root: Path, room: int, announce: Callable[[str], None]) -> None:
    # It brings ssl and logging, which would slow every start.
    from voicegame.speech.models.download import download

    partial = root / f".{model.name}.partial"
    fetched, ready, old = partial / "fetched", partial / "ready", partial / "old"
    for leftover in (ready, old):
        shutil.rmtree(leftover, ignore_errors=True)
    fetched.mkdir(parents=True, exist_ok=True)
    if shutil.disk_usage(root).free + sum(path.stat().st_size for path in fetched.iterdir()) < room:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    download(model, fetched, announce)
    ready = _prepare(model, fetched, ready)

    files = {}
    for path in sorted(ready.rglob("*")):
        if path.is_file() and _RECEIPT not in path.name:
            with path.open("r+b") as file:
                os.fsync(file.fileno())
            files[path.relative_to(ready).as_posix()] = [path.stat().st_size, path.stat().st_mtime_ns, sha256(path)]
    _write_receipt(ready, {"sources": _sources(model), "files": files})
    if (root / model.name).exists():
        (root / model.name).rename(old)
    ready.rename(root / model.name)
    shutil.rmtree(partial, ignore_errors=True)


def _prepare(model: Model, fetched: Path, ready: Path) -> Path:
    """Makes the download usable, and returns the folder that holds the result."""
    if model.kind == "plain":
        return fetched
    print(notice("models.preparing", title=model.title), file=sys.stderr)
    if model.kind == "zip":
        with zipfile.ZipFile(fetched / model.files[0].name) as archive:
            archive.extractall(ready)
        inside = list(ready.iterdir())
        return inside[0] if len(inside) == 1 and inside[0].is_dir() else ready
    _convert(model, fetched, ready, *_tunings(model))
    if model.stock:
        _convert(model, fetched, ready / STOCK)
    return ready


def _convert(model: Model, *paths: Path) -> None:
    # In a process of its own, so that the game does not keep the memory that converting takes.
    command = [sys.executable, "-P", "-m", "voicegame.speech.models.whisper_convert", *map(str, paths)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode == errno.ENOSPC:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2] or done.returncode
        raise Problem("models.cannot_prepare", title=model.title, reason=reason)
