"""Commands in people's own words, and talk that is not for the host."""

import numpy as np
import pytest
from voicegame.language.talk import read_remark

from scripts.learn_talk import checksum
from tests.sitting import BLUE, RED, Sitting
from voicegame.bundle import bundled
from voicegame.host.state import Paused


def test_what_was_learnt_is_from_the_examples_as_they_stand():
    assert np.load(bundled("models/talk.npz"))["checksum"] == checksum()


def test_commands_are_read_by_meaning():
    table = Sitting("guess-who")
    table.say("would you mind not talking quite so fast", "we can hardly hear a word you say")
    assert table.state.settings.speed < 1
    assert table.state.settings.volume > 0.7
    table.say("wait a sec, somebody's at the door")
    assert isinstance(table.state.waiting, Paused)
    assert table.say("who wants more potatoes") == table.say("mind your elbow, darling") == ""
    table.say("right, we're all back again")
    assert not isinstance(table.state.waiting, Paused)


@pytest.mark.parametrize("said", ["wibble", "oops", "I think we'll call it a night", "Zorblax Quux"])
def test_nothing_but_the_word_itself_quits_unchecked(said):
    table = Sitting("guess-who")
    table.say(said)
    assert not table.over


@pytest.mark.parametrize("said", ["what does fib mean", "i don't understand", "i want to stop"])
def test_these_are_never_scored_as_answers(said):
    table = Sitting("yes-or-no", players=(RED, BLUE))
    assert table.say(said)
    assert (table.game.round.asked, table.logged("fault")) == (0, [])


@pytest.mark.parametrize("said", ["faster", "help", "time for bed", "my brother wants to play"])
def test_an_answer_is_never_taken_for_a_command(said):
    table = Sitting("yes-or-no", players=(RED, BLUE))
    table.say(said)
    assert table.game.round.asked == 1


@pytest.mark.parametrize(
    ("said", "kind"),
    [
        ("talk really fast", "faster"),
        ("you talk really very fast", "slower"),
        ("you speak much too slowly for us", "faster"),
        ("don't be so very loud", "quieter"),
        ("put your volume on low", "quieter"),
    ],
)
def test_opposites_are_told_apart(said, kind):
    assert read_remark(said).kind == kind
