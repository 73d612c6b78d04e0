"""An interview for tests. It leaves the model out, or stands in for it, unless a test asks for the real one."""

from dataclasses import replace
from unittest.mock import patch

from tests.sitting import Sitting, first_state
from voicegame.games.guess_who.cast import NO
from voicegame.games.guess_who.order import Order
from voicegame.host.events import Write
from voicegame.language.acts import Act, Person
from voicegame.language.interpreter import Interpreter

THREE = ("Gran: white hair and glasses", "Tom: a boy with brown hair", "Bernard: a bald man")


def person(*words, names=(), chance=1.0):
    return Act("person", people=tuple(map(Person, names)), words=words, chance=chance)


class Interview(Sitting):
    def __init__(self, *lines, casts=(), trained=False, title="family"):
        state = first_state()
        orders = (replace(o, casts=(*o.casts, *casts)) if type(o) is Order else o for o in state.wishes.orders)
        self.trained, self.written = trained, []
        super().__init__(state=replace(state, wishes=replace(state.wishes, orders=tuple(orders))))
        self.say(*(("make a new cast", title) if title else ()), *lines)

    def say(self, *lines, **details):
        for line in lines:
            super().say(line, **details) if self.trained else self.read_as(line, **details)
        return self.said

    def read_as(self, line, *acts, **details):
        """With these for the model's reading."""
        with patch.object(Interpreter, "learnt", lambda *_: acts):
            return super().say(line, **details)

    def _take(self, state, actions):
        super()._take(state, actions)
        self.written += [action for action in actions if isinstance(action, Write)]

    @property
    def faces(self):
        """Each person's cells, less those that are blank or "no"."""
        cast = self.game.cast
        return {name: {c: v for c, v in cast.looks(name).items() if v not in ("", NO)} for name in cast.names}

    @property
    def chosen(self):
        return next(order for order in self.state.wishes.orders if type(order) is Order).cast
