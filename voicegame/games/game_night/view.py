"""What a page shows: the round's own stage, or between rounds the standings."""

from dataclasses import replace

from voicegame.bundle import bundled
from voicegame.games.game_night import finale
from voicegame.games.game_night.rounds import Match
from voicegame.games.game_night.rules import FINALE, Rules
from voicegame.host.page import PageWords, Shown, View, Viewer
from voicegame.language.words import join

words = PageWords(bundled("prompts/game_night"))


def shown(match: Match, viewer: Viewer) -> Shown:
    rules, night = match.rules, _night(match.rules, viewer)
    if rules.round and (page := match.game.page):
        inner = match.game.view(match.inner, viewer)
        own = {"game_night": night, "stage": page.name, "title": words("view.title", round=night["heading"])}
        return replace(inner, won=False, details={**inner.details, **own})
    if rules.champions[1:]:
        status = words("status.champions", names=join(map(viewer.name, rules.champions)))
    elif rules.champions:
        status = viewer.about(rules.champions[0], words, "status.you_champion", "status.champion")
    else:
        status = words("status.next", round=night["heading"])
    live = viewer.moment == "playing" and not rules.finished
    ahead = ["skip_round", "finale"] * (rules.place < FINALE)
    disputed = ["challenge"] * (rules.opened[-1:] == ("yes-or-no",))
    buttons = words.buttons("ready", main=True) + words.buttons(*disputed, *ahead, "pause", "help")
    return Shown(status, buttons if live else [], won=rules.finished, timed=live, details={"game_night": night})


def _night(rules: Rules, viewer: Viewer) -> View:
    last = rules.last_round
    earlier = {each.player.colour: each.points for each in replace(last, round=None).scores} if last else {}
    scores = sorted(rules.scores, key=lambda each: (each.player.colour not in rules.champions, -each.points))
    number = len(rules.opened) + (not rules.round)
    return {
        # Between rounds, these are of the next.
        "round": number,
        "rounds": number + FINALE - rules.place,
        "game": rules.kind,
        "heading": words(
            "view.finale" if rules.place == FINALE else "view.round", number=number, game=words(f"rounds.{rules.kind}")
        ),
        "between": rules.round is None,
        "over": rules.finished,
        "standings": [
            {
                **viewer.who(each.player.colour),
                "points": each.points,
                # In the latest round.
                "gained": each.points - earlier.get(each.player.colour, each.points),
                "extra_lives": finale.extra_lives(each.points),
                "champion": each.player.colour in rules.champions,
            }
            for each in scores
        ],
    }
