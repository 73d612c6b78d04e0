"""The banner and the buttons of a game with a reader. The beat after a fault looks like any other."""

from voicegame.games.reader.match import Match
from voicegame.games.reader.rules import Rules
from voicegame.games.reader.wording import Own, words
from voicegame.host.page import Button, Shown, View, Viewer
from voicegame.language.acts import Act
from voicegame.players import YOU


def shown(match: Match, viewer: Viewer, status: str, won: bool, details: View) -> Shown:
    """The `status` is the game's own, for when no card is in play."""
    rules, live = match.rules, viewer.moment == "playing"
    on_card = rules.phase in ("asking", "beat")
    if match.appeal == "challenge":
        status = viewer.about(match.in_the_light, words, "status.your_challenge", "status.challenge")
        if not match.may_rule(viewer.seat):
            return Shown(words("status.others_rule"), [], details=details)
        return Shown(status, words.buttons("fault", "fair", main=True), details=details)
    if match.appeal == "last_call":
        status = words("status.last_call")
    offered = [Button(topic.capitalize(), topic, Act(Own.TOPIC, words=(topic,)), True) for topic in match.offered]
    return Shown(
        _on_card(rules, viewer) if on_card else status,
        _buttons(rules, viewer) + offered if live else [],
        my_turn=on_card and live and rules.answerer.colour in (viewer.seat, YOU),
        won=won and not match.held_up,
        timed=live,
        details=details,
    )


def _on_card(rules: Rules, viewer: Viewer) -> str:
    if rules.human_reader and viewer.seat != rules.answerer.colour:
        names = {"reader": viewer.name(rules.reader.colour), "name": viewer.name(rules.answerer.colour)}
        return words("status.you_read" if viewer.seat == rules.reader.colour else "status.reads", **names)
    if rules.answerer.partner and rules.speaker.name:
        return words("status.answers", name=rules.speaker.name)
    return viewer.about(rules.answerer.colour, words, "status.you_answer", "status.answers")


def _buttons(rules: Rules, viewer: Viewer) -> list[Button]:
    if rules.phase in ("between", "over"):
        slipped = bool(rules.round and rules.round.fault) and viewer.seat is None
        extras = ["another_go"] * slipped + ["topics"] * (not rules.finished) if rules.recalls else []
        # A phone takes back only its own answer.
        undo = ["undo"] * bool(rules.round and viewer.seat in (None, rules.round.answerer.colour))
        ready = words.buttons("accept" if rules.finished else "ready", "challenge", main=True)
        return ready + words.buttons(*undo, *extras, "pause", "help")
    # The same during the beat as during the question, so that nothing moves under a finger.
    others = words.buttons("pause", "referee_help")
    if viewer.seat == rules.answerer.colour or rules.solo:
        return words.buttons(*["repeat", "challenge"] * (not rules.human_reader)) + others
    others = words.buttons(*["nodded"] * rules.rule("gesture")) + others
    if rules.human_reader:
        return (
            others
            if rules.phase == "beat"
            else words.buttons("made_it", "said_it", main=True) + words.buttons("slow") + others
        )
    return words.buttons(*["repeat"] * (viewer.seat is None), "challenge", "dodged") + others
