"""What the host records of each game, and tells of the games before."""

from typing import Any

from voicegame.host.events import Note
from voicegame.host.host import Host
from voicegame.host.people.household import Result
from voicegame.host.state import Playing
from voicegame.language.acts import Act
from voicegame.language.players import as_known
from voicegame.language.words import join
from voicegame.players import COMPUTER, YOU

_MOST_TOLD = 4


def record(host: Host[Any], playing: Playing, finished: bool) -> None:
    """A result for a win in this step, or for a match that has ended with none."""
    won = playing.game.won_by
    winners = [str(note.fields["player"]) for note in host.actions if isinstance(note, Note) and note.type == won]
    if playing.practice or not playing.game.offered:
        return
    # Against the computer, the only person at the table is the one who played.
    people = playing.match.players or host.players[: len(host.players) == 1]
    names = tuple(person.name for person in people if person.name)
    called = ["" if each == COMPUTER else host.name(each) if each != YOU else "".join(names) or YOU for each in winners]
    if winners or (finished and names):
        game = playing.game.counts_as(playing.match) if winners else ""
        host.remember(Result(host.state.today, game, names, "".join(called[:1]), tuple(called[1:])))
    if finished and len(called) == 1 and (member := host.household.member(called[0])):
        if member.run > 1:
            host.add("people.run", name=member.name, count=member.run)
        elif member.wins == 1 < member.games:
            host.add("people.first_win", name=member.name)


def tell(host: Host[Any], act: Act) -> None:
    household, who = host.state.household, "".join(person.name for person in act.people[:1])
    when = {"today": "today", "yesterday": "yesterday", "last": "last time"}.get(act.value, "")
    if when:
        _tell_winners(host, when)
    elif who:
        member = household.member(as_known(who, [member.name for member in household.members], spoken=True) or "")
        if member:
            host.say("people.record_of", name=member.name, wins=member.wins, games=member.games)
        else:
            host.say("people.unknown", name=who)
    elif leaders := sorted((member for member in household.members if member.wins), key=lambda member: -member.wins):
        wins = (host.phrase("people.wins_of", name=member.name, wins=member.wins) for member in leaders[:_MOST_TOLD])
        host.say("people.standings", wins=join(wins))
        if (hot := max(leaders, key=lambda member: member.run)).run > 1:
            host.add("people.run", name=hot.name, count=hot.run)
    elif (streak := dict(host.settings.kept).get("best_streak", "")).isdecimal() and not any(
        result.game for result in household.results
    ):
        host.say("people.home_streak", count=int(streak[:9]))
    else:
        _tell_winners(host, "last time")
    if (
        not (who or when)
        and (best := max(household.members, key=lambda each: each.best_streak, default=None))
        and best.best_streak
    ):
        host.add("people.best_streak", name=best.name, count=best.best_streak)


def _tell_winners(host: Host[Any], when: str) -> None:
    # A game that one person played alone, for a streak, has no name in the results.
    results = [result for result in host.state.household.results if result.game]
    day = {"today": host.state.today, "yesterday": host.state.today - 1}.get(when)
    results = results[-1:] if day is None else [result for result in results if result.day == day][-_MOST_TOLD:]
    titles = {game.name: host.phrase(f"{game.area}.title") for game in host.fixtures.games}
    me = host.phrase("people.me")
    wins = [
        host.phrase("people.won", name=join((each.winner or me, *each.sharers)), game=titles.get(each.game, each.game))
        for each in results
    ]
    if wins:
        host.say("people.winners", when=when, wins=join(dict.fromkeys(wins)))
    else:
        host.say("people.nobody_won" if day else "people.no_results", when=when)
