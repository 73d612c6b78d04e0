"""Guess Who: what a person's words mean at each point of a turn."""

import re

from voicegame.host import board_talk, forbidden, general, timing
from voicegame.host import guess_who_moves as moves
from voicegame.host.dialogue import Dialogue
from voicegame.host.events import Heard
from voicegame.host.guess_who_commands import card_name, command, dealer_answers
from voicegame.host.guess_who_prompts import prompt, recap, welcome
from voicegame.host.ruling import read_ruling
from voicegame.host.turn import Turn
from voicegame.language.commands import intent_of, is_wordless
from voicegame.language.names import find_names
from voicegame.language.patterns import plain
from voicegame.language.phrasing import fact, join, predicate
from voicegame.language.questions import Reading, read_question
from voicegame.language.replies import read_answer
from voicegame.rules.guess_who import Denied, Proposed

_REFUSALS = {"open": "guess_who.open", "subjective": "guess_who.subjective", "unknown-trait": "guess_who.unknown_trait"}


def _hear(turn: Turn, heard: Heard) -> None:
    game = turn.guess_who
    if turn.state.aside == "challenge":
        _hear_ruling(turn, heard)
    elif game.phase == "confirm" and (intent := intent_of(heard.text, "confirm")):
        _confirm(turn, heard, intent == "final")
    elif game.phase == "inquest" and intent_of(heard.text, "inquest"):
        moves.reveal(turn, None)
    elif command(turn, heard) or (is_wordless(heard.text) and heard.clip is not None and not _reads_as_answer(heard)):
        return
    elif heard.seat and game.setup.people and heard.seat != game.waiting_for:
        turn.say("guess_who.not_your_turn", name=turn.name(heard.seat))
    elif game.phase == "question":
        _hear_question(turn, heard)
    elif heard.early:
        return
    elif heard.confidence < timing.DOUBTFUL:
        _miss(turn)
    elif game.phase == "answer":
        _hear_answer(turn, heard)
    elif game.phase == "confirm":
        _hear_second_thoughts(turn, heard)
    else:
        _hear_verdict(turn, heard)


def _reads_as_answer(heard: Heard) -> bool:
    """Among the ums are "mm-hmm" and "uh-uh"."""
    return read_answer(heard.text) in ("yes", "no")


def _hear_question(turn: Turn, heard: Heard) -> None:
    cast, baited = turn.guess_who.setup.cast, turn.state.baited
    reading = read_question(heard.text, cast)
    if baited and reading.kind not in ("question", "guess"):
        # The reply to the bait may come first, in a sentence of its own.
        reading = read_question(re.split(r"[.!] ", heard.text, maxsplit=1)[-1], cast)
    understood = reading.kind in ("question", "guess") and heard.confidence >= timing.DOUBTFUL
    if heard.early and not understood:
        return
    rang = forbidden.judge(turn, heard, is_answer=False)
    if understood:
        _take(turn, reading)
    elif rang:
        return
    elif baited:
        turn.puzzled = True
        turn.say("guess_who.dodged")
    elif intent_of(heard.text, "go_on"):
        turn.set()
    else:
        _refuse(turn, heard, reading)


def _take(turn: Turn, reading: Reading) -> None:
    if reading.question is not None and reading.kind == "question":
        moves.put_question(turn, reading.question)
    else:
        moves.play(turn, Proposed(turn.guess_who.turn, reading.character))


def _refuse(turn: Turn, heard: Heard, reading: Reading) -> None:
    turn.puzzled = True
    if reading.rivals:
        turn.say("guess_who.which_name", names=join(list(reading.rivals), "or"))
        turn.set(safe=True)
    elif reading.kind in _REFUSALS and heard.confidence >= timing.DOUBTFUL:
        turn.say("guess_who.unrecorded" if reading.unknown else _REFUSALS[reading.kind], words=reading.unknown)
        board_talk.suggest(turn)
        turn.set(safe=True)
    elif _reads_as_answer(heard):
        turn.say("guess_who.ask_not_answer")
        board_talk.suggest(turn)
        turn.set(safe=True)
    else:
        _miss(turn)


