"""Every button, wherever it is offered, is understood by the host."""

import json
from dataclasses import replace
from random import Random

import pytest

from tests.sitting import BLUE, GREEN, RED, Sitting, casts, first_state, rules_of
from voicegame.bundle import bundled, read_toml
from voicegame.games.reader.rules import Replied, Rules
from voicegame.host.events import Buzzed, Edited, Heard, Joined, Left
from voicegame.host.people.household import Household, Member
from voicegame.host.step import step
from voicegame.host.views import asking, view
from voicegame.players import Player

TABLES = [
    {"standby": True},
    {"players": (RED, BLUE)},
    {"game": "yes-or-no", "players": (RED, BLUE), "step": "players"},
    {"game": "yes-or-no", "players": (RED, BLUE), "short": True, "step": "ready"},
    {"pair": (RED, BLUE), "series": True, "step": "ready"},
    {"pair": (RED, BLUE), "level": "easy", "step": "youngest"},
    {"level": "easy", "step": "ready"},
    {"game": "yes-or-no", "players": (RED, BLUE), "human_reader": True, "step": "ready"},
    {"game": "knockout", "players": (RED, BLUE, GREEN), "step": "ready"},
    {"step": "again"},
    {"game": "yes-or-no", "step": "players", "household": Household(last_table=(RED,))},
    {"game": "knockout", "players": (RED, BLUE)},
    {"game": "guess-who", "players": (RED, BLUE, GREEN)},
    {"game": "game-night", "players": (RED, BLUE)},
    {"game": "guess-who", "secret": True, "level": "expert"},
    {"game": "forbidden-guess-who", "secret": True, "level": "expert"},
    {"game": "forbidden-guess-who"},
    {"game": "guess-who", "pair": (RED, BLUE)},
    {"game": "yes-or-no", "players": (RED, BLUE)},
    {"game": "yes-or-no", "players": (RED, BLUE), "human_reader": True},
    {"state": replace(first_state("yes-or-no"), watched=True)},
]


def pressing(state, says, seat=None):
    return Heard(says, seat=seat, prompt=state.listen.prompt, asking=asking(state))


def press(table, label, seat=None):
    seen = view(table.state, seat)
    options = (option for choice in (seen["set_up"] or {}).get("choices", ()) for option in choice["options"])
    says = next(button["says"] for button in (*seen["buttons"], *options) if button["label"] == label)
    return table.send(pressing(table.state, says, seat))


def labels(table, seat=None):
    return [button["label"] for button in view(table.state, seat)["buttons"]]


def offers(state):
    for seat in (None, "red"):
        withheld = seat == "red" and getattr(rules_of(state), "dealt", False) and bool(rules_of(state).setup.people)
        for button in view(state, seat, withheld)["buttons"]:
            yield seat, button["says"]
    for choice in (view(state, None)["set_up"] or {}).get("choices", ()):
        yield from ((None, option["says"]) for option in choice["options"])


def assert_understood(state, seat, says):
    after, actions = step(state, pressing(state, says, seat))
    assert actions, says
    assert after.talk.misses <= state.talk.misses, says
    assert after.talk.told.get("reader.referee") == state.talk.told.get("reader.referee"), says
    if (
        isinstance(rules_of(state), Rules)
        and rules_of(after)
        and rules_of(after).moves[: len(rules_of(state).moves)] == rules_of(state).moves
    ):
        # Never taken for an answer to the card.
        made = rules_of(after).moves[len(rules_of(state).moves) :]
        assert not any(isinstance(move, Replied) and move.words == says for move in made), says


@pytest.mark.slow
def test_every_button_is_understood_wherever_it_is_offered():
    pressed, tried = set(), set()
    for number, choices in enumerate(TABLES * 4):
        table, chance = Sitting(**choices), Random(number)
        if choices.get("pair"):
            table.send(Joined("red"))
            table.send(Joined("blue"))
        for _ in range(45):
            if table.over:
                break
            state = table.state
            moment = (
                number % len(TABLES),
                state.listen.expect,
                view(state, None)["status"],
                getattr(rules_of(state), "phase", ""),
            )
            for seat, says in offers(state):
                if (moment, seat, says) not in tried:
                    tried.add((moment, seat, says))
                    assert_understood(state, seat, says)
                    pressed.add(says)
            assert json.dumps([view(state, seat) for seat in ("red", "blue", "green")])
            seen = view(state, None)
            main = [button["says"] for button in seen["buttons"] if button["main"]]
            questions = [says for _, says in seen.get("questions", [])]
            if chance.random() < 0.35 and seen["buttons"]:
                seat, says = chance.choice(list(offers(state)))
                table.send(pressing(state, says, seat))
            elif questions and "guess_who" in seen and chance.random() < 0.15:
                table.say(seen["guess_who"]["naming"].format(name=rules_of(state).setup.cast.names[0]))
            else:
                says = chance.choice(main or questions or ["yes", "pancakes"])
                table.send(pressing(state, says) if main else Heard(says))
    tables = [
        read_toml(file.parent, "page").get("buttons", {})
        for file in bundled("prompts").rglob("page.toml")
        if file.parent.name != "new_cast"
    ]
    every = {says for buttons in tables for _, says, *_ in buttons.values()}
    # Typed words are seldom checked, so those two have a test of their own.
    assert every - pressed <= {"correct", "wait"}


