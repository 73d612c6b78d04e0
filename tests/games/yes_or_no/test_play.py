from dataclasses import replace

import pytest

from tests.sitting import BLUE, CHILD, GREEN, RED, Sitting
from voicegame.games.reader.cards import Card
from voicegame.host.events import Buzzed, Joined, Left, Noise, Replay
from voicegame.players import COLOURS, Player

QUESTIONS = ("What do you eat?", "{answer}, did you say?", "Are you sure?")
CARDS = (Card("adult", "food", QUESTIONS), Card("child", "sweets", QUESTIONS))


def game(*players, **choices):
    return Sitting("yes-or-no", players=players or (RED, BLUE), cards=CARDS, **choices)


def with_ringers(first=RED, **choices):
    """Red's second card, with blue and green on a Bling square."""
    table = game(first, BLUE, GREEN, short=True, **choices)
    table.say("referee", "carry on")
    for _ in range(3):
        table.say("made it") if choices.get("human_reader") else table.get_through()
        table.say("ready")
    table.notes.clear()
    return table


def faults(table):
    return [fields["kind"] for fields in table.logged("fault")]


def test_a_round_starts_with_the_bell_and_reads_the_card_in_order():
    table = Sitting("yes-or-no", players=(RED, BLUE))
    assert table.sounds == ["bell"]
    card = table.game.round.card
    assert card.topic in table.said
    table.get_through()
    read = [line for line in table.script if line in card.questions]
    assert read[0] == card.questions[0]
    assert read == [question for question in card.questions if question in read]


def test_age_picks_the_pile_and_the_time():
    table = game(CHILD, BLUE)
    assert (table.game.round.card.pile, table.listen.seconds) == ("child", 8)
    table.say("no", "ready")
    assert (table.game.round.card.pile, table.listen.seconds) == ("adult", 5)


def test_the_piles_are_shuffled_by_the_seed():
    topics = [Sitting("yes-or-no", seed=seed).game.round.card.topic for seed in (1, 1, 2, 3)]
    assert topics[0] == topics[1]
    assert len(set(topics)) == 3


def test_getting_through_moves_one_square_and_says_who_stands_where():
    table = game()
    assert "Red on one. Blue at the start." in table.get_through()
    assert table.logged("moved") == [{"player": "red", "square": 1}]
    assert "move" in table.sounds


def test_turns_go_round_the_table_until_someone_reaches_the_middle():
    table = game(*(Player(colour) for colour in COLOURS), short=True)
    order = []
    while not table.over:
        order.append(table.listen.player)
        table.get_through()
        if not table.over:
            table.wait()
    assert order == [*COLOURS, *COLOURS, "red"]
    assert (table.logged("won"), table.game.square("red")) == ([{"player": "red"}], 3)


@pytest.mark.parametrize(
    ("words", "word"),
    [("Yes.", "yes"), ("NO!", "no"), ("no one", "no"), ("no-one", "no"), ("no way", "no"), ("I do... yes", "yes"),
     ("yeah", "yeah"), ("yep", "yep"), ("nope", "nope"), ("nah", "nah"), ("no idea", "no"), ("I said no", "no")],
)  # fmt: skip
def test_a_forbidden_word_ends_the_card_and_is_named(words, word):
    table = game()
    assert word in table.say(words)
    assert (faults(table), table.logged("moved"), table.sounds) == (["forbidden"], [], ["bell"])
    assert table.listen.expect == "command"


@pytest.mark.parametrize(
    "words",
    ["I know", "my nose", "nobody", "not now", "yesterday", "eyes", "maybe", "only if it rains", "faster", "help",
     "quit", "undo", "one minute", "bling", "that wasn't me", "I don't know many people", "ready", "I never said it"],
)  # fmt: skip
def test_fair_answers(words):
    table = game()
    table.say(words)
    assert (faults(table), table.game.round.asked, table.state.settings.speed) == ([], 1, 1)


