import pytest

from tests.sitting import NAMES, Sitting, first_state
from voicegame.bundle import bundled_toml
from voicegame.games import GAMES
from voicegame.host.events import Joined, Left
from voicegame.host.settings import Settings
from voicegame.language.commands import is_wake
from voicegame.players import Player

REGULAR = Settings(played=NAMES)


def menu():
    return Sitting(settings=REGULAR)


@pytest.mark.parametrize(
    ("words", "game"),
    [
        ("Guess Who", "guess-who"),
        ("let's play yes or no please", "yes-or-no"),
        ("Forbidden Guess Who.", "forbidden-guess-who"),
    ],
)
def test_a_regular_is_two_utterances_from_any_game(words, game):
    table = menu()
    assert table.said == "Guess Who, Yes or No, Forbidden Guess Who, Knockout, today's challenge, or game night?"
    table.say(words, "start")
    assert table.state.scene.game.name == game


@pytest.mark.parametrize(
    "lines",
    [
        ["an expert series of guess who with the monsters, with a secret card"],
        ["guess who", "expert", "monsters", "series", "secret card"],
        ["expert", "monster", "first to five", "guess who", "I'll use my own card"],
    ],
)
def test_choices_come_in_any_order(lines):
    table = menu()
    table.say(*lines, "start")
    setup = table.game.setup
    assert (setup.level, setup.cast.title, setup.series, table.game.dealt) == ("expert", "monsters", True, False)
    assert dict(table.state.settings.kept) == {"level": "expert", "cast": "monsters"}


@pytest.mark.parametrize(
    ("lines", "players"),
    [
        (["red, child, Sam", "blue"], [("red", "child", "Sam"), ("blue", "adult", "")]),
        (["Jo is green and Max is purple, a kid"], [("green", "adult", "Jo"), ("purple", "child", "Max")]),
        (["red adult blue child"], [("red", "adult", ""), ("blue", "child", "")]),
        (["two adults and a child"], [("red", "adult", ""), ("blue", "adult", ""), ("green", "child", "")]),
        (["red", "blue", "green", "remove blue", "red is a child"], [("red", "child", ""), ("green", "adult", "")]),
        (["just me"], [("you", "adult", "")]),
    ],
)
def test_players_join_by_voice(lines, players):
    table = menu()
    table.say("yes or no", *lines, "start")
    assert table.game.setup.players == tuple(Player(*player) for player in players)


def test_house_rules_track_and_reader():
    table = menu()
    table.say("yes or no", "four players", "that's everyone", "short game", "we'll read", "allow yeah", "start")
    setup = table.game.setup
    assert (len(setup.players), setup.track.middle, setup.human_reader, setup.rules_off) == (
        4,
        3,
        True,
        ("stock", "grunts", "handicap", "slang"),
    )


def test_phones_join_at_the_menu():
    table = menu()
    table.send(Joined("orange", "Kit", "child"))
    table.send(Joined("blue"))
    table.send(Left("blue"))
    table.send(Joined("green"))
    table.say("yes or no", "start")
    assert table.game.setup.players == (Player("orange", "child", "Kit"), Player("green"))


def test_between_two_people_the_youngest_goes_first():
    table = menu()
    assert "youngest" in table.say("guess who for two players")
    table.say("blue is", "start")
    assert (table.listen.expect, table.listen.player) == ("question", "blue")


@pytest.mark.parametrize("name", [game.area for game in GAMES])
def test_the_rules_take_three_sentences(name):
    assert bundled_toml(f"prompts/{name}/lines.toml")["rules"].count(".") == 3


def test_a_first_timer_is_offered_the_rules_and_a_practice_round_once():
    table = Sitting()
    assert "Hello" in table.said
    assert "rules" in table.say("guess who", "start")
    assert "secret character" in table.say("yes please")
    table.say("yes")
    assert (table.state.scene.practice, len(table.game.setup.cast.names)) == (True, 6)
    while table.state.scene.practice:
        table.say(table.good_move())
    assert len(table.game.setup.cast.names) == 24
    table.say("menu", "guess who", "start")
    assert table.listen.expect == "question"


