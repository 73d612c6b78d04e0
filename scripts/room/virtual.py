"""The real game in a virtual room, with a synthetic player. Linux only."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from voicegame.speech.audio import Audio
from voicegame.speech.models import model_store
from voicegame.speech.voices.shaping import tidied

VIRTUAL_ROOM = Path(__file__).resolve().parents[1] / "virtual-room"
PLAYER_RATE = 22_050
_RAW = ["--raw", "--format=float32le", "--channels=1"]
_AUDIBLE = 0.01


def has_pulseaudio() -> bool:
    return sys.platform == "linux" and all(map(shutil.which, ("pulseaudio", "pactl", "paplay", "parec")))


@cache
def _piper(model: str) -> Any:
    from piper import PiperVoice

    return PiperVoice.load(model_store.ensure(model, print) / "voice.onnx")


@cache
def spoken(text: str, model: str = "piper-john") -> Audio:
    """The same samples every time."""
    from piper import SynthesisConfig

    chunks = _piper(model).synthesize(text, SynthesisConfig(length_scale=1.1, noise_scale=0, noise_w_scale=0))
    return 0.5 * tidied(np.concatenate([chunk.audio_float_array for chunk in chunks]), PLAYER_RATE)


class Room:
    def __init__(self, echo: bool = True) -> None:
        command = [VIRTUAL_ROOM, *["--echo"] * echo, "sh", "-c", 'echo "$PULSE_SERVER"; echo "$ALSA_CONFIG_PATH"; cat']
        self._room = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        server, config = (self._room.stdout.readline().strip() for _ in range(2))
        if not server:
            raise RuntimeError("the virtual room did not start")
        self.env = {**os.environ, "PULSE_SERVER": server, "ALSA_CONFIG_PATH": config}
        # When the loudspeaker was audible, and when anything was at the microphone, in steps of 10 ms.
        self.sounded, self._heard = [], []
        self._recorders = [self._record("loudspeaker", self.sounded), self._record("table", self._heard)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for recorder in self._recorders:
            recorder.kill()
            recorder.wait()
        self._room.communicate()

    def play(self, audio: Audio, rate: int = PLAYER_RATE) -> float:
        """Into the microphone. Returns the time of its end."""
        # With a short buffer, a busy machine chops the player's words.
        command = ["paplay", "-d", "table", f"--rate={rate}", "--latency-msec=200", *_RAW]
        subprocess.run(command, input=audio.astype("<f4").tobytes(), env=self.env, check=True)
        return time.time()

    def say(self, text: str) -> float:
        return self.play(spoken(text))

    def pactl(self, *arguments: str) -> None:
        subprocess.run(["pactl", *arguments], env=self.env, check=True)

    def wait_for_quiet(self) -> None:
        """Until the loudspeaker has sounded, and then stopped."""
        began = time.time()
        while time.time() < began + 60 and not (self.sounded and began + 1 < self.sounded[-1] < time.time() - 1):
            time.sleep(0.05)

    def first_sound_after(self, moment: float) -> float:
        return next(at for at in self.sounded if at >= moment)

    def silence_before(self, moment: float) -> float:
        """How long the microphone had heard nothing."""
        return moment - max(at for at in self._heard if at < moment)

    def _record(self, sink: str, audible: list[float]) -> subprocess.Popen[bytes]:
        command = ["parec", "-d", f"{sink}.monitor", "--rate=8000", "--latency-msec=10", *_RAW]
        recorder = subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE)

        def follow() -> None:
            with recorder.stdout as samples:
                while len(step := samples.read(320)) == 320:
                    if np.abs(np.frombuffer(step, "<f4")).max() > _AUDIBLE:
                        audible.append(time.time())

        threading.Thread(target=follow, daemon=True).start()
        return recorder


class Game:
    """`voicegame` with these arguments and a home of its own, followed through its event log."""

    def __init__(
        self,
        room: Room,
        *arguments: str,
        through: Sequence[str | Path] = (),
        stdin: int = subprocess.DEVNULL,
        patience: float = 90,
        home: Path | None = None,
    ) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="voicegame-game."))
        self._patience, self._line = patience, ""
        self._log = (self._folder / "events").open("w+", encoding="utf-8")
        self.events = []
        self.started = time.time()
        with (self._folder / "printed").open("w") as printed:
            self.process = subprocess.Popen(
                [*through, sys.executable, "-m", "voicegame", *arguments, "--events", self._log.name],
                env={**room.env, "VOICEGAME_HOME": str(home or self._folder / "home")},
                stdin=stdin,
                stdout=printed,
                stderr=printed,
                start_new_session=True,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for pid in self.processes():
            with suppress(ProcessLookupError):
                os.kill(pid, 9)
        self.process.wait()
        self._log.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    @property
    def printed(self) -> str:
        return (self._folder / "printed").read_text()

    def of(self, kind: str) -> list[dict[str, Any]]:
        return [event for event in self.events if event["type"] == kind]

    def next(self, kind: str) -> dict[str, Any] | None:
        """The next event of this type, or None once the game has exited."""
        deadline = time.monotonic() + self._patience
        while time.monotonic() < deadline:
            over = self.process.poll() is not None
            self._line += self._log.readline()
            if self._line.endswith("\n"):
                self.events.append(json.loads(self._line))
                self._line = ""
                if self.events[-1]["type"] == kind:
                    return self.events[-1]
            elif over:
                return None
            else:
                time.sleep(0.01)
        raise TimeoutError(f"no {kind} after {self.events[-5:]}")

    def processes(self) -> list[int]:
        found = [self.process.pid] if self.process.poll() is None else []
        for pid in found:
            for children in Path(f"/proc/{pid}/task").glob("*/children"):
                with suppress(OSError):
                    found += map(int, children.read_text().split())
        return found

    def cpu_seconds(self) -> float:
        stats = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in self.processes()]
        return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field: str = "VmRSS") -> float:
        """Of all its processes together. VmHWM is each one's peak."""
        total = 0
        for pid in self.processes():
            with suppress(OSError):
                lines = Path(f"/proc/{pid}/status").read_text().splitlines()
                total += sum(int(line.split()[1]) for line in lines if line.startswith(field))
        return total / 1024
