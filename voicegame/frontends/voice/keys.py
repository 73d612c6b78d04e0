"""The keyboard as Bling buzzers: each colour's first letter."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from voicegame.host.events import Buzzed
from voicegame.players import COLOURS

_KEYS = {colour[0]: colour for colour in COLOURS}
_POLL = 0.1


def buzzers(typed: str) -> list[Buzzed]:
    # An arrow or function key arrives as an escape and some letters.
    return [Buzzed(_KEYS[key]) for key in typed.partition("\x1b")[0].lower() if key in _KEYS]


@contextmanager
def keyboard(tell: Callable[[Buzzed], None]) -> Iterator[None]:
    """Does nothing unless the game has a terminal to itself."""
    with _terminal() as read:
        stop = threading.Event()

        def watch() -> None:
            with suppress(OSError, EOFError):
                while read and not stop.is_set():
                    for buzzer in buzzers(read()):
                        tell(buzzer)

        thread = threading.Thread(target=watch, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join(1)


if sys.platform == "win32":

    @contextmanager
    def _terminal() -> Iterator[Callable[[], str] | None]:
        import msvcrt
        import time

        def read() -> str:
            time.sleep(_POLL / 10)
            key = msvcrt.getwch() if msvcrt.kbhit() else ""
            return "\x1b" + msvcrt.getwch() if key in ("\x00", "\xe0") else key

        yield read if os.isatty(0) else None

else:

    @contextmanager
    def _terminal() -> Iterator[Callable[[], str] | None]:
        import select
        import termios
        import tty

        def ours() -> bool:
            # A job in the background is stopped if it touches the terminal.
            try:
                return os.tcgetpgrp(0) == os.getpgrp()
            except OSError:
                return False

        def read() -> str:
            if not select.select([0], [], [], _POLL)[0]:
                return ""
            if not ours() or not (typed := os.read(0, 64)):
                raise EOFError
            return typed.decode(errors="ignore")

        if not ours():
            yield None
            return
        before = termios.tcgetattr(0)
        tty.setcbreak(0)
        try:
            yield read
        finally:
            if ours():
                with suppress(termios.error):
                    termios.tcsetattr(0, termios.TCSAFLUSH, before)
