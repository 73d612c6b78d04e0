"""The turns of catch the host, and its commands."""

from dataclasses import replace
from itertools import groupby

from voicegame.games.catch_the_host import answering
from voicegame.games.catch_the_host.match import Host
from voicegame.games.catch_the_host.rules import QUESTIONS, Move, Passed, Rang, Seated, Skipped
from voicegame.games.reader.wording import Own
from voicegame.host import levels, timing
from voicegame.host.events import Buzzed, Cue, GameEvent, Heard, Reseated
from voicegame.host.people import seating
from voicegame.language.acts import Act, Kind
from voicegame.language.words import join
from voicegame.players import COMPUTER, everybody

# Seconds in which to ring: the same after every answer, and longer when a child is playing.
_BEAT, _CHILDS_BEAT, _TO_NAME = 2.0, 2.8, 5.0
_EARNED = {
    "echo": "catch_the_host.earned_echo",
    "doubt": "catch_the_host.earned_doubt",
    "tag": "catch_the_host.earned_tag",
    "accusation": "catch_the_host.earned_accusation",
    "innocent": "catch_the_host.earned_innocent",
    "dare": "catch_the_host.earned_dare",
}


def step(host: Host, event: GameEvent) -> None:
    rules = host.match.rules
    match event:
        case Heard():
            _hear(host, event)
        case Buzzed(colour) if rules.phase == "beat":
            _ring(host, colour if rules.colours[1:] else rules.asker)
        case Reseated(table):
            _play(host, Seated(table))
        case Cue.BEGUN if host.talk.told.keys() & {"catch_the_host.welcome", "catch_the_host.welcome_solo"}:
            host.say("catch_the_host.welcome_again", count=QUESTIONS)
        case Cue.BEGUN:
            alone = len(rules.players) == 1
            host.say("catch_the_host.welcome_solo" if alone else "catch_the_host.welcome", count=QUESTIONS)
        case Cue.RESUMED:
            levels.choose(host, Act(Kind.LEVEL, rules.setup.level))
            host.match.welcome_back(host)
            _score(host)
            _say_again(host)
        case Cue.TIMED_OUT if rules.phase == "beat":
            _let_pass(host)
        case Cue.TIMED_OUT if host.talk.silences == timing.NUDGES - 1 and rules.colours[1:]:
            host.count_silence()
            _play(host, Skipped(rules.asker))
            host.say("catch_the_host.skipped", names=host.name(rules.asker))
        case Cue.TIMED_OUT:
            host.nudge()
            if host.talk.silences == 1:
                _suggest(host)
        case Cue.MISSED if rules.phase == "question":
            host.miss("catch_the_host.missed")


def prompt(host: Host) -> None:
    rules = host.match.rules
    if rules.finished:
        host.match.wind_up(host)
        host.finished = True
    elif rules.phase == "beat":
        beat = _CHILDS_BEAT if any(player.age == "child" for player in everybody(rules.players)) else _BEAT
        seconds = (_TO_NAME if host.match.unnamed else beat) * min(host.settings.patience or 2, 2)
        called = (host.name(colour) for colour in rules.colours)
        rings = [host.phrase("reader.phrase_bling", colour=each) for each in dict.fromkeys((*rules.colours, *called))]
        names = map(host.name, rules.colours if host.match.unnamed else ())
        host.listen("bling", COMPUTER, seconds, (*rings, *host.listed("catch_the_host.phrases_beat"), *names))
    else:
        if not host.invited:
            name = host.called(rules.speaker)
            turn = "catch_the_host.turn_for" if rules.colours[1:] else "catch_the_host.your_turn"
            host.say("catch_the_host.last_for" if rules.spent == QUESTIONS - 1 else turn, name=name)
        host.ring("turn")
        host.listen("question", rules.asker, host.nudge_after(rules.asker), any_words=True)


def obey(host: Host, act: Act) -> bool:
    rules = host.match.rules
    match act.kind:
        case Own.RING if not host.paused:
            _ring(host, act.value)
        case Kind.LEVEL:
            level = levels.choose(host, act)
            host.match = replace(host.match, rules=replace(rules, setup=replace(rules.setup, level=level)))
            host.say("menu.level_now", level=level)
        case Kind.SKIP:
            _skip(host, act)
        case Kind.UNDO | Kind.AGAIN:
            _undo(host)
        case Kind.SCORE:
            host.told("score")
            _score(host)
        case Kind.CHALLENGE | Own.SAID_IT if rules.last:
            host.did("challenge")
            host.say("catch_the_host.i_said", answer=rules.last.answer)
        case "hint":
            host.told("hint")
            _suggest(host)
        case Kind.HELP:
            host.told("help")
            host.say("catch_the_host.help")
            host.add("common.help")
        case _:
            return False
    return True


