"""Yes or No: what a page shows. Nothing here reads the latest reply, so the beat after a fault looks like any other."""

from voicegame.games.yes_or_no.cards import ECHO, Card
from voicegame.games.yes_or_no.match import Match
from voicegame.games.yes_or_no.order import best_streak
from voicegame.games.yes_or_no.rules import Rules
from voicegame.games.yes_or_no.wording import words
from voicegame.host.page import Button, Shown, View, Viewer
from voicegame.players import YOU


def shown(match: Match, viewer: Viewer) -> Shown:
    rules, seat, live = match.rules, viewer.seat, viewer.moment == "playing" and not match.held_up
    now = rules.round if rules.phase in ("asking", "beat") else None
    card = None
    if now:
        reads = rules.human_reader and seat in (None, rules.reader.colour)
        card = {
            "topic": now.card.topic,
            "count": len(now.card.questions),
            "number": None if rules.human_reader else now.asked + 1,
            "questions": cued(now.card) if reads else [],
        }
    colours = [player.colour for player in match.players]
    ringers = rules.may_ring if seat is None else [seat] if seat in colours else []
    racing = rules.rule("bling") and not rules.solo and not rules.finished
    details = {
        "counters": [] if rules.solo else [_counter(viewer, rules, colour) for colour in colours],
        "card": card,
        "streak": {"count": rules.streak, "best": best_streak(viewer.settings)} if rules.solo else None,
    }
    challenged = match.appeal == "challenge"
    return Shown(
        words("status.challenge") if challenged else _status(rules, viewer),
        words.buttons("fault", "fair", main=True)
        if challenged
        else _buttons(rules, viewer) + _own_timer(match, viewer),
        my_turn=bool(now) and live and rules.answerer.colour in (seat, YOU),
        won=bool(rules.winner) and not challenged,
        timed=live,
        details={"yes_or_no": details, "bling": [_buzzer(viewer, rules, colour, live) for colour in ringers if racing]},
    )


def _status(rules: Rules, viewer: Viewer) -> str:
    if rules.winner:
        return viewer.about(rules.winner, words, "status.you_win", "status.wins")
    if rules.finished:
        return words("status.streak", count=rules.streak)
    if rules.phase == "between":
        return viewer.about(rules.answerer.colour, words, "status.you_next", "status.next")
    if rules.human_reader and viewer.seat != rules.answerer.colour:
        names = {"reader": viewer.name(rules.reader.colour), "name": viewer.name(rules.answerer.colour)}
        return words("status.you_read" if viewer.seat == rules.reader.colour else "status.reads", **names)
    return viewer.about(rules.answerer.colour, words, "status.you_answer", "status.answers")


def _buttons(rules: Rules, viewer: Viewer) -> list[Button]:
    if viewer.moment != "playing":
        return []
    if rules.phase in ("between", "over"):
        return words.buttons("ready", main=True) + words.buttons("challenge", "pause", "help")
    if rules.human_reader and rules.phase == "beat":
        return words.buttons("pause", "referee_help")
    # The same during the beat as during the question, so that nothing moves under a finger.
    others = words.buttons(*["nodded"] * (rules.rule("gesture") and not rules.solo), "pause", "referee_help")
    if rules.human_reader:
        return words.buttons("made_it", "said_it", main=True) + words.buttons("slow") + others
    return words.buttons("repeat") + others


def _own_timer(match: Match, viewer: Viewer) -> list[Button]:
    at_rest = viewer.moment == "paused" or (viewer.moment == "playing" and match.rules.phase == "between")
    if not at_rest or match.rules.human_reader or all(player.colour != viewer.seat for player in match.players):
        return []
    return words.buttons(
        "no_timer" if viewer.settings.patience_for(viewer.seat or "") else "usual_time", seat=viewer.seat
    )


def cued(card: Card) -> list[list[str]]:
    """Each question in pieces. Between two pieces, the reader says the player's last answer."""
    return [question.split(ECHO) for question in card.questions]


def _buzzer(viewer: Viewer, rules: Rules, colour: str, live: bool) -> View:
    if colour in rules.may_ring:
        note = "view.ring_now"
    elif rules.phase != "between" and colour == rules.answerer.colour:
        note = "view.ring_not_own"
    elif rules.square(colour) not in rules.setup.track.bling:
        note = "view.ring_later"
    else:
        note = "view.ring_between" if rules.phase == "between" else "view.ring_barred"
    return {**viewer.who(colour), "live": colour in rules.may_ring and live, "note": words(note)}


def _counter(viewer: Viewer, rules: Rules, colour: str) -> View:
    square, track = rules.square(colour), rules.setup.track
    place = "view.on_bling" if square in track.bling else "view.on_square"
    place = {0: "view.at_start", track.middle: "view.in_middle"}.get(square, place)
    on_card = rules.phase in ("asking", "beat")
    roles = {
        "view.answering": colour == rules.answerer.colour,
        "view.reading": rules.human_reader and colour == rules.reader.colour,
        "view.may_ring": colour in rules.may_ring,
        "view.barred": rules.round is not None and colour in rules.round.barred,
    }
    return {
        **viewer.who(colour),
        "square": square,
        "place": words(place, square=square),
        "roles": [words(role) for role, held in roles.items() if held and on_card],
        "active": colour == (rules.winner or rules.answerer.colour),
        "won": colour == rules.winner,
    }
