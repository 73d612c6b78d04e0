"""Yes or No: reads the cards, and waits between them."""

from dataclasses import replace

from voicegame.games.yes_or_no import referee
from voicegame.games.yes_or_no.cards import ECHO
from voicegame.games.yes_or_no.challenge import ask_for_ruling
from voicegame.games.yes_or_no.echo import echo
from voicegame.games.yes_or_no.match import Host, Match
from voicegame.games.yes_or_no.order import Order, best_streak
from voicegame.games.yes_or_no.rules import HOUSE_RULES, SECONDS, Round, Started
from voicegame.games.yes_or_no.track import track
from voicegame.host.people.household import Seen

# Seconds.
BETWEEN_CARDS, BEAT, LAST_CALL = 4.0, 1.2, 2.5


def welcome(host: Host) -> None:
    rules = host.match.rules
    if host.playing.practice:
        host.say("yes_or_no.practice")
    elif rules.solo:
        host.say("yes_or_no.welcome_solo")
    else:
        host.say("yes_or_no.welcome", middle=rules.setup.track.middle)
        if rules.human_reader:
            host.say("yes_or_no.help_reading")


def recap(host: Host) -> None:
    rules = host.match.rules
    # A record that this match has already set is still its own to beat.
    best = best_streak(host.settings)
    host.match = Match(rules, to_beat=max(best - 1, 0) if best == rules.streak else best)
    off = tuple(rule for rule in HOUSE_RULES if not rules.rule(rule))
    short, human_reader = rules.setup.track == track(short=True), rules.human_reader
    host.reorder(replace(host.order(Order), short=short, human_reader=human_reader, rules_off=off))
    host.say("yes_or_no.back")
    referee.standings(host)
    if rules.phase != "between":
        referee.introduce(host)


def prompt(host: Host) -> None:
    rules = host.match.rules
    player = rules.answerer.colour
    if host.match.appeal == "challenge":
        ask_for_ruling(host, player)
    elif rules.round is None:
        next_card(host)
    elif rules.finished or (host.playing.practice and rules.phase == "between"):
        _wind_up(host)
    elif rules.phase == "between":
        _wait_for_card(host)
    elif rules.phase == "beat":
        # However slow the table likes its questions, a long beat after every answer would kill the card.
        seconds = BEAT * min(host.settings.patience or 2, 2)
        host.listen("bling", player, seconds, phrases=_bling_phrases(host))
    elif rules.human_reader:
        host.listen("command", player, phrases=(*_bling_phrases(host), *host.listed("yes_or_no.phrases_reading")))
    else:
        host.speak(_question(host, rules.round))
        seconds = SECONDS[rules.answerer.age] * host.settings.patience_for(player)
        phrases = (*host.listed("yes_or_no.phrases_reply"), *_bling_phrases(host))
        likely = host.listed("yes_or_no.likely_replies")
        host.listen("reply", player, seconds or None, phrases=phrases, likely=likely, forbidden=referee.in_force(rules))


def _bling_phrases(host: Host) -> tuple[str, ...]:
    return tuple(host.phrase("yes_or_no.phrase_bling", colour=colour) for colour in host.match.rules.may_ring)


def _question(host: Host, now: Round) -> str:
    question = now.card.questions[now.asked]
    if ECHO not in question:
        return question
    phrase = echo(now.last_words)
    return question.replace(ECHO, phrase) if phrase else host.phrase("yes_or_no.instead_of_echo")


def _wait_for_card(host: Host) -> None:
    rules = host.match.rules
    player = rules.answerer.colour
    seconds = None if rules.deserted else BETWEEN_CARDS * host.settings.patience_for(player) or None
    if rules.deserted:
        host.say("yes_or_no.deserted")
    else:
        at_table = "yes_or_no.next_read" if rules.human_reader else "yes_or_no.next_up"
        host.say("yes_or_no.next_solo" if rules.solo else at_table, name=host.name(player))
        if seconds is None:
            host.add("yes_or_no.say_ready")
    phrases = host.listed("yes_or_no.phrases_between")
    host.listen("command", player, seconds, phrases=phrases, likely=phrases[:1])


def next_card(host: Host) -> None:
    pile, seen = host.match.rules.pile, {key: at for at, key in enumerate(host.household.seen)}
    # One that the home has never had, or else the one that it had longest ago.
    place = min(range(len(pile)), key=lambda at: seen.get(pile[at].key, -1))
    referee.play(host, Started(None if host.fixtures.seeded else place))
    now = host.match.rules.round
    assert now is not None
    host.note("card", player=now.answerer.colour, topic=now.card.topic)
    if not host.playing.practice:
        host.remember(Seen(now.card.key))
    referee.introduce(host)
    host.ring("bell")


def _wind_up(host: Host) -> None:
    rules = host.match.rules
    if host.playing.practice:
        host.finished = True
    elif host.match.clip is not None:
        # It ended on something heard, which may have been misheard.
        host.match = replace(host.match, appeal="last_call")
        host.say("yes_or_no.last_call")
        host.listen("command", seconds=LAST_CALL, phrases=host.listed("yes_or_no.phrases_between"))
    elif rules.solo:
        best = host.match.to_beat
        host.say("yes_or_no.final_streak", count=rules.streak)
        if rules.streak > best:
            host.add("yes_or_no.new_best")
            host.ring("win")
        elif best:
            host.add("yes_or_no.best", count=best)
        host.finished = True
    else:
        host.note("won", player=rules.winner)
        host.ring("win")
        host.say("yes_or_no.wins", name=host.name(rules.winner))
        host.finished = True
