"""A result that was earned is never lost, a record is its owner's, and the host knows who played last."""

from dataclasses import replace
from functools import reduce

import pytest

from tests.sitting import BLUE, NAMES, RED, Sitting, first_state, playing
from voicegame.games import GAMES
from voicegame.host.events import Joined, Left
from voicegame.host.people.household import Household, Member, Result, Run, Sat
from voicegame.host.settings import Settings
from voicegame.players import Player
from voicegame.storage.store import Store

SAM, MIA, JO = Player("red", "adult", "Sam"), Player("blue", "adult", "Mia"), Player("green", "adult", "Jo")
TODAY = 100


def at_menu(*players, household=None, settings=None, **choices):
    state = first_state(players=players, household=household, settings=settings or Settings(played=NAMES), **choices)
    return Sitting(state=replace(state, today=TODAY))


def home(*winners, table=(SAM, MIA), day=TODAY - 1):
    results = (Result(day, "knockout", tuple(each.name for each in table), winner) for winner in winners)
    return reduce(Household.after, (Sat(table), *results), Household())


def wins(table):
    return {member.name: member.wins for member in table.state.household.members}


def run_for(table, answers):
    table.say("start", *(f"thing {number}" for number in range(answers)))
    return table.say("yes")


def test_a_best_streak_is_its_owners_and_a_guest_hears_the_homes():
    household, settings = (
        Household((Member("Mia", best_streak=12),)),
        Settings(played=NAMES, kept=(("best_streak", "12"),)),
    )
    table = at_menu(SAM, household=household, settings=settings)
    table.say("yes or no")
    assert "your best yet" in run_for(table, 3)
    assert "Your best is three" in run_for(table, 1)
    assert "Sam's best streak is three" in table.say("what's my record?")
    guest = at_menu(household=household, settings=settings)
    guest.say("yes or no")
    assert "The best in this home is twelve" in run_for(guest, 1)


def test_a_streak_that_is_taken_back_is_no_record():
    table = Sitting("yes-or-no", players=(SAM,))
    table.say("one", "two", "she said it", "fault")
    assert table.state.household.member("Sam").best_streak == 1


def test_a_go_for_a_streak_does_not_end_a_run_of_wins():
    table = at_menu(SAM, household=home("Sam", "Sam"))
    table.say("yes or no", "start", "yes")
    assert table.state.household.member("Sam").run == 2


def test_at_a_full_table_the_host_asks_whose_record_is_wanted():
    table = at_menu(SAM, MIA, household=home("Sam", "Mia", "Mia"))
    assert "Who's asking" in table.say("what's my record?")
    assert "Mia has played three games, and won two" in table.say("Mia")
    assert "Sam has played three games, and won one" in table.say("what's my record?", seat="red")


def at_last_call(game):
    table = at_menu(SAM, MIA, short=True)
    table.say(game, "start")
    while not table.game.finished:
        slips = table.listen.player == "blue" or (game == "today's challenge" and table.game.streak == 2)
        reply = "yes" if slips else f"thing {len(table.game.moves)}"
        table.say(reply, clip=1, forbidden=("yes",) * slips) if table.listen.expect == "reply" else table.wait()
    assert not table.state.household.results
    return table


@pytest.mark.parametrize("game", ["yes or no", "knockout"])
@pytest.mark.parametrize(
    "then",
    ["pause / another game", "menu", "guess who", "quit", "stop / quit", "remove Sam", "pause / carry on", "ready"],
)
def test_a_win_counts_once_however_the_last_call_is_left(game, then):
    table = at_last_call(game)
    table.say(*then.split(" / "))
    if playing(table.state) is table.state.scene:
        table.wait()
    assert (table.logged("won"), wins(table)) == ([{"player": "red"}], {"Sam": 1, "Mia": 0})
    assert table.state.unfinished == ()


def test_a_win_counts_when_the_winners_phone_leaves_at_the_last_call():
    table = at_last_call("yes or no")
    table.send(Left("red"))
    assert wins(table) == {"Sam": 1, "Mia": 0}


def test_a_win_survives_a_power_cut_at_the_last_call(tmp_path):
    store, before = Store(tmp_path), at_last_call("knockout").state
    store.keep(before)
    state = first_state(household=before.household)
    store = Store(tmp_path)
    table = Sitting(state=replace(state, saved=store.load_matches(GAMES)))
    table.say("carry on")
    store.keep(table.state)
    assert (wins(table), list(tmp_path.glob("saves/*"))) == ({"Sam": 1, "Mia": 0}, [])


def test_the_days_score_counts_when_the_last_call_is_left():
    table = at_last_call("today's challenge")
    assert "You scored two" in table.say("pause", "another game")
    assert table.state.household.run(TODAY, "Sam").score == 2


