"""What the home remembers from day to day, and the ways in which that changes."""

from dataclasses import dataclass, replace

from voicegame.players import YOU, Age, Level, Player, everybody, with_person

_MOST_RESULTS, _MOST_SEEN, _MOST_RUNS = 200, 5000, 4000


@dataclass(frozen=True)
class Member:
    name: str
    age: Age = "adult"
    games: int = 0
    wins: int = 0
    # Wins in a row, up to the latest game.
    run: int = 0
    best_streak: int = 0
    # Their own multiple of the time to answer, if they have one.
    patience: float | None = None
    # How often each kind of trap has caught them.
    caught: tuple[tuple[str, int], ...] = ()
    # Their own, in place of the table's.
    level: Level | None = None
    lives: int | None = None
    # The name spelt as it sounds, if that differs.
    say_as: str = ""


@dataclass(frozen=True)
class Result:
    # As `date.toordinal` counts.
    day: int
    game: str
    # Only people who have a name are counted. The winner is as the host would say it, and empty for the computer.
    players: tuple[str, ...]
    winner: str
    # Others with whom the win was shared.
    sharers: tuple[str, ...] = ()

    def was_won_by(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, (self.winner, *self.sharers))

    def had(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.players)


@dataclass(frozen=True)
class Retracted:
    result: Result


@dataclass(frozen=True)
class Run:
    """A go at the day's challenge. Only somebody's first counts."""

    day: int
    name: str
    score: int
    # It tells apart those who have no name.
    colour: str = ""
    # Which of the day's goes it is, counted from one, so that its score can follow it as it is played.
    go: int = 0


@dataclass(frozen=True)
class Caught:
    name: str
    trap: str


@dataclass(frozen=True)
class Sat:
    """These sat down to play."""

    table: tuple[Player, ...]


@dataclass(frozen=True)
class Streak:
    name: str
    count: int
    # A best that is taken back with the answers that made it.
    instead_of: int = 0


@dataclass(frozen=True)
class OwnLevel:
    name: str
    level: Level | None


@dataclass(frozen=True)
class OwnLives:
    name: str
    lives: int | None


@dataclass(frozen=True)
class Timer:
    name: str
    patience: float | None


@dataclass(frozen=True)
class SaidAs:
    name: str
    sound: str


@dataclass(frozen=True)
class Seen:
    """Something that should not come round again soon, such as a card."""

    key: str


@dataclass(frozen=True)
class Forgotten:
    name: str


@dataclass(frozen=True)
class Renamed:
    name: str
    new: str


Change = (
    Result | Retracted | Run | Caught | Sat | Streak | OwnLevel | OwnLives | Timer | SaidAs | Seen | Forgotten | Renamed
)