def _hear_answer(turn: Turn, heard: Heard) -> None:
    game = turn.guess_who
    assert game.question is not None
    cast = game.setup.cast
    meant = read_answer(heard.text, cast, game.question)
    yes = meant == "yes"
    forbidden.judge(turn, heard, is_answer=meant in ("yes", "no"))
    if meant == "unsure":
        dealer_answers(turn)
    elif meant not in ("yes", "no"):
        if read_question(heard.text, cast).kind == "question" and "?" in heard.text:
            turn.puzzled = True
            turn.say("guess_who.answer_first")
            turn.set(safe=True)
        else:
            _miss(turn)
    elif game.truth() == (not yes):
        turn.say("guess_who.look_again", card=card_name(turn), has=predicate(game.question, not yes, cast))
        turn.set(safe=True)
    else:
        moves.answer(turn, yes, plain(heard.text))


def _confirm(turn: Turn, heard: Heard, final: bool) -> None:
    game = turn.guess_who
    if heard.seat and game.setup.people and heard.seat != game.turn:
        turn.say("guess_who.not_your_turn", name=turn.name(heard.seat))
    elif final and heard.confidence < timing.DOUBTFUL:
        _miss(turn)
    elif final:
        moves.guess(turn, game.guess)
    else:
        _withdraw(turn)
        turn.say("guess_who.withdrawn")


def _withdraw(turn: Turn) -> None:
    turn.set(game=turn.guess_who.replay(turn.guess_who.moves[:-1]))


def _hear_second_thoughts(turn: Turn, heard: Heard) -> None:
    game = turn.guess_who
    reading = read_question(heard.text, game.setup.cast)
    if reading.kind == "question" or (reading.kind == "guess" and reading.character != game.guess):
        _withdraw(turn)
        _take(turn, reading)
    elif (meant := read_answer(heard.text, game.setup.cast)) in ("yes", "no", "unsure"):
        _confirm(turn, heard, meant == "yes")
    else:
        _miss(turn)


def _hear_verdict(turn: Turn, heard: Heard) -> None:
    """The holder of a secret card says whether a guess is right, or who it really was."""
    game = turn.guess_who
    names = find_names(heard.text, game.setup.cast)
    others = [name for name in names if name != game.guess]
    meant = read_answer(heard.text, game.setup.cast, game.question)
    if len(others) == 1:
        moves.reveal(turn, others[0])
    elif game.phase == "verdict" and meant == "no":
        moves.play(turn, Denied(game.waiting_for))
    elif (game.phase == "verdict" and meant == "yes") or (names and not others and meant != "no"):
        moves.reveal(turn, game.guess)
    else:
        _miss(turn)


def _hear_ruling(turn: Turn, heard: Heard) -> None:
    rang = not turn.state.close_call
    fault = read_ruling(heard, was_fault=rang)
    if fault is None:
        if not command(turn, heard) and not heard.early:
            turn.puzzled = True
            turn.set()
    elif fault == rang:
        _ruling_stands(turn)
    else:
        forbidden.overrule(turn)


def _ruling_stands(turn: Turn) -> None:
    turn.set(aside="", close_call="")
    turn.say("common.stands")


def _miss(turn: Turn) -> None:
    turn.puzzled = True
    turn.set(misses=turn.state.misses + 1, safe=True)
    turn.say("guess_who.missed")
    if turn.state.misses > 1:
        _coach(turn)


def _coach(turn: Turn) -> None:
    game = turn.guess_who
    if game.phase == "question":
        board_talk.suggest(turn)
    elif game.phase in ("answer", "verdict"):
        turn.add("guess_who.try_answer")
    elif game.phase == "inquest":
        turn.add("guess_who.help_inquest")


def _time_out(turn: Turn) -> None:
    if turn.state.aside == "challenge":
        _ruling_stands(turn)
        return
    turn.set(safe=True)
    general.silence(turn)
    if turn.state.silences == timing.NUDGES:
        _coach(turn)


def _noise(turn: Turn) -> None:
    if turn.state.silences < timing.NUDGES:
        turn.set(silences=turn.state.silences + 1, safe=True)
        turn.say("guess_who.missed")
        if turn.state.silences == timing.NUDGES:
            _coach(turn)


def _buzz(turn: Turn, colour: str) -> None:
    if turn.guess_who.slipped:
        forbidden.call_bling(turn)


def _gist(turn: Turn, text: str) -> str | None:
    cast = turn.guess_who.setup.cast
    reading = read_question(text, cast)
    if turn.state.listen.expect != "question" or reading.kind not in ("question", "guess"):
        return None
    return reading.character if reading.question is None else fact(reading.question, True, cast)


DIALOGUE = Dialogue(prompt, _hear, command, _time_out, _noise, _buzz, welcome, recap, _miss, _gist)
