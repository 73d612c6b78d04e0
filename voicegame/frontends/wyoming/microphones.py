"""The streams that are open, and those whose words Home Assistant has yet to bring back with a speaker's name."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from voicegame.frontends.wyoming import limits
from voicegame.frontends.wyoming.rehearsal import Rehearsal
from voicegame.frontends.wyoming.stream import Shared, Stream
from voicegame.host.events import Heard
from voicegame.notices import Problem, notice
from voicegame.speech.audio import Audio


@dataclass
class _Record:
    # Places in the order of all that the streams have done.
    opened: int
    latest: int
    # What it was transcribed as, and when.
    words: str = ""
    ended_at: float = 0.0


class Microphones:
    def __init__(self, shared: Shared, clock: Callable[[], float]) -> None:
        self._shared, self._clock = shared, clock
        self._streams: dict[Stream, _Record] = {}
        self._order = count()

    def __bool__(self) -> bool:
        return bool(self._streams)

    @property
    def listening(self) -> list[Stream]:
        return [stream for stream in self._streams if not stream.over]

    def open(self, table: Rehearsal, after_wake: bool, transcribed: Callable[[Stream, str], None]) -> Stream:
        def ended(stream: Stream) -> None:
            record = self._streams[stream]
            silent = notice("wyoming.silence")
            record.words = table.held.text if isinstance(table.held, Heard) else table.words or silent
            record.ended_at = self._clock()
            transcribed(stream, record.words)

        if len(self.listening) >= limits.STREAMS:
            raise Problem("wyoming.too_many_streams", limit=limits.STREAMS)
        for old in [stream for stream in self._streams if stream.over][: -limits.STREAMS]:
            self.drop(old)
        # With two, there is no telling which is the players'.
        table.trusted = table.trusted and not self._streams
        self.distrust()
        stream = Stream(table, self._shared, after_wake, ended)
        self._streams[stream] = _Record(place := next(self._order), place)
        return stream

    def hear(self, stream: Stream, audio: Audio) -> None:
        if not stream.over:
            self._streams[stream].latest = next(self._order)
            stream.hear(audio)

    def distrust(self) -> None:
        for stream in self._streams:
            stream.table.trusted = False

    def drop(self, stream: Stream) -> None:
        stream.over = True
        self._streams.pop(stream, None)

    def claim(self, words: str) -> tuple[Stream | None, list[Stream]]:
        """The stream that these words came from, if any did, and those that have been dead since before it began."""
        for stream, record in reversed(self._streams.items()):
            if stream.over and record.words.strip() == words.strip():
                del self._streams[stream]
                return stream, [other for other, its in self._streams.items() if its.latest < record.opened]
        return None, []

    def forget_unclaimed(self) -> bool:
        """Whether there were any: Home Assistant has gone, or has given the words to another agent."""
        since = self._clock() - limits.OVERDUE
        lost = [stream for stream, record in self._streams.items() if stream.over and record.ended_at < since]
        for stream in lost:
            self.drop(stream)
        return bool(lost)
