from dataclasses import replace
from itertools import pairwise

import pytest

from tests.sitting import BLUE, RED, Sitting, casts
from voicegame.host.events import Replay, Trouble
from voicegame.language.forbidden import forbidden_in

GAME = "forbidden-guess-who"


def answering(**choices):
    table = Sitting(GAME, **choices)
    table.say("Does she have glasses?")
    return table


def find(wanted, **choices):
    for seed in range(50):
        table = Sitting(GAME, seed=seed, **choices)
        for _ in range(4):
            table.say(table.good_move())
            if wanted(table):
                return table
    raise AssertionError("it never happened")


def test_a_forbidden_answer_stands_and_gives_an_extra_turn():
    table = answering()
    word = "yes" if table.game.truth() else "no"
    table.say(word)
    assert table.logged("fault") == [{"player": "you", "kind": "forbidden"}]
    assert table.logged("answered")[-1] == {"player": "you", "answer": word}
    assert "bell" in table.sounds
    assert [fields["player"] for fields in table.logged("asked")] == ["you", "computer", "computer"]
    table.say(table.true_answer())
    assert table.listen.expect == "question"


def test_a_forbidden_word_in_a_question_rings_too():
    table = Sitting(GAME)
    table.say("Does he have no hat?")
    table.say(table.true_answer())
    assert [fields["player"] for fields in table.logged("asked")] == ["you", "computer", "computer"]


def test_the_same_words_twice_in_a_row_ring():
    table = Sitting(GAME, secret=True)
    table.say("Glasses?", "They do.", "A hat?", "they do")
    assert table.logged("fault") == [{"player": "you", "kind": "repeat"}]


def test_a_doubtful_word_passes():
    table = answering()
    table.say("yes" if table.game.truth() else "no", forbidden=(), clip=1)
    assert (table.logged("fault"), table.listen.expect) == ([], "question")


def test_a_bait_can_catch_the_player_or_be_dodged():
    table = find(lambda table: table.state.scene.match.baited and table.listen.expect == "question")
    baited = table.state
    assert table.said.endswith("?")
    assert "Time out" not in table.said
    table.say("very much")
    assert (table.logged("fault"), table.listen.expect) == ([], "question")
    table.state = baited
    table.say("Yeah!")
    assert table.logged("fault") == [{"player": "you", "kind": "forbidden"}]


def test_the_reply_is_safe_when_it_really_did_not_understand():
    table = answering()
    assert table.say("wibble").startswith("Time out")
    table.say("yes" if table.game.truth() else "no")
    assert (table.logged("fault"), len(table.logged("answered"))) == ([], 2)


def test_at_easy_it_slips_and_bling_earns_an_extra_turn():
    table = find(lambda table: forbidden_in(table.said), level="easy")
    table.say("Bling!")
    assert table.logged("fault") == [{"player": "computer", "kind": "forbidden"}]
    table.say("bling", table.true_answer())
    assert len(table.logged("fault")) == 1
    table.say("Is he wearing a scarf?")
    assert table.listen.expect == "question"


def test_a_slip_cannot_be_called_after_answering():
    table = find(lambda table: forbidden_in(table.said), level="easy")
    table.say(table.true_answer(), "bling")
    assert table.logged("fault") == []


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_at_other_levels_it_never_slips_or_repeats_itself(level):
    for seed in range(20):
        table = Sitting(GAME, level=level, seed=seed)
        while not table.over:
            table.say(table.good_move())
        lines = [line for line in table.script if not line.startswith(">")]
        assert not forbidden_in(" ".join(lines))
        openings = [line.lower().split("mine")[0] for line in lines if "ine has" in line or "ine does" in line]
        assert all(one != two for one, two in pairwise(openings))


def test_confirming_needs_no_forbidden_word_and_punishes_none():
    table = Sitting(GAME)
    assert "final answer" in table.say(f"Is it {table.game.held['computer']}?")
    table.say("yes")
    assert (table.logged("fault"), table.logged("won")) == ([], [{"player": "you"}])


def test_forbidden_words_in_users_text_are_spelled_out():
    cast = casts()[0]
    table = Sitting(GAME, cast=replace(cast, names=("Doctor No", *cast.names[1:])), secret=True)
    assert "Doctor N O" in table.say("who's left")
    assert not forbidden_in(table.send(Trouble("No space left")))


@pytest.mark.parametrize(("ruling", "turns"), [("fair", "question"), ("fault", "answer")])
def test_a_bell_can_be_challenged(ruling, turns):
    table = answering()
    word = "yes" if table.game.truth() else "no"
    table.say(word, forbidden=(word,), clip=5)
    table.say("challenge")
    assert Replay(5) in table.actions
    table.say(ruling)
    assert table.listen.expect == turns
    assert len(table.game.clues) == 2


def test_between_two_people_the_other_gets_the_extra_turn():
    table = Sitting(GAME, pair=(RED, BLUE))
    table.say("Glasses?", "yes")
    assert (table.listen.expect, table.listen.player) == ("question", "red")
