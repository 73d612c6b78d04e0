"""Picks the host's answer, and whether it slips."""

from dataclasses import replace
from random import Random
from typing import Any
from zlib import crc32

from voicegame.games.catch_the_host import questions
from voicegame.games.catch_the_host.questions import Fit, book
from voicegame.games.catch_the_host.rules import Asked, Rules
from voicegame.host.host import Host
from voicegame.host.narrator import sentence_case
from voicegame.host.people.household import Seen
from voicegame.host.settings import LEVELS, Level
from voicegame.language.forbidden import forbidden_in

# The chance of a slip after a trick, and after a plain question that wants a yes or a no.
_TRICKED: dict[Level, float] = {"easy": 0.85, "normal": 0.65, "expert": 0.4}
_PLAIN: dict[Level, float] = {"easy": 0.3, "normal": 0.15, "expert": 0.05}
# The host grows careless: past so many clean answers, each adds this much.
_CAREFUL_FOR: dict[Level, int] = {"easy": 1, "normal": 2, "expert": 4}
_CARELESS = 0.12
# What is left of a chance: straight after a slip, for each time that the trick has worked, and for an open question.
_ON_GUARD, _WISE, _OPEN = 0.4, 0.5, 0.3


def answer(host: Host[Any], rules: Rules, question: str) -> Asked:
    trick, rng = questions.trick(question, rules.last.answer if rules.last else ""), host.chance("answer")
    fit = _freshest(host, rules, question, trick, rng)
    host.talk = replace(host.talk, told={**host.talk.told, _key(fit): 1})
    host.remember(Seen(_key(fit)))
    # A child's host is one level gentler.
    level = rules.speaker.level or LEVELS[max(LEVELS.index(rules.setup.level) - (rules.speaker.age == "child"), 0)]
    before = " ".join(asked.answer for _, asked in rules.asked[-4:])
    opening = min(rng.sample(fit.openings, len(fit.openings)), key=before.count, default="")
    said = f"{opening}. {fit.text}" if opening else fit.text
    if not fit.steady and rng.random() < chance_of_slip(rules, level, trick, closed=fit.yes is not None):
        ways = book("slips")[{True: "yes", False: "no", None: "open"}[fit.yes]]
        way = rng.choice(ways["sly" if opening and level == "expert" else "plain"])
        said = way.format(answer=sentence_case(said), opening=opening, rest=fit.text)
    return Asked(question, sentence_case(said), "".join(forbidden_in(said)[:1]), trick)


def chance_of_slip(rules: Rules, level: Level, trick: str, closed: bool) -> float:
    slips = [bool(asked.slip) for _, asked in rules.asked]
    clean = slips[::-1].index(True) if any(slips) else len(slips)
    worked = sum(bool(asked.slip) and asked.trick == trick for _, asked in rules.asked)
    careless = _CARELESS * max(clean - _CAREFUL_FOR[level], 0)
    chance = max(_TRICKED[level] * _WISE**worked * bool(trick), _PLAIN[level]) + careless
    return chance * (_ON_GUARD if slips[-1:] == [True] else 1) * (1 if closed or trick else _OPEN)


def _freshest(host: Host[Any], rules: Rules, question: str, trick: str, rng: Random) -> Fit:
    """Of the most particular kind that has an answer left for this sitting: the one that the home heard longest ago."""
    kinds = [kind for kind in questions.fits(question, trick) if kind]
    said = " ".join(asked.answer for _, asked in rules.asked).lower()
    unsaid = [[fit for fit in kind if fit.text.lower() not in said] for kind in kinds]
    fresh = [[fit for fit in kind if _key(fit) not in host.talk.told] for kind in unsaid[:-1]]
    choices = next(kind for kind in (*fresh, *unsaid, *kinds) if kind)
    heard = {key: at for at, key in enumerate(host.household.seen)}
    return min(rng.sample(choices, len(choices)), key=lambda fit: heard.get(_key(fit), -1))


def _key(fit: Fit) -> str:
    return f"{crc32(fit.wording.encode()):x}"
