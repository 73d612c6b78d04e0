"""The host says yes and no, loudly, through a made-up echoing room."""

import numpy as np
import pytest

from scripts.room import simulated
from scripts.room.simulated import DELAY, PLAYER, in_room, overhear, silence, voiced
from voicegame.speech.audio import RATE
from voicegame.speech.listening.echo import Echo
from voicegame.speech.listening.echo_guard import EchoGuard
from voicegame.speech.listening.endpointing import Expectation
from voicegame.speech.listening.room_filter import BLOCK, RoomFilter
from voicegame.speech.listening.stutter import Stutter
from voicegame.speech.recognition.recogniser import Transcript
from voicegame.speech.recognition.recognisers import open_recogniser

pytestmark = pytest.mark.slow

WEIGH = Expectation(weigh=("yes", "no"))


def room(seed, seconds=0.45):
    """A direct sound, and reflections that fall by 60 dB in this time."""
    time = np.arange(int(seconds * RATE)) / RATE
    answer = 0.03 * np.random.default_rng(seed).normal(size=len(time)) * 10 ** (-3 * time / seconds)
    answer[0] = 1
    return answer


def scene(turns, louder=10, **loudspeaker):
    rng = np.random.default_rng(1)
    played, ends = simulated.host_turns(turns, rng)
    return played, simulated.echo_of(played, room(1), louder, rng, **loudspeaker), ends


def stuttered(heard, at):
    return np.concatenate([heard[:at], heard[at - 500 : -500]])


class Anything:
    def recognise(self, *_):
        return Transcript("a sound that was taken for a player")


anything = Anything()


@pytest.fixture(scope="module")
def recogniser():
    return open_recogniser(None, None, print)


@pytest.mark.parametrize("upset", ["drift", "stutter"])
def test_the_filter_follows_a_drifting_clock_and_a_stutter(upset):
    played, heard, ends = scene(4, drive=0.1, drift=80e-6 if upset == "drift" else 0)
    heard = stuttered(heard, ends[2] - RATE) if upset == "stutter" else heard
    subtract, blocks = RoomFilter().subtract, range(0, len(heard) - BLOCK, BLOCK)
    left = np.concatenate([subtract(heard[at : at + BLOCK], played[at : at + BLOCK]) for at in blocks])
    last = slice(ends[2] + RATE, ends[3])
    assert 20 * np.log10(heard[last].std() / left[last].std()) > 18


@pytest.mark.parametrize("upset", ["none", "stutter", "turned up"])
def test_the_host_is_never_taken_for_a_player_from_its_first_word(upset):
    played, heard, ends = scene(4)
    if upset == "stutter":
        heard = stuttered(heard, ends[2] - RATE)
    if upset == "turned up":
        heard[: ends[2] - RATE] *= 0.4
    assert overhear(heard, played, anything, WEIGH) == []


def test_the_host_is_not_taken_for_a_player_when_a_starved_machine_chops_its_echo():
    played, heard, ends = scene(3)
    at = ends[1] - RATE // 2
    heard = np.concatenate([heard[:at], silence(0.6), heard[at:]])[: len(played)]
    assert overhear(heard[: ends[1] + 2 * RATE], played[: ends[1] + 2 * RATE], anything, WEIGH, late_from=at) == []


