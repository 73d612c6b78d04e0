"""The pages in Chromium."""

import json
import re
from dataclasses import replace
from itertools import product

from playwright.sync_api import expect

from tests.frontends.web.axe import violations
from tests.frontends.web.pages import (
    A_GLANCE,
    LAPTOP,
    PHONE,
    catch_up,
    check,
    out_of_sight,
    press,
    resize,
    scan,
    shows,
    sit,
    tap,
    type_in,
)
from tests.frontends.web.tables import served, until
from tests.games.toy.game import Counting
from tests.sitting import BLUE, NAMES, RED, casts, first_state
from voicegame.commands.paper import write_page
from voicegame.games.guess_who.cast import Cast
from voicegame.games.reader.cards import Card
from voicegame.games.reader.files import shipped_cards
from voicegame.games.yes_or_no.rules import Track
from voicegame.host.events import Buzzed, Joined, Typing
from voicegame.host.game import Order
from voicegame.host.people.household import Household, Member
from voicegame.host.settings import Settings
from voicegame.players import COLOURS, COMPUTER, YOU, Player

MARKUP = "<img src=x><b>Al</b>"
CARDS = tuple(Card(pile, "lunch", ("What did you eat?", "{answer}, was it?")) for pile in ("child", "adult"))


def enter(page, label):
    """On the control that has the keyboard's place."""
    expect(page.locator(":focus")).to_contain_text(label)
    page.clock.fast_forward(A_GLANCE)
    page.keyboard.press("Enter")
    catch_up(page)


def standing(page):
    return set(page.locator(".tile:not(.down) .name").all_text_contents())


def test_six_phones_play_a_whole_game_of_yes_or_no(visit, tmp_path):
    state = first_state(cards=CARDS, short=True)
    state = replace(
        state, wishes=replace(state.wishes, one_game=True), settings=replace(state.settings, played=("yes-or-no",))
    )
    with served(tmp_path, state, lan=True) as game:

        def act(action, *arguments):
            before = len(game.events)
            action(*arguments)
            until(lambda: any(not isinstance(event, Typing) for event in game.events[before:]))

        table = visit(game.url)
        expect(table.locator("#stage .invite .code")).to_have_text(f"{game.code[:3]} {game.code[3:]}")
        red = visit(game.lan_url, PHONE)
        red.get_by_label("Code", exact=True).fill("12")
        press(red, "Let me in")
        expect(red.get_by_role("alert")).to_contain_text("not the code")
        check(red)
        red.get_by_label("Code", exact=True).fill(game.code)
        press(red, "Let me in")
        red.get_by_label("Child").check()
        phones = {"red": sit(red, "red", MARKUP)}
        for colour in COLOURS[1:]:
            phone = scan(visit, game)
            expect(phone.locator("#colours [data-colour=red]")).to_be_disabled()
            assert game.code not in phone.url
            if colour == "blue":
                check(phone)
            phones[colour] = sit(phone, colour)
        expect(table.locator(".seated li")).to_have_count(6)
        expect(table.get_by_label("Name for red")).to_have_value(MARKUP)
        assert game.events[0] == Joined("red", MARKUP, "child")
        check(table, red)
        act(tap, red.get_by_role("button", name="Yes or No"))
        act(press, red, "Start")

        # Everyone gets through a card but green, who slips. Red and blue are on the Bling square by then.
        while not game.game.finished:
            if game.game.phase == "between":
                act(press, phones[game.game.answerer.colour], "Ready")
            answerer = game.game.answerer.colour
            shows("Your turn to answer", phones[answerer])
            if answerer == "green":
                for colour in ("red", "blue"):
                    expect(phones[colour].locator(".bling.live")).to_be_visible()
                expect(phones["yellow"].locator("#hand")).to_contain_text("Land on a white square")
                expect(table.locator("#seconds")).to_have_text(re.compile(r"\d"))
                check(table, red, phones["green"])
                assert out_of_sight(table) == out_of_sight(red) == []
                act(type_in, phones["green"], "yes")
                expect(red.locator("#heard")).to_have_text("Green: yes")
                assert out_of_sight(red) == []
                assert red.locator("#heard").bounding_box()["y"] < red.locator(".bling").bounding_box()["y"]
                act(tap, phones["blue"].locator(".bling"))
                game.put(Buzzed("red"))
                assert game.game.squares == {"red": 1, "blue": 2}
                expect(table.locator("[data-player=blue]")).to_contain_text("Square 2")
                check(table, red)
                continue
            for reply in ("soup", "it was"):
                act(type_in, phones[answerer], reply)
                if game.game.phase == "beat":
                    game.time_out()
        shows("That’s the game. Any challenge?", table)
        act(press, red, "Challenge")
        shows("Blue’s answer: fault, or fair?", table, red)
        act(press, table, "Fair")
    assert game.game.winner == "blue"
    assert [event.colour for event in game.events if isinstance(event, Buzzed)] == ["blue", "red"]
    for colour, page in {**phones, None: table}.items():
        shows("You win!" if colour == "blue" else "Blue wins!", page)
        expect(page.locator("#notice")).to_contain_text("Game over")
        expect(page.locator("[data-player=red] b")).to_have_text(MARKUP)
        assert page.locator("img[src=x]").count() == 0
    check(table, red)


