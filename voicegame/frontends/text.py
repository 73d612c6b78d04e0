"""Play by typing. A line is an utterance, and an empty line means that the timer ran out. Only a page has a clock."""

import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from queue import Empty
from time import monotonic

from voicegame.frontends.captions import show_line
from voicegame.frontends.table import Table
from voicegame.host.events import Action, Event, Heard, Listen, Quit, Say, TimedOut
from voicegame.host.state import Playing
from voicegame.host.views import shown_to
from voicegame.language.words import LONGEST
from voicegame.notices import notice

# Seconds that each wait gains, since the words are read and not heard.
_TO_READ = 1.0


@dataclass(frozen=True)
class _Typed:
    # None at the end of input.
    line: str | None


def play_by_text(table: Table) -> None:
    wanted = threading.Semaphore(0)
    threading.Thread(target=_read, args=(table, wanted), daemon=True).start()
    actions, typed, clock = table.begin(), True, PageClock(table)
    while _perform(table, actions):
        if typed:
            wanted.release()
        message = _next_message(table, clock)
        typed = isinstance(message, _Typed)
        if isinstance(message, _Typed):
            if message.line is None:
                return
            line = message.line.strip()
            # Ignored or not, whoever typed it is told that the host is listening again.
            actions = table.feed(Heard(line) if line else TimedOut(table.state.listen.prompt)) or [table.state.listen]
        else:
            assert isinstance(message, Event)
            actions = table.feed(message)


class PageClock:
    """While a page is open, the game's own waits run out by themselves."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._running: tuple[int, float] | None = None

    def left(self) -> float:
        table = self._table
        state, listen = table.state, table.state.listen
        timed = listen.expect in ("bling", "command") or (listen.expect == "reply" and state.settings.timed_typing)
        if not (table.watched and listen.seconds and timed and shown_to(state, None).timed):
            if self._running:
                table.timer(None)
            self._running = None
            return inf
        if not self._running or self._running[0] != listen.prompt:
            seconds = listen.seconds + _TO_READ
            self._running = listen.prompt, monotonic() + seconds
            table.timer(seconds)
        return self._running[1] - monotonic()


def _next_message(table: Table, clock: PageClock) -> object:
    while (left := clock.left()) > 0:
        # An endless wait can sleep through Ctrl-C, when the signal lands on another thread.
        with suppress(Empty):
            return table.inbox.get(timeout=min(left, 0.25))
    return TimedOut(table.state.listen.prompt)


def _perform(table: Table, actions: list[Action]) -> bool:
    for action in actions:
        match action:
            case Say():
                table.said(action)
            case Listen():
                if action.expect == "bling":
                    show_line(notice("commands.type_bling"))
                elif (
                    action.expect == "command"
                    and isinstance(table.state.scene, Playing)
                    and action.seconds
                    and sys.stdin.isatty()
                ):
                    show_line(notice("commands.press_enter"))
                table.listening(action)
            case Quit():
                return False
    return True


def _read(table: Table, wanted: threading.Semaphore) -> None:
    """One line at a time, so that a long input is never held in memory, and a phone's press is not queued behind it."""
    lines = read_lines()
    while wanted.acquire():
        table.inbox.put(_Typed(next(lines, None)))


def read_lines() -> Iterator[str]:
    """The lines of standard input. One too long to be an utterance is cut, but is still seen to be too long."""
    if sys.stdin is None:
        return
    # A reader of its own: at exit, Python would wait for the lock that a blocked thread holds on `sys.stdin`.
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as stream:
        try:
            while line := stream.readline(LONGEST + 2):
                rest = line
                while rest and not rest.endswith("\n"):
                    rest = stream.readline(1 << 16)
                yield line.removesuffix("\n")
        except OSError:
            return