@pytest.mark.parametrize(
    ("lines", "kind", "rule"),
    [
        (["I don't know"], "unsure", "allow don't know"),
        (["um, if it's sunny"], "if", "allow ifs"),
        (["I do", "I do!"], "repeat", "allow repeats"),
        (["she nodded"], "gesture", "nodding is allowed"),
        (["yeah"], "forbidden", "yeah doesn't count"),
    ],
)
def test_the_other_faults_and_their_house_rules(lines, kind, rule):
    table = game()
    table.say(*lines)
    assert faults(table) == [kind]
    table = game()
    table.say(f"referee, {rule}", *lines)
    assert faults(table) == []


def test_a_house_rule_can_be_turned_on_again():
    table = game(rules_off=("slang",))
    assert table.listen.forbidden == ("yes", "no")
    table.say("referee ban yeah", "yeah")
    assert faults(table) == ["forbidden"]


def test_taking_too_long():
    table = game()
    table.wait()
    assert faults(table) == ["slow"]


def test_the_sound_decides_the_bell():
    table = game()
    table.say("no", forbidden=(), clip=1)
    table.say("I don't know", forbidden=(), clip=2, confidence=0.2)
    assert faults(table) == []
    table.say("know", forbidden=("no",), clip=3)
    assert faults(table) == ["forbidden"]


def test_a_child_gets_one_warning_on_each_card():
    table = game(CHILD, Player("blue", "child"))
    assert "warning" in table.wait()
    assert (table.game.round.asked, faults(table)) == (0, [])
    table.say("I don't know", "ready")
    assert "warning" in table.say("jam", "jam")
    table.say("yes")
    assert faults(table) == ["unsure", "forbidden"]


def test_a_child_gets_no_warning_for_a_forbidden_word():
    table = game(CHILD, BLUE)
    table.say("yes")
    assert faults(table) == ["forbidden"]


@pytest.mark.parametrize(
    ("reply", "thrown"),
    [("Pizza.", "Pizza"), ("um, I like fish and chips", "Fish and chips"), ("my mum's soup", "Your mum's soup")],
)
def test_the_last_answer_is_thrown_back(reply, thrown):
    card = Card("adult", "food", ("What do you eat?", "{answer}, did you say?"))
    said = {Sitting("yes-or-no", seed=seed, cards=(card,)).say(reply) for seed in range(10)}
    assert f"{thrown}, did you say?" in said


@pytest.mark.parametrize("reply", ["I would rather not say", "all sorts of things on different days"])
def test_an_answer_that_would_sound_silly_is_not_thrown_back(reply):
    assert "did you say" not in game().say(reply)


def test_speech_that_is_not_an_answer_is_safe():
    table = game()
    assert table.say("ha ha ha") == table.say("um") == table.send(Noise()) == table.say("yes", early=True) == ""
    assert table.say("no", seat="blue") == ""
    table.say("referee stop", "no")
    table.get_through()
    assert table.say("yes, pass the crisps") == ""
    assert faults(table) == []


@pytest.mark.parametrize("words", ["oops", "my mistake", "too slow!", "ha, so slow, Dad", "no!", "oh no, yes, I know"])
def test_what_people_say_after_the_bell_changes_nothing(words):
    table = game()
    assert table.say("yes", words) == ""


def test_commands_during_a_card():
    table = game()
    assert table.say("repeat") == table.say("Pardon?") == QUESTIONS[0]
    table.say("referee, faster")
    assert table.state.settings.speed > 1
    table.say("pause")
    assert table.listen.seconds is None
    assert table.say("carry on").endswith(QUESTIONS[0])
    table.say("referee")
    assert table.listen.seconds is None
    table.say("quit")
    assert table.over


def test_two_silent_cards_pause_the_game():
    table = game()
    table.wait(2)
    assert table.listen.expect == "reply"
    assert "paused" in table.wait()
    assert (table.listen.expect, table.listen.seconds, table.wait()) == ("command", None, "")
    table.say("ready")
    table.wait(2)
    assert table.listen.expect == "reply"


