"""Guess Who with no board in one's head."""

from tests.sitting import NAMES, Sitting
from voicegame.bundle import bundled_toml
from voicegame.host.settings import Settings


def test_everybody_is_described_once_in_short_breaths():
    table = Sitting("guess-who")
    said = [table.say("describe everyone")]
    while "Say more" in said[-1]:
        said.append(table.say("more"))
    assert max(len(each.split()) for each in said) < 60
    assert all(" ".join(said).count(name) >= 1 for name in table.game.board("you"))


def test_a_follow_up_keeps_its_subject():
    table = Sitting("guess-who")
    assert "Trevor is" in table.say("what does kenji look like", "and trevor")
    assert table.game.phase == "question"


def test_who_was_ruled_out_and_how_many_are_women():
    table = Sitting("guess-who")
    before = table.game.board("you")
    table.say("is it a man", table.true_answer() if table.game.phase == "answer" else "repeat")
    said = table.say("who did that rule out")
    assert all(name in said for name in before - table.game.board("you"))
    assert not any(name in said for name in table.game.board("you"))
    assert "Eleven are women: Beatrice, Caroline," in Sitting("guess-who").say("how many are women?")


def test_giving_up_an_unknown_name_and_an_unknown_word():
    table = Sitting("guess-who")
    assert "nobody called Bernard" in table.say("is it bernard")
    table.say("does he have snow on his hat")
    assert not table.logged("asked")
    table.say("I give up")
    assert table.logged("won") == [{"player": "computer"}]


def test_a_small_cast_and_an_own_board():
    table = Sitting()
    table.say("guess who with eight faces", "I have my own board", "start", "no", "no")
    assert len(table.game.setup.cast.names) == 8
    assert "Flip down" in table.say(table.good_question())


def test_the_host_never_makes_the_same_remark_twice_and_none_when_brief():
    lines = bundled_toml("prompts/guess_who/lines.toml")
    remarks = [remark for name in ("lucky", "close_race", "gamble_lost", "rematch") for remark in lines[name]]
    for brief in (False, True):
        table = Sitting(settings=Settings(brief=brief, played=NAMES))
        table.say("guess who")
        for _ in range(8):
            table.say("start")
            while table.game.phase != "over":
                table.say(table.good_move())
        counts = [" ".join(table.script).count(remark) for remark in remarks]
        assert max(counts) == (not brief)


def test_uh_huh_is_an_answer_and_huh_is_not():
    table = Sitting("guess-who", secret=True)
    table.say("glasses?", "huh?")
    assert table.game.phase == "answer"
    table.say("Uh huh.")
    assert table.logged("answered")[-1] == {"player": "you", "answer": "yes"}
