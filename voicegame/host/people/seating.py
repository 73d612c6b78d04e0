"""The one way in which the seats change: by voice, from a phone, or with a match that is undone or resumed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicegame.host import timing
from voicegame.host.events import Heard, Reseated
from voicegame.host.host import Host
from voicegame.host.people.household import Renamed, Sat
from voicegame.host.state import Checking, Playing, Seats
from voicegame.language.players import Person, as_known, find_player, find_players
from voicegame.language.words import join
from voicegame.players import COLOURS, Player

_UNDOABLE = 20


def add(host: Host[Any], people: Sequence[Person], heard: Heard, afresh: bool = False) -> None:
    """Somebody who is already seated keeps whatever is not said anew."""
    known = [*(player.name for player in host.players if player.name), *(each.name for each in host.household.members)]
    named = [as_known(person.name, list(dict.fromkeys(known)), heard.clip is not None) for person in people]
    if _checks(
        host, heard, [person.name for person, name in zip(people, named, strict=True) if person.name and not name]
    ):
        return
    table = {} if afresh else {player.colour: player for player in host.players}
    asked_for, changed = {person.colour for person in people}, []
    for person, name in zip(people, named, strict=True):
        name = name or person.name
        seated = next((player for player in table.values() if name and player.name == name), None)
        free = (colour for colour in COLOURS if colour not in table and colour not in asked_for)
        if (colour := person.colour or (seated.colour if seated else next(free, None))) is None:
            host.say("people.full", most=len(COLOURS))
            break
        before = table.pop(seated.colour) if seated and seated.colour != colour else table.get(colour)
        if (other := table.get(colour)) and other.name and name and other.name != name:
            # Asking for a colour doesn't push its owner out of the game.
            if spare := next(free, None):
                table[spare] = replace(other, colour=spare)
                changed.append(table[spare])
            before = None
        member = host.household.member(name)
        age = person.age or (before.age if before and not member else member.age if member else "adult")
        table[colour] = Player(
            colour, person.age or (before.age if seated and before else age), name or (before.name if before else "")
        )
        changed.append(table[colour])
    newcomers = [player for player in changed if all(player.name != other.name for other in host.players)]
    _greet(host, newcomers)
    for player in changed:
        _read_back(host, player)
    change(host, tuple(table.values()))


def put(host: Host[Any], player: Player) -> None:
    """In this colour's seat, whoever had it."""
    seated = host.seats.player(player.colour)
    if player.name and any(
        other.name.casefold() == player.name.casefold() for other in host.players if other != seated
    ):
        host.say("people.name_taken", name=player.name)
        player = replace(player, name=seated.name if seated else "")
    if not seated:
        _greet(host, [player])
    _read_back(host, player)
    change(host, tuple(player if other == seated else other for other in host.players) + (player,) * (not seated))


def _read_back(host: Host[Any], player: Player) -> None:
    if player.name:
        host.add(
            "people.named_child" if player.age == "child" else "people.named", name=player.name, colour=player.colour
        )
    else:
        host.add("people.child" if player.age == "child" else "people.adult", colour=player.colour)


def remove(host: Host[Any], leavers: Sequence[Player]) -> None:
    staying = tuple(player for player in host.players if player not in leavers)
    if not staying and isinstance(host.scene, Playing) and host.scene.game.seating == "table":
        host.say("people.last_one")
        return
    names = join(host.name(player.colour) for player in leavers)
    host.say("people.out" if len(leavers) == 1 else "people.are_out", names=names)
    change(host, staying)


def rename(host: Host[Any], old: str, new: str, heard: Heard) -> None:
    named = [player for player in host.players if as_known(old, [player.name], spoken=True)]
    player = find_player(old, host.players) or next(iter(named), None) if old else speaker(host, heard)
    if not host.players and not old:
        add(host, [Person(new)], heard)
    elif player is None:
        host.say("people.rename_whom", name=new, colour=host.players[0].colour if host.players else COLOURS[0])
    elif any(other.name.casefold() == new.casefold() for other in host.players if other != player):
        host.say("people.name_taken", name=new)
    elif not _checks(host, heard, [] if host.household.member(new) else [new]):
        # A name that has yet to win or lose anything was a slip. Any other may be somebody else's, who has left.
        if (member := host.state.household.member(player.name)) and (not member.games or not heard.seat):
            host.remember(Renamed(player.name, new))
        host.say("people.renamed", old=host.name(player.colour), name=new)
        change(host, tuple(replace(other, name=new) if other == player else other for other in host.players))


