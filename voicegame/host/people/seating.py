"""The one way in which the seats change: by voice, from a phone, or with a match that is undone or resumed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from voicegame.host.events import Reseated
from voicegame.host.host import Host
from voicegame.host.people import greeting
from voicegame.host.people.household import OwnLevel, OwnLives, Renamed, Sat
from voicegame.host.state import Playing, Seats
from voicegame.language.acts import Act, Kind, Person
from voicegame.language.numbers import in_words
from voicegame.language.players import LONGEST_NAME, as_known
from voicegame.language.words import bare, join
from voicegame.players import COLOURS, Player, everybody, team, with_person

_UNDOABLE = 20


def add(host: Host[Any], people: Sequence[Person], total: int = 0) -> None:
    """Somebody who is already seated keeps whatever is not said anew. Nameless players make up the `total`."""
    table, asked_for = {player.colour: player for player in host.players}, {person.colour for person in people}
    changed: list[Player] = []
    queue = _newcomers(host, people)
    while queue or len(table) < total:
        person = _told_apart(host, queue.pop(0), table, changed) if queue else Person()
        free = [colour for colour in COLOURS if colour not in table and colour not in asked_for]
        if not (moved := _share(host, person, table) or _sit(host, person, table, free)):
            host.say("people.full", most=len(COLOURS))
            break
        changed += moved
    _greet(host, changed)
    for player in changed:
        if table.get(player.colour) == player:
            read_back(host, player)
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
    if name and any(player.name == name for player in everybody(rivals)):
        name = _numbered(host, name, [*table.values()])
    return replace(person, name=name)


def _numbered(host: Host[Any], name: str, table: Sequence[Player]) -> str:
    names = (f"{name[: LONGEST_NAME - 6]} {in_words(number).title()}" for number in range(2, 2 * len(COLOURS) + 2))
    numbered = next(each for each in names if all(bare(each) != bare(player.name) for player in everybody(table)))
    host.add("people.namesake", name=name, numbered=numbered)
    return numbered


def _share(host: Host[Any], person: Person, table: dict[str, Player]) -> list[Player]:
    """Somebody in a team stays in it. Once the counters have run out, a newcomer joins somebody who is alone."""
    own = next((each for each in everybody(table.values()) if person.name and each.name == person.name), None)
    if own and table[own.colour].partner:
        table[own.colour] = with_person([table[own.colour]], own, replace(own, age=person.age or own.age))[0]
        return [table[own.colour]]
    alone = [player for player in table.values() if not player.partner]
    if own or len(table) < len(COLOURS) or not (alone and (new := newcomer(host, person))):
        return []
    if person.colour and not table[person.colour].name:
        return []
    first = min(alone, key=lambda player: (player.colour != person.colour, player.age == new.age))
    table[first.colour] = team(first, new)
    return [table[first.colour]]


def newcomer(host: Host[Any], person: Person) -> Player | None:
    """With no colour yet. None unless they have a name."""
    name = _known(host, person.name) or person.name
    return Player("", person.age or (host.household.member(name) or Player("")).age, name) if name else None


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
    name = person.name or (owner.name if owner else "")
    table[colour] = replace(own or owner or Player(colour), colour=colour, age=person.age or before.age, name=name)
    return [*moved, table[colour]]


def put(host: Host[Any], player: Player) -> None:
    """In this colour's seat, whoever had it. A partner stays."""
    seated = host.seats.player(player.colour)
    others = (each for each in everybody(host.players) if not seated or each != seated.people[0])
    if player.name and any(other.name.casefold() == player.name.casefold() for other in others):
        host.say("people.name_taken", name=player.name)
        player = replace(player, name=seated.name if seated else "")
    if not seated:
        _greet(host, [player])
    elif seated.name in ("", player.name):
        player = replace(seated, name=player.name, age=player.age)
    else:
        player = replace(player, partner=seated.partner)
    read_back(host, player)
    change(host, tuple(player if other == seated else other for other in host.players) + (player,) * (not seated))


def seat_again(host: Host[Any], table: tuple[Player, ...]) -> None:
    """As they sat before, with whatever the home has learnt of them since."""
    _greet(host, table)
    for player in table:
        read_back(host, player)
    change(
        host,
        tuple(team(*(_as_remembered(host, Player(p.colour, p.age, p.name)) for p in each.people)) for each in table),
    )


