"""Players for the reader to try its traps on."""

from pathlib import Path
from random import Random

from tests.sitting import Sitting
from voicegame.games.reader.answers import asks_for
from voicegame.games.reader.cards import Card
from voicegame.games.reader.rules import STRICT
from voicegame.host.events import Buzzed
from voicegame.language.words import words
from voicegame.players import Player


def answers_in(file):
    lines = file.read_text(encoding="utf-8").splitlines()[1:]
    return [(question, answer) for question, *answers in (line.split(" | ") for line in lines) for answer in answers]


ANSWERS = answers_in(Path(__file__).with_name("answers.txt"))

_SENSIBLE = {
    "age": "seven|I'm nine|thirty|forty",
    "number": "three|about five|a couple|fourteen|lots|two",
    "colour": "blue|dark green|I like red",
    "place": "in my coat|at the beach|under the stairs|in the kitchen|somewhere warm|on the top shelf",
    "person": "my sister|the dog|Grandma|my neighbour|somebody else|the children",
    "anything": "pizza|a good book|my old boots|I like swimming|something quiet|it depends|chocolate cake|"
    "a bit of peace|whatever is nearest|the blue one|a spider|very carefully|last week|I forget",
    "": "I do|never|of course|not really|sometimes|I would|absolutely|that's right|I don't think so|it is|not at all|"
    "only on Sundays|I suppose so|certainly not",
}


def sensible(question, used, rng):
    ways = _SENSIBLE[asks_for(question)].split("|")
    fresh = [way for way in ways if " ".join(words(way)) not in used]
    return rng.choice(fresh or [f"option {len(used)}"])


def reaction(question, answer, seed=0, level="normal", **heard):
    """The trap that the reader sets, on a card that leaves it free to set any."""
    card = Card("adult", "things", (question, "{answer}?", "Do you like the weather?", "Shall we stop?"))
    for attempt in range(100):
        table = Sitting("yes-or-no", seed=1000 * seed + attempt, cards=(card,), level=level)
        table.say(answer, **heard)
        if table.game.round.trapped:
            return table.game.round.trapped
    raise AssertionError(f"no trap for {answer}")


SLIPS = {"red": 1 / 25, "blue": 1 / 6}


def child_wins(seed, handicap, game, ring=False):
    """One whole game, between an adult who goes first and a child. A shared win counts as the child's share."""
    rules_off = tuple(rule for rule in STRICT if not (handicap and rule == "handicap"))
    table = Sitting(game, seed=seed, players=(Player("red"), Player("blue", "child")), rules_off=rules_off)
    rng, slipped = Random(f"slips {seed}"), False
    while not table.over:
        if table.listen.expect == "reply":
            slipped = rng.random() < SLIPS[table.listen.player]
            table.say("yes" if slipped else f"option {len(table.game.moves)}")
        elif table.listen.expect == "bling" and ring and slipped:
            table.send(Buzzed(table.game.may_ring[0]))
        else:
            table.wait()
    winners = [won["player"] for won in table.logged("won")]
    return winners.count("blue") / len(winners)
