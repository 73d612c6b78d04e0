"""What the table calls out, from "bling red" to a challenge."""

from dataclasses import replace

from voicegame.games.reader import referee
from voicegame.games.reader.challenge import play_back, rules_a_fault
from voicegame.games.reader.match import Host
from voicegame.games.reader.rules import Disowned, Fault, MadeIt, Passed, Rang, Replied
from voicegame.games.reader.wording import Own
from voicegame.host.people import seating
from voicegame.language.acts import Act, Kind
from voicegame.players import everybody

_CALLED: dict[str, Fault] = {"slow": "slow", "unsure": "unsure", "if": "if", "repeat": "repeat"}


def obey(host: Host, act: Act) -> bool:
    rules = host.match.rules
    reading = rules.phase == "asking" and rules.human_reader and not host.paused
    match act.kind:
        case Own.RULING if host.match.appeal == "challenge" and not host.match.may_rule(host.heard.seat):
            host.refuse("common.others_rule")
        case Own.RULING if host.match.appeal == "challenge":
            _rule(host, act)
        case Own.RING:
            _call_bling(host, act.value)
        case Own.NODDED if not host.paused:
            _call_gesture(host, act)
        case Own.NOT_ME:
            host.unpause()
            _disown(host)
        case Own.MADE_IT if reading:
            referee.play(host, MadeIt())
        case Own.SAID_IT | Own.FAULT if reading:
            _table_rules(host, _CALLED.get(act.value, "forbidden"))
        case Own.DODGED if reading:
            _table_rules(host, "dodge")
        case Own.DODGED:
            host.unpause()
            _call_dodge(host, act)
        case Kind.CHALLENGE | Own.SAID_IT:
            host.unpause()
            _challenge(host, missed=act.kind == Own.SAID_IT)
        case _:
            return False
    return True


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
        host.match = replace(host.match, rules=earlier, appeal=None, clip=None, closed=False, offered=())
        host.note("undone")
        host.match.note_changes(host, before)
    return bool(earlier)


def _rule(host: Host, act: Act) -> None:
    reply = host.match.rules.last_reply
    was_fault = bool(reply and reply.fault)
    fault = rules_a_fault(act, was_fault)
    if fault == was_fault:
        stands(host)
    elif fault:
        _convict(host, host.match.charge)
        _no_race(host)
    else:
        rewind(host)
        host.say("reader.overruled")
        if reply and reply.words:
            referee.play(host, Replied(reply.words))
            _no_race(host)


def stands(host: Host) -> None:
    host.match = replace(host.match, appeal=None, clip=None, closed=host.match.rules.finished)
    host.say("common.stands")


def _call_bling(host: Host, colour: str) -> None:
    rules = host.match.rules
    if colour in rules.may_ring:
        ring(host, colour)
    elif not colour:
        host.say("reader.which_colour")
    elif rules.human_reader and rules.phase == "asking":
        # Off a Bling square the caller doesn't move, but the table has still called a fault.
        _table_rules(host, "forbidden")
    elif rules.phase in ("between", "over") and not host.actions:
        host.say("reader.too_late")
    elif (
        rules.handicapped
        and rules.speaker.age == "child"
        and any(p.age == "adult" for p in everybody(rules.players) if p.colour == colour)
    ):
        host.say("reader.not_on_a_child")
    else:
        host.say("reader.may_not_ring", name=host.name(colour))


def _table_rules(host: Host, fault: Fault) -> None:
    referee.play(host, Replied("", fault))
    _no_race(host)


def _call_gesture(host: Host, act: Act) -> None:
    """Only whoever is being asked, or has just replied, can be at fault."""
    rules, earlier, named = host.match.rules, host.match.rules.undo(), seating.only_seated(host, act)
    asked = rules.phase == "asking" and (named is None or named.colour == rules.answerer.colour)
    if not rules.rule("gesture"):
        host.say("reader.gestures_allowed")
    elif asked:
        host.match = replace(host.match, clip=None)
        referee.play(host, Replied("", "gesture"))
    elif named and not (earlier and earlier.answerer.colour == named.colour):
        host.say("reader.not_asked", name=host.name(named.colour))
    elif earlier is None:
        host.refuse("reader.nothing_to_challenge")
    elif rules.phase != "beat" and rules.last_reply and rules.last_reply.fault:
        host.say("reader.already_rung")
    else:
        _convict(host, "gesture")


def _call_dodge(host: Host, act: Act) -> None:
    """The host can't tell an odd answer from one that it misheard, so only the table can rule on it."""
    earlier, reply, named = host.match.rules.undo(), host.match.rules.last_reply, seating.only_seated(host, act)
    if reply and reply.fault:
        _challenge(host, missed=True) if host.match.rules.phase == "beat" else host.say("reader.already_rung")
    elif not (earlier and earlier.round and reply):
        host.refuse("reader.nothing_to_challenge")
    elif named and named.colour != earlier.answerer.colour:
        host.say("reader.only_the_last", name=host.called(earlier.speaker))
    else:
        host.did("challenge")
        host.match = replace(host.match, appeal="challenge", charge="dodge")
        host.say("reader.i_asked", question=referee.as_asked(earlier.round))
        play_back(host, host.match.clip, reply.words)


def _convict(host: Host, fault: Fault) -> None:
    reply = host.match.rules.last_reply
    if rewind(host):
        referee.play(host, Replied(reply.words if reply else "", fault))


def _no_race(host: Host) -> None:
    if host.match.rules.phase == "beat":
        referee.play(host, Passed())


def _disown(host: Host) -> None:
    earlier = host.match.rules.undo()
    if not (host.match.disownable and earlier and earlier.round):
        host.refuse("reader.nothing_to_challenge")
    elif earlier.round.disowned:
        host.say("reader.once_a_card")
    else:
        rewind(host)
        referee.play(host, Disowned())
        host.say("reader.disowned", name=host.called(earlier.speaker))


def _challenge(host: Host, missed: bool) -> None:
    rules = host.match.rules
    reply = rules.last_reply
    if missed and reply and reply.fault and rules.phase == "beat":
        referee.play(host, Passed())
    elif missed and rules.phase != "asking" and rules.round and rules.round.fault:
        host.say("reader.already_rung")
    elif rules.undo() is None:
        host.refuse("reader.nothing_to_challenge")
    else:
        host.did("challenge")
        host.match = replace(host.match, appeal="challenge", charge="forbidden")
        play_back(host, host.match.clip, reply.words if reply else "")
