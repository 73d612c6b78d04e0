"""Turns an order into a game, and a saved game back into an order."""

from dataclasses import replace
from random import Random

from voicegame.bundle import bundled_toml
from voicegame.host.state import Game, Order, name_of
from voicegame.host.turn import Turn
from voicegame.rules import guess_who, yes_or_no
from voicegame.rules.cards import Card
from voicegame.rules.players import YOU, Player

PRACTICE_CAST = 6


def track(short: bool) -> yes_or_no.Track:
    found = bundled_toml("prompts/tracks.toml")["short" if short else "full"]
    return yes_or_no.Track(found["middle"], tuple(found["bling"]))


def start(turn: Turn) -> None:
    state = turn.state
    turn.set(game=None, games_begun=state.games_begun + 1, put_by=state.game if state.practice else None)
    game = _practice(turn) if state.practice else _set_up(state.order, state.shelf.cards, turn.chance("shuffle"))
    _enter(turn, game)
    if state.order.game not in state.settings.played:
        turn.remember(played=(*state.settings.played, state.order.game))


def resume(turn: Turn) -> None:
    """The order follows the game, so that "play again" means the same again."""
    game = turn.state.game
    if isinstance(game, guess_who.GuessWho):
        who = game.setup
        secret = not who.people and not game.dealt
        turn.order(cast=who.cast, pair=who.people, level=who.level, series=who.series, secret=secret)
    elif game:
        off = tuple(rule for rule in yes_or_no.HOUSE_RULES if not game.rule(rule))
        short = game.setup.track == track(short=True)
        turn.order(players=game.setup.players, short=short, human_reader=game.setup.human_reader, rules_off=off)
    assert game is not None
    turn.order(game=name_of(game))
    _enter(turn, game)


def end_practice(turn: Turn) -> None:
    if turn.state.practice:
        turn.set(practice=False, game=turn.state.put_by, put_by=None, scene="menu")


def _enter(turn: Turn, game: Game) -> None:
    turn.set(
        game=game, scene="game", aside="", misses=0, silences=0, clip=None, close_call="", safe=False, baited=False
    )


def _set_up(order: Order, cards: tuple[Card, ...], rng: Random) -> Game:
    if order.game != "yes-or-no":
        forbidden = order.game == "forbidden-guess-who"
        return guess_who.GuessWho(guess_who.Setup(order.cast, order.pair, order.level, forbidden, order.series))
    players = order.players or (Player(YOU),)
    piles = tuple(rng.sample(cards, len(cards)))
    # Alone, there is nobody to read.
    human_reader = order.human_reader and len(players) > 1
    return yes_or_no.YesOrNo(yes_or_no.Setup(players, track(order.short), piles, human_reader, order.rules_off))


def _practice(turn: Turn) -> Game:
    order = turn.state.order
    cast = replace(order.cast, names=order.cast.names[:PRACTICE_CAST], rows=order.cast.rows[:PRACTICE_CAST])
    lines = bundled_toml("prompts/practice.toml")
    card = Card("child", lines["topic"], tuple(lines["questions"]))
    small = Order(cast, order.game, (Player(YOU, "child"),), "easy", rules_off=order.rules_off)
    return _set_up(small, (card,), turn.chance("shuffle"))