def test_a_played_back_player_is_not_taken_for_a_live_one_in_a_dead_quiet_room():
    played, ends = simulated.host_turns(9, np.random.default_rng(1))
    clip = 1.1 * voiced("Yeah.")
    played[ends[-1] + RATE // 4 :][: len(clip)] = clip
    # The new voice sets off a faint buzz, which the host's never did.
    buzz = np.random.default_rng(2).normal(0, 0.03, len(played)) * played * (np.arange(len(played)) > ends[-1])
    heard = np.pad(played + buzz, (DELAY, 0))[: len(played)]
    cancel, heard = Echo().cancel, heard.astype(np.float32)
    verdicts = [cancel(heard[at : at + BLOCK], played[at : at + BLOCK]) for at in range(0, len(heard) - BLOCK, BLOCK)]
    start = (ends[-1] + RATE // 4 + DELAY) // BLOCK
    assert all(verdict.only_echo for verdict in verdicts[start : start + len(clip) // BLOCK])


def test_what_a_creeping_echo_leaves_of_an_s_is_not_a_player():
    guard, rng = EchoGuard(), np.random.default_rng(0)
    talk = voiced("Does your person have brown hair, or black?", "piper-ljspeech")
    for block in talk[: len(talk) // BLOCK * BLOCK].reshape(-1, BLOCK):
        guard.only_echo(block, rng.normal(0, 1e-5, BLOCK), block, 0)
    spectrum = np.fft.rfft(rng.normal(0, 0.1, 8 * BLOCK)) * (np.fft.rfftfreq(8 * BLOCK) > 0.3)
    played = np.fft.irfft(spectrum).reshape(-1, BLOCK)
    heard = np.fft.irfft(spectrum * np.exp(-0.2j * np.pi * np.fft.rfftfreq(8 * BLOCK))).reshape(-1, BLOCK)
    assert all(guard.only_echo(echo, echo - sent, sent, 0) for echo, sent in zip(heard, played, strict=True))


def test_a_quick_reply_is_heard_from_its_start_in_a_dead_quiet_room():
    played, ends = simulated.host_turns(6, np.random.default_rng(1))
    heard, word = np.pad(played, (DELAY, 0))[: len(played)], voiced("Yes.")
    starts = [end + DELAY + RATE // 10 for end in ends[1:]]
    for start in starts:
        heard[start : start + len(word)] += word
    began = [at for at, _ in overhear(heard, played, anything, WEIGH)]
    assert began == pytest.approx([start / RATE for start in starts], abs=0.15)


def test_a_quick_reply_is_no_evidence_of_a_player_when_the_host_next_speaks():
    played, heard, ends = scene(2, louder=0)
    reply = in_room(voiced("Does she have curly hair?"), room(2), PLAYER)
    heard[ends[0] + RATE // 4 :][: len(reply)] += reply
    again = ends[0] + np.flatnonzero(played[ends[0] :])[0]
    cancel = Echo().cancel
    verdicts = [cancel(heard[at : at + BLOCK], played[at : at + BLOCK]) for at in range(0, again + RATE // 2, BLOCK)]
    assert all(verdict.only_echo for verdict in verdicts[again // BLOCK + 1 :])


def test_sound_that_always_comes_in_bursts_is_no_stutter_but_a_longer_gap_is():
    stutter = Stutter()
    stutters = [stutter.happened(0.02, block // 6 * 0.12 + 0.2 * (block >= 300)) for block in range(400)]
    assert [block for block in range(60, 400) if stutters[block]] == [300]


@pytest.mark.parametrize("lead", [0.7, -0.05], ids=["over", "right after"])
def test_a_player_is_heard_over_and_right_after_the_host_and_the_bell(lead, recogniser):
    played, heard, ends = scene(4, louder=3)
    starts = [end + DELAY - int(lead * RATE) for end in ends[1:]]
    for start, text in zip(starts, ("No, I don't.", "No way.", "Chocolate cake."), strict=True):
        word = in_room(np.concatenate([voiced(text), silence(0.4)]), room(2), PLAYER)
        heard[start : start + len(word)] += word
    utterances = overhear(heard, played, recogniser, WEIGH)
    assert [finished.transcript.sure for _, finished in utterances] == [("no",), ("no",), ()]
    assert [at for at, _ in utterances] == pytest.approx([start / RATE for start in starts], abs=0.2)


def test_a_very_quiet_microphone_hears_a_short_word(recogniser):
    heard = np.concatenate([silence(3), 0.01 * voiced("Yes."), silence(1)])
    heard += np.random.default_rng(0).normal(0, 2e-5, len(heard)).astype(np.float32)
    [(_, finished)] = overhear(heard, np.zeros_like(heard), recogniser, WEIGH)
    assert finished.transcript.sure == ("yes",)


@pytest.mark.parametrize("seconds", [0.9, 2.0])
def test_a_late_loudspeaker_is_found_and_its_echo_is_not_a_player(seconds):
    played, heard, ends = scene(4, delay=int(seconds * RATE))
    start = ends[2] + int((seconds + 0.3) * RATE)
    word = in_room(np.concatenate([voiced("No."), silence(0.3)]), room(2), PLAYER)
    heard[start : start + len(word)] += word
    began = [at for at, finished in overhear(heard, played, anything, WEIGH) if finished.at > 4]
    assert began == pytest.approx([start / RATE], abs=0.2)


def test_with_no_echo_a_word_at_the_hosts_own_pitch_is_heard_right_after_it():
    played, ends = simulated.host_turns(7, np.random.default_rng(1))
    heard, word = np.zeros_like(played), voiced("No.", "piper-ljspeech")
    starts = [end + 800 * index for index, end in enumerate(ends)]
    for start in starts:
        heard[start : start + len(word)] += word
    began = [at for at, _ in overhear(heard, played, anything, WEIGH)]
    assert began == pytest.approx([start / RATE for start in starts], abs=0.15)
