from dataclasses import fields
from random import Random

import pytest

from tests.sitting import casts
from voicegame.games.guess_who import dealer
from voicegame.games.guess_who.cast import AllOf, Among, AnyOf, Has
from voicegame.games.guess_who.opponent import View, choose, view_of
from voicegame.games.guess_who.rules import Answered, Asked, Dealt, Guessed, Rules, Setup
from voicegame.host.settings import LEVELS

CAST = casts()[0]


def against_halving(level, seed):
    """The computer goes second against someone who halves the board exactly, and guesses only when sure."""
    rng = Random(seed)
    game = Rules(Setup(CAST, level=level))
    game = game.play(dealer.deal(game, "you", (), rng))
    while not game.winner:
        board = CAST.in_order(game.board("you"))
        if game.turn == "you" and len(board) == 1:
            break
        halve = Among(tuple(board[::2]))
        move = halve if game.turn == "you" else choose(view_of(game, "computer"), level, rng)
        if isinstance(move, str):
            return game.play(Guessed("computer", move))
        game = game.play(Asked(game.turn, move))
        game = game.play(Answered(game.waiting_for, game.truth()))
    return game


@pytest.mark.parametrize(
    ("level", "least", "most"), [("easy", 0.01, 0.12), ("normal", 0.2, 0.4), ("expert", 0.5, 0.62)]
)
def test_each_level_wins_its_share(level, least, most):
    won = sum(against_halving(level, seed).winner == "computer" for seed in range(800))
    assert least < won / 800 < most


@pytest.mark.parametrize("level", LEVELS)
def test_questions_are_easy_to_follow(level):
    asked = [c.question for seed in range(40) for c in against_halving(level, seed).clues if c.asker == "computer"]
    for question in asked:
        two = level == "expert" and isinstance(question, AllOf | AnyOf) and len(question.parts) == 2
        assert all(isinstance(part, Has) for part in (question.parts if two else [question]))


def test_the_view_holds_no_card():
    assert {field.name for field in fields(View)} == {"cast", "board", "rival_board", "one_deck", "asked"}
    mine, *yours = CAST.names
    views = {view_of(Rules(Setup(CAST)).play(Dealt((card, mine), "you")), "computer") for card in yours}
    assert len(views) == 1


def test_the_expert_guesses_when_the_rival_is_about_to_win():
    view = View(CAST, frozenset(CAST.names[:5]), frozenset(CAST.names[-1:]), True, ())
    assert choose(view, "expert", Random(0)) in CAST.names[:5]


def test_easy_asks_needless_questions_but_guesses_only_when_sure():
    games = [against_halving("easy", seed) for seed in range(200)]
    assert all(game.winner == "computer" for game in games if game.guess)
    view = View(CAST, frozenset(CAST.names[:2]), CAST.everyone, True, ())
    moves = [choose(view, "easy", Random(seed)) for seed in range(20)]
    assert any(len(view.board & CAST.fitting(move)) != 1 for move in moves)
