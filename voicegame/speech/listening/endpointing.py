"""Decides when an utterance starts and ends, and has it recognised during its closing silence.

Time is counted in frames, so a busy processor delays an utterance but never splits one.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from statistics import median

import numpy as np

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.listening.timing import Timing
from voicegame.speech.recognition.recogniser import Meanings, Recogniser, Transcript

FRAME = 512
_STEP = FRAME / RATE
# Silero's usual 0.5 misses a short "no". The recogniser has the last word on what is speech.
_STARTS, _GOES_ON = 0.3, 0.25
# Silero is about this many frames late at the start of a word.
_LAG = 2
# Silero is late at the end of a word too. Sound this far below the word's peak is over, whatever it says.
_FADED = 10 ** (-36 / 10)
# Music keeps Silero in two minds. Then the sound must be within this of the peak to be the speaker's.
_SURE, _NEARLY_AS_LOUD = 0.7, 10 ** (-12 / 10)
# Until a television has been found, only a voice this much louder than a second of talk is another's.
_FAR_LOUDER = 10 ** (11 / 10)
# Frames beside a player's speech that are kept, though they may hold only echo: a word's soft edges.
_EDGE = 4
# When the echo jumps, a frame or two of the host slips through. Beside the host, a player must last this many.
_LEAST_BESIDE_HOST = 3
# Utterances that may wait for a slow recogniser. Past that, the oldest is given up.
_BACKLOG = 4
# The recogniser's chances of more to come, between which the wait grows from the shortest to the longest.
_UNFINISHED = (0.12, 0.5)
# Seconds of speech between which a word becomes a sentence, and the clarity between which a mumble becomes clear.
_SENTENCE, _MUMBLE = (0.55, 1.1), (0.35, 0.65)
# A speaker's next pause may be this much longer than those so far.
_LONGER = 1.4
# Frames between utterances that show how loud the room is: about five seconds.
_ROOM = 150
# Times the room's usual power: speech is above the first, and what stays below the second may be the room itself.
_AUDIBLE, _STANDS_OUT = 1.3, 4.0
# After a pause, sound within this of the speaker's loudest is theirs, even if it doesn't stand out.
_THEIRS = 10 ** (-9 / 10)


@dataclass(frozen=True)
class Expectation:
    """What the listener is ready for."""

    meanings: Meanings | None = None
    weigh: tuple[str, ...] = ()
    # The shortest silence that ends an utterance.
    silence: float = Timing.after_reply
    # Whether words stop in the middle of a sentence.
    trails_off: Callable[[str], bool] = lambda _: False
    # How long this player usually pauses within an utterance.
    pace: float = 0.0
    # Only the opening of an utterance matters.
    standby: bool = False


@dataclass(frozen=True)
class Started:
    utterance: int
    # Its first sound, on the monotonic clock.
    at: float
    # It is no louder than talk that goes on all the time, such as a television's.
    background: bool = False


@dataclass(frozen=True)
class Sustained:
    """It has gone on long enough to be more than a knock."""

    utterance: int


@dataclass(frozen=True)
class Drafted:
    """These are its words, unless the speaker goes on."""

    utterance: int
    transcript: Transcript


@dataclass(frozen=True)
class Finished:
    """Exactly one follows each `Started`, in the same order."""

    utterance: int
    transcript: Transcript
    audio: Audio
    # Seconds that sounded like speech.
    speech: float
    # When its last sound ended, and its longest pause before that.
    at: float = 0.0
    pause: float = 0.0


@dataclass(frozen=True)
class Late:
    """The loudspeaker has turned out to sound this long after it is given a sound."""

    seconds: float


News = Started | Sustained | Drafted | Finished | Late


@dataclass(eq=False)
class Job:
    """Work for the recogniser."""

    audio: Audio
    expectation: Expectation
    # Set when the speaker has gone on, and the work is no longer wanted.
    stale: bool = False
    transcript: Transcript | None = None

    def done_by(self, recogniser: Recogniser) -> Transcript:
        return recogniser.recognise(self.audio, self.expectation.meanings, self.expectation.weigh, lambda: self.stale)


@dataclass(frozen=True)
class Frame:
    audio: Audio
    # The probability of speech.
    speech: float
    only_echo: bool = False
    # The power up to which it may be a television.
    television: float = 0.0


@dataclass(eq=False)
class _Utterance:
    number: int
    frames: list[Frame]
    background: bool
    # The usual power of a frame before it began.
    room: float
    ended: float = 0.0
    voiced: int = 0
    sure: int = 0
    silent: int = 0
    longest_pause: int = 0
    # The power of its recent peaks, and of the loudest of all.
    peak: float = 0.0
    loudest: float = 0.0
    job: Job | None = field(default=None, repr=False)

    def is_only_noise(self, transcript: Transcript) -> bool:
        """A recogniser makes words out of a crowd or a tune too, but never clearly."""
        return self.loudest < _STANDS_OUT * self.room and transcript.confidence < _MUMBLE[1]

    def is_drowned_by(self, power: float, television: float) -> bool:
        """A player who speaks over a television starts afresh, so that its words are not taken for theirs."""
        if television:
            return self.loudest <= television < power and self.voiced > _EDGE
        return power > _FAR_LOUDER * self.loudest and self.voiced * _STEP > 1


class Endpointer:
    def __init__(self, timing: Timing, tell: Callable[[News], None], ask: Callable[[Job], None]) -> None:
        self._timing, self._tell, self._ask = timing, tell, ask
        self._expectation = Expectation()
        self._lead_in: deque[Frame] = deque(maxlen=round(timing.lead_in / _STEP) + _LAG)
        self._room: deque[float] = deque([0.0], maxlen=_ROOM)
        self._numbers = count()
        self._open: _Utterance | None = None
        self._closed: deque[_Utterance] = deque()
        # The frames of silence still needed before talk that is not for the host is over.
        self._skipping = 0

    @property
    def speaking(self) -> bool:
        return self._open is not None

    def expect(self, expectation: Expectation) -> None:
        self._expectation, self._skipping = expectation, 0
        # Words are weighed as they are recognised, so what was weighed against other words is heard afresh.
        for utterance in (*self._closed, self._open):
            job = utterance.job if utterance else None
            if utterance and job and not job.stale and job.expectation.weigh != expectation.weigh:
                job.stale = True
                self._submit(utterance)

    def hear(self, frame: Frame, at: float) -> None:
        """`at` is when the frame ended."""
        speech, power = 0.0 if frame.only_echo else frame.speech, float(frame.audio @ frame.audio)
        if speech >= _STARTS:
            self._skipping *= self._expectation.standby or not power > frame.television > 0
            if self._open and self._open.is_drowned_by(power, frame.television):
                self.discard()
        if self._skipping:
            self._skipping = self._frames(self._timing.after_words) if speech >= _GOES_ON else self._skipping - 1
        elif self._open is None and speech >= _STARTS:
            background, room = power < frame.television, median(self._room)
            self._open = _Utterance(next(self._numbers), list(self._lead_in), background, room)
            self._tell(Started(self._open.number, at - (1 + _LAG) * _STEP, self._open.background))
        self._lead_in.append(frame)
        if self._open:
            self._extend(self._open, frame, speech, power, at)
            self._judge()
        elif not frame.only_echo:
            self._room.append(power)

    def recognised(self, job: Job, transcript: Transcript) -> None:
        if job.stale:
            return
        noise = any(each and each.job is job and each.is_only_noise(transcript) for each in (*self._closed, self._open))
        job.transcript = transcript = Transcript() if noise else transcript
        self._judge()
        if self._open and self._open.job is job:
            self._tell(Drafted(self._open.number, transcript))

    def flush(self) -> None:
        """The sound has stopped coming: what was said so far is all there is."""
        if self._open:
            self._close(self._open)
        self._lead_in.clear()
        self._judge()

    def discard(self) -> None:
        """The utterance so far was nobody's at the table."""
        if utterance := self._open:
            if utterance.job:
                utterance.job.stale = True
            utterance.job, utterance.sure = Job(np.zeros(0, np.float32), self._expectation, True, Transcript()), 0
            self._close(utterance)
            self._judge()

    def _extend(self, utterance: _Utterance, frame: Frame, speech: float, power: float, at: float) -> None:
        utterance.frames.append(frame)
        least = utterance.peak * (_FADED if speech > _SURE else _NEARLY_AS_LOUD)
        if utterance.loudest > frame.television:
            least = max(least, frame.television / 2)
        # A noise in the closing silence would start the wait afresh, again and again.
        paused = utterance.silent >= self._frames(self._timing.pause)
        least = max(least, min(utterance.room * (_STANDS_OUT if paused else _AUDIBLE), utterance.loudest * _THEIRS))
        utterance.peak *= 0.95
        if speech >= _GOES_ON and power >= least:
            utterance.peak, utterance.loudest = max(utterance.peak, power), max(utterance.loudest, power)
            utterance.longest_pause = max(utterance.longest_pause, utterance.silent)
            utterance.voiced, utterance.silent, utterance.ended = utterance.voiced + 1, 0, at
            utterance.sure += speech > _SURE
            if utterance.job:
                utterance.job.stale, utterance.job = True, None
            if speech > _SURE and utterance.sure == self._frames(self._timing.duck_after) and not utterance.background:
                self._tell(Sustained(utterance.number))
        else:
            utterance.silent += 1

        timing, in_no_hurry = self._timing, self._expectation.standby or utterance.background
        if utterance.job is None and not in_no_hurry and utterance.silent >= self._frames(timing.pause):
            self._submit(utterance)
        seconds = len(utterance.frames) * _STEP - timing.lead_in
        if in_no_hurry and seconds >= timing.opening:
            self._skipping = max(self._frames(timing.after_words) - utterance.silent, 0)
            if self._expectation.standby:
                self._close(utterance)
            else:
                self.discard()
        elif seconds >= timing.longest + 1 or (seconds >= timing.longest - 2 and utterance.silent >= 3):
            # Between two words if it can be. The next piece has no lead-in, or a word would be heard twice.
            self._close(utterance)
            self._lead_in.clear()

    def _judge(self) -> None:
        if self._open and self._open.silent and self._open.silent >= self._frames(self._patience(self._open)):
            self._close(self._open)
        while self._closed and (job := self._closed[0].job) and (job.transcript or len(self._closed) > _BACKLOG):
            done, job.stale = self._closed.popleft(), True
            seconds, pause = done.sure * _STEP, done.longest_pause * _STEP
            self._tell(Finished(done.number, job.transcript or Transcript(), job.audio, seconds, done.ended, pause))

    def _patience(self, utterance: _Utterance) -> float:
        """The silence that ends it: short after a sentence that sounds finished, and long after one that doesn't."""
        expectation, timing = self._expectation, self._timing
        if expectation.standby or utterance.background:
            return timing.after_words
        if (heard := utterance.job.transcript if utterance.job else None) is None:
            return timing.after_trailing
        if not heard.text:
            return timing.after_words
        if expectation.trails_off(heard.text):
            return timing.after_trailing
        shortest = expectation.silence if heard.meant or expectation.meanings is None else timing.after_words
        if expectation.meanings is None:
            # Nothing says when a free reply is whole. The longer it is the likelier a pause, and the tune of words
            # that can't be made out proves nothing.
            by_length = np.interp(utterance.voiced * _STEP, _SENTENCE, (shortest, timing.after_sentence))
            shortest = float(np.interp(heard.confidence, _MUMBLE, (timing.after_mumble, by_length)))
        elif expectation.meanings.primer:
            # Between turns nobody is in a hurry, and a sentence may go on after a comma.
            shortest = float(np.interp(utterance.voiced * _STEP, _SENTENCE, (shortest, timing.after_doubt)))
        pace = _LONGER * max(expectation.pace, utterance.longest_pause * _STEP)
        shortest = max(shortest, min(pace, timing.slowest))
        longest = max(timing.after_doubt if heard.meant else timing.after_trailing, shortest)
        return float(np.interp(heard.unfinished, _UNFINISHED, (shortest, longest)))

    def _close(self, utterance: _Utterance) -> None:
        if utterance.job is None:
            self._submit(utterance)
        self._closed.append(utterance)
        self._open = None

    def _submit(self, utterance: _Utterance) -> None:
        frames = utterance.frames[: len(utterance.frames) - utterance.silent + self._frames(self._timing.lead_out)]
        players = np.array([not frame.only_echo for frame in frames], np.float32)
        near = np.convolve(players, np.ones(2 * _EDGE + 1))[_EDGE:-_EDGE] > 0
        near &= players.all() or utterance.voiced >= _LEAST_BESIDE_HOST
        audio = np.concatenate([frame.audio * kept for frame, kept in zip(frames, near, strict=True)])
        # A quiet microphone is brought up to a level that recognisers know.
        audio *= min(max(0.25 / (float(np.abs(audio).max()) + 1e-9), 1.0), 100.0)
        utterance.job = Job(audio, self._expectation)
        self._ask(utterance.job)

    @staticmethod
    def _frames(seconds: float) -> int:
        return max(round(seconds / _STEP), 1)
