"""What in a reply deserves the whole screen for a moment. It goes by the log's events, so every game has them."""

from collections.abc import Sequence

from voicegame.host.events import Action, Note, Ring
from voicegame.host.page import View, words
from voicegame.host.state import Playing, State
from voicegame.host.views import ONLOOKER, name_at, shown_to
from voicegame.language.words import join
from voicegame.players import COMPUTER, YOU


def moments(state: State, actions: Sequence[Action]) -> list[View]:
    """In the order in which they are shown. They are the same for every seat."""
    notes = [action for action in actions if isinstance(action, Note)]
    rings = [action for action in actions if isinstance(action, Ring)]
    word = next((ring.word for ring in rings if ring.word), "")
    found = [_bell(state, note, word) for note in notes if note.type == "fault"][-1:]
    champions, winners = ([str(n.fields["player"]) for n in notes if n.type == type] for type in ("champion", "won"))
    if champions or winners:
        found.append(_win(state, champions or winners, bool(champions)))
    elif any(ring.sound == "win" for ring in rings):
        found.append({"kind": "win", "title": shown_to(state, ONLOOKER).status, "players": []})
    return found


def _bell(state: State, fault: Note, word: str) -> View:
    player = str(fault.fields["player"])
    title = words("moments.word", word=word.capitalize()) if word else words(f"faults.{fault.fields['kind']}")
    return {"kind": "bell", "title": title, "players": [player], "name": name_at(state, player)}


def _win(state: State, winners: list[str], champion: bool) -> View:
    if winners[1:]:
        key = "status.champions" if champion else "status.shared"
    elif isinstance(state.scene, Playing):
        key = "moments.you_take" if winners == [YOU] else "moments.takes"
    elif winners == [YOU]:
        key = "status.you_champion" if champion else "status.you_win"
    else:
        key = "status.champion" if champion else "status.wins"
    names = join(name_at(state, winner) for winner in winners)
    kind = "loss" if winners == [COMPUTER] else "win"
    return {"kind": kind, "title": words(key, name=names, names=names), "players": winners}
