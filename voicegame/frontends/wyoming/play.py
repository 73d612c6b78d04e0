"""The Wyoming front end: opens the port, the voice and the recogniser, and runs the table until it is stopped."""

import socket
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from queue import Empty

from voicegame.frontends.table import Table
from voicegame.frontends.wyoming.address import Address
from voicegame.frontends.wyoming.connection import Desk
from voicegame.frontends.wyoming.conversation import Conversation
from voicegame.frontends.wyoming.discovery import announced, description
from voicegame.frontends.wyoming.microphones import Microphones
from voicegame.frontends.wyoming.replies import Outlets, Replies
from voicegame.frontends.wyoming.server import Server
from voicegame.frontends.wyoming.stream import Shared
from voicegame.host.events import Event, Trouble
from voicegame.notices import notice
from voicegame.speech.recognition.recogniser import Recogniser
from voicegame.speech.recognition.recognisers import open_recogniser
from voicegame.speech.voices.catalogue import Voice, open_voice
from voicegame.speech.voices.mouth import Mouth, VoiceLost, VoiceRefused

# Seconds. Windows delivers Ctrl-C only when a wait ends.
_LONGEST_WAIT = 0.5
_NETWORK_WAIT = 90


def play_on_speakers(table: Table, address: Address, recogniser: str | None, model_dir: Path | None) -> None:
    hosts = address.hosts(_NETWORK_WAIT)
    with ExitStack() as stack:
        # A port that is taken is refused before any model is downloaded or loaded.
        sockets = stack.enter_context(address.listening(hosts))
        port = sockets[0].getsockname()[1]
        voice = stack.enter_context(closing(open_voice(table.settings.voice, _tell)))
        opened = open_recogniser(recogniser, model_dir, _tell)
        if address.lan:
            stack.enter_context(announced(hosts[:-1], port, _tell))
        _tell(notice("wyoming.address", host=hosts[0], port=port))
        if address.lan and not address.allowed:
            _tell(notice("wyoming.open_to_all"))
        serve(table, address, sockets, opened, voice, time.monotonic)


def serve(
    table: Table,
    address: Address,
    sockets: list[socket.socket],
    recogniser: Recogniser,
    voice: Voice,
    clock: Callable[[], float],
) -> None:
    post, outlets = table.inbox.put, Outlets()
    with ExitStack() as stack:
        mouth = Mouth(table.settings.voice, voice, partial(open_voice, announce=_tell), outlets, post)
        stack.enter_context(closing(mouth))
        shared = Shared(recogniser, stack.enter_context(ThreadPoolExecutor(1, "recogniser")), mouth, post)
        microphones, replies = Microphones(shared, clock), Replies(table, mouth, outlets, shared.clips)
        conversation = Conversation(table, microphones, replies, clock)
        table.begin()
        desk = Desk(conversation, microphones, replies, description(), post, clock)
        stack.enter_context(Server(address, sockets, desk))
        while True:
            try:
                message = table.inbox.get(timeout=min(max(conversation.tick(), 0), _LONGEST_WAIT))
            except Empty:
                continue
            _take(message, conversation)


def _take(message: object, conversation: Conversation) -> None:
    match message:
        case BaseException():
            raise message
        case VoiceLost(problem, silent=True):
            # A speaker has no screen to fall back on. The game is saved, and a service starts again.
            raise problem
        case VoiceLost(problem):
            _tell(str(problem))
            conversation.happen(Trouble(notice("sound.voice_replaced")))
        case VoiceRefused():
            conversation.happen(Trouble(notice("sound.voice_refused")))
        case _ if isinstance(message, Event):
            conversation.happen(message)
        case _ if callable(message):
            message()


def _tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
