"""Guess Who: what a person's move comes to at each point of a turn."""

from dataclasses import replace

from voicegame.games.guess_who import board_talk, commands, dealing, moves, prompts
from voicegame.games.guess_who.match import Host
from voicegame.games.guess_who.questions.names import find_names
from voicegame.games.guess_who.questions.phrasing import predicate
from voicegame.games.guess_who.questions.reading import Reading, read_question
from voicegame.games.guess_who.questions.statements import answer_to
from voicegame.games.guess_who.rules import Denied, Proposed
from voicegame.host import timing
from voicegame.host.events import Cue, GameEvent, Heard, Reseated
from voicegame.language.acts import Act, Kind
from voicegame.language.replies import read_answer
from voicegame.language.words import bare, join

_REFUSALS = {"open": "guess_who.open", "subjective": "guess_who.subjective", "unknown-trait": "guess_who.unknown_trait"}


def step(host: Host, event: GameEvent) -> None:
    match event:
        case Heard():
            _hear(host, event)
        case Reseated(table):
            commands.reseat(host, table)
        case Cue.BEGUN:
            prompts.welcome(host)
        case Cue.RESUMED:
            prompts.recap(host)
        case Cue.TIMED_OUT:
            time_out(host)
        case Cue.NOISE:
            noise(host)
        case Cue.MISSED:
            miss(host)
        case Cue.ASKED_AGAIN:
            host.match = host.match.asked_again()
        case Cue.PHONE_JOINED:
            dealing.deal_to_phones(host)


def answer_guess(host: Host, act: Act) -> bool:
    """ "Final answer" or "wait", and "not telling"."""
    phase = "" if host.paused or host.match.held_up else host.match.rules.phase
    if phase == "confirm" and act.kind in (Kind.YES, Kind.NO):
        _confirm(host, host.heard, act.kind == Kind.YES)
    elif phase == "inquest" and act.kind == Kind.SKIP:
        moves.reveal(host, None)
    else:
        return False
    return True


def _hear(host: Host, heard: Heard) -> None:
    rules = host.match.rules
    if heard.seat and rules.setup.people and heard.seat != rules.waiting_for:
        host.refuse("guess_who.not_your_turn", name=host.name(heard.seat))
    elif rules.phase == "question":
        _hear_question(host, heard)
    elif heard.early:
        return
    elif heard.confidence < timing.DOUBTFUL:
        miss(host)
    elif rules.phase == "answer":
        _hear_answer(host, heard)
    elif rules.phase == "confirm":
        _hear_second_thoughts(host, heard)
    else:
        _hear_verdict(host, heard)


def _hear_question(host: Host, heard: Heard) -> None:
    reading = host.match.read(heard.text)
    understood = reading.kind in ("question", "guess") and heard.confidence >= timing.DOUBTFUL
    if heard.early and not understood:
        return
    judged = host.match.judge(host, host.heard, understood)
    if understood:
        _take(host, reading)
    elif not judged:
        refuse(host, heard, reading)


def _take(host: Host, reading: Reading) -> None:
    if reading.question is not None and reading.kind == "question":
        moves.put_question(host, reading.question)
    else:
        moves.play(host, Proposed(host.match.rules.turn, reading.character))


def refuse(host: Host, heard: Heard, reading: Reading) -> None:
    if reading.rivals:
        host.refuse("guess_who.which_name", names=join(list(reading.rivals), "or"))
        host.match = host.match.asked_again()
    elif reading.kind == "unclear" and reading.unknown and heard.confidence >= timing.CONVINCING:
        host.refuse("guess_who.nobody_called", name=reading.unknown.title())
        host.match = host.match.asked_again()
    elif reading.kind in _REFUSALS and heard.confidence >= timing.DOUBTFUL:
        host.refuse("guess_who.unrecorded" if reading.unknown else _REFUSALS[reading.kind], words=reading.unknown)
        board_talk.suggest(host)
        host.match = host.match.asked_again()
    elif read_answer(heard.text) in ("yes", "no"):
        host.refuse("guess_who.ask_not_answer")
        board_talk.suggest(host)
        host.match = host.match.asked_again()
    else:
        miss(host)


