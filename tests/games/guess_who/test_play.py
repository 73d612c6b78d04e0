from dataclasses import replace

import pytest

from tests.sitting import BLUE, RED, Sitting, casts
from voicegame.games.guess_who.cast import Cast, Has
from voicegame.games.guess_who.questions.phrasing import describe
from voicegame.host.events import Joined, Noise, TimedOut

CAST = casts()[0]
GLASSES = CAST.fitting(Has("glasses"))


def at(expect, **choices):
    table = Sitting("guess-who", **choices)
    if expect == "answer":
        table.say("Does she have glasses?")
    elif expect == "confirm":
        table.say(f"Is it {table.game.held['computer']}?")
    assert table.listen.expect == expect
    return table


def answer_for(table, name):
    return table.say("yes" if name in table.game.setup.cast.fitting(table.game.question) else "no")


@pytest.mark.parametrize("seed", range(10))
def test_the_deal(seed):
    table = at("question", seed=seed)
    yours, mine = (fields["character"] for fields in table.logged("dealt"))
    assert yours != mine
    assert describe(yours, CAST) in table.said
    assert mine not in table.said
    assert table.game.board("you") == CAST.everyone - {yours}
    assert table.game.board("computer") == CAST.everyone - {mine}
    assert table.listen.player == "you"


def test_a_question_is_answered_truthfully_and_flips_the_board():
    for seed in range(10):
        table = at("answer", seed=seed)
        yes = table.game.held["computer"] in GLASSES
        assert table.logged("asked")[0] == {"player": "you", "yes_for": CAST.in_order(GLASSES)}
        assert table.logged("answered") == [{"player": "computer", "answer": "yes" if yes else "no"}]
        assert table.game.board("you") == (GLASSES if yes else CAST.everyone - GLASSES) - {table.game.held["you"]}
        assert ("no glasses" in table.said) != yes


def test_a_compound_question_is_one_turn():
    table = at("question")
    table.say("Does he have either glasses or a hat?")
    assert set(table.logged("asked")[0]["yes_for"]) == GLASSES | CAST.fitting(Has("hat"))
    assert table.listen.expect == "answer"


def test_each_kind_of_bad_question_is_explained_and_costs_no_turn():
    replies = set()
    for text in ("Blonde or brunette?", "Is she pretty?", "Does he have a tattoo?", "wibble wobble"):
        table = at("question")
        replies.add(table.say(text)[:20])
        assert (table.listen.expect, table.logged("asked")) == ("question", [])
        assert ("yours" in table.said) != text.startswith("wibble")
    assert len(replies) == 4


def test_the_second_miss_is_in_other_words_with_an_example():
    table = at("question")
    first, second = table.say("wibble"), table.say("wibble")
    assert first[:15] != second[:15]
    assert "yours" in second
    assert "yours" not in first


def test_doubtful_words_are_asked_for_again():
    table = at("answer")
    table.say(table.true_answer(), confidence=0.1)
    assert (table.listen.expect, len(table.logged("answered"))) == ("answer", 1)


@pytest.mark.parametrize("expect", ["question", "answer", "confirm"])
def test_after_a_long_silence_it_stops_nagging(expect):
    table = at(expect)
    news = table.said
    assert len({table.wait(), table.wait(), table.wait()}) == 3
    assert (table.listen.expect, table.listen.seconds) == (expect, None)
    assert table.wait() == table.send(Noise()) == ""
    assert table.say("repeat") == news


def test_noise_costs_no_turn_and_is_soon_ignored():
    table = at("question")
    assert [bool(table.send(Noise())) for _ in range(4)] == [True, True, False, False]


def test_a_stale_time_out_is_dropped():
    table = at("answer")
    assert table.send(TimedOut(table.listen.prompt - 1)) == ""


def test_speech_that_began_before_the_question_does_not_answer_it():
    table = at("answer")
    assert table.say(table.true_answer(), early=True) == ""
    assert table.say("who's left", early=True)


@pytest.mark.parametrize("expect", ["question", "answer", "confirm"])
@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("help", "repeat, undo"),
        ("what's my card?", "Your card is"),
        ("What can I ask?", "You could ask about"),
        ("who's left", " left: "),
        ("give me a hint", "splits them"),
        ("the rules", "secret character"),
        ("what's the score", "You have"),
        ("what have I asked?", "uestion so far|Nothing has been asked"),
        ("describe Yoko", "Yoko is a woman"),
        ("who has a hat?", "have a hat: |Only |Nobody left"),
    ],
)
def test_commands_work_at_every_prompt(expect, words, reply):
    table = at(expect)
    game = table.game
    assert any(part in table.say(words) for part in reply.split("|"))
    assert (table.game, table.listen.expect) == (game, expect)


