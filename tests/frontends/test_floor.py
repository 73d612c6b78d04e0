"""Turn-taking on a fake clock, with a scripted host."""

from itertools import count
from math import inf

import numpy as np
import pytest

from voicegame.frontends.voice.expectations import expectation
from voicegame.frontends.voice.floor import Floor
from voicegame.host.events import Buzzed, Heard, Joined, Left, Listen, Noise, Quit, Replay, Ring, Say, TimedOut, Trouble
from voicegame.host.settings import Settings
from voicegame.language.forbidden import forbidden_in
from voicegame.notices import notice
from voicegame.speech.devices.connection import Health
from voicegame.speech.devices.playback import Reached
from voicegame.speech.listening.endpointing import Drafted, Finished, Late, Started, Sustained
from voicegame.speech.listening.timing import Timing
from voicegame.speech.recognition.recogniser import Transcript

TIMING = Timing()
ASK = Listen("answer", "you", prompt=1, seconds=5.0)
BEAT = Listen("bling", "red", prompt=1, seconds=1.2)
NEXT = [Say("Next."), Listen("question", "you", prompt=2)]


class Stage:
    """Stands in for the table, the mouth and the ears at once. Each line takes `LINE` seconds to say."""

    LINE = 1.0

    def __init__(self, *opening, reply=lambda event: NEXT):
        self.settings, self.reply, self._opening = Settings(), reply, list(opening)
        self.now, self._free, self._numbers = 0.0, 0.0, count()
        self.fed, self.lines, self.listens, self.timers, self.sounds, self.prepared = [], [], [], [], [], []
        self._marks, self.ducked, self.flushed = [], False, False
        self.turns = Floor(self, self, self, TIMING)
        self.turns.begin()

    def until(self, moment):
        for _ in range(1000):
            mark = self._marks[0].at if self._marks else inf
            if (due := min(mark, self.turns.due())) > moment:
                self.now = moment
                return
            self.now = max(self.now, due)
            if mark <= due:
                self.turns.handle(self._marks.pop(0), self.now)
            else:
                self.turns.tick(self.now)
        raise AssertionError("something stays due")

    def at(self, moment, message):
        self.until(moment)
        self.turns.handle(message, moment)

    def start(self, moment):
        number = next(self._numbers)
        self.at(moment + 0.1, Started(number, moment))
        return number

    def finish(self, moment, number, text, speech=0.5, sure=()):
        self.at(moment, Finished(number, Transcript(text, 0.9, sure), np.ones(8000, np.float32), speech, moment - 0.3))

    def speak(self, start, end, text, **details):
        self.finish(end, self.start(start), text, **details)

    @property
    def events(self):
        return [event for _, event in self.fed]

    def begin(self):
        return self._opening

    def feed(self, event, overheard):
        self.fed.append((self.now, event))
        return self.reply(event)

    def preview(self, event):
        return [Say(f"After {getattr(event, 'text', 'the beat')}."), ASK]

    def meaning(self):
        return bool

    def stops_short(self):
        return str.isspace

    def aloud(self, line):
        return line

    def is_child(self, colour):
        return colour == "green"

    def said(self, line):
        self.lines.append((self.now, line.text))

    def listening(self, listen):
        self.listens.append((self.now, listen.prompt))

    def timer(self, seconds):
        self.timers.append(seconds and round(seconds, 2))

    def tune(self, *tuning):
        self.tuning = tuning

    def say(self, line, cue):
        self.mark(cue)
        self.spoken_with = self.tuning
        self._free += self.LINE

    def play(self, sound):
        self.sounds.append(sound)

    def mark(self, cue):
        self._free = max(self._free, self.now)
        self._marks.append(Reached(cue, self._free))

    def cut(self):
        self._marks, self._free = [], self.now

    def duck(self, ducked):
        self.ducked = ducked

    def prepare(self, line, urgent):
        self.prepared.append(line)

    def expect(self, expectation):
        self.expectation = expectation

    def start_afresh(self):
        self.flushed = True


