"""What a page shows. The beat after a slip looks like any other."""

from voicegame.bundle import bundled
from voicegame.games.catch_the_host.rules import QUESTIONS, Rules
from voicegame.host.page import PageWords, Shown, Viewer
from voicegame.language.words import join
from voicegame.players import COMPUTER

words = PageWords(bundled("prompts/catch_the_host"))


def shown(rules: Rules, viewer: Viewer) -> Shown:
    live, alone = viewer.moment == "playing" and not rules.finished, len(rules.colours) == 1
    beat, asking = live and rules.phase == "beat", live and rules.phase == "question"
    ringers = rules.colours if viewer.seat is None or alone else [viewer.seat] * (viewer.seat in rules.colours)
    note = words("view.ring_now" if beat else "view.ring_later")
    mine = alone or viewer.seat in (None, rules.asker)
    players = [
        {
            **viewer.who(colour),
            "catches": rules.catches.get(colour, 0),
            "active": colour in rules.leaders if rules.finished else asking and colour == rules.asker,
            "missing": colour in rules.missing,
        }
        for colour in rules.colours
    ]
    stage = {
        "players": players,
        "number": min(rules.spent + asking, QUESTIONS),
        "count": QUESTIONS,
        "question": rules.last.question if rules.last else "",
        "answer": rules.last.answer if rules.last else "",
    }
    # A phone can ask without typing.
    ideas = [(each, each) for each in words("view.ideas").split("|")]
    ideas = [*(ideas * 2)[rules.spent * 3 % len(ideas) :][:3], *[(words("view.doubt"),) * 2] * bool(rules.last)]
    buttons = ["repeat", *["undo"] * (viewer.seat is None), "pause", "help"]
    return Shown(
        _status(rules, viewer),
        words.buttons(*buttons) if live else [],
        my_turn=asking and (alone or viewer.seat == rules.asker),
        won=rules.finished and bool(rules.leaders),
        timed=beat,
        details={
            "catch_the_host": stage,
            "questions": ideas if asking and mine else [],
            "bling": [{**viewer.who(colour), "live": beat, "note": note} for colour in ringers if not rules.finished],
        },
    )


def _status(rules: Rules, viewer: Viewer) -> str:
    if rules.phase == "beat":
        return words("status.beat")
    if not rules.finished:
        return viewer.about(rules.asker, words, "status.you_ask", "status.asks")
    if rules.leaders[1:]:
        return words("status.shared", names=join(map(viewer.name, rules.leaders)))
    return viewer.about((*rules.leaders, COMPUTER)[0], words, "status.you_win", "status.wins")
