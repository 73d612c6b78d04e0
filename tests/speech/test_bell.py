"""The bell, on drafts that are written out."""

import numpy as np
import pytest

from voicegame.speech.recognition import bell
from voicegame.speech.recognition.calibration import Calibration
from voicegame.speech.recognition.draft import Draft

VOCABULARY = [" I", " no", " No", " know", " go", " yes", " yeah", "ah", "o", ".", "?", "!", "..."]


class Model:
    def text(self, tokens):
        return "".join(VOCABULARY[token] for token in tokens)

    def tokens(self, text):
        return [VOCABULARY.index(text)] if text in VOCABULARY else [0, 0]


def drafted(*steps):
    chances = np.array([[step.get(piece, 1e-9) for piece in VOCABULARY] for step in steps])
    return Draft(Model(), list(chances.argmax(axis=1)), np.log(chances), np.zeros(0))


def judged(*steps, weigh=("yes", "no", "yeah"), redrafts=(), second_look=lambda: None, clean=False):
    return bell.judge(drafted(*steps), weigh, Calibration("whisper"), redrafts, second_look, clean)


@pytest.mark.parametrize(
    ("steps", "sure", "close"),
    [
        ([{" I": 1}, {" no": 0.98, " know": 0.02}], ("no",), ()),
        ([{" I": 1}, {" know": 0.97, " no": 0.03}], (), ()),
        ([{" no": 0.51, " go": 0.49}], (), ("no",)),
        ([{" yes": 0.5, " yeah": 0.48}], ("yes",), ()),
        ([{" No": 1}, {"ah": 0.99}], (), ()),
        ([{" No": 1}, {"o": 0.99}, {"!": 1}], ("no",), ()),
        ([{" No": 1}, {".": 1}, {" yes": 1}], ("no", "yes"), ()),
    ],
)
def test_a_word_rings_is_too_close_to_call_or_is_safe(steps, sure, close):
    assert judged(*steps) == (sure, close)


def test_a_word_that_is_not_weighed_is_a_rival_like_any_other():
    assert judged({" yeah": 0.9, " yes": 0.1}, weigh=("yes", "no")) == ((), ())


@pytest.mark.parametrize(("again", "sure"), [({" no": 0.99}, ("no",)), ({" go": 0.99}, ()), ({".": 1}, ())])
def test_a_doubtful_word_is_settled_by_hearing_it_again(again, sure):
    assert judged({" no": 0.7, " go": 0.3}, redrafts=[drafted(again)] * 2) == (sure, ())


@pytest.mark.parametrize("plain", [" no", " go"])
def test_a_plain_word_is_heard_only_once(plain):
    redrafts = iter([drafted({" yes": 1})])
    judged({plain: 1}, redrafts=redrafts)
    assert len(list(redrafts)) == 1


@pytest.mark.parametrize(
    ("first", "stock", "sure", "close"),
    [
        ({" no": 0.8, " go": 0.2}, {" no": 0.9}, ("no",), ()),
        ({" no": 0.8, " go": 0.2}, {" go": 0.95, " no": 0.05}, (), ("no",)),
        ({" no": 0.4, " go": 0.6}, {" no": 0.95}, ("no",), ()),
        ({" no": 0.1, " go": 0.9}, {" go": 0.99}, (), ()),
    ],
)
def test_the_stock_model_can_stop_a_doubtful_bell_or_find_a_missed_one(first, stock, sure, close):
    assert judged(first, second_look=lambda: drafted(stock)) == (sure, close)


@pytest.mark.parametrize(
    ("again", "clean", "sure"), [(" no", True, ("no",)), (" go", True, ()), (" no", False, ())], ids=str
)
def test_in_a_quiet_room_a_blurred_word_on_its_own_rings_if_most_hearings_write_it(again, clean, sure):
    blurred, redrafts = {" no": 0.5, " go": 0.3}, [drafted({again: 0.5, " I": 0.3})] * 2
    assert judged(blurred, redrafts=redrafts, second_look=lambda: drafted({" go": 0.5}), clean=clean)[0] == sure


@pytest.mark.parametrize(("stock", "clean", "sure"), [(0.4, True, ("no",)), (0.2, True, ()), (0.4, False, ())])
def test_in_a_quiet_room_a_word_that_every_hearing_writes_rings(stock, clean, sure):
    faint = {" I": 0.5}, {" no": 0.4, " go": 0.3}
    second = drafted({" I": 0.5}, {" no": stock, " go": 0.3})
    assert judged(*faint, redrafts=[drafted(*faint)] * 2, second_look=lambda: second, clean=clean)[0] == sure


@pytest.mark.parametrize(("before", "sure"), [((), ("no",)), (({" I": 0.62},), ())], ids=["alone", "in a sentence"])
def test_in_noise_a_sentence_must_be_surer_than_a_word_on_its_own(before, sure):
    steps = *before, {" no": 0.62, " go": 0.38}
    assert judged(*steps, second_look=lambda: drafted({" no": 0.51, " go": 0.49}))[0] == sure


def test_one_hearing_that_misses_the_word_stops_a_bell_in_noise():
    def rung(again):
        redrafts, stock = [drafted({" no": 0.999}), drafted(again)], drafted({" no": 0.5, " go": 0.4})
        return judged({" no": 0.9, " go": 0.1}, redrafts=redrafts, second_look=lambda: stock)[0]

    assert (rung({" no": 0.9}), rung({" go": 0.9, " no": 0.1})) == (("no",), ())


@pytest.mark.parametrize(("plain", "sure"), [(" no", ("no",)), (" go", ())])
def test_a_plain_word_needs_no_second_look(plain, sure):
    assert judged({plain: 1}, second_look=lambda: pytest.fail("looked again")) == (sure, ())


@pytest.mark.parametrize(
    ("stock", "sure"),
    [
        ([{" I": 1}, {" go": 1}], ()),
        ([{" I": 0.4}, {" go": 0.4}], ("no",)),
        ([{" I": 1}], ("no",)),
        ([{".": 1}], ("no",)),
    ],
    ids=["clear", "unclear", "cut short", "nothing"],
)
def test_only_a_clear_and_whole_second_look_overrules_a_sure_bell(stock, sure):
    assert judged({" I": 1}, {" no": 1}, second_look=lambda: drafted(*stock))[0] == sure
