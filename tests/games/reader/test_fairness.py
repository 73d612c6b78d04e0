"""The handicap, a level or lives for one person, and a host who is kind."""

import pytest

from tests.games.reader.players import child_wins
from tests.sitting import NAMES, Sitting, playing, reloaded
from voicegame.games.reader.cards import Card
from voicegame.host.events import Buzzed
from voicegame.host.settings import Settings
from voicegame.host.views import view
from voicegame.players import Player

DAD, MUM, NELL = Player("red", "adult", "Dad"), Player("green", "adult", "Mum"), Player("blue", "child", "Nell")


def handicapped(game="yes-or-no", players=(DAD, NELL), **choices):
    return Sitting(game, players=players, rules_off=("stock", "grunts"), **choices)


def play_cards(table, *results):
    """Each is got through, or failed. Then the next card starts."""
    for through in results:
        while table.game.phase != "between":
            table.get_through() if through else table.wait() if table.game.phase == "beat" else table.say("yes")
        table.say("ready")


def test_a_child_has_a_shorter_card_and_one_free_slip_and_is_told_so():
    table = handicapped()
    assert "free slip" in table.said
    play_cards(table, True)
    question = table.script[-1]
    assert len(table.game.round.card.questions) == 5
    assert "free" in table.say("yes")
    assert (table.script[-1], table.logged("fault")) == (question, [])
    table.say("yes")
    assert table.logged("fault") == [{"player": "blue", "kind": "forbidden"}]


def test_the_help_grows_for_a_child_who_trails_and_stops_for_one_who_leads():
    behind, ahead = handicapped(), handicapped()
    play_cards(behind, True, False, True)
    play_cards(ahead, False, True, False)
    assert (len(behind.game.round.card.questions), behind.game.round.spare) == (3, True)
    assert (len(ahead.game.round.card.questions), ahead.game.round.spare) == (6, False)
    assert "catch up" in behind.said
    assert "no free slip" in ahead.said
    assert reloaded(behind.state).match.rules == behind.game


@pytest.mark.parametrize("handicap", [True, False])
@pytest.mark.parametrize("human_reader", [True, False])
def test_a_childs_slip_moves_an_adult_only_without_the_handicap(handicap, human_reader):
    table = (handicapped if handicap else Sitting)(
        "yes-or-no", players=(DAD, NELL), short=True, human_reader=human_reader
    )
    table.say("made it") if human_reader else table.get_through()
    table.say("ready")
    while table.game.phase != "between":
        table.say("bling red" if human_reader else "yes")
        table.send(Buzzed("red"))
    assert table.game.square("red") == (1 if handicap else 2)


@pytest.mark.parametrize("players", [(DAD, MUM), (NELL, Player("red", "child")), (NELL,)])
def test_the_handicap_does_nothing_unless_children_play_with_adults(players):
    table = handicapped(players=players)
    assert "fair" not in table.said
    table.say("yes")
    assert len(table.logged("fault")) == 1


def test_in_knockout_a_child_has_a_free_slip_with_each_life():
    table, slips = handicapped("knockout"), 0
    while not table.over:
        if table.listen.expect != "reply":
            table.wait()
        else:
            slips += table.listen.player == "blue"
            table.say("yes" if table.listen.player == "blue" else f"thing {len(table.game.moves)}")
    assert (slips, len(table.logged("fault"))) == (6, 3)


def test_the_handicap_is_switched_in_a_game():
    table = Sitting("yes-or-no", players=(DAD, NELL))
    assert table.say("referee handicap on") and table.game.handicapped
    assert table.say("referee no handicap") and not table.game.handicapped


def test_the_handicap_gives_a_child_a_real_chance():
    off, on = (sum(child_wins(seed, handicap, "yes-or-no") for seed in range(12)) for handicap in (False, True))
    assert off <= 1
    assert 3 <= on <= 8


