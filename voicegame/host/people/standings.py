"""What the host records of each game, and tells of the games before."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from voicegame.host.events import Note
from voicegame.host.host import Host
from voicegame.host.people import seating
from voicegame.host.people.household import Member, Result
from voicegame.host.state import Playing
from voicegame.language.acts import Act, Kind
from voicegame.language.lexicon import data
from voicegame.language.players import as_known
from voicegame.language.words import join
from voicegame.players import COMPUTER, YOU, Player, everybody

_MOST_TOLD = 4


def record(host: Host[Any], playing: Playing, finished: bool) -> None:
    """A result for a win in this step, or for a match that has ended with none."""
    won = playing.game.won_by
    wins = [str(note.fields["player"]) for note in host.actions if isinstance(note, Note) and note.type == won]
    winners, host.recorded = wins[host.recorded :], len(wins)
    if playing.practice or not playing.game.offered:
        return
    # Against the computer, the only person at the table is the one who played.
    players = playing.match.players or host.players[: len(host.players) == 1]
    names = tuple(person.name for person in everybody(players) if person.name)
    called = [name for winner in winners for name in _names_of(host, winner, names)]
    if winners or (finished and names):
        game = playing.game.counts_as(playing.match) if winners else ""
        host.remember(result := Result(host.state.today, game, names, "".join(called[:1]), tuple(called[1:])))
        host.talk = replace(host.talk, recorded=result)
    if finished and len(winners) == 1 < len(called):
        host.add("people.team_won", names=join(called))
    elif finished and len(called) == 1 and (member := host.household.member(called[0])):
        if member.run > 1:
            host.add("people.run", name=member.name, count=member.run)
        elif member.wins == 1 < member.games:
            host.add("people.first_win", name=member.name)


def _names_of(host: Host[Any], winner: str, played: tuple[str, ...]) -> Sequence[str]:
    if winner in (COMPUTER, YOU):
        return ("",) if winner == COMPUTER else played or (YOU,)
    seat = host.seats.player(winner) or Player(winner)
    return [person.name for person in seat.people if person.name] or [host.name(winner)]


def tell(host: Host[Any], act: Act) -> None:
    members = _asked_about(host, act)
    if members is None:
        return
    if act.value == "versus" or (len(members) == 2 and len(act.people) == 2 and act.value in ("", "all")):
        _tell_rivals(host, members)
    elif act.value in ("today", "yesterday"):
        _tell_day(host, act.value, members)
    elif act.value == "last":
        _tell_last(host, members)
    elif members:
        for member in members:
            _tell_member(host, member)
    else:
        _tell_home(host)


def _asked_about(host: Host[Any], act: Act) -> list[Member] | None:
    """None if the host has had to say that it doesn't know one of them."""
    household, members = host.state.household, list[Member]()
    known = [member.name for member in household.members]
    for person in sorted(act.people, key=lambda person: person.me):
        if person.me and not (known and (everybody(host.players) == () or any(p.name for p in host.players))):
            # A guest's record is the home's.
            continue
        # "Have I beaten Dad?" is asked by somebody who is not Dad.
        present = [each.name for each in everybody(host.players)] or known
        others = [name for name in present if name not in (member.name for member in members)]
        if not person.me or host.heard.seat:
            name = (seating.person(host, host.players, person) or person).name
        elif len(others) == 1:
            name = others[0]
        elif members:
            continue
        else:
            host.say("people.who_asks")
            host.pending, host.invited = replace(act, kind=Kind.RECORDS), True
            return None
        if member := household.member(as_known(name, known, spoken=True) or ""):
            members.append(member)
        elif name:
            seated = any(each.name == name for each in everybody(host.players))
            host.say("people.no_games" if seated else "people.unknown", name=name)
            return None
    return list(dict.fromkeys(members))


def _tell_member(host: Host[Any], member: Member) -> None:
    if member.best_streak:
        host.add("people.own_streak", name=member.name, count=member.best_streak)
    if member.wins:
        host.add("people.record_of", name=member.name, wins=member.wins, games=_counted(host, member.games))
    elif not member.best_streak:
        host.add("people.no_wins" if member.games else "people.no_games", name=member.name)
    trap, count = max(member.caught, key=lambda each: each[1], default=("", 0))
    if count > 1 and (called := data("reader/traps.names").get(trap)):
        host.add("people.weak_spot", name=member.name, trap=called)


def _counted(host: Host[Any], games: int) -> str:
    return host.phrase("people.one_game" if games == 1 else "people.games", count=games)


