"""`voicegame listen`: recordings are heard whole, or go down the live path as if spoken at a prompt."""

import json
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from voicegame.host import host
from voicegame.host.board_talk import good_questions
from voicegame.host.events import Action, Event, Heard
from voicegame.host.state import Order, Shelf, State
from voicegame.host.turn import Turn
from voicegame.language.forbidden import FORBIDDEN, forbidden_in, spellings
from voicegame.rules.guess_who import GuessWho
from voicegame.rules.players import YOU
from voicegame.speech import audio_files
from voicegame.speech.pieces import joined, pieces
from voicegame.speech.recogniser import Audio, Recogniser
from voicegame.speech.recognisers import open_recogniser
from voicegame.table.log import EventLog
from voicegame.table.simulated import SimulatedRoom
from voicegame.table.table import Table
from voicegame.table.understand import reading_of

_UNCLEAR = {"kind": "unclear"}


def listen(files: list[str], recogniser: str | None, model_dir: Path | None, prompt: State | None = None) -> None:
    # A mistyped name is refused before any model is downloaded or loaded.
    for file in files:
        audio_files.check(Path(file))
    opened = open_recogniser(recogniser, model_dir, lambda line: print(line, file=sys.stderr))
    for file in files:
        started, blocks = time.perf_counter(), audio_files.blocks(Path(file))
        fields = heard_at(prompt, blocks, opened) if prompt else heard_whole(blocks, opened)
        print(json.dumps({"file": file, **fields, "seconds": round(time.perf_counter() - started, 4)}), flush=True)


def heard_whole(blocks: Iterable[Audio], recogniser: Recogniser) -> dict[str, object]:
    heard = joined(recogniser.recognise(piece, None, spellings(FORBIDDEN)) for piece in pieces(blocks))
    return {"text": heard.text, "forbidden": list(dict.fromkeys(forbidden_in(" ".join(heard.sure))))}


def waiting_for(expect: str, shelf: Shelf) -> State:
    """A new game, at the first prompt of this kind. The player's card is secret, so that either answer fits."""
    order = Order(shelf.casts[0], "yes-or-no" if expect == "reply" else "guess-who", secret=True)
    state = host.begin(State(shelf, order, 0, "new"))[0]
    if expect == "answer":
        state = host.step(state, Heard(good_questions(Turn(state), YOU)[0]))[0]
    return state


def heard_at(prompt: State, blocks: Iterable[Audio], recogniser: Recogniser) -> dict[str, object]:
    table = _Witness(prompt)
    room = SimulatedRoom(table, recogniser)
    room.skip_the_host()
    for block in blocks:
        room.hear(block)
        if table.done:
            break
    room.hear_out()
    heard, expect = table.heard, prompt.listen.expect
    fields: dict[str, object] = {"text": heard.text, "forbidden": list(dict.fromkeys(heard.forbidden or ()))}
    if isinstance(prompt.game, GuessWho):
        sure = not table.in_doubt and bool(heard.text)
        fields |= reading_of(heard.text, expect, prompt.game.setup.cast, prompt.game.question) if sure else _UNCLEAR
    return fields


class _Witness(Table):
    """Keeps the first utterance that the host makes anything of, with whatever more of it follows."""

    def __init__(self, state: State) -> None:
        super().__init__(state, None, EventLog())
        self.heard, self.in_doubt, self.done = Heard(""), True, False

    def feed(self, event: Event, overheard: bool = False) -> list[Action]:
        if self.done or not isinstance(event, Heard):
            return []
        before, actions = self.state, super().feed(event, overheard)
        whole = self.state.latest.heard if self.state.latest else event
        if actions and (not self.heard.text or before.misses or len(whole.text) > len(event.text)):
            self.heard, self.in_doubt = whole, bool(self.state.misses or self.state.check)
        else:
            self.done = bool(actions)
        return actions
