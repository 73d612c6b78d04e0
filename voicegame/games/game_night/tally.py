"""What a round comes to: points, the order in which people had turns, and things worth a word at the end."""

from collections import Counter
from dataclasses import dataclass, field

from voicegame.games.catch_the_host import rules as catching
from voicegame.games.game_night import cards, finale
from voicegame.games.guess_who.rules import Asked, Proposed, Skipped
from voicegame.games.guess_who_table import rules as hunting
from voicegame.players import COMPUTER, YOU

RoundRules = hunting.Rules | cards.Rules | catching.Rules | finale.Rules

FOUND, THROUGH, CATCH = 2, 1, 1


@dataclass(frozen=True)
class Deed:
    # How much it is worth telling.
    weight: float
    line: str
    count: int = 0
    about: str = ""


@dataclass
class Tally:
    points: Counter[str] = field(default_factory=Counter)
    turns: list[str] = field(default_factory=list)
    deeds: list[tuple[str, Deed]] = field(default_factory=list)


def tally(rules: RoundRules) -> Tally:
    match rules:
        case hunting.Rules():
            return _hunt(rules)
        case cards.Rules():
            return _cards(rules)
        case catching.Rules():
            return _catches(rules)
        case finale.Rules():
            return _finale(rules)


def _hunt(rules: hunting.Rules) -> Tally:
    found = Tally(turns=[move.player for move in rules.moves if isinstance(move, Asked | Proposed | Skipped)])
    found.deeds += [
        (colour, Deed(count / 3, "game_night.did_flip", count)) for colour, count in rules.flips if count > 1
    ]
    found.deeds += [(colour, Deed(1.5, "game_night.did_dare")) for colour in rules.out]
    if rules.winner not in ("", COMPUTER):
        found.points[rules.winner] = FOUND
        left = len(rules.board(YOU))
        line = "game_night.did_gamble" if left > 1 else "game_night.did_find"
        found.deeds.append((rules.winner, Deed(8 if left > 1 else 4, line, left, rules.card)))
    return found


def _cards(rules: cards.Rules) -> Tally:
    found = Tally(Counter({colour: THROUGH * square for colour, square in rules.squares.items()}))
    for now in rules.played:
        found.turns.append(colour := now.answerer.colour)
        if not now.fault:
            line = "game_night.did_dodge" if now.dodged > 1 else "game_night.did_get_through"
            found.deeds.append((colour, Deed(3 + now.dodged, line, now.dodged, now.card.topic)))
        elif now.asked > 1:
            found.deeds.append((colour, Deed(1, "game_night.did_last", now.asked, now.card.topic)))
    return found


def _catches(rules: catching.Rules) -> Tally:
    found = Tally(Counter({colour: CATCH * count for colour, count in rules.catches.items()}))
    for colour, count in rules.catches.items():
        line = "game_night.did_catch_often" if count > 1 else "game_night.did_catch"
        found.deeds.append((colour, Deed(2 + 2 * count, line, count)))
    for colour, asked in rules.asked:
        found.turns.append(colour)
        line = "game_night.did_echo" if asked.trick == "echo" else "game_night.did_trip"
        found.deeds.append((colour, Deed(4.5, line) if asked.slip else Deed(0.5, "game_night.did_ask")))
    return found


def _finale(rules: finale.Rules) -> Tally:
    fair = {colour: put - rules.lost.get(colour, 0) for colour, put in rules.put_to.items() if not rules.setup.tied}
    deeds = [
        (colour, Deed(min(count / 4, 5), "game_night.did_face", count)) for colour, count in fair.items() if count > 1
    ]
    return Tally(deeds=deeds)
