"""Knockout: what a page shows."""

from voicegame.bundle import bundled
from voicegame.games.knockout.match import Match
from voicegame.games.reader import view
from voicegame.host.page import PageWords, Shown, Viewer
from voicegame.language.words import join

words = PageWords(bundled("prompts/knockout"))


def shown(match: Match, viewer: Viewer) -> Shown:
    rules = match.rules
    winners = () if match.appeal == "challenge" else rules.winners
    lit = rules.phase == "asking" or match.appeal == "challenge"
    players = [
        {
            **viewer.who(player.colour),
            "lives": rules.lives(player),
            "of": rules.all_lives(player),
            "active": player.colour in winners or (lit and player.colour == match.in_the_light),
        }
        for player in rules.players
        if rules.all_lives(player)
    ]
    if len(winners) == 1:
        status = viewer.about(winners[0], words, "status.you_win", "status.wins")
    elif winners:
        status = words("status.shared", names=join(map(viewer.name, winners)))
    else:
        status = words("status.who_next")
    return view.shown(match, viewer, status, bool(winners), {"knockout": players})
