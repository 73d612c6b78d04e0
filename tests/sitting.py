"""A table for tests: drives the host, and keeps what it said and logged."""

import json
from dataclasses import replace
from functools import cache

from voicegame.games import GAMES
from voicegame.games.catch_the_host.game import Order as CatchOrder
from voicegame.games.guess_who.files.casts import all_casts
from voicegame.games.guess_who.opponent import splits
from voicegame.games.guess_who.order import Order as GuessWhoOrder
from voicegame.games.guess_who.questions.phrasing import ask
from voicegame.games.knockout.order import Order as KnockoutOrder
from voicegame.games.reader.files import shipped_cards
from voicegame.games.reader.order import Order as ReaderOrder
from voicegame.games.yes_or_no.order import Order as YesOrNoOrder
from voicegame.host.events import Heard, Listen, Note, Quiet, Quit, Replay, Ring, Say, TimedOut
from voicegame.host.game import Shelf
from voicegame.host.people.household import Household
from voicegame.host.settings import Settings
from voicegame.host.state import Fixtures, Menu, Playing, Seats, State, Wishes
from voicegame.host.step import begin, step
from voicegame.players import Player
from voicegame.storage.store import record_of, restored

NAMES = tuple(game.name for game in GAMES if game.offered)
RED, BLUE, GREEN = Player("red"), Player("blue"), Player("green")
CHILD = Player("red", "child")


@cache
def casts():
    return tuple(all_casts(None)[0])


def shelf():
    return Shelf((*casts(), *shipped_cards()))


def first_state(
    game=None, *, seed=1, settings=None, players=(), pair=(), step=None, standby=False, household=None, **choices
):
    """With a game and no `step` of the menu, it starts at once. Each choice goes to the order that has it."""
    orders = [GuessWhoOrder(casts(), casts()[0]), YesOrNoOrder(), ReaderOrder(shipped_cards()), KnockoutOrder()]
    orders.append(CatchOrder())
    orders = [replace(order, **{name: choices[name] for name in choices if hasattr(order, name)}) for order in orders]
    assert all(any(hasattr(order, name) for order in orders) for name in choices)
    at_once = bool(game and not step)
    opening = "standby" if standby else "new" if at_once else "menu"
    fixtures = Fixtures(GAMES, seed, opening, stays_on=standby, voices=("piper", "system"))
    wishes = Wishes(next(each for each in GAMES if each.name == (game or "guess-who")), tuple(orders), one_game=at_once)
    seats = Seats(players or pair, tuple(player.colour for player in pair))
    return State(
        fixtures,
        wishes,
        settings or Settings(),
        seats,
        household=household or Household(),
        waiting=Menu(step or "game"),
    )


def playing(state):
    return state.scene if isinstance(state.scene, Playing) else next(iter(state.saved), None)


def rules_of(state):
    return playing(state) and playing(state).match.rules


def reloaded(state):
    """The match, as it comes back from its save."""
    return restored(json.loads(json.dumps(record_of(playing(state)))), GAMES)


def with_rules(state, rules):
    return replace(state, waiting=replace(state.waiting, match=replace(state.waiting.match, rules=rules)))


class Sitting:
    def __init__(self, game=None, *, state=None, **choices):
        self.notes, self.script, self.over = [], [], False
        self._take(*begin(state or first_state(game, **choices)))

    @property
    def game(self):
        return rules_of(self.state)

    @property
    def listen(self):
        return self.state.listen

    @property
    def said(self):
        """The host's reply to the latest event."""
        return " ".join(action.text for action in self.actions if isinstance(action, Say))

    @property
    def sounds(self):
        return [action.sound for action in self.actions if isinstance(action, Ring)]

    def logged(self, type):
        return [note.fields for note in self.notes if note.type == type]

    def say(self, *lines, **details):
        for line in lines:
            self.script.append(f"> {line}")
            self.send(Heard(line, **details))
        return self.said

    def wait(self, times=1):
        for _ in range(times):
            self.script.append("> ...")
            self.send(TimedOut(self.listen.prompt))
        return self.said

    def send(self, event):
        assert not self.over
        self._take(*step(self.state, event))
        return self.said

    def _take(self, state, actions):
        assert all(isinstance(action, Quiet) for action in actions) or isinstance(actions[-1], Listen | Quit)
        self.state, self.actions = state, actions
        for action in actions:
            match action:
                case Note():
                    self.notes.append(action)
                case Say(text):
                    self.script.append(text)
                case Ring(sound) if sound != "turn":
                    self.script.append(f"({sound})")
                case Replay():
                    self.script.append("(playback)")
                case Quit():
                    self.over = True

    # Guess Who

    def good_question(self):
        cast = self.game.setup.cast
        return ask(next(iter(splits(cast, self.game.board(self.game.turn)))), cast)

    def true_answer(self):
        if self.state.scene.game.name == "forbidden-guess-who":
            ways = ("they do", "correct") if self.game.truth() else ("not at all", "afraid not")
            return next(way for way in ways if way != self.game.last_words.get(self.game.waiting_for))
        return "yes" if self.game.truth() else "no"

    def good_move(self):
        """What a careful player with a dealt card would say now."""
        if self.listen.expect == "answer":
            return self.true_answer()
        if self.listen.expect == "confirm":
            return "final answer"
        board = self.game.board(self.game.turn)
        return f"Is it {min(board)}?" if len(board) == 1 else self.good_question()

    # Yes or No

    def get_through(self):
        """Answer the rest of the card without a fault."""
        while self.game.phase in ("asking", "beat"):
            self.wait() if self.game.phase == "beat" else self.say(f"thing {len(self.game.moves)}")
        return self.said