def _play(host: Host, move: Move) -> None:
    host.match = replace(host.match, rules=host.match.rules.play(move), unnamed=False)


def _hear(host: Host, heard: Heard) -> None:
    rules = host.match.rules
    # A quick asker doesn't wait out the beat, but may not cut short a race that others could win.
    if rules.phase == "beat" and (heard.early or heard.seat or rules.play(Passed()).finished):
        return
    if heard.seat not in (None, rules.asker) and rules.colours[1:]:
        host.refuse("catch_the_host.not_your_turn", name=host.name(rules.asker))
        return
    if rules.phase == "beat":
        _let_pass(host)
    asked = answering.answer(host, host.match.rules, heard.text)
    _play(host, asked)
    host.speak(asked.answer)


def _let_pass(host: Host) -> None:
    last = host.match.rules.last
    _play(host, Passed())
    if last and last.slip:
        host.say("catch_the_host.got_away", word=last.slip)
    elif _is_stuck(host):
        host.quip("catch_the_host.tip")


def _is_stuck(host: Host) -> bool:
    """A few questions have gone by with no trick among them."""
    rules = host.match.rules
    return len(rules.asked) == 3 and not any(asked.trick or asked.slip for _, asked in rules.asked)


def _ring(host: Host, colour: str) -> None:
    rules = host.match.rules
    if rules.phase != "beat" or rules.last is None:
        host.say("reader.too_late")
    elif colour not in rules.colours:
        # Asked whether or not it slipped, so that asking gives nothing away.
        host.say("catch_the_host.say_name" if host.match.unnamed else "catch_the_host.who_rang")
        host.match = replace(host.match, unnamed=True)
    elif rules.last.slip:
        _play(host, Rang(colour))
        host.note("fault", player=COMPUTER, kind="forbidden")
        host.note("moved", player=colour, square=host.match.rules.catches[colour])
        host.ring("bell", rules.last.slip)
        host.say("catch_the_host.caught", word=rules.last.slip)
        if rules.last.trick:
            host.quip(_EARNED[rules.last.trick])
        if rules.colours[1:]:
            host.add("catch_the_host.point", name=host.name(colour))
    else:
        _play(host, Rang(colour))
        host.say(
            "catch_the_host.false_ring" if rules.colours[1:] else "catch_the_host.false_alone", name=host.name(colour)
        )


def _suggest(host: Host) -> None:
    host.add("catch_the_host.try", question=host.phrase("catch_the_host.example"))
    host.invited = host.match.rules.phase == "question"


def _say_again(host: Host) -> None:
    if (rules := host.match.rules).phase == "beat" and rules.last:
        host.say("catch_the_host.i_said", answer=rules.last.answer)


def _score(host: Host) -> None:
    rules = host.match.rules
    for count, colours in groupby(sorted(rules.catches, key=lambda each: -rules.catches[each]), rules.catches.get):
        times = host.match.times(host, count or 0)
        host.add("catch_the_host.score", names=join(map(host.name, colours)), times=times)
    if not rules.catches:
        host.add("catch_the_host.no_score")
    host.add("catch_the_host.questions_left", count=max(QUESTIONS - rules.spent, 0))


def _skip(host: Host, act: Act) -> None:
    rules = host.match.rules
    colours = [player.colour for player in seating.seated(host, act.people)] if act.people else [rules.asker]
    if not rules.colours[1:]:
        _suggest(host)
    elif any(host.heard.seat not in (None, colour) for colour in colours):
        host.refuse("people.own_seat")
    elif colours:
        for colour in colours:
            _play(host, Skipped(colour))
            host.did("skip", player=colour)
        host.say("catch_the_host.skipped", names=join(map(host.name, colours)))


def _undo(host: Host) -> None:
    before = host.match.rules
    if (earlier := before.undo()) is None:
        host.refuse("common.nothing_to_undo")
    elif host.heard.seat and before.colours[1:]:
        host.refuse("people.not_from_phone")
    else:
        host.unpause()
        # A ring may have been put down to the wrong player, so the host asks who it was.
        rang = earlier.catches != before.catches and earlier.phase == "beat"
        host.match = replace(host.match, rules=earlier, unnamed=rang)
        host.note("undone")
        for colour in before.catches:
            if before.catches[colour] != earlier.catches.get(colour, 0):
                host.note("moved", player=colour, square=earlier.catches.get(colour, 0))
        host.say("common.undone")
        if rang:
            host.add("catch_the_host.who_rang")
