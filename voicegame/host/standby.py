"""Waiting quietly for the wake phrase."""

from voicegame.host import general, menu
from voicegame.host.dialogue import Dialogue
from voicegame.host.events import Heard
from voicegame.host.turn import Turn
from voicegame.language.commands import intent_of, read_options


def is_wake(text: str) -> bool:
    return intent_of(text, "standby") == "wake"


def _prompt(turn: Turn) -> None:
    turn.listen("command", phrases=general.phrases(turn, "common.phrases_standby"), standby=True)


def _hear(turn: Turn, heard: Heard) -> None:
    if not is_wake(heard.text):
        return
    turn.set(scene="menu", step="game")
    turn.ring("turn")
    if read_options(heard.text):
        menu.DIALOGUE.hear(turn, heard)
    else:
        menu.greet(turn)


DIALOGUE = Dialogue(_prompt, _hear)
