import json

import pytest

from tests.sitting import BLUE, RED, Sitting, playing
from voicegame.games import GAMES
from voicegame.games.guess_who.opponent import splits
from voicegame.games.guess_who.questions.phrasing import ask
from voicegame.host.events import Joined
from voicegame.host.views import view
from voicegame.players import YOU, Player, team
from voicegame.storage.store import record_of, restored

THREE = (Player("red", name="Ann"), Player("blue", name="Bo"), Player("green", name="Cy"))


def hunt(players=THREE, **choices):
    return Sitting("guess-who", players=players, **choices)


def question(table):
    cast = table.game.setup.cast
    return ask(next(iter(splits(cast, table.game.board(YOU)))), cast)


def wrong(table):
    return min(table.game.board(YOU) - {table.game.card})


def test_three_hunt_one_card_on_one_board_in_turn():
    table = hunt()
    assert table.logged("dealt") == [{"player": "computer", "character": table.game.card}]
    for colour in ("red", "blue", "green"):
        assert (table.listen.expect, table.listen.player) == ("question", colour)
        before = table.game.board(YOU)
        table.say(question(table))
        fitting, yes = {*table.logged("asked")[-1]["yes_for"]}, table.logged("answered")[-1]["answer"] == "yes"
        assert table.logged("asked")[-1]["player"] == colour
        assert yes == (table.game.card in fitting)
        assert table.game.board(YOU) == (before & fitting if yes else before - fitting)
    assert table.listen.player == "red"


def test_the_youngest_goes_first():
    assert hunt((RED, BLUE, Player("green", "child"))).listen.player == "green"


def test_a_team_asks_in_rotation():
    table = hunt((team(THREE[0], Player("red", name="Di")), *THREE[1:]))
    assert "Ann" in table.said and "Di" in table.say("glasses?", "a hat?", "smiling?")


def test_a_right_guess_wins_once_it_is_confirmed():
    table = hunt()
    table.say(f"Is it {table.game.card}?")
    assert (table.listen.expect, table.listen.player, table.logged("won")) == ("confirm", "red", [])
    table.say("final answer")
    assert table.over and table.logged("won") == [{"player": "red"}]
    assert [(result.game, result.winner) for result in table.state.household.results] == [("guess-who", "Ann")]


def test_a_wrong_guess_puts_a_player_out_and_if_all_are_out_the_computer_wins():
    table = hunt()
    table.say(f"Is it {wrong(table)}?", "final answer", question(table), question(table))
    assert table.logged("out") == [{"player": "red"}] and table.listen.player == "blue"
    assert "You're out" in table.say(f"Ann guesses {table.game.card}")
    table.say(f"Is it {wrong(table)}?", "final answer")
    table.say(f"Is it {wrong(table)}?", "final answer")
    assert table.logged("won") == [{"player": "computer"}] and table.game.card in table.said


@pytest.mark.parametrize(
    ("words", "details", "guesser"),
    [
        ("Is it {}?", {}, "blue"),
        ("It's {}!", {}, "blue"),
        ("Ann guesses {}", {}, "red"),
        ("Ann here, is it {}?", {}, "red"),
        ("Oh wait, Ann wants to guess, is it {}?", {}, "red"),
        ("Red: is it {}?", {}, "red"),
        ("Is it {}?", {"seat": "red"}, "red"),
        ("Is it {}?", {"early": True, "clip": 1}, "red"),
    ],
)
def test_the_last_asker_may_still_guess(words, details, guesser):
    table = hunt()
    table.say(question(table))
    table.say(words.format(table.game.card), **details)
    table.say("final answer")
    assert table.logged("won") == [{"player": guesser}]


def test_whoever_leaves_one_face_has_the_guess():
    table = hunt()
    while len(table.game.board(YOU)) > 1:
        table.say(question(table))
    asker = table.logged("asked")[-1]["player"]
    assert table.listen.player != asker
    table.say(f"Is it {table.game.card}?", "final answer")
    assert table.logged("won") == [{"player": asker}]


