"""Every button, wherever it is offered, is understood by the host."""

import json
from random import Random

import pytest

from tests.sitting import BLUE, GREEN, RED, Sitting, rules_of
from voicegame.bundle import bundled, read_toml
from voicegame.games.reader.rules import Replied, Rules
from voicegame.host.events import Heard, Joined
from voicegame.host.people.household import Household, Member
from voicegame.host.step import step
from voicegame.host.views import view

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
]


def offers(state):
    for seat in (None, "red"):
        withheld = seat == "red" and getattr(rules_of(state), "dealt", False) and bool(rules_of(state).setup.people)
        for button in view(state, seat, withheld)["buttons"]:
            yield seat, button["says"]
    for choice in (view(state, None)["set_up"] or {}).get("choices", ()):
        yield from ((None, option["says"]) for option in choice["options"])


def assert_understood(state, seat, says):
    after, actions = step(state, Heard(says, seat=seat))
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
                table.say(says, seat=seat)
            elif questions and chance.random() < 0.15:
                table.say(seen["guess_who"]["naming"].format(name=rules_of(state).setup.cast.names[0]))
            else:
                table.say(chance.choice(main or questions or ["yes", "pancakes"]))
    tables = [
        read_toml(file.parent, "page").get("buttons", {})
        for file in bundled("prompts").rglob("page.toml")
        if file.parent.name != "new_cast"
    ]
    every = {says for buttons in tables for _, says, _ in buttons.values()}
    # Typed words are seldom checked, so those two have a test of their own.
    assert every - pressed <= {"correct", "wait"}


def test_a_question_button_asks_its_question():
    table = Sitting("guess-who")
    questions = view(table.state, None)["questions"]
    assert len(questions) > 15
    for _, question in questions:
        assert rules_of(step(table.state, Heard(question))[0]).clues, question


def test_a_check_is_answered_by_its_buttons():
    for press, members in ((0, 0), (1, 1)):
        table = Sitting(household=Household((Member("Sam"),)))
        table.say("forget Sam")
        table.say(view(table.state, None)["buttons"][press]["says"])
        assert len(table.state.household.members) == members


@pytest.mark.parametrize("game", ["guess-who", "yes-or-no"])
def test_each_choice_does_what_it_says(game):
    def choices(table):
        return {choice["label"]: choice["options"] for choice in view(table.state, None)["set_up"]["choices"]}

    for label, options in choices(Sitting(game, step="ready", players=(RED, BLUE))).items():
        # A person's own button moves on to the next setting, and has a test of its own.
        for at, option in enumerate(options if label != "Own level" else ()):
            table = Sitting(game, step="ready", players=(RED, BLUE))
            table.say(option["says"])
            toggled = label == "House rules" and option["chosen"]
            assert (choices(table)[label][at]["chosen"], table.state.players) == (not toggled, (RED, BLUE)), option
