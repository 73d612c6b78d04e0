"""The commands."""

from dataclasses import replace

from voicegame.games.reader import calls, house_rules, referee, topics
from voicegame.games.reader.cards import ECHO
from voicegame.games.reader.match import Host
from voicegame.games.reader.order import Order
from voicegame.games.reader.rules import HOUSE_RULES, Recalled, RuleSet, Seated, Skipped
from voicegame.games.reader.wording import Own
from voicegame.host import levels
from voicegame.host.people import seating
from voicegame.host.state import Paused
from voicegame.language.acts import Act, Kind, find
from voicegame.language.words import join
from voicegame.players import Player


def obey(host: Host, act: Act) -> bool:
    rules, on_card = host.match.rules, _on_card(host)
    match act.kind:
        case kind if kind in house_rules.CHANGES:
            if not rules.finished:
                referee.play(host, RuleSet(*house_rules.change_by(act)))
            # It holds for the next match too.
            host.order(Order).set_rule(host, *house_rules.change_by(act))
        case Kind.LEVEL if Order in host.playing.game.orders:
            level = levels.choose(host, act)
            host.match = replace(host.match, rules=rules.at_level(level))
            host.say("menu.level_now", level=level)
        case Kind.START | Kind.RESUME if not host.paused:
            host.ask_again()
            if not on_card and host.match.appeal != "challenge":
                go_on(host)
        case Kind.REPEAT if on_card and not host.paused:
            host.did("repeat")
            host.ask_again()
            if rules.human_reader:
                host.match.introduce(host)
        case Own.REFEREE if act.value:
            host.refuse("reader.referee")
        case Own.REFEREE:
            # It stops the timer, so that a command can follow at leisure.
            host.say("reader.referee")
            host.match = replace(host.match, appeal=None)
            host.did("pause")
            host.waiting = Paused(host.scene)
        case Kind.SKIP:
            _skip(host, act)
        case Kind.AGAIN:
            _again(host, act)
        case Kind.UNDO:
            _undo(host)
        case Kind.NEW_CARD:
            if not find(host.heard.acts or (), Own.TOPIC):
                _new_card(host)
        case Own.TOPIC:
            topics.ask_for(host, act, host.order(Order).cards)
        case _ if act.label == "hint=topics":
            topics.ask_for(host, Act(Own.TOPIC), host.order(Order).cards)
        case _:
            return _tell(host, act)
    return True


def go_on(host: Host) -> None:
    if host.match.rules.finished:
        host.match = replace(host.match, appeal=None, closed=True)
    else:
        host.match.next_card(host)


def reseat(host: Host, table: tuple[Player, ...]) -> None:
    before = host.match.rules
    if host.match.appeal == "challenge":
        host.say("common.stands")
    host.match = replace(host.match, rules=before.play(Seated(table, keeps=True)), appeal=None)
    host.match.note_changes(host, before)


def _on_card(host: Host) -> bool:
    return host.match.rules.phase in ("asking", "beat")


def _shuffle(host: Host, move: Skipped | Recalled) -> None:
    host.match = replace(host.match, rules=host.match.rules.play(move), appeal=None, clip=None, offered=())


def _may_change(host: Host, players: list[Player]) -> bool:
    """A phone speaks only for its own player."""
    if others := [each for each in players if host.heard.seat not in (None, each.colour)]:
        host.refuse("people.own_seat")
    return bool(players) and not others


def _skip(host: Host, act: Act) -> None:
    rules = host.match.rules
    if rules.finished:
        host.refuse("common.not_now")
    elif _may_change(host, players := seating.seated(host, act.people) if act.people else [rules.answerer]):
        for player in players:
            _shuffle(host, Skipped(player.colour))
            host.did("skip", player=player.colour)
        names = join(host.name(player.colour) for player in players)
        host.say("reader.skipped_solo" if rules.solo else "reader.skipped", names=names)


def _again(host: Host, act: Act) -> None:
    """A fault just rung is taken back, and they get a new card. With no name, it is whoever last had one."""
    rules = host.match.rules
    last, named = rules.round.answerer if rules.round else rules.speaker, [each for each in act.people if not each.me]
    if not (players := seating.people(host, named[:1]) if named else [last]):
        return
    same = (each.colour == last.colour and host.called(each) == host.called(last) for each in players)
    person = last if any(same) else players[0]
    colour, faulted = person.colour, bool(rules.round and rules.round.fault) and person is last
    if host.heard.seat:
        host.refuse("people.not_from_phone")
    elif (rules.finished and not faulted) or colour not in (each.colour for each in rules.players) or not rules.recalls:
        host.refuse("common.not_now")
    else:
        if faulted:
            calls.rewind(host)
        _shuffle(host, Recalled(colour, person.name))
        host.did("again", player=colour)
        host.say("reader.again_forgiven" if faulted else "reader.again", name=host.called(person))


def _undo(host: Host) -> None:
    before, on_card = host.match.rules, _on_card(host)
    if _may_change(host, [(before.undo(seats_too=True) or before).answerer]):
        host.say("common.undone") if calls.rewind(host, seats_too=True) else host.refuse("common.nothing_to_undo")
        if _on_card(host) and (host.match.rules.answerer != before.answerer or not on_card):
            host.match.introduce(host)


def _new_card(host: Host) -> None:
    if not _on_card(host):
        host.say("reader.always_new")
    elif _may_change(host, [host.match.rules.answerer]):
        _shuffle(host, Skipped())
        host.say("reader.new_card")


def _tell(host: Host, act: Act) -> bool:
    rules, on_card = host.match.rules, _on_card(host)
    match act.kind:
        case Own.EXPLAIN:
            host.say("reader.any_answer")
        case Kind.SCORE:
            host.told("score")
            host.match.standings(host)
        case Kind.RULES if act.value == "house":
            house_rules.read_out(host, [rule for rule in HOUSE_RULES if rules.rule(rule)])
        case Own.READ_CARD if on_card and rules.round and rules.human_reader:
            host.told("my-card")
            for question in rules.round.card.questions:
                host.speak(question.replace(ECHO, host.phrase("reader.their_answer")))
        case Kind.MY_CARD | Own.READ_CARD if on_card:
            host.told("my-card")
            host.match.introduce(host)
        case Kind.HELP | Kind.MY_CARD | Own.READ_CARD:
            host.told("help")
            reading = "reader.help_reading" if rules.human_reader else "reader.help_card"
            host.say(reading if on_card else "reader.help_between")
            host.add("common.help")
        case _:
            return False
    return True
