import pytest

from voicegame.speech.listening.television import Television


def level_after(*stretches):
    """Each stretch: seconds, whether somebody talks, and whether the host does."""
    television = Television()
    for seconds, talk, host in stretches:
        for _ in range(round(31 * seconds)):
            television.hear(1.0 if talk else 0.0, 0.9 * talk, False, host)
    return television.level


@pytest.mark.parametrize("stretches", [[(5, True, True), (2, True, False)], [(13, True, False)]])
def test_talk_that_never_waits_its_turn_is_a_television(stretches):
    assert level_after(*stretches) > 1


def test_a_quick_game_and_a_long_answer_are_not():
    assert level_after(*[(1.5, False, True), (0.3, False, False), (3, True, False)] * 8) == 0
    assert level_after((2, False, True), (10, True, False)) == 0


def test_it_is_forgotten_soon_after_it_is_switched_off():
    assert level_after((20, True, False), (5, False, False)) == 0
