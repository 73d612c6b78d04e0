"""Every button, wherever it is offered, is understood by the host."""

import json
from random import Random

from tests.sitting import BLUE, RED, Sitting, rules_of
from voicegame.bundle import bundled, read_toml
from voicegame.games.yes_or_no.rules import Replied, Rules
from voicegame.host.events import Heard, Joined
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
    {"step": "again"},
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


def assert_understood(state, seat, says):
    after, actions = step(state, Heard(says, seat=seat))
    assert actions, says
    assert after.talk.misses <= state.talk.misses, says
    assert after.talk.told.get("yes_or_no.referee") == state.talk.told.get("yes_or_no.referee"), says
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
            questions = seen.get("questions", [])
            if chance.random() < 0.35 and seen["buttons"]:
                seat, says = chance.choice(list(offers(state)))
                table.say(says, seat=seat)
            elif questions and chance.random() < 0.15:
                table.say(seen["guess_who"]["naming"].format(name=rules_of(state).setup.cast.names[0]))
            else:
                table.say(chance.choice(main or questions or ["yes", "pancakes"]))
    tables = [
        read_toml(file.parent, "page")["buttons"]
        for file in bundled("prompts").rglob("page.toml")
        if file.parent.name != "new_cast"
    ]
    every = {says.format(seat="red") for buttons in tables for _, says in buttons.values()}
    assert every - pressed == set()


def test_a_question_button_asks_its_question():
    table = Sitting("guess-who")
    questions = view(table.state, None)["questions"]
    assert len(questions) > 15
    for question in questions:
        assert rules_of(step(table.state, Heard(question))[0]).clues, question


def test_a_player_who_types_can_turn_off_their_own_timer():
    table = Sitting("yes-or-no", players=(RED, BLUE))
    table.say("yes")
    for expected in (0, 1):
        table.say(next(b["says"] for b in view(table.state, "blue")["buttons"] if "for me" in b["label"]), seat="blue")
        assert (table.state.settings.patience_for("blue"), table.state.settings.patience_for("red")) == (expected, 1)
