"""Yes or No: what a page shows. Nothing here reads the latest reply, so the beat after a fault looks like any other."""

from voicegame.games.reader import view
from voicegame.games.reader.cards import ECHO, Card
from voicegame.games.yes_or_no.match import Match
from voicegame.games.yes_or_no.rules import Rules
from voicegame.games.yes_or_no.wording import words
from voicegame.host.page import Shown, View, Viewer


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
    # The table has everybody's buzzer all the time, so that each keeps its place.
    ringers = colours if seat is None else [seat] if seat in colours else []
    racing = rules.rule("bling") and rules.setup.track.bling and not rules.solo and viewer.moment != "over"
    details = {
        "counters": [] if rules.solo else [_counter(viewer, match, colour) for colour in colours],
        # With one square, it is a card each and no race.
        "road": not rules.solo and rules.setup.track.middle > 1,
        "card": card,
        "streak": {"count": rules.streak, "best": max(match.to_beat, rules.streak)} if rules.solo else None,
    }
    buzzers = [_buzzer(viewer, rules, colour, live) for colour in ringers if racing]
    return view.shown(
        match, viewer, _status(rules, viewer), bool(rules.winner), {"yes_or_no": details, "bling": buzzers}
    )


def _status(rules: Rules, viewer: Viewer) -> str:
    if rules.winner:
        return viewer.about(rules.winner, words, "status.you_win", "status.wins")
    if rules.finished:
        return words("status.streak", count=rules.streak)
    return viewer.about(rules.answerer.colour, words, "status.you_next", "status.next")


def cued(card: Card) -> list[list[str]]:
    """Each question in pieces. Between two pieces, the reader says the player's last answer."""
    return [question.split(ECHO) for question in card.questions]


def _buzzer(viewer: Viewer, rules: Rules, colour: str, live: bool) -> View:
    if colour in rules.may_ring:
        note = "view.ring_now"
    elif rules.phase in ("asking", "beat") and colour == rules.answerer.colour:
        note = "view.ring_not_own"
    elif rules.square(colour) not in rules.setup.track.bling:
        note = "view.ring_later"
    else:
        note = "view.ring_barred" if rules.phase in ("asking", "beat") else "view.ring_between"
    return {**viewer.who(colour), "live": colour in rules.may_ring and live, "note": words(note)}


def _counter(viewer: Viewer, match: Match, colour: str) -> View:
    rules, ruling = match.rules, match.appeal == "challenge"
    square, track = rules.square(colour), rules.setup.track
    place = {0: "view.at_start", track.middle: "view.in_middle"}.get(square, "view.on_square")
    if track.middle == 1:
        place = "view.got_through" if square else ""
    on_card = rules.phase in ("asking", "beat") and not ruling
    roles = {
        "view.answering": colour == rules.answerer.colour,
        "view.reading": rules.human_reader and colour == rules.reader.colour,
        "view.may_ring": colour in rules.may_ring,
        "view.barred": rules.round is not None and colour in rules.round.barred,
    }
    return {
        **viewer.who(colour),
        "square": square,
        "place": place and words(place, square=square),
        "roles": [words(role) for role, held in roles.items() if held and on_card],
        "active": colour == (rules.winner if rules.winner and not ruling else match.in_the_light),
        "won": colour == rules.winner and not match.held_up,
    }
