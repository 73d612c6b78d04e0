"""The acts that the host obeys itself, the same everywhere."""

from dataclasses import replace
from typing import Any

from voicegame.host import choices, levels, matches, preferences
from voicegame.host.events import Cue
from voicegame.host.host import Host
from voicegame.host.people import greeting, saying, seating, standings, teams
from voicegame.host.people.household import Forgotten
from voicegame.host.state import Aside, Menu, Paused, Playing, Quitting
from voicegame.language.acts import Act, Kind, only
from voicegame.language.players import as_known
from voicegame.language.words import join
from voicegame.players import Player, everybody, with_person


def obey(host: Host[Any], act: Act) -> bool:
    return _steer(host, act) or _tell(host, act) or _seat(host, act) or preferences.obey(host, act)


def _steer(host: Host[Any], act: Act) -> bool:
    match act.kind:
        case Kind.REPEAT:
            _repeat(host)
        case Kind.PAUSE:
            host.did("pause")
            matches.tell(host, Cue.SET_ASIDE)
            host.waiting = Paused(host.scene)
        case Kind.START | Kind.RESUME if host.paused:
            host.did("resume")
            host.unpause()
            host.say("common.unpaused")
        case Kind.START | Kind.RESUME | Kind.MOVE:
            host.ask_again()
        case Kind.YES | Kind.NO:
            pass
        case Kind.FOR_REAL:
            host.finished = True
            host.ask_again()
        case Kind.QUIT:
            matches.leave(host)
        case Kind.STOP:
            matches.tell(host, Cue.SET_ASIDE)
            host.waiting = Quitting(host.scene)
        case Kind.MENU if only(host.heard.acts or (), Kind.MENU) or isinstance(host.scene, Playing):
            matches.put_by(host, Menu())
            host.wishes = replace(host.wishes, one_game=False)
        case Kind.MENU:
            host.ask_again()
        case Kind.GAME:
            choices.game(host, act)
        case Kind.LEVEL if levels.is_own(host, act):
            levels.choose_own(host, act)
        case Kind.LEVEL:
            choices.noted(host, host.phrase("menu.level", level=levels.choose(host, act)))
        case _:
            return False
    return True


def _tell(host: Host[Any], act: Act) -> bool:
    games, latest = host.fixtures.games, (host.scene, *host.saved[:1])
    match act.kind:
        case Kind.CHAT:
            _chat(host, act.value)
        case Kind.CANNOT:
            host.refuse("common.cannot")
        case Kind.PHONES:
            host.told("help")
            host.speak(host.fixtures.invitation or host.phrase("common.phones_off"))
        case Kind.RULES if act.value != "house" or isinstance(host.scene, Playing):
            host.told("rules")
            this = host.scene.game if isinstance(host.scene, Playing) else host.state.game
            host.say(f"{next((game for game in games if game.name == act.value), this).area}.rules")
        case Kind.GAMES:
            choices.tell_games(host, act.value)
        case Kind.SCORE | Kind.RECORDS:
            host.told(act.kind)
            standings.tell(host, act)
        case Kind.REVIEW if played := next((each for each in latest if isinstance(each, Playing)), None):
            played.game.review(host, played.match)
        case Kind.PLAYERS:
            host.told("players")
            _tell_players(host)
        case _:
            return False
    return True


def _seat(host: Host[Any], act: Act) -> bool:
    match act.kind:
        case Kind.JOIN if act.people or act.value:
            seating.add(host, act.people, int(act.value or 0))
        case Kind.JOIN:
            host.ask_who("people.add_whom", act)
        case Kind.LEAVE if not act.people:
            host.ask_who("people.remove_whom", act)
        case Kind.LEAVE:
            if leavers := seating.people(host, act.people):
                seating.remove(host, leavers)
        case Kind.RENAME if len(act.people) == 2:
            seating.rename(host, act.people[0], act.people[1].name)
        case Kind.RENAME:
            host.refuse("people.rename_how")
        case Kind.TEAM:
            teams.obey(host, act)
        case Kind.SAY_AS if len(act.people) == 1:
            saying.say_as(host, act)
        case Kind.FORGET if act.people:
            _forget(host, act.people[0].name)
        case _:
            return False
    return True


def _repeat(host: Host[Any]) -> None:
    host.did("repeat")
    # After any other change, the old words may no longer be true.
    changed = host.moved or host.players != host.logged
    held_up = isinstance(host.waiting, Aside) or (isinstance(host.scene, Playing) and host.scene.match.held_up)
    host.ask_again()
    if host.talk.last_said and not (held_up or changed):
        host.actions += host.talk.last_said
        host.pending = host.talk.pending
        host.listen_again(None if host.talk.dozing else host.talk.listen.seconds)


def _chat(host: Host[Any], about: str) -> None:
    host.told("chat")
    known = [each.name for each in sorted(host.household.members, key=lambda each: -each.games)][:4]
    if about == "remember":
        host.say("chat.remember" if known else "chat.strangers", names=join(known))
        greeting.recall(host, known)
    else:
        host.say(f"chat.{about or 'other'}")


def _tell_players(host: Host[Any]) -> None:
    seated = [
        host.phrase("people.on_colour", name=names, colour=player.colour) if names else player.colour
        for player in host.players
        for names in [join((each.name for each in player.people if each.name), host.phrase("people.with"))]
    ]
    host.say("people.at_table" if seated else "people.only_us", names=join(seated))
    if own := levels.summary(host, "normal"):
        host.add("menu.summary", parts=", ".join(own))
    if len(seated) > 1 and isinstance(host.scene, Playing) and host.seats.player(up := host.talk.listen.player):
        host.add("people.up", name=host.name(up))


def _forget(host: Host[Any], who: str) -> None:
    name = as_known(who, [member.name for member in host.state.household.members], host.heard.clip is not None)
    if host.heard.seat:
        host.refuse("people.not_from_phone")
    elif name is None:
        host.refuse("people.unknown" if who else "common.not_now", name=who)
    else:
        host.remember(Forgotten(name))
        host.say("people.forgotten", name=name)
        if seated := next((person for person in everybody(host.players) if person.name == name), None):
            seating.change(host, with_person(host.players, seated, Player(seated.colour, seated.age)))
