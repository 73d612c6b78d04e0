import json
from collections import Counter
from dataclasses import replace

import pytest

from tests.sitting import Sitting, playing, with_rules
from voicegame.games import GAMES
from voicegame.games.catch_the_host.answering import answer, chance_of_slip
from voicegame.games.catch_the_host.rules import Asked, Passed, Rules, Setup
from voicegame.host.events import Buzzed
from voicegame.host.host import Host
from voicegame.host.views import view
from voicegame.language.forbidden import forbidden_in
from voicegame.players import Player
from voicegame.storage.store import record_of, restored

THREE = (Player("red", name="Ann"), Player("blue", name="Bo"), Player("green", name="Cy"))


def catch(players=THREE, **choices):
    return Sitting("yes-or-no", players=players, table_asks=True, **choices)


def answered(table, slip):
    """The host has just answered, with a slip or without."""
    table.say("Do you like pizza?")
    asked = Asked("Do you like pizza?", "Yes, I do." if slip else "I do.", "yes" * slip)
    table.state = with_rules(table.state, table.game.replay((*table.game.moves[:-1], asked)))
    return table


def test_ten_questions_go_round_with_a_beat_after_each_and_no_answer_twice():
    table, askers, answers, beats = catch(), [], [], set()
    while not table.over:
        assert table.listen.expect == "question"
        askers.append(table.listen.player)
        answers.append(table.say("Can you swim?"))
        assert bool(forbidden_in(table.said)) == bool(table.game.last.slip)
        beats.add((table.listen.expect, table.listen.seconds))
        table.wait()
    assert askers == (["red", "blue", "green"] * 4)[:10]
    assert len({each.split(". ")[-1] for each in answers}) == 10
    assert beats == {("bling", 2.0)}
    assert table.logged("won") == [{"player": "computer"}]


@pytest.mark.parametrize(
    ("words", "details"),
    [("bling green", {}), ("Bling Cy!", {}), ("Cy bling", {"early": True}), ("bling", {"seat": "green"})],
)
def test_the_first_to_ring_on_a_slip_scores(words, details):
    table = answered(catch(), slip=True)
    table.say(words, **details)
    assert table.game.catches == {"green": 1} and table.sounds[0] == "bell"
    assert table.logged("fault") == [{"player": "computer", "kind": "forbidden"}]
    assert "Too late" in table.say("bling red") and table.game.catches == {"green": 1}


@pytest.mark.parametrize("slip", [True, False])
@pytest.mark.parametrize("words", ["Bling!", "You said yes!"])
def test_a_ring_with_no_name_is_asked_about_and_gives_nothing_away(slip, words):
    table = answered(catch(), slip)
    assert table.say(words) == "Who rang?"
    table.say("Cy")
    assert (table.game.catches, table.game.missing) == (({"green": 1}, set()) if slip else ({}, {"green"}))


@pytest.mark.parametrize("words", ["that was Cy", "It was green.", "Cy did", "it's Cy"])
def test_a_ringer_is_named_in_any_words_but_me(words):
    table = answered(catch(), slip=True)
    assert "your name" in table.say("bling", "me!")
    table.say(words)
    assert table.game.catches == {"green": 1}


def test_a_rude_question_never_earns_a_slip():
    table = catch(level="easy")
    while not table.over:
        assert not forbidden_in(table.say("Is my sister stupid?"))
        table.wait()


def test_a_false_ring_costs_a_turn():
    table = answered(catch(), slip=False)
    table.send(Buzzed("blue"))
    assert table.listen.player == "green" and not table.logged("fault")


def test_alone_a_false_ring_costs_a_question_and_a_catch_wins():
    table = answered(catch(()), slip=False)
    table.say("bling")
    assert table.game.spent == 2
    answered(table, slip=True).say("bling")
    while not table.over:
        answered(table, slip=False).wait()
    assert table.logged("won") == [{"player": "you"}]