def test_a_child_is_praised_for_what_they_really_did_and_an_adult_is_teased():
    cards = tuple(Card(age, "tea", tuple(f"Do you like number {n}?" for n in range(6))) for age in ("child", "adult"))
    table = Sitting("yes-or-no", players=(NELL, DAD), cards=cards)
    assert "pizza" in table.say("pizza", "yes").lower()
    table.say("ready", "pizza")
    assert "pizza" not in table.say("yes").lower()
    at_once = Sitting("yes-or-no", players=(NELL, DAD), cards=cards).say("yes")
    assert any(comfort in at_once for comfort in ("Good try", "hard", "Never mind"))


def test_a_level_for_one_person_is_undone_saved_and_remembered():
    table = Sitting("yes-or-no", players=(DAD, MUM))
    table.say("referee put Dad on expert")
    assert (playing(table.state).match.level, table.game.setup.level) == ("expert", "normal")
    assert table.logged("chose") == [{"game": "yes-or-no", "level": "expert"}]
    assert reloaded(table.state).match.level == "expert"
    later = Sitting("knockout", players=(MUM, DAD), household=table.state.household)
    assert [player.level for player in later.game.players] == [None, "expert"]
    later.say("referee the same level for Dad")
    assert later.state.household.member("Dad").level is None
    table.say("referee undo")
    assert playing(table.state).match.level == "normal"
    assert table.state.household.member("Dad").level is None


def test_a_childs_own_level_is_not_made_gentler():
    table = Sitting("yes-or-no", players=(NELL, DAD))
    table.say("referee expert for Nell")
    assert playing(table.state).match.level == "expert"


def test_the_computer_plays_guess_who_at_a_persons_own_level_until_they_choose_another():
    table = Sitting(players=(DAD, NELL), settings=Settings(played=NAMES))
    table.say("go easy on Nell", "remove Dad", "guess who", "start")
    assert table.game.setup.level == "easy"
    table.say("menu", "guess who", "expert", "start")
    assert table.game.setup.level == "expert"


def lives(table):
    return [table.game.lives(player) for player in table.game.players]


def test_lives_are_set_for_the_table_or_one_person_and_only_a_persons_are_remembered():
    table = Sitting(players=(DAD, NELL, MUM), settings=Settings(played=NAMES))
    table.say("knockout", "one life each", "five lives for Nell", "start")
    assert lives(table) == [1, 5, 1]
    assert reloaded(table.state).match.rules == table.game
    assert lives(Sitting("knockout", players=(DAD, NELL), household=table.state.household)) == [2, 5]
    assert "up to nine" in table.say("referee ten lives for Dad")
    table.say("referee give Dad an extra life")
    assert lives(table) == [2, 5, 1]


def test_fewer_lives_put_nobody_out_and_a_phone_cannot_give_itself_more():
    table = Sitting("knockout", players=(DAD, MUM))
    slipped = table.game.answerer
    table.say("yes", f"one life for {slipped.name}")
    assert sorted(lives(table)) == [1, 2]
    table.say("referee give me an extra life", seat=slipped.colour)
    assert sorted(lives(table)) == [1, 2]


def test_the_page_sets_a_persons_level_and_lives():
    table = Sitting("knockout", step="ready", players=(DAD, NELL))

    def press(label):
        choices = view(table.state, None)["set_up"]["choices"]
        says = next(each["says"] for choice in choices for each in choice["options"] if each["label"] == label)
        table.say(says, prompt=table.listen.prompt)

    for label in ("Nell: 3", "Nell: as the table", "Dad: as the table", "Dad: easy"):
        press(label)
    assert [(each.level, each.lives) for each in table.state.players] == [("normal", None), ("easy", 4)]


def test_lives_for_all_in_a_game_end_with_it():
    table = Sitting(players=(DAD, MUM), settings=Settings(played=NAMES))
    table.say("knockout", "start", "yes", "four lives each")
    assert sorted(lives(table)) == [3, 4]
    table.say("menu", "knockout", "start")
    assert lives(table) == [2, 2]


def test_two_people_get_different_levels_or_lives_in_one_breath():
    table = Sitting("knockout", step="ready", players=(DAD, NELL))
    table.say("easy for Nell, and expert for Dad", "one life for Dad but five lives for Nell")
    assert [(each.level, each.lives) for each in table.state.players] == [("expert", 1), ("easy", 5)]
    assert "Knockout" not in table.said