def test_lines_are_logged_as_they_sound_and_the_timer_starts_when_the_host_stops():
    stage = Stage(Say("One."), Ring("bell"), Say("Two?"), ASK)
    stage.until(7.5)
    assert stage.lines[:2] == [(0, "One."), (1, "Two?")]
    assert (stage.listens, stage.timers, len(stage.sounds)) == ([(2, 1)], [5, None], 1)
    assert stage.fed == [(7 + TIMING.settle, TimedOut(1))]


def test_speech_that_starts_just_in_time_stops_the_timer_however_long_it_takes():
    stage = Stage(Say("Well?"), ASK)
    stage.speak(5.95, 15, "I do")
    assert stage.events == [Heard("I do", (), 0.9, 0, early=False)]


def test_speech_that_starts_just_too_late_does_not():
    stage = Stage(Say("Well?"), ASK)
    stage.speak(6.05, 7, "I do")
    assert stage.events[0] == TimedOut(1)
    assert stage.events[1].early


@pytest.mark.parametrize("text", ["", "talk that the host ignores"])
def test_the_timer_resumes_with_its_remainder_and_grace_once(text):
    stage = Stage(Say("Well?"), ASK, reply=lambda event: [])
    stage.speak(3, 4, text, speech=0.1)
    stage.speak(5, 6, text, speech=0.1)
    stage.until(60)
    assert stage.timers == [5, None, 3 + TIMING.grace, None, 2 + TIMING.grace, None]
    assert (stage.events.count(TimedOut(1)), stage.listens) == (1, [(1, 1)])


def test_the_timer_waits_for_a_player_who_began_before_the_host_stopped():
    stage = Stage(Say("Well?"), ASK)
    stage.speak(0.5, 9, "I do")
    assert stage.timers == []
    assert [event.early for event in stage.events] == [False]


def test_a_word_that_starts_with_the_question_is_no_answer_to_it():
    stage = Stage(Say("No pets at all?"), ASK)
    stage.speak(0.15, 1.2, "no")
    assert [event.early for event in stage.events] == [True]


@pytest.mark.parametrize(("began", "early"), [(0.15, True), (0.28, False), (0.33, False)])
def test_an_answer_on_the_heels_of_a_very_short_question_counts(began, early, monkeypatch):
    monkeypatch.setattr(Stage, "LINE", 0.32)
    stage = Stage(Say("Milk?"), ASK)
    stage.speak(began, 1.2, "yes")
    assert [event.early for event in stage.events] == [early]


def test_an_interruption_cuts_the_host_off_and_is_early_before_the_question():
    stage = Stage(Say("One."), Say("Two."), Say("Three?"), ASK)
    stage.speak(0.2, 1.5, "quit")
    stage.until(10)
    assert stage.events[0].early
    assert stage.lines == [(0, "One."), (1, "Two."), (1.5, "Next.")]
    assert stage.listens == [(2.5, 2)]


@pytest.mark.parametrize("text", ["", "ha ha"])
def test_a_laugh_lowers_the_host_but_does_not_cut_it_off(text):
    stage = Stage(Say("One."), Say("Two?"), ASK, reply=lambda event: [])
    number = stage.start(0.1)
    stage.at(0.4, Sustained(number))
    assert stage.ducked
    stage.finish(0.9, number, text)
    stage.until(3)
    assert not stage.ducked
    assert Noise() not in stage.events
    assert (stage.lines, stage.listens) == ([(0, "One."), (1, "Two?")], [(2, 1)])


@pytest.mark.parametrize(
    ("listen", "start", "speech", "noise"),
    [
        (ASK, 1.2, 0.6, True),
        (ASK, 1.2, 0.1, False),
        (ASK, 0.5, 0.6, False),
        (BEAT, 1.2, 0.6, False),
        (Listen("command", "you", standby=True), 1.2, 0.6, False),
    ],
)
def test_only_a_wordless_attempt_to_answer_is_noise(listen, start, speech, noise):
    stage = Stage(Say("Well?"), listen)
    stage.speak(start, 2, "", speech=speech)
    assert (Noise() in stage.events) == noise


