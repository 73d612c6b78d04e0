"""Knockout, the tie-break that it gives Yes or No, and today's challenge."""

from dataclasses import replace

import pytest

from tests.sitting import BLUE, CHILD, GREEN, NAMES, RED, Sitting, first_state
from voicegame.host.people.household import Household
from voicegame.host.settings import Settings
from voicegame.players import COLOURS, Player


def play(table, answer):
    """Until the game is over. Gives who was asked each question."""
    asked = []
    while not table.over and table.state.scene.game.name == "knockout":
        if table.listen.expect == "reply":
            asked.append(table.listen.player)
            table.say(answer(table.listen.player) or f"thing {len(asked)}")
        else:
            table.wait()
    return asked


@pytest.mark.parametrize("seed", range(6))
def test_six_who_never_slip_wait_little_get_as_many_questions_and_share_the_win(seed):
    table = Sitting("knockout", seed=seed, players=tuple(map(Player, COLOURS)))
    seconds = table.listen.seconds
    asked = play(table, lambda colour: "")
    assert len(asked) == 150
    assert all(colour in asked[at : at + 21] for colour in COLOURS for at in range(130))
    assert max(map(asked.count, COLOURS)) - min(map(asked.count, COLOURS)) <= 6
    assert [won["player"] for won in table.logged("won")] == list(COLOURS)
    assert table.game.seconds < seconds == 5


def test_adults_have_two_lives_children_three_and_the_last_one_in_wins():
    table = Sitting("knockout", players=(CHILD, BLUE, GREEN))
    play(table, lambda colour: "yes" * (colour != "green"))
    assert sorted(fault["player"] for fault in table.logged("fault")) == ["blue"] * 2 + ["red"] * 3
    assert {out["player"] for out in table.logged("out")} == {"red", "blue"}
    assert table.logged("won") == [{"player": "green"}]


def test_a_bell_is_challenged_or_undone_and_a_missed_one_is_called():
    table = Sitting("knockout", players=(RED, BLUE))
    player = table.game.answerer
    table.say("no", "undo")
    assert table.game.lives(player) == 2
    table.say("no", "challenge", "fair")
    assert table.game.lives(player) == 2
    player = table.game.answerer
    table.say("perhaps", "she said it", "fault")
    assert table.game.lives(player) == 1


def test_a_latecomer_has_the_fewest_lives_and_the_last_but_one_to_leave_ends_it():
    table = Sitting("knockout", players=(RED, BLUE))
    table.say("no", "add Mia")
    assert table.game.lives(table.game.players[2]) == 1
    table.say("remove red and blue")
    assert table.logged("won") == [{"player": "green"}]


def test_it_needs_two():
    table = Sitting(settings=Settings(played=NAMES))
    assert "two players" in table.say("knockout", "Sam", "start")
    table.say("Jo", "start")
    assert table.listen.expect == "reply"


@pytest.mark.parametrize("finish_round", [False, True])
def test_the_first_seat_does_not_win_just_by_going_first(finish_round):
    table = Sitting("yes-or-no", players=(RED, BLUE, GREEN), short=True, finish_round=finish_round)
    while not table.over and table.state.scene.game.name == "yes-or-no":
        if table.listen.expect == "reply":
            table.say("no" if table.listen.player == "green" else f"thing {len(table.game.moves)}")
        else:
            table.wait()
    assert set(play(table, lambda colour: "yes" * (colour == "red"))) <= {"red", "blue"}
    assert table.logged("won") == [{"player": "blue" if finish_round else "red"}]
    assert [result.game for result in table.state.household.results] == ["yes-or-no"]


def challenge(day, seed, name, household, answers):
    state = first_state("todays-challenge", seed=seed, players=(Player("red", "adult", name),), household=household)
    table, questions = Sitting(state=replace(state, today=day)), []
    for answer in answers:
        questions.append(table.script[-1])
        table.say(answer)
    return table, questions


def test_todays_challenge_is_the_same_in_every_home_and_only_a_first_go_counts():
    answers = ["pizza", "my dog", "seven", "yes"]
    first, questions = challenge(100, 1, "Sam", Household(), answers)
    second, same = challenge(100, 2, "Jo", first.state.household, answers[:1] + answers[-1:])
    assert same == questions[:2]
    assert "Sam three and Jo one" in second.said
    again = challenge(100, 3, "Jo", second.state.household, answers)[0]
    assert again.state.household.run(100, "Jo").score == 1
    tomorrow, others = challenge(101, 1, "Sam", again.state.household, answers)
    assert others[0] != questions[0]
    assert "two days in a row" in tomorrow.said
