"""Runs the web server on a thread of its own, and carries the game's news across to it."""

import asyncio
import logging
import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Literal, Self

from aiohttp import web

from voicegame.frontends.web import limits
from voicegame.frontends.web.network import LOOPBACK
from voicegame.frontends.web.room import Room
from voicegame.frontends.web.routes import Routes
from voicegame.host.events import Action, Event
from voicegame.host.state import State

# How long pages get to receive the last scene.
_FAREWELL = 1.0


class Server:
    """A `Watcher`: its methods only post to the server's thread, so they never block the host."""

    def __init__(self, routes: Routes, room: Room, sockets: list[socket.socket]) -> None:
        self._routes, self._room, self._sockets = routes, room, sockets
        # Windows's own kind of loop stops listening for good when one new connection is reset.
        self._loop = asyncio.SelectorEventLoop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._connections: dict[asyncio.Transport, str] = {}

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._post(self._stop.set)
        self._thread.join(5 * _FAREWELL)

    def show(self, state: State) -> None:
        # Pages get it together with the reply, which always follows.
        self._post(lambda: self._room.show(state), refresh=False)

    def reply(self, event: Event | None, actions: list[Action]) -> None:
        self._post(lambda: self._room.reply(event, actions))

    def caption(self, who: Literal["host", "player"], text: str, handout: tuple[str, ...] = ()) -> None:
        self._post(lambda: self._room.caption(who, text))

    def timer(self, seconds: float | None) -> None:
        now = monotonic()
        self._post(lambda: self._room.timer(seconds, now))

    def _post(self, change: Callable[[], None], refresh: bool = True) -> None:
        def apply() -> None:
            change()
            if refresh:
                self._routes.refresh()

        # The game goes on, even if the server has stopped.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(apply)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        # A garbled request is no news for the players, and a screen reader would read out the traceback.
        log = logging.getLogger(__name__)
        log.disabled = not os.environ.get("VOICEGAME_DEBUG")
        self._loop.set_exception_handler(lambda _, context: log.error("%s", context))
        app = self._routes.application()
        runner = web.AppRunner(app, access_log=None, logger=log, shutdown_timeout=0.1, auto_decompress=False)
        await runner.setup()
        listeners = [
            await self._loop.create_server(lambda: _Arrival(lambda to: self._welcome(to, runner)), sock=sock)
            for sock in self._sockets
        ]
        await self._stop.wait()
        for listener in listeners:
            listener.close()
        self._room.ended = True
        if self._room.seats.held:
            self._room.seats.keep()
        self._routes.refresh()
        deadline = monotonic() + _FAREWELL
        while self._routes.live and monotonic() < deadline:
            await asyncio.sleep(0.02)
        for transport in self._connections:
            transport.abort()
        await runner.cleanup()

    def _welcome(self, transport: asyncio.Transport, runner: web.AppRunner) -> None:
        """aiohttp takes any number of connections, and waits for ever for a request, so they are counted here."""
        self._connections = {other: peer for other, peer in self._connections.items() if not other.is_closing()}
        peer = (transport.get_extra_info("peername") or ("",))[0]
        local = peer == LOOPBACK
        # This machine is counted apart, so that a crowd outside never shuts out the table page.
        alike = [other for other in self._connections.values() if (other == LOOPBACK) == local]
        if len(alike) >= limits.CONNECTIONS or (not local and alike.count(peer) >= limits.CONNECTIONS_EACH):
            transport.abort()
            return
        assert runner.server is not None
        self._connections[transport] = peer
        handler = runner.server()
        transport.set_protocol(handler)
        handler.connection_made(transport)
        self._loop.call_later(limits.CONNECTION_SECONDS, self._drop_unless_live, transport)

    def _drop_unless_live(self, transport: asyncio.Transport) -> None:
        if transport not in self._routes.live:
            transport.abort()


class _Arrival(asyncio.Protocol):
    def __init__(self, welcome: Callable[[asyncio.Transport], None]) -> None:
        self._welcome = welcome

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._welcome(transport)