def _tell_home(host: Host[Any]) -> None:
    members = host.state.household.members
    best = max(members, key=lambda each: each.best_streak, default=Member(""))
    kept = dict(host.settings.kept).get("best_streak", "")
    guests = int(kept[:9]) if kept.isdecimal() else 0
    if leaders := sorted((member for member in members if member.wins), key=lambda member: -member.wins):
        wins = (host.phrase("people.wins_of", name=member.name, wins=member.wins) for member in leaders[:_MOST_TOLD])
        host.say("people.standings", wins=join(wins))
        if (hot := max(leaders, key=lambda member: member.run)).run > 1:
            host.add("people.run", name=hot.name, count=hot.run)
    elif not (guests or best.best_streak) or any(result.game for result in host.state.household.results):
        _tell_last(host, [])
    if guests > best.best_streak:
        host.add("people.home_streak", count=guests)
    elif best.best_streak:
        host.add("people.best_streak", name=best.name, count=best.best_streak)


def _tell_rivals(host: Host[Any], members: Sequence[Member]) -> None:
    """Of those who are named, or else of those at the table. The pairs who have met most come first."""
    household = host.state.household
    names, present = [member.name for member in members], [each.name for each in everybody(host.players) if each.name]
    field = names if len(names) > 1 else present if len(present) > 1 else [each.name for each in household.members]
    pairs = [(names[0], other) for other in field] if len(names) == 1 else [*combinations(field, 2)]
    met = [(one, other, *household.head_to_head(one, other)) for one, other in pairs if one != other]
    met = sorted((each for each in met if each[2] + each[3]), key=lambda each: -each[2] - each[3])
    for one, other, won, lost in met[: _MOST_TOLD - 1]:
        if won == lost:
            host.add("people.level_with", name=one, rival=other, count=won)
        else:
            (won, one), (lost, other) = sorted([(won, one), (lost, other)], reverse=True)
            host.add(
                "people.leads", name=one, rival=other, won=_counted(host, won), lost=lost or host.phrase("people.none")
            )
    for_two = [game.name for game in host.fixtures.games if game.seating == "pair"]
    solo = [each for each in household.results if each.game in for_two and [*each.players] == names[:1] == names]
    if solo:
        won, lost = (sum(each.was_won_by(name) for each in solo) for name in (names[0], ""))
        host.add("people.against_me", name=names[0], won=won, lost=lost)
    elif not met:
        host.say("people.never_met" if len(names) > 1 else "people.no_rivalry", names=join(names))


def tell_runs(host: Host[Any], day: int, when: str = "today", only: Sequence[str] = ()) -> bool:
    """The scores of a day's challenge, if there are any."""
    runs = [run for run in host.state.household.runs if run.day == day and (not only or run.name in only)]
    scores = [
        host.phrase(
            "people.wins_of", name=run.name or run.colour.title() or host.phrase("people.guest"), wins=run.score
        )
        for run in sorted(runs, key=lambda run: -run.score)
    ]
    if scores:
        host.add("people.day_scores", when=when, scores=join(scores))
    return bool(scores)


def yet_to_run(host: Host[Any]) -> list[Player]:
    """Those at the table who have not had a go at today's challenge."""
    household, day = host.state.household, host.state.today
    return [each for each in everybody(host.players) if not household.run(day, each.name, each.colour)]


def _tell_day(host: Host[Any], when: str, members: Sequence[Member]) -> None:
    day, names = host.state.today - (when == "yesterday"), [member.name for member in members]
    results = [each for each in host.state.household.results if each.game and each.day == day]
    results = [each for each in results if not names or any(map(each.was_won_by, names))]
    if results:
        _tell_winners(host, when, results)
    if tell_runs(host, day, when, names):
        if when == "today" and not names and (waiting := yet_to_run(host)):
            host.add("people.still_to_go", names=join(map(host.called, waiting)))
    elif not results:
        host.say("people.nothing_for" if names else "people.nobody_won", when=when, names=join(names))


def _tell_last(host: Host[Any], members: Sequence[Member]) -> None:
    # A game that one person played alone, for a streak, has no name in the results.
    results = [each for each in host.state.household.results if each.game]
    theirs = [each for each in results if any(member.name in each.players for member in members)]
    _tell_winners(host, host.phrase("people.last_time"), (theirs or results)[-1:])


def _tell_winners(host: Host[Any], when: str, results: Sequence[Result]) -> None:
    me = host.phrase("people.me")
    wins = [(join((each.winner or me, *each.sharers)), title(host, each)) for each in results]
    told = [
        host.phrase(
            ("people.won", "people.won_twice", "people.won_often")[min(wins.count(win), 3) - 1],
            name=win[0],
            game=win[1],
            count=wins.count(win),
        )
        for win in list(dict.fromkeys(wins))[-_MOST_TOLD:]
    ]
    host.say("people.winners" if told else "people.no_results", when=when, wins=join(told))


def title(host: Host[Any], result: Result) -> str:
    played = (game for game in host.fixtures.games if game.name == result.game)
    return next((host.phrase(f"{game.area}.title") for game in played), result.game)
