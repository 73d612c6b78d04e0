from itertools import combinations
from typing import get_args

import numpy as np

from voicegame.host.events import Sound
from voicegame.speech.audio import RATE
from voicegame.speech.listening.clips import Clips
from voicegame.speech.voices.sounds import sound


def test_every_sound_is_short_has_no_click_and_is_unlike_the_others():
    spectra = []
    for made in map(sound, get_args(Sound)):
        assert len(made.audio) < 1.5 * made.rate
        assert 0.2 < np.abs(made.audio).max() < 1
        assert np.abs(made.audio[[0, -1]]).max() < 0.01
        spectrum = np.abs(np.fft.rfft(made.audio, 2 * made.rate))
        spectra.append(spectrum / np.linalg.norm(spectrum))
    assert all(one @ other < 0.5 for one, other in combinations(spectra, 2))


def test_only_recent_clips_are_kept():
    clips = Clips()
    for clip in range(50):
        clips.keep(clip, np.full(10 * RATE, 0.01, np.float32))
    assert clips.replay(0) is None
    assert clips.replay(49).audio.max() > 0.1
