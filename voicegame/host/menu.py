"""The spoken menu. Any choice can be made at any step, and several in one breath."""

from voicegame.host import board_talk, choices, general, house_rules, timing
from voicegame.host.dialogue import Dialogue
from voicegame.host.events import Heard
from voicegame.host.state import GAMES, GameName, name_of
from voicegame.host.turn import Turn
from voicegame.language.commands import Command, intent_of, read_command, read_general
from voicegame.language.phrasing import join
from voicegame.language.players import find_player
from voicegame.language.replies import read_answer

_RULES = dict(zip(GAMES, ("menu.rules_guess_who", "menu.rules_yes_or_no", "menu.rules_forbidden"), strict=True))


def greet(turn: Turn) -> None:
    turn.set()
    if not turn.state.settings.played:
        turn.say("menu.hello")


def _saved(turn: Turn) -> GameName | None:
    game = turn.state.game
    return name_of(game) if game and not game.finished else None


def _prompt(turn: Turn) -> None:
    order, step = turn.state.order, turn.state.step
    match step:
        case "game":
            turn.say("menu.which_game")
            if saved := _saved(turn):
                turn.add("menu.or_carry_on", game=turn.phrase(choices.TITLES[saved]))
        case "players":
            turn.say("menu.who_else" if order.players else "menu.who_plays")
        case "youngest":
            turn.say("menu.youngest", names=join([p.name or p.colour for p in order.pair], "or"))
        case "ready":
            turn.speak(choices.summary(turn))
            turn.say("menu.start_or_change")
        case "rules":
            turn.say("menu.offer_rules")
        case "practice":
            turn.say("menu.offer_practice")
        case "again":
            turn.say("menu.again")
    asks = step in ("rules", "practice")
    phrases = general.phrases(
        turn, "menu.phrases_offer" if asks else "menu.phrases_players" if step == "players" else "menu.phrases"
    )
    titles = () if asks else tuple(cast.title for cast in turn.state.shelf.casts)
    anywhere = general.phrases(turn, "common.phrases_anywhere")
    turn.listen("confirm" if asks else "command", seconds=turn.nudge_after(), phrases=(*phrases, *titles, *anywhere))


def _hear(turn: Turn, heard: Heard) -> None:
    if heard.confidence < timing.DOUBTFUL:
        if not heard.early:
            _miss(turn)
        return
    text, step = heard.text, turn.state.step
    found = read_command(text, "menu")
    intent = found.intent if found else ""
    if step in ("rules", "practice") and not heard.early and _hear_offer(turn, text, intent):
        return
    if intent == "carry_on" and step in ("game", "again"):
        _carry_on(turn)
    elif intent == "again" and step == "again":
        turn.set(scene="new")
    elif intent == "practise" and step != "game":
        turn.set(scene="new", practice=True)
    elif intent == "alone":
        turn.order(players=(), pair=())
        turn.set(step="game" if step == "game" else "ready")
    elif found and intent == "remove" and (player := find_player(found.who, turn.state.order.players)):
        choices.unseat(turn, player)
    elif intent == "options":
        _help(turn)
    elif intent == "casts":
        titles = [cast.title for cast in turn.state.shelf.casts]
        turn.say("menu.casts", count=len(titles), titles=join(titles))
    elif step == "youngest" and (youngest := find_player(text, turn.state.order.pair)):
        turn.order(pair=tuple(sorted(turn.state.order.pair, key=lambda player: player != youngest)))
        turn.set(step="ready")
    elif _command(turn, heard) or choices.choose(turn, text) or board_talk.away_from_the_board(turn, text):
        return
    elif not heard.early or intent_of(text, "go_on"):
        _hear_nod(turn, text, intent)


def _hear_offer(turn: Turn, text: str, intent: str) -> bool:
    step, meant = turn.state.step, read_answer(text)
    if intent == "practise":
        turn.set(scene="new", practice=True)
    elif intent_of(text, "go_on", "practice"):
        turn.set(scene="new")
    elif step == "rules" and (meant == "yes" or intent_of(text, "anywhere") == "rules"):
        turn.say(_RULES[turn.state.order.game])
        turn.set(step="practice")
    elif step == "rules" and meant == "no":
        turn.set(step="practice")
    elif meant in ("yes", "no"):
        turn.set(scene="new", practice=meant == "yes")
    else:
        return False
    return True


def _hear_nod(turn: Turn, text: str, intent: str) -> None:
    """The words chose nothing, but may be a go-ahead or a refusal."""
    step, meant = turn.state.step, read_answer(text)
    go = intent in ("start", "carry_on") or bool(intent_of(text, "go_on", "confirm")) or meant == "yes"
    if step == "again" and go:
        turn.set(scene="new")
    elif step == "again" and meant == "no":
        turn.set(step="game")
    elif step == "players" and meant == "yes":
        turn.say("menu.help_players")
    elif step == "players" and (go or meant == "no"):
        turn.set(step="ready")
        if intent_of(text, "go_on"):
            _start(turn)
    elif step == "ready" and go:
        _start(turn)
    elif step == "ready" and meant == "no":
        _help(turn)
    else:
        _miss(turn)


def _start(turn: Turn) -> None:
    order = turn.state.order
    if order.game != "yes-or-no":
        turn.remember(level=order.level, cast=order.cast.title)
    if order.game in turn.state.settings.played:
        turn.set(scene="new")
    else:
        turn.set(step="rules")


def _carry_on(turn: Turn) -> None:
    if _saved(turn):
        turn.set(scene="resume")
    else:
        turn.say("menu.nothing_saved")


def _command(turn: Turn, heard: Heard) -> bool:
    found = read_command(heard.text, "house") or read_general(heard.text)
    if found:
        _obey(turn, found)
    return bool(found)


def _obey(turn: Turn, found: Command) -> None:
    if change := house_rules.change_in(found):
        house_rules.set_rule(turn, *change)
        return
    match found.intent:
        case "help":
            _help(turn)
            turn.add("common.help")
        case "rules":
            turn.say("menu.three_games" if turn.state.step == "game" else _RULES[turn.state.order.game])
        case "house_rules":
            house_rules.read_out(turn, turn.state.order.rules_off)
        case "score":
            turn.say("menu.best_streak", count=turn.state.settings.best_streak)
        case "undo" if turn.state.step == "players" and turn.state.order.players:
            choices.unseat(turn, turn.state.order.players[-1])
        case "undo":
            turn.set(step="game")
        case _:
            general.obey(turn, found)


def _help(turn: Turn) -> None:
    step = turn.state.step
    if step == "players":
        turn.say("menu.help_players")
    elif step == "game":
        turn.say("menu.three_games")
    elif step == "ready" and turn.state.order.game == "yes-or-no":
        turn.say("menu.help_yes_or_no")
    elif step == "ready":
        turn.say("menu.help_guess_who", casts=join([cast.title for cast in turn.state.shelf.casts], "or"))
    else:
        turn.say("menu.help_other")


def _miss(turn: Turn) -> None:
    turn.puzzled = True
    turn.set(misses=turn.state.misses + 1)
    turn.say("menu.missed")
    if turn.state.misses == 2:
        _help(turn)


DIALOGUE = Dialogue(_prompt, _hear, _command, general.silence, miss=_miss)
