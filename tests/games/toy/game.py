"""Count to three: a toy game, to show that a game needs nothing outside its own folder."""

from dataclasses import dataclass, replace
from pathlib import Path

from voicegame.host.events import Cue, Heard
from voicegame.host.game import Game
from voicegame.host.page import Button, PageWords, Shown
from voicegame.host.records import decode
from voicegame.language.acts import Kind, move
from voicegame.language.numbers import read_number
from voicegame.players import YOU


@dataclass(frozen=True)
class Setup:
    goal: int = 3


@dataclass(frozen=True)
class Count:
    """It is so small that the match is its own rules."""

    setup: Setup
    moves: tuple[int, ...] = ()
    players, table, held_up = (), (), False

    @property
    def rules(self):
        return self

    @property
    def finished(self):
        return len(self.moves) == self.setup.goal


class Counting(Game):
    name = "counting"
    seating = "pair"
    prompts = Path(__file__).with_name("prompts")
    page = Path(__file__).parent

    def start(self, host, people, practice):
        return Count(Setup())

    def read(self, match, heard, interpreter):
        return interpreter.stock(heard.text) or (move(heard.text),)

    def obey(self, host, act):
        if act.kind == Kind.UNDO:
            host.match = replace(host.match, moves=host.match.moves[:-1])
            host.note("undone")
        return act.kind == Kind.UNDO

    def step(self, host, event):
        moves = host.match.moves
        if event == Cue.RESUMED:
            host.say("counting.back")
        elif isinstance(event, Heard) and read_number(event.text) == len(moves) + 1:
            host.match = replace(host.match, moves=(*moves, len(moves) + 1))
        elif isinstance(event, Heard):
            host.miss("counting.wrong")

    def prompt(self, host):
        if host.match.finished:
            host.note("won", player=YOU)
            host.say("counting.done")
            host.finished = True
        else:
            host.say("counting.next", count=len(host.match.moves))
            host.listen("command")

    def view(self, match, viewer):
        following = str(len(match.moves) + 1)
        status = PageWords(self.prompts)("status.at", count=len(match.moves))
        buttons = [Button(following, following, move(following), True), *PageWords(self.prompts).buttons("undo")]
        return Shown(status, buttons * (viewer.moment == "playing"), won=match.finished, details={"tally": match.moves})

    def restore(self, record):
        return Count(decode(record["setup"], Setup), decode(record["moves"], tuple[int, ...]))
