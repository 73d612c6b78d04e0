"""Runs the night: hands the host to the round in play, and takes it back between rounds."""

from dataclasses import replace
from typing import Any, cast

from voicegame.games.game_night import cards, finale, rounds, talk
from voicegame.games.game_night.rounds import Host, Match, inside
from voicegame.games.game_night.rules import FINALE, Closed, Jumped, Move, Rules, Seated
from voicegame.games.guess_who.order import Order as FacesOrder
from voicegame.games.guess_who_table import rules as hunting
from voicegame.games.reader import asking
from voicegame.games.reader import rules as reading
from voicegame.games.reader.order import Order as ReaderOrder
from voicegame.games.reader.wording import Own
from voicegame.host import levels
from voicegame.host.events import Cue, GameEvent, Reseated, TakenBack
from voicegame.language.acts import Act, Kind
from voicegame.players import COMPUTER

ROUND = "round"
# Seconds between rounds, on top of the time to dispute the last call.
_BREATHER = 1.5
# Between rounds, these are about the round that has just ended.
_DISPUTES = (Kind.UNDO, Kind.CHALLENGE, Kind.AGAIN, Own.SAID_IT, Own.NODDED, Own.NOT_ME, Own.DODGED)


def step(host: Host, event: GameEvent) -> None:
    rules = host.match.rules
    match event:
        case Cue.BEGUN:
            host.say("game_night.welcome", count=FINALE)
            _open(host)
        case Cue.RESUMED:
            _resume(host)
        case TakenBack(Match(inner=dropped)) if rules.round:
            with inside(host) as game:
                game.step(host, TakenBack(dropped))
        case _ if rules.round:
            with inside(host) as game:
                game.step(host, event)
        case Reseated(table) if not rules.finished:
            _play(host, Seated(table))
        case Cue.TIMED_OUT:
            _open(host)


def prompt(host: Host) -> None:
    rules = host.match.rules
    if rules.finished:
        talk.crown(host)
        host.finished = True
    elif rules.round:
        with inside(host) as game:
            game.prompt(host)
        if host.finished:
            host.finished = False
            _close(host)
    elif rules.tied:
        _open(host)
    else:
        _wait(host)


def obey(host: Host, act: Act) -> bool:
    rules = host.match.rules
    match act.kind:
        case kind if kind == ROUND:
            _steer(host, act.value)
        case Kind.RULES if act.value == "this" and rules.round:
            host.told("rules")
            talk.explain(host)
        case Kind.SCORE if not isinstance(rules.round, finale.Rules):
            host.told("score")
            talk.standings(host)
        case _ if rules.round:
            with inside(host) as game:
                return game.obey(host, act)
        case Kind.START | Kind.RESUME | Kind.YES if not host.paused:
            _open(host)
        case Kind.SKIP if not act.people:
            _steer(host, "skip")
        case Kind.LEVEL:
            host.say("menu.level_now", level=levels.choose(host, act))
        case Kind.HELP:
            host.told("help")
            host.say("game_night.help")
            host.add("common.help")
        case Own.RING:
            host.say("reader.too_late")
        case kind if kind in _DISPUTES:
            _dispute(host, act)
        case _:
            return False
    return True


def _play(host: Host, move: Move) -> None:
    host.match = replace(host.match, rules=host.match.rules.play(move))


def _open(host: Host) -> None:
    rules = host.match.rules
    if len(rules.table) < 2:
        host.ask_again()
        return
    # Each round has random streams of its own.
    host.games_begun += 1
    round = rounds.set_up(host)
    host.match = Match.of(rules.open(rules.kind, round))
    host.note("round", number=len(rules.opened) + 1, game=rules.kind)
    talk.introduce(host)
    if isinstance(round, hunting.Rules):
        host.note("dealt", player=COMPUTER, character=round.card)
    elif isinstance(round, cards.Rules) and round.handicapped and not round.setup.lap:
        host.add("game_night.handicap")
    elif isinstance(round, finale.Rules) and not rules.tied:
        host.match.inner.standings(host)


