from queue import SimpleQueue

import numpy as np
import pytest

from voicegame.notices import Problem
from voicegame.speech.devices.playback import Mark, Play, Rest
from voicegame.speech.voices import mouth as module
from voicegame.speech.voices.mouth import Mouth, VoiceRefused


class Rig:
    """A voice that renders only when it is let, and a loudspeaker that keeps what it is given."""

    def __init__(self):
        self.asked, self.let, self.played, self.told = SimpleQueue(), SimpleQueue(), SimpleQueue(), SimpleQueue()
        self.mouth = Mouth("piper", self, self.open, self, self.told.put)

    def open(self, name):
        raise Problem("sound.unknown_voice", name=name, names="")

    def render(self, sentence, speed):
        self.asked.put(sentence)
        return Play(np.ones(len(sentence), np.float32), 1) if self.let.get(timeout=30) else None

    def abandon(self):
        self.let.put(False)

    close = abandon

    def play(self, *items):
        for item in items:
            if not isinstance(item, Rest):
                self.played.put(item)

    def cut(self):
        pass

    def finish(self, sentence):
        assert self.asked.get(timeout=30) == sentence
        self.let.put(True)

    def next(self):
        item = self.played.get(timeout=30)
        return len(item.audio) if isinstance(item, Play) else item


@pytest.fixture
def rig():
    rig = Rig()
    yield rig
    rig.mouth.close()


def test_the_first_sentence_sounds_before_the_second_is_rendered(rig):
    rig.mouth.say("No. Eleven left.", cue=1)
    rig.mouth.mark(2)
    rig.finish("No.")
    assert [rig.next(), rig.next()] == [Mark(1), 3]
    rig.finish("Eleven left.")
    assert [rig.next(), rig.next()] == [12, Mark(2)]


def test_a_prepared_sentence_is_rendered_once_and_played_at_the_volume_of_the_moment(rig):
    rig.mouth.prepare("Yes. And more.")
    rig.mouth.prepare("Other.")
    rig.finish("Yes.")
    assert rig.asked.get(timeout=30) == "Other."
    rig.mouth.tune("piper", 1.0, 0.25)
    rig.mouth.say("Yes.", cue=1)
    assert rig.played.get_nowait() == Mark(1)
    assert rig.played.get_nowait().audio.max() == module.gain(0.25)


def test_real_work_stops_speculative_work_and_goes_first(rig):
    rig.mouth.prepare("Perhaps.")
    rig.mouth.prepare("Possibly.")
    assert rig.asked.get(timeout=30) == "Perhaps."
    rig.mouth.say("Now.", cue=1)
    rig.finish("Now.")
    rig.finish("Possibly.")


def test_a_line_that_is_cut_while_it_is_rendered_is_never_played(rig):
    rig.mouth.say("Old.", cue=1)
    assert rig.asked.get(timeout=30) == "Old."
    rig.mouth.cut()
    rig.let.put(True)
    rig.mouth.mark(2)
    assert rig.next() == Mark(2)


def test_the_cache_forgets_its_oldest_sentence(rig, monkeypatch):
    monkeypatch.setattr(module, "_CACHED", 9)
    for text in ("One.", "Two.", "Six.", "One."):
        rig.mouth.say(text, cue=1)
        rig.finish(text)
        assert [rig.next(), rig.next()] == [Mark(1), 4]


def test_a_voice_that_will_not_open_leaves_the_old_one_speaking(rig):
    rig.mouth.tune("broken", 1.0, 1.0)
    rig.mouth.say("Hello.", cue=1)
    rig.finish("Hello.")
    assert isinstance(rig.told.get(timeout=30), VoiceRefused)
    assert [rig.next(), rig.next()] == [Mark(1), 6]


def test_a_voice_that_dies_is_replaced_and_then_done_without(rig, monkeypatch):
    def die(sentence, speed):
        raise RuntimeError("out of memory")

    monkeypatch.setattr(rig, "render", die)
    rig.mouth._open = lambda name: rig
    rig.mouth.say("Hello there.", 1)
    assert [rig.told.get(timeout=30).silent for _ in range(2)] == [False, True]
    assert rig.next() == Mark(1)