def test_whoever_leaves_one_face_and_says_nothing_loses_the_guess():
    table = hunt()
    while len(table.game.board(YOU)) > 1:
        table.say(question(table))
    following = table.listen.player
    table.wait(2)
    table.say(f"Is it {table.game.card}?", "final answer")
    assert table.logged("won") == [{"player": following}]


@pytest.mark.parametrize("words", ["No, that was Ann", "it's Ann's guess", "Ann", "it was me"])
def test_a_guess_that_was_put_down_to_the_wrong_player_is_handed_over(words):
    table = hunt()
    table.say(question(table), f"Is it {wrong(table)}?", words)
    assert (table.listen.expect, table.listen.player) == ("confirm", "red")
    table.say("final answer")
    assert table.logged("out") == [{"player": "red"}] and table.listen.player == "blue"


def test_nobody_else_may_ask_or_guess():
    table = hunt()
    table.say(question(table))
    moves = table.game.moves
    assert "not your turn" in table.say(f"Cy guesses {table.game.card}")
    assert "not your turn" in table.say(f"Is it {table.game.card}?", seat="green")
    assert "not your turn" in table.say(question(table), seat="red")
    assert table.game.moves == moves


def test_undo_takes_back_a_question_or_a_wrong_guess():
    table = hunt()
    start = table.game
    table.say(question(table), "undo")
    assert table.game == start
    table.say(f"Is it {wrong(table)}?", "final answer", "undo")
    assert table.game == start and table.listen.player == "red"


def test_a_silent_player_gets_an_example_and_then_is_passed_over():
    table = hunt()
    assert "?" in table.wait() and table.listen.player == "red"
    table.wait()
    assert table.listen.player == "blue"
    table.wait()
    assert table.listen.seconds is None


def test_people_come_and_go():
    table = hunt()
    table.send(Joined("yellow", "Di"))
    table.say("skip Cy", "remove Ann")
    order = []
    for _ in range(5):
        order.append(table.listen.player)
        table.say("pass")
    assert order == ["blue", "yellow", "blue", "green", "yellow"]


def test_a_save_replays_to_the_same_match():
    table = hunt()
    table.say(question(table), f"Is it {wrong(table)}?", "final answer", "add Di", f"Is it {table.game.card}?")
    record = json.loads(json.dumps(record_of(playing(table.state))))
    assert restored(record, GAMES).match.rules == table.game


def test_a_saved_one_is_carried_on_as_guess_who():
    table = Sitting(players=THREE)
    table.say("guess who", "start", "start", "glasses?", "menu", "carry on guess who")
    assert (table.state.scene.game.name, table.listen.player) == ("guess-who-table", "blue")


def test_no_page_is_sent_the_card_until_the_end():
    table = hunt()
    table.say(question(table))
    seen = {seat: view(table.state, seat) for seat in (None, "red", "blue", "green")}
    assert [each["guess_who"]["sides"][0]["card"] for each in seen.values()] == [None] * 4
    assert [seat for seat in seen if seen[seat]["guess_who"]["naming"]] == [None, "red", "blue"]
    assert [seat for seat in seen if seen[seat]["questions"]] == [None, "blue"]


@pytest.mark.parametrize(
    ("lines", "game", "players"),
    [
        (["guess who"], "guess-who-table", 3),
        (["guess who", "two people", "Ann"], "guess-who", 2),
        (["guess who", "against the computer"], "guess-who", 0),
        (["guess who", "against the computer", "all of us"], "guess-who-table", 3),
        (["guess who", "all of us", "just me"], "guess-who", 0),
        (["forbidden guess who", "all of us"], "forbidden-guess-who", 0),
    ],
)
def test_at_the_menu_three_play_together_unless_they_say_otherwise(lines, game, players):
    table = Sitting(players=THREE)
    table.say(*lines, "start", "start")
    assert (table.state.scene.game.name, len(table.state.scene.match.players)) == (game, players)


def test_a_third_who_joins_a_pair_at_the_menu_is_not_left_out():
    table = Sitting()
    assert "for the table" in table.say("guess who", "add Ann", "add Bo", "add Cy")
