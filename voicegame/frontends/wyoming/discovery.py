"""How Home Assistant finds the game, and learns what it offers."""

import re
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from typing import Any

import zeroconf
from wyoming.info import AsrModel, AsrProgram, Attribution, HandleModel, HandleProgram, Info, TtsProgram, TtsVoice

from voicegame.notices import notice

NAME = "voicegame"
_SERVICE = "_wyoming._tcp.local."


def description() -> Info:
    about: dict[str, Any] = {
        "name": NAME,
        "attribution": Attribution(NAME, ""),
        "installed": True,
        "description": NAME,
        "version": version(NAME),
    }
    english: dict[str, Any] = about | {"languages": ["en"]}
    # The turn ends when our listener says so, and the recogniser was tuned on sound as it comes.
    recogniser = AsrProgram(
        **about,
        models=[AsrModel(**english)],
        requires_external_vad=False,
        prefers_auto_gain_enabled=False,
        prefers_noise_reduction_enabled=False,
    )
    return Info(
        asr=[recogniser],
        handle=[HandleProgram(**about, models=[HandleModel(**english)])],
        tts=[TtsProgram(**about, voices=[TtsVoice(**english)], supports_synthesize_streaming=True)],
    )


@contextmanager
def announced(hosts: list[str], port: int, warn: Callable[[str], None]) -> Iterator[None]:
    """`wyoming`'s own announcer takes no list of networks, and never withdraws. Without one, the game still plays."""
    machine = re.sub("[^A-Za-z0-9]+", "-", socket.gethostname().partition(".")[0])[:40]
    name = f"{NAME}-{machine}-{port}"
    with ExitStack() as stack:
        try:
            responder = stack.enter_context(zeroconf.Zeroconf(interfaces=hosts))
            service = zeroconf.ServiceInfo(
                _SERVICE, f"{name}.{_SERVICE}", port, parsed_addresses=hosts, server=f"{name}.local."
            )
            responder.register_service(service, allow_name_change=True)
        except (OSError, RuntimeError, zeroconf.Error) as error:
            warn(notice("wyoming.unannounced", cause=str(error) or type(error).__name__))
        yield
