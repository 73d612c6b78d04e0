"""The system's own voice, by pyttsx3. It prints and can hang, so it gets the main thread of a child process."""

import shutil
import sys
import tempfile
import threading
import time
import traceback
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from voicegame.notices import Problem
from voicegame.speech.child import Child, Parent
from voicegame.speech.devices.playback import Play
from voicegame.speech.voices.shaping import tidied

_WORDS_A_MINUTE = 175
# Seconds to wait for the engine to start, or to render a sentence.
_PATIENCE = 10.0


class SystemVoice:
    def __init__(self) -> None:
        self._closed = False
        self._start()

    def render(self, sentence: str, speed: float) -> Play | None:
        for _ in range(2):
            self._child.send((sentence, speed))
            if isinstance(reply := self._reply(), Play):
                return reply
            self._child.close()
            if self._closed:
                return None
            self._start()
        raise self._missing()

    def abandon(self) -> None:
        """It is quicker to let it finish."""

    def close(self) -> None:
        self._closed = True
        self._child.close()

    def _start(self) -> None:
        self._replies: SimpleQueue[object] = SimpleQueue()
        self._child = Child("voicegame.speech.voices.system_voice", self._replies.put)
        if not self._reply():
            self._child.close()
            raise self._missing()

    def _reply(self) -> object:
        try:
            return self._replies.get(timeout=_PATIENCE)
        except Empty:
            return None

    @staticmethod
    def _missing() -> Problem:
        return Problem("sound.no_espeak") if sys.platform == "linux" else Problem("sound.no_system_voice")


class Engine:
    """pyttsx3 has a driver for each system, and each needs its own care."""

    def __init__(self, engine: Any) -> None:
        self._engine, self._finished = engine, threading.Event()
        self._espeak = sys.modules["pyttsx3.drivers._espeak"] if engine.driver_name == "espeak" else None
        engine.connect("finished-utterance", lambda name, completed: self._finished.set())
        if self._espeak:
            # Until its first run, the engine holds every order back.
            self._run()

    def write(self, sentence: str, speed: float, file: Path) -> None:
        self._finished.clear()
        if not self._espeak:
            # Left idle, the Mac's driver starts before its run does, and the end of the run then cancels the speech.
            self._engine.proxy.setBusy(True)
        self._engine.setProperty("rate", round(_WORDS_A_MINUTE * speed))
        self._engine.save_to_file(sentence, str(file))
        self._run()
        # Only eSpeak's run can end before the file is written. Windows never says that a file is finished.
        if self._espeak:
            self._finished.wait(_PATIENCE / 4)

    def _run(self) -> None:
        # eSpeak obeys on a thread of its own. If that is busy as a run starts, pyttsx3 cancels the speed or the speech.
        while self._espeak and self._espeak.IsPlaying():
            time.sleep(0.001)
        self._engine.runAndWait()


def _serve(parent: Parent, orders: SimpleQueue[Any], file: Path) -> None:
    import pyttsx3
    import soundfile

    engine = Engine(pyttsx3.init())
    parent.send(True)
    while True:
        sentence, speed = orders.get()
        file.unlink(missing_ok=True)
        # Through a file, so that the echo canceller gets the very samples that are played.
        engine.write(sentence, speed, file)
        audio, rate = soundfile.read(file, dtype="float32", always_2d=True)
        parent.send(Play(tidied(audio[:, 0], rate), rate))


def _main() -> None:
    folder = Path(tempfile.mkdtemp(prefix="voicegame-"))
    orders: SimpleQueue[Any] = SimpleQueue()
    parent = Parent(orders.put, lambda: shutil.rmtree(folder, ignore_errors=True))
    try:
        _serve(parent, orders, folder / ("sentence.aiff" if sys.platform == "darwin" else "sentence.wav"))
    except Exception:
        traceback.print_exc()
    finally:
        parent.leave()


if __name__ == "__main__":
    _main()
