"""What the home remembers from day to day, and the ways in which that changes."""

from dataclasses import dataclass, replace

from voicegame.players import Age, Player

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


@dataclass(frozen=True)
class Run:
    """A go at the day's challenge. Only somebody's first counts."""

    day: int
    name: str
    score: int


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


@dataclass(frozen=True)
class Timer:
    name: str
    patience: float | None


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


Change = Result | Run | Caught | Sat | Streak | Timer | Seen | Forgotten | Renamed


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

    def run(self, day: int, name: str) -> Run | None:
        return next((run for run in self.runs if run.day == day and run.name.casefold() == name.casefold()), None)

    def days_in_a_row(self, day: int) -> int:
        days = {run.day for run in self.runs}
        return next(count for count in range(len(days) + 1) if day - count not in days)

    def after(self, change: Change) -> "Household":
        """Two copies of the game each apply their changes to what is on disk, so neither loses the other's."""
        match change:
            case Sat(table):
                home = replace(self, last_table=table)
                for player in table:
                    home = home._with(replace(home._or_new(player.name), age=player.age))
                return home
            case Result():
                home = replace(self, results=(*self.results, change)[-_MOST_RESULTS:])
                for member in map(self._or_new, change.players):
                    won = member.name.casefold() in map(str.casefold, (change.winner, *change.sharers))
                    home = home._with(
                        replace(member, games=member.games + 1, wins=member.wins + won, run=(member.run + 1) * won)
                    )
                return home
            case Run(day, name):
                return self if self.run(day, name) else replace(self, runs=(*self.runs, change)[-_MOST_RUNS:])
            case Caught(name, trap):
                caught = dict((member := self._or_new(name)).caught)
                return self._with(replace(member, caught=tuple({**caught, trap: caught.get(trap, 0) + 1}.items())))
            case Streak(name, count):
                return self._with(replace(member := self._or_new(name), best_streak=max(member.best_streak, count)))
            case Timer(name, patience):
                return self._with(replace(self._or_new(name), patience=patience))
            case Seen(key):
                return replace(self, seen=(*(other for other in self.seen if other != key), key)[-_MOST_SEEN:])
            case Forgotten(name):
                return self._renamed(name, "")
            case Renamed(name, new):
                return self if self.member(new) else self._renamed(name, new)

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

        return replace(
            self,
            runs=tuple(replace(run, name=now(run.name)) for run in self.runs),
            members=tuple(replace(member, name=now(member.name)) for member in self.members if now(member.name)),
            results=tuple(
                replace(
                    result, players=all_now(result.players), winner=now(result.winner), sharers=all_now(result.sharers)
                )
                for result in self.results
                if now(result.winner) or not result.winner
            ),
            last_table=tuple(
                replace(each, name=now(each.name)) for each in self.last_table if now(each.name) or not each.name
            ),
        )
