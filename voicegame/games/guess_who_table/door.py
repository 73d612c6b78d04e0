"""What Guess Who's door can't know: whose guess it is."""

from voicegame.bundle import bundled
from voicegame.games.guess_who import door
from voicegame.games.guess_who.match import Match
from voicegame.host.events import Heard
from voicegame.language.acts import Act, Acts, Person
from voicegame.language.interpreter import Interpreter
from voicegame.language.patterns import Patterns
from voicegame.players import everybody

PATTERNS = Patterns(bundled("prompts/guess_who_table"))
# A guess by a player who is named. With no words, it is the guess that is being confirmed.
CLAIM = "claim"


def read(match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
    for _, groups in PATTERNS.matches(heard.text, "whose" if match.rules.phase == "confirm" else "claims"):
        people, rest = interpreter.people(groups["who"]), groups.get("rest", "")
        # "Me" picks out the other of two, but ahead of a guess it says nothing.
        if len(people) != 1 or not (_is_seated(match, people[0]) or (people[0].me and not rest)):
            continue
        if not rest:
            # A player may share a name with a face.
            if match.read(heard.text).kind != "guess":
                return (Act(CLAIM, people=people),)
        elif (reading := match.read(rest)).kind == "guess":
            return (Act(CLAIM, people=people, words=(reading.character,)),)
    return interpreter.stock(heard.text, "hunt") or door.read(match, heard, interpreter)


def _is_seated(match: Match, person: Person) -> bool:
    return any(person.colour == each.colour or person.name == each.name != "" for each in everybody(match.table))
