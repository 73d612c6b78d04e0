"""Follows the system's default devices. PortAudio looks them up only as it starts.

On Linux the sound server moves a stream by itself.
"""

import ctypes
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from voicegame.speech.devices.choice import Kind

_SYSTEM_OBJECT = 1
_SELECTORS: dict[Kind, bytes] = {"input": b"dIn ", "output": b"dOut"}


def default_index(devices: Sequence[dict[str, Any]], hosts: Sequence[dict[str, Any]], kind: Kind, usual: int) -> int:
    """On Windows, the Sound Mapper, which is whatever the default is now. Its name is in the user's language."""
    mme = (each for each in devices if hosts[each["hostapi"]]["name"] == "MME" and each[f"max_{kind}_channels"])
    mapper = next(mme, None)
    return int(mapper["index"]) if mapper and mapper["name"].endswith(f" - {kind.title()}") else usual


def current(kind: Kind) -> int | None:
    """On macOS, CoreAudio's number for the default device. None elsewhere, or if it won't say."""
    if sys.platform == "darwin":
        with suppress(OSError):
            return asked_of(_core_audio(), kind)
    return None


def asked_of(core_audio: Any, kind: Kind) -> int | None:
    address = (ctypes.c_uint32 * 3)(int.from_bytes(_SELECTORS[kind]), int.from_bytes(b"glob"), 0)
    device, size = ctypes.c_uint32(), ctypes.c_uint32(4)
    failed = core_audio.AudioObjectGetPropertyData(
        _SYSTEM_OBJECT, address, 0, None, ctypes.pointer(size), ctypes.pointer(device)
    )
    return None if failed else device.value


@cache
def _core_audio() -> ctypes.CDLL:
    return ctypes.CDLL("/System/Library/Frameworks/CoreAudio.framework/CoreAudio")
