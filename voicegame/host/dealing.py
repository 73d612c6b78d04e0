"""Guess Who: dealing the cards, and dealing them again."""

from voicegame.host.turn import Turn
from voicegame.language.phrasing import describe
from voicegame.rules import dealer
from voicegame.rules.guess_who import Dealt
from voicegame.rules.players import COMPUTER, YOU


def each_has_a_phone(turn: Turn) -> bool:
    people = {person.colour for person in turn.guess_who.setup.people}
    return bool(people) and people <= {phone.colour for phone in turn.state.phones}


def deal(turn: Turn, first: str) -> None:
    game = turn.guess_who
    if game.setup.people:
        secret = () if each_has_a_phone(turn) else game.setup.players
    else:
        secret = (YOU,) if turn.state.order.secret and not turn.state.practice else ()
    _hand_out(turn, dealer.deal(game, first, secret, turn.chance("deal")))
    tell_card(turn, fresh=True)


def new_card(turn: Turn, intent: str) -> None:
    """`seen` replaces the computer's card, `new_card` the person's, and `secret` lets the person pick their own."""
    game = turn.guess_who
    if game.phase in ("verdict", "inquest"):
        turn.say("guess_who.too_late")
        return
    if game.clues or game.question:
        turn.say("guess_who.reopened")
    if game.setup.people:
        deal(turn, game.first)
    elif intent == "seen":
        _hand_out(turn, dealer.swap(game, COMPUTER, turn.chance("deal")))
        turn.add("guess_who.seen")
    else:
        turn.order(secret=intent == "secret" or not game.dealt)
        secretly = Dealt((None, game.cards[COMPUTER]), game.first)
        _hand_out(turn, secretly if turn.state.order.secret else dealer.swap(game, YOU, turn.chance("deal")))
        tell_card(turn, fresh=True)


def tell_card(turn: Turn, fresh: bool) -> None:
    game = turn.guess_who
    if game.setup.people and game.dealt:
        turn.say("guess_who.cards_on_phones")
    elif card := game.cards.get(YOU):
        turn.say("guess_who.your_card", name=card, looks=describe(card, game.setup.cast))
    elif fresh:
        turn.say("guess_who.both_pick" if game.setup.people else "guess_who.pick", cast=game.setup.cast.title)
    else:
        turn.say("guess_who.card_is_secret")


def _hand_out(turn: Turn, dealt: Dealt) -> None:
    before = turn.guess_who
    game = before.play(dealt)
    turn.set(game=game, safe=False, baited=False, close_call="")
    for player, card in game.cards.items():
        if card and (before.phase == "over" or card != before.cards.get(player)):
            turn.note("dealt", player=player, character=card)
