"""The door, the seats and the room, on a clock of the test's own."""

import json
from dataclasses import replace
from queue import SimpleQueue

import pytest

from tests.sitting import BLUE, RED, Sitting, first_state, with_rules
from voicegame.frontends.web import limits
from voicegame.frontends.web.door import Door, Guest
from voicegame.frontends.web.room import Page, Room
from voicegame.frontends.web.seats import PhoneSeats
from voicegame.host.events import Buzzed, Heard, Joined, Left
from voicegame.host.people.household import Household, Member
from voicegame.host.state import Standby
from voicegame.notices import Problem
from voicegame.players import Player
from voicegame.storage.passes import Passes


class Parlour:
    def __init__(self, game="guess-who", passes=None, **choices):
        self.table, self.inbox, self.events = Sitting(game, **choices), SimpleQueue(), []
        self.room = Room(self.table.state, self.inbox, "", "", PhoneSeats(passes))
        self.screen = Page(Guest(pages=1), phone=False, local=True)

    def send(self, page, now=0.0, **message):
        self.room.hear(page, json.dumps(message), now)
        while not self.inbox.empty():
            self.events.append(self.inbox.get())
            self.table.send(self.events[-1])
            self.room.show(self.table.state)
            self.room.reply(self.events[-1], self.table.actions)

    def scene(self, page):
        return self.room.scene(page, 0.0)

    def phone(self, colour=None, name="", now=0.0):
        page = Page(Guest(pages=1), phone=True, local=False)
        if colour:
            self.send(page, now, sit=colour, name=name, age="adult")
        return page

    def cards(self, page):
        sides = self.room.scene(page, 0.0)["view"]["guess_who"]["sides"]
        return {side["colour"]: side["card"] for side in sides if side["card"]}


def refused(key):
    return pytest.raises(Problem, check=lambda problem: problem.key == key)


def test_guesses_are_limited_for_each_address_and_in_all():
    door = Door(["127.0.0.2"], 1)
    for _ in range(5):
        with refused("web.wrong_code"):
            door.check("x", "127.0.0.3", 0)
    with refused("web.too_many_guesses"):
        door.check(door.code, "127.0.0.3", 0)
    door.check(f" {door.code[:3]}-{door.code[3:]} ", "127.0.0.4", 0)
    for number in range(25):
        with refused("web.wrong_code"):
            door.check("x", f"127.0.1.{number}", 0)
    with refused("web.too_many_guesses"):
        door.check(door.code, "127.0.0.4", 0)
    door.check(door.code, "127.0.0.3", 60)


def test_without_a_lan_no_code_opens_the_door():
    for code in ("", "x", "000000"):
        with pytest.raises(Problem):
            Door([], 1).check(code, "127.0.0.3", 0)


def test_a_crowd_of_passes_never_pushes_out_a_seat():
    door = Door([], 1)
    seated, idle = door.admit(), door.admit()
    door.guest(seated).colour = "red"
    for _ in range(limits.PASSES):
        door.admit()
    assert (door.guest(seated).colour, door.guest(idle)) == ("red", None)


def test_a_sleeping_phones_seat_is_kept_for_an_hour():
    parlour = Parlour(pair=(RED, BLUE))
    red = parlour.phone("red")
    red.guest.pages = 0
    with refused("web.seat_taken"):
        parlour.phone("red", now=limits.SEAT_SECONDS - 1)
    assert parlour.phone("red", now=limits.SEAT_SECONDS + 1).guest.colour == "red"
    assert red.guest.colour is None


def test_only_this_machine_frees_a_seat_and_only_a_sleeping_one():
    parlour = Parlour(pair=(RED, BLUE))
    red, blue = parlour.phone("red"), parlour.phone("blue")
    with refused("web.not_allowed"):
        parlour.send(parlour.screen, free="red")
    red.guest.pages = 0
    for page in (blue, Page(Guest(), phone=False, local=False)):
        with refused("web.not_allowed"):
            parlour.send(page, free="red")
    parlour.send(parlour.screen, free="red")
    assert red.guest.colour is None


def test_a_seat_that_changes_hands_does_not_take_its_card_along():
    parlour = Parlour(pair=(RED, BLUE))
    red, blue = parlour.phone("red"), parlour.phone("blue")
    dealt = parlour.table.game.held
    assert [parlour.cards(page) for page in (red, blue, parlour.screen)] == [
        {"red": dealt["red"]},
        {"blue": dealt["blue"]},
        {},
    ]
    parlour.send(red, free="red")
    newcomer = parlour.phone("red")
    assert parlour.cards(newcomer) == parlour.cards(red) == {}
    offer = parlour.room.scene(newcomer, 0)["view"]["buttons"][0]
    parlour.send(newcomer, say=offer["says"])
    assert parlour.cards(newcomer) == {"red": parlour.table.game.held["red"]}


def test_one_phone_cannot_see_both_cards_by_changing_seats():
    parlour = Parlour(pair=(RED, BLUE))
    phone, other = parlour.phone("red"), parlour.phone("blue")
    assert list(parlour.cards(phone)) == ["red"]
    parlour.send(other, free="blue")
    parlour.send(phone, sit="blue", name="", age="adult")
    assert parlour.events[2:] == [Left("blue"), Left("red"), Joined("blue")]
    assert parlour.cards(phone) == {}


