"""The interview, as the host sees it. It is a game so that it is saved, undone and resumed like one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import auto
from functools import reduce
from typing import Any

from voicegame.games.guess_who.cast import FEWEST, MOST, SHIPPED
from voicegame.games.guess_who.game import GuessWho
from voicegame.games.guess_who.order import Order
from voicegame.games.guess_who.questions.phrasing import describe
from voicegame.games.new_cast.looks import PATTERNS, read_description, read_looks
from voicegame.games.new_cast.rules import Closed, Described, Looks, Move, Removed, Rules, Setup, Titled, Written
from voicegame.host import host as hosting
from voicegame.host.events import Cue, GameEvent, Heard, Reseated, Write
from voicegame.host.game import Game
from voicegame.host.page import PageWords, Shown, Viewer
from voicegame.host.records import decode
from voicegame.language.acts import Act, Acts, Kind, Kinds, move, only
from voicegame.language.interpreter import Interpreter
from voicegame.language.players import as_known
from voicegame.language.words import bare, join
from voicegame.players import Player

_LONGEST_TITLE = 40
_GAPS = {"gender": "new_cast.gap_gender", "hair": "new_cast.gap_hair", "eyes": "new_cast.gap_eyes"}


@dataclass(frozen=True)
class Match:
    rules: Rules
    table: tuple[Player, ...] = ()
    # Somebody who has been named, and not yet described.
    named: str = ""
    players: tuple[Player, ...] = ()
    held_up: bool = False


Host = hosting.Host[Match]


class Own(Kinds):
    DONE = auto()
    PASS = auto()


class NewCast(Game[Match]):
    name = "new-cast"
    offered = False
    scene = "cast"

    def start(self, host: Host, people: tuple[Player, ...], practice: bool) -> Match:
        return Match(Rules(Setup()), host.players)

    def names(self, match: Match) -> tuple[str, ...]:
        return tuple(match.rules.faces)

    def read(self, match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
        acts = interpreter.stock(heard.text)
        return (move(heard.text),) if only(acts, Kind.JOIN, Kind.YES, Kind.NO) else acts

    def obey(self, host: Host, act: Act) -> bool:
        rules = host.match.rules
        if act.kind in (Own.DONE, Own.PASS, Kind.PLAYERS, Kind.LEAVE):
            _obey(host, act.kind, act.people[0].name if act.people else None)
        elif act.kind == Kind.UNDO and rules.moves:
            host.match = Match(reduce(Rules.play, rules.moves[:-1], Rules(rules.setup)), host.match.table)
            host.say("common.undone")
        elif act.kind in (Kind.HELP, Kind.UNDO):
            host.say("new_cast.rules")
        else:
            return False
        return True

    def step(self, host: Host, event: GameEvent) -> None:
        match event:
            case Heard(seat=str()):
                host.say("people.not_from_phone")
            case Heard(early=False):
                _hear(host, event)
            case Reseated(table):
                host.match = replace(host.match, table=table)
            case Cue.RESUMED if faces := host.match.rules.faces:
                host.say("new_cast.back", title=host.match.rules.title, names=join(faces))
            case Cue.TIMED_OUT:
                host.nudge()
            case Cue.MISSED:
                host.miss("new_cast.missed")

    def prompt(self, host: Host) -> None:
        rules = host.match.rules
        if not rules.title:
            host.say("new_cast.which_title")
        elif host.match.named:
            host.say("new_cast.what_looks", name=host.match.named)
        elif not rules.closed:
            host.say("new_cast.next" if rules.faces else "new_cast.first")
        elif gap := rules.gap:
            host.say(_GAPS.get(gap[1], "new_cast.gap"), name=gap[0], column=gap[1])
        elif twins := rules.twins:
            host.say("new_cast.twins", name=twins[0], twin=twins[1])
        else:
            _write(host)
            return
        host.listen("command", seconds=host.nudge_after(), phrases=(*rules.faces, *host.listed("new_cast.phrases")))

    def view(self, match: Match, viewer: Viewer) -> Shown:
        words, rules = PageWords(self.prompts), match.rules
        status = (
            words("status.so_far", title=rules.title, names=join(rules.faces)) if rules.faces else words("status.new")
        )
        buttons = words.buttons("skip" if rules.closed else "done", main=True) + words.buttons("undo", "menu")
        return Shown(status, buttons if viewer.seat is None and viewer.moment == "playing" else [])

    def restore(self, record: Mapping[str, Any]) -> Match:
        return Match(reduce(Rules.play, decode(record["moves"], tuple[Move, ...]), Rules(Setup())))


def _play(host: Host, move: Move) -> None:
    host.match = Match(host.match.rules.play(move), host.match.table)


def _hear(host: Host, heard: Heard) -> None:
    if not host.match.rules.title:
        _entitle(host, _as_title(heard.text))
    else:
        _describe(host, heard)


def _as_title(text: str) -> str:
    """The host says "the family", so a title has no article."""
    return PATTERNS.regex("^(<title_lead> )+").sub("", bare(text))


def _entitle(host: Host, title: str) -> None:
    known = next((cast for cast in host.order(Order).casts if _as_title(cast.title) == title), None)
    if not 0 < len(title) <= _LONGEST_TITLE or title in SHIPPED:
        host.say("new_cast.bad_title", most=_LONGEST_TITLE)
    elif known:
        _play(host, Titled(known.title, known))
        host.say("new_cast.adding", title=known.title, count=len(known.names))
    else:
        _play(host, Titled(title))
        host.say("new_cast.titled", title=title)


def _obey(host: Host, request: str, name: str | None) -> None:
    rules = host.match.rules
    if request == Own.DONE and len(rules.faces) < FEWEST:
        host.say("new_cast.too_few", fewest=FEWEST, count=len(rules.faces))
    elif request == Own.DONE:
        _play(host, Closed())
    elif request == Kind.LEAVE and name:
        _play(host, Removed(name))
        host.say("people.out", names=name)
    elif request == Own.PASS and rules.closed and (gap := rules.gap):
        _play(host, Described(gap[0], ((gap[1], ""),)))
    else:
        host.match = replace(host.match, named="")
        host.say("new_cast.so_far" if rules.faces else "new_cast.nobody", names=join(rules.faces))


def _describe(host: Host, heard: Heard) -> None:
    rules = host.match.rules
    asked = (rules.gap or rules.twins) if rules.closed else None
    name, looks = read_description(heard.text)
    known = as_known(name, [*rules.faces], heard.clip is not None)
    if not known and (subject := host.match.named or (asked and asked[0])):
        name, looks = subject, read_looks(heard.text)
        if rules.closed and (gap := rules.gap) and gap[1] not in dict(looks):
            looks = _in_answer(heard.text, gap[1]) or looks
    name = known or name or next(reversed([*rules.faces]), "")
    if name not in rules.faces and len(rules.faces) >= MOST:
        host.say("new_cast.too_many", most=MOST)
    elif name and looks:
        _play(host, Described(name, looks))
        host.say("guess_who.describe", name=name, looks=describe(name, host.match.rules.cast))
    elif name and bare(name) == bare(heard.text):
        host.match = replace(host.match, named=name)
    else:
        host.miss("new_cast.missed")


def _in_answer(text: str, column: str) -> Looks:
    """ "Brown", when asked about hair. A column of the user's own takes any value."""
    if column not in _GAPS:
        return ((column, bare(text)[:_LONGEST_TITLE]),)
    looks = read_looks(f"{bare(text)} {column}")
    return looks if column in dict(looks) else ()


def _write(host: Host) -> None:
    cast, order = host.match.rules.cast, host.order(Order)
    host.actions.append(Write(cast.title, cast.sheet()))
    order.shelve(host, cast)
    host.wishes = replace(host.wishes, game=next(game for game in host.fixtures.games if type(game) is GuessWho))
    host.say("new_cast.written", title=cast.title, count=len(cast.names))
    _play(host, Written())
    host.finished = True
