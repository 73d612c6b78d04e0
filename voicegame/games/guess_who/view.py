"""Guess Who: what a page shows."""

from functools import lru_cache

from voicegame.games.guess_who.cast import Board, Cast, Has
from voicegame.games.guess_who.opponent import splits
from voicegame.games.guess_who.questions.phrasing import ask, fact, predicate
from voicegame.games.guess_who.rules import Dealt, Rules
from voicegame.games.guess_who.wording import words
from voicegame.host.page import Button, Shown, View, Viewer
from voicegame.players import COMPUTER, YOU

MOST_QUESTIONS = 30


def shown(rules: Rules, viewer: Viewer, answers: list[Button] | None = None) -> Shown:
    # Against the computer, everybody may see the person's card.
    me, live = viewer.seat if rules.setup.people else YOU, viewer.moment == "playing"
    my_turn = live and me in (rules.waiting_for, None)
    sides = [_side(viewer, rules, player, me) for player in rules.setup.players]
    asking = my_turn and rules.phase == "question"
    board = frozenset(sides[rules.setup.players.index(rules.turn)]["up"] if asking else ())
    naming = {"question": "view.guess", "inquest": "view.it_was"}.get(rules.phase) if my_turn else None
    details = {
        "sides": sorted(sides, key=lambda side: side["colour"] != me),
        # What choosing a face would say, with the name left to fill in.
        "naming": words(naming, name="{name}") if naming else "",
        "guess": rules.guess,
        "last_game": _last_game(viewer, rules, me),
    }
    on_phones = rules.setup.people and rules.dealt and rules.phase != "over"
    return Shown(
        _status(rules, viewer),
        _buttons(rules, viewer, answers or words.buttons("yes", "no", main=True)) if live else [],
        my_turn=my_turn and me is not None,
        won=rules.winner not in ("", COMPUTER),
        secret=repr((rules.setup.cast.title, rules.held, _deal_at(rules))) if on_phones else "",
        details={"guess_who": details, "questions": questions(rules.setup.cast, board)},
    )


def questions(cast: Cast, board: Board) -> list[tuple[str, str]]:
    return sorted(_ask(trait, cast) for trait in list(splits(cast, board))[:MOST_QUESTIONS])


def _status(rules: Rules, viewer: Viewer) -> str:
    if rules.champion:
        return viewer.about(rules.champion, words, "status.you_champion", "status.champion")
    if rules.winner:
        return viewer.about(rules.winner, words, "status.you_win", "status.wins")
    if rules.phase in ("confirm", "verdict", "inquest"):
        return words(f"status.{rules.phase}", guess=rules.guess)
    if rules.phase == "answer":
        return viewer.about(rules.waiting_for, words, "status.you_answer", "status.answers")
    return viewer.about(rules.turn, words, "status.you_ask", "status.asks")


def _buttons(rules: Rules, viewer: Viewer, answers: list[Button]) -> list[Button]:
    first = words.buttons("new_card", main=True) if viewer.withheld else []
    if rules.setup.people and viewer.seat not in (None, rules.waiting_for):
        return first + words.buttons(*["undo"] * bool(rules.clues or rules.question), "pause", "help")
    others = words.buttons("repeat", *["undo"] * (not rules.setup.people or viewer.seat is None), "pause", "help")
    match rules.phase:
        case "question":
            return first + words.buttons("hint") + others
        case "answer" | "verdict":
            return first + answers + words.buttons("check_card") * (rules.dealt and rules.phase == "answer") + others
        case "confirm":
            return first + words.buttons("final", "wait", main=True) + words.buttons("help")
    return first + words.buttons("skip", "help")


def _side(viewer: Viewer, rules: Rules, player: str, me: str | None) -> View:
    cast, mine = rules.setup.cast, player == me
    # A true board lacks its owner's card, so it is as secret as the card is.
    private = mine and not viewer.withheld
    unseen = "view.withheld" if viewer.withheld else "view.own_secret"
    name = viewer.name(player)
    return {
        **viewer.who(player),
        "card": rules.held[player] if private or rules.phase == "over" else None,
        "card_title": words("view.your_card" if mine else "view.their_card", name=name),
        "unseen": words(unseen if mine else "view.secret"),
        "up": cast.in_order(rules.board(player) if private else rules.public_board(player)),
        "board_title": words("view.your_board" if mine else "view.their_board", name=name),
        "large": mine or me not in rules.setup.players,
        "clues": [predicate(clue.question, clue.yes, cast) for clue in rules.clues if clue.asker == player],
        "wins": rules.score.get(player, 0) if rules.setup.series else None,
        "asking": rules.turn == player,
        "won": rules.winner == player,
    }


@lru_cache(maxsize=512)
def _ask(trait: Has, cast: Cast) -> tuple[str, str]:
    """A button's label, and its words."""
    return fact(trait, True, cast), ask(trait, cast)


def _deal_at(rules: Rules) -> int:
    return next(at for at in reversed(range(len(rules.moves))) if isinstance(rules.moves[at], Dealt))


def _last_game(viewer: Viewer, rules: Rules, me: str | None) -> View | None:
    """In a series the next deal comes with the reveal, so the last two cards are sent until a person has moved."""
    if not rules.score or rules.clues or rules.phase == "over":
        return None
    before = rules.replay(rules.moves[: _deal_at(rules)])
    # Cards swapped in the middle of a game were never revealed, and one of them may still be in play.
    if before.phase != "over":
        return None
    sides = (_side(viewer, before, player, me) for player in before.setup.players)
    return {"cards": [{key: side[key] for key in ("card", "card_title", "unseen")} for side in sides]}
