"""Writes a file so that a power cut leaves either the old one or the new."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from voicegame.notices import Problem


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    # The new name must outlive a power cut too. Not every system can open a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_over(path: Path, content: bytes, earlier: Path | None) -> None:
    """The `earlier` file is kept beside it, ending in `.bak`. A write that fails leaves no copy."""
    if earlier is None:
        return write_whole(path, content)
    write_whole(copy := earlier.with_name(f"{earlier.name}.{time.time_ns()}.bak"), earlier.read_bytes())
    try:
        return write_whole(path, content)
    except OSError:
        with suppress(OSError):
            copy.unlink()
        raise


@contextmanager
def as_problem(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise Problem("store.disk_full") from error
        # Windows refuses the rename while another program has the file open.
        if isinstance(error, PermissionError) and error.filename2:
            raise Problem("store.locked", file=Path(error.filename2).name) from error
        raise Problem("store.unwritable", place=place, cause=error.strerror or error) from error
