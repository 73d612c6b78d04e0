"""What a page shows: the round's own stage, or between rounds the standings."""

from dataclasses import replace

from voicegame.bundle import bundled
from voicegame.games.game_night import finale
from voicegame.games.game_night.rounds import GAMES, Match
from voicegame.games.game_night.rules import FINALE, Rules
from voicegame.host.page import PageWords, Shown, View, Viewer
from voicegame.language.words import join

words = PageWords(bundled("prompts/game_night"))


def shown(match: Match, viewer: Viewer) -> Shown:
    rules, heading = match.rules, _heading(match.rules)
    if rules.round and (page := match.game.page):
        inner = match.game.view(match.inner, viewer)
        own = {"stage": page.name, "title": heading}
        return replace(inner, won=False, details={**inner.details, **own})
    if rules.champions[1:]:
        status = words("status.champions", names=join(map(viewer.name, rules.champions)))
    elif rules.champions:
        status = viewer.about(rules.champions[0], words, "status.you_champion", "status.champion")
    else:
        status = words("status.next", round=heading)
    live = viewer.moment == "playing" and not rules.finished
    ahead = ["skip_round", "finale"] * (rules.place < FINALE)
    disputed = ["challenge"] * (rules.opened[-1:] == ("yes-or-no",))
    buttons = words.buttons("ready", main=True) + words.buttons(*disputed, *ahead, "pause", "help")
    details = {"scores": _scores(rules, viewer), "game_night": {"cards": _cards(match, viewer)}}
    return Shown(status, buttons if live else [], won=rules.finished, timed=live, details=details)


def _heading(rules: Rules) -> str:
    """Between rounds, of the next."""
    number, game = len(rules.opened) + (not rules.round), words(f"rounds.{rules.kind}")
    return words("view.finale" if rules.place == FINALE else "view.round", number=number, game=game)


def _scores(rules: Rules, viewer: Viewer) -> View:
    last, rows = rules.last_round, []
    earlier = {each.player.colour: each.points for each in replace(last, round=None).scores} if last else {}
    for each in sorted(rules.scores, key=lambda each: (each.player.colour not in rules.champions, -each.points)):
        colour, lives = each.player.colour, finale.extra_lives(each.points)
        gained = each.points - earlier.get(colour, each.points)
        notes = [words("view.gained", count=gained)] * (gained > 0) + [words("view.lives", count=lives)] * (lives > 0)
        notes = [words("view.champion")] * (colour in rules.champions) if rules.finished else notes
        rows.append({**viewer.who(colour), "score": each.points, "notes": notes, "won": colour in rules.champions})
    return {"title": words("view.scores"), "rows": rows}


def _cards(match: Match, viewer: Viewer) -> list[View] | None:
    """The reveal of a round of Guess Who that has just ended."""
    last = match.rules.last_round
    if not (last and last.kind == "guess-who") or match.rules.finished:
        return None
    sides: list[View] = GAMES[last.kind].view(match.inner, replace(viewer, moment="over")).details["guess_who"]["sides"]
    return sides
