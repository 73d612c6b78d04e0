"""Cards on request, scenes, "that's not an answer", and a run that gets harder."""

import pytest

from tests.sitting import BLUE, CHILD, NAMES, RED, Sitting, playing, reloaded
from voicegame.bundle import bundled_toml
from voicegame.games.reader.cards import Card
from voicegame.games.reader.files import shipped_cards
from voicegame.host.settings import Settings
from voicegame.host.views import view
from voicegame.players import Player

NELL = Player("green", "child", "Nell")


def topics(table):
    return [(card["player"], card["topic"]) for card in table.logged("card")]


def between(*players):
    table = Sitting("yes-or-no", players=players or (RED, BLUE))
    table.say("yes")
    return table


@pytest.mark.parametrize(
    ("asked", "topic"),
    [("camping", "camping"), ("football", "sport"), ("the dentists", "the dentist"), ("dinosaurs", "dinosaurs")],
)
def test_a_card_is_found_by_its_topic_or_another_word_for_it(asked, topic):
    table = between()
    assert topic in table.say(f"can I have a card about {asked}?")
    assert reloaded(table.state).match.rules == table.game
    table.say("ready")
    assert topics(table)[-1] == ("blue", topic)


def test_a_childs_card_waits_for_the_child_and_a_child_never_gets_an_adults():
    table = between(RED, BLUE, NELL)
    assert "the moon, for Nell" in table.say("a card about space")
    assert "haven't got" in table.say("give Nell a card about weddings")
    table.say("ready", "yes", "ready")
    assert topics(table)[-1] == ("green", "the moon")


def test_with_no_such_card_it_says_what_it_has_and_one_is_picked_by_name_or_button():
    for pressed in (False, True):
        table = between()
        assert "physics" not in table.say("a card about quantum physics")
        offered, *others = (each["says"] for each in view(table.state, None)["buttons"] if each["says"] in table.said)
        assert len(others) == 2
        table.say(offered if pressed else f"{offered} please", prompt=table.listen.prompt if pressed else None)
        table.say("ready")
        assert topics(table)[-1] == ("blue", offered)


def test_a_card_is_asked_for_at_the_menu_on_a_card_and_in_knockout_but_not_in_the_challenge():
    table = Sitting(settings=Settings(played=NAMES))
    table.say("yes or no", "a card about camping", "start", "referee a card about chocolate")
    table.wait()
    assert topics(table) == [("you", "camping"), ("you", "chocolate")]
    table = Sitting("knockout", players=(RED, BLUE))
    player = table.listen.player
    table.say("referee a card about camping")
    while topics(table)[-1] != (player, "camping"):
        assert len(topics(table)) < 5
        table.say(f"thing {len(table.game.moves)}")
    assert "same for everybody" in Sitting("todays-challenge").say("referee a card about pirates")


def test_the_lists_of_topics_name_only_cards_that_there_are():
    listed = bundled_toml("prompts/reader/topics.toml")
    assert {*listed["scenes"], *listed["also"]} <= {card.topic for card in shipped_cards()}


@pytest.mark.parametrize(
    ("topic", "question", "scene"),
    [
        ("the hairdresser", "What are we doing with it today?", "having your hair cut"),
        ("chocolate", "Milk, dark or white?", "chocolate"),
        ("your own card", "Which end?", "your own card"),
    ],
)
def test_a_burst_sets_its_scene(topic, question, scene):
    table = Sitting("knockout", players=(RED, BLUE), cards=(Card("adult", topic, (question, "Really?")),))
    assert table.script[-1].endswith(question)
    assert scene in table.script[-1]


def test_a_question_that_names_its_topic_needs_no_scene():
    table = Sitting("knockout", players=(RED, BLUE), cards=(Card("adult", "jam", ("Do you like jam?",)),))
    assert table.script[-1].count("jam") == 1


@pytest.mark.parametrize("game", ["yes-or-no", "knockout"])
@pytest.mark.parametrize(("ruling", "faults"), [("fault", ["dodge"]), ("fair", []), (None, [])])
def test_the_table_rules_on_what_is_not_an_answer(game, ruling, faults):
    table = Sitting(game, players=(RED, BLUE))
    player, question = table.listen.player, table.game.round.card.questions[0]
    table.say("wibble wobble", "that's not an answer")
    assert question in table.said and "wibble wobble" in table.said
    table.say(ruling) if ruling else table.wait()
    assert table.logged("fault") == [{"player": player, "kind": kind} for kind in faults]
    assert reloaded(table.state).match.rules == table.game


def test_a_dodge_needs_an_answer_to_dispute_and_a_later_challenge_is_about_the_word():
    table = Sitting("yes-or-no", players=(CHILD, BLUE))
    assert "nothing to challenge" in table.say("that's not an answer")
    table.say("wibble", "that's not an answer", "fair", "she said it", "fault")
    assert table.logged("fault") == [{"player": "red", "kind": "forbidden"}]


def test_a_human_readers_table_calls_a_dodge_at_once():
    table = Sitting("yes-or-no", players=(RED, BLUE), human_reader=True)
    table.say("that's not an answer")
    assert table.logged("fault") == [{"player": "red", "kind": "dodge"}]


@pytest.mark.parametrize("climbs", [False, True])
def test_from_the_menu_a_solo_run_gets_harder_with_each_card(climbs):
    table, steps = Sitting("yes-or-no", climbs=climbs, level="easy", rules_off=()), []
    table.say("marmalade")
    for _ in range(6):
        match = playing(table.state).match
        steps.append((table.listen.seconds, match.pace, match.level))
        table.get_through()
        table.say("ready")
    seconds, paces, levels = zip(*steps, strict=True)
    assert len(set(seconds)) == len(set(paces)) == (6 if climbs else 1)
    assert (sorted(seconds, reverse=True), sorted(paces)) == (list(seconds), list(paces))
    assert levels[-1] == ("expert" if climbs else "easy")
    table.say(next(move.words for move in reversed(table.game.moves) if hasattr(move, "words")))
    assert table.game.round.stale == climbs