def speaker(host: Host[Any], heard: Heard) -> Player | None:
    """Who "me" is: the phone's owner, the only player, or the one who is waited for."""
    only = host.players[0] if len(host.players) == 1 else None
    return host.seats.player(heard.seat or "") or only or host.seats.player(host.talk.listen.player)


def named_in(host: Host[Any], text: str, heard: Heard) -> list[Player]:
    found = find_players(text, host.players)
    names = [player.name for player in host.players if player.name]
    near = {as_known(word, names, heard.clip is not None) for word in text.replace(",", " ").split()}
    found = found or [player for player in host.players if player.name in near]
    me = speaker(host, heard) if {"me", "my", "i", "im", "i'm", "myself"} & {*text.lower().split()} else None
    return found or ([me] if me else [])


def change(host: Host[Any], table: tuple[Player, ...]) -> None:
    before = host.seats
    if table == before.players:
        host.ask_again()
        return
    host.talk = replace(host.talk, earlier_seats=(*host.talk.earlier_seats, before)[-_UNDOABLE:])
    follow(host, table)
    for player in table:
        if player.name and all(player.name != other.name for other in before.players):
            _give_own_timer(host, player)
    if isinstance(scene := host.scene, Playing) and not scene.practice:
        scene.game.step(host, Reseated(table))
        follow(host, host.playing.match.table)
        sit_down(host)
    host.ask_again()


def follow(host: Host[Any], table: tuple[Player, ...]) -> None:
    """Whoever has just come takes the place of one who has gone, or else of the second, in the next game for two."""
    seats, colours = host.seats, [player.colour for player in table]
    come = [colour for colour in colours if not seats.player(colour)]
    pair = [colour for colour in seats.pair if colour in colours]
    if seats.pair and (len(pair) < 2 or (come and isinstance(host.scene, Playing))):
        pair = list(dict.fromkeys([*pair[:1], *come, *colours]))[:2]
    host.seats = Seats(table, tuple(pair) if len(pair) == 2 else (), seats.phones & {*colours})


def take_seats(host: Host[Any]) -> None:
    """For those whom the command line has seated."""
    for player in host.players:
        _give_own_timer(host, player)
    _greet(host, host.players)


def _greet(host: Host[Any], players: Sequence[Player]) -> None:
    if back := [player.name for player in players if (member := host.household.member(player.name)) and member.games]:
        host.add("people.welcome_back", names=join(back))


def sit_down(host: Host[Any]) -> None:
    if host.players and host.players != host.state.household.last_table:
        host.remember(Sat(host.players))


def log(host: Host[Any]) -> None:
    """Every change since the last was logged, whatever made it."""
    before, host.logged = {player.colour: player for player in host.logged}, host.players
    notes = len(host.actions)
    for player in before.values():
        if not (now := host.seats.player(player.colour)) or now.age != player.age:
            host.note("left", player=player.colour, name=player.name, age=player.age)
    for player in host.players:
        if player.colour not in before or before[player.colour].age != player.age:
            host.note("joined", player=player.colour, name=player.name, age=player.age)
        elif before[player.colour].name != player.name:
            host.note("renamed", player=player.colour, name=player.name)
    host.actions[:] = [*host.actions[notes:], *host.actions[:notes]]


def _checks(host: Host[Any], heard: Heard, new_names: list[str]) -> bool:
    """A spoken name that the home doesn't know is said back before it is kept."""
    if doubt := bool(new_names) and heard.clip is not None and not heard.checked:
        assert not isinstance(host.waiting, Checking)
        question = host.phrase("people.check_names", names=join(new_names))
        host.waiting = Checking(
            host.waiting, replace(heard, confidence=max(heard.confidence, timing.SURE)), host.talk.listen, question
        )
    return doubt


def _give_own_timer(host: Host[Any], player: Player) -> None:
    """A timer goes with the person, and not with the colour that somebody else had."""
    own = {colour: patience for colour, patience in host.settings.own_patience if colour != player.colour}
    if member := host.household.member(player.name):
        own |= {} if member.patience is None else {player.colour: member.patience}
        host.settings = replace(host.settings, own_patience=tuple(own.items()))
