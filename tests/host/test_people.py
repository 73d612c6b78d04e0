"""Who is playing, and what the home remembers of them."""

from dataclasses import replace

import pytest

from tests.sitting import NAMES, RED, Sitting, first_state
from voicegame.host.events import Joined, Left
from voicegame.host.people.household import Household, Member, Result
from voicegame.host.settings import Settings
from voicegame.players import Player

DAVE, MIA = Player("blue", "adult", "Dave"), Player("green", "child", "Mia")
SARAH = Player("red", "adult", "Sarah")


def at_menu(**choices):
    return Sitting(settings=Settings(played=NAMES), **choices)


def seated(table):
    return " ".join(f"{each.name or '-'}{'*' * (each.age == 'child')}" for each in table.state.players)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("sarah dave mia and leo", "Sarah Dave Mia Leo"),
        ("I'm Leo and I'm nine", "Leo*"),
        ("there's four of us me my husband and two kids", "- - -* -*"),
        ("me and my two kids", "- -* -*"),
        ("two adults and a seven year old", "- - -*"),
        ("green is mia she's six", "Mia*"),
        ("green, Sam, 7", "Sam*"),
        ("adult red, adult blue, child green", "- - -*"),
        ("red child Will", "Will*"),
        ("red child Mary Jane", "Mary Jane*"),
        ("blue adult Anne-Marie", "Anne-Marie"),
        ("frank's orange", "Frank"),
        ("Oluwaseun, Siobhan and Grandma", "Oluwaseun Siobhan Grandma"),
    ],
)
def test_people_are_seated_as_they_put_it(said, expected):
    table = at_menu()
    table.say("yes or no", said)
    assert seated(table) == expected
    assert len(table.logged("joined")) == len(table.state.players)


def test_the_table_is_corrected_thinned_and_cleared():
    table = at_menu()
    table.say("yes or no", "Franks, Jo and two children", "not Franks, just Frank", "get rid of green and yellow")
    assert seated(table) == "Frank Jo"
    table.say("start again")
    assert (seated(table), table.game) == ("", None)
    table.say("undo")
    assert seated(table) == "Frank Jo"


def test_a_spoken_name_is_matched_to_the_household_or_checked():
    table = at_menu(household=Household((Member("Siobhan", games=2), Member("Katherine", games=1))))
    assert "Katherine" in table.say("yes or no", "Catherine", clip=1)
    table.say("Bartek", clip=2)
    assert (table.listen.expect, seated(table)) == ("confirm", "Katherine")
    table.say("that's right", clip=3)
    assert seated(table) == "Katherine Bartek"


def test_same_as_last_time():
    table = at_menu(household=Household(last_table=(SARAH, MIA)))
    table.say("yes or no", "same as last time")
    assert table.state.players == (SARAH, MIA)


@pytest.mark.parametrize(("words", "seated"), [("just Dave", ["Dave"]), ("just add Dave", ["Sarah", "Mia", "Dave"])])
def test_just_one_person_is_the_whole_table(words, seated):
    table = at_menu(household=Household(last_table=(SARAH, MIA)))
    table.say("yes or no", "same as last time", words)
    assert [player.name for player in table.state.players] == seated


def test_somebody_who_is_removed_at_the_menu_is_out_of_the_saved_game_too():
    table = Sitting("yes-or-no", players=(SARAH, DAVE, MIA))
    table.get_through()
    table.say("referee menu", "remove dave", "carry on")
    assert DAVE not in table.game.players
    assert "Dave" not in table.said


def test_a_latecomer_starts_with_the_last_and_undo_unseats_them():
    table = Sitting("yes-or-no", players=(SARAH, DAVE))
    table.get_through()
    table.say("ready")
    table.get_through()
    table.say("Leo wants to play too")
    assert (seated(table), table.game.square("green")) == ("Sarah Dave Leo", 1)
    table.say("undo")
    assert seated(table) == "Sarah Dave"
    assert table.logged("left") == [{"player": "green", "name": "Leo", "age": "adult"}]


def test_a_skipped_player_misses_one_turn():
    table = Sitting("yes-or-no", players=(SARAH, DAVE, MIA))
    table.get_through()
    table.say("skip Dave", "ready")
    assert [card["player"] for card in table.logged("card")] == ["red", "green"]


def test_a_phone_that_joins_or_leaves_does_not_interrupt_a_card():
    table = Sitting("yes-or-no", players=(SARAH, DAVE))
    listen = table.listen
    assert table.send(Joined("green", "Mia", "child")) == table.send(Left("blue")) == ""
    assert (table.listen, table.game.players) == (listen, (SARAH, MIA))


def test_wins_are_remembered_told_and_forgotten():
    state = first_state(
        settings=Settings(played=NAMES), household=Household(results=(Result(9, "yes-or-no", ("Jo",), "Jo"),))
    )
    table = Sitting(state=replace(state, today=10))
    assert "Jo won Yes or No" in table.say("who won yesterday?")
    table.say("guess who for Sam", "start", "I give up")
    assert table.state.household.member("Sam") == Member("Sam", games=1)
    table.say("forget Sam", "yes")
    assert "Sam" not in repr(table.state.household)


def test_no_card_comes_round_again_until_its_pile_is_used_up_unless_the_seed_is_given():
    household, topics = Household(), []
    for seed in range(55):
        table = Sitting("yes-or-no", seed=seed, household=household)
        household, topics = table.state.household, [*topics, table.game.round.card]
    assert len(set(topics)) == 55
    states = (first_state("yes-or-no", household=each) for each in (household, Household()))
    one, other = (Sitting(state=replace(s, fixtures=replace(s.fixtures, seeded=True))).script for s in states)
    assert one == other


def test_a_timer_goes_with_its_person():
    table = Sitting("yes-or-no", players=(SARAH, DAVE))
    table.say("referee give Dave double time")
    later = Sitting("yes-or-no", players=(Player("orange", "adult", "Dave"), RED), household=table.state.household)
    assert later.listen.seconds == 10


def test_every_unfinished_game_can_be_resumed():
    table = at_menu()
    table.say("guess who", "start", "menu", "yes or no", "just me", "start", "yes", "carry on")
    assert table.state.scene.game.name == "guess-who"
