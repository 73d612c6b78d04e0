from contextlib import ExitStack

import pytest

from tests.frontends.wyoming.house import house
from tests.sitting import BLUE, RED


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:
        yield lambda *game, **choices: stack.enter_context(house(tmp_path, *game, **choices))


@pytest.fixture
def card(start):
    """Red has just been asked a question."""
    home = start("Yes or No", players=(RED, BLUE))
    assert (home.listen.expect, home.listen.player) == ("reply", "red")
    return home


@pytest.fixture
def bling(start):
    """Blue has been asked a question, and Red may ring."""
    home = start(players=(RED, BLUE), short=True)
    for words in ("Let's play Yes or No.", "Start."):
        home.kitchen.ask(words)
    while home.listen.expect == "reply":
        home.kitchen.ask(f"Thing {len(home.game.moves)}.")
    home.say("Ready.")
    assert (home.listen.player, home.game.may_ring) == ("blue", ("red",))
    return home


@pytest.fixture
def hold(start):
    """Keeps a connection open until the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context
