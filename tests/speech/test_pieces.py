import numpy as np

from voicegame.speech.audio import RATE
from voicegame.speech.recognition.pieces import LONGEST, joined, pieces
from voicegame.speech.recognition.recogniser import Transcript


def test_long_speech_is_cut_only_in_its_pauses_and_nothing_is_lost():
    phrase = np.pad(np.random.default_rng(0).uniform(0.1, 1, 3 * RATE), (0, RATE // 2)).astype(np.float32)
    speech = np.tile(phrase, 30)
    cut = list(pieces(np.array_split(speech, 17)))
    assert np.array_equal(np.concatenate(cut), speech)
    assert all(len(piece) <= LONGEST and piece[-1] == 0 for piece in cut)


def test_pieces_come_before_the_rest_is_read():
    blocks = iter([np.ones(RATE, np.float32)] * 100)
    next(pieces(blocks))
    assert len(list(blocks)) > 80


def test_joining_keeps_every_word_and_every_bell():
    parts = [Transcript("Oh no.", 0.5, ("no",)), Transcript(), Transcript("No yes", 1.0, ("no", "yes"))]
    assert joined(parts) == Transcript("Oh no. No yes", 0.75, ("no", "yes"))
    assert joined([]) == Transcript()