def test_the_answerer_does_not_get_the_card_by_opening_the_table_page():
    parlour = Parlour("yes-or-no", players=(RED, BLUE), human_reader=True)
    peeking = replace(parlour.phone("red"), phone=False)
    cards = [parlour.room.scene(page, 0)["view"]["yes_or_no"]["card"] for page in (parlour.screen, peeking)]
    assert [bool(card["questions"]) for card in cards] == [True, False]


def test_a_phone_speaks_and_rings_only_for_its_own_seat():
    parlour = Parlour("yes-or-no", players=(RED, BLUE))
    blue = parlour.phone("blue")
    parlour.send(blue, buzz="red")
    parlour.send(blue, say="hello", seat="red")
    parlour.send(parlour.screen, buzz="red")
    assert parlour.events[1:] == [Buzzed("blue"), Heard("hello", seat="blue"), Buzzed("red")]
    with refused("web.not_allowed"):
        parlour.send(parlour.screen, buzz="blue")
    with refused("web.sit_first"):
        parlour.send(parlour.phone(), say="quit")


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" Jo\n Ann ", "Jo Ann"), ("\x1b[2JSam\u202e\ud800", "[2JSam"), ("x" * 99, "x" * 20), ("Zoe\u0308", "Zoë")],
)
def test_names_are_cleaned(typed, name):
    parlour = Parlour()
    parlour.phone("red", typed)
    assert parlour.events == [Joined("red", name)]


@pytest.mark.parametrize(
    "raw",
    ["", "{", "[]", "[" * 4000, '{"say": 1}', '{"buzz": []}', '{"buzz": "pink"}', '{"sit": "red"}', '{"free": null}'],
    ids=range(9),
)
def test_a_garbled_message_is_refused(raw):
    parlour = Parlour()
    with refused("web.bad_message"):
        parlour.room.hear(parlour.screen, raw, 0)
    assert parlour.inbox.empty()


def test_messages_are_limited_but_chatter_does_not_stop_the_buzzer():
    parlour = Parlour("yes-or-no", players=(RED, BLUE))
    blue = parlour.phone("blue")
    with refused("web.too_long"):
        parlour.send(blue, say="x" * 501)
    with refused("web.too_fast"):
        for _ in range(21):
            parlour.send(blue, say="hello")
    parlour.send(blue, buzz="blue")
    assert parlour.events[-1] == Buzzed("blue")


def test_a_host_that_is_not_reading_builds_no_endless_backlog():
    parlour = Parlour()
    with refused("web.too_fast"):
        for second in range(limits.BACKLOG + 1):
            parlour.room.hear(parlour.screen, '{"say": "hello"}', second)
    assert parlour.inbox.qsize() == limits.BACKLOG


def test_captions_name_who_typed_and_are_forgotten_in_standby():
    parlour = Parlour()
    parlour.send(parlour.phone("red", "Sam"), say="give me a hint")
    parlour.room.caption("player", "give me a hint")
    assert [line.get("name") for line in parlour.scene(parlour.screen)["transcript"]] == ["Sam", None]
    parlour.room.show(replace(parlour.table.state, waiting=Standby()))
    assert parlour.scene(parlour.screen)["transcript"] == []


def test_only_the_games_own_timer_is_shown():
    for game, timer in (("yes-or-no", {"left": 3.0, "seconds": 5.0}), ("guess-who", None)):
        parlour = Parlour(game)
        parlour.room.timer(5.0, now=10.0)
        assert parlour.room.scene(parlour.screen, 12.0)["timer"] == timer


def test_a_press_that_comes_after_the_game_has_moved_on_does_nothing_and_says_why():
    parlour = Parlour()
    prompt = parlour.table.listen.prompt
    parlour.send(parlour.screen, say="glasses?", at=prompt)
    before = parlour.table.state
    parlour.send(parlour.screen, say="undo", at=prompt)
    assert parlour.table.state == before
    assert parlour.scene(parlour.screen)["refusal"]["why"] == "The game had just moved on, so “undo” didn't count."
    assert parlour.scene(parlour.phone("red"))["refusal"] is None


def test_a_late_ring_says_so_and_words_typed_in_the_beat_go_back_unseen():
    parlour = Parlour("yes-or-no", players=(RED, BLUE))
    parlour.table.state = with_rules(parlour.table.state, replace(parlour.table.game, squares={"blue": 2}))
    red, blue = parlour.phone("red"), parlour.phone("blue")
    parlour.send(red, say="toast")
    beat = parlour.table.listen.prompt
    parlour.send(red, say="and jam")
    assert parlour.scene(red)["refusal"]["words"] == "and jam"
    assert parlour.scene(blue)["heard"]["text"] == parlour.scene(blue)["transcript"][-1]["text"] == "toast"
    parlour.table.wait()
    parlour.send(blue, buzz="blue", at=beat)
    assert parlour.scene(blue)["refusal"]["why"] == "Too late to ring."
    assert parlour.table.game.may_ring == ("blue",)


