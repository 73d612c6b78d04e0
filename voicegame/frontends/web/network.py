"""Which addresses and port to listen on."""

import errno
import os
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from voicegame.notices import Problem

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765
_PORTS_TRIED = 50

# The likeliest to be the home network comes first.
_HOMES = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Containers, virtual machines and tunnels: no phone in the room is on these.
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "vmenet",
    "vnic",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "lxc",
    "lxd",
    "podman",
    "tun",
    "utun",
    "wg",
    "tailscale",
    "zt",
)


def lan_addresses() -> list[str]:
    """This machine's addresses on a local network, the best first. It asks the system, and sends nothing."""
    found: list[tuple[bool, int, str]] = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for address in (IPv4Address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)):
            rank = next(
                (rank for rank, home in enumerate(_HOMES) if address in home), len(_HOMES) + address.is_link_local
            )
            if not (address.is_global or address.is_loopback or address.is_unspecified):
                found.append((virtual, rank, str(address)))
    if not found:
        raise Problem("web.no_network")
    at_home = [address for virtual, rank, address in sorted(found) if not virtual and rank < len(_HOMES)]
    return list(dict.fromkeys(at_home)) or [min(found)[2]]


def awaited_addresses(seconds: int) -> list[str]:
    """A speaker that starts with the machine may be up before the Wi-Fi is."""
    for _ in range(seconds):
        with suppress(Problem):
            return lan_addresses()
        time.sleep(1)
    return lan_addresses()


@contextmanager
def listening(addresses: list[str], port: int | None) -> Iterator[list[socket.socket]]:
    """A socket on each address, all with one port."""
    if port is not None and not 0 <= port <= 65535:
        raise Problem("web.bad_port", port=port)
    candidates = (
        range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port] * (1 if port else _PORTS_TRIED)
    )
    for attempt, candidate in enumerate(candidates, 1):
        with ExitStack() as stack:
            sockets: list[socket.socket] = []
            try:
                for address in addresses:
                    number = sockets[0].getsockname()[1] if sockets else candidate
                    sockets.append(stack.enter_context(socket.create_server((address, number))))
            except OSError as error:
                if error.errno in (errno.EADDRINUSE, errno.EACCES) and attempt < len(candidates):
                    continue
                cause = os.strerror(error.errno) if error.errno else error
                raise Problem("web.port_refused", port=candidate, cause=cause) from error
            yield sockets
            return
