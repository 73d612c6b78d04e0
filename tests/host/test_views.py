"""A view keeps a secret if it is the same whatever the secret is."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

import voicegame
from tests.sitting import BLUE, GREEN, RED, Sitting, rules_of, with_rules
from voicegame.bundle import bundled, read_toml
from voicegame.games.guess_who.rules import Dealt
from voicegame.games.reader.rules import Fault
from voicegame.host.events import Joined
from voicegame.host.moments import moments
from voicegame.host.page import words
from voicegame.host.state import Menu, Standby
from voicegame.host.views import ONLOOKER, view
from voicegame.players import COMPUTER, YOU, IllegalMove

SEATS = (None, "red", "blue", "green", ONLOOKER)


def on_phones(game="guess-who", **choices):
    table = Sitting(game, pair=(RED, BLUE), **choices)
    table.send(Joined("red"))
    table.send(Joined("blue"))
    assert table.game.dealt
    return table


def other_worlds(state, player):
    """The same game, with each other card for this player that fits all that has been said."""
    game = rules_of(state)
    at = max(index for index, move in enumerate(game.moves) if isinstance(move, Dealt))
    for name in game.setup.cast.everyone - {game.held[player]}:
        deal = replace(game.moves[at], held=tuple({**game.held, player: name}.values()))
        try:
            other = game.replay([*game.moves[:at], deal, *game.moves[at + 1 :]])
        except IllegalMove:
            continue
        if other.phase == game.phase:
            yield with_rules(state, other)


def assert_hidden(state, player, seats, withheld=False):
    worlds = list(other_worlds(state, player))
    for seat in seats:
        seen = view(state, seat, withheld)
        assert all(view(world, seat, withheld) == seen for world in worlds)
    return len(worlds)


def sides(state, seat):
    return {side["colour"]: side for side in view(state, seat)["guess_who"]["sides"]}


@pytest.mark.parametrize("game", ["guess-who", "forbidden-guess-who"])
@pytest.mark.parametrize("seed", range(3))
def test_nobody_can_tell_the_computers_card_before_the_reveal(game, seed):
    table, compared = Sitting(game, seed=seed, level="easy"), 0
    while not table.over:
        compared += assert_hidden(table.state, COMPUTER, (None, "red"))
        assert sides(table.state, None)[YOU]["card"] == table.game.held[YOU]
        assert set(sides(table.state, None)[YOU]["up"]) == table.game.board(YOU)
        table.say(table.good_move())
    assert compared > 30
    assert sides(table.state, None)[COMPUTER]["card"] == table.game.held[COMPUTER]


@pytest.mark.parametrize("seed", range(2))
def test_a_card_on_a_phone_is_hidden_from_every_other_seat(seed):
    table, compared = on_phones(seed=seed), 0
    while not table.over:
        for player in ("red", "blue"):
            compared += assert_hidden(table.state, player, [seat for seat in SEATS if seat != player])
            assert_hidden(table.state, player, [player], withheld=True)
            own = sides(table.state, player)[player]
            assert (own["card"], set(own["up"])) == (table.game.held[player], table.game.board(player))
        table.say(table.good_move())
    assert compared > 60
    assert {colour: side["card"] for colour, side in sides(table.state, None).items()} == table.game.held


def test_a_series_shows_the_last_reveal_until_the_first_answer():
    table = Sitting("guess-who", series=True)
    hidden = table.game.held[COMPUTER]
    table.say(f"Is it {hidden}?", "final answer")
    revealed = view(table.state, None)["guess_who"]["last_game"]["cards"]
    assert ("Computer’s card", hidden) in [(each["card_title"], each["card"]) for each in revealed]
    assert assert_hidden(table.state, COMPUTER, [None])
    assert sides(table.state, None)[YOU]["wins"] == 1
    table.say(table.good_move())
    assert view(table.state, None)["guess_who"]["last_game"] is None


def test_a_swapped_card_is_not_taken_for_last_games():
    table = Sitting("guess-who", series=True)
    table.say(f"Is it {table.game.held[COMPUTER]}?", "final answer", "give me a new card")
    assert view(table.state, None)["guess_who"]["last_game"] is None


def test_a_saved_game_is_not_shown_at_the_menu_or_in_standby():
    table = on_phones()
    for scene in (Menu(), Standby()):
        assert "guess_who" not in view(replace(table.state, saved=(table.state.scene,), waiting=scene), "red")


def test_the_computers_slip_does_not_show():
    state = Sitting("forbidden-guess-who", level="easy").state
    assert view(state, None)["bling"]
    assert view(with_rules(state, replace(rules_of(state), slipped=True)), None) == view(state, None)


def racing(age="adult"):
    table = Sitting("yes-or-no", players=(replace(RED, age=age), BLUE, GREEN))
    table.state = with_rules(table.state, replace(table.game, squares={"blue": 2}))
    return table


@pytest.mark.parametrize("age", ["adult", "child"])
def test_the_beat_looks_the_same_after_any_reply(age):
    seen = []
    for reply in ("pancakes", "yes", "I don't know", "if you like", None):
        table = racing(age)
        table.say(reply) if reply else table.wait()
        assert table.game.phase == "beat"
        seen.append([view(table.state, seat) for seat in SEATS])
    assert all(views == seen[0] for views in seen)


def test_only_those_who_may_ring_have_a_live_button():
    state = racing().state
    live = {seat: [(one["colour"], one["live"]) for one in view(state, seat)["bling"]] for seat in SEATS}
    assert live == {
        None: [("red", False), ("blue", True), ("green", False)],
        "red": [("red", False)],
        "blue": [("blue", True)],
        "green": [("green", False)],
        ONLOOKER: [],
    }


@pytest.mark.parametrize(("human_reader", "readers"), [(False, set()), (True, {None, "green"})])
def test_only_a_human_reader_gets_the_questions(human_reader, readers):
    table = Sitting("yes-or-no", players=(RED, BLUE, GREEN), human_reader=human_reader)
    longest = max((piece for line in table.game.round.card.questions for piece in line.split("{answer}")), key=len)
    assert {seat for seat in SEATS if json.dumps(longest)[1:-1] in json.dumps(view(table.state, seat))} == readers


def test_a_latecomer_plays_and_a_phone_names_its_seat():
    table = Sitting("yes-or-no", players=(RED, BLUE))
    table.send(Joined("green", "Jo"))
    table.send(Joined("red", "Sam"))
    assert view(table.state, "purple")["watching"]
    assert not view(table.state, "green")["watching"]
    assert view(table.state, None)["status"] == "Sam answers"
    assert view(table.state, "red")["status"] == "Your turn to answer"


@pytest.mark.parametrize(("game", "key"), [("yes-or-no", "yes_or_no"), ("knockout", "knockout")])
def test_in_a_ruling_the_accused_is_lit(game, key):
    table = Sitting(game, players=(RED, BLUE, GREEN))
    accused = table.listen.player
    table.say("yes", "challenge")
    seen = view(table.state, None)[key]
    assert [one["colour"] for one in (seen if game == "knockout" else seen["counters"]) if one["active"]] == [accused]


def shown_large(table):
    return [(each["kind"], each["title"]) for each in moments(table.state, table.actions)]


@pytest.mark.parametrize(
    ("reply", "title"), [("well, nope", "“Nope!”"), ("I don't know", "Didn’t know!"), (None, "Too slow!")]
)
def test_the_bell_shows_what_rang_it_and_the_start_of_a_card_is_no_fault(reply, title):
    table = Sitting("yes-or-no", players=(RED, BLUE))
    assert (table.sounds, shown_large(table)) == (["bell"], [])
    table.say(reply) if reply else table.wait()
    assert shown_large(table) == [("bell", title)]


def test_every_fault_has_its_words():
    assert all(words(f"faults.{fault}") for fault in get_args(Fault))


def test_the_computers_win_is_not_cheered():
    for right, shown in ((True, ("win", "You win!")), (False, ("loss", "Computer wins!"))):
        table = Sitting("guess-who")
        hidden = table.game.held[COMPUTER]
        table.say(f"Is it {hidden if right else min(table.game.board(YOU) - {hidden})}?", "final answer")
        assert shown_large(table) == [shown]


@pytest.mark.slow
def test_no_page_wording_is_unused():
    root = Path(voicegame.__file__).parent
    files = [file for kind in ("py", "js", "html") for file in root.rglob(f"*.{kind}")]
    source = " ".join(file.read_text(encoding="utf-8") for file in files)
    # Some keys are made from a pile's name, or taken apart by a script.
    made = re.compile(r"(child|adult)_card|about")
    for file in bundled("prompts").rglob("page.toml"):
        for section, lines in read_toml(file.parent, "page").items():
            for key in lines:
                assert made.fullmatch(key) or re.search(rf"[\"'.$]{re.escape(key)}\b| {key}=", source), (
                    f"{section}.{key}"
                )
