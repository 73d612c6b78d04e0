"""Finds the device that was asked for, or says what to do about it."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from voicegame.notices import Problem, notice
from voicegame.speech.systems import cure

Kind = Literal["input", "output"]


@dataclass(frozen=True)
class Fault:
    cause: Literal["library", "server", "none", "unknown", "refused", "still"]
    device: str = ""
    detail: str = ""


def choose(devices: Sequence[dict[str, Any]], kind: Kind, wanted: str | None, default: int) -> dict[str, Any] | Fault:
    """The device with that number, name or part of a name."""
    able = [device for device in devices if device[f"max_{kind}_channels"] > 0]
    if not able:
        return Fault("none")
    if wanted is None:
        return next((device for device in able if device["index"] == default), able[0])
    words = wanted.strip().casefold()
    if words.isdecimal():
        fitting = [device for device in able if str(device["index"]) == words]
    else:
        fitting = [device for device in able if words == device["name"].casefold()]
        fitting += [device for device in able if words and words in device["name"].casefold()]
    return fitting[0] if fitting else Fault("unknown", wanted, listing(devices, kind))


def listing(devices: Sequence[dict[str, Any]], kind: Kind) -> str:
    return "; ".join(f"{device['index']} {device['name']}" for device in devices if device[f"max_{kind}_channels"])


def problem(kind: Kind, fault: Fault) -> Problem:
    role = notice("sound.microphone") if kind == "input" else notice("sound.loudspeaker")
    allow = cure("permission") if kind == "input" and sys.platform != "linux" else ""
    if fault.cause == "library":
        return Problem("sound.no_portaudio_linux") if sys.platform == "linux" else Problem("sound.no_portaudio")
    if fault.cause == "server":
        return Problem("sound.no_server", reason=fault.detail, cure=cure("server"))
    if fault.cause == "none":
        return Problem("sound.no_device", role=role)
    if fault.cause == "unknown":
        return Problem("sound.unknown_device", role=role, wanted=fault.device[:60], devices=fault.detail)
    if fault.cause == "refused":
        return Problem("sound.refused", role=role, device=fault.device, reason=fault.detail, flag=kind, cure=allow)
    return Problem("sound.still", role=role, flag=kind)
