"""Guess Who: the commands. None of them costs a turn."""

from dataclasses import replace
from typing import assert_never

from voicegame.games.guess_who import board_talk, dealing, moves
from voicegame.games.guess_who.match import Host
from voicegame.games.guess_who.order import Order
from voicegame.games.guess_who.questions.groups import descriptions
from voicegame.games.guess_who.questions.names import find_names
from voicegame.games.guess_who.questions.phrasing import predicate
from voicegame.games.guess_who.questions.reading import read_trait
from voicegame.games.guess_who.rules import Seated, Skipped
from voicegame.games.guess_who.wording import PATTERNS, BoardCommand, read_board_command
from voicegame.host.events import Heard
from voicegame.language.commands import Command, Query, read_general
from voicegame.language.players import find_player
from voicegame.language.words import join
from voicegame.players import YOU, Player

_HELP = {
    "question": "guess_who.help_question",
    "answer": "guess_who.help_answer",
    "confirm": "guess_who.help_confirm",
    "verdict": "guess_who.help_verdict",
    "inquest": "guess_who.help_inquest",
}


def hear(host: Host, heard: Heard) -> bool:
    """Obeys a command if the words are one, and says whether they were."""
    if on_board := read_board_command(heard.text, host.match.rules.setup.cast) or _follow_up(host, heard.text):
        host.match = replace(host.match, subject=(on_board.intent, len(host.match.rules.moves)))
        _obey(host, on_board, _speaker(host, heard, on_board.who))
    elif (found := read_general(heard.text)) and (query := host.hand_back(found)):
        player, earlier = _speaker(host, heard, found.who), host.match.rules.undo() if query == Query.UNDO else None
        about = earlier.waiting_for if earlier else player if query == Query.SKIP else YOU
        if heard.seat and about not in (heard.seat, YOU):
            host.say("people.own_seat")
        else:
            _answer(host, query, player)
    return bool(on_board or found)


def reseat(host: Host, table: tuple[Player, ...]) -> None:
    before = host.match.rules
    colours, seats = [player.colour for player in table], before.setup.players
    come = [player for player in table if player.colour not in (other.colour for other in before.table)]
    empty = [colour for colour in seats if colour not in colours] if before.setup.people else []
    if come and empty and come[0].colour not in host.seats.phones:
        # The game needs two, so a newcomer takes over the board that was left.
        table = tuple(replace(player, colour=empty[0]) if player == come[0] else player for player in table)
        host.add("guess_who.takes_over", name=come[0].name or come[0].colour, colour=empty[0])
    elif empty and any(player.colour == empty[0] for player in before.table):
        host.add("guess_who.seat_free", colour=empty[0])
    elif come and len(table) > 1 and come[0].colour not in seats:
        host.add("guess_who.plays_next", names=join(host.name(player.colour) for player in come))
    moves.play(host, Seated(table))


def _follow_up(host: Host, text: str) -> Command[BoardCommand] | None:
    """ "And Trevor?" asks the last thing again, if nobody has moved since."""
    cast, found = host.match.rules.setup.cast, next(PATTERNS.matches(text, "follow_up"), None)
    if not (found and host.match.subject) or host.match.subject[1] != len(host.match.rules.moves):
        return None
    if host.match.subject[0] in (BoardCommand.DESCRIBE, BoardCommand.DESCRIBE_ALL, BoardCommand.MORE):
        # A name alone is a guess after a list, and a follow-up after one description.
        named = find_names(found.rest, cast) and (
            found.intent == "and" or host.match.subject[0] == BoardCommand.DESCRIBE
        )
        return Command(BoardCommand.DESCRIBE, rest=found.rest) if named else None
    more = host.match.subject[0] == BoardCommand.WHO_HAS and found.intent == "and" and read_trait(found.rest, cast)
    return Command(BoardCommand.WHO_HAS, rest=found.rest) if more else None


