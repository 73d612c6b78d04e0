"""What `doctor --wyoming` tries: the models and the network, and no sound card."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import closing

import numpy as np
import soxr
from wyoming.client import AsyncTcpClient
from wyoming.error import Error
from wyoming.info import Describe, Info

from voicegame.frontends.wyoming.address import Address, PortTaken
from voicegame.frontends.wyoming.discovery import NAME, announced
from voicegame.notices import Problem, notice
from voicegame.speech.audio import RATE
from voicegame.speech.recognition.recogniser import Recogniser
from voicegame.speech.voices.catalogue import Voice

Finding = tuple[bool, str]
Tell = Callable[[str], None]
_PATIENCE = 5.0


def findings(
    address: Address, open_voice: Callable[[Tell], Voice], open_recogniser: Callable[[Tell], Recogniser]
) -> Iterator[Finding]:
    for check in (_models(open_voice, open_recogniser), _network(address)):
        try:
            yield from check
        except Problem as problem:
            yield False, str(problem)


def _models(open_voice: Callable[[Tell], Voice], open_recogniser: Callable[[Tell], Recogniser]) -> Iterator[Finding]:
    """The recogniser hears the voice, which tries both."""
    line = notice("wyoming.doctor_line")
    with closing(open_voice(print)) as voice:
        sound = voice.render(line, 1.0)
    audio = soxr.resample(sound.audio, sound.rate, RATE) if sound else np.zeros(0, np.float32)
    heard = open_recogniser(print).recognise(np.pad(audio, RATE // 3)).text
    yield bool(heard), notice("wyoming.doctor_heard" if heard else "wyoming.doctor_deaf", line=line, heard=heard)


def _network(address: Address) -> Iterator[Finding]:
    hosts = address.hosts(patience=0)
    try:
        with address.listening(hosts) as sockets:
            port = sockets[0].getsockname()[1]
            yield True, notice("wyoming.doctor_free", host=hosts[0], port=port)
            if address.lan:
                warnings: list[str] = []
                with announced(hosts[:-1], port, warnings.append):
                    yield not warnings, warnings[0] if warnings else notice("wyoming.doctor_announces")
    except PortTaken:
        if not asyncio.run(_is_ours(hosts[0], address.port)):
            raise
        yield True, notice("wyoming.doctor_running", host=hosts[0], port=address.port)
    if not address.lan:
        yield True, notice("wyoming.doctor_local")
    elif not address.allowed:
        yield True, notice("wyoming.open_to_all")


async def _is_ours(host: str, port: int) -> bool:
    try:
        async with asyncio.timeout(_PATIENCE), AsyncTcpClient(host, port) as client:
            await client.write_event(Describe().event())
            event = await client.read_event()
        if event and Error.is_type(event.type):
            return Error.from_event(event).text == notice("wyoming.not_allowed")
        return event is not None and any(agent.name == NAME for agent in Info.from_event(event).handle)
    except (OSError, EOFError, AttributeError, KeyError, TypeError):
        return False