def _close(host: Host) -> None:
    before = host.match.rules
    _play(host, Closed())
    earlier = {each.player.colour: each.points for each in replace(before, round=None).scores}
    scored = any(each.points != earlier.get(each.player.colour) for each in host.match.rules.scores)
    # The first points were announced as they were won.
    if scored and before.place != FINALE and (before.place or before.kind != "guess-who"):
        talk.standings(host)


def _wait(host: Host) -> None:
    rules = host.match.rules
    seconds = (asking.to_dispute(cast(Any, host)) + _BREATHER) * host.settings.patience or None
    if len(rules.table) < 2:
        host.say("game_night.needs_two")
        seconds = None
    else:
        key = "game_night.finale_next" if rules.place == FINALE else "game_night.next"
        host.add(key, game=talk.title(host, rules.kind))
        if seconds is None:
            host.add("reader.say_ready")
        elif "game_night.ready_or_wait" not in host.talk.told:
            host.add("game_night.ready_or_wait")
    phrases = host.listed("game_night.phrases_between")
    host.listen(
        "command", rules.queue[0], seconds, (*phrases, *host.listed("common.phrases_anywhere")), likely=phrases[:1]
    )


def _steer(host: Host, how: str) -> None:
    rules = host.match.rules
    if how not in ("skip", "finale"):
        host.told("rounds")
        talk.programme(host)
    elif not rules.round and len(rules.table) < 2:
        host.unpause()
        _play(host, Closed())
    elif rules.place == FINALE and how == "finale" and not rules.round:
        host.unpause()
        _open(host)
    elif rules.place == FINALE:
        host.refuse("game_night.only_the_finale")
    else:
        host.unpause()
        host.did("skip-round")
        host.say("game_night.skipped" if how == "skip" else "game_night.cut_short", game=talk.title(host, rules.kind))
        if rules.round:
            _close(host)
        place = FINALE if how == "finale" else rules.place + 1
        if place > host.match.rules.place:
            _play(host, Jumped(place))


def _dispute(host: Host, act: Act) -> None:
    """A round that has just ended is opened again, and settles the matter itself."""
    match, before = host.match, host.match.rules.before
    if before and act.kind == Kind.UNDO and not (before.round and before.round.finished):
        host.unpause()
        host.match = replace(match, rules=before)
        host.note("undone")
        host.say("common.undone")
    elif before and before.round and not isinstance(before.round, hunting.Rules):
        host.match = replace(match, rules=before)
        with inside(host) as game:
            obeyed = game.obey(host, act)
        if host.match.inner is match.inner:
            host.match = match
        if not obeyed:
            host.refuse("reader.nothing_to_challenge")
    else:
        host.refuse("common.nothing_to_undo" if act.kind == Kind.UNDO else "reader.nothing_to_challenge")


def _resume(host: Host) -> None:
    rules = host.match.rules
    _follow(host, rules)
    host.say("reader.back", game=host.phrase("game_night.title"))
    if not isinstance(rules.round, finale.Rules):
        talk.standings(host)
    if rules.round:
        key = "game_night.in_finale" if rules.place == FINALE else "game_night.in_round"
        host.say(key, number=len(rules.opened), game=talk.title(host, rules.kind))
        with inside(host) as game:
            game.step(host, Cue.RESUMED)


def _follow(host: Host, rules: Rules) -> None:
    """The rounds to come are set up as the latest were."""
    setup, last = rules.setup, rules.last_round
    read: Rules | None = rules
    while read and not isinstance(read.round, reading.Rules):
        read = read.before
    host.reorder(replace(host.order(FacesOrder), cast=setup.cast, size=setup.size))
    host.reorder(order := replace(host.order(ReaderOrder), rules_off=setup.rules_off))
    if read:
        order.follow(host, cast(Any, read.round))
    levels.choose(host, Act(Kind.LEVEL, last.round.setup.level if last and last.round else setup.level))
