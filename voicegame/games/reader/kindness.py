"""After a child's fault: a gentle word for it, and praise for something that they really did."""

from voicegame.games.reader.answers import read_answer, with_capitals
from voicegame.games.reader.match import Host
from voicegame.games.reader.rules import Fault, Round
from voicegame.language.forbidden import FORBIDDEN

_FAULTS: dict[Fault, str] = {
    "slow": "reader.child_slow",
    "unsure": "reader.child_unsure",
    "gesture": "reader.child_gesture",
    "if": "reader.child_if",
    "repeat": "reader.child_repeat",
    "stock": "reader.child_repeat",
    "dodge": "reader.child_dodge",
}


def name_fault(host: Host, now: Round) -> None:
    assert now.reply and now.reply.fault
    word = now.reply.word
    said = "reader.child_forbidden" if word in FORBIDDEN else "reader.child_grunt" if word else "reader.child_called"
    host.say(_FAULTS.get(now.reply.fault, said), word=word)


def praise(host: Host, now: Round) -> None:
    """Whichever of the true things has been said least."""
    if host.settings.brief:
        return
    answers = [
        said for colour, said in host.match.rules.told[-now.asked :] if now.asked and colour == now.answerer.colour
    ]
    liked = next((found.phrase for found in map(read_answer, reversed(answers)) if found.subject and found.phrase), "")
    true = {
        "reader.praise_nearly": now.asked + 1 == len(now.card.questions) > 3,
        "reader.praise_answer": bool(liked),
        "reader.praise_traps": now.dodged > 0,
        "reader.praise_count": now.asked > 1,
    }
    comfort = "reader.comfort_trap" if now.trapped else "reader.comfort"
    key = min((key for key in true if true[key]), key=lambda key: host.talk.told.get(key, 0), default=comfort)
    host.add(key, name=host.called(now.answerer), count=now.asked, said=with_capitals(liked, host.match.rules.names))