def test_a_question_button_asks_its_question():
    table = Sitting("guess-who")
    questions = view(table.state, None)["questions"]
    assert len(questions) > 15
    for _, question in questions:
        assert rules_of(step(table.state, Heard(question))[0]).clues, question


def test_a_check_is_answered_by_its_buttons():
    for label, members in (("That’s right", 0), ("Not quite", 1)):
        table = Sitting(household=Household((Member("Sam"),)))
        table.say("forget Sam")
        press(table, label)
        assert len(table.state.household.members) == members


@pytest.mark.parametrize("game", ["guess-who", "yes-or-no"])
def test_each_choice_does_what_it_says(game):
    def choices(table):
        return {choice["label"]: choice["options"] for choice in view(table.state, None)["set_up"]["choices"]}

    players = (RED, BLUE, GREEN) if game == "guess-who" else (RED, BLUE)
    for label, options in choices(Sitting(game, step="ready", players=players)).items():
        # A person's own button moves on to the next setting, and has a test of its own, as teams do.
        for at, option in enumerate(options if label not in ("Own level", "Teams") else ()):
            table = Sitting(game, step="ready", players=players)
            press(table, option["label"])
            toggled = label == "House rules" and option["chosen"]
            assert (choices(table)[label][at]["chosen"], table.state.players) == (not toggled, players), option


def test_a_press_outlasts_a_change_that_leaves_its_meaning_alone():
    table = Sitting("yes-or-no", step="ready", players=(RED, BLUE))
    start = pressing(table.state, "start")
    table.send(Edited(Player("red", name="Sam")))
    table.wait()
    assert "the rules?" in table.send(start)
    no, pause = pressing(table.state, "no"), pressing(table.state, "pause")
    table.say("no")
    # It was meant for the rules, and the question is the practice round now.
    assert table.send(no) == ""
    table.say("no", "toast")
    assert table.send(pause).startswith("Paused")


def test_two_presses_of_one_button_make_one_move():
    table = Sitting("yes-or-no", players=(RED, BLUE), human_reader=True)
    made_it = pressing(table.state, "made it")
    table.send(made_it)
    table.say("ready")
    assert (table.send(made_it), table.game.squares) == ("", {"red": 1})


@pytest.mark.parametrize("game", ["yes-or-no", "knockout", "forbidden-guess-who"])
def test_the_accused_does_not_rule(game):
    table = Sitting(game, **{"pair" if "who" in game else "players": (RED, BLUE)})
    accused, other = sorted(("red", "blue"), key=lambda colour: colour != table.listen.player)
    table.say("yes", seat=accused)
    press(table, "Challenge", accused)
    assert (labels(table, accused), labels(table, other)) == ([], ["Fault", "Fair"])
    assert "the others decide" in table.say("fair", seat=accused)
    assert not table.logged("undone")
    press(table, "Fair", other)
    assert table.logged("undone")


def test_one_press_does_not_end_the_program():
    table = Sitting("knockout", players=(RED, BLUE))
    for label in ("Pause", "Stop playing", "Carry on", "Pause", "Stop playing"):
        press(table, label, "blue")
        assert not table.over
    press(table, "Yes, stop", "blue")
    assert table.over


def test_a_life_or_a_seat_that_a_press_cost_is_given_back_by_another():
    table = Sitting("knockout", players=(RED, BLUE))
    before = table.game
    press(table, "Nodded")
    assert table.game.lives(before.answerer) == 1
    press(table, "Undo")
    assert table.game.lives(before.answerer) == 2
    table = Sitting(players=(RED, BLUE))
    table.send(Left("red"))
    press(table, "Undo")
    assert table.state.players == (RED, BLUE)


def test_a_wrong_bling_is_answered():
    assert Sitting("forbidden-guess-who", level="easy").send(Buzzed("you"))


def test_only_a_game_with_a_race_offers_the_bling_switch():
    def rules(game):
        return str(view(Sitting(game, step="ready", players=(RED, BLUE)).state, None)["set_up"]["choices"])

    assert "Bling" in rules("yes-or-no")
    assert "Bling" not in rules("knockout")


@pytest.mark.parametrize(
    ("title", "spoken"), [("Gran's family", "Gran's family"), ("Smiths", "the Smiths"), ("The Smiths", "The Smiths")]
)
def test_a_casts_button_chooses_that_cast_and_nothing_else(title, spoken):
    own = (replace(casts()[0], title=each) for each in ("The Smiths", "Smiths", "Gran's family"))
    table = Sitting("guess-who", step="ready", casts=(*casts(), *own))
    assert f"with {spoken}." in press(table, title)
    assert (table.state.wishes.orders[0].cast.title, table.state.players) == (title, ())
