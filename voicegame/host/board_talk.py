"""Guess Who: what the host says about the boards, so that nobody has to see or memorise them."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.host.turn import Turn
from voicegame.language.commands import read_board_command
from voicegame.language.names import find_names
from voicegame.language.phrasing import ask, describe, join, predicate, topic
from voicegame.language.questions import read_trait
from voicegame.rules.cast import Board, Cast
from voicegame.rules.guess_who import GuessWho
from voicegame.rules.opponent import choose, splits, view_of
from voicegame.rules.players import COMPUTER, YOU

FEW = 3
MOST_NAMES = 24
MOST_TOPICS = 6


def spoken_board(game: GuessWho, player: str) -> Board:
    """A board that a rival can overhear keeps its owner's card open, or the gap would give that card away."""
    return game.board(player) if player == YOU else game.public_board(player)


def after_flip(turn: Turn, player: str, before: int) -> None:
    game = turn.guess_who
    names = game.setup.cast.in_order(spoken_board(game, player))
    if len(names) == before > 1:
        turn.add("guess_who.same_left", count=len(names))
    elif len(names) == 1:
        turn.add("guess_who.one_left", name=names[0])
    elif 1 < len(names) <= FEW:
        turn.add("guess_who.few_left", names=join(names))
    elif names:
        turn.add("guess_who.left", count=len(names))


def who_is_left(turn: Turn, player: str, names_too: bool = True) -> None:
    game = turn.guess_who
    names = game.setup.cast.in_order(spoken_board(game, player))
    if len(names) == 1:
        turn.say("guess_who.one_left", name=names[0])
    elif names and names_too:
        turn.say("guess_who.list_left", count=len(names), names=_listed(turn, names))
    else:
        turn.say("guess_who.count_left", count=len(names))


def who_has(turn: Turn, cast: Cast, board: Board, words: str) -> None:
    if (question := read_trait(words, cast)) is None:
        turn.puzzled = True
        turn.say("guess_who.unknown_trait")
        return
    names = cast.in_order(board & cast.fitting(question))
    has = predicate(question, True, cast)
    if len(names) > 1:
        turn.say("guess_who.many_have", count=len(names), names=_listed(turn, names))
    elif names:
        turn.say("guess_who.one_has", name=names[0], has=has)
    else:
        turn.say("guess_who.nobody_has", has=has)


def describe_names(turn: Turn, cast: Cast, words: str) -> None:
    names = find_names(words, cast)
    if not names:
        turn.puzzled = True
        turn.say("guess_who.unknown_name")
    for name in names[:FEW]:
        turn.say("guess_who.describe", name=name, looks=describe(name, cast))


def away_from_the_board(turn: Turn, text: str) -> bool:
    """At the menu and in Yes or No, the chosen cast can still be asked about. Says whether it was."""
    cast = turn.state.order.cast
    found = read_board_command(text, cast)
    if found is None:
        return False
    if found.intent in ("describe", "describe_unknown"):
        describe_names(turn, cast, found.rest)
    elif found.intent == "who_has":
        who_has(turn, cast, cast.everyone, found.rest)
    else:
        turn.say("guess_who.not_playing")
    return True


def what_to_ask(turn: Turn, player: str) -> None:
    game = turn.guess_who
    cast = game.setup.cast
    # One trait from each column first, for variety.
    useful = list(splits(cast, spoken_board(game, player)))
    firsts = list({trait.column: trait for trait in reversed(useful)}.values())
    chosen = sorted(useful, key=lambda trait: trait not in firsts)[:MOST_TOPICS]
    if chosen:
        turn.say("guess_who.can_ask", topics=join([topic(trait, cast) for trait in chosen], "or"))
        turn.invited = True
    else:
        hint(turn, player)


def hint(turn: Turn, player: str) -> None:
    game = turn.guess_who
    cast, board = game.setup.cast, spoken_board(game, player)
    if not board:
        who_is_left(turn, player)
        return
    turn.invited = True
    move = choose(replace(view_of(game, player), board=board), "expert", turn.chance("hint"))
    if isinstance(move, str):
        turn.say("guess_who.hint_sure" if len(board) == 1 else "guess_who.hint_gamble", name=move)
    else:
        have = len(board & cast.fitting(move))
        turn.say("guess_who.hint", question=ask(move, cast), have=have, rest=len(board) - have)


def good_questions(turn: Turn, player: str) -> tuple[str, ...]:
    """A few things that this player could usefully ask now."""
    game = turn.guess_who
    cast, board = game.setup.cast, spoken_board(game, player)
    useful = tuple(ask(trait, cast) for trait in list(splits(cast, board))[:FEW])
    return useful or (turn.phrase("guess_who.example_guess", name=cast.in_order(board or cast.everyone)[0]),)


def example(turn: Turn, player: str) -> str:
    questions = good_questions(turn, player)
    return questions[turn.state.listen.prompt % len(questions)]


def suggest(turn: Turn) -> None:
    turn.add("guess_who.try", example=example(turn, turn.guess_who.turn))
    turn.invited = True


def what_was_asked(turn: Turn, player: str) -> None:
    game = turn.guess_who
    known = [predicate(clue.question, clue.yes, game.setup.cast) for clue in game.clues if clue.asker == player]
    if not known:
        turn.say("guess_who.nothing_asked")
        return
    turn.say("guess_who.one_asked" if len(known) == 1 else "guess_who.many_asked", count=len(known))
    if game.setup.people:
        turn.add("guess_who.known_of", name=turn.name(game.other(player)), facts=join(known))
    else:
        turn.add("guess_who.known_of_yours" if player == COMPUTER else "guess_who.known_of_mine", facts=join(known))


def series_score(turn: Turn) -> None:
    game = turn.guess_who
    one, two = game.setup.players
    wins, rival_wins = game.score.get(one, 0), game.score.get(two, 0)
    if game.setup.people:
        turn.say("guess_who.pair_score", name=turn.name(one), wins=wins, rival=turn.name(two), rival_wins=rival_wins)
    else:
        turn.say("guess_who.score", wins=wins, rival_wins=rival_wins)


def score(turn: Turn) -> None:
    game = turn.guess_who
    if game.setup.series:
        series_score(turn)
    one, two = game.setup.players
    left, rival_left = (len(spoken_board(game, player)) for player in (one, two))
    if game.setup.people:
        turn.say("guess_who.pair_boards", name=turn.name(one), left=left, rival=turn.name(two), rival_left=rival_left)
    else:
        turn.say("guess_who.boards", left=left, rival_left=rival_left)


def _listed(turn: Turn, names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMES + FEW:
        return join(list(names))
    return join([*names[:MOST_NAMES], turn.phrase("guess_who.and_more", count=len(names) - MOST_NAMES)])
