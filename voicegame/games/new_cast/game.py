"""The interview, as the host sees it. It is a game so that it is saved, undone and resumed like one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from voicegame.games.guess_who.cast import FEWEST
from voicegame.games.guess_who.wording import Own as Board
from voicegame.games.new_cast import door, people, shelf
from voicegame.games.new_cast.columns import gender_of, is_pet, topic
from voicegame.games.new_cast.match import Host, Match, Own
from voicegame.games.new_cast.names import as_title
from voicegame.games.new_cast.rules import Closed, Described, Move, Passed, Removed, Renamed, Rules, Setup
from voicegame.host import policy, timing
from voicegame.host.events import Cue, Expect, GameEvent, Heard, Reseated
from voicegame.host.game import Game
from voicegame.host.page import PageWords, Shown, Viewer
from voicegame.host.records import decode
from voicegame.language.acts import Act, Acts, Kind
from voicegame.language.interpreter import Interpreter
from voicegame.language.words import join
from voicegame.players import Player

_CHANGES = (Own.PERSON, Kind.LEAVE, Kind.RENAME)
_LEAVING = (Kind.QUIT, Kind.STOP, Kind.MENU)
# By what is asked about, and then by what is known of it already.
_QUESTIONS = {
    "gender": "new_cast.gap_gender",
    "gender child": "new_cast.gap_child",
    "hair": "new_cast.gap_hair",
    "hair dark": "new_cast.gap_dark",
    "eyes": "new_cast.gap_eyes",
    "fur": "new_cast.gap_fur",
    "species": "new_cast.gap_species",
}


class NewCast(Game[Match]):
    name = "new-cast"
    offered = False
    scene = "cast"

    def start(self, host: Host, people: tuple[Player, ...], practice: bool) -> Match:
        return Match(Rules(Setup()), host.players)

    def names(self, match: Match) -> tuple[str, ...]:
        return (*match.rules.faces, *match.named)

    def read(self, match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
        return door.read(match, heard, interpreter)

    def obey(self, host: Host, act: Act) -> bool:
        if act.kind in _LEAVING:
            shelf.write_if_mended(host)
        if act.kind not in (*Own, *_CHANGES, Board.BOARD, Kind.PLAYERS, Kind.UNDO, Kind.HELP, Kind.YES, Kind.NO):
            return False
        if host.heard.seat:
            host.refuse("people.not_from_phone")
        elif not (host.match.errand and _checks_errand(host, act)):
            # From the menu, the title is among the act's words.
            titles = [words for words in _titles(host) if shelf.find_cast(host, words)]
            _obey(host, replace(act, words=tuple(words for words in act.words if words not in titles)))
        return True

    def step(self, host: Host, event: GameEvent) -> None:
        match event:
            case Cue.BEGUN:
                _begin(host)
            case Cue.RESUMED if host.match.rules.faces:
                shelf.catch_up(host)
                host.say("new_cast.back", names=join(host.match.rules.faces))
            case Reseated(table):
                host.match = replace(host.match, table=table)
            case Cue.TIMED_OUT:
                host.nudge()
            case Cue.MISSED:
                people.miss(host)

    def prompt(self, host: Host) -> None:
        shelf.catch_up(host)
        if host.match.errand:
            _end_errand(host)
        if not host.match.rules.finished and (expect := _ask(host)):
            own = host.listed("new_cast.phrases_answer" if expect == "answer" else "new_cast.phrases")
            host.listen(expect, seconds=host.nudge_after(), phrases=(*host.match.rules.faces, *own))
            return
        if not host.match.rules.finished:
            shelf.write(host)
        host.finished = True

    def view(self, match: Match, viewer: Viewer) -> Shown:
        words, rules = PageWords(self.prompts), match.rules
        names = join(rules.faces)
        status = (
            words("status.so_far", title=rules.title, names=names) if names and rules.title else words("status.new")
        )
        asked = match.gap or match.named or match.nameless
        buttons = words.buttons("skip" if asked else "done", main=True) + words.buttons("undo", "menu")
        return Shown(status, buttons if viewer.seat is None and viewer.moment == "playing" else [])

    def restore(self, record: Mapping[str, Any]) -> Match:
        rules = Rules(Setup()).replayed(decode(record["moves"], tuple[Move, ...]))
        return Match(rules, latest=_latest(rules))


def _obey(host: Host, act: Act) -> None:
    match act.kind:
        case Own.TITLE:
            shelf.entitle(host, act.value)
        case Own.PERSON:
            people.describe(host, act)
        case Own.VALUE:
            people.fill(host, act.value)
        case Kind.RENAME:
            people.rename(host, act)
        case Kind.LEAVE:
            people.remove(host, act)
        case Board.BOARD | Kind.PLAYERS:
            people.tell(host, act)
        case Own.PASS:
            people.skip(host)
        case Own.DONE:
            _close(host)
        case Kind.UNDO:
            _undo(host)
        case Kind.HELP:
            host.told("help")
            host.say("new_cast.rules")
        case _:
            _hear_yes_or_no(host, act.kind == Kind.YES)


def _ask(host: Host) -> Expect | None:
    """The one thing that the host needs next, if it needs anything."""
    match, rules = host.match, host.match.rules
    if match.nameless:
        host.say("new_cast.which_name")
    elif not rules.title:
        host.say("new_cast.which_title")
        if (casts := shelf.own_casts(host)) and not rules.faces and "new_cast.or_change" not in host.talk.told:
            host.add("new_cast.or_change", titles=join((cast.title for cast in casts[:3]), "or"))
    elif match.named:
        host.say("new_cast.what_looks", name=match.named[0])
    elif not rules.faces:
        host.say("new_cast.first_again" if "new_cast.first" in host.talk.told else "new_cast.first")
    elif not rules.closed and host.invited:
        pass
    elif not rules.closed:
        host.say("new_cast.what_change" if rules.earlier else "new_cast.next")
        if len(rules.faces) >= FEWEST and "new_cast.or_done" not in host.talk.told:
            host.add("new_cast.or_done")
    elif match.gap:
        name, column = match.gap
        face, about = rules.faces[name], topic(column)
        known = (
            "child"
            if about == "gender" and is_pet(face)
            else gender_of(face)
            if about == "gender"
            else face.get(column)
        )
        host.say(_QUESTIONS.get(f"{about} {known}") or _QUESTIONS.get(about, "new_cast.gap"), name=name, column=column)
        return "answer"
    elif match.twins:
        if not host.invited:
            host.say("new_cast.twins", name=match.twins[0], twin=match.twins[1])
        return "answer"
    else:
        return None
    return "command"


def _close(host: Host) -> None:
    people.drop(host, *host.match.named)
    host.match = replace(host.match, nameless=())
    rules = host.match.rules
    if len(rules.faces) < FEWEST:
        host.say("new_cast.too_few" if rules.faces else "new_cast.nobody", fewest=FEWEST, count=len(rules.faces))
    elif not rules.closed:
        people.play(host, Closed())
        if host.match.gap:
            host.say("new_cast.some_gaps")
    elif host.match.gap:
        people.play(host, Passed())
        host.say("new_cast.no_more_gaps")
    elif host.match.twins:
        people.skip(host)


def _hear_yes_or_no(host: Host, yes: bool) -> None:
    """The host asks nothing that these answer, so they can only be about what it has read back."""
    match = host.match
    if match.gap or match.twins or match.named or match.nameless or not match.rules.title:
        people.miss(host)
    elif yes:
        host.ask_again()
    else:
        host.say("new_cast.what_is_wrong")
        host.invited = True


def _undo(host: Host) -> None:
    match, moves = host.match, host.match.rules.moves
    if match.nameless or (match.named and match.named[-1] not in match.rules.faces):
        host.match = replace(match, nameless=(), named=() if not match.nameless else match.named)
        host.say("common.undone")
    elif moves:
        rules = match.rules.replayed(moves[:-1])
        name = moves[-1].name if isinstance(moves[-1], Described | Renamed | Removed) else ""
        host.match = Match(rules, match.table, name if name in rules.faces else _latest(rules))
        host.note("undone")
        host.say("common.undone")
        if name in rules.faces:
            people.read_back(host, name)
        elif name:
            host.add("new_cast.removed", names=name)
    else:
        host.refuse("common.nothing_to_undo")


def _latest(rules: Rules) -> str:
    names = (move.new if isinstance(move, Renamed) else getattr(move, "name", "") for move in reversed(rules.moves))
    return next((name for name in names if name in rules.faces), "")


def _begin(host: Host) -> None:
    """The sentence that opens the interview may name the cast, and a change to it."""
    acts, titles = host.heard.acts or (), _titles(host)
    errand = next((act for act in acts if act.kind in (*_CHANGES, Board.BOARD) and act.people), None)
    host.match = replace(host.match, errand=errand is not None)
    if known := next((title for title in titles if shelf.find_cast(host, title)), None):
        shelf.entitle(host, known, quietly=errand is not None)
    elif errand:
        shelf.open_for(host, errand)
    elif titles:
        shelf.entitle(host, as_title(titles[0]))


def _checks_errand(host: Host, act: Act) -> bool:
    """An errand ends at once, and so can't be undone. Somebody is taken out only if that was asked for plainly."""
    plain = act.chance >= timing.SURE_CHANGE and any(shelf.find_cast(host, words) for words in _titles(host))
    if act.kind != Kind.LEAVE or plain or host.heard.checked or not people.are_in(host, act):
        return False
    policy.check(host, replace(host.heard, acts=(Act(Kind.LEAVE, "cast", act.people),)))
    return True


def _titles(host: Host) -> tuple[str, ...]:
    return tuple(words for act in host.heard.acts or () if act.kind == Kind.GAME for words in act.words)


def _end_errand(host: Host) -> None:
    """If it has failed, or has added somebody, the interview goes on."""
    host.match, rules = replace(host.match, errand=False), host.match.rules
    if rules.earlier and len(rules.moves) > 1 and len(rules.faces) <= len(rules.earlier.names) and not host.match.named:
        _close(host)