def test_a_practice_card_can_be_failed_or_skipped():
    for words in ("yes", "skip"):
        table = Sitting()
        table.say("yes or no", "red and blue", "start", "no", "sure", words)
        assert (table.state.scene.practice, table.listen.expect, table.listen.player) == (False, "reply", "red")


def test_carry_on_restores_the_game_even_after_a_practice_round():
    table = menu()
    assert "no saved game" in table.say("carry on")
    table.say("guess who", "start", "Glasses?")
    game = table.game
    assert "carry on" in table.say("menu")
    table.say("yes or no", "just me", "practice", "referee menu")
    assert "Your card is" in table.say("carry on")
    assert (table.game, table.listen.expect) == (game, "answer")


def test_after_a_game_the_same_can_be_played_again_with_new_cards():
    table = menu()
    table.say("yes or no", "just me", "start")
    first = table.game.round.card
    assert "again" in table.say("no")
    table.say("again")
    assert table.game.round.card != first


@pytest.mark.parametrize(
    ("lines", "setting", "value"),
    [
        (["faster", "a bit faster please"], "speed", 1.3),
        (["slow down"], "speed", 0.85),
        (["faster", "normal speed"], "speed", 1.0),
        (["louder"] * 5, "volume", 1.0),
        (["turn it down"], "volume", 0.5),
        (["be brief"], "brief", True),
        (["brief", "chatty"], "brief", False),
        (["another voice"], "voice", "system"),
        (["another voice"] * 2, "voice", "piper"),
        (["more time"], "patience", 1.5),
        (["three times the time", "less time"], "patience", 2),
        (["twenty times the time"], "patience", 1),
        (["no timer"], "patience", 0),
        (["more time for blue"], "own_patience", (("blue", 1.5),)),
        (["no timer for blue", "normal time"], "own_patience", ()),
        (["captions on"], "captions", True),
    ],
)
def test_settings_by_voice(lines, setting, value):
    table = menu()
    table.say(*lines)
    assert getattr(table.state.settings, setting) == value


def test_the_cast_can_be_asked_about_away_from_the_board():
    table = menu()
    assert "Yoko is a woman" in table.say("describe Yoko")
    assert "for a game of Guess Who" in table.say("what have I asked?")
    table.say("yes or no", "red and blue", "start")
    assert "Yoko" in table.say("referee, who has a hat?", clip=1)
    assert table.say("no", "who has the crisps?", forbidden=("no",), clip=2) == ""


def test_brief_says_less():
    def length(brief):
        table = Sitting("guess-who", settings=Settings(brief=brief))
        while not table.over:
            table.say(table.good_move())
        return len("".join(table.script))

    assert length(True) < 0.9 * length(False)


def test_standby_wakes_plays_and_goes_back_to_waiting():
    table = Sitting(state=first_state(settings=REGULAR, standby=True))
    assert table.listen.standby
    assert table.say("yes or no, shall we play a game?") == ""
    table.say("Hey, voice game!", "guess who", "start", "quit")
    assert (table.listen.standby, table.over) == (True, False)
    table.say("hey voice game", "carry on")
    table.wait(4)
    assert table.listen.standby
    table.say("hey voice game, play forbidden guess who")
    assert table.state.wishes.game.name == "forbidden-guess-who"
    table.wait(3)
    assert table.listen.standby


@pytest.mark.parametrize("words", ["hey", "voice game", "a video game", "hey, nice game", "we like that voice game"])
def test_near_misses_do_not_wake_it(words):
    assert not is_wake(words)


def test_a_choice_made_before_the_game_is_said_back():
    assert menu().say("an expert series").startswith("Right: expert level. And a series, first to five.")
    assert "Right: the short track." in menu().say("Yes or No", "short game")


@pytest.mark.parametrize("words", ["we know how it works, just get going", "No rules thanks, let's play."])
def test_first_timers_who_turn_down_the_rules_are_not_offered_them(words):
    table = Sitting()
    table.say("Guess Who", words)
    assert table.listen.expect == "question"


@pytest.mark.parametrize("words", ["that's everyone", "no"])
def test_a_game_is_not_called_ready_with_too_few_players(words):
    table = menu()
    assert table.say("Knockout", words).startswith("That game needs two players at least. Who's playing?")
