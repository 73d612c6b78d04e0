import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicegame.speech.audio import RATE
from voicegame.speech.listening.endpointing import FRAME, Drafted, Endpointer, Expectation, Finished, Frame, Started
from voicegame.speech.listening.timing import Timing
from voicegame.speech.recognition.recogniser import Meanings, Transcript

TIMING = Timing()
STEP = FRAME / RATE
ANSWER = Expectation(Meanings((), bool), silence=0.22, trails_off=lambda text: text == "trailing")


class Listener:
    def __init__(self, expectation, text="plain", clarity=1.0):
        self.clarity = clarity
        self.news, self.jobs, self.asked, self.now, self.text = [], [], [], 0.0, text
        self.endpointer = Endpointer(TIMING, lambda news: self.news.append((self.now, news)), self.jobs.append)
        self.endpointer.expect(expectation)

    def hear(self, seconds, speech, level=0.5, only_echo=False, television=0.0):
        for _ in range(round(seconds / STEP)):
            self.now += STEP
            self.endpointer.hear(Frame(np.full(FRAME, level, np.float32), speech, only_echo, television), self.now)
            if self.text is not None:
                self.recognise(self.text)
        return self

    def recognise(self, text):
        while self.jobs:
            if not (job := self.jobs.pop(0)).stale:
                self.asked.append(job)
                self.endpointer.recognised(
                    job, Transcript(text, self.clarity, meant=text.startswith("whole"), unfinished=text.endswith("..."))
                )

    def speak(self, seconds):
        return self.hear(seconds, 0.9)

    def rest(self, seconds):
        return self.hear(seconds, 0.0, 0.0)

    def told(self, kind):
        return [(at, news) for at, news in self.news if isinstance(news, kind)]


@pytest.mark.parametrize(
    ("text", "silence"),
    [
        ("whole", 0.22),
        ("whole...", TIMING.after_doubt),
        ("plain", TIMING.after_words),
        ("plain...", TIMING.after_trailing),
        ("trailing", TIMING.after_trailing),
    ],
)
def test_the_words_and_their_tune_decide_how_long_the_closing_silence_is(text, silence):
    listener = Listener(ANSWER, text).speak(0.64).rest(3)
    [(at, finished)] = listener.told(Finished)
    assert at - 0.64 == pytest.approx(silence, abs=STEP)
    assert finished.transcript.text == text
    assert listener.told(Drafted)[0][0] < at
    assert len(listener.asked) == 1


@pytest.mark.parametrize(("pace", "utterances"), [(0, 2), (0.5, 1)])
def test_a_pause_does_not_split_the_reply_of_a_player_who_is_known_to_be_slow(pace, utterances):
    listener = Listener(Expectation(pace=pace)).speak(0.5).rest(0.45).speak(0.3).rest(2)
    assert len(listener.told(Finished)) == utterances


def test_one_long_pause_earns_the_speaker_another():
    listener = Listener(Expectation(), "I...").speak(0.3).rest(0.64)
    listener.text = "I like"
    listener.speak(0.3).rest(0.7).speak(0.3).rest(2)
    [(_, finished)] = listener.told(Finished)
    assert finished.pause == pytest.approx(0.7, abs=STEP)


def test_a_player_over_a_television_is_heard_without_it():
    television = FRAME * 0.1**2
    listener = Listener(Expectation()).hear(2, 0.9, 0.05, television=television)
    listener.hear(0.5, 0.9, 0.5, television=television).hear(2, 0.9, 0.05, television=television)
    assert [started.background for _, started in listener.told(Started)] == [True, False, True]
    first, second = (finished for _, finished in listener.told(Finished))
    assert (first.transcript.text, second.transcript.text) == ("", "plain")
    assert len(second.audio) / RATE == pytest.approx(TIMING.lead_in + 0.5 + TIMING.lead_out, abs=0.12)


def test_an_utterance_keeps_its_lead_in_and_is_timed_from_its_first_sound():
    listener = Listener(Expectation()).rest(1.024).hear(0.064, 0.1, 0.3).speak(0.32).rest(1)
    assert listener.told(Started)[0][1].at == pytest.approx(1.024)
    audio = listener.told(Finished)[0][1].audio
    assert np.flatnonzero(audio)[0] / RATE == pytest.approx(TIMING.lead_in, abs=STEP)
    assert audio[np.flatnonzero(audio)[0]] == np.float32(0.3)


