"""Yes or No: what the table calls out, from "bling red" to a challenge."""

from dataclasses import replace

from voicegame.host import referee
from voicegame.host.events import Heard, Replay
from voicegame.host.ruling import read_ruling
from voicegame.host.turn import Turn
from voicegame.language.commands import intent_of, is_wordless, read_bling
from voicegame.language.forbidden import forbidden_in
from voicegame.language.players import find_player
from voicegame.rules.yes_or_no import Disowned, Fault, MadeIt, Passed, Rang, Replied

_CALLED: dict[str, Fault] = {"said_it": "forbidden", "slow": "slow", "unsure": "unsure", "if": "if", "repeat": "repeat"}


def hear(turn: Turn, heard: Heard) -> bool:
    """Act on a call, and say whether the words were one."""
    return _hear_bling(turn, heard) or hear_call(turn, heard.text)


def ring(turn: Turn, colour: str) -> None:
    game = turn.yes_or_no
    if game.setup.human_reader and game.phase == "asking":
        # The table referees, so whoever rings is taken at their word.
        referee.play(turn, Replied("", "forbidden"))
    referee.play(turn, Rang(colour))


def rewind(turn: Turn) -> bool:
    before = turn.yes_or_no
    earlier = before.undo()
    if earlier:
        turn.set(game=earlier, aside="", clip=None)
        turn.note("undone")
        referee.note_moves(turn, before)
    return bool(earlier)


def hear_ruling(turn: Turn, heard: Heard) -> bool:
    reply = turn.yes_or_no.last_reply
    was_fault = bool(reply and reply.fault)
    fault = read_ruling(heard, was_fault)
    if fault is None:
        return False
    if fault == was_fault:
        stands(turn)
    elif fault:
        _convict(turn, "forbidden")
        _no_race(turn)
    else:
        rewind(turn)
        turn.say("yes_or_no.overruled")
        if reply and reply.words:
            referee.play(turn, Replied(reply.words))
            _no_race(turn)
    return True


def stands(turn: Turn) -> None:
    turn.set(aside="", clip=None)
    turn.say("common.stands")


def _hear_bling(turn: Turn, heard: Heard) -> bool:
    game = turn.yes_or_no
    call = read_bling(heard.text, awaited=game.phase == "beat" or game.setup.human_reader)
    if call is None:
        # In the beat, a colour alone answers "which colour?".
        named = find_player(heard.text, game.setup.players) if game.phase == "beat" else None
        if named and named.colour in game.may_ring and len(heard.text.split()) == 1:
            ring(turn, named.colour)
            return True
        return False
    named = find_player(call.after, game.setup.players)
    colour = heard.seat or call.colour or (named.colour if named else "")
    if game.solo or not (colour or (game.may_ring and (game.phase == "beat" or not (call.before or call.after)))):
        return False  # "bling" is a fair answer too
    may_ring = game.may_ring
    if not hear_call(turn, call.before) and not hear_call(turn, call.after):
        _reply_before_call(turn, heard, call.before)
    colour = colour or (may_ring[0] if len(may_ring) == 1 else "")
    if colour in turn.yes_or_no.may_ring:
        ring(turn, colour)
    elif not colour:
        turn.say("yes_or_no.which_colour")
    elif game.setup.human_reader and turn.yes_or_no.phase == "asking":
        # Off a Bling square the caller doesn't move, but the table has still called a fault.
        _table_rules(turn, "forbidden")
    elif game.phase in ("between", "over"):
        turn.say("yes_or_no.too_late")
    else:
        turn.say("yes_or_no.may_not_ring", name=turn.name(colour))
    return True


def _reply_before_call(turn: Turn, heard: Heard, words: str) -> None:
    """A quick caller leaves no silence after the answer, so both arrive as one utterance."""
    game = turn.yes_or_no
    if game.phase == "asking" and not game.setup.human_reader and not heard.early and not is_wordless(words):
        sure = heard.forbidden and forbidden_in(words, heard.forbidden)
        referee.hear_reply(turn, replace(heard, text=words, forbidden=sure))


def hear_call(turn: Turn, text: str) -> bool:
    """Any call but "bling"."""
    game = turn.yes_or_no
    on_card = game.phase == "asking"
    reading = on_card and game.setup.human_reader
    intent = intent_of(text, "calls", "human_reader" if reading else "calls" if on_card else "protests")
    if intent == "gesture":
        _call_gesture(turn)
    elif intent == "not_me":
        return _disown(turn)
    elif reading and intent in _CALLED:
        _table_rules(turn, _CALLED[intent])
    elif reading and intent == "made_it":
        referee.play(turn, MadeIt())
    elif intent in ("challenge", "said_it"):
        _challenge(turn, missed=intent == "said_it")
    else:
        return False
    return True


def _table_rules(turn: Turn, fault: Fault) -> None:
    referee.play(turn, Replied("", fault))
    _no_race(turn)


def _call_gesture(turn: Turn) -> None:
    game = turn.yes_or_no
    if not game.rule("gesture"):
        turn.say("yes_or_no.gestures_allowed")
    elif game.phase == "asking":
        turn.set(clip=None)
        referee.play(turn, Replied("", "gesture"))
    elif game.phase != "beat" and game.round and game.round.fault:
        turn.say("yes_or_no.already_rung")
    else:
        _convict(turn, "gesture")


def _convict(turn: Turn, fault: Fault) -> None:
    reply = turn.yes_or_no.last_reply
    if rewind(turn):
        referee.play(turn, Replied(reply.words if reply else "", fault))


def _no_race(turn: Turn) -> None:
    if turn.yes_or_no.phase == "beat":
        referee.play(turn, Passed())


def _disown(turn: Turn) -> bool:
    game = turn.yes_or_no
    reply, earlier = game.last_reply, game.undo()
    if not (reply and earlier and earlier.round and (reply.fault or game.phase == "beat")):
        if game.phase == "asking":
            return False  # a fair answer to a false accusation
        turn.say("yes_or_no.nothing_to_challenge")
    elif earlier.round.disowned:
        turn.say("yes_or_no.once_a_card")
    else:
        rewind(turn)
        referee.play(turn, Disowned())
        turn.say("yes_or_no.disowned", name=turn.name(earlier.answerer.colour))
    return True


def _challenge(turn: Turn, missed: bool) -> None:
    game = turn.yes_or_no
    reply = game.last_reply
    if missed and reply and reply.fault and game.phase == "beat":
        referee.play(turn, Passed())
    elif missed and game.phase != "asking" and game.round and game.round.fault:
        turn.say("yes_or_no.already_rung")
    elif game.undo() is None:
        turn.say("yes_or_no.nothing_to_challenge")
    else:
        turn.set(aside="challenge")
        if turn.state.clip is not None:
            turn.say("common.playback")
            turn.do(Replay(turn.state.clip))
        elif reply and reply.words:
            turn.say("common.heard", words=reply.words)
