"""Every game, to its end, from the table page alone and from three phones."""

import json
import re
import socket
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.room.virtual import Game, Room, has_pulseaudio
from tests.frontends.web.pages import OUT_OF_SIGHT, check, press, scan, shows, sit, type_in
from tests.frontends.web.tables import served, until
from tests.program import COMMAND, events
from tests.sitting import NAMES, first_state
from voicegame.games.reader.cards import Card
from voicegame.host.events import Heard
from voicegame.host.state import Playing
from voicegame.players import COLOURS, Player
from voicegame.speech.models import model_store

CARDS = (Card("adult", "lunch", ("What did you eat?",)), Card("child", "pets", ("Which pet is best?",)))
PHONES = ("red", "blue", "green")


class Party:
    """Red never slips, and the others always do. In Guess Who everybody asks once, and then guesses."""

    def __init__(self, game, table, phones, double=False):
        self.game, self.table, self.phones, self.double = game, table, phones, double

    def tap(self, control):
        """Again if it is ignored, as it is when the control shifts just before the finger lands."""
        assert any(self.lands(control) for _ in range(3))

    def lands(self, control):
        expect(control).to_be_visible()
        expect(control).to_be_enabled()
        control.scroll_into_view_if_needed()
        control.evaluate("each => { window.taken = false; each.addEventListener('click', () => (taken = true)); }")
        box = control.bounding_box()
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        control.page.mouse.click(*place)
        if self.double:
            # Long enough for whatever comes next to be under the finger.
            control.page.wait_for_timeout(60)
            control.page.mouse.click(*place)
        return control.page.evaluate("taken")

    def press(self, page, label):
        self.tap(page.get_by_role("button", name=label, exact=True))

    def step(self):
        state = self.game.table.state
        prompt, expecting, player = state.listen.prompt, state.listen.expect, state.listen.player
        page = self.phones.get("red" if player == "you" else player, self.table)
        for each in {page, self.table}:
            expect(each.locator("body")).to_have_attribute("data-prompt", str(prompt))
            expect(each.locator("#reply")).not_to_be_empty()
            assert each.evaluate(OUT_OF_SIGHT) == []
        if expecting == "bling":
            self.game.time_out()
        elif expecting == "reply":
            fair = player in ("red", "you") and not (self.game.game.solo and self.game.game.streak)
            type_in(page, f"thing {prompt}" if fair else "yes")
        elif expecting == "question" and self.game.game.clues[1:]:
            self.press(page, "Guess")
            self.tap(page.locator(".board.asking .tile:not(.down) button").first)
            self.tap(page.locator("#closer .main"))
        elif expecting == "question":
            self.press(page, "Ask a question")
            self.tap(page.locator("#questions button").first)
        elif expecting == "answer" and self.game.game.truth() is not None:
            self.press(page, "Check my card")
        else:
            self.tap(page.locator("#moves button").first)
        until(lambda: self.game.table.state.listen.prompt > prompt or self.over)

    @property
    def over(self):
        return not isinstance(self.game.table.state.scene, Playing)

    def finish(self):
        while not self.over:
            self.step()
        self.game.catch_up()
        assert self.game.game.finished
        return [event.text for event in self.game.events if isinstance(event, Heard)], self.game.game.moves


def state_for(name, **choices):
    state = first_state(name, cards=CARDS, short=True, **choices)
    return replace(state, wishes=replace(state.wishes, one_game=False))


@pytest.mark.parametrize("name", NAMES)
def test_from_the_table_page_alone_and_doubling_every_tap_gives_the_same_game(visit, tmp_path, name):
    played = []
    players = tuple(map(Player, COLOURS[: {"yes-or-no": 6, "knockout": 3}.get(name, 0)]))
    for double in (False, True):
        with served(tmp_path / str(double), state_for(name, players=players)) as game:
            table = visit(game.url)
            played.append(Party(game, table, {}, double).finish())
            expect(table.get_by_role("button", name="Play again")).to_be_visible()
            assert game.game.finished
            check(table)
    assert played[0] == played[1]


@pytest.mark.parametrize("name", NAMES)
def test_from_three_phones_while_one_joins_and_one_leaves(visit, tmp_path, name):
    two = tuple(map(Player, PHONES[:2]))
    with served(tmp_path, state_for(name, **{"pair" if "who" in name else "players": two}), lan=True) as game:
        phones = {colour: sit(scan(visit, game), colour) for colour in PHONES[:2]}
        until(lambda: len(game.table.state.seats.phones) == 2)
        party = Party(game, visit(game.url), phones)
        party.step()
        phones["green"] = sit(scan(visit, game), "green", "Mia")
        until(lambda: len(game.table.state.players) == 3)
        check(*phones.values())
        leaver = phones.pop("green" if "who" in name else "blue")
        leaver.locator("#options summary").click()
        press(leaver, "Give up my colour")
        until(lambda: len(game.table.state.players) == 2)
        party.finish()
        for phone in phones.values():
            expect(phone.get_by_role("button", name="Play again")).to_be_visible()
            assert phone.evaluate(OUT_OF_SIGHT) == []


def play_on_the_clock(page, log):
    """Red answers every question and blue none. No button is pressed, so each wait has to run out by itself."""
    seen = 0
    while not [event for event in log() if event["type"] == "won"]:
        waits = until(lambda seen=seen: [event for event in log() if event["type"] in ("listening", "won")][seen:])
        seen += len(waits)
        if waits[-1].get("expect") == "reply":
            shows(f"{waits[-1]['player'].title()} answers", page)
            type_in(page, f"thing {seen}" if waits[-1]["player"] == "red" else "yes")
    shows("Red wins!", page)
    assert "bling" in {event.get("expect") for event in log()}


@pytest.fixture
def short_game():
    """A save, in which red is on a Bling square and one card from the middle."""
    cards = [{"is": "Card", "pile": "adult", "topic": "tea", "questions": ["Milk?"]}]
    players = [{"is": "Player", "colour": colour} for colour in PHONES[:2]]
    setup = {"is": "Setup", "players": players, "track": {"is": "Track", "middle": 2, "bling": [1]}, "cards": cards}
    return json.dumps({"format": 2, "game": "yes-or-no", "setup": setup, "moves": []})


def test_beside_typed_play_nothing_waits_for_the_terminal(visit, tmp_path, home, short_game):
    (home / "saves").mkdir(parents=True)
    (home / "saves/short.json").write_text(short_game)
    (log := tmp_path / "log").touch()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "resume", "--text", "--web", "--port", "0", "--events", log], **pipes) as game:
        try:
            play_on_the_clock(visit(re.search(r"http\S+", game.stderr.readline())[0]), lambda: events(log))
            assert game.wait(60) == 0
        finally:
            game.kill()


@pytest.mark.skipif(not has_pulseaudio(), reason="the virtual room needs PulseAudio")
def test_beside_the_voice_game_with_its_real_timers(visit, home, short_game):
    for model in ("piper-ljspeech", "whisper"):
        model_store.ensure(model, print)
    with Room(echo=False) as room:
        (saves := home / "saves").mkdir(parents=True)
        (saves / "short.json").write_text(short_game)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        with Game(room, "resume", "--web", "--port", str(port), home=home) as game:
            game.next("said")
            page = visit(f"http://127.0.0.1:{port}/")
            expect(page.locator("#seconds")).to_have_text(re.compile(r"\d"))
            play_on_the_clock(page, lambda: events(Path(game.process.args[-1])))
