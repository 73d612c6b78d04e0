"""A smart speaker and its Home Assistant, as a Wyoming server meets them. It runs as fast as the server can listen."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import numpy as np
from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.client import AsyncTcpClient
from wyoming.event import Event, Eventable
from wyoming.handle import Handled
from wyoming.ping import Ping
from wyoming.tts import SynthesizeChunk, SynthesizeStart, SynthesizeStop

from voicegame.speech.audio import RATE, Audio

_PATIENCE = 120
_STEP = RATE // 10


class Refused(Exception):
    pass


class Line:
    """One connection."""

    def __init__(self, port: int) -> None:
        self._runner, self._client = asyncio.Runner(), AsyncTcpClient("127.0.0.1", port)
        self._runner.run(self._client.connect())
        # Of a microphone's stream: the seconds that it has sent, and what they were heard as.
        self.seconds = 0.0
        self.words: str | None = None

    def send(self, *messages: Eventable | Event) -> None:
        for message in messages:
            self._runner.run(self._client.write_event(message if isinstance(message, Event) else message.event()))

    def read(self) -> Event:
        event = self._runner.run(asyncio.wait_for(self._client.read_event(), _PATIENCE))
        if event is None or event.type == "error":
            raise Refused(event.data["text"] if event else "")
        return event

    def catch_up(self) -> None:
        self.send(Ping())
        while (event := self.read()).type != "pong":
            self.words = Transcript.from_event(event).text

    def play(self, audio: Audio) -> None:
        """Until it ends, or the server has heard enough."""
        for start in range(0, len(audio), _STEP):
            if self.words is None:
                part = audio[start : start + _STEP]
                self.seconds += len(part) / RATE
                self.send(AudioChunk(RATE, 2, 1, np.clip(part * 32768, -32768, 32767).astype("<i2").tobytes()))
                self.catch_up()

    def keep_quiet(self, seconds: float = 130) -> None:
        self.play(np.zeros(int(seconds * RATE), np.float32))

    def stop(self) -> None:
        self.send(AudioStop())
        while self.words is None:
            self.words = Transcript.from_event(self.read()).text

    def close(self) -> None:
        with suppress(OSError):
            self._runner.run(self._client.disconnect())
        self._runner.close()


@dataclass(frozen=True)
class Reply:
    # As Home Assistant has it.
    stamped: str
    listens_again: bool

    @property
    def text(self) -> str:
        return "".join(filter(str.isprintable, self.stamped))


class Speaker:
    def __init__(self, port: int, device: str | None = "kitchen") -> None:
        self.port, self.device, self.conversation = port, device, "first"

    @contextmanager
    def line(self) -> Iterator[Line]:
        line = Line(self.port)
        try:
            yield line
        finally:
            line.close()

    @contextmanager
    def microphone(self) -> Iterator[Line]:
        with self.line() as line:
            line.send(Transcribe(language="en"), AudioStart(RATE, 2, 1))
            line.catch_up()
            yield line

    def ask(self, words: str | None) -> Reply:
        """The conversation agent."""
        context = {"conversation_id": f"{self.device} {self.conversation}", "device_id": self.device}
        with self.line() as line:
            line.send(Transcript(words or "", context))
            handled = Handled.from_event(line.read())
        return Reply(handled.text or "", bool(handled.continue_conversation))

    def turn(self, *sounds: Audio) -> Reply:
        with self.microphone() as line:
            for sound in sounds:
                line.play(sound)
            line.keep_quiet()
        return self.ask(line.words)

    def sound(self, text: str) -> tuple[Audio, int]:
        with self.line() as line:
            line.send(SynthesizeStart(), SynthesizeChunk(text), Event("synthesize", {"text": text}), SynthesizeStop())
            rate, sound = AudioStart.from_event(line.read()).rate, b""
            while (event := line.read()).type != "synthesize-stopped":
                sound += event.payload or b""
        return (np.frombuffer(sound, "<i2") / 32768).astype(np.float32), rate