def test_guess_who_is_played_to_the_reveal_by_keyboard(visit, tmp_path):
    with served(tmp_path, first_state("guess-who")) as game:
        table, narrow = visit(game.url, motion="no-preference"), visit(game.url, PHONE)
        expect(table.locator("#stage .card .name")).to_have_text([game.game.held[YOU]])
        check(narrow)
        enter(table, "Ask a question")
        check(table)
        table.get_by_role("button", name="Glasses?").focus()
        enter(table, "Glasses?")
        shows("Your turn to answer", table, narrow)
        assert standing(table) == game.game.board(YOU)
        assert table.locator("#announcer").text_content() == ""
        check(narrow)

        table.locator("#options summary").press("Enter")
        for option in ("screen reader", "Describe every face"):
            table.get_by_label(option).press("Space")
        expect(table.locator(".tile .looks").first).to_be_visible()
        table.keyboard.press("Escape")
        table.get_by_role("button", name=(answer := "Yes" if game.game.truth() else "No"), exact=True).focus()
        enter(table, answer)
        shows("Your turn to ask", table)
        expect(table.locator("#announcer p")).not_to_have_count(1)
        expect(table.locator(":focus")).to_have_text("Ask a question")

        hidden, names = game.game.held[COMPUTER], game.game.setup.cast.names
        table.locator(".tile button").first.focus()
        for _ in range(names.index(hidden)):
            table.keyboard.press("ArrowRight")
        enter(table, hidden)
        enter(table, f"Is it {hidden}?")
        shows(f"{hidden}: final answer?", table, narrow)
        press(narrow, "Board")
        check(narrow)
        tap(narrow.locator(".tile button").first)
        check(narrow)
        narrow.keyboard.press("Escape")
        enter(table, "Final answer")
        shows("You win!", table)
    expect(table.locator("#stage .card .name")).to_have_text([game.game.held[YOU], hidden])
    expect(table.locator("#notice")).to_contain_text("Game over")
    table.emulate_media(reduced_motion="reduce")
    assert table.evaluate("document.getAnimations().filter((one) => one instanceof CSSAnimation).length") == 0
    check(table, narrow)