@dataclass(frozen=True)
class Household:
    members: tuple[Member, ...] = ()
    # Each of these is oldest first.
    results: tuple[Result, ...] = ()
    seen: tuple[str, ...] = ()
    runs: tuple[Run, ...] = ()
    last_table: tuple[Player, ...] = ()

    def member(self, name: str) -> Member | None:
        return next((member for member in self.members if member.name.casefold() == name.casefold()), None)

    def run(self, day: int, name: str, colour: str = "") -> Run | None:
        named = (run for run in self.runs if run.day == day and run.name.casefold() == name.casefold())
        return next((run for run in named if name or run.colour == ("" if colour == YOU else colour)), None)

    def head_to_head(self, one: str, other: str) -> tuple[int, int]:
        """How often each has won a game that the other lost."""
        games = [each for each in self.results if each.game and each.had(one) and each.had(other)]
        decided = [each.was_won_by(one) for each in games if each.was_won_by(one) != each.was_won_by(other)]
        return decided.count(True), decided.count(False)

    def sounds(self) -> dict[str, str]:
        return {member.name: member.say_as for member in self.members if member.say_as}

    def days_in_a_row(self, day: int) -> int:
        days = {run.day for run in self.runs}
        return next(count for count in range(len(days) + 1) if day - count not in days)

    def after(self, change: Change) -> "Household":
        """Two copies of the game each apply their changes to what is on disk, so neither loses the other's."""
        match change:
            case Sat(table):
                home = replace(self, last_table=table)
                for player in everybody(table):
                    home = home._with(replace(home._or_new(player.name), age=player.age))
                return home
            case Result():
                home = replace(self, results=(*self.results, change)[-_MOST_RESULTS:])
                for member in map(self._or_new, change.players):
                    won = change.was_won_by(member.name)
                    # A go for a streak is neither won nor lost.
                    run = (member.run + 1) * won if change.game else member.run
                    home = home._with(replace(member, games=member.games + 1, wins=member.wins + won, run=run))
                return home
            case Retracted(result):
                return self._without(result)
            case Run():
                return self._with_run(change)
            case OwnLevel(name, level):
                return self._with(replace(self._or_new(name), level=level))
            case OwnLives(name, lives):
                return self._with(replace(self._or_new(name), lives=lives))
            case Caught(name, trap):
                caught = dict((member := self._or_new(name)).caught)
                return self._with(replace(member, caught=tuple({**caught, trap: caught.get(trap, 0) + 1}.items())))
            case Streak(name, count, instead_of):
                best = (member := self._or_new(name)).best_streak
                return self._with(replace(member, best_streak=count if best == instead_of else max(best, count)))
            case Timer(name, patience):
                return self._with(replace(self._or_new(name), patience=patience))
            case SaidAs(name, sound):
                return self._with(replace(self._or_new(name), say_as=sound))
            case Seen(key):
                return replace(self, seen=(*(other for other in self.seen if other != key), key)[-_MOST_SEEN:])
            case Forgotten(name):
                return self._renamed(name, "")
            case Renamed(name, new):
                # The old name's sound would hide the new one.
                home = self.after(SaidAs(name, "")) if self.member(name) else self
                return self if self.member(new) else home._renamed(name, new)

    def _without(self, result: Result) -> "Household":
        if result not in self.results:
            return self
        at = len(self.results) - 1 - self.results[::-1].index(result)
        home = replace(self, results=self.results[:at] + self.results[at + 1 :])
        for member in filter(None, map(self.member, result.players)):
            won = [
                each.was_won_by(member.name) for each in reversed(home.results) if each.game and each.had(member.name)
            ]
            wins = member.wins - result.was_won_by(member.name)
            home = home._with(replace(member, games=member.games - 1, wins=wins, run=[*won, False].index(False)))
        return home

    def _with_run(self, run: Run) -> "Household":
        so_far = next((each for each in self.runs if run.go and (each.day, each.go) == (run.day, run.go)), None)
        # Another copy of the game may have given the same number to somebody else.
        so_far = so_far if so_far and (so_far.colour == run.colour or so_far.name == run.name != "") else None
        if self.run(run.day, run.name, run.colour) not in (None, so_far):
            return self
        return replace(self, runs=(*(each for each in self.runs if each is not so_far), run)[-_MOST_RUNS:])

    def _or_new(self, name: str) -> Member:
        return self.member(name) or Member(name)

    def _with(self, member: Member) -> "Household":
        if not member.name:
            return self
        known = self.member(member.name)
        members = tuple(member if other is known else other for other in self.members)
        return replace(self, members=members if known else (*members, member))

    def _renamed(self, old: str, new: str) -> "Household":
        """With no new name, every trace of the old one goes."""

        def now(name: str) -> str:
            return new if name.casefold() == old.casefold() else name

        def all_now(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(filter(None, map(now, names)))

        table = self.last_table
        for person in everybody(table):
            if person.name != now(person.name):
                table = with_person(table, person, replace(person, name=new) if new else None)
        return replace(
            self,
            runs=tuple(replace(run, name=now(run.name)) for run in self.runs if now(run.name) or not run.name),
            members=tuple(replace(member, name=now(member.name)) for member in self.members if now(member.name)),
            results=tuple(
                replace(
                    result, players=all_now(result.players), winner=now(result.winner), sharers=all_now(result.sharers)
                )
                for result in self.results
                if now(result.winner) or not result.winner
            ),
            last_table=table,
        )
