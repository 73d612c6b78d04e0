"""The one way in which the seats change: by voice, from a phone, or with a match that is undone or resumed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicegame.host.events import Reseated
from voicegame.host.host import Host
from voicegame.host.people.household import Renamed, Sat
from voicegame.host.state import Playing, Seats
from voicegame.language.acts import Act, Kind, Person
from voicegame.language.numbers import in_words
from voicegame.language.players import LONGEST_NAME, as_known
from voicegame.language.words import bare, join
from voicegame.players import COLOURS, Player

_UNDOABLE = 20


def add(host: Host[Any], people: Sequence[Person], total: int = 0) -> None:
    """Somebody who is already seated keeps whatever is not said anew. Nameless players make up the `total`."""
    table, asked_for = {player.colour: player for player in host.players}, {person.colour for person in people}
    changed: list[Player] = []
    queue = _newcomers(host, people)
    while queue or len(table) < total:
        person = _told_apart(host, queue.pop(0), table, changed) if queue else Person()
        free = [colour for colour in COLOURS if colour not in table and colour not in asked_for]
        if not (moved := _sit(host, person, table, free)):
            host.say("people.full", most=len(COLOURS))
            break
        changed += moved
    _greet(host, [player for player in changed if all(player.name != other.name for other in host.players)])
    for player in changed:
        _read_back(host, player)
    if people and not changed and len(table) < len(COLOURS):
        host.ask_who("people.add_whom", Act(Kind.JOIN))
    change(host, tuple(table.values()))


def _newcomers(host: Host[Any], people: Sequence[Person]) -> list[Person]:
    """ "Me" is at the table already, unless it is empty. "I'm Claire" then names that seat, if it has no name."""
    named = next((each for each in people if each.me and each.name), None)
    nameless = next((each for each in host.players if not each.name and each.age == "adult"), None)
    if named and nameless and not (named.colour or named.age == "child" or isinstance(host.scene, Playing)):
        people = [replace(each, colour=nameless.colour) if each is named else each for each in people]
    return [each for each in people if each.name or each.colour or not (each.me and (named or host.players))]


def _told_apart(host: Host[Any], person: Person, table: dict[str, Player], newcomers: Sequence[Player]) -> Person:
    """By the name that the home knows. A second Sam gets a name, and so a record, of their own."""
    name = _known(host, person.name) or person.name
    rivals = table.values() if person.another else newcomers
    if name and any(player.name == name for player in rivals):
        name = _numbered(host, name, [*table.values()])
    return replace(person, name=name)


def _numbered(host: Host[Any], name: str, table: Sequence[Player]) -> str:
    names = (f"{name[: LONGEST_NAME - 6]} {in_words(number).title()}" for number in range(2, len(COLOURS) + 2))
    numbered = next(each for each in names if all(bare(each) != bare(player.name) for player in table))
    host.add("people.namesake", name=name, numbered=numbered)
    return numbered


def _sit(host: Host[Any], person: Person, table: dict[str, Player], free: Sequence[str]) -> list[Player]:
    """Changes the table, and gives those who have moved. None has, if it is full."""
    own = next((player for player in table.values() if person.name and player.name == person.name), None)
    if not (colour := person.colour or (own.colour if own else "".join(free[:1]))):
        return []
    if own and own.colour != colour:
        del table[own.colour]
    moved, owner = [], table.get(colour)
    if owner and owner.name and person.name and owner != own:
        # Asking for a colour doesn't push its owner out of the game.
        if not (spare := next(iter([own.colour] if own else free), None)):
            return []
        table[spare] = replace(owner, colour=spare)
        moved, owner = [table[spare]], None
    before = own or host.household.member(person.name) or owner or Player(colour)
    table[colour] = Player(colour, person.age or before.age, person.name or (owner.name if owner else ""))
    return [*moved, table[colour]]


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
        host.refuse("people.last_one")
        return
    names = join(host.name(player.colour) for player in leavers)
    host.say("people.out" if len(leavers) == 1 else "people.are_out", names=names)
    change(host, staying)


def rename(host: Host[Any], old: Person, new: str) -> None:
    player = _find(host, old, spoken=True)
    if not host.players:
        add(host, [Person(new)])
    elif player is None:
        host.refuse("people.rename_whom", name=new, colour=host.players[0].colour)
    elif any(other.name.casefold() == new.casefold() for other in host.players if other != player):
        host.refuse("people.name_taken", name=new)
    else:
        # A name that has yet to win or lose anything was a slip. Any other may be somebody else's, who has left.
        if (member := host.state.household.member(player.name)) and (not member.games or not host.heard.seat):
            host.remember(Renamed(player.name, new))
        host.say("people.renamed", old=host.name(player.colour), name=new)
        change(host, tuple(replace(other, name=new) if other == player else other for other in host.players))


def seated(host: Host[Any], people: Sequence[Person], quietly: bool = False) -> list[Player]:
    """All of them. If one is not at the table, the host says so, and there are none."""
    found = [_find(host, person, host.heard.clip is not None) for person in people]
    stranger = next((person for person, player in zip(people, found, strict=True) if not player), None)
    if stranger and not quietly:
        name = stranger.name or stranger.colour
        host.refuse("people.not_here" if name else "people.which_one", name=name)
    return [] if stranger else list(dict.fromkeys(filter(None, found)))


def only_seated(host: Host[Any], act: Act) -> Player | None:
    return next(iter(seated(host, act.people, quietly=True)), None) if len(act.people) == 1 else None


def _find(host: Host[Any], person: Person, spoken: bool) -> Player | None:
    if person.me and not person.name:
        # The phone's owner, the only player, or the one who is waited for.
        only = host.players[0] if len(host.players) == 1 else None
        return host.seats.player(host.heard.seat or "") or only or host.seats.player(host.talk.listen.player)
    if not person.name:
        return host.seats.player(person.colour)
    names = [player.name for player in host.players if player.name]
    # "Jo" is Auntie Jo, and "little Nell" is Nell.
    partly = [name for name in names if {*bare(name).split()} & {*bare(person.name).split()[-1:]}]
    name = as_known(person.name, names, spoken) or (partly[0] if len(partly) == 1 else None)
    return next((player for player in host.players if player.name == name), None)


def described(host: Host[Any], person: Person) -> str:
    """For a check."""
    if person.me and not person.name:
        player = _find(host, person, spoken=False)
        return host.name(player.colour) if player else host.phrase("people.you")
    name = _known(host, person.name) or person.name or person.colour
    return name or host.phrase("people.a_child" if person.age == "child" else "people.a_player")


def has_new_spoken_name(host: Host[Any], act: Act) -> bool:
    """A name that the home doesn't know is said back before it is kept, since it may have been misheard."""
    people = act.people if act.kind == Kind.JOIN else act.people[1:] if act.kind == Kind.RENAME else ()
    return host.heard.clip is not None and any(person.name and not _known(host, person.name) for person in people)


def _known(host: Host[Any], name: str) -> str | None:
    known = (*(player.name for player in host.players if player.name), *(each.name for each in host.household.members))
    return as_known(name, known, host.heard.clip is not None) if name else None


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
    table: list[Player] = []
    for player in host.players:
        twice = player.name and any(bare(other.name) == bare(player.name) for other in table)
        table.append(replace(player, name=_numbered(host, player.name, [*table, *host.players])) if twice else player)
    host.seats = replace(host.seats, players=tuple(table))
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


def _give_own_timer(host: Host[Any], player: Player) -> None:
    """A timer goes with the person, and not with the colour that somebody else had."""
    own = {colour: patience for colour, patience in host.settings.own_patience if colour != player.colour}
    if member := host.household.member(player.name):
        own |= {} if member.patience is None else {player.colour: member.patience}
        host.settings = replace(host.settings, own_patience=tuple(own.items()))
