import pytest

from voicegame.speech.naps import Naps


@pytest.mark.parametrize(
    ("passed", "nap"), [((0.5, 0.5), False), ((25, 25), True), ((0.5, 25), True), ((0.5, -60), False)]
)
def test_a_nap_shows_on_either_clock_and_only_once(passed, nap):
    now = [100.0, 5000.0]
    naps = Naps([lambda: now[0], lambda: now[1]])
    now[:] = now[0] + passed[0], now[1] + passed[1]
    assert (naps.taken(), naps.taken()) == (nap, False)
