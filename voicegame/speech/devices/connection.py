"""The microphone and the loudspeaker, as the game sees them: opened by name, watched, and reopened when lost."""

import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from voicegame.notices import Problem
from voicegame.speech.child import Child
from voicegame.speech.devices.choice import Fault, Kind, problem
from voicegame.speech.devices.messages import Captured, Cut, Duck, Moved, Open, Opened, Status
from voicegame.speech.devices.pairing import Vitals
from voicegame.speech.devices.playback import Item, Mark, Reached
from voicegame.speech.listening.timing import Timing
from voicegame.speech.naps import Naps

# Seconds that the sound device's process may take to start, on a slow and busy machine.
_OPENING = 20.0
# Other cues count up from zero.
_DRAINED = -1


@dataclass(frozen=True)
class Health:
    """Told whenever a device is lost or found."""

    microphone: bool
    loudspeaker: bool


class NeverHeard:
    """Told once, when the microphone has given nothing but zeros. That is all that one without permission does."""


class Devices:
    """Starts opening at once. `capture` and `tell` are called on other threads, and must not block."""

    def __init__(
        self,
        wanted: Mapping[Kind, str | None],
        capture: Callable[[Captured], None],
        tell: Callable[[Reached | Health | NeverHeard], None],
        timing: Timing,
        spawn: Callable[[str, Callable[[Any], None]], Child] = Child,
    ) -> None:
        # The devices in use, and all that there are.
        self.names: dict[Kind, str] = {}
        self.choices: dict[Kind, str] = {}
        self._wanted, self._capture, self._tell, self._timing, self._spawn = dict(wanted), capture, tell, timing, spawn
        self._lock = threading.RLock()
        self._ready, self._closed = threading.Event(), threading.Event()
        self._faults: dict[Kind, Fault] = {}
        self._flowing: frozenset[Kind] = frozenset()
        self._health = Health("input" in wanted, True)
        self._vitals, self._muted = Vitals(), False
        # Sent or waiting to be, and not yet known to have been played.
        self._unplayed: deque[Item] = deque()
        self._tries = self._life = 0
        self._start()
        threading.Thread(target=self._watch, daemon=True).start()

    def problems(self) -> dict[Kind, Problem]:
        """Waits for the devices to open, and says which did not."""
        self._ready.wait()
        lacking = [kind for kind in self._wanted if kind not in self._flowing]
        return {kind: problem(kind, self._faults.get(kind, Fault("still"))) for kind in lacking}

    def play(self, *items: Item) -> None:
        with self._lock:
            self._unplayed.extend(items)
            if not self._opening:
                self._deliver(items)

    def drain(self) -> None:
        """Waits until all that is queued has been heard, or the loudspeaker is lost."""
        self.play(Mark(_DRAINED))
        while self._unplayed:
            time.sleep(0.02)
        time.sleep(0.15)

    def cut(self) -> None:
        with self._lock:
            self._unplayed.clear()
            self._child.send(Cut())

    def duck(self, ducked: bool) -> None:
        self._child.send(Duck(ducked))

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._life += 1
        self._child.close()

    def check(self, now: float, napped: bool = False) -> None:
        """Gives up on a process that has hung, and reopens what is lost or has moved when that cuts off no sound."""
        with self._lock:
            if napped:
                self._spoke = now
            silence = _OPENING if self._opening else 3 * self._timing.stall
            if now - self._spoke > silence:
                self._report(frozenset())
            well = self._health == Health("input" in self._wanted, True) and not self._moved
            wait = min(self._timing.reopen * 2**self._tries, self._timing.reopen_at_most)
            if well or self._opening or self._unplayed or now - self._since < wait or self._closed.is_set():
                return
            self._tries = min(self._tries + 1, 8)
            self._life += 1
            self._child.close()
            self._start()

    def _watch(self) -> None:
        naps = Naps()
        while not self._closed.wait(0.25):
            self.check(time.monotonic(), naps.taken())

    def _start(self) -> None:
        self._opening, self._moved, self._spoke = True, False, time.monotonic()
        self._since = self._spoke
        with self._lock:
            self._child = self._spawn("voicegame.speech.devices.process", partial(self._receive, self._life))
            self._child.send(Open(self._wanted, self._timing.stall))

    def _receive(self, life: int, message: object) -> None:
        with self._lock:
            if life != self._life:
                return
            self._spoke = time.monotonic()
            if isinstance(message, Captured):
                self._capture(message)
                if self._vitals.never_heard(message.heard):
                    self._tell(NeverHeard())
                if self._vitals.dead(message.heard, message.played) != self._muted and not self._opening:
                    self._muted = not self._muted
                    self._report(self._flowing)
            elif isinstance(message, Reached):
                while Mark(message.cue) in [item for item in self._unplayed if isinstance(item, Mark)]:
                    self._unplayed.popleft()
                self._tell(message)
            elif isinstance(message, Moved):
                self._moved, self._tries = True, 0
            elif isinstance(message, Opened):
                self._faults, self.names, self.choices = message.faults, message.names, message.choices
                # A device's number changes when it is plugged in again, and so may the end of its name.
                for kind, name in message.names.items():
                    if (self._wanted[kind] or "").strip().isdecimal():
                        self._wanted[kind] = name.split(" (hw:")[0]
            else:
                self._report(message.flowing if isinstance(message, Status) else frozenset())

    def _report(self, flowing: frozenset[Kind]) -> None:
        waiting = self._opening or "output" not in flowing
        self._flowing, self._opening = flowing, False
        health = Health("input" in flowing and not self._muted, "output" in flowing)
        if health != self._health:
            self._health, self._tries = health, 0
            if self._ready.is_set():
                self._tell(health)
        self._ready.set()
        if waiting:
            self._deliver(tuple(self._unplayed))

    def _deliver(self, items: Sequence[Item]) -> None:
        if "output" in self._flowing:
            for item in items:
                self._child.send(item)
            return
        # With no loudspeaker the lines still pass, for those who read them.
        self.cut()
        for item in items:
            if isinstance(item, Mark):
                self._tell(Reached(item.cue, time.monotonic()))
