import numpy as np
import pytest
import soundfile

from voicegame.notices import Problem
from voicegame.speech.audio import RATE
from voicegame.speech.devices import audio_files


@pytest.mark.parametrize(("name", "rate", "channels"), [("a.wav", 8000, 1), ("a.flac", 44100, 2), ("a.wav", 96000, 6)])
def test_any_rate_and_any_channels_come_out_the_same(tmp_path, name, rate, channels):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(4 * rate) / rate)
    soundfile.write(tmp_path / name, np.tile(tone[:, None], channels), rate)
    audio = audio_files.read(tmp_path / name)
    assert audio.dtype == np.float32 and len(audio) == 4 * RATE
    expected = 0.5 * np.sin(2 * np.pi * 440 * np.arange(4 * RATE) / RATE)
    assert np.abs(audio - expected)[500:-500].max() < 0.01


def test_samples_that_are_not_numbers_are_made_harmless(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.array([np.nan, np.inf, -1e30, 0.5]), RATE, subtype="FLOAT")
    assert audio_files.read(tmp_path / "a.wav").tolist() == [0, 1, -1, 0.5]


def cut_flac(path):
    soundfile.write(path, np.random.default_rng(0).uniform(-1, 1, 5 * RATE), RATE, format="FLAC")
    path.write_bytes(path.read_bytes()[:50_000])


@pytest.mark.parametrize(
    ("make", "key"),
    [
        (lambda path: None, "hearing.missing_file"),
        (lambda path: path.touch(), "hearing.empty_file"),
        (lambda path: soundfile.write(path, np.zeros(0), RATE), "hearing.empty_file"),
        (lambda path: path.mkdir(), "hearing.unreadable_file"),
        (lambda path: path.write_text("a shopping list"), "hearing.undecodable_file"),
        (cut_flac, "hearing.undecodable_file"),
        (lambda path: soundfile.write(path, np.zeros(100), 1), "hearing.odd_rate"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, make, key):
    make(tmp_path / "a.wav")
    with pytest.raises(Problem, match=r"a\.wav") as caught:
        audio_files.read(tmp_path / "a.wav")
    assert caught.value.key == key
