"""The system's own voice, by pyttsx3. It prints and can hang, so it gets the main thread of a child process."""

import shutil
import sys
import tempfile
import threading
import time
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


def _run(engine: Any) -> None:
    """eSpeak obeys on a thread of its own. If that is busy as a run starts, pyttsx3 cancels the speed or the speech."""
    espeak = sys.modules.get("pyttsx3.drivers._espeak")
    while espeak and espeak.IsPlaying():
        time.sleep(0.001)
    engine.runAndWait()


def _serve(parent: Parent, orders: SimpleQueue[Any], file: Path) -> None:
    import pyttsx3
    import soundfile

    engine, finished = pyttsx3.init(), threading.Event()
    engine.connect("finished-utterance", lambda name, completed: finished.set())
    # Until its first run, the engine holds every order back.
    _run(engine)
    parent.send(True)
    while True:
        sentence, speed = orders.get()
        finished.clear()
        file.unlink(missing_ok=True)
        engine.setProperty("rate", round(_WORDS_A_MINUTE * speed))
        # Through a file, so that the echo canceller gets the very samples that are played.
        engine.save_to_file(sentence, str(file))
        _run(engine)
        # With eSpeak, that can return before the file is written.
        finished.wait(_PATIENCE / 4)
        audio, rate = soundfile.read(file, dtype="float32", always_2d=True)
        parent.send(Play(tidied(audio[:, 0], rate), rate))


def _main() -> None:
    folder = Path(tempfile.mkdtemp(prefix="voicegame-"))
    orders: SimpleQueue[Any] = SimpleQueue()
    parent = Parent(orders.put, lambda: shutil.rmtree(folder, ignore_errors=True))
    try:
        _serve(parent, orders, folder / ("sentence.aiff" if sys.platform == "darwin" else "sentence.wav"))
    finally:
        parent.leave()


if __name__ == "__main__":
    _main()