def test_a_buzzer_waits_for_speech_that_began_before_it_even_if_unnoticed():
    stage = Stage(Listen("bling", "red"), reply=lambda event: [])
    stage.at(1.05, Buzzed("blue"))
    stage.at(1.06, Buzzed("green"))
    stage.speak(1.0, 3, "bling red")
    assert stage.events == [Heard("bling red", (), 0.9, 0), Buzzed("blue"), Buzzed("green")]


def test_a_buzzer_does_not_wait_for_speech_that_began_after_it():
    stage = Stage(Listen("bling", "red"), reply=lambda event: [])
    stage.at(1.0, Buzzed("blue"))
    stage.speak(1.05, 3, "bling red")
    assert stage.fed[0] == (1 + TIMING.settle, Buzzed("blue"))


def test_the_beat_lasts_the_same_with_or_without_a_cough():
    quiet, coughed = Stage(BEAT), Stage(BEAT)
    coughed.speak(0.1, 0.9, "")
    for stage in (quiet, coughed):
        stage.until(5)
        assert stage.fed == [(1.2, TimedOut(1))]


def test_a_call_that_began_within_the_beat_comes_before_its_end():
    stage = Stage(BEAT)
    stage.speak(1.0, 2.5, "bling blue")
    stage.until(9)
    assert [type(event) for event in stage.events] == [Heard]


def test_forbidden_words_are_weighed_until_the_reply_can_no_longer_go_on():
    stage = Stage(Say("Well?"), Listen("reply", "red", forbidden=("yes", "yep")))
    assert (stage.expectation.meanings, stage.expectation.weigh) == (None, ("yes", "yep", "yup", "yessir"))
    stage.speak(2, 3, "yup", sure=("yup",))
    assert stage.events[0].forbidden == ("yep",)
    assert stage.expectation.meanings and stage.expectation.weigh
    stage.speak(5, 6, "more")
    assert stage.expectation.weigh == ()


@pytest.mark.parametrize(("start", "goes_on"), [(3.3, True), (4.3, False)])
def test_the_host_stops_for_a_player_who_goes_on_and_both_parts_are_one_clip(start, goes_on):
    stage = Stage(ASK, reply=lambda event: [Replay(event.clip), Say("One."), Say("Two."), Say("Three?"), ASK])
    stage.speak(2, 3, "I do")
    number = stage.start(start)
    stage.at(start + 0.3, Sustained(number))
    stage.finish(7, number, "yes")
    assert stage.events[1].goes_on == goes_on
    assert ("Three?" in [line for _, line in stage.lines]) != goes_on
    assert (len(stage.sounds[1].audio) > len(stage.sounds[0].audio)) == goes_on


def test_a_host_that_stopped_for_a_cough_starts_again():
    stage = Stage(ASK)
    stage.speak(2, 3, "I do")
    number = stage.start(3.2)
    stage.at(3.5, Sustained(number))
    stage.finish(4, number, "")
    stage.until(9)
    assert (stage.lines, stage.listens[-1]) == ([(3, "Next."), (4, "Next.")], (5, 2))


def test_a_player_who_keeps_going_on_is_given_longer_and_so_is_a_child():
    stage = Stage(ASK, reply=lambda event: [Say("One."), Say("Two?"), ASK])
    assert stage.expectation.pace == 0
    for start in (10, 20, 30):
        stage.speak(start, start + 1, "I")
        stage.speak(start + 1.4, start + 2, "do")
    assert stage.expectation.pace == pytest.approx(0.7)
    assert Stage(Listen("reply", "green")).expectation.pace > 0


def test_a_television_stops_no_timer_and_answers_nothing():
    stage = Stage(Say("Well?"), ASK)
    stage.at(2, Started(0, 2, background=True))
    stage.finish(4, 0, "yes, and in other news")
    stage.until(6.5)
    assert stage.fed == [(6 + TIMING.settle, TimedOut(1))]