def test_a_name_that_is_at_the_table_seats_nobody():
    parlour = Parlour(None)
    parlour.phone("red", "Sam")
    with refused("web.name_taken"):
        parlour.phone("blue", "sam")
    with refused("web.name_taken"):
        parlour.send(parlour.screen, edit="", name="SAM", age="child")
    assert (parlour.table.state.players, list(parlour.room.seats.held)) == ((Player("red", name="Sam"),), ["red"])


@pytest.mark.parametrize("game", [None, "yes-or-no"])
@pytest.mark.parametrize("name", ["", "Dan"])
def test_a_phone_renames_its_own_player(game, name):
    parlour = Parlour(game, players=(RED, BLUE))
    parlour.send(parlour.phone("blue", name), say=f"{'referee ' * bool(game)}call me Dana")
    assert [player.name for player in parlour.table.state.players] == ["", "Dana"]


def test_carrying_on_keeps_a_phone_that_has_just_joined():
    sam = Player("red", "child", "Sam")
    saved = Sitting("yes-or-no", players=(sam, BLUE)).state.scene
    parlour = Parlour(state=replace(first_state(), saved=(saved,)))
    assert [seat["name"] for seat in parlour.scene(parlour.phone())["seats"] if seat["saved"]] == ["Sam", "Blue"]
    red, dana = parlour.phone("red", "Samuel"), parlour.phone("green", "Dana")
    parlour.send(parlour.screen, say="carry on")
    assert parlour.table.game.players == (sam, BLUE, Player("green", name="Dana"))
    assert [parlour.scene(page)["me"]["name"] for page in (red, dana)] == ["Sam", "Dana"]
    assert parlour.table.state.seats.phones == {"red", "green"}


def test_the_table_rings_for_a_phone_that_is_asleep():
    parlour = Parlour("yes-or-no", players=(RED, BLUE))
    blue = parlour.phone("blue")
    assert [buzzer["colour"] for buzzer in parlour.scene(parlour.screen)["view"]["bling"]] == ["red"]
    blue.guest.pages = 0
    assert [buzzer["colour"] for buzzer in parlour.scene(parlour.screen)["view"]["bling"]] == ["red", "blue"]
    parlour.send(parlour.screen, buzz="blue")
    assert parlour.events[-1] == Buzzed("blue")


def test_a_watcher_changes_nothing():
    parlour = Parlour()
    player, watcher = parlour.phone("red"), parlour.phone("blue")
    parlour.send(player, say="glasses?")
    for message in ({"say": "undo"}, {"say": "quit"}, {"buzz": "you"}):
        with refused("web.only_watching"):
            parlour.send(watcher, **message)
    assert parlour.room.scene(watcher, 0)["view"]["buttons"] == []
    with refused("web.sit_first"):
        parlour.send(Page(Guest(), phone=False, local=False), say="undo")


@pytest.mark.parametrize(
    "words",
    ["yes", "referee undo", "referee remove red", "referee skip red", "referee no timer for red", "referee new card"],
)
def test_a_phone_cannot_act_for_another_player(words):
    parlour = Parlour("yes-or-no", players=(RED, BLUE))
    red, blue = parlour.phone("red"), parlour.phone("blue")
    parlour.send(red, say="toast")
    before = parlour.table.state
    parlour.send(blue, say=words)
    assert (parlour.table.game, parlour.table.state.settings) == (before.scene.match.rules, before.settings)


def test_only_the_table_page_edits_seats_makes_a_cast_or_erases_a_person():
    parlour = Parlour(None, household=Household((Member("Sam"),)))
    phone = parlour.phone("red")
    for message in (
        {"edit": "blue", "name": "Jo", "age": "adult"},
        {"remove": "red"},
        {"pair": "red"},
        {"say_as": "Jo", "name": "Sam"},
    ):
        with refused("web.not_allowed"):
            parlour.send(phone, **message)
    for words in ("forget Sam", "make a new cast"):
        parlour.send(phone, say=words)
        assert "not from a phone" in parlour.table.said


def test_after_a_restart_a_phone_has_its_seat_and_no_other_sees_its_card(tmp_path):
    first = Parlour(pair=(RED, BLUE), passes=Passes(tmp_path))
    red = first.phone("red")
    first.phone("blue")
    again = Parlour(state=first.table.state, passes=Passes(tmp_path))
    again.table.state = again.room.state = first.table.state
    assert again.room.seats.held["red"].digest == red.guest.digest
    assert list(again.cards(replace(red, guest=again.room.seats.held["red"]))) == ["red"]
    again.send(again.screen, free="blue")
    assert again.cards(again.phone("blue")) == {}


def test_typing_stops_the_timer_unless_the_table_asked_for_one():
    for words, seconds in (("referee score", None), ("referee time typed answers", 5)):
        parlour = Parlour("yes-or-no", players=(RED, BLUE))
        parlour.send(parlour.screen, say=words)
        parlour.send(parlour.phone("blue"), typing=True)
        assert parlour.table.listen.seconds == 5
        parlour.send(parlour.phone("red"), typing=True)
        assert parlour.table.listen.seconds == seconds
