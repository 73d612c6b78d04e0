import subprocess
import sys
from contextlib import closing

import numpy as np
import onnxruntime
import pytest
import soxr

from voicegame.host.settings import SPEEDS
from voicegame.language.words import words
from voicegame.notices import Problem
from voicegame.speech.audio import RATE
from voicegame.speech.models import model_store
from voicegame.speech.recognition.recognisers import open_recogniser
from voicegame.speech.voices import catalogue as voices
from voicegame.speech.voices import system_voice
from voicegame.speech.voices.accent import americanised
from voicegame.speech.voices.rise import should_rise, voiced_periods
from voicegame.speech.voices.sentences import sentences
from voicegame.speech.voices.shaping import hurried

pytestmark = pytest.mark.slow

LINE = "Does your person have brown hair or a big red hat?"


@pytest.fixture(scope="module", params=["piper", "system"])
def voice(request):
    with closing(voices.open_voice(request.param, print)) as voice:
        yield voice


def seconds(sound):
    return len(sound.audio) / sound.rate


def test_speech_starts_at_once_and_does_not_clip(voice, capfd):
    for _ in range(3):
        sound = voice.render(LINE, 1.0)
        assert np.abs(sound.audio[: sound.rate // 50]).max() > 0.005
        assert 0.3 < np.abs(sound.audio).max() < 1
    assert capfd.readouterr() == ("", "")


def test_the_slowest_and_fastest_speeds_are_reached(voice):
    slow, usual, fast = (seconds(voice.render(LINE, speed)) for speed in (SPEEDS[0], 1.0, SPEEDS[-1]))
    assert slow > 1.1 * usual
    assert fast < usual / 2


def test_the_system_voice_never_loses_a_change_of_speed():
    with closing(system_voice.SystemVoice()) as voice:
        lengths = [seconds(voice.render(LINE, speed)) for speed in (SPEEDS[0], 1.0) * 100]
    assert min(lengths[0::2]) > 1.1 * max(lengths[1::2])
    assert min(lengths) > 1


def test_hurrying_keeps_the_pitch():
    faster = hurried(np.sin(2 * np.pi * 200 * np.arange(RATE) / RATE, dtype=np.float32), RATE, 2.0)
    assert len(faster) == pytest.approx(RATE / 2, rel=0.1)
    assert np.abs(np.fft.rfft(faster, RATE)).argmax() == pytest.approx(200, abs=2)


def test_the_default_voice_can_be_understood_when_it_hurries():
    onnxruntime.set_seed(0)
    sound = voices.open_voice("", print).render(LINE, 1.5)
    audio = np.pad(soxr.resample(sound.audio, sound.rate, RATE), RATE // 3)
    assert "your person" in open_recogniser(None, None, print).recognise(audio).text.lower()


def test_the_system_voice_starts_again_after_its_process_dies():
    with closing(system_voice.SystemVoice()) as voice:
        voice._child.close()
        assert seconds(voice.render("Still here.", 1.0)) > 0.3


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("No, no glasses. Eleven left!", ["No, no glasses.", "Eleven left!"]),
        ("Is it Dr. Who? Or Mrs. J. Smith?", ["Is it Dr. Who?", "Or Mrs. J. Smith?"]),
        ('Say "final answer." Or wait... if you like.', ['Say "final answer."', "Or wait... if you like."]),
        ("Hello [[j'Es]] <break/>\x01 50S\x00\ud800 Zoë.", ["Hello j'Es break/ 50S Zoë."]),
        (" ... ", []),
        (
            "Your card is Ada: a woman with curly red hair, green eyes, a yellow jumper and a smile.",
            ["Your card is Ada: a woman with curly red hair,", "green eyes, a yellow jumper and a smile."],
        ),
        (f"You {'really ' * 10}like it, don't you?", [f"You {'really ' * 10}like it, don't you?"]),
    ],
)
def test_a_line_becomes_plain_sentences(line, parts):
    assert sentences(line) == parts


@pytest.mark.parametrize("line", ["Ada, " * 200, "word " * 200, "x" * 1000])
def test_a_very_long_sentence_is_parted_and_nothing_is_lost(line):
    assert max(map(len, sentences(line))) <= 100
    assert "".join(sentences(line)).replace(" ", "") == line.replace(" ", "")


def test_with_no_download_possible_only_the_default_falls_back_on_the_system_voice(monkeypatch):
    def offline(*_):
        raise Problem("models.no_network", title="the voice", host="its publisher", reason="offline")

    monkeypatch.setattr(model_store, "ensure", offline)
    news = []
    with closing(voices.open_voice("", news.append)) as voice:
        assert isinstance(voice, system_voice.SystemVoice)
    assert "offline" in news[0]
    with pytest.raises(Problem, match="offline"):
        voices.open_voice("piper", news.append)


def test_listing_the_voices_imports_no_audio_library(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGAME_MODELS", str(tmp_path))
    code = "import sys, voicegame.speech.voices.catalogue as c; print(c.available(), 'numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "('system',) False\n"


@pytest.fixture
def piper():
    """Each take differs, but the run of them is the same every time."""
    onnxruntime.set_seed(0)
    return voices.open_voice("piper", print)


def last_quarter(sound):
    """In semitones above the rest."""
    tune = -12 * np.log2([period for period in voiced_periods(sound.audio, sound.rate) if period])
    return np.median(tune[len(tune) * 3 // 4 :]) - np.median(tune[: len(tune) * 3 // 4])


def test_nine_questions_in_ten_rise(piper):
    questions = ["In your coat?", "Pizza?", "Thirteen?", "So you'll be nine next year?", "Fish?"] * 4
    assert len(flat := [each for each in questions if last_quarter(piper.render(each, 1.0)) <= 2]) <= 2, flat


@pytest.mark.parametrize(
    ("sentence", "rises"),
    [("Why not?", True), ('"Banana?"', True), ("Sam, what did you have for tea?", False), ("In your coat.", False)],
)
def test_a_statement_or_a_long_open_question_keeps_its_tune(sentence, rises):
    assert should_rise(sentence) == rises


@pytest.mark.parametrize("line", ["Yes.", "Your turn.", "Over to you.", "Hello!", "Not bald.", "Just talk."])
def test_a_short_line_is_clear_and_has_nothing_after_it(piper, line):
    sound = piper.render(line, 1.0)
    audio = np.pad(soxr.resample(sound.audio, sound.rate, RATE), RATE // 3)
    assert words(open_recogniser(None, None, print).recognise(audio).text) == words(line)


@pytest.mark.parametrize(
    ("sentence", "changed"),
    [("She caught the ball.", 2), ("Normally four more, Laura.", 0), ("A tall dinosaur in court.", 1), ("Hi!", 0)],
)
def test_only_words_without_an_r_get_the_vowel_of_caught(piper, sentence, changed):
    assert americanised(sentence, piper._sounds).count("\u0252\u0252") == changed
