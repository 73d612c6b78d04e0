"""Brings what earlier releases stored up to the present format."""

from typing import Any

# A change that an older reader would misread needs a new number, and a migration from the old one.
FORMAT = 2

Record = dict[str, Any]


def save_from_1(record: Record) -> Record:
    """Format 1 named a game by its class, and Forbidden Guess Who was a flag in Guess Who's set-up."""
    if record["game"] != "GuessWho":
        return record | {"game": {"YesOrNo": "yes-or-no"}[record["game"]]}
    moves = [{"held" if name == "cards" else name: move[name] for name in move} for move in record["moves"]]
    return record | {"game": "forbidden-guess-who" if record["setup"]["forbidden"] else "guess-who", "moves": moves}


def settings_from_1(record: Record) -> Record:
    """Format 1 had a field for each thing that a game keeps."""
    return record | {"kept": [[name, str(record[name])] for name in ("best_streak", "level", "cast") if name in record]}
