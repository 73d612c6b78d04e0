"""Guess Who: dealing the characters, and dealing them again."""

from dataclasses import replace

from voicegame.games.guess_who import dealer
from voicegame.games.guess_who.match import Host
from voicegame.games.guess_who.order import Order
from voicegame.games.guess_who.questions.phrasing import describe
from voicegame.games.guess_who.rules import Dealt
from voicegame.games.guess_who.wording import Own
from voicegame.language.english import the
from voicegame.players import COMPUTER, YOU


def each_has_a_phone(host: Host) -> bool:
    people = {person.colour for person in host.match.rules.setup.people}
    return bool(people) and people <= host.seats.phones


def deal(host: Host, first: str) -> None:
    rules = host.match.rules
    if rules.setup.people:
        secret = () if each_has_a_phone(host) else rules.setup.players
    else:
        secret = (YOU,) if host.order(Order).secret and not host.playing.practice else ()
    _hand_out(host, dealer.deal(rules, first, secret, host.chance("deal")))
    tell_character(host, fresh=True)


def deal_to_phones(host: Host) -> None:
    """Two people who have yet to begin need not pick in secret, once each has a phone."""
    rules = host.match.rules
    if rules.phase == "question" and not rules.clues and not rules.dealt and each_has_a_phone(host):
        deal(host, rules.first)


def redeal(host: Host, kind: str) -> None:
    """`SEEN` replaces the computer's character, `NEW_CARD` the person's, and `SECRET` lets the person pick."""
    rules = host.match.rules
    if rules.phase in ("verdict", "inquest"):
        host.refuse("guess_who.too_late")
        return
    if rules.clues or rules.question:
        host.say("guess_who.reopened")
    if rules.setup.people:
        deal(host, rules.first)
    elif kind == Own.SEEN:
        _hand_out(host, dealer.swap(rules, COMPUTER, host.chance("deal")))
        host.add("guess_who.seen")
    else:
        secret = kind == Own.SECRET or not rules.dealt
        host.reorder(replace(host.order(Order), secret=secret))
        secretly = Dealt((None, rules.held[COMPUTER]), rules.first)
        _hand_out(host, secretly if secret else dealer.swap(rules, YOU, host.chance("deal")))
        tell_character(host, fresh=True)


def tell_character(host: Host, fresh: bool) -> None:
    rules = host.match.rules
    if rules.setup.people and rules.dealt:
        host.say("guess_who.cards_on_phones")
    elif character := rules.held.get(YOU):
        host.say("guess_who.your_card", name=character, looks=describe(character, rules.setup.cast))
    elif fresh:
        host.say("guess_who.both_pick" if rules.setup.people else "guess_who.pick", cast=the(rules.setup.cast.title))
    else:
        host.say("guess_who.card_is_secret")


def _hand_out(host: Host, dealt: Dealt) -> None:
    before = host.match.rules
    rules = before.play(dealt)
    # Whatever else the match had in hand was about the last deal.
    host.match = type(host.match)(rules)
    for player, character in rules.held.items():
        if character and (before.phase == "over" or character != before.held.get(player)):
            host.note("dealt", player=player, character=character)
