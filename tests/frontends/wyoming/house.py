"""The real server, listener and host, with a recogniser that is told the words and a voice that hums."""

import threading
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import replace

import numpy as np

from scripts.speaker import Speaker
from tests import program
from tests.sitting import NAMES, Sitting, first_state
from tests.speech.utterances import espeak
from voicegame.frontends.log import EventLog
from voicegame.frontends.table import Table
from voicegame.frontends.wyoming.address import Address
from voicegame.frontends.wyoming.play import serve
from voicegame.host.settings import Settings
from voicegame.speech.devices.playback import Play
from voicegame.speech.recognition.recogniser import Transcript
from voicegame.storage.store import Store

HUM = 200


class Hummer:
    def render(self, sentence, speed):
        times = np.arange(int(80 * len(sentence) / speed)) / 16_000
        return Play((0.3 * np.sin(2 * np.pi * HUM * times)).astype(np.float32), 16_000)

    def abandon(self):
        pass

    def close(self):
        pass


class House(Sitting):
    """It borrows a sitting's good moves, which go by the state alone."""

    def __init__(self, table, log):
        self.table, self._log = table, log
        self.now, self.words, self.script = 0.0, "", []

    def recognise(self, audio, meanings=None, weigh=(), stale=bool):
        sure = tuple(word for word in weigh if word in self.words.lower().replace(",", " ").strip(".!").split())
        return Transcript(self.words, 1.0, sure, meant=bool(meanings and meanings.of(self.words) is not None))

    @property
    def state(self):
        return self.table.state

    @property
    def faults(self):
        return [event["kind"] for event in self.logged("fault")]

    def logged(self, type):
        return [event for event in program.events(self._log) if event["type"] == type]

    def speak(self, line, words):
        self.words = words
        line.play(espeak("Hello"))

    def say(self, *utterances, speaker=None):
        """One turn. With no utterances, it is a silence."""
        speaker = speaker or self.kitchen
        with speaker.microphone() as line:
            for words in utterances:
                self.speak(line, words)
            line.keep_quiet()
        self.seconds, reply = line.seconds, speaker.ask(line.words)
        self.script += [f"> {' / '.join(utterances) or '...'}", reply.text]
        return reply

    def press(self, event):
        """On a page."""
        self.table.inbox.put(event)
        self.settle()

    def settle(self):
        # The host does what has fallen due between one message and the next.
        for _ in range(2):
            self.table.inbox.put((done := threading.Event()).set)
            assert done.wait(60)

    def later(self, seconds):
        self.now += seconds
        self.settle()


class _Closing(Exception):
    pass


@contextmanager
def house(folder, game=None, allowed=None, **choices):
    """On standby. A game that is named has just been started by the kitchen's speaker."""
    choices.setdefault("settings", Settings(played=NAMES))
    state = first_state(standby=True, **choices)
    state = replace(state, fixtures=replace(state.fixtures, smart_speaker=True))
    log = EventLog(folder / "events.jsonl")
    table, address, failures = Table(state, Store(folder / "home"), log), Address(0, allowed=allowed), deque()
    home = House(table, folder / "events.jsonl")

    def run():
        try:
            with suppress(_Closing):
                serve(table, address, sockets, home, Hummer(), lambda: home.now)
        except BaseException as error:
            failures.append(error)
            raise

    with address.listening(address.hosts(0)) as sockets:
        home.port = sockets[0].getsockname()[1]
        home.kitchen, home.bedroom = Speaker(home.port), Speaker(home.port, "bedroom")
        (thread := threading.Thread(target=run, daemon=True)).start()
        try:
            if game:
                home.say(f"Let's play {game}.")
                home.opening = home.say("Start.")
            yield home
        finally:
            table.inbox.put(_Closing())
            thread.join(60)
            log.close()
    assert not failures and not thread.is_alive()