def _hear_answer(host: Host, heard: Heard) -> None:
    rules = host.match.rules
    assert rules.question is not None
    cast = rules.setup.cast
    meant = answer_to(heard.text, cast, rules.question)
    yes = meant == "yes"
    host.match.judge(host, heard, meant in ("yes", "no"))
    if meant == "unsure":
        commands.dealer_answers(host)
    elif meant not in ("yes", "no"):
        if read_question(heard.text, cast).kind == "question" and "?" in heard.text:
            host.refuse("guess_who.answer_first")
            host.match = host.match.asked_again()
        else:
            miss(host)
    elif rules.truth() == (not yes):
        host.say(
            "guess_who.look_again", card=commands.character_name(host), has=predicate(rules.question, not yes, cast)
        )
        host.match = host.match.asked_again()
    else:
        moves.answer(host, yes, bare(heard.text))


def _confirm(host: Host, heard: Heard, final: bool) -> None:
    rules = host.match.rules
    if heard.seat and rules.setup.people and heard.seat != rules.turn:
        host.say("guess_who.not_your_turn", name=host.name(heard.seat))
    elif final and heard.confidence < timing.DOUBTFUL:
        miss(host)
    elif final:
        moves.guess(host, rules.guess)
    else:
        _withdraw(host)
        host.say("guess_who.withdrawn")


def _withdraw(host: Host) -> None:
    rules = host.match.rules
    at = max(at for at, move in enumerate(rules.moves) if isinstance(move, Proposed))
    host.match = replace(host.match, rules=rules.replay((*rules.moves[:at], *rules.moves[at + 1 :])))


def _hear_second_thoughts(host: Host, heard: Heard) -> None:
    rules = host.match.rules
    reading = read_question(heard.text, rules.setup.cast)
    if reading.kind == "question" or (reading.kind == "guess" and reading.character != rules.guess):
        _withdraw(host)
        _take(host, reading)
    elif (meant := read_answer(heard.text)) in ("yes", "no", "unsure"):
        _confirm(host, heard, meant == "yes")
    else:
        miss(host)


def _hear_verdict(host: Host, heard: Heard) -> None:
    """The holder of a secret card says whether a guess is right, or who it really was."""
    rules = host.match.rules
    names = find_names(heard.text, rules.setup.cast)
    others = [name for name in names if name != rules.guess]
    meant = answer_to(heard.text, rules.setup.cast, rules.question)
    if len(others) == 1:
        moves.reveal(host, others[0])
    elif rules.phase == "verdict" and meant == "no":
        moves.play(host, Denied(rules.waiting_for))
    elif (rules.phase == "verdict" and meant == "yes") or (names and not others and meant != "no"):
        moves.reveal(host, rules.guess)
    else:
        miss(host)


def miss(host: Host) -> None:
    host.match = host.match.asked_again()
    host.miss("guess_who.missed")
    if host.talk.misses > 1:
        _coach(host)


def _coach(host: Host) -> None:
    rules = host.match.rules
    if rules.phase == "question":
        board_talk.suggest(host)
    elif rules.phase in ("answer", "verdict"):
        host.add("guess_who.try_answer")
    elif rules.phase == "inquest":
        host.add("guess_who.help_inquest")


def time_out(host: Host) -> None:
    host.match = host.match.asked_again()
    host.nudge()
    if host.talk.silences == timing.NUDGES:
        _coach(host)


def noise(host: Host) -> None:
    if host.talk.silences < timing.NUDGES:
        host.count_silence()
        host.match = host.match.asked_again()
        host.note("missed")
        host.say("guess_who.missed")
        if host.talk.silences == timing.NUDGES:
            _coach(host)