def test_two_phones_hold_secret_cards_and_get_them_back(visit, tmp_path):
    with served(tmp_path, first_state("guess-who", pair=(RED, BLUE), cast=casts()[1], series=True), lan=True) as game:
        table, red = visit(game.url), sit(scan(visit, game), "red")
        blue, frames = scan(visit, game), []
        blue.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        blue.reload()
        sit(blue, "blue")
        until(lambda: game.game.dealt)
        cards = game.game.held
        for colour, page in (("red", red), ("blue", blue)):
            expect(page.locator("#hand .card .name")).to_have_text([cards[colour]])
            assert standing(page) == game.game.board(colour)
        expect(table.locator(".tile:not(.down)")).to_have_count(48)
        check(table, blue)

        # A phone sleeps, and wakes with its seat and its card.
        red.goto("about:blank")
        expect(table.get_by_role("button", name="Asleep: Red")).to_be_visible()
        red.goto(game.lan_url)
        expect(red.locator("#hand .card .name")).to_have_text([cards["red"]])

        # It loses its pass. The table frees the seat, and the card is dealt afresh rather than shown twice.
        red.context.clear_cookies()
        red.goto("about:blank")
        red.goto(f"{game.lan_url}#{game.code}")
        expect(red.locator("#colours [data-colour=red]")).to_be_disabled()
        press(table, "Asleep: Red", "Free Red’s seat")
        sit(red, "red")
        expect(red.locator(".card").first).to_contain_text("Hidden")
        check(red)
        press(red, "New cards")
        tap(red.locator("#closer .main"))
        expect(red.locator("#hand .card .name")).to_have_count(1)
        expect(red.locator("#hand .card .name")).to_have_text([game.game.held["red"]])
        sides = [side for frame in frames for side in json.loads(frame)["view"]["guess_who"]["sides"]]
        assert {side["colour"] for side in sides if side["card"]} == {"blue"}


def test_a_human_reader_has_the_card_and_the_answerer_does_not(visit, tmp_path):
    state = first_state("yes-or-no", players=(RED, BLUE), human_reader=True, cards=CARDS)
    with served(tmp_path, state, lan=True) as game:
        table, red, blue = visit(game.url), sit(scan(visit, game), "red"), sit(scan(visit, game), "blue")
        for page in (table, blue):
            expect(page.locator(".reading li:visible")).to_have_text(
                ["What did you eat?", "[their last answer], was it?"]
            )
        shows("Your turn to answer", red)
        assert "What did you eat" not in red.content()
        check(table, blue)
        press(blue, "Made it")
        expect(table.locator("[data-player=red]")).to_contain_text("Square 1")
        red.locator("#options summary").click()
        check(red)
        press(red, "Give up my colour")
        check(red)
        press(red, "Give it up")
        sit(red, "green")
        expect(table.locator("[data-player]")).to_have_count(2)
        expect(table.locator("[data-player=green]")).to_contain_text("At the start")
        check(red)


def test_standby_the_menu_a_streak_and_the_forbidden_game(visit, tmp_path):
    state = first_state(standby=True)
    with served(tmp_path, state) as game:
        page = visit(game.url, PHONE)
        game.say("a private remark")
        for button, status in (
            (None, "Asleep. Say “hey voice game”."),
            ("Wake up", "What shall we play?"),
            ("Yes or No", "Who is playing?"),
            ("Just me", "Ready for Yes or No?"),
            ("Start", "Would you like the rules?"),
            ("No", "Would you like a practice round?"),
            ("No", "Your turn to answer"),
            ("Pause", "Paused"),
            ("Another game", "What shall we play?"),
        ):
            if button:
                press(page, button)
            shows(status, page)
            assert "private" not in page.content()
            assert out_of_sight(page) == []
            check(page)
        for words in ("forbidden guess who, easy, secret", "start", "start"):
            game.say(words)
        expect(page.locator(".bling")).to_be_enabled()
        check(page)


def test_a_cast_of_240_with_columns_that_cannot_be_drawn(visit, tmp_path):
    rows = tuple(product(("man", "woman"), ("<b>cat", "dog", "fish", "rat"), ("red", "black", "blond"), "0123456789"))
    names = tuple(f"<i>Anastasia-Wilhelmina {number}" for number in range(len(rows)))
    cast = Cast("many", names, ("gender", "pet", "hair", "age"), rows)
    with served(tmp_path, first_state("guess-who", cast=cast)) as game:
        page = visit(game.url, PHONE)
        expect(page.locator(".tile")).to_have_count(240)
        expect(page.locator(".tile").last).to_contain_text(names[-1])
        expect(page.locator(".tile .extras").last).to_contain_text("rat")
        for question in ("do they have a dog", "check my card", "do they have red hair"):
            game.say(question)
        page.locator("#options summary").click()
        page.get_by_label("Hide flipped faces").check()
        page.keyboard.press("Escape")
        press(page, "Board")
        expect(page.locator(".tile:visible")).to_have_count(len(game.game.board(YOU)))
        check(page)


