"""The addresses that the server answers, and the live connection behind each page."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from html import escape
from pathlib import Path
from string import Template
from time import monotonic

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from voicegame.bundle import bundled_toml
from voicegame.frontends.web import limits
from voicegame.frontends.web.casts import CastDesk, CastRoutes
from voicegame.frontends.web.door import Door, Guest
from voicegame.frontends.web.files import STATIC, static_files
from voicegame.frontends.web.room import Page, Room
from voicegame.host.page import words
from voicegame.host.views import pictures
from voicegame.notices import Problem, notice
from voicegame.storage import photos

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUS = {"web.too_many_guesses": 429, "web.full": 503}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self' ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_PASS_SECONDS = 30 * 24 * 3600
_HEARTBEAT = 15.0
# One turn brings a state, captions and a timer in quick succession.
_BETWEEN_SCENES = 0.04


class Routes:
    def __init__(self, door: Door, room: Room, casts: CastDesk, set_watched: Callable[[bool], None]) -> None:
        self._door, self._room, self._set_watched = door, room, set_watched
        self._casts = CastRoutes(casts, room, self._is_local)
        self._files = static_files(room.state.fixtures.games)
        shell_words = {**bundled_toml("prompts/page.toml")["page"], "title": words("game.title")}
        self._words = {key: escape(text) for key, text in shell_words.items()}
        self._shell = Template((STATIC / "page.html").read_text(encoding="utf-8"))
        # Each live page's connection, and the flag that says it has something new to show.
        self.live: dict[object, asyncio.Event] = {}
        self._local_pages = 0

    def application(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            return await self._guard(request, handler)

        app = web.Application(middlewares=[guard], client_max_size=limits.MESSAGE_BYTES)
        app.router.add_get("/{role:table|phone|}", self._page)
        app.router.add_get("/static/{name}", self._static)
        app.router.add_post("/enter", self._enter)
        app.router.add_get("/live/{role:table|phone}", self._live, allow_head=False)
        self._casts.add_to(app)
        return app

    def refresh(self) -> None:
        self._set_watched(bool(self.live))
        for stale in self.live.values():
            stale.set()

    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        acts = request.method not in ("GET", "HEAD") or request.path.startswith("/live")
        if not self._door.is_ours(host, origin) or (acts and origin is None):
            return web.Response(status=403, text=notice("web.foreign"), headers=_HEADERS)
        try:
            response = await handler(request)
        except Problem as problem:
            response = web.Response(status=_STATUS.get(problem.key, 403), text=str(problem))
        if not response.prepared:
            response.headers.update({**_HEADERS, "Content-Security-Policy": _POLICY.format(host=host)})
        return response

    def _is_local(self, request: web.Request) -> bool:
        return self._door.is_local(request.host, request.remote or "")

    def _check_room(self, guest: Guest | None, local: bool) -> None:
        """This machine's pages are counted apart, so that a crowd of phones never shuts out the table."""
        pages = self._local_pages if local else len(self.live) - self._local_pages
        if pages >= (limits.PAGES_HERE if local else limits.PAGES) or (guest and guest.pages >= limits.PAGES_EACH):
            raise Problem("web.full")

    async def _page(self, request: web.Request) -> web.Response:
        """An empty shell, the same whatever the game, so that a phone has somewhere to type the code."""
        role = request.match_info["role"] or ("table" if self._is_local(request) else "phone")
        return web.Response(text=self._shell.substitute(self._words, role=role), content_type="text/html")

    async def _static(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._files:
            raise web.HTTPNotFound
        return web.Response(body=self._files[name], content_type=_TYPES[Path(name).suffix], charset="utf-8")

    async def _enter(self, request: web.Request) -> web.Response:
        code = (await request.read()).decode(errors="replace")
        guest = self._door.guest(token := self._door.pass_in(request.cookies))
        if guest is None and not self._is_local(request):
            self._door.check(code, request.remote or "", monotonic())
        # A page can't read why a live connection was refused, so it is told here.
        self._check_room(guest, self._is_local(request))
        token = token or self._door.admit()
        response = web.Response(status=204)
        response.set_cookie(self._door.cookie, token, max_age=_PASS_SECONDS, httponly=True, samesite="Strict")
        return response

    async def _live(self, request: web.Request) -> web.StreamResponse:
        guest = self._door.guest(self._door.pass_in(request.cookies))
        if guest is None:
            raise Problem("web.code_needed")
        self._check_room(guest, self._is_local(request))
        page = Page(guest, request.match_info["role"] == "phone", self._is_local(request))
        socket = web.WebSocketResponse(heartbeat=_HEARTBEAT, max_msg_size=limits.MESSAGE_BYTES, compress=False)
        transport, stale = request.transport, asyncio.Event()
        self.live[transport] = stale
        guest.pages += 1
        self._local_pages += page.local
        try:
            await socket.prepare(request)
            self.refresh()
            async with asyncio.TaskGroup() as tasks:
                showing = tasks.create_task(self._show(page, socket, stale))
                await self._listen(page, socket)
                if not self._room.ended:
                    showing.cancel()
        finally:
            del self.live[transport]
            self._local_pages -= page.local
            guest.pages, guest.left_at = guest.pages - 1, monotonic()
            self.refresh()
        return socket

    async def _listen(self, page: Page, socket: web.WebSocketResponse) -> None:
        refusals = limits.messages()
        async for message in socket:
            seats = dict(self._room.seats.held)
            try:
                self._room.hear(page, message.data if message.type == WSMsgType.TEXT else "", monotonic())
            except Problem as problem:
                if not refusals.take(monotonic()):
                    return
                with suppress(ConnectionError):
                    await socket.send_json({"problem": str(problem)})
            if seats != self._room.seats.held:
                self.refresh()

    async def _show(self, page: Page, socket: web.WebSocketResponse, stale: asyncio.Event) -> None:
        """Only ever the latest scene, so a slow phone builds up no queue and holds nobody else back."""
        sent = None
        with suppress(ConnectionError):
            while await stale.wait():
                stale.clear()
                scene, needed = self._room.scene(page, monotonic()), pictures(self._room.state)
                if needed is not sent:
                    # Photos are read from disk, which must not hold the other pages up.
                    message = await asyncio.to_thread(json.dumps, {**scene, "pictures": needed}, default=photos.url_of)
                await socket.send_str(json.dumps(scene) if needed is sent else message)
                sent = needed
                if scene["ended"]:
                    await socket.close()
                    return
                await asyncio.sleep(_BETWEEN_SCENES)