def read_back(host: Host[Any], player: Player) -> None:
    if player.partner:
        names = (
            person.name or host.phrase("people.a_child" if person.age == "child" else "people.a_player")
            for person in player.people
        )
        host.add("people.are_team", names=join(names), colour=player.colour.title())
        host.quip("people.team_turns")
    elif player.name:
        host.add(
            "people.named_child" if player.age == "child" else "people.named", name=player.name, colour=player.colour
        )
    else:
        host.add("people.child" if player.age == "child" else "people.adult", colour=player.colour)


def remove(host: Host[Any], leavers: Sequence[Player]) -> None:
    staying = host.players
    for leaver in everybody(leavers):
        staying = with_person(staying, leaver, None)
    if not staying and isinstance(host.scene, Playing) and host.scene.game.seating == "table":
        host.refuse("people.last_one")
        return
    names = list(dict.fromkeys(map(host.called, everybody(leavers))))
    host.say("people.out" if len(names) == 1 else "people.are_out", names=join(names))
    change(host, staying)


def rename(host: Host[Any], old: Person, new: str) -> None:
    player = _find(host, host.players, old, spoken=True)
    if not host.players:
        add(host, [Person(new)])
    elif player is None:
        host.refuse("people.rename_whom", name=new, colour=host.players[0].colour)
    elif player.name == new:
        host.refuse("people.rename_how")
    elif any(other.name.casefold() == new.casefold() for other in everybody(host.players) if other != player):
        host.refuse("people.name_taken", name=new)
    else:
        # A name that has yet to win or lose anything was a slip. Any other may be somebody else's, who has left.
        if (member := host.state.household.member(player.name)) and (not member.games or not host.heard.seat):
            host.remember(Renamed(player.name, new))
        host.say("people.renamed", old=host.called(player), name=new)
        change(host, with_person(host.players, player, replace(player, name=new)))


def seated(host: Host[Any], named: Sequence[Person], quietly: bool = False) -> list[Player]:
    """The seats of all of them. If one is not at the table, the host says so, and there are none."""
    colours = dict.fromkeys(each.colour for each in people(host, named, quietly))
    return [*filter(None, map(host.seats.player, colours))]


def people(host: Host[Any], named: Sequence[Person], quietly: bool = False, absent_too: bool = False) -> list[Player]:
    """The same, but one by one. A colour is both of a team. Somebody who is absent has no colour."""
    found: list[Player] = []
    for each in named:
        if each.colour and not each.name and (seat := host.seats.player(each.colour)):
            found += seat.people
        elif present := person(host, host.players, each):
            found.append(present)
        elif absent_too and not host.heard.seat and (member := host.household.member(each.name)):
            found.append(_as_remembered(host, Player("", member.age, member.name)))
        else:
            if not quietly:
                name = each.name or each.colour
                host.refuse("people.not_here" if name else "people.which_one", name=name)
            return []
    return list(dict.fromkeys(found))


def person(host: Host[Any], table: Sequence[Player], named: Person) -> Player | None:
    return _find(host, table, named, host.heard.clip is not None)


def only_seated(host: Host[Any], act: Act) -> Player | None:
    return next(iter(seated(host, act.people, quietly=True)), None) if len(act.people) == 1 else None


def _find(host: Host[Any], table: Sequence[Player], person: Person, spoken: bool) -> Player | None:
    """One person. Of a team that is known only by its colour, the first."""
    present = everybody(table)
    if not person.name:
        # "Me" is the phone's owner, the only player, or the one who is waited for.
        only = table[0].colour if len(table) == 1 else ""
        colours = (host.heard.seat, only, host.talk.listen.player) if person.me else (person.colour,)
        return next((each for colour in colours for each in present if each.colour == colour), None)
    names = [player.name for player in present if player.name]
    # "Jo" is Auntie Jo, and "little Nell" is Nell.
    partly = [name for name in names if {*bare(name).split()} & {*bare(person.name).split()[-1:]}]
    name = as_known(person.name, names, spoken) or (partly[0] if len(partly) == 1 else None)
    return next((player for player in present if player.name == name), None)


def described(host: Host[Any], person: Person) -> str:
    """For a check."""
    if person.me and not person.name:
        player = _find(host, host.players, person, spoken=False)
        return host.called(player) if player else host.phrase("people.you")
    name = _known(host, person.name) or person.name or person.colour
    return name or host.phrase("people.a_child" if person.age == "child" else "people.a_player")


