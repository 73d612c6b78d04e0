"""What the host says about the night: the points, the programme, and the last word."""

from itertools import groupby

from voicegame.games.game_night import finale
from voicegame.games.game_night.rounds import GAMES, Host
from voicegame.games.game_night.rules import FINALE, PROGRAMME, Kind, Score
from voicegame.games.game_night.tally import Deed
from voicegame.language.words import join

_EXPLAINED: dict[Kind, str] = {
    "guess-who": "game_night.about_guess_who",
    "yes-or-no": "game_night.about_yes_or_no",
    "catch-the-host": "game_night.about_catch_the_host",
    "knockout": "game_night.about_knockout",
}


def title(host: Host, kind: Kind) -> str:
    return host.phrase("guess_who.title" if kind == "guess-who" else f"{GAMES[kind].area}.title")


def introduce(host: Host) -> None:
    """A round that has just been opened."""
    rules = host.match.rules
    if rules.tied:
        host.say("knockout.tie_break", names=join(map(host.name, rules.tied)))
        return
    first_time = rules.opened.count(rules.kind) == 1
    key = (
        "game_night.finale" if rules.place == FINALE else "game_night.round" if first_time else "game_night.round_again"
    )
    host.say(key, number=len(rules.opened), game=title(host, rules.kind))
    if first_time:
        explain(host)


def explain(host: Host) -> None:
    host.add(_EXPLAINED[host.match.rules.kind], count=finale.POINTS_A_LIFE)


def standings(host: Host) -> None:
    """Only of those who have scored, which is shorter, and kinder."""
    scores = sorted((each for each in host.match.rules.scores if each.points), key=lambda each: -each.points)
    parts = []
    for points, level in groupby(scores, lambda each: each.points):
        names = [host.name(each.player.colour) for each in level]
        if len(names) == len(host.match.table) > 1:
            host.say("game_night.all_level", count=points)
            return
        key = "game_night.each_with" if names[1:] else "game_night.one_with"
        parts.append(host.phrase(key, names=join(names), count=points))
    host.say("game_night.standings" if parts else "game_night.no_points", scores=" ".join(parts))


def programme(host: Host) -> None:
    rules = host.match.rules
    if rules.round:
        key = "game_night.in_finale" if rules.place == FINALE else "game_night.in_round"
        host.say(key, number=len(rules.opened), game=title(host, rules.kind))
    coming = PROGRAMME[rules.place + bool(rules.round) : FINALE]
    if coming:
        key = "game_night.to_come" if coming[1:] else "game_night.one_to_come"
        host.add(key, count=len(coming), game=title(host, coming[0]))
    elif not (rules.round and rules.place == FINALE):
        host.add("game_night.finale_next")


def crown(host: Host) -> None:
    """And a word for each player."""
    rules = host.match.rules
    told = _deeds(rules.scores)
    others = [colour for colour in told if colour not in rules.champions]
    if (
        (last := rules.last_round)
        and isinstance(last.round, finale.Rules)
        and len(last.round.winners) > len(rules.champions)
    ):
        host.add("game_night.on_points")
    host.ring("win")
    names = join(map(host.name, rules.champions))
    host.say("game_night.champions" if rules.champions[1:] else "game_night.champion", names=names)
    for colour in (*rules.champions, *others):
        deed = told[colour]
        host.say(deed.line, name=host.name(colour), count=deed.count, about=deed.about)
    host.say("game_night.thanks")
    for colour in rules.champions:
        host.note("champion", player=colour)


def _deeds(scores: tuple[Score, ...]) -> dict[str, Deed]:
    """Each player's best, and no two alike if it can be helped. Whoever has done least picks first."""
    told: dict[str, Deed] = {}
    for score in sorted(scores, key=lambda each: len({deed.line for deed in each.deeds})):
        used = {deed.line for deed in told.values()}
        told[score.player.colour] = max(
            score.deeds,
            key=lambda deed: deed.weight / (4 if deed.line in used else 1),
            default=Deed(0, "game_night.did_come"),
        )
    return {score.player.colour: told[score.player.colour] for score in scores}