@pytest.mark.parametrize("expect", ["question", "answer", "confirm"])
def test_repeat_pause_and_quit_work_at_every_prompt(expect):
    table = at(expect)
    assert table.said == table.say("Sorry, could you say that again?")
    table.say("pause")
    assert table.say("no, put the kettle on", clip=1) == ""
    assert (table.listen.expect, table.listen.seconds) == ("command", None)
    table.say("carry on")
    assert table.listen.expect == expect
    table.say("quit")
    assert table.over


def test_stop_is_checked_before_quitting():
    table = at("answer")
    assert "want to quit" in table.say("stop")
    table.say("no")
    assert (table.listen.expect, len(table.logged("answered"))) == ("answer", 1)
    table.say("stop", "yes")
    assert table.over


def test_lists_give_their_count_first_and_name_the_right_people():
    table = at("answer")
    board = table.game.board("you")
    said = table.say("who's left")
    assert {name for name in CAST.names if name in said} == board
    assert said.split()[1] == "left:"
    said = table.say("who is smiling?")
    assert {name for name in CAST.names if name in said} == board & CAST.fitting(Has("smiling"))


def test_a_hint_can_be_asked_as_given():
    table = at("question")
    question = table.say("hint").removeprefix("Try this: ").split("?")[0]
    table.say(question)
    assert len(table.game.board("you")) in (11, 12)


@pytest.mark.parametrize("words", ["I don't know", "check my card"])
def test_the_dealer_answers_from_a_dealt_card(words):
    table = at("answer")
    truth = table.true_answer()
    assert "dealer" in table.say(words)
    assert table.logged("answered")[-1] == {"player": "you", "answer": truth}


def test_the_dealer_catches_a_wrong_answer():
    table = at("answer")
    assert "dealer" in table.say("no" if table.game.truth() else "yes")
    assert (table.listen.expect, len(table.logged("answered"))) == ("answer", 1)


def test_a_right_guess_wins_only_once_confirmed():
    table = at("confirm")
    table.say("wait")
    assert (table.listen.expect, table.logged("guessed")) == ("question", [])
    table.say(f"I think it's {table.game.held['computer']}", "Final answer.")
    assert table.logged("won") == [{"player": "you"}]
    assert all(card in table.said for card in table.game.held.values())
    assert table.over


def test_a_wrong_guess_loses_and_reveals_both_cards():
    table = at("question")
    wrong = min(table.game.board("you") - {table.game.held["computer"]})
    table.say(f"Is it {wrong}?", "final answer")
    assert table.logged("won") == [{"player": "computer"}]
    assert all(card in table.said for card in table.game.held.values())


def test_a_guess_already_ruled_out_draws_a_warning():
    table = at("question")
    assert "ruled out" in table.say(f"Is it {table.game.held['you']}?")


def test_undo_takes_back_one_move_at_a_time():
    table = at("question")
    start = table.game
    table.say("Does she have glasses?")
    asked = table.game
    table.say(table.true_answer(), "undo")
    assert table.game == asked
    table.say("undo")
    assert table.game == start
    assert "nothing" in table.say("undo")


@pytest.mark.parametrize(("words", "whose"), [("give me a new card", "you"), ("I saw your card", "computer")])
def test_a_new_card_reopens_both_boards(words, whose):
    table = at("answer")
    table.say(table.true_answer())
    before = table.game.held
    table.say(words)
    assert [player for player, card in table.game.held.items() if card not in before.values()] == [whose]
    assert table.logged("dealt")[-1] == {"player": whose, "character": table.game.held[whose]}
    assert len(table.game.board("you")) == len(table.game.board("computer")) == 23


def test_a_series_is_first_to_five_and_the_loser_starts():
    table = Sitting("guess-who", series=True)
    while not table.over:
        games = len(table.logged("won"))
        table.say(table.good_move())
        if len(table.logged("won")) > games and not table.over:
            assert table.game.first != table.logged("won")[-1]["player"]
            assert "Games: you" in table.said
            assert "nothing" in table.say("undo")
    winners = [fields["player"] for fields in table.logged("won")]
    assert table.logged("champion") == [{"player": winners[-1]}]
    assert winners.count(winners[-1]) == 5 > len(winners) - 5


