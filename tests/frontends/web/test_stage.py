"""What has the screen: the board, the moments, and a phone's one large thing."""

from dataclasses import replace
from datetime import date

import pytest
from playwright.sync_api import expect

from tests.frontends.web.pages import (
    LAPTOP,
    PHONE,
    SIDEWAYS,
    TABLET,
    TELEVISION,
    catch_up,
    check,
    linger,
    out_of_sight,
    press,
    resize,
    scan,
    sit,
    type_in,
)
from tests.frontends.web.tables import served
from tests.sitting import BLUE, NAMES, RED, first_state
from voicegame.host.people.household import Household, Run
from voicegame.host.settings import Settings
from voicegame.players import COLOURS, COMPUTER, YOU, Player

SIX = tuple(
    Player(*each) for each in zip(COLOURS, ["adult"] * 6, ("Sam", "Sara", "Christopher", "", "Jo", "J"), strict=True)
)
SCREENS = (TABLET, (834, 1112), (1024, 768), (1280, 800), LAPTOP, TELEVISION)
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll("header *, #play *")]
  .filter((each) => each.offsetParent && [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize)).filter(Boolean))"""


@pytest.mark.parametrize(
    ("game", "choices", "pieces", "count"),
    [
        ("guess-who", {}, ".tile button", 24),
        ("guess-who", {"pair": (RED, BLUE)}, ".tile button", 48),
        ("yes-or-no", {"players": SIX}, ".track, .players li", 7),
        ("knockout", {"players": SIX}, ".fighters li", 6),
    ],
)
def test_the_whole_board_is_in_view_and_grows_with_the_screen(visit, tmp_path, game, choices, pieces, count):
    with served(tmp_path, first_state(game, **choices)) as game:
        page, heights = visit(game.url), {}
        for size in SCREENS:
            resize(page, size)
            expect(page.locator(pieces).locator("visible=true")).to_have_count(count)
            assert out_of_sight(page, pieces) == out_of_sight(page) == [], size
            heights[size] = page.locator(pieces).first.bounding_box()["height"]
        assert min(heights.values()) > 75
        assert heights[TELEVISION] > 1.4 * heights[LAPTOP]
        before = page.locator("#stage").bounding_box()["height"]
        page.locator("#options summary").click()
        page.get_by_label("Show captions").uncheck()
        expect(page.locator("#reply")).to_be_hidden()
        assert page.locator("#stage").bounding_box()["height"] > before


def test_counters_say_whose_they_are(visit, tmp_path):
    with served(tmp_path, first_state("yes-or-no", players=SIX)) as game:
        counters = visit(game.url).locator(".track .counter")
        expect(counters).to_have_count(6)
        letters = counters.evaluate_all("all => all.map((each) => each.dataset.letters)")
        assert letters == ["Sa", "Sr", "Ch", "Ye", "Jo", "Jr"]


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_a_phone_shows_one_large_thing_in_type_that_can_be_read(visit, tmp_path, size):
    def large(phone):
        catch_up(phone)
        assert out_of_sight(phone) == []
        assert phone.evaluate(SMALLEST_TYPE) >= 13
        (thing,) = phone.locator("#hand > * > *, .bling").locator("visible=true").all()
        box = thing.bounding_box()
        assert box["width"] * box["height"] > 0.25 * size[0] * size[1]
        return thing.inner_text()

    with served(tmp_path / "who", first_state("forbidden-guess-who"), lan=True) as game:
        phone = sit(scan(visit, game, size), "red")
        game.say("do they have glasses?")
        assert game.game.held[YOU] in large(phone)
        press(phone, "Board")
        assert out_of_sight(phone, ".tile button") == []
    with served(tmp_path / "out", first_state("knockout", players=SIX[:3]), lan=True) as game:
        colour = game.game.answerer.colour
        phone = sit(scan(visit, game, size), colour, game.game.answerer.name)
        assert "Your turn!" in large(phone)
        while len(game.game.still_in) == 3 or game.game.phase != "asking":
            mine = game.game.answerer.colour == colour
            game.say("ready" if game.game.phase != "asking" else "yes" if mine else f"thing {len(game.events)}")
        catch_up(phone)
        phone.clock.fast_forward(3000)
        assert "You’re out" in large(phone)


def test_a_lost_life_has_the_stage_but_not_the_captions_and_gives_way_to_the_next_question(visit, tmp_path):
    with served(tmp_path, first_state("knockout", players=SIX[:2])) as game:
        page, name = visit(game.url, motion="no-preference"), game.game.answerer.name
        expect(page.locator(".fighters li")).to_have_count(2)
        expect(page.locator(".moment")).to_have_count(0)
        linger(page)
        type_in(page, "oh yeah")
        expect(page.locator(".moment")).to_have_text(f"“Yeah!”{name}Lives: 1")
        expect(page.locator(".moment .heart.broken")).to_have_count(1)
        assert out_of_sight(page) == []
        page.emulate_media(reduced_motion="reduce")
        assert page.evaluate("document.getAnimations().length") == 0
        check(page)
        press(page, "Ready")
        expect(page.locator(".moment")).to_have_count(0)


@pytest.mark.parametrize("right", [True, False])
def test_both_cards_are_revealed_and_only_a_persons_win_has_confetti(visit, tmp_path, right):
    with served(tmp_path, first_state("guess-who", series=True)) as game:
        page, held = visit(game.url), game.game.held
        linger(page)
        game.say(f"Is it {held[COMPUTER] if right else min(game.game.board(YOU) - {held[COMPUTER]})}?")
        press(page, "Final answer")
        expect(page.locator(".moment .reveal b")).to_have_text([held[YOU], held[COMPUTER]])
        expect(page.locator(".confetti")).to_have_count(int(right))
        page.clock.fast_forward(100 * 6100)
        expect(page.locator(".moment")).to_have_count(0)


def test_the_days_scoreboard_follows_the_run_and_stays(visit, tmp_path):
    today = date.today().toordinal()
    household = Household(runs=(Run(today - 1, "Old", 30), Run(today, "Gran", 12), Run(today, "Mia", 0)))
    state = first_state("todays-challenge", players=SIX[:1], household=household, settings=Settings(played=NAMES))
    with served(tmp_path, replace(state, today=today)) as game:
        page = visit(game.url)
        linger(page)
        for words in ("toast", "yes"):
            type_in(page, words)
        press(page, "No challenge")
        rows = ["1Gran 12", "2Sam 1", "3Mia 0"]
        expect(page.locator(".moment .scores li")).to_have_text(rows)
        page.locator(".moment").click()
        expect(page.locator(".scores li:visible")).to_have_text(rows)
        check(page)