def test_paper(visit, tmp_path):
    file = tmp_path / "paper.html"
    write_page(casts()[0], shipped_cards()[::20], Track(6, (2, 4)), file)
    page = visit(file.as_uri(), PHONE)
    check(page)
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
    smallest = (
        "Math.min(...[...document.querySelectorAll('main *')].map((e) => parseFloat(getComputedStyle(e).fontSize)))"
    )
    assert page.evaluate(smallest) >= 24
    lines = "name => name.getBoundingClientRect().height / parseFloat(getComputedStyle(name).lineHeight)"
    resize(page, LAPTOP)
    page.locator(".faces h3").first.evaluate("name => (name.textContent = 'Christopher-James')")
    assert round(page.locator(".faces h3").first.evaluate(lines)) == 1
    page.get_by_label("The track", exact=True).uncheck()
    expect(page.locator("#track")).to_be_hidden()
    # The checker does find a fault when there is one.
    page.evaluate("document.images[0].removeAttribute('alt')")
    assert [found[0] for found in violations(page)] == ["image-alt"]


def test_a_game_that_is_only_added_to_the_list_is_played_on_the_page(visit, tmp_path):
    state = first_state(settings=Settings(played=("counting",)))
    fixtures = replace(state.fixtures, games=(*state.fixtures.games, Counting()))
    state = replace(state, fixtures=fixtures, wishes=replace(state.wishes, orders=(*state.wishes.orders, Order())))
    with served(tmp_path, state) as game:
        table = visit(game.url)
        expect(table.locator(".tile-of-game").last).to_have_attribute("data-about", "One, two, three.")
        for label in ("Counting", "Start", "1", "2", "Undo"):
            press(table, label)
        expect(table.locator(".tally")).to_have_text("(1)")
        expect(table.locator(".tally")).to_have_css("font-size", "48px")
        press(table, "2")
        press(table, "3")
        shows("At 3", table)


def test_a_game_is_set_up_by_touch(visit, tmp_path):
    household = Household((Member("Gran", games=3, wins=2),))
    with served(tmp_path, first_state(settings=Settings(played=NAMES), household=household)) as game:
        table = visit(game.url)
        expect(table.locator(".wins")).to_contain_text("Gran 2")
        press(table, "+ Gran")
        for count, name in enumerate(("Sam", "quit", "Mia"), 2):
            table.get_by_label("New player’s name").fill(name)
            press(table, "Add")
            expect(table.locator(".seats li")).to_have_count(count)
        table.get_by_label("Name for blue").fill("Sammy")
        table.keyboard.press("Enter")
        press(table, "How names are said")
        table.get_by_label("Say Mia as").fill("my-a")
        check(table)
        press(table, "Try it: Mia", "Close")
        assert game.table.aloud("Mia") == "my-a"
        for label in ("Remove quit", "Mia: Child", "Guess Who", "Sammy: Plays", "Mia: Plays", "Monsters", "Eight"):
            press(table, label)
        expect(table.get_by_role("button", name="Eight")).to_have_attribute("aria-pressed", "true")
        check(table)
        press(table, "Start")
        shows("Mia asks", table)
        assert game.game.people == (Player("yellow", "child", "Mia"), Player("blue", "adult", "Sammy"))
        assert (game.game.setup.cast.title, len(game.game.setup.cast.names)) == ("monsters", 8)
        for label in ("Pause", "Another game", "1. Guess Who: Gran, Sammy and Mia"):
            press(table, label)
        shows("Mia asks", table)