def test_with_a_secret_card_nobody_rules_out_their_own():
    table = at("answer", secret=True)
    assert [fields["player"] for fields in table.logged("dealt")] == ["computer"]
    assert table.game.board("computer") == CAST.everyone
    assert "can't see" in table.say("check my card")


def secret_game(name, lie):
    table = at("question", secret=True, level="expert")
    while table.game.phase != "verdict":
        if table.listen.expect == "question":
            table.say("Does he have a hat?")
        elif lie and len(table.game.clues) == 1:
            table.say("no" if name in CAST.fitting(table.game.question) else "yes")
        else:
            answer_for(table, name)
    return table


def test_the_computer_can_find_a_secret_card_that_matches_its_own():
    name = at("question", secret=True).game.held["computer"]
    table = secret_game(name, lie=False)
    assert table.game.guess == name
    table.say("yes")
    assert table.logged("won") == [{"player": "computer"}]


def test_the_inquest_names_the_answer_that_did_not_fit():
    table = secret_game("Yoko", lie=True)
    assert "who was it" in table.say("no")
    assert table.say("It was Yoko").count("but Yoko") == 1
    assert table.game.misfits("you") == [table.game.clues[1]]
    assert table.logged("won") == [{"player": "you"}]


def test_two_people_each_have_a_board_kept():
    table = Sitting("guess-who", pair=(BLUE, RED))
    assert (table.listen.player, table.logged("dealt")) == ("blue", [])
    table.say("Does she have glasses?")
    assert (table.listen.expect, table.listen.player) == ("answer", "red")
    table.say("yes", "Is it a man?", "no")
    assert table.game.board("blue") == GLASSES
    assert table.game.board("red") == CAST.fitting(Has("gender", "woman"))
    table.say("Is it Ursula?", "final answer")
    assert (table.listen.expect, table.listen.player) == ("answer", "red")
    table.say("yes")
    assert table.logged("won") == [{"player": "blue"}]


def test_when_nobody_fits_there_is_an_inquest():
    table = Sitting("guess-who", pair=(BLUE, RED))
    assert "nobody fits" in table.say("Glasses?", "yes", "A hat?", "no", "Glasses?", "no")
    assert "doesn't have glasses, but Ursula has glasses" in table.say("Ursula")
    assert table.logged("won") == [{"player": "blue"}]


def test_two_people_with_phones_are_dealt_cards_that_are_never_spoken():
    table = Sitting("guess-who", pair=(BLUE, RED))
    table.send(Joined("red"))
    assert not table.game.dealt
    table.send(Joined("blue"))
    cards = table.game.held
    assert table.game.dealt
    assert "not your turn" in table.say("Glasses?", seat="red")
    assert table.say("Glasses?", seat="green") == ""
    assert all(name in table.say("who's left") for name in cards.values())
    start = len(table.script)
    table.say("what's my card", "Glasses?")
    table.say("no" if table.game.truth() else "yes", "check my card")
    assert not any(name in line for name in cards.values() for line in table.script[start:])


def test_a_users_own_columns_are_asked_and_answered():
    rows = [(dog, jumper) for dog in ("yes", "no") for jumper in ("green", "pink", "grey")]
    cast = Cast("family", ("Gran", "Otto", "Mina", "Bartholomew", "Lucy", "Jed"), ("dog", "jumper"), tuple(rows))
    table = Sitting("guess-who", cast=cast)
    table.say("Does she have a dog?")
    assert table.logged("asked")[0]["yes_for"] == ["Gran", "Otto", "Mina"]
    assert "dog" in table.script[-1] or "jumper" in table.script[-1]
    while not table.over:
        table.say(table.good_move())


def test_the_same_seed_plays_the_same_game_whatever_else_is_said():
    plain, chatty = at("question", seed=7), at("question", seed=7)
    chatty.state = replace(chatty.state, settings=replace(chatty.state.settings, brief=True))
    while not plain.over:
        words = plain.good_move()
        plain.say(words)
        chatty.say("help", "hint", words)
    assert plain.notes == [note for note in chatty.notes if note.type != "told"]
