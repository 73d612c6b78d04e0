"""`voicegame listen`: recordings are heard whole, or go down the live path as if spoken at a prompt."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from voicegame.commands.shelf import shelf_for_tool
from voicegame.commands.understand import reading_of
from voicegame.frontends.log import EventLog
from voicegame.frontends.table import Table
from voicegame.frontends.voice.simulated import SimulatedRoom
from voicegame.games import GAMES
from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.game import GuessWho
from voicegame.games.guess_who.match import Match
from voicegame.games.guess_who.order import Order as GuessWhoOrder
from voicegame.games.reader.cards import Card
from voicegame.games.reader.order import Order as ReaderOrder
from voicegame.games.yes_or_no.game import YesOrNo
from voicegame.games.yes_or_no.order import Order as YesOrNoOrder
from voicegame.host.events import Action, Event, Heard
from voicegame.host.game import Shelf
from voicegame.host.state import Checking, Fixtures, Playing, State, Wishes
from voicegame.host.step import begin, step
from voicegame.language.forbidden import FORBIDDEN, forbidden_in, spellings
from voicegame.speech.audio import Audio
from voicegame.speech.devices import audio_files
from voicegame.speech.recognition.pieces import joined, pieces
from voicegame.speech.recognition.recogniser import Recogniser
from voicegame.speech.recognition.recognisers import open_recogniser

_UNCLEAR = {"kind": "unclear"}


def run(flags: Namespace) -> None:
    prompt = waiting_for(flags.expect, shelf_for_tool(flags)) if flags.expect else None
    listen(flags.files, flags.recogniser, flags.model_dir, prompt)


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
    game = YesOrNo() if expect == "reply" else GuessWho()
    orders = (GuessWhoOrder((), shelf.of(Cast)[0], secret=True), YesOrNoOrder(), ReaderOrder(shelf.of(Card)))
    state = begin(State(Fixtures(GAMES, 0, "new"), Wishes(game, orders)))[0]
    return step(state, Heard(state.listen.likely[0]))[0] if expect == "answer" else state


def heard_at(prompt: State, blocks: Iterable[Audio], recogniser: Recogniser) -> dict[str, object]:
    table = Witness(prompt)
    room = SimulatedRoom(table, recogniser)
    room.skip_the_host()
    for block in blocks:
        room.hear(block)
        if table.done:
            break
    room.hear_out()
    return table.fields()


class Witness(Table):
    """Keeps the first utterance that the host makes anything of, with whatever more of it follows."""

    def __init__(self, state: State) -> None:
        super().__init__(state, None, EventLog())
        self._prompt = state
        self.restart()

    def restart(self) -> None:
        self.state, self.heard, self.in_doubt, self.done = self._prompt, Heard(""), True, False

    def fields(self) -> dict[str, object]:
        heard, scene, expect = self.heard, self._prompt.scene, self._prompt.listen.expect
        fields: dict[str, object] = {"text": heard.text, "forbidden": list(dict.fromkeys(heard.forbidden or ()))}
        if isinstance(scene, Playing) and isinstance(match := scene.match, Match):
            sure = not self.in_doubt and bool(heard.text)
            fields |= reading_of(heard.text, expect, match.rules.setup.cast, match.rules.question) if sure else _UNCLEAR
        return fields

    def feed(self, event: Event, overheard: bool = False) -> list[Action]:
        if self.done or not isinstance(event, Heard):
            return []
        before, actions = self.state, super().feed(event, overheard)
        whole = latest.heard if (latest := self.state.talk.latest) else event
        if actions and (not self.heard.text or before.talk.misses or len(whole.text) > len(event.text)):
            self.heard, self.in_doubt = whole, bool(self.state.talk.misses or isinstance(self.state.waiting, Checking))
        else:
            self.done = bool(actions)
        return actions
