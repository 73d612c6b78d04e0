"""What the rules refuse, whatever the host or a save asks of them."""

import pytest

from tests.sitting import BLUE, RED, casts
from voicegame.games.forbidden_guess_who.rules import Faulted
from voicegame.games.guess_who import rules as who
from voicegame.games.guess_who.cast import Among
from voicegame.games.reader import rules as reader
from voicegame.games.reader.cards import Card
from voicegame.games.yes_or_no import rules as yn
from voicegame.players import IllegalMove

CAST = casts()[0]
ONE, TWO, THREE = CAST.names[:3]
DEAL = who.Dealt((ONE, TWO), "you")


@pytest.mark.parametrize(
    "moves",
    [
        [who.Dealt((ONE, ONE), "you")],
        [who.Dealt((ONE, "Nobody"), "you")],
        [who.Asked("you", Among((TWO,)))],
        [DEAL, who.Asked("computer", Among((TWO,)))],
        [DEAL, who.Asked("you", Among((TWO,))), who.Answered("computer", False)],
        [DEAL, who.Guessed("you", TWO)],
        [DEAL, who.Proposed("you", TWO), who.Guessed("you", THREE)],
        [DEAL, Faulted("you", "forbidden")],
        [DEAL, who.Proposed("you", TWO), who.Guessed("you", TWO), DEAL],
    ],
)
def test_guess_who_refuses(moves):
    game = who.Rules(who.Setup(CAST)).replay(moves[:-1])
    with pytest.raises(IllegalMove):
        game.play(moves[-1])


SETUP = yn.Setup((RED, BLUE), yn.Track(9, (1,)), tuple(Card("adult", topic, ("Well?",)) for topic in "abc"))


@pytest.mark.parametrize(
    "moves",
    [
        [reader.Replied("hello")],
        [yn.Started(), yn.Started()],
        [yn.Started(), reader.Rang("blue")],
        [yn.Started(), reader.MadeIt()],
        [yn.Started(), reader.Disowned(), reader.Disowned()],
    ],
)
def test_yes_or_no_refuses(moves):
    game = yn.Rules(SETUP).replay(moves[:-1])
    with pytest.raises(IllegalMove):
        game.play(moves[-1])


def test_a_used_card_goes_to_the_bottom_of_its_pile():
    game, topics = yn.Rules(SETUP), []
    for _ in range(5):
        game = game.play(yn.Started()).play(reader.Replied("no", "forbidden"))
        topics.append(game.round.card.topic)
    assert topics == list("abcab")
