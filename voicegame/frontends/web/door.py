"""Who may come in: this machine freely, and anything else with the code."""

import secrets
import socket
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from voicegame.frontends.web import limits
from voicegame.frontends.web.limits import Allowance
from voicegame.frontends.web.network import LOOPBACK
from voicegame.notices import Problem

CODE_DIGITS = 6
_COOKIE = "voicegame-"
_LOCAL_NAMES = (LOOPBACK, "localhost")
_MOST_GUESSERS = 256


@dataclass(eq=False)
class Guest:
    """One browser that has been let in. Its pass is in its cookie, and only a digest of that is kept."""

    digest: str = field(default_factory=secrets.token_hex)
    colour: str | None = None
    # It had its seat before the program restarted, and the host is yet to be told.
    returning: bool = False
    pages: int = 0
    # When its last page closed.
    left_at: float = 0.0
    messages: Allowance = field(default_factory=limits.messages)
    # Apart from the rest, so that chatter never costs a player the race.
    buzzes: Allowance = field(default_factory=limits.messages)
    seat_changes: Allowance = field(default_factory=limits.seat_changes)


class Door:
    def __init__(self, addresses: list[str], port: int) -> None:
        self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}" if addresses else ""
        self.lan_url = f"http://{addresses[0]}:{port}/" if addresses else ""
        # Browsers share cookies between ports, and two games may be running.
        self.cookie = f"{_COOKIE}{port}"
        machine = socket.gethostname().lower().partition(".")[0]
        # Some phones reach this, and not a bare address.
        self.by_name = f"{machine}.local:{port}"
        self._local = _hosts(_LOCAL_NAMES, port)
        self._hosts = self._local | _hosts((*addresses, machine, f"{machine}.local") if addresses else (), port)
        self._guests: dict[str, Guest] = {}
        self._guesses = limits.guesses_in_all()
        self._guesses_by: dict[str, Allowance] = {}

    def is_ours(self, host: str, origin: str | None) -> bool:
        """Another site's page gives itself away by its Origin, or, if its name was pointed here, by the Host."""
        return host.lower() in self._hosts and origin in (None, f"http://{host.lower()}")

    def is_local(self, host: str, peer: str) -> bool:
        return peer == LOOPBACK and host.lower() in self._local

    def pass_in(self, cookies: Mapping[str, str]) -> str:
        """Under any port's name, since the port may have changed with a restart."""
        tokens = (token for name, token in cookies.items() if name.startswith(_COOKIE))
        return next(filter(self.guest, (cookies.get(self.cookie, ""), *tokens)), "")

    def guest(self, token: str) -> Guest | None:
        return self._guests.get(_digest(token))

    def readmit(self, guest: Guest) -> None:
        self._guests[guest.digest] = guest

    def check(self, code: str, peer: str, now: float) -> None:
        """Past the limit even the right code is refused, or the refusals would still tell right from wrong."""
        digits = "".join(letter for letter in code if letter in "0123456789")
        if not code.strip():
            raise Problem("web.code_needed")
        if len(self._guesses_by) > _MOST_GUESSERS:
            del self._guesses_by[next(iter(self._guesses_by))]
        allowances = (self._guesses_by.setdefault(peer, limits.guesses_each()), self._guesses)
        if not all(allowance.available(now) for allowance in allowances):
            raise Problem("web.too_many_guesses")
        if not (self.code and secrets.compare_digest(digits, self.code)):
            for allowance in allowances:
                allowance.take(now)
            raise Problem("web.wrong_code")

    def admit(self) -> str:
        """Gives the new pass."""
        if len(self._guests) >= limits.PASSES:
            # There are more passes than pages and seats together, so one is always idle.
            idle = next(guest for guest in self._guests.values() if not guest.pages and not guest.colour)
            del self._guests[idle.digest]
        token = secrets.token_urlsafe(24)
        self.readmit(Guest(_digest(token)))
        return token


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def _hosts(names: tuple[str, ...], port: int) -> set[str]:
    return {f"{name}:{port}" for name in names} | set(names if port == 80 else ())
