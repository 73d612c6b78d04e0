"""Takes connections on a thread of its own."""

import asyncio
import os
import socket
import sys
import threading
from collections import Counter
from contextlib import suppress
from typing import Self

from voicegame.frontends.wyoming import limits
from voicegame.frontends.wyoming.address import Address
from voicegame.frontends.wyoming.connection import Connection, Desk
from voicegame.notices import Problem, notice

# Refused addresses that are named on stderr, once each.
_NAMED = 8


class Server:
    """`wyoming`'s own binds one address, takes over SIGTERM, and counts no connections."""

    def __init__(self, address: Address, sockets: list[socket.socket], desk: Desk) -> None:
        self._address, self._sockets, self._desk = address, sockets, desk
        # Windows's own kind of loop stops listening for good when one new connection is reset.
        self._loop = asyncio.SelectorEventLoop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="wyoming", daemon=True)
        self._peers: Counter[str] = Counter()
        self._refused: set[str] = set()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(2)

    def _run(self) -> None:
        if not os.environ.get("VOICEGAME_DEBUG"):
            self._loop.set_exception_handler(lambda *_: None)
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        listeners = [
            await asyncio.start_server(self._welcome, sock=sock, limit=limits.MESSAGE_BYTES) for sock in self._sockets
        ]
        await self._stop.wait()
        for listener in listeners:
            listener.close()

    async def _welcome(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        peer, connection = (writer.get_extra_info("peername") or ("",))[0], Connection(reader, writer, self._desk)
        # asyncio does this only for sockets of its own making. Without it, each reply's second write waits 40 ms.
        with suppress(OSError):
            writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            if not self._address.admits(peer):
                self._name(peer)
                await connection.refuse(Problem("wyoming.not_allowed"))
            elif self._peers.total() >= limits.CONNECTIONS or self._peers[peer] >= limits.CONNECTIONS_EACH:
                await connection.refuse(Problem("wyoming.too_many_connections"))
            else:
                self._peers[peer] += 1
                try:
                    await connection.serve()
                    await _let_it_finish(reader)
                finally:
                    self._peers -= Counter([peer])
        finally:
            # Closing would wait for ever on a peer that reads nothing.
            writer.transport.abort() if writer.transport.get_write_buffer_size() else writer.close()

    def _name(self, peer: str) -> None:
        """It may be Home Assistant, at an address that its owner didn't expect."""
        if peer not in self._refused and len(self._refused) < _NAMED:
            self._refused.add(peer)
            print(notice("wyoming.refused", address=peer, allowed=self._address.allowed), file=sys.stderr, flush=True)


async def _let_it_finish(reader: asyncio.StreamReader) -> None:
    """A peer that is cut off as it writes would never read why it was refused."""
    with suppress(OSError):
        async with asyncio.timeout(limits.LAST_WORDS_SECONDS):
            while await reader.read(limits.MESSAGE_BYTES):
                pass