def test_the_timer_waits_for_a_late_loudspeaker():
    stage = Stage(Say("Well?"), ASK)
    stage.at(0.5, Late(0.9))
    stage.until(3)
    assert stage.listens == [(1.9, 1)]


@pytest.mark.parametrize("news", [Joined("blue"), Left("blue")])
def test_news_waits_its_turn_and_does_not_make_an_answer_early(news):
    stage = Stage(Say("One."), Say("Two?"), ASK, reply=lambda event: [Say("Blue is here."), ASK])
    stage.at(0.5, news)
    stage.speak(1.5, 3.5, "yes")
    assert stage.lines == [(0, "One."), (1, "Two?"), (2, "Blue is here.")]
    assert not stage.events[1].early


def test_no_timer_runs_while_the_microphone_is_lost():
    stage = Stage(Say("Well?"), ASK, reply=lambda event: [Say("News."), ASK] if isinstance(event, Trouble) else [])
    stage.at(3, Health(microphone=False, loudspeaker=True))
    stage.at(100, Health(microphone=True, loudspeaker=True))
    stage.until(200)
    assert stage.flushed
    assert stage.fed == [
        (3, Trouble(notice("sound.microphone_lost"))),
        (100, Trouble(notice("sound.microphone_back"))),
        (106 + TIMING.settle, TimedOut(1)),
    ]


def test_news_of_the_devices_holds_no_forbidden_word():
    stage = Stage(ASK, reply=lambda event: [])
    stage.at(1, Health(microphone=False, loudspeaker=False))
    stage.at(2, Health(microphone=True, loudspeaker=True))
    lines = [event.text for event in stage.events] + [notice("sound.voice_refused"), notice("sound.clip_forgotten")]
    assert [forbidden_in(line) for line in lines] == [()] * 4


def test_a_clip_is_played_back_unless_it_is_forgotten():
    stage = Stage(ASK, reply=lambda event: [Replay(event.clip), Replay(99), ASK])
    stage.speak(1, 2, "no")
    stage.until(3)
    assert len(stage.sounds) == 1
    assert stage.lines == [(2, notice("sound.clip_forgotten"))]


def test_likely_and_drafted_replies_are_prepared_but_not_on_standby():
    for standby, prepared in ((False, ["After yes.", "After no.", "After maybe."]), (True, [])):
        stage = Stage(Say("Well?"), Listen("answer", "you", likely=("yes", "no"), standby=standby))
        stage.at(3, Drafted(stage.start(2), Transcript("maybe")))
        assert (stage.prepared, stage.fed) == (prepared, [])


def test_on_standby_the_wake_phrase_is_all_that_can_be_meant():
    meanings = expectation(Stage(ASK), Listen("command", "you", standby=True), None, 0, TIMING).meanings
    assert [meanings.of(text) for text in (*meanings.phrases, "play guess who")] == [True, None]


def test_new_settings_apply_to_the_line_that_confirms_them():
    stage = Stage(ASK)
    stage.settings = Settings(speed=1.5, volume=0.3, voice="system")
    stage.at(1, Heard("faster"))
    assert stage.spoken_with == ("system", 1.5, 0.3)


def test_the_last_line_is_finished_whatever_is_said_over_it():
    stage = Stage(Say("Goodbye."), Quit())
    stage.speak(0.1, 0.8, "wait")
    assert not stage.turns.over
    stage.until(1)
    assert (stage.turns.over, stage.fed, stage.listens) == (True, [], [])


def test_a_computer_that_slept_calls_nobody_slow():
    stage = Stage(Say("Well?"), ASK, reply=lambda event: [Say("Well?"), ASK] if isinstance(event, Trouble) else [])
    stage.until(3)
    stage.now = 28
    stage.turns.wake()
    stage.until(60)
    assert stage.fed == [(28, Trouble(notice("sound.woken"))), (34 + TIMING.settle, TimedOut(1))]
