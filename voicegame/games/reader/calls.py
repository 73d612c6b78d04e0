"""What the table calls out, from "bling red" to a challenge."""

from dataclasses import replace

from voicegame.games.reader import referee
from voicegame.games.reader.challenge import play_back, read_ruling
from voicegame.games.reader.match import Host
from voicegame.games.reader.rules import Disowned, Fault, MadeIt, Passed, Rang, Replied
from voicegame.games.reader.wording import PATTERNS, Call, read_bling
from voicegame.host.events import Heard
from voicegame.language.commands import is_wordless
from voicegame.language.forbidden import forbidden_in
from voicegame.language.players import find_player

_CALLED: dict[Call, Fault] = {
    Call.SAID_IT: "forbidden",
    Call.SLOW: "slow",
    Call.UNSURE: "unsure",
    Call.IF: "if",
    Call.REPEAT: "repeat",
}


def hear(host: Host, heard: Heard) -> bool:
    """Act on a call, and say whether the words were one."""
    return _hear_bling(host, heard) or hear_call(host, heard.text)


def ring(host: Host, colour: str) -> None:
    rules = host.match.rules
    if rules.human_reader and rules.phase == "asking":
        # The table referees, so whoever rings is taken at their word.
        referee.play(host, Replied("", "forbidden"))
    referee.play(host, Rang(colour))


def rewind(host: Host, seats_too: bool = False) -> bool:
    before = host.match.rules
    earlier = before.undo(seats_too)
    if earlier:
        host.unpause()
        host.match = replace(host.match, rules=earlier, appeal=None, clip=None, closed=False)
        host.note("undone")
        host.match.note_changes(host, before)
    return bool(earlier)


def hear_ruling(host: Host, heard: Heard) -> bool:
    reply = host.match.rules.last_reply
    was_fault = bool(reply and reply.fault)
    fault = read_ruling(heard, was_fault)
    if fault is None:
        return False
    if fault == was_fault:
        stands(host)
    elif fault:
        _convict(host, "forbidden")
        _no_race(host)
    else:
        rewind(host)
        host.say("reader.overruled")
        if reply and reply.words:
            referee.play(host, Replied(reply.words))
            _no_race(host)
    return True


def stands(host: Host) -> None:
    host.match = replace(host.match, appeal=None, clip=None, closed=host.match.rules.finished)
    host.say("common.stands")


def _hear_bling(host: Host, heard: Heard) -> bool:
    rules = host.match.rules
    call = read_bling(heard.text, awaited=rules.phase == "beat" or rules.human_reader)
    if call is None:
        # In the beat, a colour alone answers "which colour?".
        named = find_player(heard.text, rules.players) if rules.phase == "beat" else None
        if named and named.colour in rules.may_ring and len(heard.text.split()) == 1:
            ring(host, named.colour)
            return True
        return False
    named = find_player(call.after, rules.players)
    colour = heard.seat or call.colour or (named.colour if named else "")
    if rules.solo or not (colour or (rules.may_ring and (rules.phase == "beat" or not (call.before or call.after)))):
        return False  # "bling" is a fair answer too
    may_ring = rules.may_ring
    if not hear_call(host, call.before) and not hear_call(host, call.after):
        _reply_before_call(host, heard, call.before)
    colour = colour or (may_ring[0] if len(may_ring) == 1 else "")
    if colour in host.match.rules.may_ring:
        ring(host, colour)
    elif not colour:
        host.say("reader.which_colour")
    elif rules.human_reader and host.match.rules.phase == "asking":
        # Off a Bling square the caller doesn't move, but the table has still called a fault.
        _table_rules(host, "forbidden")
    elif rules.phase in ("between", "over"):
        host.say("reader.too_late")
    else:
        host.say("reader.may_not_ring", name=host.name(colour))
    return True


def _reply_before_call(host: Host, heard: Heard, words: str) -> None:
    """A quick caller leaves no silence after the answer, so both arrive as one utterance."""
    rules = host.match.rules
    if rules.phase == "asking" and not rules.human_reader and not heard.early and not is_wordless(words):
        sure = heard.forbidden and forbidden_in(words, heard.forbidden)
        referee.hear_reply(host, replace(heard, text=words, forbidden=sure))


def hear_call(host: Host, text: str) -> bool:
    """Any call but "bling"."""
    rules = host.match.rules
    on_card = rules.phase == "asking"
    reading = on_card and rules.human_reader
    match call := PATTERNS.intent(
        text, Call, "calls", "human_reader" if reading else "calls" if on_card else "protests"
    ):
        case None:
            return False
        case Call.GESTURE:
            _call_gesture(host)
        case Call.NOT_ME:
            return _disown(host)
        case Call.MADE_IT:
            referee.play(host, MadeIt())
        case Call.CHALLENGE | Call.SAID_IT if call == Call.CHALLENGE or not reading:
            _challenge(host, missed=call == Call.SAID_IT)
        case _:
            _table_rules(host, _CALLED[call])
    return True


def _table_rules(host: Host, fault: Fault) -> None:
    referee.play(host, Replied("", fault))
    _no_race(host)


def _call_gesture(host: Host) -> None:
    rules = host.match.rules
    if not rules.rule("gesture"):
        host.say("reader.gestures_allowed")
    elif rules.phase == "asking":
        host.match = replace(host.match, clip=None)
        referee.play(host, Replied("", "gesture"))
    elif rules.phase != "beat" and rules.round and rules.round.fault:
        host.say("reader.already_rung")
    else:
        _convict(host, "gesture")


def _convict(host: Host, fault: Fault) -> None:
    reply = host.match.rules.last_reply
    if rewind(host):
        referee.play(host, Replied(reply.words if reply else "", fault))


def _no_race(host: Host) -> None:
    if host.match.rules.phase == "beat":
        referee.play(host, Passed())


def _disown(host: Host) -> bool:
    rules = host.match.rules
    reply, earlier = rules.last_reply, rules.undo()
    if not (reply and earlier and earlier.round and (reply.fault or rules.phase == "beat")):
        if rules.phase == "asking":
            return False  # a fair answer to a false accusation
        host.say("reader.nothing_to_challenge")
    elif earlier.round.disowned:
        host.say("reader.once_a_card")
    else:
        rewind(host)
        referee.play(host, Disowned())
        host.say("reader.disowned", name=host.name(earlier.answerer.colour))
    return True


def _challenge(host: Host, missed: bool) -> None:
    rules = host.match.rules
    reply = rules.last_reply
    if missed and reply and reply.fault and rules.phase == "beat":
        referee.play(host, Passed())
    elif missed and rules.phase != "asking" and rules.round and rules.round.fault:
        host.say("reader.already_rung")
    elif rules.undo() is None:
        host.say("reader.nothing_to_challenge")
    else:
        host.match = replace(host.match, appeal="challenge")
        play_back(host, host.match.clip, reply.words if reply else "")
