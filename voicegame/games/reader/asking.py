"""Reads the questions, and waits for whatever comes next."""

from dataclasses import replace

from voicegame.games.reader import referee, traps
from voicegame.games.reader.challenge import ask_for_ruling
from voicegame.games.reader.match import Host

# Seconds.
BEAT, _TO_CALL, _TO_TAP, _TO_PICK = 1.2, 2.5, 4.5, 8.0


def prompt(host: Host) -> None:
    match, rules = host.match, host.match.rules
    player = rules.answerer.colour
    if match.appeal == "challenge":
        ask_for_ruling(host, player)
    elif host.playing.practice and rules.round and rules.phase in ("between", "over"):
        host.finished = True
    elif rules.finished and not match.closed and (match.clip is not None or host.state.watched):
        # It ended on something heard or tapped, which may have been a slip.
        host.match = replace(match, appeal="last_call")
        host.say("reader.last_call")
        host.listen("command", seconds=to_dispute(host), phrases=host.listed("reader.phrases_between"))
    elif rules.finished:
        wind_up(host)
    elif rules.round is None:
        match.next_card(host)
    elif rules.deserted:
        host.say("reader.deserted")
        wait(host, None)
    elif match.offered or (host.invited and rules.phase == "between"):
        wait(host, _TO_PICK * host.settings.patience or None)
    elif rules.phase == "between":
        match.between_cards(host)
    elif rules.phase == "beat":
        # However slow the table likes its questions, a long beat after every answer would kill the card.
        host.listen("bling", player, BEAT * min(host.settings.patience or 2, 2), phrases=_bling_phrases(host))
    elif rules.human_reader:
        host.listen("command", player, phrases=(*_bling_phrases(host), *host.listed("reader.phrases_reading")))
    else:
        _ask(host)


def wind_up(host: Host) -> None:
    host.match = replace(host.match, appeal=None, closed=True)
    host.match.wind_up(host)
    host.finished = True


def to_dispute(host: Host) -> float:
    """Seconds."""
    return _TO_TAP if host.state.watched else _TO_CALL


def wait(host: Host, seconds: float | None) -> None:
    """Between two cards."""
    phrases = (*host.listed("reader.phrases_between"), *host.match.offered)
    host.listen("command", host.match.rules.answerer.colour, seconds, phrases=phrases, likely=phrases[:1])


def _ask(host: Host) -> None:
    host.speak(host.match.addressed(host, traps.question(host)))
    rules = host.match.rules
    player = rules.answerer.colour
    host.listen(
        "reply",
        player,
        rules.seconds * host.settings.patience_for(player) or None,
        phrases=(*host.listed("reader.phrases_reply"), *_bling_phrases(host)),
        likely=host.listed("reader.likely_replies"),
        forbidden=referee.in_force(rules),
    )


def _bling_phrases(host: Host) -> tuple[str, ...]:
    return tuple(host.phrase("reader.phrase_bling", colour=colour) for colour in host.match.rules.may_ring)
