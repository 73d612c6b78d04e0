"""The commands. None of them costs a turn."""

from dataclasses import replace

from voicegame.games.guess_who import board_talk, commands
from voicegame.games.guess_who.moves import play
from voicegame.games.guess_who.rules import Conceded, Skipped
from voicegame.games.guess_who.wording import Own
from voicegame.games.guess_who_table import dialogue
from voicegame.games.guess_who_table.door import CLAIM
from voicegame.games.guess_who_table.match import Host
from voicegame.games.guess_who_table.rules import Rules
from voicegame.host.people import seating
from voicegame.language.acts import Act, Kind
from voicegame.language.words import join
from voicegame.players import YOU


def obey(host: Host, act: Act) -> bool:
    rules: Rules = host.match.rules
    match act.kind:
        case Kind.YES | Kind.NO if rules.phase == "confirm" and not host.paused:
            dialogue.confirm(host, act.kind == Kind.YES)
        case kind if kind == CLAIM and not host.paused:
            _claim(host, act)
        case Own.BOARD:
            commands.tell_board(host, act, YOU)
            host.match = replace(host.match, subject=(act.value, len(rules.moves)))
        case Own.HINT:
            host.told("hint")
            (board_talk.what_to_ask if act.value == "topics" else board_talk.hint)(host, YOU)
        case Own.HISTORY:
            host.told("history")
            board_talk.what_was_asked(host, YOU)
        case Kind.MY_CARD | Own.CHECK_CARD | Own.SECRET:
            host.told("my-card")
            host.say("guess_who_table.only_mine")
        case Kind.NEW_CARD | Own.SEEN | Own.GIVE_UP if host.heard.seat:
            host.refuse("people.not_from_phone")
        case Kind.NEW_CARD | Own.SEEN:
            dialogue.deal(host, rules.up)
            host.say("guess_who_table.new_card")
        case Own.GIVE_UP:
            host.unpause()
            play(host, Conceded(rules.up))
            host.say("guess_who.conceded")
            dialogue.announce(host)
        case Kind.SCORE:
            host.told("score")
            dialogue.score(host)
        case Kind.HELP:
            host.told("help")
            key = "guess_who.help_confirm" if rules.phase == "confirm" else "guess_who_table.help"
            host.say(key, example=board_talk.example(host, YOU))
            host.add("common.help")
        case Kind.SKIP:
            _skip(host, act)
        case Kind.UNDO | Kind.AGAIN:
            _undo(host)
        case _:
            return False
    return True


def _claim(host: Host, act: Act) -> None:
    rules: Rules = host.match.rules
    # "It's me" comes from the one who wasn't named.
    other = next((colour for colour in rules.may_guess if colour != rules.waiting_for), rules.waiting_for)
    named = None if any(person.me for person in act.people) else seating.only_seated(host, act)
    player = named.colour if named else host.heard.seat or other
    if host.heard.seat not in (None, player) or (host.heard.seat and not act.words):
        host.refuse("people.own_seat")
    else:
        dialogue.propose(host, player, act.words[0] if act.words else rules.guess)


def _skip(host: Host, act: Act) -> None:
    rules: Rules = host.match.rules
    colours = (
        [player.colour for player in seating.seated(host, act.people)]
        if act.people
        else [host.heard.seat or rules.claimant or rules.up]
    )
    if any(host.heard.seat not in (None, colour) for colour in colours):
        host.refuse("people.own_seat")
    elif out := [colour for colour in colours if colour in rules.out]:
        host.refuse("people.out", names=host.name(out[0]))
    elif colours:
        dialogue.withdraw(host)
        for colour in colours:
            play(host, Skipped(colour))
            host.did("skip", player=colour)
        host.say("guess_who_table.skipped", names=join(map(host.name, colours)))


def _undo(host: Host) -> None:
    rules: Rules = host.match.rules
    if (earlier := rules.undo()) is None:
        host.refuse("common.nothing_to_undo")
    elif host.heard.seat not in (None, getattr(rules.moves[-1], "player", "")):
        host.refuse("people.own_seat")
    else:
        host.unpause()
        host.match = replace(host.match, rules=earlier)
        host.note("undone")
        host.say("common.undone")
        host.add("guess_who.count_left", count=len(earlier.board(YOU)))