def test_undo_brings_back_a_game_that_a_leaver_ended_and_takes_back_its_win():
    table = at_menu(SAM, MIA, household=home("Mia"))
    before = table.state.household.members
    table.say("knockout", "start", "no", "yes", "Sam has gone to bed")
    assert wins(table) == {"Sam": 0, "Mia": 2}
    table.say("undo")
    assert (table.state.scene.game.name, table.game.finished, table.state.players) == ("knockout", False, (SAM, MIA))
    assert (table.state.household.members, len(table.state.household.results)) == (before, 1)


def test_undo_leaves_a_win_that_was_played_for():
    table = at_last_call("knockout")
    table.say("ready", "undo")
    assert (wins(table), "Taken back" in table.said) == ({"Sam": 1, "Mia": 0}, False)


@pytest.mark.parametrize("back", [Joined("red", "Sam"), Joined("purple", "Sam"), Joined("red")])
def test_getting_up_and_sitting_down_neither_wins_lives_nor_loses_squares(back):
    table = Sitting("knockout", players=(SAM, MIA, JO))
    while table.game.lives(SAM):
        reply = "yes" if table.listen.player == "red" else f"thing {len(table.game.moves)}"
        table.say(reply) if table.listen.expect == "reply" else table.wait()
    race = Sitting("yes-or-no", players=(SAM, MIA))
    race.get_through()
    for each in (table, race):
        each.send(Left("red"))
        each.send(back)
    assert (table.game.still_in, race.game.square(back.colour)) == ((MIA, JO), 1)


def test_somebody_else_in_a_leaders_seat_starts_with_the_last():
    table = Sitting("yes-or-no", players=(SAM, MIA))
    table.get_through()
    table.say("remove Sam", "add Kit")
    assert (table.game.players[1].colour, table.game.square("red")) == ("red", 0)


def test_a_challenge_that_is_broken_off_keeps_its_score_and_gives_no_second_first_go():
    table = at_menu(SAM)
    table.say("today's challenge", "start", "one", "two", "referee menu")
    assert table.state.household.run(TODAY, "Sam").score == 2
    another_day = at_menu(SAM, household=table.state.household)
    another_day.say("today's challenge")
    run_for(another_day, 4)
    assert another_day.state.household.run(TODAY, "Sam").score == 2
    table.say("today's challenge", "start", "three", "yes")
    assert [(run.name, run.score) for run in table.state.household.runs] == [("Sam", 3)]


def test_players_with_no_name_each_have_a_go_and_hear_who_is_next():
    table = at_menu(RED, BLUE)
    table.say("today's challenge")
    assert run_for(table, 1).endswith("Ready?") and "Blue" in table.said
    assert "Still to go: Blue" in table.say("today's scores")
    assert "Blue two and Red one" in run_for(table, 2)


def test_the_days_scores_are_told_with_its_winners():
    household = replace(home("Sam", "Sam", day=TODAY), runs=(Run(TODAY - 1, "Jo", 4), Run(TODAY, "Mia", 9)))
    table = at_menu(household=household)
    assert "Sam won Knockout twice. Today's challenge: Mia nine." in table.say("what are today's scores?")
    assert "Yesterday's challenge: Jo four." in table.say("who won yesterday?")


@pytest.mark.parametrize(
    ("winners", "said"),
    [
        (("Sam", "Mia", "Mia"), "Mia leads Sam by two games to one"),
        (("Sam", "Mia", "Jo"), "Sam and Mia are level, at one each"),
        (("Sam",), "Sam leads Mia by one game to none"),
        (("Jo",), "haven't settled a game"),
    ],
)
def test_head_to_head(winners, said):
    assert said in at_menu(household=home(*winners, table=(SAM, MIA, JO))).say("head to head for Sam and Mia")


@pytest.mark.parametrize(
    ("household", "true"),
    [
        (home("Mia"), ["Mia, you owe Sam a rematch"]),
        (home("Sam", "Sam"), ["Sam, you owe Mia a rematch", "Sam has won two in a row"]),
        (home("", table=(SAM,)), ["I won last time"]),
        (replace(home(), runs=(Run(98, "Sam", 1), Run(99, "Mia", 1))), ["two days running"]),
    ],
)
def test_the_last_table_is_greeted_with_one_true_thing(household, true):
    for seed in range(4):
        greeting = at_menu(household=household, seed=seed).script[0]
        assert " and ".join(each.name for each in household.last_table) + "!" in greeting
        assert sum(thing in greeting for thing in true) == 1


def test_the_greeted_table_is_offered_its_seats_and_strangers_are_not():
    table = at_menu(household=home("Mia"))
    assert "Is it Sam and Mia again?" in table.say("knockout")
    assert "back" not in table.say("yes")
    assert table.state.players == (SAM, MIA)
    others = at_menu(household=home("Mia"))
    assert "Who's playing?" in others.say("knockout", "no")
    assert "Sam" not in at_menu(JO, household=home("Mia")).said
