"""Guess Who: the commands. None of them costs a turn."""

from dataclasses import replace

from voicegame.games.guess_who import board_talk, dealing, moves
from voicegame.games.guess_who.match import Host
from voicegame.games.guess_who.questions.groups import descriptions
from voicegame.games.guess_who.questions.phrasing import predicate
from voicegame.games.guess_who.rules import Seated, Skipped
from voicegame.games.guess_who.wording import Own
from voicegame.host import levels
from voicegame.host.people import seating
from voicegame.language.acts import Act, Kind, Person
from voicegame.language.words import join
from voicegame.players import YOU, Player

_HELP = {
    "question": "guess_who.help_question",
    "answer": "guess_who.help_answer",
    "confirm": "guess_who.help_confirm",
    "verdict": "guess_who.help_verdict",
    "inquest": "guess_who.help_inquest",
}


def obey(host: Host, act: Act) -> bool:
    rules, player = host.match.rules, _speaker(host, act)
    match act.kind:
        case Own.BOARD:
            tell_board(host, act, player)
            host.match = replace(host.match, subject=(act.value, len(rules.moves)))
        case Own.CHECK_CARD if rules.phase == "answer" and player == rules.waiting_for and _is_live(host):
            dealer_answers(host)
        case Own.CHECK_CARD | Kind.MY_CARD:
            host.told("my-card")
            dealing.tell_character(host, fresh=False)
        case Own.SECRET if act.value == "off":
            return False
        case Kind.NEW_CARD | Own.SEEN | Own.SECRET:
            dealing.redeal(host, act.kind)
        case Own.HINT:
            host.told("hint")
            (board_talk.what_to_ask if act.value == "topics" else board_talk.hint)(host, player)
        case Own.HISTORY:
            host.told("history")
            board_talk.what_was_asked(host, player if act.value == "mine" else rules.other(player))
        case Own.GIVE_UP if rules.phase in ("question", "answer", "confirm"):
            host.unpause()
            moves.concede(host, player)
        case Kind.LEVEL if not host.playing.practice:
            level = levels.choose(host, act)
            host.match = replace(host.match, rules=replace(rules, setup=replace(rules.setup, level=level)))
            host.say("menu.level_now", level=level)
        case Kind.SCORE:
            host.told("score")
            board_talk.score(host)
        case Kind.HELP:
            host.told("help")
            host.say(_HELP[rules.phase], example=board_talk.example(host, player))
            host.add("common.help")
        case Kind.SKIP:
            _skip(host, player)
        case Kind.UNDO | Kind.AGAIN:
            _undo(host)
        case _:
            return False
    return True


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


def _is_live(host: Host) -> bool:
    return not (host.paused or host.match.held_up)


def _speaker(host: Host, act: Act) -> str:
    """The player whom the act is about."""
    rules, named = host.match.rules, seating.only_seated(host, act)
    if not rules.setup.people:
        return YOU
    choices = (named.colour if named else None, host.heard.seat, rules.waiting_for)
    return next((colour for colour in choices if colour and colour in rules.setup.players), rules.waiting_for)


def _has_just_filtered(host: Host) -> bool:
    return bool(host.match.those) and host.match.subject == ("filter", len(host.match.rules.moves))


def tell_board(host: Host, act: Act, player: str) -> None:
    cast, board = host.match.rules.setup.cast, board_talk.spoken_board(host.match.rules, player)
    if act.value == "filter":
        those = board_talk.who_has(host, cast, board, *act.words)
        host.match = replace(host.match, those=tuple(those))
    elif act.value in ("describe", "compare") and not act.people and _has_just_filtered(host):
        board_talk.about_some(host, cast, replace(act, people=tuple(map(Person, host.match.those))))
    elif act.value == "standing":
        if names := board_talk.names_in(host, cast, act.people):
            board_talk.still_up(host, player, names)
    elif act.value == "describe" or (act.value == "compare" and act.people):
        board_talk.about_some(host, cast, act)
    else:
        host.told("board")
        match act.value:
            case "compare":
                board_talk.compare(host, cast, cast.in_order(board))
            case "everyone":
                board_talk.describe_all(host, descriptions(cast, board), len(board))
            case "more":
                board_talk.describe_all(host, host.match.more)
            case "ruled-out":
                board_talk.ruled_out(host, player)
            case _:
                board_talk.who_is_left(host, player, names_too=act.value == "left")


def _skip(host: Host, player: str) -> None:
    if host.heard.seat and player not in (host.heard.seat, YOU):
        host.refuse("people.own_seat")
    elif host.match.rules.phase == "question" and player == host.match.rules.turn:
        moves.play(host, Skipped(player))
        host.did("skip", player=player)
        host.say("guess_who.skipped")
    else:
        host.refuse("guess_who.cannot_skip")


def _undo(host: Host) -> None:
    earlier = host.match.rules.undo()
    if earlier is None:
        host.refuse("common.nothing_to_undo")
        return
    if host.heard.seat and earlier.waiting_for not in (host.heard.seat, YOU):
        host.refuse("people.own_seat")
        return
    host.unpause()
    host.match = replace(host.match, rules=earlier)
    host.note("undone")
    host.say("common.undone")
    if earlier.phase == "question":
        host.add("guess_who.count_left", count=len(board_talk.spoken_board(earlier, earlier.turn)))
