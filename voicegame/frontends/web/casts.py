"""The routes behind the cast editor. Only the game's own machine may use them."""

import asyncio
import json
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from aiohttp import web

from voicegame.frontends.web.room import Room
from voicegame.host.events import Shelved
from voicegame.notices import Problem
from voicegame.storage import photos


class CastDesk(Protocol):
    def sheets(self) -> list[dict[str, Any]]: ...

    def save(self, title: str, rows: Sequence[Sequence[str]], portraits: Sequence[str], new: bool, was: str) -> object:
        """The first row is the header, and each other has a portrait or an empty string. Gives the cast."""

    def delete(self, title: str) -> None: ...

    def restore(self, title: str) -> object: ...

    def withdrawn(self, title: str) -> object:
        """What tells the games that there is no longer a cast of this title."""


class CastRoutes:
    def __init__(self, desk: CastDesk, room: Room, is_local: Callable[[web.Request], bool]) -> None:
        self._desk, self._room, self._is_local = desk, room, is_local

    def add_to(self, app: web.Application) -> None:
        app.router.add_post("/editor/casts", self._list)
        app.router.add_post("/editor/photo", self._photo)
        app.router.add_post("/editor/save", self._save)
        app.router.add_post("/editor/delete", self._delete)
        app.router.add_post("/editor/restore", self._restore)

    async def _body(self, request: web.Request) -> bytes:
        if not self._is_local(request):
            raise Problem("web.not_allowed")
        too_big = Problem("files.photo_too_big", limit=photos.MOST_MEGABYTES)
        if (request.content_length or 0) > photos.MOST_BYTES:
            raise too_big
        try:
            return await request.clone(client_max_size=photos.MOST_BYTES).read()
        except web.HTTPRequestEntityTooLarge:
            raise too_big from None

    async def _list(self, request: web.Request) -> web.Response:
        await self._body(request)
        return web.json_response(await asyncio.to_thread(self._desk.sheets))

    async def _photo(self, request: web.Request) -> web.Response:
        return web.json_response(photos.as_url(await asyncio.to_thread(photos.portrait, await self._body(request))))

    async def _save(self, request: web.Request) -> web.Response:
        try:
            sent = json.loads(await self._body(request))
        except (ValueError, RecursionError):
            sent = None
        match sent:
            case {"title": str(title), "rows": [_, *rest] as rows, "photos": list(portraits), "new": bool(new)} if len(
                rest
            ) == len(portraits) and all(map(_is_texts, (portraits, *rows))):
                was = str(sent.get("was", ""))
                cast = await asyncio.to_thread(self._desk.save, title, rows, portraits, new, was)
                if was and was != title:
                    self._room.tell(Shelved(self._desk.withdrawn(was)))
                self._room.tell(Shelved(cast))
                return web.json_response(None)
        raise Problem("web.bad_message")

    async def _delete(self, request: web.Request) -> web.Response:
        title = (await self._body(request)).decode(errors="replace")
        await asyncio.to_thread(self._desk.delete, title)
        self._room.tell(Shelved(self._desk.withdrawn(title)))
        return web.json_response(None)

    async def _restore(self, request: web.Request) -> web.Response:
        title = (await self._body(request)).decode(errors="replace")
        self._room.tell(Shelved(await asyncio.to_thread(self._desk.restore, title)))
        return web.json_response(None)


def _is_texts(sent: object) -> bool:
    return isinstance(sent, list) and all(isinstance(each, str) for each in sent)
