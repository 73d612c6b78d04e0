"""Draws the cards of Guess Who."""

from collections.abc import Collection
from random import Random

from voicegame.games.guess_who.rules import Dealt, Rules


def deal(rules: Rules, first: str, secret: Collection[str], rng: Random) -> Dealt:
    """A card each from one shuffled deck, except for the players who pick in `secret`."""
    drawn = zip(rules.setup.players, rng.sample(rules.setup.cast.names, 2), strict=True)
    return Dealt(tuple(None if player in secret else character for player, character in drawn), first)


def swap(rules: Rules, player: str, rng: Random) -> Dealt:
    """Put back this player's card, and draw another."""
    deck = [name for name in rules.setup.cast.names if name not in rules.held.values()]
    character = rng.choice(deck) if deck and rules.held[player] else rules.held[player]
    return Dealt(tuple({**rules.held, player: character}.values()), rules.first)
