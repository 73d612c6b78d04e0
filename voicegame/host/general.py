"""Commands that mean the same everywhere, and what to do when nobody is understood."""

from voicegame.host import new_game, preferences, timing
from voicegame.host.dialogue import Dialogue
from voicegame.host.events import Heard, Quit
from voicegame.host.turn import Turn
from voicegame.language.commands import Command, intent_of
from voicegame.language.replies import read_answer


def obey(turn: Turn, command: Command) -> None:
    match command.intent:
        case "repeat":
            _repeat(turn)
        case "pause":
            turn.set(aside="paused")
        case "quit":
            leave(turn)
        case "stop":
            # "Stop" and "enough" are said at a table for many reasons.
            turn.set(aside="quitting")
        case "menu":
            new_game.end_practice(turn)
            turn.set(scene="menu", step="game", aside="", one_game=False)
        case "invitation":
            turn.speak(turn.state.invitation or turn.phrase("common.phones_off"))
        case _:
            preferences.change(turn, command)


def leave(turn: Turn) -> None:
    new_game.end_practice(turn)
    game = turn.state.game
    if turn.state.scene == "game" and game and not game.finished:
        turn.say("common.saved")
    if turn.state.stays_on:
        turn.add("common.standby")
        turn.set(scene="standby", aside="", silences=0)
    else:
        turn.add("common.goodbye")
        turn.do(Quit())


def hear_aside(turn: Turn, dialogue: Dialogue, heard: Heard) -> None:
    if turn.state.aside == "quitting":
        intent = intent_of(heard.text, "anywhere", "confirm")
        if intent in ("quit", "stop", "final") or read_answer(heard.text) == "yes":
            leave(turn)
        elif intent in ("repeat", "help"):
            turn.set()
        elif not heard.early:
            turn.set(aside="")
            dialogue.command(turn, heard)
    elif intent_of(heard.text, "go_on"):
        turn.set(aside="")
        turn.say("common.unpaused")
    elif not dialogue.command(turn, heard) and heard.clip is None:
        # Talk during a pause is the table's own, but typed words were meant for the host.
        turn.set()


def prompt_aside(turn: Turn) -> None:
    if turn.state.aside == "quitting":
        turn.say("common.quitting")
        turn.listen("confirm", seconds=timing.NUDGE, phrases=phrases(turn, "common.phrases_quitting"))
    else:
        turn.say("common.paused")
        turn.listen("command", phrases=phrases(turn, "common.phrases_paused"))


def phrases(turn: Turn, key: str) -> tuple[str, ...]:
    return tuple(turn.phrase(key).split(", "))


def silence(turn: Turn) -> None:
    """Nobody spoke. The prompt follows twice more; after that the host waits without a word."""
    turn.set(silences=turn.state.silences + 1)
    if turn.state.silences > timing.NUDGES:
        turn.say("common.waiting")
        turn.listen_again(None)
    else:
        turn.say("common.nudge")


def _repeat(turn: Turn) -> None:
    turn.set()
    if turn.state.last_said and not turn.state.aside:
        for line in turn.state.last_said:
            turn.do(line)
        turn.listen_again(None if turn.state.dozing else turn.state.listen.seconds)
