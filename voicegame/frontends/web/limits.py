"""How much a page may ask of the game."""

from dataclasses import dataclass
from math import inf

MESSAGE_BYTES = 4096
# Open network connections, and seconds that one may stay open without becoming a live page.
CONNECTIONS, CONNECTIONS_EACH, CONNECTION_SECONDS = 96, 16, 20.0
# Live pages from the network, on this machine, and in one browser.
PAGES, PAGES_HERE, PAGES_EACH = 48, 12, 6
PASSES = 72
# Events that the host has yet to read.
BACKLOG = 64
# How long a sleeping phone's seat is kept from other phones.
SEAT_SECONDS = 3600.0


@dataclass
class Allowance:
    """So many at once, then one more every so many seconds."""

    burst: int
    every: float
    _spent: float = 0.0
    _at: float = -inf

    def available(self, now: float) -> bool:
        self._spent, self._at = max(0.0, self._spent - (now - self._at) / self.every), now
        return self._spent + 1 <= self.burst

    def take(self, now: float) -> bool:
        allowed = self.available(now)
        self._spent += allowed
        return allowed


def guesses_each() -> Allowance:
    return Allowance(5, 20.0)


def guesses_in_all() -> Allowance:
    return Allowance(30, 10.0)


def messages() -> Allowance:
    return Allowance(20, 0.25)


def seat_changes() -> Allowance:
    return Allowance(5, 5.0)
