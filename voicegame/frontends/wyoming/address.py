"""Where the server listens, and who may connect."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from ipaddress import IPv4Address

from voicegame.frontends.web import network
from voicegame.notices import Problem


class PortTaken(Problem):
    pass


@dataclass(frozen=True)
class Address:
    port: int
    lan: bool = False
    allowed: str | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.port <= 65535:
            raise Problem("wyoming.bad_port", port=self.port)
        if self.allowed is not None:
            try:
                allowed = IPv4Address(self.allowed)
            except ValueError:
                raise Problem("wyoming.bad_address", address=self.allowed) from None
            if not (self.lan or allowed.is_loopback):
                raise Problem("wyoming.allow_needs_lan", address=allowed)

    def admits(self, peer: str) -> bool:
        return self.allowed in (None, peer)

    def hosts(self, patience: int) -> list[str]:
        """The best for Home Assistant comes first. The home network is waited for, for so many seconds."""
        return [*(network.awaited_addresses(patience) if self.lan else []), network.LOOPBACK]

    @contextmanager
    def listening(self, hosts: list[str]) -> Iterator[list[socket.socket]]:
        with ExitStack() as stack:
            try:
                sockets = stack.enter_context(network.listening(hosts, self.port))
            except Problem as problem:
                code = getattr(problem.__cause__, "errno", None) or errno.EINVAL
                kind = PortTaken if code == errno.EADDRINUSE else Problem
                raise kind("wyoming.port_refused", port=self.port, cause=os.strerror(code)) from None
            yield sockets
