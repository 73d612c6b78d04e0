"""A real table and server for tests. Everything is on 127.0.0.0/8: a second loopback address plays the LAN."""

import socket
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic, sleep
from unittest.mock import patch

import pytest

from tests.sitting import rules_of
from voicegame.frontends import web
from voicegame.frontends.log import EventLog
from voicegame.frontends.table import Table
from voicegame.frontends.web import network
from voicegame.games.guess_who.files.editing import OwnCasts
from voicegame.host.events import Heard, Listen, Say, TimedOut
from voicegame.storage.store import Store

LAN = "127.0.0.2"
PATIENCE = 60
# By port.
SERVING = {}


def until(condition):
    deadline = monotonic() + PATIENCE
    while not (found := condition()):
        assert monotonic() < deadline, "it never happened"
        sleep(0.01)
    return found


def need_second_loopback():
    try:
        socket.create_server((LAN, 0)).close()
    except OSError:
        pytest.skip(f"this system has no {LAN} to stand in for a LAN")


@dataclass
class Served:
    table: Table
    invitation: str
    port: int
    code: str
    events: list
    # The pages' messages.
    received: list

    @property
    def game(self):
        return rules_of(self.table.state)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    @property
    def lan_url(self):
        return f"http://{LAN}:{self.port}/"

    def put(self, event):
        """Returns once the host has dealt with it."""
        self.table.inbox.put(event)
        self.catch_up()

    def catch_up(self):
        done = threading.Event()
        self.table.inbox.put(done)
        assert done.wait(PATIENCE)

    def say(self, text):
        self.put(Heard(text))

    def time_out(self):
        self.put(TimedOut(self.table.state.listen.prompt))


@contextmanager
def served(folder, state, lan=False, port=0):
    """The host runs on a thread of its own. It starts timers for show, but they run out only when a test says."""
    if lan:
        need_second_loopback()
    table, events, received, doors = Table(state, Store(folder), EventLog(None)), [], [], []

    def door(addresses, port, make=web.Door):
        doors.append((make(addresses, port), port))
        return doors[0][0]

    def hear(room, page, raw, now, hear=web.Room.hear):
        try:
            hear(room, page, raw, now)
        finally:
            received.append(raw)

    def perform(actions):
        for action in actions:
            if isinstance(action, Say):
                table.said(action)
            elif isinstance(action, Listen):
                table.timer(action.seconds)

    def run():
        while (event := table.inbox.get()) is not None:
            if isinstance(event, threading.Event):
                event.set()
            else:
                perform(table.feed(event))
                events.append(event)

    with (
        patch.object(network, "lan_addresses", lambda: [LAN]),
        patch.object(web, "Door", door),
        patch.object(web.Room, "hear", hear),
        web.serve(table, lan, port, folder, OwnCasts(folder / "casts")) as invitation,
    ):
        perform(table.begin())
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        port = doors[0][1]
        SERVING[port] = Served(table, invitation, port, doors[0][0].code, events, received)
        try:
            yield SERVING[port]
        finally:
            del SERVING[port]
            table.inbox.put(None)
            thread.join(PATIENCE)