def test_the_beat_is_the_same_fault_or_not():
    table = with_ringers()
    assert "Blue and Green may ring" in table.said
    start = table.state
    table.say("pizza")
    fair = table.actions
    table.state = start
    table.say("yes")
    assert table.actions == fair == [table.listen]
    assert table.listen.expect == "bling"


def test_there_is_no_beat_while_nobody_may_ring():
    table = game()
    table.say("pizza")
    assert table.listen.expect == "reply"


@pytest.mark.parametrize("call", ["bling green", "Green, bling!", "blink green bling blue", Buzzed("green")])
def test_the_first_to_ring_moves(call):
    table = with_ringers()
    table.say("yes")
    table.say(call) if isinstance(call, str) else table.send(call)
    assert table.send(Buzzed("blue")) == ""
    assert (faults(table), table.logged("moved")) == (["forbidden"], [{"player": "green", "square": 2}])


def test_an_answer_and_a_call_in_one_breath():
    table = with_ringers()
    table.say("Yes. Bling blue!", forbidden=("yes",), clip=1)
    assert table.logged("moved") == [{"player": "blue", "square": 2}]


def test_the_callers_cheer_is_not_the_answerers_fault():
    table = with_ringers()
    table.say("pizza bling blue yes", forbidden=("yes",), clip=1)
    assert (faults(table), table.game.may_ring) == ([], ("green",))


def test_a_call_with_no_colour_is_asked_for_one():
    table = with_ringers()
    assert "Which colour" in table.say("no", "bling")
    table.say("blue")
    assert table.logged("moved") == [{"player": "blue", "square": 2}]


def test_if_nobody_rings_the_computer_does():
    table = with_ringers()
    table.say("no")
    table.wait()
    assert (faults(table), table.logged("moved"), table.sounds) == (["forbidden"], [], ["bell"])


def test_a_false_ring_bars_that_player_for_the_card():
    table = with_ringers()
    assert "False alarm, Blue" in table.say("pizza", "bling blue")
    table.say("yes", "bling blue", "bling red")
    assert (table.logged("moved"), table.send(Buzzed("blue"))) == ([], "")
    table.wait(2)
    table.say("no")
    table.wait(2)
    assert "blue" in table.game.may_ring


def test_that_wasnt_me_cancels_a_fault_once_on_each_card():
    table = game()
    question = table.say("pizza")
    assert table.say("no", "that wasn't me").endswith(question)
    assert "once" in table.say("no", "that wasn't me")
    assert table.game.phase == "between"


def test_a_challenge_plays_back_and_the_table_decides():
    table = with_ringers()
    table.say("I know", forbidden=("no",), clip=9)
    table.say("bling blue", "challenge")
    assert Replay(9) in table.actions
    challenged = table.state
    table.say("fault")
    assert table.game.square("blue") == 2
    table.state = challenged
    table.say("fair")
    assert (table.game.round.asked, table.listen.expect, table.listen.player) == (1, "reply", "red")
    assert table.logged("moved")[-1] == {"player": "blue", "square": 1}


@pytest.mark.parametrize(
    ("words", "ruled"),
    [
        ("I think that one was fair.", "fair"),
        ("Yeah, that sounded fine to me.", "fair"),
        ("Oh go on, let her off.", "fair"),
        ("No, I don't think that was a fault.", "fair"),
        ("We'll give him the benefit of the doubt", "fair"),
        ("No fault.", "fair"),
        ("Nobody said it.", "fair"),
        ("She never said it.", "fair"),
        ("Who said it?", None),
        ("No, that was definitely a fault.", "fault"),
        ("Sorry love, it's a fair cop.", "fault"),
        ("I'm afraid she definitely said it.", "fault"),
        ("Yes, that's not fair!", None),
        ("Was it a fault or fair?", None),
        ("But I never said that, you cloth-eared machine", None),
    ],
)
def test_the_table_rules_in_its_own_words_or_is_asked_again(words, ruled):
    table = game()
    table.say("I know", forbidden=("no",), clip=9)
    table.say("challenge", words)
    assert {"reply": "fair", "command": "fault", "confirm": None}[table.listen.expect] == ruled
    assert ruled or "fault, or fair" in table.said.lower()


