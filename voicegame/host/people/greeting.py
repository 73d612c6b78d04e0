"""Hello to the table that played last, with one true thing about them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import Any

from voicegame.host.host import Host
from voicegame.host.people.household import Household
from voicegame.language.words import join
from voicegame.players import everybody

_MOST_NAMED = 6

# A line, and what fills it in.
_Fact = tuple[str, dict[str, object]]


def last_names(host: Host[Any]) -> list[str]:
    return [person.name for person in everybody(host.household.last_table) if person.name]


def hello(host: Host[Any]) -> None:
    """Once a day, unless others have been seated already."""
    if (names := last_names(host)) and not host.players and host.talk.greeted != (host.state.today,):
        host.talk = replace(host.talk, greeted=(host.state.today,))
        host.add("people.hello_again" if len(names) <= _MOST_NAMED else "people.hello_all", names=join(names))
        recall(host, names)


def welcome_back(host: Host[Any], names: Sequence[str]) -> list[str]:
    """To those who have played before, and have not just been greeted. Gives their names."""
    greeted = last_names(host) if host.talk.greeted else []
    back = [name for name in names if name not in greeted and (member := host.household.member(name)) and member.games]
    if back:
        host.add("people.welcome_back", names=join(back))
    return back


def recall(host: Host[Any], names: Sequence[str]) -> None:
    """One of the things that are most worth saying, so that it is not the same every day."""
    if not host.settings.brief and (facts := [*_facts(host.household, names, host.state.today)]):
        key, values = Random(f"{host.fixtures.seed} {host.state.today} recall").choice(facts[:2])
        host.add(key, **values)


def _facts(home: Household, names: Sequence[str], today: int) -> Iterator[_Fact]:
    members = [member for member in map(home.member, names) if member]
    if (days := home.days_in_a_row(today - 1)) > 1 and not home.days_in_a_row(today):
        yield "people.keep_it_up", {"count": days}
    if (hot := max(members, key=lambda member: member.run, default=None)) and hot.run > 1:
        yield "people.stop_them", {"name": hot.name, "count": hot.run}
    if last := next((each for each in reversed(home.results) if each.game and {*each.players} & {*names}), None):
        winners = [name for name in names if last.was_won_by(name)]
        losers = [name for name in names if name in last.players and name not in winners]
        if winners and losers:
            owed = "people.owes" if len(losers) < 3 else "people.to_beat"
            yield owed, {"name": join(winners), "rivals": join(losers)}
        elif len(last.players) == 1 and not last.winner:
            yield "people.i_won", {}
        elif winners == list(last.players) and len(winners) == 1:
            yield "people.beat_me", {}
    for one, other in combinations(names, 2):
        won, lost = home.head_to_head(one, other)
        if won == lost > 1:
            yield "people.level_with", {"name": one, "rival": other, "count": won}
    if (best := max(members, key=lambda member: member.best_streak, default=None)) and best.best_streak > 2:
        yield "people.streak_stands", {"name": best.name, "count": best.best_streak}