def dealer_answers(host: Host) -> None:
    rules = host.match.rules
    truth = rules.truth()
    if truth is None or rules.question is None:
        host.say("guess_who.only_you_know")
        host.match = host.match.asked_again()
    else:
        host.say(
            "guess_who.dealer_answers",
            card=character_name(host),
            has=predicate(rules.question, truth, rules.setup.cast),
        )
        moves.answer(host, truth)


def character_name(host: Host) -> str:
    """Between two people, the dealer must not say whose card it is looking at."""
    return host.match.rules.held.get(YOU) or host.phrase("guess_who.that_card")


def _speaker(host: Host, heard: Heard, who: str) -> str:
    rules = host.match.rules
    if not rules.setup.people:
        return YOU
    named = find_player(who, rules.people)
    if named:
        return named.colour
    return heard.seat if heard.seat and heard.seat in rules.setup.players else rules.waiting_for


def _obey(host: Host, found: Command[BoardCommand], player: str) -> None:
    rules = host.match.rules
    match found.intent:
        case BoardCommand.CHECK_CARD if (
            rules.phase == "answer" and player == rules.waiting_for and not (host.paused or host.match.held_up)
        ):
            dealer_answers(host)
        case BoardCommand.CHECK_CARD | BoardCommand.MY_CARD:
            dealing.tell_character(host, fresh=False)
        case BoardCommand.NEW_CARD | BoardCommand.SEEN | BoardCommand.SECRET:
            dealing.redeal(host, found.intent)
        case BoardCommand.CAN_ASK:
            board_talk.what_to_ask(host, player)
        case BoardCommand.HINT:
            board_talk.hint(host, player)
        case BoardCommand.ASKED | BoardCommand.RIVAL_ASKED:
            board_talk.what_was_asked(host, player if found.intent == BoardCommand.ASKED else rules.other(player))
        case BoardCommand.LEFT | BoardCommand.COUNT:
            board_talk.who_is_left(host, player, names_too=found.intent == BoardCommand.LEFT)
        case BoardCommand.DESCRIBE:
            board_talk.describe_names(host, rules.setup.cast, board_talk.names_in(host, rules.setup.cast, found.rest))
        case BoardCommand.WHO_HAS:
            board_talk.who_has(host, rules.setup.cast, board_talk.spoken_board(rules, player), found.rest)
        case BoardCommand.DESCRIBE_ALL:
            faces = board_talk.spoken_board(rules, player)
            board_talk.describe_all(host, descriptions(rules.setup.cast, faces), len(faces))
        case BoardCommand.MORE:
            board_talk.describe_all(host, host.match.more)
        case BoardCommand.RULED_OUT:
            board_talk.ruled_out(host, player)
        case BoardCommand.GIVE_UP if rules.phase in ("question", "answer", "confirm"):
            host.unpause()
            moves.concede(host, player)
        case BoardCommand.GIVE_UP:
            host.say("common.not_now")
        case BoardCommand.OWN_BOARD | BoardCommand.NO_BOARD:
            host.order(Order).use_own_board(host, found.intent == BoardCommand.OWN_BOARD)
        case _:
            assert_never(found.intent)


def _answer(host: Host, query: Query, player: str) -> None:
    match query:
        case Query.SCORE:
            board_talk.score(host)
        case Query.RULES | Query.HOUSE_RULES:
            host.say(f"{host.playing.game.area}.rules")
        case Query.HELP:
            host.say(_HELP[host.match.rules.phase], example=board_talk.example(host, player))
            host.add("common.help")
        case Query.SKIP if host.match.rules.phase == "question" and player == host.match.rules.turn:
            moves.play(host, Skipped(player))
            host.say("guess_who.skipped")
        case Query.SKIP:
            host.say("guess_who.cannot_skip")
        case Query.UNDO:
            _undo(host)
        case _:
            assert_never(query)


def _undo(host: Host) -> None:
    earlier = host.match.rules.undo()
    if earlier is None:
        host.say("common.nothing_to_undo")
        return
    host.unpause()
    host.match = replace(host.match, rules=earlier)
    host.note("undone")
    host.say("common.undone")
    if earlier.phase == "question":
        host.add("guess_who.count_left", count=len(board_talk.spoken_board(earlier, earlier.turn)))
