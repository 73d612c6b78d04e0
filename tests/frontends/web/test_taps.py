"""A press is never dropped, and never does what another button would have."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.frontends.web.pages import (
    A_GLANCE,
    PHONE,
    TABLET,
    catch_up,
    choose,
    double_tap,
    middle,
    named,
    press,
    redraw,
    resize,
    says_why,
    scan,
    shows,
    sit,
    stop_the_clock,
    tap,
    type_in,
)
from tests.frontends.web.tables import served, until
from tests.sitting import BLUE, GREEN, NAMES, RED, first_state
from voicegame.games.reader.cards import Card
from voicegame.host.events import Buzzed, Heard, Joined
from voicegame.host.settings import Settings
from voicegame.players import Player

CARDS = (Card("adult", "lunch", ("What did you eat?",)),)
SAM = Player("red", "child", "Sam")


def land_late(page, game, control, change):
    """The finger sets off for this control, the game moves on, and it lands 0.6 s later by the page's clock."""
    expect(control).to_be_visible()
    stop_the_clock(page)
    place = middle(control, across=0.3)
    change()
    redraw(page)
    page.clock.run_for(600)
    before = len(game.events)
    page.mouse.click(*place)
    page.clock.resume()
    catch_up(page)
    return game.events[before:]


def racing(**choices):
    return first_state("yes-or-no", players=(RED, BLUE, GREEN), cards=CARDS, short=True, **choices)


def get_two_to_the_bling_square(game):
    for words in ("soup", "ready", "stew", "", "ready"):
        game.say(words) if words else game.time_out()
    assert game.game.may_ring == ("red", "blue")


@pytest.mark.parametrize("size", [TABLET, PHONE])
def test_a_late_ready_is_not_made_it(visit, tmp_path, size):
    with served(tmp_path, racing(human_reader=True)) as game:
        page = visit(game.url, size)
        game.say("too slow")
        assert land_late(page, game, named(page, "Ready"), game.time_out) == []
        says_why(page, "Press again for “Made it”")
        press(page, "Made it")
        assert game.game.squares == {"blue": 1}


def test_the_losers_bling_is_no_challenge_and_a_late_challenge_no_rematch(visit, tmp_path):
    state = racing()
    with served(tmp_path, replace(state, wishes=replace(state.wishes, one_game=False)), lan=True) as game:
        red = sit(scan(visit, game), "red")
        get_two_to_the_bling_square(game)
        game.say("yes")
        assert land_late(red, game, red.locator(".bling"), lambda: game.put(Buzzed("blue"))) == []
        says_why(red, "Too late")
        while not game.game.finished:
            game.say(f"thing {len(game.events)}") if game.game.phase == "asking" else game.time_out()
        shows("That’s the game. Any challenge?", red)
        assert land_late(red, game, named(red, "Challenge"), game.time_out) == []
        says_why(red, "Too late: “Challenge”")
        expect(named(red, "Play again")).to_be_visible()


def test_yes_to_one_question_is_not_yes_to_the_next_by_finger_or_by_key(visit, tmp_path):
    with served(tmp_path, first_state("guess-who", step="ready")) as game:
        page = visit(game.url)
        press(page, "Start")
        assert land_late(page, game, named(page, "Yes"), lambda: game.say("no")) == []
        says_why(page, "Press again for “Yes”")
        page.keyboard.press("Tab")
        stop_the_clock(page)
        game.say("no")
        until(lambda: page.clock.run_for(0) or page.locator(":focus").text_content() == "Ask a question")
        page.keyboard.press("Enter")
        expect(page.locator("#sheet")).to_be_hidden()
        page.clock.run_for(A_GLANCE)
        page.keyboard.press("Enter")
        expect(page.locator("#questions")).to_be_visible()


def test_controls_keep_their_places_through_a_card_a_beat_and_a_bell(visit, tmp_path):
    places = """() => [...document.querySelectorAll("header > button, :is(#always, #tools, #blings) button")]
      .filter((each) => each.offsetParent).map((each) => [each.dataset.key ?? each.id, each.getBoundingClientRect()])
      .map(([key, { x, y, width }]) => [key, [x, y, width].join()])"""
    with served(tmp_path, racing()) as game:
        page, seen = visit(game.url), set()
        for words in ("soup", "ready", "stew", "", "ready", "yes", "", "pause", "carry on"):
            game.say(words) if words else game.time_out()
            catch_up(page)
            seen |= set(map(tuple, page.evaluate(places)))
        assert {"Challenge", "Undo", "Pause", "bling red"} < dict(seen).keys()
        assert len(seen) == len(dict(seen))


