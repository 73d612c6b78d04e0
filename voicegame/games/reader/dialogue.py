"""What a game with a reader does about a reply, a buzzer or a silence."""

from dataclasses import replace

from voicegame.games.reader import asking, calls, commands, referee, topics
from voicegame.games.reader.match import Host, Match
from voicegame.games.reader.order import Order
from voicegame.games.reader.rules import Passed, Replied
from voicegame.host.events import Buzzed, Cue, GameEvent, Heard, Reseated, TakenBack
from voicegame.language.commands import is_wordless
from voicegame.language.forbidden import forbidden_in


def step(host: Host, event: GameEvent) -> None:
    match event:
        case Heard() if _is_reply(host, event):
            # The rest of the utterance was somebody's call.
            own = event.text == host.heard.text or not event.forbidden
            referee.hear_reply(
                host, event if own else replace(event, forbidden=forbidden_in(event.text, event.forbidden or ()))
            )
        case Buzzed(colour) if colour in host.match.rules.may_ring:
            calls.ring(host, colour)
        case Reseated(table):
            commands.reseat(host, table)
        case TakenBack(Match() as dropped):
            host.match.note_changes(host, dropped.rules)
        case Cue.BEGUN:
            host.match.welcome(host)
            _take_up_wishes(host)
        case Cue.CLOSED:
            asking.wind_up(host)
        case Cue.RESUMED:
            host.match = replace(host.match, clip=None, close_call=False, appeal=None)
            host.order(Order).follow(host, host.match.rules)
            host.match.welcome_back(host)
        case Cue.MISSED if host.match.appeal == "challenge":
            host.puzzled = True
            host.ask_again()
        case Cue.TIMED_OUT:
            _time_out(host)
        case Cue.SET_ASIDE:
            host.match = replace(host.match, appeal=None)


def _take_up_wishes(host: Host) -> None:
    order = host.order(Order)
    if order.wanted and not host.playing.practice and host.match.rules.recalls:
        host.reorder(replace(order, wanted=()))
        for act in order.wanted:
            topics.ask_for(host, act, order.cards)
        host.match = replace(host.match, offered=())


def _is_reply(host: Host, heard: Heard) -> bool:
    rules = host.match.rules
    answering = rules.phase == "asking" and not rules.human_reader and not host.match.held_up
    others_phone = heard.seat is not None and heard.seat != rules.answerer.colour
    worded = bool(heard.forbidden or referee.grunt_in(rules, heard.text)) or not is_wordless(heard.text)
    return answering and not heard.early and not others_phone and worded


def _time_out(host: Host) -> None:
    phase = host.match.rules.phase
    if host.match.appeal == "challenge":
        calls.stands(host)
    elif phase in ("between", "over"):
        commands.go_on(host)
    elif phase == "beat":
        referee.play(host, Passed())
    else:
        host.match = replace(host.match, clip=None)
        referee.play(host, Replied("", "slow"))
