"""Whom the reader fires at next, and with what."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import mean

from voicegame.games.knockout.rules import Fired, Rules
from voicegame.games.reader.answers import stands_alone
from voicegame.games.reader.cards import Card

_LONGEST = 3
# In questions. Nobody is planned to wait longer, which leaves room for two that are asked again after a warning.
_LONGEST_WAIT = 17


def next_burst(rules: Rules, cards: Sequence[Card], seen: Sequence[str], rng: Random) -> Fired:
    """Any of the three who have waited longest, so that nobody can tell who is next."""
    free = [player for player in rules.still_in if player.colour not in rules.missing] or list(rules.still_in)
    queue = sorted(rng.sample(free, len(free)), key=rules.waited, reverse=True)

    def room(at: int) -> int:
        """How many questions the player at this place can have, and everybody else still get one in time."""
        others = queue[:at] + queue[at + 1 :]
        return min(
            (_LONGEST_WAIT - rules.waited(other) - place for place, other in enumerate(others)), default=_LONGEST
        )

    usual = mean(rules.put_to.get(player.colour, 0) for player in queue)
    owed = [usual - rules.put_to.get(player.colour, 0) for player in queue]
    rested = [at for at, player in enumerate(queue[:3]) if rules.waited(player) or not rules.put]
    at = rng.choice([at for at in rested if room(at) >= _LONGEST and owed[at] > -2] or [0])
    at = next((place for place, player in enumerate(queue) if player.colour == rules.recalled), at)
    length = max(min(round(owed[at]) + rng.choice((1, 2, 3, 3)), room(at), _LONGEST), 1)
    speaker = rules.speaker_for(queue[at])
    card, first = _opening([card for card in cards if card.pile == speaker.age], rules, seen, rng)
    card, first = (wanted, 0) if (wanted := rules.wanted_by(speaker)) else (card, first)
    return Fired(queue[at].colour, replace(card, questions=card.questions[first : first + length]))


def _opening(pile: list[Card], rules: Rules, seen: Sequence[str], rng: Random) -> tuple[Card, int]:
    """The start of the card that the home had longest ago; when every start is used, a question from the middle."""
    when = {key: at for at, key in enumerate(seen)}
    if fresh := [card for card in rng.sample(pile, len(pile)) if card.questions[0] not in rules.openers]:
        return min(fresh, key=lambda card: when.get(card.questions[0], -1)), 0
    later = [
        (card, at)
        for card in pile
        for at, question in enumerate(card.questions)
        if question not in rules.openers and question.startswith("Wh") and stands_alone(question)
    ]
    return rng.choice(later) if later else (rng.choice(pile), 0)
