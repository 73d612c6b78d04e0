"""Yes or No: the commands."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from voicegame.games.yes_or_no import calls, house_rules, referee
from voicegame.games.yes_or_no.cards import ECHO
from voicegame.games.yes_or_no.match import Host
from voicegame.games.yes_or_no.order import Order
from voicegame.games.yes_or_no.rules import HOUSE_RULES, RuleSet, Seated, Skipped
from voicegame.games.yes_or_no.wording import PATTERNS, CardCommand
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
            referee.introduce(host)
    elif query := host.hand_back(found):
        _answer(host, query, seating.named_in(host, found.who, heard) if found.who else [host.match.rules.answerer])


def reseat(host: Host, table: tuple[Player, ...]) -> None:
    before = host.match.rules
    host.match = replace(host.match, rules=before.play(Seated(table)), appeal=None)
    referee.note_moves(host, before)


def _skip(host: Host, skipped: Skipped) -> None:
    host.match = replace(host.match, rules=host.match.rules.play(skipped), appeal=None, clip=None)


def _on_card(host: Host) -> bool:
    return host.match.rules.phase in ("asking", "beat")


def _tell_card(host: Host, command: CardCommand) -> None:
    rules = host.match.rules
    if command == CardCommand.NEW_CARD and _on_card(host):
        _skip(host, Skipped())
        host.say("yes_or_no.new_card")
    elif command == CardCommand.NEW_CARD:
        host.say("yes_or_no.always_new")
    elif not _on_card(host):
        _answer(host, Query.HELP)
    elif command == CardCommand.READ_CARD and rules.round and rules.human_reader:
        for question in rules.round.card.questions:
            host.speak(question.replace(ECHO, host.phrase("yes_or_no.their_answer")))
    else:
        referee.introduce(host)


def _answer(host: Host, query: Query, about: Sequence[Player] = ()) -> None:
    rules, on_card = host.match.rules, _on_card(host)
    match query:
        case Query.SCORE:
            referee.standings(host)
        case Query.RULES:
            host.say("yes_or_no.rules")
        case Query.HOUSE_RULES:
            house_rules.read_out(host, [rule for rule in HOUSE_RULES if not rules.rule(rule)])
        case Query.UNDO:
            host.say("common.undone" if calls.rewind(host, seats_too=True) else "common.nothing_to_undo")
            if _on_card(host) and (host.match.rules.answerer != rules.answerer or not on_card):
                referee.introduce(host)
        case Query.SKIP if rules.finished or not about:
            host.say("yes_or_no.skip_whom" if not rules.finished else "common.not_now")
        case Query.SKIP:
            for player in about:
                _skip(host, Skipped(player.colour))
            host.say(
                "yes_or_no.skipped_solo" if rules.solo else "yes_or_no.skipped",
                names=join(host.name(each.colour) for each in about),
            )
        case Query.HELP:
            reading = "yes_or_no.help_reading" if rules.human_reader else "yes_or_no.help_card"
            host.say(reading if on_card else "yes_or_no.help_between")
            host.add("common.help")
        case _:
            assert_never(query)