def test_a_late_guest_does_not_end_a_ruling_in_silence():
    table = game()
    table.say("I know", forbidden=("no",), clip=9)
    assert "stands" in table.say("challenge", "add Mia")


def test_a_yes_during_the_playback_is_no_ruling_but_fair_is():
    table = game()
    table.say("yeah", forbidden=("yeah",), clip=9)
    table.say("challenge")
    table.say("yeah", early=True)
    assert table.listen.expect == "confirm"
    table.say("fair", early=True)
    assert (table.listen.expect, table.listen.player) == ("reply", "red")


def test_a_missed_bell_can_be_challenged():
    table = game()
    table.say("a", "b")
    table.say("know", forbidden=(), clip=4)
    assert table.game.square("red") == 1
    table.say("she said it")
    assert Replay(4) in table.actions
    table.say("yes")
    assert (faults(table), table.game.square("red")) == (["forbidden"], 0)


def test_a_nod_at_the_last_question_can_still_be_called():
    table = game()
    table.get_through()
    table.say("he shook his head")
    assert (faults(table), table.game.square("red")) == (["gesture"], 0)


def test_undo_asks_the_last_question_again():
    table = game()
    assert table.say("yes", "undo").endswith(QUESTIONS[0])
    assert table.listen.player == "red"


def test_with_a_human_reader_the_table_referees():
    table = game(RED, BLUE, GREEN, human_reader=True)
    assert "Green, read to Red" in table.said
    assert table.say("yes") == table.wait() == ""
    assert "Red, read to Blue" in table.say("made it", "ready")
    assert QUESTIONS[2] in table.say("read the card")
    table.say("she said it", "ready", "bling red", "ready", "too slow")
    assert faults(table) == ["forbidden", "forbidden", "slow"]
    assert table.logged("moved") == [{"player": "red", "square": 1}]


def test_with_a_human_reader_a_bling_moves_the_caller():
    table = with_ringers(human_reader=True)
    table.say("bling green")
    assert table.logged("moved") == [{"player": "green", "square": 2}]


def test_one_player_plays_for_a_streak_until_the_first_fault():
    table = Sitting("yes-or-no", cards=CARDS)
    table.get_through()
    assert "ends at four. That's a new best" in table.say("ready", "jam", "yes")
    assert table.over
    table = Sitting("yes-or-no", settings=table.state.settings)
    assert "The best in this home is four" in table.say("no")


def test_a_game_that_ends_on_something_heard_waits_for_a_challenge():
    table = Sitting("yes-or-no", cards=CARDS)
    table.say("no", forbidden=("no",), clip=1)
    ended = table.state
    table.say("challenge", "fair")
    assert table.listen.expect == "reply"
    table.state = ended
    table.wait()
    assert table.over


def test_a_phone_can_name_its_player_and_leave_without_stopping_the_card():
    table = game()
    assert table.send(Joined("blue", "Kit")) == ""
    assert table.state.players[1].name == "Kit"
    assert table.send(Left("blue")) == ""
    assert (table.state.seats.phones, table.state.players) == (set(), (RED,))


def test_more_time_for_one_player_or_no_timer_at_all():
    table = game(replace(RED, name="Sam"), BLUE)
    table.say("referee give Sam ten times the time")
    assert table.listen.seconds == 50
    table.say("no", "ready")
    assert table.listen.seconds == 5
    table.say("referee no timer")
    assert (table.listen.seconds, table.wait(), faults(table)) == (None, "", ["forbidden"])
