"""A helper process, for libraries that can hang, crash or print. It never outlives the game."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import Any


class Child:
    """Runs `module`. `receive` gets each of its messages on another thread, and None when it has gone."""

    def __init__(self, module: str, receive: Callable[[Any], None]) -> None:
        # In a session of its own, or on Windows a group, so that Ctrl-C reaches only the game.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("VOICEGAME_DEBUG") else subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._outbox: SimpleQueue[object] = SimpleQueue()
        threading.Thread(target=self._write, daemon=True).start()
        threading.Thread(target=self._read, args=(receive,), daemon=True).start()

    def send(self, message: object) -> None:
        """Never waits."""
        self._outbox.put(message)

    def close(self) -> None:
        self._outbox.put(None)
        try:
            self._process.wait(0.3)
        except subprocess.TimeoutExpired:
            self._process.kill()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while (message := self._outbox.get()) is not None:
                pickle.dump(message, pipe)
                pipe.flush()

    def _read(self, receive: Callable[[Any], None]) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            for message in _messages(pipe):
                receive(message)
        receive(None)


class Parent:
    """The child's end. `receive` gets each message on another thread. When the game goes, so does this process."""

    def __init__(self, receive: Callable[[Any], None], tidy: Callable[[], None] = lambda: None) -> None:
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        self._tidy = tidy
        threading.Thread(target=self._read, args=(receive,), daemon=True).start()

    def send(self, message: object) -> None:
        try:
            pickle.dump(message, self._pipe)
            self._pipe.flush()
        except OSError:
            self.leave()

    def leave(self) -> None:
        self._tidy()
        # Not `sys.exit`: the main thread may be stuck, and so may PortAudio's own farewell.
        os._exit(0)

    def _read(self, receive: Callable[[Any], None]) -> None:
        try:
            for message in _messages(sys.stdin.buffer):
                receive(message)
        finally:
            self.leave()


def _messages(pipe: Any) -> Iterator[Any]:
    while True:
        try:
            yield pickle.load(pipe)
        except (EOFError, OSError, pickle.UnpicklingError):
            return
