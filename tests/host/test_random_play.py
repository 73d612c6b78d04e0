"""Thousands of seeded random events: no crash, no dead end, and no broken rule."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sitting import BLUE, CHILD, GREEN, NAMES, RED, Sitting, first_state, playing, rules_of
from voicegame.games import GAMES
from voicegame.games.catch_the_host import rules as catching
from voicegame.games.guess_who.rules import Rules
from voicegame.host import hearing
from voicegame.host.events import Buzzed, Heard, Joined, Left, Listen, Noise, Quiet, Say, TimedOut, Trouble
from voicegame.host.state import Aside, Checking, Menu, Playing, Standby
from voicegame.host.step import begin, step
from voicegame.language.forbidden import forbidden_in
from voicegame.players import COLOURS
from voicegame.storage.store import record_of, restored

WORDS = """yes|no|yeah|they do|not at all|I don't know|if so|pizza|jam|um|final answer|wait|ready|carry on|start|again
|repeat|help|undo|pause|stop|score|rules|house rules|faster|brief|chatty|more time|no timer|normal time|another voice
|referee|referee undo|referee allow repeats|referee ban repeats|referee bling off|bling on|referee what's my card
|bling|bling red|bling blue|yes bling green|bling blue she nodded|blue|she nodded|she said it|made it|too slow|challenge
|fair|fault|overruled|that wasn't me|read the card|what's my card|check my card|new card|I saw your card|secret card
|who's left|how many left|hint|what can I ask|what have I asked|what do you know|who has a hat|describe Yoko|skip
|glasses?|is it a man|a hat or a scarf|does he have no hair|is she nice|what colour hair|a tattoo?|Is it Yoko?|Ursula
|is it either Yoko or Omar|what's the code|add Mia|add a child|remove blue|remove Mia|rename red to Sam
|skip green|whose turn is it|who won yesterday|forget Sam|describe everyone|more|and Omar|who did that rule out
|I give up|I have my own board|new cards|could you talk a bit less quickly|Leo wants to play too
|blue has gone to bed|pass the salt please|what does fib mean|Bo guesses Yoko|red is it Omar|it was me|pass"""
WORDS += "|skip this round|go to the finale|which round is this|"
MENU_WORDS = "menu|guess who|yes or no|forbidden|two players|red child|just me|we'll read|series|monsters|practice|quit"
MENU_WORDS += "|Sarah and Leo|same as last time|start again|saved games|knockout"
MENU_WORDS += "|eight faces|make a new cast|Gran: a hat|that's everyone"

# Every game is played by a table of three, or against the computer. These are played as well.
VARIANTS = {
    "expert": {"game": "guess-who", "level": "expert"},
    "secret series": {"game": "guess-who", "secret": True, "series": True, "level": "easy"},
    "two people": {"game": "guess-who", "pair": (RED, BLUE), "series": True},
    "forbidden slips": {"game": "forbidden-guess-who", "level": "easy"},
    "forbidden pair": {"game": "forbidden-guess-who", "pair": (RED, BLUE)},
    "human reader": {"game": "yes-or-no", "players": (CHILD, BLUE, GREEN), "human_reader": True},
    "whole round": {
        "game": "yes-or-no",
        "players": (CHILD, BLUE),
        "short": True,
        "finish_round": True,
        "rules_off": (),
    },
    "strict knockout": {"game": "knockout", "players": (CHILD, BLUE, GREEN), "rules_off": ()},
    "table": {"game": "guess-who", "players": (CHILD, BLUE, GREEN)},
    "catch the host": {"game": "yes-or-no", "players": (CHILD, BLUE), "table_asks": True},
    "solo": {"game": "yes-or-no"},
    "menu": {},
}
TABLES = VARIANTS | {
    game.name: {"game": game.name, "short": True, "players": (CHILD, BLUE, GREEN) * (game.seating == "table")}
    for game in GAMES
}


def way_forward(table):
    """Words that take any game a step nearer its end; None to let the timer run out."""
    state, game = table.state, table.game
    if isinstance(state.waiting, Standby):
        return "hey voice game"
    if isinstance(state.waiting, Checking):
        return "wait"
    if isinstance(state.waiting, Aside) or (isinstance(state.scene, Playing) and state.scene.match.held_up):
        return "carry on"
    if isinstance(state.scene, Menu):
        youngest = state.seats.pair and state.seats.pair[0]
        return {"game": "guess who", "players": "guess who", "youngest": youngest}.get(state.scene.step, "start")
    if not state.scene.game.offered:
        return "menu"
    if hasattr(game, "opened") and not (game := game.round):
        return "ready" if state.players[1:] else "finale"
    if isinstance(game, catching.Rules):
        return "Do you snore?" if game.phase == "question" else None
    if isinstance(game, Rules):
        if game.phase == "answer":
            return "they do" if game.truth() is None else table.true_answer()
        guess = f"Is it {game.setup.cast.names[0]}?"
        return {"question": guess, "confirm": "final answer", "verdict": "wrong", "inquest": "skip"}[game.phase]
    return by_what_is_expected(table)


def by_what_is_expected(table):
    """For any other game, so that a new one is played with no more than its place in the list."""
    scene, listen = table.state.scene, table.listen
    if getattr(table.game, "human_reader", False) and table.game.phase == "asking":
        return "made it"
    if listen.expect == "reply":
        leads = not getattr(table.game, "solo", False) and listen.player == table.state.players[0].colour
        return f"thing {len(table.game.moves)}" if leads else "no"
    if listen.expect == "question":
        names = scene.game.names(scene.match)
        return f"Is it {names[listen.prompt % len(names)]}?" if names else "Do you like cake?"
    return {"bling": None, "confirm": "final answer"}.get(listen.expect, "ready")


def random_event(table, rng, vocabulary):
    roll = rng.random()
    if roll < 0.35:
        words = way_forward(table)
        if isinstance(table.game, Rules) and table.listen.expect == "question" and rng.random() < 0.9:
            words = rng.choice(["glasses?", "a man?", "smiling?", "brown eyes?", "a hat?", "long hair?"])
        return Heard(words) if words else TimedOut(table.listen.prompt)
    if roll < 0.5:
        colour = rng.choice(COLOURS[:4])
        stale = TimedOut(table.listen.prompt - rng.randrange(2))
        return rng.choice(
            [stale, stale, stale, Noise(), Buzzed(colour), Buzzed(colour), Joined(colour), Left(colour), Trouble("Oh.")]
        )
    words = rng.choice(vocabulary)
    if roll < 0.8:
        return Heard(words, seat=rng.choice([None, None, "red", "blue"]))
    early, close, goes_on = (rng.random() < 0.3 for _ in range(3))
    return Heard(words, forbidden_in(words), rng.random() ** 0.3, rng.randrange(99), early, None, close, goes_on)


def check_rules(table, before):
    game = table.game
    if isinstance(table.state.scene, Playing) and not table.state.scene.practice and table.state.scene.game.offered:
        assert table.state.scene.match.table == table.state.players
    if any(not isinstance(action, Quiet) for action in table.actions) and not table.over:
        assert table.actions[-1] == table.listen
        assert sum(isinstance(action, Listen) for action in table.actions) == 1
    if not (isinstance(table.state.scene, Playing) and isinstance(before.scene, Playing)):
        return
    if isinstance(game, Rules):
        for player, card in game.held.items():
            if card and game.phase != "over":
                assert card in game.board(game.other(player))
        assert max(game.score.values(), default=0) <= (5 if game.setup.series else 1)
        assert table.listen.player != "computer"
        for line in table.actions:
            if (
                table.state.scene.game.name.startswith("forbidden")
                and isinstance(line, Say)
                and forbidden_in(line.text)
            ):
                assert game.setup.level == "easy"
                assert any(getattr(move, "slip", False) for move in game.moves)
    elif hasattr(game, "squares") and game.setup is rules_of(before).setup:
        stayed = {player.colour for player in game.players} & {player.colour for player in rules_of(before).players}
        gains = [game.square(colour) - rules_of(before).square(colour) for colour in stayed]
        assert sum(gain for gain in gains if gain > 0) <= 1
        assert game.solo or max(game.squares.values(), default=0) <= game.setup.track.middle
        assert game.answerer.colour not in game.may_ring


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("count", [150, pytest.param(2000, marks=pytest.mark.slow)])
def test_random_events(name, count):
    at_menu = TABLES[name].get("game") not in NAMES
    vocabulary = WORDS.replace("\n", "").split("|") + (MENU_WORDS.split("|") * 2 if at_menu else [])
    rng, events = Random(name), 0
    while events < count:
        state = first_state(seed=events, **TABLES[name])
        table = Sitting(state=replace(state, fixtures=replace(state.fixtures, stays_on=at_menu)))
        for _ in range(150):
            if table.over:
                break
            before = table.state
            table.send(random_event(table, rng, vocabulary))
            check_rules(table, before)
            events += 1
        if table.game:
            record = json.loads(json.dumps(record_of(playing(table.state))))
            assert restored(record, table.state.fixtures.games).match.rules == table.game
        for _ in range(600):
            if table.over or table.state.waiting == Menu("again"):
                break
            words = way_forward(table)
            table.say(words) if words else table.wait()
        else:
            pytest.fail(f"stuck: {table.script[-8:]}")


@pytest.mark.slow
@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from(list(TABLES)), st.lists(st.text(max_size=30) | st.text(min_size=501, max_size=510), max_size=4))
def test_any_text_is_survived_and_a_step_changes_nothing_in_place(name, lines):
    state = begin(first_state(**TABLES[name]))[0]
    for line in lines:
        assert hearing.meaning(state, line) == hearing.meaning(state, line)
        after = step(state, Heard(line))
        assert step(state, Heard(line)) == after
        if after[1] and not isinstance(after[1][-1], Listen):
            break
        state = after[0]