def test_the_page_is_the_same_after_a_slip_but_for_the_answer():
    seen = [view(answered(catch(), slip).state, "blue") for slip in (True, False)]
    for each in seen:
        del each["catch_the_host"]["answer"]
    assert seen[0] == seen[1] and seen[0]["bling"][0]["live"]


def test_slips_are_earned():
    fresh = Rules(Setup(THREE))
    by_level = [chance_of_slip(fresh, level, "", closed=True) for level in ("easy", "normal", "expert")]
    assert by_level == sorted(by_level, reverse=True)
    tricked, plain, open_ = (chance_of_slip(fresh, "normal", *way) for way in (("echo", True), ("", True), ("", False)))
    assert tricked > 3 * plain > 6 * open_ > 0
    wise = fresh.replay((Asked("", "Yes.", "yes", "echo"), Passed(), Asked("", "I do."), Passed()))
    assert chance_of_slip(wise, "normal", "echo", True) < chance_of_slip(wise, "normal", "tag", True)


def test_its_own_answer_thrown_back_catches_it_most():
    state, slips = catch().state, Counter()
    rules = Rules(Setup(THREE)).replay((Asked("Where do you keep your socks?", "Under the stairs."), Passed()))
    for seed in range(150):
        for question in ("Under the stairs?", "Can you juggle?"):
            asked = answer(Host(replace(state, fixtures=replace(state.fixtures, seed=seed))), rules, question)
            slips[asked.trick] += bool(asked.slip)
    assert slips["echo"] > 2 * slips[""] > 0


def test_a_doubtful_hearing_is_answered_and_not_checked():
    table = catch()
    table.say("Do you like peas?", confidence=0.4, clip=1, forbidden=())
    assert table.listen.expect == "bling"


def test_a_ring_that_follows_on_the_question_is_not_joined_to_it():
    table = catch()
    table.say("Do you like peas?", clip=1, forbidden=())
    table.say("bling green", clip=2, forbidden=(), early=True, goes_on=True)
    assert table.game.last.question == "Do you like peas?" and table.game.phase == "question"


@pytest.mark.parametrize(
    "bait", ["Ready?", "Yes or no?", "Can you help me?", "You like cheese.", "Can you play?", "Okay?"]
)
def test_bait_is_a_question_and_not_a_command(bait):
    table = catch()
    table.say(bait)
    assert table.game.last.question == bait


@pytest.mark.parametrize(
    "command",
    ["repeat", "What's the score?", "pause", "referee, help", "pass", "what can I ask?", "Could you slow down a bit?"],
)
def test_a_command_costs_no_question(command):
    table = catch()
    assert table.say(command) and not table.game.asked


def test_undo_gives_a_ring_to_somebody_else_or_takes_a_question_back():
    table = answered(catch(), slip=True)
    table.say("bling red", "undo", "Bo")
    assert table.game.catches == {"blue": 1}
    table.say("undo", "undo")
    assert not table.game.moves and table.listen.player == "red"


def test_a_save_replays_and_a_latecomer_gets_a_turn():
    table = answered(catch(), slip=True)
    table.say("bling red", "add Di", "remove Bo", "pass")
    assert table.listen.player == "yellow"
    record = json.loads(json.dumps(record_of(playing(table.state))))
    assert restored(record, GAMES).match.rules == table.game


def test_the_home_hears_every_answer_of_a_kind_before_any_comes_round_again():
    household, answers = None, set()
    for seed in range(6):
        table = catch(seed=seed, household=household)
        table.say("What's your favourite colour?")
        answers.add(table.game.last.answer.removeprefix(table.game.last.slip and table.said.split(". ")[0] + ". "))
        household = table.state.household
    assert len(answers) == 6


def test_it_is_chosen_by_name_at_the_menu_and_left_again():
    table = Sitting(players=THREE[:2])
    assert "host" not in table.said.lower()
    assert "Catch the host, for Ann and Bo" in table.say("catch the host")
    assert "Yes or No, for Ann and Bo" in table.say("you read")
    table.say("let us ask the questions", "start")
    assert table.state.scene.game.name == "catch-the-host"
