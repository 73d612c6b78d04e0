"""Yes or No: the commands."""

from typing import assert_never

from voicegame.games.yes_or_no import calls, house_rules, referee
from voicegame.games.yes_or_no.cards import ECHO
from voicegame.games.yes_or_no.match import Host
from voicegame.games.yes_or_no.order import Order
from voicegame.games.yes_or_no.rules import HOUSE_RULES, RuleSet
from voicegame.games.yes_or_no.wording import PATTERNS, CardCommand
from voicegame.host.events import Heard
from voicegame.language.commands import Command, General, Query, Request, read_general


def hear(host: Host, heard: Heard) -> bool:
    """Obeys a command if the words are one, and says whether they were."""
    if change := house_rules.change_in(heard.text):
        if not host.match.rules.finished:
            referee.play(host, RuleSet(*change))
        # It holds for the next match too.
        host.order(Order).set_rule(host, *change)
    elif found := read_general(heard.text):
        obey(host, found)
    elif about_card := PATTERNS.intent(heard.text, CardCommand, "card"):
        _tell_card(host, about_card)
    else:
        # Between cards the table chats, and "who has the crisps?" is not for the host.
        addressed = heard.clip is None or (_on_card(host) and not (host.paused or host.match.held_up))
        return addressed and host.ask_others(heard.text)
    return True


def obey(host: Host, found: Command[General]) -> None:
    if found.intent == Request.REPEAT and _on_card(host):
        host.ask_again()
        if host.match.rules.setup.human_reader:
            referee.introduce(host)
    elif query := host.hand_back(found):
        _answer(host, query)


def _on_card(host: Host) -> bool:
    return host.match.rules.phase in ("asking", "beat")


def _tell_card(host: Host, command: CardCommand) -> None:
    rules = host.match.rules
    if not _on_card(host):
        _answer(host, Query.HELP)
    elif command == CardCommand.READ_CARD and rules.round and rules.setup.human_reader:
        for question in rules.round.card.questions:
            host.speak(question.replace(ECHO, host.phrase("yes_or_no.their_answer")))
    else:
        referee.introduce(host)


def _answer(host: Host, query: Query) -> None:
    rules, on_card = host.match.rules, _on_card(host)
    match query:
        case Query.SCORE:
            referee.standings(host)
        case Query.RULES:
            host.say("yes_or_no.rules")
        case Query.HOUSE_RULES:
            house_rules.read_out(host, [rule for rule in HOUSE_RULES if not rules.rule(rule)])
        case Query.UNDO:
            host.say("common.undone" if calls.rewind(host) else "common.nothing_to_undo")
            if host.match.rules.answerer != rules.answerer or (host.match.rules is not rules and not on_card):
                referee.introduce(host)
        case Query.HELP:
            reading = "yes_or_no.help_reading" if rules.setup.human_reader else "yes_or_no.help_card"
            host.say(reading if on_card else "yes_or_no.help_between")
            host.add("common.help")
        case _:
            assert_never(query)
