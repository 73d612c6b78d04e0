"""What a page shows: Guess Who's stage, with one board."""

from voicegame.bundle import bundled
from voicegame.games.guess_who import view
from voicegame.games.guess_who.questions.phrasing import predicate
from voicegame.games.guess_who.wording import words as plain
from voicegame.games.guess_who_table.rules import Rules
from voicegame.host.page import Button, PageWords, Shown, Viewer
from voicegame.language.words import join
from voicegame.players import COMPUTER, YOU

words = PageWords(bundled("prompts/guess_who_table"))


def shown(rules: Rules, viewer: Viewer) -> Shown:
    cast, board, live = rules.setup.cast, rules.board(YOU), viewer.moment == "playing" and not rules.finished
    asking = live and rules.phase == "question"
    my_turn = live and viewer.seat in (None, rules.waiting_for)
    side = {
        **viewer.who(YOU),
        "card": rules.card if rules.finished else None,
        "card_title": plain("view.their_card", name=viewer.name(COMPUTER)),
        "unseen": plain("view.secret"),
        "up": cast.in_order(board),
        "board_title": words("view.with_out" if rules.out else "view.board", names=join(map(viewer.name, rules.out))),
        "large": True,
        "clues": [predicate(clue.question, clue.yes, cast) for clue in rules.clues],
        "wins": None,
        "asking": True,
        "won": rules.finished,
    }
    guessing = asking and viewer.seat in (None, *rules.may_guess)
    naming = plain("view.guess", name="{name}") if guessing else ""
    return Shown(
        _status(rules, viewer),
        _buttons(rules, viewer) if live else [],
        my_turn=my_turn and viewer.seat is not None,
        won=rules.winner not in ("", COMPUTER),
        details={
            "guess_who": {
                "sides": [side],
                "naming": naming,
                "guess": rules.guess,
                "last_game": None,
                "out": viewer.seat in rules.out,
            },
            "questions": view.questions(cast, board) if asking and my_turn else [],
        },
    )


def _status(rules: Rules, viewer: Viewer) -> str:
    if rules.winner:
        return viewer.about(rules.winner, plain, "status.you_win", "status.wins")
    if rules.phase == "confirm":
        return words("status.confirm", name=viewer.name(rules.guesser), guess=rules.guess)
    if viewer.seat in rules.out:
        return words("status.you_are_out", name=viewer.name(rules.up))
    if rules.asker in rules.may_guess[1:] and len(rules.board(YOU)) == 1:
        return viewer.about(rules.asker, words, "status.you_guess", "status.guesses")
    if viewer.seat in rules.may_guess[1:]:
        return words("status.you_may_guess", name=viewer.name(rules.up))
    return viewer.about(rules.up, plain, "status.you_ask", "status.asks")


def _buttons(rules: Rules, viewer: Viewer) -> list[Button]:
    if viewer.seat not in (None, rules.waiting_for):
        return plain.buttons("pause", "help")
    if rules.phase == "confirm":
        swap = words.buttons("other") * (viewer.seat is None and len(rules.may_guess) > 1)
        return plain.buttons("final", "wait", main=True) + swap + plain.buttons("help")
    return plain.buttons("hint", "repeat", *["undo"] * (viewer.seat is None), "pause", "help")
