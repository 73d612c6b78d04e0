"""Guess Who: the commands. None of them costs a turn."""

from voicegame.host import board_talk, dealing, forbidden, general
from voicegame.host import guess_who_moves as moves
from voicegame.host.events import Heard
from voicegame.host.turn import Turn
from voicegame.language.commands import Command, read_bling, read_board_command, read_command, read_general
from voicegame.language.phrasing import predicate
from voicegame.language.players import find_player
from voicegame.rules.players import YOU

_HELP = {
    "question": "guess_who.help_question",
    "answer": "guess_who.help_answer",
    "confirm": "guess_who.help_confirm",
    "verdict": "guess_who.help_verdict",
    "inquest": "guess_who.help_inquest",
}


def command(turn: Turn, heard: Heard) -> bool:
    game = turn.guess_who
    found = read_board_command(heard.text, game.setup.cast) or read_general(heard.text)
    if game.setup.forbidden and not found:
        protest = read_command(heard.text, "calls", "protests")
        if read_bling(heard.text, awaited=False) or (protest and protest.intent == "said_it"):
            found = Command("bling")
        elif protest and protest.intent != "gesture" and forbidden.may_challenge(turn):
            found = protest
    if found:
        _obey(turn, found, _speaker(turn, heard, found))
    return bool(found)


def dealer_answers(turn: Turn) -> None:
    game = turn.guess_who
    truth = game.truth()
    if truth is None or game.question is None:
        turn.say("guess_who.only_you_know")
        turn.set(safe=True)
    else:
        turn.say("guess_who.dealer_answers", card=card_name(turn), has=predicate(game.question, truth, game.setup.cast))
        moves.answer(turn, truth)


def card_name(turn: Turn) -> str:
    """Between two people, the dealer must not say whose card it is looking at."""
    return turn.guess_who.cards.get(YOU) or turn.phrase("guess_who.that_card")


def _speaker(turn: Turn, heard: Heard, found: Command) -> str:
    game = turn.guess_who
    if not game.setup.people:
        return YOU
    named = find_player(found.who, game.setup.people)
    if named:
        return named.colour
    return heard.seat if heard.seat and heard.seat in game.setup.players else game.waiting_for


def _obey(turn: Turn, found: Command, player: str) -> None:
    game = turn.guess_who
    match found.intent:
        case "check_card" if game.phase == "answer" and player == game.waiting_for and not turn.state.aside:
            dealer_answers(turn)
        case "check_card" | "my_card":
            dealing.tell_card(turn, fresh=False)
        case "new_card" | "seen" | "secret":
            dealing.new_card(turn, found.intent)
        case "can_ask":
            board_talk.what_to_ask(turn, player)
        case "hint":
            board_talk.hint(turn, player)
        case "asked" | "rival_asked":
            board_talk.what_was_asked(turn, player if found.intent == "asked" else game.other(player))
        case "left" | "count":
            board_talk.who_is_left(turn, player, names_too=found.intent == "left")
        case "describe" | "describe_unknown":
            board_talk.describe_names(turn, game.setup.cast, found.rest)
        case "who_has":
            board_talk.who_has(turn, game.setup.cast, board_talk.spoken_board(game, player), found.rest)
        case "score":
            board_talk.score(turn)
        case "rules" | "house_rules":
            turn.say("menu.rules_forbidden" if game.setup.forbidden else "menu.rules_guess_who")
        case "help":
            turn.say(_HELP[game.phase], example=board_talk.example(turn, player))
            turn.add("common.help")
        case "undo":
            _undo(turn)
        case "bling":
            forbidden.call_bling(turn)
        case "challenge" | "not_me":
            forbidden.protest(turn, challenge=found.intent == "challenge")
        case _:
            general.obey(turn, found)


def _undo(turn: Turn) -> None:
    earlier = turn.guess_who.undo()
    if earlier is None:
        turn.say("common.nothing_to_undo")
        return
    turn.set(game=earlier, aside="", close_call="")
    turn.note("undone")
    turn.say("common.undone")
    if earlier.phase == "question":
        turn.add("guess_who.count_left", count=len(board_talk.spoken_board(earlier, earlier.turn)))
