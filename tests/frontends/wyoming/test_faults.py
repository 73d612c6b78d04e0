"""Speakers that drop out, and speakers in other rooms."""

import pytest

from voicegame.frontends.wyoming import limits


def breaks_in_silence(home, hold):
    with home.kitchen.microphone() as line:
        line.keep_quiet(1)
    with home.kitchen.line() as line:
        line.catch_up()


def breaks_before_the_agent_is_asked(home, hold):
    with home.kitchen.microphone() as line:
        line.keep_quiet()


def stops_short(home, hold):
    with home.kitchen.microphone() as line:
        line.keep_quiet(1)
        line.stop()
    assert not home.kitchen.ask(line.words).listens_again


def hangs(home, hold):
    hold(home.kitchen.microphone()).keep_quiet(1)


def never_listens_again(home, hold):
    home.later(60)


def restarts(home, hold):
    home.kitchen.conversation = "second"


MISHAPS = [breaks_in_silence, breaks_before_the_agent_is_asked, stops_short, hangs, never_listens_again, restarts]


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("words", ["Carry on.", "Let's play Yes or No.", "Yes, where were we?", None])
def test_no_fault_is_rung_for_a_mishap_and_the_card_carries_on(card, hold, mishap, words):
    card.say("Cake.")
    moves = card.game.moves
    mishap(card, hold)
    assert card.say(*[words] * bool(words)).listens_again
    if not words:
        card.say("Carry on.")
    assert (card.listen.expect, card.game.moves, card.faults) == ("reply", moves, [])
    card.say("Yes.")
    assert card.faults == ["forbidden"]


@pytest.mark.parametrize("at", ["card", "bling"])
@pytest.mark.parametrize("words", ["Carry on.", "Let's play Yes or No."])
def test_a_speaker_that_is_woken_again_before_it_is_missed_can_ask_for_its_game(request, at, words):
    home = request.getfixturevalue(at)
    home.say("Cake.")
    moves = home.game.moves
    home.later(limits.OVERDUE)
    assert "Back to Yes or No" in home.say(words).text
    assert (home.listen.expect, home.game.moves, home.faults) == ("reply", moves, [])


def test_the_games_name_is_no_safe_answer_when_it_comes_on_time(card):
    card.say("Let's play Yes or No.")
    assert card.faults == ["forbidden"]


def test_a_stalled_stream_costs_no_time(card):
    with card.kitchen.microphone() as line:
        line.keep_quiet(1)
        card.later(8)
        card.speak(line, "Cake.")
        line.keep_quiet()
    card.kitchen.ask(line.words)
    assert card.game.round.asked == 1 and not card.faults


def test_a_question_counts_straight_after_the_wake_word(start):
    home = start("Guess Who")
    home.later(100)
    home.say(home.good_question())
    assert home.logged("asked")[0]["player"] == "you"


def test_a_challenge_outlasts_a_speaker_that_drops_out(card):
    card.say("Yes.")
    card.say("Challenge.")
    card.later(100)
    assert "fault, or fair" in card.say("Carry on.").text.lower()
    card.say("Fair.")
    assert card.logged("undone")


@pytest.mark.parametrize("words", ["Carry on.", "Yes.", "Go ahead."])
def test_nothing_after_a_wake_word_confirms_a_guess(start, words):
    home = start("Guess Who")
    home.say(f"Is it {min(home.game.board('you'))}?")
    home.later(100)
    assert "Back to Guess Who" in home.say(words).text
    assert home.listen.expect == "confirm" and not home.logged("guessed")


def test_a_game_that_went_quiet_needs_only_one_carry_on(card):
    while card.say().listens_again:
        pass
    card.say("Carry on.")
    assert card.listen.expect == "reply"


def test_a_long_reply_is_given_time_to_play(card):
    card.say("Referee, rules.")
    card.later(limits.OVERDUE + 5)
    card.say("Yes.")
    assert card.faults == ["forbidden"]


@pytest.mark.parametrize("words", [["Yes."], []])
def test_another_room_is_told_and_changes_nothing(card, words):
    before = card.state
    reply = card.say(*words, speaker=card.bedroom)
    assert "another room" in reply.text and reply.listens_again
    assert not card.say("No thanks.", speaker=card.bedroom).listens_again
    assert card.state.scene == before.scene and not card.faults
    card.say("Yes.")
    assert card.faults == ["forbidden"]


@pytest.mark.parametrize("first", ["kitchen", "bedroom"])
def test_two_open_microphones_are_told_apart(card, hold, first):
    speakers = sorted((card.kitchen, card.bedroom), key=lambda speaker: speaker.device != first)
    lines = {speaker.device: hold(speaker.microphone()) for speaker in speakers}
    lines["kitchen"].keep_quiet(0.2)
    card.speak(lines["bedroom"], "Yes.")
    lines["bedroom"].keep_quiet()
    assert "another room" in card.bedroom.ask(lines["bedroom"].words).text
    card.speak(lines["kitchen"], "Cake.")
    lines["kitchen"].keep_quiet()
    card.kitchen.ask(lines["kitchen"].words)
    assert card.game.round.asked == 1 and not card.faults


def test_another_rooms_words_before_a_beat_are_taken_back(bling):
    moves = bling.game.moves
    assert "another room" in bling.say("Yes.", speaker=bling.bedroom).text
    assert (bling.game.moves, bling.listen.expect) == (moves, "reply") and not bling.faults


@pytest.mark.parametrize("words", ["Yes please.", "Carry on.", "Move it here.", "Take over the game."])
def test_another_room_takes_the_game_over_by_asking(card, hold, words):
    moves, kitchen = card.game.moves, hold(card.kitchen.microphone())
    card.say("Let's play.", speaker=card.bedroom)
    assert card.say(words, speaker=card.bedroom).text.endswith("?")
    kitchen.keep_quiet(0.5)
    reply = card.kitchen.ask(kitchen.words)
    assert "moved" in reply.text and not reply.listens_again and card.game.moves == moves
    card.say("Yes.", speaker=card.bedroom)
    assert card.faults == ["forbidden"]


@pytest.mark.parametrize("pause", [False, True])
def test_a_room_that_asks_for_the_game_outright_gets_it(card, pause):
    if pause:
        card.say("Pause.")
    for speaker in (card.bedroom, card.kitchen):
        assert "Back to Yes or No" in card.say("Bring the game in here.", speaker=speaker).text
    card.say("Yes.")
    assert card.faults == ["forbidden"]


@pytest.mark.parametrize("words", ["Quit.", "Menu.", "Let's play Guess Who.", "Turn the lights off.", "No."])
def test_nothing_else_that_the_other_room_says_takes_the_game(card, words):
    before = card.state.scene
    card.bedroom.ask("Hello.")
    assert not card.bedroom.ask(words).listens_again and card.state.scene == before


def test_speakers_with_no_name_are_told_apart_by_an_open_microphone(start, hold):
    home = start()
    home.kitchen.device = home.bedroom.device = None
    home.bedroom.conversation = "other"
    home.say("Let's play Guess Who.")
    hold(home.kitchen.microphone())
    assert "another room" in home.bedroom.ask("Start.").text
