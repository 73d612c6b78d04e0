"""Spoken words that are doubtful, too close to call, or come in two parts."""

import pytest

from tests.sitting import BLUE, RED, Sitting
from voicegame.host import hearing
from voicegame.host.events import Replay
from voicegame.language.forbidden import forbidden_in

SPOKEN = {"forbidden": (), "clip": 1}
DOUBTFUL = {**SPOKEN, "confidence": 0.5}
GOES_ON = {"clip": 2, "early": True, "goes_on": True}


def test_wordings_mean_the_same_when_the_host_takes_them_alike():
    state = Sitting("guess-who").state
    glasses, spectacles, hat = (hearing.meaning(state, text) for text in ("glasses?", "Has he got specs?", "a hat?"))
    assert glasses == spectacles != hat is not None
    assert hearing.meaning(state, "Is it Yoko?") != hearing.meaning(state, "Is it Omar?")
    assert {hearing.meaning(state, text) for text in ("pass the salt", "a tattoo?", "what colour hair", "um")} == {None}


@pytest.mark.parametrize("again", ["yes", "correct", "Does he wear glasses?"])
def test_a_doubtful_question_is_checked_and_counts_only_when_borne_out(again):
    table = Sitting("guess-who")
    assert table.say("Does he have glasses?", **DOUBTFUL) == "Did you ask: glasses?"
    assert (table.listen.expect, table.logged("asked")) == ("confirm", [])
    table.say(again, **(DOUBTFUL if "?" in again else SPOKEN))
    assert table.game.clues[0].question.column == "glasses"


@pytest.mark.parametrize("refusal", ["no", "wait", None])
def test_a_check_that_is_refused_or_ignored_costs_nothing_and_the_next_is_one_word(refusal):
    table = Sitting("guess-who")
    table.say("Does he have glasses?", **DOUBTFUL)
    table.say(refusal, **SPOKEN) if refusal else table.wait()
    assert (table.listen.expect, table.logged("asked")) == ("question", [])
    assert table.say("Is she wearing a hat?", **DOUBTFUL) == "A hat?"


def test_another_question_takes_the_place_of_the_one_being_checked():
    table = Sitting("guess-who")
    table.say("Does he have glasses?", **DOUBTFUL)
    table.say("No, does he have a hat?", **SPOKEN)
    assert [clue.question.column for clue in table.game.clues] == ["hat"]


def test_a_doubtful_command_is_checked_and_a_doubtful_answer_is_asked_for_again():
    table = Sitting("guess-who", secret=True)
    assert table.say("Quit.", **DOUBTFUL) == "Shall I stop the game?"
    table.say("no", "glasses?", **SPOKEN)
    table.say("yes", **DOUBTFUL)
    assert (table.listen.expect, len(table.logged("answered"))) == ("answer", 1)


def test_a_check_in_forbidden_guess_who_is_no_bait_and_its_answer_is_safe():
    table = Sitting("forbidden-guess-who")
    assert table.say("Does he have glasses?", **DOUBTFUL).startswith("Time out")
    assert not forbidden_in(table.said)
    table.say("yes", forbidden=("yes",), clip=2)
    assert table.game.clues and not table.logged("fault")


@pytest.mark.parametrize("game", ["yes-or-no", "forbidden-guess-who"])
def test_a_close_call_is_let_go_aloud_and_the_table_can_overrule_it(game):
    table = Sitting(game, players=(RED, BLUE))
    said = table.say("No, glasses?", close=True, **SPOKEN)
    assert "let" in said and not table.logged("fault")
    table.say("challenge")
    assert Replay(1) in table.actions
    table.say("fault")
    assert [fault["kind"] for fault in table.logged("fault")] == ["forbidden"]


def test_a_reply_that_goes_on_to_a_forbidden_word_rings_once():
    table = Sitting("yes-or-no", players=(RED, BLUE))
    table.say("I do.", **SPOKEN)
    table.say("Yes.", forbidden=("yes",), **GOES_ON)
    table.say("Yes I do.", forbidden=("yes",), **GOES_ON)
    assert table.logged("fault") == [{"player": "red", "kind": "forbidden"}]
    assert table.game.last_reply.words == "i do yes"


def test_a_harmless_second_part_does_not_answer_the_next_question():
    table = Sitting("yes-or-no")
    table.say("I like", **SPOKEN)
    table.say("pizza.", forbidden=(), **GOES_ON)
    assert (table.game.round.asked, table.game.last_reply.words) == (1, "i like pizza")


def test_a_counter_goes_back_when_the_last_reply_of_a_card_goes_on_to_a_fault():
    table = Sitting("yes-or-no", players=(RED, BLUE))
    while table.game.phase == "asking":
        table.say(f"thing {len(table.game.moves)}", **SPOKEN)
    table.say("no", forbidden=("no",), **GOES_ON)
    assert [moved["square"] for moved in table.logged("moved")] == [1, 0]
    assert (len(table.logged("fault")), table.game.square("red")) == (1, 0)


def test_a_question_that_goes_on_replaces_its_first_half():
    table = Sitting("guess-who")
    table.say("Does he have a hat?", **SPOKEN)
    table.say("Or glasses?", forbidden=(), **GOES_ON)
    assert len(table.game.clues) == len(table.logged("undone")) == 1
    assert {part.column for part in table.game.clues[0].question.parts} == {"hat", "glasses"}


def test_a_command_straight_after_a_reply_is_still_a_command():
    table = Sitting("yes-or-no")
    table.say("I do.", **SPOKEN)
    table.say("pause", forbidden=(), **GOES_ON)
    assert (table.said.startswith("Paused"), table.game.last_reply.words) == (True, "i do")


@pytest.mark.parametrize(
    ("game", "words", "short"),
    [
        ("guess-who", "Does he have glasses?", False),
        ("guess-who", "does he have... um", True),
        ("guess-who", "Does he have a hat or", True),
        ("guess-who", "what does he have", True),
        ("guess-who", "who's left", False),
        ("yes-or-no", "I do", False),
        ("yes-or-no", "I keep it in my", True),
    ],
)
def test_words_that_stop_short_are_known(game, words, short):
    assert hearing.stops_short(Sitting(game).state, words) is short
