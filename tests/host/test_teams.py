"""Two people on one colour."""

import pytest

from tests.program import events, run
from tests.sitting import NAMES, Sitting, reloaded
from voicegame.host.events import Edited, Heard, Joined
from voicegame.host.settings import Settings
from voicegame.host.views import view
from voicegame.language.acts import Act, Kind, Person
from voicegame.players import COLOURS, Player, team

ANN, BO, CY = Player("red", "adult", "Ann"), Player("blue", "child", "Bo"), Player("green", "adult", "Cy")
DI = Player("yellow", "child", "Di")


def seats(table):
    return " ".join("+".join(person.name for person in player.people) for player in table.state.players)


def at_menu(*players, **choices):
    return Sitting(players=players, settings=Settings(played=NAMES), **choices)


def test_a_team_takes_turns_each_with_their_own_cards_and_time_and_both_win():
    table, turns = Sitting("yes-or-no", players=(team(ANN, BO), CY), short=True, rules_off=("bling", "handicap")), []
    while not table.over:
        if table.listen.player == "red":
            turns.append((table.game.round.answerer.name, table.game.round.card.pile, table.listen.seconds))
            assert turns[-1][0] in table.said
            assert reloaded(table.state).match.rules == table.game
        table.get_through() if table.listen.player == "red" else table.say("yes")
        if not table.over:
            table.say("ready")
    assert turns == [("Ann", "adult", 5), ("Bo", "child", 8), ("Ann", "adult", 5)]
    assert table.logged("won") == [{"player": "red"}]
    assert {each.name: each.wins for each in table.state.household.members} == {"Ann": 1, "Bo": 1, "Cy": 0}
    assert table.state.household.head_to_head("Ann", "Bo") == (0, 0)


def test_a_team_shares_its_lives_and_its_bursts_in_knockout():
    table = Sitting("knockout", players=(team(ANN, BO), CY))
    asked = []
    while not table.over:
        if table.listen.expect != "reply":
            table.wait()
        elif table.listen.player == "red":
            asked.append(table.game.round.answerer.name)
            table.say("yes")
        else:
            table.say(f"thing {len(table.game.moves)}")
    assert (asked, table.logged("out")) == (["Ann", "Bo", "Ann"], [{"player": "red"}])


def test_two_teams_take_turns_to_ask_in_guess_who():
    table = Sitting("guess-who", pair=(team(ANN, BO), team(CY, DI)))
    asked = []
    for _ in range(4):
        asked.append(table.script[-1].rsplit(". ", 1)[-1])
        table.say(table.good_question(), "yes")
    assert all(name in line for name, line in zip(("Ann", "Cy", "Bo", "Di"), asked, strict=True))


def test_teams_are_made_split_and_undone():
    table = at_menu(ANN, BO, CY, DI)
    assert "Ann and Bo are Team Red" in table.say("Ann and Bo are a team")
    assert table.logged("joined")[-1] == {"player": "red", "name": "Bo", "age": "child"}
    table.say("Bo and Cy are a team")
    assert seats(table) == "Ann Cy+Bo Di"
    table.say("no teams")
    assert seats(table) == "Ann Cy Di Bo"
    table.say("undo")
    assert seats(table) == "Ann Cy+Bo Di"


def test_with_no_names_each_child_goes_with_an_adult_by_voice_or_button():
    table = at_menu(ANN, CY, BO, DI, game="yes-or-no", step="ready")
    table.say("play in teams", prompt=table.listen.prompt)
    assert seats(table) == "Ann+Di Cy+Bo"
    teams = next(each for each in view(table.state, None)["set_up"]["choices"] if each["label"] == "Teams")
    table.say(teams["options"][0]["says"], prompt=table.listen.prompt)
    assert seats(table) == "Ann Cy+Bo Di"


def test_twelve_can_play_and_thirteen_cannot():
    table, names = at_menu(), [f"{letter}ob" for letter in "BCDFGHJKLMNPR"]
    table.send(Heard("", acts=(Act(Kind.JOIN, people=tuple(map(Person, names))),)))
    assert [len(player.people) for player in table.state.players] == [2] * len(COLOURS)
    assert [each["name"] for each in table.logged("joined") if each["name"] not in names[:12]] == []
    assert len(table.logged("joined")) == 12
    assert "everyone who fits" in table.said
    assert "has to share" in table.say("no teams")


@pytest.mark.parametrize(
    ("said", "expected"),
    [("remove Ann", "Bo Cy"), ("remove Bo", "Ann Cy"), ("remove red", "Cy"), ("rename Bo to Kit", "Ann+Kit Cy")],
)
def test_one_of_a_team_leaves_or_is_renamed_and_the_counter_stays(said, expected):
    table = Sitting("yes-or-no", players=(team(ANN, BO), CY))
    table.get_through()
    table.say(said)
    assert seats(table) == expected
    assert table.game.square("red") == (said != "remove red")


def test_in_a_game_a_team_that_splits_keeps_its_square_and_the_last_two_cannot_pair_up():
    table = Sitting("yes-or-no", players=(team(ANN, BO), CY))
    table.get_through()
    table.say("split up the teams")
    assert {each.name: table.game.square(each.colour) for each in table.game.players} == {"Ann": 1, "Bo": 1, "Cy": 0}
    assert "nobody to play against" in table.say("remove Bo", "Ann and Cy are a team")


def test_another_go_is_for_the_one_who_is_named():
    table = Sitting("yes-or-no", players=(team(ANN, BO), CY))
    table.get_through()
    table.say("give Ann another go", "ready")
    assert table.game.round.answerer.name == "Ann"


def test_a_phone_or_the_page_leaves_a_partner_seated():
    table = at_menu(team(ANN, BO), CY)
    table.send(Joined("red", "Bo", "child"))
    table.send(Edited(Player("red", "adult", "Anne")))
    assert seats(table) == "Anne+Bo Cy"


def test_the_same_teams_sit_again_and_one_of_them_is_forgotten():
    home = Sitting("yes-or-no", players=(team(ANN, BO), CY)).state.household
    table = at_menu(household=home)
    table.say("same as last time")
    assert seats(table) == "Ann+Bo Cy"
    table.say("forget Bo", "yes")
    assert "Bo" not in repr((table.state.household, table.state.players))


def test_the_command_line_seats_a_team(home, tmp_path):
    run("play", "yes-or-no", "--text", "--players", "red:adult:Ann+Bo,blue:child:C++", "--events", tmp_path / "log")
    joined = [(each["player"], each["name"]) for each in events(tmp_path / "log") if each["type"] == "joined"]
    assert joined == [("red", "Ann"), ("red", "Bo"), ("blue", "C++")]
    assert run("play", "yes-or-no", "--text", "--players", "red:adult:Ann+Bo+Cy").returncode == 2