def test_echo_starts_nothing_and_is_kept_from_the_recogniser():
    listener = Listener(Expectation()).hear(2, 0.99, 0.4, only_echo=True)
    assert not listener.news
    listener.speak(0.32).rest(1)
    assert not listener.told(Finished)[0][1].audio[: 5 * FRAME].any()


def test_a_quiet_microphone_is_amplified():
    listener = Listener(Expectation()).hear(0.5, 0.9, 0.005).rest(1)
    assert listener.told(Finished)[0][1].audio.max() > 0.2


def test_minutes_of_speech_come_in_pieces_with_nothing_lost_or_doubled():
    listener = Listener(Expectation()).speak(128).rest(1)
    pieces = [finished.audio for _, finished in listener.told(Finished)]
    assert max(map(len, pieces)) < 15 * RATE
    assert sum(map(np.count_nonzero, pieces)) == 128 * RATE


def test_on_standby_only_the_opening_of_long_talk_is_recognised():
    listener = Listener(Expectation(standby=True))
    for _ in range(20):
        listener.speak(1).rest(0.3)
    listener.rest(1).speak(1).rest(1)
    assert [round(len(job.audio) / RATE) for job in listener.asked] == [3, 2]


def test_words_are_weighed_afresh_when_the_forbidden_words_change():
    listener = Listener(Expectation(), text=None).speak(0.5).rest(1)
    listener.endpointer.expect(Expectation(weigh=("no",)))
    listener.recognise("no")
    assert [job.expectation.weigh for job in listener.asked] == [("no",)]
    assert len(listener.told(Finished)) == 1


def test_a_stuck_recogniser_does_not_pile_up_sound():
    listener = Listener(Expectation(), text=None)
    for _ in range(30):
        listener.speak(0.3).rest(0.7)
    assert sum(not job.stale for job in listener.jobs) <= 5


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.floats(0.04, 4), st.floats(0, 1), st.sampled_from([None, "", "whole", "trailing"]))))
def test_every_utterance_is_finished_once_and_in_order(stretches):
    listener = Listener(ANSWER)
    for seconds, speech, listener.text in stretches:
        listener.hear(seconds, speech)
    listener.endpointer.flush()
    listener.recognise("plain")
    started, finished = ([news.utterance for _, news in listener.told(kind)] for kind in (Started, Finished))
    assert started == finished


@pytest.mark.parametrize(("frames", "kept"), [(2, False), (6, True)])
def test_a_moment_of_sound_beside_the_host_is_its_echo_but_a_short_word_is_not(frames, kept):
    listener = Listener(Expectation()).rest(1).speak(frames * STEP).hear(2, 0.9, only_echo=True)
    [(_, finished)] = listener.told(Finished)
    assert finished.audio.any() == kept


def test_a_first_word_out_of_dead_silence_is_not_taken_for_a_television():
    """The canceller's sound comes a moment after the speech that Silero heard, so its first frame can be empty."""
    listener = Listener(ANSWER).hear(STEP, 0.9, level=0).speak(0.4)
    assert [news.background for _, news in listener.news if isinstance(news, Started)] == [False]


@pytest.mark.parametrize(
    ("seconds", "clarity", "silence"),
    [(0.32, 1, TIMING.after_reply), (1.28, 1, TIMING.after_sentence), (0.32, 0.3, TIMING.after_mumble)],
)
def test_a_free_reply_gets_longer_to_go_on_if_it_is_a_sentence_or_a_mumble(seconds, clarity, silence):
    listener = Listener(Expectation(), clarity=clarity).speak(seconds).rest(2)
    assert listener.told(Finished)[0][0] - seconds == pytest.approx(silence, abs=STEP)


@pytest.mark.parametrize(("level", "clarity", "text"), [(0.15, 0.4, ""), (0.15, 0.9, "plain"), (0.5, 0.4, "plain")])
def test_unclear_words_that_are_no_louder_than_the_room_are_its_noise(level, clarity, text):
    listener = Listener(Expectation(), clarity=clarity).hear(3, 0, 0.1).hear(0.3, 0.9, level).hear(2, 0, 0.1)
    assert listener.told(Finished)[0][1].transcript.text == text


@pytest.mark.parametrize(("level", "ended"), [(0.13, 0.32), (0.4, 0.832)])
def test_in_the_closing_silence_only_a_voice_that_stands_out_is_more_of_the_reply(level, ended):
    listener = Listener(Expectation()).hear(3.2, 0, 0.1).speak(0.32)
    listener.hear(0.192, 0, 0.1).hear(0.32, 0.9, level).hear(2, 0, 0.1)
    assert listener.told(Finished)[0][1].at - 3.2 == pytest.approx(ended)