def has_new_spoken_name(host: Host[Any], act: Act) -> bool:
    """A name that the home doesn't know is said back before it is kept, since it may have been misheard."""
    people = act.people if act.kind in (Kind.JOIN, Kind.TEAM) else act.people[1:] if act.kind == Kind.RENAME else ()
    return host.heard.clip is not None and any(person.name and not _known(host, person.name) for person in people)


def _known(host: Host[Any], name: str) -> str | None:
    known = [each.name for each in everybody(host.players) if each.name] + [
        each.name for each in host.household.members
    ]
    return as_known(name, known, host.heard.clip is not None) if name else None


def change(host: Host[Any], table: tuple[Player, ...]) -> None:
    before, known = host.seats, {person.name for person in everybody(host.players)}
    table = tuple(team(*(p if p.name in known else _as_remembered(host, p) for p in each.people)) for each in table)
    if table == before.players:
        host.ask_again()
        return
    host.talk = replace(host.talk, earlier_seats=(*host.talk.earlier_seats, before)[-_UNDOABLE:])
    follow(host, table)
    for player in everybody(table):
        if player.name and all((player.name, player.colour) != (p.name, p.colour) for p in everybody(before.players)):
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
    placed: list[Player] = []
    for each in everybody(host.players):
        twice = each.name and any(bare(other.name) == bare(each.name) for other in placed)
        named = replace(each, name=_numbered(host, each.name, [*placed, *host.players])) if twice else each
        placed.append(_as_remembered(host, named))
        _give_own_timer(host, placed[-1])
    table = tuple(team(*(each for each in placed if each.colour == player.colour)) for player in host.players)
    host.seats = replace(host.seats, players=table)
    if back := greeting.welcome_back(host, [each.name for each in placed]):
        greeting.recall(host, back)


def get_up(host: Host[Any]) -> None:
    """From a match. Lives that were given for it alone end with it, as does a level that only its save still had."""
    table = host.players
    for each in everybody(table):
        if member := host.household.member(each.name):
            table = with_person(table, each, replace(each, level=member.level, lives=member.lives))
    host.seats = replace(host.seats, players=table)


def _as_remembered(host: Host[Any], person: Player) -> Player:
    member = host.household.member(person.name) or person
    return replace(person, level=person.level or member.level, lives=person.lives or member.lives)


def _greet(host: Host[Any], players: Sequence[Player]) -> None:
    present = {each.name for each in everybody(host.players)}
    greeting.welcome_back(host, [*dict.fromkeys(each.name for each in everybody(players) if each.name not in present)])


def sit_down(host: Host[Any]) -> None:
    if host.players and host.players != host.state.household.last_table:
        host.remember(Sat(host.players))


def log(host: Host[Any]) -> None:
    """Every change since the last was logged, whatever made it."""
    before, host.logged = everybody(host.logged), host.players
    come, gone, notes = list(everybody(host.players)), list[Player](), len(host.actions)
    for each in before:
        same = next((p for p in come if (p.colour, p.age, p.name) == (each.colour, each.age, each.name)), None)
        come.remove(same) if same else gone.append(each)
    for each in gone:
        if renamed := next((p for p in come if (p.colour, p.age) == (each.colour, each.age)), None):
            come.remove(renamed)
            host.note("renamed", player=each.colour, name=renamed.name)
        else:
            host.note("left", player=each.colour, name=each.name, age=each.age)
    if host.noted("undone"):
        _unremember(host, before)
    for each in come:
        host.note("joined", player=each.colour, name=each.name, age=each.age)
    host.actions[:] = [*host.actions[notes:], *host.actions[:notes]]


def _unremember(host: Host[Any], before: Sequence[Player]) -> None:
    """A level or lives that were taken back don't last until another day."""
    for was, now in product(before, everybody(host.players)):
        if was.name == now.name and (member := host.state.household.member(was.name)):
            if member.level == was.level != now.level:
                host.remember(OwnLevel(now.name, now.level))
            if member.lives == was.lives != now.lives:
                host.remember(OwnLives(now.name, now.lives))


def _give_own_timer(host: Host[Any], player: Player) -> None:
    """A timer goes with the person, and not with the colour that somebody else had."""
    own = {colour: patience for colour, patience in host.settings.own_patience if colour != player.colour}
    if member := host.household.member(player.name):
        own |= {} if member.patience is None else {player.colour: member.patience}
        host.settings = replace(host.settings, own_patience=tuple(own.items()))