def test_a_bling_just_after_closing_talk_counts_and_a_dead_one_says_why(visit, tmp_path):
    with served(tmp_path, racing(), lan=True) as game:
        table, red = visit(game.url), sit(scan(visit, game), "red")
        get_two_to_the_bling_square(game)
        tap(table.get_by_role("button", name="Bling! Green"))
        says_why(table, "watch your words")
        press(red, "Talk")
        type_in(table, "yes")
        type_in(table, "I mean soup")
        says_why(table, "moment for a Bling")
        expect(table.get_by_label("Type instead of speaking")).to_have_value("I mean soup")
        stop_the_clock(red)
        red.mouse.click(*middle(named(red, "Close")))
        red.touchscreen.tap(*middle(red.locator(".bling")))
        until(lambda: game.game.square("red") == 2)
        assert [event.colour for event in game.events if isinstance(event, Buzzed)] == ["red"]


def test_names_that_are_still_being_typed_count_and_so_does_the_tap_after_them(visit, tmp_path):
    state = first_state("yes-or-no", step="ready", players=(RED,), settings=Settings(played=NAMES))
    with served(tmp_path, state) as game:
        page = visit(game.url)
        page.get_by_label("Name for red").fill("Sa")
        game.put(Joined("blue", "Mia"))
        catch_up(page)
        page.keyboard.type("m")
        page.clock.fast_forward(A_GLANCE)
        # A slow press: the game has taken the new name before the finger lifts.
        page.mouse.move(*middle(named(page, "Red: Child")))
        page.mouse.down()
        until(lambda: game.table.state.players[0].name == "Sam")
        page.mouse.up()
        page.get_by_label("New player’s name").fill("Dana")
        press(page, "Start")
        assert game.game.players == (SAM, Player("blue", name="Mia"), Player("green", name="Dana"))


def test_a_seat_is_neither_taken_nor_given_up_by_one_tap(visit, tmp_path):
    with served(tmp_path, first_state("yes-or-no", players=(SAM, BLUE)), lan=True) as game:
        phone = scan(visit, game)
        phone.get_by_label("Your name").fill("Dana")
        double_tap(phone.locator("#colours [data-colour=red]"))
        expect(phone.locator("#closer")).to_contain_text("Red is Sam’s. Is that you?")
        assert game.events == []
        press(phone, "That’s me")
        assert (game.game.players, game.table.state.seats.phones) == ((SAM, BLUE), {"red"})
        choose(phone, "Give up my colour")
        expect(phone.locator("#closer")).to_contain_text("lose your place")
        press(phone, "Cancel")
        assert game.game.players == (SAM, BLUE)
    with served(tmp_path / "again", first_state("yes-or-no", players=(SAM, BLUE)), lan=True) as game:
        sit(scan(visit, game), "red", "Sam")
        assert game.game.players == (SAM, BLUE)


def test_after_a_restart_a_phone_brings_back_its_player_as_they_last_were(visit, tmp_path):
    with served(tmp_path, first_state(), lan=True) as game:
        phone = sit(scan(visit, game), "red", "Sma")
        table = visit(game.url)
        table.get_by_label("Name for red").fill("Sam")
        press(table, "Sma: Child")
        catch_up(phone)
    with served(tmp_path, first_state(), lan=True, port=game.port) as again:
        phone.reload()
        assert until(lambda: again.table.state.players) == (SAM,)


def test_a_phone_that_has_slept_is_warned(visit, tmp_path):
    hidden = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with served(tmp_path, racing(), lan=True) as game:
        phone = scan(visit, game)
        expect(phone.locator("#lobby")).to_contain_text("locks itself")
        sit(phone, "red").evaluate(hidden, True)
        phone.clock.fast_forward(30_000)
        phone.evaluate(hidden, False)
        says_why(phone, "was asleep")


def test_guess_shows_the_faces_that_are_left(visit, tmp_path):
    with served(tmp_path, first_state("guess-who")) as game:
        page = visit(game.url)
        game.say("do they have glasses?")
        game.say("check my card")
        resize(page, TABLET)
        double_tap(named(page, "Guess"))
        assert set(page.locator(".picking .name:visible").all_text_contents()) == game.game.board("you")
        tap(page.locator(".picking button").first)
        assert isinstance(game.events[-1], Heard)
        shows(f"{game.game.guess}: final answer?", page)
