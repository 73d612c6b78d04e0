"""Games, turn by turn."""

from dataclasses import replace

import numpy as np
import pytest

from scripts.speaker import Refused
from tests.frontends.wyoming.house import HUM
from tests.games.game_night.family import Family
from tests.sitting import BLUE, GREEN, RED, Sitting, first_state
from voicegame.frontends import text
from voicegame.frontends.wyoming import limits
from voicegame.games import GAMES
from voicegame.games.guess_who import rules as guess_who
from voicegame.host import timing
from voicegame.host.events import Buzzed, Heard, Joined, Typing
from voicegame.host.page import PageWords
from voicegame.host.state import Paused, Playing, Standby
from voicegame.host.views import shown_to

OFFERED = [game for game in GAMES if game.offered]
# Sound is slow, and between them these have every kind of wait.
ALOUD = ("guess-who", "yes-or-no", "catch-the-host")


def unhummed(sound, rate):
    """The seconds that hold anything but the voice."""
    frames = sound[: len(sound) // 441 * 441].reshape(-1, 441) * np.hanning(441)
    power = np.abs(np.fft.rfft(frames)) ** 2
    return (power[:, np.fft.rfftfreq(441, 1 / rate) > 4 * HUM].sum(axis=1) > 1).sum() * 441 / rate


def sensible(home, family, turn):
    """None where the table would only wait."""
    if home.listen.expect in ("command", "bling"):
        return None
    if home.listen.expect == "reply":
        return "Yes." if turn % 3 == 2 else f"Thing {turn}."
    return home.good_move() if isinstance(home.game, guess_who.Rules) else family.move(home)[1]


@pytest.mark.parametrize(
    ("game", "typed"),
    [*((game, True) for game in OFFERED), *((game, False) for game in OFFERED if game.name in ALOUD)],
    ids=lambda each: getattr(each, "name", "typed" if each else "aloud"),
)
def test_every_game_is_played_to_the_end_on_one_wake_word(start, game, typed):
    home, family = start(players=(RED, BLUE, GREEN)[: max(game.fewest, 1)], short=True), Family(1)
    say = home.kitchen.ask if typed else home.say
    say(f"Let's play {PageWords(game.prompts)('game.title')}.")
    reply = say("Start.")
    assert home.state.scene.game is game
    for turn in range(300):
        if not isinstance(home.state.scene, Playing):
            break
        if (words := sensible(home, family, turn)) is None and typed:
            words = "Ready." if home.listen.expect == "command" else "Next."
            assert words[:-1].lower() in reply.text.lower()
        reply = say(words) if words else say()
        assert reply.listens_again and any(map(str.isalpha, reply.text))
    assert home.game.finished and not say("Quit.").listens_again


def test_listening_is_logged_when_the_speaker_listens_and_not_before(card):
    before = len(card.logged("listening"))
    card.later(5)
    assert len(card.logged("listening")) == before
    with card.kitchen.microphone():
        assert [event["expect"] for event in card.logged("listening")[before:]] == ["reply"]


def test_the_answer_timer_and_the_wait_between_cards_go_by_the_sound(card):
    allowed = card.listen.seconds
    card.say()
    assert card.faults == ["slow"] and allowed < card.seconds < allowed + 0.6
    allowed = card.listen.seconds
    card.say()
    assert card.listen.player == "blue" and allowed < card.seconds < allowed + 0.6


def test_an_answer_begun_in_time_counts(card):
    with card.kitchen.microphone() as line:
        line.keep_quiet(card.listen.seconds - 0.6)
        card.speak(line, "Cake.")
        line.keep_quiet()
    card.kitchen.ask(line.words)
    assert line.words == "Cake." and not card.faults and card.game.round.asked == 1


def test_the_bell_is_in_the_sound_and_a_challenge_plays_the_answer_back(card):
    assert unhummed(*card.kitchen.sound(card.say("Cake.").stamped)) == 0
    assert unhummed(*card.kitchen.sound(card.say("Yes.").stamped)) > 0.2
    assert unhummed(*card.kitchen.sound(card.say("Challenge.").stamped)) > 0.2
    card.say("Fair.")
    assert card.logged("undone") and card.listen.player == "red"


def test_the_same_words_have_another_text_when_they_sound_different(start):
    home = start("Guess Who")
    replies = {}
    for change in ("Faster.", "Quieter.", "Slower.", "Louder."):
        home.say(change)
        replies[change] = home.say("Pause.")
        home.say("Carry on.")
    home.say("Faster.")
    assert home.say("Pause.") == replies["Faster."]
    assert len({reply.text for reply in replies.values()}) == 1
    assert len({reply.stamped for reply in replies.values()}) == 4
    fast, quiet, slow, usual = (home.kitchen.sound(reply.stamped)[0] for reply in replies.values())
    assert len(fast) == len(quiet) < len(slow) == len(usual) and quiet.max() < 0.8 * fast.max()


def test_other_text_is_spoken_but_a_forgotten_reply_is_not(card):
    assert len(card.kitchen.sound("Dinner is ready.")[0]) > 1000
    with pytest.raises(Refused, match="too old"):
        card.kitchen.sound("Another run's" + card.opening.stamped)


def test_the_beat_for_a_bling_is_in_the_same_stream_as_the_answer(bling):
    bling.say("Yes.", "Bling red.")
    assert bling.faults == ["forbidden"] and bling.game.square("red") == 2
    assert [event["expect"] for event in bling.logged("listening")[-2:]] == ["reply", "bling"]


def test_a_beat_that_nobody_rings_in_passes(bling):
    assert bling.say("Cake.").text.endswith("?")
    assert bling.listen.expect == "reply" and bling.game.round.asked == 1


def test_a_phone_rings_in_the_beat(bling):
    with bling.kitchen.microphone() as line:
        bling.speak(line, "Yes.")
        while bling.listen.expect != "bling":
            line.keep_quiet(0.1)
        bling.press(Buzzed("red", bling.listen.prompt))
        line.keep_quiet()
    assert "Red" in bling.kitchen.ask(line.words).text and bling.game.square("red") == 2


def test_a_home_assistant_that_ends_the_turn_itself_still_gets_the_beat(bling):
    with bling.kitchen.microphone() as line:
        bling.speak(line, "Yes.")
        line.stop()
    reply = bling.kitchen.ask(line.words)
    assert line.words == "Yes." and reply.listens_again and len(bling.kitchen.sound(reply.stamped)[0]) > 1000
    bling.say("Bling red.")
    assert bling.game.square("red") == 2


def test_text_has_no_timer_and_is_asked_for_its_bling(bling):
    bling.kitchen.ask("Cake.")
    bling.kitchen.ask("Next.")
    bling.later(timing.DOZE - 1)
    assert "Bling" in bling.kitchen.ask("Yes.").text and not bling.faults
    bling.kitchen.ask("Bling red.")
    assert bling.faults == ["forbidden"] and bling.game.square("red") == 2


def test_side_talk_does_not_end_the_turn(card):
    card.say("Yes.")
    card.say("Pause.")
    card.say("Has anybody fed the cat today?", "Carry on.")
    assert isinstance(card.state.waiting, Playing)


def test_a_pause_lets_the_speaker_go_and_carry_on_brings_it_back(card):
    card.say("Pause.")
    assert not card.say().listens_again and card.seconds < limits.QUIET + 1
    assert card.say("Carry on.").listens_again and card.listen.expect == "reply" and not card.faults


def test_a_game_that_is_left_is_put_by_and_carries_on_from_the_menu(card):
    card.say("Cake.")
    moves = card.game.moves
    card.later(timing.DOZE + 1)
    assert isinstance(card.state.scene, Standby)
    card.say("Carry on.", speaker=card.bedroom)
    assert card.listen.expect == "reply" and card.game.moves == moves


def test_a_false_wake_starts_no_timer(card):
    card.say("Yes.")
    card.later(100)
    card.say()
    assert isinstance(card.state.waiting, Paused) and len(card.logged("card")) == 1


def test_a_wake_word_alone_opens_the_menu_and_nags_no_empty_room(start):
    home = start()
    assert "Guess Who" in home.say().text and home.seconds < limits.QUIET_AFTER_WAKE + 1
    assert not home.say().listens_again


def test_the_sound_cards_wake_phrase_is_never_given(card):
    assert "Wake me" in card.say("Referee, quit.").text
    assert "wake word" in shown_to(card.state, None).status


@pytest.mark.parametrize(("game", "words"), [(None, "help"), ("guess-who", "help"), ("yes-or-no", "referee rules")])
def test_long_lines_are_shorter_where_nobody_can_interrupt(game, words):
    state = first_state(game)
    on_speaker = replace(state, fixtures=replace(state.fixtures, smart_speaker=True))
    assert len(Sitting(state=on_speaker).say(words)) < 0.7 * len(Sitting(state=state).say(words))


def test_a_typed_answer_is_replied_to_on_the_speaker(card):
    with card.kitchen.microphone() as line:
        card.press(Heard("Yes.", seat="red"))
        line.keep_quiet(0.5)
    assert "yes" in card.kitchen.ask(line.words).text and card.faults == ["forbidden"]


def test_a_press_while_the_host_speaks_is_replied_to_as_soon_as_the_speaker_listens(card):
    card.press(Heard("Yes.", seat="red"))
    assert "yes" in card.say().text and card.seconds < 0.5


def test_words_that_a_phone_has_overtaken_answer_nothing(card):
    with card.kitchen.microphone() as line:
        card.speak(line, "Yes.")
        line.keep_quiet()
    card.press(Heard("Cake.", seat="red"))
    assert card.kitchen.ask(line.words).text.endswith("?") and not card.faults


def test_typing_on_a_phone_stops_the_timer(card):
    with card.kitchen.microphone() as line:
        allowed = card.listen.seconds
        card.press(Typing("red"))
        line.keep_quiet(allowed + 2)
    assert line.words is None


def test_a_phone_that_joins_does_not_cut_a_player_off(card):
    with card.kitchen.microphone() as line:
        card.press(Joined(GREEN.colour))
        card.speak(line, "Yes.")
        line.keep_quiet()
    card.kitchen.ask(line.words)
    assert card.faults == ["forbidden"] and len(card.state.players) == 3


def test_a_page_plays_on_with_no_speaker_but_only_once_it_is_used(card, monkeypatch):
    monkeypatch.setattr(text, "monotonic", lambda: card.now)
    card.table.watched = True
    card.say("Yes.")
    for _ in range(2):
        card.later(100)
    assert len(card.logged("card")) == 1
    card.press(Heard("Ready."))
    card.press(Heard("Yes.", seat="blue"))
    card.later(10)
    assert len(card.logged("card")) == 3 and card.logged("said")[-1]["text"].endswith("?")
