"""The table page and the phones, served from a thread of their own."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voicegame.frontends.table import Table
from voicegame.frontends.web import network
from voicegame.frontends.web.casts import CastDesk
from voicegame.frontends.web.door import Door
from voicegame.frontends.web.room import Room
from voicegame.frontends.web.routes import Routes
from voicegame.frontends.web.seats import PhoneSeats
from voicegame.frontends.web.server import Server
from voicegame.notices import notice
from voicegame.storage.passes import Passes

_NETWORK_WAIT = 90


@contextmanager
def serve(table: Table, lan: bool, port: int | None, folder: Path, casts: CastDesk) -> Iterator[str]:
    """Yields what the host should say to invite phones, which is nothing without `lan`."""
    addresses = network.awaited_addresses(_NETWORK_WAIT * table.state.fixtures.stays_on) if lan else []
    with network.listening([network.LOOPBACK, *addresses], port) as sockets:
        port = int(sockets[0].getsockname()[1])
        door = Door(addresses, port)
        room = Room(table.state, table.inbox, door.lan_url, door.code, PhoneSeats(Passes(folder)), door.by_name)
        for guest in room.seats.held.values():
            door.readmit(guest)
        routes = Routes(door, room, casts, lambda watched: setattr(table, "watched", watched))
        with Server(routes, room, sockets) as watcher:
            table.watchers.append(watcher)
            try:
                url = f"http://{network.LOOPBACK}:{port}/"
                line = notice(
                    "web.address_lan" if lan else "web.address", url=url, lan_url=door.lan_url, code=door.code
                )
                print(line, file=sys.stderr, flush=True)
                yield _invitation(addresses[0], port, door.code) if lan else ""
            finally:
                table.watchers.remove(watcher)


def _invitation(address: str, port: int, code: str) -> str:
    """Digit by digit, as they are typed."""
    return notice(
        "web.invitation",
        address=notice("web.dot").join(" ".join(part) for part in address.split(".")),
        port=" ".join(str(port)),
        code=f"{' '.join(code[:3])}, {' '.join(code[3:])}",
    )
