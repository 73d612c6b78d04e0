"""Every game, to its end, from the table page alone and from three phones."""

import json
import re
import socket
import subprocess
from dataclasses import replace
from itertools import count

import pytest
from playwright.sync_api import expect

from scripts.room.virtual import Game, Room, has_pulseaudio, spoken
from tests.frontends.web.pages import (
    TABLET,
    catch_up,
    check,
    choose,
    double_tap,
    linger,
    middle,
    named,
    out_of_sight,
    press,
    scan,
    shows,
    sit,
    tap,
    type_in,
)
from tests.frontends.web.tables import served, until
from tests.games.game_night.family import round_of
from tests.program import COMMAND, events
from tests.sitting import NAMES, first_state
from voicegame.games.reader.cards import Card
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
        before = len(self.game.events)
        (double_tap if self.double else tap)(control)
        assert len(self.game.events) <= before + 1

    def press(self, page, label):
        self.tap(named(page, label))

    def step(self):
        state, rules = self.game.table.state, round_of(self.game)
        prompt, expecting, player = state.listen.prompt, state.listen.expect, state.listen.player
        page = self.phones.get("red" if player == "you" else player, self.table)
        for each in {page, self.table}:
            catch_up(each)
            expect(each.locator("#reply")).not_to_be_empty()
            assert out_of_sight(each) == []
        if rules is None and self.game.game.opened[1:] and named(page, "To the finale").is_visible():
            self.press(page, "To the finale")
            self.tap(page.locator("#closer .main"))
        elif expecting == "bling":
            self.game.time_out()
        elif expecting == "reply":
            fair = player in ("red", "you") and not (rules.solo and rules.streak)
            type_in(page, f"thing {prompt}" if fair else "yes")
        elif expecting == "question" and len(getattr(rules, "clues", ())) > 1:
            self.press(page, "Guess")
            self.tap(page.locator(".picking button").first)
        elif expecting == "question":
            self.press(page, "Ask a question")
            self.tap(page.locator("#questions button").first)
        elif expecting == "answer" and rules.truth() is not None:
            self.press(page, "Check my card")
        else:
            self.tap(page.locator("#moves button").first)
        assert self.game.table.state.listen.prompt > prompt, "it was dropped"

    @property
    def over(self):
        return not isinstance(self.game.table.state.scene, Playing)

    def finish(self):
        while not self.over:
            self.step()
        self.game.catch_up()
        assert self.game.game.finished


def state_for(name, **choices):
    state = first_state(name, cards=CARDS, short=True, **choices)
    return replace(state, wishes=replace(state.wishes, one_game=False))


@pytest.mark.parametrize("name", NAMES)
def test_from_the_table_page_alone_with_every_tap_doubled(visit, tmp_path, name):
    seats = {"yes-or-no": 6, "knockout": 3, "game-night": 2, "guess-who-table": 3}.get(name, 0)
    with served(tmp_path, state_for(name, players=tuple(map(Player, COLOURS[:seats])))) as game:
        table = visit(game.url, TABLET)
        Party(game, table, {}, double=True).finish()
        expect(named(table, "Play again")).to_be_visible()
        check(table)


# A game night is made of the others.
@pytest.mark.parametrize("name", [name for name in NAMES if name != "game-night"])
def test_from_three_phones_while_one_joins_and_one_leaves(visit, tmp_path, name):
    two, paired = tuple(map(Player, PHONES[:2])), name.endswith("guess-who")
    with served(tmp_path, state_for(name, **{"pair" if paired else "players": two}), lan=True) as game:
        phones = {colour: sit(scan(visit, game), colour) for colour in PHONES[:2]}
        until(lambda: len(game.table.state.seats.phones) == 2)
        party = Party(game, visit(game.url), phones)
        party.step()
        phones["green"] = sit(scan(visit, game), "green", "Mia")
        until(lambda: len(game.table.state.players) == 3)
        check(phones["red"])
        leaver = phones.pop("green" if paired else "blue")
        choose(leaver, "Give up my colour")
        press(leaver, "Give it up")
        assert len(game.table.state.players) == 2
        party.finish()
        for phone in phones.values():
            expect(phone.get_by_role("button", name="Play again")).to_be_visible()
            assert out_of_sight(phone) == []


def play_on_the_clock(page, log):
    """Red answers every question and blue none. No button is pressed, so each wait has to run out by itself."""
    for seen in count():
        # A card has one question. The first letter typed stops its timer, which is logged as another wait.
        turn = until(lambda seen=seen: [event for event in log() if event["type"] in ("card", "won")][seen:])[0]
        if turn["type"] == "won":
            break
        shows(f"{turn['player'].title()} answers", page)
        type_in(page, f"thing {seen}" if turn["player"] == "red" else "yes")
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
@pytest.mark.live
def test_beside_the_voice_game_a_buzz_beats_the_host_and_a_challenge_is_played_back(visit, home, short_game):
    for model in ("piper-ljspeech", "whisper"):
        model_store.ensure(model, print)
    slip = spoken("Yes, I do.")
    with Room(echo=False) as room:
        (saves := home / "saves").mkdir(parents=True)
        (saves / "short.json").write_text(short_game)
        # The longest beat that a table can ask for, since a busy machine has slow fingers.
        (home / "settings.json").write_text(json.dumps({"format": 2, "is": "Settings", "patience": 2}))
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        with Game(room, "resume", "--web", "--port", str(port), home=home) as game:

            def waits_for(expected):
                return until(lambda: game.next("listening")["expect"] == expected)

            game.next("said")
            page = visit(f"http://127.0.0.1:{port}/")
            linger(page)
            waits_for("reply")
            expect(page.locator("#seconds")).to_have_text(re.compile(r"\d"))
            type_in(page, "a splash")
            assert game.next("moved")["player"] == "red"
            press(page, "Ready")
            waits_for("reply")
            buzzer = middle(page.locator(".bling.live"))
            room.play(slip)
            waits_for("bling")
            page.mouse.click(*buzzer)
            assert (game.next("fault")["player"], game.next("moved")["square"]) == ("blue", 2)
            expect(page.locator(".moment .headline")).to_have_text("“Yes!”")

            # It cuts the host off.
            press(page, "Challenge")
            shows("Blue’s answer: fault, or fair?", page)
            waits_for("confirm")
            began, ended = (line["t"] for line in game.of("said")[-2:])
            assert game.of("said")[-2]["text"] == "Here's what I heard."
            assert began < room.first_sound_after(ended - 0.8) < ended
            press(page, "Fault")
            assert game.next("won")["player"] == "red"
            expect(page.locator(".moment .headline")).to_have_text("Red wins!")
