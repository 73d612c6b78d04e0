"""The voice front end: opens the devices, the voice and the recogniser, and runs the table until the host quits."""

import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from queue import Empty

from voicegame.frontends.table import Table
from voicegame.frontends.voice.floor import Floor
from voicegame.frontends.voice.keys import keyboard
from voicegame.speech.devices.connection import Devices
from voicegame.speech.devices.playback import Reached
from voicegame.speech.listening.ears import Ears
from voicegame.speech.listening.timing import Timing
from voicegame.speech.models import model_store
from voicegame.speech.naps import Naps
from voicegame.speech.recognition import recognisers
from voicegame.speech.recognition.recogniser import Recogniser
from voicegame.speech.voices.announcer import Announcer
from voicegame.speech.voices.catalogue import open_voice
from voicegame.speech.voices.mouth import Mouth

# Windows delivers Ctrl-C only when a wait ends.
_LONGEST_WAIT = 0.5


@dataclass(frozen=True)
class Hardware:
    recogniser: str | None = None
    model_dir: Path | None = None
    input: str | None = None
    output: str | None = None


def play_aloud(table: Table, hardware: Hardware) -> None:
    """Returns when the host quits. A Problem is raised unspoken, with the devices closed: see `speak_problem`."""
    timing, tell = Timing(), table.inbox.put
    with ExitStack() as stack:
        ears = stack.enter_context(closing(Ears(timing, tell)))
        # The devices open in their own process while the voice loads here.
        devices = Devices({"input": hardware.input, "output": hardware.output}, ears.capture, tell, timing)
        stack.enter_context(closing(devices))

        def check_devices() -> None:
            for problem in devices.problems().values():
                raise problem

        with closing(Announcer(devices)) as announcer:

            def announce(text: str) -> None:
                # Nobody should wait for a download, only to learn that there is no microphone.
                check_devices()
                print(text, file=sys.stderr)
                announcer.say(text)

            voice = stack.enter_context(closing(open_voice(table.settings.voice, announce)))
            check_devices()
            load = _recogniser(hardware, announce)
            announcer.finish()
        mouth = Mouth(table.settings.voice, voice, partial(open_voice, announce=_unsaid), devices, tell)
        stack.enter_context(closing(mouth))
        stack.enter_context(keyboard(tell))
        _run(table, Floor(table, mouth, ears, timing), partial(ears.open, load))


def speak_problem(text: str, output: str | None) -> None:
    """Says it in the system voice, for a player who can't see the screen, if there is any way to."""
    with suppress(Exception, KeyboardInterrupt):
        # The problem may be the very loudspeaker that was asked for.
        for device in dict.fromkeys([output, None]):
            with closing(Devices({"output": device}, _unsaid, _unsaid, Timing())) as devices:
                if not devices.problems():
                    with closing(Announcer(devices)) as announcer:
                        announcer.say(text)
                        announcer.finish()
                    return


def _recogniser(hardware: Hardware, announce: Callable[[str], None]) -> Callable[[], Recogniser]:
    """A model that is in place loads later, behind the greeting. A download or a mistake comes before the game."""
    name, folder = hardware.recogniser or recognisers.DEFAULT, hardware.model_dir
    if name in recognisers.NAMES and (recognisers.recogniser_for(folder) if folder else model_store.is_installed(name)):
        return partial(recognisers.open_recogniser, hardware.recogniser, folder, _unsaid)
    recogniser = recognisers.open_recogniser(hardware.recogniser, folder, announce)
    return lambda: recogniser


def _run(table: Table, turns: Floor, open_ears: Callable[[], None]) -> None:
    turns.begin()
    greeted = False
    while not turns.over:
        # Only the wait is watched, since a slow machine can take seconds over a step.
        naps, message = Naps(), None
        with suppress(Empty):
            message = table.inbox.get(timeout=min(max(turns.due() - time.monotonic(), 0), _LONGEST_WAIT))
        if naps.taken():
            turns.wake()
        if message is None:
            turns.tick(time.monotonic())
            continue
        if isinstance(message, Exception):
            raise message
        turns.handle(message, time.monotonic())
        if not greeted and isinstance(message, Reached):
            greeted = True
            open_ears()
    # The sound device's buffer is not always as short as it says.
    time.sleep(0.1)


def _unsaid(_: object) -> None:
    pass
