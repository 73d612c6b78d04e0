import numpy as np
import pytest

from voicegame.speech.devices.playback import Mark, Play, Playback, Reached, Rest

RATE = 1000


def steady(seconds, rate=RATE):
    return Play(np.full(int(seconds * rate), 0.5, np.float32), rate)


def queued(*items):
    playback = Playback(RATE)
    playback.hum(RATE)
    for item in items:
        playback.add(item)
    return playback


def test_marks_are_timed_to_the_sample_and_the_first_rest_costs_nothing():
    playback = queued(Rest(0.2), Mark(1), steady(0.1, 8000), Rest(0.2), Mark(2), steady(0.1), Mark(3))
    block, reached = playback.pull(1000, at=10.0)
    assert reached == [Reached(1, 10.0), Reached(2, 10.3), Reached(3, 10.4)]
    assert np.count_nonzero(block) == 200


def test_waiting_for_the_voice_counts_towards_a_rest():
    playback = queued(steady(0.1))
    playback.pull(250, at=0.0)
    playback.add(Rest(0.2))
    playback.add(Mark(1))
    assert playback.pull(20, at=0.25)[1] == []
    assert playback.pull(100, at=0.27)[1][0].at == pytest.approx(0.3)


def test_a_cut_fades_out_at_once_and_drops_the_marks():
    playback = queued(steady(5), Mark(1))
    playback.pull(100, at=0.0)
    playback.cut()
    block, reached = playback.pull(100, at=0.1)
    assert 0 < np.count_nonzero(block) < 10
    assert np.abs(np.diff(block)).max() < 0.1
    assert reached == []


def test_ducking_lowers_the_sound_and_lifts_it_again():
    playback = queued(steady(1))
    playback.ducked = True
    assert 0 < playback.pull(100, at=0.0)[0][-1] < 0.25
    playback.ducked = False
    assert playback.pull(100, at=0.1)[0][-1] == pytest.approx(0.5, abs=0.01)


class Sleeper:
    """A loudspeaker that sleeps after three seconds of zeros, and takes half a second to wake."""

    def __init__(self):
        self.playback, self.zeros, self.awake = Playback(RATE), 3 * RATE, 0

    def sounded(self, seconds):
        """When each audible sample was heard."""
        heard = []
        for start in range(0, seconds * RATE, 20):
            block = self.playback.pull(20, 0.0)[0] + self.playback.hum(20)
            self.zeros = 0 if np.round(block * 32767).any() else self.zeros + 20
            self.awake = 0 if self.zeros >= 3 * RATE else self.awake + 20
            heard += list(start + np.flatnonzero(np.abs(block) > 0.001)) if self.awake > RATE // 2 else []
        return heard


@pytest.mark.parametrize(("silence", "at_once"), [(0, False), (30, True), (700, False)])
def test_the_first_word_survives_a_loudspeaker_that_sleeps(silence, at_once):
    loudspeaker = Sleeper()
    assert loudspeaker.sounded(silence) == []
    loudspeaker.playback.add(steady(0.3))
    heard = loudspeaker.sounded(2)
    assert len(heard) == 300
    assert (heard[0] == 0) == at_once


def test_a_loudspeaker_that_nobody_needs_is_left_to_sleep():
    loudspeaker = Sleeper()
    loudspeaker.sounded(700)
    assert not loudspeaker.awake
