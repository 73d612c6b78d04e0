"""The commands."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from voicegame.games.reader import calls, house_rules, referee
from voicegame.games.reader.cards import ECHO
from voicegame.games.reader.match import Host
from voicegame.games.reader.order import Order
from voicegame.games.reader.rules import HOUSE_RULES, RuleSet, Seated, Skipped
from voicegame.games.reader.wording import PATTERNS, CardCommand
from voicegame.host.events import Heard
from voicegame.host.people import seating
from voicegame.language.commands import Command, General, Query, Request, read_general
from voicegame.language.words import join
from voicegame.players import Player


def hear(host: Host, heard: Heard) -> bool:
    """Obeys a command if the words are one, and says whether they were."""
    if change := house_rules.change_in(heard.text):
        if not host.match.rules.finished:
            referee.play(host, RuleSet(*change))
        # It holds for the next match too.
        host.order(Order).set_rule(host, *change)
    elif found := read_general(heard.text):
        obey(host, found, heard)
    elif about_card := PATTERNS.intent(heard.text, CardCommand, "card"):
        if about_card == CardCommand.NEW_CARD and heard.seat not in (None, host.match.rules.answerer.colour):
            host.say("people.own_seat")
        else:
            _tell_card(host, about_card)
    else:
        # Between cards the table chats, and "who has the crisps?" is not for the host.
        addressed = heard.clip is None or (_on_card(host) and not (host.paused or host.match.held_up))
        return addressed and host.ask_others(heard.text)
    return True


def obey(host: Host, found: Command[General], heard: Heard) -> None:
    if found.intent == Request.REPEAT and _on_card(host):
        host.ask_again()
        if host.match.rules.human_reader:
            host.match.introduce(host)
    elif query := host.hand_back(found):
        rules = (query == Query.UNDO and host.match.rules.undo(seats_too=True)) or host.match.rules
        about = seating.named_in(host, found.who, heard) if found.who else [rules.answerer]
        if heard.seat and query in (Query.UNDO, Query.SKIP) and any(each.colour != heard.seat for each in about):
            host.say("people.own_seat")
        else:
            _answer(host, query, about)


def reseat(host: Host, table: tuple[Player, ...]) -> None:
    before = host.match.rules
    host.match = replace(host.match, rules=before.play(Seated(table)), appeal=None)
    host.match.note_changes(host, before)


def _skip(host: Host, skipped: Skipped) -> None:
    host.match = replace(host.match, rules=host.match.rules.play(skipped), appeal=None, clip=None)


def _on_card(host: Host) -> bool:
    return host.match.rules.phase in ("asking", "beat")


def _tell_card(host: Host, command: CardCommand) -> None:
    rules = host.match.rules
    if command == CardCommand.NEW_CARD and _on_card(host):
        _skip(host, Skipped())
        host.say("reader.new_card")
    elif command == CardCommand.NEW_CARD:
        host.say("reader.always_new")
    elif not _on_card(host):
        _answer(host, Query.HELP)
    elif command == CardCommand.READ_CARD and rules.round and rules.human_reader:
        for question in rules.round.card.questions:
            host.speak(question.replace(ECHO, host.phrase("reader.their_answer")))
    else:
        host.match.introduce(host)


def _answer(host: Host, query: Query, about: Sequence[Player] = ()) -> None:
    rules, on_card = host.match.rules, _on_card(host)
    match query:
        case Query.SCORE:
            host.match.standings(host)
        case Query.RULES:
            host.say(f"{host.playing.game.area}.rules")
        case Query.HOUSE_RULES:
            house_rules.read_out(host, [rule for rule in HOUSE_RULES if rules.rule(rule)])
        case Query.UNDO:
            host.say("common.undone" if calls.rewind(host, seats_too=True) else "common.nothing_to_undo")
            if _on_card(host) and (host.match.rules.answerer != rules.answerer or not on_card):
                host.match.introduce(host)
        case Query.SKIP if rules.finished or not about:
            host.say("reader.skip_whom" if not rules.finished else "common.not_now")
        case Query.SKIP:
            for player in about:
                _skip(host, Skipped(player.colour))
            host.say(
                "reader.skipped_solo" if rules.solo else "reader.skipped",
                names=join(host.name(each.colour) for each in about),
            )
        case Query.HELP:
            reading = "reader.help_reading" if rules.human_reader else "reader.help_card"
            host.say(reading if on_card else "reader.help_between")
            host.add("common.help")
        case _:
            assert_never(query)
