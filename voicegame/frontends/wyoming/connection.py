"""Speaks the Wyoming protocol on one connection, and takes each request to the host's thread."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar, cast

import numpy as np
from wyoming.asr import Transcript
from wyoming.audio import AudioChunk, AudioChunkConverter, AudioStart, AudioStop
from wyoming.error import Error
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.handle import Handled
from wyoming.info import Info
from wyoming.ping import Pong
from wyoming.tts import SynthesizeStopped

from voicegame.frontends.wyoming import limits, replies
from voicegame.frontends.wyoming.conversation import Caller, Conversation
from voicegame.frontends.wyoming.microphones import Microphones
from voicegame.frontends.wyoming.stream import Stream
from voicegame.notices import Problem
from voicegame.speech.audio import RATE
from voicegame.speech.listening.endpointing import FRAME

T = TypeVar("T")
_CHUNK_BYTES = 8192
# Sound that has come this many seconds faster than it was made waits for the recogniser, as a speaker would have.
_AHEAD = 0.5


@dataclass(frozen=True)
class Desk:
    """The game, as a connection reaches it."""

    conversation: Conversation
    microphones: Microphones
    replies: replies.Replies
    info: Info
    post: Callable[[Callable[[], None]], None]
    clock: Callable[[], float]

    def ask(self, request: Callable[[], T]) -> Awaitable[T]:
        result: Future[T] = Future()

        def run() -> None:
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(request())
                except Problem as problem:
                    result.set_exception(problem)

        self.post(run)
        return asyncio.wrap_future(result)


class _Bounded:
    """`wyoming` reads as many bytes as a header announces."""

    def __init__(self, reader: asyncio.StreamReader) -> None:
        self._reader = reader

    async def readline(self) -> bytes:
        try:
            return await self._reader.readuntil()
        except asyncio.LimitOverrunError:
            raise Problem("wyoming.long_message", limit=limits.MESSAGE_BYTES) from None

    async def readexactly(self, count: int) -> bytes:
        if count > limits.MESSAGE_BYTES:
            raise Problem("wyoming.long_message", limit=limits.MESSAGE_BYTES)
        return await self._reader.readexactly(count)


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, desk: Desk) -> None:
        self._reader, self._writer, self._desk = cast(asyncio.StreamReader, _Bounded(reader)), writer, desk
        self._stream: Stream | None = None
        self._began = self._seconds = 0.0
        self._converter = AudioChunkConverter()
        # Text to be spoken, while it comes in pieces.
        self._text: str | None = None

    async def serve(self) -> None:
        try:
            async with asyncio.timeout(limits.CONNECTION_SECONDS):
                while True:
                    await self._take(await self._read())
        except Problem as problem:
            await self.refuse(problem)
        except TimeoutError:
            await self.refuse(Problem("wyoming.too_slow"))
        except (OSError, EOFError):
            pass
        finally:
            self._hang_up()

    async def refuse(self, problem: Problem) -> None:
        self._hang_up()
        with suppress(OSError):
            await self._write(Error(str(problem), problem.key.partition(".")[2]).event())

    async def _read(self) -> Event:
        try:
            async with asyncio.timeout(limits.MESSAGE_SECONDS):
                event = await async_read_event(self._reader)
        except (AttributeError, KeyError, RecursionError, TypeError):
            event = None
        if event is None or not isinstance(event.data, dict):
            raise Problem("wyoming.unreadable")
        return event

    async def _write(self, event: Event) -> None:
        async with asyncio.timeout(limits.MESSAGE_SECONDS):
            await async_write_event(event, self._writer)

    async def _take(self, event: Event) -> None:
        """The protocol asks that events of other types be dropped."""
        match event.type:
            case "describe":
                await self._write(self._desk.info.event())
            case "ping":
                await self._write(Pong(_text(event.data.get("text") or "") or None).event())
            case "audio-start":
                await self._listen()
            case "audio-chunk":
                await self._hear(event)
            case "audio-stop" if self._stream:
                await self._desk.ask(self._stream.stop)
            case "transcript":
                await self._answer(event)
            case "synthesize-start":
                self._text = ""
            case "synthesize-chunk" if self._text is not None:
                self._text = _text(self._text + _text(event.data.get("text")))
            case "synthesize" if self._text is None:
                await self._speak(_text(event.data.get("text")))
            case "synthesize-stop" if self._text is not None:
                text, self._text = self._text, None
                await self._speak(text)
                await self._write(SynthesizeStopped().event())

    async def _listen(self) -> Stream:
        loop = asyncio.get_running_loop()

        async def send(words: str) -> None:
            with suppress(OSError):
                await self._write(Transcript(words).event())

        def transcribed(words: str) -> None:
            asyncio.run_coroutine_threadsafe(send(words), loop)

        self._hang_up()
        self._began, self._seconds, self._converter = self._desk.clock(), 0.0, AudioChunkConverter(RATE, 2, 1)
        self._stream = await self._desk.ask(partial(self._desk.conversation.listen, transcribed))
        return self._stream

    async def _hear(self, event: Event) -> None:
        rate, width, channels = form = [event.data.get(name) for name in ("rate", "width", "channels")]
        sound = event.payload or b""
        whole = all(type(number) is int for number in form) and width == 2 and channels in (1, 2)
        if not (whole and 8_000 <= cast(int, rate) <= 48_000) or len(sound) % (2 * cast(int, channels)):
            raise Problem("wyoming.odd_sound")
        stream, chunk = self._stream or await self._listen(), AudioChunk.from_event(event)
        self._seconds += chunk.seconds
        if self._seconds > 2 * limits.STREAM_SECONDS:
            raise Problem("wyoming.long_stream", limit=round(limits.STREAM_SECONDS))
        if stream.over:
            return
        audio = (np.frombuffer(self._converter.convert(chunk).audio, "<i2") / 32768).astype(np.float32)
        for start in range(0, len(audio), FRAME):
            await self._desk.ask(partial(self._desk.microphones.hear, stream, audio[start : start + FRAME]))
            if stream.work and stream.now - (self._desk.clock() - self._began) > _AHEAD:
                await asyncio.wait([asyncio.wrap_future(stream.work)])

    async def _answer(self, event: Event) -> None:
        context = event.data.get("context")
        context = context if isinstance(context, dict) else {}
        device = context.get("satellite_id") or context.get("device_id") or ""
        caller = Caller(str(device), str(context.get("conversation_id") or ""))
        answer = await self._desk.ask(partial(self._desk.conversation.answer, _text(event.data.get("text")), caller))
        await self._write(Handled(answer.text, continue_conversation=answer.listens_again).event())

    async def _speak(self, text: str) -> None:
        loop, sounds = asyncio.get_running_loop(), asyncio.Queue[bytes | None]()

        def outlet(sound: bytes | None) -> None:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(sounds.put_nowait, sound)

        await self._desk.ask(partial(self._desk.replies.perform, text, outlet))
        await self._write(AudioStart(replies.RATE, 2, 1).event())
        while (sound := await sounds.get()) is not None:
            for start in range(0, len(sound), _CHUNK_BYTES):
                await self._write(AudioChunk(replies.RATE, 2, 1, sound[start : start + _CHUNK_BYTES]).event())
        await self._write(AudioStop().event())

    def _hang_up(self) -> None:
        if stream := self._stream:
            self._stream = None
            self._desk.post(partial(self._desk.conversation.hang_up, stream))


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise Problem("wyoming.unreadable")
    if len(text) > limits.MESSAGE_BYTES:
        raise Problem("wyoming.long_message", limit=limits.MESSAGE_BYTES)
    # JSON can hold half of a character, which no file or reply could.
    return text.encode(errors="replace").decode()
