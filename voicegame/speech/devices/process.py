"""The process that holds the microphone and the loudspeaker. `Devices` runs it.

PortAudio can hang or crash when a device is unplugged, prints as it starts, and sees a new device
only when it starts afresh. Here too, nothing that the game does can make the sound stutter.
"""

import time
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np
import soxr

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.child import Parent
from voicegame.speech.devices import defaults
from voicegame.speech.devices.channels import Mixer
from voicegame.speech.devices.choice import Fault, Kind, choose, listing
from voicegame.speech.devices.messages import Captured, Cut, Duck, Moved, Open, Opened, Status
from voicegame.speech.devices.pairing import Batch, Pairing
from voicegame.speech.devices.playback import Playback, Reached
from voicegame.speech.naps import Naps

# Seconds of sound in each callback, and in the device's buffer.
_BLOCK = 0.02
_BUFFER, _MME_BUFFER = 0.04, 0.09
# Blocks that are kept while the game is suspended.
_WAITING = 3000


class _Streams:
    def __init__(self) -> None:
        self._orders: SimpleQueue[Open] = SimpleQueue()
        # From the callbacks, which only copy samples.
        self._heard: deque[tuple[Audio, float]] = deque(maxlen=_WAITING)
        self._played: deque[tuple[Audio, list[Reached]]] = deque(maxlen=_WAITING)
        self._wake: SimpleQueue[None] = SimpleQueue()
        self._playback: Playback | None = None
        self._streams: dict[Kind, Any] = {}
        self._choices: dict[Kind, str] = {}
        self._defaults: dict[Kind, int | None] = {}
        self._latency: dict[Kind, float] = {"input": 0.0, "output": 0.0}
        self._parent = Parent(self._obey)

    def run(self) -> None:
        order = self._orders.get()
        faults: dict[Kind, Fault] = {}
        names: dict[Kind, str] = {}
        for kind, wanted in order.wanted.items():
            opened = self._open(kind, wanted)
            if isinstance(opened, Fault):
                faults[kind] = opened
            else:
                names[kind] = opened
        self._parent.send(Opened(names, faults, self._choices))
        self._relay(order.stall)

    def _obey(self, order: Any) -> None:
        if isinstance(order, Open):
            self._orders.put(order)
        elif self._playback is None:
            return
        elif isinstance(order, Cut):
            self._playback.cut()
        elif isinstance(order, Duck):
            self._playback.ducked = order.ducked
        else:
            self._playback.add(order)

    def _open(self, kind: Kind, wanted: str | None) -> str | Fault:
        try:
            import sounddevice
        except OSError:
            return Fault("library")
        except Exception as error:  # Its own error class can't be imported either, when it fails to start.
            return Fault("server", detail=str(error.args[0]))
        devices = list(sounddevice.query_devices())
        self._choices[kind] = listing(devices, kind)
        if wanted is None:
            self._defaults[kind] = defaults.current(kind)
        usual = defaults.default_index(devices, sounddevice.query_hostapis(), kind, sounddevice.default.device[kind])
        device = choose(devices, kind, wanted, usual)
        if isinstance(device, Fault):
            return device
        stream_type = sounddevice.InputStream if kind == "input" else sounddevice.OutputStream
        callback = self._capture if kind == "input" else self._play
        most, reason = device[f"max_{kind}_channels"], ""
        # Windows's oldest way of playing sound, which is also its default, stutters with less than it asks for.
        on_mme = sounddevice.query_hostapis(device["hostapi"])["name"] == "MME"
        buffer = _MME_BUFFER if on_mme else _BUFFER
        for rate in dict.fromkeys([int(device["default_samplerate"]), 48_000, 44_100, RATE]):
            for channels in dict.fromkeys([min(most, 2), 1, most]):
                if kind == "output":
                    self._playback = Playback(rate)
                try:
                    stream = stream_type(
                        rate, round(rate * _BLOCK), device["index"], channels, "float32", buffer, callback=callback
                    )
                    self._latency[kind] = stream.latency
                    stream.start()
                except sounddevice.PortAudioError as error:
                    reason = reason or str(error.args[0])
                else:
                    self._streams[kind] = stream
                    return str(device["name"])
        return Fault("refused", device["name"], reason)

    def _capture(self, samples: Any, _count: int, _time: Any, _status: Any) -> None:
        self._heard.append((samples.copy(), time.monotonic()))
        self._wake.put(None)

    def _play(self, samples: Any, count: int, _time: Any, _status: Any) -> None:
        assert self._playback
        block, reached = self._playback.pull(count, time.monotonic() + self._latency["output"])
        samples[:] = (block + self._playback.hum(count))[:, None]
        self._played.append((block, reached))
        if reached:
            self._wake.put(None)

    def _relay(self, stall: float) -> None:
        resample = {
            kind: soxr.ResampleStream(stream.samplerate, RATE, 1, quality="LQ").resample_chunk
            for kind, stream in self._streams.items()
        }
        mixer, pairing, batch, started = Mixer(), Pairing(), Batch(), time.monotonic()
        moved: dict[Kind, float] = {}
        status, told, naps = None, started, Naps()
        while True:
            with suppress(Empty):
                self._wake.get(timeout=0.1)
            now = time.monotonic()
            if naps.taken():
                moved = dict.fromkeys(moved, now)
            while self._played:
                block, marks = self._played.popleft()
                moved["output"] = now
                pairing.played(resample["output"](block))
                for reached in marks:
                    self._parent.send(reached)
            while self._heard:
                samples, at = self._heard.popleft()
                moved["input"] = now
                mono = mixer.mono(np.nan_to_num(samples[:, :2], posinf=0, neginf=0))
                heard, played = pairing.heard(resample["input"](mono))
                if len(heard) and (lot := batch.add(heard, played)):
                    self._parent.send(Captured(*lot, at - _BLOCK - pairing.held))
            # A stream can fail to start, or stop, with no error at all. Only moving samples show that it works.
            flowing = frozenset(kind for kind, at in moved.items() if now - at < stall)
            settled = len(moved) == len(self._streams) or now - started > stall
            if settled and (flowing != status or now - told > stall):
                status, told = flowing, now
                self._parent.send(Status(flowing))
                if any(defaults.current(kind) != device for kind, device in self._defaults.items()):
                    self._parent.send(Moved())


if __name__ == "__main__":
    _Streams().run()
